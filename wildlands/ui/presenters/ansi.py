"""Turns the difference between two frames into terminal escape sequences."""

import colorsys
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tcod.console import Console

from wildlands.ui.presenters.presenter import Chosen

_CUBE = (0, 95, 135, 175, 215, 255)
_HUES = (1, 3, 2, 6, 4, 5)  # red, yellow, green, cyan, blue and magenta, as ANSI numbers them
_WHITE, _BLACK = 0xFFFFFFFF, 0xFF000000
_DARK_GROUNDS = ("41", "44", "45", "100")

Ink = Callable[[int, bool], str]


def _split(color: int) -> tuple[int, int, int]:
    return color & 255, color >> 8 & 255, color >> 16 & 255


def _true_color(color: int, behind: bool) -> str:
    return "{};2;{};{};{}".format(48 if behind else 38, *_split(color))


def _color_256(color: int, behind: bool) -> str:
    """Keeps the hue of a dark glyph by lifting it into the colour cube. The nearest colour would be grey."""
    channels = _split(color)
    top, spread = max(channels), max(channels) - min(channels)
    if spread < 0.25 * top or top < (64 if behind else 40):
        grey = sum(channels) // (
            6 if behind and top < 64 else 3
        )  # a dark ground, once grey, only muddies what is on it
        number = 232 + min(23, max(0, (grey - 3) // 10))
    else:
        lifted = ((value - min(channels) * (top < 115)) * max(1, _CUBE[1] / spread * (top < 115)) for value in channels)
        red, green, blue = (min(range(6), key=lambda step: abs(_CUBE[step] - value)) for value in lifted)
        number = 16 + 36 * red + 6 * green + blue
    return f"{48 if behind else 38};5;{number}"


def _color_16(color: int, behind: bool) -> str:
    hue, saturation, value = colorsys.rgb_to_hsv(*(channel / 255 for channel in _split(color)))
    if behind:
        return "40" if value < 0.28 else "100" if saturation < 0.3 else str(40 + _HUES[round(hue * 6) % 6])
    if saturation < 0.3 or value < 0.15:
        return "30" if value < 0.15 else "90" if value < 0.5 else "37" if value < 0.9 else "97"
    return str((90 if value > 0.8 else 30) + _HUES[round(hue * 6) % 6])


@cache
def _glyph(code: int) -> str:
    """Anything that is not exactly one column wide would shift the rest of its row."""
    glyph = chr(code or 32)
    narrow = unicodedata.east_asian_width(glyph) not in "WF" and unicodedata.category(glyph)[0] != "M"
    return glyph if glyph.isprintable() and narrow else "?"


def _no_color(color: int, behind: bool) -> str:
    """Brightness alone: a lit ground is shown in reverse, and glyphs are bold, plain or faint."""
    top = max(_split(color))
    return ("7" if top >= 70 else "27") if behind else "22;1" if top > 235 else "22" if top > 125 else "22;2"


class Painter:
    def __init__(self, colors: int, chosen: Chosen | None = None) -> None:
        nearest = _true_color if colors > 256 else _color_256 if colors == 256 else _color_16 if colors else _no_color

        def ink(color: int, behind: bool) -> str:
            if not (0 < colors <= 256 and chosen and (numbers := chosen.get(_split(color)))):
                return nearest(color, behind)
            if colors == 256:
                return f"{48 if behind else 38};5;{numbers[0]}"
            return str(30 + 10 * behind + numbers[1] + 52 * (numbers[1] > 7))

        self._ink: Ink = lru_cache(maxsize=8192)(ink)
        self._shown: NDArray[Any] | None = None
        self._few = colors == 16

    def forget(self) -> None:
        """The terminal may hold anything now, so the next frame is sent whole."""
        self._shown = None

    def paint(self, console: Console) -> str:
        cells = console.rgba.view(np.uint32).reshape(console.height, console.width, 3).copy()  # glyph, fg, bg
        cells[..., 1][cells[..., 0] == ord(" ")] = 0  # the ink of a space cannot be seen, so it cannot change
        whole = self._shown is None or self._shown.shape != cells.shape
        changed = np.ones(cells.shape[:2], dtype=bool) if whole else (cells != self._shown).any(axis=2)
        self._shown = cells
        out = ["\x1b[0m"] * whole
        ink, width = self._ink, console.width
        cursor, last_fg, last_bg = -1, None, None
        for at, (code, fg, bg) in zip(np.flatnonzero(changed).tolist(), cells[changed].tolist(), strict=True):
            if at != cursor or not at % width:
                out.append(f"\x1b[{at // width + 1};{at % width + 1}H")
            if self._few and fg and (ground := ink(bg, True)) != "40":  # or it may be red on red
                fg = _WHITE if ground in _DARK_GROUNDS else _BLACK
            if bg != last_bg:
                out.append(f"\x1b[{ink(bg, True)}m")
                last_bg = bg
            if fg != last_fg and fg:
                out.append(f"\x1b[{ink(fg, False)}m")
                last_fg = fg
            out.append(_glyph(code))
            cursor = at + 1
        return "".join(out)
