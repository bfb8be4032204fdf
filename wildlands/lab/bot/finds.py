"""Relics and spare rounds. An unknown relic is judged by nothing but that it is unknown."""

from math import fsum

from wildlands.campaign.orders import BreakDown, Hand, StudyRelic, TryRelic
from wildlands.campaign.party import ratings
from wildlands.content.kinds.gear import Supply
from wildlands.content.kinds.places import Town
from wildlands.game.view.figures import Thing
from wildlands.lab.bot import gear
from wildlands.lab.bot.seat import Seat
from wildlands.sim.commands import Use
from wildlands.sim.components import Entity

_FAIR_ODDS = 0.4  # from which a relic is studied, and not tried


def sort_out(seat: Seat) -> None:
    """Makes rounds for whoever is short, learns a relic if there is leisure, and wakes those that are worth it."""
    _break_down_spare_rounds(seat)
    if seat.campaign.travelling or isinstance(seat.story.inside, Town):
        _learn_a_relic(seat)
    _wake_relics(seat)


def _carried(seat: Seat, member: Entity, use: str) -> list[Thing]:
    return [thing for thing in seat.view.things(member) if thing.use == use]


def _break_down_spare_rounds(seat: Seat) -> None:
    for member in seat.party:
        gun = gear.gun_of(seat, member)
        if gun and gun.caliber and gear.rounds(seat, member, gun.caliber) < gear.ROUNDS:
            seat.do(BreakDown(gun.caliber))


def _learn_a_relic(seat: Seat) -> None:
    for thing in _carried(seat, seat.story.hero, "unknown")[:1]:
        study = StudyRelic(thing.slot)
        if (seat.view.quote(study).chance or 0) >= _FAIR_ODDS:
            seat.do(study)
        elif not seat.campaign.travelling:  # Only a town has a bed for sleeping the shock off.
            seat.do(TryRelic(thing.slot))


def _wake_relics(seat: Seat) -> None:
    """The hero has the best. Each companion who has none is then given the best of the rest."""
    hero, *companions = seat.party
    best = _best_for(seat, hero, _carried(seat, hero, "relic"))
    awake = next((thing for thing in _carried(seat, hero, "relic") if thing.item.equipped), None)
    if best and not best.item.equipped:
        seat.do(Use(best.slot))
    elif awake and not best:
        seat.do(Use(awake.slot))
    for companion in companions:
        spares = [thing for thing in _carried(seat, hero, "relic") if not thing.item.equipped]
        if spares and not _carried(seat, companion, "relic") and (gift := _best_for(seat, companion, spares)):
            seat.do(Hand(hero, gift.slot, companion))


def _best_for(seat: Seat, member: Entity, relics: list[Thing]) -> Thing | None:
    def worth(thing: Thing) -> float:
        return fsum(ratings.merits(seat.content, seat.content[Supply][thing.item.id], gear.gun_of(seat, member)))

    return max((thing for thing in relics if worth(thing) > 0), key=worth, default=None)
