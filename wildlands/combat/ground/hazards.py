"""The one map of known hazards: flames and where they may spread, harmful clouds and tiles, fuses and marked attacks.

Every path asks here: the AI's, the townspeople's, the planner's, automatic travel and the bot's. A hazard is on
someone's map only if it would hurt them, so a mask takes a gas off it, and only if they can see it.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple

import numpy as np

from wildlands.combat.character.components import Sheet, physique
from wildlands.combat.effects import resolution
from wildlands.combat.effects.occasion import Occasion
from wildlands.combat.effects.verbs import ON_PEOPLE
from wildlands.combat.ground import burning, gas
from wildlands.content.effects.abilities import Ability
from wildlands.content.effects.clouds import CloudKind
from wildlands.content.effects.effect import Effects
from wildlands.content.effects.statuses import Status
from wildlands.content.kinds.gear import Supply
from wildlands.content.kinds.maps import Tile
from wildlands.core.grid.masks import grown, mask_of
from wildlands.core.grid.points import Floats, Ints, Mask, Point
from wildlands.sim.components import Cloud, Entity, Fire, Fuse, Spotted, WindUp
from wildlands.sim.elements import clouds, fire
from wildlands.sim.terrain import Terrain
from wildlands.sim.world import World

Kind = Literal["flames", "blast", "attack", "ambush", "cloud", "spread", "ground", "fright"]


class Weight(NamedTuple):
    """How much one kind of hazard matters."""

    detour: int  # the AP that a route would sooner spend than cross one tile of it
    staying: float  # the cost of ending a turn in it, where 1 is being put out of the fight
    passing: float = 0.0  # the cost of walking through it, on the same scale


# The worst comes first.
WEIGHTS: dict[Kind, Weight] = {
    "flames": Weight(detour=60, staying=3.0, passing=1.0),
    "blast": Weight(detour=10, staying=2.0),
    "attack": Weight(detour=10, staying=1.5),
    "ambush": Weight(detour=20, staying=0.0, passing=0.6),
    "spread": Weight(detour=6, staying=1.0),
    "cloud": Weight(detour=12, staying=0.7, passing=0.2),
    "ground": Weight(detour=12, staying=0.7, passing=0.2),
    "fright": Weight(detour=6, staying=0.7),
}
_SUDDEN: tuple[Kind, ...] = ("flames", "blast", "attack", "spread")


class Hazard(NamedTuple):
    """One danger, and the tiles that it covers."""

    kind: Kind
    name: str  # as it follows "in": "the flames"
    tiles: Mask
    source: object = None  # tells one fuse or attack from another of the same name

    def covers(self, point: Point) -> bool:
        """Whether it is on this tile."""
        return self.tiles.item(point[1], point[0])


class HazardMap:
    """All that one person knows to be dangerous about the ground. It is false if there is nothing."""

    def __init__(self, hazards: Iterable[Hazard] = ()) -> None:
        order = list(WEIGHTS)
        present = [hazard for hazard in hazards if hazard.tiles.any()]
        self.hazards = sorted(present, key=lambda hazard: order.index(hazard.kind))

    def __bool__(self) -> bool:
        return bool(self.hazards)

    def at(self, point: Point) -> Hazard | None:
        """The worst hazard on a tile, if there is any."""
        return next((hazard for hazard in self.hazards if hazard.covers(point)), None)

    def without(self, kind: Kind) -> "HazardMap":
        """The same map, less every hazard of one kind."""
        return HazardMap(hazard for hazard in self.hazards if hazard.kind != kind)

    @property
    def identities(self) -> frozenset[object]:
        """Something for each hazard that stays the same as it moves, so that a new one can be told from the old."""
        return frozenset((hazard.name, hazard.source) for hazard in self.hazards)

    def _worst(self, field: str) -> Floats:
        layers = [np.where(hazard.tiles, getattr(WEIGHTS[hazard.kind], field), 0.0) for hazard in self.hazards]
        return np.asarray(np.max(layers, axis=0))

    @cached_property
    def staying(self) -> Floats:
        """For each tile, the cost of ending a turn there. The map must not be empty."""
        return self._worst("staying")

    @cached_property
    def passing(self) -> Floats:
        """For each tile, the cost of walking through it. The map must not be empty."""
        return self._worst("passing")

    @cached_property
    def shunned(self) -> Mask:
        """Where nobody with a choice stays: on any hazard, or beside one that may come their way."""
        shunned: Mask = self.staying > 0
        for hazard in self.hazards:
            if hazard.kind in _SUDDEN:
                shunned = shunned | grown(hazard.tiles)
        return shunned

    def is_near(self, point: Point, radius: int) -> bool:
        """Whether there is any hazard in the square around a point."""
        x, y = point
        square = slice(max(0, y - radius), y + radius + 1), slice(max(0, x - radius), x + radius + 1)
        return any(hazard.tiles[square].any() for hazard in self.hazards)

    def bars(self, start: Point, step: Point, *, at_peace: bool) -> bool:
        """Whether the AI should give up a path at this step. Gas and bad ground may be crossed at need."""
        for hazard in self.hazards:
            is_deadly = hazard.kind == "flames" or (at_peace and hazard.kind in _SUDDEN)
            if is_deadly and hazard.covers(step) and not self._is_in_danger(start, hazard):
                return True
        return False

    def _is_in_danger(self, point: Point, hazard: Hazard) -> bool:
        """The only way out may lead through more of the same."""
        if hazard.kind == "flames":
            return hazard.covers(point)
        return self.at(point) is not None

    def walled_by_flames(self, costs: Ints, start: Point) -> Ints:
        """The true costs of a step, with flames as walls. For someone who starts in them, they are not."""
        for hazard in self.hazards:
            if hazard.kind == "flames" and not hazard.covers(start):
                return np.where(hazard.tiles, 0, costs).astype(np.int32)
        return costs

    def wary(self, costs: Ints) -> Ints:
        """The costs of a step, raised so that the cheapest path goes round what it can. A wall stays a wall."""
        if not self.hazards:
            return costs
        return np.where(costs > 0, costs + self._worst("detour"), 0).astype(np.int32)


_NONE = HazardMap()


def known_to(world: World, person: Entity, party: Sequence[Entity] = ()) -> HazardMap:
    """The hazards that someone knows of. For one of the player's `party`, that is all that any of them knows."""
    is_quiet = not world.each(Fire) and not world.each(Cloud) and not world.each(Fuse) and not world.each(WindUp)
    if (is_quiet and not _tiles_with_effects(world.terrain)) or not world.find(person, Sheet):
        return _NONE  # Rules without a `Sheet` have no effects, and so no hazards.
    in_view = clouds.view_through(world, party or [person])
    seen = [*_of_fire(world, person), *_of_clouds(world, person)]
    hazards = [hazard._replace(tiles=hazard.tiles & in_view) for hazard in seen]
    hazards += _of_fuses(world, person, is_played=bool(party))
    hazards += _of_wind_ups(world, person, in_view)
    hazards += _of_tiles(world, person, is_played=bool(party))
    return HazardMap(hazards)


