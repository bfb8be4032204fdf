"""Turns the ids in a save into today's, and gathers what the player must be told."""

from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from wildlands.campaign.reconcile import likeness
from wildlands.campaign.reconcile.likeness import Likeness, Likenesses
from wildlands.content.catalog import Content
from wildlands.content.fields import Definition
from wildlands.content.problems import printable

V = TypeVar("V")
Kind = type[Definition]


class Translation:
    """One save's passage from the data that it was written with to `content`."""

    def __init__(self, content: Content, old: Likenesses) -> None:
        self.content = content
        self.old = old
        self.notes: list[str] = []

    def note(self, text: str) -> None:
        """Adds a line for the log, unless it is there already."""
        line = printable(text)
        if line not in self.notes:
            self.notes.append(line)

    def id(self, old_id: str | None, *kinds: Kind) -> str | None:
        """What an entry of one of these kinds is called today. None if it is gone."""
        if old_id is None:
            return None
        if any(old_id in self.content[kind] for kind in kinds):
            return old_id
        renamed = (self.content.current_id(kind, old_id) for kind in kinds)
        return next(filter(None, renamed), None)

    def ids(self, old_ids: Iterable[str], *kinds: Kind) -> list[str]:
        """Today's ids, in the same order, without those that are gone."""
        translated = (self.id(old_id, *kinds) for old_id in old_ids)
        return list(dict.fromkeys(filter(None, translated)))

    def keys(self, table: Mapping[str, V], *kinds: Kind) -> dict[str, V]:
        """The table under today's ids, without the rows of those that are gone."""
        return rekeyed(table, lambda old_id: self.id(old_id, *kinds))

    def id_or_stand_in(self, old_id: str, kind: Kind, guess: Likeness | None = None) -> str | None:
        """Today's id, or else that of the most similar entry. `guess` serves if the save has no likeness of it."""
        if current := self.id(old_id, kind):
            return current
        old = self.likeness_of(old_id, kind) or guess
        if old is None:
            return None
        return likeness.most_like(old, likeness.describe(self.content)[kind.kind])

    def id_or_any(self, old_id: str, kind: Kind) -> str:
        """For what the game cannot do without: the first entry of the kind serves if nothing is similar."""
        return self.id_or_stand_in(old_id, kind) or next(iter(self.content[kind]))

    def likeness_of(self, old_id: str, kind: Kind) -> Likeness | None:
        """What the entry was like when the game was saved."""
        return self.old.get(kind.kind, {}).get(old_id)

    def name_of(self, old_id: str, kind: Kind) -> str:
        """What to call an entry that is gone."""
        old = self.likeness_of(old_id, kind)
        return old.name if old else old_id.replace("_", " ")


def rekeyed(table: Mapping[str, V], new_key: Callable[[str], str | None]) -> dict[str, V]:
    """The table with each key replaced. A row whose new key is None is dropped."""
    return {key: value for old_key, value in table.items() if (key := new_key(old_key)) is not None}
