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
    """Returns the bonus for weapon skill less evasion. Each point of it takes one more point of gap than the last."""
    size = 0
    gap_covered = 0
    while gap_covered < abs(gap) and size < MOST_BONUS:
        size += 1
        gap_covered += size
    return size if gap >= 0 else -size


class Die(NamedTuple):
    """A die, which may be rolled twice for an advantage or a disadvantage."""

    sides: int
    edge: int = 0  # above 0, the better of two; below, the worse

    def _kept(self, first: int, second: int) -> int:
        if self.edge > 0:
            return max(first, second)
        if self.edge < 0:
            return min(first, second)
        return first

    def roll(self, dice: Dice) -> int:
        """Rolls once, or twice if there is an edge, and returns the face that counts."""
        first = dice.d(self.sides)
        if not self.edge:
            return first
        return self._kept(first, dice.d(self.sides))

    def odds(self) -> dict[int, float]:
        """Returns the chance that each face is the one that counts."""
        chances: dict[int, float] = defaultdict(float)
        for first, second in product(range(1, self.sides + 1), repeat=2):
            chances[self._kept(first, second)] += self.sides**-2
        return chances

    def __str__(self) -> str:
        if self.edge > 0:
            return f"best of 2d{self.sides}"
        if self.edge < 0:
            return f"worst of 2d{self.sides}"
        return f"d{self.sides}"


class Volley(NamedTuple):
    """The roll of one attack: the attacker's die and bonus against the target's evasion die."""

    die: Die
    bonus: int
    evasion: Die
    shots: int | None  # the most hits; None for no limit
    each: int = 1  # hits for each that the dice give

    def hits(self, roll: int, evasion: int) -> int:
        """Returns how many hits land when the two dice show these faces."""
        delta = max(0, roll + self.bonus - evasion)
        if self.shots is not None:
            delta = min(delta, self.shots)
        return self.each * delta


@cache
def hit_odds(volley: Volley) -> dict[int, float]:
    """Returns the chance of each number of hits, from the fewest up."""
    evasion_odds = volley.evasion.odds()
    chances: dict[int, float] = defaultdict(float)
    for roll, roll_chance in volley.die.odds().items():
        for evasion, evasion_chance in evasion_odds.items():
            chances[volley.hits(roll, evasion)] += roll_chance * evasion_chance
    return dict(sorted(chances.items()))


def mean_hits(volley: Volley) -> float:
    """Returns the number of hits to expect, with a miss as 0."""
    return fsum(hits * chance for hits, chance in hit_odds(volley).items())


class Bolt(NamedTuple):
    """What one hit of a weapon carries."""

    damage: int
    nature: Nature = "plain"

    def stopped_by(self, protection: int, charge: int) -> tuple[int, int]:
        """Returns what armour and what a shield take off one hit. Plasma ignores the first, and a fist the second."""
        by_armor = 0 if self.nature == "plasma" else protection
        by_shield = 0 if self.nature == "unarmed" else charge
        return by_armor, by_shield

    @property
    def drain(self) -> int:
        """The charge that one hit takes off a shield."""
        if self.nature in ("beam", "ion"):
            return self.damage
        return 0 if self.nature == "unarmed" else 1


class Screen(NamedTuple):
    """A target's defences: their armour's protection, and the size and recharge of their shield."""

    protection: int
    size: int = 0
    recharge: int = 0

    def recharged(self, charge: int) -> int:
        """Returns the charge a turn later. A shield that is at 0 stays down."""
        if charge == 0:
            return 0
        return min(self.size, charge + self.recharge)


@cache
def strike(hits: int, bolt: Bolt, protection: int, charge: int) -> tuple[int, int]:
    """Returns the health lost to so many hits, and the charge that is left. Each hit meets a weaker shield."""
    lost = 0
    for _ in range(hits):
        if bolt.nature != "ion":  # which only drains
            lost += max(0, bolt.damage - sum(bolt.stopped_by(protection, charge)))
        charge = max(0, charge - bolt.drain)
    return lost, charge
