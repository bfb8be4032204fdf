"""The strip above the map that shows the order of turns."""

from functools import lru_cache, partial
from typing import NamedTuple

from wildlands.content.fields import Rgb
from wildlands.game.view.squad import Squad, Turn
from wildlands.sim.components import Entity
from wildlands.ui.widgets.cells import width_of
from wildlands.ui.widgets.pane import Pane
from wildlands.ui.widgets.roster import OnPerson, on_click, short_name
from wildlands.ui.widgets.theme import THEME

_NEW_ROUND = "║"


class _Style(NamedTuple):
    longest: int  # name of a friend
    in_full: bool = False  # enemies have their names and not only their letters, and names may have spaces in them


_STYLES = (_Style(20, in_full=True), _Style(9, in_full=True), *map(_Style, range(8, 2, -1)))  # the most spacious first


class _Cell(NamedTuple):
    text: str
    turn: Turn | None = None  # None for the end of the round, and for the count of those left out


def draw_strip(pane: Pane, squad: Squad, clicked: OnPerson | None) -> int:
    """Draws the turns from the present one on, and returns the column after them. A click on one calls `clicked`."""
    cells, gap = _cells(tuple(squad.turns), tuple(squad.at_hand), pane.width)
    if squad.at_hand:
        pane.part(0, 0, _width_of(cells[: len(squad.at_hand)], gap), 1).fill(THEME.selection)
    x = 0
    for cell in cells:
        if cell.turn and clicked:
            pane.part(x, 0, width_of(cell.text), 1).watch(partial(on_click, clicked, cell.turn.id))
        x = pane.paint(x, 0, cell.text, _color_of(cell.turn)) + gap
    return x


def _color_of(turn: Turn | None) -> Rgb:
    if turn is None:
        return THEME.dim
    if turn.whose == "enemy":
        return THEME.danger if turn.in_view else THEME.warning
    return THEME.bright if turn.is_now else THEME.friend


@lru_cache(maxsize=8)
def _cells(turns: tuple[Turn, ...], at_hand: tuple[Entity, ...], width: int) -> tuple[list[_Cell], int]:
    """Returns the cells and the gap between them. If no shortening makes all fit, the furthest are only counted."""
    for style in _STYLES:
        cells = _written(turns, at_hand, style)
        gap = 2 if style.in_full else 1  # It is wider between names than inside one.
        if _width_of(cells, gap) <= width:
            return cells, gap
    while cells and _width_of([*cells, _Cell(f"+{len(turns)}")], gap) > width:
        cells.pop()
    shown = len([cell for cell in cells if cell.turn])
    return [*cells, _Cell(f"+{len(turns) - shown}")], gap


def _written(turns: tuple[Turn, ...], at_hand: tuple[Entity, ...], style: _Style) -> list[_Cell]:
    cells = []
    has_turned_over = False
    for turn in turns:
        if turn.is_next_round and not has_turned_over:
            cells.append(_Cell(_NEW_ROUND))
            has_turned_over = True
        cells.append(_Cell(_marked(_name(turn, style), turn, at_hand), turn))
    return cells


def _name(turn: Turn, style: _Style) -> str:
    if turn.whose == "enemy":
        return turn.name if style.in_full else turn.letter
    if style.in_full:
        return short_name(turn.name, style.longest)
    last_word = turn.name.rpartition(" ")[2]
    if last_word.isdecimal():
        return short_name(turn.name, style.longest + 1).replace(" ", "")
    return short_name(last_word, style.longest)


def _marked(text: str, turn: Turn, at_hand: tuple[Entity, ...]) -> str:
    """The marks say what the colours do, for a screen that has none."""
    if not turn.in_view:
        text = "?" + text
    if turn.is_now:
        text = "►" + text
    if len(at_hand) > 1 and turn.id == at_hand[0]:
        return "[" + text
    if len(at_hand) > 1 and turn.id == at_hand[-1]:
        return text + "]"
    return text


def _width_of(cells: list[_Cell], gap: int) -> int:
    return sum(width_of(cell.text) + gap for cell in cells) - gap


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
