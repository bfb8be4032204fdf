"""The real program on a pseudo-terminal; and Dungeon Crawl Stone Soup on the same, if it is installed."""

import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from pathlib import Path
from statistics import median, quantiles

from wildlands.content.problems import InputError
from wildlands.core.grid.paths import Reach
from wildlands.core.grid.points import distance, offset
from wildlands.game import data, runs
from wildlands.game.view.field import View
from wildlands.lab.bench import crawl
from wildlands.lab.bench.figures import SEED, Figure
from wildlands.lab.terminal import PseudoTerminal
from wildlands.sim.commands import EndTurn, Step
from wildlands.ui.keys import MOVES

_TOWN = "bleen"
_IDLE = 3  # seconds


def measure(mods: Sequence[Path], *, quick: bool) -> Iterator[Figure]:
    launches, steps = (1, 20) if quick else (11, 300)
    peer = None if quick else crawl.find()
    with tempfile.TemporaryDirectory() as folder:

        def ours(number: int) -> list[str]:
            flags = [f"--at={_TOWN}", f"--seed={SEED}", f"--saves={folder}/{number}", *(f"--data={m}" for m in mods)]
            return [sys.executable, "-m", "wildlands", "play", *flags]

        def theirs(number: int) -> list[str]:
            return crawl.new_game(peer or "", folder, f"Bench{number + 1}")

        # The first start of each builds its caches, so that is the one to walk in, and is not timed.
        stroll = _stroll(mods, steps)
        with PseudoTerminal(ours(-1)) as terminal:
            frames = _walk(terminal, b"help", stroll, steps)
            idle = None if quick else _idling(terminal)
        yield Figure("key_to_frame_ms", "Key to frame in a large town, median", median(frames), "ms")
        yield Figure("key_to_frame_p99_ms", "  99th percentile", quantiles(frames, n=100, method="inclusive")[-1], "ms")
        if peer:
            with PseudoTerminal(theirs(-1)) as terminal:
                frames = _walk(terminal, b"Found a stair", list("lh"), steps)
            yield Figure("crawl_key_to_frame_ms", "  Crawl, median", median(frames), "ms")
        if idle is not None:
            yield Figure("idle_cpu_percent", "Waiting for a key, share of a core", idle, "%")
        # They take turns, so that a machine whose speed wanders is fair to both.
        times = [(_launch(ours(n), b"help"), _launch(theirs(n), b"Health:") if peer else 0) for n in range(launches)]
        yield Figure("launch_s", "Launch to a playable map, median", median(own for own, _ in times), "s")
        if peer:
            yield Figure("crawl_launch_s", "  Crawl", median(other for _, other in times), "s")


def _await(terminal: PseudoTerminal, word: bytes) -> None:
    began = time.monotonic()
    while word not in terminal.output:
        if not terminal.read(1) and (terminal.process.poll() is not None or time.monotonic() > began + 120):
            raise InputError(f"The game did not start: {terminal.output[-2000:]!r}")


def _launch(command: list[str], last_word: bytes) -> float:
    began = time.perf_counter()
    with PseudoTerminal(command) as terminal:
        _await(terminal, last_word)
        return time.perf_counter() - began


def _walk(terminal: PseudoTerminal, last_word: bytes, keys: list[str], steps: int) -> list[float]:
    _await(terminal, last_word)
    while terminal.read(0.5):
        pass
    return [1000 * took for took in map(terminal.time_key, islice(cycle(keys), steps)) if took]


def _idling(terminal: PseudoTerminal) -> float | None:
    if not (stat := Path(f"/proc/{terminal.process.pid}/schedstat")).exists():
        return None
    before = int(stat.read_text().split()[0])
    time.sleep(_IDLE)
    return (int(stat.read_text().split()[0]) - before) / 1e7 / _IDLE


def _stroll(mods: Sequence[Path], steps: int) -> list[str]:
    """The keys for walking to and fro across the town, round whoever is in the way. The seed makes them hold."""
    game, keys = runs.new_run(data.content(mods), SEED, None, "Bench", _TOWN), list[str]()
    world, hero = game.world, View(game).me
    letters = {way: key for key, way in MOVES.items() if key.isalpha() and len(key) == 1}
    outdoors = world.terrain.costs(1) * ~world.terrain.palette.column("solid")[world.terrain.kinds]
    xs, ys, costs = Reach(outdoors, world.where(hero)).within()
    ends = [(int(xs[costs.argmax()]), int(ys[costs.argmax()])), world.where(hero)]
    while len(keys) < steps:
        here, taken = world.where(hero), [world.where(entity) for entity in world.entities() if entity != hero]
        if distance(here, ends[0]) <= 3:
            ends.reverse()
        path = Reach(outdoors, here, blocked=[point for point in taken if point != ends[0]]).path_to(ends[0])
        keys.append(letters[offset(here, path[0])] if path else ".")
        game.submit(Step(offset(here, path[0])) if path else EndTurn())
        game.settle()
    return keys
