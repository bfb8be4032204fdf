"""How flames, the fringe that they threaten, and clouds look."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from wildlands.content.effects.clouds import CloudKind
from wildlands.content.fields import Rgb
from wildlands.core.grid.points import DIRECTIONS, Point
from wildlands.game.view.field import View
from wildlands.ui.map import marks
from wildlands.ui.pulse import STILL, Moment
from wildlands.ui.scenery import noise
from wildlands.ui.widgets.theme import THEME, blend

FLAME_GLYPHS = "▲▲"

# Each is glyphs, their colour, and the colour behind them, from the coolest to the hottest.
_TONGUES: tuple[tuple[str, Rgb, Rgb], ...] = (
    ("▲▴", (255, 150, 40), (132, 30, 8)),
    ("▴▲", (255, 176, 52), (158, 40, 8)),
    ("▲▴", (255, 196, 64), (182, 54, 10)),
    (FLAME_GLYPHS, (255, 216, 96), (204, 72, 12)),
    ("▴▲", (255, 234, 140), (222, 96, 16)),
    (FLAME_GLYPHS, (255, 248, 200), (236, 126, 24)),
)
_EMBERS: tuple[tuple[str, Rgb, Rgb], ...] = (
    ("▴∙", (220, 96, 30), (84, 18, 8)),
    ("▴∙", (240, 112, 36), (104, 22, 10)),
    ("▴▴", (255, 140, 44), (124, 28, 10)),
)
FLAME_COLOR = _TONGUES[2][1]
_HEAT: Rgb = (58, 16, 8)
_HEAT_SHARE = 0.6
_SMOKE_SHARE = 0.34
_GAS_SHARE = 0.22
_BILLOW = 0.4  # how much a cloud thickens and thins
_ROLL_SPEED = 0.35  # radians a beat


class Daub(NamedTuple):
    """Glyphs for one tile, and how much of a colour to mix into the ground behind them."""

    point: Point
    glyphs: str
    color: Rgb
    ground: Rgb
    share: float


def daubs(view: View, moment: Moment = STILL) -> Iterator[Daub]:
    """Clouds, then the tiles that may catch, then flames."""
    elements = view.elements
    downwind = DIRECTIONS[elements.wind.to] if elements.wind else (0, -1)  # In a calm, smoke rises.
    for point, (kind, *_) in elements.clouds.items():
        yield _cloud(point, kind, downwind, moment)
    for point in elements.threatened:
        yield Daub(point, marks.BURNS_NEXT.glyph, THEME.warning, _HEAT, _HEAT_SHARE)
    for point, rounds_left in elements.burning.items():
        yield _flame(point, _TONGUES if rounds_left > 1 else _EMBERS, moment)


def _cloud(point: Point, kind: CloudKind, downwind: Point, moment: Moment) -> Daub:
    """Billows roll through a cloud. Its glyph stays, since that says what kind it is."""
    along = point[0] * downwind[0] + point[1] * downwind[1]
    billow = math.sin(0.7 * along + 9 * noise.at(noise.CLOUDS, point) - _ROLL_SPEED * moment.beat)
    thickness = round(billow * 4) / 4
    share = _SMOKE_SHARE if kind.opaque else _GAS_SHARE
    if moment.has_fine_color:
        share *= 1 + _BILLOW * thickness
    color = blend(kind.color, THEME.void, 0.15 * (1 - thickness))
    return Daub(point, kind.glyph.ljust(2), color, kind.color, share)


def _flame(point: Point, looks: tuple[tuple[str, Rgb, Rgb], ...], moment: Moment) -> Daub:
    """Heat rises through a fire in patches, and each tile also licks by itself."""
    rising = noise.at(noise.CLOUDS, point, (0, -moment.beat))
    licking = noise.at(noise.SPECKLE, point, noise.leap(moment.beat))
    heat = 1.3 * (rising - 0.5) + 0.4 * (licking - 0.5) + 0.5
    glyphs, color, ground = looks[max(0, min(len(looks) - 1, int(heat * len(looks))))]
    if not moment.has_fine_color:
        _, _, ground = looks[len(looks) // 2]
    return Daub(point, glyphs, color, ground, 1.0)
