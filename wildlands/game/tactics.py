"""The view's tactical half: routes with their risks, overlays, and objectives. All from what the player knows."""

from functools import cached_property
from typing import Literal, NamedTuple, get_args

import numpy as np

from wildlands.content.gear import find_gear
from wildlands.grid.paths import Reach
from wildlands.grid.points import Point, neighbours, offset, points_of
from wildlands.sim import danger
from wildlands.sim.components import Actor, Budget, Entity, Goal, Identity, Mind
from wildlands.sim.danger import Risk
from wildlands.sim.systems import action_points, detection, goals, movement, reactions
from wildlands.sim.world import UNCHARTED, World

Overlay = Literal["danger", "cover", "sight", "reach"]
OVERLAYS: tuple[Overlay, ...] = get_args(Overlay)


class Leg(NamedTuple):
    point: Point
    spent: int  # AP, up to and including this step
    risk: Risk | None  # None past the end of this turn, or past a shut door


class Route(NamedTuple):
    legs: list[Leg]
    gets_away: float  # from the enemies next to the start


class Objective(NamedTuple):
    text: str
    progress: goals.Progress
    zone: list[Point]


class Tactics:
    def __init__(self, world: World, me: Entity, occupied: list[Point]) -> None:
        self._world, self._me, self._here = world, me, world.where(me)
        self._occupied = occupied
        self._foes = danger.watchers(world, me)
        self._glide, self._step = world.get(me, Budget).glide, world.rules.price(world, me, "step").points
        self._points = (
            action_points.spare(world, me) if world.clock.fighting else world.rules.allowance(world, me).points
        )

    @cached_property
    def _reach(self) -> Reach:
        """Over the map as remembered."""
        palette, chart = self._world.terrain.palette, self._world.chart
        passable = palette.column("passable")[chart] & (chart != UNCHARTED)
        costs = np.where(passable, palette.column("slow")[chart] + self._step, 0).astype(np.int32)
        return Reach(costs, self._here, blocked=self._occupied)

    def route(self, goal: Point) -> Route:
        world, path = self._world, self._reach.path_to(goal)
        spent = [(self._reach.cost(point) or 0) - min(n, self._glide) * self._step for n, point in enumerate(path, 1)]
        shut = (n for n, (x, y) in enumerate(path) if world.terrain.palette.tiles[world.chart[y, x]].solid)
        now = min(sum(cost <= max(0, self._points) for cost in spent), next(shut, len(path)))
        risks: list[Risk | None] = [*danger.along(world, self._me, path[:now]), *[None] * (len(path) - now)]
        gets_away = 1.0
        for holder in movement.holders(world, self._me, self._here, path[0]) if path else ():
            gets_away *= world.rules.contest(world, "break_away", self._me, holder)
        return Route(list(map(Leg, path, spent, risks)), gets_away)

    @cached_property
    def acting(self) -> Risk:
        """Of doing anything on the spot."""
        return danger.along(self._world, self._me, [self._here])[0] if self._foes else Risk()

    @cached_property
    def next_steps(self) -> dict[Point, Risk]:
        world = self._world
        if not any(world.get(foe, Budget).points or not detection.sees(world, foe, self._me) for foe in self._foes):
            return {}
        free = (
            point for point in neighbours(self._here) if world.terrain.is_open(point) and point not in self._occupied
        )
        return {point: danger.along(world, self._me, [point])[0] for point in free}

    @property
    def attack_cost(self) -> int:
        return reactions.attack_cost(self._world, self._me)

    def arc(self, toward: Point) -> list[Point]:
        """The tiles in sight that watching this way would cover."""
        direction, seen = offset(self._here, toward), points_of(self._world.terrain.sight.field(self._here))
        return [point for point in seen if point != self._here and reactions.in_arc(direction, self._here, point)]

    def exposure(self, point: Point) -> dict[Entity, float]:
        return danger.standing(self._world, self._me, point)

    def overlay(self, kind: Overlay) -> dict[Point, float]:
        """A figure for each tile in reach this turn: a chance, the least cover, or the AP to get there."""
        world, free = self._world, self._glide * self._step
        xs, ys, costs = self._reach.within(self._points + free)
        points = list(zip(xs.tolist(), ys.tolist(), strict=True))
        if kind == "reach":
            return dict(zip(points, np.maximum(0, costs - free).tolist(), strict=True))
        if kind == "sight":
            return {point: self._seen_at(point) for point in points}
        spared, cover = np.ones(len(points)), np.full(len(points), 3)
        for foe in self._foes:
            line = world.terrain.firing.lines(world.where(foe), xs, ys)
            threat = world.rules.threat(world, foe, self._me, world.get(self._me, Actor).stance)
            if threat.ranged:
                spared *= 1 - threat.hit.take(line.outward) * line.clear
            else:
                spared *= 1 - threat.hit[0, 1] * (line.apart <= danger.charge_range(world, foe))
            cover = np.minimum(cover, np.where(line.clear, line.tile_cover * (line.apart > 1), 3))
        return dict(zip(points, (1 - spared if kind == "danger" else cover).tolist(), strict=True))

    def _seen_at(self, point: Point) -> float:
        world, hidden = self._world, 1.0
        for foe in (foe for foe in self._foes if detection.in_view(world, foe, self._me, point)):
            mind = world.get(foe, Mind)
            if (contact := mind.contacts.get(self._me)) and detection.is_fresh(world, contact):
                return 1.0
            chance = detection.notice_chance(world, foe, self._me, point)
            hidden *= 1 - detection.further_chance(chance, mind.glances.get(self._me, 0.0))
        return 1 - hidden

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
                return "Get everyone to the green tiles"
            case "hold" if goal.overrun:
                return "The enemy is on the green tiles! Retake them now"
            case "hold":
                return f"Hold the green tiles for {goal.rounds} more round{'s' * (goal.rounds != 1)}"
            case "steal":
                return f"Bring the {find_gear(world.content, goal.item or '').name} to the green tiles"
            case "sabotage":
                return f"Blow up the green targets: {sum(world.terrain.tile(point).solid for point in goal.zone)} left"
            case "rescue" if any(world.get(subject, Actor).state == "bound" for subject in goal.subjects):
                return f"Step next to {names} to free them"
            case _:
                return f"Bring {names} to the green tiles"
