"""The `check` and `schema` commands, which help whoever writes data files."""

import contextlib
import json
from argparse import Namespace
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from wildlands.arena.stage import Stage
from wildlands.cli.output import print_json
from wildlands.content.loading import json_schema
from wildlands.content.loading.files import data_files, find_mod
from wildlands.content.locations import DATA
from wildlands.content.problems import DataError, InputError, Problem
from wildlands.core.grammar import counted
from wildlands.game import data, rehearsal


def check(options: Namespace) -> int:
    """Prints every problem in the given paths, or in all the data. The status is 1 if any is an error."""
    for path in options.paths:
        if not data_files(find_mod(path)):
            raise InputError(f"There is no .toml file in '{path}'.")
    mods = [*options.data, *options.paths]
    problems = sorted(set(_find_problems(mods, everything=not options.paths)))
    errors = [problem for problem in problems if not problem.warning]
    if options.json:
        warnings = [problem for problem in problems if problem.warning]
        print_json({"errors": list(map(_as_json, errors)), "warnings": list(map(_as_json, warnings))})
    else:
        verdict = f"{counted(len(errors), 'error')}." if errors else "No errors."
        print(*problems, verdict, sep="\n")
    return 1 if errors else 0


def _as_json(problem: Problem) -> dict[str, Any]:
    return {
        "file": problem.file,
        "line": problem.line,
        "key": problem.key,
        "message": problem.message,
        "text": problem.source,
    }


def _find_problems(mods: Sequence[Path], *, everything: bool) -> Iterator[Problem]:
    loader = data.loader(mods)
    given_files = {file for mod in mods for file in data_files(find_mod(mod))}
    with contextlib.suppress(DataError):  # The loader keeps its problems, which are reported below.
        content = loader.content(advice=True)
        scenario_files = set(loader.sources.scenario_files)
        # A mod of scenarios alone cannot spoil the campaign.
        campaign_mods = [mod for mod in map(find_mod, mods) if set(data_files(mod)) - scenario_files]
        if campaign_mods or everything:
            reason = rehearsal.failure(content)
            if reason:
                culprit = campaign_mods[-1] if campaign_mods else DATA
                yield Problem(str(culprit), 1, "", reason)
    yield from loader.problems
    for path in loader.sources.scenario_files:
        if path in given_files or (everything and path in loader.sources.scenarios.values()):
            yield from _scenario_problems(path, mods)


def _scenario_problems(path: Path, mods: Sequence[Path]) -> Iterator[Problem]:
    try:
        stage = Stage.open(str(path), mods)
        yield from stage.warnings
        stage.set(seed=1)
    except DataError as error:
        yield from error.problems
    except InputError as error:
        yield Problem(str(path), 1, "", f"the fight cannot begin. {error}")


def schema(options: Namespace) -> int:
    """Prints the JSON Schema of data files, which lists the ids that are defined now."""
    print(json.dumps(json_schema.build(data.schema(), data.content(options.data)), indent=1))
    return 0
