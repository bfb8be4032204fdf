"""Watching a recording, with nothing hidden."""

from collections.abc import Callable

from wildlands.arena.playback import Playback
from wildlands.content.kinds.maps import Tile
from wildlands.core.grid.points import distance
from wildlands.game.log.digest import digest
from wildlands.game.log.lines import Line
from wildlands.ui.app import App, Screen
from wildlands.ui.map import atlas
from wildlands.ui.map.camera import Camera
from wildlands.ui.map.ground import Looks
from wildlands.ui.screens.pages import log_page
from wildlands.ui.widgets import panels
from wildlands.ui.widgets.layout import Layout, layout
from wildlands.ui.widgets.pane import Pane
from wildlands.ui.widgets.theme import THEME

_LEAP = 25  # commands
_PAST_THE_END = 10**9  # commands
_STEPS = {"right": 1, "l": 1, "left": -1, "h": -1, "down": _LEAP, "up": -_LEAP, "end": _PAST_THE_END}
_SECONDS_PER_COMMAND = 0.12
_LOG_LINES = 39  # more than the log's panel can show


class Replaying(Screen):
    """Steps through a recording. `rewind` gives a fresh playback, at its beginning."""

    def __init__(self, app: App, rewind: Callable[[], Playback]) -> None:
        super().__init__(app)
        self._rewind = rewind
        self._playback = rewind()
        self._camera = Camera()
        self._looks = Looks(list(self._playback.content[Tile].values()))
        self._is_running = False
        self._new_lines = 0  # that the last move added to the log

    def _go_to(self, commands_done: int) -> None:
        if commands_done < self._playback.done:  # There is no way back but from the beginning.
            self._playback = self._rewind()
        lines_before = len(self._playback.lines)
        while self._playback.done < commands_done and not self._playback.is_over:
            self._playback.step()
        self._new_lines = len(self._playback.lines) - lines_before

    def draw(self, pane: Pane) -> None:
        """Draws the map with everyone on it, the health of the nearest, and the log."""
        playback = self._playback
        panes = layout(pane)
        progress = f"{playback.done}/{len(playback.recorded.steps)}"
        panes.title.pair(playback.title, progress, fg=THEME.bright, label_fg=THEME.bright)
        self._draw_field(panes)
        self._draw_log(panes.log)
        hints = [
            ("←→", "step"),
            ("↑↓", "leap"),
            ("Space", "pause" if self._is_running else "play"),
            ("End", "to the end"),
            ("m", "log"),
            ("Esc", "quit"),
        ]
        panes.keys.hints(0, hints)

    def _draw_field(self, panes: Layout) -> None:
        playback = self._playback
        put = atlas.draw_ground(panes.map, self._camera, self._looks, playback.ground, playback.focus, panes.columns)
        colors = atlas.side_colors(piece.side for piece in playback.pieces())
        nearest_first = sorted(playback.pieces(), key=lambda piece: distance(playback.focus, piece.point))
        # The fallen are drawn first, so that whoever stands over one is seen.
        for piece in sorted(nearest_first, key=lambda piece: piece.state == "up"):
            glyph = piece.glyph if piece.state == "up" else "%"
            put(piece.point, glyph, colors[piece.side], THEME.void)
        listed = nearest_first[: panes.side.height]
        for piece in sorted(listed, key=lambda piece: (piece.side, piece.name)):
            condition = piece.health if piece.state == "up" else piece.state
            panes.side.pair(piece.name, condition, label_fg=colors[piece.side])

    def _draw_log(self, pane: Pane) -> None:
        playback = self._playback
        lines = list(playback.lines[-_LOG_LINES:])
        new_lines = self._new_lines
        if playback.is_over:
            lines.append(Line(playback.trouble or "The recording ends here.", "notice"))
            new_lines += 1
        first_new = max(0, len(lines) - new_lines)
        news = digest(reversed(lines[first_new:]), newest_first=True)
        panels.draw_log(pane, news, digest(reversed(lines[:first_new]), newest_first=True))

    def press(self, key: str) -> None:
        """Moves through the recording. Space plays it, and any key pauses it."""
        self._is_running = key == " " and not self._is_running
        if key in _STEPS:
            self._go_to(max(0, self._playback.done + _STEPS[key]))
        elif key == "home":
            self._go_to(0)
        elif key == "m":
            self.app.open(log_page(self.app, self._playback.lines))
        elif key in ("esc", "q", "Q"):
            self.close()

    def delay(self) -> float | None:
        """Asks for ticks while it is playing."""
        if self._is_running and not self._playback.is_over:
            return _SECONDS_PER_COMMAND
        return None

    def tick(self) -> None:
        """Plays one more command."""
        self._go_to(self._playback.done + 1)
