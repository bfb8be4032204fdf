"""The view's tactical half: routes with their risks, overlays, and objectives. All from what the player knows."""

from functools import cached_property, lru_cache
from itertools import accumulate, pairwise
from typing import Literal, NamedTuple, get_args

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from wildlands.combat.ground import footing
from wildlands.combat.ground.hazards import HazardMap
from wildlands.content.kinds.gear import find_gear
from wildlands.content.kinds.maps import Tile, relief
from wildlands.core.grammar import counted
from wildlands.core.grid.cover import OUT_OF_SIGHT
from wildlands.core.grid.paths import Reach
from wildlands.core.grid.points import DIRECTIONS, Ints, Mask, Point, distance, neighbours, offset, points_of
from wildlands.core.grid.ways import Ways
from wildlands.game.view import coming
from wildlands.game.view.hazards import Hazards
from wildlands.sim.components import ActionPoints, Actor, Entity, Goal, Identity
from wildlands.sim.danger import Risk
from wildlands.sim.obstacles import bars
from wildlands.sim.systems import action_points, detection, limits, movement, objectives, reactions
from wildlands.sim.terrain import Palette
from wildlands.sim.world import UNCHARTED, World

Overlay = Literal["danger", "cover", "sight", "reach"]
OVERLAYS: tuple[Overlay, ...] = get_args(Overlay)
_FRIEND_DETOUR = 3  # AP that a route would sooner spend than change places with a friend
_CAMERA_DETOUR = 20  # AP that a route would sooner spend than cross one tile of a camera's cone
_BAR_DETOUR = 200  # AP that a route would sooner spend than come to a barred door, which may not open


class Leg(NamedTuple):
    """One step of a route."""

    point: Point
    spent: int  # AP, up to and including this step
    risk: Risk | None  # None past the end of this turn, or past a shut door or a drop


class Route(NamedTuple):
    """The way to a tile, as the move preview shows it."""

    legs: list[Leg]
    gets_away: float  # from the enemies next to the start
    swaps: list[str]  # the friends whom it changes places with
    drops: list[str]  # the cost and the risk of each


class Objective(NamedTuple):
    """A scenario's goal in words, with how it stands and the tiles that it concerns."""

    text: str
    progress: objectives.Progress
    zone: list[Point]


@lru_cache(maxsize=2)
def _ways_on(palette: Palette, chart: bytes, shape: tuple[int, ...], drop: int) -> Ways:
    """A view lasts for one command, but most commands leave the chart as it was. So this is kept between views."""
    return relief(palette.tiles, np.frombuffer(chart, np.int16).reshape(shape)).ways(drop)


