"""The one loader: sources in, `Content` or every problem out."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from hashlib import blake2b
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from wildlands.content import plot, uses
from wildlands.content.catalog import Content, Mod, Schema
from wildlands.content.documents import Document, Table
from wildlands.content.entries import BrokenLineage, Entry, Layer, lineage, locate, merged
from wildlands.content.fields import Definition, Fields
from wildlands.content.overrides import as_document
from wildlands.content.people import stat_conflicts
from wildlands.content.problems import DataError, Flaw, InputError, suggest
from wildlands.content.scenario import Scenario, Staging
from wildlands.content.sources import Sources, find_mod
from wildlands.content.validation import validate

F = TypeVar("F", bound=Fields)

_NEEDED = ("actor", "legend", "things", "objective")  # by a scenario's map, to be judged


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
        over = Loader(self._schema, self.sources.copy())
        over._sound = dict(self._sound)
        for mod in map(find_mod, mods):
            over.sources.add(mod)
            over._content.mods += (Mod(mod.resolve().name, str(mod)),)
        return over

    def content(self, *, advice: bool = False) -> Content:
        """Raises `DataError` with every mistake. Warnings are left in `problems`."""
        self._build_entries()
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
        self._audit(self._built[-1 - len(actors) :])
        assert scenario, "the audit raises if anything failed to build"
        staging = Staging(scenario, {letter: actor for letter, actor in actors.items() if actor}, document.text)
        self.problems += [locate(layers, flaw) for flaw in staging.audit()]
        self._raise_errors()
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
        digest, tables = blake2b(digest_size=8), dict[str, dict[str, Fields]]()
        for kind, entries in self.sources.entries.items():
            built = tables[kind] = {}
            for id, entry in entries.items():
                if (layers := self._lineage(entry, kind)) and (sound := self._build_entry(kind, id, layers)):
                    digest.update(sound.text)
                    built[id], self.lineages[kind, id] = sound.definition, layers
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
            self.problems += [locate(layers, self._blamed(flaw)) for flaw in result]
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

    def _blamed(self, flaw: Flaw) -> Flaw:
        """If what is missing was removed, that is the thing to say."""
        for (kind, id), file in self.sources.removed.items():
            if flaw.message.startswith("there is no") and kind in flaw.message and f"'{id}'." in flaw.message:
                return replace(flaw, message=f"the {kind} '{id}' is removed by {file}. Have that mod change this too.")
        return flaw

    def _audit(self, advised: Iterable[tuple[Fields, Entry]]) -> None:
        for definition, layers in self._built:
            self.problems += [locate(layers, flaw) for flaw in self._audited(definition)]
        self._raise_errors()
        for definition, layers in advised:
            self.problems += [locate(layers, flaw) for flaw in definition.advise(self._content)]

    def _review(self) -> None:
        """The checks that read the whole story. They take a while, so only `check` asks for them."""
        layers = {id(definition): entry for definition, entry in self._built}
        findings = (*plot.review(self._content), *uses.review(self._content))
        self.problems += [locate(layers[id(definition)], flaw) for definition, flaw in findings]
        self._raise_errors()

    def _audited(self, definition: Fields) -> Iterator[Flaw]:
        try:
            yield from definition.audit(self._content)
        except KeyError:
            # It refers to an entry that failed to build, and that failure is already reported.
            if not self.problems:
                raise

    def _raise_errors(self) -> None:
        if any(not problem.warning for problem in self.problems):
            raise DataError(self.problems)
