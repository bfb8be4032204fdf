"""From a command to a plan: which attacks a weapon offers, and whether one can be made."""

from collections.abc import Iterator
from functools import lru_cache

from wildlands.combat.character.sheet import Sheet
from wildlands.combat.melee import moves
from wildlands.combat.ranged import guns, to_hit
from wildlands.combat.ranged.attack import ShotPlan
from wildlands.combat.ranged.salvo import Load, Salvo
from wildlands.combat.ranged.to_hit import Situation, ToHit
from wildlands.combat.ranged.weapon_stats import WeaponStats, defences_of, firearm, force_of, gun_in_hand, missile
from wildlands.combat.tuning import MeleeTuning, StenTuning
from wildlands.content.catalog import Content
from wildlands.content.kinds.gear import Ammo, Mode, Weapon
from wildlands.core.body import HEAD, PARTS, TORSO, Part
from wildlands.core.grid.points import Point, distance
from wildlands.core.volley import rounds_fired
from wildlands.sim import kit as kits
from wildlands.sim.commands import Attack, Feat, Hurl, Shoot, Strike
from wildlands.sim.components import Actor, Awareness, Entity, Grip, Item, Kit
from wildlands.sim.ruleset import Plan, Price, Refused
from wildlands.sim.systems import detection, gear, lighting
from wildlands.sim.world import World

_CALLED: tuple[Part, ...] = (PARTS[TORSO], *(part for part in PARTS if part != PARTS[TORSO]))
_LONGEST_MOVE = 5  # tiles
_MODE_NAMES = {"single": "single shots", "double": "a double tap", "burst": "a burst", "auto": "full auto"}


def attacks(world: World, actor: Entity, target: Entity) -> list[Attack]:
    kit, apart = world.get(actor, Kit), distance(world.where(actor), world.where(target))
    held = kits.wielded(kit)
    offered: list[Attack] = []
    if held and (weapon := world.content[Weapon][held.id]).caliber:
        offered += (shot for mode in weapon.modes for shot in _shots(world, actor, target, weapon, mode))
    missiles = (
        {item.id: slot for slot, item in enumerate(kit.items) if _thrown(world.content, item)} if apart > 1 else {}
    )
    hurls = [Hurl(target, slot, part) for slot in missiles.values() for part in _CALLED if part != PARTS[HEAD]]
    blows = list(moves.strikes(world, actor, target)) if apart <= _LONGEST_MOVE or not offered else []
    return [*offered, *(hurls + blows if apart > 2 else blows + hurls)]


def _thrown(content: Content, item: Item) -> bool:
    return item.kind == "weapon" and content[Weapon][item.id].thrown is not None


def _shots(world: World, actor: Entity, target: Entity, weapon: Weapon, mode: Mode) -> Iterator[Shoot]:
    tuning = world.content.tuning(StenTuning)
    if mode == "auto":
        yield Shoot(target, mode=mode)
        there, contacts = world.where(target), world.get(actor, Awareness).contacts
        near = [e for e, c in contacts.items() if c.seen and e != target and distance(c.point, there) <= tuning.sweep]
        if near:
            yield Shoot(target, mode=mode, also=tuple(near[: weapon.auto_rounds - 1]))
        return
    gun = gun_in_hand(world, actor)
    parts = _CALLED if mode == "single" and (gun is None or gun.pellets == 1) else _CALLED[:1]
    aims = range(tuning.most_aim + 1)
    yield from (Shoot(target, part, aim, mode) for part in parts for aim in aims if aim or part != PARTS[HEAD])


def plan(world: World, actor: Entity, command: Attack) -> Plan:
    there = world.where(command.target)
    if isinstance(command, Feat):
        raise Refused("These rules have no such action.")
    if isinstance(command, Shoot):
        return _shot(world, actor, command, there)
    return moves.plan(world, actor, command, there) if isinstance(command, Strike) else _hurl(world, actor, command)


def snap(world: World, actor: Entity, target: Entity, at: Point, fired: int = 0) -> Plan | None:
    try:
        if gun := gun_in_hand(world, actor):
            return _shot(world, actor, Shoot(target, mode=world.content[Weapon][gun.weapon].modes[0]), at, fired)
        return (
            moves.plan(world, actor, Strike(target), at, reaction=True)
            if distance(world.where(actor), at) <= 2
            else None
        )
    except Refused:
        return None


