"""What came of many fights. It takes no more room for a million than for a hundred."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from hashlib import blake2b
from math import fsum, sqrt
from typing import Any, NamedTuple

from wildlands.arena.fight import Fight
from wildlands.arena.stage import Stage
from wildlands.content.kinds.scenario import Expectation
from wildlands.core.grid.points import Point

_Z = 1.959964  # for 95%


class Example(NamedTuple):
    number: int  # in its batch, from 1
    seed: int
    rounds: int
    fallen: int


@dataclass
class Tally:
    wins: dict[str, int]
    runs: int = 0
    draws: int = 0
    attacks: int = 0
    hits: int = 0
    expected_hits: float = 0.0
    dead: int = 0
    lengths: Counter[int] = field(default_factory=Counter)  # fights, by their rounds
    parts: Counter[str] = field(default_factory=Counter)  # hits, by where they landed
    falls: Counter[tuple[str, Point]] = field(default_factory=Counter)  # by side and tile
    examples: dict[str, Example] = field(default_factory=dict)  # worth watching, by why
    course: bytes = b""  # a digest of what happened alone, so it is the same for data that makes no difference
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
        self.attacks += result.attacks
        self.hits += result.hits
        self.expected_hits += result.expected_hits
        self.dead += result.dead
        self.lengths[result.rounds] += 1
        self.parts.update(result.parts)
        self.falls.update(result.falls)
        self._digest.update(result.digest)
        self.course = blake2b(self.course + result.digest + ascii(result.winner).encode(), digest_size=8).digest()
        self._consider(Example(self.runs, result.seed, result.rounds, len(result.falls)), result.winner)

    def _consider(self, fight: Example, winner: str | None) -> None:
        quickest = f"The quickest win for {winner}" if winner else "A draw"
        for why, merit in ((quickest, -1), ("The longest", 1)):
            if why not in self.examples or merit * fight.rounds > merit * self.examples[why].rounds:
                self.examples[why] = fight
        if fight.fallen > self.examples.setdefault("The bloodiest", fight).fallen:
            self.examples["The bloodiest"] = fight

    @property
    def digest(self) -> str:
        return str(self._digest.hexdigest())

    @property
    def fallen(self) -> int:
        return self.falls.total()

    @property
    def mean_rounds(self) -> float:
        return sum(rounds * count for rounds, count in self.lengths.items()) / self.runs

    @property
    def rounds_margin(self) -> float:
        """Either side of the mean, at 95%."""
        spread = fsum(count * (rounds - self.mean_rounds) ** 2 for rounds, count in self.lengths.items())
        return _Z * sqrt(spread / max(1, self.runs - 1) / self.runs)

    def interval(self, count: int) -> tuple[float, float]:
        """Wilson's, at 95%, for a share of the runs. It stays honest at none and at all."""
        share, pull = count / self.runs, _Z**2 / self.runs
        centre, margin = share + pull / 2, sqrt(pull * (share * (1 - share) + pull / 4))
        low, high = (centre - margin) / (1 + pull), (centre + margin) / (1 + pull)
        return low if count else 0.0, high if count < self.runs else 1.0

    def meets(self, expectation: Expectation) -> bool:
        low, high = expectation.wins
        return low <= self.wins[expectation.side] / self.runs <= high
