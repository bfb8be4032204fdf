"""The benchmarks. Speed is measured here, and never asserted in a test."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from wildlands.lab.bench import campaign, fighting, solving
from wildlands.lab.bench.figures import Figure


def measure(mods: Sequence[Path], *, quick: bool) -> Iterator[Figure]:
    """`quick` takes few samples, and leaves out the peers and all that takes minutes."""
    if os.name == "posix":
        from wildlands.lab.bench import playing

        yield from playing.measure(mods, quick=quick)
    yield from fighting.measure(mods, quick=quick)
    yield from solving.measure(mods, quick=quick)
    yield from campaign.measure(mods, quick=quick)
