"""Barred doors. A bar is lifted only from the side that it was put up on."""

from wildlands.core.grid.points import Point, add, offset
from wildlands.sim.components import DoorBar, Entity
from wildlands.sim.world import World


def put_up(world: World, actor: Entity, door: Point, becomes: str) -> None:
    """Bars the door from where the actor stands."""
    world.terrain = world.terrain.changed({door: becomes})
    take_down(world, [door])
    dx, dy = offset(door, world.where(actor))
    if dx and dy:
        # From a corner, the inside is whichever of the two sides is not the wall that the door is set in.
        wall_runs_east = not world.terrain.is_open(add(door, (dx, 0)))
        dx, dy = (0, dy) if wall_runs_east else (dx, 0)
    world.spawn([DoorBar(door, (dx, dy))])


def take_down(world: World, doors: list[Point]) -> None:
    """Forgets the bars of doors that have been opened or destroyed."""
    for entity, bar in world.each(DoorBar):
        if bar.point in doors:
            world.remove(entity)


def keeps_out(world: World, door: Point, point: Point) -> bool:
    """Whether the door is barred against someone at this point. One that a map draws barred is so on both sides."""
    if not world.terrain.tile(door).barred:
        return False
    dx, dy = offset(door, point)
    for _, bar in world.each(DoorBar):
        if bar.point == door:
            return dx * bar.inside[0] + dy * bar.inside[1] <= 0
    return True
