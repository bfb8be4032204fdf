"""Where to stand: every tile within reach, scored for what can be done from it and what can be done to it."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wildlands.ai import known_enemies, objectives, tie_breaks
from wildlands.ai.combat import weapon_upkeep
from wildlands.ai.known_enemies import KnownEnemy
from wildlands.ai.walking import in_the_way
from wildlands.content.kinds.people import Archetype, Stance
from wildlands.content.kinds.tuning import AiTuning
from wildlands.core.grid.cover import GOOD
from wildlands.core.grid.lines import NO_LINE, Lines
from wildlands.core.grid.paths import Reach
from wildlands.core.grid.points import DIRECTIONS, Floats, Ints, Point, distance, neighbours
from wildlands.core.grid.sight import SIGHT
from wildlands.sim.commands import TakeStance
from wildlands.sim.components import ActionPoints, AiMemory, Awareness, Entity
from wildlands.sim.ruleset import MOST_ATTACKS, Price, Refused, Threat
from wildlands.sim.systems import detection, movement, reactions
from wildlands.sim.world import World

_UNSEEN_DANGER = 0.3  # they may move to get a line of fire
_UPRIGHT = 1.5  # the danger of arriving with no AP left to get down
_UNWARY_DANGER = 0.25
_MAY_BE_WATCHING = 0.8  # of an enemy who is out of view
_BLAST = 2.0
_SETTLED = 0.15  # the worth of not having to set the gun up again
_FIDGET = 0.015  # a move must gain at least this much
_LURKING = 0.12  # the worth of hiding, to one who likes it
_PATIENCE = 1  # turns
_FEWEST_WEIGHED = 3  # everyone in view is weighed, and the nearest of the rest up to this many
_PATHS_CHECKED = 3
_NEARBY = 30
_STAND_OFF = 3  # tiles: however restless, a gunman has no wish to be nearer


def attacks_in(budget: ActionPoints, price: Price, spent: int = 0) -> int:
    """How many attacks at this price fit into what is left of a budget."""
    left = budget.points - spent
    if price.actions:
        return (left >= price.points) * (budget.actions // price.actions)
    return max(0, min(MOST_ATTACKS, left // price.points))


@lru_cache(maxsize=1024)
def _attacks_after(points: int, actions: int, price: Price) -> Ints:
    """For each amount spent, where the entries for the attacks that are left begin in `_offence_of`."""
    counts = [attacks_in(ActionPoints(points, actions), price, spent) for spent in range(points + 1)]
    return np.array(counts, np.int32) * (NO_LINE + 1) * (SIGHT + 1)


@lru_cache(maxsize=1024)
def _offence_of(threat: Threat, holding: float, next_turn: float, attacks_then: int) -> Floats:
    """Two tables, of [attacks, cover, distance]: what a tile is good for, and the share of the reply that is left."""
    now = np.concatenate([threat.repeated, np.zeros_like(threat.repeated[:, :1])], axis=1)  # the last is NO_LINE
    offence = np.maximum(now, holding * now[:, :1]) + next_turn * now[attacks_then]
    return np.stack([offence, 1 - now / 2]).reshape(2, -1)


@lru_cache(maxsize=2048)
def _turn_of(threat: Threat, points: int, actions: int) -> Floats:
    """Entry [cover, distance]: the worst of what a whole turn can do, walking nearer first if that pays."""
    budget, aparts = ActionPoints(points, actions), np.arange(SIGHT + 1)
    worst = threat.repeated[attacks_in(budget, threat.price)]
    for count in range(1, MOST_ATTACKS + 1):
        walk = points - count * threat.price.points
        if attacks_in(budget, threat.price, max(0, walk)) >= count:
            closed = np.maximum(aparts - walk - threat.steps, np.minimum(aparts, threat.best_range))
            worst = np.maximum(worst, threat.repeated[count][:, closed])
    return np.asarray(worst)


def their_turn(world: World, actor: Entity, foe: KnownEnemy, stance: Stance) -> tuple[Threat, Floats]:
    threat, budget = world.rules.threat(world, foe.entity, actor, stance), world.rules.allowance(world, foe.entity)
    return threat, _turn_of(threat, budget.points, budget.actions)


def danger(world: World, actor: Entity, known: list[KnownEnemy], stance: Stance, at: Point) -> float:
    """What these enemies could do, in their next turns, to the actor on one tile."""
    total, terrain = 0.0, world.terrain
    for foe in known:
        (threat, turn), there = their_turn(world, actor, foe, stance), foe.contact.point
        harm = turn.item(terrain.cover(at, there), min(SIGHT, distance(at, there)))
        total += harm if not threat.ranged or terrain.sight.sees(there, at) else _UNSEEN_DANGER * harm
    return total


class PositionScores:
    """The tiles that an actor can reach this turn. `low` is the stance that they mean to take on arriving."""

    def __init__(self, world: World, actor: Entity, archetype: Archetype, low: Stance) -> None:
        self._world, self._actor, self._archetype, self._low = world, actor, archetype, low
        self._tuning = world.content.tuning(AiTuning)
        self._budget, self._here = world.get(actor, ActionPoints), world.where(actor)
        getting_up = _getting_up(world, actor)
        points = max(0, self._budget.points - getting_up)
        barred = [*in_the_way(world, actor, points), *_within_arms_reach(world, actor, points)]
        self.reach = Reach(world.terrain.costs(1), self._here, points, barred)
        self._xs, self._ys, costs = self.reach.within(points)
        self._moved = costs > 0
        self._costs = costs + getting_up * self._moved
        self._caught_standing = np.where(self._moved & (costs >= points), _UPRIGHT, 1.0)
        self._offence, self._peril, self._ambush = np.zeros((3, len(costs)))
        self._in_sight = np.zeros(len(costs), dtype=np.uint8)
        self._wanted_range = 1

    def best_path(self, known: list[KnownEnemy]) -> list[Point]:
        world, archetype, tuning = self._world, self._archetype, self._tuning
        for foe in known[: max(_FEWEST_WEIGHED, sum(foe.contact.seen for foe in known))]:
            # Even one not seen for a while is most likely still there.
            if foe.contact.exact and distance(self._here, foe.contact.point) <= SIGHT + self._budget.points:
                self._weigh(foe)
        if archetype.habit == "peek":
            self._peril *= np.where(self._beside_a_hiding_place(), 0.0, 2.0)
        restless = tuning.impatience * max(0, world.get(self._actor, AiMemory).idle - _PATIENCE)
        restless *= archetype.eagerness >= 1 or not objectives.can_wait(world, self._actor)
        caution = archetype.caution / (1 + restless)
        score = archetype.aggression * self._offence - caution * self._peril - tuning.step * self._costs
        for pull in self._pulls(known[0], restless):
            score -= pull
        return self._safest_of_the_best(score, caution * self._ambush * self._moved)

    def _weigh(self, foe: KnownEnemy) -> None:
        world, actor, budget = self._world, self._actor, self._budget
        line = world.terrain.firing.lines(foe.contact.point, self._xs, self._ys)
        threat = world.rules.threat(world, actor, foe.entity, foe.contact.stance)
        later = attacks_in(world.rules.allowance(world, actor), threat.price)
        tables = _offence_of(threat, self._archetype.holding * self._tuning.hold, self._tuning.next_turn, later)
        attacks = _attacks_after(budget.points, budget.actions, threat.price).take(self._costs)
        offence, reply = tables.take(attacks + line.inward, axis=1)
        np.maximum(self._offence, offence, out=self._offence)
        self._wanted_range = max(self._wanted_range, threat.best_range)
        self._in_sight |= line.clear
        if self._archetype.caution:
            self._peril += self._danger(foe, line) * reply

    def _danger(self, foe: KnownEnemy, line: Lines) -> Floats:
        world, actor = self._world, self._actor
        threat, turn = their_turn(world, actor, foe, self._low)
        harm: Floats = turn.take(line.outward)
        if threat.ranged:
            harm *= np.where(line.clear, self._caught_standing, _UNSEEN_DANGER)
            if ready := self._readiness(foe, threat.price):
                upright = world.rules.threat(world, foe.entity, actor, "standing").worth
                self._ambush += ready * upright.take(line.outward) * line.clear
        unwary = foe.contact.seen and not detection.is_aware(world, foe.entity)
        return harm * _UNWARY_DANGER if unwary else harm

    def _readiness(self, foe: KnownEnemy, price: Price) -> float:
        """The chance that they would fire on someone who walked in their sight."""
        if price.actions:
            return 0.0  # rules with whole actions have no reactions
        if not foe.contact.seen:
            return _MAY_BE_WATCHING
        held = self._world.get(foe.entity, ActionPoints)
        return (
            0.0
            if held.points < price.points
            else 1.0
            if reactions.in_arc(held.watch, foe.contact.point, self._here)
            else 0.8
        )

    def _pulls(self, first: KnownEnemy, restless: float) -> Iterator[NDArray[np.floating[Any]]]:
        """Everything else that makes one tile worse than another."""
        world, actor, archetype, tuning = self._world, self._actor, self._archetype, self._tuning
        if errand := objectives.destination(world, actor, archetype):
            yield tuning.errand * (1 + restless) * self._walk_to(errand)
        elif archetype.leash is not None and restless < 2:
            yield tuning.errand * np.maximum(0, self._walk_to(world.get(actor, AiMemory).post) - archetype.leash)
        elif archetype.flanking and first.fresh and (flank := self._flank_of(first)):
            pinned = first.contact.seen and world.get(first.entity, ActionPoints).docked > 0
            yield tuning.flank * (archetype.flanking * (1 + pinned) + restless) * self._walk_to(flank)
        else:
            walk = self._walk_to(first.contact.point)
            pressing = np.maximum(walk, min(_STAND_OFF, self._wanted_range))
            too_far = np.maximum(0, walk - self._wanted_range) + restless * pressing / 2
            yield (archetype.eagerness + restless / 2) * tuning.approach * too_far
        if archetype.lurking:
            bare = self._in_sight & (world.terrain.conceals[self._ys, self._xs] == 0)
            yield archetype.lurking * _LURKING / (1 + restless) * bare
        yield _FIDGET * (1 + 2 * tie_breaks.fractions(world, len(self._xs))) * self._moved
        if any(dug_in := weapon_upkeep.is_dug_in(world, actor)):
            yield (_BLAST / 2 if dug_in[1] else _SETTLED) / (1 + restless / 4) * self._moved
        for (x, y), radius in known_enemies.burning_fuses(world, actor):
            yield _BLAST * (np.hypot(self._xs - x, self._ys - y) < radius + 0.5)

    def _flank_of(self, foe: KnownEnemy) -> Point | None:
        """The nearest place with a clear shot at someone who has good cover from here."""
        terrain, (x, y) = self._world.terrain, foe.contact.point
        if terrain.cover((x, y), self._here) < GOOD or self._wanted_range <= 1:
            return None
        span = min(self._wanted_range, 7)
        spots = (
            (x + dx * n, y + dy * n)
            for dx, dy in tie_breaks.directions(self._world)
            for n in (span * 2 // 3 if dx and dy else span, 3)
        )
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
        hidden[self._ys + 1, self._xs + 1] = self._in_sight == 0
        return np.asarray(np.any([hidden[self._ys + 1 + dy, self._xs + 1 + dx] for dx, dy in DIRECTIONS], axis=0))

    def _safest_of_the_best(self, score: Floats, risk: Floats) -> list[Point]:
        """A tile is no better than the worst step on the way to it. That is checked for the few best only."""
        hoped, chosen, chosen_score = score - risk, [], score[~self._moved][0]
        risks = np.empty(self._world.terrain.kinds.shape)  # a path keeps to the tiles in reach
        risks[self._ys, self._xs] = risk
        for _ in range(_PATHS_CHECKED):
            if hoped[best := int(hoped.argmax())] <= chosen_score:
                break
            path = tie_breaks.path(self._world, self.reach, (int(self._xs[best]), int(self._ys[best])))
            actual = score[best] - max((risks.item(y, x) for x, y in path), default=0)
            if actual > chosen_score:
                chosen, chosen_score = path, actual
            hoped[best] = -np.inf
        return chosen


def _within_arms_reach(world: World, actor: Entity, radius: int) -> Iterator[Point]:
    """Tiles that a gunman keeps off, even in passing: a close-combat fighter would hold them there."""
    here = world.where(actor)
    for foe, contact in world.get(actor, Awareness).contacts.items():
        if contact.seen and 1 < distance(here, contact.point) <= radius + 1 and detection.is_aware(world, foe):
            mine, theirs = (world.rules.threat(world, who, who, "standing").ranged for who in (actor, foe))
            yield from neighbours(contact.point) if mine and not theirs else ()


def _getting_up(world: World, actor: Entity) -> int:
    try:
        return movement.take_stance(world, actor, TakeStance("standing")).price.points
    except Refused:
        return 0
