"""One line of the log."""

from typing import Literal

from msgspec import Struct

from wildlands.core.check import SUCCESS
from wildlands.core.grammar import capital

Tone = Literal["plain", "faint", "good", "bad", "story", "notice", "tip"]


class Series(Struct, frozen=True):
    """How a line joins those like it. Their items are listed between the same two pieces of text."""

    before: str
    item: str
    after: str


class Line(Struct):
    """A sentence or two for the log. The screen chooses a colour by its tone."""

    text: str
    tone: Tone = "plain"
    detail: str = ""  # the dice, for those who want them
    minor: bool = False  # a brief log leaves it out, as it does any faint line
    series: Series | None = None
    is_a_walk: bool = False  # Text mode tells walks at more length, having no trails to show.


def sentence(*words: str) -> str:
    """Joins the words that are not empty, with a capital at the start and a full stop if one is needed."""
    text = " ".join(filter(None, words))
    full_stop = "" if text[-1] in '.!?"' else "."
    return capital(text) + full_stop


def rolled(dice: tuple[int, ...], need: int) -> str:
    """Describes a roll of a dice pool, for a line's detail. It is empty if no dice were rolled."""
    if not dice:
        return ""
    faces = " ".join(str(die) for die in dice)
    successes = len([die for die in dice if die >= SUCCESS])
    noun = "success" if successes == 1 else "successes"
    return f"rolled {faces}: {successes} {noun}, {need} needed"
