"""From a command to a plan: which shots and throws are on offer, and whether one can be made."""

from functools import lru_cache

from msgspec.structs import replace

from wildlands.combat.character import fatigue
from wildlands.combat.character.components import Sheet
from wildlands.combat.defences import defences_of
from wildlands.combat.effects import holdings
from wildlands.combat.ranged import guns, ranging
from wildlands.combat.ranged.attack import ShotPlan
from wildlands.combat.ranged.salvo import Load, Salvo
from wildlands.combat.ranged.to_hit import ShotRule, Situation, ToHit, pellets_landing
from wildlands.combat.ranged.weapon_stats import WeaponStats, firearm, force_of, gun_in_hand, missile
from wildlands.combat.tuning import MeleeTuning, StenTuning
from wildlands.content.catalog import Content
from wildlands.content.kinds.gear import Ammo, Build, Mode, Weapon
from wildlands.content.kinds.gear.stats import weapon_of
from wildlands.core.body import HEAD, LIMBS, PARTS, TORSO
from wildlands.core.grid.points import Point, distance
from wildlands.core.volley import rounds_fired
from wildlands.sim import kit as kits
from wildlands.sim.commands import Hurl, Shoot
from wildlands.sim.components import ActionPoints, Actor, Awareness, Entity, Grip, Item, Kit
from wildlands.sim.ruleset import Price, Refused, Timing
from wildlands.sim.systems import detection, gear, lighting
from wildlands.sim.systems.rounds import current
from wildlands.sim.world import World

_SHOT_PARTS = tuple(PARTS[part] for part in (TORSO, HEAD, *LIMBS))
_THROW_PARTS = tuple(PARTS[part] for part in (TORSO, *LIMBS))
_MODE_NAMES = {"single": "single shots", "double": "a double tap", "burst": "a burst", "auto": "full auto"}


def shots_on_offer(world: World, actor: Entity, target: Entity) -> list[Shoot]:
    """Every fire mode, body part and amount of aim that the gun in hand allows."""
    held = kits.wielded(world.get(actor, Kit))
    if held is None:
        return []
    weapon = kits.weapon(world.content, held)
    if not weapon.caliber:
        return []
    shots = []
    for mode in weapon.modes:
        if mode == "auto":
            shots += _full_auto_shots(world, actor, target, weapon)
        else:
            shots += _aimable_shots(world, actor, target, mode)
    return shots


def _full_auto_shots(world: World, actor: Entity, target: Entity, weapon: Weapon) -> list[Shoot]:
    """Full auto goes at the target alone, or sweeps across the enemies beside them too."""
    sweep = world.content.tuning(StenTuning).sweep
    there = world.where(target)
    beside = []
    for enemy, contact in world.get(actor, Awareness).contacts.items():
        if contact.seen and enemy != target and distance(contact.point, there) <= sweep:
            beside.append(enemy)
    shots = [Shoot(target, mode="auto")]
    if beside:
        shots.append(Shoot(target, mode="auto", also=tuple(beside[: weapon.auto_rounds - 1])))
    return shots


def _aimable_shots(world: World, actor: Entity, target: Entity, mode: Mode) -> list[Shoot]:
    most_aim = world.content.tuning(StenTuning).most_aim
    gun = gun_in_hand(world, actor)
    single_bullet = mode == "single" and (gun is None or gun.pellets == 1)
    parts = _SHOT_PARTS if single_bullet else ("torso",)
    shots = []
    for part in parts:
        least_aim = 1 if part == "head" else 0
        shots += [Shoot(target, part, aim, mode) for aim in range(least_aim, most_aim + 1)]
    return shots


def throws_on_offer(world: World, actor: Entity, target: Entity) -> list[Hurl]:
    """A throw at each part but the head, with each kind of missile that the actor carries."""
    items = world.get(actor, Kit).items
    slot_by_kind = {item.build: slot for slot, item in enumerate(items) if _is_missile(world.content, item)}
    return [Hurl(target, slot, part) for slot in slot_by_kind.values() for part in _THROW_PARTS]


def _is_missile(content: Content, item: Item) -> bool:
    return item.kind == "weapon" and kits.weapon(content, item).thrown is not None


