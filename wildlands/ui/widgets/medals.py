"""A mission's medals, as the list of missions and the result screen show them."""

from collections.abc import Container, Iterable

from wildlands.game.medals import Medal
from wildlands.ui.widgets.pane import Pane
from wildlands.ui.widgets.theme import THEME

EARNED = "*"
NOT_EARNED = "·"


def draw_medals(pane: Pane, offered: Iterable[Medal], earned: Container[str]) -> None:
    """Draws a line for each medal. A mark tells which are earned, as the colour does."""
    for medal in offered:
        text = f"{medal.name}: {medal.terms}"
        if medal.id in earned:
            pane.spans([(f"{EARNED} {text}", THEME.good)], words=f"{text}. Earned.")
        else:
            pane.spans([(f"{NOT_EARNED} {text}", THEME.dim)], words=f"{text}. Not earned.")
