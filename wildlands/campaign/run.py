"""A run in progress: the campaign, and the one world that the party is in."""

from wildlands.campaign.economy import markets
from wildlands.campaign.events import Ailed
from wildlands.campaign.state import Campaign, Caravan
from wildlands.campaign.travel import weather
from wildlands.campaign.travel.overworld import overworld
from wildlands.combat.character.components import Body
from wildlands.combat.effects import statuses
from wildlands.combat.wounds import course
from wildlands.content.kinds.places import Site, Town, outermost
from wildlands.content.kinds.tuning import CampaignTuning, EconomyTuning, FireTuning, SocietyTuning
from wildlands.content.kinds.war import WarTuning
from wildlands.core.grid.points import Point, distance
from wildlands.sim import kit as kits
from wildlands.sim.components import Actor, Entity, Fire, Follower, Hero, Identity, Kit, Statuses
from wildlands.sim.events import Event
from wildlands.sim.systems import rounds
from wildlands.sim.world import World

_LONGEST_FIRE = 1800  # seconds: when so long goes by at a stroke, whatever was burning has burnt out


class Run:
    """What every rule of the campaign is handed. On the overworld, its world is a single tile of roadside."""

    def __init__(self, campaign: Campaign, world: World) -> None:
        self.campaign = campaign
        self.world = world
        self.content = world.content
        self.region = overworld(self.content)

        # These four are the designer's numbers. What changes during a run is in `campaign`.
        self.tuning = self.content.tuning(CampaignTuning)
        self.society = self.content.tuning(SocietyTuning)
        self.trade = self.content.tuning(EconomyTuning)
        self.war = self.content.tuning(WarTuning)

        if campaign.commerce.economy is None:
            campaign.commerce.economy = markets.begin(self.content, campaign.seed)
        self.economy = campaign.commerce.economy
        self.arrivals: list[Caravan] = []  # those that have reached a town, and have yet to tell their news
        self._events: list[Event] = []

    @property
    def hero(self) -> Entity:
        """The player's own character. An entity is good only in one world, so do not keep it across a move."""
        hero, _ = next(iter(self.world.each(Hero)))
        return hero

    @property
    def followers(self) -> list[Entity]:
        """Everyone alive who goes with the hero, whether a companion or not."""
        world = self.world
        return [entity for entity, _ in world.each(Follower) if world.get(entity, Actor).state != "dead"]

    @property
    def party(self) -> list[Entity]:
        """The hero, and then the followers."""
        return [self.hero, *self.followers]

    @property
    def acting(self) -> Entity:
        """Whoever's turn it is, and so who speaks for the party. Between turns, it is the hero."""
        return rounds.current(self.world) or self.hero

    @property
    def place(self) -> Town | Site | None:
        """The town or the site that the party is in, or at the gate of."""
        return self.town_or_site(self.campaign.place_id)

    @property
    def inside(self) -> Town | Site | None:
        """The town or the site that the party is in. There is none on the overworld, even at a gate."""
        return None if self.campaign.location.travelling else self.place

    @property
    def is_below(self) -> bool:
        """Whether the party is in a site that lies within another place, such as a cellar."""
        return isinstance(self.place, Site) and bool(self.place.within)

    @property
    def towns(self) -> dict[Point, Town]:
        """The towns on the party's map, by cell."""
        known = self.campaign.places.towns
        return {cell: town for cell, town in self.region.towns.items() if town.id in known}

    @property
    def nearest_town(self) -> Town:
        """The town whose country the party is in. It is never a hidden one, while there is any other."""
        here = self.campaign.location.cell
        towns = self.region.towns
        return towns[min(towns, key=lambda cell: (towns[cell].hidden, distance(cell, here)))]

    def town_or_site(self, place_id: str) -> Town | Site | None:
        """The entry behind a place's id. A stretch of the wilds has none."""
        return self.content[Site].get(place_id) or self.content[Town].get(place_id)

    def town_name(self, town_id: str) -> str:
        """What the player knows a town as."""
        return self.content[Town][town_id].name

    def holder(self, town: Town) -> str:
        """The faction that a town answers to today, which is the army's once it has been taken."""
        return self.war.side if town.id in self.campaign.war.taken else town.allegiance

    def cell_of(self, place: str) -> Point | None:
        """The cell from which a town or a site is reached. None if it is not on the party's map."""
        outer = outermost(self.content, place)
        known = self.campaign.places
        return known.towns.get(outer) or known.sites.get(outer)

    def remoteness(self, cell: Point) -> int:
        """How far a cell is from gentle country, in cells. Bands and ruins grow worse with it."""
        return self.region.remoteness(cell, self.campaign.places.home)

    def id_of(self, entity: Entity) -> str:
        """The id of the template or the fixture that an entity was made from. The story knows them by this."""
        return self.world.get(entity, Identity).template

    def name_of(self, entity: Entity) -> str:
        """What the log calls an entity."""
        return self.world.get(entity, Identity).name

    def carried(self, item_id: str) -> int:
        """How many of a thing the whole party has."""
        return sum(kits.count(self.world.get(member, Kit), item_id) for member in self.party)

    def emit(self, event: Event) -> None:
        """Queues an event of the campaign, behind whatever has happened on the map so far."""
        self._events += self.world.drain()
        self._events.append(event)

    def drain(self) -> list[Event]:
        """Takes every queued event, the map's and the campaign's, in the order that they happened."""
        events = self._events + self.world.drain()
        self._events = []
        return events

    def pass_time(self, seconds: float) -> None:
        """Lets time go by that is not played out in rounds, such as a journey. Statuses run their course in it."""
        self.endure_statuses(seconds)
        self.move_clock(seconds)

    def endure_statuses(self, seconds: float) -> None:
        """Plays out everyone's statuses for so long, and tells what came of the party's. They never kill."""
        world = self.world
        rounds = int(seconds // world.tuning.round_seconds)
        if not rounds:
            return
        for person, _ in list(world.each(Statuses)):
            had = statuses.names(world, person)
            hp_before = sum(world.get(person, Body).hp)
            course.run(world, person, rounds)
            if person in self.party:
                self.tell_of_statuses(person, had, max(0, hp_before - sum(world.get(person, Body).hp)))

    def tell_of_statuses(self, member: Entity, had: list[str], hp_lost: int = 0) -> None:
        """Tells how a member's statuses have changed since they `had` these, if they have."""
        has = statuses.names(self.world, member)
        ended = tuple(name for name in had if name not in has)
        if hp_lost or has != had:
            name = "" if member == self.hero else self.name_of(member)
            self.emit(Ailed(name, ended, tuple(has), hp_lost))

    def move_clock(self, seconds: float) -> None:
        """Moves the clock on, and with it the caravans, the light and the weather."""
        campaign = self.campaign
        campaign.seconds += round(seconds)
        home = campaign.places.home
        self.arrivals += markets.advance(self.content, self.economy, campaign.seed, campaign.seconds, home)

        setting = self.world.setting
        place = self.inside
        notes = campaign.floor_notes
        light = notes.light if notes else None
        if isinstance(place, Site) and place.light:
            light = place.light
        if light:
            setting.time = light
            setting.rain = False
            setting.wind = None
        else:
            setting.time, setting.rain = weather.light_and_rain(campaign.seed, campaign.seconds, self.tuning)
            # It holds while anything burns, so that the tiles that are marked are the ones that can catch.
            if not self.world.each(Fire):
                setting.wind = weather.wind(campaign.seed, campaign.seconds, self.content.tuning(FireTuning))
