"""The benchmarks. Speed is measured here, and never asserted in a test."""

import os
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from itertools import cycle, islice, pairwise
from pathlib import Path
from typing import NamedTuple

from wildlands.arena.batch import Batch, fights
from wildlands.arena.stage import Stage
from wildlands.campaign import road
from wildlands.campaign.orders import Enter
from wildlands.campaign.overworld import overworld
from wildlands.content.places import Site, Town
from wildlands.content.problems import InputError
from wildlands.game import data, knowledge, runs
from wildlands.game.view import View
from wildlands.grid.points import offset
from wildlands.rulesets.delta import dice, solver, tables
from wildlands.sim.systems import rounds
from wildlands.ui.keys import MOVES

_TOWN = "bleen"
_SEED = 1


class Figure(NamedTuple):
    key: str
    label: str
    value: float
    unit: str


def measure(mods: Sequence[Path], *, quick: bool) -> Iterator[Figure]:
    if os.name == "posix":
        yield from _playing(mods, launches=1 if quick else 5, steps=20 if quick else 300)
    yield _fighting(mods, 5 if quick else 200)
    yield _entering(mods, 3 if quick else None)
    yield _solving(mods)


def _solving(mods: Sequence[Path]) -> Figure:
    axes = tables.axes(data.loader(mods).content())
    for cached in (solver.turns, dice.hit_odds, dice.strike):
        cached.cache_clear()
    began = time.perf_counter()
    count = sum(1 for _ in tables.table(*axes, tables.BONUSES, tables.Terms(volleys=2)))
    return Figure("delta_table_s", f"The whole delta table, {count} cells, uncached", time.perf_counter() - began, "s")


def _entering(mods: Sequence[Path], most: int | None) -> Figure:
    """From the order to the first view, for each town, site and kind of land: new, and then as it was left."""
    content, slowest = data.loader(mods).content(), 0.0
    lands = {land.id for row in overworld(content).lands for land in row if land.minutes}
    for place in [*content[Town], *content[Site], *sorted(lands)][:most]:
        game = runs.new_run(content, _SEED, None, "Bench", runs.overworld_id(content))
        run = game.journey
        assert run
        for _ in range(2):
            began = time.perf_counter()
            if place in lands:
                run.campaign.cell = run.region.find(place)
                game.submit(Enter())
            else:
                road.go(run, place, None)
                rounds.start(run.world)
                knowledge.remember(run.world)
            View(game).status(run.hero)
            slowest = max(slowest, time.perf_counter() - began)
            run.campaign.conversation = None
            road.set_off(run)
            rounds.start(run.world)
    return Figure("enter_ms", "Entering a place, the slowest", 1000 * slowest, "ms")


def _stroll(mods: Sequence[Path]) -> list[str]:
    """The keys for a walk across the town and back."""
    content = data.loader(mods).content()
    world = runs.new_run(content, _SEED, None, "Bench", _TOWN).world
    start = world.setting.entrance
    reach = world.terrain.walk_from(start)
    xs, ys, costs = reach.within()
    path = [start, *reach.path_to((int(xs[costs.argmax()]), int(ys[costs.argmax()])))]
    path = path[: next((n for n, point in enumerate(path) if world.terrain.tile(point).opens_to), None)]
    letters = {way: key for key, way in MOVES.items() if key.isalpha() and len(key) == 1}
    there_and_back = path + path[-2::-1]
    return [letters[offset(a, b)] for a, b in pairwise(there_and_back)]


def _playing(mods: Sequence[Path], launches: int, steps: int) -> Iterator[Figure]:
    from wildlands.lab.terminal import PseudoTerminal

    keys, starts, frames = _stroll(mods), [], []
    for launch in range(launches):
        with tempfile.TemporaryDirectory() as saves:
            command = [sys.executable, "-m", "wildlands", "play", "--at", _TOWN, "--seed", str(_SEED), "--saves", saves]
            began = time.perf_counter()
            with PseudoTerminal([*command, *(f"--data={mod}" for mod in mods)]) as terminal:
                while b"help" not in terminal.output:  # the last word of the first frame
                    if not terminal.read(1) and terminal.process.poll() is not None:
                        raise InputError(f"The game did not start: {terminal.output.decode(errors='replace')}")
                starts.append(time.perf_counter() - began)
                while terminal.read(0.2):
                    pass
                if launch == 0:
                    frames = [1000 * took for took in map(terminal.time_key, islice(cycle(keys), steps)) if took]
    yield Figure("launch_s", "Launch to a playable map, median", statistics.median(starts), "s")
    yield Figure("key_to_frame_ms", "Key to frame in a large town, median", statistics.median(frames), "ms")
    worst = statistics.quantiles(frames, n=100, method="inclusive")[-1]
    yield Figure("key_to_frame_p99_ms", "Key to frame, 99th percentile", worst, "ms")


def _fighting(mods: Sequence[Path], count: int) -> Figure:
    stage = Stage.open("squad_4v4", mods)
    began = time.perf_counter()
    fought = sum(1 for _ in fights(stage, Batch("squad_4v4", mods, _SEED, count)))
    return Figure("fights_per_s", "Four against four, one core", fought / (time.perf_counter() - began), "fights/s")
