"""One line of the log."""

from typing import Literal

from msgspec import Struct

from wildlands.core.check import SUCCESS
from wildlands.core.grammar import capital

Tone = Literal["plain", "faint", "good", "bad", "story", "notice", "tip"]


class Line(Struct):
    text: str
    tone: Tone = "plain"
    detail: str = ""  # the dice, for those who want them


def sentence(*words: str) -> str:
    text = " ".join(filter(None, words))
    return capital(text) + ("" if text[-1] in '.!?"' else ".")


def rolled(dice: tuple[int, ...], need: int) -> str:
    return (
        f"rolled {' '.join(map(str, dice))}: {sum(die >= SUCCESS for die in dice)} of {SUCCESS} or more, needing {need}"
        if dice
        else ""
    )
