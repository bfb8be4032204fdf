"""The real program, on a pseudo-terminal."""

import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import time

import pytest

from tests.terminal import WILDLANDS, playing
from wildlands.core.dice import Dice
from wildlands.game import runs
from wildlands.game.saves.folder import SaveFolder


def test_start_walk_shoot_quit_and_continue(tmp_path):
    with playing(tmp_path, "--seed=1") as player:
        player.sees("New run")
        player.type("\r\rWen\r")
        player.sees("11/11")
        player.type("\x1b[D")
        player.sees("9/11")
        player.type("f")
        player.sees("Put down")
        player.type("f")
        player.sees("You fire at")
        player.sees("2/3")
        player.sees("Your turn")
        panel = [row[92:] for row in player.screen.display[:-1]]
        player.type("Q")
        assert player.ends() == 0
        assert player.is_restored()
    with playing(tmp_path) as player:
        player.sees("Continue as Wen")
        player.type("\r")
        player.sees("You fire at")
        assert [row[92:] for row in player.screen.display[:-1]] == panel


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT, signal.SIGHUP, "closed"])
def test_being_stopped_saves_and_restores_the_terminal(cli, tmp_path, how):
    with playing(tmp_path, "--at=bleen", "--name=Wen") as player:
        player.sees("Standing")
        before = cli("saves", "--saves", tmp_path, "--json")[1]
        player.type("z")
        player.sees("Crouched")
        if how == "closed":
            player.hang_up()
            assert player.process.wait(30) == 0
        else:
            player.process.send_signal(how)
            assert player.ends() == 0
            assert player.is_restored()
    [after] = cli("saves", "--saves", tmp_path, "--json")[1]
    assert after["ok"]
    assert [after] != before


def test_a_crash_restores_the_terminal_keeps_the_save_and_can_be_repeated(cli, tmp_path):
    sabotage = (
        "import wildlands.cli as c, wildlands.sim.acts as a, wildlands.sim.commands as k;"
        "a._HANDLERS[k.HoldFire] = lambda *_: a.Act(a.Price(), lambda: 1 / 0); exit(c.main())"
    )
    with playing(tmp_path, "--at=bleen", "--seed=77", program=(sys.executable, "-c", sabotage)) as player:
        player.sees("Standing")
        before = cli("saves", "--saves", tmp_path, "--json")[1]
        player.type("zE")
        assert player.ends() == 1
        assert player.is_restored()
        assert b"Traceback" not in player.output
    assert cli("saves", "--saves", tmp_path, "--json")[1] == before
    assert before[0]["ok"]
    [report] = (path.read_text() for path in tmp_path.glob("crashes/*.txt"))
    command = shlex.split(re.search("To repeat them: wildlands (.*)", report)[1])
    repeated = subprocess.run([sys.executable, "-c", sabotage, *command], capture_output=True, text=True)
    assert "Seed: 77" in report
    assert "ZeroDivisionError" in report
    assert "ZeroDivisionError" in repeated.stderr


def test_a_second_copy_cannot_open_a_run_that_is_being_played(cli, tmp_path):
    with playing(tmp_path, "--at=bleen", "--name=Wen") as player:
        player.sees("Standing")
        player.type("z")
        player.sees("Crouched")
        status, _, err = cli("play", "--load=wen", "--saves", tmp_path)
        assert status == 2
        assert "another copy" in err
    assert "another copy" not in cli("play", "--load=wen", "--saves", tmp_path)[2]


