"""Who qualifies for a perk, which few are offered to them, and the paths to the master perks."""

from collections.abc import Collection, Mapping, Sequence
from typing import Protocol

from wildlands.content.catalog import Content
from wildlands.content.kinds.growth import STEPS_TO_A_MASTER, Perk
from wildlands.content.kinds.tuning import GrowthTuning
from wildlands.core import stats
from wildlands.core.dice import Dice

# A perk for one of these is of no use to someone who fights with another.
WEAPON_STATS = frozenset(
    ("sidearms", "shotguns", "rifles", "machine_guns", "striking", "grappling", "blunt", "bladed", "piercing")
)
_FOR_ANOTHER_WEAPON = 0.05  # how well such a perk suits them
_FOR_ANYONE = 0.4
_PLAIN_WEIGHT = 0.25  # of a perk that only adds numbers, against one that does something new
_MOST_MASTERS = 2  # in one offer


class Learner(Protocol):
    """Someone who may choose a perk. A sheet is one, and so is what the screen is told of it."""

    @property
    def level(self) -> int:
        """Their character level."""

    @property
    def levels(self) -> Mapping[str, int]:
        """Their level in each specialisation."""

    @property
    def perks(self) -> Sequence[str]:
        """The ids of the perks that they have."""


def master_of(content: Content, learner: Learner) -> Perk | None:
    """Their master perk, if they have chosen it."""
    return next((content[Perk][id] for id in learner.perks if content[Perk][id].master), None)


def steps_taken(learner: Learner, perk: Perk) -> int:
    """How many of the perks that lead to this one they have."""
    return len([id for id in perk.follows if id in learner.perks])


def lacking(content: Content, learner: Learner, perk: Perk) -> list[str]:
    """What they still need for a perk, in words: "level 8", "Rifles 7"."""
    needs = [f"level {perk.level}"] if learner.level < perk.level else []
    needs += [f"{stats.title(stat)} {level}" for stat, level in perk.needs.items() if learner.levels[stat] < level]
    if perk.master and (short := STEPS_TO_A_MASTER - steps_taken(learner, perk)) > 0:
        needs.append(f"{short} more of its path")
    elif perk.follows and not steps_taken(learner, perk):
        needs.append(" or ".join(content[Perk][id].name for id in perk.follows))
    return needs


def objection(content: Content, learner: Learner, perk: Perk) -> str | None:
    """Why they do not qualify for a perk, if they do not."""
    if perk.id in learner.perks:
        return "You have that already."
    if perk.rare:
        return "That one cannot be chosen. It must be earned."
    if perk.master and (own := master_of(content, learner)):
        return f"You can have one master perk, and have {own.name}."
    needs = lacking(content, learner, perk)
    return f"It needs {' and '.join(needs)}." if needs else None


def qualified(content: Content, learner: Learner) -> list[Perk]:
    """Every perk that could be offered to them."""
    return [perk for perk in content[Perk].values() if objection(content, learner, perk) is None]


def suitability(content: Content, learner: Learner, perk: Perk, favoured: Collection[str]) -> float:
    """How well a perk suits someone, from 0 to 1. `favoured` are the specialisations that they mean to use."""
    named = list(perk.needs) or _stats_helped(perk)
    if not named and perk.follows:
        return max(suitability(content, learner, content[Perk][id], favoured) for id in perk.follows)
    if not named:
        return _FOR_ANYONE
    # A perk is about the first thing that it needs, but may help with any of several.
    subjects = named[:1] if perk.needs else named
    return max(_interest_in(learner, stat, favoured) for stat in subjects)


def _stats_helped(perk: Perk) -> list[str]:
    rolls = [stat for modifier in perk.all_modifiers for stat in modifier.dice_by_specialisation]
    return [*rolls, *(subject for subject in perk.learns if subject in stats.MAIN_OF)]


def _interest_in(learner: Learner, stat: str, favoured: Collection[str]) -> float:
    level = learner.levels[stat]
    if stat in favoured or level > stats.MAIN_CAP:
        return 1.0
    if stat in WEAPON_STATS:
        return _FOR_ANOTHER_WEAPON  # It has only risen with its neighbours.
    return _FOR_ANYONE * level / stats.MAIN_CAP


def masters_ahead(content: Content, learner: Learner, perk: Perk) -> list[Perk]:
    """The master perks that this one would bring them nearer to."""
    if master_of(content, learner):
        return []
    on_the_path = [each for each in content[Perk].values() if each.master and perk.id in each.follows]
    return [master for master in on_the_path if steps_taken(learner, master) < STEPS_TO_A_MASTER]


def draw(content: Content, learner: Learner, favoured: Collection[str], dice: Dice) -> list[str]:
    """Draws an offer from the perks that they qualify for. Those that suit them are the likelier.

    A master perk that they have reached is offered, and so is the next step on a path that they have begun. No more
    than one of the rest merely adds numbers.
    """
    size = content.tuning(GrowthTuning).perks_offered
    weights = {}
    for perk in qualified(content, learner):
        weight = suitability(content, learner, perk, favoured)
        weights[perk.id] = weight if perk.is_new_play else weight * _PLAIN_WEIGHT
    offer: list[str] = []

    def add_one_of(ids: Sequence[str]) -> None:
        left = {id: weights[id] for id in ids if id not in offer}
        if left and len(offer) < size:
            offer.append(dice.weighted(left))

    table = content[Perk]
    masters = [id for id in weights if table[id].master]
    others = [id for id in weights if not table[id].master]
    for _ in range(_MOST_MASTERS):
        add_one_of(masters)
    add_one_of([id for id in others if _is_a_next_step(content, learner, table[id], favoured)])
    for _ in range(size):
        has_a_plain_one = any(not table[id].is_new_play and not table[id].master for id in offer)
        add_one_of([id for id in others if table[id].is_new_play or not has_a_plain_one])
    for _ in range(size):
        add_one_of(others)  # if too few were left of the kind that is preferred
    return offer


def _is_a_next_step(content: Content, learner: Learner, perk: Perk, favoured: Collection[str]) -> bool:
    """A path that ends in someone else's weapon does not count as begun."""
    begun = [master for master in masters_ahead(content, learner, perk) if steps_taken(learner, master)]
    return any(suitability(content, learner, master, favoured) > _FOR_ANOTHER_WEAPON for master in begun)
