"""Verbs that move people, or knock them about."""

from math import dist

from wildlands.combat.character.components import physique
from wildlands.combat.effects.occasion import Occasion
from wildlands.combat.effects.verbs.verb import OnPerson, OnPlace
from wildlands.combat.ground import landings
from wildlands.combat.wounds import damage
from wildlands.content.catalog import Content
from wildlands.content.effects.effect import Effect
from wildlands.core.grammar import counted
from wildlands.core.grid.points import DIRECTIONS, Point, add, distance, neighbours, octant
from wildlands.sim import kit as kits
from wildlands.sim.components import Actor, Awareness, Entity, Grip, Kit
from wildlands.sim.events import Suffered, TookStance
from wildlands.sim.systems import detection, gear, grapples, limits, movement
from wildlands.sim.world import World

_FLOOR_WORTH = 0.16
_DISARM_WORTH = 0.3
_COVER_WORTH = 0.08  # of each grade of cover that a leap gains against a gun
_STANCE_WORTH = 0.02  # of getting down, with a gun
_TILE_WORTH = 0.03  # of each tile by which a move changes the range, in the source's favour


def _is_free(occasion: Occasion, point: Point, *, as_known: bool) -> bool:
    """Whether someone could be put on a tile. `as_known` overlooks an enemy who is hidden there."""
    world = occasion.world
    if not world.terrain.is_open(point):
        return False
    blocker = world.standing_at(point)
    return blocker is None or (as_known and not detection.knows(world, occasion.source, blocker))


def _range_gained(world: World, source: Entity, enemy: Entity, before: int, after: int) -> float:
    """What it is worth to the source that the range to an enemy changes so."""
    best = world.rules.threat(world, source, enemy, "standing").best_range
    return _TILE_WORTH * (abs(before - best) - abs(after - best))


class Floor(OnPerson):
    """Knocks someone flat."""

    def can_affect(self, occasion: Occasion, effect: Effect, person: Entity) -> bool:
        return occasion.world.is_up(person) and not physique(occasion.world, person).machine

    def apply(self, occasion: Occasion, effect: Effect, person: Entity) -> None:
        if occasion.world.is_up(person):
            damage.knock_down(occasion.world, person)

    def describe(self, content: Content, effect: Effect) -> str:
        return "knocked flat"

    def interrupts(self, occasion: Occasion, effect: Effect, person: Entity) -> bool:
        return True

    def value(self, occasion: Occasion, effect: Effect, person: Entity) -> float:
        return 0.0 if occasion.world.get(person, Actor).stance == "prone" else _FLOOR_WORTH


class TakeStance(OnPerson):
    """Has someone stand, crouch or lie down, unharmed."""

    def can_affect(self, occasion: Occasion, effect: Effect, person: Entity) -> bool:
        """A machine has only the one stance."""
        world = occasion.world
        if not world.is_up(person) or physique(world, person).machine or world.find(person, Grip):
            return False
        return world.get(person, Actor).stance != effect.stance

    def apply(self, occasion: Occasion, effect: Effect, person: Entity) -> None:
        """Who can see whom may change with it."""
        world = occasion.world
        assert effect.stance
        world.get(person, Actor).stance = effect.stance
        world.emit(TookStance(person, effect.stance))
        detection.exchange_looks(world, person)

    def describe(self, content: Content, effect: Effect) -> str:
        """Names the stance."""
        return f"ends up {effect.stance}"

    def value(self, occasion: Occasion, effect: Effect, person: Entity) -> float:
        """Getting down is a small help, and being stood up a small harm."""
        return _STANCE_WORTH if effect.stance == "standing" else -_STANCE_WORTH


class Swap(OnPerson):
    """Has someone change places with the source."""

    def can_affect(self, occasion: Occasion, effect: Effect, person: Entity) -> bool:
        """Both must be up, and neither fixed to the spot."""
        world, source = occasion.world, occasion.source
        if source == person or source not in world or not (world.is_up(source) and world.is_up(person)):
            return False
        is_rooted = physique(world, source).rooted or physique(world, person).rooted
        return not is_rooted and "move" not in limits.of(world, source).forbidden

    def apply(self, occasion: Occasion, effect: Effect, person: Entity) -> None:
        """Each meets whatever is on the other's tile."""
        world, source = occasion.world, occasion.source
        here = world.where(source)
        there = world.where(person)
        for each in (source, person):
            grapples.let_go(world, each)
            gear.leave_mount(world, each)
        # The two must never share a tile, so one is lifted over before anything is set off.
        world.move(person, here)
        world.move(source, there)
        movement.arrive(world, source, here)
        if world.is_up(person):
            movement.arrive(world, person, there)

    def describe(self, content: Content, effect: Effect) -> str:
        """It is the same for everyone."""
        return "changes places with the user"

    def interrupts(self, occasion: Occasion, effect: Effect, person: Entity) -> bool:
        """Whoever is moved loses what they have wound up."""
        return True

    def value(self, occasion: Occasion, effect: Effect, person: Entity) -> float:
        """Goes by what the source's tile would do to them."""
        return landings.harm(occasion.world, person, [occasion.world.where(occasion.source)])


class Disarm(OnPerson):
    """Makes someone drop their weapon."""

    def can_affect(self, occasion: Occasion, effect: Effect, person: Entity) -> bool:
        world = occasion.world
        weapon = kits.wielded(world.get(person, Kit))
        return world.is_up(person) and weapon is not None and not kits.is_natural(world.content, weapon)

    def apply(self, occasion: Occasion, effect: Effect, person: Entity) -> None:
        damage.disarm(occasion.world, person)

    def describe(self, content: Content, effect: Effect) -> str:
        return "disarmed"

    def value(self, occasion: Occasion, effect: Effect, person: Entity) -> float:
        return _DISARM_WORTH


