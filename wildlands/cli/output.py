"""What the commands print in common: JSON, warnings, bars and tables."""

import io
import json
import sys
from collections.abc import Container, Iterable, Sequence
from typing import Any

from wildlands.content.problems import Problem

_BAR_WIDTH = 40
_PARTIAL_BLOCKS = " ▏▎▍▌▋▊▉"  # from none to seven eighths of a cell


def print_json(value: Any) -> None:
    """Prints the value as one line of JSON, which is all that a command prints under `--json`."""
    print(json.dumps(value))


def warn(problems: Iterable[Problem]) -> None:
    """Prints each problem on standard error, where it cannot spoil the output."""
    for problem in problems:
        print(problem, file=sys.stderr)


def can_print_unicode() -> bool:
    """Returns whether standard output has an encoding for every character."""
    encoding = sys.stdout.encoding or ""
    return encoding.lower().startswith("utf")


def bar(share: float) -> str:
    """Returns a bar whose length shows a share from 0 to 1."""
    if not can_print_unicode():
        return "#" * round(share * _BAR_WIDTH)
    full_cells, eighths = divmod(round(8 * share * _BAR_WIDTH), 8)
    return ("█" * full_cells + _PARTIAL_BLOCKS[eighths]).rstrip()


def format_table(rows: Sequence[Sequence[str]], left_aligned: Container[int] = (0,)) -> str:
    """Lines the rows up in columns, which are set to the right unless `left_aligned` has their index.

    The result is plain text, and the same in a terminal as in a pipe. No cell is wrapped or cut.
    """
    # Importing rich takes time, and `play` imports this module on its way to the title screen.
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=None, show_header=False, pad_edge=False)
    for index in range(len(rows[0])):
        table.add_column(justify="left" if index in left_aligned else "right")
    for row in rows:
        # Cells hold users' text. In a plain string, rich would read [brackets] and :colons: as codes.
        table.add_row(*map(Text, row))

    printed = io.StringIO()
    Console(file=printed, width=sys.maxsize, force_terminal=False, color_system=None).print(table)
    return "\n".join(line.rstrip() for line in printed.getvalue().splitlines())
