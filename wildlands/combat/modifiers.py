"""Adding modifiers up. `effects.holdings` finds the ones that a person has."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Literal, NamedTuple, get_args

from wildlands.combat.terms import without_zeros
from wildlands.content.effects.modifier import Modifier, ShotLimits
from wildlands.content.kinds.arts import Technique
from wildlands.content.kinds.growth import MOST_PERK_DICE
from wildlands.sim.rows import Terms

# The numbers of a modifier that simply add up. A switch counts as 1.
Amount = Literal[
    "ap", "step", "absorb", "painless", "clots", "mend", "carry", "glide", "night", "sense", "noise",
    "attack_ap", "attackers", "against_reactions", "shots", "pierce", "reach", "steady", "hush",
    "shot_ap", "aim_ap", "reload_ap", "steady_steps", "ignores_cover",
    "attack", "pl", "dl", "retries", "defence", "turning", "covers_torso", "counter",
]  # fmt: skip


class Held(NamedTuple):
    """One modifier that someone has. A status that stacks is held once for each stack."""

    source: str  # its name, which is the term in a preview
    modifier: Modifier
    is_perk: bool = False
    is_guard: bool = False


@dataclass(frozen=True, eq=False)
class LimitedDice:
    """Dice that only some shots get. Each is made once, with its `Totals`, so it is quick to compare and to hash."""

    source: str
    dice: int
    limits: ShotLimits


class Totals:
    """What some modifiers come to. Get one from `summed`."""

    def __init__(self, held: tuple[Held, ...]) -> None:
        self.held = held
        modifiers = [each.modifier for each in held]
        self.immune = frozenset(id for modifier in modifiers for id in modifier.immune)
        self.sight = min((modifier.sight for modifier in modifiers if modifier.sight), default=None)
        self.hidden_beyond = min((each.hidden_beyond for each in modifiers if each.hidden_beyond), default=None)
        self.slips = max((modifier.slips for modifier in modifiers), default=0.0)
        # Each thing that is forbidden, with the name of what forbids it.
        self.forbidden: dict[str, str] = {what: each.source for each in held for what in each.modifier.forbids}
        self.limited_shots = tuple(
            LimitedDice(each.source, each.modifier.shots, each.modifier.shot) for each in held if each.modifier.shot
        )
        self._dice = _dice_terms(held)
        self._sums = {amount: sum(self.terms(amount).values()) for amount in get_args(Amount)}

    def dice_terms(self, stat: str) -> Terms:
        """What each source adds to a roll of this specialisation."""
        return dict(self._dice.get(stat, {}))

    def dice(self, stat: str) -> int:
        """What they all add to a roll of this specialisation."""
        return sum(self._dice[stat].values()) if stat in self._dice else 0

    def terms(self, amount: Amount, move: Technique | None = None) -> Terms:
        """What each source adds to one number. Those that are limited to some blows count only with such a `move`."""
        found: Terms = {}
        for each in self.held:
            value = getattr(each.modifier, amount)
            if value and each.modifier.bears_on(move) and not each.modifier.shot:
                found[each.source] = found.get(each.source, 0) + value
        return found

    def total(self, amount: Amount, move: Technique | None = None) -> int:
        """What they all add to one number."""
        if move is None or not self.held:
            return self._sums[amount]
        return sum(self.terms(amount, move).values())

    def without_guards(self) -> "Totals":
        """What is left against a blow that gets past a guard."""
        return summed(each for each in self.held if not each.is_guard)

    def with_stance(self, stance: Technique) -> "Totals":
        """What they would come to in one more stance."""
        is_guard = stance.stance == "guard"
        gained = [Held(stance.name, modifier, is_guard=is_guard) for modifier in stance.all_modifiers]
        return summed([*self.held, *gained])


def summed(held: Iterable[Held]) -> Totals:
    """The same modifiers always give the same object, so that it is cheap to use as the key of a cache."""
    return _summed(tuple(held))


@cache
def _summed(held: tuple[Held, ...]) -> Totals:
    return Totals(held)


def _dice_terms(held: tuple[Held, ...]) -> dict[str, Terms]:
    """The terms of each specialisation. Perks give no more once they have reached their limit together."""
    found: dict[str, Terms] = {}
    from_perks: dict[str, int] = {}
    for each in held:
        for stat, dice in each.modifier.dice_by_specialisation.items():
            if each.is_perk:
                dice = min(dice, MOST_PERK_DICE - from_perks.get(stat, 0))
                from_perks[stat] = from_perks.get(stat, 0) + dice
            terms = found.setdefault(stat, {})
            terms[each.source] = terms.get(each.source, 0) + dice
    return {stat: without_zeros(terms) for stat, terms in found.items()}
