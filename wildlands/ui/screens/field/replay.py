"""The others' last turn again, one deed at a time, as the party saw it."""

from functools import partial

from wildlands.core.grid.points import Point
from wildlands.game.log.lines import Line
from wildlands.game.recap import Beat
from wildlands.game.view.field import View
from wildlands.ui.app import Screen
from wildlands.ui.keys import ACTIONS, MOVES
from wildlands.ui.screens.field.map_view import board_for
from wildlands.ui.screens.session import Session
from wildlands.ui.widgets import panels
from wildlands.ui.widgets.layout import layout
from wildlands.ui.widgets.pane import Pane, wrap
from wildlands.ui.widgets.theme import THEME

_SECONDS_A_BEAT = 0.7
_LETTERS_A_SECOND = 45  # that can be read
_ROWS_A_BEAT = 2  # in the list


def open_replay(session: Session) -> None:
    """Replays the others' last turn, or says that there is none to see."""
    if any(_told(session.view, beat) for beat in session.view.trails.beats):
        session.app.open(Replay(session))
    else:
        session.notice = "You have not seen anyone else act here yet."


def _told(view: View, beat: Beat) -> list[Line]:
    walk = view.trails.walk_in_words(beat)
    return [Line(walk), *beat.lines] if walk else beat.lines


def _next_on_a_click(point: Point, clicked: bool) -> str | None:
    return "right" if clicked else None


class Replay(Screen):
    """It plays by itself while animation is on, until a key takes over. It changes nothing in the game."""

    playing = True

    def __init__(self, session: Session) -> None:
        super().__init__(session.app)
        self._session = session
        self._beats = [beat for beat in session.view.trails.beats if _told(session.view, beat)]
        self._lines = [_told(session.view, beat) for beat in self._beats]
        self._shown = 0
        self._plays_by_itself = session.app.settings.animation and not session.app.typed

    @property
    def _is_at_the_end(self) -> bool:
        return self._shown == len(self._beats) - 1

    def draw(self, pane: Pane) -> None:
        """Draws everyone where they stood, with the deed in words below, and the whole turn at the side."""
        lines = self._lines[self._shown]
        # The log has room for the longest deed, so that the map keeps still.
        longest = max(self._lines, key=lambda told: sum(len(line.text) for line in told))
        panes = layout(pane, [line.text for line in longest])
        place = f"{self._shown + 1} of {len(self._beats)}"
        panes.title.pair("Replay", "" if self.app.typed else place, THEME.bright, THEME.accent)
        board_for(self._session, panes, _next_on_a_click).draw_beat(self._beats[self._shown])
        panels.draw_log(panes.log, lines[::-1], ())
        self._draw_list(panes.side)
        panes.keys.hints(0, [("←", "previous"), ("→", "next"), ("Esc", "back")])

    def _draw_list(self, side: Pane) -> None:
        side.heading("Their turn")
        fitting = side.room // _ROWS_A_BEAT
        first = max(0, min(self._shown - fitting // 2, len(self._beats) - fitting))
        for number, lines in list(enumerate(self._lines))[first : first + fitting]:
            text = " ".join(line.text for line in lines)
            rows = wrap(text, side.width - 2)
            if len(rows) > _ROWS_A_BEAT:
                rows = [rows[0], " ".join(rows[1:])]
            is_shown = number == self._shown
            side.part(0, side.y, side.width, len(rows)).watch(partial(self._point_at, number))
            side.say(text, side.y)
            side.paint(0, side.y, "►" if is_shown else "·", THEME.accent if is_shown else THEME.faint)
            for row in rows:
                side.spans([(row, THEME.bright if is_shown else THEME.dim)], 2, words="")

    def _point_at(self, number: int, x: int, y: int, clicked: bool) -> None:
        if clicked:
            self._go_to(number)

    def _go_to(self, number: int) -> None:
        self._plays_by_itself = False
        self._shown = max(0, min(number, len(self._beats) - 1))

    def press(self, key: str) -> None:
        """Steps back or on. Space or Enter on the last deed closes the replay."""
        goes_on = key in (" ", "enter")
        if key in ("esc", ACTIONS["replay"]) or (goes_on and self._is_at_the_end):
            self.close()
        elif goes_on:
            self._go_to(self._shown + 1)
        elif key in MOVES:
            across, down = MOVES[key]
            step = across or down
            self._go_to(self._shown + step)

    def delay(self) -> float | None:
        """Leaves each deed on show for long enough to read. The last stays."""
        if not self._plays_by_itself or self._is_at_the_end:
            return None
        letters = sum(len(line.text) for line in self._lines[self._shown])
        return _SECONDS_A_BEAT + letters / _LETTERS_A_SECOND

    def tick(self) -> None:
        """Shows the next deed."""
        self._shown = min(self._shown + 1, len(self._beats) - 1)