def _situation(world: World, actor: Entity, target: Entity, there: Point) -> Situation:
    here, stance = world.where(actor), world.get(target, Actor).stance
    aware, dark = detection.is_aware(world, target), lighting.light_on(world, target, there) == lighting.DARK
    return Situation(distance(here, there), world.terrain.cover(there, here), stance, aware, dark)


def _trial(
    world: World, actor: Entity, arms: WeaponStats, target: Entity, there: Point, *how: int
) -> tuple[ToHit, int]:
    """With the distance. `how` is the part, the aim and the recoil."""
    at, evasion = _situation(world, actor, target, there), defences_of(world, target).evasion
    if evasion.shielded and there != world.where(target):
        evasion = evasion._replace(shielded=False)  # to get there, they would have to let go
    if (trial := arms.rule(world.content, arms, evasion, at, *how)) is None:
        name = world.content[Weapon][arms.weapon].name
        raise Refused(f"Out of range: {at.apart} tiles, and the {name} carries {arms.ranges.limit}.")
    return trial, at.apart


def _hurl(world: World, actor: Entity, command: Hurl) -> ShotPlan:
    guns.require_ready(world, actor)
    item, part = gear.item_at(world.get(actor, Kit), command.item), PARTS.index(command.part)
    if not _thrown(world.content, item):
        raise Refused("That is not made for throwing.")
    if part == HEAD:
        raise Refused("A throw cannot be aimed at the head.")
    arms = missile(world, actor, world.content[Weapon][item.id])
    trial, _ = _trial(world, actor, arms, command.target, world.where(command.target), part)
    salvo, noise = Salvo(command.target, trial, (Load(arms.force),), part), world.content.tuning(MeleeTuning).noise
    return ShotPlan(world, actor, arms, [salvo], Price(arms.ap), noise, missile=item)


def _require_room(world: World, actor: Entity, weapon: Weapon, command: Shoot) -> None:
    """In a grapple only a sidearm can be fired, and only from behind a human shield at anyone else."""
    if grip := world.find(actor, Grip):
        if weapon.stat != "sidearms" or grip.hold == "caught":
            raise Refused(f"There is no room to bring the {weapon.name} to bear.")
        if command.aim or (grip.hold != "clinch" and (command.target, *command.also) != (grip.other,)):
            raise Refused("You have your hands full: no aiming, and no other target.")


def _shot(world: World, actor: Entity, command: Shoot, there: Point, fired: int = 0) -> ShotPlan:
    content, tuning, mode = world.content, world.content.tuning(StenTuning), command.mode
    gun, weapon = guns.ready_gun(world, actor)
    count = rounds_fired(mode, weapon.auto_rounds)
    rounds = gun.rounds[max(0, len(gun.rounds) - count * (fired + 1)) : max(0, len(gun.rounds) - count * fired)][::-1]
    if not rounds:
        raise Refused(f"The {weapon.name} is empty.")
    arms = firearm(world, actor, gun, content[Ammo][rounds[0]]) if fired else gun_in_hand(world, actor)
    assert arms, "it has rounds in it"
    _require_room(world, actor, weapon, command)
    _check(tuning, weapon, command, arms.pellets, len(rounds))
    loads = [_load(content, weapon.id, ammo, world.get(actor, Sheet).power("pierce")) for ammo in rounds]
    part, targets = PARTS.index(command.part), (command.target, *command.also)
    recoil = 0 if len(rounds) == 1 else len(rounds) if mode == "auto" else 1
    salvos = []
    for turn, target in enumerate(targets):
        trial, apart = _trial(
            world, actor, arms, target, world.where(target) if turn else there, part, command.aim, recoil
        )
        if command.also and apart <= 1:
            raise Refused("An enemy at arm's length takes all your attention.")
        pellets = 1 if mode == "auto" else to_hit.pellets_landing(arms, apart)
        own = tuple(loads[turn :: len(targets)])
        salvos.append(Salvo(target, trial, own, None if arms.pellets > 1 else part, mode == "auto", pellets))
    quicker = min(command.aim, world.get(actor, Sheet).levels["concentration"] // tuning.concentration_per_aim)
    price = Price(arms.ap + getattr(tuning.ap, mode) + command.aim * tuning.ap.aim - quicker)
    return ShotPlan(world, actor, arms, salvos, price, guns.noise(tuning, arms), gun, mode)


@lru_cache(maxsize=1024)
def _load(content: Content, weapon: str, ammo: str, pierce: int) -> Load:
    return Load(force_of(content, content[Weapon][weapon], content[Ammo][ammo], pierce), content[Ammo][ammo].lingers)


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
