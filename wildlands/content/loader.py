"""The one loader: files in, `Content` or every problem out."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from hashlib import blake2b
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from wildlands.content import plot, uses
from wildlands.content.catalog import Content, Schema
from wildlands.content.documents import Document, Table
from wildlands.content.entries import BrokenLineage, Entry, Layer, lineage, locate, merged
from wildlands.content.fields import Definition, Fields
from wildlands.content.people import stat_conflicts
from wildlands.content.problems import DataError, Flaw, InputError, Problem, suggest
from wildlands.content.scenario import Scenario, Staging
from wildlands.content.validation import validate

F = TypeVar("F", bound=Fields)


def data_files(path: Path) -> list[Path]:
    """A file, or every TOML file under a folder in the order of their paths."""
    if path.is_dir():
        found = (file for file in path.rglob("*") if file.suffix.lower() == ".toml" and not file.name.startswith("."))
        return sorted((file for file in found if not file.is_dir()), key=Path.as_posix)
    if not path.exists():
        raise InputError(f"There is no file or folder '{path}'.")
    return [path]


class _Sound(NamedTuple):
    """An entry that was built."""

    definition: Any
    text: bytes  # its part of the digest
    layers: Entry  # kept alive, so that their identities are not used again


class Loader:
    """Gathers sources in order, each laid over those before it, then builds content from them."""

    def __init__(self, schema: Schema, sources: Sequence[Path]) -> None:
        self.problems: list[Problem] = []
        self.scenario_files: list[Path] = []
        self._schema = schema
        self._models = {model.kind: model for model in schema.kinds}
        self._tunings = {model.section: model for model in schema.tunings}
        self._entries: dict[str, dict[str, Entry]] = {kind: {} for kind in (*self._models, "tuning")}
        self._content = Content(roles=schema.actors)
        self._built: list[tuple[Fields, Entry]] = []
        self._ids: dict[str, set[str]] = {}
        self._sound: dict[tuple[int, ...], _Sound] = {}  # by the identities of an entry's layers
        for source in sources:
            self._add_source(source)

    def under(self, sources: Sequence[Path]) -> "Loader":
        """A new loader, with these laid over this one's sources. Entries that they leave alone are built only once."""
        if not self._sound:
            unread = list(self.problems)
            self._build_entries()
            self.problems = unread
        over = Loader(self._schema, [])
        over.problems, over.scenario_files, over._sound = [*self.problems], [*self.scenario_files], dict(self._sound)
        over._entries = {kind: {id: [*entry] for id, entry in table.items()} for kind, table in self._entries.items()}
        over._content.scenarios.update(self._content.scenarios)
        for source in sources:
            over._add_source(source)
        return over

    def content(self, *, advice: bool = False) -> Content:
        """Raises `DataError` with every mistake. Warnings are left in `problems`."""
        self._build_entries()
        self._audit(self._built if advice else ())
        if advice:
            self._review()
        return self._content

    def scenario(self, name: str) -> tuple[Content, Staging]:
        """The scenario at a path or with an id, and the content with its own entries laid on top."""
        document = Document.read(self._scenario_path(name))
        own = {key: value for key, value in document.table.items() if key in self._entries and key != "map"}
        self._add_entries(document, own, defaultdict(dict))
        self._build_entries()
        top = {key: value for key, value in document.table.items() if key not in own}
        layers = [Layer(document, (), {"name": Path(document.name).stem[:60]} | top)]
        rules = str(top.get("rules", "sten")).casefold()
        scenario = self._build(Scenario, layers, merged(layers))
        actors = {}
        if (model := self._schema.actors.get(rules)) and isinstance(top.get("actor"), dict):
            tables = {letter: table for letter, table in top["actor"].items() if isinstance(table, dict)}
            actors = {letter: self._actor(model, document, letter, table) for letter, table in tables.items()}
        self._audit(self._built[-1 - len(actors) :])
        assert scenario, "the audit raises if anything failed to build"
        staging = Staging(scenario, {letter: actor for letter, actor in actors.items() if actor})
        self.problems += [locate(layers, flaw) for flaw in staging.audit()]
        self._raise_errors()
        return self._content, staging

    def _scenario_path(self, name: str) -> Path:
        shipped = self._content.scenarios
        if Path(name).exists() and not (Path(name).is_dir() and name.casefold() in shipped):
            return Path(name)
        if name.casefold() not in shipped:
            raise InputError(f"There is no scenario file or shipped scenario '{name}'. {suggest(name, shipped)}")
        return shipped[name.casefold()]

    def _actor(self, model: type[Definition], document: Document, letter: str, table: Table) -> Definition | None:
        own = Layer(document, ("actor", letter), table)
        if "extends" in table:
            self.problems.append(own.problem(Flaw(("extends",), "unknown key. Did you mean 'template'?")))
        try:
            layers = lineage([own], self._entries[model.kind], "template")
        except BrokenLineage as broken:
            self.problems.append(broken.problem)
            return None
        fields = {"name": letter, "glyph": letter[:1]} | merged(layers)
        if fields.pop("template", None) is None or "name" in table:
            fields["proper"] = table.get("proper", str(fields["name"])[:1].isupper())
        if "side" not in fields:
            self.problems.append(own.problem(Flaw(("side",), 'is missing. Add, say, `side = "red"`.')))
        return self._build(model, layers, fields | {"id": letter})

    def _add_source(self, source: Path) -> None:
        defined: dict[str, dict[str, Layer]] = defaultdict(dict)
        for path in data_files(source):
            try:
                document = Document.read(path)
            except DataError as error:
                self.problems += error.problems
                continue
            if document.is_scenario:
                self._content.scenarios[path.stem.casefold()] = path
                self.scenario_files.append(path)
            else:
                self._add_entries(document, document.table, defined)

    def _add_entries(self, document: Document, tables: Table, defined: dict[str, dict[str, Layer]]) -> None:
        def complain(message: str, *path: str) -> None:
            self.problems.append(document.problem(path, Flaw((), message)))

        for kind, entries in tables.items():
            if kind not in self._entries:
                complain(f"unknown kind. {suggest(kind, self._entries)}", kind)
                continue
            if not isinstance(entries, dict):
                complain(f"must be a table with an id, like [{kind}.my_{kind}].", kind)
                continue
            for name, table in entries.items():
                id = name.casefold()
                if not isinstance(table, dict):
                    complain(f"stands outside any entry. Give its table an id, like [{kind}.my_{kind}].", kind, name)
                elif not name.isprintable() or not name:
                    complain("an id must be printable text.", kind, name)
                elif kind == "tuning" and id not in self._tunings:
                    complain(f"unknown section. {suggest(id, self._tunings)}", kind, name)
                elif first := defined[kind].get(id):
                    complain(f"is already defined in {first.document.name}. Rename one of them.", kind, name)
                elif "id" in table:
                    complain("unknown key. An entry's id is the name of its table.", kind, name, "id")
                else:
                    defined[kind][id] = Layer(document, (kind, name), table)
                    self._entries[kind].setdefault(id, []).append(defined[kind][id])

    def _build_entries(self) -> None:
        self._ids = {kind: set(entries) for kind, entries in self._entries.items()}
        self._ids["ruleset"] = set(self._schema.actors)
        digest = blake2b(digest_size=8)
        for kind, entries in self._entries.items():
            built = self._content.tables[kind] = {}
            for id, entry in entries.items():
                try:
                    layers = lineage(entry, entries)
                except BrokenLineage as broken:
                    self.problems.append(broken.problem)
                    continue
                if sound := self._build_entry(kind, id, layers):
                    digest.update(sound.text)
                    built[id] = sound.definition
        self._content.digest = digest.hexdigest()

    def _build_entry(self, kind: str, name: str, layers: Entry) -> "_Sound | None":
        """Sources only ever add ids, so what was sound before still is."""
        key, mistakes = tuple(map(id, layers)), len(self.problems)
        if sound := self._sound.get(key):
            self._built.append((sound.definition, layers))
            return sound
        table = merged(layers)
        model: Any = self._tunings[name] if kind == "tuning" else self._models[kind]
        if definition := self._build(model, layers, table if kind == "tuning" else table | {"id": name}):
            sound = _Sound(definition, ascii((kind, name, table)).encode(), layers)
            if len(self.problems) == mistakes:
                self._sound[key] = sound
        return sound

    def _build(self, model: type[F], layers: Entry, table: Table) -> F | None:
        result = validate(model, table, self._ids)
        if isinstance(result, list):
            self.problems += [locate(layers, flaw) for flaw in result]
            return None
        # Levels must agree within one table. Between a parent and a child, the child's simply win.
        self.problems += [layer.problem(flaw) for layer in layers for flaw in stat_conflicts(model, layer.table)]
        self._built.append((result, layers))
        return result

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