def plan_shot(
    world: World,
    actor: Entity,
    command: Shoot,
    there: Point,
    rule: ShotRule,
    earlier_attacks: int = 0,
    timing: Timing = "turn",
) -> ShotPlan:
    """Plans a shot at a target who stands at `there`, or raises `Refused`.

    The danger preview asks about shots that are still to come. It gives a tile that the target has yet to reach, and
    the number of `earlier_attacks` that will have taken rounds from the gun by then.
    """
    gun, stats, loads, price = ready_shot(world, actor, command, earlier_attacks)
    salvos = _salvos(world, actor, command, there, rule, stats, loads, timing)
    tuning = world.content.tuning(StenTuning)
    return ShotPlan(world, actor, stats, salvos, price, guns.noise(tuning, stats), gun=gun, mode=command.mode)


def ready_shot(
    world: World, actor: Entity, command: Shoot, earlier_attacks: int = 0
) -> tuple[Item, WeaponStats, list[Load], Price]:
    """The part of a shot that is the same whatever it is aimed at: the gun, its rounds and the price."""
    content = world.content
    tuning = content.tuning(StenTuning)
    sheet = world.get(actor, Sheet)
    gun, weapon = guns.ready_gun(world, actor)
    count = rounds_fired(command.mode, weapon.auto_rounds)
    by_then = _after_firing(gun, count * earlier_attacks) if earlier_attacks else gun
    rounds = by_then.rounds[-count:][::-1]  # A gun fires from the end of its list.
    if not rounds:
        raise Refused(f"The {weapon.name} is empty.")
    stats = firearm(world, actor, by_then, content[Ammo][rounds[0]]) if earlier_attacks else gun_in_hand(world, actor)
    assert stats, "it has rounds in it"
    _require_room(world, actor, weapon, command)
    _require_sound_command(tuning, weapon, command, stats.pellets, len(rounds))

    totals = holdings.totals_armed(world, actor, by_then, rounds[0])
    loads = [_load(content, stats.build, ammo, totals.total("pierce")) for ammo in rounds]
    saved_by_concentration = min(command.aim, sheet.levels["concentration"] // tuning.concentration_per_aim)
    aim_cost = max(0, command.aim * (tuning.ap.aim + totals.total("aim_ap")) - saved_by_concentration)
    price = Price(stats.ap + getattr(tuning.ap, command.mode) + aim_cost)
    return gun, stats, loads, price


def plan_throw(world: World, actor: Entity, command: Hurl, rule: ShotRule) -> ShotPlan:
    """Plans throwing a weapon, or raises `Refused`. A throw is rolled as a single shot is."""
    fatigue.require_not_sprinting(world, actor)
    item = gear.item_at(world.get(actor, Kit), command.item)
    part = PARTS.index(command.part)
    if not _is_missile(world.content, item):
        raise Refused("That is not made for throwing.")
    if part == HEAD:
        raise Refused("A throw cannot be aimed at the head.")
    stats = missile(world, actor, item)
    to_hit = _to_hit(world, actor, command.target, world.where(command.target), rule, stats, part=part)
    salvo = Salvo(command.target, to_hit, (Load(stats.force),), part)
    noise = world.content.tuning(MeleeTuning).noise
    return ShotPlan(world, actor, stats, [salvo], Price(stats.ap), noise, missile=item)


def _after_firing(gun: Item, rounds: int) -> Item:
    """A copy of a gun, as it will be once so many rounds have left it."""
    return replace(gun, rounds=gun.rounds[: max(0, len(gun.rounds) - rounds)])


@lru_cache(maxsize=1024)
def _load(content: Content, build: Build, ammo_id: str, pierce: int) -> Load:
    ammo = content[Ammo][ammo_id]
    return Load(force_of(content, weapon_of(content, build), ammo, pierce), ammo.lingers, ammo.wrecks)


def _salvos(
    world: World,
    actor: Entity,
    command: Shoot,
    there: Point,
    rule: ShotRule,
    stats: WeaponStats,
    loads: list[Load],
    timing: Timing,
) -> list[Salvo]:
    """Deals the rounds out among the targets in turn."""
    part = PARTS.index(command.part)
    full_auto = command.mode == "auto"
    recoil = recoil_of(command.mode, len(loads))
    targets = (command.target, *command.also)
    salvos = []
    for index, target in enumerate(targets):
        point = there if index == 0 else world.where(target)
        to_hit = _to_hit(
            world, actor, target, point, rule, stats, part=part, aim=command.aim, recoil=recoil, timing=timing
        )
        apart = distance(world.where(actor), point)
        if command.also and apart <= 1:
            raise Refused("An enemy at arm's length takes all your attention.")
        salvo = Salvo(
            target,
            to_hit,
            loads=tuple(loads[index :: len(targets)]),
            part=None if stats.pellets > 1 else part,
            roll_each=full_auto,
            pellets=1 if full_auto else pellets_landing(stats, apart),
        )
        salvos.append(salvo)
    return salvos


def recoil_of(mode: Mode, rounds: int) -> int:
    """The dice that firing so many rounds costs, before steadiness."""
    if rounds == 1:
        return 0
    return rounds if mode == "auto" else 1


def _to_hit(
    world: World,
    actor: Entity,
    target: Entity,
    there: Point,
    rule: ShotRule,
    stats: WeaponStats,
    *,
    part: int,
    aim: int = 0,
    recoil: int = 0,
    timing: Timing = "turn",
) -> ToHit:
    """Reads range, cover and light from the map, and asks the rule what the shot must roll."""
    here = world.where(actor)
    ignores_cover = holdings.totals(world, actor).total("ignores_cover")
    situation = Situation(
        apart=distance(here, there),
        cover=0 if ignores_cover else world.terrain.cover(there, here),
        stance=world.get(target, Actor).stance,
        aware=detection.is_aware(world, target),
        dark=lighting.light_on(world, target, there) == lighting.DARK,
        rise=world.terrain.rise(here, there),
        ranged_in=ranging.dice(world, target, there) if timing == "turn" else 0,
        on_the_run=timing == "turn" and _has_run(world, actor, stats),
        snap=timing == "reflex",
        reaction=timing != "turn",
    )
    evasion = defences_of(world, target).evasion
    if evasion.shielded and there != world.where(target):
        evasion = evasion._replace(shielded=False)  # To get there, they would have to let go.
    to_hit = rule(world.content, stats, evasion, situation, part, aim, recoil)
    if to_hit is None:
        name = weapon_of(world.content, stats.build).name
        raise Refused(f"Out of range: {situation.apart} tiles, and the {name} carries {stats.ranges.limit}.")
    return to_hit


def steady_steps(world: World, actor: Entity) -> int:
    """How many more steps someone can take in this turn, and still not fire on the run."""
    allowed = world.content.tuning(StenTuning).steady_steps + holdings.totals(world, actor).total("steady_steps")
    return max(0, allowed) - world.get(actor, ActionPoints).steps


def _has_run(world: World, actor: Entity, stats: WeaponStats) -> bool:
    """Running spoils a gun's aim. It does a throw no harm."""
    return (
        steady_steps(world, actor) < 0
        and current(world) == actor
        and bool(world.content[Weapon][stats.build.id].caliber)
    )


def _require_room(world: World, actor: Entity, weapon: Weapon, command: Shoot) -> None:
    """In a grapple only a sidearm can be fired, and only from behind a human shield at anyone else."""
    grip = world.find(actor, Grip)
    if grip is None:
        return
    if weapon.stat != "sidearms" or grip.hold == "caught":
        raise Refused(f"There is no room to bring the {weapon.name} to bear.")
    at_someone_else = command.target != grip.other or bool(command.also)
    if command.aim or (at_someone_else and grip.hold != "clinch"):
        raise Refused("You have your hands full: no aiming, and no other target.")


def _require_sound_command(tuning: StenTuning, weapon: Weapon, command: Shoot, pellets: int, rounds: int) -> None:
    """The mode, the aim, the part and the targets must suit the gun and one another."""
    if command.mode not in weapon.modes:
        raise Refused(f"The {weapon.name} cannot fire {_MODE_NAMES[command.mode]}.")
    if not 0 <= command.aim <= tuning.most_aim:
        raise Refused(f"You can aim {tuning.most_aim} times at most.")
    if command.aim and command.mode == "auto":
        raise Refused("Full auto cannot be aimed.")
    if command.part != "torso" and (command.mode != "single" or pellets > 1):
        raise Refused("Only a single bullet can be called.")
    if command.part == "head" and not command.aim:
        raise Refused("A shot at the head must be aimed.")
    if command.also and (command.mode != "auto" or rounds <= len(command.also)):
        raise Refused("Only full auto, with a round for each, can take several targets.")
