"""Finds what a story names by an anchor or by drawn coordinates, whether its place is drawn or generated."""

from wildlands.campaign.run import Run
from wildlands.content.kinds.places import Site, hearts
from wildlands.content.kinds.places.hearts import Mark
from wildlands.content.kinds.places.sites import Area, Ground, covers, drawn_point
from wildlands.core.grid.points import Point, add
from wildlands.worldgen.sites import floor_of_spot


def floor_of(run: Run, place_id: str, where: Point | str | None) -> int:
    """The floor that an anchor or a drawn tile is on. What a generated site has not kept is taken for its entrance."""
    place = run.campaign.places.generated.get(place_id)
    site = run.content[Site].get(place_id)
    point = drawn_point(site, where) if site and where else None
    if not (place and place.heart and site and point):
        return 1
    if covers(place.heart, point):
        return place.count
    if isinstance(where, str) and site.generated:
        spot = hearts.spot_of(run.content, site, site.generated, Mark("anchors", where, point))
        return 1 if spot == "nowhere" else floor_of_spot(spot, place.count)
    return 1


def point_on(run: Run, place_id: str, number: int, where: Point | str | None) -> Point | None:
    """The tile of one floor that an anchor or a drawn tile has become. None if it is not on that floor."""
    entry = run.town_or_site(place_id)
    drawn = drawn_point(entry, where) if entry and where else None
    place = run.campaign.places.generated.get(place_id)
    if place is None or drawn is None:
        return drawn
    notes = place.floors[number]
    if notes.shift and place.heart and covers(place.heart, drawn):
        return add(drawn, notes.shift)
    return notes.anchors.get(where) if isinstance(where, str) else None


def point_here(run: Run, where: Point | str | None) -> Point | None:
    """The tile of the party's own map that an anchor or a drawn tile has become."""
    return point_on(run, run.campaign.place_id, run.campaign.location.floor, where)


def area_here(run: Run, ground: Ground) -> Area | None:
    """The part of the party's map that a zone or a line covers. Of a drawn area, only what is in the heart is kept."""
    if ground.around:
        middle = point_here(run, ground.around)
        return _square(middle, ground.radius) if middle else None
    place = run.campaign.generated
    if place is None or place.heart is None:
        return ground.area
    left, top = map(max, ground.area[:2], place.heart[:2])
    right, bottom = map(min, ground.area[2:], place.heart[2:])
    first = point_here(run, (left, top))
    last = point_here(run, (right, bottom))
    return (*first, *last) if first and last else None


def _square(middle: Point, radius: int) -> Area:
    x, y = middle
    return max(0, x - radius), max(0, y - radius), x + radius, y + radius
