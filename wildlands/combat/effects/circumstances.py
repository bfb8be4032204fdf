"""Whether a condition on one person holds."""

from wildlands.combat.character.components import Body, physique
from wildlands.content.effects.circumstances import Circumstances, OwnState
from wildlands.content.kinds.arts import ADVANTAGE
from wildlands.core.body import VITAL
from wildlands.sim import kit as kits
from wildlands.sim.components import ActionPoints, Actor, Awareness, Entity, Item, Kit, Morale, Statuses
from wildlands.sim.systems import detection, grapples, lighting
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
    return hold_armed(world, person, condition, kits.wielded(world.get(person, Kit)))


def hold_armed(world: World, person: Entity, condition: OwnState, weapon: Item | None) -> bool:
    """Whether a condition on their own state would hold, with this weapon in their hand. None is bare hands."""
    return (
        _body_fits(world, person, condition)
        and _state_fits(world, person, condition)
        and _statuses_fit(world, person, condition)
        and _weapon_fits(world, condition, weapon)
    )


def _state_fits(world: World, person: Entity, condition: OwnState) -> bool:
    if condition.stress and world.get(person, Morale).stress < condition.stress:
        return False
    return condition.grapple is None or condition.grapple == _place_in_grapple(world, person)


def _place_in_grapple(world: World, person: Entity) -> str:
    advantage = ADVANTAGE[grapples.hold_of(world, person)]
    if not advantage:
        return "free"
    return "holding" if advantage > 0 else "held"


def _moment_fits(world: World, person: Entity, condition: Circumstances) -> bool:
    if condition.moved is not None and condition.moved != (world.get(person, ActionPoints).steps > 0):
        return False
    # A loud shot gives its shooter away until the round after it.
    is_silent = world.get(person, Awareness).exposed_until <= world.clock.round
    return condition.silent in (None, is_silent) and condition.fighting in (None, world.clock.fighting)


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


def _statuses_fit(world: World, person: Entity, condition: OwnState) -> bool:
    statuses = world.find(person, Statuses)
    held = {active.id for active in statuses.active} if statuses else set()
    has_one = not condition.has or not held.isdisjoint(condition.has)
    return has_one and held.isdisjoint(condition.lacks)


def _weapon_fits(world: World, condition: OwnState, item: Item | None) -> bool:
    if condition.gun is not None:
        is_a_gun = item is not None and bool(kits.weapon(world.content, item).caliber)
        if condition.gun != is_a_gun:
            return False
    if not condition.wielding and not condition.magazine:
        return True
    if item is None:
        return False
    weapon = kits.weapon(world.content, item)
    if condition.wielding and weapon.stat not in condition.wielding:
        return False
    if condition.magazine is None:
        return True
    rounds = {"full": weapon.magazine, "last": 1, "empty": 0}[condition.magazine]
    return bool(weapon.caliber) and len(item.rounds) == rounds


def _surroundings_fit(world: World, person: Entity, condition: Circumstances) -> bool:
    here = world.where(person)
    if condition.on_tile and world.terrain.tile(here).id not in condition.on_tile:
        return False
    if condition.aware not in (None, detection.is_aware(world, person)) or not _moment_fits(world, person, condition):
        return False
    if condition.beset is not None and condition.beset != (len(world.enemies_near(person, 1)) > 1):
        return False
    return condition.in_the_dark in (None, lighting.light_on(world, person, here) == lighting.DARK)
