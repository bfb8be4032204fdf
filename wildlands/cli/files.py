"""The files that commands write: checked before the work, and written after it."""

import os
from argparse import Namespace
from collections.abc import Sequence
from itertools import combinations
from pathlib import Path

from wildlands.content.loading.inputs import input_files
from wildlands.content.problems import InputError

STANDARD_OUTPUT = Path("-")
CSV_ENCODING = "utf-8-sig"  # The byte order mark tells Excel the encoding.


def output_files(options: Namespace, flags: Sequence[str], scenario: str | None = None) -> dict[str, Path]:
    """Returns the files that these flags name, by flag. Call it before the work, so that none is lost to a typo.

    Raises `InputError` if one cannot be written, or would take the place of an input or of another output.
    """
    files: dict[str, Path] = {flag: getattr(options, flag) for flag in flags if getattr(options, flag)}
    printed = [flag for flag, path in files.items() if path == STANDARD_OUTPUT]
    if options.json:
        printed.append("json")
    if len(printed) > 1:
        raise InputError(f"--{printed[0]} and --{printed[1]} cannot both have standard output. Name a file.")
    on_disk = {flag: path for flag, path in files.items() if path != STANDARD_OUTPUT}
    for flag, path in on_disk.items():
        reason = _why_unwritable(path)
        if reason:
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
    """Writes the text to a file, or prints it if the path is `-`. Raises `InputError` if that fails."""
    if path == STANDARD_OUTPUT:
        print(text, end="")
        return
    try:
        # A path named in the text may hold bytes that are not valid in any encoding.
        path.write_text(text, encoding=encoding, errors="backslashreplace")
    except OSError as error:
        raise InputError(f"Cannot write '{path}': {error.strerror}.") from None
