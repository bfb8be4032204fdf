"""The way into the campaign: it begins a run, carries out orders, and follows what happens on the map."""

from collections.abc import Callable, Sequence
from typing import Any, Self

from wildlands.campaign import aftermath, orders
from wildlands.campaign.company import bonds, remarks
from wildlands.campaign.economy import caravans, contracts, craft, gambling, handloading, junk, smithing, trade
from wildlands.campaign.generated import finds
from wildlands.campaign.orders import Order, Passage
from wildlands.campaign.party import companions, defeat, experience, goods, loads, record
from wildlands.campaign.places import fixtures, possessions, townlife
from wildlands.campaign.roadside import prisoners, road_events
from wildlands.campaign.run import Run
from wildlands.campaign.start import Start, new_campaign, new_world, set_out
from wildlands.campaign.story import quests, reputation, talk, vandalism
from wildlands.campaign.travel import arrival, camping, road
from wildlands.campaign.treasure import dealing, relics
from wildlands.campaign.war import endings, invasion, rivals
from wildlands.content.catalog import Content
from wildlands.sim.events import ActorEvent, AlarmRaised, Broke, Burnt, Event, Ignited, WentOff
from wildlands.sim.ruleset import Act, Refused
from wildlands.sim.systems import rounds

_HANDLERS: dict[type[Order], Callable[[Run, Any], Act]] = {
    orders.Travel: road.travel,
    orders.Enter: road.enter,
    orders.Leave: road.leave,
    orders.Rest: camping.rest,
    orders.Address: talk.address,
    orders.Choose: talk.choose,
    orders.Farewell: talk.farewell,
    orders.Buy: trade.buy,
    orders.Sell: trade.sell,
    orders.SellJunk: junk.sell,
    orders.Study: trade.study,
    orders.Ante: gambling.ante,
    orders.Bet: gambling.bet,
    orders.Raise: experience.raise_stat,
    orders.Pick: experience.pick,
    orders.Make: craft.make,
    orders.Salvage: craft.salvage,
    orders.Rework: smithing.rework,
    orders.BreakDown: handloading.break_down,
    orders.TryRelic: relics.try_out,
    orders.StudyRelic: relics.study,
    orders.Direct: companions.direct,
    orders.Hand: goods.hand_over,
    orders.Glean: goods.glean,
    orders.Abandon: quests.abandon,
}
_IN_CONVERSATION = (
    orders.Choose,
    orders.Farewell,
    orders.Buy,
    orders.Sell,
    orders.SellJunk,
    orders.Study,
    orders.Rework,
    orders.Ante,
    orders.Bet,
)


class Journey(Run):
    """A run as the turn loop drives it. The rules take a plain `Run`, so that none of them can call back in here."""

    @classmethod
    def begin(cls, content: Content, start: Start) -> Self:
        """Makes a new run, with its first round started."""
        journey = cls(new_campaign(content, start), new_world(content, start))
        set_out(journey, start)
        dealing.deal(journey)
        return journey

    def prepare(self, order: Order) -> Act:
        """Checks an order, rolling nothing and changing nothing. Raises `Refused`."""
        if self.campaign.conversation and not isinstance(order, _IN_CONVERSATION):
            raise Refused("Finish the conversation first.")
        return _HANDLERS[type(order)](self, order)

    def carry_out(self, order: Order) -> list[Event]:
        """Does what an order says, and returns all that came of it. Raises `Refused`."""
        self.prepare(order).run()
        if isinstance(order, Passage):
            rounds.start(self.world)
        else:
            rounds.resume(self.world)
        happened = self.process_events(self.drain())
        endings.announce(self)
        return happened + self.drain()

    def process_events(self, happened: Sequence[Event]) -> list[Event]:
        """Takes note of what has happened on the map. Returns that, and all that comes of it."""
        record.count_events(self, happened)
        vandalism.answer(self, happened)
        return self._follow_up(happened)

    def is_watchful(self) -> bool:
        """Whether even a step may matter to the campaign, as it does near a closed zone or a hidden door."""
        return bool(self.campaign.location.trespass or reputation.zones(self) or finds.is_near_one(self))

    def _follow_up(self, happened: Sequence[Event]) -> list[Event]:
        for event in happened:
            if isinstance(event, ActorEvent) and event.actor in self.world:
                aftermath.note(self, event)
            elif isinstance(event, Ignited):
                aftermath.note_fire(self, event)
            elif isinstance(event, AlarmRaised):
                aftermath.note_general_alarm(self)
            elif isinstance(event, WentOff | Broke | Burnt):
                fixtures.clear_wreckage(self)
        if self._is_sent_on():
            return self._move_on(happened)

        finds.look_around(self)
        aftermath.settle_meeting(self)
        aftermath.note_if_cleared(self)
        rivals.watch(self)
        companions.regroup(self)
        prisoners.discharge_recruit(self)
        caravans.check_for_robbery(self)
        contracts.settle(self)
        reputation.spread_news(self)
        townlife.keep_hours(self)
        reputation.check_trespass(self)
        possessions.settle(self)
        self._advance_story()
        dealing.deal(self)
        loads.share(self)

        carried_off = defeat.resolve_defeat(self)
        if carried_off or self._is_sent_on():
            return self._move_on(happened)
        consequences = self.drain()
        record.count_events(self, consequences)
        return self._with_remarks([*happened, *consequences])

    def _with_remarks(self, happened: list[Event]) -> list[Event]:
        """Adds what the companions make of it all."""
        bonds.take_the_roll(self)
        remarks.answer(self, happened)
        bonds.keep_company(self)
        return remarks.without_repeats(self, happened) + self.drain()

    def _advance_story(self) -> None:
        before = self._count_milestones()
        quests.advance(self)
        invasion.advance(self)
        if self._count_milestones() != before:
            # The fall of a town can move a quest on, and either can bring enemies onto the map.
            quests.advance(self)
            endings.announce(self)
            rounds.resume(self.world)

    def _count_milestones(self) -> int:
        stages = sum(len(progress.stages) for progress in self.campaign.story.quests.values())
        return stages + len(self.campaign.war.taken)

    def _is_sent_on(self) -> bool:
        return bool(self.campaign.location.bound_for or self.campaign.roadside.fight_due)

    def _move_on(self, happened: Sequence[Event]) -> list[Event]:
        """Goes on in another place, to which the story or a defeat has sent the party."""
        location = self.campaign.location
        if location.bound_for:
            place_id, point = location.bound_for
            location.bound_for = None
            arrival.go(self, place_id, point)
        road_events.begin_fight(self)
        # What was done in the last place names people who are not in this one, and so is left untold.
        told = [event for event in (*happened, *self.drain()) if not isinstance(event, ActorEvent)]
        rounds.start(self.world)
        return self._follow_up([*told, *self.drain()])
