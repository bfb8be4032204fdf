"""The ECS world, and the only module that touches esper.

esper keeps its state in module globals, answers queries in set order, and cannot be told which id to give. This
class hides all three: any number of worlds can live side by side, queries come in id order, and ids are our own.
"""

import weakref
from collections.abc import Callable, Container, ItemsView, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from itertools import chain, count
from typing import TYPE_CHECKING, Any, TypeVar

import esper
import numpy as np

from wildlands.content.catalog import Content
from wildlands.content.kinds.maps import Tile
from wildlands.content.kinds.people import Role
from wildlands.content.kinds.scenario import Staging
from wildlands.content.kinds.tuning import FieldTuning
from wildlands.core.dice import Dice
from wildlands.core.grammar import definite
from wildlands.core.grid.points import Point
from wildlands.sim.caching import Cache
from wildlands.sim.components import Actor, Clock, Component, Entity, Identity, Label, Position, Setting, Volatile
from wildlands.sim.crowd import Crowd
from wildlands.sim.events import Event
from wildlands.sim.stains import Stains
from wildlands.sim.terrain import Kinds, Terrain

if TYPE_CHECKING:
    from wildlands.sim.ruleset import Ruleset

C = TypeVar("C", bound=Component)
System = Callable[["World"], None]

UNCHARTED = -1

_serial = count()
_abandoned: list[str] = []


class _Scheduled(esper.Processor):
    def __init__(self, system: System) -> None:
        self._system = system

    def process(self, *args: Any, **kwargs: Any) -> None:
        self._system(*args)


