"""What the commands print in common."""

import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from wildlands.content.problems import Problem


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