class Tactics:
    """Finds routes and overlays for one member of the party, over the map as the party remembers it.

    `blocked` holds the tiles of enemies, and `friends` the names of others by their tiles.
    """

    def __init__(
        self,
        world: World,
        me: Entity,
        hazards: Hazards,
        blocked: list[Point],
        friends: dict[Point, str],
        hazard_map: HazardMap,
    ) -> None:
        self._world = world
        self._me = me
        self._here = world.where(me)
        self._hazards = hazards
        self._blocked = blocked
        self._friends = friends
        self._hazard_map = hazard_map
        self._routes: dict[Point, Route] = {}
        self._free_steps = world.get(me, ActionPoints).glide
        self._step_cost = world.rules.price(world, me, "step").points
        if world.clock.fighting:
            self._points = action_points.spare(world, me)
        else:
            self._points = world.rules.allowance(world, me).points
        if limits.forbids_on_turn(world, me, "move"):
            self._points = 0
            self._free_steps = 0

    @cached_property
    def _costs(self) -> Ints:
        """The AP to enter each tile of the map as it is remembered. A tile that cannot be entered has 0."""
        palette = self._world.terrain.palette
        chart = self._world.chart
        passable = palette.column("passable")[chart] & (chart != UNCHARTED)
        return np.where(passable, palette.column("slow")[chart] + self._step_cost, 0).astype(np.int32)

    @cached_property
    def _wary_costs(self) -> Ints:
        """What routes are chosen by, so that they go round hazards, cameras and barred doors."""
        costs = self._hazard_map.wary(self._costs).copy()
        for x, y in self._hazards.filmed:
            if costs[y, x]:
                costs[y, x] += _CAMERA_DETOUR
        for x, y in self._barred_doors:
            can_lift_the_bar = distance(self._here, (x, y)) <= 1 and not bars.keeps_out(self._world, (x, y), self._here)
            if not can_lift_the_bar:
                costs[y, x] += _BAR_DETOUR
        return costs

    @cached_property
    def _barred_doors(self) -> list[Point]:
        chart = self._world.chart
        return points_of(self._world.terrain.palette.column("barred")[chart] & (chart != UNCHARTED))

    def _charted_ways(self, drop: int) -> Ways:
        chart = self._world.chart
        return _ways_on(self._world.terrain.palette, chart.astype(np.int16).tobytes(), chart.shape, drop)

    @cached_property
    def _moves(self) -> Ways:
        """The ladders, drops and vaults of the map as it is remembered, with the AP that each adds."""
        return self._charted_ways(self._world.tuning.drop_ap)

    @cached_property
    def ways(self) -> Ways:
        """What routes are chosen by, so that they prefer a ladder to a drop."""
        return self._charted_ways(self._world.terrain.palette.wary_drop)

    def destination(self, direction: Point) -> Point:
        """Returns the tile that a step this way makes for, which for a vault is two tiles off."""
        return movement.destination(self._world.terrain, self._here, direction)

    @property
    def can_vault(self) -> bool:
        """Whether there is something to vault from here."""
        return any(distance(self._here, self.destination(direction)) > 1 for direction in DIRECTIONS)

    @property
    def could_shove_to_harm(self) -> bool:
        """Whether an enemy in reach has something worse than plain ground behind them. Only STEN has shoves."""
        return any(footing.harmful_shoves(self._world, self._me))

    @property
    def swim_strain(self) -> int:
        """The strain that each tile of deep water would cost."""
        return footing.swim_strain(self._world, self._me) if self._world.rules.fieldcraft else 0

    def is_below(self, point: Point) -> bool:
        """Whether the mover is a level below this tile."""
        return self._world.terrain.rise(self._here, point) < 0

    def about_drop(self, start: Point, goal: Point) -> str | None:
        """Returns what a step between these tiles costs and risks, if it is a drop."""
        world = self._world
        terrain = world.terrain
        if not (terrain.is_open(goal) and terrain.is_drop(start, goal)):
            return None
        cost = self._step_cost + terrain.tile(goal).slow + world.tuning.drop_ap
        risk = world.rules.fieldcraft.landing(world, self._me, goal) if world.rules.fieldcraft else ""
        return f"A drop, {cost} AP: {risk or 'a safe landing'}."

    def _reach_around_friends(self, costs: Ints, ways: Ways) -> Reach:
        return Reach(costs, self._here, blocked=[*self._blocked, *self._friends], ways=ways)

    @cached_property
    def _way_round_friends(self) -> Reach:
        return self._reach_around_friends(self._wary_costs, self.ways)

    @cached_property
    def _way_through_friends(self) -> Reach:
        return Reach(self._wary_costs, self._here, blocked=self._blocked, ways=self.ways)

    def _path_to(self, goal: Point) -> list[Point]:
        """Returns a path that goes round friends, unless that is much further than changing places with one."""
        around = self._way_round_friends
        through = self._way_through_friends
        cost_around = around.cost(goal)
        cost_through = through.cost(goal) or 0
        if cost_around is not None and cost_around - cost_through <= _FRIEND_DETOUR:
            return around.path_to(goal)
        return through.path_to(goal)

    def way_beside(self, point: Point) -> list[Point]:
        """Returns a path to the nearest tile next to a point. The point itself may be part of a wall."""
        reach = self._way_through_friends
        candidates = []
        for beside in neighbours(point):
            cost = reach.cost(beside)
            if cost:
                candidates.append((cost, beside))
        if not candidates:
            return []
        _, nearest = min(candidates)
        return self._path_to(nearest)

    def is_barred(self, path: list[Point]) -> bool:
        """Says whether a path comes to a barred door from the side on which the bar cannot be lifted."""
        moves = pairwise([self._here, *path])
        return any(step in self._barred_doors and bars.keeps_out(self._world, step, start) for start, step in moves)

    def way_to_the_unknown(self, shunned: Mask) -> list[Point]:
        """Returns a path to the nearest known ground that borders on unknown. It avoids `shunned` tiles."""
        unknown = np.pad(self._world.chart == UNCHARTED, 1)
        borders = np.asarray(sliding_window_view(unknown, (3, 3)).any(axis=(2, 3)))
        x, y = self._here
        borders[y, x] = False
        if self._hazard_map:
            borders &= self._hazard_map.passing == 0  # Nothing is worth exploring that hurts to stand in.
        costs = np.where(shunned, 0, self._wary_costs)
        shut = [door for door in self._barred_doors if bars.keeps_out(self._world, door, self._here)]
        return Reach(costs, self._here, blocked=[*self._blocked, *shut], ways=self.ways).path_to_nearest(borders)

    def _spent_along(self, path: list[Point]) -> list[int]:
        moves = pairwise([self._here, *path])
        costs = [self._costs.item(y, x) + (self._moves.toll(start, (x, y)) or 0) for start, (x, y) in moves]
        for step in range(min(self._free_steps, len(path))):
            costs[step] -= self._step_cost
        return list(accumulate(costs))

    def _charted_tile(self, point: Point) -> Tile:
        x, y = point
        return self._world.terrain.palette.tiles[self._world.chart.item(y, x)]

    def walked_at_once(self, path: list[Point]) -> list[Point]:
        """Returns the part of a path that one walk covers. In a fight, that is as much as this turn's AP pay for."""
        world = self._world
        if not world.clock.fighting:
            return path
        steps = []
        spent_on_doors = 0
        for (x, y), spent in zip(path, self._spent_along(path), strict=True):
            if self._charted_tile((x, y)).opens_to:
                # Opening it, and then stepping through, take the place of its cost on the map.
                opening = world.rules.price(world, self._me, "door").points
                spent_on_doors += opening + self._step_cost - self._costs.item(y, x)
            if spent + spent_on_doors > max(0, self._points):
                break
            steps.append((x, y))
        return steps

    def route(self, goal: Point) -> Route:
        """Returns the way to a tile, with the cost and the risk of each step. It has no legs if there is no way."""
        if goal not in self._routes:
            self._routes[goal] = self._find_route(goal)
        return self._routes[goal]

    def _find_route(self, goal: Point) -> Route:
        path = self._path_to(goal)
        spent = self._spent_along(path)
        affordable = len([cost for cost in spent if cost <= max(0, self._points)])
        doors = (step for step, point in enumerate(path) if self._charted_tile(point).solid)
        moves = enumerate(pairwise([self._here, *path]), 1)
        drops = {steps: warning for steps, move in moves if (warning := self.about_drop(*move))}
        # What follows a drop depends on how they land.
        foreseeable = min(affordable, next(doors, len(path)), *drops)
        risks = self._hazards.along(path[:foreseeable])
        legs = []
        for step, point in enumerate(path):
            legs.append(Leg(point, spent[step], risks[step] if step < foreseeable else None))
        gets_away = self._chance_to_get_away(path[0]) if path else 1.0
        swaps = [self._friends[point] for point in path if point in self._friends]
        return Route(legs, gets_away, swaps, list(drops.values()))

    def _chance_to_get_away(self, first_step: Point) -> float:
        world = self._world
        chance = 1.0
        for holder in movement.holders(world, self._me, self._here, first_step):
            chance *= world.rules.contest(world, "break_away", self._me, holder)
        return chance

    @cached_property
    def acting(self) -> Risk:
        """The risk of doing anything on the spot."""
        return self._hazards.along([self._here])[0]

    @cached_property
    def next_steps(self) -> dict[Point, Risk]:
        """The risk of a step to each free tile nearby. It is empty when no enemy could newly notice or react."""
        world = self._world
        may_answer = any(
            world.get(enemy, ActionPoints).points or not detection.sees(world, enemy, self._me)
            for enemy in self._hazards.seen
        )
        if not (may_answer or self._hazards.unseen or self._hazards.filmed):
            return {}
        terrain = world.terrain
        goals = (self.destination(direction) for direction in DIRECTIONS)
        allowed = (goal for goal in goals if terrain.is_open(goal) and terrain.moves.toll(self._here, goal) is not None)
        free = [goal for goal in allowed if goal not in self._blocked]
        return dict(zip(free, self._hazards.of_single_steps(free), strict=True))

    @property
    def attack_cost(self) -> int:
        """The AP that must be held back to react with an attack."""
        return reactions.attack_cost(self._world, self._me)

    def arc(self, toward: Point) -> list[Point]:
        """The tiles in sight that watching this way would cover."""
        direction = offset(self._here, toward)
        seen = points_of(self._world.terrain.sight.field(self._here))
        return [point for point in seen if point != self._here and reactions.in_arc(direction, self._here, point)]

    def steps_to(self, point: Point) -> int:
        """The steps of a walk that count toward running. There are none for a tile beyond this turn's reach."""
        path = self._path_to(point)
        if not path or self._spent_along(path)[-1] > self._points:
            return 0
        return max(0, len(path) - self._free_steps)

    def is_run(self, point: Point) -> bool:
        """Whether a shot in this turn, after walking to this tile, would be fired on the run."""
        world = self._world
        fieldcraft = world.rules.fieldcraft
        if (
            fieldcraft is None
            or not world.clock.fighting
            or not world.rules.threat(world, self._me, self._me, "standing").ranged
        ):
            return False
        return self.steps_to(point) > fieldcraft.steady_steps(world, self._me)

    def overlay(self, kind: Overlay) -> dict[Point, float]:
        """A figure for each tile in reach this turn: a chance, the least cover, or the AP to get there."""
        free = self._free_steps * self._step_cost
        xs, ys, costs = self._reach_around_friends(self._costs, self._moves).within(self._points + free)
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
        """Every goal of the scenario, including the enemy's."""
        found = []
        for _, goal in self._world.each(Goal):
            text = self._wording(goal)
            if not self._is_ours(goal):
                text = f"They must: {text}"
            found.append(Objective(text, objectives.progress(self._world, goal), goal.zone))
        return found

    @cached_property
    def coming(self) -> list[coming.Warned]:
        """The scripted events that the player has been warned of, the soonest first."""
        return coming.warnings(self._world)

    def _is_ours(self, goal: Goal) -> bool:
        return goal.side == self._world.get(self._me, Actor).side

    def _why_hold_is_stopped(self, goal: Goal) -> str:
        world = self._world
        if self._is_ours(goal) and any(point in goal.zone for point in self._blocked):
            return ". Stopped: an enemy is on them"
        if not any(world.where(member) in goal.zone for member in objectives.members(world, goal)):
            return ". Stopped: nobody is on them"
        return ""

    def _wording(self, goal: Goal) -> str:
        world = self._world
        names = " and ".join(world.get(subject, Identity).name for subject in goal.subjects)
        match goal.kind:
            case "escape":
                return "Get all who can walk to the green tiles"
            case "hold" if goal.overrun:
                return "The enemy is on the green tiles! Retake them now"
            case "hold":
                return f"Hold the green tiles for {counted(goal.rounds, 'more round')}{self._why_hold_is_stopped(goal)}"
            case "steal":
                return f"Bring the {find_gear(world.content, goal.item or '').name} to the green tiles"
            case "sabotage":
                standing = [point for point in goal.zone if world.terrain.tile(point).solid]
                return f"Blow up the green targets: {len(standing)} left"
            case "rescue" if any(world.get(subject, Actor).state == "bound" for subject in goal.subjects):
                return f"Free {names}: step to the next tile"
            case _:
                return f"Bring {names} to the green tiles"
