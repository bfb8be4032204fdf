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
from wildlands.content.loading.sources import stamps
from wildlands.content.renames import Renames

_SEAL = 8  # bytes


class _DataOnly(pickle.Unpickler):
    """Makes definitions and paths, and can call nothing else."""

    def find_class(self, module: str, name: str) -> Any:
        ours = module.partition(".")[0] in ("wildlands", "pathlib")
        found = getattr(import_module(module), name) if ours else None
        if not (isinstance(found, type) and issubclass(found, Fields | PurePath)):
            raise pickle.UnpicklingError(f"{module}.{name} is not data")
        return found


class _Shelf(Mapping[str, Any]):
    """Unpacks each value as it is first asked for. A launch needs no conversation, and only one ruleset."""

    def __init__(self, packed: Mapping[str, Any]) -> None:
        self._packed, self._unpacked = packed, dict[str, Any]()

    def __getitem__(self, key: str) -> Any:
        if key not in self._unpacked:
            packed = self._packed[key]
            self._unpacked[key] = _Shelf(packed) if isinstance(packed, dict) else _DataOnly(BytesIO(packed)).load()
        return self._unpacked[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._packed)

    def __len__(self) -> int:
        return len(self._packed)


def _pack(content: Content) -> bytes:
    def each(table: Mapping[str, object]) -> dict[str, bytes]:
        return {key: pickle.dumps(value) for key, value in table.items()}

    tables = each(content.tables) | {"tuning": each(content.tables["tuning"])}
    return pickle.dumps((tables, content.scenarios, each(content.roles), content.digest, content.renames.by_kind))


def _unpack(packed: bytes) -> Content:
    tables, scenarios, roles, digest, renames = _DataOnly(BytesIO(packed)).load()
    return Content(_Shelf(tables), scenarios, _Shelf(roles), (), digest, Renames(renames))


def _digest(about: object, packed: bytes = b"") -> bytes:
    return blake2b(ascii(about).encode() + packed, digest_size=_SEAL).digest()


def load_or_build(folders: Iterable[Path], build: Callable[[], Content]) -> Content:
    """`folders` hold all that `build` depends on: the data, and the code that reads it."""
    folders = list(folders)
    path = platformdirs.user_cache_path("wildlands", appauthor=False) / f"content-{_digest(folders).hex()}"
    sources = [sys.version, pydantic.VERSION, *(stamp for folder in folders for stamp in stamps(folder))]
    with suppress(Exception):
        seal, packed = (raw := path.read_bytes())[:_SEAL], raw[_SEAL:]
        if seal == _digest(sources, packed):
            return _unpack(packed)
    content = build()
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        packed = _pack(content)
        (unfinished := path.with_suffix(f".{os.getpid()}")).write_bytes(_digest(sources, packed) + packed)
        unfinished.replace(path)
    return content
