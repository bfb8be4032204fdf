"""Writing files so that neither a crash nor a power cut leaves half of one."""

import errno
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from wildlands.content.locations import encodable

_CANNOT_SYNC_FOLDERS = (errno.EINVAL, errno.ENOTSUP)  # what some network and shared drives answer


def write_whole(path: Path, data: bytes, *, backup: Path | None = None) -> None:
    """Puts the data in place in one step, and moves any file that was there to `backup`. Raises `OSError`."""
    unfinished = path.with_name(f".{path.name}.unfinished")
    try:
        with unfinished.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if backup and path.exists():
            path.replace(backup)
        unfinished.replace(path)
    except OSError:
        with suppress(OSError):
            unfinished.unlink()
        raise
    sync_folder(path.parent)


def sync_folder(folder: Path) -> None:
    """Flushes a folder to the disk. Until that is done, a power cut can undo a new name in it."""
    if sys.platform == "win32":
        return  # A folder cannot be opened there.
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    except OSError as error:
        if error.errno not in _CANNOT_SYNC_FOLDERS:
            raise
    finally:
        os.close(descriptor)


def as_json(value: Any) -> bytes:
    """Encodes a value as JSON, even if it holds a path that is not valid UTF-8.

    msgspec refuses such a string, and any line of the log may quote one.
    """
    try:
        return msgspec.json.encode(value)
    except UnicodeEncodeError:  # Going through every string is too slow to do on each save.
        return msgspec.json.encode(_with_encodable_text(msgspec.to_builtins(value)))


def _with_encodable_text(value: Any) -> Any:
    match value:
        case str():
            return encodable(value)
        case dict():
            return {_with_encodable_text(key): _with_encodable_text(item) for key, item in value.items()}
        case list() | tuple():
            return [_with_encodable_text(item) for item in value]
    return value
