"""The six body parts: wound levels, what they hinder, and where damage goes."""

from collections.abc import Sequence
from math import ceil
from typing import Literal, get_args

from wildlands.core.stats import GROUPS, MAIN_OF

Part = Literal["head", "torso", "left_hand", "right_hand", "left_leg", "right_leg"]
PARTS: tuple[Part, ...] = get_args(Part)
HEAD, TORSO = 0, 1
VITAL = (HEAD, TORSO)
HANDS, LEGS = (2, 3), (4, 5)
LIMBS = HANDS + LEGS

WOUND_NAMES = ("healthy", "lightly wounded", "wounded", "heavily wounded", "critical", "disabled")
HEAVY = 3
DISABLED = 5
MAX_PENALTY = 5

_HINDERS: dict[tuple[int, ...], tuple[str, ...]] = {
    (HEAD,): (*GROUPS["social"], "mind", "senses", "engineering"),
    (TORSO,): ("medicine", "body"),
    HANDS: (*GROUPS["combat"], "security", "strength"),
    LEGS: ("fieldcraft", "athletics"),
}


def _parts_hindering(stat: str) -> tuple[int, ...]:
    found: list[int] = []
    for parts, hindered in _HINDERS.items():
        if stat in hindered or MAIN_OF[stat] in hindered:
            found += parts
    return tuple(found)


HINDERED_BY = {stat: _parts_hindering(stat) for stat in MAIN_OF}


def wound_level(hp: int, most: int) -> int:
    """The level is 0 above 80% of a part's HP, one more for each fifth lost, and `DISABLED` at nothing."""
    fifths_left = ceil(DISABLED * max(0, hp) / most)
    return DISABLED - fifths_left


def physical_penalty(stat: str, wounds: Sequence[int], fatigue: int = 0) -> int:
    """A stat loses dice for fatigue, and for the worst wound among the parts that it relies on."""
    return min(MAX_PENALTY, max(wounds[part] for part in HINDERED_BY[stat]) + fatigue)


def overall(hp: Sequence[int]) -> int:
    """Overall HP is the torso, half the head and a quarter of the mean of each pair of limbs, rounded up."""
    eighths = 8 * hp[TORSO] + 4 * hp[HEAD] + sum(hp[limb] for limb in LIMBS)
    return ceil(eighths / 8)


def overflow(hp: int, damage: int) -> int:
    """Half of the damage that a limb cannot take passes to the torso."""
    return max(0, damage - hp) // 2


def after(hp: Sequence[int], damage: Sequence[int]) -> list[int]:
    """Each part's HP after one attack. Head and torso go below 0, so that the caller sees how far."""
    left = [points - lost for points, lost in zip(hp, damage, strict=True)]
    for limb in LIMBS:
        left[TORSO] -= overflow(hp[limb], damage[limb])
        left[limb] = max(0, left[limb])
    return left


def is_mortal(hp: Sequence[int]) -> bool:
    """Whether the head or the torso has nothing left, which puts anyone down."""
    return hp[HEAD] <= 0 or hp[TORSO] <= 0
