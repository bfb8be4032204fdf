"""`check` and `show`."""

import contextlib
from argparse import Namespace
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import toml_rs

from wildlands.arena.stage import Stage
from wildlands.cli.output import print_json
from wildlands.content.catalog import Content
from wildlands.content.loader import data_files
from wildlands.content.problems import DataError, InputError, Problem, suggest
from wildlands.game import data


def check(options: Namespace) -> int:
    for path in options.paths:
        if not data_files(path):
            raise InputError(f"There is no .toml file in '{path}'.")
    problems = sorted(set(_problems([*options.data, *options.paths], everything=not options.paths)))
    errors = [problem for problem in problems if not problem.warning]
    if options.json:
        listed = {"errors": errors, "warnings": [problem for problem in problems if problem.warning]}
        print_json({name: [_as_json(problem) for problem in found] for name, found in listed.items()})
    else:
        print(*problems, f"{len(errors)} error{'s' * (len(errors) != 1)}." if errors else "No errors.", sep="\n")
    return 1 if errors else 0


def _as_json(problem: Problem) -> dict[str, Any]:
    return {"file": problem.file, "line": problem.line, "key": problem.key, "message": problem.message}


def _problems(mods: Sequence[Path], *, everything: bool) -> Iterator[Problem]:
    loader = data.loader(mods)
    with contextlib.suppress(DataError):
        loader.content(advice=True)
    yield from loader.problems
    given = {file for mod in mods for file in data_files(mod)}
    for path in loader.scenario_files:
        if everything or path in given:
            try:
                yield from Stage.open(str(path), mods).warnings
            except DataError as error:
                yield from error.problems


def show(options: Namespace) -> int:
    content = data.loader(options.data).content()
    kind = {"armour": "armor", "calibre": "caliber"}.get(options.kind.casefold(), options.kind.casefold())
    if kind not in (kinds := {*content.tables, "scenario"}):
        raise InputError(f"There is no kind '{options.kind}'. {suggest(kind, kinds)}")
    ids = list(content.scenarios if kind == "scenario" else content.tables[kind])
    if options.id is not None:
        if options.id.casefold() not in ids:
            raise InputError(f"There is no {kind} '{options.id}'. {suggest(options.id, ids)}")
        ids = [options.id.casefold()]
    entries = {id: _fields(content, kind, id, options.data) for id in ids}
    if options.json:
        print_json(entries)
    else:
        print(toml_rs.dumps({kind: _written(entries)}, toml_version="1.0.0"), end="")
    return 0


def _fields(content: Content, kind: str, id: str, mods: Sequence[Path]) -> dict[str, Any]:
    if kind != "scenario":
        return content.tables[kind][id].model_dump(mode="json")
    staging = Stage.open(str(content.scenarios[id]), mods).staging
    actors = {letter: actor.model_dump(mode="json") for letter, actor in staging.actors.items()}
    return staging.scenario.model_dump(mode="json") | {"actor": actors}


def _written(value: Any) -> Any:
    """As a designer would write it: TOML has no null, and empty fields are left out."""
    if isinstance(value, dict):
        return {key: _written(item) for key, item in value.items() if item not in (None, "", [], {})}
    return [_written(item) for item in value] if isinstance(value, list) else value
