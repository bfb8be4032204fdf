"""Many fights, on one core or several, with the same result either way."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from wildlands.arena import origins, workers
from wildlands.arena.fight import Fight, fight
from wildlands.arena.stage import Stage
from wildlands.content.kinds.scenario import Policy
from wildlands.core.dice import derive
from wildlands.game.saves.recording import FightOrigin

_LARGEST_CHUNK = 20  # fights handed to a process at once
_CHUNKS_PER_JOB = 8  # Smaller chunks keep one process from working on alone at the end.


class Batch(NamedTuple):
    """A request to fight one scenario many times."""

    scenario: str
    mods: Sequence[Path]
    seed: int
    runs: int
    tell: bool = False  # whether each fight keeps its log
    rules: str | None = None  # a ruleset to convert the scenario to
    settings: tuple[str, ...] = ()
    policy: Policy = "ai"  # how the first actor's side fights

    def origin(self, run: int) -> FightOrigin:
        """Returns what sets up one fight, counting from 0. Each has its own seed, so any process can run it."""
        seed = derive(self.seed, "run", run)
        return FightOrigin(seed, self.scenario, self.rules, self.settings, played=False, policy=self.policy)

    def open(self) -> Stage:
        """Loads the scenario, with the batch's mods, rules and settings. Raises `InputError`."""
        return origins.stage_of(self.origin(0), self.mods)


def fights(stage: Stage, batch: Batch, jobs: int = 1) -> Iterator[Fight]:
    """Yields the result of each fight of one batch, in order."""
    return fights_of_batches([(stage, batch)], jobs)


def fights_of_batches(batches: Sequence[tuple[Stage, Batch]], jobs: int = 1) -> Iterator[Fight]:
    """Yields all the fights of the first batch, and then those of the next."""
    total = sum(batch.runs for _, batch in batches)
    if jobs != 1:
        # Copies leave behind the sight lines that a stage has cached, which are not worth sending to a worker.
        batches = [(replace(stage), batch) for stage, batch in batches]
    tasks = ((index, run) for index, (_, batch) in enumerate(batches) for run in range(batch.runs))
    chunk = min(_LARGEST_CHUNK, 1 + total // jobs // _CHUNKS_PER_JOB)
    return workers.in_order(partial(_fight, batches), tasks, jobs=min(jobs, total), chunk=chunk)


def _fight(batches: Sequence[tuple[Stage, Batch]], task: tuple[int, int]) -> Fight:
    index, run = task
    stage, batch = batches[index]
    return fight(stage, batch.origin(run).seed, tell=batch.tell, policy=batch.policy)
