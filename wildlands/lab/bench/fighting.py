"""Headless fights, the rounds of a big battle, and the danger preview."""

import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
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
_TIMED_ROUNDS = 3  # the first few, in which most are still fighting
_MEMORY_CHECKPOINTS = (1000, 5000, 10_000)  # fights
_PLAYER = 1  # the entity, since the player is the first actor to be defined
_PLAYER_ENTRY = 'Z = { side = "player", template = "squaddie" }'
_DANGER_ENEMIES = 10


def measure(mods: Sequence[Path], *, quick: bool) -> Iterator[Figure]:
    """Yields the rate of headless fights, the time of a round and of the danger overlay, and the memory used."""
    if quick:
        yield from _one_core_rates(mods, peer=None, parts=1, fights_each=5)
        round_times = _round_times(mods, games_by_size={30: 1}, repeats=1)
    else:
        yield from _one_core_rates(mods, peer=crawl.find(), parts=6, fights_each=100)
        rate = _rate(mods, count=1200, jobs=2)
        yield Figure("fights_per_s_two_cores", "  two cores, with their starting", rate, "fights/s")
        round_times = _round_times(mods, games_by_size={30: 3, 300: 1}, repeats=5)
    for fighters, took in round_times.items():
        yield Figure(f"round_{fighters}_ms", f"A round of {fighters} fighters, median", took, "ms")
    danger_time = _danger_time(mods, games=1 if quick else 9)
    yield Figure("danger_ms", f"Danger over every tile in reach, {_DANGER_ENEMIES} enemies", danger_time, "ms")
    if not quick:
        for count, size in afresh(partial(_memory, mods)):
            yield Figure(f"memory_{count}_fights_mb", f"Memory after {count:,} fights", size, "MB")


def _run_through(results: Iterable[object]) -> None:
    """Makes the fights happen, and keeps none of their results."""
    for _ in results:
        pass


def _one_core_rates(mods: Sequence[Path], peer: str | None, parts: int, fights_each: int) -> Iterator[Figure]:
    """Times one batch in parts, with Crawl's arena between them, so that a machine's changes of speed fall on both."""
    batch = Batch(_SCENARIO, mods, SEED, runs=parts * fights_each)
    results = fights(batch.open(), batch)
    our_seconds = 0.0
    peer_seconds = 0.0
    for _ in range(parts):
        our_seconds += seconds(partial(_run_through, islice(results, fights_each)))
        if peer:
            peer_seconds += crawl.seconds_a_fight(peer)
    yield Figure("fights_per_s", "Four against four, one core", batch.runs / our_seconds, "fights/s")
    if peer:
        yield Figure("crawl_fights_per_s", "  Crawl's arena", parts / peer_seconds, "fights/s")


def _rate(mods: Sequence[Path], count: int, jobs: int) -> float:
    batch = Batch(_SCENARIO, mods, SEED, count)
    return count / seconds(partial(_run_through, fights(batch.open(), batch, jobs)))


def _memory(mods: Sequence[Path]) -> list[tuple[int, float]]:
    """Returns the megabytes in use at each checkpoint of one long batch, which would show a leak."""
    batch = Batch(_SCENARIO, mods, SEED, runs=_MEMORY_CHECKPOINTS[-1])
    results = fights(batch.open(), batch)
    sizes = []
    done = 0
    for checkpoint in _MEMORY_CHECKPOINTS:
        _run_through(islice(results, checkpoint - done))
        done = checkpoint
        size = megabytes("VmRSS")
        if size:
            sizes.append((checkpoint, size))
    return sizes


def staged(mods: Sequence[Path], rows: list[str], *, absent: str = "") -> Stage:
    """Returns the scenario's squads on another map, without the actors whose letters are `absent`. Z is the player."""
    staging = Stage.open(_SCENARIO, mods).staging
    text = staging.text.replace(staging.scenario.map, "\n".join(rows) + "\n")
    absent_entries = tuple(f"{letter} =" for letter in absent)
    text = "\n".join(line for line in text.split("\n") if not line.startswith(absent_entries))
    text = text.replace("[actor]", f"[actor]\n{_PLAYER_ENTRY}")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "battle.toml"
        path.write_text(text, encoding="utf-8")
        return Stage.open(str(path), mods)


def battle(mods: Sequence[Path], fighters: int) -> Stage:
    """Repeats the scenario's yard down the map until it holds so many fighters, which must be an even number.

    The player is walled in, and only waits.
    """
    yard = Stage.open(_SCENARIO, mods).staging.scenario.plan.rows
    rows = []
    left_to_place = fighters
    while left_to_place:
        for row in yard:
            if not left_to_place:
                row = "".join("." if symbol.isupper() else symbol for symbol in row)
            if any(symbol.isupper() for symbol in row):
                left_to_place -= 2  # Such a row has one fighter of each side.
            rows.append(row)
    wall = "#" * len(rows[0])
    return staged(mods, ["Z" + wall[1:], wall, *rows])


def _round_times(mods: Sequence[Path], games_by_size: dict[int, int], repeats: int) -> dict[int, float]:
    """Returns the median milliseconds of a round, for each number of fighters.

    The sizes take turns, so that a machine whose speed wanders does not spoil their ratio.
    """
    sizes = []
    for _ in range(repeats):
        for size, games in games_by_size.items():
            sizes += [size for _ in range(games)]
    times = defaultdict[int, list[float]](list)
    for seed, size in enumerate(sizes):
        game = battle(mods, size).game(seed)  # a new map, on which no sight line is known yet
        game.settle()
        for _ in range(_TIMED_ROUNDS):
            times[size].append(seconds(partial(game.submit, EndTurn())) + seconds(game.settle))
    return {size: 1000 * median(samples) for size, samples in times.items()}


def _danger_map() -> list[str]:
    """Returns open ground with the player in the middle, facing a line of enemies who each have cover."""
    tiles = [["."] * 40 for _ in range(29)]
    tiles[14][14] = "Z"
    for number in range(_DANGER_ENEMIES):
        row = tiles[5 + 2 * number]
        row[27] = "="
        row[28] = "GHEF"[number % 4]
    return ["".join(row) for row in tiles]


def _danger_time(mods: Sequence[Path], games: int) -> float:
    """Returns the median milliseconds of the danger overlay. Each is on a new map, so that no line of fire is known."""
    times = []
    for seed in range(games):
        game = staged(mods, _danger_map(), absent="ABCD").game(seed)
        world = game.world
        # The player is given the turn and all their AP before any enemy can move.
        world.clock.turn = world.clock.order.index(_PLAYER)
        world.attach(_PLAYER, copy(world.rules.allowance(world, _PLAYER)))
        in_sight = [enemy for enemy in world.enemies_of(_PLAYER) if detection.sees(world, _PLAYER, enemy)]
        assert len(in_sight) == _DANGER_ENEMIES
        times.append(seconds(partial(View(game).tactics.overlay, "danger")))
    return 1000 * median(times)
