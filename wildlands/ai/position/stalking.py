"""Closing on a gun with nothing but a hand weapon: from cover to cover, and the last stretch in one rush."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from wildlands.ai import tie_breaks
from wildlands.ai.combat import threats, weapon_upkeep
from wildlands.ai.known_enemies import KnownEnemy
from wildlands.ai.walking import occupied_tiles
from wildlands.combat.melee import moves
from wildlands.content.kinds.people import Archetype
from wildlands.content.kinds.tuning import AiTuning
from wildlands.core.grid.paths import Reach
from wildlands.core.grid.points import Floats, Point, distance
from wildlands.sim import danger
from wildlands.sim.acts import tried
from wildlands.sim.commands import Command
from wildlands.sim.components import ActionPoints, AiMemory, Entity
from wildlands.sim.systems import limits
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
    dangers = _danger_maps(world, actor, gunmen)
    reload_is_near = any(_is_nearly_empty(world, enemy) for enemy in gunmen)
    restlessness = threats.restlessness(world, actor, _PATIENCE_FOR_A_RELOAD if reload_is_near else _PATIENCE)
    caution = archetype.caution / (1 + restlessness)
    step_worth = _STEP_WORTH * (1 + restlessness) * archetype.eagerness
    blow = world.rules.threat(world, actor, quarry.entity, "standing")
    blow_next_turn = world.content.tuning(AiTuning).next_turn * blow.best
    points_to_spare = world.rules.allowance(world, actor).points - blow.price.points
    rush_steps = points_to_spare // limits.step_cost(world, actor) + blow.steps
    free_steps = _free_steps(world, actor, quarry.entity)

    def score(stop: _Stop, steps_to_go: int) -> float:
        this_turn = 0.0
        if quarry.fresh and not world.terrain.is_ledge_between(stop.point, quarry.contact.point):
            blows = threats.attacks_in(ActionPoints(stop.points_left), blow.price)
            apart = min(distance(stop.point, quarry.contact.point), blow.worth.shape[1] - 1)
            this_turn = blow.repeated.item(blows, 0, apart)
        prospects = blow_next_turn if steps_to_go <= rush_steps else 0.0
        prospects -= step_worth * steps_to_go

        x, y = stop.point
        if_quarry_stands = prospects - caution * dangers.staying.item(y, x)
        if_arrived = archetype.aggression * this_turn + (1 - this_turn) * if_quarry_stands
        # Being shot down must never look better than a long walk.
        cost_if_shot = caution + max(0.0, -prospects)
        return stop.survival * if_arrived - (1 - stop.survival) * cost_if_shot

    best = None
    best_score = -np.inf
    for route in _routes(world, actor, quarry.contact.point, dangers.passing):
        for stop in _stops(world, actor, route, dangers.passing, free_steps):
            stop_score = score(stop, steps_to_go=len(route) - stop.steps)
            if stop_score > best_score:
                best = route[: stop.steps]
                best_score = stop_score
    return best


def _danger_maps(world: World, actor: Entity, gunmen: list[KnownEnemy]) -> _DangerMaps:
    terrain = world.terrain
    xs, ys, _ = terrain.walk_from(world.where(actor), _STALKING_RANGE).within()
    passing = np.zeros(terrain.kinds.shape)
    staying = np.zeros(terrain.kinds.shape)
    for enemy in gunmen:
        lines = terrain.firing.lines(enemy.contact.point, xs, ys)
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
        route = tie_breaks.path(world, Reach(costs, here, _STALKING_RANGE, blocked, ways), goal)
        if route:
            yield route[:-1]


def _stops(world: World, actor: Entity, route: list[Point], passing_danger: Floats, free_steps: int) -> Iterator[_Stop]:
    """Yields each place on a route that this turn can reach, beginning with where the actor stands."""
    budget = world.get(actor, ActionPoints)
    points = budget.points
    survival = 1.0
    yield _Stop(world.where(actor), 0, points, survival)

    dashing = budget.glide > 0
    free_steps_left = free_steps
    before = world.where(actor)
    for steps, (x, y) in enumerate(route, 1):
        exposure = passing_danger.item(y, x)
        # Free steps are kept for the first open ground, or else for the end of the route.
        if exposure or len(route) - steps < free_steps:
            dashing = True
        if dashing and free_steps_left:
            free_steps_left -= 1
        else:
            points -= limits.step_cost(world, actor)
            survival = min(survival, 1 - exposure)  # a gunman has the AP for one good shot, not one for each step

        tile = world.terrain.tile((x, y))
        points -= tile.slow + (world.terrain.moves.toll(before, (x, y)) or 0)
        before = x, y
        if tile.solid:
            points -= 1  # to open the door
        if points < 0:
            return
        yield _Stop((x, y), steps, points, survival)


def footwork(world: World, actor: Entity, gunmen: list[KnownEnemy]) -> Iterator[Command]:
    """Yields the stances that help before a step into a gun's sight, or before the last few steps of a rush."""
    here = world.where(actor)
    ahead = [point for point in world.get(actor, AiMemory).path if point != here]
    if not ahead:
        return
    watchers = (enemy for enemy in gunmen if world.terrain.sight.sees(enemy.contact.point, ahead[0]))
    exposed = any(threats.readiness(world, actor, enemy) for enemy in watchers)
    has_points_to_spare = world.get(actor, ActionPoints).points - len(ahead) >= _POINTS_TO_SPARE

    stances = moves.readiness(world, actor, gunmen[0].entity)
    for stance in sorted(stances, key=lambda stance: (-stance.steps, -stance.slips)):
        finishes_rush = len(ahead) <= stance.steps and not has_points_to_spare
        should_dash = stance.steps and (exposed or finishes_rush)
        should_dodge = stance.slips and exposed and has_points_to_spare
        if should_dash or should_dodge:
            yield stance.command
