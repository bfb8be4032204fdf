"""Dungeon Crawl Stone Soup, as a yardstick."""

import os
import shutil
import tempfile
import time

from wildlands.lab.bench.figures import SEED

_ARENA = 99  # fights


def find() -> str | None:
    return shutil.which("crawl", path=os.environ.get("PATH", "") + ":/usr/games") if os.name == "posix" else None


def new_game(program: str, folder: str, name: str) -> list[str]:
    hero = ["-species", "Human", "-background", "Monk", "-extra-opt-last", "weapon=unarmed"]
    return [program, "-dir", folder, "-name", name, "-seed", str(SEED), *hero]


def seconds_a_fight(program: str) -> float:
    from wildlands.lab.terminal import PseudoTerminal  # POSIX only

    def arena(count: int) -> float:
        began, sides = time.perf_counter(), f"t:{count} delay:0 4 orc v 4 gnoll"
        with PseudoTerminal([program, "-dir", folder, "-arena", sides], cwd=folder) as terminal:
            while terminal.read(0.05) or terminal.process.poll() is None:
                terminal.output = b""
        return time.perf_counter() - began

    with tempfile.TemporaryDirectory() as folder:
        arena(1)  # which builds its caches
        return arena(_ARENA) / _ARENA
