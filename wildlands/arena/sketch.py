"""The part of a map that the editor can change: how two versions of it are merged, and how it is written as TOML."""

import textwrap
from typing import Any, NamedTuple

import tomlkit

from wildlands.content.kinds.drawing import drawing


class Sketch(NamedTuple):
    """One version of all that the editor can change. It is replaced and never altered, which makes undoing simple."""

    rows: tuple[str, ...]
    legend: dict[str, str]
    people: dict[str, Any]  # a scenario's actors, or a map's people


def merge(base: Sketch, ours: Sketch, theirs: Sketch) -> Sketch:
    """Combines what each version has changed since `base`. Where both have changed the same thing, ours is taken."""
    return Sketch(
        rows=theirs.rows if ours.rows == base.rows else ours.rows,
        legend=_merge_tables(base.legend, ours.legend, theirs.legend),
        people=_merge_tables(base.people, ours.people, theirs.people),
    )


def _merge_tables(base: dict[str, Any], ours: dict[str, Any], theirs: dict[str, Any]) -> dict[str, Any]:
    removed = base.keys() - ours.keys()
    kept = {key: value for key, value in theirs.items() if key not in removed}
    changed = {key: value for key, value in ours.items() if base.get(key) != value}
    return kept | changed


def write_rows(table: Any, key: str, rows: tuple[str, ...]) -> None:
    """Replaces the drawing in a tomlkit table if it differs, and keeps its indentation."""
    old_text = str(table[key])
    if drawing(old_text).rows == rows:
        return
    old_lines = old_text.split("\n")
    first_row = next((line for line in old_lines if line.strip()), "")
    indent = first_row.removesuffix(first_row.lstrip())
    text = textwrap.indent("\n".join(rows), indent)
    if "'''" in text:
        table[key] = tomlkit.string(text, multiline=True)
        return
    closing_indent = old_lines[-1] if old_lines[-1].isspace() else ""
    table[key] = tomlkit.value(f"'''\n{text}\n{closing_indent}'''")


def write_entries(table: Any, key: str, old: dict[str, Any], new: dict[str, Any]) -> None:
    """Changes only the entries that differ in a tomlkit table, so that the rest keep their comments and order."""
    for symbol in old.keys() - new.keys():
        table.get(key, {}).pop(symbol, None)
    for symbol, entry in new.items():
        if entry == old.get(symbol):
            continue
        if key not in table:
            table[key] = tomlkit.inline_table()
        table[key][symbol] = entry
