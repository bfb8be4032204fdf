"""A map while it is being drawn, and the file that it is saved back into with its comments and order kept."""

import textwrap
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from string import ascii_lowercase, ascii_uppercase
from typing import Any, NamedTuple
from urllib.parse import quote

import tomlkit
from tomlkit.exceptions import TOMLKitError

from wildlands.content.kinds.drawing import MAX_SIDE, drawing
from wildlands.content.loading.documents import Document, decode
from wildlands.content.problems import InputError, printable, suggest
from wildlands.core.grid.points import DIRECTIONS, Point, add, line
from wildlands.game.saves import disk

GROUND = "."
_SPARE_SYMBOLS = ascii_lowercase + "%$*^_:;,/|<>()[]{}!-"
_BLANK = f"""name = "A new fight"
map = '''
{chr(10).join(["." * 30] * 5 + ["..A" + "." * 24 + "B.."] + ["." * 30] * 5)}
'''

[actor.A]
side = "blue"
template = "renegade_hireling"

[actor.B]
side = "red"
template = "renegade_hireling"
"""


class Sketch(NamedTuple):
    """All that the editor can change."""

    rows: tuple[str, ...]
    legend: dict[str, str]
    people: dict[str, Any]  # a scenario's actors, or a map's people


class Conflict(InputError):
    """The same part of the map has been changed both in the editor and in its file."""


def _merged(base: Sketch, ours: Sketch, theirs: Sketch) -> Sketch:
    """With what each has changed since `base`. Where both have changed the same thing, ours is taken."""

    def table(base: dict[str, Any], ours: dict[str, Any], theirs: dict[str, Any]) -> dict[str, Any]:
        changed = {key: value for key, value in ours.items() if base.get(key) != value}
        return {key: value for key, value in theirs.items() if key in ours or key not in base} | changed

    return Sketch(
        theirs.rows if ours.rows == base.rows else ours.rows,
        table(base.legend, ours.legend, theirs.legend),
        table(base.people, ours.people, theirs.people),
    )


def box(a: Point, b: Point) -> list[Point]:
    (left, right), (top, bottom) = sorted((a[0], b[0])), sorted((a[1], b[1]))
    points = ((x, y) for y in range(top, bottom + 1) for x in range(left, right + 1))
    return [(x, y) for x, y in points if x in (left, right) or y in (top, bottom)]


def stroke(a: Point, b: Point) -> list[Point]:
    return [a, *line(a, b)]


