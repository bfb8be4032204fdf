"""What the commands print in common."""

import json
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from wildlands.content.problems import InputError, Problem

STANDARD = Path("-")  # output


def print_json(value: Any) -> None:
    print(json.dumps(value))


def warn(problems: Iterable[Problem]) -> None:
    for problem in problems:
        print(problem, file=sys.stderr)


def bar(share: float, width: int = 40) -> str:
    if not (sys.stdout.encoding or "").lower().startswith("utf"):
        return "#" * round(share * width)
    whole, eighths = divmod(round(8 * share * width), 8)
    return ("█" * whole + " ▏▎▍▌▋▊▉"[eighths]).rstrip()


def columns(rows: Sequence[Sequence[str]], left: int = 1) -> Iterator[str]:
    """The first few are set to the left, and the rest to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = (cell.ljust(widths[n]) if n < left else cell.rjust(widths[n]) for n, cell in enumerate(row))
        yield "  ".join(cells).rstrip()


def require_writable(path: Path) -> None:
    """Asked before the work, so that none of it is lost to a typo."""
    folder = path.parent
    if path != STANDARD and (path.is_dir() or not folder.is_dir() or not os.access(folder, os.W_OK)):
        why = (
            "it is a folder"
            if path.is_dir()
            else "its folder is read-only"
            if folder.is_dir()
            else "its folder does not exist"
        )
        raise InputError(f"Cannot write '{path}': {why}.")


def write(path: Path, text: str, encoding: str = "utf-8") -> None:
    if path == STANDARD:
        print(text, end="")
        return
    try:
        path.write_text(text, encoding=encoding)
    except OSError as error:
        raise InputError(f"Cannot write '{path}': {error.strerror}.") from None
