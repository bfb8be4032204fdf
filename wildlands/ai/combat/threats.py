"""What enemies could do to an actor, in their next turns or by reaction, depending on where the actor stands."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from wildlands.ai.combat import weapon_upkeep
from wildlands.ai.known_enemies import KnownEnemy
from wildlands.content.kinds.people import Stance
from wildlands.content.kinds.tuning import AiTuning
from wildlands.core.grid.lines import Lines
from wildlands.core.grid.points import Floats, Ints, Point, distance
from wildlands.core.grid.sight import SIGHT
from wildlands.sim.caching import cached_per_entity
from wildlands.sim.components import ActionPoints, AiMemory, Entity
from wildlands.sim.ruleset import MOST_ATTACKS, Price, Threat
from wildlands.sim.systems import attacks, detection, limits, reactions
from wildlands.sim.world import World

# Shares of an enemy's full danger.
_OUT_OF_SIGHT_DANGER = 0.3  # they may move to get a line of fire
_UNAWARE_DANGER = 0.25  # they may yet notice
_OTHER_LEVEL_DANGER = 0.5  # with no gun, they must first go round by a ladder
_COMES_THAT_WAY = 0.4
_APPROACH_RADIUS = 30  # tiles
_APPROACH_STRIDE = 2  # steps between the places on their way that are tried

# Shares of a full shot.
_MAY_BE_WATCHING = 0.7  # from someone who is out of view
SNAP_SHOT = 0.4  # from someone who holds AP and watches no arc: they may be too slow, and they will be hasty


class Danger(NamedTuple):
    """What one enemy's next turn could do to an actor. Both tables are indexed [cover, distance]."""

    in_sight: Floats
    out_of_sight: Floats
    ranged: bool

    def on_tiles(self, lines: Lines, exposure: Floats | float = 1.0) -> Floats:
        """Looks up many tiles at once. `exposure` multiplies the danger of those that are in a gun's sight."""
        in_sight: Floats = self.in_sight.take(lines.outward)
        if not self.ranged:
            return in_sight
        return np.where(lines.clear, in_sight * exposure, self.out_of_sight.take(lines.outward))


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


def _whole_turn(threat: Threat, points: int, actions: int, step_cost: int) -> Floats:
    """Entry [cover, distance] is the worst that a whole turn can do, walking nearer first if that pays."""
    budget = ActionPoints(points, actions)
    distances = np.arange(SIGHT + 1)
    worst = threat.repeated[attacks_in(budget, threat.price)]
    for count in range(1, MOST_ATTACKS + 1):
        walk = points - count * threat.price.points
        if attacks_in(budget, threat.price, spent=max(0, walk)) >= count:
            nearest_wanted = np.minimum(distances, threat.best_range)
            steps = 0 if step_cost == limits.IMMOBILE else walk // step_cost + threat.steps
            after_walking = np.maximum(distances - steps, nearest_wanted)
            worst = np.maximum(worst, threat.repeated[count][:, after_walking])
    return np.asarray(worst)


@lru_cache(maxsize=2048)
def _danger(threat: Threat, points: int, actions: int, step_cost: int, unaware: bool, across_levels: bool) -> Danger:
    in_sight = _whole_turn(threat, points, actions, step_cost)
    if unaware:
        in_sight = in_sight * _UNAWARE_DANGER
    if across_levels and not threat.ranged:
        in_sight = in_sight * _OTHER_LEVEL_DANGER
    # A wall is no shelter from someone who was going to walk up anyway.
    out_of_sight = in_sight * _OUT_OF_SIGHT_DANGER if threat.ranged else in_sight
    return Danger(in_sight, out_of_sight, threat.ranged)


def danger_from(
    world: World, actor: Entity, enemy: KnownEnemy, stance: Stance, their_rise: int = 0, *, once: bool = False
) -> Danger:
    """Returns the danger of ending a turn in this stance. Only an enemy in view can be known to be unaware."""
    threat = attacks.threat_across(world, enemy.entity, actor, stance, their_rise)
    points, actions, step_cost = _pace(world, enemy.entity)
    if once and threat.ranged:
        points = min(points, 2 * threat.price.points - 1)
    unaware = enemy.contact.seen and not detection.is_aware(world, enemy.entity)
    return _danger(threat, points, actions, step_cost, unaware, their_rise != 0)


