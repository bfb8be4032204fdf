"""What came of many fights. It takes no more room for a million than for a hundred."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from hashlib import blake2b
from math import fsum, sqrt
from statistics import median
from typing import Any, NamedTuple

from wildlands.arena.fight import Fight
from wildlands.arena.stage import Stage
from wildlands.content.kinds.scenario import Expectation
from wildlands.core.grid.points import Point

_Z = 1.959964  # standard deviations either side of the mean that hold 95% of a normal distribution


class Example(NamedTuple):
    """One fight of a batch that is worth watching."""

    number: int  # in its batch, from 1
    seed: int
    rounds: int
    fallen: int


@dataclass
class Tally:
    """The running totals of a batch. Start one with `Tally.of`."""

    wins: dict[str, int]
    runs: int = 0
    draws: int = 0
    attacks: int = 0
    hits: int = 0
    expected_hits: float = 0.0
    dead: int = 0
    people: int = 0
    lengths: Counter[int] = field(default_factory=Counter)  # fights, by their rounds
    attacks_by_side: Counter[str] = field(default_factory=Counter)
    abilities: Counter[str] = field(default_factory=Counter)  # uses, by id
    parts: Counter[str] = field(default_factory=Counter)  # hits, by where they landed
    falls: Counter[tuple[str, Point]] = field(default_factory=Counter)  # by side and tile
    examples: dict[str, Example] = field(
        default_factory=dict
    )  # fights worth watching, by a label such as "The longest"
    events_digest: bytes = b""  # a hash of the events; unlike `digest`, it leaves out the seed and the data
    _digest: Any = field(default_factory=lambda: blake2b(digest_size=8))

    @classmethod
    def of(cls, stage: Stage, seed: int, results: Iterable[Fight] = ()) -> "Tally":
        """Starts a tally for a stage, and counts any results that are already in."""
        tally = cls(dict.fromkeys(stage.staging.sides, 0))
        tally._digest.update(f"{seed} {stage.content.digest} {stage.staging!r}".encode())
        for result in results:
            tally.add(result)
        return tally

    def add(self, result: Fight) -> None:
        """Counts one more fight. The digests depend on the order in which fights are added."""
        self.runs += 1
        if result.winner is None:
            self.draws += 1
        else:
            self.wins[result.winner] += 1
        self.attacks += result.attacks
        self.hits += result.hits
        self.expected_hits += result.expected_hits
        self.dead += result.dead
        self.people += result.people
        self.lengths[result.rounds] += 1
        self.attacks_by_side.update(result.attackers)
        self.abilities.update(result.abilities)
        self.parts.update(result.parts)
        self.falls.update(result.falls)
        self._digest.update(result.digest)
        so_far = self.events_digest + result.digest + ascii(result.winner).encode()
        self.events_digest = blake2b(so_far, digest_size=8).digest()
        self._update_examples(Example(self.runs, result.seed, result.rounds, len(result.falls)), result.winner)

    def _update_examples(self, fight: Example, winner: str | None) -> None:
        """Keeps the fight if it beats a record. In a tie the earlier fight stays."""
        quickest = f"The quickest win for {winner}" if winner else "A draw"
        for label in (quickest, "The longest", "The bloodiest"):
            self.examples.setdefault(label, fight)
        if fight.rounds < self.examples[quickest].rounds:
            self.examples[quickest] = fight
        if fight.rounds > self.examples["The longest"].rounds:
            self.examples["The longest"] = fight
        if fight.fallen > self.examples["The bloodiest"].fallen:
            self.examples["The bloodiest"] = fight

    @property
    def digest(self) -> str:
        """A fingerprint of the seed, the data, the scenario and every event of every fight."""
        return str(self._digest.hexdigest())

    @property
    def fallen(self) -> int:
        """How many people ended a fight down or dead, over the whole batch."""
        return self.falls.total()

    @property
    def mean_rounds(self) -> float:
        """How long the average fight lasted. At least one must have been counted."""
        return sum(rounds * count for rounds, count in self.lengths.items()) / self.runs

    @property
    def median_rounds(self) -> float:
        """How long the middle fight lasted. At least one must have been counted."""
        return float(median(self.lengths.elements()))

    @property
    def rounds_margin(self) -> float:
        """Half the width of the 95% confidence interval around `mean_rounds`."""
        squared_errors = fsum(count * (rounds - self.mean_rounds) ** 2 for rounds, count in self.lengths.items())
        variance = squared_errors / max(1, self.runs - 1)
        return _Z * sqrt(variance / self.runs)

    def interval(self, count: int) -> tuple[float, float]:
        """Returns the 95% confidence interval for something that happened in `count` of the runs.

        It is Wilson's interval, which still has some width when the count is none or all of them.
        """
        share = count / self.runs
        correction = _Z**2 / self.runs
        centre = share + correction / 2
        margin = sqrt(correction * (share * (1 - share) + correction / 4))
        # The ends are set exactly, because rounding would leave them a hair off.
        low = (centre - margin) / (1 + correction) if count else 0.0
        high = (centre + margin) / (1 + correction) if count < self.runs else 1.0
        return low, high

    def meets(self, expectation: Expectation) -> bool:
        """Says whether a side's share of the wins is within the range that the scenario expects."""
        low, high = expectation.wins
        return low <= self.wins[expectation.side] / self.runs <= high
