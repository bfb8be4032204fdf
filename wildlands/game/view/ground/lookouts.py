"""Where the people in view are looking, which arcs they watch, and where a patrol goes next."""

from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from wildlands.core.grid.points import Mask, Point, distance
from wildlands.core.grid.sight import DISTANCES, OCTANTS, SIGHT, SPAN
from wildlands.game.view.figures import Figure
from wildlands.sim.components import ActionPoints, AiMemory, Awareness, Entity
from wildlands.sim.systems import detection, lighting, limits, reactions
from wildlands.sim.terrain import Terrain
from wildlands.sim.world import World

# Over the square around an observer: for each way of facing, the tiles that count as in front.
_FRONTS = [np.isin(OCTANTS, [(facing + turn) % 8 for turn in (-1, 0, 1)]) for facing in range(8)]
_YS, _XS = np.mgrid[:SPAN, :SPAN].astype(np.int32)


class Gaze(NamedTuple):
    """The tiles that one person covers. `near` is the part where nobody stands in the open unseen."""

    who: Figure
    tiles: Mask
    near: Mask | None = None


class Patrol(NamedTuple):
    """The next leg of a guard's round, from the tile where they stand."""

    who: Figure
    path: list[Point]


@lru_cache(maxsize=16)
def _leg(terrain: Terrain, start: Point, goal: Point) -> list[Point]:
    return terrain.walk_from(start, distance(start, goal) + SIGHT).path_to(goal)


class Lookouts:
    """It tells only of the people in view, and only over the ground in view."""

    def __init__(self, world: World, me: Entity, figures: list[Figure], visible: Mask) -> None:
        self._world = world
        self._me = me
        self._up = [figure for figure in figures if figure.state == "up"]
        self._visible = visible

    @cached_property
    def cones(self) -> list[Gaze]:
        """What lies in front of each enemy who is awake and not yet alert. The alert look all round."""
        cones = []
        for who in self._up:
            if who.relation == "enemy" and who.alertness not in ("asleep", "alert"):
                tiles = self._in_sight_of(who, _FRONTS[who.facing])
                near = self._on_the_map(who.point, self._world.tuning.plain_view >= DISTANCES)
                cones.append(Gaze(who, tiles, tiles & near))
        return cones

    @cached_property
    def arcs(self) -> list[Gaze]:
        """The arc of each watcher, friend or enemy, as far as their weapon reaches."""
        world = self._world
        arcs = []
        for who in self._up:
            direction = world.get(who.id, ActionPoints).watch
            if direction and who.held and not who.broken:
                threat = world.rules.threat(world, who.id, who.id, "standing")
                in_reach = threat.hit[0].take(DISTANCES, mode="clip") > 0 if threat.ranged else DISTANCES <= 1
                in_arc = reactions.in_arc_each(direction, (SIGHT, SIGHT), _XS, _YS)
                arcs.append(Gaze(who, self._in_sight_of(who, in_arc & in_reach)))
        return arcs

    @cached_property
    def patrols(self) -> list[Patrol]:
        """Where each calm guard with a round to walk is going."""
        patrols = []
        for who in self._up:
            memory = self._world.find(who.id, AiMemory)
            if who.relation == "enemy" and who.alertness == "unaware" and memory and memory.patrol:
                ahead = memory.path or _leg(self._world.terrain, who.point, _next_waypoint(memory, who.point))
                patrols.append(Patrol(who, [who.point, *((x, y) for x, y in ahead if self._visible[y, x])]))
        return patrols

    def facts_at(self, point: Point) -> list[str]:
        """Returns, in words, who covers a tile and who is coming to it."""
        x, y = point
        facts = [f"watched by {arc.who.name}" for arc in self.arcs if arc.tiles[y, x]]
        facts += [f"in front of {cone.who.name}" for cone in self.cones if cone.tiles[y, x]]
        return facts + [f"on the round of {patrol.who.name}" for patrol in self.patrols if point in patrol.path[1:]]

    def _in_sight_of(self, who: Figure, square: Mask) -> Mask:
        world = self._world
        in_range = (limits.of(world, who.id).sight >= DISTANCES) & (DISTANCES > 0)
        seen = world.terrain.sight.around(who.point) & square & in_range
        tiles = self._on_the_map(who.point, seen) & self._visible
        if world.setting.time == "night":
            close = self._on_the_map(who.point, detection.sight_in_the_dark(world, who.id) >= DISTANCES)
            tiles &= close | (self._shows_me if who.relation == "enemy" else self._lit)
        return tiles

    @cached_property
    def _lit(self) -> Mask:
        return lighting.lit_tiles(self._world)

    @cached_property
    def _shows_me(self) -> Mask:
        """The tiles on which `me` would show in the dark. With a lamp, or just after firing, that is all of them."""
        world = self._world
        has_fired = world.get(self._me, Awareness).exposed_until >= world.clock.round
        if has_fired or any(source == self._me for source, _ in lighting.sources(world)):
            return self._visible
        return self._lit

    def _on_the_map(self, centre: Point, square: Mask) -> Mask:
        """Lays the square around an observer on a mask of the whole map."""
        height, width = self._visible.shape
        padded = np.zeros((height + 2 * SIGHT, width + 2 * SIGHT), dtype=bool)
        x, y = centre
        padded[y : y + SPAN, x : x + SPAN] = square
        return padded[SIGHT:-SIGHT, SIGHT:-SIGHT]


def _next_waypoint(memory: AiMemory, here: Point) -> Point:
    has_reached_the_first = distance(here, memory.patrol[0]) <= 1
    return memory.patrol[1 % len(memory.patrol)] if has_reached_the_first else memory.patrol[0]
