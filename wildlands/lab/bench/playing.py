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
_IDLE_SECONDS = 3
_LAUNCH_TIMEOUT = 120  # seconds
_NEAR_ENOUGH = 3  # tiles from one end of the walk, at which the hero turns back


def measure(mods: Sequence[Path], *, quick: bool) -> Iterator[Figure]:
    """Yields the time from a key to its frame, the load while waiting for a key, and the time to launch."""
    peer = None if quick else crawl.find()
    with tempfile.TemporaryDirectory() as folder:
        # The first start of each program builds its caches, so that is the one to walk in, and is not timed.
        yield from _walking(mods, peer, folder, quick=quick)
        yield from _launching(mods, peer, folder, launches=1 if quick else 11)


def _new_game(mods: Sequence[Path], folder: str, number: int) -> list[str]:
    flags = [f"--at={_TOWN}", f"--seed={SEED}", f"--saves={folder}/{number}"]
    flags += [f"--data={mod}" for mod in mods]
    return [sys.executable, "-m", "wildlands", "play", *flags]


def _walking(mods: Sequence[Path], peer: str | None, folder: str, *, quick: bool) -> Iterator[Figure]:
    steps = 20 if quick else 300
    keys = _keys_across_town(mods, steps)
    with PseudoTerminal(_new_game(mods, folder, 0)) as terminal:
        frames = _frame_times(terminal, b"help", keys, steps)
        idle = None if quick else _idle_percent(terminal)
    yield Figure("key_to_frame_ms", "Key to frame in a large town, median", median(frames), "ms")
    yield Figure("key_to_frame_p99_ms", "  99th percentile", quantiles(frames, n=100, method="inclusive")[-1], "ms")
    if peer:
        with PseudoTerminal(crawl.new_game(peer, folder, "Bench0")) as terminal:
            frames = _frame_times(terminal, b"Found a stair", ["l", "h"], steps)
        yield Figure("crawl_key_to_frame_ms", "  Crawl, median", median(frames), "ms")
    if idle is not None:
        yield Figure("idle_cpu_percent", "Waiting for a key, share of a core", idle, "%")


def _launching(mods: Sequence[Path], peer: str | None, folder: str, launches: int) -> Iterator[Figure]:
    our_times = []
    peer_times = []
    # They take turns, so that a machine whose speed wanders is fair to both.
    for number in range(1, launches + 1):
        our_times.append(_launch_time(_new_game(mods, folder, number), b"help"))
        if peer:
            peer_times.append(_launch_time(crawl.new_game(peer, folder, f"Bench{number}"), b"Health:"))
    yield Figure("launch_s", "Launch to a playable map, median", median(our_times), "s")
    if peer:
        yield Figure("crawl_launch_s", "  Crawl", median(peer_times), "s")


def _wait_for(terminal: PseudoTerminal, word: bytes) -> None:
    deadline = time.monotonic() + _LAUNCH_TIMEOUT
    while word not in terminal.output:
        if terminal.read(1):
            continue
        has_exited = terminal.process.poll() is not None
        if has_exited or time.monotonic() > deadline:
            raise InputError(f"The game did not start: {terminal.output[-2000:]!r}")


def _launch_time(command: list[str], last_word: bytes) -> float:
    began = time.perf_counter()
    with PseudoTerminal(command) as terminal:
        _wait_for(terminal, last_word)
        return time.perf_counter() - began


def _frame_times(terminal: PseudoTerminal, last_word: bytes, keys: list[str], steps: int) -> list[float]:
    """Returns the milliseconds from each key to its frame. `last_word` shows that the game has started."""
    _wait_for(terminal, last_word)
    while terminal.read(0.5):
        pass  # The rest of the first frame is not to be timed.
    times = [terminal.time_key(key) for key in islice(cycle(keys), steps)]
    return [1000 * took for took in times if took]


def _idle_percent(terminal: PseudoTerminal) -> float | None:
    """Returns the share of a core that the program uses once the screen has come to rest. It needs Linux."""
    schedstat = Path(f"/proc/{terminal.process.pid}/schedstat")
    if not schedstat.exists():
        return None

    def cpu_seconds() -> float:
        nanoseconds = int(schedstat.read_text().split()[0])
        return nanoseconds / 1e9

    while terminal.read(1):
        pass  # Flames and water go on moving for a few seconds after the last key.
    before = cpu_seconds()
    time.sleep(_IDLE_SECONDS)
    return 100 * (cpu_seconds() - before) / _IDLE_SECONDS


def _keys_across_town(mods: Sequence[Path], steps: int) -> list[str]:
    """Returns the keys for walking to and fro across the town, round whoever is in the way.

    They are found by playing here. The timed game has the same seed, so they do the same there.
    """
    game = runs.new_run(data.content(mods), SEED, background=None, name="Bench", at=_TOWN)
    world = game.world
    hero = View(game).me
    letters = {way: key for key, way in MOVES.items() if key.isalpha() and len(key) == 1}
    # A cost of 0 blocks a tile. Blocking the closed doors keeps the walk outdoors.
    costs = world.terrain.costs(1).copy()
    costs[world.terrain.palette.column("solid")[world.terrain.kinds]] = 0
    xs, ys, distances = Reach(costs, world.where(hero), ways=world.terrain.footways).within()
    farthest = distances.argmax()
    goal = (int(xs[farthest]), int(ys[farthest]))
    other_end = world.where(hero)
    keys: list[str] = []
    while len(keys) < steps:
        here = world.where(hero)
        if distance(here, goal) <= _NEAR_ENOUGH:
            goal, other_end = other_end, goal
        occupied = [world.where(entity) for entity in world.entities() if entity != hero]
        path = Reach(
            costs, here, blocked=[point for point in occupied if point != goal], ways=world.terrain.footways
        ).path_to(goal)
        if path:
            way = offset(here, path[0])
            keys.append(letters[way])
            game.submit(Step(way))
        else:
            keys.append(".")
            game.submit(EndTurn())
        game.settle()
    return keys
