"""Whether a condition on one person holds."""

from wildlands.combat.character.components import Body, physique
from wildlands.content.effects.circumstances import Circumstances, OwnState
from wildlands.content.kinds.gear import Weapon
from wildlands.core.body import VITAL
from wildlands.sim import kit as kits
from wildlands.sim.components import Actor, Entity, Kit, Statuses
from wildlands.sim.systems import detection, lighting
from wildlands.sim.world import World


def health(world: World, person: Entity) -> float:
    """The share of its HP that the worse of their head and torso has left."""
    body = world.get(person, Body)
    return min(body.hp[part] / body.most[part] for part in VITAL)


def hold(world: World, person: Entity, condition: OwnState | None) -> bool:
    """Whether everything in the condition is true of them. No condition always holds."""
    if condition is None:
        return True
    if isinstance(condition, Circumstances) and not _surroundings_fit(world, person, condition):
        return False
    return _body_fits(world, person, condition) and _belongings_fit(world, person, condition)


def _body_fits(world: World, person: Entity, condition: OwnState) -> bool:
    if condition.stance and world.get(person, Actor).stance not in condition.stance:
        return False
    if condition.health_below is not None and health(world, person) >= condition.health_below:
        return False
    if condition.beast is not None and condition.beast != _is_beast(world, person):
        return False
    return condition.machine in (None, physique(world, person).machine)


def _is_beast(world: World, person: Entity) -> bool:
    weapon = kits.wielded(world.get(person, Kit))
    return weapon is not None and kits.is_natural(world.content, weapon) and not physique(world, person).machine


def _belongings_fit(world: World, person: Entity, condition: OwnState) -> bool:
    statuses = world.find(person, Statuses)
    held = {active.id for active in statuses.active} if statuses else set()
    if held.intersection(condition.lacks) or (condition.has and not held.intersection(condition.has)):
        return False
    if not condition.wielding:
        return True
    weapon = kits.wielded(world.get(person, Kit))
    return weapon is not None and world.content[Weapon][weapon.id].stat in condition.wielding


def _surroundings_fit(world: World, person: Entity, condition: Circumstances) -> bool:
    here = world.where(person)
    if condition.on_tile and world.terrain.tile(here).id not in condition.on_tile:
        return False
    if condition.aware not in (None, detection.is_aware(world, person)):
        return False
    if condition.beset is not None and condition.beset != (len(world.enemies_near(person, 1)) > 1):
        return False
    return condition.in_the_dark in (None, lighting.light_on(world, person, here) == lighting.DARK)
