"""Conversations: saying what was planned, and answering those who speak first."""

from wildlands.campaign.orders import Choose, Farewell
from wildlands.campaign.story.offers import Offer
from wildlands.content.kinds.script import ROAD, StoryEffects
from wildlands.lab.bot.planning.leads import Memory
from wildlands.lab.bot.planning.lore import Line
from wildlands.lab.bot.seat import Seat

# What things are worth, against 1 for a point of harm.
_TIN = 0.02
_PEACE = {"force": -0.5, "stealth": 2.0, "talk": 6.0}  # the worth of not having to fight
_WHEN_HURT = 6.0  # what is added to that
_THROWN_OUT = 12
_NEW_QUARREL = 15
_UNPLANNED_TURN = 20  # of a quest, or of the whole story
_FAILURE = 0.2

_DABBLING_STEPS = 3
_FAIR_CHANCE = 0.4


def offered(seat: Seat, line: Line) -> tuple[int, int] | None:
    """Finds the furthest step of a line that can be said now. Returns its place in the route, and among the offers."""
    conversation = seat.campaign.conversation
    if not conversation or conversation.shop:
        return None
    offers = seat.story.scene().offers
    numbers = {offer.choice.say: number for number, offer in enumerate(offers) if not offer.refusal}
    for step, choice in reversed(list(enumerate(line.route))):
        if choice.say in numbers:
            return step, numbers[choice.say]
    return None


def say(seat: Seat, memory: Memory, line: Line) -> bool:
    """Says as much of a line as it can, and returns whether that was all of it."""
    last_said = -1
    while found := offered(seat, line):
        step, number = found
        if step <= last_said:
            break
        last_said = step
        seat.do(Choose(number))
    if last_said < len(line.route) - 1:
        memory.give_up(line.key)
        return False
    final = line.route[-1]
    if final.is_spent_by_use and final.again != 0:
        memory.shelve(line.key, final.again)
    return True


def hang_up(seat: Seat) -> None:
    """Ends the conversation, if the other side allows that."""
    while seat.campaign.conversation and seat.do(Farewell()):
        pass


def answer(seat: Seat, wants_peace: bool) -> None:
    """Gives the best reply on offer, or walks away if none is worth giving."""
    scene = seat.story.scene()
    peace = _PEACE[seat.manner]
    if wants_peace or seat.spare:
        peace += _WHEN_HURT
    worths = {number: _worth(seat, offer, peace) for number, offer in enumerate(scene.offers) if not offer.refusal}
    # A little chance breaks ties.
    best = max(worths, key=lambda number: worths[number] + seat.dice.fraction() / 100, default=None)
    if best is not None and (scene.locked or worths[best] > 0):
        seat.do(Choose(best))
    else:
        seat.do(Farewell())


def _worth(seat: Seat, offer: Offer, peace: float) -> float:
    choice = offer.choice
    chance = offer.attempt.chance if offer.attempt else 1.0
    always = _worth_of_effects(seat, choice, peace)
    on_success = _worth_of_effects(seat, choice.success, peace)
    on_failure = _worth_of_effects(seat, choice.failure, peace) - _FAILURE
    return always + chance * on_success + (1 - chance) * on_failure


def _worth_of_effects(seat: Seat, effects: StoryEffects | None, peace: float) -> float:
    if effects is None:
        return 0.0
    gain = sum(effects.standing.values()) / 2
    if (effects.truce or effects.vanish) and seat.view.fighting:
        gain += peace
    loss = effects.hours / 2 + effects.harm + _TIN * effects.take.get(seat.story.money_id, 0)
    if effects.go == ROAD:
        loss += _THROWN_OUT
    worth = gain - loss
    if effects.provoke:
        worth -= max(0.0, peace) / 3 if seat.view.fighting else _NEW_QUARREL
    if effects.stage or effects.ending:
        worth -= _UNPLANNED_TURN
    return worth


def dabble(seat: Seat) -> None:
    """Tries harmless checks of stats that the run has not used yet, so that batches of runs cover every stat."""
    for _ in range(_DABBLING_STEPS):
        if not seat.campaign.conversation:
            return
        offers = seat.story.scene().offers
        checks = [number for number, offer in enumerate(offers) if _is_worth_a_try(seat, offer)]
        small_talk = [number for number, offer in enumerate(offers) if offer.choice.model_fields_set == {"say", "goto"}]
        candidates = checks or small_talk
        if not candidates:
            return
        seat.do(Choose(candidates[0]))


def _is_worth_a_try(seat: Seat, offer: Offer) -> bool:
    if not offer.attempt or offer.refusal:
        return False
    outcomes = (offer.choice, *offer.choice.outcomes.values())
    if any(outcome.provoke or outcome.stage or outcome.go for outcome in outcomes):
        return False
    return offer.attempt.stat not in seat.campaign.record.used and offer.attempt.chance > _FAIR_CHANCE
