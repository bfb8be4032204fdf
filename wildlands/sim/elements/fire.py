"""Where fire is, and how it spreads.

A world has one `Fire` at most. It is a byte for each tile, so a round costs about the same however much is alight.
"""

from functools import cached_property, lru_cache

import numpy as np

from wildlands.content.catalog import Content
from wildlands.content.kinds.tuning import FireTuning
from wildlands.core.dice import Dice
from wildlands.core.grid.masks import grown, grown_straight, shifted
from wildlands.core.grid.points import DIRECTIONS, Bytes, Floats, Mask, Point, points_of, turn_between
from wildlands.sim.components import Entity, Fire, Wind
from wildlands.sim.obstacles import bars, wear
from wildlands.sim.terrain import Terrain
from wildlands.sim.world import World

LONGEST_BURN = 255  # rounds, which is what a byte holds


def _factor(tuning: FireTuning, wind: Wind | None, way: int) -> float:
    """What the chance of spreading in one of the eight directions is multiplied by."""
    factor = tuning.corner if all(DIRECTIONS[way]) else 1.0
    if wind is None:
        return factor
    by_angle = tuning.strong_wind if wind.strong else tuning.breeze
    return factor * by_angle[turn_between(wind.to, way)]


def roll(chances: Floats, dice: Dice) -> Mask:
    """Rolls for every tile that has a chance, in reading order."""
    passed = np.zeros(chances.shape, dtype=bool)
    possible = chances > 0
    passed[possible] = [dice.chance(chance) for chance in chances[possible].tolist()]
    return passed


class Flames:
    """A fire at one moment, over one terrain. It never changes, so each figure is worked out once."""

    def __init__(self, packed: bytes, terrain: Terrain, content: Content, wind: Wind | None, rain: bool) -> None:
        self.rounds: Bytes = np.frombuffer(packed, dtype=np.uint8).reshape(terrain.kinds.shape)
        self.burning: Mask = self.rounds > 0
        self._terrain = terrain
        self._tuning = content.tuning(FireTuning)
        self._wind = wind
        self._rain = rain

    @cached_property
    def chances(self) -> Floats:
        """For each tile, the chance that the fire takes it as this round ends. It is both shown and rolled."""
        catches = self._terrain.palette.column("catches")[self._terrain.kinds]
        if self._rain:
            catches = catches - self._tuning.rain
        exposed = grown(self.burning) & ~self.burning & (catches > 0)
        readiness = catches[exposed]
        spared = np.ones(len(readiness))
        for way, direction in enumerate(DIRECTIONS):
            reached = shifted(self.burning, direction)[exposed]
            spared[reached] *= 1 - np.minimum(1.0, _factor(self._tuning, self._wind, way) * readiness[reached])
        chances = np.zeros(catches.shape)
        chances[exposed] = 1 - spared
        return chances

    @cached_property
    def threatened(self) -> Mask:
        """The tiles that it may take as this round ends."""
        return self.chances > 0

    @cached_property
    def rings(self) -> list[Mask]:
        """The tiles that its light reaches: entry n holds those within n tiles. Walls stop it."""
        return self.rings_around(self.burning)

    def rings_around(self, burning: Mask) -> list[Mask]:
        """The same for only some of the flames."""
        shines_through = ~self._terrain.palette.column("opaque")[self._terrain.kinds] | burning
        rings = [burning]
        for ring in range(self._tuning.light):
            grow = grown_straight if ring % 2 else grown  # by turns, which is nearly round
            rings.append(rings[-1] | grow(rings[-1] & shines_through))
        return rings

    @property
    def lit(self) -> Mask:
        """Every tile that its light reaches."""
        return self.rings[-1]


_flames = lru_cache(maxsize=2)(Flames)


def flames(world: World) -> Flames | None:
    """The fire as it is now, or None if nothing is burning."""
    for _, fire in world.each(Fire):
        return _flames(fire.rounds, world.terrain, world.content, world.setting.wind, world.setting.rain)
    return None


