"""Figures about one entity, kept until that entity changes.

Working out a fighter's weapon or defences takes longer than the attack that needs them, so each entity has a cache.
Nobody has to remember to empty it. A component knows its entity's cache, and so do the lists, dicts and items inside
it. Any change to one of them empties the cache:

    @cached_per_entity
    def load(world, actor):
        return sum(weight(item) for item in world.get(actor, Kit).items)

    world.get(actor, Kit).items.pop()  # the next call of `load` works it out again

The tests set `checking`, under which every cached figure is worked out again and compared.
"""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from msgspec import Struct

if TYPE_CHECKING:
    from wildlands.sim.world import World

T = TypeVar("T")
Cache = dict[Hashable, Any]

checking = False
_SET_ASIDE = "set aside"  # a key in a cache


class StaleCache(AssertionError):
    """A cached figure read something that is not watched, such as a position or another entity."""


def cached_per_entity(work: "Callable[[World, int], T]") -> "Callable[[World, int], T]":
    """For a figure that depends only on one entity's own components, and on none that is `Volatile`."""

    @wraps(work)
    def cached(world: "World", entity: int) -> T:
        figure: T
        try:
            figure = world.caches[entity][work]
        except KeyError:
            cache = world.cache_of(entity)
            figure = cache[work] = work(world, entity)
            return figure
        if checking and figure != work(world, entity):
            raise StaleCache(f"{work.__name__} of entity {entity} has changed, and its cache was not emptied")
        return figure

    return cached


class Watched(Struct, dict=True):
    """A struct that empties a cache when one of its fields changes."""

    unwatched: ClassVar[tuple[str, ...]] = ()  # fields that change often, and that no cached figure reads
    alternating: ClassVar[str | None] = None  # a field that goes back and forth between a few values

    def __setattr__(self, field: str, value: Any) -> None:
        cache = self.__dict__.get("cache")
        if cache is not None and field not in self.unwatched:
            old = getattr(self, field)
            if value != old:
                if field == self.alternating:
                    _swap_figures(cache, old, value)
                else:
                    cache.clear()
            value = watch(value, cache)
        Struct.__setattr__(self, field, value)

    def report_to(self, cache: Cache) -> None:
        """From now on, a change to this struct or to anything in it empties this cache."""
        self.__dict__["cache"] = cache
        for field in self.__struct_fields__:
            value = getattr(self, field)
            if isinstance(value, _WATCHABLE):
                Struct.__setattr__(self, field, watch(value, cache))


def _swap_figures(cache: Cache, old: Hashable, new: Hashable) -> None:
    """Sets the figures aside until the field has its old value again, and brings back any for its new value.

    People crouch and stand all the time. What is set aside stays inside the cache, so any other change empties it too.
    """
    set_aside: dict[Hashable, Cache] = cache.pop(_SET_ASIDE, {})
    set_aside[old] = dict(cache)
    cache.clear()
    cache.update(set_aside.pop(new, {}))
    cache[_SET_ASIDE] = set_aside


class _WatchedList(list[Any]):
    __slots__ = ("cache",)
    cache: Cache

    def watch_members(self) -> None:
        for member in self:
            if isinstance(member, Watched) and member.__dict__.get("cache") is not self.cache:
                member.report_to(self.cache)


class _WatchedDict(dict[Any, Any]):
    """Its values must be plain, such as numbers."""

    __slots__ = ("cache",)
    cache: Cache


_WATCHABLE = (list, dict, Watched)


def watch(value: Any, cache: Cache) -> Any:
    """The value, in a form that empties the cache when it is changed in place. A plain list or dict is copied."""
    if isinstance(value, Watched):
        value.report_to(cache)
        return value
    if isinstance(value, _WatchedList | _WatchedDict) and value.cache is cache:
        return value
    if isinstance(value, list):
        members = _WatchedList(value)
        members.cache = cache
        members.watch_members()
        return members
    if isinstance(value, dict):
        table = _WatchedDict(value)
        table.cache = cache
        return table
    return value


def _emptying_the_cache(change: Callable[..., Any]) -> Callable[..., Any]:
    def method(container: _WatchedList | _WatchedDict, *arguments: Any, **keywords: Any) -> Any:
        result = change(container, *arguments, **keywords)
        container.cache.clear()
        if isinstance(container, _WatchedList):
            container.watch_members()
        return result

    return method


_SHARED_CHANGES = ("__setitem__", "__delitem__", "clear", "pop")
for _name in (*_SHARED_CHANGES, "__iadd__", "__imul__", "append", "extend", "insert", "remove", "reverse", "sort"):
    setattr(_WatchedList, _name, _emptying_the_cache(getattr(list, _name)))
for _name in (*_SHARED_CHANGES, "__ior__", "popitem", "setdefault", "update"):
    setattr(_WatchedDict, _name, _emptying_the_cache(getattr(dict, _name)))
