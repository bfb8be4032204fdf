"""One result, and the ways of taking one."""

import operator
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import NamedTuple, TypeVar

from wildlands.arena import workers

T = TypeVar("T")
SEED = 1


class Figure(NamedTuple):
    """One measurement. Its key names it in JSON, and its label names it for people."""

    key: str
    label: str
    value: float
    unit: str


def seconds(work: Callable[[], object]) -> float:
    """Calls a function, and returns how long it took by the wall clock."""
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def median_ms(work: Callable[[], object], samples: int) -> float:
    """Calls a function so many times, and returns the median time in milliseconds."""
    return 1000 * median(seconds(work) for _ in range(samples))


def megabytes(field: str, process: int | str = "self") -> float | None:
    """Returns a process's memory: "VmRSS" for what is in use, or "VmHWM" for its peak. It is None except on Linux."""
    status = Path(f"/proc/{process}/status")
    if not status.exists():
        return None
    for line in status.read_text().splitlines():
        if line.startswith(field):
            kilobytes = int(line.split()[1])
            return kilobytes / 1024
    return None


def afresh(work: Callable[[], T]) -> T:
    """Calls a function in a new process, so that nothing is cached and its memory is its own."""
    [result] = workers.in_workers(operator.call, [work], jobs=1)
    return result
