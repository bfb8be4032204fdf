"""Text of any script, in a console whose cells each hold one code point.

A Chinese character is two cells wide, and a Thai or Tamil letter may be several code points in one cell. Each cell of
such a glyph gets a private code, and `piece_of` tells a presenter what that code stands for.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from tcod.console import Console

FIRST_PRIVATE = 0x100000  # Unicode leaves its last plane to programs.
_MOST_PIECES = 0xFFFE
_PLACEHOLDER = "◌"  # for an accent that has no letter to stand on
# Latin, Greek, punctuation, arrows, boxes and the map's marks are one cell wide. Text of these needs no measuring.
_NARROW_RANGES = ((0, 0x300), (0x391, 0x3CA), (0x2010, 0x2028), (0x2030, 0x205F), (0x2190, 0x231A), (0x2500, 0x25FD))
_NARROW = frozenset(chr(code) for first, end in _NARROW_RANGES for code in range(first, end)) | set("ᶻⁿ⌜⌠⌡☺☻☼♠♣♥♦♪♫✓")


class Piece(NamedTuple):
    """One cell of a glyph that is not a single narrow code point."""

    glyph: str
    column: int  # of the glyph, from 0
    width: int


_pieces: list[Piece] = []
_first_codes: dict[str, int] = {}


def piece_of(code: int) -> Piece:
    """Returns what a cell holds. An ordinary code point is the only piece of itself."""
    if FIRST_PRIVATE <= code < FIRST_PRIVATE + len(_pieces):
        return _pieces[code - FIRST_PRIVATE]
    return Piece(chr(code), 0, 1)


def text_of(code: int) -> str:
    """Returns what to print for a cell. The first cell of a wide glyph has all of it, and the next has nothing."""
    piece = piece_of(code)
    return "" if piece.column else piece.glyph


def encode(text: str) -> str:
    """Returns text with exactly one code point for each cell that it covers."""
    return text if text.isascii() or _NARROW.issuperset(text) else _encode(text)


def decode(cells: str) -> str:
    """Turns whole glyphs from `encode` back into text."""
    return "".join(text_of(ord(cell)) for cell in cells)


@lru_cache(maxsize=4096)
def width_of(text: str) -> int:
    """Returns how many cells the text covers."""
    return len(encode(text))


def head(text: str, width: int) -> str:
    """Returns as many whole glyphs from the start of the text as fit in so many cells."""
    cells = encode(text)
    while 0 < width < len(cells) and piece_of(ord(cells[width])).column:
        width -= 1
    return decode(cells[:width])


def tail(text: str, width: int) -> str:
    """Returns as many whole glyphs from the end of the text as fit in so many cells."""
    return decode(encode(text)[-width:])


@lru_cache(maxsize=2048)
def _encode(text: str) -> str:
    import wcwidth  # It is slow to import, and most screens are drawn without it.

    cells = []
    for glyph in wcwidth.iter_graphemes(text):
        width = wcwidth.width(glyph)
        if width == 0:
            cells.append(_private_cells(_PLACEHOLDER + glyph, 1) if glyph.isprintable() else "")
        elif width == 1 and len(glyph) == 1 and ord(glyph) < FIRST_PRIVATE:
            cells.append(glyph)
        else:
            cells.append(_private_cells(glyph, width))
    return "".join(cells)


def _private_cells(glyph: str, width: int) -> str:
    if glyph not in _first_codes:
        if len(_pieces) + width > _MOST_PIECES:
            return "?" * width
        _first_codes[glyph] = FIRST_PRIVATE + len(_pieces)
        _pieces.extend(Piece(glyph, column, width) for column in range(width))
    return "".join(chr(_first_codes[glyph] + column) for column in range(width))


def mend(console: Console) -> None:
    """Blanks what is left of each wide glyph that has been partly drawn over, since no terminal can show half."""
    if not _pieces:
        return
    codes = console.ch
    for y, x in np.argwhere(codes >= FIRST_PRIVATE).tolist():
        code = codes.item(y, x)
        piece = piece_of(code)
        left = x - piece.column
        whole = list(range(code - piece.column, code - piece.column + piece.width))
        if left < 0 or codes[y, left : left + piece.width].tolist() != whole:
            codes[y, x] = ord(" ")
