"""Suppressing fire."""

from wildlands.combat.ranged import guns
from wildlands.combat.ranged.attack import stray_chance, stray_hits
from wildlands.combat.ranged.salvo import Load
from wildlands.combat.ranged.weapon_stats import gun_in_hand
from wildlands.combat.tuning import StenTuning
from wildlands.content.kinds.gear import Ammo
from wildlands.content.kinds.tuning import MoraleTuning
from wildlands.core.grid.points import Point, distance, octant
from wildlands.sim.commands import Suppress
from wildlands.sim.components import Actor, Entity, Identity
from wildlands.sim.events import Sprayed, Suffered
from wildlands.sim.rows import Outlook, Row, percent
from wildlands.sim.ruleset import Act, Price, Refused
from wildlands.sim.systems import action_points, alarm, detection, morale
from wildlands.sim.world import World


def suppress(world: World, actor: Entity, command: Suppress) -> Act:
    """Everyone in the area loses the AP that they hold, some of their next turn, and nerve."""
    tuning, here, point = world.content.tuning(StenTuning), world.where(actor), command.point
    (gun, weapon), arms = guns.ready_gun(world, actor), gun_in_hand(world, actor)
    if not {"burst", "auto"} & set(weapon.modes):
        raise Refused(f"The {weapon.name} cannot keep up the fire for that.")
    if len(gun.rounds) < tuning.suppress_rounds:
        raise Refused(f"That takes {tuning.suppress_rounds} rounds in the gun.")
    if not world.terrain.is_open(point) or not world.terrain.sight.sees(here, point):
        raise Refused("You have no line of fire to that ground.")
    assert arms, "it has rounds in it"
    if not tuning.suppress_radius < distance(here, point) <= arms.ranges.effective:
        raise Refused(f"Choose ground from {tuning.suppress_radius + 1} to {arms.ranges.effective} tiles away.")

    def caught(area: list[Point]) -> list[Entity]:
        return [other for other, _ in world.each(Actor) if world.is_up(other) and world.where(other) in area]

    def exposed(other: Entity) -> bool:
        return world.terrain.sight.sees(here, world.where(other))

    def outlook() -> Outlook:
        area, rows = world.terrain.around(point, tuning.suppress_radius), []
        for other in caught(area):
            if detection.knows(world, actor, other):
                hit = percent(stray_chance(world, other, here) * exposed(other))
                name, friend = world.get(other, Identity).name, not world.hostile(actor, other)
                rows.append(Row(name, f"pinned, hit {hit}", alarm=friend))
        return Outlook(area, [Row("Rounds", str(tuning.suppress_rounds)), *rows])

    def run() -> None:
        if world.dice("combat").chance(arms.misfire):
            gun.jammed = True
            world.emit(Suffered(actor, "jammed"))
            return
        load = Load(arms.force, world.content[Ammo][gun.rounds[-1]].lingers)
        guns.discharge(world, actor, gun, tuning.suppress_rounds, arms)
        world.get(actor, Actor).facing = octant(here, point)
        world.emit(Sprayed(actor, point, tuning.suppress_radius))
        for other in caught(world.terrain.around(point, tuning.suppress_radius)):
            stray_hits(world, other, here, [load] * exposed(other))
            if world.is_up(other):
                action_points.pin(world, other, tuning.pinned_ap)
                world.emit(Suffered(other, "pinned"))
                shelter = world.terrain.cover(world.where(other), here)
                morale.shock(world, other, max(0, world.content.tuning(MoraleTuning).suppressed - shelter))
                if world.hostile(other, actor):
                    detection.notice(world, other, actor)
        alarm.make_noise(world, actor, guns.noise(tuning, arms))

    return Act(Price(tuning.ap.suppress), run, 1 - arms.misfire if arms.misfire else None, outlook)
