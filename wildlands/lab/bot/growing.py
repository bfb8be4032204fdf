"""Spending points and choosing perks. Each run aims at one master perk, and dabbles in a skill or two besides."""

from wildlands.campaign.orders import Pick, Raise
from wildlands.combat.character import perk_choice, perks
from wildlands.content.kinds.growth import STEPS_TO_A_MASTER, Perk
from wildlands.core.dice import Dice, derive
from wildlands.core.stats import LEVEL_CAP, MAIN_OF
from wildlands.game.view.story import Growth
from wildlands.lab.bot.seat import Seat

_LEVELS_BEHIND = 0.7  # how far each specialisation is kept behind the one before it
_LEVELS_OF_FORESIGHT = 4  # before a master perk's level, from which it raises what that needs
_SIDELINE_FROM = 4  # the character level
_SETTLES_AT = 12  # the character level from which it takes any master perk
_KINDRED = 0.7  # the appeal of a master perk for a neighbour of one of its first two skills


def spend_points(seat: Seat) -> None:
    """Raises the playbook's specialisations, and then picks the perk of each offer that is worth most to it."""
    growth = seat.story.growth()
    if not (growth.points or growth.picks):
        return
    ambition = _ambition(seat)
    sideline = _sideline(seat)
    while stat := _next_to_raise(seat, ambition, sideline):
        if not seat.do(Raise(stat)):
            break
    while (growth := seat.story.growth()).offer:
        if not seat.do(Pick(_choose(seat, growth, ambition, sideline).id)):
            break


def _ambition(seat: Seat) -> Perk | None:
    """The master perk that this run aims at. The seed draws it from those that go with the playbook."""
    grows = seat.playbook.grows
    sections = {MAIN_OF[stat] for stat in grows[:2]}
    appeal = {}
    for master in (perk for perk in seat.content[Perk].values() if perk.master and perk.needs):
        stat = next(iter(master.needs))
        if stat in grows:
            appeal[master.id] = 1.0
        elif MAIN_OF[stat] in sections and stat not in perks.WEAPON_STATS:
            appeal[master.id] = _KINDRED
    return (
        seat.content[Perk][Dice(seat.campaign.seed, "ambition", seat.playbook.id).weighted(appeal)] if appeal else None
    )


def _sideline(seat: Seat) -> dict[str, int]:
    """The needs of two perks outside the playbook, which are bought so that more kinds of perk come on offer."""
    taken = {*perks.WEAPON_STATS, *seat.playbook.grows}
    table = seat.content[Perk].values()
    choices = [perk.needs for perk in table if perk.needs and not perk.master and taken.isdisjoint(perk.needs)]
    if not choices:
        return {}
    dice = Dice(seat.campaign.seed, "sideline", seat.playbook.id)
    return dice.pick(choices) | dice.pick(choices)


def _next_to_raise(seat: Seat, ambition: Perk | None, sideline: dict[str, int]) -> str | None:
    growth = seat.story.growth()
    levels = growth.levels
    goals: dict[str, int] = {}
    if ambition and growth.level >= ambition.level - _LEVELS_OF_FORESIGHT:
        goals |= ambition.needs
    if growth.level >= _SIDELINE_FROM:
        goals = sideline | goals
    for stat, level in goals.items():
        if levels[stat] < level and stat not in growth.waiting:
            return stat
    grows = seat.playbook.grows
    can_rise = [stat for stat in grows if levels[stat] < LEVEL_CAP and stat not in growth.waiting]
    return min(can_rise, key=lambda stat: levels[stat] + _LEVELS_BEHIND * grows.index(stat), default=None)


def _choose(seat: Seat, growth: Growth, ambition: Perk | None, sideline: dict[str, int]) -> Perk:
    offer = growth.offer
    favoured = [*seat.playbook.grows, *sideline]
    preferred = list(seat.playbook.perks)
    if ambition:
        if ambition.id in offer:
            return ambition
        favoured += ambition.needs
        if perks.steps_taken(growth, ambition) < STEPS_TO_A_MASTER and not perks.master_of(seat.content, growth):
            preferred += ambition.follows
        if growth.level < _SETTLES_AT:
            offer = [id for id in offer if not seat.content[Perk][id].master] or offer
    taste = derive(seat.campaign.seed, "taste")
    return perk_choice.choose(seat.content, growth, offer, favoured, taste, preferred)
