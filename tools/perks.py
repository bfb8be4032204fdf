"""Measures each perk in play: a hero and one companion meet road bands, with the perk and without it.

python -m tools.perks --seeds 0 12 --only fan_the_hammer ricochet
"""

import argparse
import gc
from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from tools import bands
from wildlands import ai
from wildlands.arena import generated
from wildlands.campaign.places import building
from wildlands.combat.character import advancement
from wildlands.combat.character.components import Sheet
from wildlands.combat.ruleset import RULES
from wildlands.content.catalog import Content
from wildlands.content.kinds.growth import Perk
from wildlands.content.kinds.people import Playbook, Template
from wildlands.content.kinds.sides import Band
from wildlands.core.dice import Dice
from wildlands.game import data
from wildlands.sim import acts, assembly
from wildlands.sim.components import Entity, Setting
from wildlands.sim.events import UsedAbility
from wildlands.sim.systems import rounds
from wildlands.sim.world import World
from wildlands.worldgen.blueprint import Blueprint

_LEVEL = 8
_BAND_LEVELS = range(5, 11)
_MOST_ROUNDS = 20
_FRIEND = "harun"
_USUAL_HERO = "gunslinger"


class Result(NamedTuple):
    """What came of one hero's fights."""

    won: int  # with the hero still up
    uses: Counter[str]  # of each of the hero's abilities


def playbook_for(content: Content, perk: Perk) -> Playbook:
    """The playbook that cares most for what a perk needs first."""
    while not perk.needs and perk.follows:
        perk = content[Perk][perk.follows[0]]
    stat = next(iter(perk.needs), None)
    keen = [book for book in content[Playbook].values() if stat in book.grows and not book.kit]
    return min(keen, key=lambda book: book.grows.index(stat), default=content[Playbook][_USUAL_HERO])


def _deploy(world: World, template: str, grows: tuple[str, ...], tile: tuple[int, int], policy: str) -> Entity:
    role = world.content[Template][template].model_copy(update={"side": generated.PARTY, "ai": policy})
    person = assembly.deploy(world, assembly.character(world.content, RULES, role), tile)
    for _ in range(1, _LEVEL):
        advancement.gain_level(world, person)
        advancement.spend_on(world, person, grows)
    return person


@cache
def _meeting(content: Content, seed: int) -> tuple[Band, Blueprint]:
    homes = bands.homes(content)
    fair = [content[Band][id] for id in homes if bands.level_of(content[Band][id]) in _BAND_LEVELS]
    dice = Dice(seed, "perks")
    band = dice.pick(fair)
    return band, building.wilds_blueprint(content, seed, dice.pick(homes[band.id]))


def _meet(content: Content, playbook: Playbook, perks: Sequence[Perk], seed: int) -> tuple[World, Entity]:
    band, plan = _meeting(content, seed)
    sides = sorted({content[Template][member].side for member in band.members})
    enemies = {generated.PARTY: sides} | {side: [generated.PARTY] for side in sides}
    world = assembly.new_world(content, RULES, plan.terrain(), Setting(band.name, enemies, staged=True), seed)
    here, beside = building.room_at(world, plan.arrival, 2)
    hero = _deploy(world, f"hero_{playbook.background}", playbook.grows, here, playbook.ai or "tactician")
    friend = _deploy(world, _FRIEND, ("shotguns", "agility", "maneuvering"), beside, "tactician")
    sheet = world.get(hero, Sheet)
    for perk in perks:
        sheet.levels.update({stat: max(level, sheet.levels[stat]) for stat, level in perk.needs.items()})
        sheet.grant(perk)
    strangers, _ = building.add_band(world, band, plan.arrival, Dice(seed, "band"), encamped=False, companions=1)
    for person in (hero, friend, *strangers):
        assembly.rouse(world, person, "alert")
    rounds.start(world)
    return world, hero


def play(content: Content, playbook: Playbook, perks: Sequence[Perk], seeds: range) -> Result:
    """Fights once on each seed. A seed gives the same band and the same ground, whatever the perks."""
    won = 0
    uses: Counter[str] = Counter()
    for seed in seeds:
        world, hero = _meet(content, playbook, perks, seed)
        while world.clock.round <= _MOST_ROUNDS and world.is_up(hero) and world.enemies_of(hero):
            happened = acts.perform(world, *ai.next_act(world))
            uses.update(event.ability for event in happened if isinstance(event, UsedAbility) and event.actor == hero)
        if world.is_up(hero) and not world.enemies_of(hero):
            won += 1
    return Result(won, uses)


def main() -> None:
    """Prints a line for each perk. One that follows others is tried with the first of them."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", nargs=2, type=int, default=(0, 12), metavar=("FIRST", "END"))
    parser.add_argument("--only", nargs="+", metavar="PERK", help="by default, each that is an action or a rule")
    options = parser.parse_args()
    content = data.content()
    gc.freeze()  # Looking through all the data for garbage would take a third of the time.
    seeds = range(*options.seeds)
    table = content[Perk]
    chosen = [content.find(Perk, id) for id in options.only or ()] or [p for p in table.values() if p.is_new_play]
    without: dict[str, int] = {}
    for perk in chosen:
        playbook = playbook_for(content, perk)
        if playbook.id not in without:
            without[playbook.id] = play(content, playbook, [], seeds).won
        earlier = [] if perk.master else [table[id] for id in perk.follows[:1]]
        result = play(content, playbook, [*earlier, perk], seeds)
        uses = ", ".join(f"{id} {result.uses[id]}" for id in perk.abilities)
        print(f"{perk.id:22} {playbook.id:15} won {result.won:3}, without {without[playbook.id]:3}  {uses}", flush=True)


if __name__ == "__main__":
    main()
