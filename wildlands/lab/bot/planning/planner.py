"""Working back from something wanted to the next thing that can be done about it.

Every cost is in hours, or in what is as bad. None stands for something that cannot be done.

The bot cannot read, so the story's data stands in for understanding what a line means. But for a quest it goes only
where that quest's page of the journal sends it, and in a town it speaks only to those whom the page names.
"""

from collections.abc import Iterator
from copy import copy
from functools import cache

from wildlands.content.checks import plot
from wildlands.content.kinds.gear import find_gear
from wildlands.content.kinds.maps import Fixture
from wildlands.content.kinds.people import Template
from wildlands.content.kinds.places import Site, Town
from wildlands.content.kinds.script import THEM, Condition, StoryEffects
from wildlands.content.kinds.story import Choice, Quest
from wildlands.content.kinds.trade import Good, Market, Shop
from wildlands.lab.bot.planning.directions import Directions, directions
from wildlands.lab.bot.planning.leads import (
    DONE,
    Lead,
    Memory,
    adjusted,
    as_secret,
    cheapest,
    in_turn,
    unless_done,
    unless_secret,
)
from wildlands.lab.bot.planning.lore import Fact, Line, lore, sure_effects
from wildlands.lab.bot.seat import Seat

_FIGHT = {"force": 1.0, "stealth": 5.0, "talk": 9.0}
_FIGHT_WHEN_SPARING = 40.0
_FIGHTS_TO_CLEAR = 1.5
_QUARREL = 12.0  # A fight that is picked in a conversation begins at arm's length, with no cover.
_PARLEY = 3  # for a fighter, who would sooner not talk their way into a site
_TALK = 0.3
_WRONG_ANSWER = 50.0
_FAILED_CHECK = 7.0
_NOISE_PER_HOUR = 6
_TIN = 0.04
_MARKUP = 1.5  # what a shop is expected to ask, as a multiple of an item's price
_REST_OF_A_QUEST = 6.0
_SETTING_OFF = 0.5
_SEARCH = 2
_WAIT_FOR_A_TIME = 8
_WAIT_PER_DAY = 12
_STAND = 1
_LEAVE = 30
_DREAD = 12.0  # for each level that a site is above the hero
_LEVELS_SHORT = {"force": 1, "stealth": 2, "talk": 2}  # how much weaker each manner is, if it comes to a fight
_HOPELESS = 0.04  # a chance too small to try
_LONG_SHOT = 0.3  # A smaller chance is costed as if it took no more tries than this one.
_HIGHEST_NEED = 10


@cache
def _only(key: str, id: str) -> Condition:
    """Returns a condition with a single part."""
    return Condition().model_copy(update={key: (id,)})


def _quest_of(stage: str) -> str:
    return stage.partition(".")[0]


