"""Drawings that are ready to be set into a floor: a piece with its alternatives chosen, or the heart of a site."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from wildlands.content.catalog import Content
from wildlands.content.kinds.generated.pieces import FLOOR, MARK_TABLES, Dressing, Piece
from wildlands.content.kinds.maps import UNCHANGED, Fixture
from wildlands.content.problems import InputError
from wildlands.core.dice import Dice
from wildlands.core.grid.points import Point
from wildlands.worldgen.blueprint import Blueprint

T = TypeVar("T")
Move = Callable[[Point], Point]

OBJECTIVE = "objective"  # the anchor of a heart that the garrison guards


@dataclass
class Stamp:
    """Tiles and what stands on them, by point. The tile `FLOOR` keeps the floor beneath."""

    tiles: dict[Point, str] = field(default_factory=dict)
    people: dict[Point, str] = field(default_factory=dict)
    caches: dict[Point, str] = field(default_factory=dict)
    fixtures: dict[Point, str] = field(default_factory=dict)
    things: dict[Point, str] = field(default_factory=dict)
    anchors: dict[str, Point] = field(default_factory=dict)
    waypoints: dict[str, Point] = field(default_factory=dict)
    story: str = ""

    @property
    def size(self) -> Point:
        """The width and height from (0, 0) to its furthest tiles."""
        xs, ys = zip(*self.tiles, strict=True)
        return max(xs) + 1, max(ys) + 1

    def moved(self, move: Move) -> "Stamp":
        """A copy, with every point put through `move`."""

        def by_point(table: Mapping[Point, T]) -> dict[Point, T]:
            return {move(point): value for point, value in table.items()}

        return Stamp(
            tiles=by_point(self.tiles),
            people=by_point(self.people),
            caches=by_point(self.caches),
            fixtures=by_point(self.fixtures),
            things=by_point(self.things),
            anchors={name: move(point) for name, point in self.anchors.items()},
            waypoints={name: move(point) for name, point in self.waypoints.items()},
            story=self.story,
        )


def from_piece(content: Content, piece: Piece, dice: Dice) -> Stamp:
    """Draws one of the piece's variants, and one of each of its alternatives."""
    variant = dice.pick(piece.variants or (Dressing(),))
    stamp = Stamp(story=variant.story or piece.story)
    choices = _tile_choices(content, piece, variant, dice)
    for y, row in enumerate(piece.plan.rows):
        for x, symbol in enumerate(row):
            if symbol != UNCHANGED:
                stamp.tiles[x, y] = dice.pick(choices.get(symbol, (FLOOR,)))
    for key in MARK_TABLES:
        for symbol, id in (getattr(piece, key) | getattr(variant, key)).items():
            for point in piece.plan.find(symbol):
                if key == "anchors":
                    stamp.anchors[id] = point
                else:
                    getattr(stamp, key)[point] = id
    for point, id in stamp.fixtures.items():
        stamp.tiles[point] = content[Fixture][id].tile or stamp.tiles[point]
    return stamp


def _tile_choices(content: Content, piece: Piece, variant: Dressing, dice: Dice) -> dict[str, tuple[str, ...]]:
    """For each symbol that is a tile, what each of its cells may be."""
    choices = piece.default_tiles(content)
    for dressing in (piece, variant):
        choices |= {symbol: (dice.pick(ids),) for symbol, ids in dressing.legend.items()}
        choices |= dressing.mixed
    return choices


def from_blueprint(
    drawn: Blueprint, area: tuple[int, int, int, int] | None = None, anchors: Mapping[str, Point] | None = None
) -> Stamp:
    """Cuts a heart out of a drawn map. `area` is left, top, right and bottom, and `anchors` are points of that map.

    Raises `InputError` if the area is off the map, or an anchor is outside the area.
    """
    height, width = drawn.kinds.shape
    left, top, right, bottom = area or (0, 0, width - 1, height - 1)
    if not (0 <= left <= right < width and 0 <= top <= bottom < height):
        raise InputError(f"A heart's area must be [left, top, right, bottom] on its map, which is {width}x{height}.")
    stamp = Stamp(anchors=dict(anchors or {}))
    for y in range(top, bottom + 1):
        for x in range(left, right + 1):
            stamp.tiles[x, y] = drawn.palette.tiles[drawn.kinds.item(y, x)].id
    for name, point in stamp.anchors.items():
        if point not in stamp.tiles:
            raise InputError(f"The anchor '{name}' at {list(point)} is outside the heart's area.")
    for key in ("people", "caches", "fixtures"):
        getattr(stamp, key).update({point: id for point, id in getattr(drawn, key).items() if point in stamp.tiles})
    stamp.waypoints = {digit: point for digit, point in drawn.waypoints.items() if point in stamp.tiles}
    return stamp.moved(lambda point: (point[0] - left, point[1] - top))
