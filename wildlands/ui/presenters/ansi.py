"""Turns the difference between two frames into terminal escape sequences."""

import colorsys
import unicodedata
from collections.abc import Callable
from functools import lru_cache, partial
from itertools import pairwise, product
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tcod.console import Console

from wildlands.ui.presenters.presenter import PaletteNumbers
from wildlands.ui.scenery.raster import GLYPH, INK, Raster, raster_of, unpack
from wildlands.ui.widgets.cells import FIRST_PRIVATE, piece_of, text_of

# A 256-colour terminal has a cube of 6 x 6 x 6 colours, and then a ramp of greys.
_CUBE_LEVELS = (0, 95, 135, 175, 215, 255)
_FIRST_OF_CUBE = 16
_FIRST_GREY = 232
_GREY_STEPS = 24
_NEEDS_LIFTING = 115  # Below this brightness, the cube has only one level above black.
PALETTE_256: dict[tuple[int, ...], int] = {  # the number of each colour that is the same on every such terminal
    **{color: _FIRST_OF_CUBE + number for number, color in enumerate(product(_CUBE_LEVELS, repeat=3))},
    **{(8 + 10 * step,) * 3: _FIRST_GREY + step for step in range(_GREY_STEPS)},
}

_HUES = (1, 3, 2, 6, 4, 5)  # red, yellow, green, cyan, blue and magenta, as ANSI numbers them
_WHITE = 0xFFFFFFFF
_BLACK = 0xFF000000
_BLACK_BACKGROUND = "40"
_DARK_BACKGROUNDS = ("41", "44", "45", "100")
_RESET = "\x1b[0m"
_SAME = 0  # stands for a colour that need not be sent. No real one is 0, since each is opaque
_NO_JUMP = -1
_MOST_REMEMBERED = 30_000

# Given a packed colour and whether it is a background, returns the parameters of its escape sequence.
ColorEncoder = Callable[[int, bool], str]


def _true_color(color: int, background: bool) -> str:
    red, green, blue = unpack(color)
    return f"{48 if background else 38};2;{red};{green};{blue}"


def _code_256(number: int, background: bool) -> str:
    return f"{48 if background else 38};5;{number}"


def _code_16(number: int, background: bool) -> str:
    first_code = 40 if background else 30
    if number < 8:
        return str(first_code + number)
    return str(first_code + 60 + number - 8)  # The bright colours have a range of their own.


def _color_256(color: int, background: bool) -> str:
    channels = unpack(color)
    if channels in PALETTE_256:
        return _code_256(PALETTE_256[channels], background)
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
    hue, saturation, value = colorsys.rgb_to_hsv(*(channel / 255 for channel in unpack(color)))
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
    brightness = max(unpack(color))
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
        numbers = chosen.get(unpack(color))
        if colors == 256:
            return _code_256(numbers[0], background) if numbers else _color_256(color, background)
        return _code_16(numbers[1], background) if numbers else _color_16(color, background)

    return encode


def _glyph(code: int) -> str:
    """Wide glyphs come as private codes. Anything else that is not one column wide would shift the rest of its row."""
    if piece_of(code).glyph != chr(code):
        return text_of(code)
    glyph = chr(code or 32)
    narrow = unicodedata.east_asian_width(glyph) not in "WF" and unicodedata.category(glyph)[0] != "M"
    return glyph if glyph.isprintable() and narrow else "?"


class _Memo(dict[int, Any]):
    """A function of a number, as a dict that fills itself. Looking one up is quicker than any call."""

    def __init__(self, function: Callable[[int], object]) -> None:
        self._function = function

    def __missing__(self, number: int) -> Any:
        if len(self) > _MOST_REMEMBERED:
            self.clear()
        self[number] = self._function(number)
        return self[number]


