"""Conversations: saying what was planned, and answering those who speak first."""

from wildlands.campaign.orders import Choose, Farewell
from wildlands.campaign.story.offers import Offer
from wildlands.content.kinds.script import ROAD, StoryEffects
from wildlands.lab.bot.leads import Memory
from wildlands.lab.bot.lore import Line
from wildlands.lab.bot.seat import Seat

_TIN = 0.02  # against 1 for an hour lost
_PEACE = {"force": -0.5, "stealth": 2.0, "talk": 6.0}  # the worth of not having to fight
_WHEN_HURT = 6.0


def offered(seat: Seat, line: Line) -> tuple[int, int] | None:
    """The furthest step of its route that can be said now: its place in the route, and among the offers."""
    if not seat.campaign.conversation or seat.campaign.conversation.shop:
        return None
    numbers = {offer.choice.say: n for n, offer in enumerate(seat.story.scene().offers) if not offer.refusal}
    steps = reversed(list(enumerate(line.route)))
    return next(((step, numbers[choice.say]) for step, choice in steps if choice.say in numbers), None)


def say(seat: Seat, memory: Memory, line: Line) -> bool:
    """Returns whether it got to the end of it."""
    last = -1
    while (found := offered(seat, line)) and found[0] > last:
        last = found[0]
        seat.do(Choose(found[1]))
    if last < len(line.route) - 1:
        memory.give_up(line.key)
    elif line.route[-1].is_spent_by_use and line.route[-1].again != 0:
        memory.shelve(line.key, line.route[-1].again)
    return last == len(line.route) - 1


def hang_up(seat: Seat) -> None:
    while seat.campaign.conversation and seat.do(Farewell()):
        pass


def answer(seat: Seat, wants_peace: bool) -> None:
    """The best of what is on offer, or else walks away."""
    scene = seat.story.scene()
    peace = _PEACE[seat.manner] + _WHEN_HURT * (wants_peace or seat.spare)
    worths = {n: _worth(seat, offer, peace) for n, offer in enumerate(scene.offers) if not offer.refusal}
    best = max(worths, key=lambda n: worths[n] + seat.dice.fraction() / 100, default=None)
    if best is not None and (scene.locked or worths[best] > 0):
        seat.do(Choose(best))
    else:
        seat.do(Farewell())


def _worth(seat: Seat, offer: Offer, peace: float) -> float:
    choice, chance = offer.choice, offer.attempt.chance if offer.attempt else 1.0

    def of(then: StoryEffects | None) -> float:
        if then is None:
            return 0.0
        good = peace * bool((then.truce or then.vanish) and seat.view.fighting) + sum(then.standing.values()) / 2
        bad = then.hours / 2 + then.harm + _TIN * then.take.get(seat.story.money_id, 0) + 12 * (then.go == ROAD)
        quarrel = bool(then.provoke) * (max(0.0, peace) / 3 if seat.view.fighting else 15)
        return good - bad - quarrel - bool(then.stage or then.ending) * 20

    return of(choice) + chance * of(choice.success) + (1 - chance) * (of(choice.failure) - 0.2)


def dabble(seat: Seat) -> None:
    """Tries, on whoever is being spoken to, one likely thing of a kind that has not come up yet."""
    for _ in range(3):
        offers = list(enumerate(seat.story.scene().offers)) if seat.campaign.conversation else []
        for number, offer in ((n, offer) for n, offer in offers if offer.attempt and not offer.refusal):
            risky = any(o.provoke or o.stage or o.go for o in (offer.choice, *offer.choice.outcomes.values()))
            assert offer.attempt
            if offer.attempt.stat not in seat.campaign.record.used and offer.attempt.chance > 0.4 and not risky:
                seat.do(Choose(number))
                break
        else:
            deeper = (n for n, offer in offers if offer.choice.model_fields_set == {"say", "goto"})
            if (number := next(deeper, -1)) < 0:
                return
            seat.do(Choose(number))
