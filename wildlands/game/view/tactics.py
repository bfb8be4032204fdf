"""The view's tactical half: routes with their risks, overlays, and objectives. All from what the player knows."""

from functools import cached_property
from itertools import accumulate
from typing import Literal, NamedTuple, get_args

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from wildlands.content.kinds.gear import find_gear
from wildlands.core.grammar import counted
from wildlands.core.grid.cover import OUT_OF_SIGHT
from wildlands.core.grid.paths import Reach
from wildlands.core.grid.points import Ints, Mask, Point, distance, neighbours, offset, points_of
from wildlands.game.view.hazards import Hazards
from wildlands.sim.components import ActionPoints, Actor, Entity, Goal, Identity
from wildlands.sim.danger import Risk
from wildlands.sim.systems import action_points, detection, movement, reactions
from wildlands.sim.systems import objectives as goals
from wildlands.sim.world import UNCHARTED, World

Overlay = Literal["danger", "cover", "sight", "reach"]
OVERLAYS: tuple[Overlay, ...] = get_args(Overlay)
_DETOUR = 3  # AP
_BLAST_DETOUR = 10  # AP that a route would sooner spend than cross one tile of a blast


class Leg(NamedTuple):
    point: Point
    spent: int  # AP, up to and including this step
    risk: Risk | None  # None past the end of this turn, or past a shut door


class Route(NamedTuple):
    legs: list[Leg]
    gets_away: float  # from the enemies next to the start
    swaps: list[str]  # the friends whom it changes places with


class Objective(NamedTuple):
    text: str
    progress: goals.Progress
    zone: list[Point]


