"""The map, its overlay and its title line, as every screen that points at the map shows them."""

from collections.abc import Iterator

from wildlands.content.fields import Rgb
from wildlands.core.grid.cover import OUT_OF_RANGE
from wildlands.core.grid.points import Point
from wildlands.game.view.field import View
from wildlands.game.view.tactics import Overlay
from wildlands.ui.map.board import Board, Shade
from wildlands.ui.map.camera import OnTile
from wildlands.ui.screens.session import Session
from wildlands.ui.widgets.layout import Layout
from wildlands.ui.widgets.theme import THEME, blend

_LEGENDS = {
    "danger": "To be hit there: 3 is 30%, ! is sure",
    "cover": "Cover: 0 none, 1 part, 2 good, · no shot",
    "sight": "To be seen on a marked tile: 3 is 30%",
    "reach": "Reach: the AP to get there",
}
_ESTIMATED_LEGENDS = {
    "danger": "To be hit there, estimated: 3 is 30%",
    "sight": "To be seen there, estimated: 3 is 30%",
}
_LIKELY = 0.5


def _legend(view: View, kind: Overlay) -> str:
    return _ESTIMATED_LEGENDS.get(kind, _LEGENDS[kind]) if view.hazards.unseen else _LEGENDS[kind]


def risk_color(chance: float) -> Rgb:
    return (
        blend(THEME.good, THEME.warning, chance / 0.3)
        if chance < 0.3
        else blend(THEME.warning, THEME.danger, (chance - 0.3) / 0.7)
    )


def _tenths(chance: float) -> str:
    return "" if chance <= 0 else "·" if chance < 0.05 else "!" if chance >= 0.95 else str(round(10 * chance))


def _overlay(view: View, kind: Overlay) -> Iterator[Shade]:
    for point, figure in view.tactics.overlay(kind).items():
        if kind == "cover":
            level = min(int(figure), OUT_OF_RANGE)
            color, label = (THEME.danger, THEME.warning, THEME.good, THEME.friend)[level], "012·"[level]
        elif kind == "reach":
            color, label = THEME.friend, str(figure)
        else:
            color, label = risk_color(figure), _tenths(figure)
        yield point, color, 0.2 if label else 0.08, label


def _warnings(view: View) -> Iterator[Shade]:
    """With no overlay on, a step that would draw fire or give you away is still marked."""
    for point, risk in view.tactics.next_steps.items():
        if view.hazards.is_notable(risk.fired_on):
            yield point, THEME.danger, 0.3, "~" if view.hazards.estimated and risk.fired_on < _LIKELY else "!"
        elif risk.noticed >= 0.05:
            yield point, THEME.warning, 0.2, _tenths(risk.noticed)


def draw_stage(session: Session, panes: Layout, focus: Point, also: Point | None, pointed: OnTile) -> Board:
    view, kind = session.view, None if session.busy else session.overlay
    whose = f"Your turn: {view.figure(view.me).name}" if len(view.party) > 1 else "Your turn"
    state = "Others are moving" if session.busy else whose * view.fighting
    color = THEME.warning if session.busy else THEME.good
    digits = not (kind or session.busy) and any(
        risk.noticed >= 0.05 and not view.hazards.is_notable(risk.fired_on) for risk in view.tactics.next_steps.values()
    )
    explained: Overlay | None = "sight" if digits else kind
    panes.title.pair(_legend(view, explained) if explained else view.place, state, color, THEME.bright)
    board = Board(view, panes.map, panes.columns, session.camera, session.stains)
    session.camera.listen(panes.map, panes.columns, pointed)
    board.draw(focus, also, _overlay(view, kind) if kind else () if session.busy else _warnings(view))
    return board