class Planner:
    """Finds the cheapest way to a fact or a condition. What it caches is good until the next command."""

    def __init__(self, seat: Seat, memory: Memory) -> None:
        self._seat = seat
        self._memory = memory
        self._story = seat.story
        self._content = seat.content
        self._lore = lore(seat.content)
        self._fight_cost = _FIGHT_WHEN_SPARING if seat.spare else _FIGHT[seat.manner]
        self._odds = cache(self._story.chance)
        self._cells = seat.cells
        self._level = seat.strength
        self._ended_quests = {page.id for page in self._story.journal() if page.state in ("done", "failed")}
        self._companions = {self._story.id_of(member.id) for member in self._story.members()}
        self._truths: dict[tuple[int, str | None], bool] = {}
        self._solved: dict[Fact, Lead | None] = {}
        self._visited: set[Fact] = set()  # in the search that is going on
        self._loops: list[Fact] = []  # those that it has come back to before they were solved
        self._pages: dict[str, Directions] = {}  # by quest. With none, it may go anywhere
        self._unguided = self
        self._may_leave = True

    def by_the_journal(self, quest_id: str) -> "Planner":
        """Returns a planner that marks as a secret any first step which this quest's page does not point to."""
        planner = self._afresh()
        planner._pages = {}
        planner._read_page(quest_id)
        return planner

    def without_leaving(self) -> "Planner":
        """Returns a planner that finds only what can be done in the place where the party is."""
        planner = self._afresh()
        planner._may_leave = False
        planner._unguided = planner
        return planner

    def _afresh(self) -> "Planner":
        planner = copy(self)
        planner._solved = {}
        planner._visited = set()
        planner._loops = []
        return planner

    def _read_page(self, quest_id: str) -> None:
        if quest_id not in self._pages:
            self._pages[quest_id] = directions(self._content, self._story.page_of(quest_id))

    def _is_sent_to(self, place: str) -> bool:
        return not self._pages or any(page.names_place(place) for page in self._pages.values())

    def _knows_to_ask(self, who: str) -> bool:
        """At a site a player tries everyone and everything. A town has too many people for that."""
        places = self._lore.places.get(who, ())
        is_in_a_crowd = who in self._content[Template] and all(place in self._content[Town] for place in places)
        if not self._pages or not is_in_a_crowd or who in self._companions:
            return True
        return any(page.names_person(who) for page in self._pages.values())

    def toward(self, fact: Fact) -> Lead | None:
        """Returns the first step of the cheapest way to bring a fact about."""
        if fact in self._solved:
            return self._solved[fact]
        if fact in self._visited:  # Nothing is a way to itself.
            self._loops.append(fact)
            return None
        is_outermost = not self._visited
        loops_before = len(self._loops)
        self._visited.add(fact)
        lead = cheapest(self._ways(fact))
        # A dead end that was only a loop may yet be a way, unless all that it looped back to is dead too.
        if lead or is_outermost or len(self._loops) == loops_before:
            self._solved[fact] = lead
        if is_outermost:
            if not any(self._solved.get(looped) for looped in self._loops):
                self._solved = dict.fromkeys(self._visited) | self._solved
            self._visited = set()
            self._loops = []
        return lead

    def fresh(self, lead: Lead) -> Lead | None:
        """Returns the lead, unless it has been put off."""
        return lead if self._memory.allows(lead.key) else None

    def _holds(self, when: Condition | None, key: str | None = None) -> bool:
        asked = (id(when), key)  # Conditions are content, and outlive the planner, so an id is never reused.
        if asked not in self._truths:
            self._truths[asked] = self._story.holds(when, key)
        return self._truths[asked]

    # Ways to a fact

    def _ways(self, fact: Fact) -> Iterator[Lead | None]:
        kind, id = fact
        if kind == "at" and (id == self._seat.place or not self._may_leave):
            yield DONE if id == self._seat.place else None
            return
        if kind in ("begun", "stage") and self._pages:
            self._read_page(_quest_of(id))  # One quest may wait on another.
        if kind == "begun" and id in self._seat.campaign.quests:
            return
        if kind == "stage":
            if _quest_of(id) in self._ended_quests or self._holds(_only("reached", id)):
                return
            if first := self._what_comes_first(id):
                yield from first
                return
        yield from self._ways_by_talking(fact)
        yield from self._ways_by_quests(fact)
        if kind == "at":
            yield self._travel(id)
        elif kind == "has":
            yield from (self._beat(person, search=True) for person in self._lore.carriers.get(id, ()))
            yield from (self._go_and(place, Lead("search", _SEARCH, id)) for place in self._lore.caches.get(id, ()))

    def _what_comes_first(self, stage: str) -> list[Lead | None]:
        """Returns the ways to whatever must be done before a stage. It is empty if the stage itself is next."""
        if clue := self._unheard_clue(_quest_of(stage)):
            return [clue]
        return [adjusted(unless_done(self.toward(step)), _REST_OF_A_QUEST) for step in self._steps_before(stage)]

    def _unheard_clue(self, quest_id: str) -> Lead | None:
        """The data would tell the bot the answer to a puzzle, so it first hears every clue that a player could."""
        is_a_puzzle = self._content[Quest][quest_id].shape in ("mystery", "hunt")
        if not is_a_puzzle or quest_id not in self._seat.campaign.quests:
            return None
        heard = self._story.page_of(quest_id).clues
        leads = []
        for line in self._lore.lines.get(("clue", quest_id), ()):
            last = line.route[-1]
            is_only_news = quest_id in last.clue and not last.stage
            if is_only_news and last.clue[quest_id] not in heard and self._is_open(line):
                leads.append(unless_secret(self.say(line)))
        return cheapest(leads)

    def _ways_by_talking(self, fact: Fact) -> Iterator[Lead | None]:
        kind, id = fact
        # What can be walked to or bought is not worth any more trouble than asking.
        is_common = (kind == "at" and id in self._cells) or (kind == "has" and find_gear(self._content, id).price > 0)
        for line in self._lore.lines.get(fact, ()):
            if not is_common or self._is_open(line):
                yield self.say(line)

    def _ways_by_quests(self, fact: Fact) -> Iterator[Lead | None]:
        kind, id = fact
        for stage, transition in self._lore.turns.get(fact, ()):
            at_stage = _only("stage", stage)
            within_one_quest = kind == "stage" and _quest_of(stage) == _quest_of(id)
            if within_one_quest and not self._holds(at_stage):
                continue
            yield unless_done(in_turn((self.meet(at_stage), self.meet(transition.when))))

    def _steps_before(self, named: str) -> list[Fact]:
        """Returns what comes next on the way to a stage that is still some way off, or nothing if it is next itself."""
        quest, _, stage = named.partition(".")
        progress = self._seat.campaign.quests.get(quest)
        if progress is None:
            return [("begun", quest)]
        onward = {way.goal for way in plot.exits(self._content, quest)[progress.stages[-1]]}
        if stage in onward:
            return []
        hops = [hop for hop in sorted(onward) if stage in plot.beyond(self._content, quest, hop)]
        if not hops:
            return [("never", "")]  # a fact that nothing brings about
        return [("stage", f"{quest}.{hop}") for hop in hops]

    def _go_and(self, place: str, lead: Lead) -> Lead | None:
        if not self._memory.allows(lead.key):
            return None
        plan = in_turn((self.toward(("at", place)), lead))
        return plan if self._is_sent_to(place) else as_secret(plan)

    def _travel(self, place: str) -> Lead | None:
        if place not in self._cells:
            return self.toward(("known", place))
        minutes = self._story.minutes_to(self._cells[place])
        if minutes is None:
            return None
        lead = self.fresh(Lead("travel", _SETTING_OFF + minutes / 60 + self._dread(place), place))
        return lead if self._is_sent_to(place) else as_secret(lead)

    def _dread(self, place: str) -> float:
        site = self._content[Site].get(place)
        if site is None:
            return 0
        return _DREAD * max(0, site.level + _LEVELS_SHORT[self._seat.manner] - self._level)

    def _beat(self, person: str, *, search: bool = False) -> Lead | None:
        """With `search` it is what they carry that is wanted, so it does not matter if they have already fallen."""
        role = self._content[Template][person]
        if not search and self._story.is_lost(person):
            return None
        is_hostile = self._memory.allows(("peace", person)) and self._story.is_enemy(role.side)
        quarrel = DONE if is_hostile else cheapest(self.toward(("provoked", id)) for id in (person, role.side))
        appearance = self.meet(role.when)
        lead = Lead("beat", self._fight_cost, person)
        fight = cheapest(self._go_and(place, lead) for place in self._lore.places.get(person, ()))
        return in_turn((appearance, quarrel, fight))

    # Talking

    def _is_open(self, line: Line) -> bool:
        return self._holds(line.talk.when) and all(self._holds(choice.when) for choice in line.route)

    def say(self, line: Line) -> Lead | None:
        """Returns the first step towards saying a line: meeting its conditions, finding the listener, or saying it."""
        role = self._content[Template].get(line.who)
        if not self._memory.allows(line.key) or (role and self._story.is_lost(line.who)):
            return None
        return in_turn(self._steps_to_say(line, role))

    def _steps_to_say(self, line: Line, role: Template | None) -> Iterator[Lead | None]:
        is_with_us = line.who in self._companions
        yield self.meet(line.talk.when)
        for choice in line.route:
            yield self.meet(choice.when)
        if role and not is_with_us:
            yield self.meet(role.when)
        for choice in line.route:
            for id, count in choice.take.items():
                yield self._have(id, count)
        way_there: Lead | None = DONE
        if not is_with_us and not self._is_generated_here(line.who):
            places = [place for place in self._lore.places.get(line.who, ()) if self._may_be_in(line.who, place)]
            way_there = cheapest(self.toward(("at", place)) for place in places)
        cost = self._cost_of_saying(line)
        visit = in_turn((way_there, None if cost is None else Lead("say", cost, line.who, line)))
        yield visit if self._knows_to_ask(line.who) else as_secret(visit)

    def _may_be_in(self, who: str, place: str) -> bool:
        """The party's screen says in which town each companion is for hire."""
        return not self._story.is_elsewhere(who, place)

    def _is_generated_here(self, who: str) -> bool:
        """The locks and boxes of a generated floor are on no drawn map, so only seeing one says that it is here."""
        if not self._story.is_generated or who not in self._content[Fixture]:
            return False
        return any(self._story.id_of(entity) == who for entity in self._seat.view.fixtures.values())

    def _cost_of_saying(self, line: Line) -> float | None:
        cost = _TALK
        chance = 1.0
        for choice in line.route:
            passes = self._chance(line.who, choice)
            wants_to_fail = not line.passing and choice is line.route[-1]
            chance *= 1 - passes / 2 if wants_to_fail else passes
            for effects in sure_effects(choice):
                fee = effects.take.get(self._story.money_id, 0)
                cost += effects.hours + effects.harm + effects.crime + _TIN * fee
                cost += self._cost_of_trouble(effects)
            if choice.failure:
                cost += (1 - passes) * (choice.failure.hours + choice.failure.harm)
        if chance < _HOPELESS:
            return None
        cost += _FAILED_CHECK * (1 - chance) / max(_LONG_SHOT, chance)
        if line.who in self._content[Site] and self._seat.manner == "force":
            cost += _PARLEY
        return cost

    def _cost_of_trouble(self, effects: StoryEffects) -> float:
        cost = effects.noise / _NOISE_PER_HOUR
        if effects.provoke or any(plot.stage(self._content, named).provoke for named in effects.stage):
            cost += self._fight_cost + _QUARREL
        if any(map(self._is_a_wrong_answer, effects.stage)):
            cost += _WRONG_ANSWER
        return cost

    def _is_a_wrong_answer(self, stage: str) -> bool:
        """In a mystery, a stage that costs standing and does not end the quest is where a false accusation leads."""
        reached = plot.stage(self._content, stage)
        is_a_mystery = self._content[Quest][_quest_of(stage)].shape == "mystery"
        return is_a_mystery and not reached.end and sum(reached.standing.values()) < 0

    def _chance(self, who: str, choice: Choice) -> float:
        check = choice.check
        if not check:
            return 1.0
        fixture = self._content[Fixture].get(who)
        need = check.need or (fixture.need if fixture else 1)
        if check.against and not fixture:
            need += 1  # a guess at the other's roll
        return self._odds(check.stat, min(_HIGHEST_NEED, need), check.dice)

    # Getting things

    def _have(self, id: str, count: int) -> Lead | None:
        short = count - self._story.carried(id)
        if short <= 0:
            return DONE
        if id == self._story.money_id:
            return None
        price = _MARKUP * short * find_gear(self._content, id).price
        ways = [self.toward(("has", id))]
        if price <= self._story.money:
            ways += self._unguided._buy(id, short, price)  # Shops need no pointing out.
        return cheapest(ways)

    def _buy(self, id: str, count: int, price: float) -> Iterator[Lead | None]:
        shops = list(self._lore.sellers.get(id, ()))
        if id in self._content[Good]:
            shops += [shop.id for shop in self._content[Shop].values() if shop.market]
        for shop in shops:
            for line in self._lore.lines.get(("shop", shop), ()):
                if not (self._is_sold_by(line.who, id) and self._is_open(line) and self._memory.allows((shop, id))):
                    continue
                lead = self.say(line)
                if lead and lead.line is line:
                    lead = lead._replace(kind="buy", subject=id, number=count)
                yield adjusted(lead, _TIN * price)

    def _is_sold_by(self, who: str, id: str) -> bool:
        """A trade good is looked for only in a town that makes it."""
        if id not in self._content[Good]:
            return True
        markets = (self._content[Market].get(place) for place in self._lore.places.get(who, ()))
        return any(market and id in market.makes for market in markets)

    # Conditions

    def meet(self, when: Condition | None) -> Lead | None:
        """Returns the first step towards making a condition hold."""
        if when is None or self._holds(when):
            return DONE
        # Stages come first, because the rest may come with them. Being somewhere comes last.
        order = sorted(when.model_fields_set, key=lambda key: (key not in ("stage", "reached"), key == "at", key))
        return in_turn(self._meet_part(when, key) for key in order)

    def _meet_part(self, when: Condition, key: str) -> Lead | None:
        if self._holds(when, key):
            return DONE
        match key:
            case "flag" | "party" | "stage" | "reached" | "cleared" | "beaten" | "dead":
                unmet = [id for id in getattr(when, key) if not self._holds(_only(key, id))]
                return self._meet_ids(key, unmet)
            case "has":
                return in_turn(self._have(id, count) for id, count in when.has.items())
            case "at":
                return cheapest(self.toward(("at", place)) for place in when.at)
            case "any":
                return cheapest(self.meet(option) for option in when.any)
            case "unless" if when.unless and when.unless.model_fields_set == {"at"}:
                return Lead("leave", _LEAVE)
        return self._meet_by_waiting(when, key)

    def _meet_ids(self, key: str, unmet: list[str]) -> Lead | None:
        match key:
            case "flag" | "party":
                return in_turn(self.toward((key, id)) for id in unmet)
            case "stage" | "reached":
                leads = (self.toward(("stage" if "." in id else "begun", id)) for id in unmet)
                return cheapest(leads) if key == "stage" else in_turn(leads)
            case "cleared":
                cost = _FIGHTS_TO_CLEAR * self._fight_cost
                return in_turn(self._go_and(site, Lead("clear", cost, site)) for site in unmet)
            case "beaten" | "dead" if THEM not in unmet and not (key == "dead" and self._seat.spare):
                return in_turn(self._beat(person) for person in unmet)
        return None

    def _meet_by_waiting(self, when: Condition, key: str) -> Lead | None:
        match key:
            case "since":
                setting = [self.meet(_only("flag", flag)) for flag in when.since]
                return in_turn([*setting, Lead("wait", _WAIT_PER_DAY * max(when.since.values()))])
            case "time":
                return Lead("wait", _WAIT_FOR_A_TIME, when.time[0])
            case "round" | "line" if getattr(when, key) != "lost" and isinstance(self._story.inside, Site):
                return self.fresh(Lead("stand", _STAND))
            case "fighting" if not when.fighting:
                return DONE
        return None
