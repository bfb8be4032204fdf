"""What is drawn on a generated site's map, and what becomes of each thing when only the heart is kept."""

from functools import lru_cache
from typing import Literal, NamedTuple

from wildlands.content.catalog import Content
from wildlands.content.kinds.maps import Fixture, Map
from wildlands.content.kinds.people import Template
from wildlands.content.kinds.places.sites import Cast, Generated, Site, Spot, covers
from wildlands.content.kinds.story import Talk
from wildlands.core.grid.points import Point

Table = Literal["people", "fixtures", "caches", "anchors"]
_DRAWN_TABLES: tuple[Table, ...] = ("people", "fixtures", "caches")


class Mark(NamedTuple):
    """Someone or something on a drawn map. `table` is the field of a stamp that would hold it."""

    table: Table
    id: str
    at: Point
    is_cast: bool = False


def marks(content: Content, site: Site) -> list[Mark]:
    """Returns the anchors of a site, and all that is drawn or cast on its map."""
    map = content[Map][site.map]
    found = [Mark("anchors", name, point) for name, point in site.anchors.items()]
    for table in _DRAWN_TABLES:
        for symbol, id in getattr(map, table).items():
            found += [Mark(table, id, point) for point in map.plan.find(symbol)]
    for cast in content[Cast].values():
        point = cast.point(content) if cast.place == site.id else None
        if point:
            found.append(Mark("fixtures" if cast.who in content[Fixture] else "people", cast.who, point, is_cast=True))
    return found


def objective(content: Content, site: Site, generated: Generated) -> Point | None:
    """Returns the drawn tile of a site's objective. It is None unless that is in a heart which lies on the map."""
    width, height = content[Map][site.map].plan.size
    _, _, right, bottom = generated.heart
    if right >= width or bottom >= height:
        return None
    named = (mark.at for mark in marks(content, site) if mark.id == generated.objective)
    return next((point for point in named if covers(generated.heart, point)), None)


def recipe(content: Content, site: Site) -> Generated | None:
    """Returns how a site is generated. One whose map a mod has redrawn without its objective stays drawn."""
    if site.generated and objective(content, site, site.generated):
        return site.generated
    return None


@lru_cache(maxsize=2)
def _speakers(content: Content) -> set[str]:
    return {who for talk in content[Talk].values() for who in talk.who}


def matters(content: Content, mark: Mark) -> bool:
    """Whether a story may need it. Only nameless guards and the locks of doors that are gone can be done without."""
    if mark.is_cast or mark.table in ("anchors", "caches"):
        return True
    if mark.table == "fixtures":
        fixture = content[Fixture][mark.id]
        return not fixture.is_lock or mark.id in _speakers(content) or bool(fixture.holds)
    person = content[Template][mark.id]
    keys = {fixture.key for fixture in content[Fixture].values()}
    has_a_key = not keys.isdisjoint(person.pack)
    return person.proper or person.when is not None or has_a_key or mark.id in _speakers(content)


def spot_of(content: Content, site: Site, generated: Generated, mark: Mark) -> Spot:
    """Returns where a mark outside the heart goes. Whatever stands on an anchor goes with it."""
    if mark.id in generated.outside:
        return generated.outside[mark.id]
    for name, point in site.anchors.items():
        if point == mark.at and name in generated.outside:
            return generated.outside[name]
    return "room" if matters(content, mark) else "nowhere"
