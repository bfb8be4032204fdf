"""Where to stand: every tile within reach, scored for what can be done from it and what can be done to it.

This is the AI's slowest step, so all the tiles are scored at once. Each array here has one entry for each tile.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wildlands.ai import abilities, objectives, tie_breaks
from wildlands.ai.combat import breaking, flanking, threats, weapon_upkeep
from wildlands.ai.known_enemies import KnownEnemy
from wildlands.ai.walking import occupied_tiles, wary_walk_to
from wildlands.combat.ground import hazards
from wildlands.content.kinds.people import Archetype, Stance
from wildlands.content.kinds.tuning import AiTuning
from wildlands.core.grid.lines import NO_LINE, Lines
from wildlands.core.grid.paths import Reach
from wildlands.core.grid.points import DIRECTIONS, Floats, Ints, Point, distance, neighbours
from wildlands.core.grid.sight import SIGHT
from wildlands.sim.acts import tried
from wildlands.sim.commands import TakeStance
from wildlands.sim.components import ActionPoints, Actor, AiMemory, Awareness, Entity
from wildlands.sim.ruleset import Price, Refused, Threat
from wildlands.sim.systems import action_points, attacks, detection, limits, movement
from wildlands.sim.world import World

_CAUGHT_STANDING_DANGER = 1.5  # times the usual, for arriving with no AP left to get down
_LEAVING_COST = {"set up": 0.15, "mounted": 1.0}  # of moving a gun that is fixed to the spot
_LEAST_GAIN = 0.015  # for a move to be worth making
_LURKING_WORTH = 0.12  # of hiding, to one who likes it
_PATIENCE = 1  # turns
_LEAVES_POST = 2  # the restlessness at which a guard forgets their leash
_FEWEST_WEIGHED = 3  # everyone in view is weighed, and the nearest of the rest up to this many
_PATHS_CHECKED = 3
_NEARBY = 30  # tiles, within which a way is looked for before the whole map is searched
_STAND_OFF = 3  # tiles: however restless, a gunman has no wish to be nearer

_Penalty = NDArray[np.floating[Any]]


class _Prospects(NamedTuple):
    """How each tile stands to one enemy."""

    offence: Floats
    danger: Floats | float = 0.0
    reaction_danger: Floats | float = 0.0


def best_path(world: World, actor: Entity, archetype: Archetype, known: list[KnownEnemy]) -> list[Point]:
    """Returns the way to the best tile that the actor can reach this turn. It is empty if they had best stay."""
    return _TileScores(world, actor, archetype).best_path(known)


class _TileScores:
    """The tiles that an actor can reach this turn, and what has been worked out about each so far."""

    def __init__(self, world: World, actor: Entity, archetype: Archetype) -> None:
        self._world = world
        self._actor = actor
        self._archetype = archetype
        self._tuning = world.content.tuning(AiTuning)
        self._budget = world.get(actor, ActionPoints)
        self._here = world.where(actor)
        self._stance_on_arrival = _stance_on_arrival(world, actor, archetype)

        getting_up = _cost_of_getting_up(world, actor)
        points = max(0, self._budget.points - getting_up)
        blocked = [*occupied_tiles(world, actor, points), *_tiles_beside_brawlers(world, actor, points)]
        # The idle lose their dislike of a drop. With it counted in, a short turn might never pay for one.
        is_bored = world.get(actor, AiMemory).idle > _PATIENCE
        ways = world.terrain.moves if is_bored else world.terrain.ways
        self._hazards = hazards.known_to(world, actor)
        ground_costs = world.terrain.costs(limits.step_cost(world, actor))
        step_costs = self._hazards.walled_by_flames(ground_costs, self._here)
        self._reach = Reach(step_costs, self._here, points, blocked, ways)
        self._points = points
        self._step_costs = step_costs
        self._wary_reach = self._reach
        if self._hazards:
            self._wary_reach = Reach(self._hazards.wary(step_costs), self._here, points, blocked, ways)
        self._xs, self._ys, walks = self._reach.within(points)
        self._moved = walks > 0  # true for every tile but the one that they are on
        self._costs = walks + getting_up * self._moved
        self._exposure = np.where(self._moved & (walks >= points), _CAUGHT_STANDING_DANGER, 1.0)

        # `_weigh` adds each enemy to these.
        self._offence = np.zeros(len(walks))  # the best that can be done from the tile
        self._danger = np.zeros(len(walks))  # of ending the turn there
        self._reaction_danger = np.zeros(len(walks))  # of stepping onto it
        self._in_sight = np.zeros(len(walks), dtype=np.uint8)
        self._wanted_range = 1

    def best_path(self, known: list[KnownEnemy]) -> list[Point]:
        """Scores every tile against these enemies, and returns the way to the best."""
        archetype = self._archetype
        for rank, enemy in enumerate(known):
            if rank >= _FEWEST_WEIGHED and not enemy.contact.seen:
                break
            # Even one not seen for a while is most likely still there.
            if enemy.contact.exact and distance(self._here, enemy.contact.point) <= SIGHT + self._budget.points:
                self._weigh(enemy)
        if abilities.powers(self._world, self._actor):
            self._weigh_powers(known)
        if archetype.habit == "peek":
            self._danger *= np.where(self._beside_a_hiding_place(), 0.0, 2.0)

        restlessness = threats.restlessness(self._world, self._actor, _PATIENCE)
        is_patient = archetype.eagerness < 1
        if is_patient and objectives.can_wait(self._world, self._actor):
            restlessness = 0.0  # the enemy has to come to them
        caution = archetype.caution / (1 + restlessness)

        scores = archetype.aggression * self._offence - caution * self._danger - self._tuning.step * self._costs
        scores -= self._distance_penalty(known[0], restlessness)
        for penalty in self._other_penalties(restlessness):
            scores -= penalty
        for penalty in breaking.danger_from_drums(self._world, known, self._xs, self._ys):
            scores -= penalty
        risks = caution * self._reaction_danger
        if self._hazards:
            risks += self._hazards.passing[self._ys, self._xs] / (1 + restlessness)
        return self._safest_of_the_best(scores, risks=np.where(self._moved, risks, 0.0))

    def _weigh(self, enemy: KnownEnemy) -> None:
        """Adds what the actor could do to this enemy from each tile, and what the enemy could do in reply."""
        terrain = self._world.terrain
        there = enemy.contact.point
        lines = terrain.firing.lines(there, self._xs, self._ys)
        self._in_sight |= lines.clear
        offence, danger, reaction_danger = self._prospects(enemy, lines, rise=0)
        if terrain.has_levels:
            enemy_is_raised = terrain.tile(there).raised
            on_other_level = terrain.raised[self._ys, self._xs] != enemy_is_raised
            across = self._prospects(enemy, lines, rise=-1 if enemy_is_raised else 1)
            offence = np.where(on_other_level, across.offence, offence)
            danger = np.where(on_other_level, across.danger, danger)
            reaction_danger = np.where(on_other_level, across.reaction_danger, reaction_danger)
        np.maximum(self._offence, offence, out=self._offence)
        self._danger += danger
        self._reaction_danger += reaction_danger

    def _prospects(self, enemy: KnownEnemy, lines: Lines, rise: int) -> _Prospects:
        """Scores every tile against one enemy, as if the tile stood `rise` levels above them."""
        world = self._world
        threat = attacks.threat_across(world, self._actor, enemy.entity, enemy.contact.stance, rise)
        attacks_next_turn = threats.attacks_in(world.rules.allowance(world, self._actor), threat.price)
        holding = self._archetype.holding * self._tuning.hold
        tables = _offence_tables(threat, holding, self._tuning.next_turn, attacks_next_turn)
        offsets = _table_offsets(self._budget.points, self._budget.actions, threat.price).take(self._costs)
        offence, share_of_reply = tables.take(offsets + lines.inward, axis=1)
        if rise and not threat.ranged:
            offence[world.terrain.ledges_to(enemy.contact.point, self._xs, self._ys)] = 0
        if threat.needs_footing and world.terrain.has_deep_water:
            offence[world.terrain.deep[self._ys, self._xs]] = 0

        self._wanted_range = max(self._wanted_range, threat.best_range)
        if not self._archetype.caution:
            return _Prospects(offence)
        danger = threats.danger_from(world, self._actor, enemy, self._stance_on_arrival, their_rise=-rise)
        reply = danger.on_tiles(lines, self._exposure) * share_of_reply
        if not danger.ranged:
            return _Prospects(offence, reply)
        return _Prospects(offence, reply, threats.reaction_danger(world, self._actor, enemy, lines))

    def _weigh_powers(self, known: list[KnownEnemy]) -> None:
        points_left = self._budget.points - self._costs
        world, actor = self._world, self._actor
        self._offence += abilities.worth_by_tile(world, actor, known, self._xs, self._ys, points_left, self._offence)

    def _distance_penalty(self, nearest: KnownEnemy, restlessness: float) -> _Penalty:
        """Draws the actor toward one place: an objective, their post, the enemy's flank or the enemy."""
        world = self._world
        archetype = self._archetype
        tuning = self._tuning
        if destination := objectives.destination(world, self._actor, archetype):
            return tuning.errand * (1 + restlessness) * self._walk_to(destination)

        if archetype.leash is not None and restlessness < _LEAVES_POST:
            post = world.get(self._actor, AiMemory).post
            return tuning.errand * np.maximum(0, self._walk_to(post) - archetype.leash)

        if archetype.flanking and nearest.fresh:
            flank = flanking.nearest_flank(world, self._here, nearest.contact.point, self._wanted_range)
            if flank:
                keenness = archetype.flanking
                if nearest.contact.seen and action_points.docked(world, nearest.entity) > 0:
                    keenness *= 2  # the time to go round is while they are pinned
                return tuning.flank * (keenness + restlessness) * self._walk_to(flank)

        walk = self._walk_to(nearest.contact.point)
        beyond_range = np.maximum(0, walk - self._wanted_range)
        # The restless press on even when they are in range.
        pressing = np.maximum(walk, min(_STAND_OFF, self._wanted_range))
        too_far = beyond_range + restlessness * pressing / 2
        return (archetype.eagerness + restlessness / 2) * tuning.approach * too_far

    def _other_penalties(self, restlessness: float) -> Iterator[_Penalty]:
        """Yields everything else that makes one tile worse than another."""
        world = self._world
        if self._archetype.lurking:
            in_the_open = self._in_sight & (world.terrain.conceals[self._ys, self._xs] == 0)
            yield self._archetype.lurking * _LURKING_WORTH / (1 + restlessness) * in_the_open

        jitter = 1 + 2 * tie_breaks.fractions(world, len(self._xs))
        yield _LEAST_GAIN * jitter * self._moved

        if emplacement := weapon_upkeep.emplacement(world, self._actor):
            yield _LEAVING_COST[emplacement] / (1 + restlessness / 4) * self._moved

        if self._hazards:
            yield self._hazards.staying[self._ys, self._xs]

    def _walk_to(self, goal: Point) -> Floats:
        """Returns the walk from each tile to the goal, or the straight line if there is no way."""
        for radius in (_NEARBY, None):
            from_goal = wary_walk_to(self._world, self._hazards, goal, radius)
            if from_goal.cost(self._here) is not None:
                return from_goal.costs(self._xs, self._ys)
        goal_x, goal_y = goal
        return np.asarray(np.hypot(self._xs - goal_x, self._ys - goal_y))

    def _beside_a_hiding_place(self) -> Floats:
        # A border of one tile lets the tiles at the map's edge be looked around too.
        terrain = self._world.terrain
        hidden = np.zeros((terrain.height + 2, terrain.width + 2), dtype=bool)
        rows = self._ys + 1
        columns = self._xs + 1
        hidden[rows, columns] = self._in_sight == 0
        return np.asarray(np.any([hidden[rows + dy, columns + dx] for dx, dy in DIRECTIONS], axis=0))

    def _safest_of_the_best(self, scores: Floats, risks: Floats) -> list[Point]:
        """A tile is no better than the worst step on the way to it. That is checked for the few best only."""
        risk_map = np.zeros(self._world.terrain.kinds.shape)
        risk_map[self._ys, self._xs] = risks
        at_best = scores - risks
        chosen_path: list[Point] = []
        chosen_score = scores[~self._moved][0]  # of staying put
        for _ in range(_PATHS_CHECKED):
            tile = int(at_best.argmax())
            if at_best[tile] <= chosen_score:
                break
            path = self._path_to((int(self._xs[tile]), int(self._ys[tile])))
            score = scores[tile] - max((risk_map.item(y, x) for x, y in path), default=0)
            if score > chosen_score:
                chosen_path = path
                chosen_score = score
            at_best[tile] = -np.inf
        return chosen_path

    def _path_to(self, goal: Point) -> list[Point]:
        """Returns the shortest path, unless it crosses a hazard that this turn's AP would pay to go round."""
        shortest = tie_breaks.path(self._world, self._reach, goal)
        if not self._hazards or not any(map(self._hazards.at, shortest)):
            return shortest
        wary = tie_breaks.path(self._world, self._wary_reach, goal)
        cost = sum(self._step_costs.item(y, x) for x, y in wary)
        return wary if wary and cost <= self._points else shortest


