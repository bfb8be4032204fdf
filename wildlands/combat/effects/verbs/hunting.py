"""Verbs of hunters and thieves: taking hold, dragging off, snatching, and getting away."""

from math import dist

from wildlands.combat.character.components import physique
from wildlands.combat.effects.occasion import Occasion
from wildlands.combat.effects.verbs.verb import OnPerson
from wildlands.combat.ground import landings
from wildlands.combat.melee import holds
from wildlands.content.catalog import Content
from wildlands.content.effects.effect import Effect
from wildlands.content.kinds.gear import Supply
from wildlands.core.grammar import counted
from wildlands.core.grid.points import Point, distance, neighbours
from wildlands.sim import kit as kits
from wildlands.sim.components import Entity, Grip, Item, Kit
from wildlands.sim.elements import fire
from wildlands.sim.events import Handled, Suffered
from wildlands.sim.systems import grapples, limits, movement
from wildlands.sim.world import World

# What the AI takes each to be worth, as a share of the target's fight.
_GRAB_WORTH = 0.3
_DRAG_WORTH = 0.15
_FILCH_WORTH = 0.1
_FALL_BACK_WORTH = 0.05


def _way_back(world: World, mover: Entity, away_from: Point, tiles: int) -> list[Point]:
    """The steps by which someone backs away on level ground. They make for water or brush where there is any."""
    if physique(world, mover).rooted or "move" in limits.of(world, mover).forbidden:
        return []
    terrain = world.terrain

    def appeal(point: Point) -> tuple[bool, float]:
        tile = terrain.tile(point)
        return bool(tile.water or tile.conceals), dist(point, away_from)

    here = world.where(mover)
    path = []
    for _ in range(tiles):
        further = [point for point in neighbours(here) if distance(point, away_from) > distance(here, away_from)]
        free = [point for point in further if _can_back_onto(world, here, point)]
        if not free:
            break
        here = max(free, key=appeal)
        path.append(here)
    return path


def _can_back_onto(world: World, here: Point, there: Point) -> bool:
    if not world.terrain.is_open(there) or world.terrain.rise(here, there):
        return False
    return not world.standing_at(there) and not fire.is_burning(world, there)


class _BetweenTwo(OnPerson):
    """Something that the source does with, or about, one other person. Both must be up."""

    def can_affect(self, occasion: Occasion, effect: Effect, person: Entity) -> bool:
        """Nobody does it to themselves."""
        world, source = occasion.world, occasion.source
        return source != person and source in world and world.is_up(source) and world.is_up(person)


def _is_in_reach(occasion: Occasion, person: Entity) -> bool:
    """This is asked as the effect lands, since a leap may come first."""
    world = occasion.world
    here = world.where(occasion.source)
    there = world.where(person)
    return distance(here, there) == 1 and not world.terrain.rise(here, there)


class Grab(_BetweenTwo):
    """Takes someone in a clinch, with no roll."""

    def _can_grab(self, occasion: Occasion, person: Entity) -> bool:
        world = occasion.world
        is_engaged = world.find(person, Grip) or world.find(occasion.source, Grip)
        return _is_in_reach(occasion, person) and not is_engaged and not physique(world, person).machine

    def apply(self, occasion: Occasion, effect: Effect, person: Entity) -> None:
        """Begins the grapple. From then on the rules of holds apply."""
        if self._can_grab(occasion, person):
            holds.change(occasion.world, occasion.source, person, "clinch")

    def describe(self, content: Content, effect: Effect) -> str:
        """It is the same for everyone."""
        return "held, if in reach"

    def value(self, occasion: Occasion, effect: Effect, person: Entity) -> float:
        """It is worth nothing from too far away."""
        return _GRAB_WORTH if self._can_grab(occasion, person) else 0.0


class Drag(_BetweenTwo):
    """The source backs away, and hauls someone after it."""

    def _way(self, occasion: Occasion, effect: Effect, person: Entity) -> list[Point]:
        world = occasion.world
        if not _is_in_reach(occasion, person) or physique(world, person).rooted:
            return []
        return _way_back(world, occasion.source, world.where(person), effect.drag or 0)

    def apply(self, occasion: Occasion, effect: Effect, person: Entity) -> None:
        """They end on the last tile that the source has left."""
        world, source = occasion.world, occasion.source
        way = self._way(occasion, effect, person)
        if not way:
            return
        trail = [world.where(source), *way[:-1]]
        world.emit(Suffered(person, "pulled"))
        grapples.let_go(world, source)
        movement.relocate(world, source, way[-1])
        if world.is_up(person) and not world.standing_at(trail[-1]):
            landings.force_along(world, source, person, trail)

    def describe(self, content: Content, effect: Effect) -> str:
        """Gives the most that they can be moved."""
        return f"dragged up to {counted(effect.drag or 0, 'tile')}, if in reach"

    def interrupts(self, occasion: Occasion, effect: Effect, person: Entity) -> bool:
        """Whoever is moved loses what they have wound up."""
        return bool(self._way(occasion, effect, person))

    def value(self, occasion: Occasion, effect: Effect, person: Entity) -> float:
        """It is worth nothing with no room to back into."""
        return _DRAG_WORTH if self._way(occasion, effect, person) else 0.0


class FallBack(_BetweenTwo):
    """Takes the source several tiles away from someone."""

    def apply(self, occasion: Occasion, effect: Effect, person: Entity) -> None:
        """Someone who is in a grapple stays in it."""
        world, source = occasion.world, occasion.source
        way = _way_back(world, source, world.where(person), effect.fall_back or 0)
        if way and not world.find(source, Grip):
            movement.relocate(world, source, way[-1])

    def describe(self, content: Content, effect: Effect) -> str:
        """Gives the most that the source can move."""
        return f"springs up to {counted(effect.fall_back or 0, 'tile')} away from them"

    def value(self, occasion: Occasion, effect: Effect, person: Entity) -> float:
        """It only spares the source a reply."""
        return _FALL_BACK_WORTH


class Filch(_BetweenTwo):
    """Takes one of someone's supplies for oneself."""

    def _prize(self, world: World, person: Entity) -> Item | None:
        supplies = world.content[Supply]
        carried = [item for item in world.get(person, Kit).items if item.kind == "supply"]
        handy = [item for item in carried if supplies[item.id].use in ("aid", "dose", "grenade")]
        return max(handy, key=lambda item: supplies[item.id].price, default=None)

    def apply(self, occasion: Occasion, effect: Effect, person: Entity) -> None:
        """The thing stays in the thief's pack, so it can be had back."""
        world = occasion.world
        prize = self._prize(world, person)
        if prize and _is_in_reach(occasion, person):
            kits.add(world.get(occasion.source, Kit), kits.remove(world.get(person, Kit), prize, 1))
            world.emit(Handled(occasion.source, "seize", world.content[Supply][prize.id].name))

    def describe(self, content: Content, effect: Effect) -> str:
        """It does not say which, since nobody can see into a pack."""
        return "takes a dressing, dose or grenade, if in reach"

    def value(self, occasion: Occasion, effect: Effect, person: Entity) -> float:
        """The thief does not know what they carry, and hopes for the best."""
        return _FILCH_WORTH if _is_in_reach(occasion, person) else 0.0
