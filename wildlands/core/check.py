"""A STEN check, rolled. `odds` gives the exact chances of the same procedure."""

from typing import NamedTuple

from wildlands.core.dice import Dice

SUCCESS = 6
MAX_NEED = 10
MAX_POOL = 100
MAX_MASTERY = 3
MAX_CRITICAL = 5


class Pool(NamedTuple):
    dice: int
    mastery: int = 0


class Grade(NamedTuple):
    """How well a check passed. A critical of 1 is no critical."""

    quality: int
    critical: int = 1

    @property
    def partial(self) -> bool:
        """Outside combat, such a pass works at a price."""
        return self.quality <= 2


# Quality 5 needs a 10, and a 10 is always a critical, so a pass can go only these eight ways.
GRADES = (*(Grade(quality) for quality in range(1, 5)), *(Grade(5, critical) for critical in range(2, 6)))


class Roll(NamedTuple):
    faces: tuple[int, ...]  # highest first

    @property
    def successes(self) -> int:
        return sum(face >= SUCCESS for face in self.faces)

    def against(self, need: int) -> Grade | None:
        """The grade of the pass, or None for a failure."""
        if self.successes < need:
            return None
        return Grade(self.faces[0] - 5, min(1 + self.faces.count(10), MAX_CRITICAL))


def roll(dice: Dice, pool: Pool) -> Roll:
    faces = []
    left = max(1, pool.dice)
    while left:
        face = dice.d(10)
        faces.append(face)
        left -= face != 10
    # Each mastery die replacing the lowest, if it is higher, comes to keeping the best of them all.
    kept = len(faces)
    faces += [dice.total(5, 2) for _ in range(pool.mastery)]
    return Roll(tuple(sorted(faces, reverse=True)[:kept]))


def opposed(dice: Dice, attacker: Pool, defender: Pool) -> Grade | None:
    need = roll(dice, defender).successes + 1
    return roll(dice, attacker).against(need)