class Push(OnPerson):
    """Moves someone in a straight line away from where the effect comes from."""

    word = "pushed"

    def _tiles(self, effect: Effect) -> int:
        return effect.push or 0

    def _direction(self, origin: Point, there: Point) -> Point:
        return DIRECTIONS[octant(origin, there)]

    def _path(self, occasion: Occasion, effect: Effect, person: Entity, *, as_known: bool) -> list[Point]:
        """`as_known` leaves out hidden enemies who would stand in the way. A fall or deep water ends the path."""
        world = occasion.world
        point = world.where(person)
        direction = self._direction(occasion.origin, point)
        path = []
        for _ in range(self._tiles(effect)):
            before, point = point, add(point, direction)
            if not _is_free(occasion, point, as_known=as_known) or world.terrain.rise(before, point) < 0:
                break
            path.append(point)
            if world.terrain.is_drop(before, point) or world.terrain.tile(point).deep:
                break
        return path

    def can_affect(self, occasion: Occasion, effect: Effect, person: Entity) -> bool:
        world = occasion.world
        return world.is_up(person) and world.where(person) != occasion.origin and not physique(world, person).rooted

    def apply(self, occasion: Occasion, effect: Effect, person: Entity) -> None:
        world = occasion.world
        path = self._path(occasion, effect, person, as_known=False)
        if path:
            world.emit(Suffered(person, "pushed" if effect.push else "pulled"))
            landings.force_along(world, occasion.source, person, path)

    def describe(self, content: Content, effect: Effect) -> str:
        return f"{self.word} {counted(self._tiles(effect), 'tile')}"

    def preview(self, occasion: Occasion, effect: Effect, person: Entity) -> str:
        path = self._path(occasion, effect, person, as_known=True)
        if not path:
            return f"no room to be {self.word}"
        return f"{self.word} {counted(len(path), 'tile')}, {landings.describe(occasion.world, person, path)}"

    def fells(self, occasion: Occasion, effect: Effect, person: Entity) -> float | None:
        path = self._path(occasion, effect, person, as_known=True)
        return landings.fells(occasion.world, person, path) if path else None

    def is_shifted_by(self, earlier: Effect, *, touches_them: bool) -> bool:
        return earlier.verb in ("push", "pull", "tile", "breach", "spawn", "leap", "swap")

    def interrupts(self, occasion: Occasion, effect: Effect, person: Entity) -> bool:
        return bool(self._path(occasion, effect, person, as_known=True))

    def value(self, occasion: Occasion, effect: Effect, person: Entity) -> float:
        world, source = occasion.world, occasion.source
        path = self._path(occasion, effect, person, as_known=True)
        if not path:
            return 0.0
        harm = landings.harm(world, person, path)
        if not world.hostile(source, person):
            return harm
        here = world.where(source)
        range_now = distance(here, world.where(person))
        return harm + _range_gained(world, source, person, range_now, distance(here, path[-1]))


class Pull(Push):
    """Moves someone in a straight line toward where the effect comes from."""

    word = "pulled"

    def _tiles(self, effect: Effect) -> int:
        return effect.pull or 0

    def _direction(self, origin: Point, there: Point) -> Point:
        return DIRECTIONS[octant(there, origin)]


class Leap(OnPlace):
    """Carries the source to the tile aimed at. If that is taken, they land beside it, on the near side."""

    def _landing(self, occasion: Occasion, *, as_known: bool) -> Point:
        world = occasion.world
        here = world.where(occasion.source)
        if occasion.point == here or physique(world, occasion.source).rooted:
            return here
        if _is_free(occasion, occasion.point, as_known=as_known):
            return occasion.point
        around = neighbours(occasion.point)
        beside = [point for point in around if point == here or _is_free(occasion, point, as_known=as_known)]
        in_sight = [point for point in beside if world.terrain.sight.sees(here, point)]
        return min(in_sight, key=lambda point: dist(here, point), default=here)

    def apply(self, occasion: Occasion, effect: Effect) -> None:
        world, source = occasion.world, occasion.source
        if source not in world or not world.is_up(source):
            return
        landing = self._landing(occasion, as_known=False)
        if landing != world.where(source):
            grapples.let_go(world, source)
            movement.relocate(world, source, landing)

    def describe(self, content: Content, effect: Effect) -> str:
        return "a leap there"

    def preview(self, occasion: Occasion, effect: Effect) -> str:
        world, landing = occasion.world, self.carries_source_to(occasion)
        apart = distance(world.where(occasion.source), landing)
        if not apart:
            return "no leap: there is nowhere else to land"
        return f"a leap of {counted(apart, 'tile')}, onto {world.terrain.tile(landing).name}"

    def carries_source_to(self, occasion: Occasion) -> Point:
        return self._landing(occasion, as_known=True)

    def value(self, occasion: Occasion, effect: Effect) -> float:
        world, source = occasion.world, occasion.source
        here = world.where(source)
        contacts = world.get(source, Awareness).contacts
        seen = {enemy: contact.point for enemy, contact in contacts.items() if contact.seen}
        if not seen:
            return 0.0
        nearest = min(seen, key=lambda enemy: distance(here, seen[enemy]))
        there = seen[nearest]
        landing = self.carries_source_to(occasion)
        worth = _range_gained(world, source, nearest, distance(here, there), distance(landing, there))
        if distance(landing, there) > 1 and world.rules.threat(world, nearest, source, "standing").ranged:
            worth += _COVER_WORTH * (world.terrain.cover(landing, there) - world.terrain.cover(here, there))
        return worth
