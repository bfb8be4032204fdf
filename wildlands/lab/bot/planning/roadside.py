"""Answers road events and settles prisoners, by what the data says that each choice brings and costs."""

from math import fsum

from wildlands.campaign.orders import Address, Choose, Farewell
from wildlands.campaign.story.offers import Offer
from wildlands.content.kinds.gear import find_gear
from wildlands.content.kinds.roadside import RoadEvent
from wildlands.content.kinds.story import Outcome
from wildlands.lab.bot.chores import is_hurt
from wildlands.lab.bot.seat import Seat

# What things are worth, in tin.
_HOUR = 4
_STANDING = 12
_HARM = 8
_LOOT = 30
_NEWS = 15  # a secret, a guide or the army's road
_FIGHT = {"force": -10, "stealth": -30, "talk": -50}
_SURPRISE = 20
_FIGHT_WHEN_HURT = -500
_MERCY = {"free": 10, "recruit": 30}  # Money and standing are counted where they are given.
_WHIM = 10  # at most, so that runs differ in what is a close thing


def is_asked(seat: Seat) -> bool:
    """Says whether the open conversation is a road event, or is with prisoners."""
    conversation = seat.campaign.conversation
    return conversation is not None and conversation.is_by_the_roadside


def round_up_prisoners(seat: Seat) -> bool:
    """Opens the talk with those who have given up. Returns False if there are none."""
    held = seat.view.roadside.prisoners()
    return bool(held) and seat.do(Address(held[0])) and _has_an_answer(seat)


def _has_an_answer(seat: Seat) -> bool:
    """A mod may leave nothing to be done with them, and then the bot must walk away."""
    if any(not offer.refusal for offer in seat.story.scene().offers):
        return True
    seat.do(Farewell())
    return False


def answer(seat: Seat) -> None:
    """Gives the best reply, or goes on its way once there is none to give."""
    offers = seat.story.scene().offers
    worths = {
        number: _worth(seat, offer) + _WHIM * seat.dice.fraction()
        for number, offer in enumerate(offers)
        if not offer.refusal
    }
    if not worths or not seat.do(Choose(max(worths, key=worths.__getitem__))):
        seat.do(Farewell())


def _worth(seat: Seat, offer: Offer) -> float:
    choice = offer.choice
    worth = _worth_of(seat, choice) + offer.pay
    if offer.attempt and choice.success and choice.failure:
        chance = offer.attempt.chance
        worth += chance * _worth_of(seat, choice.success) + (1 - chance) * _worth_of(seat, choice.failure)
    if choice.prisoners == "question":
        worth += _LOOT + _NEWS  # It settles nothing, so it comes before whatever does.
    return worth


def _worth_of(seat: Seat, outcome: Outcome) -> float:
    worth = _price(seat, outcome.give) - _price(seat, outcome.take) + outcome.xp
    worth += _STANDING * (sum(outcome.standing.values()) + sum(outcome.loyalty.values()))
    worth -= _HOUR * outcome.hours + _HARM * outcome.harm
    worth += _MERCY.get(outcome.prisoners or "", 0)
    if outcome.loot or outcome.overhaul:
        worth += _LOOT
    if outcome.secret or outcome.guide or outcome.scout or outcome.survey:
        worth += _NEWS
    if outcome.fight:
        worth += _worth_of_a_fight(seat, outcome)
    return worth


def _worth_of_a_fight(seat: Seat, outcome: Outcome) -> float:
    if seat.spare or is_hurt(seat):
        return _FIGHT_WHEN_HURT
    worth: float = _FIGHT[seat.manner]
    if outcome.surprise:
        worth += _SURPRISE
    conversation = seat.campaign.conversation
    won = seat.content[RoadEvent][conversation.event].won if conversation and conversation.event else None
    if won:
        worth += _STANDING * sum(won.standing.values()) / 2
    return worth


def _price(seat: Seat, goods: dict[str, int]) -> float:
    money = seat.story.money_id
    return fsum(count if id == money else count * find_gear(seat.content, id).price for id, count in goods.items())
