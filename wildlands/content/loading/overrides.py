"""`KEY=VALUE` from the command line, as one more file laid over a scenario."""

import re
from collections.abc import Iterable

import toml_rs

from wildlands.content.loading.documents import Document, Table
from wildlands.content.loading.sources import Sources
from wildlands.content.problems import DataError, InputError, printable, suggest

_SOURCE_NAME = "the command line"
_EXAMPLE = "like weapon.ford_rifle.accuracy=1, actor.A.stats.rifles=6 or rounds=20"
_VALUES = re.compile(r"""(?:\[[^]]*]|\{[^}]*}|"[^"]*"|'[^']*'|[^,])+""")


def split(setting: str) -> tuple[str, str]:
    """Returns the key and the value of `KEY=VALUE`. Raises `InputError` if either is missing."""
    key, _, value = setting.partition("=")
    if not key.strip() or not value.strip():
        raise InputError(f"'{printable(setting)}' must be KEY=VALUE, {_EXAMPLE}.")
    return key.strip(), value.strip()


def alternatives(sweep: str) -> list[str]:
    """Splits `KEY=A,B` into `KEY=A` and `KEY=B`. A comma inside brackets or quotes divides nothing."""
    key, text = split(sweep)
    values = _VALUES.findall(text)
    if not values:
        raise InputError(f"'{printable(sweep)}' has no values. Write KEY=A,B.")
    return [f"{key}={value.strip()}" for value in values]


def as_document(setting: str, sources: Sources, scenario: Table) -> Document:
    """Turns a setting into a file of one line, which is then loaded like any other."""
    key, value = split(setting)
    path = ".".join(_toml_key(step) for step in _path_of(key, sources, scenario))
    try:
        return Document(_SOURCE_NAME, f"{path} = {value}")
    except DataError:
        if value[0] in "[{\"'":
            raise
        return Document(_SOURCE_NAME, f"{path} = {_toml_string(value)}")  # A bare word is text.


def _path_of(key: str, sources: Sources, scenario: Table) -> list[str]:
    first, *rest = key.replace('"', "").split(".")
    is_the_drawing = first == "map" and not rest
    if first == "actor":
        actors = scenario.get("actor")
        rest = _id_and_keys(rest, "actor", actors if isinstance(actors, dict) else ())
    elif first in sources.entries and not is_the_drawing:
        rest = _id_and_keys(rest, first, [*sources.entries[first], *sources.renames.old_ids(first)])
    elif rest and first not in ("legend", "things"):
        raise InputError(f"There is no kind '{printable(first)}'. {suggest(first, [*sources.entries, 'actor'])}")
    return [first, *rest]


def _id_and_keys(words: list[str], kind: str, ids: Iterable[str]) -> list[str]:
    """Joins the first words into the longest id that exists. An id may have dots of its own, as 5.56mm does."""
    known = {id.casefold(): id for id in ids}
    for count in range(len(words), 0, -1):
        id = known.get(".".join(words[:count]).casefold())
        if not id:
            continue
        if count == len(words):
            raise InputError(f"Name a field of that {kind}, {_EXAMPLE}.")
        return [id, *words[count:]]
    name = words[0] if words else ""
    raise InputError(f"There is no {kind} '{printable(name)}'. {suggest(name, known.values())}")


def _toml_key(word: str) -> str:
    is_bare = re.fullmatch(r"[\w-]+", word, re.ASCII)
    return word if is_bare else _toml_string(word)


def _toml_string(text: str) -> str:
    line = toml_rs.dumps({"_": text})
    return line.partition("=")[2].strip()
