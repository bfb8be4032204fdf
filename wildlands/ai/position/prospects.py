"""What an actor could do to their enemies from each tile in reach, and what the enemies could do in reply."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from wildlands.ai.combat import threats
from wildlands.ai.known_enemies import KnownEnemy
from wildlands.ai.position.reachable import Reachable
from wildlands.content.kinds.people import Archetype, Stance
from wildlands.content.kinds.tuning import AiTuning
from wildlands.core.grid.lines import NO_LINE, Lines
from wildlands.core.grid.points import Floats, Ints, Mask, distance
from wildlands.core.grid.sight import SIGHT
from wildlands.sim.acts import tried
from wildlands.sim.commands import TakeStance
from wildlands.sim.components import ActionPoints, Actor, Entity
from wildlands.sim.ruleset import Price, Threat
from wildlands.sim.systems import attacks
from wildlands.sim.world import World

_CAUGHT_STANDING_DANGER = 1.5  # times the usual, for arriving with no AP left to get down
_FAIR_ATTACK = 0.08
_FAIR_SHARE = 0.25  # of the best that the weapon can do
_FEWEST_WEIGHED = 3  # everyone in view is weighed, and the nearest of the rest up to this many


class _AgainstOne(NamedTuple):
    """How each tile stands to one enemy. The fields are those of `Prospects`."""

    attack: Floats
    this_turn: Floats
    next_turn: Floats
    danger: Floats | float
    reaction_danger: Floats | float


class Prospects:
    """How each tile stands to all the enemies that the actor knows of."""

    def __init__(self, world: World, actor: Entity, archetype: Archetype, tiles: Reachable, in_company: bool) -> None:
        """Someone `in_company` expects one shot from each enemy, since the rest will go to their friends."""
        self._world = world
        self._actor = actor
        self._archetype = archetype
        self._tiles = tiles
        self._in_company = in_company
        self._stance_on_arrival = _stance_on_arrival(world, actor, archetype)
        self._exposure = np.where(tiles.moved & (tiles.points_left <= 0), _CAUGHT_STANDING_DANGER, 1.0)

        count = len(tiles.xs)
        self.attack = np.zeros(count)  # the best attack that can be made from the tile, on getting there
        self.this_turn = np.zeros(count)  # the better of that and a held shot
        self.next_turn = np.zeros(count)
        self.danger = np.zeros(count)  # of ending the turn there
        self.reaction_danger = np.zeros(count)  # of stepping onto it
        self.in_sight = np.zeros(count, dtype=bool)
        self.wanted_range = 1
        self.enemies_weighed = 0
        self._best_possible = 0.0

    def has_fair_attack(self) -> Mask:
        """The tiles that offer an attack worth showing oneself for. Against the hardy, that is a low bar."""
        return self.attack > min(_FAIR_ATTACK, _FAIR_SHARE * self._best_possible)

    def weigh(self, known: list[KnownEnemy]) -> None:
        """Adds the enemies who could matter this turn."""
        world, tiles = self._world, self._tiles
        here = world.where(self._actor)
        for rank, enemy in enumerate(known):
            if rank >= _FEWEST_WEIGHED and not enemy.contact.seen:
                break
            if distance(here, enemy.contact.point) > SIGHT + tiles.budget.points:
                continue
            lines = world.terrain.firing.lines(enemy.contact.point, tiles.xs, tiles.ys)
            self.in_sight |= lines.clear > 0
            if enemy.contact.exact:  # Even one not seen for a while is most likely still there.
                self._add(enemy, self._on_both_levels(enemy, lines))

    def _add(self, enemy: KnownEnemy, found: _AgainstOne) -> None:
        self.enemies_weighed += 1
        np.maximum(self.attack, found.attack, out=self.attack)
        np.maximum(self.this_turn, found.this_turn, out=self.this_turn)
        np.maximum(self.next_turn, found.next_turn, out=self.next_turn)
        danger = found.danger
        if self._archetype.foresight:
            tiles = self._tiles
            danger = np.maximum(danger, threats.danger_on_approach(self._world, self._actor, enemy, tiles.xs, tiles.ys))
        self.danger += danger
        self.reaction_danger += found.reaction_danger

    def _on_both_levels(self, enemy: KnownEnemy, lines: Lines) -> _AgainstOne:
        terrain = self._world.terrain
        level = self._against(enemy, lines, rise=0)
        if not terrain.has_levels:
            return level
        enemy_is_raised = terrain.tile(enemy.contact.point).raised
        on_other_level = terrain.raised[self._tiles.ys, self._tiles.xs] != enemy_is_raised
        if not on_other_level.any():
            return level
        across = self._against(enemy, lines, rise=-1 if enemy_is_raised else 1)
        return _AgainstOne(*(np.where(on_other_level, *pair) for pair in zip(across, level, strict=True)))

    def _against(self, enemy: KnownEnemy, lines: Lines, rise: int) -> _AgainstOne:
        """Scores every tile against one enemy, as if the tile stood `rise` levels above them."""
        world, actor, tiles = self._world, self._actor, self._tiles
        attack, this_turn, next_turn, share_of_reply = self._offence(enemy, lines, rise)
        if not self._archetype.caution:
            return _AgainstOne(attack, this_turn, next_turn, danger=0.0, reaction_danger=0.0)
        danger = threats.danger_from(world, actor, enemy, self._stance_on_arrival, -rise, once=self._in_company)
        reply = danger.on_tiles(lines, self._exposure) * share_of_reply
        held_shot = threats.reaction_danger(world, actor, enemy, lines, tiles.xs, tiles.ys) if danger.ranged else 0.0
        return _AgainstOne(attack, this_turn, next_turn, danger=reply, reaction_danger=held_shot)

    def _offence(self, enemy: KnownEnemy, lines: Lines, rise: int) -> Floats:
        """Looks each tile up in the four `_offence_tables`, and allows for running, ledges and deep water."""
        world, tiles = self._world, self._tiles
        tuning = world.content.tuning(AiTuning)
        threat = attacks.threat_across(world, self._actor, enemy.entity, enemy.contact.stance, rise)
        self.wanted_range = max(self.wanted_range, threat.best_range)
        self._best_possible = max(self._best_possible, threat.best)
        attacks_next_turn = threats.attacks_in(world.rules.allowance(world, self._actor), threat.price)
        tables = _offence_tables(threat, self._archetype.holding * tuning.hold, tuning.next_turn, attacks_next_turn)
        offsets = _table_offsets(tiles.budget.points, tiles.budget.actions, threat.price).take(tiles.costs)
        found: Floats = tables.take(offsets + lines.inward, axis=1)
        if threat.ranged and enemy.contact.seen and world.rules.fieldcraft:
            found[:2] *= np.where(tiles.is_a_run, world.rules.fieldcraft.running_share(world, enemy.entity), 1.0)
        if rise and not threat.ranged:
            found[:3, world.terrain.ledges_to(enemy.contact.point, tiles.xs, tiles.ys)] = 0
        if threat.needs_footing and world.terrain.has_deep_water:
            found[:3, world.terrain.deep[tiles.ys, tiles.xs]] = 0
        return found


@lru_cache(maxsize=1024)
def _offence_tables(threat: Threat, holding: float, next_turn: float, attacks_next_turn: int) -> Floats:
    """Returns four flattened tables of [attacks left, cover, distance].

    They are the worth of attacking now, of the better of that and holding a shot, and of attacking next turn, and the
    share of the enemy's reply that is left after this turn's attacks.
    """
    no_line = np.zeros_like(threat.repeated[:, :1])  # NO_LINE counts as one more level of cover
    attacking = np.concatenate([threat.repeated, no_line], axis=1)
    holding_fire = holding * attacking[:, :1]  # at an enemy who has left their cover
    now = np.maximum(attacking, holding_fire)
    later = np.broadcast_to(next_turn * attacking[attacks_next_turn], now.shape)
    share_of_reply = 1 - attacking / 2
    return np.stack([attacking, now, later, share_of_reply]).reshape(4, -1)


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
