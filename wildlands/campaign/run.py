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
        self.economy = campaign.commerce.economy = campaign.commerce.economy or markets.begin(
            self.content, campaign.seed
        )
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
        return self.town_or_site(self.campaign.place_id)

    @property
    def is_below(self) -> bool:
        """Whether the party is in a site that lies within another place, such as a cellar."""
        return isinstance(self.place, Site) and bool(self.place.within)

    def town_or_site(self, place_id: str) -> Town | Site | None:
        """The entry behind a place's id. A stretch of the wilds has none."""
        return self.content[Site].get(place_id) or self.content[Town].get(place_id)

    @property
    def towns(self) -> dict[Point, Town]:
        """Those on the party's map."""
        return {cell: town for cell, town in self.region.towns.items() if town.id in self.campaign.places.towns}

    def holder(self, town: Town) -> str:
        """The faction that it answers to today."""
        return self.war.side if town.id in self.campaign.war.taken else town.allegiance

    def cell_of(self, place: str) -> Point | None:
        outer = outermost(self.content, place)
        return self.campaign.places.towns.get(outer) or self.campaign.places.sites.get(outer)

    @property
    def inside(self) -> Town | Site | None:
        return None if self.campaign.location.travelling else self.place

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
