"""The screen in plain ASCII, for terminals and fonts that have no more."""

import unicodedata
from functools import cache

import numpy as np
from tcod.console import Console

from wildlands.ui.map.marks import MARKS
from wildlands.ui.widgets.cells import piece_of

_LOOKALIKES = {
    "-": "─↔▬–—",
    "|": "│║↕↨¦",
    "=": "═≡■",
    "+": "┌┐└┘┼├┤┬┴±†",
    "#": "█▓▒╬╔╗╚╝╠╣╦╩╪╫╥╨╟╢╞╡╤╧╒╓╕╖╘╙╛╜◘◙▀▄",
    "[": "▐",
    "]": "▌",
    ":": "░§÷",
    ".": "·∙",
    "*": "•♦☼♥",
    "&": "♣♠¥",
    "o": "○°ΘΦΩσδ☺☻",
    "n": "∩π⌂",
    "~": "≈∞",
    "!": "‼¡",
    ">": "►→»≥",
    "<": "◄←«≤",
    "^": "▲↑",
    "v": "▼↓√",
    "\\": "↘↖",
    "/": "↙↗⌠⌡",
    '"': "ⁿτΓ",
}
_STAND_INS = {ord(glyph): ord(plain) for plain, glyphs in _LOOKALIKES.items() for glyph in glyphs}
_STAND_INS |= {ord(glyph): ord(plain) for mark in MARKS for glyph, plain in zip(mark.glyphs, mark.plain, strict=True)}


@cache
def _stand_in(code: int) -> int:
    if code in _STAND_INS:
        return _STAND_INS[code]
    letter = piece_of(code).glyph[0]
    unaccented = unicodedata.normalize("NFKD", letter)[0]
    if unaccented.isascii():
        return ord(unaccented)
    return ord("?" if letter.isalpha() else "+")


def simplify(console: Console) -> None:
    """Replaces every glyph beyond ASCII with the plain one that looks most like it."""
    beyond_ascii = console.ch > ord("~")
    codes, places = np.unique(console.ch[beyond_ascii], return_inverse=True)
    stand_ins = np.array([_stand_in(code) for code in codes.tolist()], dtype=np.int32)
    console.ch[beyond_ascii] = stand_ins[places]
