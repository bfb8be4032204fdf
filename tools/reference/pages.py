"""Lays out the reference: an index, one page for each kind of entry, and a few for what the kinds share."""

import inspect
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, get_args

from tools.reference import shapes
from wildlands.content.effects.circumstances import Circumstances
from wildlands.content.effects.effect import Effect
from wildlands.content.effects.modifier import Modifier
from wildlands.content.fields import Fields
from wildlands.content.kinds.growth import Skill
from wildlands.content.kinds.scenario import Scenario
from wildlands.content.kinds.script import Condition, StoryEffects
from wildlands.content.loading import json_schema
from wildlands.content.loading.json_schema import Described
from wildlands.content.meanings import Meaning, meaning_of
from wildlands.core.stats import GROUPS
from wildlands.game import data

NOTICE = "`make manual` writes this page from the code."

# These have pages of their own, so other pages link to them and do not repeat their fields.
_SHARED_TABLES = {
    "Condition": "[condition](conditions.md)",
    "StoryEffects": "[story effects](story-effects.md)",
    "Effect": "[effect](effects.md)",
    "Modifier": "[modifier](modifiers.md)",
    "Circumstances": "[circumstances](circumstances.md)",
}


def all_pages() -> dict[str, str]:
    """Returns the text of every page, by the name of its file."""
    schema = data.schema()
    described = json_schema.describe(all_models())
    pages = {"README.md": _index(), "stats.md": _stats_page(), "tuning.md": _tuning_page(described)}
    titles: dict[str, tuple[str, type[Fields]]] = {
        "scenario.md": ("Scenario", Scenario),
        "conditions.md": ("Conditions", Condition),
        "story-effects.md": ("Story effects", StoryEffects),
        "effects.md": ("Effects", Effect),
        "modifiers.md": ("Modifiers", Modifier),
        "circumstances.md": ("Circumstances", Circumstances),
    }
    for kind in schema.kinds:
        titles[f"{kind.kind}.md"] = f"`[{kind.kind}.ID]`", kind
    for name, (title, model) in titles.items():
        page = _Page(described)
        page.add_model(model, heading=f"# {title}")
        pages[name] = page.text()
    return pages


def all_models() -> list[type[Fields]]:
    """Returns every model that a data file can hold, the nested ones included."""
    schema = data.schema()
    models: list[type[Fields]] = [*schema.kinds, *schema.tunings, Scenario]
    for model in models:  # The list grows as it is read.
        for inner in _nested_models(model):
            if inner not in models:
                models.append(inner)
    return models


def _nested_models(model: type[Fields]) -> list[type[Fields]]:
    found = [inner for field in model.model_fields.values() for inner in _models_in(field.annotation)]
    return list(dict.fromkeys(found))


def _models_in(annotation: Any) -> Iterator[type[Fields]]:
    if isinstance(annotation, type) and issubclass(annotation, Fields):
        yield annotation
    for argument in get_args(annotation):
        yield from _models_in(argument)


class _Page:
    """A page that is being written. The words that its fields take are gathered for its end."""

    def __init__(self, described: Described) -> None:
        self._described = described
        self._blocks: list[str] = []
        self._models: set[type[Fields]] = set()
        self._vocabularies: dict[str, dict[str, str]] = {}  # by heading

    def add_text(self, *blocks: str) -> None:
        """Adds headings, paragraphs or tables."""
        self._blocks += blocks

    def add_model(self, model: type[Fields], heading: str, values: Fields | None = None) -> None:
        """Adds a model's table, and then those of the models inside it. `values` stand in for its defaults."""
        self._models.add(model)
        self.add_text(heading, _docstring(model))
        keys = [key for key in model.model_fields if key != "id"]
        if issubclass(model, StoryEffects) and model is not StoryEffects:
            keys = [key for key in keys if key not in StoryEffects.model_fields]
            self.add_text("It also takes any of the [story effects](story-effects.md).")
        columns = ("Key", "Type", "Default" if values is None else "As shipped", "Limits", "Unit", "Meaning")
        self.add_text(_table(columns, [self._row(model, key, values) for key in keys]))
        level = "##" if values is None else "###"
        for key in keys:
            for inner in _models_in(model.model_fields[key].annotation):
                if inner not in self._models and inner.__name__ not in _SHARED_TABLES:
                    inner_values = _only_value(values, key, inner)
                    self.add_model(inner, f"{level} {inner.__name__}", inner_values)

    def _row(self, model: type[Fields], key: str, values: Fields | None) -> list[str]:
        schema = self._described.of(model)["properties"][key]
        meaning = meaning_of(model, key, schema)
        field = model.model_fields[key]
        if values is not None:
            default = _shipped_value(values, key)
        elif field.is_required():
            default = "required"
        else:
            default = shapes.default_of(field.get_default(call_default_factory=True), schema)
        type = shapes.type_of(schema, _link_to_table)
        if meaning.words:
            type = re.sub(r"\bword\b", f"[word](#{_anchor(self._vocabulary_heading(key, meaning))})", type)
        return [f"`{key}`", type, default, shapes.limits_of(schema), meaning.unit, meaning.text]

    def _vocabulary_heading(self, key: str, meaning: Meaning) -> str:
        """Returns the heading of the table of a field's words. Fields that take the same words share one."""
        for heading, words in self._vocabularies.items():
            if words == meaning.words:
                return heading
        heading = f"Words for `{key}`"
        if heading in self._vocabularies:
            raise ValueError(f"two fields called `{key}` take different words on one page")
        self._vocabularies[heading] = meaning.words
        return heading

    def text(self) -> str:
        """Returns the finished page."""
        blocks = list(self._blocks)
        for heading, words in self._vocabularies.items():
            rows = [[f"`{word}`", meaning] for word, meaning in words.items()]
            blocks += [f"## {heading}", _table(("Word", "Meaning"), rows)]
        return _finished(blocks)


