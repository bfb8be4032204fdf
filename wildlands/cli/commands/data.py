"""`check` and `schema`."""

import contextlib
import json
from argparse import Namespace
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from wildlands.arena.stage import Stage
from wildlands.cli.output import print_json
from wildlands.content.loading import json_schema
from wildlands.content.loading.sources import data_files, find_mod
from wildlands.content.locations import DATA
from wildlands.content.problems import DataError, InputError, Problem
from wildlands.core.grammar import counted
from wildlands.game import data, rehearsal


def check(options: Namespace) -> int:
    for path in options.paths:
        if not data_files(find_mod(path)):
            raise InputError(f"There is no .toml file in '{path}'.")
    problems = sorted(set(_problems([*options.data, *options.paths], everything=not options.paths)))
    errors = [problem for problem in problems if not problem.warning]
    if options.json:
        listed = {"errors": errors, "warnings": [problem for problem in problems if problem.warning]}
        print_json({name: [_as_json(problem) for problem in found] for name, found in listed.items()})
    else:
        print(*problems, f"{counted(len(errors), 'error')}." if errors else "No errors.", sep="\n")
    return 1 if errors else 0


def _as_json(problem: Problem) -> dict[str, Any]:
    place = {"file": problem.file, "line": problem.line, "key": problem.key}
    return place | {"message": problem.message, "text": problem.source}


def _problems(mods: Sequence[Path], *, everything: bool) -> Iterator[Problem]:
    loader = data.loader(mods)
    given = {file for mod in mods for file in data_files(find_mod(mod))}
    with contextlib.suppress(DataError):
        content = loader.content(advice=True)
        changers = [mod for mod in map(find_mod, mods) if set(data_files(mod)) - set(loader.sources.scenario_files)]
        if (changers or everything) and (reason := rehearsal.failure(content)):
            yield Problem(str(changers[-1] if changers else DATA), 1, "", reason)
    yield from loader.problems
    for path in loader.sources.scenario_files:
        if path in given or (everything and path in loader.sources.scenarios.values()):
            try:
                stage = Stage.open(str(path), mods)
                yield from stage.warnings
                stage.set(seed=1)
            except DataError as error:
                yield from error.problems
            except InputError as error:
                yield Problem(str(path), 1, "", f"the fight cannot begin. {error}")


def schema(options: Namespace) -> int:
    print(json.dumps(json_schema.build(data.schema(), data.content(options.data)), indent=1))
    return 0
