"""The manual's walk-through, read from its page and carried out as written."""

import re
import shlex
import subprocess
from pathlib import Path

from tests.terminal import Player

PAGE = (Path(__file__).parents[1] / "docs/designing/workbench.md").read_text(encoding="utf-8")
KEYS = {"Space": " ", "Enter": "\r", "Up": "\x1b[A", "Down": "\x1b[B", "Left": "\x1b[D"}


def walk_through(program):
    """In the current folder. `program` is the words that stand for `wildlands`."""
    name, gun = re.search(r"save this as `(.*?)`:\s*```toml\n(.*?)```", PAGE, re.S).groups()
    Path(name).parent.mkdir()
    Path(name).write_text(gun)
    presses = [key for row in re.findall(r"^\| (`.*?) \|", PAGE, re.M) for key in re.findall("`(.*?)`", row)]
    printed = {}
    for line in "".join(re.findall(r"```sh\n(.*?)```", PAGE, re.S)).splitlines():
        _, command, *flags = shlex.split(line)
        if command in ("edit", "play"):
            with Player([*program, command, *flags]) as player:
                player.sees("Brush" if command == "edit" else "Your turn")
                if command == "play":
                    player.sees("ferry guard")
                    Path(name).write_text(gun.replace("magazine = 8", "magazine = 9"))
                    player.sees("Reloaded guns.toml")
                player.type("".join(KEYS.get(key, key) for key in presses) if command == "edit" else "Q")
                assert player.ends() == 0
        else:
            done = subprocess.run([*program, command, *flags], text=True, capture_output=True)
            assert done.returncode == 0, done.stderr
            assert "warning" not in done.stderr
            printed[command] = done.stdout

    assert re.search(r"magazine = 8 +# mymod/guns.toml:5", printed["show"])
    assert "ferry_rifle <" in printed["guns"]
    drawn = Path("mymod/landing.toml").read_text()
    assert "C===" in drawn
    assert drawn.count("~") == 4
    assert 'template = "ferry_guard"' in drawn
    assert "<svg" in Path("landing.html").read_text()
    blue = [row.split(",") for row in Path("sweep.csv").read_text().splitlines() if ",blue," in row]
    assert [row[1] for row in blue] == ["-2", "0", "3"]
    assert int(blue[0][4]) < int(blue[2][4])
