"""Films a real fight through the real screens, with the AI giving the player's orders."""

import tempfile
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image
from tcod.console import Console

from wildlands.arena import origins
from wildlands.game.saves.folder import SaveFolder
from wildlands.game.saves.recording import FightOrigin
from wildlands.ui.app import App
from wildlands.ui.presenters.font import Font
from wildlands.ui.presenters.presenter import QUIT, Input, MemoryPresenter
from wildlands.ui.screens.play import PlayScreen

_ADVICE = "advice"  # arrives as if it were a key
_PAUSE = 0.25  # seconds that the player takes over each order
_SHORTEST_FRAME = 0.04  # Browsers slow down a GIF whose frames are much shorter.
_MOST_FRAMES = 600
_LAST_FRAME = 1.5
_FRAMES_FOR_THE_PALETTE = 50
_GIF_COLORS = 255  # The last is for what has not changed since the frame before.


class Shot(NamedTuple):
    """One frame of a film, and how long it is on show."""

    console: Console
    seconds: float
    sparks: int = 0  # how much is flying about in it


class _Camera(MemoryPresenter):
    """Keeps each frame that is waited on. It asks for the next order when the player has had a moment to look."""

    is_watched = True

    def __init__(self, size: tuple[int, int]) -> None:
        super().__init__(size=size)
        self.shots: list[Shot] = []
        self.screen: PlayScreen | None = None
        self._paused = 0.0

    def wait(self, seconds: float | None) -> Input | None:
        assert self.screen
        session = self.screen.session
        is_my_turn = not session.frames and not session.busy
        if len(self.shots) >= _MOST_FRAMES or (is_my_turn and session.game.outcome):
            return QUIT
        if is_my_turn and self._paused >= _PAUSE:
            self._paused = 0
            return _ADVICE
        shown_for = seconds or _PAUSE
        sparks = len(session.frames[0].sparks) if session.frames else 0
        self.shots.append(Shot(self.frame, shown_for, sparks))
        if is_my_turn:
            self._paused += shown_for
        return self.wait(None) if seconds is None else None


class _Autopilot(PlayScreen):
    def press(self, key: str) -> None:
        self.session.order(self.session.game.advice())


def record(origin: FightOrigin, size: tuple[int, int]) -> list[Shot]:
    """Plays a fight from its start, and returns its frames."""
    game = origins.begin(origin, origins.stage_of(origin, mods=()))
    camera = _Camera(size)
    with tempfile.TemporaryDirectory() as saves:
        app = App(game.world.content, SaveFolder(Path(saves)), camera)
        camera.screen = _Autopilot(app, game)
        app.open(camera.screen)
        app.run()
    return camera.shots


def liveliest(shots: list[Shot], seconds: float) -> list[Shot]:
    """Returns the stretch of this length in which most happens. So the film stays good when the AI changes."""
    times = np.cumsum([shot.seconds for shot in shots])
    ends = times.searchsorted(times + seconds)
    action = [shot.sparks**0.5 for shot in shots]
    start = max(range(len(shots)), key=lambda first: sum(action[first : ends[first]]))
    return shots[start : ends[start]]


def save_gif(shots: list[Shot], path: Path, font_size: int) -> None:
    """Writes the frames as an animation that loops. They share one palette, so that still ground takes no room."""
    shots = _without_the_briefest(shots)
    font = Font(font_size)
    images = [font.render(shot.console) for shot in shots]
    palette = _palette_for(images[:: max(1, len(images) // _FRAMES_FOR_THE_PALETTE)])
    first, *rest = (image.quantize(palette=palette, dither=Image.Dither.NONE) for image in images)
    durations = [round(1000 * shot.seconds) for shot in shots[:-1]] + [round(1000 * _LAST_FRAME)]
    first.save(path, save_all=True, append_images=rest, duration=durations, loop=0, optimize=True)


def _palette_for(images: list[Image.Image]) -> Image.Image:
    """A colour counts by the root of its area. Else dark ground would take the palette, and leave none for light."""
    strip = Image.fromarray(np.vstack([np.asarray(image) for image in images]))
    counts, colors = zip(*strip.getcolors(strip.width * strip.height) or (), strict=True)
    weighted = np.repeat(np.array(colors, dtype=np.uint8), np.sqrt(counts).astype(int), axis=0)
    return Image.fromarray(weighted[None]).quantize(_GIF_COLORS)


def _without_the_briefest(shots: list[Shot]) -> list[Shot]:
    kept: list[Shot] = []
    for shot in shots:
        if kept and kept[-1].seconds < _SHORTEST_FRAME:
            kept[-1] = Shot(shot.console, kept[-1].seconds + shot.seconds)
        else:
            kept.append(shot)
    return kept