def _would_hurt(world: World, person: Entity, effects: Effects) -> bool:
    """Whether effects would do someone any harm, with all that they wear and are."""
    for each in resolution.reach(Occasion.on(world, "", person, person), effects):
        effect = each.effect
        if each.person != person:
            continue
        if effect.status:
            # A second dose may be worth nothing, but it is still no place to stand.
            hurts = not world.content[Status][effect.status].helpful
        else:
            hurts = ON_PEOPLE[effect.verb].hurts(each.occasion, effect, person)
        if hurts:
            return True
    return False


def _of_fire(world: World, person: Entity) -> Iterator[Hazard]:
    flames = fire.flames(world)
    if flames is None:
        return
    yield Hazard("flames", "the flames", flames.burning)
    yield Hazard("spread", "the fire's path", flames.threatened)
    if physique(world, person).fears_fire:
        yield Hazard("fright", "the heat", burning.frightening(world, flames))
    terrain = world.terrain
    for x, y in terrain.volatile:
        if flames.burning[y, x]:
            tile = terrain.tile((x, y))
            area = blast_area(terrain, (x, y), tile.blast_radius)
            yield Hazard("blast", f"the blast of the {tile.name}", area, (x, y))


def _of_clouds(world: World, person: Entity) -> Iterator[Hazard]:
    flames = fire.flames(world)
    for id in sorted({cloud.kind for _, cloud in world.each(Cloud)}):
        kind = world.content[CloudKind][id]
        if _would_hurt(world, person, (*kind.on_step, *kind.on_turn)):
            yield Hazard("cloud", f"the {kind.name}", clouds.cover(world)[id])
            yield Hazard("spread", f"the path of the {kind.name}", clouds.cover_next(world, id))
        if kind.on_death and flames:
            patch = gas.touched(clouds.cover_next(world, id), flames.burning | flames.threatened)
            yield Hazard("blast", f"the blast of the {kind.name}", patch)


