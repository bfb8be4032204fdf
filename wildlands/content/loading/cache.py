"""The shipped data, as last built. Validating it takes longer than all the rest of a launch.

It is only ever a short cut: if the file is missing, stale or wrong in any way, the data is built again.
"""

import os
import pickle
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from hashlib import blake2b
from importlib import import_module
from io import BytesIO
from pathlib import Path, PurePath
from typing import Any

import platformdirs
import pydantic

from wildlands.content.catalog import Content
from wildlands.content.fields import Fields
from wildlands.content.loading.files import stamps
from wildlands.content.renames import Renames

_CHECKSUM_BYTES = 8


class _DataOnly(pickle.Unpickler):
    """Makes definitions and paths, and can call nothing else."""

    def find_class(self, module: str, name: str) -> Any:
        package = module.partition(".")[0]
        if package in ("wildlands", "pathlib"):
            found = getattr(import_module(module), name)
            if isinstance(found, type) and issubclass(found, Fields | PurePath):
                return found
        raise pickle.UnpicklingError(f"{module}.{name} is not data")


class _LazyTable(Mapping[str, Any]):
    """Unpacks each value as it is first asked for. A launch needs no conversation, and only one ruleset."""

    def __init__(self, packed: Mapping[str, Any]) -> None:
        self._packed = packed
        self._unpacked: dict[str, Any] = {}

    def __getitem__(self, key: str) -> Any:
        if key not in self._unpacked:
            packed = self._packed[key]
            self._unpacked[key] = _LazyTable(packed) if isinstance(packed, dict) else _unpickle(packed)
        return self._unpacked[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._packed)

    def __len__(self) -> int:
        return len(self._packed)


def load_or_build(folders: Iterable[Path], build: Callable[[], Content]) -> Content:
    """Returns the cached content, or else builds and caches it.

    `folders` hold all that `build` depends on: the data, and the code that reads it.
    """
    folders = list(folders)
    path = platformdirs.user_cache_path("wildlands", appauthor=False) / f"content-{_checksum(folders).hex()}"
    versions: list[object] = [sys.version, pydantic.VERSION]
    for folder in folders:
        versions += stamps(folder)
    with suppress(Exception):
        raw = path.read_bytes()
        packed = raw[_CHECKSUM_BYTES:]
        if raw[:_CHECKSUM_BYTES] == _checksum(versions, packed):
            return _unpack(packed)
    content = build()
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        packed = _pack(content)
        # Another process must never read half a file.
        unfinished = path.with_suffix(f".{os.getpid()}")
        unfinished.write_bytes(_checksum(versions, packed) + packed)
        unfinished.replace(path)
    return content


def _checksum(about: object, packed: bytes = b"") -> bytes:
    return blake2b(ascii(about).encode() + packed, digest_size=_CHECKSUM_BYTES).digest()


def _pack(content: Content) -> bytes:
    tables: dict[str, object] = {**_pickle_each(content.tables)}
    # Each section is packed by itself, so that reading one does not import every ruleset.
    tables["tuning"] = _pickle_each(content.tables["tuning"])
    roles = _pickle_each(content.roles)
    return pickle.dumps((tables, content.scenarios, roles, content.digest, content.renames.by_kind))


def _pickle_each(table: Mapping[str, object]) -> dict[str, bytes]:
    return {key: pickle.dumps(value) for key, value in table.items()}


def _unpack(packed: bytes) -> Content:
    tables, scenarios, roles, digest, renames = _unpickle(packed)
    return Content(_LazyTable(tables), scenarios, _LazyTable(roles), digest=digest, renames=Renames(renames))


def _unpickle(packed: bytes) -> Any:
    return _DataOnly(BytesIO(packed)).load()
