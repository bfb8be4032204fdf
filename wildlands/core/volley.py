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
    """One way that a round can strike, and how likely it is."""

    chance: float
    part: int
    damage: int
    penetrated: bool


Round = tuple[Landing, ...]  # every way that one round can land; whatever chance is left over is a miss


def rounds_fired(mode: str, auto_rounds: int) -> int:
    """How many rounds one attack in this fire mode uses."""
    return {"single": 1, "double": 2, "burst": 3, "auto": auto_rounds}[mode]


def rounds_landing(fired: int, roll: int) -> int:
    """How many rounds land, for a roll of 2d6, once a double tap or a three-round burst has hit."""
    if fired == 2:
        return 1 if roll <= 7 else 2
    if roll <= 4:
        return 1
    return 2 if roll <= 9 else 3


@cache
def landing_odds(fired: int) -> Spread:
    """The chance of each number of rounds landing, once the attack has hit."""
    chances: Spread = defaultdict(float)
    for faces in product(range(1, 7), repeat=2):
        landed = rounds_landing(fired, sum(faces)) if fired > 1 else 1
        chances[landed] += 1 / 36
    return dict(chances)


def total_damage(rounds: Sequence[Round]) -> Spread:
    """The chance of each amount of damage from all the rounds together, wherever they land."""
    total = {0: 1.0}
    for landings in rounds:
        own: Spread = defaultdict(float, {0: _miss(landings)})
        for landing in landings:
            own[landing.damage] += landing.chance
        total = _added(total, own)
    return total


def any_penetrates(rounds: Sequence[Round]) -> float:
    """The chance that at least one of the rounds gets through the armour."""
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
    torso = _on_part(rounds, TORSO, hp[TORSO])
    torso = _joined(torso, _all_missing(rounds), hp[TORSO])
    for limb in LIMBS:
        torso = _joined(torso, _passed_to_torso(rounds, limb, hp), hp[TORSO])

    all_rounds = 2 ** len(rounds) - 1
    chances: dict[tuple[int, int], float] = defaultdict(float)
    for head_rounds, head in enumerate(_on_part(rounds, HEAD, hp[HEAD])):
        other_rounds = all_rounds ^ head_rounds
        for to_head, head_chance in head.items():
            for to_torso, torso_chance in torso[other_rounds].items():
                chances[to_head, to_torso] += head_chance * torso_chance
    return dict(chances)


def _all_missing(rounds: Sequence[Round]) -> list[Spread]:
    """For each set of rounds, the chance that they all miss."""
    spreads = [{0: 1.0}]
    for landings in rounds:
        spreads += [{0: spread[0] * _miss(landings)} for spread in spreads]
    return spreads


def _passed_to_torso(rounds: Sequence[Round], limb: int, hp: Sequence[int]) -> list[Spread]:
    """For each set of rounds, the chance that they all land on this limb and pass each amount on."""
    enough_to_fell = hp[limb] + 2 * hp[TORSO]
    spreads = []
    for on_limb in _on_part(rounds, limb, enough_to_fell):
        passed: Spread = defaultdict(float)
        for damage, chance in on_limb.items():
            passed[overflow(hp[limb], damage)] += chance
        spreads.append(passed)
    return spreads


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
    """For each set of rounds, the damage over every way of sharing them between `a` and `b`."""
    joined: list[Spread] = [defaultdict(float) for _ in a]
    for mask, total in enumerate(joined):
        for share in _subsets(mask):
            for amount, chance in _added(a[mask ^ share], b[share], most).items():
                total[amount] += chance
    return joined


def _subsets(mask: int) -> Iterator[int]:
    return (share for share in range(mask + 1) if share & mask == share)


def _added(a: Spread, b: Spread, most: int | None = None) -> Spread:
    """The spread of the sum of two independent amounts, which stops at `most`."""
    total: Spread = defaultdict(float)
    for (a_amount, a_chance), (b_amount, b_chance) in product(a.items(), b.items()):
        if a_chance and b_chance:
            amount = a_amount + b_amount
            if most is not None:
                amount = min(amount, most)
            total[amount] += a_chance * b_chance
    return total