class Draft:
    """Of a scenario, or of one `[map.ID]`. A file that does not exist is begun as a scenario."""

    def __init__(self, path: Path, map_id: str | None = None) -> None:
        self.path = path
        table = Document.read(path).table if path.exists() else Document(str(path), _BLANK).table
        maps = table.get("map")
        self.map_id = self._choose(maps, map_id) if isinstance(maps, dict) else None
        self._rows_key, self._people_key = ("rows", "people") if self.map_id else ("map", "actor")
        self.table = self._own_part(table)
        self.now = self._opened = self._sketch(self.table, path)
        self._raw = path.read_bytes() if path.exists() else _BLANK.encode()  # the file that `_opened` is from
        is_ragged = path.exists() and drawing(self.table[self._rows_key]).rows != self.now.rows
        self._saved = self.now if path.exists() and not is_ragged else None
        # Each map of a file has a place of its own for unsaved work, where no loader will find it.
        which = f".{quote(self.map_id, safe='')}" if self.map_id and len(table["map"]) > 1 else ""
        self.aside = path.with_name(f"{path.name}{which}.unsaved")
        self._owns_aside = False  # whatever is in that file is also in the editor
        self._undone: list[Sketch] = []
        self._past: list[Sketch] = []

    def _own_part(self, document: Any) -> Any:
        if not self.map_id:
            return document
        maps = document.get("map")
        return maps.get(self.map_id) if isinstance(maps, dict) else None

    def _sketch(self, table: Any, path: Path) -> Sketch:
        table = table if isinstance(table, dict) else {}
        text = table.get(self._rows_key)
        legend, people = table.get("legend", {}), table.get(self._people_key, {})
        rows = drawing(text).rows if isinstance(text, str) else ()
        if not (rows and isinstance(legend, dict) and isinstance(people, dict)):
            raise InputError(f"'{path}' has no map to edit. It needs a scenario's `map`, or a [map.ID] with `rows`.")
        if max(len(rows), width := max(map(len, rows))) > MAX_SIDE:
            raise InputError(f"The map is over the limit of {MAX_SIDE}x{MAX_SIDE}.")
        return Sketch(tuple(row.ljust(width, GROUND) for row in rows), legend, people)

    def _read(self, path: Path) -> Sketch:
        return self._sketch(self._own_part(Document.read(path).table), path)

    def _choose(self, maps: dict[str, Any], wanted: str | None) -> str:
        ids = {id.casefold(): id for id, table in maps.items() if isinstance(table, dict)}
        if wanted is None and len(ids) != 1:
            raise InputError(f"'{self.path}' has {len(ids)} maps. Name one with --map: {printable(', '.join(ids))}.")
        if wanted is not None and wanted.casefold() not in ids:
            raise InputError(f"'{self.path}' has no map '{printable(wanted)}'. {suggest(wanted, ids)}")
        return ids[(wanted or next(iter(ids))).casefold()]

    @property
    def size(self) -> Point:
        return len(self.now.rows[0]), len(self.now.rows)

    @property
    def is_saved(self) -> bool:
        return self.now == self._saved

    def holds(self, point: Point) -> bool:
        return 0 <= point[0] < self.size[0] and 0 <= point[1] < self.size[1]

    def at(self, point: Point) -> str:
        return self.now.rows[point[1]][point[0]]

    def _become(self, sketch: Sketch, *, more: bool = False) -> None:
        """`more` of the same stroke is undone along with it."""
        if sketch != self.now:
            self._past += [self.now] * (not more)
            self.now, self._undone = sketch, []

    def undo(self) -> None:
        if self._past:
            self._undone.append(self.now)
            self.now = self._past.pop()

    def redo(self) -> None:
        if self._undone:
            self._past.append(self.now)
            self.now = self._undone.pop()

    def paint(self, points: Iterable[Point], symbol: str, *, more: bool = False) -> None:
        rows = [list(row) for row in self.now.rows]
        for x, y in filter(self.holds, points):
            rows[y][x] = symbol
        self._become(self.now._replace(rows=tuple(map("".join, rows))), more=more)

    def region(self, start: Point) -> set[Point]:
        """The like tiles that join it side to side."""
        found, waiting = {start}, [start]
        for point in waiting:
            for beside in (add(point, way) for way in DIRECTIONS[::2]):
                if beside not in found and self.holds(beside) and self.at(beside) == self.at(start):
                    found.add(beside)
                    waiting.append(beside)
        return found

    def grow(self, columns: int, rows: int) -> None:
        """At the right and the bottom, so that what other files place by its coordinates stays put."""
        width, height = (
            max(1, min(MAX_SIDE, now + more)) for now, more in zip(self.size, (columns, rows), strict=True)
        )
        grown = (row[:width].ljust(width, GROUND) for row in (*self.now.rows, *[""] * rows)[:height])
        self._become(self.now._replace(rows=tuple(grown)))

    def _free(self, symbols: str, besides: Iterable[str]) -> str:
        others = (self.table.get(key) for key in ("things", "caches", "fixtures"))
        named = (symbol for table in others if isinstance(table, dict) for symbol in table)
        used = {*"".join(self.now.rows), *self.now.legend, *self.now.people, *named, *besides}
        if symbol := next((symbol for symbol in symbols if symbol not in used), None):
            return symbol
        raise InputError("There is no symbol left for another.")

    def add_tile(self, id: str, default_legend: dict[str, str]) -> str:
        """Returns its symbol."""
        if symbol := next((symbol for symbol, tile in (default_legend | self.now.legend).items() if tile == id), None):
            return symbol
        symbol = self._free(id[0] * (id[0] in ascii_lowercase) + _SPARE_SYMBOLS, default_legend)
        self._become(self.now._replace(legend=self.now.legend | {symbol: id}))
        return symbol

    def add_person(self, template: str, side: str) -> str:
        """Returns their letter."""
        letter = self._free(ascii_uppercase, ())
        who = template if self.map_id else {"side": side, "template": template}
        self._become(self.now._replace(people=self.now.people | {letter: who}))
        return letter

    def absent(self) -> list[str]:
        return [letter for letter in self.now.people if not any(letter in row for row in self.now.rows)]

    def dismiss_the_absent(self) -> None:
        absent = self.absent()
        self._become(self.now._replace(people={key: who for key, who in self.now.people.items() if key not in absent}))

    def set_aside(self) -> None:
        """Keeps the work beside the file, whatever has become of that. Raises `InputError`."""
        with self._saving(self.aside):
            self._write(self._raw, self._opened, self.now, self.aside)
        self._owns_aside = True

    @property
    def has_work_to_recover(self) -> bool:
        """Whether an earlier editor left work beside the file."""
        return self.aside.exists() and not self._owns_aside

    def recover(self) -> None:
        """Takes up the work that was set aside, as one step that can be undone. Raises `InputError`."""
        self._become(self._read(self.aside))
        self._owns_aside = True

    def discard_aside(self) -> None:
        """Deletes the work that was set aside. Raises `InputError`."""
        try:
            self.aside.unlink(missing_ok=True)
        except OSError as error:
            raise InputError(f"Cannot delete '{self.aside}': {error.strerror}.") from None
        self._owns_aside = False

    def tidy(self) -> None:
        """Deletes what this editor set aside or recovered, now that it is saved or given up."""
        if self._owns_aside:
            self.discard_aside()

    def save(self, *, overwrite: bool = False) -> None:
        """The file is read afresh, so that any other change in it is kept. Raises `Conflict` if one cannot be."""
        with self._saving(self.path):
            raw, theirs = self._on_disk()
            merged = _merged(self._opened, self.now, theirs)
            if not overwrite and merged != _merged(self._opened, theirs, self.now):
                raise Conflict(f"Not saved: the map in '{self.path}' has been changed outside the editor.")
            self._raw = self._write(raw, theirs, merged, self.path)
        # Undoing a stroke must not also undo what was done outside.
        self._past = [_merged(self._opened, sketch, theirs) for sketch in self._past]
        self._undone = [_merged(self._opened, sketch, theirs) for sketch in self._undone]
        self.now = self._saved = self._opened = merged
        self.tidy()

    def reload(self) -> None:
        """Takes the map as the file now has it, as one step that can be undone. Raises `InputError`."""
        with self._saving(self.path):
            self._raw, theirs = self._on_disk()
        self._become(theirs)
        self._saved = self._opened = theirs

    def _on_disk(self) -> tuple[bytes, Sketch]:
        if not self.path.exists():
            return self._raw, self._opened
        try:
            return self.path.read_bytes(), self._read(self.path)
        except InputError as error:
            raise InputError(f"Not saved: '{self.path}' has changed, and cannot be read. {error}") from None

    @contextmanager
    def _saving(self, path: Path) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise InputError(f"Cannot save '{path}': {error.strerror}.") from None
        except (TOMLKitError, UnicodeError) as error:
            raise InputError(f"Cannot save '{path}': {printable(str(error))}.") from None

    def _write(self, raw: bytes, held: Sketch, wanted: Sketch, path: Path) -> bytes:
        """Writes `raw`, with one sketch changed for another. Its encoding and line ends are kept."""
        stored = decode(raw)
        text = stored.text
        ending = next((ending for ending in ("\r\n", "\r") if ending in text), "\n")
        document: Any = tomlkit.parse(text.replace(ending, "\n"))
        self._write_into(document["map"][self.map_id] if self.map_id else document, held, wanted)
        written = stored.encode(document.as_string().replace("\n", ending))
        target = path.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        disk.write_whole(target, written)
        return written

    def _write_into(self, table: Any, held: Sketch, wanted: Sketch) -> None:
        old = str(table[self._rows_key])
        if drawing(old).rows != wanted.rows:
            first = next((row for row in old.split("\n") if row.strip()), "")
            rows = textwrap.indent("\n".join(wanted.rows), first[: len(first) - len(first.lstrip())])
            closing = old.rpartition("\n")[2] * old.rpartition("\n")[2].isspace()
            literal = "'''" not in rows
            table[self._rows_key] = (
                tomlkit.value(f"'''\n{rows}\n{closing}'''") if literal else tomlkit.string(rows, multiline=True)
            )
        for key, was, now in (
            ("legend", held.legend, wanted.legend),
            (self._people_key, held.people, wanted.people),
        ):
            for symbol in was.keys() - now.keys():
                table.get(key, {}).pop(symbol, None)
            for symbol in (symbol for symbol in now if now[symbol] != was.get(symbol)):
                if key not in table:
                    table[key] = tomlkit.inline_table()
                table[key][symbol] = now[symbol]
