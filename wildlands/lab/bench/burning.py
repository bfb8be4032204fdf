"""A round on a large map that is a third on fire."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from statistics import median

import numpy as np

from wildlands.game.game import Game
from wildlands.lab.bench.fighting import staged
from wildlands.lab.bench.figures import Figure, seconds
from wildlands.sim.commands import EndTurn
from wildlands.sim.components import Wind
from wildlands.sim.elements import fire

SIDE = 120
_STRIP = 4  # rows: one strip in three is alight, so that the fire has a long front
_YARD = (slice(52, 68), slice(45, 75))  # bare ground in the middle, where the squads fight
_TIMED_ROUNDS = 3  # Brush burns for as long, so that no less than a third is alight as each begins.


def measure(mods: Sequence[Path], *, quick: bool) -> Iterator[Figure]:
    """Yields the median time of a whole round: eight fighters' turns, the fire, and its smoke."""
    times = []
    for seed in range(1 if quick else 7):
        game = blaze(mods, seed)
        for _ in range(_TIMED_ROUNDS):
            times.append(seconds(partial(game.submit, EndTurn())) + seconds(game.settle))
    yield Figure("round_on_fire_ms", f"A round of {SIDE}x{SIDE}, a third on fire", 1000 * median(times), "ms")


def blaze(mods: Sequence[Path], seed: int) -> Game:
    """Returns a fight of four against four in burning brush, with a breeze. The player is walled in, and only waits."""
    tiles = np.full((SIDE, SIDE), '"')
    tiles[_YARD] = "."
    tiles[:2, :2] = "#"
    tiles[0, 0] = "Z"
    tiles[54:66:3, 47] = list("ABCD")
    tiles[54:66:3, 72] = list("EFGH")
    game = staged(mods, ["".join(row) for row in tiles]).game(seed)
    game.settle()
    game.world.setting.wind = Wind(to=0)
    strips = np.zeros((SIDE, SIDE), dtype=bool)
    strips[np.arange(SIDE) // _STRIP % 3 == 0] = True
    strips[_STRIP : _STRIP + 2] = True  # to make up for the yard
    fire.light(game.world, strips, bare_rounds=0, by=None)
    return game
