"""The strip above the map that shows the order of turns."""

from functools import lru_cache, partial
from typing import NamedTuple

from wildlands.content.fields import Rgb
from wildlands.game.view.squad import Squad, Turn
from wildlands.sim.components import Entity
from wildlands.ui.widgets.pane import Pane
from wildlands.ui.widgets.roster import OnPerson, on_click, short_name
from wildlands.ui.widgets.theme import THEME

_NEW_ROUND = "║"
# From the most spacious strip to the least: the longest name of a friend, and whether enemies have more than a letter.
_FITS = ((20, True), (9, True), (9, False), (6, False), (4, False), (3, False))


class _Cell(NamedTuple):
    text: str
    turn: Turn | None = None  # None for the end of the round, and for the count of those left out


def draw_strip(pane: Pane, squad: Squad, clicked: OnPerson | None) -> int:
    """Draws the turns from the present one on, and returns the column after them. A click on one calls `clicked`."""
    x = 0
    for cell in _cells(tuple(squad.turns), tuple(squad.at_hand), pane.width):
        if cell.turn and clicked:
            pane.part(x, 0, len(cell.text), 1).watch(partial(on_click, clicked, cell.turn.id))
        background = THEME.selection if cell.turn and cell.turn.id in squad.at_hand else None
        x = pane.paint(x, 0, cell.text, _color_of(cell.turn), background) + 1
    return x


def _color_of(turn: Turn | None) -> Rgb:
    if turn is None:
        return THEME.dim
    if turn.whose == "enemy":
        return THEME.danger if turn.in_view else THEME.warning
    return THEME.bright if turn.is_now else THEME.friend


@lru_cache(maxsize=8)
def _cells(turns: tuple[Turn, ...], at_hand: tuple[Entity, ...], width: int) -> list[_Cell]:
    """Names are shortened until all fit. If they never do, the furthest turns are only counted."""
    for longest, enemies_in_full in _FITS:
        cells = _written(turns, at_hand, longest, enemies_in_full=enemies_in_full)
        if _width_of(cells) <= width:
            return cells
    while cells and _width_of([*cells, _Cell(f"+{len(turns)}")]) > width:
        cells.pop()
    shown = len([cell for cell in cells if cell.turn])
    return [*cells, _Cell(f"+{len(turns) - shown}")]


def _written(
    turns: tuple[Turn, ...], at_hand: tuple[Entity, ...], longest: int, *, enemies_in_full: bool
) -> list[_Cell]:
    cells = []
    has_turned_over = False
    for turn in turns:
        if turn.is_next_round and not has_turned_over:
            cells.append(_Cell(_NEW_ROUND))
            has_turned_over = True
        if turn.whose != "enemy":
            text = short_name(turn.name, longest)
        else:
            text = turn.name if enemies_in_full else turn.letter
        cells.append(_Cell(_marked(text, turn, at_hand), turn))
    return cells


def _marked(text: str, turn: Turn, at_hand: tuple[Entity, ...]) -> str:
    """The marks say what the colours do, for a screen that has none."""
    if not turn.in_view:
        text += "?"
    if turn.is_now:
        text = "►" + text
    if len(at_hand) > 1 and turn.id == at_hand[0]:
        return "[" + text
    if len(at_hand) > 1 and turn.id == at_hand[-1]:
        return text + "]"
    return text


def _width_of(cells: list[_Cell]) -> int:
    return sum(len(cell.text) + 1 for cell in cells) - 1


def order_in_words(squad: Squad) -> list[str]:
    """Returns the order of turns as text mode says it."""
    if not squad.turns:
        return ["There are no turns out of a fight."]
    this_round = [_in_words(turn, squad) for turn in squad.turns if not turn.is_next_round]
    next_round = [_in_words(turn, squad) for turn in squad.turns if turn.is_next_round]
    lines = [f"This round: {'; '.join(this_round)}."]
    if next_round:
        lines.append(f"Next round begins with: {'; '.join(next_round)}.")
    return lines


def _in_words(turn: Turn, squad: Squad) -> str:
    if turn.is_now:
        return f"{turn.name}, now"
    if turn.id in squad.at_hand:
        return f"{turn.name}, who could go now"
    if turn.whose != "enemy":
        return turn.name
    return f"{turn.name}, enemy" if turn.in_view else f"{turn.name}, enemy out of sight"
