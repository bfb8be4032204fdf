"""Estimates of the danger from enemies that the party has lost sight of, or has only heard.

Where such an enemy really is, where they look and what AP they hold are never read, or the figures would give them
away. They are supposed to be near their last known place, on the map as the party remembers it.
"""

from itertools import islice

import numpy as np

from wildlands.core.grid.points import Floats, Ints, Mask, Point
from wildlands.game.view import knowledge
from wildlands.sim import danger
from wildlands.sim.components import Actor, Contact, Entity
from wildlands.sim.danger import Risk
from wildlands.sim.terrain import Terrain
from wildlands.sim.world import UNCHARTED, World

_WANDERS = 8  # tiles from the last known place
# The tiles that stand for all where they may be, by rank from the nearest. Most who slip out of sight stay close.
_SAMPLED_RANKS = (0, 1, 2, 3, 4, 6, 9, 13, 19, 28, 42, 63)
_HOLDS_A_SHOT = 0.25  # the chance that one who has a line of fire reacts
_NEWLY_NOTICES = 0.5  # the chance that one who has a line of sight notices, and had lost track of the mover
_UNKNOWN_WEAPON_HITS = 0.4  # for one who has only been heard


class RememberedEnemy:
    """One enemy out of sight, as a handful of places where they are equally likely to be."""

    def __init__(self, world: World, mover: Entity, enemy: Entity, contact: Contact, terrain: Terrain, empty: Mask):
        self._world = world
        self._enemy = enemy
        self._terrain = terrain
        self._places = _likely_places(terrain, contact.point, empty)
        stance = world.get(mover, Actor).stance
        self._threat = world.rules.threat(world, enemy, mover, stance) if contact.exact else None

    def risks(self, xs: Ints, ys: Ints, answered: Mask, *, is_a_path: bool) -> list[Risk]:
        """One risk for each step, which adds up along a path. `answered` marks the steps that can draw a reaction."""
        hits = np.where(answered, self._hits(xs, ys, reach=1), 0.0)
        hits[hits < self._world.tuning.least_reaction] = 0
        seen = self._sees(xs, ys)
        best_so_far = np.maximum.accumulate(hits, axis=1) if is_a_path else hits
        seen_so_far = np.logical_or.accumulate(seen, axis=1) if is_a_path else seen
        noticed = _NEWLY_NOTICES * seen_so_far.mean(axis=0)
        fired_on = _HOLDS_A_SHOT * (best_so_far > 0).mean(axis=0)
        hit = _HOLDS_A_SHOT * best_so_far.mean(axis=0)
        return [Risk(*chances) for chances in zip(noticed.tolist(), fired_on.tolist(), hit.tolist(), strict=True)]

    def standing(self, xs: Ints, ys: Ints) -> Floats:
        """For each tile, the chance that their plain attack would hit the mover there."""
        reach = danger.charge_range(self._world, self._enemy) if self._threat else 0
        return np.asarray(self._hits(xs, ys, reach).mean(axis=0))

    def noticing(self, xs: Ints, ys: Ints) -> Floats:
        """For each tile, the chance that they would notice the mover there."""
        return np.asarray(_NEWLY_NOTICES * self._sees(xs, ys).mean(axis=0))

    def _sees(self, xs: Ints, ys: Ints) -> Mask:
        """Returns whether each likely place has a clear line to each tile, indexed [place, tile]."""
        return np.array([self._terrain.firing.lines(place, xs, ys).clear for place in self._places], dtype=bool)

    def _hits(self, xs: Ints, ys: Ints, reach: int) -> Floats:
        """Returns their chance to hit, indexed [place, tile]. `reach` is how far they can strike with no gun."""
        rows = []
        for place in self._places:
            lines = self._terrain.firing.lines(place, xs, ys)
            if self._threat is None:
                rows.append(np.where(lines.clear, _UNKNOWN_WEAPON_HITS, 0.0))
            elif self._threat.ranged:
                rows.append(np.where(lines.clear, self._threat.hit.take(lines.outward), 0.0))
            else:
                rows.append(np.where(lines.apart <= reach, self._threat.hit[0, 1], 0.0))
        return np.array(rows)


def charted_terrain(world: World) -> Terrain:
    """The map as the party remembers it. Ground that it has not seen is taken to be open."""
    palette = world.terrain.palette
    kinds = world.chart.copy()
    kinds[kinds == UNCHARTED] = palette.index[world.tuning.floor]
    return Terrain(palette, kinds, world.terrain.smoke)


def recall(world: World, mover: Entity, contacts: dict[Entity, Contact]) -> dict[Entity, RememberedEnemy]:
    """Makes an estimate for each of these contacts."""
    if not contacts:
        return {}
    terrain = charted_terrain(world)
    # By night someone may stand in plain line of sight, and not be seen.
    empty = np.zeros_like(terrain.passable) if world.setting.time == "night" else knowledge.field_of_view(world)
    return {enemy: RememberedEnemy(world, mover, enemy, contact, terrain, empty) for enemy, contact in contacts.items()}


def _likely_places(terrain: Terrain, last_known: Point, empty: Mask) -> list[Point]:
    """Samples the tiles near where an enemy was. `empty` marks those where they would have been seen."""
    near = terrain.walk_from(last_known, _WANDERS).nearest_first()
    hidden = ((x, y) for x, y in near if not empty[y, x] and terrain.is_open((x, y)))
    ranked = list(islice(hidden, _SAMPLED_RANKS[-1] + 1))
    return [ranked[rank] for rank in _SAMPLED_RANKS if rank < len(ranked)] or [last_known]
