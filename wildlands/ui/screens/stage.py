"""The map and its title line, as the field, targeting and looking screens all show them."""

from wildlands.grid.points import Point
from wildlands.ui.board import Board
from wildlands.ui.layout import Layout
from wildlands.ui.screens.session import Session
from wildlands.ui.theme import THEME


def draw_stage(session: Session, panes: Layout, focus: Point, also: Point | None = None) -> Board:
    view = session.view
    state = "Others are moving" if session.busy else "Your turn"
    panes.title.pair(
        view.place, state if view.fighting else "", THEME.warning if session.busy else THEME.good, THEME.bright
    )
    board = Board(session.app.content, view, panes.map, panes.columns, session.camera)
    board.draw(focus, also)
    return board
