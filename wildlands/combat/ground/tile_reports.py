"""What an attack on a tile would do to it, in rows for a preview and as a worth for the AI."""

from wildlands.combat.ground import breaking, bursts
from wildlands.core.grid.points import Point
from wildlands.sim.components import Entity
from wildlands.sim.obstacles import wear
from wildlands.sim.rows import Outlook, Row, percent
from wildlands.sim.world import World


def outlook(world: World, actor: Entity, point: Point, wear_each: int, breaks: float) -> Outlook:
    """The tile's wear, the chance that it `breaks`, and all that would follow if it did."""
    tile = world.terrain.tile(point)
    rows = []
    if tile.durability > 1:
        rows.append(Row("Wear a hit", f"{wear_each} of {wear.left(world, point)} left"))
    rows.append(Row("Explodes" if tile.blast_radius else "Breaks", percent(breaks)))
    if tile.light:
        rows.append(Row("Then", "its light goes out"))
    elif not tile.blast_radius:
        rows.append(Row("Leaves", breaking.wreck_of(world, tile).name))
    burst = bursts.forecast(world, actor, [point])
    if burst.rows:
        rows += [Row("If it does:", ""), *burst.rows]
    return Outlook(burst.area, rows)
