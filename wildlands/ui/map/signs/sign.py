"""A mark on one tile, and how several share it."""

from enum import IntEnum
from typing import NamedTuple

from wildlands.content.fields import Rgb
from wildlands.core.grid.points import Point


class Layer(IntEnum):
    """How much a sign matters, from the least."""

    TRAIL = 0
    PLACE = 1
    CLOUD = 2
    FIGURE = 3  # a digit, or a warning about one step
    THING = 4
    MEMORY = 5  # of an enemy
    WARNING = 6
    HELPLESS = 7  # someone alive, but not standing
    PERSON = 8


class Sign(NamedTuple):
    """One glyph, or two for a wide tile. A `share` of the `tint` is mixed into the ground."""

    point: Point
    layer: Layer
    glyphs: str
    color: Rgb
    tint: Rgb | None = None
    share: float = 1.0
    beside_ground: bool = False  # it is about the ground, so that must still be seen


Glyph = tuple[str, Rgb]


def share_tile(signs: list[Sign], columns: int, *, ground_matters: bool) -> tuple[Glyph | None, Glyph | None]:
    """Returns what the two columns of a tile show. `signs` runs from the most important, and None changes nothing.

    A wide tile shows two things. A narrow one shows the first, and leaves the rest to its tint and to the cursor.
    """
    top = signs[0]
    first = top.glyphs[0], top.color
    keeps_ground = top.beside_ground and ground_matters
    if columns == 1:
        return (None, None) if keeps_ground and top.layer == Layer.TRAIL else (first, None)
    if keeps_ground:
        return None, first
    has_own_second = bool(top.glyphs[1:].strip())
    for other in signs[1:]:
        # A danger matters more than a stance, and a stance more than what lies underfoot.
        is_wanted = other.layer == Layer.WARNING or (other.layer > Layer.TRAIL and not has_own_second)
        if is_wanted and other.glyphs[0] != top.glyphs[0]:
            return first, (other.glyphs[0], other.color)
    return first, (top.glyphs[1], top.color) if has_own_second else None
