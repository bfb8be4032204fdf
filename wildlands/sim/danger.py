"""The danger preview: exact chances along a path, from enemies who are in view.

Each enemy is followed on their own. That is exact, and not an estimate, because nobody shouts outside their own turn,
and every figure is for the first time that something happens, before any hit has changed the mover.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from math import fsum, prod
from typing import NamedTuple

import numpy as np

from wildlands.core.grid.paths import Reach
from wildlands.core.grid.points import Floats, Ints, Mask, Point, distance
from wildlands.sim.components import ActionPoints, Actor, Awareness, Entity, UnderFire
from wildlands.sim.systems import attacks, detection, lighting, limits, reactions
from wildlands.sim.world import World


class Risk(NamedTuple):
    """The chance that each has happened at least once, by the end of some step."""

    noticed: float = 0.0  # by someone who did not already know where the mover was
    fired_on: float = 0.0
    hit: float = 0.0


def combined(risks: Sequence[Risk]) -> Risk:
    """The risk from several enemies, given the risk from each."""
    return Risk(*(1 - prod(1 - chance for chance in chances) for chances in zip(*risks, strict=True)))


def along(world: World, mover: Entity, path: Sequence[Point], enemies: Iterable[Entity]) -> list[Risk]:
    """One risk for each step. For an act on the spot, the path is the tile where they stand."""
    by_enemy = [list(_risks_from(world, enemy, mover, path)) for enemy in enemies]
    return [combined([risks[step] for risks in by_enemy]) for step in range(len(path))]


def gliding_steps(world: World, mover: Entity, path: Sequence[Point]) -> int:
    """How many of the first steps draw no reaction."""
    return world.get(mover, ActionPoints).glide if _is_a_walk(world, mover, path) else 0


def _is_a_walk(world: World, mover: Entity, path: Sequence[Point]) -> bool:
    return bool(path) and path[0] != world.where(mover)


def _risks_from(world: World, enemy: Entity, mover: Entity, path: Sequence[Point]) -> Iterator[Risk]:
    """For each step, the chances that this enemy has noticed, fired and hit."""
    outcomes = _Outcomes(world, enemy, mover)
    free_steps = gliding_steps(world, mover, path)
    # Any step may show the mover an enemy, and whoever is alert draws fire by reflex.
    alerted = _is_a_walk(world, mover, path)
    for number, at in enumerate(path):
        if detection.in_view(world, enemy, mover, at):
            with world.supposing_underfoot(mover, at):
                outcomes.look(at)
                if number >= free_steps:
                    outcomes.react(at, alerted=alerted)
        yield outcomes.risk()


class _Outcomes:
    """The chance of each way that one enemy can have failed to hit the mover so far."""

    def __init__(self, world: World, enemy: Entity, mover: Entity) -> None:
        self._world = world
        self._enemy = enemy
        self._mover = mover
        awareness = world.get(enemy, Awareness)
        contact = awareness.contacts.get(mover)
        self._was_tracked = contact is not None and detection.is_fresh(world, contact)
        self._best_failed_look = awareness.glances.get(mover, 0.0)
        self._unseen = 0.0 if self._was_tracked else 1.0
        self._jammed = 0.0
        # Entry n is the chance that they know of the mover and have attacked n times, missing every time.
        self._missed: dict[int, float] = defaultdict(float, {0: 1 - self._unseen})

    def look(self, at: Point) -> None:
        if not self._unseen:
            return
        chance = detection.notice_chance(self._world, self._enemy, self._mover, at)
        found = self._unseen * detection.further_chance(chance, self._best_failed_look)
        self._unseen -= found
        self._missed[0] += found
        self._best_failed_look = max(self._best_failed_look, chance)

    def react(self, at: Point, *, alerted: bool) -> None:
        # From the most shots down, so that no chance is moved on twice in one step.
        for fired in sorted(self._missed, reverse=True):
            if not self._missed[fired]:
                continue
            reaction = reactions.reaction(self._world, self._enemy, self._mover, at, fired, alerted=alerted)
            if reaction is None:
                continue
            fires = self._missed[fired] * reaction.chance
            self._missed[fired] -= fires
            self._jammed += fires * reaction.plan.misfire
            self._missed[fired + 1] += fires * (1 - reaction.plan.chance() - reaction.plan.misfire)

    def risk(self) -> Risk:
        not_noticed = 1.0 if self._was_tracked else self._unseen
        not_fired_on = self._unseen + self._missed[0]
        not_hit = self._unseen + self._jammed + fsum(self._missed.values())
        # Rounding keeps the error of these sums from showing as a slight chance.
        return Risk(*(round(max(0.0, 1 - chance), 12) for chance in (not_noticed, not_fired_on, not_hit)))


def charge_range(world: World, enemy: Entity) -> int:
    """How far off they could start, over clear ground, and still strike in one turn."""
    threat = world.rules.threat(world, enemy, enemy, "standing")
    step_cost = limits.step_cost(world, enemy)
    if step_cost == limits.IMMOBILE:
        return threat.best_range
    to_spare = world.rules.allowance(world, enemy).points - threat.price.points
    return to_spare // step_cost + threat.steps + threat.best_range


def standing(world: World, mover: Entity, enemy: Entity, xs: Ints, ys: Ints) -> Floats:
    """For each tile, the chance that the enemy's plain attack would hit the mover there."""
    lines = world.terrain.firing.lines(world.where(enemy), xs, ys)
    here = world.where(mover)
    light = np.zeros(len(xs), dtype=np.intp)
    if world.setting.time == "night":
        light[:] = [lighting.light_on(world, mover, at) for at in zip(xs.tolist(), ys.tolist(), strict=True)]
    unmoved = (xs == here[0]) & (ys == here[1])  # they may have a human shield there
    raised = world.terrain.raised[ys, xs]
    under_fire = world.find(mover, UnderFire)
    ranged_in = under_fire.covers_each(xs, ys) if under_fire else np.zeros(len(xs), dtype=bool)
    beyond_a_charge = _beyond_a_charge(world, enemy, xs, ys)
    # Tiles that are alike in all that an attack depends on share a number, and are worked out once.
    situations = np.ravel_multi_index(
        (lines.clear, lines.outward, light, unmoved, raised, ranged_in), (2, 256, lighting.LIT + 1, 2, 2, 2)
    )
    if world.terrain.palette.has_modifiers:
        situations = situations * len(world.terrain.palette.tiles) + world.terrain.kinds[ys, xs]
    _, examples, alike = np.unique(situations, return_index=True, return_inverse=True)
    chances = []
    for tile in examples:
        at = xs.item(tile), ys.item(tile)
        with world.supposing_underfoot(mover, at):
            chances.append(_plain_attack(world, mover, enemy, at))
    return np.where(beyond_a_charge, 0.0, np.array(chances, dtype=float).take(alike))


