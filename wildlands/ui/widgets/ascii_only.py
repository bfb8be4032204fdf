"""The screen in plain ASCII, for terminals and fonts that have no more."""

import unicodedata
from functools import cache

import numpy as np
from tcod.console import Console

_LIKE = {
    "-": "─↔▬–—",
    "|": "│║↕↨",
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
_STAND_INS = {ord(glyph): ord(plain) for plain, glyphs in _LIKE.items() for glyph in glyphs}


@cache
def _stand_in(code: int) -> int:
    bare = unicodedata.normalize("NFKD", chr(code))[0]
    return _STAND_INS.get(code, ord(bare if bare.isascii() else "?" if chr(code).isalpha() else "+"))


def simplify(console: Console) -> None:
    odd = console.ch > 126
    codes, places = np.unique(console.ch[odd], return_inverse=True)
    console.ch[odd] = np.array([_stand_in(code) for code in codes.tolist()], dtype=np.int32)[places]
