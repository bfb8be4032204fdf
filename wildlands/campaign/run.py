"""A run in progress: the campaign, and the one world that the party is in."""

from wildlands.campaign.economy import markets
from wildlands.campaign.state import Campaign, Caravan
from wildlands.campaign.travel import weather
from wildlands.campaign.travel.overworld import overworld
from wildlands.content.kinds.places import Site, Town, outermost
from wildlands.content.kinds.tuning import CampaignTuning, EconomyTuning, SocietyTuning
from wildlands.content.kinds.war import WarTuning
from wildlands.core.grid.points import Point
from wildlands.sim import kit as kits
from wildlands.sim.components import Actor, Entity, Follower, Hero, Identity, Kit
from wildlands.sim.events import Event
from wildlands.sim.world import World


class Run:
    """On the overworld, that world is a single tile of roadside."""

    def __init__(self, campaign: Campaign, world: World) -> None:
        self.campaign = campaign
        self.world = world
        self.content = world.content
        self.region = overworld(self.content)
        self.tuning = self.content.tuning(CampaignTuning)
        self.society = self.content.tuning(SocietyTuning)
        self.trade = self.content.tuning(EconomyTuning)
        self.war = self.content.tuning(WarTuning)
        self.economy = campaign.economy = campaign.economy or markets.begin(self.content, campaign.seed)
        self.arrivals: list[Caravan] = []  # not yet reckoned with
        self._events: list[Event] = []

    @property
    def hero(self) -> Entity:
        return next(iter(self.world.each(Hero)))[0]

    @property
    def party(self) -> list[Entity]:
        """The hero first. The dead are not of it."""
        followers = (e for e, _ in self.world.each(Follower) if self.world.get(e, Actor).state != "dead")
        return [self.hero, *followers]

    @property
    def place(self) -> Town | Site | None:
        """That the party is in, or at the gate of."""
        id = self.campaign.key
        return self.content[Site].get(id) or self.content[Town].get(id)

    @property
    def towns(self) -> dict[Point, Town]:
        """Those on the party's map."""
        return {cell: town for cell, town in self.region.towns.items() if town.id in self.campaign.towns}

    def holder(self, town: Town) -> str:
        """The faction that it answers to today."""
        return self.war.side if town.id in self.campaign.war.taken else town.allegiance

    def cell_of(self, place: str) -> Point | None:
        outer = outermost(self.content, place)
        return self.campaign.towns.get(outer) or self.campaign.sites.get(outer)

    @property
    def inside(self) -> Town | Site | None:
        return None if self.campaign.travelling else self.place

    def id_of(self, entity: Entity) -> str:
        return self.world.get(entity, Identity).template

    def name_of(self, entity: Entity) -> str:
        return self.world.get(entity, Identity).name

    def carried(self, id: str) -> int:
        return sum(kits.count(self.world.get(member, Kit), id) for member in self.party)

    def emit(self, event: Event) -> None:
        self._events += [*self.world.drain(), event]

    def drain(self) -> list[Event]:
        events, self._events = self._events, []
        return events + self.world.drain()

    def pass_time(self, seconds: float) -> None:
        self.campaign.seconds += round(seconds)
        self.arrivals += markets.advance(self.content, self.economy, self.campaign.seed, self.campaign.seconds)
        setting = self.world.setting
        setting.time, setting.rain = weather.light_and_rain(self.campaign.seed, self.campaign.seconds, self.tuning)
        if isinstance(site := self.inside, Site) and site.light:
            setting.time, setting.rain = site.light, False
