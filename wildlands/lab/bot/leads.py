"""Working back from something wanted to the next thing that can be done about it."""

from collections.abc import Iterable, Iterator
from functools import cache
from math import fsum
from typing import Literal, NamedTuple

from wildlands.content.checks import plot
from wildlands.content.kinds.gear import find_gear
from wildlands.content.kinds.maps import Fixture
from wildlands.content.kinds.people import Template
from wildlands.content.kinds.places import Site
from wildlands.content.kinds.script import THEM, Condition
from wildlands.content.kinds.story import Choice
from wildlands.content.kinds.trade import Good, Market, Shop
from wildlands.lab.bot.lore import Fact, Line, lore, sure_effects
from wildlands.lab.bot.seat import Seat

Kind = Literal["done", "say", "travel", "beat", "clear", "search", "buy", "stand", "wait", "leave"]
_NEVER = 10**6  # a day
_FIGHT = {"force": 1.0, "stealth": 5.0, "talk": 9.0}  # every cost is in hours, or what is as bad
_TIN, _FAILURE, _STEP, _HOPELESS = 0.04, 7.0, 0.3, 0.04
_QUEST = 6.0  # whatever is left of one
_QUARREL = 12.0  # a fight that is picked in a conversation begins at arm's length, with no cover
_DREAD = 12.0  # for each level that a site is above the hero
_SLIGHT = {"force": 0, "stealth": 2, "talk": 1}  # levels that they are short, if it comes to a fight
_PATIENCE = 12  # tries at one thing, in a day


class Lead(NamedTuple):
    kind: Kind
    cost: float = 0.0
    subject: str = ""  # a place, a person or an item
    line: Line | None = None
    number: int = 0  # to buy

    @property
    def key(self) -> object:
        return self.line.key if self.line else (self.kind, self.subject)

    def plus(self, cost: float) -> "Lead":
        return self._replace(cost=self.cost + cost)


DONE = Lead("done")


@cache
def _only(key: str, id: str) -> Condition:
    return Condition().model_copy(update={key: (id,)})


def cheapest(leads: Iterable[Lead | None]) -> Lead | None:
    return min(filter(None, leads), key=lambda lead: lead.cost, default=None)


def in_turn(leads: Iterable[Lead | None]) -> Lead | None:
    """The first that is not done yet, at the cost of them all. None if any cannot be done."""
    found = []
    for lead in leads:
        if lead is None:
            return None
        found.append(lead)
    return next((lead for lead in found if lead.kind != "done"), DONE)._replace(cost=fsum(lead.cost for lead in found))


class Memory:
    """What has been tried, and is not to be tried again for a while."""

    def __init__(self, seat: Seat) -> None:
        self._campaign = seat.campaign
        self._until: dict[object, int] = {}
        self._tries: dict[tuple[object, int], int] = {}
        self._dead_ends: dict[object, int] = {}

    def allows(self, key: object) -> bool:
        return self._until.get(key, 0) <= self._campaign.day

    def shelve(self, key: object, days: int | None) -> None:
        self._until[key] = _NEVER if days is None else self._campaign.day + days

    def give_up(self, key: object) -> None:
        """For longer each time."""
        self._dead_ends[key] = times = self._dead_ends.get(key, 0) + 1
        self.shelve(key, times**2)

    def note(self, key: object, patience: int = _PATIENCE) -> None:
        today = key, self._campaign.day
        self._tries[today] = self._tries.get(today, 0) + 1
        if self._tries[today] > patience:
            self.give_up(key)


