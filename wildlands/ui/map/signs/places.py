"""Signs for what is true of a place: goals, devices, wear, a patrol's way, and what is about to land there."""

from collections.abc import Iterator
from itertools import pairwise

from wildlands.content.effects.abilities import Ability
from wildlands.core.grid.points import Point, distance, octant
from wildlands.game.recap import Beat
from wildlands.game.view.field import View
from wildlands.game.view.figures import Device
from wildlands.ui.map import marks
from wildlands.ui.map.signs.sign import Glyph, Layer, Sign
from wildlands.ui.widgets.theme import THEME

_WEAR = {"chipped": marks.CHIPPED, "battered": marks.BATTERED}
_DEVICES = {"fuse": marks.FUSE, "mine": marks.MINE}
_MARKED_TINT = 0.35
_LIGHT = "☼"


def look_of_device(device: Device) -> Glyph:
    """Returns the mark for a fuse or a mine. Any other device is drawn as its data says."""
    if mark := _DEVICES.get(device.kind):
        return mark.glyph + " ", mark.color
    return device.glyph + " ", THEME.bright if device.glyph == _LIGHT else THEME.warning


def signs(view: View) -> Iterator[Sign]:
    """Yields them all. Of two on one layer, the earlier matters more."""
    yield from map(_device_sign, view.devices)
    for marking in view.effects.markings:
        yield from _wind_up(view, marking.ability, marking.tiles)
    for point, stage in view.breakables.worn.items():
        if tile := view.tile(point):
            yield Sign(point, Layer.PLACE, _WEAR[stage].glyph, tile.fg, beside_ground=True)
    yield from zones(view)
    for patrol in view.lookouts.patrols:
        for before, point in pairwise(patrol.path):
            if distance(before, point) == 1:
                arrow = marks.ARROWS[octant(before, point)]
                yield Sign(point, Layer.TRAIL, arrow, marks.HEADING.color, beside_ground=True)


def as_they_were(view: View, beat: Beat, area: list[Point]) -> Iterator[Sign]:
    """Yields the signs for a beat of the replay. `area` is the part of its area that is in view."""
    for point in beat.fuses:
        yield Sign(point, Layer.WARNING, marks.FUSE.glyph, marks.FUSE.color)
    yield from (_device_sign(device) for device in view.devices if device.kind != "fuse")
    if beat.wound_up:
        yield from _wind_up(view, view.content[Ability][beat.wound_up], area)
    yield from zones(view)


def _device_sign(device: Device) -> Sign:
    layer = Layer.WARNING if device.kind in _DEVICES else Layer.THING
    return Sign(device.point, layer, *look_of_device(device))


def _wind_up(view: View, ability: Ability, tiles: list[Point]) -> Iterator[Sign]:
    # The mark for a blow fills half of its cell, and in white it would outshine whoever stands among them.
    mark, ink = (marks.AMBUSH, THEME.bright) if ability.tripped else (marks.STRUCK_NEXT, marks.STRUCK_NEXT.color)
    for point in tiles:
        if _is_open(view, point):
            yield Sign(point, Layer.WARNING, mark.glyph, ink, mark.color, _MARKED_TINT)


def zones(view: View) -> Iterator[Sign]:
    """Yields the signs for objectives, for what the party was warned of, and for closed ground."""
    for warned in view.tactics.coming:
        for point in warned.tiles:
            yield _zone_sign(point, marks.ARRIVAL, 0.35)
    for objective in view.tactics.objectives:
        for point in objective.zone:
            yield _zone_sign(point, marks.GOAL, 0.35)
    if view.campaign:
        for zone in view.story.zones():
            yield from (_zone_sign(edge, marks.FORBIDDEN, 0.2) for edge in _border(*zone.area) if _is_open(view, edge))


def _zone_sign(point: Point, mark: marks.Mark, share: float) -> Sign:
    return Sign(point, Layer.PLACE, mark.glyph, mark.color, mark.color, share, beside_ground=True)


def _is_open(view: View, point: Point) -> bool:
    tile = view.tile(point)
    return tile is not None and not tile.solid


def _border(left: int, top: int, right: int, bottom: int) -> set[Point]:
    points: set[Point] = set()
    for x in range(left, right + 1):
        points.update([(x, top), (x, bottom)])
    for y in range(top, bottom + 1):
        points.update([(left, y), (right, y)])
    return points
