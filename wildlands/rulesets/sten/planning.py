"""From a command to a plan: which attacks a weapon offers, and whether one can be made."""

from collections.abc import Iterator
from functools import lru_cache

from wildlands.content.catalog import Content
from wildlands.content.gear import Ammo, Mode, Weapon
from wildlands.grid.points import Point, distance
from wildlands.rules.body import HEAD, PARTS, TORSO, Part
from wildlands.rulesets.sten import guns, needs
from wildlands.rulesets.sten.arms import firearm, force_of, guard, hand_weapon, in_hand
from wildlands.rulesets.sten.attack import StenPlan
from wildlands.rulesets.sten.needs import Situation
from wildlands.rulesets.sten.salvo import Load, Salvo
from wildlands.rulesets.sten.tuning import StenTuning
from wildlands.sim import kit as kits
from wildlands.sim.commands import Attack, Shoot, Strike
from wildlands.sim.components import Actor, Entity, Kit, Mind
from wildlands.sim.ruleset import Price, Refused
from wildlands.sim.systems import air, detection
from wildlands.sim.world import World

_CALLED: tuple[Part, ...] = (PARTS[TORSO], *(part for part in PARTS if part != PARTS[TORSO]))
_MODE_NAMES = {"single": "single shots", "double": "a double tap", "burst": "a burst", "auto": "full auto"}


def attacks(world: World, actor: Entity, target: Entity) -> list[Attack]:
    held = kits.wielded(world.get(actor, Kit))
    offered: list[Attack] = []
    if held and (weapon := world.content[Weapon][held.id]).caliber:
        offered += (shot for mode in weapon.modes for shot in _shots(world, actor, target, weapon, mode))
    if not offered or distance(world.where(actor), world.where(target)) <= 1:
        offered += [Strike(target, part) for part in _CALLED]
    return offered


def _shots(world: World, actor: Entity, target: Entity, weapon: Weapon, mode: Mode) -> Iterator[Shoot]:
    tuning = world.content.tuning(StenTuning)
    if mode == "auto":
        yield Shoot(target, mode=mode)
        there, contacts = world.where(target), world.get(actor, Mind).contacts
        near = [e for e, c in contacts.items() if c.seen and e != target and distance(c.point, there) <= tuning.sweep]
        if near:
            yield Shoot(target, mode=mode, also=tuple(near[: weapon.auto_rounds - 1]))
        return
    parts = _CALLED if mode == "single" and in_hand(world, actor).pellets == 1 else _CALLED[:1]
    aims = range(tuning.most_aim + 1)
    yield from (Shoot(target, part, aim, mode) for part in parts for aim in aims if aim or part != PARTS[HEAD])


def plan(world: World, actor: Entity, command: Attack) -> StenPlan:
    there = world.where(command.target)
    return _shot(world, actor, command, there) if isinstance(command, Shoot) else _blow(world, actor, command, there)


def snap(world: World, actor: Entity, target: Entity, at: Point, fired: int = 0) -> StenPlan | None:
    arms = in_hand(world, actor)
    try:
        if arms.ranges:
            return _shot(world, actor, Shoot(target, mode=world.content[Weapon][arms.weapon].modes[0]), at, fired)
        return _blow(world, actor, Strike(target), at) if distance(world.where(actor), at) <= 1 else None
    except Refused:
        return None


def _situation(world: World, actor: Entity, target: Entity, there: Point) -> Situation:
    here, stance = world.where(actor), world.get(target, Actor).stance
    aware, dark = detection.is_aware(world, target), air.light_on(world, target, there) == air.DARK
    return Situation(distance(here, there), world.terrain.cover(there, here), stance, aware, dark)


def _blow(world: World, actor: Entity, command: Strike, there: Point) -> StenPlan:
    guns.require_ready(world, actor)
    tuning, target, part = world.content.tuning(StenTuning), command.target, PARTS.index(command.part)
    arms, at = hand_weapon(world, actor, kits.wielded(world.get(actor, Kit))), _situation(world, actor, target, there)
    trial = needs.blow(world.content, arms, guard(world, target), at, part)
    salvo = Salvo(target, trial, (Load(arms.force),), part, boost=0 if at.aware else tuning.takedown)
    return StenPlan(world, actor, arms, [salvo], Price(arms.ap), tuning.melee_noise)


def _shot(world: World, actor: Entity, command: Shoot, there: Point, fired: int = 0) -> StenPlan:
    content, tuning, mode = world.content, world.content.tuning(StenTuning), command.mode
    gun, weapon = guns.ready_gun(world, actor)
    count = {"single": 1, "double": 2, "burst": 3, "auto": weapon.auto_rounds}[mode]
    rounds = gun.rounds[max(0, len(gun.rounds) - count * (fired + 1)) : max(0, len(gun.rounds) - count * fired)][::-1]
    if not rounds:
        raise Refused(f"The {weapon.name} is empty.")
    arms = firearm(world, actor, gun, content[Ammo][rounds[0]]) if fired else in_hand(world, actor)
    _check(tuning, weapon, command, arms.pellets, len(rounds))
    loads = [_load(content, weapon.id, ammo) for ammo in rounds]
    part, targets = PARTS.index(command.part), (command.target, *command.also)
    recoil = 0 if len(rounds) == 1 else len(rounds) if mode == "auto" else 1
    salvos = []
    for turn, target in enumerate(targets):
        at, mark = _situation(world, actor, target, world.where(target) if turn else there), guard(world, target)
        if command.also and at.apart <= 1:
            raise Refused("An enemy at arm's length takes all your attention.")
        trial = needs.shot(content, arms, mark.maneuvering, mark.counter, at, part, command.aim, recoil)
        if trial is None:
            assert arms.ranges
            raise Refused(f"Out of range: {at.apart} tiles, and the {weapon.name} carries {arms.ranges.limit}.")
        pellets = 1 if mode == "auto" else needs.pellets_landing(arms, at.apart)
        own = tuple(loads[turn :: len(targets)])
        salvos.append(Salvo(target, trial, own, None if arms.pellets > 1 else part, mode == "auto", pellets))
    price = Price(arms.ap + getattr(tuning.ap, mode) + command.aim * tuning.ap.aim)
    return StenPlan(world, actor, arms, salvos, price, guns.noise(tuning, arms), gun, mode)


@lru_cache(maxsize=1024)
def _load(content: Content, weapon: str, ammo: str) -> Load:
    return Load(force_of(content, content[Weapon][weapon], content[Ammo][ammo]), content[Ammo][ammo].lingers)


def _check(tuning: StenTuning, weapon: Weapon, command: Shoot, pellets: int, rounds: int) -> None:
    if command.mode not in weapon.modes:
        raise Refused(f"The {weapon.name} cannot fire {_MODE_NAMES[command.mode]}.")
    if not 0 <= command.aim <= tuning.most_aim:
        raise Refused(f"You can aim {tuning.most_aim} times at most.")
    if command.aim and command.mode == "auto":
        raise Refused("Full auto cannot be aimed.")
    if command.part != PARTS[TORSO] and (command.mode != "single" or pellets > 1):
        raise Refused("Only a single bullet can be called.")
    if command.part == PARTS[HEAD] and not command.aim:
        raise Refused("A shot at the head must be aimed.")
    if command.also and (command.mode != "auto" or rounds <= len(command.also)):
        raise Refused("Only full auto, with a round for each, can take several targets.")
