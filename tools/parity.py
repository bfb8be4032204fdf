"""Measures the melee master against the gun master, on ground that the game itself generates.

python -m tools.parity --seeds 1000 1060
python -m tools.parity --seeds 1000 1001 --grounds jungle --tell
"""

import argparse
import gc
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from rich.console import Console
from rich.table import Table

from wildlands.arena.fight import Fight, fight
from wildlands.arena.stage import Stage
from wildlands.content.catalog import Content
from wildlands.content.kinds.generated.rooms import AreaKind
from wildlands.content.kinds.places import Land
from wildlands.core.dice import Dice
from wildlands.core.grid.points import Point, distance, points_of
from wildlands.sim.terrain import Terrain
from wildlands.worldgen import wilds
from wildlands.worldgen.generate import Place, generate
from wildlands.worldgen.steps import walking

NEAREST = 10  # tiles between the two, as they start
FURTHEST = 24
LONGEST_WALK = 36  # AP from one to the other, so that neither starts in another part of a maze
DUELS_ON_A_MAP = 3  # Making a map takes as long as a duel.
_FIGHT_SEEDS = 1_000_000
_MASTERS = "parity_adjacent"  # the scenario whose two fighters are borrowed


@dataclass(frozen=True)
class Ground:
    """A class of ground: the lands and the generators that make it."""

    lands: tuple[str, ...] = ()
    generators: tuple[str, ...] = ()
    areas: tuple[AreaKind, ...] = ()  # of a generated floor, in which the duel may start

    @property
    def kinds(self) -> tuple[str, ...]:
        """The ids of them all. Seeds take them in turn."""
        return (*self.lands, *self.generators)


GROUNDS = {
    "jungle": Ground(("jungle", "swamp"), ("plantation",), ("outside", "passage", "yard")),
    "ruins": Ground(("ruins",), ("temple", "drowned_mall"), ("room", "passage", "yard")),
    "interiors": Ground(
        (), ("office_tower", "district_hospital", "command_bunker", "beached_freighter"), ("room", "passage")
    ),
    "streets": Ground((), ("shophouse_street", "rail_yard", "stilt_village"), ("passage", "yard")),
}


class Duel(NamedTuple):
    """One fight, ready to be fought."""

    kind: str
    stage: Stage
    seed: int

    def fought(self, *, tell: bool = False) -> Fight:
        """Plays it to its end."""
        return fight(self.stage, self.seed, tell=tell)


def masters(mods: Sequence[Path] = ()) -> Stage:
    """Loads the two fighters. Both start alert, and each knows where the other stands."""
    return Stage.open(_MASTERS, mods)


def duels(fighters: Stage, name: str, seeds: Iterable[int]) -> Iterator[Duel]:
    """Yields a few duels for each seed. The seed makes the map, and draws where the two start."""
    ground = GROUNDS[name]
    for seed in seeds:
        kind = ground.kinds[seed % len(ground.kinds)]
        terrain, room = _make_map(fighters.content, ground, kind, seed)
        dice = Dice(seed, "parity", name)
        for _ in range(DUELS_ON_A_MAP):
            stage = Stage(fighters.content, fighters.staging, [])
            stage.terrain = terrain
            stage.cast = dict(zip(_starts(terrain, room, dice), fighters.cast.values(), strict=True))
            yield Duel(kind, stage, dice.d(_FIGHT_SEEDS))


def _make_map(content: Content, ground: Ground, kind: str, seed: int) -> tuple[Terrain, list[Point]]:
    """Returns the terrain, and the tiles that a fighter may start on. Locks and bars are out of the way."""
    if kind in ground.lands:
        blueprint = wilds.grow(content, content[Land][kind], Dice(seed, "wilds", kind))
        terrain = blueprint.terrain()
        allowed = points_of(terrain.passable)
    else:
        floor = generate(content, Place(kind, seed))
        blueprint = floor.blueprint
        terrain = walking.thrown_open(content, floor)
        allowed = [cell for area in floor.areas if area.kind in ground.areas for cell in area.cells]
    reached = walking.reached(terrain, blueprint.arrival)
    room = [(x, y) for x, y in allowed if reached[y, x] and _is_safe_footing(terrain, (x, y))]
    return terrain, room


def _is_safe_footing(terrain: Terrain, point: Point) -> bool:
    tile = terrain.tile(point)
    return terrain.is_open(point) and not (tile.deep or tile.on_step or tile.on_turn)


def _starts(terrain: Terrain, room: list[Point], dice: Dice) -> tuple[Point, Point]:
    """Draws pairs of tiles until one is at a fair distance. What lies between them is not looked at."""
    while True:
        first = dice.pick(room)
        second = dice.pick(room)
        if NEAREST <= distance(first, second) <= FURTHEST:
            walk = terrain.walk_from(first).cost(second)
            if walk is not None and walk <= LONGEST_WALK:
                return first, second


def winners(fighters: Stage, name: str, seeds: Iterable[int]) -> dict[str, Counter[str | None]]:
    """Fights a class of ground, and counts the winning sides for each of its kinds. A draw counts under None."""
    counts: dict[str, Counter[str | None]] = {kind: Counter() for kind in GROUNDS[name].kinds}
    for duel in duels(fighters, name, seeds):
        counts[duel.kind][duel.fought().winner] += 1
    return counts


def report(fighters: Stage, names: Sequence[str], seeds: range) -> Table:
    """The melee master's wins on each class of ground, on each kind in it, and on them all."""
    table = Table("", "duels", "melee wins", "draws", box=None)

    def add_row(label: str, count: Counter[str | None]) -> None:
        if total := count.total():
            table.add_row(label, str(total), f"{count['melee'] / total:.0%}", str(count[None]))

    overall: Counter[str | None] = Counter()
    for name in names:
        counts = winners(fighters, name, seeds)
        pooled = sum(counts.values(), Counter())
        overall += pooled
        add_row(name, pooled)
        for kind, count in counts.items():
            add_row(f"  {kind}", count)
    add_row("all", overall)
    return table


def main() -> None:
    """Prints the table, or the logs of the duels."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", nargs=2, type=int, default=(0, 12), metavar=("FIRST", "END"))
    parser.add_argument("--grounds", nargs="+", choices=GROUNDS, default=list(GROUNDS))
    parser.add_argument("--data", nargs="+", type=Path, default=())
    parser.add_argument("--tell", action="store_true", help="print each duel's log, in place of the table")
    options = parser.parse_args()
    fighters = masters(options.data)
    gc.freeze()  # Looking through all the data for garbage would take a third of the time.
    seeds = range(*options.seeds)
    if not options.tell:
        Console().print(report(fighters, options.grounds, seeds))
        return
    for name in options.grounds:
        for duel in duels(fighters, name, seeds):
            print(f"\n{duel.kind}, duel {duel.seed}", *duel.fought(tell=True).log, sep="\n")


if __name__ == "__main__":
    main()
