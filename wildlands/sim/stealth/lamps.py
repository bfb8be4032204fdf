"""Putting lamps out by hand, lighting them again, and the guards who miss their light."""

from wildlands.content.kinds.tuning import StealthTuning
from wildlands.core.grid.points import distance, points_of
from wildlands.sim.commands import TendLamp
from wildlands.sim.components import Actor, DarkLamp, Entity
from wildlands.sim.events import TendedLamp
from wildlands.sim.rows import Outlook, Row
from wildlands.sim.ruleset import Act, Price, Refused
from wildlands.sim.stealth import errands
from wildlands.sim.systems import detection
from wildlands.sim.world import World


def tend(world: World, actor: Entity, command: TendLamp) -> Act:
    """Puts out or lights the lamp on the next tile. It makes no sound."""
    point = command.point
    if not world.terrain.holds(point) or distance(world.where(actor), point) > 1:
        raise Refused("You must be next to the lamp.")
    lamp = world.terrain.tile(point)
    becomes = lamp.lights_to if command.lit else lamp.douses_to
    if becomes is None:
        raise Refused("There is no lamp to light there." if command.lit else "There is no lamp to put out there.")

    def run() -> None:
        world.terrain = world.terrain.changed({point: becomes})
        if command.lit:
            errands.finish(world, "relight", point)
        else:
            world.spawn([DarkLamp(point, world.get(actor, Actor).side)])
        world.emit(TendedLamp(actor, command.lit))
        detection.look_around(world, point)

    def outlook() -> Outlook:
        changed = points_of(world.terrain.lit != world.terrain.changed({point: becomes}).lit)
        if world.setting.time == "day":
            return Outlook([], [Row("By day", "it changes nothing")])
        return Outlook(changed, [Row("Lights" if command.lit else "Darkens", f"{len(changed)} tiles")])

    return Act(Price(world.content.tuning(StealthTuning).lamp_ap), run, outlook=outlook)


def miss_the_light(world: World) -> None:
    """Once a round, unless it is day: someone who sees a lamp that was put out goes to light it."""
    for entity, lamp in world.each(DarkLamp):
        if not world.terrain.tile(lamp.point).lights_to:
            world.remove(entity)
        elif world.setting.time != "day":
            other_sides = [side for side in world.setting.enemies if side != lamp.side]
            errands.send_a_witness(world, "relight", lamp.point, lamp.point, other_sides)
