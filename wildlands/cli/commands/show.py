"""The `show` command, which prints definitions as TOML that can be loaded back."""

from argparse import Namespace
from collections.abc import Callable, Iterator
from os.path import relpath
from pathlib import Path
from typing import Any, NamedTuple

import tomlkit

from wildlands.cli.output import print_json
from wildlands.content.catalog import Content
from wildlands.content.loading.entries import origin
from wildlands.content.locations import DATA
from wildlands.content.problems import InputError, KeyPath, printable, suggest
from wildlands.game import data

_SPELLINGS = {"armour": "armor", "calibre": "caliber"}
_EMPTY: tuple[Any, ...] = (None, "", [], {})
_COMMENTS_AT = 44  # columns


class _Entry(NamedTuple):
    """One definition: its fields, and a way to find the file and line that set each of them."""

    fields: dict[str, Any]
    origin: Callable[[KeyPath], tuple[str, int] | None]


def run(options: Namespace) -> int:
    """Prints one entry, or all of a kind, with the file and line that each value comes from."""
    loader = data.loader(options.data)
    content = loader.content()
    kind = _find_kind(content, options.kind)

    def read_entry(id: str) -> _Entry:
        if kind == "scenario":
            return _read_scenario(content.scenarios[id], options.data)
        fields = content.tables[kind][id].model_dump(mode="json")
        return _Entry(fields, lambda path: origin(loader.lineages[kind, id], path))

    entries = {id: read_entry(id) for id in _find_ids(content, kind, options.id)}
    if not options.json:
        print("\n\n".join(_as_toml(kind, id, entry) for id, entry in entries.items()))
    elif options.sources:
        print_json({id: _sources(entry) for id, entry in entries.items()})
    else:
        print_json({id: entry.fields for id, entry in entries.items()})
    return 0


def _find_kind(content: Content, typed: str) -> str:
    kind = _SPELLINGS.get(typed.casefold(), typed.casefold())
    kinds = {*content.tables, "scenario"}
    if kind not in kinds:
        raise InputError(f"There is no kind '{printable(typed)}'. {suggest(kind, kinds)}")
    return kind


def _find_ids(content: Content, kind: str, typed: str | None) -> list[str]:
    ids = list(content.scenarios if kind == "scenario" else content.tables[kind])
    if typed is None:
        return ids
    wanted = content.renames.current(kind, typed.casefold())
    if wanted not in ids:
        raise InputError(f"There is no {kind} '{printable(typed)}'. {suggest(typed, ids)}")
    return [wanted]


def _read_scenario(path: Path, mods: list[Path]) -> _Entry:
    loader = data.loader(mods)
    _, staging = loader.scenario(str(path))
    actors = {letter: actor.model_dump(mode="json") for letter, actor in staging.actors.items()}

    def find_origin(key: KeyPath) -> tuple[str, int] | None:
        if key[0] == "actor":
            return origin(loader.lineages["actor", str(key[1])], key[2:])
        return origin(loader.lineages["scenario", ""], key)

    return _Entry(staging.scenario.model_dump(mode="json") | {"actor": actors}, find_origin)


def _leaves(table: dict[str, Any], above: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Any]]:
    """Yields each value that is not a table, with its path of keys.

    Tables merge key by key, so each key may come from a file of its own. TOML has no null, so that is left out.
    """
    for key, value in table.items():
        if isinstance(value, dict) and value:
            yield from _leaves(value, (*above, key))
        elif value not in _EMPTY:
            yield (*above, key), value


def _sources(entry: _Entry) -> dict[str, dict[str, Any] | None]:
    sources: dict[str, dict[str, Any] | None] = {}
    for path, _ in _leaves(entry.fields):
        found = entry.origin(path)
        sources[".".join(path)] = {"file": found[0], "line": found[1]} if found else None
    return sources


def _inline(value: Any) -> Any:
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: _inline(item) for key, item in value.items() if item not in _EMPTY})
        return table
    if isinstance(value, list):
        items = tomlkit.array()
        items.extend(map(_inline, value))
        return items
    if isinstance(value, str) and _suits_literal_block(value):
        return tomlkit.value(f"'''\n{value}'''")
    return tomlkit.item(value)


def _suits_literal_block(text: str) -> bool:
    """Returns whether the text has several lines, as a drawn map has, and needs no escapes."""
    return "\n" in text and "'''" not in text and text.replace("\n", "").isprintable()


def _as_toml(kind: str, id: str, entry: _Entry) -> str:
    lines = [f"[{tomlkit.key((kind, id)).as_string()}]"]
    for path, value in _leaves(entry.fields):
        assignment = f"{tomlkit.key(path).as_string()} = {_inline(value).as_string()}"
        lines += assignment.split("\n")
        source = _describe_origin(entry.origin(path))
        lines[-1] = f"{lines[-1]:{_COMMENTS_AT}}  # {printable(source)}"
    return "\n".join(lines)


def _describe_origin(found: tuple[str, int] | None) -> str:
    file, line = found or ("", 0)
    if not file:
        return "default"
    if Path(file).is_relative_to(DATA.parent):
        file = relpath(file, DATA.parent)
    return f"{file}:{line}"
