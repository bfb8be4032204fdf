"""Many fights of one scenario, on one core or several, with the same result either way."""

import multiprocessing
import signal
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from hashlib import blake2b
from pathlib import Path
from typing import Any, NamedTuple

from wildlands.arena import recast
from wildlands.arena.fight import Fight, fight
from wildlands.arena.stage import Stage
from wildlands.content.scenario import Expectation
from wildlands.rules.dice import derive


class Batch(NamedTuple):
    scenario: str
    mods: Sequence[Path]
    seed: int
    runs: int
    tell: bool = False
    rules: str | None = None  # other than its own


def fights(stage: Stage, batch: Batch, jobs: int = 1) -> Iterator[Fight]:
    """In order. Each has a seed of its own, so it does not matter which process fights it."""
    if min(jobs, batch.runs) == 1:
        yield from (_fight(stage, batch, run) for run in range(batch.runs))
        return
    # Spawned, not forked: that is what Windows and macOS do, so all three behave alike.
    with multiprocessing.get_context("spawn").Pool(min(jobs, batch.runs), _leave_interrupts_to_the_parent) as pool:
        yield from pool.imap(partial(_fight_elsewhere, batch), range(batch.runs), min(20, 1 + batch.runs // jobs // 8))


def _fight(stage: Stage, batch: Batch, run: int) -> Fight:
    return fight(stage, derive(batch.seed, "run", run), tell=batch.tell)


def _fight_elsewhere(batch: Batch, run: int) -> Fight:
    return _fight(_opened(batch.scenario, tuple(batch.mods), batch.rules), batch, run)


@lru_cache(maxsize=1)
def _opened(scenario: str, mods: tuple[Path, ...], rules: str | None) -> Stage:
    stage = Stage.open(scenario, mods)
    return recast.under(stage, rules) if rules else stage


def _leave_interrupts_to_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


@dataclass
class Tally:
    wins: dict[str, int]
    runs: int = 0
    draws: int = 0
    rounds: int = 0
    attacks: int = 0
    hits: int = 0
    expected_hits: float = 0.0
    fallen: int = 0
    dead: int = 0
    _digest: Any = field(default_factory=lambda: blake2b(digest_size=8))

    @classmethod
    def of(cls, stage: Stage, seed: int, results: Iterable[Fight] = ()) -> "Tally":
        tally = cls(dict.fromkeys(stage.staging.sides, 0))
        tally._digest.update(f"{seed} {stage.content.digest} {stage.staging!r}".encode())
        for result in results:
            tally.add(result)
        return tally

    def add(self, result: Fight) -> None:
        self.runs += 1
        if result.winner is None:
            self.draws += 1
        else:
            self.wins[result.winner] += 1
        self.rounds += result.rounds
        self.attacks += result.attacks
        self.hits += result.hits
        self.expected_hits += result.expected_hits
        self.fallen += result.fallen
        self.dead += result.dead
        self._digest.update(result.digest)

    @property
    def digest(self) -> str:
        return str(self._digest.hexdigest())

    def meets(self, expectation: Expectation) -> bool:
        low, high = expectation.wins
        return low <= self.wins[expectation.side] / self.runs <= high
