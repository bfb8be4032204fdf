"""Screens with a free cursor on the map, and the one for choosing where to throw, suppress or watch."""

from collections.abc import Callable

from wildlands.core.grid.points import Point, add, distance, line
from wildlands.sim.commands import Command, Watch
from wildlands.sim.rows import percent
from wildlands.ui.app import Screen
from wildlands.ui.keys import MOVES
from wildlands.ui.map.board import Board
from wildlands.ui.screens.field.map_view import draw_stage
from wildlands.ui.screens.session import Session
from wildlands.ui.widgets import panels
from wildlands.ui.widgets.layout import layout
from wildlands.ui.widgets.pane import Pane
from wildlands.ui.widgets.theme import THEME


class CursorScreen(Screen):
    """Tab goes through the `stops`. Subclasses say what the other keys do, and fill the side panel."""

    playing = True

    def __init__(self, session: Session, stops: list[Point]) -> None:
        super().__init__(session.app)
        self.session, self.view = session, session.view
        self._stops = list(dict.fromkeys(stops))
        self.cursor = self._focus = self._stops[0]  # the map follows the keys, and holds still under the mouse
        self.fixed = False

    def hints(self) -> list[tuple[str, str]]:
        raise NotImplementedError

    def act(self, key: str) -> None:
        raise NotImplementedError

    def explain(self, board: Board, side: Pane) -> None:
        raise NotImplementedError

    def press(self, key: str) -> None:
        self.session.notice = ""
        if key in MOVES and not self.fixed:
            self.cursor = there if self.view.holds(there := add(self.cursor, MOVES[key])) else self.cursor
        elif key in ("tab", "backtab"):
            index = self._stops.index(self.cursor) if self.cursor in self._stops else -1
            self.cursor = self._stops[(index + (1 if key == "tab" else -1)) % len(self._stops)]
        elif key == "o":
            self.session.next_overlay()
        elif key == "esc":
            self.close()
        else:
            self.act(key)
        self._focus = self.cursor

    def _point_at(self, point: Point, clicked: bool) -> str | None:
        self.cursor = point if self.view.holds(point) and not self.fixed else self.cursor
        return "enter" if clicked else None

    def draw(self, pane: Pane) -> None:
        panes = layout(pane)
        board = draw_stage(self.session, panes, self._focus, self.view.here, self._point_at)
        self.explain(board, panes.side)
        board.cursor(self.cursor)
        self.session.draw_log(panes.log)
        panes.keys.hints(0, [*self.hints(), ("arrows", "point"), ("Tab", "next"), ("o", "overlay"), ("Esc", "back")])


class Pointing(CursorScreen):
    def __init__(
        self, session: Session, title: str, key: str, command: Callable[[Point], Command], *, fixed: bool = False
    ) -> None:
        view = session.view
        threats = [*(enemy.point for enemy in view.enemies), *(mark.point for mark in view.marks)]
        threats.sort(key=lambda point: distance(view.here, point))
        # If no threat can be reached, start as far toward the nearest as can be.
        short = reversed(line(view.here, threats[0])) if threats else ()
        allowed = (point for point in (*threats, *short) if not view.quote(command(point)).refusal)
        stops = [view.here] if fixed else [next(allowed, threats[0] if threats else view.here), *threats]
        super().__init__(session, stops)
        self._title, self._key, self._command, self.fixed = title, key, command, fixed

    def hints(self) -> list[tuple[str, str]]:
        return [("Enter", self._title.split()[0].lower())]

    def act(self, key: str) -> None:
        if key in ("enter", self._key):
            self.session.risk(self._command(self.cursor), self.close)

    def explain(self, board: Board, side: Pane) -> None:
        view, command = self.view, self._command(self.cursor)
        quote = view.quote(command)
        side.heading(self._title)
        if not self.fixed:
            side.pair("Distance", panels.bearing(view, self.cursor).strip())
        if quote.refusal:
            side.paragraph(quote.refusal, THEME.danger)
            return
        if isinstance(command, Watch):
            area = view.tactics.arc(self.cursor)
            side.paragraph(
                f"Ends your turn with {view.points} AP held. You attack anyone who stirs in the arc, with no check."
            )
        else:
            side.pair("Cost", f"{quote.price.points} of {view.points} AP" if view.fighting else "")
            if quote.chance is not None:
                side.bar(
                    "Works" if self.fixed else "On target", quote.chance, percent(quote.chance), THEME.good, indent=10
                )
            area, rows = quote.outlook() if quote.outlook else ([], [])
            side.y += 1
            side.heading("If it works" if self.fixed else "If on target")
            side.rows(rows)
        for point in area:
            if view.tile(point):
                board.tint(point, THEME.accent, 0.22)
