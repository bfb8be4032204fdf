"""Names in any script: how they are measured, cut, and sent to a terminal or a window."""

import io

import numpy as np
import pyte
import pytest
from tcod.console import Console

from wildlands.game import runs
from wildlands.game.saves.folder import SaveFolder
from wildlands.ui.app import App
from wildlands.ui.map.atlas import as_text
from wildlands.ui.presenters.ansi import Painter
from wildlands.ui.presenters.font import Font
from wildlands.ui.presenters.presenter import MemoryPresenter
from wildlands.ui.screens.front.title import TitleScreen
from wildlands.ui.screens.play import PlayScreen
from wildlands.ui.text.loop import SIZE, converse
from wildlands.ui.widgets import cells
from wildlands.ui.widgets.pane import Pane, fit, wrap

NAMES = ["林美玲", "김민준", "สมศักดิ์", "Nguye\u0302\u0303n", "Ольга"]


@pytest.mark.parametrize(("name", "width"), list(zip(NAMES, (6, 6, 5, 6, 5), strict=True)))
def test_a_name_is_as_wide_as_a_terminal_draws_it(name, width):
    assert cells.width_of(name) == width
    assert cells.decode(cells.encode(name)) == name


@pytest.mark.parametrize("width", range(2, 12))
def test_cutting_and_wrapping_keep_wide_glyphs_whole_and_within_the_width(width):
    text = "a林美玲和陈大文 and b王小明"
    lines = wrap(text, width)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert max(map(cells.width_of, [*lines, fit(text, width)])) <= width


def test_a_name_that_is_cut_short_keeps_its_label():
    assert fit("Viceron gun bearer H", 12) == "Viceron gu…H"
    assert fit("Sergeant Varga (W)", 12) == "Sergeant V…W"


def test_a_terminal_keeps_its_columns_while_wide_names_are_drawn_over():
    random = np.random.default_rng(0)
    painter = Painter(256)
    console = Console(20, 2)
    screen = pyte.Screen(20, 2)
    stream = pyte.Stream(screen)
    for turn in range(60):
        x, y = random.integers(0, (19, 2)).tolist()
        Pane.of(console).paint(x, y, ("林美玲", "ab", "é")[turn % 3])
        cells.mend(console)
        stream.feed(painter.paint(console))
        shown = ["".join(screen.buffer[row][column].data for column in range(20)).rstrip() for row in range(2)]
        assert shown == as_text(console).split("\n")


@pytest.mark.parametrize("name", NAMES)
def test_the_hero_has_their_name_on_the_screen_and_in_text_mode(show, content, tmp_path, name):
    frame = show(runs.new_run(content, 1, "sniper", name), "")
    assert name in frame
    assert max(map(cells.width_of, frame.split("\n"))) <= 80
    app = App(content, SaveFolder(tmp_path / "text"), MemoryPresenter((), SIZE), TitleScreen)
    app.open(PlayScreen(app, runs.new_run(content, 1, "sniper", name)))
    said = io.StringIO()
    converse(app, [], said)
    assert name in said.getvalue()


def test_the_window_draws_an_accent_on_its_letter_and_a_wide_glyph_over_two_cells():
    font = Font()
    codes = [ord(cell) for cell in cells.encode("ee\u0302林")]
    font.cover(codes)
    plain, accented, left, right = (font.tileset[code][..., 3].sum() for code in codes)
    assert accented > plain
    assert min(left, right) > 0
