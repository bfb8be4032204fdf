"""How flames, the fringe that they threaten, and clouds look."""

from collections.abc import Iterator
from typing import NamedTuple

from wildlands.content.fields import Rgb
from wildlands.core.grid.points import Point
from wildlands.game.view.field import View
from wildlands.ui.widgets.theme import THEME

FLAME_GLYPHS = "▲▲"
THREAT_GLYPH = "!"

# Each is glyphs, their colour, and the colour behind them.
_TONGUES: tuple[tuple[str, Rgb, Rgb], ...] = (
    (FLAME_GLYPHS, (255, 232, 120), (206, 72, 12)),
    ("▲^", (255, 196, 64), (176, 48, 10)),
    ("^▲", (255, 214, 90), (190, 58, 10)),
    ("▲^", (255, 246, 190), (222, 98, 16)),
)
_EMBERS: tuple[tuple[str, Rgb, Rgb], ...] = (
    ("^^", (255, 140, 44), (124, 28, 10)),
    ("^∙", (240, 112, 36), (104, 22, 10)),
)
FLAME_COLOR = _TONGUES[1][1]
_HEAT: Rgb = (58, 16, 8)
_HEAT_SHARE = 0.8
_SMOKE_SHARE = 0.3
_GAS_SHARE = 0.25


class Daub(NamedTuple):
    """Glyphs for one tile, and how much of a colour to mix into the ground behind them."""

    point: Point
    glyphs: str
    color: Rgb
    ground: Rgb
    share: float


def daubs(view: View, columns: int) -> Iterator[Daub]:
    """Clouds, then the tiles that may catch, then flames. Each covers those before it."""
    elements = view.elements
    for point, (kind, *_) in elements.clouds.items():
        share = _SMOKE_SHARE if kind.opaque else _GAS_SHARE
        yield Daub(point, kind.glyph.ljust(2), kind.color, kind.color, share)
    for point in elements.threatened:
        # A wide wall keeps one glyph of its own, so that it can still be told from open ground.
        tile = view.tile(point)
        own_glyph = tile.glyphs[0][0] if tile and tile.solid and columns == 2 else ""
        yield Daub(point, (own_glyph + THREAT_GLYPH).ljust(2), THEME.warning, _HEAT, _HEAT_SHARE)
    for (x, y), rounds_left in elements.burning.items():
        looks = _TONGUES if rounds_left > 1 else _EMBERS
        # Flames move only as game time passes, so that a game left alone draws nothing.
        flicker = (x * x * 3 + y * y * 5 + x * y + view.round * (x + 2 * y + 1)) // 2
        glyphs, color, ground = looks[flicker % len(looks)]
        yield Daub((x, y), glyphs, color, ground, 1.0)
