"""Shares work out among processes. Every batch, of fights or of whole campaigns, goes through here.

The function is sent to the workers along with all the data that it holds. They read no data file, so a file that is
edited meanwhile changes nothing.
"""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import lru_cache
from itertools import islice
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from wildlands.content.problems import InputError

Task = TypeVar("Task")
Result = TypeVar("Result")

_MOST_ON_WINDOWS = 61  # it cannot wait on more processes at once
_CHUNKS_AHEAD = 4  # for each worker: enough to keep it busy, and few enough that a long batch needs no more memory
_WATCH_SECONDS = 0.1

_busy = threading.Event()  # set in a worker while it is on a task


def cores() -> int:
    """Returns how many cores this process may use. In a container that can be fewer than the machine has."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def in_order(function: Callable[[Task], Result], tasks: Iterable[Task], jobs: int, chunk: int = 1) -> Iterator[Result]:
    """Works like `map`, on `jobs` processes. A single job is done in this process."""
    if jobs == 1:
        return map(function, tasks)
    return in_workers(function, tasks, jobs, chunk)


def in_workers(
    function: Callable[[Task], Result], tasks: Iterable[Task], jobs: int, chunk: int = 1
) -> Iterator[Result]:
    """Works like `map`, on new processes that take `chunk` tasks at a time. Raises `InputError` if one dies."""
    if sys.platform == "win32":
        jobs = min(jobs, _MOST_ON_WINDOWS)
    pickled_function = pickle.dumps(function)
    remaining = iter(tasks)
    pending = deque[Future[list[Result]]]()
    # Spawned, not forked: that is what Windows and macOS do, so all three behave alike.
    context = multiprocessing.get_context("spawn")
    stop_receiver, stop_sender = context.Pipe(duplex=False)
    with stop_receiver, stop_sender, ProcessPoolExecutor(jobs, context, _start_worker, (stop_receiver,)) as pool:
        try:
            while next_tasks := list(islice(remaining, chunk)):
                pending.append(pool.submit(_run_tasks, pickled_function, next_tasks))
                if len(pending) >= _CHUNKS_AHEAD * jobs:
                    yield from pending.popleft().result()
            while pending:
                yield from pending.popleft().result()
        except BrokenProcessPool:
            raise InputError(
                "A worker process died, so the batch is not finished. If memory ran out, try fewer --jobs."
            ) from None
        finally:
            stop_sender.send("stop")


def _start_worker(stop: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent to answer
    threading.Thread(target=_exit_when_unwanted, args=(stop,), daemon=True).start()


def _exit_when_unwanted(stop: Connection) -> None:
    """Ends this worker when the parent asks it to stop, or dies.

    Left alone, a pool lets each worker finish its task however long it takes, and leaves them all behind if the parent
    is killed.
    """
    parent = multiprocessing.parent_process()
    assert parent
    # Between tasks a worker may be sending a result, and the pool would wait for ever for the rest of it.
    while parent.is_alive() and not (stop.poll() and _busy.is_set()):
        time.sleep(_WATCH_SECONDS)
    os._exit(1)


# Each worker unpickles the function only once, so whatever the function caches is kept from chunk to chunk.
_unpickle_once = lru_cache(maxsize=1)(pickle.loads)


def _run_tasks(pickled_function: bytes, tasks: list[Any]) -> list[Any]:
    _busy.set()
    try:
        function = _unpickle_once(pickled_function)
        return [function(task) for task in tasks]
    except InputError as error:
        # Pickle would rebuild a subclass by calling it with the message, which is not what each of them takes.
        raise InputError(str(error)) from None
    finally:
        _busy.clear()
