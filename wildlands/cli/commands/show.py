"""`show`."""

from argparse import Namespace
from collections.abc import Callable, Iterator
from os.path import relpath
from pathlib import Path
from typing import Any, NamedTuple

import tomlkit

from wildlands.cli.output import print_json
from wildlands.content.loading.entries import origin
from wildlands.content.locations import DATA
from wildlands.content.problems import InputError, KeyPath, printable, suggest
from wildlands.game import data

_SPELLINGS = {"armour": "armor", "calibre": "caliber"}
_NOTHING: tuple[Any, ...] = (None, "", [], {})
_COMMENTS_AT = 44  # columns


class _Shown(NamedTuple):
    fields: dict[str, Any]
    origin: Callable[[KeyPath], tuple[str, int] | None]


def run(options: Namespace) -> int:
    loader = data.loader(options.data)
    content, kind = loader.content(), _SPELLINGS.get(options.kind.casefold(), options.kind.casefold())
    if kind not in (kinds := {*content.tables, "scenario"}):
        raise InputError(f"There is no kind '{printable(options.kind)}'. {suggest(kind, kinds)}")
    ids = list(content.scenarios if kind == "scenario" else content.tables[kind])
    if options.id is not None:
        wanted = content.renames.current(kind, options.id.casefold())
        if wanted not in ids:
            raise InputError(f"There is no {kind} '{printable(options.id)}'. {suggest(options.id, ids)}")
        ids = [wanted]

    def entry(id: str) -> _Shown:
        if kind == "scenario":
            return _scenario(content.scenarios[id], options.data)
        return _Shown(
            content.tables[kind][id].model_dump(mode="json"), lambda path: origin(loader.lineages[kind, id], path)
        )

    entries = {id: entry(id) for id in ids}
    if options.json:
        print_json({id: _sources(shown) if options.sources else shown.fields for id, shown in entries.items()})
    else:
        print(*("\n".join(_lines((kind, id), shown)) for id, shown in entries.items()), sep="\n\n")
    return 0


def _scenario(path: Path, mods: list[Path]) -> _Shown:
    loader = data.loader(mods)
    _, staging = loader.scenario(str(path))
    actors = {letter: actor.model_dump(mode="json") for letter, actor in staging.actors.items()}

    def found(key: KeyPath) -> tuple[str, int] | None:
        if key[0] == "actor":
            return origin(loader.lineages["actor", str(key[1])], key[2:])
        return origin(loader.lineages["scenario", ""], key)

    return _Shown(staging.scenario.model_dump(mode="json") | {"actor": actors}, found)


def _leaves(table: dict[str, Any], above: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Any]]:
    """Tables merge key by key, so each key may come from a file of its own. TOML has no null, so that is left out."""
    for key, value in table.items():
        if isinstance(value, dict) and value:
            yield from _leaves(value, (*above, key))
        elif value not in _NOTHING:
            yield (*above, key), value


def _sources(shown: _Shown) -> dict[str, dict[str, Any] | None]:
    origins = ((path, shown.origin(path)) for path, _ in _leaves(shown.fields))
    return {".".join(path): found and {"file": found[0], "line": found[1]} for path, found in origins}


def _inline(value: Any) -> Any:
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: _inline(item) for key, item in value.items() if item not in _NOTHING})
        return table
    if isinstance(value, list):
        items = tomlkit.array()
        items.extend(map(_inline, value))
        return items
    drawn = isinstance(value, str) and "\n" in value and "'''" not in value and value.replace("\n", "").isprintable()
    return tomlkit.value(f"'''\n{value}'''") if drawn else tomlkit.item(value)


def _lines(name: tuple[str, str], shown: _Shown) -> Iterator[str]:
    yield f"[{tomlkit.key(name).as_string()}]"
    for path, value in _leaves(shown.fields):
        file, line = shown.origin(path) or ("", 0)
        source = (
            f"{relpath(file, DATA.parent) if Path(file).is_relative_to(DATA.parent) else file}:{line}"
            if file
            else "default"
        )
        *above, last = f"{tomlkit.key(path).as_string()} = {_inline(value).as_string()}".split("\n")
        yield from (*above, f"{last:{_COMMENTS_AT}}  # {printable(source)}")
