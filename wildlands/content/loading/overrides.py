"""`KEY=VALUE` from the command line, as one more file laid over a scenario."""

import re
from collections.abc import Iterable

import toml_rs

from wildlands.content.loading.documents import Document, Table
from wildlands.content.loading.sources import Sources
from wildlands.content.problems import DataError, InputError, printable, suggest

_EXAMPLE = "like weapon.ford_rifle.accuracy=1, actor.A.stats.rifles=6 or rounds=20"
_VALUES = re.compile(r"""(?:\[[^]]*]|\{[^}]*}|"[^"]*"|'[^']*'|[^,])+""")


def split(setting: str) -> tuple[str, str]:
    key, equals, value = (part.strip() for part in setting.partition("="))
    if not (key and equals and value):
        raise InputError(f"'{printable(setting)}' must be KEY=VALUE, {_EXAMPLE}.")
    return key, value


def alternatives(sweep: str) -> list[str]:
    """`KEY=A,B` as `KEY=A` and `KEY=B`. A comma inside brackets or quotes divides nothing."""
    key, values = split(sweep)
    if not (found := _VALUES.findall(values)):
        raise InputError(f"'{printable(sweep)}' has no values. Write KEY=A,B.")
    return [f"{key}={value.strip()}" for value in found]


def _named(words: list[str], what: str, ids: Iterable[str]) -> list[str]:
    """An id may have dots of its own, as 5.56mm does."""
    known = {id.casefold(): id for id in ids}
    for count in range(len(words), 0, -1):
        if id := known.get(".".join(words[:count]).casefold()):
            if count == len(words):
                raise InputError(f"Name a field of that {what}, {_EXAMPLE}.")
            return [id, *words[count:]]
    name = words[0] if words else ""
    raise InputError(f"There is no {what} '{printable(name)}'. {suggest(name, known.values())}")


def as_document(setting: str, sources: Sources, scenario: Table) -> Document:
    key, value = split(setting)
    first, *rest = key.replace('"', "").split(".")
    if first == "actor":
        rest = _named(rest, "actor", actors if isinstance(actors := scenario.get("actor"), dict) else ())
    elif first in sources.entries and (rest or first != "map"):
        rest = _named(rest, first, [*sources.entries[first], *sources.renames.old_ids(first)])
    elif rest and first not in ("legend", "things"):
        raise InputError(f"There is no kind '{printable(first)}'. {suggest(first, [*sources.entries, 'actor'])}")
    path = ".".join(map(_quoted, (first, *rest)))
    try:
        return Document("the command line", f"{path} = {value}")
    except DataError:
        if value[0] in "[{\"'":
            raise
        return Document("the command line", f"{path} = {_quoted(value, always=True)}")  # a bare word is text


def _quoted(word: str, *, always: bool = False) -> str:
    bare = re.fullmatch(r"[\w-]+", word, re.ASCII) and not always
    return word if bare else toml_rs.dumps({"_": word}).partition("=")[2].strip()
