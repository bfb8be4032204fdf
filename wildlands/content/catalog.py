"""Everything that was loaded, looked up by kind and id."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast

from wildlands.content.fields import Definition, Fields, Tuning
from wildlands.content.problems import InputError, suggest
from wildlands.content.renames import Renames

D = TypeVar("D", bound=Definition)
T = TypeVar("T", bound=Tuning)


@dataclass(frozen=True)
class Schema:
    """What may be written. Rulesets live above this package, so they hand their kinds down in one of these."""

    kinds: tuple[type[Definition], ...]
    tunings: tuple[type[Tuning], ...]
    actors: Mapping[str, type[Definition]]  # for each ruleset, the kind that describes its characters


class Mod(NamedTuple):
    """A file or a folder that was laid over the shipped data."""

    name: str  # of its folder or file, which is what a save knows it by
    path: str


@dataclass(eq=False)
class Content:
    """All the data, built and checked. `content[Weapon]["slab"]` looks an entry up."""

    tables: Mapping[str, Mapping[str, Fields]] = field(default_factory=dict)  # by kind and id
    scenarios: dict[str, Path] = field(default_factory=dict)
    roles: Mapping[str, type[Definition]] = field(default_factory=dict)  # `Schema.actors`
    mods: tuple[Mod, ...] = ()  # in the order that they were laid on
    digest: str = ""  # changes whenever any entry does
    renames: Renames = field(default_factory=Renames)
    # Tables and tunings are the game's hottest lookups, so each is remembered by its class.
    _found: dict[type, Any] = field(default_factory=dict, init=False, repr=False)

    def __getitem__(self, kind: type[D]) -> Mapping[str, D]:
        table: Mapping[str, D]
        try:
            table = self._found[kind]
        except KeyError:
            table = self._found[kind] = cast(Mapping[str, D], self.tables[kind.kind])
        return table

    def tuning(self, section: type[T]) -> T:
        """Returns the `[tuning.SECTION]` table that the class describes."""
        numbers: T
        try:
            numbers = self._found[section]
        except KeyError:
            numbers = self._found[section] = cast(T, self.tables["tuning"][section.section])
        return numbers

    def find(self, kind: type[D], name: str) -> D:
        """Looks up an id that a user typed. Raises `InputError`, with a suggestion, if there is none."""
        id = self.current_id(kind, name.casefold())
        if id is None:
            raise InputError(f"There is no {kind.kind} '{name}'. {suggest(name, self[kind])}")
        return self[kind][id]

    def current_id(self, kind: type[Definition], id: str) -> str | None:
        """Returns today's id of an entry that may have been renamed, or None if there is no such entry."""
        current = self.renames.current(kind.kind, id)
        return current if current in self[kind] else None
