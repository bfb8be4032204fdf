"""The benchmarks. Speed is measured here, and never asserted in a test.

Each subject has a module whose `measure` yields `Figure`s. Start with `figures.py`, and then read `solving.py`, which
is the smallest. Where a peer such as Crawl or icepool is installed, it is timed beside the game.
"""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from wildlands.lab.bench import burning, campaign, fighting, solving
from wildlands.lab.bench.figures import Figure


def measure(mods: Sequence[Path], *, quick: bool) -> Iterator[Figure]:
    """Yields every figure as it is taken. `quick` takes few samples, and skips the peers and all that is slow."""
    if os.name == "posix":
        from wildlands.lab.bench import playing  # It needs a pseudo-terminal, which Windows lacks.

        yield from playing.measure(mods, quick=quick)
    yield from fighting.measure(mods, quick=quick)
    yield from burning.measure(mods, quick=quick)
    yield from solving.measure(mods, quick=quick)
    yield from campaign.measure(mods, quick=quick)