def _only_value(values: Fields | None, key: str, inner: type[Fields]) -> Fields | None:
    """Returns the shipped value of a nested table, if that key is the only one to hold such a table."""
    if values is None:
        return None
    holders = [name for name, value in values if isinstance(value, inner)]
    return getattr(values, key) if holders == [key] else None


def _shipped_value(values: Fields, key: str) -> str:
    value = values.model_dump(mode="json", exclude_unset=True)[key]
    written = shapes.default_of(value, {})
    if len(written) > 50 or "{" in written:
        return "see the data"
    return written


def _tuning_page(described: Described) -> str:
    sections = data.schema().tunings
    page = _Page(described)
    page.add_text(
        "# Tuning",
        "Each `[tuning.SECTION]` table holds the numbers of one part of the game. "
        "A mod gives only the keys that it changes. `wildlands show tuning SECTION` prints a whole section.",
        _table(("Section", "Holds"), [[f"[`{s.section}`](#{s.section})", _summary(s)] for s in sections]),
    )
    for section in sections:
        page.add_model(section, f"## {section.section}", values=data.content().tuning(section))
    return page.text()


def _stats_page() -> str:
    skills = data.content()[Skill]
    rows = []
    for group in GROUPS.values():
        for main, specialisations in group.items():
            rows += [[f"`{main}`", f"`{name}`", skills[name].use] for name in specialisations]
    return _finished(
        [
            "# Stats",
            "There are sixteen main stats, each with three specialisations. Data files name them by these ids.",
            _table(("Main stat", "Specialisation", "Use"), rows),
        ]
    )


def _index() -> str:
    schema = data.schema()
    shared = [
        ["[Scenario](scenario.md)", "The keys of a scenario's file, and its objectives."],
        ["[Conditions](conditions.md)", "What a `when` can ask."],
        ["[Story effects](story-effects.md)", "What a choice or a quest's stage can make happen."],
        ["[Effects](effects.md)", "What a trigger or an ability can make happen on a map."],
        ["[Modifiers](modifiers.md)", "What a status, a perk or a piece of gear can add."],
        ["[Circumstances](circumstances.md)", "What the `when` of an effect or an ability can ask."],
        ["[Tuning](tuning.md)", "The numbers of the rules."],
        ["[Stats](stats.md)", "The ids of the main stats and the specialisations."],
    ]
    by_name = sorted(schema.kinds, key=lambda model: model.kind)
    kinds = [[f"[`{model.kind}`]({model.kind}.md)", _summary(model)] for model in by_name]
    common_keys = [
        ["`extends`", json_schema.EXTENDS],
        ["`remove`", json_schema.REMOVE],
        ["`formerly`", json_schema.FORMERLY],
    ]
    rulesets = [[f"`{id}`", f"[`{model.kind}`]({model.kind}.md)"] for id, model in schema.actors.items()]
    return _finished(
        [
            "# Reference",
            "These pages list every key that a data file can have. `wildlands schema` gives an editor the same text.",
            "A field is written `key = value`. A list is written `[1, 2]`, and a table `{ key = value }`. "
            'An id and a word are written in quotes, as text is. A default of "none" means that the key may be '
            "left out.",
            _table(("Page", "Has"), shared),
            "## Kinds of entry",
            "An entry is a `[KIND.ID]` table, such as `[weapon.slab]`.",
            _table(("Kind", "Is"), kinds),
            "## Keys of every entry",
            _table(("Key", "Meaning"), common_keys),
            "## Rulesets",
            _table(("Id", "Its characters"), rulesets),
        ]
    )


def _docstring(model: type[Fields]) -> str:
    """Returns what a model says of itself, and never what it inherits from a base."""
    return inspect.cleandoc(model.__doc__ or "")


def _summary(model: type[Fields]) -> str:
    first_paragraph = " ".join(_docstring(model).split("\n\n")[0].split())
    first_sentence = first_paragraph.split(". ")[0]
    return first_sentence.removesuffix(".") + "."


def _link_to_table(name: str) -> str:
    return _SHARED_TABLES.get(name, f"[{name}](#{_anchor(name)})")


def _anchor(heading: str) -> str:
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def _table(columns: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [columns, ["---"] * len(columns), *rows]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def _finished(blocks: list[str]) -> str:
    footer = f"{NOTICE} The [index](README.md) lists the others."
    return "\n\n".join([*blocks, "---", footer]) + "\n"
