"""Dungeon Crawl Stone Soup, as a yardstick."""

import os
import shutil
import tempfile
import time

from wildlands.lab.bench.figures import SEED

_ARENA_FIGHTS = 99


def find() -> str | None:
    """Returns the path of Crawl's program, if it is installed and can be timed here."""
    if os.name != "posix":
        return None
    return shutil.which("crawl", path=os.environ.get("PATH", "") + ":/usr/games")


def new_game(program: str, folder: str, name: str) -> list[str]:
    """Returns the command that starts a new game of Crawl with no questions asked."""
    hero = ["-species", "Human", "-background", "Monk", "-extra-opt-last", "weapon=unarmed"]
    return [program, "-dir", folder, "-name", name, "-seed", str(SEED), *hero]


def seconds_a_fight(program: str) -> float:
    """Returns how long Crawl's arena takes over a fight of four against four."""
    from wildlands.lab.terminal import PseudoTerminal  # POSIX only

    def arena(count: int) -> float:
        sides = f"t:{count} delay:0 4 orc v 4 gnoll"
        began = time.perf_counter()
        with PseudoTerminal([program, "-dir", folder, "-arena", sides], cwd=folder) as terminal:
            while terminal.read(0.05) or terminal.process.poll() is None:
                terminal.output = b""
        return time.perf_counter() - began

    with tempfile.TemporaryDirectory() as folder:
        arena(1)  # The first start builds Crawl's caches, and is not counted.
        return arena(_ARENA_FIGHTS) / _ARENA_FIGHTS
