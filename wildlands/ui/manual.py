"""The manual in the game. Its figures and its lists come from the data, so a mod changes them too."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import toml_rs

from wildlands.content.catalog import Content
from wildlands.content.kinds.growth import Skill
from wildlands.content.locations import ASSETS
from wildlands.core.stats import title
from wildlands.game.view.effects import rows_for
from wildlands.ui.widgets.markup import TextPiece

GEAR_KINDS = ("weapon", "armor", "ammo", "supply")
_DESCRIBED_KINDS = ("technique", "ploy", "status", "ability", "perk", "trait", "make", *GEAR_KINDS, "tile")


class Topic(NamedTuple):
    """One entry of the manual."""

    title: str
    text: str
    kind: str
    words: re.Pattern[str] | None = None  # in a line of the screen that it explains
    id: str = ""  # of the entry, for gear


class Manual:
    """The topics for one set of data. Each list is made when it is first needed."""

    def __init__(self, content: Content) -> None:
        self.content = content

    def _read_topics(self, kind: str) -> list[Topic]:
        tuning = self.content.tables["tuning"]
        entries = toml_rs.loads((ASSETS / f"{kind}s.toml").read_text(encoding="utf-8"))
        topics = []
        for name, entry in entries.items():
            text = " ".join(entry["text"].split()).format_map(tuning)
            words = re.compile(entry["words"]) if "words" in entry else None
            topics.append(Topic(name, text, kind, words))
        return topics

    @cached_property
    def guides(self) -> list[Topic]:
        """The articles on how to play, from assets/guides.toml."""
        return self._read_topics("guide")

    @cached_property
    def terms(self) -> list[Topic]:
        """The words that stand beside numbers on the screen: those of assets/terms.toml, and the skills."""
        terms = self._read_topics("term")
        for skill in self.content[Skill].values():
            name = title(skill.id)
            terms.append(Topic(name, f"{skill.use} A level is a die.", "skill", re.compile(rf"\b{name}\b")))
        return terms

    def _entries(self) -> Iterator[Topic]:
        for kind in _DESCRIBED_KINDS:
            for id, entry in self.content.tables[kind].items():
                description = getattr(entry, "description", "")
                if kind not in GEAR_KINDS:  # Gear has a table of its own, with these rows in it.
                    facts = [f"{row.label}: {row.value}." for row in rows_for(self.content, entry)]
                    description = " ".join([description, *facts]).strip()
                if description and not getattr(entry, "natural", False):
                    yield Topic(getattr(entry, "name", id), description, kind, id=id)

    @cached_property
    def topics(self) -> list[Topic]:
        """Everything that can be looked up: guides, terms, and the entries of the data."""
        return [*self.guides, *self.terms, *self._entries()]

    def explain(self, line: TextPiece) -> list[Topic]:
        """What a line's numbers mean: by its own words, or failing that by the heading that it stands under."""
        if line.text.startswith("Tip: ") or not any(map(str.isdigit, line.text)):
            return []
        return self._terms_in(line.text) or self._terms_in(f"{line.heading}:")

    def _terms_in(self, text: str) -> list[Topic]:
        """Returns the terms that the text uses, in the order in which it uses them."""
        found = []
        for term in self.terms:
            match = term.words.search(text) if term.words else None
            if match:
                found.append((match.start(), term))
        found.sort(key=lambda pair: pair[0])
        return [term for _, term in found]
