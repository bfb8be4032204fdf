"""Choosing a tile: what is to be gained there, less its dangers and its distance from where the actor wants to be."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wildlands.ai import abilities, objectives, throwing, tie_breaks
from wildlands.ai.combat import breaking, threats, weapon_upkeep
from wildlands.ai.known_enemies import KnownEnemy
from wildlands.ai.position.prospects import Prospects
from wildlands.ai.position.pull import Pull
from wildlands.ai.position.reachable import Reachable
from wildlands.ai.squad import ground
from wildlands.ai.squad.roles import BEARINGS
from wildlands.content.kinds.people import Archetype
from wildlands.content.kinds.tuning import AiTuning
from wildlands.core.grid.points import Floats, Mask, Point, distance
from wildlands.core.grid.sight import SIGHT
from wildlands.sim.components import AiMemory, Awareness, Entity, UnderFire
from wildlands.sim.systems import attacks, detection, reactions
from wildlands.sim.world import World

# Gains, in worth.
_WATCH_WORTH = 0.2  # of one shot held for an enemy who is out of view
_SPOILT_WATCH_SHARE = 0.25  # of that, on a spot that the enemy knows
_IN_COMPANY = 0.45  # times the square root of an attack's worth, so that a squad's poor shots still fire
_AT_BAY = 1.5  # what each attack is worth besides, to one of a squad who cannot get away
_LURKING_WORTH = 0.12  # of hiding, to one who likes it
_LEAST_GAIN = 0.015  # for a move to be worth making

# Dangers and costs.
_RANGED_IN_SHARE = 0.5  # more danger, for each round that a spot has been under fire
_RANGED_IN_DANGER = 0.25  # besides, since even an enemy who had no hope of a hit now has some
_DUCKING_SHARE = 0.55  # of the danger, for someone who can fire and then step out of sight
_SEEN_IN_PASSING = 0.4  # of the cost of ending the turn in sight
_KILLING_GROUND_DANGER = 0.3
_KILLING_GROUNDS = 3  # the latest
_LEAVING_COST = {"set up": 0.15, "mounted": 1.0}  # of moving a gun that is fixed to the spot
_PULL_WITH_A_SHOT = 0.25  # of its usual strength, once some tile in reach offers a fair attack

# Distances, in tiles.
_COULD_MEET = 22  # from where the enemy is thought to be
_NO_GETTING_AWAY = 7  # from an enemy in view

_Penalty = NDArray[np.floating[Any]]


class Move(NamedTuple):
    """Where to go this turn. The path is empty for someone who had best stay."""

    path: list[Point]
    fires_first: bool = False


def best_move(world: World, actor: Entity, archetype: Archetype, known: list[KnownEnemy]) -> Move:
    """Returns the way to the best tile that the actor can reach this turn."""
    return _TileScores(world, actor, archetype, known).best_move()


class _TileScores:
    """The tiles that an actor can reach this turn, as that actor sees them."""

    def __init__(self, world: World, actor: Entity, archetype: Archetype, known: list[KnownEnemy]) -> None:
        self._world = world
        self._actor = actor
        self._archetype = archetype
        self._known = known
        self._here = world.where(actor)
        memory = world.get(actor, AiMemory)
        self._orders = memory.orders
        self._bearing = BEARINGS[self._orders.role if self._orders else "free"]
        self._restlessness = self._how_restless()
        # In a squad the enemy's fire is shared out. Weighed in full, it would make every tile as hopeless as the next.
        self._is_in_company = self._orders is not None and archetype.purpose > 0

        # The idle lose their dislike of a drop. With it counted in, a short turn might never pay for one.
        self._tiles = Reachable(world, actor, self._points_kept(), takes_drops=memory.idle > archetype.patience)
        self._prospects = Prospects(world, actor, archetype, self._tiles, self._is_in_company)
        self._prospects.weigh(known)
        self._ranged_in: Mask | None = None  # the tiles on which the enemy would have their range
        if detection.is_ranged_in(world, actor):
            self._ranged_in = world.get(actor, UnderFire).covers_each(self._tiles.xs, self._tiles.ys)

    def best_move(self) -> Move:
        """Scores every tile, and returns the way to the best."""
        archetype = self._archetype
        parting = self._parting_shots()
        caution = archetype.caution / (1 + self._restlessness)
        scores = archetype.aggression * self._offence(parting) - caution * self._danger()
        scores -= self._pull()
        for penalty in self._other_penalties():
            scores -= penalty
        tile, path = self._tiles.safest_of_the_best(scores, self._risks_in_passing())
        if tile is None or isinstance(parting, float):
            return Move(path)
        return Move(path, fires_first=bool(parting[tile] > self._prospects.this_turn[tile]))

    def _points_kept(self) -> int:
        world, actor = self._world, self._actor
        if not self._bearing.keeps_a_shot or not threats.has_gun(world, actor):
            return 0
        sees_nobody = not any(contact.seen for contact in world.get(actor, Awareness).contacts.values())
        is_near = self._orders and distance(self._here, self._orders.target) <= _COULD_MEET
        return reactions.attack_cost(world, actor) if sees_nobody and is_near else 0

    def _how_restless(self) -> float:
        if self._bearing.is_patient:
            return 0.0
        if self._archetype.eagerness < 1 and self._bearing.keeps_post and objectives.can_wait(self._world, self._actor):
            return 0.0  # the enemy has to come to them
        return threats.restlessness(self._world, self._actor, self._archetype.patience)

    def _offence(self, parting: Floats | float) -> Floats:
        """What is to be gained by going to each tile."""
        world, actor, tiles, prospects = self._world, self._actor, self._tiles, self._prospects
        offence = np.maximum(prospects.this_turn, parting) + self._watching()
        if not self._archetype.foresight:
            offence += prospects.next_turn  # Anyone with more sense knows that the enemy will not be there by then.
        if abilities.powers(world, actor):
            offence += abilities.worth_by_tile(
                world, actor, self._known, tiles.xs, tiles.ys, tiles.points_left, offence
            )
        if self._is_in_company:
            offence = _IN_COMPANY * np.sqrt(offence)
            nearest = self._known[0].contact
            if nearest.seen and distance(self._here, nearest.point) <= _NO_GETTING_AWAY:
                offence += _AT_BAY * np.maximum(prospects.attack, parting)
        return np.asarray(offence)

    def _parting_shots(self) -> Floats | float:
        """For each tile, the worth of firing from here with the AP that walking there afterwards does not need."""
        enemy = self._known[0]
        if not enemy.contact.seen or self._archetype.habit:
            return 0.0
        terrain = self._world.terrain
        there = enemy.contact.point
        rise = terrain.rise(self._here, there)
        threat = attacks.threat_across(self._world, self._actor, enemy.entity, enemy.contact.stance, rise)
        if not threat.ranged or threat.price.actions:
            return 0.0
        shots = threat.repeated[:, terrain.cover(there, self._here), min(SIGHT, distance(self._here, there))]
        return np.asarray(shots.take(self._tiles.points_left // threat.price.points, mode="clip"))

    def _watching(self) -> Floats | float:
        """For each tile, what a watch there adds while the enemy is out of view. On a known spot it adds little."""
        world, actor, enemy = self._world, self._actor, self._known[0]
        if not self._archetype.foresight and (enemy.contact.seen or not (enemy.fresh or self._bearing.is_patient)):
            return 0.0
        if world.rules.fieldcraft is None or not threats.has_gun(world, actor):
            return 0.0
        shots = self._tiles.points_left // reactions.attack_cost(world, actor)
        worth = self._archetype.holding * _WATCH_WORTH * np.sqrt(shots)
        if self._ranged_in is not None:
            worth[self._ranged_in] *= _SPOILT_WATCH_SHARE
        return np.asarray(np.maximum(0, worth - self._prospects.attack))

    def _danger(self) -> Floats:
        """The enemy's aim improves on a spot that has been under fire. Beside a corner, one step ends the danger."""
        world, actor, prospects = self._world, self._actor, self._prospects
        danger = prospects.danger
        if self._archetype.habit == "peek":
            return danger * np.where(self._tiles.beside(~prospects.in_sight), 0.0, 2.0)
        if self._ranged_in is not None:
            rounds = world.get(actor, UnderFire).rounds
            danger = danger + self._ranged_in * rounds * (_RANGED_IN_SHARE * danger + _RANGED_IN_DANGER)
        could_duck = self._archetype.caution and world.rules.fieldcraft and threats.has_gun(world, actor)
        if could_duck and prospects.in_sight.any():
            has_a_step_left = self._tiles.points_left > reactions.attack_cost(world, actor)
            can_duck = self._tiles.beside(~prospects.in_sight) & has_a_step_left & prospects.in_sight
            danger = np.where(can_duck, _DUCKING_SHARE * danger, danger)
        return danger / max(1, prospects.enemies_weighed) if self._is_in_company else danger

    def _pull(self) -> Floats | float:
        prospects, bearing = self._prospects, self._bearing
        pull = Pull(self._world, self._actor, self._archetype, self._tiles.xs, self._tiles.ys)
        penalty = pull.penalty(self._known[0], prospects.wanted_range, self._restlessness)
        stops_to_shoot = bearing.hiding and not bearing.is_patient and prospects.has_fair_attack().any()
        return _PULL_WITH_A_SHOT * penalty if stops_to_shoot else penalty

    def _other_penalties(self) -> Iterator[_Penalty]:
        """Yields everything else that makes one tile worse than another."""
        world, actor, archetype, tiles = self._world, self._actor, self._archetype, self._tiles
        in_sight = self._prospects.in_sight
        yield self._bearing.thrift * world.content.tuning(AiTuning).step * tiles.costs
        if self._bearing.is_patient:
            yield self._bearing.hiding * in_sight
        elif self._bearing.hiding and self._prospects.enemies_weighed:  # One who is only heard must be looked for.
            yield self._bearing.hiding * (in_sight & ~self._prospects.has_fair_attack())
        if self._orders and self._orders.role == "bomb" and throwing.bombs(world, actor):
            yield -throwing.worth_by_tile(world, actor, self._orders.target, tiles.xs, tiles.ys, tiles.points_left)
        yield from breaking.danger_from_drums(world, self._known, tiles.xs, tiles.ys)
        if archetype.lurking:
            in_the_open = in_sight & (world.terrain.conceals[tiles.ys, tiles.xs] == 0)
            yield archetype.lurking * _LURKING_WORTH / (1 + self._restlessness) * in_the_open

        jitter = 1 + 2 * tie_breaks.fractions(world, len(tiles.xs))
        yield _LEAST_GAIN * jitter * tiles.moved

        if emplacement := weapon_upkeep.emplacement(world, actor):
            yield _LEAVING_COST[emplacement] / (1 + self._restlessness / 4) * tiles.moved

        if tiles.hazards:
            yield max(1, archetype.caution) ** 2 * tiles.hazards.staying[tiles.ys, tiles.xs]

    def _risks_in_passing(self) -> Floats:
        """What each tile costs to step on. Where a friend was shot down, someone may be waiting still."""
        tiles, prospects = self._tiles, self._prospects
        risks = self._archetype.caution * prospects.reaction_danger
        if self._archetype.caution:
            for x, y in ground.killing_grounds(self._world, self._actor)[-_KILLING_GROUNDS:]:
                is_beside = (abs(tiles.xs - x) <= 1) & (abs(tiles.ys - y) <= 1)
                risks += _KILLING_GROUND_DANGER * (is_beside & prospects.in_sight)
        risks *= 1 - self._bearing.daring
        if self._bearing.is_patient:
            risks += _SEEN_IN_PASSING * self._bearing.hiding * prospects.has_fair_attack()
        if tiles.hazards:
            risks += tiles.hazards.passing[tiles.ys, tiles.xs]
        return np.where(tiles.moved, risks / (1 + self._restlessness), 0.0)