def is_burning(world: World, point: Point) -> bool:
    """Whether there are flames on a tile."""
    return any(fire.rounds[point[1] * world.terrain.width + point[0]] for _, fire in world.each(Fire))


def culprit(world: World) -> Entity | None:
    """Whoever last set light to anything that is still burning, if they are still here."""
    return next((fire.by for _, fire in world.each(Fire) if fire.by is not None and fire.by in world), None)


def _store(world: World, rounds: Bytes, by: Entity | None) -> None:
    """Makes this the whole of the fire."""
    entity = next((entity for entity, _ in world.each(Fire)), None)
    fire = Fire(rounds.tobytes(), by)
    if not rounds.any():
        if entity is not None:
            world.remove(entity)
    elif entity is None:
        world.spawn([fire])
    else:
        world.attach(entity, fire)


def _rounds_left(world: World) -> Bytes:
    now = flames(world)
    return now.rounds.copy() if now else np.zeros(world.terrain.kinds.shape, dtype=np.uint8)


def _fuel(terrain: Terrain) -> Bytes:
    """How many rounds each tile would burn for by itself."""
    return terrain.palette.column("fuel").astype(np.uint8)[terrain.kinds]


def would_light(world: World, tiles: Mask, bare_rounds: int) -> Mask:
    """Which of these tiles a flame would take: all that is fuel, and dry open ground too if it has `bare_rounds`."""
    terrain = world.terrain
    takes: Mask = _fuel(terrain) > 0
    if bare_rounds:
        takes |= terrain.palette.column("is_dry_ground")[terrain.kinds]
    return tiles & takes


def light(world: World, tiles: Mask, bare_rounds: int, by: Entity | None) -> None:
    """Sets light to whichever of these tiles will take. One that is burning already does not get its fuel back."""
    rounds = _rounds_left(world)
    terrain = world.terrain
    own_fuel = np.where(rounds > 0, rounds, _fuel(terrain))
    spilt = np.where(terrain.palette.column("is_dry_ground")[terrain.kinds], bare_rounds, 0)
    rounds[tiles] = np.maximum(own_fuel, spilt)[tiles]
    _store(world, rounds, by)


def kindle(world: World) -> None:
    """Lights the tiles of a new map that are drawn as `alight`."""
    alight = world.terrain.palette.column("alight")[world.terrain.kinds]
    if alight.any():
        light(world, alight, bare_rounds=0, by=None)


def put_out(world: World, tiles: Mask) -> None:
    """Ends the flames on these tiles. Their fuel is left, and can catch again."""
    rounds = _rounds_left(world)
    rounds[tiles] = 0
    _store(world, rounds, culprit(world))


def spread(world: World, now: Flames) -> Mask:
    """One round: new tiles catch, and the old ones burn down. Returns the tiles whose fuel is used up."""
    fuel = _fuel(world.terrain)
    caught = roll(now.chances, world.dice("fire"))
    burnt_this_round = 2 if world.setting.rain else 1
    rounds = now.rounds - np.minimum(now.rounds, burnt_this_round)
    used_up = now.burning & (rounds == 0) & (fuel > 0)
    rounds[caught] = fuel[caught]
    _store(world, rounds, culprit(world))
    return np.asarray(used_up)


def turn_to_ash(world: World, tiles: Mask) -> None:
    """Replaces these tiles with what is left when they have burnt."""
    if tiles.any():
        usual = world.content.tuning(FireTuning).ash
        terrain = world.terrain
        points = points_of(tiles)
        wear.forget(world, points)
        bars.take_down(world, points)
        world.terrain = terrain.changed({point: terrain.tile(point).ash or usual for point in points})


def burn_out(world: World) -> None:
    """Runs the fire to its end at once, for a place that nobody is watching. Only the ground is changed."""
    while now := flames(world):
        turn_to_ash(world, spread(world, now))
