"""Verbs that put something new on the map: people, and tiles."""

from msgspec.structs import replace

from wildlands.combat.effects.occasion import Occasion
from wildlands.combat.effects.verbs.verb import OnPlace
from wildlands.content.catalog import Content
from wildlands.content.effects.effect import Effect
from wildlands.content.kinds.maps import Tile
from wildlands.content.kinds.people import Template
from wildlands.core.grid.points import Point, distance, line
from wildlands.sim import assembly
from wildlands.sim.components import Actor, Awareness, Entity, Position
from wildlands.sim.events import Appeared
from wildlands.sim.systems import detection

_SPAWN_RADIUS = 3  # tiles from the point in which room is looked for
_MOST_PEOPLE = 500  # on one map, as in a scenario
_SPAWN_WORTH = 0.6
_SHELTER_WORTH = 0.1  # of cover or a wall that would come between the source and an enemy
_BARRING_WORTH = 0.02  # of bad ground between the source and an enemy


class Spawn(OnPlace):
    """Brings someone onto the map, on the source's side and knowing what the source knows."""

    def _room(self, occasion: Occasion, effect: Effect) -> list[Point]:
        world = occasion.world
        near = world.terrain.around(occasion.point, _SPAWN_RADIUS)
        free = [point for point in near if world.terrain.is_open(point) and not world.standing_at(point)]
        free.sort(key=lambda point: distance(occasion.point, point))
        vacancies = max(0, _MOST_PEOPLE - len(world.each(Actor)))
        return free[: min(effect.count, vacancies)]

    def apply(self, occasion: Occasion, effect: Effect) -> None:
        world = occasion.world
        template = world.content[Template][effect.spawn or ""]
        for point in self._room(occasion, effect):
            parts = assembly.character(world.content, world.rules, template, world.dice("effects"))
            newcomer = assembly.deploy(world, parts, point)
            if occasion.source in world:
                self._enlist(occasion, newcomer)
            world.clock.order.append(newcomer)
            world.emit(Appeared(newcomer, occasion.cause))
            detection.exchange_looks(world, newcomer)

    def _enlist(self, occasion: Occasion, newcomer: Entity) -> None:
        world = occasion.world
        world.get(newcomer, Actor).side = world.get(occasion.source, Actor).side
        if world.clock.fighting:
            contacts = world.get(occasion.source, Awareness).contacts
            known = {enemy: replace(contact, seen=False) for enemy, contact in contacts.items()}
            world.attach(newcomer, Awareness("alert", known))

    def describe(self, content: Content, effect: Effect) -> str:
        name = content[Template][effect.spawn or ""].name
        return f"brings {name}" if effect.count == 1 else f"brings {name} x{effect.count}"

    def value(self, occasion: Occasion, effect: Effect) -> float:
        return _SPAWN_WORTH * effect.count


def ground_to_lay(occasion: Occasion, effect: Effect) -> list[Point]:
    """The points that a `tile` effect would change."""
    world = occasion.world
    tile = world.content[Tile][effect.tile or ""]
    occupied = {position.point for _, position in world.each(Position)} if tile.solid else set()
    free = [point for point in occasion.tiles if world.terrain.is_open(point) and point not in occupied]
    return [point for point in free if _can_replace(tile, world.terrain.tile(point))]


def _can_replace(new: Tile, old: Tile) -> bool:
    """Scattered nails must not lower a roof, drain a river, or do away with a ladder or a door."""
    is_a_way_through = old.ladder or old.opens_to or old.closes_to
    return new != old and new.raised == old.raised and not old.water and not is_a_way_through


class LayTile(OnPlace):
    """Turns open ground into another tile."""

    def apply(self, occasion: Occasion, effect: Effect) -> None:
        world = occasion.world
        tile = world.content[Tile][effect.tile or ""]
        if changed := ground_to_lay(occasion, effect):
            world.terrain = world.terrain.changed(dict.fromkeys(changed, tile.id))
            detection.look_around(world, occasion.point)

    def describe(self, content: Content, effect: Effect) -> str:
        return f"lays {content[Tile][effect.tile or ''].name}"

    def value(self, occasion: Occasion, effect: Effect) -> float:
        """Cover is worth laying beside oneself, on the side of an enemy. Bad ground goes in their way."""
        world = occasion.world
        tile = world.content[Tile][effect.tile or ""]
        here = world.where(occasion.source)
        enemies = [contact.point for contact in world.get(occasion.source, Awareness).contacts.values()]
        laid = [point for point in occasion.tiles if world.terrain.is_open(point)]
        laid = [point for point in laid if _can_replace(tile, world.terrain.tile(point))]
        if tile.cover:
            beside = [point for point in laid if distance(here, point) == 1]
            exposed_to = [enemy for enemy in enemies if not world.terrain.cover(here, enemy)]
            shields = any(distance(point, enemy) < distance(here, enemy) for point in beside for enemy in exposed_to)
            return _SHELTER_WORTH * tile.cover if shields else 0.0
        if tile.slow or tile.on_step or tile.on_turn:
            underfoot = len(set(enemies).intersection(laid)) - laid.count(here)
            is_in_their_way = any(point in laid for enemy in enemies for point in line(here, enemy))
            return _SHELTER_WORTH * underfoot + (_BARRING_WORTH if is_in_their_way else 0.0)
        return 0.0
