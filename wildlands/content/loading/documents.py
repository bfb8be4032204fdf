"""One TOML file: reading it as people really save it, and finding the line of a key."""

import logging
import re
import unicodedata
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import toml_rs

from wildlands.content.problems import DataError, Flaw, KeyPath, Problem

MAX_FILE_BYTES = 4 * 2**20
_MAX_NESTING = 40

Table = dict[str, Any]

# It would print a line of its own for a file that is empty, or is not text.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)

_HINTS = (
    (re.compile(r"^\s*```"), "This line is a Markdown code fence: delete it."),
    (re.compile("[“”‘’]"), "Use straight quotes, not curly ones."),
    (re.compile("[\xa0\u2007\u202f]"), "This line has a no-break space: use an ordinary one."),
    (re.compile("[−–—]"), "Use a plain hyphen for a minus sign."),
    (re.compile(r"=\s*-?\d+,\d+\s*$"), "Write decimals with a point, not a comma."),
)
# Strings and comments are matched so that the brackets inside them are passed over.
_PASSED_OVER = r"""'''.*?'''|\"\"\".*?\"\"\"|"[^"\\\n]*(?:\\.[^"\\\n]*)*"|'[^'\n]*'|#[^\n]*"""
_BRACKETS = re.compile(rf"""[^][{{}}'"#]*(?:{_PASSED_OVER}|([][{{}}])|.|$)""", re.S)


class Document:
    def __init__(self, name: str, text: str) -> None:
        self.name = name
        self.text = unicodedata.normalize("NFC", text).replace("\r\n", "\n").replace("\r", "\n")
        self._refuse_deep_nesting()
        try:
            self.table: Table = _frozen(toml_rs.loads(self.text))
        except toml_rs.TOMLDecodeError as error:
            raise DataError([self._syntax_problem(error)]) from None
        except ValueError as error:  # well-formed, but Python has no such value: the year 0, a leap second
            raise DataError([Problem(name, 1, "", f"a value cannot be read: {error}")]) from None

    @classmethod
    def read(cls, path: Path) -> "Document":
        try:
            with path.open("rb") as file:
                raw = file.read(MAX_FILE_BYTES + 1)
            if len(raw) <= MAX_FILE_BYTES:
                return cls(str(path), decode(raw).text)
            reason = "the file is over the limit of 4 MiB for a data file. Split it."
        except OSError as error:
            reason = f"cannot be read: {error.strerror}"
        except UnicodeError:
            reason = "this is not text in UTF-8, Windows-1252, or UTF-16 with a byte order mark. Save it as UTF-8."
        raise DataError([Problem(str(path), 1, "", reason)])

    @property
    def is_scenario(self) -> bool:
        """A scenario has keys of its own at the top, where other files have only [KIND.ID] tables."""
        return "actor" in self.table or isinstance(self.table.get("map"), str)

    def problem(self, path: KeyPath, flaw: Flaw) -> Problem:
        line = self.line_of(path, flaw.row)
        key = "".join(f"[{step + 1}]" if isinstance(step, int) else f".{step}" for step in path).lstrip(".")
        return Problem(self.name, line, key, flaw.message, self._source(line), flaw.warning)

    def _source(self, line: int) -> str:
        lines = self.text.split("\n")
        return lines[min(line, len(lines)) - 1].strip()[:160]

    def _refuse_deep_nesting(self) -> None:
        """The parser recurses in native code, where running out of stack would kill the process."""
        depth = 0
        for match in (match for match in _BRACKETS.finditer(self.text) if match[1]):
            depth = depth + 1 if match[1] in "[{" else max(0, depth - 1)
            if depth > _MAX_NESTING:
                line = self.text.count("\n", 0, match.end()) + 1
                raise DataError([Problem(self.name, line, "", f"brackets are nested over {_MAX_NESTING} deep")])

    def _syntax_problem(self, error: toml_rs.TOMLDecodeError) -> Problem:
        stated = re.search(r"at line (\d+)", error.msg)
        line = int(stated[1]) if stated else error.lineno
        source = self._source(line)
        hints = [hint for pattern, hint in _HINTS if pattern.search(self.text.split("\n")[line - 1])]
        return Problem(
            self.name, line, "", " ".join([f"not valid TOML: {error.msg.splitlines()[-1]}.", *hints]), source
        )

    @cached_property
    def _nodes(self) -> Any:
        # Positions cost time to collect, and are wanted only when something is wrong.
        return toml_rs.load_with_metadata(self.text).meta["nodes"]

    def line_of(self, path: KeyPath, row: int | None = None) -> int:
        """The line of the deepest key along `path` that this file has."""
        node: Any = self._nodes
        for step in path:
            children: Any = node["value"] if _is_placed(node) else node
            keys = (
                range(len(children)) if isinstance(children, list) else children if isinstance(children, dict) else ()
            )
            if step not in keys:
                break
            node = children[step]
        if not _is_placed(node):
            return 1 if node is self._nodes else self._header_above(min(_key_lines(node), default=0), path)
        start = node.get("key_line") or node["value_line"]
        line: int = start if isinstance(start, int) else start[0]
        if row is not None and not isinstance(node["value_line"], int):
            return line + row + int(node["value_raw"][3:4] == "\n")
        return line

    def _header_above(self, first_key: int, path: KeyPath) -> int:
        """The parser gives no position for a [table], so look for the header above its first key."""
        lines = self.text.split("\n")
        if not first_key:
            names = [str(step) for step in path[:2]]
            headers = (n for n, text in enumerate(lines, 1) if "[" in text and all(name in text for name in names))
            return next(headers, 1)
        return next((n for n in range(first_key, 0, -1) if lines[n - 1].lstrip().startswith("[")), first_key)


def _is_placed(node: Any) -> bool:
    return isinstance(node, dict) and isinstance(node.get("value_line", node.get("key_line")), int | tuple)


def _key_lines(node: Any) -> Iterator[int]:
    if _is_placed(node):
        yield node["key_line"]
    elif isinstance(node, dict):
        for child in node.values():
            yield from _key_lines(child)


class Decoded(NamedTuple):
    """A file's text, and how it was stored."""

    text: str
    encoding: str
    mark: bytes  # the byte order mark, if it had one

    def encode(self, text: str) -> bytes:
        """Other text, stored the same way."""
        return self.mark + text.encode(self.encoding)


def decode(raw: bytes) -> Decoded:
    """Raises `UnicodeError` if it is not text."""
    from bs4.dammit import UnicodeDammit  # slow to import, and not needed while the data comes from the cache

    found = UnicodeDammit(raw, user_encodings=["utf-8", "windows-1252"])
    text = found.unicode_markup or ""
    if "\0" in text or (text and found.contains_replacement_characters):
        raise UnicodeError("it is not text")
    return Decoded(text, found.original_encoding or "utf-8", raw.removesuffix(found.markup))


def _frozen(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _frozen(item) for key, item in value.items()}
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
