"""One result, and the ways of taking one."""

import operator
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, TypeVar

from wildlands.arena import workers

T = TypeVar("T")
SEED = 1


class Figure(NamedTuple):
    key: str
    label: str
    value: float
    unit: str


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def megabytes(field: str, process: int | str = "self") -> float | None:
    """VmRSS is the memory in use, and VmHWM its peak. Only Linux tells."""
    status = Path(f"/proc/{process}/status")
    lines = status.read_text().splitlines() if status.exists() else []
    return next((int(line.split()[1]) / 1024 for line in lines if line.startswith(field)), None)


def afresh(work: Callable[[], T]) -> T:
    """In a new process, so that nothing is cached and its memory is its own."""
    [result] = workers.in_workers(operator.call, [work], jobs=1)
    return result
