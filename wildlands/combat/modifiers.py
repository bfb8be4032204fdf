"""Adding up what techniques, stances and gear give."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal

from wildlands.content.catalog import Content
from wildlands.content.kinds.arts import Modifier, Technique

Source = tuple[str, str]  # the kind and the id of a definition that has `boons`
Sources = tuple[Source, ...]
Amount = Literal["attack", "pl", "dl", "retries", "defence", "turning", "covers_torso", "counter", "agility"]


def of_source(content: Content, source: Source) -> tuple[Modifier, ...]:
    return getattr(content.tables[source[0]][source[1]], "boons", ())


def applicable(content: Content, sources: Sources, move: str | None = None) -> Iterator[tuple[Source, Modifier]]:
    for source in sources:
        for boon in of_source(content, source):
            if move is None or boon.bears_on(content[Technique][move]):
                yield source, boon


@lru_cache(maxsize=1024)
def terms(content: Content, sources: Sources, field: Amount, move: str | None = None) -> tuple[tuple[str, int], ...]:
    """What each source adds to, or against, this move."""
    found: dict[str, int] = {}
    for (kind, id), boon in applicable(content, sources, move):
        if amount := getattr(boon, field):
            name = getattr(content.tables[kind][id], "name", id)
            found[name] = found.get(name, 0) + amount
    return tuple(found.items())


def total(content: Content, sources: Sources, field: Amount, move: str | None = None) -> int:
    return sum(amount for _, amount in terms(content, sources, field, move)) if sources else 0


def slips(content: Content, sources: Sources) -> float:
    """The share of shots that go wide. Two ways of slipping them do not add up: the better counts."""
    return max((boon.slips for _, boon in applicable(content, sources)), default=0.0)
