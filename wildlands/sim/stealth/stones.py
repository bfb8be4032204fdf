"""A thrown stone, which draws the calm away until they tire of it."""

from wildlands.content.kinds.tuning import StealthTuning
from wildlands.core.grid.points import Point, distance
from wildlands.sim.commands import TossStone
from wildlands.sim.components import Awareness, Entity
from wildlands.sim.events import HeardStone, TossedStone
from wildlands.sim.rows import Outlook, Row
from wildlands.sim.ruleset import Act, Price, Refused
from wildlands.sim.stealth import errands
from wildlands.sim.systems import alarm, detection, gear
from wildlands.sim.world import World

GOES_TO_LOOK = "goes to look"
_COMES_FOR_YOU = "comes for you"


def toss(world: World, actor: Entity, command: TossStone) -> Act:
    """Throws a stone. It always lands true, and every free enemy in earshot hears it."""
    tuning = world.content.tuning(StealthTuning)
    gear.require_ground(world)
    here = world.where(actor)
    point = command.point
    apart = distance(here, point)
    if not apart:
        raise Refused("Choose where it should land.")
    if apart > tuning.stone_range:
        raise Refused(f"Too far: {apart} tiles, and you can throw {tuning.stone_range}.")
    if not world.terrain.is_open(point) or not world.terrain.sight.sees(here, point):
        raise Refused("It must land on open ground that you can see.")

    def run() -> None:
        world.emit(TossedStone(actor, point))
        for listener in _in_earshot(world, actor, point):
            if errands.is_free(world, listener):
                _hear(world, listener, point, thrown_from=here)

    return Act(Price(tuning.stone_ap), run, outlook=lambda: _outlook(world, actor, point))


def earshot(world: World) -> int:
    """How many tiles the sound of a stone carries in this weather."""
    carries = world.content.tuning(StealthTuning).stone_noise
    return int(carries * world.tuning.rain_noise) if world.setting.rain else carries


def is_wise(world: World, listener: Entity) -> bool:
    """Whether they have heard so many stones that they would look for the thrower instead."""
    return world.get(listener, Awareness).stones_heard >= world.content.tuning(StealthTuning).stones_believed


def _in_earshot(world: World, thrower: Entity, point: Point) -> list[Entity]:
    carries = earshot(world)
    return [enemy for enemy in world.enemies_of(thrower) if distance(world.where(enemy), point) <= carries]


def _hear(world: World, listener: Entity, point: Point, thrown_from: Point) -> None:
    awareness = world.get(listener, Awareness)
    fooled = not is_wise(world, listener)
    awareness.stones_heard += 1
    if fooled:
        awareness.lead = None
        errands.send(world, listener, "look", point, world.content.tuning(StealthTuning).stone_rounds)
    else:
        alarm.investigate(world, listener, thrown_from)
    world.emit(HeardStone(listener, fooled))


def _outlook(world: World, thrower: Entity, point: Point) -> Outlook:
    rows = []
    for listener in _in_earshot(world, thrower, point):
        if detection.knows(world, thrower, listener):
            answer = _answer_of(world, listener)
            rows.append(Row(world.name_of(listener), answer, alarm=answer == _COMES_FOR_YOU))
    return Outlook(_tiles_in_earshot(world, point), rows or [Row("In earshot", "nobody you see")])


def _answer_of(world: World, listener: Entity) -> str:
    if world.get(listener, Awareness).alertness == "asleep":
        return "sleeps on"
    if not errands.is_free(world, listener):
        return "ignores it"
    return _COMES_FOR_YOU if is_wise(world, listener) else GOES_TO_LOOK


def _tiles_in_earshot(world: World, centre: Point) -> list[Point]:
    carries = earshot(world)
    span = range(-carries, carries + 1)
    square = ((centre[0] + dx, centre[1] + dy) for dy in span for dx in span)
    return [point for point in square if world.terrain.holds(point) and distance(centre, point) <= carries]
