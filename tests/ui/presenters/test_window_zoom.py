"""The window's map, at a size of its own."""

import json
import os
import subprocess
import sys

SCRIPT = """
import json, sys
from pathlib import Path
import numpy as np
import tcod.event
from tcod.event import KeyDown, KeySym, Modifier, Scancode
from wildlands.arena import origins
from wildlands.game.saves.folder import SaveFolder
from wildlands.game.saves.recording import FightOrigin
from wildlands.ui.app import App
from wildlands.ui.presenters.window import WindowPresenter
from wildlands.ui.screens.play import PlayScreen

origin = FightOrigin(1, "fuel_yard")
game = origins.begin(origin, origins.stage_of(origin, mods=()))
with WindowPresenter(10) as window:
    app = App(game.world.content, SaveFolder(Path(sys.argv[1])), window)
    app.change("animation", False)
    screen = PlayScreen(app, game)
    app.open(screen)
    window.track_pointer(True)

    def send(event):
        tcod.event.wait = lambda timeout: [event]
        return window.wait(None)

    def look():
        window._compositor.draw(app.frame())
        pixels = window._renderer.read_pixels()[..., :3].astype(int)
        map_area = pixels[12:300, :540]
        lit = np.flatnonzero((map_area != map_area[0, 0]).any(axis=(0, 2)))
        return {"left": int(lit[0]), "right": int(lit[-1]) + 1, "side": int(pixels[:, 560:].sum()), "pixels": pixels}

    before = look()
    for _ in range(5):
        send(KeyDown(scancode=Scancode.A, sym=KeySym.PAGEUP, mod=Modifier.LCTRL))
    window.show(app.frame())
    after = look()
    size = window.size()
    screen.point(send(tcod.event.MouseMotion(position=(276 + 12, 200))))
    hovered = screen.scene.hovered
    screen.press("?")
    screen.scene.hovered = None
    behind_a_menu = look()["pixels"]
    dimmed = behind_a_menu[150:250, :40].sum() / after["pixels"][150:250, :40].sum()
    menu_colors = len(np.unique(behind_a_menu[100:200, 78:84].reshape(-1, 3), axis=0))
    del before["pixels"], after["pixels"]
    print(json.dumps([before, after, size, hovered, dimmed, menu_colors]))
"""


def test_the_map_zooms_apart_from_the_text_and_the_mouse_still_finds_its_tiles(tmp_path):
    environment = os.environ | {"SDL_VIDEODRIVER": "dummy"}
    output = subprocess.check_output([sys.executable, "-c", SCRIPT, tmp_path], env=environment)
    before, after, size, hovered, dimmed, menu_colors = json.loads(output)
    assert size == [120, 40]
    assert after["side"] == before["side"]
    assert before["right"] - before["left"] == 24 * 12  # The yard is 24 tiles wide, and a tile is two cells.
    assert before["left"] + before["right"] == 92 * 6  # It is centred.
    assert after["right"] - after["left"] > 500
    assert hovered[0] == 11
    assert 0.4 < dimmed < 0.6
    assert menu_colors == 1  # The map does not show through its margin.
