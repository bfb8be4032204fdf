"""The view's role-playing half: conversations, the journal, shops, the party and growth."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from wildlands.campaign.company import bonds, lodgings
from wildlands.campaign.economy import caravans, contracts, craft, gambling, handloading, markets, trade
from wildlands.campaign.generated import anchors, delves, stairs
from wildlands.campaign.journey import Journey
from wildlands.campaign.party import experience, rest_plans, resting
from wildlands.campaign.story import checks, offers, quests, reputation
from wildlands.campaign.story.checks import Attempt
from wildlands.campaign.story.conditions import holds, key_holds, whose
from wildlands.campaign.travel import road
from wildlands.campaign.war import march
from wildlands.combat.character import advancement, fatigue, level_previews
from wildlands.combat.character.components import Sheet
from wildlands.content.kinds.arts import Technique
from wildlands.content.kinds.gear import Caliber, find_gear
from wildlands.content.kinds.growth import Recipe
from wildlands.content.kinds.people import Archetype, Companion, Template
from wildlands.content.kinds.places import Site, Town, Zone
from wildlands.content.kinds.script import Condition
from wildlands.content.kinds.sides import Band, Faction
from wildlands.content.kinds.story import Quest
from wildlands.content.kinds.trade import Gambler, Good, Shop
from wildlands.content.kinds.tuning import GrowthTuning
from wildlands.core.grid.paths import Reach
from wildlands.core.grid.points import Mask, Point
from wildlands.sim.components import Actor, Entity, Follower, Identity, Item
from wildlands.sim.party import standing_orders
from wildlands.sim.rows import Row
from wildlands.sim.systems import detection
from wildlands.sim.world import UNCHARTED

_AMMO_LOT = 10  # rounds that are bought or sold at a time
_MASTERY = "Each rank swaps the lowest die of every roll in this stat for one of 5 to 10, if that is higher."


class Ware(NamedTuple):
    """One line of a shop's stock."""

    id: str
    left: int
    lot: int  # how many are bought at a time
    price: int  # of a lot
    dearness: float


class Way(NamedTuple):
    """A route across the overworld."""

    path: list[Point]
    minutes: int
    risk: float  # of meeting a band


class Course(NamedTuple):
    """A lesson that a teacher offers, with its fee."""

    name: str
    description: str
    price: int


class Member(NamedTuple):
    """Someone who travels with the hero."""

    id: Entity
    commanded: bool
    waiting: bool
    loyalty: int | None  # None for someone who is only being escorted
    loyal_to: str
    friends: tuple[str, ...] = ()  # the names of those in the party whom they like
    irritants: tuple[str, ...] = ()  # and of those with whom they bicker


class Hireling(NamedTuple):
    """A companion who has yet to join."""

    id: str
    name: str
    role: str
    town: str  # its name
    word: str  # how to find them


class Growth(NamedTuple):
    """The hero's level, with the stat points and perk picks that are still to be spent."""

    level: int
    xp: int
    next_level: int | None
    points: int
    picks: int
    levels: dict[str, int]
    mastery: dict[str, int]
    perks: list[str]
    offer: list[str]  # the perks to choose from
    waiting: dict[str, int]  # each stat that cannot rise yet, with the character level at which it can


class Wager(NamedTuple):
    """A game of poker dice, as the player sees it."""

    gambler: Gambler
    purse: int
    stake: int
    ours: list[int | None]  # None for a die that is hidden, or still to be rolled
    theirs: list[int | None]
    raised: bool
    chances: tuple[float, float] | None  # to win, and to lose
    verdict: str


def _lot_size(kind: str, available: int) -> int:
    return min(available, _AMMO_LOT if kind == "ammo" else 1)


def _padded(faces: Sequence[int | None], dice: int) -> list[int | None]:
    """Returns the faces that have been rolled, and None for each die that has not."""
    return [*faces, *[None] * (dice - len(faces))]


