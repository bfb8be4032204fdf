"""Finds mods, and the data files in their folders."""

import os
from collections.abc import Iterator
from pathlib import Path

from wildlands.content.locations import MODS
from wildlands.content.problems import InputError


def find_mod(path: Path) -> Path:
    """Returns the path itself if it exists, or else the shipped mod of that name if there is one."""
    if path.exists():
        return path
    shipped = {mod.name: mod for mod in MODS.iterdir()}
    return shipped.get(str(path), path)


def is_data_file(path: str) -> bool:
    """Whether a file that is found in a folder is read as data."""
    name = path.rpartition(os.sep)[2].lower()
    return name.endswith(".toml") and name != "pyproject.toml"


def data_files(path: Path) -> list[Path]:
    """Returns a file, or every data file under a folder in the order of their paths."""
    if not path.exists():
        raise InputError(f"There is no file or folder '{path}'.")
    if not path.is_dir():
        return [path]
    try:
        files = [Path(file) for file in _files_under(path) if is_data_file(file.name)]
    except OSError as error:
        raise InputError(f"The folder '{error.filename}' cannot be read: {error.strerror}.") from None
    return sorted(files, key=Path.as_posix)


def stamps(folder: str | Path) -> Iterator[tuple[str, int, int]]:
    """Yields the path, time and size of every file under a folder.

    The game asks once a second, so this makes few `Path`s.
    """
    for entry in _files_under(folder):
        if entry.is_file():
            status = entry.stat()
            yield entry.path, status.st_mtime_ns, status.st_size


def _files_under(top: str | Path) -> Iterator[os.DirEntry[str]]:
    """Hidden files and folders are left out. Linked folders are followed, and no folder is read twice."""
    # A link to a folder above the top would lead back into it, and into its neighbours too.
    seen = {str(parent) for parent in Path(top).resolve().parents}
    waiting = [str(top)]
    while waiting:
        folder = waiting.pop(0)
        real_path = os.path.realpath(folder)
        if real_path in seen:
            continue
        seen.add(real_path)
        for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
            if entry.name.startswith(".") or entry.name == "__pycache__":
                continue
            if entry.is_dir():
                waiting.append(entry.path)
            else:
                yield entry