class World:
    """One map, with everyone and everything on it."""

    def __init__(self, content: Content, rules: "Ruleset", terrain: Terrain, setting: Setting, seed: int) -> None:
        self.content = content
        self.rules = rules
        self.tuning = content.tuning(FieldTuning)
        self._terrain = terrain
        self._underfoot: dict[Entity, Tile | None] = {}  # what `modifying_tile` last told each entity's cache
        self._supposed_underfoot: dict[Entity, Point] = {}
        self.chart: Kinds = np.full_like(terrain.kinds, UNCHARTED)  # each tile as the player last saw it
        self.stains = Stains()
        self.setting = setting
        self.clock = Clock()
        self.seed = seed
        self.streams: dict[str, Dice] = {}
        self.next_id = 1
        self.events: list[Event] = []
        self.staging: Staging | None = None  # the scenario that it was set up from
        self._answered = 0  # how many of the events have set off their triggers
        self.caches: dict[Entity, Cache] = {}  # see `caching`
        self._handles: dict[Entity, int] = {}
        self._ids: dict[int, Entity] = {}
        self._queries: dict[type, dict[Entity, Any]] = {}
        self._name = f"wildlands-{next(_serial)}"
        self._enter()
        # The collector may run at any moment, so it only leaves a note, and the next world does the clearing.
        weakref.finalize(self, _abandoned.append, self._name)
        while _abandoned:
            esper.delete_world(_abandoned.pop())

    @property
    def terrain(self) -> Terrain:
        """The map. It never changes, but another may take its place."""
        return self._terrain

    @terrain.setter
    def terrain(self, terrain: Terrain) -> None:
        self._terrain = terrain
        for entity in list(self._underfoot):
            self._check_underfoot(entity)

    @property
    def roles(self) -> Mapping[str, Role]:
        """A scenario's own actors, by the letter in their `Identity.template`."""
        return self.staging.actors if self.staging else {}

    def _enter(self) -> None:
        if esper.current_world is not self._name:
            esper.switch_world(self._name)

    def spawn(self, components: Iterable[Component], id: Entity | None = None) -> Entity:
        """Makes an entity of these components. `id` is given only when a saved world is restored."""
        self._enter()
        id = self.next_id if id is None else id
        self.next_id = max(self.next_id, id + 1)
        handle = esper.create_entity(*components)
        self._handles[id] = handle
        self._ids[handle] = id
        self._forget_queries()
        return id

    def remove(self, entity: Entity) -> list[Component]:
        """Takes an entity out of the world, and returns what it was made of."""
        components = self.components(entity)
        handle = self._handles.pop(entity)
        del self._ids[handle]
        self.caches.pop(entity, None)
        esper.delete_entity(handle, immediate=True)
        self._forget_queries()
        return components

    def __contains__(self, entity: Entity) -> bool:
        return entity in self._handles

    def entities(self) -> list[Entity]:
        """Every entity, in id order."""
        return sorted(self._handles)

    def components(self, entity: Entity) -> list[Component]:
        """All of an entity's components, in a fixed order."""
        self._enter()
        return sorted(esper.components_for_entity(self._handles[entity]), key=lambda part: part.stored_as)

    def get(self, entity: Entity, kind: type[C]) -> C:
        """An entity's component of this kind. Raises `KeyError` if it has none."""
        try:  # nothing is called more often than this, so the usual case is one line
            return self._queries[kind][entity]  # type: ignore[no-any-return]
        except KeyError:
            return self._query(kind)[entity]

    def find(self, entity: Entity, kind: type[C]) -> C | None:
        """An entity's component of this kind, or None."""
        try:
            return self._queries[kind].get(entity)
        except KeyError:
            return self._query(kind).get(entity)

    def attach(self, entity: Entity, component: Component) -> None:
        """Gives an entity a component, in place of any of the same kind."""
        self._enter()
        esper.add_component(self._handles[entity], component)
        if entity in self.caches and not isinstance(component, Volatile):
            component.report_to(self.caches[entity])
            self.caches[entity].clear()
        self._forget_queries(type(component))

    def detach(self, entity: Entity, kind: type[Component]) -> None:
        """Takes away an entity's component of this kind, if it has one."""
        if self.find(entity, kind) is None:
            return
        self._enter()
        esper.remove_component(self._handles[entity], kind)
        if entity in self.caches and not issubclass(kind, Volatile):
            self.caches[entity].clear()
        self._forget_queries(kind)

    def cache_of(self, entity: Entity) -> Cache:
        """An entity's cache. Its components are watched only from the first call, since most townspeople need none."""
        if entity not in self.caches:
            self.caches[entity] = {}
            for component in self.components(entity):
                component.report_to(self.caches[entity])
        return self.caches[entity]

    def each(self, kind: type[C]) -> ItemsView[Entity, C]:
        """Everything with this component, in id order. It is safe to spawn and remove while going through it."""
        try:
            return self._queries[kind].items()
        except KeyError:
            return self._query(kind).items()

    def _query(self, kind: type[C]) -> dict[Entity, C]:
        """esper's answer, sorted, and kept until an entity or a component of that kind comes or goes."""
        if kind not in self._queries:
            self._enter()
            self._queries[kind] = dict(sorted((self._ids[handle], part) for handle, part in esper.get_component(kind)))
        return self._queries[kind]

    def _forget_queries(self, kind: type[Component] | None = None) -> None:
        if kind is None:
            self._queries.clear()
        else:
            self._queries.pop(kind, None)
        if kind in (None, Position, Actor):
            vars(self).pop("crowd", None)

    def schedule(self, *systems: System) -> None:
        """Adds systems that run, in this order, each time a round ends."""
        self._enter()
        for system in systems:
            esper.add_processor(_Scheduled(system))

    def run_systems(self) -> None:
        """Runs the systems that end a round."""
        self._enter()
        esper.process(self)

    def dice(self, stream: str) -> Dice:
        """The dice of a named stream. Rolls from one stream never shift those of another."""
        if stream not in self.streams:
            self.streams[stream] = Dice(self.seed, stream)
        return self.streams[stream]

    def emit(self, event: Event) -> None:
        """Records that something has happened."""
        self.events.append(event)

    def drain(self) -> list[Event]:
        """Hands over the events since the last call."""
        events = self.events
        self.events = []
        self._answered = 0
        return events

    def unanswered_events(self) -> list[Event]:
        """The events that have not yet had the chance to set off a trigger. They now count as answered."""
        events = self.events[self._answered :]
        self._answered = len(self.events)
        return events

    def where(self, entity: Entity) -> Point:
        """The tile that an entity is on."""
        try:
            return self._queries[Position][entity].point  # type: ignore[no-any-return]
        except KeyError:
            return self.get(entity, Position).point

    def name_of(self, entity: Entity) -> str:
        """What an entity is called on the screen. An enemy that the player knows of goes by their label."""
        return (self.find(entity, Label) or self.get(entity, Identity)).name

    def definite_name(self, entity: Entity) -> str:
        """The same name as it stands inside a sentence, with "the" if it needs one."""
        is_proper = self.find(entity, Label) is not None or self.get(entity, Identity).proper
        return definite(self.name_of(entity), proper=is_proper)

    def is_up(self, entity: Entity) -> bool:
        """Whether an entity is someone who can act."""
        actor = self.find(entity, Actor)
        return actor is not None and actor.state == "up"

    @cached_property
    def crowd(self) -> Crowd:
        """Everyone, sorted by where they are."""
        return Crowd((entity, self.get(entity, Position), actor) for entity, actor in self.each(Actor))

    def move(self, entity: Entity, point: Point) -> None:
        """Puts an entity on another tile. Nothing else happens: for a step, see `systems.movement`."""
        position = self.get(entity, Position)
        self.crowd.moved(entity, position.point, point)
        position.point = point
        self._check_underfoot(entity)

    def modifying_tile(self, entity: Entity) -> Tile | None:
        """The tile that an entity is on, if it has modifiers. A cached figure may read this, unlike a position."""
        if not self._terrain.palette.has_modifiers:
            return None
        self._underfoot[entity] = self._modifying_tile_now(entity)
        return self._underfoot[entity]

    def _modifying_tile_now(self, entity: Entity) -> Tile | None:
        position = self.find(entity, Position)
        if position is None or not self._terrain.holds(position.point):
            return None
        tile = self._terrain.tile(self._supposed_underfoot.get(entity, position.point))
        return tile if tile.modifiers else None

    def _check_underfoot(self, entity: Entity) -> None:
        if entity in self._underfoot and self._underfoot[entity] is not self._modifying_tile_now(entity):
            del self._underfoot[entity]
            self.caches.get(entity, {}).clear()

    @contextmanager
    def supposing_underfoot(self, entity: Entity, point: Point) -> Iterator[None]:
        """Gives an entity the modifiers of another tile for a while, and leaves it where it is."""
        self._supposed_underfoot[entity] = point
        self._check_underfoot(entity)
        try:
            yield
        finally:
            del self._supposed_underfoot[entity]
            self._check_underfoot(entity)

    @contextmanager
    def supposing(self, entity: Entity, point: Point) -> Iterator[None]:
        """Puts an entity on another tile for as long as it takes to work out what they could do from there."""
        start = self.where(entity)
        self.move(entity, point)
        try:
            yield
        finally:
            self.move(entity, start)

    def standing_at(self, point: Point) -> Entity | None:
        """Who blocks this tile. The fallen do not."""
        for entity, at, actor in self.crowd.around(point, 0):
            if at.point == point and actor.state == "up":
                return entity
        return None

    def near(self, point: Point, radius: int, sides: Container[str] | None = None) -> list[Entity]:
        """Who is up in the square around a point."""
        x, y = point
        left, right = x - radius, x + radius
        top, bottom = y - radius, y + radius
        return [
            entity
            for entity, at, actor in self.crowd.around(point, radius)
            if (sides is None or actor.side in sides) and actor.state == "up"
            if top <= at.point[1] <= bottom and left <= at.point[0] <= right
        ]

    def enemies_near(self, entity: Entity, radius: int) -> list[Entity]:
        """Every enemy who is up in the square around someone, known to them or not."""
        sides = self.setting.enemies.get(self.get(entity, Actor).side)
        return self.near(self.where(entity), radius, sides) if sides else []

    def friends_near(self, entity: Entity, radius: int) -> list[Entity]:
        """Every other member of someone's side who is up in the square around them."""
        return [e for e in self.near(self.where(entity), radius, [self.get(entity, Actor).side]) if e != entity]

    def hostile(self, a: Entity, b: Entity) -> bool:
        """Whether the side of `a` fights the side of `b`."""
        return self.get(b, Actor).side in self.setting.enemies.get(self.get(a, Actor).side, ())

    def enemies_of(self, entity: Entity) -> list[Entity]:
        """Every enemy still up, known or not. The AI and the screen must go by contacts instead."""
        sides = self.setting.enemies.get(self.get(entity, Actor).side, ())
        return [other for other, actor in self.each(Actor) if actor.side in sides and actor.state == "up"]

    def has_friends(self, entity: Entity) -> bool:
        """Whether anyone else of their side is up."""
        side = self.get(entity, Actor).side
        nearby = self.crowd.around(self.where(entity), 0)
        for other, _, actor in chain(nearby, self.crowd.everyone):  # a friend is likeliest to be near
            if actor.side == side and actor.state == "up" and other != entity:
                return True
        return False

    def friends_of(self, entity: Entity) -> list[Entity]:
        """Every other member of someone's side who is up."""
        side = self.get(entity, Actor).side
        return [e for e, actor in self.each(Actor) if actor.side == side and actor.state == "up" and e != entity]
