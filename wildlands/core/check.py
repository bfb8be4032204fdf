"""A STEN check, rolled. `odds` gives the exact chances of the same procedure."""

from typing import NamedTuple

from wildlands.core.dice import Dice

SUCCESS = 6
MAX_NEED = 10
MAX_POOL = 100
MAX_MASTERY = 3
MAX_CRITICAL = 5
EXPLODING_FACE = 10


class Pool(NamedTuple):
    """The d10s that someone rolls. Each mastery die may take the place of a worse one."""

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
    """The dice of one check, as they finally lie."""

    faces: tuple[int, ...]  # highest first

    @property
    def successes(self) -> int:
        """Each die of 6 or more counts as one."""
        return sum(1 for face in self.faces if face >= SUCCESS)

    def against(self, need: int) -> Grade | None:
        """The grade of the pass, or None for a failure."""
        if self.successes < need:
            return None
        critical = min(1 + self.faces.count(EXPLODING_FACE), MAX_CRITICAL)
        return Grade(quality_of(self.faces[0]), critical)


def quality_of(highest_face: int) -> int:
    """A pass has a quality from 1, when its best die is a 6, to 5, when it is a 10."""
    return highest_face - SUCCESS + 1


def roll(dice: Dice, pool: Pool) -> Roll:
    """Rolls at least one die. A 10 explodes: it is kept, and another die is rolled."""
    faces = []
    left = max(1, pool.dice)
    while left:
        face = dice.d(10)
        faces.append(face)
        if face != EXPLODING_FACE:
            left -= 1
    # A mastery die is 5d2. Each replacing the lowest die, if it is higher, comes to keeping the best of them all.
    kept = len(faces)
    faces += [dice.total(5, 2) for _ in range(pool.mastery)]
    return Roll(tuple(sorted(faces, reverse=True)[:kept]))


def opposed(dice: Dice, attacker: Pool, defender: Pool) -> Grade | None:
    """The attacker passes by rolling more successes than the defender. A failure is None."""
    need = roll(dice, defender).successes + 1
    return roll(dice, attacker).against(need)
