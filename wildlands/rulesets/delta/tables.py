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
    """What is the same for every cell of a table."""

    health: int = 14
    volleys: int = 1  # each multiplies the hits of the one roll
    dual: bool = False


class Cell(NamedTuple):
    """One pairing, by its ids, and how it goes."""

    weapon: str
    armor: str
    shield: str
    bonus: int
    mean_hits: float
    turns: float | None  # None if it may never end


def volley(weapon: DeltaWeapon, armor: DeltaArmor, bonus: int, terms: Terms) -> Volley:
    """Returns the roll of one turn, with its hits multiplied as the terms say."""
    single = weapon.volley(bonus, Die(armor.evasion), dual=terms.dual)
    return single._replace(each=single.each * terms.volleys)


def cell(weapon: DeltaWeapon, armor: DeltaArmor, shield: Shield, bonus: int, terms: Terms) -> Cell:
    """Solves one pairing exactly."""
    fired = volley(weapon, armor, bonus, terms)
    turns = solver.from_full(fired, weapon.bolt, screen(armor, shield), terms.health)
    return Cell(weapon.id, armor.id, shield.id, bonus, dice.mean_hits(fired), turns)


def axes(content: Content, *, dual: bool = False) -> tuple[list[DeltaWeapon], list[DeltaArmor], list[Shield]]:
    """Returns a table's usual weapons, armours and shields. The weapons are two-handed, or one-handed in pairs."""
    tuning = content.tuning(DeltaTuning)
    grip = "one-handed" if dual else "two-handed"
    lethal = [weapon for weapon in content[DeltaWeapon].values() if weapon.nature not in ("ion", "unarmed")]
    weapons = [weapon for weapon in lethal if weapon.grip == grip]
    armors = [content[DeltaArmor][armor] for armor in tuning.table_armors]
    shields = [content[Shield][shield] for shield in tuning.table_shields]
    return weapons, armors, shields


def table(
    weapons: Sequence[DeltaWeapon],
    armors: Sequence[DeltaArmor],
    shields: Sequence[Shield],
    bonuses: Sequence[int],
    terms: Terms,
) -> Iterator[Cell]:
    """Yields a cell for every combination, with the bonus changing fastest."""
    for weapon, armor, shield, bonus in product(weapons, armors, shields, bonuses):
        yield cell(weapon, armor, shield, bonus, terms)
