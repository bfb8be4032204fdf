"""One TOML file, read as people really save it."""

import logging
import re
import unicodedata
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import toml_rs

from wildlands.content.loading.positions import Positions
from wildlands.content.problems import DataError, Flaw, KeyPath, Problem

MAX_FILE_BYTES = 4 * 2**20
_MAX_NESTING = 40
_LONGEST_QUOTE = 160  # of a line that is shown under a problem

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
    """A parsed file. Making one raises `DataError` if the text is not TOML."""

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
        """Reads a file in any encoding that `decode` knows. Raises `DataError` if it cannot."""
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
        """Whether it has a scenario's keys at the top. Other files have only [KIND.ID] tables."""
        return "actor" in self.table or isinstance(self.table.get("map"), str)

    def problem(self, path: KeyPath, flaw: Flaw) -> Problem:
        """Places a flaw at the key with that path from the top of the file."""
        line = self.line_of(path, flaw.row)
        return Problem(self.name, line, _dotted(path), flaw.message, source=self._source(line), warning=flaw.warning)

    def _source(self, line: int) -> str:
        lines = self.text.split("\n")
        return lines[min(line, len(lines)) - 1].strip()[:_LONGEST_QUOTE]

    def _refuse_deep_nesting(self) -> None:
        """The parser recurses in native code, where running out of stack would kill the process."""
        depth = 0
        for match in _BRACKETS.finditer(self.text):
            bracket = match[1]
            if not bracket:
                continue
            if bracket in "[{":
                depth += 1
            else:
                depth = max(0, depth - 1)
            if depth > _MAX_NESTING:
                line = self.text.count("\n", 0, match.end()) + 1
                raise DataError([Problem(self.name, line, "", f"brackets are nested over {_MAX_NESTING} deep")])

    def _syntax_problem(self, error: toml_rs.TOMLDecodeError) -> Problem:
        stated = re.search(r"at line (\d+)", error.msg)
        line = int(stated[1]) if stated else error.lineno
        faulty_text = self.text.split("\n")[line - 1]
        sentences = [f"not valid TOML: {error.msg.splitlines()[-1]}."]
        sentences += [hint for pattern, hint in _HINTS if pattern.search(faulty_text)]
        return Problem(self.name, line, "", " ".join(sentences), source=self._source(line))

    @cached_property
    def _positions(self) -> Positions:
        # Positions cost time to collect, and are wanted only when something is wrong.
        return Positions(self.text)

    def line_of(self, path: KeyPath, row: int | None = None) -> int:
        """Returns the line of the deepest key along `path` that this file has. `row` counts on into a drawn map."""
        return self._positions.line_of(path, row)


def _dotted(path: KeyPath) -> str:
    """Writes a path as a designer would read it, like `talk.lim.choices[2]`. Lists count from 1."""
    text = ""
    for step in path:
        text += f"[{step + 1}]" if isinstance(step, int) else f".{step}"
    return text.lstrip(".")


class Decoded(NamedTuple):
    """A file's text, and how it was stored."""

    text: str
    encoding: str
    mark: bytes  # the byte order mark, if it had one

    def encode(self, text: str) -> bytes:
        """Stores other text in the same way."""
        return self.mark + text.encode(self.encoding)


def decode(raw: bytes) -> Decoded:
    """Reads a file's bytes as text. Raises `UnicodeError` if they are not text."""
    from bs4.dammit import UnicodeDammit  # slow to import, and not needed while the data comes from the cache

    found = UnicodeDammit(raw, user_encodings=["utf-8", "windows-1252"])
    text = found.unicode_markup or ""
    if "\0" in text or (text and found.contains_replacement_characters):
        raise UnicodeError("it is not text")
    return Decoded(text, found.original_encoding or "utf-8", raw.removesuffix(found.markup))


def _frozen(value: Any) -> Any:
    """Turns every list into a tuple, which is what the strict and frozen models take."""
    if isinstance(value, dict):
        return {key: _frozen(item) for key, item in value.items()}
    if isinstance(value, list):
        return tuple(_frozen(item) for item in value)
    return value