@cached_per_entity
def _pace(world: World, enemy: Entity) -> tuple[int, int, int]:
    """The points and the actions of their turn, and what a step costs them."""
    budget = world.rules.allowance(world, enemy)
    return budget.points, budget.actions, limits.step_cost(world, enemy)


def danger_at(world: World, actor: Entity, enemies: list[KnownEnemy], stance: Stance, point: Point) -> float:
    """Adds up the danger from these enemies on one tile."""
    terrain = world.terrain
    total = 0.0
    for enemy in enemies:
        there = enemy.contact.point
        rise = terrain.rise(there, point) if terrain.has_levels else 0
        danger = danger_from(world, actor, enemy, stance, rise)
        table = danger.in_sight if terrain.sight.sees(there, point) else danger.out_of_sight
        total += table.item(terrain.cover(point, there), min(SIGHT, distance(point, there)))
    return total


def danger_on_approach(world: World, actor: Entity, enemy: KnownEnemy, xs: Ints, ys: Ints) -> Floats | float:
    """For each tile, the most that one shot could do from somewhere on the enemy's way here."""
    threat = world.rules.threat(world, enemy.entity, actor, "crouched")
    if not threat.ranged:
        return 0.0
    way = world.terrain.walk_from(enemy.contact.point, _APPROACH_RADIUS).path_to(world.where(actor))
    points, _, step_cost = _pace(world, enemy.entity)
    steps = (points - threat.price.points) // step_cost
    danger: Floats | float = 0.0
    for point in way[:-1][:steps][::-_APPROACH_STRIDE]:
        lines = world.terrain.firing.lines(point, xs, ys)
        danger = np.maximum(danger, _COMES_THAT_WAY * threat.worth.take(lines.outward) * lines.clear)
    return danger


def readiness(world: World, actor: Entity, enemy: KnownEnemy) -> float:
    """Returns the share of a full shot that a gunman would get at the actor, for walking where they look."""
    price = world.rules.threat(world, enemy.entity, actor, "standing").price
    if price.actions:
        return 0.0  # rules with whole actions have no reactions
    if not enemy.contact.seen:
        return _MAY_BE_WATCHING
    if not limits.can_react(world, enemy.entity):
        return 0.0
    budget = world.get(enemy.entity, ActionPoints)
    if budget.points < price.points or _cannot_fire(world, actor, enemy.entity):
        return 0.0
    return 1.0 if reactions.has_the_drop(world, enemy.entity) else SNAP_SHOT


def _cannot_fire(world: World, actor: Entity, enemy: Entity) -> bool:
    gun = weapon_upkeep.held_weapon(world, enemy)
    if gun is None or (gun.rounds and not gun.jammed):
        return False
    # A weapon with no rounds in it may be one that needs none, so the rules have the last word.
    return reactions.snap(world, enemy, actor, world.where(actor)) is None


def reaction_danger(world: World, actor: Entity, enemy: KnownEnemy, lines: Lines, xs: Ints, ys: Ints) -> Floats | float:
    """Returns what a gunman's held shot could do to the actor for stepping onto each tile, or 0 if they have none."""
    chance = readiness(world, actor, enemy)
    if not chance:
        return 0.0
    shot = world.rules.threat(world, enemy.entity, actor, "standing").worth
    danger: Floats = chance * shot.take(lines.outward) * lines.clear
    if enemy.contact.seen and (watch := world.get(enemy.entity, ActionPoints).watch):
        return danger * reactions.in_arc_each(watch, enemy.contact.point, xs, ys)
    return danger


def restlessness(world: World, actor: Entity, patience: int) -> float:
    """Returns how much less danger matters to someone who has gone over `patience` turns without a fair attack."""
    overdue = max(0, world.get(actor, AiMemory).idle - patience)
    return world.content.tuning(AiTuning).impatience * overdue
