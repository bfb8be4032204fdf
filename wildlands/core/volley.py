"""Several rounds in one attack: how many land, and the exact odds of what they do together."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import product
from math import fsum
from typing import NamedTuple

from wildlands.core.body import HEAD, LIMBS, TORSO, overflow

Spread = dict[int, float]  # the chance of each amount


class Landing(NamedTuple):
    chance: float
    part: int
    damage: int
    penetrated: bool


Round = tuple[Landing, ...]  # every way that one round can land; whatever chance is left over is a miss


def rounds_fired(mode: str, auto_rounds: int) -> int:
    return {"single": 1, "double": 2, "burst": 3, "auto": auto_rounds}[mode]


def rounds_landing(fired: int, roll: int) -> int:
    """Of a double tap or a three-round burst that has hit, for a roll of 2d6."""
    if fired == 2:
        return 1 if roll <= 7 else 2
    return 1 if roll <= 4 else 2 if roll <= 9 else 3


@cache
def landing_odds(fired: int) -> Spread:
    chances: Spread = defaultdict(float)
    for a, b in product(range(1, 7), repeat=2):
        chances[rounds_landing(fired, a + b) if fired > 1 else 1] += 1 / 36
    return dict(chances)


def total_damage(rounds: Sequence[Round]) -> Spread:
    total = {0: 1.0}
    for landings in rounds:
        own: Spread = defaultdict(float, {0: _miss(landings)})
        for landing in landings:
            own[landing.damage] += landing.chance
        total = _added(total, own)
    return total


def any_penetrates(rounds: Sequence[Round]) -> float:
    stopped = 1.0
    for landings in rounds:
        stopped *= 1 - fsum(landing.chance for landing in landings if landing.penetrated)
    return 1 - stopped


@lru_cache(maxsize=512)
def vital_damage(rounds: tuple[Round, ...], hp: tuple[int, ...]) -> dict[tuple[int, int], float]:
    """The chance of each (head damage, torso damage), counting what passes from limbs, and no further than 0 HP.

    Listing every way that five rounds can fall would take millions of cases. But parts meet only in the torso, so each
    is worked out alone for every set of rounds that it might take (a bit mask), and the parts are then joined.
    """
    everything = 2 ** len(rounds) - 1
    torso = _on_part(rounds, TORSO, hp[TORSO])
    missing = [{0: 1.0}]
    for landings in rounds:
        missing += [{0: spread[0] * _miss(landings)} for spread in missing]
    torso = _joined(torso, missing, hp[TORSO])
    for limb in LIMBS:
        passed: list[Spread] = [defaultdict(float) for _ in torso]
        for mask, spread in enumerate(_on_part(rounds, limb, hp[limb] + 2 * hp[TORSO])):
            for damage, chance in spread.items():
                passed[mask][overflow(hp[limb], damage)] += chance
        torso = _joined(torso, passed, hp[TORSO])
    chances: dict[tuple[int, int], float] = defaultdict(float)
    for mask, head in enumerate(_on_part(rounds, HEAD, hp[HEAD])):
        for (to_head, p), (to_torso, q) in product(head.items(), torso[everything ^ mask].items()):
            chances[to_head, to_torso] += p * q
    return dict(chances)


def _miss(landings: Round) -> float:
    return max(0.0, 1 - fsum(landing.chance for landing in landings))


def _on_part(rounds: Sequence[Round], part: int, most: int) -> list[Spread]:
    """For each set of rounds, the chance that they all land on this part and do each total."""
    spreads = [{0: 1.0}]
    for landings in rounds:
        own: Spread = defaultdict(float)
        for landing in landings:
            if landing.part == part:
                own[landing.damage] += landing.chance
        spreads += [_added(spread, own, most) for spread in spreads]
    return spreads


def _joined(a: list[Spread], b: list[Spread], most: int) -> list[Spread]:
    joined: list[Spread] = [defaultdict(float) for _ in a]
    for mask, total in enumerate(joined):
        for share in _subsets(mask):
            for amount, chance in _added(a[mask ^ share], b[share], most).items():
                total[amount] += chance
    return joined


def _subsets(mask: int) -> Iterator[int]:
    return (share for share in range(mask + 1) if share & mask == share)


def _added(a: Spread, b: Spread, most: int | None = None) -> Spread:
    total: Spread = defaultdict(float)
    for (x, p), (y, q) in product(a.items(), b.items()):
        if p and q:
            total[x + y if most is None else min(x + y, most)] += p * q
    return total
