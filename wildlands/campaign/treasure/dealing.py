"""Handing treasures out to the people and the caches that are due one."""

from collections.abc import Iterable

from wildlands.campaign.economy import rolling
from wildlands.campaign.places import fixtures
from wildlands.campaign.run import Run
from wildlands.campaign.state import Campaign
from wildlands.campaign.treasure import outfitting, relics
from wildlands.combat.character.components import Sheet
from wildlands.content.kinds.gear import Gear, Loot, Supply, find_gear
from wildlands.content.kinds.people import Template
from wildlands.content.kinds.tuning.treasure import TreasureTuning
from wildlands.core.dice import Dice
from wildlands.sim import kit as kits
from wildlands.sim.components import Entity, Item, Kit, OwnTreasure, TreasureDue
from wildlands.sim.world import World

_BEST_SUITED = 2  # of a cache's ordinary treasures, only so many of the highest level are drawn from


def is_one_of_a_kind(gear: Gear) -> bool:
    """Whether it is a unique or a relic."""
    return gear.unique or (isinstance(gear, Supply) and gear.use == "relic")


def deal(run: Run) -> None:
    """Settles everything on the party's map that is marked as due a treasure."""
    for entity, due in list(run.world.each(TreasureDue)):
        run.world.detach(entity, TreasureDue)
        if due.loot is None:
            _deal_to_person(run, entity)
        elif loot := run.content[Loot].get(due.loot):
            _deal_to_cache(run, entity, loot)


def _available(run: Run, ids: Iterable[str]) -> list[Gear]:
    return [find_gear(run.content, id) for id in ids if id not in run.campaign.treasures.dealt]


def _dice_for(run: Run, entity: Entity) -> Dice:
    return Dice(run.campaign.seed, "treasure", run.campaign.floor_id, entity)


def _note_dealt(run: Run, gear: Gear) -> None:
    if is_one_of_a_kind(gear):
        run.campaign.treasures.dealt.append(gear.id)


def _deal_to_person(run: Run, person: Entity) -> None:
    template = run.content[Template].get(run.id_of(person))
    if template is None:
        return
    dice = _dice_for(run, person)
    if not (template.second_phase or dice.chance(template.treasure_chance)):
        return
    choices = _available(run, template.treasures)
    if template.second_phase:
        # These dice do not depend on the place, so a rival who gets away comes back with the same thing.
        dice = Dice(run.campaign.seed, "treasure", *template.treasures)
        choices = choices or _available(run, run.content.tuning(TreasureTuning).spares)
    if not choices:
        return
    gear = dice.pick(choices)
    _note_dealt(run, gear)
    added = outfitting.outfit(run.content, run.world.get(person, Kit), gear)
    run.world.attach(person, OwnTreasure({item.id: item.count for item in added}))


def danger(run: Run) -> int:
    """The level of the floor that the party is on. A place that has none of its own has the hero's."""
    if place := run.campaign.generated:
        return place.level + run.campaign.location.floor - 1
    return run.world.get(run.hero, Sheet).level


def _deal_to_cache(run: Run, heap: Entity, loot: Loot) -> None:
    dice = _dice_for(run, heap)
    owner = fixtures.owners_at(run.world, run.world.where(heap))
    found = Kit(draw(run, loot, danger(run), dice))
    if owners_loot := run.content.tuning(TreasureTuning).owners.get(owner):
        found.items += kits.draw_loot(run.content, run.content[Loot][owners_loot], dice).items
    rolling.roll_kit(run.content, found, dice, rolling.luck_of_treasure(run.content, loot, danger(run)))
    for item in found.items:
        kits.add(run.world.get(heap, Kit), item)


def draw(run: Run, loot: Loot, level: int, dice: Dice) -> list[Item]:
    """Makes one of a table's treasures, for a place of this level. It is empty if the table has none to give."""
    allowed = _available(run, (id for id, least in loot.treasures.items() if least <= level))
    choices = [gear for gear in allowed if is_one_of_a_kind(gear)]
    if not (choices and dice.chance(loot.treasure_chance)):
        ordinary = [gear for gear in allowed if not is_one_of_a_kind(gear)]
        choices = sorted(ordinary, key=lambda gear: loot.treasures[gear.id])[-_BEST_SUITED:]
    if not choices:
        return []
    gear = dice.pick(choices)
    _note_dealt(run, gear)
    return outfitting.with_spare_rounds(run.content, relics.disguise(run, gear))


def bearers(world: World) -> dict[Entity, list[str]]:
    """Those who were dealt something, each with the ids of what they still have of it."""
    held = {}
    for person, own in world.each(OwnTreasure):
        held[person] = [id for id in own.items if kits.count(world.get(person, Kit), id)]
    return held


def release(campaign: Campaign, world: World, earlier_bearers: dict[Entity, list[str]]) -> None:
    """What has left the map with its bearer is nowhere in the run, and so may be dealt again."""
    gone = {id for person, ids in earlier_bearers.items() if person not in world for id in ids}
    campaign.treasures.dealt = [id for id in campaign.treasures.dealt if id not in gone]