class Tactics:
    def __init__(
        self,
        world: World,
        me: Entity,
        hazards: Hazards,
        blocked: list[Point],
        friends: dict[Point, str],
        blasts: list[Point],
    ) -> None:
        self._world, self._me, self._here = world, me, world.where(me)
        self._hazards, self._blocked, self._friends, self._blasts = hazards, blocked, friends, blasts
        self._glide, self._step = world.get(me, ActionPoints).glide, world.rules.price(world, me, "step").points
        self._points = (
            action_points.spare(world, me) if world.clock.fighting else world.rules.allowance(world, me).points
        )

    @cached_property
    def _costs(self) -> Ints:
        """Over the map as remembered."""
        palette, chart = self._world.terrain.palette, self._world.chart
        passable = palette.column("passable")[chart] & (chart != UNCHARTED)
        return np.where(passable, palette.column("slow")[chart] + self._step, 0).astype(np.int32)

    @cached_property
    def _wary_costs(self) -> Ints:
        """What routes are chosen by, so that they go round the blast of a lit fuse."""
        costs = self._costs.copy()
        for x, y in self._blasts:
            if costs[y, x]:
                costs[y, x] += _BLAST_DETOUR
        return costs

    def _reach_around_friends(self, costs: Ints) -> Reach:
        return Reach(costs, self._here, blocked=[*self._blocked, *self._friends])

    def _path_to(self, goal: Point) -> list[Point]:
        """It goes round friends, unless that is much further than changing places with one."""
        around = self._reach_around_friends(self._wary_costs)
        through = Reach(self._wary_costs, self._here, blocked=self._blocked)
        if (long := around.cost(goal)) is not None and long - (through.cost(goal) or 0) <= _DETOUR:
            return around.path_to(goal)
        return through.path_to(goal)

    def way_beside(self, point: Point) -> list[Point]:
        """To the nearest tile next to it. The point itself may be part of a wall."""
        reach = Reach(self._wary_costs, self._here, blocked=self._blocked)
        costs = [(cost, beside) for beside in neighbours(point) if (cost := reach.cost(beside))]
        return self._path_to(min(costs)[1]) if costs else []

    def way_to_the_unknown(self, shunned: Mask) -> list[Point]:
        """To the nearest known ground that borders on unknown, never crossing what is shunned."""
        unknown = np.pad(self._world.chart == UNCHARTED, 1)
        borders = np.asarray(sliding_window_view(unknown, (3, 3)).any(axis=(2, 3)))
        borders[self._here[::-1]] = False
        return Reach(self._wary_costs * ~shunned, self._here, blocked=self._blocked).path_to_nearest(borders)

    def _spent_along(self, path: list[Point]) -> list[int]:
        costs = [self._costs.item(y, x) for x, y in path]
        for step in range(min(self._glide, len(path))):
            costs[step] -= self._step
        return list(accumulate(costs))

    def walked_at_once(self, path: list[Point]) -> list[Point]:
        """The part of a path that a walk covers: in a fight, as much as this turn's AP pay for."""
        if not self._world.clock.fighting:
            return path
        world, steps, doors = self._world, [], 0
        for (x, y), spent in zip(path, self._spent_along(path), strict=True):
            if world.terrain.palette.tiles[world.chart[y, x]].opens_to:
                # Opening it, and then stepping through, take the place of its cost on the map.
                doors += world.rules.price(world, self._me, "door").points + self._step - self._costs.item(y, x)
            if spent + doors > max(0, self._points):
                break
            steps.append((x, y))
        return steps

    def route(self, goal: Point) -> Route:
        world, path = self._world, self._path_to(goal)
        spent = self._spent_along(path)
        shut = (n for n, (x, y) in enumerate(path) if world.terrain.palette.tiles[world.chart[y, x]].solid)
        now = min(sum(cost <= max(0, self._points) for cost in spent), next(shut, len(path)))
        risks: list[Risk | None] = [*self._hazards.along(path[:now]), *[None] * (len(path) - now)]
        gets_away = 1.0
        for holder in movement.holders(world, self._me, self._here, path[0]) if path else ():
            gets_away *= world.rules.contest(world, "break_away", self._me, holder)
        return Route(
            list(map(Leg, path, spent, risks)), gets_away, [self._friends[p] for p in path if p in self._friends]
        )

    @cached_property
    def acting(self) -> Risk:
        """Of doing anything on the spot."""
        return self._hazards.along([self._here])[0]

    @cached_property
    def next_steps(self) -> dict[Point, Risk]:
        world = self._world
        seen = self._hazards.seen
        may_answer = any(
            world.get(foe, ActionPoints).points or not detection.sees(world, foe, self._me) for foe in seen
        )
        if not (may_answer or self._hazards.unseen):
            return {}
        free = (
            point for point in neighbours(self._here) if world.terrain.is_open(point) and point not in self._blocked
        )
        return {point: self._hazards.along([point])[0] for point in free}

    @property
    def attack_cost(self) -> int:
        return reactions.attack_cost(self._world, self._me)

    def arc(self, toward: Point) -> list[Point]:
        """The tiles in sight that watching this way would cover."""
        direction, seen = offset(self._here, toward), points_of(self._world.terrain.sight.field(self._here))
        return [point for point in seen if point != self._here and reactions.in_arc(direction, self._here, point)]

    def prospect(self, point: Point, enemy: Entity) -> float:
        """The chance of a plain attack from this tile on an enemy who stays as they are."""
        world, there = self._world, self._world.where(enemy)
        if not world.terrain.sight.sees(point, there):
            return 0.0
        threat = world.rules.threat(world, self._me, enemy, world.get(enemy, Actor).stance)
        return float(threat.hit[world.terrain.cover(there, point), distance(point, there)])

    def overlay(self, kind: Overlay) -> dict[Point, float]:
        """A figure for each tile in reach this turn: a chance, the least cover, or the AP to get there."""
        free = self._glide * self._step
        xs, ys, costs = self._reach_around_friends(self._costs).within(self._points + free)
        points = list(zip(xs.tolist(), ys.tolist(), strict=True))
        match kind:
            case "reach":
                figures = np.maximum(0, costs - free).tolist()
            case "sight":
                figures = self._hazards.noticed_by_any(points)
            case "danger":
                figures = self._hazards.hit_by_any(points)
            case "cover":
                figures = self._hazards.cover(points).min(axis=0, initial=OUT_OF_SIGHT).tolist()
        return dict(zip(points, figures, strict=True))

    @cached_property
    def objectives(self) -> list[Objective]:
        side = self._world.get(self._me, Actor).side
        return [
            Objective(
                ("" if goal.side == side else "They must: ") + self._wording(goal),
                goals.progress(self._world, goal),
                goal.zone,
            )
            for _, goal in self._world.each(Goal)
        ]

    def _wording(self, goal: Goal) -> str:
        world = self._world
        names = " and ".join(world.get(subject, Identity).name for subject in goal.subjects)
        match goal.kind:
            case "escape":
                return "Get all who can walk to the green tiles"
            case "hold" if goal.overrun:
                return "The enemy is on the green tiles! Retake them now"
            case "hold":
                ours = any(world.where(member) in goal.zone for member in goals.members(world, goal))
                contested = (
                    any(point in goal.zone for point in self._blocked) and goal.side == world.get(self._me, Actor).side
                )
                why = ". Stopped: an enemy is on them" if contested else "" if ours else ". Stopped: nobody is on them"
                return f"Hold the green tiles for {counted(goal.rounds, 'more round')}{why}"
            case "steal":
                return f"Bring the {find_gear(world.content, goal.item or '').name} to the green tiles"
            case "sabotage":
                return f"Blow up the green targets: {sum(world.terrain.tile(point).solid for point in goal.zone)} left"
            case "rescue" if any(world.get(subject, Actor).state == "bound" for subject in goal.subjects):
                return f"Free {names}: step to the next tile"
            case _:
                return f"Bring {names} to the green tiles"
