"""Looking through a shut door. It shows the player what is beyond, and changes nothing that anyone else knows."""

from functools import lru_cache

from wildlands.content.kinds.tuning import StealthTuning
from wildlands.core.grid.points import Mask, Point, distance
from wildlands.sim.commands import Command, EndTurn, Peek
from wildlands.sim.components import Entity, Peeking
from wildlands.sim.events import Peeked
from wildlands.sim.rows import Outlook, Row
from wildlands.sim.ruleset import Act, Price, Refused
from wildlands.sim.systems import detection, lighting
from wildlands.sim.terrain import Terrain
from wildlands.sim.world import World


def can_peek_through(world: World, point: Point) -> bool:
    """Whether there is a shut door at the point, locked or not."""
    if not world.terrain.holds(point):
        return False
    tile = world.terrain.tile(point)
    return tile.opaque and (tile.opens_to is not None or tile.keyhole)


def peek(world: World, actor: Entity, command: Peek) -> Act:
    """Puts an eye to the door. The view lasts until the actor does anything but wait."""
    tuning = world.content.tuning(StealthTuning)
    here = world.where(actor)
    if distance(here, command.door) != 1 or not can_peek_through(world, command.door):
        raise Refused("There is no shut door there.")

    def run() -> None:
        world.attach(actor, Peeking(command.door))
        world.emit(Peeked(actor, len(people_seen(world, actor))))

    rows = [Row("You see", f"{tuning.peek_range} tiles"), Row("They see", "nothing of you")]
    return Act(Price(tuning.peek_ap), run, outlook=lambda: Outlook([], rows))


def stop_for(world: World, actor: Entity, command: Command) -> None:
    """Any act but waiting takes the actor's eye from the door."""
    if world.find(actor, Peeking) and not isinstance(command, EndTurn):
        world.detach(actor, Peeking)


def field(world: World, actor: Entity) -> Mask | None:
    """The tiles that someone sees through a door, or None if they are not looking through one."""
    peeking = world.find(actor, Peeking)
    if peeking is None or not world.is_up(actor) or distance(world.where(actor), peeking.door) != 1:
        return None
    if not can_peek_through(world, peeking.door):
        return None
    reach = world.content.tuning(StealthTuning).peek_range
    return _field_from(world.terrain, peeking.door, world.tuning.floor, reach)


@lru_cache(maxsize=4)
def _field_from(terrain: Terrain, door: Point, floor: str, reach: int) -> Mask:
    return terrain.changed({door: floor}).sight.field(door, reach)


def people_seen(world: World, actor: Entity) -> list[Entity]:
    """Who is up beyond the door, and is near enough or lit enough to be made out."""
    seen = field(world, actor)
    if seen is None:
        return []
    here = world.where(actor)
    people = []
    for person in world.near(here, world.content.tuning(StealthTuning).peek_range + 1):
        x, y = there = world.where(person)
        if person == actor or not seen[y, x] or world.terrain.sight.sees(here, there):
            continue
        is_near = distance(here, there) <= detection.sight_in_the_dark(world, actor)
        if is_near or lighting.light_on(world, person, there) > lighting.DARK:
            people.append(person)
    return people
