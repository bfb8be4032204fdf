"""The command line's tables show users' text as it is, wherever they are printed."""

import subprocess
import sys

import pytest

from wildlands.cli.output import format_table


def test_columns_line_up_even_with_wide_characters():
    rows = [["side", "wins"], ["红方", "7"], ["b", "12"]]
    assert format_table(rows).splitlines() == ["side  wins", "红方     7", "b       12"]


@pytest.mark.parametrize("text", ["[bold]red[/bold]", "[/]", ":skull:", "back\\[slash]"])
def test_a_cell_is_never_read_as_markup(text):
    assert format_table([[text, "1"]]) == f"{text}  1"


@pytest.mark.parametrize("terminal", ["dumb", "xterm-256color"])
def test_a_wide_table_is_not_wrapped_cut_or_coloured(monkeypatch, terminal):
    monkeypatch.setenv("TERM", terminal)
    monkeypatch.setenv("COLUMNS", "20")
    monkeypatch.setenv("FORCE_COLOR", "1")
    long_name = " ".join(["word"] * 200)
    assert format_table([[long_name, "1"]]) == f"{long_name}  1"


def test_play_does_not_wait_for_rich_to_load():
    script = "import sys, wildlands.cli.commands.play, wildlands.ui.presenters.terminal; print('rich' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"
