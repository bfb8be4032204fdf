"""Seeded randomness, in named streams that can be saved."""

import random
import struct
from collections.abc import Mapping, Sequence
from hashlib import blake2b
from math import fsum
from typing import TypeVar

T = TypeVar("T")

_STATE = struct.Struct("<625I")


def derive(seed: int, *names: object) -> int:
    """A seed for one purpose. A digest, because `hash` differs from process to process."""
    text = "/".join(map(str, (seed, *names)))
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest()) >> 1


class Dice:
    """One stream of rolls.

    Every roll is built on `random()`, the only method whose sequence Python promises to keep between versions.
    """

    def __init__(self, seed: int, *names: object) -> None:
        self._source = random.Random(derive(seed, *names))

    def d(self, sides: int) -> int:
        return int(self._source.random() * sides) + 1

    def total(self, count: int, sides: int) -> int:
        return sum(self.d(sides) for _ in range(count))

    def fraction(self) -> float:
        return self._source.random()

    def chance(self, probability: float) -> bool:
        """A sure thing, either way, draws nothing from the stream."""
        return probability >= 1 or (probability > 0 and self.fraction() < probability)

    def between(self, low: int, high: int) -> int:
        return low + self.d(high - low + 1) - 1

    def pick(self, options: Sequence[T]) -> T:
        return options[self.d(len(options)) - 1]

    def weighted(self, weights: Mapping[T, float]) -> T:
        mark = self.fraction() * fsum(weights.values())
        for option, weight in weights.items():
            mark -= weight
            if mark < 0:
                return option
        return max(weights, key=weights.__getitem__)  # only rounding can bring us here

    @property
    def state(self) -> bytes:
        return _STATE.pack(*self._source.getstate()[1])

    @state.setter
    def state(self, packed: bytes) -> None:
        self._source.setstate((3, _STATE.unpack(packed), None))
