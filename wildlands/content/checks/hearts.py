"""Warnings of what a generated site would move or lose, because it is drawn outside the heart."""

from collections.abc import Iterator

from wildlands.content.catalog import Content
from wildlands.content.checks import plot
from wildlands.content.checks.plot import Finding
from wildlands.content.kinds.generated.generator import LAYOUTS, Generator
from wildlands.content.kinds.places import Site, Zone, hearts
from wildlands.content.kinds.places.sites import Generated, Ground, covers
from wildlands.content.kinds.script import StoryEffects
from wildlands.content.problems import Flaw, KeyPath, suggest

_USE_AN_ANCHOR = "Name an anchor, and give that a spot in the site's `generated.outside`."


def review(content: Content) -> Iterator[Finding]:
    """Yields every such warning, with the entry that it is about."""
    for site in content[Site].values():
        if site.generated:
            for flaw in _review_site(content, site, site.generated):
                yield site, flaw.under(("generated",))
            if site.line and _misses_the_heart(site.line, site.generated):
                yield site, _warning(("line", "area"), f"is outside the heart. {_USE_AN_ANCHOR}")
    for zone in content[Zone].values():
        generated = _generated(content, zone.place)
        if generated and _misses_the_heart(zone, generated):
            yield zone, _warning(("area",), f"is outside the heart of '{zone.place}'. {_USE_AN_ANCHOR}")
    yield from _arrivals_outside(content)


def _warning(path: KeyPath, message: str) -> Flaw:
    return Flaw(path, message, warning=True)


def _generated(content: Content, place_id: str | None) -> Generated | None:
    site = content[Site].get(place_id or "")
    return site.generated if site else None


def _review_site(content: Content, site: Site, generated: Generated) -> Iterator[Flaw]:
    if hearts.recipe(content, site) is None:
        message = f"must lie on the map, and hold '{generated.objective}'. Until it does, the site stays as drawn."
        yield _warning(("heart",), message)
        return
    generator = content[Generator][generated.generator]
    further = content[Generator][generator.further or generator.id]
    if generated.floors > 1 and not LAYOUTS[further.layout].stacks:
        yield Flaw(("floors",), f"a {generator.name} has one floor. Name a generator that has more.")

    outside = [mark for mark in hearts.marks(content, site) if not covers(generated.heart, mark.at)]
    ids = {mark.id for mark in outside}
    for id in sorted(generated.outside.keys() - ids):
        yield _warning(("outside", id), f"nothing with this id is drawn outside the heart. {suggest(id, ids)}")
    settled = {point for name, point in site.anchors.items() if name in generated.outside}
    unsettled = [mark for mark in outside if mark.id not in generated.outside and mark.at not in settled]
    for id in dict.fromkeys(mark.id for mark in unsettled if hearts.matters(content, mark)):
        yield _warning(("heart",), f"leaves out '{id}', which goes to a room. Give it a spot in `outside`.")


def _misses_the_heart(ground: Ground, generated: Generated) -> bool:
    left, top, right, bottom = ground.area
    heart_left, heart_top, heart_right, heart_bottom = generated.heart
    apart = right < heart_left or left > heart_right or bottom < heart_top or top > heart_bottom
    return ground.around is None and apart


def _arrivals_outside(content: Content) -> Iterator[Finding]:
    for entry, path, piece in plot.pieces(content):
        if isinstance(piece, StoryEffects) and isinstance(piece.arrive, tuple):
            generated = _generated(content, piece.go)
            if generated and not covers(generated.heart, piece.arrive):
                message = f"is outside the heart of '{piece.go}', so it leads to the entrance. {_USE_AN_ANCHOR}"
                yield entry, _warning((*path, "arrive"), message)
