"""Where to stand: every tile within reach, scored for what can be done from it and what can be done to it."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from typing import Any

from wildlands.ai import errands, knowing, upkeep
from wildlands.ai.knowing import Foe
from wildlands.ai.walking import in_the_way
from wildlands.content.people import Archetype, Stance
from wildlands.content.tuning import AiTuning
from wildlands.grid.cover import GOOD
from wildlands.grid.paths import Reach
from wildlands.grid.points import DIRECTIONS, Floats, Ints, Point, distance
from wildlands.grid.sight import SPAN
from wildlands.sim.commands import TakeStance
from wildlands.sim.components import Budget, Entity, Intent
from wildlands.sim.lines import Lines, lines
from wildlands.sim.ruleset import MOST_ATTACKS, Price, Refused
from wildlands.sim.systems import detection, movement, reactions
from wildlands.sim.world import World

_UNSEEN_DANGER = 0.15  # they may move to get a line of fire
_UNWARY_DANGER = 0.25
_MAY_BE_WATCHING = 0.5  # of an enemy who is out of view
_BLAST = 2.0
_SETTLED = 0.15  # the worth of not having to set the gun up again
_LURKING = 0.12  # the worth of hiding, to one who likes it
_PATHS_CHECKED = 4
_NEARBY = 30


def attacks_in(budget: Budget, price: Price, spent: int = 0) -> int:
    """How many attacks at this price fit into what is left of a budget."""
    left = budget.points - spent
    if price.actions:
        return (left >= price.points) * (budget.actions // price.actions)
    return max(0, min(MOST_ATTACKS, left // price.points))


@lru_cache(maxsize=1024)
def _attacks_after(points: int, actions: int, price: Price) -> Ints:
    """`attacks_in`, for each amount spent."""
    return np.array([attacks_in(Budget(points, actions), price, spent) for spent in range(points + SPAN)], np.int32)


def danger(world: World, actor: Entity, foe: Foe, stance: Stance, at: Point) -> float:
    """What one enemy could do, in their next turn, to the actor on one tile. `Survey` does the same for many."""
    threat, budget = world.rules.threat(world, foe.entity, actor, stance), world.rules.allowance(world, foe.entity)
    apart = distance(at, foe.contact.point)
    if not threat.ranged:
        return float(threat.repeated[attacks_in(budget, threat.price, apart - 1), 0, 1])
    if not world.terrain.sight.sees(at, foe.contact.point):
        return 0.0
    return float(threat.repeated[attacks_in(budget, threat.price), world.terrain.cover(at, foe.contact.point), apart])


class Survey:
    """The tiles that an actor can reach this turn. `low` is the stance that they mean to take on arriving."""

    def __init__(self, world: World, actor: Entity, archetype: Archetype, low: Stance) -> None:
        self._world, self._actor, self._archetype, self._low = world, actor, archetype, low
        self._tuning = world.content.tuning(AiTuning)
        self._budget, self._here = world.get(actor, Budget), world.where(actor)
        getting_up = _getting_up(world, actor)
        points = max(0, self._budget.points - getting_up)
        self.reach = Reach(world.terrain.costs(1), self._here, points, in_the_way(world, actor))
        self._xs, self._ys, costs = self.reach.within(points)
        self._moved = costs > 0
        self._costs = costs + getting_up * self._moved
        self._offence, self._peril, self._ambush = np.zeros((3, len(costs)))
        self._in_sight = np.zeros(len(costs), dtype=bool)
        self._wanted_range = 1

    def best_path(self, known: list[Foe]) -> list[Point]:
        world, archetype, tuning = self._world, self._archetype, self._tuning
        for foe in known:
            if foe.fresh:
                self._weigh(foe)
        if archetype.habit == "peek":
            self._peril *= np.where(self._beside_a_hiding_place(), 0.0, 2.0)
        restless = tuning.impatience * max(0, world.get(self._actor, Intent).idle)
        caution = archetype.caution / (1 + restless)
        score = archetype.aggression * self._offence - caution * self._peril - tuning.step * self._costs
        for pull in self._pulls(known[0], restless):
            score -= pull
        return self._safest_of_the_best(score, caution * self._ambush * self._moved)

    def _weigh(self, foe: Foe) -> None:
        world, actor, budget = self._world, self._actor, self._budget
        line = lines(world.terrain, foe.contact.point, self._xs, self._ys)
        threat = world.rules.threat(world, actor, foe.entity, foe.contact.stance)
        shots, turn = (
            _attacks_after(budget.points, budget.actions, threat.price)[self._costs],
            attacks_in(world.rules.allowance(world, actor), threat.price),
        )
        now = threat.repeated[shots, line.origin_cover, line.apart] * line.clear
        later = threat.repeated[turn][line.origin_cover, line.apart] * line.clear
        held = self._archetype.holding * self._tuning.hold * threat.repeated[shots, 0, line.apart]
        self._offence = np.maximum(self._offence, np.maximum(now, held) + self._tuning.next_turn * later)
        self._wanted_range = max(self._wanted_range, threat.best_range)
        self._in_sight |= line.clear
        if self._archetype.caution:
            self._peril += self._danger(foe, line) * (1 - now / 2)

    def _danger(self, foe: Foe, line: Lines) -> Floats:
        world, actor = self._world, self._actor
        threat, budget = (
            world.rules.threat(world, foe.entity, actor, self._low),
            world.rules.allowance(world, foe.entity),
        )
        if not threat.ranged:
            harm = threat.repeated[_attacks_after(budget.points, budget.actions, threat.price)[line.apart - 1], 0, 1]
        else:
            harm = threat.repeated[attacks_in(budget, threat.price)][line.tile_cover, line.apart]
            harm = harm * np.where(line.clear, 1.0, _UNSEEN_DANGER)
            if ready := self._readiness(foe, threat.price):
                upright = world.rules.threat(world, foe.entity, actor, "standing").worth
                self._ambush += ready * upright[line.tile_cover, line.apart] * line.clear
        unwary = foe.contact.seen and not detection.is_aware(world, foe.entity)
        return np.asarray(harm * _UNWARY_DANGER if unwary else harm)

    def _readiness(self, foe: Foe, price: Price) -> float:
        """The chance that they would fire on someone who walked in their sight."""
        if price.actions:
            return 0.0  # rules with whole actions have no reactions
        if not foe.contact.seen:
            return _MAY_BE_WATCHING
        held = self._world.get(foe.entity, Budget)
        return (
            0.0
            if held.points < price.points
            else 1.0
            if reactions.in_arc(held.watch, foe.contact.point, self._here)
            else 0.8
        )

    def _pulls(self, first: Foe, restless: float) -> Iterator[NDArray[np.floating[Any]]]:
        """Everything else that makes one tile worse than another."""
        world, actor, archetype, tuning = self._world, self._actor, self._archetype, self._tuning
        if errand := errands.destination(world, actor, archetype):
            yield tuning.errand * (1 + restless) * self._walk_to(errand)
        elif archetype.leash is not None and restless < 2:
            yield tuning.errand * np.maximum(0, self._walk_to(world.get(actor, Intent).post) - archetype.leash)
        elif archetype.flanking and first.fresh and (flank := self._flank_of(first)):
            pinned = first.contact.seen and world.get(first.entity, Budget).docked > 0
            yield tuning.flank * (archetype.flanking * (1 + pinned) + restless) * self._walk_to(flank)
        else:
            walk = self._walk_to(first.contact.point)
            too_far = np.maximum(0, walk - self._wanted_range) + restless * walk / 2
            yield (archetype.eagerness + restless / 2) * tuning.approach * too_far
        if archetype.lurking:
            bare = self._in_sight & (world.terrain.conceals[self._ys, self._xs] == 0)
            yield archetype.lurking * _LURKING / (1 + restless) * bare
        if any(dug_in := upkeep.is_dug_in(world, actor)):
            yield (_BLAST / 2 if dug_in[1] else _SETTLED) / (1 + restless / 4) * self._moved
        for (x, y), radius in knowing.burning_fuses(world, actor):
            yield _BLAST * (np.hypot(self._xs - x, self._ys - y) < radius + 0.5)

    def _flank_of(self, foe: Foe) -> Point | None:
        """The nearest place with a clear shot at someone who has good cover from here."""
        terrain, (x, y) = self._world.terrain, foe.contact.point
        if terrain.cover((x, y), self._here) < GOOD or self._wanted_range <= 1:
            return None
        span = min(self._wanted_range, 7)
        spots = ((x + dx * n, y + dy * n) for dx, dy in DIRECTIONS for n in (span * 2 // 3 if dx and dy else span, 3))
        clear = (
            p for p in spots if terrain.is_open(p) and terrain.cover((x, y), p) < GOOD and terrain.sight.sees((x, y), p)
        )
        return min(clear, key=lambda p: distance(self._here, p) - distance((x, y), p), default=None)

    def _walk_to(self, goal: Point) -> Floats:
        """The walk from each tile to the goal, or the straight line if there is no way."""
        for radius in (_NEARBY, None):
            way = self._world.terrain.walk_from(goal, radius)
            if way.cost(self._here) is not None:
                return way.costs(self._xs, self._ys)
        return np.asarray(np.hypot(self._xs - goal[0], self._ys - goal[1]))

    def _beside_a_hiding_place(self) -> Floats:
        hidden = np.zeros((self._world.terrain.height + 2, self._world.terrain.width + 2), dtype=bool)
        hidden[self._ys + 1, self._xs + 1] = ~self._in_sight
        return np.asarray(np.any([hidden[self._ys + 1 + dy, self._xs + 1 + dx] for dx, dy in DIRECTIONS], axis=0))

    def _safest_of_the_best(self, score: Floats, risk: Floats) -> list[Point]:
        """A tile is no better than the worst step on the way to it. That is checked for the few best only.

        Ties go by lot: going by the order of the tiles would favour whoever starts in the north-west.
        """
        hoped, chosen, chosen_score = score - risk, [], score[~self._moved][0] - 1e-9
        risks = np.zeros(self._world.terrain.kinds.shape)
        risks[self._ys, self._xs] = risk
        for _ in range(_PATHS_CHECKED):
            if (top := hoped.max()) <= chosen_score + 2e-9:
                break
            tied = np.flatnonzero(hoped >= top - 1e-9).tolist()
            best = tied[0] if len(tied) == 1 else self._world.dice("whims").pick(tied)
            path = self.reach.path_to((int(self._xs[best]), int(self._ys[best])))
            actual = score[best] - max((risks.item(y, x) for x, y in path), default=0)
            if actual > chosen_score:
                chosen, chosen_score = path, actual
            hoped[best] = -np.inf
        return chosen


def _getting_up(world: World, actor: Entity) -> int:
    try:
        return movement.take_stance(world, actor, TakeStance("standing")).price.points
    except Refused:
        return 0
