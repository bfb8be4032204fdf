"""Finding a way round an enemy's cover."""

from wildlands.ai import tie_breaks
from wildlands.core.grid.cover import GOOD
from wildlands.core.grid.points import Point, distance
from wildlands.sim.world import World

# The two distances from the enemy at which a flank is looked for, in tiles.
_FAR = 7
_NEAR = 3


def nearest_flank(world: World, here: Point, enemy: Point, weapon_range: int) -> Point | None:
    """Returns a place with a clear shot at an enemy who has good cover from here, or None if there is no need."""
    terrain = world.terrain
    if terrain.cover(enemy, here) < GOOD or weapon_range <= 1:
        return None

    x, y = enemy
    far_straight = min(weapon_range, _FAR)
    far_diagonal = far_straight * 2 // 3  # a diagonal step covers half as much ground again
    flanks = []
    for dx, dy in tie_breaks.directions(world):
        far = far_diagonal if dx and dy else far_straight
        for steps in (far, _NEAR):
            point = x + dx * steps, y + dy * steps
            if terrain.is_open(point) and terrain.cover(enemy, point) < GOOD and terrain.sight.sees(enemy, point):
                flanks.append(point)
    # The best is a short walk from here, and a long way from the enemy.
    return min(flanks, key=lambda point: distance(here, point) - distance(enemy, point), default=None)
