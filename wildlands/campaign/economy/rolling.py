"""Rolls the make, the traits and the attachment of each weapon and piece of armour that the campaign puts about.

Scenarios never come here, so their gear is as it is written.
"""

from typing import TypeVar

from wildlands.content.catalog import Content
from wildlands.content.kinds.gear import Armor, Build, Loot, Make, Supply, Trait, Weapon
from wildlands.content.kinds.gear.smiths import GearTuning, Luck
from wildlands.content.kinds.gear.stats import objection, with_part
from wildlands.content.kinds.people import Template
from wildlands.core.dice import Dice
from wildlands.sim import kit as kits
from wildlands.sim.components import Kit
from wildlands.sim.systems import gear

P = TypeVar("P", Make, Trait, Supply)


def luck_of(content: Content, template: Template) -> int:
    """How good someone's gear is likely to be. It rises with their rank, and a boss has the best."""
    tuning = content.tuning(GearTuning)
    best = len(tuning.luck) - 1
    return best if template.second_phase else min(best, template.rank // tuning.ranks_per_luck)


def luck_of_treasure(content: Content, loot: Loot, level: int) -> int:
    """How good a cache's treasure is likely to be, in a place of this level."""
    tuning = content.tuning(GearTuning)
    return min(len(tuning.luck) - 1, loot.luck + level // tuning.levels_per_luck)


def draw(content: Content, loot: Loot, dice: Dice) -> Kit:
    """Draws from a table of loot, and rolls what comes of it."""
    found = kits.draw_loot(content, loot, dice)
    roll_kit(content, found, dice, loot.luck)
    return found


def roll_kit(content: Content, kit: Kit, dice: Dice, luck: int) -> None:
    """Rolls each weapon and piece of armour in a kit, but for those that were written with a make or traits."""
    for item in list(kit.items):
        model = kits.definition(content, item)
        if not isinstance(model, Weapon | Armor) or item.make or item.traits:
            continue
        if model.unique or model.natural or not model.price or kits.is_mounted(content, item):
            continue
        gear.alter(content, kit, item, roll(content, item.build, model, dice, luck))
        if item.equipped and item.rounds:
            gear.top_up(content, kit, kits.room_in(content, item))


def roll(content: Content, build: Build, model: Weapon | Armor, dice: Dice, luck: int) -> Build:
    """The build of one thing as it is found."""
    tuning = content.tuning(GearTuning)
    odds = tuning.luck[luck]
    makes = {make.id: make.frequency * odds.makes**make.grade for make in content[Make].values()}
    build = _with_one_of(content, build, model, Make, makes, dice)
    favoured = content[Make][build.make].favours if build.make else ()
    for _ in range(dice.weighted(dict(enumerate(odds.traits)))):
        tone = _roll_tone(odds, dice)
        traits = {
            trait.id: trait.frequency * (tuning.favoured if trait.id in favoured else 1)
            for trait in content[Trait].values()
            if trait.tone == tone
        }
        build = _with_one_of(content, build, model, Trait, traits, dice)
    if dice.chance(odds.attachment):
        # The dearer an attachment is, the fewer there are of it.
        on_sale = [supply for supply in content[Supply].values() if supply.place and supply.price]
        attachments = {supply.id: 1 / supply.price for supply in on_sale if not supply.unique}
        build = _with_one_of(content, build, model, Supply, attachments, dice)
    return build


def _roll_tone(odds: Luck, dice: Dice) -> str:
    return dice.weighted({"good": odds.good, "mixed": odds.mixed, "bad": odds.bad})


def _with_one_of(
    content: Content, build: Build, model: Weapon | Armor, kind: type[P], weights: dict[str, float], dice: Dice
) -> Build:
    """Draws parts until one suits the build. If none does, the build is left as it was."""
    left = {id: weight for id, weight in weights.items() if weight and content[kind][id].is_made_for(model)}
    while left:
        part = content[kind][dice.weighted(left)]
        if objection(content, build, part) is None:
            return with_part(build, part)
        del left[part.id]
    return build
