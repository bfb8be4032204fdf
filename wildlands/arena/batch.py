"""Many fights, on one core or several, with the same result either way."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from wildlands.arena import origins, workers
from wildlands.arena.fight import Fight, fight
from wildlands.arena.stage import Stage
from wildlands.core.dice import derive
from wildlands.game.saves.recording import FightOrigin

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
    # Copies leave behind the sight lines that a stage has cached, which are not worth sending to a worker.
    sent = batches if jobs == 1 else [(replace(stage), batch) for stage, batch in batches]
    tasks = ((index, run) for index, (_, batch) in enumerate(batches) for run in range(batch.runs))
    chunk = min(_MOST_AT_ONCE, 1 + total // jobs // 8)
    return workers.in_order(partial(_fight, sent), tasks, min(jobs, total), chunk)


def _fight(batches: Sequence[tuple[Stage, Batch]], task: tuple[int, int]) -> Fight:
    index, run = task
    stage, batch = batches[index]
    return fight(stage, batch.origin(run).seed, tell=batch.tell)
