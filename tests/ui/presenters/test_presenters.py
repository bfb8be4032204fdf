import os
import subprocess
import sys

import numpy as np
import pyte
import pytest
from tcod.console import Console

from wildlands.content.fields import GLYPHS
from wildlands.ui.presenters.ansi import Painter
from wildlands.ui.presenters.font import Font
from wildlands.ui.presenters.scripts import has_letter


def test_a_terminal_fed_only_the_differences_shows_each_frame():
    random = np.random.default_rng(0)
    painter = Painter(2**24)
    console = Console(20, 6)
    screen = pyte.Screen(20, 6)
    stream = pyte.Stream(screen)
    for _ in range(30):
        x, y, red = random.integers(0, (18, 6, 255)).tolist()
        console.print(x, y, "♣@ ", fg=(red, 2, 3), bg=(4, 5, red))
        stream.feed(painter.paint(console))
        assert screen.display == ["".join(map(chr, row)) for row in console.ch.tolist()]
        assert (screen.buffer[y][x].fg, screen.buffer[y][x].bg) == (f"{red:02x}0203", f"0405{red:02x}")
    assert painter.paint(console) == ""


def test_control_characters_and_unmeasured_wide_ones_never_reach_the_terminal():
    console = Console(3, 1)
    console.ch[0] = [ord("木"), 0x1B, ord("é")]
    assert Painter(256).paint(console).endswith("??é")


@pytest.mark.parametrize(("colors", "green"), [(256, "38;5;22m"), (16, "[32m")])
def test_jungle_stays_green_with_few_colours(colors, green):
    console = Console(1, 1)
    console.print(0, 0, "♣", fg=(0x30, 0x60, 0x38))
    assert green in Painter(colors).paint(console)


@pytest.mark.parametrize("size", [7, 20, 33])
def test_the_font_has_every_allowed_glyph_at_any_size(size):
    font = Font(size)
    glyphs = [ord(glyph) for glyph in GLYPHS | set("↖↗↘↙") if glyph != " "]
    font.cover(glyphs)
    assert [chr(code) for code in glyphs if not has_letter(font.face, chr(code))] == []
    assert not has_letter(font.face, "木")
    assert font.tileset[ord("█")].min() == 255


WINDOW = """
import tcod.event
from tcod.console import Console
from tcod.event import KeyDown, KeySym, Modifier, Scancode
from wildlands.ui.presenters.window import WindowPresenter

def key(sym, mod=Modifier.NONE):
    return KeyDown(scancode=Scancode.A, sym=sym, mod=mod)

with WindowPresenter(10) as window:
    window.show(Console(*window.size()))
    print(window.size())
    events = [key(KeySym.UP), key(KeySym.F2), key(KeySym.KP_7), tcod.event.TextInput(text="é")]
    events.append(key(KeySym.EQUALS, Modifier.LCTRL))
    tcod.event.wait = lambda timeout: events
    print([window.wait(None) for _ in events], window.size())
"""


def test_the_window_shows_a_console_hears_keys_and_zooms():
    environment = os.environ | {"SDL_VIDEODRIVER": "dummy", "PYTHONIOENCODING": "utf-8"}
    out = subprocess.check_output([sys.executable, "-c", WINDOW], env=environment, encoding="utf-8")
    assert out.splitlines() == ["(120, 40)", "['up', 'f2', '7', 'é', 'resize'] (102, 34)"]


def test_an_enemy_can_be_read_on_its_plate_with_16_colours():
    console = Console(1, 1)
    console.print(0, 0, "b", fg=(255, 107, 87), bg=(76, 36, 32))
    assert Painter(16).paint(console).endswith("\x1b[41m\x1b[97mb")
