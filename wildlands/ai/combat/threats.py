"""What enemies could do to an actor, in their next turns or by reaction, depending on where the actor stands."""

from functools import lru_cache

import numpy as np

from wildlands.ai.known_enemies import KnownEnemy
from wildlands.content.kinds.people import Stance
from wildlands.content.kinds.tuning import AiTuning
from wildlands.core.grid.points import Floats, Point, distance
from wildlands.core.grid.sight import SIGHT
from wildlands.sim.caching import cached_per_entity
from wildlands.sim.components import ActionPoints, AiMemory, Entity
from wildlands.sim.ruleset import MOST_ATTACKS, Price, Threat
from wildlands.sim.world import World

OUT_OF_SIGHT_DANGER = 0.3  # they may move to get a line of fire


@cached_per_entity
def has_gun(world: World, actor: Entity) -> bool:
    """Returns whether the actor's plain attack is made from a distance."""
    return world.rules.threat(world, actor, actor, "standing").ranged


def attacks_in(budget: ActionPoints, price: Price, spent: int = 0) -> int:
    """Returns how many attacks at this price fit into what is left of a budget."""
    left = budget.points - spent
    if left < price.points:
        return 0
    if price.actions:
        return budget.actions // price.actions
    return min(MOST_ATTACKS, left // price.points)


@lru_cache(maxsize=2048)
def _whole_turn(threat: Threat, points: int, actions: int) -> Floats:
    """Entry [cover, distance] is the worst that a whole turn can do, walking nearer first if that pays."""
    budget = ActionPoints(points, actions)
    distances = np.arange(SIGHT + 1)
    worst = threat.repeated[attacks_in(budget, threat.price)]
    for count in range(1, MOST_ATTACKS + 1):
        walk = points - count * threat.price.points
        if attacks_in(budget, threat.price, spent=max(0, walk)) >= count:
            nearest_wanted = np.minimum(distances, threat.best_range)
            after_walking = np.maximum(distances - walk - threat.steps, nearest_wanted)
            worst = np.maximum(worst, threat.repeated[count][:, after_walking])
    return np.asarray(worst)


def their_turn(world: World, actor: Entity, enemy: KnownEnemy, stance: Stance) -> tuple[Threat, Floats]:
    """Returns an enemy's plain attack on the actor, and the [cover, distance] table of their whole turn."""
    threat = world.rules.threat(world, enemy.entity, actor, stance)
    budget = world.rules.allowance(world, enemy.entity)
    return threat, _whole_turn(threat, budget.points, budget.actions)


def danger_at(world: World, actor: Entity, enemies: list[KnownEnemy], stance: Stance, point: Point) -> float:
    """Returns what these enemies could do, in their next turns, to the actor on one tile."""
    terrain = world.terrain
    total = 0.0
    for enemy in enemies:
        threat, whole_turn = their_turn(world, actor, enemy, stance)
        there = enemy.contact.point
        harm = whole_turn.item(terrain.cover(point, there), min(SIGHT, distance(point, there)))
        if threat.ranged and not terrain.sight.sees(there, point):
            harm *= OUT_OF_SIGHT_DANGER
        total += harm
    return total


def restlessness(world: World, actor: Entity, patience: int) -> float:
    """Returns how much less danger matters to someone who has gone over `patience` turns without a fair attack."""
    overdue = max(0, world.get(actor, AiMemory).idle - patience)
    return world.content.tuning(AiTuning).impatience * overdue
