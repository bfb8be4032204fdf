"""Suppressing fire: a long burst at a patch of ground, to keep heads down."""

from wildlands.combat.ground import breaking, bursts
from wildlands.combat.ranged import guns, ranging, strays
from wildlands.combat.ranged.salvo import Load
from wildlands.combat.ranged.weapon_stats import WeaponStats, gun_in_hand
from wildlands.combat.tuning import StenTuning
from wildlands.combat.wounds import pinning
from wildlands.content.kinds.gear import Ammo
from wildlands.content.kinds.tuning import MoraleTuning
from wildlands.core.grid.points import Point, distance, octant
from wildlands.sim.commands import Suppress
from wildlands.sim.components import Actor, Entity, Item
from wildlands.sim.events import Sprayed, Suffered
from wildlands.sim.obstacles import penetration, wear
from wildlands.sim.rows import Outlook, Row, percent
from wildlands.sim.ruleset import Act, Price, Refused
from wildlands.sim.systems import alarm, detection, morale
from wildlands.sim.world import World


def suppress(world: World, actor: Entity, command: Suppress) -> Act:
    """Everyone in the area loses the AP that they hold, some of their next turn, and nerve."""
    tuning = world.content.tuning(StenTuning)
    here = world.where(actor)
    point = command.point
    gun, weapon = guns.ready_gun(world, actor)
    if "burst" not in weapon.modes and "auto" not in weapon.modes:
        raise Refused(f"The {weapon.name} cannot keep up the fire for that.")
    if len(gun.rounds) < tuning.suppress_rounds:
        raise Refused(f"That takes {tuning.suppress_rounds} rounds in the gun.")
    if not world.terrain.is_open(point) or not world.terrain.sight.sees(here, point):
        raise Refused("You have no line of fire to that ground.")
    stats = gun_in_hand(world, actor)
    assert stats, "it has rounds in it"
    if not tuning.suppress_radius < distance(here, point) <= stats.ranges.effective:
        raise Refused(f"Choose ground from {tuning.suppress_radius + 1} to {stats.ranges.effective} tiles away.")
    chance = 1 - stats.misfire if stats.misfire else None
    return Act(
        Price(tuning.ap.suppress),
        lambda: _fire(world, actor, gun, stats, point),
        chance,
        lambda: _outlook(world, actor, point),
    )


def _fire(world: World, actor: Entity, gun: Item, stats: WeaponStats, point: Point) -> None:
    if world.dice("combat").chance(stats.misfire):
        gun.jammed = True
        world.emit(Suffered(actor, "jammed"))
        return
    tuning = world.content.tuning(StenTuning)
    here = world.where(actor)
    load = Load(stats.force, world.content[Ammo][gun.rounds[-1]].lingers)
    guns.discharge(world, actor, gun, tuning.suppress_rounds, stats)
    world.get(actor, Actor).facing = octant(here, point)
    ranging.give_away(world, actor)
    world.emit(Sprayed(actor, point, tuning.suppress_radius))
    for victim in _people_in(world, world.terrain.around(point, tuning.suppress_radius)):
        if world.terrain.sight.sees(here, world.where(victim)):
            strays.roll(world, victim, here, [load])
        if world.is_up(victim):
            _pin_down(world, victim, actor)
    for thing in _things_in(world, here, point):
        breaking.wear_down(world, thing, load.force.dl, actor)
    alarm.make_noise(world, actor, guns.noise(tuning, stats))


def _pin_down(world: World, victim: Entity, shooter: Entity) -> None:
    """Cover does not keep someone from being pinned, but it softens the shock."""
    if pinning.pin(world, victim, world.content.tuning(StenTuning).pinned_ap):
        world.emit(Suffered(victim, "pinned"))
    cover = world.terrain.cover(world.where(victim), world.where(shooter))
    morale.shock(world, victim, max(0, world.content.tuning(MoraleTuning).suppressed - cover))
    if world.hostile(victim, shooter):
        ranging.give_away(world, victim)
        detection.notice(world, victim, shooter)


def _outlook(world: World, actor: Entity, point: Point) -> Outlook:
    tuning = world.content.tuning(StenTuning)
    here = world.where(actor)
    area = world.terrain.around(point, tuning.suppress_radius)
    rows = [Row("Rounds", str(tuning.suppress_rounds))]
    for victim in _people_in(world, area):
        if not detection.knows(world, actor, victim):
            continue
        exposed = world.terrain.sight.sees(here, world.where(victim))
        hit = strays.chance(world, victim, here) if exposed else 0.0
        is_friend = not world.hostile(actor, victim)
        rows.append(Row(world.name_of(victim), f"pinned, hit {percent(hit)}", alarm=is_friend))
    stats = gun_in_hand(world, actor)
    assert stats, "it has rounds in it"
    things = _things_in(world, here, point)
    broken = [thing for thing in things if breaking.would_break(world, thing, stats.force.dl)]
    if things:
        rows.append(Row("Wear on things", str(stats.force.dl)))
    rows += [Row("Breaks", world.terrain.tile(thing).name) for thing in broken]
    burst = bursts.forecast(world, actor, broken, exact=False)
    return Outlook(sorted({*area, *burst.area}), rows + burst.rows)


def _things_in(world: World, here: Point, centre: Point) -> list[Point]:
    """What can be worn down in the area, and is in the gunner's sight. Each takes one round."""
    area = world.terrain.around(centre, world.content.tuning(StenTuning).suppress_radius)
    return [point for point in area if wear.left(world, point) and penetration.in_sight(world, here, point)]


def _people_in(world: World, area: list[Point]) -> list[Entity]:
    return [person for person, _ in world.each(Actor) if world.is_up(person) and world.where(person) in area]
