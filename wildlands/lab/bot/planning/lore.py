"""The story, indexed by what each thing that can be said brings about."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from wildlands.content.catalog import Content
from wildlands.content.kinds.gear import Loot, Supply, find_gear
from wildlands.content.kinds.maps import Fixture, Map
from wildlands.content.kinds.people import Template
from wildlands.content.kinds.places import Cast, Site, Town
from wildlands.content.kinds.script import THEM, Condition, StoryEffects
from wildlands.content.kinds.sides import Faction
from wildlands.content.kinds.story import ANYONE, END, ROLES, START, Choice, Quest, Talk, Transition
from wildlands.content.kinds.trade import Shop

Fact = tuple[str, str]  # such as ("flag", id), ("has", id) or ("at", place)
_MOST_ROUTES = 4  # to one node of a conversation


class Line(NamedTuple):
    """Something to say to someone, and all that must be said to get to it."""

    who: str  # a template, a fixture or a site
    talk: Talk
    route: tuple[Choice, ...]
    passing: bool = True  # false if it is the failure of its check that is wanted

    @property
    def key(self) -> tuple[str, str, str]:
        """What the memory knows this line by."""
        return self.who, self.talk.id, "/".join(choice.say for choice in self.route)


def sure_effects(choice: Choice) -> list[StoryEffects]:
    """Returns all that a choice brings about if its check is passed."""
    return [choice, choice.success] if choice.success else [choice]


def _routes(talk: Talk) -> Iterator[tuple[Choice, ...]]:
    """Yields runs of choices from the start of a talk, shortest first. None passes through a node twice."""
    waiting: list[tuple[tuple[str, ...], tuple[Choice, ...]]] = [((START,), ())]
    times: dict[str, int] = defaultdict(int)
    while waiting:
        nodes, route = waiting.pop(0)
        for choice in talk.node(nodes[-1]).choices:
            yield (*route, choice)
            for goal in dict.fromkeys(outcome.goto for outcome in (choice, *choice.outcomes.values())):
                if goal and goal not in (END, *nodes) and times[goal] < _MOST_ROUTES:
                    times[goal] += 1
                    waiting.append(((*nodes, goal), (*route, choice)))


class Lore:
    """Says where everyone and everything is, and what brings each fact about. Get it from `lore`, which caches it."""

    def __init__(self, content: Content) -> None:
        self._content = content
        self.places: dict[str, list[str]] = defaultdict(list)  # where each person and fixture is
        self.lines: dict[Fact, list[Line]] = defaultdict(list)
        # The transitions of quests, each with the stage that it leads from.
        self.turns: dict[Fact, list[tuple[str, Transition]]] = defaultdict(list)
        self.carriers: dict[str, list[str]] = defaultdict(list)  # of each item
        self.caches: dict[str, list[str]] = defaultdict(list)  # the places where each item is sure to lie
        self.sellers: dict[str, list[str]] = defaultdict(list)  # shops
        self.door_tiles = {fixture.tile for fixture in content[Fixture].values() if fixture.tile and fixture.is_lock}
        places: list[Town | Site] = [*content[Town].values(), *content[Site].values()]
        for place in places:
            self._index_place(place)
        self._index_carriers()
        for talk in content[Talk].values():
            self._index_talk(talk)
        for fixture in content[Fixture].values():
            if fixture.key:
                self._index_key(fixture, fixture.key)
        for quest in content[Quest].values():
            self._index_quest(quest)
        for shop in content[Shop].values():
            for id in shop.stock:
                self.sellers[id].append(shop.id)

    def _is_priceless(self, item: str) -> bool:
        """Only what cannot be bought is worth a search, a fight or a quest."""
        return not find_gear(self._content, item).price

    def _index_place(self, place: Town | Site) -> None:
        content = self._content
        drawn = content[Map][place.map]
        cast = [entry.who for entry in content[Cast].values() if entry.place == place.id]
        for id in dict.fromkeys((*drawn.people.values(), *drawn.fixtures.values(), *cast, place.id)):
            self.places[id].append(place.id)
        for loot in drawn.caches.values():
            for item in content[Loot][loot].always:
                if self._is_priceless(item):
                    self.caches[item].append(place.id)

    def _index_carriers(self) -> None:
        templates = self._content[Template]
        people = [id for id in self.places if id in templates]
        for person in people:
            for item in templates[person].pack:
                if self._is_priceless(item):
                    self.carriers[item].append(person)

    def _index_quest(self, quest: Quest) -> None:
        for name, stage in quest.stages.items():
            for transition in stage.next:
                for fact in (*self.facts(transition, ""), *self._facts_of_stage(f"{quest.id}.{transition.goto}")):
                    self.turns[fact].append((f"{quest.id}.{name}", transition))

    def _index_talk(self, talk: Talk) -> None:
        content = self._content
        alike = [fixture.id for fixture in content[Fixture].values() if fixture.like in talk.who]
        speakers = [who for who in (*talk.who, *alike) if who not in ROLES and who not in content[Faction]]
        if ANYONE in talk.who:
            self._index_gossip(talk)
        if not speakers:
            return
        for route in _routes(talk):
            for who in speakers:
                self._index_line(Line(who, talk, route))

    def _index_gossip(self, talk: Talk) -> None:
        """Anyone in a town can be asked for the news, and those with names are easy to find."""
        content = self._content
        named = [id for id in self.places if id in content[Template] and content[Template][id].proper]
        townspeople = [id for id in named if all(place in content[Town] for place in self.places[id])]
        for choice in talk.choices:
            if choice.rumour:
                self.lines["rumour", ""] += [Line(person, talk, (choice,)) for person in townspeople]

    def _index_line(self, line: Line) -> None:
        last = line.route[-1]
        on_success = dict.fromkeys(fact for effects in sure_effects(last) for fact in self.facts(effects, line.who))
        for fact in on_success:
            # Each fact has a copy of its own, because the planner tells lines apart by identity.
            self.lines[fact].append(line._replace())
        if last.failure:
            for fact in self.facts(last.failure, line.who):
                if fact not in on_success:
                    self.lines[fact].append(line._replace(passing=False))

    def _index_key(self, fixture: Fixture, key: str) -> None:
        """Using a key is a line that the game adds, and that no talk in the data has."""
        choice = Choice(
            say=f"Use the {find_gear(self._content, key).name}.",
            open=True,
            when=Condition().model_copy(update={"has": {key: 1}}),
        )
        for fact in self.facts(choice, fixture.id):
            self.lines[fact].append(Line(fixture.id, Talk.model_construct(id="key", who=(fixture.id,)), (choice,)))

    def facts(self, effects: StoryEffects, who: str) -> Iterator[Fact]:
        """Yields what some effects bring about, when they come of a talk with `who`."""
        content = self._content
        yield from (("flag", flag) for flag in effects.set)
        yield from (("has", item) for item in effects.give)
        yield from (("clue", quest) for quest in effects.clue)
        yield from (("known", place) for place in effects.reveal)
        yield from (("party", who if id == THEM else id) for id in effects.join)
        yield from (("provoked", who if id == THEM else id) for id in effects.provoke)
        for named in effects.stage:
            yield from self._facts_of_stage(named)
        services = {"at": effects.go, "shop": effects.shop, "rest": effects.rest, "ending": effects.ending}
        yield from ((kind, id) for kind, id in services.items() if id)
        yield from ((kind, "") for kind in ("overhaul", "work", "scout", "chart", "rumour") if getattr(effects, kind))
        if effects.pocket and who in content[Template]:
            carried = (id for id in content[Template][who].pack if id in content[Supply])
            yield from (("has", id) for id in carried if content[Supply][id].use == "prize")
        if effects.open and who in content[Fixture]:
            yield "open", who
            yield from (("has", item) for item in content[Fixture][who].holds)

    def _facts_of_stage(self, named: str) -> Iterator[Fact]:
        quest, _, stage = named.partition(".")
        yield "stage", named
        yield "begun", quest
        for kind, id in self.facts(self._content[Quest][quest].stages[stage], ""):
            # Nobody takes on a whole quest to get a bandage.
            if kind != "has" or self._is_priceless(id):
                yield kind, id


lore = lru_cache(maxsize=2)(Lore)
