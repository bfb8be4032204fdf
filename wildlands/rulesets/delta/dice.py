"""How many hits land, and what they do to a shield and to whoever is behind it."""

from collections import defaultdict
from functools import cache
from itertools import product
from math import fsum
from typing import Literal, NamedTuple

from wildlands.core.dice import Dice

Nature = Literal["plain", "plasma", "beam", "ion", "unarmed"]
MOST_BONUS = 7


def bonus(gap: int) -> int:
    """For weapon skill less evasion. Each point of bonus takes one more point of gap than the last."""
    size = next((n for n in range(MOST_BONUS) if abs(gap) <= n * (n + 1) // 2), MOST_BONUS)
    return size if gap >= 0 else -size


class Die(NamedTuple):
    sides: int
    edge: int = 0  # above 0, the better of two; below, the worse

    def _kept(self, first: int, second: int) -> int:
        return max(first, second) if self.edge > 0 else min(first, second) if self.edge < 0 else first

    def roll(self, dice: Dice) -> int:
        return self._kept(dice.d(self.sides), dice.d(self.sides) if self.edge else 0)

    def odds(self) -> dict[int, float]:
        chances: dict[int, float] = defaultdict(float)
        for pair in product(range(1, self.sides + 1), repeat=2):
            chances[self._kept(*pair)] += self.sides**-2
        return chances

    def __str__(self) -> str:
        return f"{'best of 2' if self.edge > 0 else 'worst of 2' if self.edge else ''}d{self.sides}"


class Volley(NamedTuple):
    die: Die
    bonus: int
    evasion: Die
    shots: int | None  # the most hits; None for no limit
    each: int = 1  # hits for each that the dice give

    def hits(self, roll: int, evasion: int) -> int:
        delta = max(0, roll + self.bonus - evasion)
        return self.each * (delta if self.shots is None else min(delta, self.shots))


@cache
def hit_odds(volley: Volley) -> dict[int, float]:
    chances: dict[int, float] = defaultdict(float)
    for (roll, p), (evasion, q) in product(volley.die.odds().items(), volley.evasion.odds().items()):
        chances[volley.hits(roll, evasion)] += p * q
    return dict(sorted(chances.items()))


def mean_hits(volley: Volley) -> float:
    return fsum(hits * chance for hits, chance in hit_odds(volley).items())


class Bolt(NamedTuple):
    damage: int
    nature: Nature = "plain"


class Screen(NamedTuple):
    """Armour, and a shield."""

    protection: int
    size: int = 0
    recharge: int = 0

    def recharged(self, charge: int) -> int:
        """At 0 it stays down."""
        return charge and min(self.size, charge + self.recharge)


@cache
def strike(hits: int, bolt: Bolt, protection: int, charge: int) -> tuple[int, int]:
    """The health lost, and the charge that is left."""
    lost = 0
    for _ in range(hits):
        stopped = charge * (bolt.nature != "unarmed") + protection * (bolt.nature != "plasma")
        lost += max(0, bolt.damage - stopped) * (bolt.nature != "ion")
        charge = max(0, charge - {"beam": bolt.damage, "ion": bolt.damage, "unarmed": 0}.get(bolt.nature, 1))
    return lost, charge
