"""Work is not dropped: by a save that fails, by Ctrl+Z, or by the editor."""

import io
import os
import signal
import termios

import pytest

from tests.support import FILES
from tests.terminal import WILDLANDS, Player, playing
from wildlands.arena.draft import Conflict, Draft
from wildlands.game import runs
from wildlands.game.saves import savefile
from wildlands.game.saves.folder import SaveFolder
from wildlands.game.view.field import View
from wildlands.ui.app import App
from wildlands.ui.map.atlas import as_text
from wildlands.ui.presenters.presenter import MemoryPresenter, Pasted
from wildlands.ui.screens.editor.editing import Editor
from wildlands.ui.screens.play import PlayScreen

FORD = (FILES / "ford.toml").read_text()
ROW = "#....~~....#"
OURS = "#....~&....#"  # the row after the keys "& "
THEIRS = "#&...~~....#"  # the row after a change outside the editor


def stance(content, folder):
    view = View(SaveFolder(folder).verify(content, "Wen"))
    return view.figure(view.me).stance


@pytest.fixture
def blocked(tmp_path):
    """A saves folder that cannot be made until the file in its way is removed."""
    (tmp_path / "obstacle").touch()
    return tmp_path / "obstacle" / "saves"


def quit_with(content, folder, keys):
    app = App(content, SaveFolder(folder), MemoryPresenter(keys))
    app.open(PlayScreen(app, runs.new_run(content, 1, None, "Wen", "bleen")))
    app.run()
    return app


def test_save_and_quit_stays_when_it_cannot_save_and_can_try_again(content, blocked):
    def keys():
        yield from "zQQ"
        blocked.parent.unlink()
        yield "r"
        pytest.fail("it did not quit")

    app = quit_with(content, blocked, keys())
    assert "The run is not saved" in as_text(app.presenter.frame)
    assert not app.lost_work
    assert stance(content, blocked) == "crouched"


def test_saving_elsewhere_does_not_replace_a_run_that_is_there(content, blocked, tmp_path):
    other = SaveFolder(tmp_path / "other")
    namesake = runs.new_run(content, 2, None, "Wen", "bleen")
    other.write(namesake)
    other.release()
    app = quit_with(content, blocked, [*"zQs", Pasted(str(other.path)), "enter"])
    assert not app.lost_work
    assert "--load 'Wen 2'" in app.farewell
    assert savefile.digest(other.verify(content, "Wen")) == savefile.digest(namesake)


@pytest.mark.parametrize("typed", ["", "quit\n", "quit\nwithout saving\n"])
def test_lost_work_never_ends_with_status_0(cli, blocked, monkeypatch, typed):
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    status, _, err = cli("play", "--ui=text", "--at=bleen", "--saves", blocked)
    assert status == 1
    assert "Could not save" in err


def test_text_mode_can_save_elsewhere(cli, content, blocked, tmp_path, monkeypatch):
    good = tmp_path / ("long" * 20)
    monkeypatch.setattr("sys.stdin", io.StringIO(f"crouch\nquit\nanother folder\n{blocked}\n{good}\n"))
    status, out, _ = cli("play", "--ui=text", "--at=bleen", "--name=Wen", "--saves", blocked)
    assert status == 0
    assert "Try again" in out
    assert stance(content, good) == "crouched"


def suspend_and_close(player):
    player.process.send_signal(signal.SIGTSTP)
    os.waitpid(player.process.pid, os.WUNTRACED)
    player.hang_up()


@pytest.mark.parametrize(("then", "status"), [(signal.SIGKILL, -signal.SIGKILL), (signal.SIGCONT, 0)])
def test_ctrl_z_and_closing_the_terminal_keeps_the_last_moves(content, tmp_path, then, status):
    with playing(tmp_path, "--at=bleen", "--name=Wen") as player:
        player.sees("Standing")
        player.type("\x13z")  # Ctrl+S must not freeze the display.
        player.sees("Crouched")
        assert not termios.tcgetattr(player.keyboard)[0] & termios.IXON
        assert b"\x1b[?2004h" in player.output
        suspend_and_close(player)
        player.process.send_signal(then)
        assert player.process.wait(30) == status
    assert stance(content, tmp_path) == "crouched"


@pytest.fixture
def ford(tmp_path):
    path = tmp_path / "ford.toml"
    path.write_text(FORD)
    return path


@pytest.fixture
def edit(content, ford):
    def run(keys):
        app = App(content, SaveFolder(ford.parent), MemoryPresenter(keys))
        Editor(app, Draft(ford)).open()
        app.run()
        return as_text(app.presenter.frame)

    return run


def test_ctrl_z_and_closing_the_terminal_keeps_the_map_and_the_editor_offers_it(edit, ford):
    with Player([*WILDLANDS, "edit", ford]) as player:
        player.sees("Brush")
        player.type("& ")
        player.sees("ford.toml *")
        suspend_and_close(player)
    assert "unsaved work in ford.toml.unsaved" in edit(["esc"])
    assert ford.read_text() == FORD
    edit("rsQ")
    assert ford.read_text() == FORD.replace(ROW, OURS)
    assert not list(ford.parent.glob("*.unsaved"))


def test_unsaved_work_stays_until_it_is_deleted(edit, ford):
    edit("& ")
    edit("Q")
    assert "unsaved work" in edit("")
    edit("DQ")
    assert "unsaved work" not in edit("")
    assert ford.read_text() == FORD


def changing(path, text, before, after):
    yield from before
    path.write_text(text)
    yield from after


@pytest.mark.parametrize(
    ("before", "after", "row"),
    [("", "s", THEIRS), ("& ", "s", THEIRS), ("& ", "Qs", THEIRS), ("& ", "srs", THEIRS), ("& ", "srzs", OURS),
     ("& ", "sO", OURS)],
)  # fmt: skip
def test_a_map_changed_outside_is_replaced_only_on_request(edit, ford, before, after, row):
    edit(changing(ford, FORD.replace(ROW, THEIRS), before, after))
    assert ford.read_text() == FORD.replace(ROW, row)


def test_other_changes_made_outside_survive_saving_and_undoing(edit, ford):
    changed = FORD.replace('"red"', '"green"')
    assert changed != FORD
    edit(changing(ford, changed, "& ", "szs"))
    assert ford.read_text() == changed


def test_a_letter_given_to_two_different_people_is_a_conflict(ford):
    draft = Draft(ford)
    letter = draft.add_person("bandit", "red")
    ford.write_text(f'{FORD}\n[actor.{letter}]\nside = "blue"\ntemplate = "bandit"\n')
    with pytest.raises(Conflict):
        draft.save()


def test_work_is_set_aside_even_if_the_file_has_been_broken(edit, ford):
    edit(changing(ford, "map = [", "& ", "s"))
    assert ford.read_text() == "map = ["
    assert OURS in ford.with_name("ford.toml.unsaved").read_text()


def test_each_map_of_a_file_keeps_its_own_unsaved_work(tmp_path):
    path = tmp_path / "maps.toml"
    path.write_text("map.a.rows = '..'\nmap.b.rows = '..'\n")
    for id, symbol in (("a", "#"), ("b", "&")):
        draft = Draft(path, id)
        draft.paint([(0, 0)], symbol)
        draft.set_aside()
    draft = Draft(path, "a")
    draft.recover()
    assert draft.now.rows == ("#.",)
