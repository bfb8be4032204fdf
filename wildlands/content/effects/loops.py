"""Finds effects that would set one another off for ever, with nobody doing anything."""

from collections.abc import Iterator

from wildlands.content.catalog import Content
from wildlands.content.effects.effect import Effect
from wildlands.content.fields import Definition
from wildlands.content.problems import Flaw

# These go off by themselves. The others wait for someone to act, so a chain of them ends when the acting does.
_AUTOMATIC = ("on_turn", "on_end", "on_death")

Entry = tuple[str, str]  # a kind and an id


def _brought_by(effect: Effect) -> Entry | None:
    if effect.status:
        return "status", effect.status
    if effect.spawn:
        return "template", effect.spawn
    return None


def _links(content: Content, entry: Entry) -> Iterator[tuple[str, Entry]]:
    """Each status or person that an entry brings about by itself, with the trigger that does it."""
    kind, id = entry
    for trigger in _AUTOMATIC:
        for effect in getattr(content.tables[kind][id], trigger, ()):
            if brought := _brought_by(effect):
                yield trigger, brought


def _way_back(content: Content, path: list[Entry], seen: set[Entry]) -> list[Entry] | None:
    """A path that goes on from this one and ends where it began."""
    if path[-1] == path[0]:
        return path
    if path[-1] in seen:
        return None
    seen.add(path[-1])
    for _, onward in _links(content, path[-1]):
        if loop := _way_back(content, [*path, onward], seen):
            return loop
    return None


def flaws(content: Content, entry: Definition) -> Iterator[Flaw]:
    """The loops that a status or a template is part of."""
    start = entry.kind, entry.id
    if entry.id not in content.tables[entry.kind]:
        return  # nothing can name a scenario's own actor, so no loop can come back to one
    for trigger, onward in _links(content, start):
        loop = _way_back(content, [start, onward], set())
        if loop and start == min(loop):  # one loop is one mistake, however many entries it runs through
            names = " -> ".join(id for _, id in loop)
            yield Flaw((trigger,), f"this goes in a loop that never ends: {names}. Remove one of those effects.")
