"""The hero's way through the Oasis: travelling, entering and leaving places, resting and meeting bands."""

from wildlands.campaign import places, weather
from wildlands.campaign.orders import Arrived, Enter, Leave, Left, Met, Operated, Order, Reached, Rest, Rested, Travel
from wildlands.campaign.overworld import overworld
from wildlands.campaign.state import DAY, HOUR, Campaign
from wildlands.content.catalog import Content
from wildlands.content.people import Background, Band, Template
from wildlands.content.tuning import CampaignTuning
from wildlands.grid.points import DIRECTIONS, Point, add, distance, octant
from wildlands.rules import check
from wildlands.rules.dice import Dice
from wildlands.rulesets.sten import RULES, medicine
from wildlands.rulesets.sten.sheet import pool
from wildlands.sim import assembly
from wildlands.sim.components import Actor, Entity, Mind
from wildlands.sim.events import Event
from wildlands.sim.ruleset import Refused
from wildlands.sim.systems import alarm, movement, rounds, wounds
from wildlands.sim.world import World

_DAWN = 7 * HOUR


class Journey:
    """Owns the campaign, and the one world that the hero is in. On the overworld that is a single tile of roadside."""

    def __init__(self, campaign: Campaign, world: World) -> None:
        self.campaign = campaign
        self.world = world
        self.content = world.content
        self.region = overworld(self.content)
        self.tuning = self.content.tuning(CampaignTuning)
        self._events: list[Event] = []

    @classmethod
    def begin(cls, content: Content, seed: int, background: Background, name: str, at: str | None) -> "Journey":
        """A new run: in the opening ambush, or at peace `at` a town, a land or the overworld."""
        tuning, region = content.tuning(CampaignTuning), overworld(content)
        on_road = at is not None and at.casefold() == region.region.id
        cell = region.region.start if at is None or on_road else region.find(at)
        campaign = Campaign(seed, name, background.id, cell, tuning.start_hour * HOUR, travelling=True)
        own = {"name": name, "proper": True, "side": tuning.side, "description": background.description}
        role = content[Template][background.template].model_copy(update=own)
        world = places.roadside(content, seed)
        hero = assembly.deploy(world, assembly.character(content, RULES, role, Dice(seed, "hero")), (0, 0))
        world.get(hero, Actor).controlled = True
        journey = cls(campaign, world)
        if at is None:
            journey._ambush()
        elif not on_road:
            journey._arrive()
        journey.pass_rounds(0)
        rounds.start(journey.world, first=journey.hero)
        return journey

    @property
    def hero(self) -> Entity:
        return next(entity for entity, actor in self.world.each(Actor) if actor.controlled)

    def drain(self) -> list[Event]:
        events, self._events = self._events, []
        return events + self.world.drain()

    def check(self, order: Order) -> None:
        """Raises `Refused`."""
        world, travelling = self.world, self.campaign.travelling
        if isinstance(order, Travel | Enter) and not travelling:
            raise Refused("Leave this place first.")
        match order:
            case Travel(direction):
                cell = add(self.campaign.cell, direction)
                if direction not in DIRECTIONS or not self.region.holds(cell):
                    raise Refused(f"{self.region.region.name} ends here.")
                if self.region.land(cell).minutes is None:
                    raise Refused(f"There is no way across the {self.region.land(cell).name}.")
            case Leave() if travelling:
                raise Refused("You are already on the way.")
            case Leave() if world.clock.fighting:
                x, y = here = world.where(self.hero)
                if 0 < x < world.terrain.width - 1 and 0 < y < world.terrain.height - 1:
                    raise Refused("Not with enemies about. To flee, walk off the edge of the map.")
                if movement.holders(world, self.hero, here, (-9, -9)):
                    raise Refused("Break away from the enemy beside you first.")
            case Rest() if world.clock.fighting:
                raise Refused("You cannot rest with enemies about.")
            case Rest() if medicine.needs_aid(world, self.hero):
                raise Refused("You are bleeding. Bind the wound first.")

    def carry_out(self, order: Order) -> list[Event]:
        self.check(order)
        match order:
            case Travel(direction):
                self._travel(add(self.campaign.cell, direction))
            case Enter():
                self._enter()
            case Leave():
                self._leave()
            case Rest():
                self._rest()
        self.pass_rounds(0)
        rounds.start(self.world)
        return self.drain()

    def pass_rounds(self, count: int) -> None:
        self.campaign.seconds += count * self.world.tuning.round_seconds
        weather.set_sky(self.world.setting, self.campaign, self.tuning)

    def settle_fate(self) -> None:
        """A hero who is down when the fighting stops is at the mercy of whoever holds the field."""
        world, hero = self.world, self.hero
        fallen = world.get(hero, Actor).state == "down" and not world.clock.fighting
        if fallen and any(world.get(enemy, Mind).alertness != "unaware" for enemy in world.enemies_of(hero)):
            wounds.die(world, hero)

    def _move_to(self, world: World, point: Point) -> None:
        components = assembly.withdraw(self.world, self.hero)
        if not self.campaign.travelling:
            places.put_by(self.campaign, self.world)
        self.world = world
        world.get(assembly.deploy(world, components, point), Actor).stance = "standing"

    def _ambush(self) -> None:
        plan = places.opening(self.content)
        world = places.build(self.content, plan, "The ambush", self.campaign.seed, self.campaign.cell)
        self._move_to(world, plan.arrival)
        self.campaign.travelling = False
        world.get(self.hero, Actor).stance = "crouched"
        for entity, _ in world.each(Actor):
            assembly.rouse(world, entity, "alert")
        self._events.append(Arrived("", self.tuning.prologue))

    def _arrive(self) -> bool:
        """Returns whether the place is new."""
        campaign, town = self.campaign, self.region.towns.get(self.campaign.cell)
        new = campaign.key not in campaign.places
        self._move_to(*places.take_up(self.content, campaign))
        campaign.travelling = False
        if town and town.id not in campaign.towns_seen:
            campaign.towns_seen.append(town.id)
        self._events.append(Arrived(self.world.setting.name, town.description if town and new else ""))
        return new

    def _enter(self) -> None:
        dice = self.campaign.dice()
        if self._arrive() and (band := self._draw_band(dice, self.tuning.occupied)):
            self._meet(band, dice, forewarned=True)

    def _leave(self) -> None:
        fled, name = self.world.clock.fighting, self.world.setting.name
        lost = medicine.clot(self.world, self.hero)
        self._move_to(places.roadside(self.content, self.campaign.dice().d(2**53)), (0, 0))
        self.campaign.travelling = True
        self._events.append(Left(name, fled, lost))

    def _travel(self, cell: Point) -> None:
        self.campaign.cell = cell
        self.campaign.seconds += 60 * (self.region.land(cell).minutes or 0)
        dice = self.campaign.dice()
        if cell in self.region.towns:
            self._events.append(Reached(self.region.towns[cell].name))
        elif band := self._draw_band(dice, 1):
            tracked = check.roll(dice, pool(self.world, self.hero, "outdoorsman")).against(self.tuning.tracking_need)
            self._arrive()
            self._meet(band, dice, forewarned=tracked is not None)

    def _rest(self) -> None:
        campaign, world, hero = self.campaign, self.world, self.hero
        town, dice = self.region.towns.get(campaign.cell), campaign.dice()
        prowlers = world.enemies_of(hero)
        band = None if prowlers else self._draw_band(dice, self.tuning.camp_danger)
        hours, edge = self.tuning.rest_hours, 0
        if prowlers or band:
            hours = dice.between(1, max(1, hours // 2))
        elif town:
            hours += (_DAWN - campaign.seconds - hours * HOUR) % DAY // HOUR
            edge = medicine.restore_edge(world, hero)
            operations = medicine.operate(world, hero, town.doctor, dice) if town.doctor else {}
            self._events += [Operated(part, saved) for part, saved in operations.items()]
        campaign.seconds += hours * HOUR
        healed = medicine.rest(world, hero, hours, town.doctor if town else 0)
        self._events.append(Rested(hours, healed, edge, disturbed=bool(prowlers or band)))
        for prowler in prowlers:
            alarm.suspect(world, prowler, hero, world.where(hero))
        if band:
            if campaign.travelling:
                self._arrive()
            self._meet(band, dice, forewarned=False)

    def _draw_band(self, dice: Dice, times: float) -> Band | None:
        cell, bands = self.campaign.cell, self.content[Band]
        land, away = self.region.land(cell), distance(cell, self.region.region.start)
        here = {id: weight for id, weight in land.bands.items() if bands[id].from_distance <= away}
        if cell in self.region.towns or not here or not dice.chance(land.danger * times):
            return None
        return bands[dice.weighted(here)]

    def _meet(self, band: Band, dice: Dice, *, forewarned: bool) -> None:
        world, here = self.world, self.world.where(self.hero)
        self.pass_rounds(0)
        members = places.add_band(world, band, here, dice, encamped=forewarned)
        for member in () if forewarned else members:
            alarm.suspect(world, member, self.hero, here)
        if members:
            self._events.append(Met(band.sign, band.name, octant(here, world.where(members[0])), forewarned))