@pytest.mark.parametrize("kills", [2, pytest.param(200, marks=pytest.mark.soak)])
def test_killed_at_any_moment_it_resumes_from_its_last_autosave(content, tmp_path, kills):
    """Each order on the road is an autosave, so most of these moments fall in or beside a write."""
    dice = Dice(kills)
    folder = SaveFolder(tmp_path)
    game = runs.new_run(content, 1, None, "Wen", "bleen")
    folder.write(game)
    folder.release()
    commands = len(game.recording.steps)
    reached = []
    for _ in range(kills):
        with playing(tmp_path, "--load=Wen") as player:
            player.sees("Day ")
            player.type("<>" * 300)
            end = time.monotonic() + 0.05 + 0.4 * dice.fraction()
            while (left := end - time.monotonic()) > 0:
                player.read(left)
        reached.append(len(folder.verify(content, "Wen").recording.steps))
    assert reached == sorted(reached)
    assert reached[-1] > commands
    assert folder.names() == ["Wen"]


def test_on_a_full_disk_play_goes_on_and_the_old_save_stays(cli, content, tmp_path):
    SaveFolder(tmp_path).write(runs.new_run(content, 1, None, "Wen", "bleen"))
    SaveFolder(tmp_path).release()
    before = (tmp_path / "Wen.save").read_bytes()
    full = "import resource as r, wildlands.cli as c; r.setrlimit(r.RLIMIT_FSIZE, (999, 999)); c.main()"
    with playing(tmp_path, "--load=Wen", program=(sys.executable, "-B", "-c", full)) as player:
        player.sees("Standing")
        player.type("z")
        player.sees("Could not save")
        player.sees("Crouched")
    assert (tmp_path / "Wen.save").read_bytes() == before


def test_in_a_read_only_folder_a_run_opens_and_play_goes_on(content, tmp_path):
    SaveFolder(tmp_path).write(runs.new_run(content, 1, None, "Wen", "bleen"))
    SaveFolder(tmp_path).release()
    # Root would write there anyway, unless it gives up the right.
    bound = ("setpriv", "--bounding-set=-dac_override") if os.geteuid() == 0 else ()
    if bound and not (shutil.which("setpriv") and subprocess.call([*bound, "true"]) == 0):
        pytest.skip("root cannot give up its right to write here")
    tmp_path.chmod(0o555)
    with playing(tmp_path, "--load=Wen", program=(*bound, *WILDLANDS)) as player:
        player.sees("Standing")
        player.type("z")
        player.sees("Crouched")
        player.sees("Could not save")
        player.type("Q")
        player.sees("Save in another folder")
        player.process.send_signal(signal.SIGTERM)
        assert player.ends() == 1
        assert b"Permission denied" in player.output
    tmp_path.chmod(0o755)


def test_suspending_hands_the_terminal_back_and_resuming_takes_it_again(tmp_path):
    with playing(tmp_path, "--scenario=ford") as player:
        player.sees("Across the ford")
        player.process.send_signal(signal.SIGTSTP)
        os.waitpid(player.process.pid, os.WUNTRACED)
        player.read(1)
        assert player.is_restored()
        player.screen.reset()
        player.process.send_signal(signal.SIGCONT)
        player.sees("Across the ford")
        assert not player.is_restored()


def test_resizing_redraws_without_a_key(tmp_path):
    with playing(tmp_path, "--at=bleen") as player:
        player.sees("Standing")
        for columns, rows, text in ((50, 10, "needs 80x24"), (80, 24, "Standing")):
            player.screen.resize(rows, columns)
            player.screen.reset()
            player.resize(columns, rows)
            player.sees(text)


def test_the_mouse_and_shifted_arrows_are_heard_and_no_color_is_obeyed(tmp_path, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    with playing(tmp_path, "--background=sniper", "--opening=ambush", "--seed=1") as player:
        player.sees("11/11")
        player.type("\x1b[<35;96;9M")
        player.sees("Action points")
        player.type("z\x1b[1;2D")
        player.sees("7/11")
        player.type("\x1b[<2;9;9M")
        player.sees("Repeat the last attack")
        player.type("Q")
        assert player.ends() == 0
        assert player.is_restored()
        assert b"\x1b[?1003" in player.output
        assert not re.search(rb"[34]8;[25];[\d;]+m|\[(3|4|9|10)[0-7]m", player.output)
