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
from wildlands.ui.widgets.markup import Said


class Topic(NamedTuple):
    title: str
    text: str
    kind: str
    words: re.Pattern[str] | None = None  # in a line of the screen that it explains
    id: str = ""  # of the entry, for gear


class Manual:
    def __init__(self, content: Content) -> None:
        self.content = content

    def _written(self, kind: str) -> list[Topic]:
        tuning = self.content.tables["tuning"]
        return [
            Topic(
                name,
                " ".join(entry["text"].split()).format_map(tuning),
                kind,
                re.compile(entry["words"]) if "words" in entry else None,
            )
            for name, entry in toml_rs.loads((ASSETS / f"{kind}s.toml").read_text(encoding="utf-8")).items()
        ]

    @cached_property
    def guides(self) -> list[Topic]:
        return self._written("guide")

    @cached_property
    def terms(self) -> list[Topic]:
        skills = (
            Topic(name, f"{skill.use} A level is a die.", "skill", re.compile(rf"\b{name}\b"))
            for skill in self.content[Skill].values()
            if (name := title(skill.id))
        )
        return [*self._written("term"), *skills]

    def _entries(self) -> Iterator[Topic]:
        for kind in ("technique", "ploy", "perk", "weapon", "armor", "ammo", "supply", "tile"):
            for id, entry in self.content.tables[kind].items():
                if (text := getattr(entry, "description", "")) and not getattr(entry, "natural", False):
                    yield Topic(getattr(entry, "name", id), text, kind, id=id)

    @cached_property
    def topics(self) -> list[Topic]:
        return [*self.guides, *self.terms, *self._entries()]

    def explain(self, line: Said) -> list[Topic]:
        """What a line's numbers mean: by its own words, or failing that by the heading that it stands under."""
        if line.text.startswith("Tip: ") or not any(map(str.isdigit, line.text)):
            return []
        for text in (line.text, f"{line.heading}:"):
            found = [
                (match.start(), n) for n, t in enumerate(self.terms) if t.words and (match := t.words.search(text))
            ]
            if found:
                return [self.terms[n] for _, n in sorted(found)]
        return []