@lru_cache(maxsize=1024)
def _offence_tables(threat: Threat, holding: float, next_turn: float, attacks_next_turn: int) -> Floats:
    """Returns two flattened tables of [attacks left, cover, distance].

    The first is what a tile is good for: attacking now or holding a shot, and attacking again next turn. The second is
    the share of the enemy's reply that is left after those attacks.
    """
    no_line = np.zeros_like(threat.repeated[:, :1])  # NO_LINE counts as one more level of cover
    attacking = np.concatenate([threat.repeated, no_line], axis=1)
    holding_fire = holding * attacking[:, :1]  # at an enemy who has left their cover
    offence = np.maximum(attacking, holding_fire) + next_turn * attacking[attacks_next_turn]
    share_of_reply = 1 - attacking / 2
    return np.stack([offence, share_of_reply]).reshape(2, -1)


@lru_cache(maxsize=1024)
def _table_offsets(points: int, actions: int, price: Price) -> Ints:
    """For each number of points spent, returns where the attacks that are left begin in `_offence_tables`."""
    budget = ActionPoints(points, actions)
    attacks_left = [threats.attacks_in(budget, price, spent) for spent in range(points + 1)]
    return np.array(attacks_left, np.int32) * (NO_LINE + 1) * (SIGHT + 1)


def _stance_on_arrival(world: World, actor: Entity, archetype: Archetype) -> Stance:
    if archetype.habit == "prone":
        return "prone"
    if not archetype.caution:
        return "standing"
    can_crouch = world.get(actor, Actor).stance != "standing" or tried(world, actor, TakeStance("crouched"))
    return "crouched" if can_crouch else "standing"


def _tiles_beside_brawlers(world: World, actor: Entity, radius: int) -> Iterator[Point]:
    """Yields the tiles that a gunman keeps off, even in passing: a close-combat fighter would hold them there."""
    here = world.where(actor)
    for enemy, contact in world.get(actor, Awareness).contacts.items():
        is_near = contact.seen and 1 < distance(here, contact.point) <= radius + 1
        if not is_near or not detection.is_aware(world, enemy):
            continue
        if threats.has_gun(world, actor) and not threats.has_gun(world, enemy):
            yield from neighbours(contact.point)


def _cost_of_getting_up(world: World, actor: Entity) -> int:
    try:
        return movement.take_stance(world, actor, TakeStance("standing")).price.points
    except Refused:
        return 0
