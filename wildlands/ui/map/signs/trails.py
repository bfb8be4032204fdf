"""Signs for where the others walked and fired."""

from collections.abc import Iterable, Iterator

from wildlands.core.grid.points import line, octant
from wildlands.game.recap import Beat, Shot
from wildlands.game.view.field import View
from wildlands.ui.map import marks
from wildlands.ui.map.signs.sign import Layer, Sign
from wildlands.ui.widgets.theme import THEME, blend

_TINT = 0.12
_FADED = 0.25  # A trail is old news, and must not outshine the people.


def signs(view: View, shots: Iterable[Shot], walks: Iterable[Beat]) -> Iterator[Sign]:
    """Yields the footsteps of these walks, and the lines of these shots over the ground in view."""
    for walk in walks:
        for point in walk.path:
            yield Sign(
                point,
                Layer.TRAIL,
                marks.FOOTSTEP.glyph,
                marks.FOOTSTEP.color,
                marks.FOOTSTEP.color,
                _TINT,
                beside_ground=True,
            )
    tracer = blend(marks.SHOT.color, THEME.void, _FADED)
    for _, start, end in dict.fromkeys(shots):
        direction = octant(start, end) % 4  # Opposite directions look the same.
        glyph = marks.SHOT.glyphs[direction]
        glyphs = glyph if direction else glyph * 2
        for x, y in line(start, end):
            if view.visible[y, x]:
                yield Sign((x, y), Layer.TRAIL, glyphs, tracer, beside_ground=True)