class Story:
    """Answers the screens' questions about a campaign. Like the `View` that makes it, it is good for one frame."""

    def __init__(self, run: Journey) -> None:
        self._run = run
        self.hero = run.hero
        self.money_id = run.society.money
        self.conversation = run.campaign.conversation
        self.place = run.place
        self.inside = run.inside

    @property
    def money(self) -> int:
        """How much money the whole party carries."""
        return self._run.carried(self._run.society.money)

    @property
    def currency(self) -> str:
        """What the money is called."""
        return find_gear(self._run.content, self._run.society.money).name

    def is_in(self, place: str) -> bool:
        """Says whether the party is inside the town or site of this name, which is not its id."""
        return self._run.inside is not None and self._run.inside.name == place

    @property
    def is_below(self) -> bool:
        """Whether the party is in a site that lies within another place, such as a cellar."""
        return self._run.is_below

    def name(self, entity: Entity) -> str:
        """Returns what the story calls someone."""
        return self._run.name_of(entity)

    def id_of(self, entity: Entity) -> str:
        """Returns the id of the template that someone was made from, by which the data refers to them."""
        return self._run.id_of(entity)

    def holds(self, when: Condition | None, key: str | None = None) -> bool:
        """Says whether a condition is true now. With a `key`, only that part of it is tested."""
        return key_holds(self._run, when, key) if when and key else holds(self._run, when)

    def is_enemy(self, side: str) -> bool:
        """Says whether a side is hostile to the party on this map."""
        return side in self._run.world.setting.enemies[self._run.tuning.side]

    def is_lost(self, person: str) -> bool:
        """Says whether a person, given by id, can no longer be spoken to."""
        return quests.is_lost(self._run, person)

    def chance(self, stat: str, need: int, dice: int = 0) -> float:
        """Returns the chance of passing a check, for whoever of the party is best at it."""
        return checks.attempt(self._run, stat, need, dice).chance

    def load(self, member: Entity) -> tuple[float, int]:
        """The kilograms that they carry, and how many they can without slowing."""
        return fatigue.load(self._run.world, member)

    def levels(self, member: Entity) -> dict[str, int]:
        """Returns a member's level in each stat."""
        return self._run.world.get(member, Sheet).levels

    def is_mark(self, entity: Entity) -> bool:
        """Says whether someone is an enemy within arm's reach who does not know it."""
        return offers.is_mark(self._run, entity)

    def heading(self) -> str:
        """Returns the name of whoever is speaking, or of the road event. There must be a conversation."""
        return offers.heading(self._run)

    def scene(self) -> offers.Scene:
        """Returns what is being said, and the replies on offer. There must be a conversation."""
        return offers.scene(self._run)

    def journal(self) -> list[quests.Page]:
        """Returns a page for each quest and contract that the party knows of."""
        return quests.journal(self._run)

    def page_of(self, quest_id: str) -> quests.Page:
        """Returns a quest's page, or what the page will say once the quest is on offer."""
        return quests.quest_page(self._run, self._run.content[Quest][quest_id])

    def board(self) -> list[tuple[str, quests.Page]]:
        """The contracts that are being offered, in the order of the scene's offers, each with its kind."""
        run = self._run
        conversation = run.campaign.conversation
        if not (conversation and conversation.board):
            return []
        return [
            (contract.kind, quests.contract_page(run, contract, number))
            for number, contract in enumerate(contracts.on_offer(run))
        ]

    @property
    def towns(self) -> dict[Point, Town]:
        """The towns on the party's map, by their cells."""
        return self._run.towns

    def traffic(self) -> dict[Point, str]:
        """The caravans in sight."""
        run = self._run
        towns = run.content[Town]
        return {
            cell: f"{caravans.cargo(run.content, caravan)} for {towns[caravan.destination].name}"
            for cell, caravan in caravans.in_sight(run).items()
        }

    def lairs(self) -> dict[Point, str]:
        """Names the bandit camps that are known, and the army's baggage while it can be raided, by their cells."""
        run = self._run
        lairs = {lair.cell: f"{lair.chief}'s camp" for lair in caravans.known_lairs(run)}
        if march.can_be_raided(run):
            lairs[march.cell(run)] = run.content[Band][run.war.baggage].name
        return lairs

    def zones(self) -> list[Zone]:
        """Returns the parts of this place that are closed to the party now."""
        return reputation.zones(self._run)

    def stairs(self) -> list[stairs.Stairs]:
        """Returns the stairs of this floor that the party has seen, those that lead on first."""
        chart = self._run.world.chart
        return [flight for flight in stairs.on_this_floor(self._run) if chart[flight.at[::-1]] != UNCHARTED]

    def ways_out(self) -> Mask:
        """Returns the tiles from which the party could flee this place in a fight."""
        return road.ways_out(self._run)

    @property
    def is_generated(self) -> bool:
        """Whether the party is in a place that was generated for this run."""
        return self._run.campaign.generated is not None

    @property
    def floor_count(self) -> int:
        """How many floors this place has."""
        place = self._run.campaign.generated
        return place.count if place else 1

    def tile_of(self, where: Point | str) -> Point | None:
        """Returns the tile here that the story means by an anchor or by drawn coordinates."""
        return anchors.point_here(self._run, where)

    def is_deadly(self, cell: Point) -> bool:
        """Says whether a cell of the overworld has a plague from which the party is not protected."""
        return self._run.region.holds(cell) and road.is_exposed(self._run, cell)

    def way_to(self, goal: Point) -> Way | None:
        """Returns the route to a cell of the overworld with its time and risk, or None if there is none."""
        run = self._run
        path = self._routes.path_to(goal)
        if not path:
            return None
        lairs = self.lairs()
        known_delves = delves.known(run)
        seconds = run.campaign.seconds
        chance_of_peace = 1.0
        for cell in path:
            seconds += round(road.seconds_to_cross(run, cell, seconds))
            is_a_place = cell in run.towns or cell in run.campaign.places.sites.values()
            is_a_place = is_a_place or cell in known_delves
            if cell in lairs:
                chance_of_peace = 0.0
            elif not is_a_place:
                chance_of_peace *= 1 - run.region.land(cell).danger
        minutes = (seconds - run.campaign.seconds) // 60
        return Way(path, minutes, risk=1 - chance_of_peace)

    @property
    def hours_until_morning(self) -> int:
        """How long a night's sleep that began now would last."""
        return resting.until_morning(self._run)

    def full_rest(self) -> rest_plans.RestPlan:
        """Plans a rest that lasts until dawn in a town, and a night's length anywhere else."""
        return rest_plans.full_rest(self._run)

    def rest_until_healed(self) -> rest_plans.RestPlan:
        """Plans as many rests as the party's wounds need."""
        return rest_plans.until_healed(self._run)

    def minutes_to(self, goal: Point) -> int | None:
        """Returns how long it takes to reach a cell at a plain pace, or None if there is no way."""
        return self._routes.cost(goal)

    @cached_property
    def _routes(self) -> Reach:
        return road.routes(self._run)

    def sites(self) -> dict[Point, Site]:
        """Returns the sites on the party's map, by their cells."""
        return {cell: self._run.content[Site][id] for id, cell in self._run.campaign.places.sites.items()}

    def delves(self) -> dict[Point, quests.Page]:
        """Returns the journal's page for each delve on the party's map, by its cell."""
        return {cell: quests.delve_page(self._run, cell, place) for cell, place in delves.known(self._run).items()}

    @property
    def back_way(self) -> Point | None:
        """Where this floor's back way is, if the party has learnt that."""
        notes = self._run.campaign.floor_notes
        return notes.back_way if notes and notes.back_way_marked else None

    def standings(self) -> list[Row]:
        """Returns a row for each town or faction that thinks well or ill of the party."""
        return [
            Row(self._town_or_faction_name(id), f"{standing:+}", alarm=standing < 0)
            for id, standing in self._run.campaign.story.standing.items()
            if standing
        ]

    def _town_or_faction_name(self, id: str) -> str:
        content = self._run.content
        return (content[Town].get(id) or content[Faction][id]).name

    def directory(self) -> dict[Entity, tuple[str, Identity, Point]]:
        """Returns the id, identity and tile of each person here who has something to say.

        In a town, anyone will tell you where they are. Elsewhere you must see them, or have been sent to them.
        """
        run = self._run
        world = run.world
        people = [entity for entity, actor in world.each(Actor) if actor.state == "up" and entity not in run.party]
        if not isinstance(run.inside, Town):
            seen = {person for person in people if detection.in_view(world, self.hero, person, world.where(person))}
            wanted = {page.person for page in self.journal() if page.state == "open"}
            people = [person for person in people if person in seen or run.id_of(person) in wanted]
        return {
            person: (run.id_of(person), world.get(person, Identity), world.where(person))
            for person in people
            if not world.hostile(person, self.hero) and self.has_own_talk(person)
        }

    def has_own_talk(self, entity: Entity) -> bool:
        """Says whether someone has more to say than anyone in the street would."""
        run = self._run
        speaks = run.content[Archetype][run.world.get(entity, Actor).ai].surrenders and entity not in run.party
        return speaks and bool(offers.talks(run, entity, [run.id_of(entity)]))

    def wager(self) -> Wager:
        """Returns the state of the game of poker dice that is being played. There must be one."""
        run = self._run
        table = self.conversation and self.conversation.table
        assert table
        gambler = run.content[Gambler][table.gambler]
        theirs: list[int | None] = list(table.theirs)
        if theirs and not table.shown:
            theirs[0] = None  # The gambler's first die is hidden until the hands are shown.
        return Wager(
            gambler=gambler,
            purse=gambling.purse(run, gambler),
            stake=table.stake,
            ours=_padded(table.ours, gambling.own_dice(run)),
            theirs=_padded(theirs, gambler.dice),
            raised=table.raised,
            chances=gambling.chances(run) if table.stake else None,
            verdict=table.verdict,
        )

    @property
    def shop(self) -> Shop:
        """The shop that is open in this conversation. There must be one."""
        return trade.open_shop(self._run)

    def wares(self) -> list[Ware]:
        """Returns what the open shop has for sale, at the party's prices."""
        run = self._run
        wares = []
        for id, count in trade.stock(run).items():
            gear = find_gear(run.content, id)
            lot = _lot_size(gear.kind, count)
            if id in run.content[Good]:
                dearness = markets.price_factor(run.content, run.economy, whose(run, "here") or "", id)
            else:
                dearness = trade.scarcity(run, gear)
            wares.append(Ware(id, count, lot, trade.asking_price(run, gear, lot), dearness))
        return wares

    def best_markets(self, good: str) -> list[Row]:
        """Returns what a load of some good fetches in each other known town, dearest first."""
        return [Row(town, str(price)) for town, price in trade.best_markets(self._run, good)]

    def offer_for(self, item: Item) -> tuple[int, int]:
        """How many would be sold at a time, and for what."""
        lot = _lot_size(item.kind, item.count)
        return lot, trade.selling_price(self._run, item, lot)

    def terms(self, *, selling: bool = False) -> str:
        """Explains the open shop's prices, and names any contraband."""
        run = self._run
        standing = reputation.standing_in(run, whose(run, "here"))
        terms = trade.terms(run)
        share = f"You get {terms.selling:.0%}" if selling else f"You pay {terms.buying:.0%}"
        words = f"{share} of the town's price (Negotiation; standing {standing:+})."
        levy = trade.levy(run)
        if levy > 1 and not selling:
            words += f" The army adds {levy - 1:.0%}."
        banned = trade.forbidden(run, run.inside) if self.shop.market else []
        if banned:
            words += f" Contraband here: {', '.join(good.name for good in banned)}."
        return words

    def courses(self) -> list[Course]:
        """Returns the lessons that are on offer in this conversation."""
        courses = []
        for lesson in trade.lessons(self._run):
            name, subject = trade.lesson_subject(self._run, lesson)
            description = subject.description if isinstance(subject, Technique) else _MASTERY
            courses.append(Course(name, description, trade.fee(self._run, lesson.price)))
        return courses

    def recipes(self) -> list[tuple[Recipe, Attempt]]:
        """Returns every recipe, with who of the party would try it and their chance."""
        return [(recipe, craft.attempt(self._run, recipe)) for recipe in self._run.content[Recipe].values()]

    def calibers(self) -> list[Caliber]:
        """Returns the calibres of the party's guns that rounds can be broken down for, with those in hand first."""
        return [caliber for caliber in handloading.calibers_in_use(self._run) if caliber.handloaded]

    def carried(self, id: str) -> int:
        """Returns how many of an item the whole party carries."""
        return self._run.carried(id)

    def members(self) -> list[Member]:
        """Returns everyone in the party but the hero."""
        run = self._run
        members = []
        for entity in run.party[1:]:
            follower = run.world.get(entity, Follower)
            companion = run.content[Companion].get(run.id_of(entity))
            loyalty = run.campaign.party.loyalty.get(companion.id, 0) if companion else None
            loyal_to = self._town_or_faction_name(companion.loyal_to) if companion and companion.loyal_to else ""
            is_waiting = standing_orders.is_posted(run.world, entity)
            friends = self._names(bonds.friends(run, companion)) if companion else ()
            irritants = self._names(bonds.irritants(run, companion)) if companion else ()
            members.append(Member(entity, follower.commanded, is_waiting, loyalty, loyal_to, friends, irritants))
        return members

    def _names(self, template_ids: list[str]) -> tuple[str, ...]:
        return tuple(self._run.content[Template][id].name for id in template_ids)

    def for_hire(self) -> list[Hireling]:
        """Returns the run's companions who have yet to join. Word of them goes round, so all are known."""
        run = self._run
        hirelings = []
        for companion, town_id in lodgings.for_hire(run):
            person = run.content[Template][companion.id]
            hirelings.append(Hireling(companion.id, person.name, person.role, run.town_name(town_id), companion.word))
        return hirelings

    def is_elsewhere(self, template_id: str, place_id: str) -> bool:
        """Returns whether someone who may be lodged in a town is not there in this run."""
        return lodgings.is_elsewhere(self._run, template_id, place_id)

    def growth(self) -> Growth:
        """Returns how far the hero has come, and what they have left to spend."""
        run = self._run
        sheet = run.world.get(self.hero, Sheet)
        return Growth(
            level=sheet.level,
            xp=run.campaign.party.xp,
            next_level=experience.xp_for_level(run.content.tuning(GrowthTuning), sheet.level + 1),
            points=sheet.points,
            picks=sheet.picks,
            levels=sheet.levels,
            mastery=sheet.mastery,
            perks=sheet.perks,
            offer=experience.offer(run),
            waiting=advancement.waiting(run.content.tuning(GrowthTuning), sheet),
        )

    def prospects(self, stat: str) -> list[Row]:
        """What one more level would change."""
        return level_previews.of_raising(self._run.world, self.hero, stat)
