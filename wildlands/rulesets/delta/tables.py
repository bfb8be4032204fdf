"""The figures of the essay: one attacker on one full shield, for a weapon, an armour and a bonus."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from wildlands.content.catalog import Content
from wildlands.rulesets.delta import dice, solver
from wildlands.rulesets.delta.definitions import DeltaArmor, DeltaTuning, DeltaWeapon, Shield, screen
from wildlands.rulesets.delta.dice import MOST_BONUS, Die, Volley

BONUSES = range(MOST_BONUS + 1)


class Terms(NamedTuple):
    health: int = 14
    volleys: int = 1  # each multiplies the hits of the one roll
    dual: bool = False


class Cell(NamedTuple):
    weapon: str
    armor: str
    shield: str
    bonus: int
    mean_hits: float
    turns: float | None  # None if it may never end


def volley(weapon: DeltaWeapon, armor: DeltaArmor, bonus: int, terms: Terms) -> Volley:
    single = weapon.volley(bonus, Die(armor.evasion), dual=terms.dual)
    return single._replace(each=single.each * terms.volleys)


def cell(weapon: DeltaWeapon, armor: DeltaArmor, shield: Shield, bonus: int, terms: Terms) -> Cell:
    fired = volley(weapon, armor, bonus, terms)
    turns = solver.from_full(fired, weapon.bolt, screen(armor, shield), terms.health)
    return Cell(weapon.id, armor.id, shield.id, bonus, dice.mean_hits(fired), turns)


def axes(content: Content, *, dual: bool = False) -> tuple[list[DeltaWeapon], list[DeltaArmor], list[Shield]]:
    """What a table has by default: the two-handed weapons, or the one-handed in pairs, against the usual defences."""
    tuning, grip = content.tuning(DeltaTuning), "one-handed" if dual else "two-handed"
    weapons = [w for w in content[DeltaWeapon].values() if w.grip == grip and w.nature not in ("ion", "unarmed")]
    return (
        weapons,
        [content[DeltaArmor][id] for id in tuning.table_armors],
        [content[Shield][id] for id in tuning.table_shields],
    )


def table(
    weapons: Sequence[DeltaWeapon],
    armors: Sequence[DeltaArmor],
    shields: Sequence[Shield],
    bonuses: Sequence[int],
    terms: Terms,
) -> Iterator[Cell]:
    return (cell(*row, terms) for row in product(weapons, armors, shields, bonuses))
