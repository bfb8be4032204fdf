"""What draws someone across a fight: their orders, an objective, their post, the enemy's flank, or the enemy."""

import numpy as np

from wildlands.ai import objectives
from wildlands.ai.known_enemies import KnownEnemy
from wildlands.ai.position import flanking
from wildlands.ai.squad import backing, ground
from wildlands.ai.walking import wary_walk_to
from wildlands.combat.ground import hazards
from wildlands.content.kinds.people import Archetype
from wildlands.content.kinds.tuning import AiTuning
from wildlands.core.grid.points import Floats, Ints, Point
from wildlands.sim.components import AiMemory, Entity, Orders, UnderFire
from wildlands.sim.systems import action_points, leadership
from wildlands.sim.world import World

_LEAVES_POST = 2  # the restlessness at which a guard forgets their leash
_NEARBY = 30  # tiles, within which a way is looked for before the whole map is searched
_STAND_OFF = 3  # tiles: however restless, a gunman has no wish to be nearer
_TOGETHER = 4  # tiles from the leader
_TOGETHER_WORTH = 0.03  # of each AP nearer than that
_AT_HEEL = 2  # tiles behind a partner


class Pull:
    """Works out how much worse each of some tiles is, for being further from where the actor wants to be."""

    def __init__(self, world: World, actor: Entity, archetype: Archetype, xs: Ints, ys: Ints) -> None:
        self._world = world
        self._actor = actor
        self._archetype = archetype
        self._tuning = world.content.tuning(AiTuning)
        self._here = world.where(actor)
        self._xs = xs
        self._ys = ys

    def penalty(self, nearest: KnownEnemy, wanted_range: int, restlessness: float) -> Floats | float:
        """Returns the penalty of each tile. `wanted_range` is how near the actor's weapon needs to be."""
        world = self._world
        archetype = self._archetype
        tuning = self._tuning
        memory = world.get(self._actor, AiMemory)
        orders = memory.orders
        if orders and (orders.role == "lurk" or self._keeps_together(orders, restlessness)):
            return self._toward_leader(orders)
        if orders and orders.goal:
            slack = _AT_HEEL if orders.role == "follow" else 0
            return tuning.errand * np.maximum(0, self._walk_to(orders.goal) - slack)

        if destination := objectives.destination(world, self._actor, archetype):
            is_searching = orders is not None and orders.plan == "search"
            purpose = 1 if is_searching else archetype.purpose
            return tuning.errand * (purpose + restlessness) * self._walk_to(destination)

        is_found_out = world.find(self._actor, UnderFire) is not None
        if archetype.leash is not None and restlessness < _LEAVES_POST and not is_found_out:
            return tuning.errand * np.maximum(0, self._walk_to(memory.post) - archetype.leash)

        if orders and (by_orders := self._by_orders(orders, nearest, wanted_range, restlessness)) is not None:
            return by_orders
        return self._toward_enemy(nearest, wanted_range, restlessness)

    def _keeps_together(self, orders: Orders, restlessness: float) -> bool:
        return orders.role == "free" and not self._archetype.purpose and not restlessness

    def _toward_leader(self, orders: Orders) -> Floats | float:
        """The wary stay near enough to cover one another. Anyone else may wait wherever they are."""
        world = self._world
        anchor = backing.anchor(world, self._actor, orders)
        if anchor == self._actor or not world.is_up(anchor) or not leadership.doctrine_of(world, self._actor).wary:
            return 0.0
        return _TOGETHER_WORTH * np.maximum(0, self._walk_to(world.where(anchor)) - _TOGETHER)

    def _by_orders(self, orders: Orders, nearest: KnownEnemy, wanted_range: int, restlessness: float) -> Floats | None:
        tuning = self._tuning
        if orders.role in ("assemble", "bomb"):
            return tuning.flank * self._walk_to(orders.target)
        if orders.role not in ("flank", "circle", "storm"):
            return None
        way = ground.way_round(self._world.terrain, orders.target, orders.front)
        if way.cost(self._here) is None:
            return tuning.flank * self._walk_to(orders.target)
        keenness = 1 + restlessness / 2
        if nearest.contact.seen and action_points.docked(self._world, nearest.entity) > 0:
            keenness *= 2  # the time to go round is while they are pinned
        near_enough = min(_STAND_OFF, wanted_range) if orders.role == "storm" else wanted_range // 2
        return tuning.flank * keenness * np.maximum(way.costs(self._xs, self._ys), near_enough)

    def _toward_enemy(self, nearest: KnownEnemy, wanted_range: int, restlessness: float) -> Floats:
        world = self._world
        archetype = self._archetype
        tuning = self._tuning
        if archetype.flanking and nearest.fresh:
            flank = flanking.nearest_flank(world, self._here, nearest.contact.point, wanted_range)
            if flank:
                return tuning.flank * (archetype.flanking + restlessness) * self._walk_to(flank)

        walk = self._walk_to(nearest.contact.point)
        # Range is no use against someone who is out of view, and has not shown themselves of late.
        beyond_range = np.maximum(0, walk - wanted_range) if nearest.fresh else walk
        # The restless press on even when they are in range.
        pressing = np.maximum(walk, min(_STAND_OFF, wanted_range))
        too_far = beyond_range + restlessness * pressing / 2
        return (archetype.eagerness + restlessness / 2) * tuning.approach * too_far

    def _walk_to(self, goal: Point) -> Floats:
        """Returns the walk from each tile to the goal, or the straight line if there is no way."""
        known_hazards = hazards.known_to(self._world, self._actor)
        for radius in (_NEARBY, None):
            from_goal = wary_walk_to(self._world, known_hazards, goal, radius)
            if from_goal.cost(self._here) is not None:
                return from_goal.costs(self._xs, self._ys)
        goal_x, goal_y = goal
        return np.asarray(np.hypot(self._xs - goal_x, self._ys - goal_y))
