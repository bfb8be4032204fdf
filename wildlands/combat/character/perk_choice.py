"""How a companion or the bot chooses from an offer of perks. It goes by their data, and knows no perk by name."""

from collections.abc import Collection, Sequence
from math import fsum

from wildlands.combat.character import perks
from wildlands.combat.character.components import Sheet
from wildlands.combat.character.perks import Learner
from wildlands.combat.effects.verbs.status import modifier_harm
from wildlands.content.catalog import Content
from wildlands.content.kinds.growth import Perk
from wildlands.core.dice import Dice, derive

# What each is taken to be worth, where 1 is a new action.
_TRIGGER = 0.9
_EDGE = 1.2
_LEARNING = 0.2
_LEAST_MODIFIER = 0.3
_PER_SHARE_OF_A_FIGHT = 8  # that modifiers gain in a round
_MOST = 1.5  # for any perk but a master perk
_MASTER = 10
_STEP = 0.1  # toward a master perk, and as much again for each step already taken
_PREFERRED = 0.4
_LEAST_LIKING = 0.1  # Someone may like a perk as little as this share of its worth, so that builds differ.


def _substance(perk: Perk) -> float:
    """What a perk does, whoever has it."""
    if perk.master:
        return _MASTER
    worth = len(perk.abilities) + _EDGE * perk.extra_edge
    if perk.triggers:
        worth += _TRIGGER
    if perk.learns:
        worth += _LEARNING
    if perk.all_modifiers:
        gained = -fsum(map(modifier_harm, perk.all_modifiers))
        worth += max(_LEAST_MODIFIER, _PER_SHARE_OF_A_FIGHT * gained)
    return min(_MOST, worth)


def worth(content: Content, learner: Learner, perk: Perk, favoured: Collection[str]) -> float:
    """What a perk is worth to someone who means to use these specialisations, with where it leads."""
    onward = [
        _STEP * (1 + perks.steps_taken(learner, master)) * perks.suitability(content, learner, master, favoured)
        for master in perks.masters_ahead(content, learner, perk)
    ]
    return _substance(perk) * perks.suitability(content, learner, perk, favoured) + max(onward, default=0.0)


def choose(
    content: Content,
    learner: Learner,
    offer: Sequence[str],
    favoured: Collection[str],
    taste: int,
    preferred: Collection[str] = (),
) -> Perk:
    """Picks from an offer, which must not be empty. `taste` is the seed of the chooser's lasting likes and dislikes."""

    def appeal(perk: Perk) -> float:
        liking = _LEAST_LIKING + (1 - _LEAST_LIKING) * Dice(taste, perk.id).fraction() ** 2
        bias = _PREFERRED if perk.id in preferred else 0.0
        return liking * worth(content, learner, perk, favoured) + bias

    return max((content[Perk][id] for id in offer), key=appeal)


def choose_all(content: Content, sheet: Sheet, favoured: Collection[str], seed: int, who: str) -> list[Perk]:
    """Draws an offer for each perk that is owed to someone who chooses for themselves. Returns what they took."""
    taken = []
    while sheet.picks:
        offered = perks.draw(content, sheet, favoured, Dice(seed, "perks", who, len(sheet.perks)))
        if not offered:
            break
        perk = choose(content, sheet, offered, favoured, derive(seed, who))
        sheet.picks -= 1
        sheet.grant(perk)
        taken.append(perk)
    return taken
