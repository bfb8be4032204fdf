"""Turns the difference between two frames into terminal escape sequences."""

import colorsys
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tcod.console import Console

from wildlands.ui.presenters.presenter import PaletteNumbers

# A 256-colour terminal has a cube of 6 x 6 x 6 colours, and then a ramp of greys.
_CUBE_LEVELS = (0, 95, 135, 175, 215, 255)
_FIRST_OF_CUBE = 16
_FIRST_GREY = 232
_GREY_STEPS = 24
_NEEDS_LIFTING = 115  # Below this brightness, the cube has only one level above black.

_HUES = (1, 3, 2, 6, 4, 5)  # red, yellow, green, cyan, blue and magenta, as ANSI numbers them
_WHITE = 0xFFFFFFFF
_BLACK = 0xFF000000
_BLACK_BACKGROUND = "40"
_DARK_BACKGROUNDS = ("41", "44", "45", "100")
_RESET = "\x1b[0m"

# Given a packed colour and whether it is a background, returns the parameters of its escape sequence.
ColorEncoder = Callable[[int, bool], str]


def _channels(color: int) -> tuple[int, int, int]:
    return color & 255, color >> 8 & 255, color >> 16 & 255


def _true_color(color: int, background: bool) -> str:
    red, green, blue = _channels(color)
    return f"{48 if background else 38};2;{red};{green};{blue}"


def _code_256(number: int, background: bool) -> str:
    return f"{48 if background else 38};5;{number}"


def _code_16(number: int, background: bool) -> str:
    first_code = 40 if background else 30
    if number < 8:
        return str(first_code + number)
    return str(first_code + 60 + number - 8)  # The bright colours have a range of their own.


def _color_256(color: int, background: bool) -> str:
    channels = _channels(color)
    brightness = max(channels)
    spread = brightness - min(channels)
    is_dark = brightness < (64 if background else 40)
    if not is_dark and spread >= 0.25 * brightness:
        return _code_256(_cube_number(channels), background)
    grey = sum(channels) // 3
    if background and is_dark:
        grey //= 2  # A dark ground, once grey, only muddies what is on it.
    step = min(_GREY_STEPS - 1, max(0, (grey - 3) // 10))
    return _code_256(_FIRST_GREY + step, background)


def _cube_number(channels: tuple[int, int, int]) -> int:
    """Keeps the hue of a dark glyph by lifting it into the colour cube. The nearest colour would be grey."""
    floor = 0
    gain = 1.0
    if max(channels) < _NEEDS_LIFTING:
        floor = min(channels)
        gain = max(1, _CUBE_LEVELS[1] / (max(channels) - floor))
    red, green, blue = (_nearest_cube_step((channel - floor) * gain) for channel in channels)
    return _FIRST_OF_CUBE + 36 * red + 6 * green + blue


def _nearest_cube_step(channel: float) -> int:
    return min(range(6), key=lambda step: abs(_CUBE_LEVELS[step] - channel))


def _color_16(color: int, background: bool) -> str:
    hue, saturation, value = colorsys.rgb_to_hsv(*(channel / 255 for channel in _channels(color)))
    hue_number = _HUES[round(hue * 6) % 6]
    is_grey = saturation < 0.3
    if background:
        if value < 0.28:
            return _BLACK_BACKGROUND
        return "100" if is_grey else str(40 + hue_number)  # 100 is dark grey.
    if value < 0.15:
        return "30"  # black
    if not is_grey:
        return str((90 if value > 0.8 else 30) + hue_number)
    if value < 0.5:
        return "90"  # dark grey
    return "37" if value < 0.9 else "97"  # light grey, or white


def _no_color(color: int, background: bool) -> str:
    """Brightness alone: a lit ground is shown in reverse, and glyphs are bold, plain or faint."""
    brightness = max(_channels(color))
    if background:
        return "7" if brightness >= 70 else "27"  # reverse on, or off
    if brightness > 235:
        return "22;1"  # bold
    return "22" if brightness > 125 else "22;2"  # plain, or faint


def _encoder_for(colors: int, chosen: PaletteNumbers) -> ColorEncoder:
    """Where colours are few, the theme's own choice of a number comes before the nearest colour."""
    if colors > 256:
        return _true_color
    if not colors:
        return _no_color

    def encode(color: int, background: bool) -> str:
        numbers = chosen.get(_channels(color))
        if colors == 256:
            return _code_256(numbers[0], background) if numbers else _color_256(color, background)
        return _code_16(numbers[1], background) if numbers else _color_16(color, background)

    return encode


@cache
def _glyph(code: int) -> str:
    """Anything that is not exactly one column wide would shift the rest of its row."""
    glyph = chr(code or 32)
    narrow = unicodedata.east_asian_width(glyph) not in "WF" and unicodedata.category(glyph)[0] != "M"
    return glyph if glyph.isprintable() and narrow else "?"


class Painter:
    """Remembers the frame that a terminal shows, so that only the cells that change are sent."""

    def __init__(self, colors: int, chosen: PaletteNumbers | None = None) -> None:
        self._encode: ColorEncoder = lru_cache(maxsize=8192)(_encoder_for(colors, chosen or {}))
        self._shown: NDArray[Any] | None = None
        self._has_16_colors = colors == 16

    def forget(self) -> None:
        """The terminal may hold anything now, so the next frame is sent whole."""
        self._shown = None

    def paint(self, console: Console) -> str:
        """Returns the text that turns the last frame into this one."""
        cells = console.rgba.view(np.uint32).reshape(console.height, console.width, 3).copy()  # glyph, fg, bg
        cells[..., 1][cells[..., 0] == ord(" ")] = 0  # The ink of a space cannot be seen, so it cannot change.
        previous = self._shown
        self._shown = cells
        if previous is None or previous.shape != cells.shape:
            return _RESET + self._paint_cells(cells, np.ones(cells.shape[:2], dtype=bool))
        return self._paint_cells(cells, (cells != previous).any(axis=2))

    def _paint_cells(self, cells: NDArray[Any], changed: NDArray[np.bool_]) -> str:
        encode = self._encode
        width = cells.shape[1]
        pieces = []
        cursor = -1
        last_fg = None
        last_bg = None
        for index, (code, fg, bg) in zip(np.flatnonzero(changed).tolist(), cells[changed].tolist(), strict=True):
            if index != cursor or index % width == 0:
                pieces.append(f"\x1b[{index // width + 1};{index % width + 1}H")
            if self._has_16_colors and fg:
                background = encode(bg, True)
                if background != _BLACK_BACKGROUND:  # The nearest colours might be red on red.
                    fg = _WHITE if background in _DARK_BACKGROUNDS else _BLACK
            if bg != last_bg:
                pieces.append(f"\x1b[{encode(bg, True)}m")
                last_bg = bg
            if fg != last_fg and fg:
                pieces.append(f"\x1b[{encode(fg, False)}m")
                last_fg = fg
            pieces.append(_glyph(code))
            cursor = index + 1
        return "".join(pieces)
