"""Each field of each kind of file, damaged: the loader takes it, or says where it is wrong."""

import copy
from functools import cache

import pytest
import toml_rs

from wildlands.arena.stage import Stage
from wildlands.content.fields import Fields
from wildlands.content.loading.entries import merged
from wildlands.content.problems import DataError
from wildlands.core.dice import Dice
from wildlands.game import data

WRONG_TYPE = "1979-05-27"  # no field takes a date
JUNK = [
    "-1",
    "0",
    "1e400",
    "nan",
    "0.5",
    '""',
    '"?"',
    '"\\u001b[2J"',
    "true",
    "[]",
    "[[1]]",
    "{}",
    "{ a = 1 }",
    "9" * 30,
]
MARK = "DAMAGED"
KINDS = [*(model.kind for model in data.schema().kinds), "tuning", "scenario"]


def thawed(value):
    if isinstance(value, dict):
        return {key: thawed(item) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return [thawed(item) for item in value]
    return value


def paths(value, above=()):
    """The path to everything inside a value, outermost first."""
    if isinstance(value, list):
        value = dict(enumerate(value))
    if isinstance(value, dict):
        for key, item in value.items():
            yield (*above, key)
            yield from paths(item, (*above, key))


def sound_files(kind):
    """Each shipped entry of the kind as a file by itself, with the path to its table in that file."""
    loader = data.loader()
    content = loader.content()
    if kind == "scenario":
        for path in content.scenarios.values():
            yield toml_rs.loads(path.read_text(encoding="utf-8")), ()
        return
    for id, entry in content.tables[kind].items():
        table = thawed(merged(loader.lineages[kind, id], content.renames))
        unset = type(entry).model_fields.keys() - {*table, "id"}
        table |= dict.fromkeys(sorted(unset))
        yield {kind: {id: table}}, (kind, id)


@cache
def fields(kind):
    """For each field of the kind, however deep, a sound file that has it and the path to it there."""
    field_names = {name for model in all_models() for name in model.model_fields}
    found = {}
    for file, top in sound_files(kind):
        for path in list(paths(file))[len(top) :]:
            # Paths that differ only in an id or an index lead to the same field.
            shape = tuple(step if step in field_names else type(step) for step in path[len(top) :])
            ruleset = file.get("rules") if path[0] == "actor" else None
            found.setdefault((ruleset, shape), (file, path))
    return list(found.values())


def all_models():
    models = [Fields]
    for model in models:
        models += model.__subclasses__()
    return models


def without_unset(value):
    if isinstance(value, dict):
        return {key: without_unset(item) for key, item in value.items() if item is not None}
    return value


def damage(folder, kind, file, path, junk):
    """Loads the file with junk at the path. Returns the junk's line, and the problems found in that file."""
    table = top = copy.deepcopy(file)
    for step in path[:-1]:
        table = table[step]
    table[path[-1]] = MARK
    text = toml_rs.dumps(without_unset(top))
    written = folder / "damaged.toml"
    written.write_text(text.replace(f'"{MARK}"', junk), encoding="utf-8")
    try:
        if kind == "scenario":
            Stage.open(str(written)).world(0)
        else:  # only `check` builds the characters that a conversion makes
            data.loader([written]).content(advice=kind == "conversion")
    except DataError as error:
        for problem in error.problems:
            assert problem.file.endswith(".toml"), (path, junk)
            assert problem.line >= 1, (path, junk)
            assert problem.message, (path, junk)
        assert "\x1b" not in str(error)
        line = text[: text.index(MARK)].count("\n") + 1
        return line, [problem for problem in error.problems if problem.file == str(written)]
    return None, []


def check(folder, kind, file, path, junks):
    line, problems = damage(folder, kind, file, path, WRONG_TYPE)
    assert line in [problem.line for problem in problems], (path, problems)
    for junk in junks:
        damage(folder, kind, file, path, junk)


@pytest.mark.parametrize("kind", KINDS)
def test_a_field_of_each_kind(tmp_path, kind):
    dice = Dice(0, kind)
    check(tmp_path, kind, *dice.pick(fields(kind)), [dice.pick(JUNK)])


@pytest.mark.soak
@pytest.mark.parametrize("kind", KINDS)
def test_every_field_of_each_kind(tmp_path, kind):
    dice = Dice(1, kind)
    for file, path in fields(kind):
        check(tmp_path, kind, file, path, [dice.pick(JUNK) for _ in range(3)])
    print(len(fields(kind)), "fields")