class Painter:
    """Remembers the frame that a terminal shows, so that only the cells that change are sent."""

    def __init__(self, colors: int, chosen: PaletteNumbers | None = None) -> None:
        self._encode = _encoder_for(colors, chosen or {})
        self._inks = _Memo(partial(self._sequence_for, background=False))
        self._papers = _Memo(partial(self._sequence_for, background=True))
        self._legible_inks = _Memo(self._legible_ink_on)
        self._glyphs = _Memo(_glyph)
        self._shown: Raster | None = None
        self._has_16_colors = colors == 16

    def _sequence_for(self, color: int, background: bool) -> str:
        return "" if color == _SAME else f"\x1b[{self._encode(color, background)}m"

    def _legible_ink_on(self, paper: int) -> int | None:
        """Among 16 colours, the nearest to an ink and a paper might be red on red. On black, any ink will do."""
        background = self._encode(paper, True)
        if background == _BLACK_BACKGROUND:
            return None
        return _WHITE if background in _DARK_BACKGROUNDS else _BLACK

    def forget(self) -> None:
        """The terminal may hold anything now, so the next frame is sent whole."""
        self._shown = None

    def paint(self, console: Console) -> str:
        """Returns the text that turns the last frame into this one."""
        layers = raster_of(console).transpose(2, 0, 1).copy()  # Each layer in one piece is quicker to compare.
        layers[INK][layers[GLYPH] == ord(" ")] = _SAME  # The ink of a space cannot be seen, so it cannot change.
        previous = self._shown
        self._shown = layers
        if previous is None or previous.shape != layers.shape:
            return _RESET + self._paint_cells(layers, np.ones(layers.shape[1:], dtype=bool))
        return self._paint_cells(layers, (layers != previous).any(axis=0))

    def _paint_cells(self, layers: Raster, changed: NDArray[np.bool_]) -> str:
        """Sends the cells in runs. A run begins where the cursor must jump, or a colour must change."""
        places = np.flatnonzero(changed)
        if not len(places):
            return ""
        width = changed.shape[1]
        codes, inks, papers = layers.reshape(3, -1).take(places, axis=1)
        if self._has_16_colors:
            pairs = zip(inks.tolist(), papers.tolist(), strict=True)
            inks = np.array([self._legible_inks[paper] or ink for ink, paper in pairs], dtype=np.uint32)
        jumps = places % width == 0
        jumps[0] = True
        jumps[1:] |= places[1:] != places[:-1] + 1
        jumps[1:] |= codes[:-1] >= FIRST_PRIVATE  # Terminals disagree on how wide some glyphs are.
        _drop_repeats(inks)
        _drop_repeats(papers)
        starts = np.flatnonzero(jumps | (inks != _SAME) | (papers != _SAME))

        text = codes.astype("<u4").tobytes().decode("utf-32-le", "replace")
        bounds = [*starts.tolist(), len(places)]
        moves = _moves(width)
        pieces = [""] * (4 * len(starts))
        pieces[0::4] = map(moves.__getitem__, np.where(jumps, places, _NO_JUMP).take(starts).tolist())
        pieces[1::4] = map(self._papers.__getitem__, papers.take(starts).tolist())
        pieces[2::4] = map(self._inks.__getitem__, inks.take(starts).tolist())
        pieces[3::4] = [text[start:end].translate(self._glyphs) for start, end in pairwise(bounds)]
        return "".join(pieces)


def _drop_repeats(colors: NDArray[np.uint32]) -> None:
    """Puts `_SAME` in the place of each colour that the terminal will already be using."""
    given = np.flatnonzero(colors)
    values = colors.take(given)
    colors[given[1:][values[1:] == values[:-1]]] = _SAME


@lru_cache(maxsize=1)
def _moves(width: int) -> _Memo:
    """Returns the sequences that put the cursor on each cell, by its place in reading order."""

    def move(place: int) -> str:
        return "" if place == _NO_JUMP else f"\x1b[{place // width + 1};{place % width + 1}H"

    return _Memo(move)
