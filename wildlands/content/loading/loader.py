"""The one loader: sources in, `Content` or every problem out."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from difflib import get_close_matches
from functools import partial
from hashlib import blake2b
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from wildlands.content.catalog import Content, Mod, Schema
from wildlands.content.checks import conflicts, plot, reach, uses
from wildlands.content.fields import Definition, Fields
from wildlands.content.kinds.people import stat_conflicts
from wildlands.content.kinds.scenario import Scenario, Staging
from wildlands.content.loading.documents import Document, Table
from wildlands.content.loading.entries import BrokenLineage, Entry, Layer, lineage, locate, merged, origin
from wildlands.content.loading.overrides import as_document
from wildlands.content.loading.partial import CannotJudge, PartialTable
from wildlands.content.loading.sources import Sources, find_mod
from wildlands.content.loading.validation import is_missing, validate
from wildlands.content.locations import encodable
from wildlands.content.problems import DataError, Flaw, InputError, Problem, suggest

F = TypeVar("F", bound=Fields)

_NEEDED = ("actor", "legend", "things", "objective")  # by a scenario's map, to be judged
_MOST_LISTED = 8  # of the other places that one mistake shows in


class _Sound(NamedTuple):
    """An entry that was built."""

    definition: Any
    text: bytes  # its part of the digest
    layers: Entry  # kept alive, so that their identities are not used again


class Loader:
    def __init__(self, schema: Schema, sources: Sources) -> None:
        self.sources = sources
        self.problems = sources.problems
        self.lineages: dict[tuple[str, str], Entry] = {}  # by kind and id; a scenario's actors are of kind "actor"
        self._schema = schema
        self._models = {model.kind: model for model in schema.kinds}
        self._tunings = {model.section: model for model in schema.tunings}
        self._content = Content(scenarios=sources.scenarios, roles=schema.actors)
        self._built: list[tuple[Fields, Entry]] = []
        self._ids: dict[str, set[str]] = {}
        self._sound: dict[tuple[int, ...], _Sound] = {}  # by the identities of an entry's layers
        self._by_cause: dict[str, list[Problem]] = defaultdict(list)  # not yet in `problems`

    @classmethod
    def of(cls, schema: Schema, folder: Path) -> "Loader":
        sources = Sources(schema)
        sources.add(folder)
        return cls(schema, sources)

    def under(self, mods: Sequence[Path]) -> "Loader":
        """A new loader, with these laid over this one's sources. Entries that they leave alone are built only once."""
        if not self._sound:
            unread = list(self.problems)
            self._build_entries()
            self.problems[:] = unread
            self._by_cause.clear()
        over = Loader(self._schema, self.sources.copy())
        over._sound = dict(self._sound)
        for mod in map(find_mod, mods):
            over.sources.add(mod)
            over._content.mods += (Mod(encodable(mod.resolve().name), str(mod)),)
        return over

    def content(self, *, advice: bool = False) -> Content:
        """Raises `DataError` with every mistake. Warnings are left in `problems`."""
        self._build_entries()
        if advice:
            self.problems += conflicts.review(self.sources, self._content.mods, self._models)
        self._audit(self._built if advice else ())
        if advice:
            self._review()
        return self._content

    def scenario(self, name: str, settings: Sequence[str] = ()) -> tuple[Content, Staging]:
        """The scenario at a path or with an id, and the content with its own entries, and then `settings`, on top."""
        document = Document.read(self.scenario_path(name))
        layers = [Layer(document, (), {"name": Path(document.name).stem[:60]} | self.sources.add_own(document))]
        for setting in settings:
            change = as_document(setting, self.sources, layers[0].table)
            layers.append(Layer(change, (), self.sources.add_own(change)))
        self._build_entries()
        top, self.lineages["scenario", ""] = self._merged(layers) or {}, layers
        scenario = self._build(Scenario, layers, top)
        actors = {}
        if (model := self._schema.actors.get(str(top.get("rules", "sten")).casefold())) and isinstance(
            top.get("actor"), dict
        ):
            letters = (letter for letter, table in top["actor"].items() if isinstance(table, dict))
            actors = {letter: self._actor(model, layers, letter) for letter in letters}
        documents = [layer.document for layer in layers]
        self._audit((built, entry) for built, entry in self._built if entry[-1].document in documents)
        assert scenario, "the audit raises if anything failed to build"
        staging = Staging.of(scenario, {letter: actor for letter, actor in actors.items() if actor}, document.text)
        self._report(layers, staging.audit())
        self._raise_errors()
        self._report(layers, staging.advise())
        return self._content, staging

    def scenario_path(self, name: str) -> Path:
        shipped = self.sources.scenarios
        if Path(name).exists() and not (Path(name).is_dir() and name.casefold() in shipped):
            return Path(name)
        if name.casefold() not in shipped:
            raise InputError(f"There is no scenario file or shipped scenario '{name}'. {suggest(name, shipped)}")
        return shipped[name.casefold()]

    def _actor(self, model: type[Definition], scenario: Entry, letter: str) -> Definition | None:
        tables = ((layer.document, layer.table.get("actor", {}).get(letter)) for layer in scenario)
        own = [Layer(document, ("actor", letter), table) for document, table in tables if isinstance(table, dict)]
        if any("extends" in layer.table for layer in own):
            self.problems.append(locate(own, Flaw(("extends",), "unknown key. Did you mean 'template'?")))
        if not (layers := self._lineage(own, model.kind, "template")) or (table := self._merged(layers)) is None:
            return None
        self.lineages["actor", letter] = layers
        fields = {"name": letter, "glyph": letter[:1]} | table
        written = {key for layer in own for key in layer.table}
        if (fields.pop("template", None) is None or "name" in written) and "proper" not in written:
            fields["proper"] = str(fields["name"])[:1].isupper()
        if "side" not in fields:
            self.problems.append(own[0].problem(Flaw(("side",), 'is missing. Add, say, `side = "red"`.')))
        return self._build(model, layers, fields | {"id": letter})

    def _lineage(self, entry: Entry, kind: str, key: str = "extends") -> Entry | None:
        try:
            return lineage(entry, self.sources.entries[kind], partial(self.sources.renames.current, kind), key)
        except BrokenLineage as broken:
            if not self._may_be_unread(broken.problem.reason):
                self.problems.append(broken.problem)
            return None

    def _merged(self, layers: Entry) -> Table | None:
        try:
            return merged(layers, self.sources.renames)
        except BrokenLineage as broken:
            self.problems.append(broken.problem)
            return None

    def _build_entries(self) -> None:
        self._ids = {kind: set(entries) for kind, entries in self.sources.entries.items()}
        self._ids["ruleset"] = set(self._schema.actors)
        if self.sources.removed:
            self._sound.clear()
        digest, tables = blake2b(digest_size=8), dict[str, Mapping[str, Fields]]()
        for kind, entries in self.sources.entries.items():
            built: dict[str, Fields] = {}
            for id, entry in entries.items():
                if (layers := self._lineage(entry, kind)) and (sound := self._build_entry(kind, id, layers)):
                    digest.update(sound.text)
                    built[id], self.lineages[kind, id] = sound.definition, layers
            broken = entries.keys() - built.keys()
            tables[kind] = PartialTable(built, broken) if broken else built
        self._content = replace(self._content, tables=tables, digest=digest.hexdigest(), renames=self.sources.renames)

    def _build_entry(self, kind: str, name: str, layers: Entry) -> "_Sound | None":
        """So long as sources only add ids, what was sound before still is."""
        key, mistakes = tuple(map(id, layers)), len(self.problems)
        if sound := self._sound.get(key):
            self._built.append((sound.definition, layers))
            return sound
        if (table := self._merged(layers)) is None:
            return None
        model: Any = self._tunings[name] if kind == "tuning" else self._models[kind]
        if definition := self._build(model, layers, table if kind == "tuning" else table | {"id": name}):
            sound = _Sound(definition, ascii((kind, name, table)).encode(), layers)
            if len(self.problems) == mistakes:
                self._sound[key] = sound
        return sound

    def _build(self, model: type[F], layers: Entry, table: Table) -> F | None:
        result = validate(model, table, self._ids, self.sources.renames)
        if isinstance(result, list):
            flaws = [self._blamed(flaw) for flaw in result if not self._may_be_unread(flaw.message)]
            self._report(layers, self._missing_as_one(flaws, layers))
            if model is Scenario:
                self._salvage(layers, table, {str(flaw.path[0]) for flaw in result})
            return None
        # Levels must agree within one table. Between a parent and a child, the child's simply win.
        self.problems += [layer.problem(flaw) for layer in layers for flaw in stat_conflicts(model, layer.table)]
        self._built.append((result, layers))
        return result

    def _salvage(self, layers: Entry, table: Table, flawed: set[str]) -> None:
        """So that a bad number does not hide what is wrong with the map."""
        if flawed <= Scenario.model_fields.keys() - {*_NEEDED}:
            sound = {"name": "?"} | {key: table[key] for key in table.keys() - flawed}
            rest = validate(Scenario, sound, self._ids, self.sources.renames)
            self._built += [] if isinstance(rest, list) else [(rest, layers)]

    def _may_be_unread(self, message: str) -> bool:
        return self.sources.has_gaps and message.startswith("there is no")

    def _blamed(self, flaw: Flaw) -> Flaw:
        """If what is missing was removed, that is the thing to say."""
        for (kind, id), file in self.sources.removed.items():
            if flaw.message.startswith("there is no") and kind in flaw.message and f"'{id}'." in flaw.message:
                message = f"the {kind} '{id}' is removed by {file}. Have that mod change this too."
                return replace(flaw, message=message, cause=message)
        return flaw

    def _missing_as_one(self, flaws: list[Flaw], layers: Entry) -> list[Flaw]:
        """An entry that lacks several keys was most likely meant to change another, under the wrong id."""
        missing = [flaw for flaw in flaws if len(flaw.path) == 1 and is_missing(flaw)]
        root = layers[0]
        if not missing or not root.path:  # a scenario's own keys have no id
            return flaws
        first, *others = missing
        message = first.message
        if others:
            kind, name = map(str, root.path)
            keys = ", ".join(f"`{flaw.path[0]}`" for flaw in others)
            message = f"is missing, as well as {keys}. {self._what_was_meant(kind, name.casefold())}"
        # Whatever extends the entry lacks the same keys.
        cause = f"{root.path} lacks {[flaw.path for flaw in missing]}"
        return [replace(first, message=message, cause=cause), *(flaw for flaw in flaws if flaw not in missing)]

    def _what_was_meant(self, kind: str, id: str) -> str:
        if file := self.sources.removed.get((kind, id)):
            return f"The {kind} that this would change is removed by {file}."
        if near := get_close_matches(id, sorted(self._ids.get(kind, set()) - {id}), n=1):
            return f"Add them, or, if this is a change to '{near[0]}', correct the id."
        return "Add them, or, if this changes another mod's entry, give that mod first."

    def _report(self, layers: Entry, flaws: Iterable[Flaw]) -> None:
        for flaw in flaws:
            own = [layer for layer in layers if layer.path == layers[-1].path]
            if flaw.only_if_written and not origin(own, flaw.path):
                continue
            problems = self._by_cause[flaw.cause] if flaw.cause else self.problems
            problems.append(locate(layers, flaw))

    def _audit(self, advised: Iterable[tuple[Fields, Entry]]) -> None:
        if not self.sources.has_gaps:
            for definition, layers in self._built:
                self._report(layers, _audited(definition, self._content))
        self._raise_errors()
        for definition, layers in advised:
            self._report(layers, definition.advise(self._content))

    def _review(self) -> None:
        """The checks that read the whole story. They take a while, so only `check` asks for them."""
        layers = {id(definition): entry for definition, entry in self._built}
        for review in (plot.review, uses.review, reach.review):
            for definition, flaw in review(self._content):
                self._report(layers[id(definition)], [flaw])
        self._raise_errors()

    def _raise_errors(self) -> None:
        self.problems += map(_as_one, self._by_cause.values())
        self._by_cause.clear()
        if any(not problem.warning for problem in self.problems):
            raise DataError(self.problems)


def _audited(definition: Fields, content: Content) -> Iterator[Flaw]:
    with suppress(CannotJudge):
        yield from definition.audit(content)


def _as_one(problems: list[Problem]) -> Problem:
    """The first of the problems that have one cause, with a list of where the others are."""
    first, *others = dict.fromkeys(problems)
    if not others:
        return first
    keys = ", ".join(other.key for other in others[:_MOST_LISTED])
    more = f" and {len(others) - _MOST_LISTED} more" if len(others) > _MOST_LISTED else ""
    return replace(first, reason=f"{first.reason} The same goes for {keys}{more}.")
