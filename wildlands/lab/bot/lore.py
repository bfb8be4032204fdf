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
from wildlands.content.kinds.story import END, ROLES, START, Choice, Quest, Talk, Transition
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
        return self.who, self.talk.id, "/".join(choice.say for choice in self.route)


def sure_effects(choice: Choice) -> list[StoryEffects]:
    """If all goes well."""
    return [choice, *filter(None, [choice.success])]


def _routes(talk: Talk) -> Iterator[tuple[Choice, ...]]:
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
    def __init__(self, content: Content) -> None:
        self._content = content
        self.places: dict[str, list[str]] = defaultdict(list)  # where each person and fixture is
        self.lines: dict[Fact, list[Line]] = defaultdict(list)
        self.turns: dict[Fact, list[tuple[str, Transition]]] = defaultdict(
            list
        )  # each with the stage that it leads from
        self.carriers: dict[str, list[str]] = defaultdict(list)  # of each item
        self.caches: dict[str, list[str]] = defaultdict(list)  # the places where each item is sure to lie
        self.sellers: dict[str, list[str]] = defaultdict(list)  # shops
        self.door_tiles = {fixture.tile for fixture in content[Fixture].values() if fixture.tile}
        self._place_everyone()
        for talk in content[Talk].values():
            self._index(talk)
        for fixture in (fixture for fixture in content[Fixture].values() if fixture.key):
            self._index_key(fixture)
        for quest in content[Quest].values():
            for name, turn in ((name, turn) for name, stage in quest.stages.items() for turn in stage.next):
                for fact in (*self.facts(turn, ""), *self._of_stage(f"{quest.id}.{turn.goto}")):
                    self.turns[fact].append((f"{quest.id}.{name}", turn))
        for shop in content[Shop].values():
            for id in shop.stock:
                self.sellers[id].append(shop.id)

    def _place_everyone(self) -> None:
        content = self._content
        places: list[Town | Site] = [*content[Town].values(), *content[Site].values()]
        for place in places:
            drawn = content[Map][place.map]
            cast = (cast.who for cast in content[Cast].values() if cast.place == place.id)
            for id in dict.fromkeys((*drawn.people.values(), *drawn.fixtures.values(), *cast, place.id)):
                self.places[id].append(place.id)
            always = (item for loot in drawn.caches.values() for item in content[Loot][loot].always)
            for item in (item for item in always if not find_gear(content, item).price):
                self.caches[item].append(place.id)
        for id in (id for id in self.places if id in content[Template]):
            for item in (item for item in content[Template][id].pack if not find_gear(content, item).price):
                self.carriers[item].append(id)

    def _index(self, talk: Talk) -> None:
        content = self._content
        alike = (fixture.id for fixture in content[Fixture].values() if fixture.like in talk.who)
        speakers = [who for who in (*talk.who, *alike) if who not in (*ROLES, *content[Faction])]
        for route in _routes(talk) if speakers else ():
            for who in speakers:
                good = dict.fromkeys(fact for then in sure_effects(route[-1]) for fact in self.facts(then, who))
                bad = self.facts(route[-1].failure, who) if route[-1].failure else ()
                for fact in good:
                    self.lines[fact].append(Line(who, talk, route))
                for fact in (fact for fact in bad if fact not in good):
                    self.lines[fact].append(Line(who, talk, route, passing=False))

    def _index_key(self, fixture: Fixture) -> None:
        key = fixture.key or ""
        choice = Choice(
            say=f"Use the {find_gear(self._content, key).name}.",
            open=True,
            when=Condition().model_copy(update={"has": {key: 1}}),
        )
        for fact in self.facts(choice, fixture.id):
            self.lines[fact].append(Line(fixture.id, Talk.model_construct(id="key", who=(fixture.id,)), (choice,)))

    def facts(self, then: StoryEffects, who: str) -> Iterator[Fact]:
        content = self._content
        yield from (("flag", flag) for flag in then.set)
        yield from (("has", item) for item in then.give)
        yield from (("known", place) for place in then.reveal)
        yield from (("party", who if id == THEM else id) for id in then.join)
        yield from (("provoked", who if id == THEM else id) for id in then.provoke)
        yield from (fact for named in then.stage for fact in self._of_stage(named))
        services = {"at": then.go, "shop": then.shop, "rest": then.rest, "ending": then.ending}
        yield from ((kind, id) for kind, id in services.items() if id)
        yield from ((kind, "") for kind in ("overhaul", "work", "scout", "chart") if getattr(then, kind))
        if then.pocket and who in content[Template]:
            carried = (id for id in content[Template][who].pack if id in content[Supply])
            yield from (("has", id) for id in carried if content[Supply][id].use == "prize")
        if then.open and who in content[Fixture]:
            yield from (("open", who), *(("has", item) for item in content[Fixture][who].holds))

    def _of_stage(self, named: str) -> Iterator[Fact]:
        quest, _, stage = named.partition(".")
        yield from (("stage", named), ("begun", quest))
        # Nobody takes on a whole quest to get a bandage.
        rewards = self.facts(self._content[Quest][quest].stages[stage], "")
        yield from (fact for fact in rewards if fact[0] != "has" or not find_gear(self._content, fact[1]).price)


lore = lru_cache(maxsize=2)(Lore)
