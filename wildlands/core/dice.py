"""Seeded randomness, in named streams that can be saved."""

import random
import struct
from collections.abc import Mapping, Sequence
from hashlib import blake2b
from math import fsum
from typing import TypeVar

T = TypeVar("T")

_STATE = struct.Struct("<625I")  # the Mersenne Twister's 624 words, and its place among them
_STATE_VERSION = 3


def derive(seed: int, *names: object) -> int:
    """Makes a seed for one named purpose. It uses a digest, because `hash` differs from process to process."""
    text = "/".join(map(str, (seed, *names)))
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest()) >> 1


class Dice:
    """One stream of rolls.

    Every roll is built on `random()`, the only method whose sequence Python promises to keep between versions.
    """

    def __init__(self, seed: int, *names: object) -> None:
        self._source = random.Random(derive(seed, *names))

    def d(self, sides: int) -> int:
        """Rolls one die, from 1 to `sides`."""
        return int(self._source.random() * sides) + 1

    def total(self, count: int, sides: int) -> int:
        """Rolls several dice and adds them up: `total(2, 6)` is 2d6."""
        return sum(self.d(sides) for _ in range(count))

    def fraction(self) -> float:
        """Draws a number that is at least 0 and less than 1."""
        return self._source.random()

    def chance(self, probability: float) -> bool:
        """Whether something this likely happens. A sure thing, either way, draws nothing from the stream."""
        if probability >= 1:
            return True
        return probability > 0 and self.fraction() < probability

    def between(self, low: int, high: int) -> int:
        """Draws a whole number. Both ends are included."""
        return low + self.d(high - low + 1) - 1

    def pick(self, options: Sequence[T]) -> T:
        """Draws one of the options, all equally likely."""
        return options[self.d(len(options)) - 1]

    def weighted(self, weights: Mapping[T, float]) -> T:
        """Draws one of the keys, each in proportion to its weight."""
        mark = self.fraction() * fsum(weights.values())
        for option, weight in weights.items():
            mark -= weight
            if mark < 0:
                return option
        return max(weights, key=weights.__getitem__)  # only rounding can bring us here

    @property
    def state(self) -> bytes:
        """The stream's place, packed for a save. Setting it makes the same rolls follow."""
        return _STATE.pack(*self._source.getstate()[1])

    @state.setter
    def state(self, packed: bytes) -> None:
        self._source.setstate((_STATE_VERSION, _STATE.unpack(packed), None))
