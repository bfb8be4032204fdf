"""Screens with a free cursor on the map, and the one for choosing where to throw, suppress or watch."""

from collections.abc import Callable

from wildlands.core.grid.points import Point, add, distance, line
from wildlands.game.view.field import View
from wildlands.sim.commands import Command, Watch
from wildlands.sim.rows import percent
from wildlands.ui.app import Screen
from wildlands.ui.keys import MOVES
from wildlands.ui.map.board import Board
from wildlands.ui.screens.field.map_view import draw_map
from wildlands.ui.screens.session import Session
from wildlands.ui.widgets import panels
from wildlands.ui.widgets.layout import layout
from wildlands.ui.widgets.pane import Pane
from wildlands.ui.widgets.theme import THEME


class CursorScreen(Screen):
    """A cursor that starts at the first of its `stops`, and goes through them on Tab.

    Subclasses say what the other keys do, and fill the side panel.
    """

    playing = True

    def __init__(self, session: Session, stops: list[Point]) -> None:
        super().__init__(session.app)
        self.session = session
        self.view = session.view
        self.stops = list(dict.fromkeys(stops))
        self.cursor = self.stops[0]
        self._focus = self.cursor  # the map follows the keys, and holds still under the mouse
        self.fixed = False  # the cursor cannot be moved
        self.legend = ""  # what the screen's own marks on the map mean

    def hints(self) -> list[tuple[str, str]]:
        """Returns the subclass's own keys, which go before those of the cursor."""
        raise NotImplementedError

    def act(self, key: str) -> None:
        """Answers a key that does not work the cursor."""
        raise NotImplementedError

    def explain(self, board: Board, side: Pane) -> None:
        """Fills the side panel, and marks the map, for where the cursor is."""
        raise NotImplementedError

    def press(self, key: str) -> None:
        """Works the cursor and the overlay, and hands any other key to `act`."""
        self.session.notice = ""
        if key in MOVES and not self.fixed:
            self._move_to(add(self.cursor, MOVES[key]))
        elif key in ("tab", "backtab"):
            self._next_stop(1 if key == "tab" else -1)
        elif key == "o":
            self.session.next_overlay()
        elif key == "esc":
            self.close()
        else:
            self.act(key)
        self._focus = self.cursor

    def _move_to(self, point: Point) -> None:
        if self.view.holds(point) and not self.fixed:
            self.cursor = point

    def _next_stop(self, step: int) -> None:
        index = self.stops.index(self.cursor) if self.cursor in self.stops else -1
        self.cursor = self.stops[(index + step) % len(self.stops)]

    def point_at(self, point: Point, clicked: bool) -> str | None:
        """Follows the mouse. A click counts as Enter."""
        self._move_to(point)
        return "enter" if clicked else None

    def draw(self, pane: Pane) -> None:
        """Draws the whole screen as play does, with the cursor on top of whatever `explain` marks."""
        panes = layout(pane)
        board = draw_map(self.session, panes, self._focus, self.view.here, self.point_at, self.legend)
        self.explain(board, panes.side)
        board.cursor(self.cursor)
        self.session.draw_log(panes.log)
        own = self.hints()
        usual = [("arrows", "point"), ("Tab", "next"), ("o", "overlay"), ("Esc", "back")]
        panes.keys.hints(0, own + [(key, label) for key, label in usual if key not in dict(own)])


def _likely_aims(view: View, command_at: Callable[[Point], Command]) -> list[Point]:
    """Returns where the cursor should start, and then each threat, nearest first."""
    threats = [enemy.point for enemy in view.enemies] + [mark.point for mark in view.marks]
    if not threats:
        return [view.here]
    threats.sort(key=lambda point: distance(view.here, point))
    # If no threat can be reached, start as far toward the nearest as can be.
    for point in (*threats, *reversed(line(view.here, threats[0]))):
        if not view.quote(command_at(point)).refusal:
            return [point, *threats]
    return threats


class Pointing(CursorScreen):
    """Aims a command at a tile. Enter gives it, and so does the `key` that opened the screen."""

    def __init__(
        self, session: Session, title: str, key: str, command_at: Callable[[Point], Command], *, fixed: bool = False
    ) -> None:
        stops = [session.view.here] if fixed else _likely_aims(session.view, command_at)
        super().__init__(session, stops)
        self._title = title
        self._key = key
        self._command_at = command_at
        self.fixed = fixed

    def hints(self) -> list[tuple[str, str]]:
        """Names Enter by the verb that the title begins with."""
        verb = self._title.split()[0].lower()
        return [("Enter", verb)]

    def act(self, key: str) -> None:
        """Gives the command. The screen stays open if it is refused."""
        if key in ("enter", self._key):
            self.session.risk(self._command_at(self.cursor), then=self.close)

    def explain(self, board: Board, side: Pane) -> None:
        """Shows the command's cost and odds, and tints the tiles that it would reach."""
        view = self.view
        command = self._command_at(self.cursor)
        quote = view.quote(command)
        side.heading(self._title)
        if not self.fixed:
            side.pair("Distance", panels.bearing(view, self.cursor).strip())
        if quote.refusal:
            side.paragraph(quote.refusal, THEME.danger)
            return
        if isinstance(command, Watch):
            area = view.tactics.arc(self.cursor)
            side.paragraph(f"Ends your turn with {view.points} AP held. You attack only those who stir in the arc.")
            if view.figure(view.me).ranged_in:
                side.paragraph("You are ranged in: one snap shot, if you are quick enough.", THEME.warning)
        else:
            side.pair("Cost", f"{quote.price.points} of {view.points} AP" if view.fighting else "")
            if quote.chance is not None:
                label = "Works" if self.fixed else "On target"
                side.bar(label, quote.chance, percent(quote.chance), THEME.good, indent=10)
            area, rows = quote.outlook() if quote.outlook else ([], [])
            side.y += 1
            side.heading("If it works" if self.fixed else "If on target")
            side.rows(rows)
        for point in area:
            if view.tile(point):
                board.tint(point, THEME.accent, 0.22)
