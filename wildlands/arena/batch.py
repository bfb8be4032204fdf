"""Many fights, on one core or several, with the same result either way."""

import multiprocessing
import signal
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from wildlands.arena import origins
from wildlands.arena.fight import Fight, fight
from wildlands.arena.stage import Stage
from wildlands.game.recording import FightOrigin
from wildlands.rules.dice import derive

_MOST_AT_ONCE = 20  # fights handed to a process


class Batch(NamedTuple):
    scenario: str
    mods: Sequence[Path]
    seed: int
    runs: int
    tell: bool = False
    rules: str | None = None  # other than its own
    settings: tuple[str, ...] = ()

    def origin(self, run: int) -> FightOrigin:
        """Each fight has a seed of its own, so it does not matter which process has it. Runs count from 0."""
        return FightOrigin(derive(self.seed, "run", run), self.scenario, self.rules, self.settings, played=False)

    def open(self) -> Stage:
        return origins.stage_of(self.origin(0), self.mods)


def fights(stage: Stage, batch: Batch, jobs: int = 1) -> Iterator[Fight]:
    return each_of([(stage, batch)], jobs)


def each_of(batches: Sequence[tuple[Stage, Batch]], jobs: int = 1) -> Iterator[Fight]:
    """In order: all the fights of the first, and then of the next."""
    total = sum(batch.runs for _, batch in batches)
    if min(jobs, total) == 1:
        yield from (_fight(stage, batch, run) for stage, batch in batches for run in range(batch.runs))
        return
    work = ((batch._replace(mods=tuple(batch.mods)), run) for _, batch in batches for run in range(batch.runs))
    # Spawned, not forked: that is what Windows and macOS do, so all three behave alike.
    with multiprocessing.get_context("spawn").Pool(min(jobs, total), _leave_interrupts_to_the_parent) as pool:
        yield from pool.imap(_fight_elsewhere, work, min(_MOST_AT_ONCE, 1 + total // jobs // 8))


def _fight(stage: Stage, batch: Batch, run: int) -> Fight:
    return fight(stage, batch.origin(run).seed, tell=batch.tell)


def _fight_elsewhere(work: tuple[Batch, int]) -> Fight:
    return _fight(_opened(work[0]), *work)


_opened = lru_cache(maxsize=1)(Batch.open)


def _leave_interrupts_to_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
