"""Watching a recording, with nothing hidden."""

from collections.abc import Callable

from wildlands.arena.playback import Playback
from wildlands.content.kinds.maps import Tile
from wildlands.core.grid.points import distance
from wildlands.game.log.lines import Line
from wildlands.ui.app import App, Screen
from wildlands.ui.map import atlas
from wildlands.ui.map.camera import Camera
from wildlands.ui.map.ground import Looks
from wildlands.ui.screens.pages import log_page
from wildlands.ui.widgets import panels
from wildlands.ui.widgets.layout import layout
from wildlands.ui.widgets.pane import Pane
from wildlands.ui.widgets.theme import THEME

_LEAP = 25  # commands
_PACE = 0.12  # seconds to a command


class Replaying(Screen):
    def __init__(self, app: App, rewind: Callable[[], Playback]) -> None:
        super().__init__(app)
        self._rewind, self._playback, self._camera = rewind, rewind(), Camera()
        self._looks = Looks(list(self._playback.content[Tile].values()))
        self._running, self._fresh = False, 0

    def _go_to(self, done: int) -> None:
        """There is no way back but from the beginning."""
        self._playback = self._rewind() if done < self._playback.done else self._playback
        before = len(self._playback.lines)
        while self._playback.done < done and not self._playback.is_over:
            self._playback.step()
        self._fresh = len(self._playback.lines) - before

    def draw(self, pane: Pane) -> None:
        panes, playback = layout(pane), self._playback
        panes.title.pair(playback.title, f"{playback.done}/{len(playback.recorded.steps)}", THEME.bright, THEME.bright)
        put = atlas.draw_ground(panes.map, self._camera, self._looks, playback.ground, playback.focus, panes.columns)
        pieces = sorted(playback.pieces(), key=lambda piece: distance(playback.focus, piece.point))
        colors = atlas.side_colors(piece.side for piece in playback.pieces())
        for piece in sorted(pieces, key=lambda piece: piece.state == "up"):
            put(piece.point, piece.glyph if piece.state == "up" else "%", colors[piece.side], THEME.void)
        for piece in sorted(pieces[: panes.side.height], key=lambda piece: (piece.side, piece.name)):
            panes.side.pair(
                piece.name, piece.health if piece.state == "up" else piece.state, label_fg=colors[piece.side]
            )
        last = [Line(playback.trouble or "The recording ends here.", "notice")] * playback.is_over
        panels.draw_log(panes.log, [*last, *playback.lines[:-40:-1]], self._fresh + len(last))
        keys = [("←→", "step"), ("↑↓", "leap"), ("Space", "pause" if self._running else "play"), ("End", "to the end")]
        panes.keys.hints(0, [*keys, ("m", "log"), ("Esc", "quit")])

    def press(self, key: str) -> None:
        done, self._running = self._playback.done, key == " " and not self._running
        leaps = {"right": 1, "l": 1, "left": -1, "h": -1, "down": _LEAP, "up": -_LEAP, "home": -done, "end": 10**9}
        if key in leaps:
            self._go_to(max(0, done + leaps[key]))
        elif key == "m":
            self.app.open(log_page(self.app, self._playback.lines))
        elif key in ("esc", "q", "Q"):
            self.close()

    def delay(self) -> float | None:
        return _PACE if self._running and not self._playback.is_over else None

    def tick(self) -> None:
        self._go_to(self._playback.done + 1)
