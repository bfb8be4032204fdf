"""Headless fights, the rounds of a big battle, and the danger preview."""

import tempfile
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from copy import copy
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import median

from wildlands.arena.batch import Batch, fights
from wildlands.arena.stage import Stage
from wildlands.game.view.field import View
from wildlands.lab.bench import crawl
from wildlands.lab.bench.figures import SEED, Figure, afresh, megabytes, seconds
from wildlands.sim.commands import EndTurn
from wildlands.sim.systems import detection

_SCENARIO = "squad_4v4"
_ROUNDS = 3  # the first, in which most are still fighting


def measure(mods: Sequence[Path], *, quick: bool) -> Iterator[Figure]:
    yield from _rates(mods, None, 1, 5) if quick else _rates(mods, crawl.find(), 6, 100)
    if not quick:
        yield Figure("fights_per_s_two_cores", "  two cores, with their starting", _rate(mods, 1200, 2), "fights/s")
    for fighters, took in _rounds(mods, {30: 1} if quick else {30: 3, 300: 1}, 1 if quick else 5).items():
        yield Figure(f"round_{fighters}_ms", f"A round of {fighters} fighters, median", took, "ms")
    yield Figure("danger_ms", "Danger over every tile in reach, 10 enemies", _danger(mods, 1 if quick else 9), "ms")
    for count, size in () if quick else afresh(partial(_memory, mods)):
        yield Figure(f"memory_{count}_fights_mb", f"Memory after {count:,} fights", size, "MB")


def _rates(mods: Sequence[Path], peer: str | None, turns: int, count: int) -> Iterator[Figure]:
    """One batch, in parts, with Crawl's arena between them."""
    batch, ours, theirs = Batch(_SCENARIO, mods, SEED, turns * count), 0.0, 0.0
    results = fights(batch.open(), batch)
    for _ in range(turns):
        ours += seconds(partial(deque, islice(results, count), 0))
        theirs += crawl.seconds_a_fight(peer) if peer else 0
    yield Figure("fights_per_s", "Four against four, one core", batch.runs / ours, "fights/s")
    if peer:
        yield Figure("crawl_fights_per_s", "  Crawl's arena", turns / theirs, "fights/s")


def _rate(mods: Sequence[Path], count: int, jobs: int) -> float:
    batch = Batch(_SCENARIO, mods, SEED, count)
    return count / seconds(partial(deque, fights(batch.open(), batch, jobs), 0))


def _memory(mods: Sequence[Path]) -> list[tuple[int, float]]:
    batch, sizes, done = Batch(_SCENARIO, mods, SEED, 10_000), [], 0
    results = fights(batch.open(), batch)
    for count in (1000, 5000, 10_000):
        done += sum(1 for _ in islice(results, count - done))
        sizes.append((count, megabytes("VmRSS")))
    return [(count, size) for count, size in sizes if size]


def _staged(mods: Sequence[Path], rows: list[str], *, absent: str = "") -> Stage:
    """The scenario's squads on another map. Z is the player."""
    stage = Stage.open(_SCENARIO, mods)
    lines = stage.staging.text.replace(stage.staging.scenario.map, "\n".join(rows) + "\n").split("\n")
    kept = [line for line in lines if line[1:3] != " =" or line[0] not in absent]
    text = "\n".join(kept).replace("[actor]", '[actor]\nZ = { side = "player", template = "squaddie" }')
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder) / "battle.toml").write_text(text, encoding="utf-8")
        return Stage.open(str(path), mods)


def battle(mods: Sequence[Path], fighters: int) -> Stage:
    """The yard, repeated down the map until it holds so many. The player is walled in, and only waits."""
    yard, rows, left = Stage.open(_SCENARIO, mods).staging.scenario.plan.rows, [], fighters
    while left:
        for row in yard:
            rows.append(row if left else "".join("." if symbol.isupper() else symbol for symbol in row))
            left -= 2 * any(map(str.isupper, rows[-1]))
    wall = "#" * len(rows[0])
    return _staged(mods, ["Z" + wall[1:], wall, *rows])


def _rounds(mods: Sequence[Path], games: dict[int, int], turns: int) -> dict[int, float]:
    """So many games of each size, by turns, so that a machine whose speed wanders does not spoil their ratio."""
    times = defaultdict[int, list[float]](list)
    for seed, fighters in enumerate([size for size, count in games.items() for _ in range(count)] * turns):
        (game := battle(mods, fighters).game(seed)).settle()  # a new map, on which no sight line is known yet
        for _ in range(_ROUNDS):
            times[fighters].append(seconds(partial(game.submit, EndTurn())) + seconds(game.settle))
    return {fighters: 1000 * median(each) for fighters, each in times.items()}


def _danger(mods: Sequence[Path], games: int) -> float:
    """Each time on a new map, so that no line of fire is known."""
    rows, times = ["." * 14 + "Z" + "." * 25 if y == 14 else "." * 40 for y in range(29)], []
    for y in range(5, 25, 2):
        rows[y] = rows[y][:27] + "=" + "EFGH"[y // 2 % 4] + rows[y][29:]
    for seed in range(games):
        game = _staged(mods, rows, absent="ABCD").game(seed)
        game.world.clock.turn = game.world.clock.order.index(1)
        game.world.attach(1, copy(game.world.rules.allowance(game.world, 1)))
        assert sum(detection.sees(game.world, 1, enemy) for enemy in game.world.enemies_of(1)) == 10
        times.append(seconds(partial(View(game).tactics.overlay, "danger")))
    return 1000 * median(times)
