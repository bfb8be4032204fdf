"""Everything that was loaded, looked up by kind and id."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from wildlands.content.fields import Definition, Fields, Tuning
from wildlands.content.problems import InputError, suggest

D = TypeVar("D", bound=Definition)
T = TypeVar("T", bound=Tuning)


@dataclass(frozen=True)
class Schema:
    """What may be written. Rulesets live above this package, so they hand their kinds down in one of these."""

    kinds: tuple[type[Definition], ...]
    tunings: tuple[type[Tuning], ...]
    actors: Mapping[str, type[Definition]]  # for each ruleset, the kind that describes its characters


class Mod(NamedTuple):
    name: str  # of its folder or file, which is what a save knows it by
    path: str


@dataclass(eq=False)
class Content:
    tables: dict[str, dict[str, Fields]] = field(default_factory=dict)
    scenarios: dict[str, Path] = field(default_factory=dict)
    roles: Mapping[str, type[Definition]] = field(default_factory=dict)  # `Schema.actors`
    mods: tuple[Mod, ...] = ()  # in the order that they were laid on
    digest: str = ""

    def __getitem__(self, kind: type[D]) -> Mapping[str, D]:
        table: Any = self.tables[kind.kind]
        return table  # type: ignore[no-any-return]  # `cast` is a call, and this is the hottest lookup in the game

    def tuning(self, section: type[T]) -> T:
        return self.tables["tuning"][section.section]  # type: ignore[return-value]

    def find(self, kind: type[D], name: str) -> D:
        """Looks up an id that a user typed."""
        if name.casefold() not in self[kind]:
            raise InputError(f"There is no {kind.kind} '{name}'. {suggest(name, self[kind])}")
        return self[kind][name.casefold()]
