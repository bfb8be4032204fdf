"""Where someone who is stalking a gun should put their smoke, if anywhere."""

from wildlands.ai.known_enemies import KnownEnemy
from wildlands.ai.position import stalking
from wildlands.content.kinds.gear import Supply
from wildlands.content.kinds.people import Archetype
from wildlands.core.grid.points import Point
from wildlands.sim.acts import tried
from wildlands.sim.commands import Throw
from wildlands.sim.components import ActionPoints, Entity
from wildlands.sim.elements import clouds
from wildlands.sim.world import World

_KEEPING_WORTH = 0.08  # of not using the smoke up
_SHOT_WHILE_THROWING = 0.6  # the cost of throwing in front of a gun that is ready
_LANDINGS_TRIED = 4


def best_throw(
    world: World, actor: Entity, archetype: Archetype, known: list[KnownEnemy], slot: int, smoke: Supply
) -> Throw | None:
    """Returns the throw after which this turn's approach is best, if that beats the approach in clear air."""
    gunmen = stalking.gunmen_to_stalk(world, actor, archetype, known)
    if not gunmen:
        return None
    terrain = world.terrain
    points = world.get(actor, ActionPoints).points
    stalk = stalking.Stalk(world, actor, archetype, known[0], gunmen)
    unscreened = stalk.best_approach(terrain, points)
    if unscreened is None:
        return None

    least_gain = _KEEPING_WORTH
    if stalking.is_covered(world, actor, gunmen, world.where(actor)):
        least_gain += _SHOT_WHILE_THROWING
    best = None
    for landing in _landings(world, actor, gunmen, unscreened.route, slot):
        throw = Throw(slot, landing)
        act = tried(world, actor, throw)
        assert act is not None
        cloud = clouds.open_air(world, terrain.around(landing, smoke.radius))
        screened = stalk.best_approach(terrain.smoked(terrain.smoke.union(cloud)), points - act.price.points)
        chance = act.chance or 0
        accuracy = (1 + chance) / 2  # a miss still lands near enough to do half as much
        if screened and (gain := accuracy * (screened.score - unscreened.score)) > least_gain:
            best = throw
            least_gain = gain
    return best


def _landings(world: World, actor: Entity, gunmen: list[KnownEnemy], route: list[Point], slot: int) -> list[Point]:
    """Returns a few tiles, spread along the part of the route that the guns see and a throw can reach."""
    sight = world.terrain.sight
    exposed = [point for point in route if any(sight.sees(enemy.contact.point, point) for enemy in gunmen)]
    in_range = [point for point in exposed if tried(world, actor, Throw(slot, point))]
    stride = 1 + len(in_range) // _LANDINGS_TRIED
    return in_range[::-stride]
