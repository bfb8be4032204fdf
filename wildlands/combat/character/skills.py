"""A check of one specialisation outside an attack, with every term of its pool."""

from wildlands.combat.character.components import Body, Sheet
from wildlands.combat.character.sheet import felt_wounds
from wildlands.combat.effects import holdings
from wildlands.combat.terms import joined, tidy_pool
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
HELPING_ATTRIBUTE = {
    **dict.fromkeys(("lockpicking", "hacking", "computers", "manufacturing", "surgery", "explosives"), "concentration"),
    **dict.fromkeys(("stealing", "grenades"), "coordination"),
}


def tool(world: World, actor: Entity, stat: str) -> Supply | None:
    """The best tool that the actor carries for this kind of work."""
    carried = kits.supplies(world.content, world.get(actor, Kit), "tool")
    suitable = [supply for _, supply in carried if stat in supply.aids]
    return max(suitable, key=lambda supply: supply.dice, default=None)


def terms(world: World, actor: Entity, stat: str, extra: Terms | None = None) -> Terms:
    """Each source of dice for the check: the stat, a helpful attribute, a tool, wounds, any `extra`, and modifiers."""
    sheet = world.get(actor, Sheet)
    body = world.get(actor, Body)
    found = {stats.title(stat): sheet.levels[stat]}
    if knack := HELPING_ATTRIBUTE.get(stat):
        found[stats.title(knack)] = sheet.levels[knack] // world.content.tuning(StenTuning).levels_per_knack
    if held := tool(world, actor, stat):
        found[held.name] = held.dice
    found["wounds"] = -physical_penalty(stat, felt_wounds(world, actor), body.fatigue)
    if extra:
        found.update(extra)
    return tidy_pool(joined(found, holdings.totals(world, actor).dice_terms(stat)))


def pool(world: World, actor: Entity, stat: str, extra: int = 0) -> Pool:
    """The dice that `terms` add up to. Unlike `sheet.pool`, it counts tools and helpful attributes."""
    dice = sum(terms(world, actor, stat, {"extra": extra}).values())
    return Pool(dice, world.get(actor, Sheet).mastery_in(stat))
