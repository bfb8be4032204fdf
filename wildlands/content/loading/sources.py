"""Gathers the files of the shipped data and of mods, each laid over those before it, as entries not yet validated."""

from collections import defaultdict
from pathlib import Path
from typing import Any

from wildlands.content.catalog import Schema
from wildlands.content.loading.documents import Document, Table
from wildlands.content.loading.entries import Entry, Layer
from wildlands.content.loading.files import data_files
from wildlands.content.problems import DataError, Flaw, KeyPath, Problem, suggest
from wildlands.content.renames import STAGE, Renames, parse_formerly

_SCENARIO = "scenario"  # as a kind, it can only be removed

Defined = dict[str, dict[str, Layer]]  # what one source has defined so far, by kind and id


class Sources:
    """Every entry that has been read, as the layers that the shipped data and each mod gave it."""

    def __init__(self, schema: Schema) -> None:
        self.problems: list[Problem] = []
        self.entries: dict[str, dict[str, Entry]] = {model.kind: {} for model in schema.kinds}
        self.entries["tuning"] = {}
        self.scenarios: dict[str, Path] = {}
        self.scenario_files: list[Path] = []  # with those that a later one of the same name has hidden
        self.removed: dict[tuple[str, str], str] = {}  # by kind and id, the file that did it
        self._removed_entries: dict[tuple[str, str], Entry] = {}
        self.renames = Renames()
        self.has_gaps = False  # a file or a table could not be read, so an id that seems unknown may be in it
        self._schema = schema
        self._sections = [model.section for model in schema.tunings]

    def copy(self) -> "Sources":
        """Returns a copy that mods can be added to without changing this one. The layers themselves are shared."""
        copy = Sources(self._schema)
        for kind, entries in self.entries.items():
            copy.entries[kind] = {id: list(entry) for id, entry in entries.items()}
        copy.problems = list(self.problems)
        copy.scenarios = dict(self.scenarios)
        copy.scenario_files = list(self.scenario_files)
        copy.removed = dict(self.removed)
        copy._removed_entries = dict(self._removed_entries)
        copy.renames = self.renames.copy()
        copy.has_gaps = self.has_gaps
        return copy

    def add(self, source: Path) -> None:
        """Lays a file or a folder over what is here. One source may define an entry only once."""
        defined: Defined = defaultdict(dict)
        for path in data_files(source):
            try:
                document = Document.read(path)
            except DataError as error:
                self.problems += error.problems
                self.has_gaps = True
                continue
            if document.is_scenario:
                self.scenarios[path.stem.casefold()] = path
                self.scenario_files.append(path)
            else:
                for kind, tables in document.table.items():
                    self._add_kind(document, kind, tables, defined)
        self._add_renames(defined)

    def add_own(self, scenario: Document) -> Table:
        """Adds the entries that a scenario defines for itself, and returns the rest of its keys."""
        defined: Defined = defaultdict(dict)
        rest = {}
        for key, value in scenario.table.items():
            # In a scenario, `map` is the drawing and not the kind.
            if key in self.entries and key != "map":
                self._add_kind(scenario, key, value, defined)
            else:
                rest[key] = value
        self._add_renames(defined)
        return rest

    def _complain(self, document: Document, path: KeyPath, message: str) -> None:
        self.problems.append(document.problem(path, Flaw((), message)))

    def _add_kind(self, document: Document, kind: str, tables: Any, defined: Defined) -> None:
        example = f"like [{kind}.my_{kind}]"
        if kind not in self.entries and kind != _SCENARIO:
            self._complain(document, (kind,), f"unknown kind. {suggest(kind, self.entries)}")
            self.has_gaps = True
            return
        if not isinstance(tables, dict):
            self._complain(document, (kind,), f"must be a table with an id, {example}.")
            return
        loose_keys = [name for name, table in tables.items() if not isinstance(table, dict)]
        if loose_keys:
            message = f"stands outside any entry. Give its table an id, {example}."
            self._complain(document, (kind, loose_keys[0]), message)
            self.has_gaps = True
            return
        for name, table in tables.items():
            self._add_table(document, kind, name, table, defined)

    def _add_table(self, document: Document, kind: str, name: str, table: Table, defined: Defined) -> None:
        path = (kind, name)
        id = self.renames.current(kind, name.casefold())
        earlier = defined[kind].get(id)
        if not name.isprintable() or not name or name != name.strip():
            self._complain(document, path, "an id must be printable text, with no space at either end.")
        elif earlier:
            self._complain(document, path, f"is already defined in {earlier.document.name}. Rename one of them.")
        elif table.get("remove") is True:
            self._remove(Layer(document, path, table), kind, id)
        elif kind == _SCENARIO:
            self._complain(document, path, "a scenario is a file of its own. Here it can only have `remove = true`.")
        elif kind == "tuning" and id not in self._sections:
            self._complain(document, path, f"unknown section. {suggest(id, self._sections)}")
        elif "id" in table:
            self._complain(document, (*path, "id"), "unknown key. An entry's id is the name of its table.")
            self.has_gaps = True
        else:
            if kind == "quest":
                table = self.renames.with_current_labels(id, table)
            layer = Layer(document, path, table)
            defined[kind][id] = layer
            self.entries[kind].setdefault(id, []).append(layer)

    def ancestors(self, kind: str) -> dict[str, Entry]:
        """The entries that can be inherited from. Removing one takes it out of the game, and leaves its heirs whole."""
        removed = {id: entry for (its_kind, id), entry in self._removed_entries.items() if its_kind == kind}
        return removed | self.entries[kind] if removed else self.entries[kind]

    def _remove(self, layer: Layer, kind: str, id: str) -> None:
        family = self.scenarios if kind == _SCENARIO else self.entries[kind]
        if kind == "tuning":
            refusal = "the game cannot do without it. Change its numbers instead."
        elif len(layer.table) > 1:
            refusal = "takes the whole entry away, so it can have no other keys. Remove them, or this."
        elif id not in family and (kind, id) not in self.removed:
            refusal = f"there is no {kind} '{id}' to remove. {suggest(id, family)}"
        else:
            if isinstance(entry := family.pop(id, None), list):
                self._removed_entries[kind, id] = entry
            self.removed[kind, id] = layer.document.name
            return
        self.problems.append(layer.problem(Flaw(("remove",), refusal)))

    def _add_renames(self, defined: Defined) -> None:
        """This waits until a whole source is in, since one of its files may remove what another renames."""
        for kind, layers in defined.items():
            for id, layer in layers.items():
                for old in self._old_ids(layer, (), layer.table):
                    self._rename_entry(kind, old, id, layer)
                if kind == "quest":
                    self._rename_stages(id, layer)

    def _old_ids(self, layer: Layer, path: KeyPath, table: object) -> list[str]:
        if not isinstance(table, dict) or "formerly" not in table:
            return []
        ids = parse_formerly(table["formerly"])
        if ids is None:
            self.problems.append(layer.problem(Flaw((*path, "formerly"), 'must be old ids, like ["big_knife"].')))
            return []
        return ids

    def _rename_entry(self, kind: str, old: str, new: str, layer: Layer) -> None:
        holder = self.renames.current(kind, old)
        if kind == "tuning":
            refusal = "a section of the tuning cannot be renamed."
        elif old in self.entries[kind]:
            refusal = f"there is still a {kind} '{old}'. Remove that entry, or this old id."
        elif holder not in (old, new) and holder in self.entries[kind]:
            refusal = f"the {kind} '{holder}' was formerly '{old}' too. An old id can lead to only one entry."
        else:
            self.renames.add(kind, old, new)
            return
        self.problems.append(layer.problem(Flaw(("formerly",), refusal)))

    def _rename_stages(self, quest: str, layer: Layer) -> None:
        stages = layer.table.get("stages")
        if not isinstance(stages, dict):
            return
        labels = {label.casefold() for label in stages}
        for label, stage in stages.items():
            for old in self._old_ids(layer, ("stages", label), stage):
                if old in labels:
                    refusal = f"there is still a stage '{old}'. Remove that stage, or this old label."
                    self.problems.append(layer.problem(Flaw(("stages", label, "formerly"), refusal)))
                else:
                    self.renames.add(STAGE, f"{quest}.{old}", label.casefold())
