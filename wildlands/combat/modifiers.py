"""Adding up what techniques, stances and gear give."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal

from wildlands.content.catalog import Content
from wildlands.content.effects.modifier import Modifier
from wildlands.content.kinds.arts import Technique

Source = tuple[str, str]  # the kind and the id of a definition that has `boons`
Sources = tuple[Source, ...]
Amount = Literal["attack", "pl", "dl", "retries", "defence", "turning", "covers_torso", "counter", "agility"]


def of_source(content: Content, source: Source) -> tuple[Modifier, ...]:
    """The modifiers that one technique, perk or piece of gear gives. The data calls them boons."""
    kind, id = source
    return getattr(content.tables[kind][id], "boons", ())


def applicable(content: Content, sources: Sources, move: str | None = None) -> Iterator[tuple[Source, Modifier]]:
    """Each modifier that bears on this move, with its source. With no move, they all do."""
    for source in sources:
        for modifier in of_source(content, source):
            if move is None or modifier.bears_on(content[Technique][move]):
                yield source, modifier


@lru_cache(maxsize=1024)
def terms(content: Content, sources: Sources, field: Amount, move: str | None = None) -> tuple[tuple[str, int], ...]:
    """What each source adds to, or against, this move."""
    found: dict[str, int] = {}
    for (kind, id), modifier in applicable(content, sources, move):
        if amount := getattr(modifier, field):
            name = getattr(content.tables[kind][id], "name", id)
            found[name] = found.get(name, 0) + amount
    return tuple(found.items())


def total(content: Content, sources: Sources, field: Amount, move: str | None = None) -> int:
    """What all the sources together add to, or against, this move."""
    if not sources:
        return 0
    return sum(amount for _, amount in terms(content, sources, field, move))


def slips(content: Content, sources: Sources) -> float:
    """The share of shots that go wide. Two ways of slipping them do not add up: the better counts."""
    return max((modifier.slips for _, modifier in applicable(content, sources)), default=0.0)
