"""The line above a local map: the order of turns, the place or a legend, and whose turn it is."""

from wildlands.ui.screens.session import Session
from wildlands.ui.widgets.cells import width_of
from wildlands.ui.widgets.order_strip import draw_strip
from wildlands.ui.widgets.pane import Pane
from wildlands.ui.widgets.roster import OnPerson
from wildlands.ui.widgets.theme import THEME

_LEAST_STRIP = 24  # columns
_GAP = 2


def draw_title(session: Session, pane: Pane, legend: str, brief_legend: str, on_turn: OnPerson | None) -> None:
    """Draws the strip in a fight, and the place's name if there is room for both.

    A `legend` takes the place of the name. On a narrow screen it also takes the strip's, unless it has a brief form.
    A click on a turn in the strip calls `on_turn`.
    """
    view = session.view
    label = legend or view.place
    turn, spoken_turn = _whose_turn(session)
    color = THEME.warning if session.busy else THEME.good
    is_cramped = bool(legend) and pane.width - len(legend) - len(turn) - 2 * _GAP < _LEAST_STRIP
    if not view.fighting or (is_cramped and not brief_legend):
        pane.pair(label, spoken_turn if width_of(label + spoken_turn) < pane.width else turn, color, THEME.bright)
        return
    pane.say(f"{label}: {spoken_turn}", 0)
    if is_cramped:
        label = legend = brief_legend
    right = pane.width - len(turn)
    pane.paint(right, 0, turn, color)
    label_x = right - _GAP - width_of(label)
    strip = pane.part(0, 0, (label_x if legend else right) - _GAP, 1)
    end = draw_strip(strip, view.squad, on_turn)
    if end < label_x:
        pane.paint(label_x, 0, label, THEME.bright if legend else THEME.dim)


def _whose_turn(session: Session) -> tuple[str, str]:
    """Returns it as it is drawn, and as text mode says it. The strip has the name."""
    view = session.view
    if session.busy:
        return "Others are moving", "Others are moving"
    if not view.fighting:
        return "", ""
    if len(view.party) == 1:
        return "Your turn", "Your turn"
    name = view.figure(view.me).name
    if view.squad.is_as_one:
        return "As one", f"Your turn: {name}, leading the party as one"
    return "Your turn", f"Your turn: {name}"