def _beyond_a_charge(world: World, enemy: Entity, xs: Ints, ys: Ints) -> Mask:
    """The tiles across a ledge from an enemy with no gun, whose way round by a ladder is too long for one turn."""
    terrain = world.terrain
    if not terrain.has_levels or world.rules.threat(world, enemy, enemy, "standing").ranged:
        return np.zeros(len(xs), dtype=bool)
    there = world.where(enemy)
    furthest = charge_range(world, enemy)
    walks = Reach(terrain.costs(1), there, furthest, ways=terrain.moves).costs(xs, ys)
    return terrain.ledges_to(there, xs, ys) & (walks > furthest)


def _plain_attack(world: World, mover: Entity, enemy: Entity, at: Point) -> float:
    """The chance of a shot from where the enemy is, or of a charge."""
    rise = world.terrain.rise(world.where(enemy), at)
    threat = attacks.threat_across(world, enemy, mover, world.get(mover, Actor).stance, rise)
    apart = distance(world.where(enemy), at)
    if limits.forbids_on_turn(world, enemy, "attack"):
        return 0.0
    if not threat.ranged:
        return threat.hit.item(0, 1) if apart <= charge_range(world, enemy) else 0.0
    if not detection.in_view(world, enemy, mover, at):
        return 0.0
    if plan := reactions.snap(world, enemy, mover, at):
        return plan.chance()
    # With no plan, the gun is empty or jammed, and they may yet put that right before they fire.
    return threat.hit.item(world.terrain.cover(at, world.where(enemy)), apart)
