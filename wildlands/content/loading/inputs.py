"""The files that a command reads its data from."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from wildlands.content.loading.files import data_files, find_mod
from wildlands.content.locations import DATA
from wildlands.content.problems import InputError


def input_files(mods: Sequence[Path], scenario: str | None = None) -> list[Path]:
    """Returns the files of the shipped data, the mods, and the scenario if it is named by its path."""
    files = [file for source in (DATA, *map(find_mod, mods)) for file in data_files(source)]
    if scenario:
        files.append(Path(scenario))
    return [file for file in files if file.is_file()]


@contextmanager
def unchanged(mods: Sequence[Path], scenario: str) -> Iterator[None]:
    """Guards work that reads the files several times. Raises `InputError` if it may have seen two versions of one."""

    def versions() -> set[tuple[Path, int, int]]:
        return {(file, file.stat().st_mtime_ns, file.stat().st_size) for file in input_files(mods, scenario)}

    before = versions()
    yield
    changed = before ^ versions()
    if changed:
        file, _, _ = min(changed)
        raise InputError(f"'{file}' changed while it was being read. Run the command again.")
