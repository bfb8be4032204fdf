"""The view's role-playing half: conversations, the journal, shops, the party and growth."""

from functools import cached_property
from typing import NamedTuple

from wildlands.campaign.economy import caravans, contracts, craft, gambling, markets, trade
from wildlands.campaign.journey import Journey
from wildlands.campaign.party import experience, rest_plans, resting
from wildlands.campaign.story import checks, offers, quests, reputation
from wildlands.campaign.story.checks import Attempt
from wildlands.campaign.story.conditions import holds, key_holds, whose
from wildlands.campaign.travel import road
from wildlands.campaign.war import march
from wildlands.combat.character import fatigue, level_previews
from wildlands.combat.character.sheet import Sheet
from wildlands.content.kinds.arts import Technique
from wildlands.content.kinds.gear import find_gear
from wildlands.content.kinds.growth import Recipe
from wildlands.content.kinds.people import Archetype, Companion
from wildlands.content.kinds.places import Site, Town, Zone
from wildlands.content.kinds.script import Condition
from wildlands.content.kinds.sides import Band, Faction
from wildlands.content.kinds.trade import Gambler, Good, Shop
from wildlands.content.kinds.tuning import GrowthTuning
from wildlands.core.grid.paths import Reach
from wildlands.core.grid.points import Point
from wildlands.sim.components import Actor, Entity, Follower, Identity, Item
from wildlands.sim.rows import Row
from wildlands.sim.systems import detection


class Ware(NamedTuple):
    id: str
    left: int
    lot: int  # how many are bought at a time
    price: int  # of a lot
    dearness: float


class Way(NamedTuple):
    path: list[Point]
    minutes: int
    risk: float  # of meeting a band


class Course(NamedTuple):
    name: str
    description: str
    price: int


class Member(NamedTuple):
    id: Entity
    commanded: bool
    waiting: bool
    loyalty: int | None  # None for someone who is only being escorted
    loyal_to: str


class Growth(NamedTuple):
    level: int
    xp: int
    next_level: int | None
    points: int
    picks: int
    levels: dict[str, int]
    mastery: dict[str, int]
    perks: list[str]


_LOT = 10  # rounds
_MASTERY = "Each rank swaps the lowest die of every roll in this stat for one of 5 to 10, if that is higher."


class Wager(NamedTuple):
    gambler: Gambler
    purse: int
    stake: int
    ours: list[int | None]  # None for a die that is hidden, or still to be rolled
    theirs: list[int | None]
    raised: bool
    chances: tuple[float, float] | None  # to win, and to lose
    verdict: str


