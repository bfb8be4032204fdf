"""Closing on a gun with nothing but a hand weapon: from cover to cover, and the last stretch in one rush."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from wildlands.ai import tie_breaks
from wildlands.ai.combat import threats, weapon_upkeep
from wildlands.ai.known_enemies import KnownEnemy
from wildlands.ai.walking import cost_of_getting_up, follow_path, occupied_tiles
from wildlands.combat.defences import defences_of
from wildlands.combat.melee import moves
from wildlands.content.kinds.people import Archetype
from wildlands.content.kinds.tuning import AiTuning
from wildlands.core.grid.paths import Reach
from wildlands.core.grid.points import Floats, Point, distance, line
from wildlands.sim import danger
from wildlands.sim.acts import tried
from wildlands.sim.commands import Command, TakeStance
from wildlands.sim.components import ActionPoints, AiMemory, Entity
from wildlands.sim.ruleset import MOST_ATTACKS
from wildlands.sim.systems import limits
from wildlands.sim.terrain import Terrain
from wildlands.sim.world import World

_STALKING_RANGE = 30  # tiles, within which a way is looked for
_DETOURS = (0, 3, 12)  # the AP that one exposed tile is worth avoiding, for each way that is tried
_POINT_BLANK_SHOTS = 2  # that a gunman gets at someone who ends a turn beside them
_STEP_WORTH = 0.012  # of being one step nearer
_PATIENCE = 2  # turns
_PATIENCE_FOR_A_RELOAD = 5
_NEARLY_EMPTY = 2  # rounds
_POINTS_TO_SPARE = 5  # AP that will pay for footwork and a blow


class _DangerMaps(NamedTuple):
    """For each tile of the map, what the known guns would do to someone there."""

    passing: Floats  # by reaction
    staying: Floats  # in their next turn


class _Stop(NamedTuple):
    """A place on the way at which the stalker could end their move."""

    point: Point
    steps: int  # taken to get there
    points_left: int
    survival: float  # the chance of not being shot down on the way


class Approach(NamedTuple):
    """A move toward the quarry."""

    path: list[Point]  # for this turn
    route: list[Point]  # all the way
    score: float


def gunmen_to_stalk(world: World, actor: Entity, archetype: Archetype, known: list[KnownEnemy]) -> list[KnownEnemy]:
    """Returns the enemies with guns. There are none for an actor with a gun, no caution, or an enemy in reach."""
    if not archetype.caution or threats.has_gun(world, actor):
        return []
    nearest = known[0].contact
    if not nearest.exact or not 1 < distance(world.where(actor), nearest.point) < _STALKING_RANGE:
        return []
    located = (enemy for enemy in known if enemy.contact.exact)
    return [enemy for enemy in located if world.rules.threat(world, enemy.entity, actor, "standing").ranged]


def is_stranded(world: World, actor: Entity, archetype: Archetype, known: list[KnownEnemy]) -> bool:
    """Returns whether the actor is in view of guns that are too far to rush this turn, and cannot fire just now."""
    in_view = [enemy for enemy in gunmen_to_stalk(world, actor, archetype, known) if enemy.contact.seen]
    if not in_view:
        return False
    here = world.where(actor)
    charge_range = danger.charge_range(world, actor)
    if any(distance(here, enemy.contact.point) <= charge_range for enemy in in_view):
        return False
    return not any(threats.readiness(world, actor, enemy) for enemy in in_view)


def best_path(
    world: World, actor: Entity, archetype: Archetype, quarry: KnownEnemy, gunmen: list[KnownEnemy]
) -> list[Point] | None:
    """Returns the way to the best stop on any of a few routes to the quarry, or None if there is no route."""
    points = world.get(actor, ActionPoints).points
    approach = Stalk(world, actor, archetype, quarry, gunmen).best_approach(world.terrain, points)
    return approach.path if approach else None


class Stalk:
    """One turn of closing on a quarry, under the guns of all the known gunmen."""

    def __init__(
        self, world: World, actor: Entity, archetype: Archetype, quarry: KnownEnemy, gunmen: list[KnownEnemy]
    ) -> None:
        self._world = world
        self._actor = actor
        self._aggression = archetype.aggression
        self._quarry = quarry
        self._gunmen = gunmen
        reload_is_near = any(_is_nearly_empty(world, enemy) for enemy in gunmen)
        restlessness = threats.restlessness(world, actor, _PATIENCE_FOR_A_RELOAD if reload_is_near else _PATIENCE)
        self._caution = archetype.caution / (1 + restlessness)
        self._step_worth = _STEP_WORTH * (1 + restlessness) * archetype.eagerness
        self._blow = world.rules.threat(world, actor, quarry.entity, "standing")
        self._charges = moves.charges(world, actor)
        self._free_steps = _free_steps(world, actor, quarry.entity)
        points_to_spare = world.rules.allowance(world, actor).points - self._blow.price.points
        self._rush_steps = points_to_spare // limits.step_cost(world, actor) + self._blow.steps

    def best_approach(self, air: Terrain, points: int) -> Approach | None:
        """Returns the best move that so many AP can buy. `air` is the terrain, with any smoke that is supposed."""
        world, actor = self._world, self._actor
        dangers = _danger_maps(world, actor, self._gunmen, air)
        best = None
        for route in _routes(world, actor, self._quarry.contact.point, dangers.passing):
            for stop in _stops(world, actor, route, dangers.passing, points, self._free_steps):
                score = self._score(stop, len(route) - stop.steps, dangers.staying, air)
                if best is None or score > best.score:
                    best = Approach(route[: stop.steps], route, score)
        return best

    def _score(self, stop: _Stop, steps_to_go: int, staying_danger: Floats, air: Terrain) -> float:
        this_turn = self._attack_from(stop, air)
        prospects = -self._step_worth * steps_to_go
        if steps_to_go <= self._rush_steps:
            prospects += self._world.content.tuning(AiTuning).next_turn * self._blow.best

        x, y = stop.point
        if_quarry_stands = prospects - self._caution * staying_danger.item(y, x)
        if_arrived = self._aggression * this_turn + (1 - this_turn) * if_quarry_stands
        # Being shot down must never look better than a long walk.
        cost_if_shot = self._caution + max(0.0, -prospects)
        return stop.survival * if_arrived - (1 - stop.survival) * cost_if_shot

    def _attack_from(self, stop: _Stop, air: Terrain) -> float:
        """Returns what the AP that are left at a stop could do, by blows or by a charge."""
        there = self._quarry.contact.point
        if not self._quarry.fresh or air.is_ledge_between(stop.point, there):
            return 0.0
        blow = self._blow
        apart = min(distance(stop.point, there), blow.worth.shape[1] - 1)
        points = stop.points_left
        for charge in self._charges:
            if 1 < apart <= charge.reach and charge.points <= points and _has_clear_run(air, stop.point, there):
                blows_after = threats.attacks_in(ActionPoints(points - charge.points), blow.price)
                return blow.repeated.item(min(MOST_ATTACKS, 1 + blows_after), 0, 1)
        return blow.repeated.item(threats.attacks_in(ActionPoints(points), blow.price), 0, apart)


def _has_clear_run(air: Terrain, start: Point, target: Point) -> bool:
    run = line(start, target)[:-1]
    is_firm = all(air.is_open(point) and not air.rise(start, point) and not air.tile(point).deep for point in run)
    return is_firm and air.sight.sees(start, target)


def _danger_maps(world: World, actor: Entity, gunmen: list[KnownEnemy], air: Terrain) -> _DangerMaps:
    terrain = world.terrain
    xs, ys, _ = terrain.walk_from(world.where(actor), _STALKING_RANGE).within()
    passing = np.zeros(terrain.kinds.shape)
    staying = np.zeros(terrain.kinds.shape)
    for enemy in gunmen:
        lines = air.firing.lines(enemy.contact.point, xs, ys)
        passing[ys, xs] += threats.reaction_danger(world, actor, enemy, lines, xs, ys)
        harm = threats.danger_from(world, actor, enemy, "crouched").on_tiles(lines)
        threat = world.rules.threat(world, enemy.entity, actor, "standing")
        point_blank = threat.repeated.item(_POINT_BLANK_SHOTS, 0, 1)
        staying[ys, xs] += np.where(lines.apart <= 1, point_blank, harm)
    return _DangerMaps(np.minimum(passing, 1), np.minimum(staying, 1))


def _is_nearly_empty(world: World, enemy: KnownEnemy) -> bool:
    if not enemy.contact.seen:
        return False
    gun = weapon_upkeep.held_weapon(world, enemy.entity)
    return gun is not None and len(gun.rounds) <= _NEARLY_EMPTY


def _free_steps(world: World, actor: Entity, quarry: Entity) -> int:
    """Returns how many steps that cost nothing and draw no reaction the actor has, or could get from a stance."""
    if in_hand := world.get(actor, ActionPoints).glide:
        return in_hand
    stances = moves.readiness(world, actor, quarry)
    dashes = [stance for stance in stances if stance.steps and tried(world, actor, stance.command)]
    return max((dash.steps for dash in dashes), default=0)


def _routes(world: World, actor: Entity, goal: Point, passing_danger: Floats) -> Iterator[list[Point]]:
    """Yields routes that end beside the goal, from the shortest to the most hidden."""
    here = world.where(actor)
    walking_costs = world.terrain.costs(1)
    blocked = [point for point in occupied_tiles(world, actor) if point != goal]
    ways = world.terrain.ways.without_vaults_to(goal)
    for detour in _DETOURS:
        with_danger = walking_costs + np.rint(detour * passing_danger)
        costs = np.where(walking_costs, with_danger, 0).astype(np.int32)  # a cost of 0 is a wall, and stays one
        route = tie_breaks.path(world, Reach(costs, here, _STALKING_RANGE, blocked, ways, goal), goal)
        if route:
            yield route[:-1]


def _stops(
    world: World, actor: Entity, route: list[Point], passing_danger: Floats, points: int, free_steps: int
) -> Iterator[_Stop]:
    """Yields each place on a route that so many AP can reach, beginning with where the actor stands."""
    survival = 1.0
    yield _Stop(world.where(actor), 0, points, survival)

    points -= cost_of_getting_up(world, actor)
    dashing = world.get(actor, ActionPoints).glide > 0
    free_steps_left = free_steps
    before = world.where(actor)
    for steps, (x, y) in enumerate(route, 1):
        tile = world.terrain.tile((x, y))
        exposure = passing_danger.item(y, x)
        if tile.solid and steps < len(route):
            # A shut door hides its own doorway. Once it is open, that is as exposed as the tile beyond.
            beyond_x, beyond_y = route[steps]
            exposure = passing_danger.item(beyond_y, beyond_x)
        # Free steps are kept for the first open ground, or else for the end of the route.
        if exposure or len(route) - steps < free_steps:
            dashing = True
        if dashing and free_steps_left:
            free_steps_left -= 1
        else:
            points -= limits.step_cost(world, actor)
            survival = min(survival, 1 - exposure)  # a gunman has the AP for one good shot, not one for each step

        toll = world.terrain.moves.toll(before, (x, y)) or 0
        points -= tile.slow + toll
        before = x, y
        if tile.solid:
            points -= 1  # to open the door
        if points < 0:
            return
        yield _Stop((x, y), steps, points, survival)


def is_covered(world: World, actor: Entity, gunmen: list[KnownEnemy], point: Point) -> bool:
    """Returns whether any of the gunmen may have a shot ready for someone on this tile."""
    watchers = (enemy for enemy in gunmen if world.terrain.sight.sees(enemy.contact.point, point))
    return any(threats.readiness(world, actor, enemy) for enemy in watchers)


def advance(world: World, actor: Entity, gunmen: list[KnownEnemy]) -> Iterator[Command]:
    """Yields the footwork and the next step along the actor's path."""
    yield from _footwork(world, actor, gunmen)
    # To stand up would draw the shot that a free step does not, so it waits until they are used.
    stays_low = world.get(actor, ActionPoints).glide > 0
    for command in follow_path(world, actor):
        if not (stays_low and isinstance(command, TakeStance)):
            yield command


def _footwork(world: World, actor: Entity, gunmen: list[KnownEnemy]) -> Iterator[Command]:
    """Yields the stances that help before a step into a gun's sight, or before the last few steps of a rush."""
    here = world.where(actor)
    ahead = [point for point in world.get(actor, AiMemory).path if point != here]
    if not ahead:
        return
    exposed = is_covered(world, actor, gunmen, ahead[0])
    walk = sum(1 + world.terrain.tile(point).slow for point in ahead)
    has_points_to_spare = world.get(actor, ActionPoints).points - walk >= _POINTS_TO_SPARE
    slips_already = defences_of(world, actor).evasion.slips if world.rules.fieldcraft else 0.0

    stances = moves.readiness(world, actor, gunmen[0].entity)
    for stance in sorted(stances, key=lambda stance: (-stance.steps, -stance.slips)):
        finishes_rush = len(ahead) <= stance.steps and not has_points_to_spare
        should_dash = stance.steps and (exposed or finishes_rush)
        should_dodge = stance.slips > slips_already and exposed and has_points_to_spare
        if should_dash or should_dodge:
            yield stance.command
