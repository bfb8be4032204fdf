"""The shipped data, as last built. Validating it takes longer than all the rest of a launch.

It is only ever a short cut: if the file is missing, stale or wrong in any way, the data is built again.
"""

import os
import pickle
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from hashlib import blake2b
from importlib import import_module
from pathlib import Path, PurePath
from typing import Any

import platformdirs
import pydantic

from wildlands.content.catalog import Content
from wildlands.content.fields import Fields
from wildlands.content.sources import stamps


class _DataOnly(pickle.Unpickler):
    """Makes definitions and paths, and can call nothing else."""

    def find_class(self, module: str, name: str) -> Any:
        found = getattr(import_module(module), name) if module.startswith(("wildlands.", "pathlib")) else None
        if not (isinstance(found, type) and issubclass(found, Fields | Content | PurePath)):
            raise pickle.UnpicklingError(f"{module}.{name} is not data")
        return found


def _digest(value: object) -> bytes:
    return blake2b(ascii(value).encode(), digest_size=8).digest()


def remembered(folders: Iterable[Path], build: Callable[[], Content]) -> Content:
    """`folders` hold all that `build` depends on: the data, and the code that reads it."""
    folders = list(folders)
    path = platformdirs.user_cache_path("wildlands", appauthor=False) / f"content-{_digest(folders).hex()}"
    key = _digest([sys.version, pydantic.VERSION, *(stamp for folder in folders for stamp in stamps(folder))])
    with suppress(Exception), path.open("rb") as file:
        if file.read(len(key)) == key and isinstance(content := _DataOnly(file).load(), Content):
            return content
    content = build()
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        (unfinished := path.with_suffix(f".{os.getpid()}")).write_bytes(key + pickle.dumps(content))
        unfinished.replace(path)
    return content