def _of_fuses(world: World, person: Entity, *, is_played: bool) -> Iterator[Hazard]:
    """Anyone knows of a fuse in view. The player also remembers those that they have seen, and the AI its own."""
    terrain = world.terrain
    for bomb, fuse in world.each(Fuse):
        point = world.where(bomb)
        is_remembered = world.find(bomb, Spotted) is not None if is_played else fuse.owner == person
        if is_remembered or terrain.sight.sees(world.where(person), point):
            supply = world.content[Supply][fuse.supply]
            area = blast_area(terrain, point, supply.reach)
            yield Hazard("blast", f"the blast of the {supply.name}", area, point)


def _of_wind_ups(world: World, person: Entity, in_view: Mask) -> Iterator[Hazard]:
    for user, wind_up in world.each(WindUp):
        ability = world.content[Ability][wind_up.ability]
        marked = mask_of(wind_up.tiles, in_view.shape)
        if ability.tripped:
            if world.hostile(user, person):
                yield Hazard("ambush", f"the reach of {ability.name}", marked & in_view, user)
        elif user != person and _is_caught_by(world, person, user, ability):
            yield Hazard("attack", f"the way of {ability.name}", marked & in_view, user)


def _is_caught_by(world: World, person: Entity, user: Entity, ability: Ability) -> bool:
    """An enemy's marks are always shunned, and a friend's only if they would hurt."""
    if world.hostile(user, person):
        return True
    return _would_hurt(world, person, tuple(effect for effect in ability.on_use if effect.only != "enemies"))


def _of_tiles(world: World, person: Entity, *, is_played: bool) -> Iterator[Hazard]:
    """The AI knows its own ground, and the player knows what is on their chart."""
    terrain = world.terrain
    kinds = world.chart if is_played else terrain.kinds
    for tile in _tiles_with_effects(terrain):
        if _would_hurt(world, person, (*tile.on_step, *tile.on_turn)):
            yield Hazard("ground", f"the {tile.name}", kinds == terrain.palette.index[tile.id])


@lru_cache(maxsize=4)
def _tiles_with_effects(terrain: Terrain) -> tuple[Tile, ...]:
    on_the_map = (terrain.palette.tiles[number] for number in np.unique(terrain.kinds))
    return tuple(tile for tile in on_the_map if tile.on_step or tile.on_turn)


def blast_area(terrain: Terrain, centre: Point, radius: int) -> Mask:
    """The tiles that a blast reaches, with those of every drum that it may set off."""
    area = mask_of(terrain.around(centre, radius), terrain.kinds.shape)
    counted = {centre}
    while drums := {(x, y) for x, y in terrain.volatile if area[y, x]} - counted:
        counted |= drums
        for drum in drums:
            area = area | mask_of(terrain.around(drum, terrain.tile(drum).blast_radius), area.shape)
    return area
