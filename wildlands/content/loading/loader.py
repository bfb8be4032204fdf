"""The one loader: sources in, and `Content` or every problem out."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple, TypeVar

from wildlands.content.catalog import Content, Mod, Schema
from wildlands.content.checks import conflicts, hearts, plot, reach, supplies, uses
from wildlands.content.fields import Definition, Fields
from wildlands.content.kinds.people import stat_conflicts
from wildlands.content.kinds.scenario import Scenario, Staging
from wildlands.content.loading.documents import Document, Table
from wildlands.content.loading.entries import BrokenLineage, Entry, Layer, lineage, locate, merged
from wildlands.content.loading.files import find_mod
from wildlands.content.loading.overrides import as_document
from wildlands.content.loading.partial import CannotJudge, PartialTable
from wildlands.content.loading.reporting import Reporter
from wildlands.content.loading.sources import Sources
from wildlands.content.loading.validation import validate
from wildlands.content.locations import encodable
from wildlands.content.problems import Flaw, InputError, suggest

F = TypeVar("F", bound=Fields)

_NEEDED_TO_JUDGE_A_MAP = {"actor", "legend", "things", "objective", "event"}
_LONGEST_NAME = 60


class _Built(NamedTuple):
    """An entry that was built."""

    definition: Fields
    digest_text: bytes  # its part of the content's digest
    layers: Entry  # kept alive, so that their identities are not used again


class Loader:
    """Builds the definitions of some sources. Each loader is asked once, for `content` or for a `scenario`."""

    def __init__(self, schema: Schema, sources: Sources) -> None:
        self.sources = sources
        self.problems = sources.problems
        self.lineages: dict[tuple[str, str], Entry] = {}  # by kind and id; a scenario's actors are of kind "actor"
        self._schema = schema
        self._reporter = Reporter(sources)
        self._models = {model.kind: model for model in schema.kinds}
        self._tunings = {model.section: model for model in schema.tunings}
        self._content = Content(scenarios=sources.scenarios, roles=schema.actors)
        self._ids: dict[str, set[str]] = {}  # by kind
        self._to_audit: list[tuple[Fields, Entry]] = []
        self._reusable: dict[tuple[int, ...], _Built] = {}  # by the identities of an entry's layers

    @classmethod
    def of(cls, schema: Schema, folder: Path) -> "Loader":
        """Reads a folder of data, without building anything yet."""
        sources = Sources(schema)
        sources.add(folder)
        return cls(schema, sources)

    def under(self, mods: Sequence[Path]) -> "Loader":
        """Returns a new loader, with mods laid over these sources. Entries that they leave alone are built once."""
        if not self._reusable:
            # This is only to fill `_reusable`. The new loader finds any mistakes again, unless a mod mends them.
            problems_in_reading = list(self.problems)
            self._build_entries()
            self.problems[:] = problems_in_reading
            self._reporter.drop_held_problems()
        modded = Loader(self._schema, self.sources.copy())
        modded._reusable = dict(self._reusable)
        for mod in map(find_mod, mods):
            modded.sources.add(mod)
            modded._content.mods += (Mod(encodable(mod.resolve().name), str(mod)),)
        return modded

    def content(self, *, advice: bool = False) -> Content:
        """Builds every entry, or raises `DataError` with every mistake.

        With `advice` it also runs the slow checks, and leaves their warnings in `problems`.
        """
        self._build_entries()
        if advice:
            self.problems += conflicts.review(self.sources, self._content.mods, self._models)
        self._audit()
        if advice:
            self._advise(self._to_audit)
            self._review()
        return self._content

    def scenario(self, name: str, settings: Sequence[str] = ()) -> tuple[Content, Staging]:
        """Builds the scenario at a path or with an id. Its own entries, and then `settings`, go on top of the data."""
        return self.scenario_of(Document.read(self.scenario_path(name)), settings)

    def scenario_of(self, document: Document, settings: Sequence[str] = ()) -> tuple[Content, Staging]:
        """Builds a scenario that has been read already, or that was never a file."""
        layers = self._scenario_layers(document, settings)
        self._build_entries()
        return self._content, self._staging(layers, document)

    def another_scenario(self, document: Document) -> Staging:
        """Builds a scenario that has no entries of its own, on the `content` that has been built already."""
        self._to_audit.clear()
        return self._staging(self._scenario_layers(document, settings=()), document)

    def _staging(self, layers: Entry, document: Document) -> Staging:
        self.lineages["scenario", ""] = layers
        table = self._merged(layers) or {}
        scenario = self._build(Scenario, layers, table)
        actors = self._build_actors(layers, table)
        self._audit()
        assert scenario, "the audit raises if anything failed to build"
        documents = [layer.document for layer in layers]
        self._advise((built, entry) for built, entry in self._to_audit if entry[-1].document in documents)
        staging = Staging.of(scenario, actors, document.text)
        self._reporter.report(layers, staging.audit())
        self._reporter.raise_errors()
        self._reporter.report(layers, staging.advise(self._content))
        return staging

    def scenario_path(self, name: str) -> Path:
        """Finds the file that a user means. A path wins over an id, unless it is only a folder of that name."""
        by_id = self.sources.scenarios.get(name.casefold())
        path = Path(name)
        if path.exists() and not (by_id and path.is_dir()):
            return path
        if by_id is None:
            hint = suggest(name, self.sources.scenarios)
            raise InputError(f"There is no scenario file or shipped scenario '{name}'. {hint}")
        return by_id

    def _scenario_layers(self, document: Document, settings: Sequence[str]) -> Entry:
        default_name = Path(document.name).stem[:_LONGEST_NAME]
        table = {"name": default_name} | self.sources.add_own(document)
        layers = [Layer(document, (), table)]
        for setting in settings:
            change = as_document(setting, self.sources, table)
            layers.append(Layer(change, (), self.sources.add_own(change)))
        return layers

    def _build_actors(self, scenario: Entry, table: Table) -> dict[str, Definition]:
        """Whatever is of the wrong shape is passed over here, since the scenario's own model reports it."""
        model = self._schema.actors.get(str(table.get("rules", "sten")).casefold())
        if model is None or not isinstance(table.get("actor"), dict):
            return {}
        actors = {}
        for letter, actor_table in table["actor"].items():
            if not isinstance(actor_table, dict):
                continue
            actor = self._build_actor(model, _actor_layers(scenario, letter), letter)
            if actor:
                actors[letter] = actor
        return actors

    def _build_actor(self, model: type[Definition], own_layers: Entry, letter: str) -> Definition | None:
        written = {key for layer in own_layers for key in layer.table}
        if "extends" in written:
            self.problems.append(locate(own_layers, Flaw(("extends",), "unknown key. Did you mean 'template'?")))
        layers = self._lineage(own_layers, model.kind, key="template")
        table = self._merged(layers) if layers else None
        if layers is None or table is None:
            return None
        self.lineages["actor", letter] = layers
        fields = {"name": letter, "glyph": letter[:1]} | table
        template = fields.pop("template", None)
        has_own_name = template is None or "name" in written
        if has_own_name and "proper" not in written:
            fields["proper"] = str(fields["name"])[:1].isupper()
        if "side" not in fields:
            self.problems.append(own_layers[0].problem(Flaw(("side",), 'is missing. Add, say, `side = "red"`.')))
        return self._build(model, layers, fields | {"id": letter})

    def _lineage(self, entry: Entry, kind: str, key: str = "extends") -> Entry | None:
        current_id = partial(self.sources.renames.current, kind)
        try:
            family = self.sources.ancestors(kind) if key == "extends" else self.sources.entries[kind]
            return lineage(entry, family, current_id, key)
        except BrokenLineage as broken:
            if not self._reporter.may_be_unread(broken.problem.reason):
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
        # So long as sources only add ids, what was sound before still is.
        if self.sources.removed:
            self._reusable.clear()
        digest = blake2b(digest_size=8)
        tables: dict[str, Mapping[str, Fields]] = {}
        for kind, entries in self.sources.entries.items():
            sound: dict[str, Fields] = {}
            for id, entry in entries.items():
                layers = self._lineage(entry, kind)
                built = self._build_entry(kind, id, layers) if layers else None
                if layers and built:
                    digest.update(built.digest_text)
                    sound[id] = built.definition
                    self.lineages[kind, id] = layers
            broken = entries.keys() - sound.keys()
            tables[kind] = PartialTable(sound, broken) if broken else sound
        self._content = replace(self._content, tables=tables, digest=digest.hexdigest(), renames=self.sources.renames)

    def _build_entry(self, kind: str, name: str, layers: Entry) -> _Built | None:
        identity = tuple(id(layer) for layer in layers)
        built = self._reusable.get(identity)
        if built:
            self._to_audit.append((built.definition, layers))
            return built
        problems_before = len(self.problems)
        table = self._merged(layers)
        if table is None:
            return None
        definition: Fields | None
        if kind == "tuning":
            definition = self._build(self._tunings[name], layers, table)
        else:
            definition = self._build(self._models[kind], layers, table | {"id": name})
        if definition is None:
            return None
        built = _Built(definition, ascii((kind, name, table)).encode(), layers)
        if len(self.problems) == problems_before:
            self._reusable[identity] = built
        return built

    def _build(self, model: type[F], layers: Entry, table: Table) -> F | None:
        result = validate(model, table, self._ids, self.sources.renames)
        if isinstance(result, list):
            self._reporter.report_invalid(layers, result)
            if model is Scenario:
                self._salvage_scenario(layers, table, bad_keys={str(flaw.path[0]) for flaw in result})
            return None
        # Levels must agree within one table. Between a parent and a child, the child's simply win.
        for layer in layers:
            self.problems += [layer.problem(flaw) for flaw in stat_conflicts(model, layer.table)]
        self._to_audit.append((result, layers))
        return result

    def _salvage_scenario(self, layers: Entry, table: Table, bad_keys: set[str]) -> None:
        """Has the rest of a scenario audited, so that a bad number does not hide what is wrong with the map."""
        dispensable = Scenario.model_fields.keys() - _NEEDED_TO_JUDGE_A_MAP
        if not bad_keys <= dispensable:
            return
        sound = {key: value for key, value in table.items() if key not in bad_keys}
        rest = validate(Scenario, {"name": "?"} | sound, self._ids, self.sources.renames)
        if not isinstance(rest, list):
            self._to_audit.append((rest, layers))

    def _audit(self) -> None:
        if not self.sources.has_gaps:
            for definition, layers in self._to_audit:
                self._reporter.report(layers, _flaws_that_can_be_judged(definition, self._content))
        self._reporter.raise_errors()

    def _advise(self, built: Iterable[tuple[Fields, Entry]]) -> None:
        for definition, layers in built:
            self._reporter.report(layers, definition.advise(self._content))

    def _review(self) -> None:
        """Runs the checks that read the whole story. They take a while, so only `check` asks for them."""
        layers_of = {id(definition): layers for definition, layers in self._to_audit}
        for review in (plot.review, uses.review, reach.review, hearts.review, supplies.review):
            for definition, flaw in review(self._content):
                self._reporter.report(layers_of[id(definition)], [flaw])
        self._reporter.raise_errors()


def _actor_layers(scenario: Entry, letter: str) -> Entry:
    layers = []
    for layer in scenario:
        table = layer.table.get("actor", {}).get(letter)
        if isinstance(table, dict):
            layers.append(Layer(layer.document, ("actor", letter), table))
    return layers


def _flaws_that_can_be_judged(definition: Fields, content: Content) -> Iterator[Flaw]:
    with suppress(CannotJudge):
        yield from definition.audit(content)
