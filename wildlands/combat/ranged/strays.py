"""Rounds that strike someone they were not meant for."""

from wildlands.combat.ranged.salvo import MOST_HITS, Load, apply_unaimed_hits
from wildlands.combat.tuning import StenTuning
from wildlands.content.kinds.people import STANCES
from wildlands.core.grid.cover import GOOD
from wildlands.core.grid.points import Point
from wildlands.sim.components import Actor, Entity
from wildlands.sim.events import Strayed
from wildlands.sim.world import World


def chance(world: World, victim: Entity, origin: Point) -> float:
    """The chance that one round from `origin` hits someone it passes. Keeping low behind good cover is safe."""
    stance = world.get(victim, Actor).stance
    if stance != "standing" and world.terrain.cover(world.where(victim), origin) == GOOD:
        return 0.0
    return world.content.tuning(StenTuning).stray[STANCES.index(stance)]


def roll(world: World, victim: Entity, origin: Point, loads: list[Load]) -> list[Load]:
    """Rolls for each round that passes someone, and does the harm. Returns those that hit."""
    hit_chance = chance(world, victim, origin)
    dice = world.dice("combat")
    caught = [load for load in loads if dice.chance(hit_chance)][:MOST_HITS]
    if caught:
        strike(world, victim, caught)
    return caught


def strike(world: World, victim: Entity, loads: list[Load]) -> None:
    """Does the harm of stray rounds that are known to hit."""
    world.emit(Strayed(victim))
    apply_unaimed_hits(world, victim, loads)
