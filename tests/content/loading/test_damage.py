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
    return [*map(thawed, value)] if isinstance(value, tuple | list) else value


def paths(value, above=()):
    for key, item in value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ():
        yield (*above, key)
        yield from paths(item, (*above, key))


@cache
def fields(kind):
    """For each field of the kind, however deep, a sound file that has it and the path to it there."""
    loader, found = data.loader(), {}
    content = loader.content()
    names = {name for model in all_models() for name in model.model_fields}
    if kind == "scenario":
        files = [(toml_rs.loads(path.read_text(encoding="utf-8")), ()) for path in content.scenarios.values()]
    else:
        tables = {id: thawed(merged(loader.lineages[kind, id], content.renames)) for id in content.tables[kind]}
        for id, table in tables.items():  # the fields that no shipped entry sets
            table |= dict.fromkeys(type(content.tables[kind][id]).model_fields.keys() - {*table, "id"})
        files = [({kind: {id: table}}, (kind, id)) for id, table in tables.items()]
    for file, top in files:
        for path in list(paths(file))[len(top) :]:
            shape = tuple(step if step in names else type(step) for step in path[len(top) :])
            found.setdefault((file.get("rules") if path[0] == "actor" else None, *shape), (file, path))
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
    """Returns the problems, once they have been found to be located."""
    table = top = copy.deepcopy(file)
    for step in path[:-1]:
        table = table[step]
    table[path[-1]] = MARK
    text = toml_rs.dumps(without_unset(top))
    (written := folder / "damaged.toml").write_text(text.replace(f'"{MARK}"', junk), encoding="utf-8")
    try:
        if kind == "scenario":
            Stage.open(str(written)).world(0)
        else:  # only `check` builds the characters that a conversion makes
            data.loader([written]).content(advice=kind == "conversion")
    except DataError as error:
        for problem in error.problems:
            assert problem.file.endswith(".toml") and problem.line >= 1 and problem.message, (path, junk)
        assert "\x1b" not in str(error)
        return text[: text.index(MARK)].count("\n") + 1, [p for p in error.problems if p.file == str(written)]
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
