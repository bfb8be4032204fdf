"""Warnings of mods that undo one another's work, or are given in the wrong order."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from pathlib import Path

from wildlands.content.catalog import Mod
from wildlands.content.fields import Definition
from wildlands.content.loading.documents import Table
from wildlands.content.loading.entries import Entry, Layer
from wildlands.content.loading.files import data_files
from wildlands.content.loading.sources import Sources
from wildlands.content.problems import Flaw, KeyPath, Problem


def review(sources: Sources, mods: Sequence[Mod], models: Mapping[str, type[Definition]]) -> Iterator[Problem]:
    """Yields every such warning. A mod that changes what an earlier mod added is no conflict."""
    owners = {str(file): mod for mod in mods for file in data_files(Path(mod.path))}
    for kind, entries in sources.entries.items():
        for entry in entries.values():
            yield from _clashes(entry, owners, models.get(kind))
    yield from _hidden_scenarios(sources.scenario_files, owners)


def _clashes(entry: Entry, owners: Mapping[str, Mod], model: type[Definition] | None) -> Iterator[Problem]:
    changes = [layer for layer in entry if layer.document.name in owners]
    is_new = len(changes) == len(entry)  # The shipped data has no such entry.
    if model and is_new:
        first, *changes = changes
        rivals = [layer for layer in changes if _is_whole(layer, model) and layer.table != first.table]
        for rival in rivals:
            yield _defined_twice(first, rival, owners, model)
        if rivals:
            return
    for earlier, later in combinations(changes, 2):
        for path in _overruled(earlier.table, later.table):
            line = earlier.document.line_of((*earlier.path, *path))
            message = f"two mods set this. The later one wins, so what {earlier.document.name}:{line} gives is lost."
            yield later.problem(Flaw(path, message, warning=True))


def _defined_twice(first: Layer, later: Layer, owners: Mapping[str, Mod], model: type[Definition]) -> Problem:
    if _is_whole(first, model):
        message = f"{first.document.name} adds another {model.kind} with this id, and the two are mixed. Rename one."
        return later.problem(Flaw((), message, warning=True))
    changer = owners[first.document.name].name
    adder = owners[later.document.name].name
    message = f"changes what the later mod '{adder}' adds, so the mods are in the wrong order."
    return first.problem(Flaw((), f"{message} Give '{adder}' before '{changer}'.", warning=True))


def _is_whole(layer: Layer, model: type[Definition]) -> bool:
    """Whether it is an entry by itself, and not only a change to one."""
    if "extends" in layer.table:
        return True
    required = {key for key, field in model.model_fields.items() if field.is_required()}
    if not required:
        return False  # Where nothing is required, a whole entry cannot be told from a change.
    return required <= layer.table.keys()


def _overruled(earlier: Table, later: Table) -> Iterator[KeyPath]:
    """Yields the path of each value that both tables give, and give differently."""
    for key, value in later.items():
        if key not in earlier:
            continue
        if isinstance(value, dict) and isinstance(earlier[key], dict):
            for path in _overruled(earlier[key], value):
                yield key, *path
        elif key not in ("remove", "formerly") and earlier[key] != value:
            yield (key,)


def _hidden_scenarios(files: list[Path], owners: Mapping[str, Mod]) -> Iterator[Problem]:
    """A scenario that is named by its own path is opened by that path, so nothing can hide it."""
    in_folders = [file for file in files if str(file) in owners and Path(owners[str(file)].path) != file]
    for earlier, later in combinations(in_folders, 2):
        if earlier != later and earlier.stem.casefold() == later.stem.casefold():
            reason = f"{later} has the same name, and takes this scenario's place. Rename one."
            yield Problem(str(earlier), 1, "", reason, warning=True)
