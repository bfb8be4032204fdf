"""What the commands print in common."""

import json
import os
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from pathlib import Path
from typing import Any

from wildlands.content.loading.inputs import input_files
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


def output_files(options: Namespace, flags: Sequence[str], scenario: str | None = None) -> dict[str, Path]:
    """The files that these flags name, by flag. Asked before the work, so that none of it is lost to a typo.

    Raises `InputError` if one cannot be written, or would take the place of an input or of another output.
    """
    files: dict[str, Path] = {flag: getattr(options, flag) for flag in flags if getattr(options, flag)}
    printed = [flag for flag, path in files.items() if path == STANDARD]
    if options.json:
        printed.append("json")
    if len(printed) > 1:
        raise InputError(f"--{printed[0]} and --{printed[1]} cannot both have standard output. Name a file.")
    on_disk = {flag: path for flag, path in files.items() if path != STANDARD}
    for flag, path in on_disk.items():
        if reason := _why_unwritable(path):
            raise InputError(f"Cannot write '{path}': {reason}.")
        if path.is_file() and any(map(path.samefile, input_files(options.data, scenario))):
            raise InputError(f"--{flag} would overwrite '{path}', which this command reads. Name another file.")
    for first, second in combinations(on_disk, 2):
        if _is_one_file(on_disk[first], on_disk[second]):
            raise InputError(f"--{first} and --{second} would both write '{on_disk[second]}'. Name another file.")
    return files


def _why_unwritable(path: Path) -> str | None:
    try:
        if path.is_dir():
            return "it is a folder"
        if path.exists():
            return None if os.access(path, os.W_OK) else "it is read-only"
        if not path.parent.is_dir():
            return "its folder does not exist"
    except OSError as error:  # such as a name that is too long
        return error.strerror
    return None if os.access(path.parent, os.W_OK) else "its folder is read-only"


def _is_one_file(first: Path, second: Path) -> bool:
    if first.exists() and second.exists():
        return first.is_file() and first.samefile(second)  # a device, like /dev/null, can take both
    return os.path.realpath(first) == os.path.realpath(second)


def write(path: Path, text: str, encoding: str = "utf-8") -> None:
    if path == STANDARD:
        print(text, end="")
        return
    try:
        # A path named in the text may hold bytes that are not valid in any encoding.
        path.write_text(text, encoding=encoding, errors="backslashreplace")
    except OSError as error:
        raise InputError(f"Cannot write '{path}': {error.strerror}.") from None
