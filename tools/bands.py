"""Measures fights on the road: the typical party meets each band, at the band's own level, on land where it lives.

python -m tools.bands --seeds 1000 1002
"""

import argparse
import gc
from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path
from statistics import median
from typing import NamedTuple

from rich.console import Console
from rich.table import Table

from tools import tactics
from wildlands.arena import generated
from wildlands.campaign.places import building
from wildlands.campaign.places.people import is_person
from wildlands.campaign.travel.overworld import overworld
from wildlands.combat.ruleset import RULES
from wildlands.content.catalog import Content
from wildlands.content.kinds.people import Template
from wildlands.content.kinds.sides import Band
from wildlands.core.dice import Dice, derive
from wildlands.core.grid.points import Point
from wildlands.game import data
from wildlands.sim import assembly
from wildlands.sim.components import Actor, Entity, Setting
from wildlands.sim.systems import rounds
from wildlands.sim.world import World

_MOST_ROUNDS = 40
_XP_AT_LEVEL_0 = 15
_XP_PER_LEVEL = 5
_LEVELS_IN_A_POOL = 4


class Result(NamedTuple):
    """What came of one meeting."""

    band: Band
    beasts: bool
    won: bool
    fell: int  # of the party
    rounds_fought: int  # in which anyone attacked
    enemy_attacked: bool


def level_of(band: Band) -> int:
    """The level of the party for which a band is a fair fight. Its reward says so."""
    return max(1, round((band.xp - _XP_AT_LEVEL_0) / _XP_PER_LEVEL))


def homes(content: Content) -> dict[str, list[Point]]:
    """The cells on which each band of the wilds can be met."""
    region = overworld(content)
    cells: dict[str, list[Point]] = {}
    for cell in product(range(region.width), range(region.height)):
        for band_id in region.land(cell).bands:
            cells.setdefault(band_id, []).append(cell)
    return cells


def _meet(
    content: Content, band: Band, cell: Point, seed: int, *, encamped: bool
) -> tuple[World, list[Entity], list[Entity]]:
    """Returns a stretch of the wilds with the party and the band on it. Nobody has noticed anyone."""
    plan = building.wilds_blueprint(content, seed, cell)
    sides = sorted({content[Template][member].side for member in band.members})
    enemies = {generated.PARTY: sides} | {side: [generated.PARTY] for side in sides}
    world = assembly.new_world(content, RULES, plan.terrain(), Setting(band.name, enemies, staged=True), seed)
    level = level_of(band)
    members = generated.members_at(content, level)
    tiles = building.room_at(world, plan.arrival, len(members))
    party = [generated.deploy_member(world, member, level, tile) for member, tile in zip(members, tiles, strict=True)]
    for member in party:
        world.get(member, Actor).controlled = True
    dice = Dice(seed, "band")
    strangers, _ = building.add_band(world, band, plan.arrival, dice, encamped=encamped, companions=len(party) - 1)
    return world, party, strangers


def play(content: Content, band: Band, cell: Point, seed: int, *, ambush: bool) -> Result:
    """Fights one meeting. Both sides know where the other is, but in an `ambush` only the party does."""
    world, party, strangers = _meet(content, band, cell, seed, encamped=ambush)
    for person in party if ambush else party + strangers:
        assembly.rouse(world, person, "alert")
    rounds.start(world)
    notes = tactics.Notes()
    while world.clock.round <= _MOST_ROUNDS and any(map(world.is_up, party)) and world.enemies_of(party[0]):
        tactics.play_command(world, "ai", notes)
    return Result(
        band,
        beasts=not any(is_person(world, stranger) for stranger in strangers),
        won=not world.enemies_of(party[0]) and world.get(party[0], Actor).state != "dead",
        fell=sum(not world.is_up(member) for member in party),
        rounds_fought=len(notes.rounds_fought),
        enemy_attacked=notes.enemy_attacked,
    )


def play_all(content: Content, seeds: range, *, ambush: bool = False) -> Iterator[Result]:
    """Meets every band once on each seed."""
    for seed, (band_id, cells) in product(seeds, homes(content).items()):
        cell = Dice(seed, "home", band_id).pick(cells)
        yield play(content, content[Band][band_id], cell, derive(seed, band_id), ambush=ambush)


def report(results: Sequence[Result]) -> Table:
    """The results, pooled by level, and for people and beasts apart."""
    table = Table("", "fights", "won", "someone fell", "rounds", "enemy attacks", box=None)
    pools = {"all": list(results)}
    for result in sorted(results, key=lambda result: result.band.xp):
        first = 1 + (level_of(result.band) - 1) // _LEVELS_IN_A_POOL * _LEVELS_IN_A_POOL
        pools.setdefault(f"levels {first} to {first + _LEVELS_IN_A_POOL - 1}", []).append(result)
    for result in results:
        pools.setdefault("beasts" if result.beasts else "people", []).append(result)
    for name, pool in pools.items():
        table.add_row(
            name,
            str(len(pool)),
            tactics.share(sum(result.won for result in pool), len(pool)),
            tactics.share(sum(result.fell > 0 for result in pool), len(pool)),
            f"{median(result.rounds_fought for result in pool):g}",
            tactics.share(sum(result.enemy_attacked for result in pool), len(pool)),
        )
    return table


def main() -> None:
    """Prints the table."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", nargs=2, type=int, default=(0, 1), metavar=("FIRST", "END"))
    parser.add_argument("--ambush", action="store_true", help="the band begins unaware")
    parser.add_argument("--data", nargs="+", type=Path, default=())
    options = parser.parse_args()
    content = data.content(options.data)
    gc.freeze()  # Looking through all the data for garbage would take a third of the time.
    Console(width=120).print(report(list(play_all(content, range(*options.seeds), ambush=options.ambush))))


if __name__ == "__main__":
    main()
