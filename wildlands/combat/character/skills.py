"""A check of one specialisation outside an attack, with every term of its pool."""

from wildlands.combat.character.sheet import Body, Sheet
from wildlands.combat.ranged.to_hit import tidy_pool
from wildlands.combat.tuning import StenTuning
from wildlands.content.kinds.gear import Supply
from wildlands.core import stats
from wildlands.core.body import physical_penalty
from wildlands.core.check import Pool
from wildlands.sim import kit as kits
from wildlands.sim.components import Entity, Kit
from wildlands.sim.rows import Terms
from wildlands.sim.world import World

# The attribute that helps with each kind of work.
KNACKS = {
    **dict.fromkeys(("lockpicking", "hacking", "computers", "manufacturing", "surgery", "explosives"), "concentration"),
    **dict.fromkeys(("stealing", "grenades"), "coordination"),
}


def tool(world: World, actor: Entity, stat: str) -> Supply | None:
    tools = (supply for _, supply in kits.supplies(world.content, world.get(actor, Kit), "tool") if stat in supply.aids)
    return max(tools, key=lambda supply: supply.dice, default=None)


def terms(world: World, actor: Entity, stat: str, extra: Terms | None = None) -> Terms:
    sheet, body = world.get(actor, Sheet), world.get(actor, Body)
    found = {stats.title(stat): sheet.levels[stat], "perks": sheet.perk_dice.get(stat, 0)}
    if knack := KNACKS.get(stat):
        found[stats.title(knack)] = sheet.levels[knack] // world.content.tuning(StenTuning).levels_per_knack
    if held := tool(world, actor, stat):
        found[held.name] = held.dice
    return tidy_pool(found | {"wounds": -physical_penalty(stat, body.wounds, body.fatigue)} | (extra or {}))


def pool(world: World, actor: Entity, stat: str, extra: int = 0) -> Pool:
    return Pool(sum(terms(world, actor, stat, {"": extra}).values()), world.get(actor, Sheet).mastery_in(stat))
