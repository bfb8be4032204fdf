"""Gathers the files of the shipped data and of mods, each laid over those before it, as entries not yet validated."""

import os
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from wildlands.content.catalog import Schema
from wildlands.content.loading.documents import Document, Table
from wildlands.content.loading.entries import Entry, Layer
from wildlands.content.locations import MODS
from wildlands.content.problems import DataError, Flaw, InputError, KeyPath, Problem, suggest
from wildlands.content.renames import STAGE, Renames, listed

_SCENARIO = "scenario"  # as a kind, it can only be removed


def find_mod(path: Path) -> Path:
    """What is there, or else the shipped mod of that name."""
    shipped = {mod.name: mod for mod in MODS.iterdir()}
    return path if path.exists() else shipped.get(str(path), path)


def is_data_file(path: str) -> bool:
    """Whether a file that is found in a folder is read as data."""
    name = path.rpartition(os.sep)[2].lower()
    return name.endswith(".toml") and name != "pyproject.toml"


def _files_under(top: str | Path) -> Iterator[os.DirEntry[str]]:
    """Hidden files and folders are left out. Linked folders are followed, and no folder is read twice."""
    # A link to a folder above the top would lead back into it, and into its neighbours too.
    seen = {str(parent) for parent in Path(top).resolve().parents}
    waiting = [str(top)]
    while waiting:
        folder = waiting.pop(0)
        if (real := os.path.realpath(folder)) in seen:
            continue
        seen.add(real)
        for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
            if entry.name.startswith(".") or entry.name == "__pycache__":
                continue
            if entry.is_dir():
                waiting.append(entry.path)
            else:
                yield entry


def stamps(folder: str | Path) -> Iterator[tuple[str, int, int]]:
    """The path, time and size of every file under a folder. It is asked once a second, so it makes few `Path`s."""
    for entry in _files_under(folder):
        if entry.is_file():
            status = entry.stat()
            yield entry.path, status.st_mtime_ns, status.st_size


def data_files(path: Path) -> list[Path]:
    """A file, or every data file under a folder in the order of their paths."""
    if not path.exists():
        raise InputError(f"There is no file or folder '{path}'.")
    if not path.is_dir():
        return [path]
    try:
        return sorted((Path(file) for file in _files_under(path) if is_data_file(file.name)), key=Path.as_posix)
    except OSError as error:
        raise InputError(f"The folder '{error.filename}' cannot be read: {error.strerror}.") from None


class Sources:
    def __init__(self, schema: Schema) -> None:
        self.problems: list[Problem] = []
        self.entries: dict[str, dict[str, Entry]] = {kind: {} for kind in (*(m.kind for m in schema.kinds), "tuning")}
        self.scenarios: dict[str, Path] = {}
        self.scenario_files: list[Path] = []  # with those that a later one of the same name has hidden
        self.removed: dict[tuple[str, str], str] = {}  # by kind and id, the file that did it
        self.renames = Renames()
        self.has_gaps = False  # a file or a table could not be read, so an id that seems unknown may be in it
        self._schema = schema
        self._sections = [model.section for model in schema.tunings]

    def copy(self) -> "Sources":
        twin = Sources(self._schema)
        twin.entries = {kind: {id: [*entry] for id, entry in table.items()} for kind, table in self.entries.items()}
        twin.problems, twin.scenario_files = [*self.problems], [*self.scenario_files]
        twin.scenarios, twin.removed = dict(self.scenarios), dict(self.removed)
        twin.renames, twin.has_gaps = self.renames.copy(), self.has_gaps
        return twin

    def add(self, source: Path) -> None:
        """One source may define an entry only once."""
        defined: dict[str, dict[str, Layer]] = defaultdict(dict)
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
                self._add_tables(document, document.table, defined)
        self._add_renames(defined)

    def add_own(self, document: Document) -> Table:
        """The entries that a scenario defines for itself. Returns the rest of it."""
        own = {key: value for key, value in document.table.items() if key in self.entries and key != "map"}
        defined: dict[str, dict[str, Layer]] = defaultdict(dict)
        self._add_tables(document, own, defined)
        self._add_renames(defined)
        return {key: value for key, value in document.table.items() if key not in own}

    def _add_tables(self, document: Document, tables: Table, defined: dict[str, dict[str, Layer]]) -> None:
        def complain(message: str, *path: str) -> None:
            self.problems.append(document.problem(path, Flaw((), message)))

        for kind, entries in tables.items():
            if kind not in (*self.entries, _SCENARIO):
                complain(f"unknown kind. {suggest(kind, self.entries)}", kind)
                self.has_gaps = True
                continue
            if not isinstance(entries, dict):
                complain(f"must be a table with an id, like [{kind}.my_{kind}].", kind)
                continue
            if loose := [name for name, table in entries.items() if not isinstance(table, dict)]:
                complain(f"stands outside any entry. Give its table an id, like [{kind}.my_{kind}].", kind, loose[0])
                self.has_gaps = True
                continue
            for name, table in entries.items():
                id = self.renames.current(kind, name.casefold())
                if not name.isprintable() or not name or name != name.strip():
                    complain("an id must be printable text, with no space at either end.", kind, name)
                elif first := defined[kind].get(id):
                    complain(f"is already defined in {first.document.name}. Rename one of them.", kind, name)
                elif table.get("remove") is True:
                    if refusal := self._remove(kind, id, table, document):
                        complain(refusal, kind, name, "remove")
                elif kind == _SCENARIO:
                    complain("a scenario is a file of its own. Here it can only have `remove = true`.", kind, name)
                elif kind == "tuning" and id not in self._sections:
                    complain(f"unknown section. {suggest(id, self._sections)}", kind, name)
                elif "id" in table:
                    complain("unknown key. An entry's id is the name of its table.", kind, name, "id")
                    self.has_gaps = True
                else:
                    if kind == "quest":
                        table = self.renames.with_current_labels(id, table)
                    defined[kind][id] = Layer(document, (kind, name), table)
                    self.entries[kind].setdefault(id, []).append(defined[kind][id])

    def _add_renames(self, defined: dict[str, dict[str, Layer]]) -> None:
        """Done once a whole source is in, since one of its files may remove what another renames."""
        for kind, layers in defined.items():
            for id, layer in layers.items():
                for old in self._old_ids(layer, (), layer.table):
                    self._rename_entry(kind, old, id, layer)
                if kind == "quest":
                    self._rename_stages(id, layer)

    def _old_ids(self, layer: Layer, path: KeyPath, table: object) -> list[str]:
        if not isinstance(table, dict) or "formerly" not in table:
            return []
        ids = listed(table["formerly"])
        if ids is None:
            self.problems.append(layer.problem(Flaw((*path, "formerly"), 'must be old ids, like ["big_knife"].')))
        return ids or []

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

    def _remove(self, kind: str, id: str, table: Table, document: Document) -> str | None:
        """Or says why not."""
        family = self.scenarios if kind == _SCENARIO else self.entries[kind]
        if kind == "tuning":
            return "the game cannot do without it. Change its numbers instead."
        if len(table) > 1:
            return "takes the whole entry away, so it can have no other keys. Remove them, or this."
        if id not in family and (kind, id) not in self.removed:
            return f"there is no {kind} '{id}' to remove. {suggest(id, family)}"
        family.pop(id, None)
        self.removed[kind, id] = document.name
        return None
