"""The campaign's one door: a new run, the orders that it takes, and what it makes of events on the map."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from wildlands.campaign import orders
from wildlands.campaign.economy import caravans, contracts, craft, gambling, trade
from wildlands.campaign.events import Arrived, Told
from wildlands.campaign.modes import Mode
from wildlands.campaign.orders import Order, Passage
from wildlands.campaign.party import companions, defeat, experience, record
from wildlands.campaign.places import building, fixtures, possessions, townlife
from wildlands.campaign.run import Run
from wildlands.campaign.state import HOUR, Campaign, Location, Meeting
from wildlands.campaign.story import effects, quests, reputation, run_variants, talk
from wildlands.campaign.story.head_start import HeadStart
from wildlands.campaign.travel import arrival, road, sites
from wildlands.campaign.travel.overworld import overworld
from wildlands.campaign.war import endings, invasion, rivals
from wildlands.combat.character.sheet import Sheet, physique
from wildlands.combat.ruleset import RULES
from wildlands.content.catalog import Content
from wildlands.content.kinds.people import Background, Physique, Template
from wildlands.content.kinds.places import Site, Town
from wildlands.content.kinds.tuning import CampaignTuning, GrowthTuning
from wildlands.core import stats
from wildlands.core.body import PARTS
from wildlands.core.dice import Dice
from wildlands.sim import assembly, events
from wildlands.sim.components import Actor, Hero, Identity
from wildlands.sim.events import Event
from wildlands.sim.ruleset import Act, Refused
from wildlands.sim.systems import dying, rounds

_HANDLERS: dict[type[Order], Callable[[Run, Any], Act]] = {
    orders.Travel: road.travel,
    orders.Enter: road.enter,
    orders.Leave: road.leave,
    orders.Rest: road.rest,
    orders.Address: talk.address,
    orders.Choose: talk.choose,
    orders.Farewell: talk.farewell,
    orders.Buy: trade.buy,
    orders.Sell: trade.sell,
    orders.Study: trade.study,
    orders.Ante: gambling.ante,
    orders.Bet: gambling.bet,
    orders.Raise: experience.raise_stat,
    orders.Pick: experience.pick,
    orders.Make: craft.make,
    orders.Salvage: craft.salvage,
    orders.Direct: companions.direct,
    orders.Hand: companions.hand,
    orders.Abandon: quests.abandon,
}
_IN_CONVERSATION = (orders.Choose, orders.Farewell, orders.Buy, orders.Sell, orders.Study, orders.Ante, orders.Bet)
_GEAR = ("weapon", "ammo", "magazines", "fittings", "armor", "pack")


class Start(NamedTuple):
    """Everything that the player chooses before a run."""

    seed: int
    name: str
    background: Background
    mode: Mode = "normal"
    kit: Background | None = None  # whose gear a custom character takes
    at: str | None = None  # a town, a land or the overworld, to start in at peace
    ahead: HeadStart = HeadStart()


def _hero(content: Content, start: Start) -> Template:
    role, tuning = content[Template][start.background.template], content.tuning(CampaignTuning)
    own: dict[str, object] = {"name": start.name, "proper": True, "side": tuning.side}
    own |= {"description": start.background.description}
    if start.kit:
        own |= {key: getattr(content[Template][start.kit.template], key) for key in _GEAR}
    if start.mode == "wanderer":
        limbs = {part: getattr(content[Physique][role.body], part) for part in PARTS}
        own["hp"] = {part: 6 * limb.dice + limb.bonus for part, limb in limbs.items()}
    return role.model_copy(update=own | ({"edge": 0} if start.mode == "unforgiving" else {}))


class Journey(Run):
    @classmethod
    def begin(cls, content: Content, start: Start) -> "Journey":
        tuning, region, at = content.tuning(CampaignTuning), overworld(content), start.at
        on_road = at is not None and at.casefold() == region.region.id
        named = at and (content.current_id(Town, at.casefold()) or content.current_id(Site, at.casefold()))
        cell = region.region.start if at is None or on_road or named else region.find(at)
        campaign = Campaign(
            seed=start.seed,
            name=start.name,
            background=start.background.id,
            seconds=tuning.start_hour * HOUR,
            location=Location(cell),
        )
        campaign.places.towns = {town.id: at for at, town in region.towns.items() if not town.hidden}
        campaign.mode, world = start.mode, building.roadside(content, start.seed)
        parts = assembly.character(content, RULES, _hero(content, start), Dice(start.seed, "hero"))
        hero = assembly.deploy(world, [*parts, Hero()], (0, 0))
        world.get(hero, Actor).controlled, sheet = True, world.get(hero, Sheet)
        sheet.points = max(0, content.tuning(GrowthTuning).start_points - stats.development_points(sheet.levels))
        sheet.picks = int(not sheet.perks)
        journey = cls(campaign, world)
        run_variants.draw(journey)
        for site in (site for site in content[Site].values() if site.known):
            sites.reveal(journey, site.id, quietly=True)
        if start.ahead != HeadStart():
            journey.emit(Told("This run has a head start."))
            start.ahead.give(journey)
        if at is None:
            journey._ambush(start.background)
        elif named:
            arrival.go(journey, named, None)
        elif not on_road:
            arrival.arrive(journey)
        effects.apply(journey, tuning.begins, "")
        quests.advance(journey)
        rounds.start(journey.world, first=journey.hero)
        return journey

    def _ambush(self, background: Background) -> None:
        plan = building.opening(self.content)
        world = building.build(self.content, plan, "The ambush", self.campaign.seed, self.campaign.location.cell)
        arrival.move_to(self, world, [background.unseen_at or plan.arrival])
        self.campaign.location.place_id = self.campaign.place_id
        self.campaign.places.parley_closed.append(self.campaign.place_id)
        self.campaign.places.meetings[self.campaign.place_id] = Meeting(
            world.setting.name, self.tuning.opening_xp, None
        )
        world.get(self.hero, Actor).stance = "crouched"
        for entity, _ in list(world.each(Actor)):
            if not background.unseen_at or entity == self.hero:
                assembly.rouse(world, entity, "alert")
            elif not world.hostile(entity, self.hero):
                dying.knock_out(world, entity, "gone")
        self.emit(Arrived("", background.prologue or self.tuning.prologue))

    def prepare(self, order: Order) -> Act:
        """Checks an order, rolling nothing and changing nothing. Raises `Refused`."""
        if self.campaign.conversation and not isinstance(order, _IN_CONVERSATION):
            raise Refused("Finish the conversation first.")
        return _HANDLERS[type(order)](self, order)

    def carry_out(self, order: Order) -> list[Event]:
        self.prepare(order).run()
        (rounds.start if isinstance(order, Passage) else rounds.resume)(self.world)
        happened = self.process_events(self.drain())
        endings.announce(self)
        return happened + self.drain()

    def process_events(self, happened: Sequence[Event]) -> list[Event]:
        """Takes note of what has happened on the map. Returns that, and all that comes of it."""
        record.keep(self, happened)
        return self._reckon(happened)

    def _reckon(self, happened: Sequence[Event]) -> list[Event]:
        for event in happened:
            if isinstance(event, events.ActorEvent) and event.actor in self.world:
                self._note(event)
            elif isinstance(event, events.WentOff):
                fixtures.clear_wreckage(self)
        if self.campaign.location.bound_for:
            return self._move_on(happened)
        self._count_the_field()
        rivals.watch(self)
        companions.regroup(self)
        caravans.mind_the_cart(self)
        contracts.settle(self)
        reputation.spread(self)
        townlife.keep_hours(self)
        reputation.mind_the_bounds(self)
        possessions.settle(self)
        self._move_the_story()
        if defeat.resolve_defeat(self) or self.campaign.location.bound_for:
            return self._move_on(happened)
        record.keep(self, sequel := self.drain())
        return [*happened, *sequel]

    def _move_the_story(self) -> None:
        before = self._milestones()
        quests.advance(self)
        invasion.advance(self)
        if before != self._milestones():
            quests.advance(self)
            endings.announce(self)
            rounds.resume(self.world)

    def _milestones(self) -> int:
        stages = sum(len(progress.stages) for progress in self.campaign.story.quests.values())
        return stages + len(self.campaign.war.taken)

    def _move_on(self, happened: Sequence[Event]) -> list[Event]:
        """What was done in the last place names people who are not in this one, and so is left untold."""
        if bound_for := self.campaign.location.bound_for:
            self.campaign.location.bound_for = None
            arrival.go(self, *bound_for)
        told = [event for event in (*happened, *self.drain()) if not isinstance(event, events.ActorEvent)]
        rounds.start(self.world)
        return self._reckon([*told, *self.drain()])

    def is_watchful(self) -> bool:
        """Whether even a step may matter to the campaign."""
        return bool(self.campaign.location.trespass or reputation.zones(self))

    def _note(self, event: events.ActorEvent) -> None:
        campaign, world, site = self.campaign, self.world, self.inside
        match event:
            case events.Wavered(who, "recruited") if (body := physique(world, who)).machine:
                if not body.rooted and not world.hostile(who, self.hero):
                    companions.join(self, who)
            case events.Died(who) | events.Fell(who) | events.Wavered(who, "yielded" | "fled" | "calmed" | "recruited"):
                dead = isinstance(event, events.Died)
                foe = who not in self.party and (world.hostile(who, self.hero) or isinstance(event, events.Wavered))
                if world.get(who, Identity).proper and self.id_of(who) and who != self.hero and (dead or foe):
                    campaign.story.fates[self.id_of(who)] = "dead" if dead else "beaten"
                if dead and who in campaign.location.wronged:
                    reputation.commit(
                        self, self.society.murder, None, f"the killing of {self.name_of(who)}", botched=False
                    )
            case events.Attacked(_, target, verb=verb) if campaign.place_id not in campaign.places.parley_closed:
                # The time for words is past, unless that was a silent takedown.
                campaign.places.parley_closed += [campaign.place_id] * (verb is None or world.is_up(target))
            case events.Noticed(who, other) if other in self.party and world.is_up(who):
                campaign.places.alarmed += (
                    [site.id] if isinstance(site, Site) and site.id not in campaign.places.alarmed else []
                )
                talk.challenge(self, who)

    def _count_the_field(self) -> None:
        campaign, site = self.campaign, self.inside
        meeting = None if campaign.location.travelling else campaign.places.meetings.get(campaign.place_id)
        if not (meeting or (isinstance(site, Site) and site.id not in campaign.places.cleared)):
            return
        quiet = not self.world.enemies_of(self.hero)
        if meeting and (quiet or (meeting.hoard and meeting.hoard not in self.world)):
            paid_off = any(
                who.state == "up" and who.side == self.society.bystanders for _, who in self.world.each(Actor)
            )
            if meeting.xp and not paid_off:
                experience.earn(self, meeting.xp, meeting.name)
            if meeting.baggage and not paid_off:
                invasion.raid(self, meeting.name)
            meeting.xp, meeting.hoard, meeting.baggage = 0, None, False
            if quiet:
                del campaign.places.meetings[campaign.place_id]
            if quiet and not paid_off:
                contracts.rout(self, campaign.location.cell)
        if isinstance(site, Site) and quiet and site.id not in campaign.places.cleared:
            campaign.places.cleared.append(site.id)