class Story:
    def __init__(self, run: Journey) -> None:
        self._run = run
        self.hero, self.money_id = run.hero, run.society.money
        self.conversation = run.campaign.conversation
        self.place, self.inside = run.place, run.inside

    @property
    def money(self) -> int:
        return self._run.carried(self._run.society.money)

    @property
    def currency(self) -> str:
        return find_gear(self._run.content, self._run.society.money).name

    def is_in(self, place: str) -> bool:
        return self._run.inside is not None and self._run.inside.name == place

    @property
    def is_below(self) -> bool:
        return self._run.is_below

    def name(self, entity: Entity) -> str:
        return self._run.name_of(entity)

    def id_of(self, entity: Entity) -> str:
        return self._run.id_of(entity)

    def holds(self, when: Condition | None, key: str | None = None) -> bool:
        """Or only that key of it."""
        return key_holds(self._run, when, key) if when and key else holds(self._run, when)

    def is_enemy(self, side: str) -> bool:
        return side in self._run.world.setting.enemies[self._run.tuning.side]

    def is_lost(self, person: str) -> bool:
        return quests.is_lost(self._run, person)

    def chance(self, stat: str, need: int, dice: int = 0) -> float:
        """Of a check, by whoever of the party is best at it."""
        return checks.attempt(self._run, stat, need, dice).chance

    def load(self, member: Entity) -> tuple[float, int]:
        """The kilograms that they carry, and how many they can without slowing."""
        return fatigue.load(self._run.world, member)

    def levels(self, member: Entity) -> dict[str, int]:
        return self._run.world.get(member, Sheet).levels

    def is_mark(self, entity: Entity) -> bool:
        return offers.is_mark(self._run, entity)

    def scene(self) -> offers.Scene:
        return offers.scene(self._run)

    def journal(self) -> list[quests.Page]:
        return quests.journal(self._run)

    def board(self) -> list[tuple[str, quests.Page]]:
        """The contracts that are being offered, in the order of the scene's offers, each with its kind."""
        run = self._run
        work = contracts.on_offer(run) if run.campaign.conversation and run.campaign.conversation.board else []
        return [(each.kind, quests.contract_page(run, each, number)) for number, each in enumerate(work)]

    @property
    def towns(self) -> dict[Point, Town]:
        return self._run.towns

    def traffic(self) -> dict[Point, str]:
        """The caravans in sight."""
        run, towns = self._run, self._run.content[Town]
        return {
            cell: f"{caravans.cargo(run.content, caravan)} for {towns[caravan.destination].name}"
            for cell, caravan in caravans.in_sight(run).items()
        }

    def lairs(self) -> dict[Point, str]:
        """And the army's baggage, while it can be raided."""
        run = self._run
        baggage = {march.cell(run): run.content[Band][run.war.baggage].name} if march.can_be_raided(run) else {}
        return {lair.cell: f"{lair.chief}'s camp" for lair in caravans.known_lairs(run)} | baggage

    def zones(self) -> list[Zone]:
        return reputation.zones(self._run)

    def is_deadly(self, cell: Point) -> bool:
        return self._run.region.holds(cell) and road.is_exposed(self._run, cell)

    def way_to(self, goal: Point) -> Way | None:
        run = self._run
        path, seconds, quiet = self._routes.path_to(goal), run.campaign.seconds, 1.0
        lairs = self.lairs()
        for cell in path:
            seconds += round(road.crossing(run, cell, seconds))
            quiet *= (
                1
                if cell in run.towns or cell in run.campaign.places.sites.values()
                else 1 - run.region.land(cell).danger
            )
            quiet *= cell not in lairs
        return Way(path, (seconds - run.campaign.seconds) // 60, 1 - quiet) if path else None

    @property
    def hours_until_morning(self) -> int:
        return resting.until_morning(self._run)

    def full_rest(self) -> rest_plans.RestPlan:
        return rest_plans.full_rest(self._run)

    def rest_until_healed(self) -> rest_plans.RestPlan:
        return rest_plans.until_healed(self._run)

    def minutes_to(self, goal: Point) -> int | None:
        """At a plain pace."""
        return self._routes.cost(goal)

    @cached_property
    def _routes(self) -> Reach:
        return road.routes(self._run)

    def sites(self) -> dict[Point, Site]:
        return {cell: self._run.content[Site][id] for id, cell in self._run.campaign.places.sites.items()}

    def standings(self) -> list[Row]:
        content, standing = self._run.content, self._run.campaign.story.standing
        return [
            Row((content[Town].get(id) or content[Faction][id]).name, f"{n:+}", n < 0)
            for id, n in standing.items()
            if n
        ]

    def directory(self) -> dict[Entity, tuple[str, Identity, Point]]:
        """People with something to say. In a town, anyone will tell you where they are; elsewhere you must see them,
        or have been sent to them.
        """
        run, world = self._run, self._run.world
        people = [e for e, actor in world.each(Actor) if actor.state == "up" and e not in run.party]
        if not isinstance(run.inside, Town):
            seen = {e for e in people if detection.in_view(world, self.hero, e, world.where(e))}
            wanted = {page.person for page in self.journal() if page.state == "open"}
            people = [e for e in people if e in seen or run.id_of(e) in wanted]
        peaceful = (e for e in people if not world.hostile(e, self.hero))
        return {e: (run.id_of(e), world.get(e, Identity), world.where(e)) for e in peaceful if self.has_own_talk(e)}

    def has_own_talk(self, entity: Entity) -> bool:
        """More than anyone in the street would say."""
        run = self._run
        speaks = run.content[Archetype][run.world.get(entity, Actor).ai].surrenders and entity not in run.party
        return speaks and bool(offers.talks(run, entity, [run.id_of(entity)]))

    def wager(self) -> Wager:
        """Only at a game of poker dice."""
        run, table = self._run, self.conversation and self.conversation.table
        assert table
        gambler = run.content[Gambler][table.gambler]
        theirs = [face if n or table.shown else None for n, face in enumerate(table.theirs)]
        return Wager(
            gambler,
            gambling.purse(run, gambler),
            table.stake,
            [*table.ours, *[None] * (gambling.own_dice(run) - len(table.ours))],
            [*theirs, *[None] * (gambler.dice - len(theirs))],
            table.raised,
            gambling.chances(run) if table.stake else None,
            table.verdict,
        )

    @property
    def shop(self) -> Shop:
        return trade.open_shop(self._run)

    def wares(self) -> list[Ware]:
        run, found = self._run, []
        for id, count in trade.stock(run).items():
            gear = find_gear(run.content, id)
            lot = min(count, _LOT if gear.kind == "ammo" else 1)
            own = markets.price_factor(run.content, run.economy, whose(run, "here") or "", id)
            dearness = own if id in run.content[Good] else trade.scarcity(run, gear)
            found.append(Ware(id, count, lot, trade.asking(run, gear, lot), dearness))
        return found

    def best_markets(self, good: str) -> list[Row]:
        return [Row(town, str(price)) for town, price in trade.best_markets(self._run, good)]

    def offer_for(self, item: Item) -> tuple[int, int]:
        """How many would be sold at a time, and for what."""
        lot = min(item.count, _LOT if item.kind == "ammo" else 1)
        return lot, trade.offering(self._run, item, lot)

    def terms(self, *, selling: bool = False) -> str:
        run = self._run
        standing = reputation.standing_in(run, whose(run, "here"))
        levy = f" The army adds {trade.levy(run) - 1:.0%}." * (trade.levy(run) > 1)
        terms = trade.terms(run)
        share = f"You get {terms.selling:.0%}" if selling else f"You pay {terms.buying:.0%}"
        words = f"{share} of the town's price (Negotiation; standing {standing:+}).{levy * (not selling)}"
        if self.shop.market and (banned := trade.forbidden(run, run.inside)):
            words += f" Contraband here: {', '.join(good.name for good in banned)}."
        return words

    def courses(self) -> list[Course]:
        subjects = ((lesson, *trade.subject(self._run, lesson)) for lesson in trade.lessons(self._run))
        return [
            Course(
                name,
                matter.description if isinstance(matter, Technique) else _MASTERY,
                trade.fee(self._run, lesson.price),
            )
            for lesson, name, matter in subjects
        ]

    def recipes(self) -> list[tuple[Recipe, Attempt]]:
        return [(recipe, craft.attempt(self._run, recipe)) for recipe in self._run.content[Recipe].values()]

    def carried(self, id: str) -> int:
        return self._run.carried(id)

    def members(self) -> list[Member]:
        run, found = self._run, []
        for entity in run.party[1:]:
            follower, companion = run.world.get(entity, Follower), run.content[Companion].get(run.id_of(entity))
            loyalty = run.campaign.party.loyalty.get(companion.id, 0) if companion else None
            cause = companion and companion.loyal_to
            loyal_to = (run.content[Town].get(cause) or run.content[Faction][cause]).name if cause else ""
            found.append(Member(entity, follower.commanded, follower.waiting, loyalty, loyal_to))
        return found

    def growth(self) -> Growth:
        run, sheet = self._run, self._run.world.get(self.hero, Sheet)
        bar = experience.needed(run.content.tuning(GrowthTuning), sheet.level + 1)
        return Growth(
            sheet.level, run.campaign.party.xp, bar, sheet.points, sheet.picks, sheet.levels, sheet.mastery, sheet.perks
        )

    def prospects(self, stat: str) -> list[Row]:
        """What one more level would change."""
        return level_previews.of_raising(self._run.world, self.hero, stat)
