"""A map while it is being drawn, and the file that it is saved back into with its comments and order kept."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from string import ascii_lowercase, ascii_uppercase
from typing import Any
from urllib.parse import quote

import tomlkit
from tomlkit.exceptions import TOMLKitError

from wildlands.arena.sketch import Sketch, merge, write_entries, write_rows
from wildlands.content.kinds.drawing import MAX_SIDE, drawing
from wildlands.content.loading.documents import Document, decode
from wildlands.content.problems import InputError, printable, suggest
from wildlands.core.grid.points import DIRECTIONS, Point, add, line
from wildlands.game.saves import disk

GROUND = "."
_SPARE_SYMBOLS = ascii_lowercase + "%$*^_:;,/|<>()[]{}!-"
_BLANK = """name = "A new fight"
map = '''
..............................
..............................
..............................
..............................
..............................
..A........................B..
..............................
..............................
..............................
..............................
..............................
'''

[actor.A]
side = "blue"
template = "renegade_hireling"

[actor.B]
side = "red"
template = "renegade_hireling"
"""


class Conflict(InputError):
    """The same part of the map has been changed both in the editor and in its file."""


def box(a: Point, b: Point) -> list[Point]:
    """Returns the outline of the rectangle that has these opposite corners."""
    left, right = sorted((a[0], b[0]))
    top, bottom = sorted((a[1], b[1]))
    points = ((x, y) for y in range(top, bottom + 1) for x in range(left, right + 1))
    return [(x, y) for x, y in points if x in (left, right) or y in (top, bottom)]


def stroke(a: Point, b: Point) -> list[Point]:
    """Returns the straight line between two tiles, including both."""
    return [a, *line(a, b)]


def _letters_in_waves(value: object) -> str:
    """Returns the letters of every `wave` within a table. The file is not checked yet, so it may have any shape."""
    if isinstance(value, list | tuple):
        return "".join(map(_letters_in_waves, value))
    if not isinstance(value, dict):
        return ""
    return str(value.get("wave", "")) + _letters_in_waves([value.get("event"), value.get("do")])


class Draft:
    """A scenario's map, or one `[map.ID]`, while it is edited. A file that does not exist begins as a scenario."""

    def __init__(self, path: Path, map_id: str | None = None) -> None:
        self.path = path
        exists = path.exists()
        document = Document.read(path) if exists else Document(str(path), _BLANK)
        maps = document.table.get("map")
        self.map_id = self._choose_map(maps, map_id) if isinstance(maps, dict) else None
        self._rows_key = "rows" if self.map_id else "map"
        self._people_key = "people" if self.map_id else "actor"
        self.table = self._own_part(document.table)
        self.now = self._sketch(self.table, path)
        self._opened = self.now  # the base for merging with changes made outside the editor
        self._raw = path.read_bytes() if exists else _BLANK.encode()  # the file that `_opened` is from
        # Rows of unequal length have just been padded, which is a change that needs saving.
        matches_file = exists and drawing(self.table[self._rows_key]).rows == self.now.rows
        self._saved = self.now if matches_file else None
        # Each map of a file has a place of its own for unsaved work, where no loader will find it.
        aside_name = path.name
        if self.map_id and len(document.table["map"]) > 1:
            aside_name += "." + quote(self.map_id, safe="")
        self.aside = path.with_name(f"{aside_name}.unsaved")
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
        legend = table.get("legend", {})
        people = table.get(self._people_key, {})
        rows = drawing(text).rows if isinstance(text, str) else ()
        if not (rows and isinstance(legend, dict) and isinstance(people, dict)):
            raise InputError(f"'{path}' has no map to edit. It needs a scenario's `map`, or a [map.ID] with `rows`.")
        width = max(len(row) for row in rows)
        if max(len(rows), width) > MAX_SIDE:
            raise InputError(f"The map is over the limit of {MAX_SIDE}x{MAX_SIDE}.")
        return Sketch(tuple(row.ljust(width, GROUND) for row in rows), legend, people)

    def _read(self, path: Path) -> Sketch:
        return self._sketch(self._own_part(Document.read(path).table), path)

    def _choose_map(self, maps: dict[str, Any], wanted: str | None) -> str:
        ids = {id.casefold(): id for id, table in maps.items() if isinstance(table, dict)}
        if wanted is None and len(ids) != 1:
            raise InputError(f"'{self.path}' has {len(ids)} maps. Name one with --map: {printable(', '.join(ids))}.")
        if wanted is not None and wanted.casefold() not in ids:
            raise InputError(f"'{self.path}' has no map '{printable(wanted)}'. {suggest(wanted, ids)}")
        chosen = wanted or next(iter(ids))
        return ids[chosen.casefold()]

    @property
    def size(self) -> Point:
        """The width and the height, in tiles."""
        return len(self.now.rows[0]), len(self.now.rows)

    @property
    def is_saved(self) -> bool:
        """Whether the map is as it was last read from its file or written to it."""
        return self.now == self._saved

    def holds(self, point: Point) -> bool:
        """Says whether a point is inside the map."""
        x, y = point
        width, height = self.size
        return 0 <= x < width and 0 <= y < height

    def at(self, point: Point) -> str:
        """Returns the symbol that is drawn on a tile."""
        x, y = point
        return self.now.rows[y][x]

    def _change_to(self, sketch: Sketch, *, more: bool = False) -> None:
        """Makes a change that can be undone. With `more`, it continues the last change and is undone along with it."""
        if sketch == self.now:
            return
        if not more:
            self._past.append(self.now)
        self.now = sketch
        self._undone = []

    def undo(self) -> None:
        """Takes back the last change, if there is one."""
        if self._past:
            self._undone.append(self.now)
            self.now = self._past.pop()

    def redo(self) -> None:
        """Makes the last undone change again, unless something else has been changed since."""
        if self._undone:
            self._past.append(self.now)
            self.now = self._undone.pop()

    def paint(self, points: Iterable[Point], symbol: str, *, more: bool = False) -> None:
        """Draws a symbol on those points that are inside the map. With `more`, it continues the last stroke."""
        rows = [list(row) for row in self.now.rows]
        for x, y in filter(self.holds, points):
            rows[y][x] = symbol
        self._change_to(self.now._replace(rows=tuple(map("".join, rows))), more=more)

    def region(self, start: Point) -> set[Point]:
        """Returns the tiles that a flood fill from `start` would cover. It does not spread diagonally."""
        symbol = self.at(start)
        found = {start}
        waiting = [start]
        while waiting:
            point = waiting.pop()
            for way in DIRECTIONS[::2]:
                beside = add(point, way)
                if beside not in found and self.holds(beside) and self.at(beside) == symbol:
                    found.add(beside)
                    waiting.append(beside)
        return found

    def grow(self, columns: int, rows: int) -> None:
        """Adds columns and rows, or removes them if the numbers are negative.

        That is done at the right and the bottom, so that what other files place by its coordinates stays put.
        """
        old_width, old_height = self.size
        width = max(1, min(MAX_SIDE, old_width + columns))
        height = max(1, min(MAX_SIDE, old_height + rows))
        resized = [row[:width].ljust(width, GROUND) for row in self.now.rows[:height]]
        resized += [GROUND * width] * (height - len(resized))
        self._change_to(self.now._replace(rows=tuple(resized)))

    def _unused_symbol(self, candidates: str, reserved: Iterable[str] = ()) -> str:
        used = {*"".join(self.now.rows), *self.now.legend, *self.now.people, *reserved}
        for key in ("things", "caches", "fixtures"):
            table = self.table.get(key)
            if isinstance(table, dict):
                used.update(table)
        for symbol in candidates:
            if symbol not in used:
                return symbol
        raise InputError("There is no symbol left for another.")

    def add_tile(self, id: str, default_legend: dict[str, str]) -> str:
        """Returns the symbol for a kind of tile, and adds one to the legend if it has none. Raises `InputError`."""
        for symbol, tile in (default_legend | self.now.legend).items():
            if symbol and tile == id:
                return symbol
        initial = id[0] if id[0] in ascii_lowercase else ""
        symbol = self._unused_symbol(initial + _SPARE_SYMBOLS, reserved=default_legend)
        self._change_to(self.now._replace(legend=self.now.legend | {symbol: id}))
        return symbol

    def add_person(self, template: str, side: str) -> str:
        """Defines a new person, and returns the letter to draw them with. Raises `InputError`."""
        letter = self._unused_symbol(ascii_uppercase)
        who = template if self.map_id else {"side": side, "template": template}
        self._change_to(self.now._replace(people=self.now.people | {letter: who}))
        return letter

    def absent(self) -> list[str]:
        """Returns the letters of the people who are defined but not drawn anywhere, and come in no wave."""
        used = {*"".join(self.now.rows), *_letters_in_waves(self.table)}
        return [letter for letter in self.now.people if letter not in used]

    def remove_absent_people(self) -> None:
        """Removes the people who are not drawn anywhere."""
        absent = self.absent()
        people = {letter: person for letter, person in self.now.people.items() if letter not in absent}
        self._change_to(self.now._replace(people=people))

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
        self._change_to(self._read(self.aside))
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
        """Writes the map into its file, and keeps any other change that has been made there.

        Raises `Conflict` if both changed the same thing, unless `overwrite` is set.
        """
        with self._saving(self.path):
            raw, theirs = self._on_disk()
            merged = merge(self._opened, self.now, theirs)
            if not overwrite and merged != merge(self._opened, theirs, self.now):
                raise Conflict(f"Not saved: the map in '{self.path}' has been changed outside the editor.")
            self._raw = self._write(raw, theirs, merged, self.path)
        # Undoing a stroke must not also undo what was done outside.
        self._past = [merge(self._opened, sketch, theirs) for sketch in self._past]
        self._undone = [merge(self._opened, sketch, theirs) for sketch in self._undone]
        self.now = self._saved = self._opened = merged
        self.tidy()

    def reload(self) -> None:
        """Takes the map as the file now has it, as one step that can be undone. Raises `InputError`."""
        with self._saving(self.path):
            self._raw, theirs = self._on_disk()
        self._change_to(theirs)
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
        """Writes `raw` to `path` with the sketch `held` replaced by `wanted`, in the same encoding and line ends."""
        stored = decode(raw)
        text = stored.text
        ending = next((ending for ending in ("\r\n", "\r") if ending in text), "\n")
        document: Any = tomlkit.parse(text.replace(ending, "\n"))
        table = document["map"][self.map_id] if self.map_id else document
        write_rows(table, self._rows_key, wanted.rows)
        write_entries(table, "legend", held.legend, wanted.legend)
        write_entries(table, self._people_key, held.people, wanted.people)
        written = stored.encode(document.as_string().replace("\n", ending))
        target = path.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        disk.write_whole(target, written)
        return written