class Planner:
    """Good until the next command."""

    def __init__(self, seat: Seat, memory: Memory) -> None:
        self._seat, self._memory, self._story = seat, memory, seat.story
        self._content, self._lore = seat.content, lore(seat.content)
        self._fight = 40.0 if seat.spare else _FIGHT[seat.manner]
        self._odds = cache(self._story.chance)
        self._known: dict[Fact, Lead | None] = {}
        self._cells, self._level = seat.cells, seat.story.growth().level
        self._doubtful: set[Fact] = set()
        self._loops: list[Fact] = []
        self._truths: dict[tuple[int, str | None], bool] = {}
        self._over = {page.id for page in self._story.journal() if page.state in ("done", "failed")}
        self._with_us = {self._story.id_of(member.id) for member in self._story.members()}

    def toward(self, fact: Fact) -> Lead | None:
        if fact in self._known:
            return self._known[fact]
        if fact in self._doubtful:  # nothing is a way to itself
            self._loops.append(fact)
            return None
        outermost, loops = not self._doubtful, len(self._loops)
        self._doubtful.add(fact)
        lead = cheapest(self._ways(fact))
        # A dead end that was only a loop may yet be a way, unless all that it looped back to is dead too.
        if lead or outermost or len(self._loops) == loops:
            self._known[fact] = lead
        if outermost:
            if not any(map(self._known.get, self._loops)):
                self._known = dict.fromkeys(self._doubtful) | self._known
            self._doubtful, self._loops = set(), []
        return lead

    def _holds(self, when: Condition | None, key: str | None = None) -> bool:
        if (id(when), key) not in self._truths:  # conditions are content, and outlive the planner
            self._truths[id(when), key] = self._story.holds(when, key)
        return self._truths[id(when), key]

    def _ways(self, fact: Fact) -> Iterator[Lead | None]:
        kind, id = fact
        if kind == "at" and id == self._seat.place:
            yield DONE
            return
        if kind == "begun" and id in self._seat.campaign.quests:
            return
        if kind == "stage" and (id.partition(".")[0] in self._over or self._holds(_only("reached", id))):
            return
        if kind == "stage" and (earlier := self._before(id)):
            yield from (lead.plus(_QUEST) for lead in map(self.toward, earlier) if lead and lead.kind != "done")
            return
        # What can be walked to or bought is not worth any more trouble than asking.
        common = id in self._cells if kind == "at" else kind == "has" and find_gear(self._content, id).price > 0
        lines = self._lore.lines.get(fact, ())
        yield from map(self.say, filter(self._is_open, lines) if common else lines)
        for stage, turn in self._lore.turns.get(fact, ()):
            if (
                kind == "stage"
                and stage.partition(".")[0] == id.partition(".")[0]
                and not self._holds(_only("stage", stage))
            ):
                continue
            lead = in_turn((self.meet(_only("stage", stage)), self.meet(turn.when)))
            yield lead if lead and lead.kind != "done" else None
        if kind == "at":
            yield self._travel(id)
        elif kind == "has":
            yield from (self._beat(person, search=True) for person in self._lore.carriers.get(id, ()))
            yield from (self._there(place, Lead("search", 2, id)) for place in self._lore.caches.get(id, ()))

    def _before(self, named: str) -> list[Fact]:
        """What comes next on the way to a stage that is still some way off. Nothing, if it comes next itself."""
        quest, _, stage = named.partition(".")
        if (progress := self._seat.campaign.quests.get(quest)) is None:
            return [("begun", quest)]
        onward = {way.goal for way in plot.exits(self._content, quest)[progress.stages[-1]]}
        hops = [
            ("stage", f"{quest}.{hop}") for hop in sorted(onward) if stage in plot.beyond(self._content, quest, hop)
        ]
        return [] if stage in onward else hops or [("never", "")]

    def _is_open(self, line: Line) -> bool:
        return all(self._holds(when) for when in (line.talk.when, *(choice.when for choice in line.route)))

    def fresh(self, lead: Lead) -> Lead | None:
        return lead if self._memory.allows(lead.key) else None

    def _there(self, place: str, lead: Lead) -> Lead | None:
        return in_turn((self.toward(("at", place)), lead)) if self._memory.allows(lead.key) else None

    def _travel(self, place: str) -> Lead | None:
        if place not in self._cells:
            return self.toward(("known", place))
        minutes = self._story.minutes_to(self._cells[place])
        return None if minutes is None else self.fresh(Lead("travel", 0.5 + minutes / 60 + self._dread(place), place))

    def _dread(self, place: str) -> float:
        site = self._content[Site].get(place)
        return _DREAD * max(0, site.level + _SLIGHT[self._seat.manner] - self._level) if site else 0

    def _beat(self, person: str, *, search: bool = False) -> Lead | None:
        role, story = self._content[Template][person], self._story
        if not search and story.is_lost(person):
            return None
        lead = Lead("beat", self._fight, person)
        hostile = self._memory.allows(("peace", person)) and story.is_enemy(role.side)
        quarrel = DONE if hostile else cheapest(self.toward(("provoked", id)) for id in (person, role.side))
        places = (self._there(place, lead) for place in self._lore.places.get(person, ()))
        return in_turn((self.meet(role.when), quarrel, cheapest(places)))

    def say(self, line: Line) -> Lead | None:
        role = self._content[Template].get(line.who)
        if not self._memory.allows(line.key) or (role and self._story.is_lost(line.who)):
            return None
        here = line.who in self._with_us
        whens = [line.talk.when, *(choice.when for choice in line.route), role.when if role and not here else None]

        def needs() -> Iterator[Lead | None]:
            yield from map(self.meet, whens)
            yield from (self._have(id, count) for choice in line.route for id, count in choice.take.items())
            yield DONE if here else cheapest(self.toward(("at", at)) for at in self._lore.places.get(line.who, ()))
            yield None if (cost := self._price(line)) is None else Lead("say", cost, line.who, line)

        return in_turn(needs())

    def _price(self, line: Line) -> float | None:
        cost, chance = _STEP, 1.0
        for choice in line.route:
            passes = self._chance(line.who, choice)
            chance *= passes if line.passing or choice is not line.route[-1] else 1 - passes / 2
            for then in sure_effects(choice):
                cost += then.hours + then.harm + then.crime + _TIN * then.take.get(self._story.money_id, 0)
                quarrels = then.provoke or any(plot.stage(self._content, named).provoke for named in then.stage)
                cost += (self._fight + _QUARREL) * bool(quarrels) + then.noise / 6
            cost += (1 - passes) * (choice.failure.hours + choice.failure.harm if choice.failure else 0)
        parley = line.who in self._content[Site] and self._seat.manner == "force"
        return cost + _FAILURE * (1 - chance) / max(0.3, chance) + 3 * parley if chance >= _HOPELESS else None

    def _chance(self, who: str, choice: Choice) -> float:
        if not (check := choice.check):
            return 1.0
        fixture = self._content[Fixture].get(who)
        need = check.need or (fixture.need if fixture else 1)
        return self._odds(check.stat, min(10, need + bool(check.against and not fixture)), check.dice)

    def _have(self, id: str, count: int) -> Lead | None:
        if (short := count - self._story.carried(id)) <= 0:
            return DONE
        if id == self._story.money_id:
            return None
        price = 1.5 * short * find_gear(self._content, id).price
        return cheapest(
            (self.toward(("has", id)), *(self._buy(id, short, price) if price <= self._story.money else ()))
        )

    def _buy(self, id: str, count: int, price: float) -> Iterator[Lead | None]:
        markets = (shop.id for shop in self._content[Shop].values() if shop.market and id in self._content[Good])
        for shop in (*self._lore.sellers.get(id, ()), *markets):
            for line in self._lore.lines.get(("shop", shop), ()):
                towns = (self._content[Market].get(place) for place in self._lore.places.get(line.who, ()))
                sold = id not in self._content[Good] or any(market and id in market.makes for market in towns)
                lead = self.say(line) if sold and self._is_open(line) and self._memory.allows((shop, id)) else None
                if lead and lead.line is line:
                    lead = lead._replace(kind="buy", subject=id, number=count)
                yield lead and lead.plus(_TIN * price)

    def meet(self, when: Condition | None) -> Lead | None:
        """Stages come first, for the rest may come with them; and being somewhere comes last."""
        if when is None or self._holds(when):
            return DONE
        order = sorted(when.model_fields_set, key=lambda key: (key not in ("stage", "reached"), key == "at", key))
        return in_turn(self._part(when, key) for key in order)

    def _part(self, when: Condition, key: str) -> Lead | None:
        if self._holds(when, key):
            return DONE
        value = getattr(when, key)
        ids = value if isinstance(value, tuple) and key != "any" else ()
        unmet = [id for id in ids if not self._holds(_only(key, id))]
        match key:
            case "flag" | "party":
                return in_turn(self.toward((key, id)) for id in unmet)
            case "stage" | "reached":
                leads = (self.toward(("stage" if "." in id else "begun", id)) for id in unmet)
                return cheapest(leads) if key == "stage" else in_turn(leads)
            case "has":
                return in_turn(self._have(id, count) for id, count in when.has.items())
            case "at":
                return cheapest(self.toward(("at", place)) for place in when.at)
            case "cleared":
                return in_turn(self._there(site, Lead("clear", 1.5 * self._fight, site)) for site in unmet)
            case "beaten" | "dead" if THEM not in unmet and not (key == "dead" and self._seat.spare):
                return in_turn(map(self._beat, unmet))
            case "since":
                setting = (self.meet(_only("flag", flag)) for flag in when.since)
                return in_turn((*setting, Lead("wait", 12 * max(when.since.values()))))
            case "time":
                return Lead("wait", 8, when.time[0])
            case "round" | "line" if value != "lost":
                return self.fresh(Lead("stand", 1)) if isinstance(self._story.inside, Site) else None
            case "fighting" if not value:
                return DONE
            case "any":
                return cheapest(map(self.meet, when.any))
            case "unless" if when.unless and when.unless.model_fields_set == {"at"}:
                return Lead("leave", 30)
        return None
