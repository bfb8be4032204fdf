"""Mistakes that show only across the whole story: dialogue that nobody can reach, and quests that cannot end."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from wildlands.content.catalog import Content
from wildlands.content.fields import Definition, Fields
from wildlands.content.kinds.maps import Fixture, Map
from wildlands.content.kinds.people import Companion
from wildlands.content.kinds.places import Cast, Site
from wildlands.content.kinds.script import Condition, StoryEffects
from wildlands.content.kinds.sides import Band, Faction
from wildlands.content.kinds.story import ROLES, START, Quest, Stage, Talk
from wildlands.content.kinds.war import Ending, WarTuning
from wildlands.content.problems import Flaw, KeyPath, suggest

Finding = tuple[Fields, Flaw]
Stages = frozenset[str] | None  # those of one quest that may be current; None for any


class Exit(NamedTuple):
    """A way from one stage to another, and whom it takes. Nobody, for one that is taken by itself."""

    goal: str
    who: tuple[str, ...] = ()


def _pieces(value: object, path: KeyPath = ()) -> Iterator[tuple[KeyPath, Condition | StoryEffects]]:
    """Every outermost condition, and every set of effects, inside a definition."""
    if isinstance(value, Condition | StoryEffects):
        yield path, value
    children: list[tuple[str | int, object]] = []
    if isinstance(value, Fields) and not isinstance(value, Condition):
        children += ((key, getattr(value, key)) for key in sorted(value.model_fields_set))
    elif isinstance(value, dict | tuple):
        children += value.items() if isinstance(value, dict) else enumerate(value)
    for key, child in children:
        if isinstance(child, Fields | dict | tuple):
            yield from _pieces(child, (*path, key))


def _narrowed(stages: Stages, quest: str, when: Condition | None) -> Stages:
    named = [name.partition(".") for name in (when.stage if when else ())]
    if not named or any(owner != quest or not stage for owner, _, stage in named):
        return stages
    wanted = frozenset(stage for _, _, stage in named)
    return wanted if stages is None else stages & wanted


def _talk_exits(talk: Talk, quest: Quest) -> Iterator[tuple[Stages, str]]:
    """Follows the conversation, keeping track of which stages its conditions leave possible."""
    waiting = [(START, _narrowed(None, quest.id, talk.when))]
    seen = set(waiting)
    while waiting:
        name, stages = waiting.pop()
        for choice in talk.node(name).choices:
            for outcome in (choice, *choice.outcomes.values()):
                now = _narrowed(stages, quest.id, choice.when)
                for owner, _, goal in (named.partition(".") for named in outcome.stage):
                    if owner == quest.id:
                        yield now, goal
                        now = frozenset([goal])
                if outcome.goto in talk.nodes and (step := (outcome.goto or START, now)) not in seen:
                    seen.add(step)
                    waiting.append(step)


@lru_cache(maxsize=256)
def exits(content: Content, id: str) -> dict[str, list[Exit]]:
    quest = content[Quest][id]
    found = {name: [Exit(turn.goto) for turn in stage.next] for name, stage in quest.stages.items()}
    first = next(iter(quest.stages))
    for talk in content[Talk].values():
        for stages, goal in _talk_exits(talk, quest):
            for name in quest.stages if stages is None and goal != first else stages or ():
                found.get(name, []).append(Exit(goal, talk.who))
    return found


@lru_cache(maxsize=1024)
def beyond(content: Content, id: str, stage: str) -> set[str]:
    """That stage, and every one that can follow it."""
    return _closure({stage}, {name: {way.goal for way in ways} for name, ways in exits(content, id).items()})


@lru_cache(maxsize=1)
def pieces(content: Content) -> list[tuple[Fields, KeyPath, Condition | StoryEffects]]:
    """Every outermost condition and every set of effects in the story, with its entry and its place there."""
    kinds: tuple[str, ...] = ("talk", "quest", "template", "shop", "companion", "zone", "land", "tuning")
    kinds += ("ending", "epilogue", "setback", "rival", "lot")
    return [(entry, *piece) for kind in kinds for entry in content.tables[kind].values() for piece in _pieces(entry)]


def review(content: Content) -> Iterator[Finding]:
    effects = [then for _, _, then in pieces(content) if isinstance(then, StoryEffects)]
    flags = {flag for then in effects for flag in then.set}
    quests = content[Quest]
    stages = {f"{quest.id}.{name}" for quest in quests.values() for name in quest.stages}
    for entry, path, piece in pieces(content):
        for part in (part for part in piece.parts()) if isinstance(piece, Condition) else [piece]:
            named = (
                {"stage": part.stage, "reached": part.reached} if isinstance(part, Condition) else {"stage": part.stage}
            )
            allowed = stages | set(quests) if isinstance(part, Condition) else stages
            for key, name in ((key, name) for key, names in named.items() for name in names if name not in allowed):
                yield (
                    entry,
                    Flaw((*path, key), f"there is no stage '{name}'. Write QUEST.STAGE. {suggest(name, allowed)}"),
                )
            for flag in (
                flag for flag in (*getattr(part, "flag", ()), *getattr(part, "since", ())) if flag not in flags
            ):
                yield (
                    entry,
                    Flaw((*path, "flag"), f"unreachable: nothing sets the flag '{flag}'. {suggest(flag, flags)}"),
                )
    for companion in content[Companion].values():
        for flag in (flag for flag in companion.feelings if flag not in flags):
            yield companion, Flaw(("feelings", flag), f"nothing sets the flag '{flag}'. {suggest(flag, flags)}")
    ended = {then.ending for then in effects} | {content.tuning(WarTuning).lost}
    for ending in (ending for ending in content[Ending].values() if ending.id not in ended):
        yield ending, Flaw((), f'unreachable: nothing ends a run this way. Add `ending = "{ending.id}"` to a stage.')
    yield from _unreachable_talk(content)
    entered = {name for then in effects for name in then.stage}
    for quest in quests.values():
        yield from ((quest, flaw) for flaw in _dead_ends(content, quest, entered))


def placed(content: Content) -> set[str]:
    """The templates and fixtures that are on a map, in a band or in the army's garrison."""
    maps: list[Definition] = list(content[Map].values())
    met = {id for place in maps for key in ("people", "fixtures") for id in getattr(place, key).values()}
    met |= {id for band in content[Band].values() for id in band.members}
    return met | {cast.who for cast in content[Cast].values()} | set(content.tuning(WarTuning).garrison)


def _unreachable_talk(content: Content) -> Iterator[Finding]:
    met = placed(content) | set(content[Site])
    met |= {*ROLES, *content[Faction], *(id for id, fixture in content[Fixture].items() if fixture.common)}
    met |= {fixture.like for fixture in content[Fixture].values() if fixture.like}
    for talk in content[Talk].values():
        if met.isdisjoint(talk.who):
            yield talk, Flaw(("who",), f"unreachable: '{talk.who[0]}' is on no map and in no band. Place them.")
        leads: dict[str, set[str | None]] = defaultdict(set)
        for name, _, choice in talk.every_choice():
            leads[name] |= {outcome.goto for outcome in (choice, *choice.outcomes.values())}
        reached = _closure({START}, leads)
        for name in (name for name in talk.nodes if name not in reached):
            yield talk, Flaw(("nodes", name), "unreachable: no choice leads here. Add a `goto`, or remove the node.")


def _closure(start: set[str], leads: dict[str, set[str | None]]) -> set[str]:
    reached = set(start)
    while more := {goal for name in reached for goal in leads.get(name, ()) if goal and goal not in reached}:
        reached |= more
    return reached


def _dead_ends(content: Content, quest: Quest, entered: set[str]) -> Iterator[Flaw]:
    leads: dict[str, set[str | None]] = {
        name: {way.goal for way in ways} for name, ways in exits(content, quest.id).items()
    }
    reached = _closure({name for name in quest.stages if f"{quest.id}.{name}" in entered}, leads)
    for name in quest.stages:
        if name not in reached:
            yield Flaw(
                ("stages", name), f'unreachable: nothing leads here. Add `stage = "{quest.id}.{name}"` to a choice.'
            )
        elif not any(quest.stages[goal].end for goal in beyond(content, quest.id, name) if goal in quest.stages):
            yield Flaw(("stages", name), "a dead end: nothing leads from here to an `end`. Add a `next`, or a choice.")


def stage(content: Content, named: str) -> Stage:
    quest, _, name = named.partition(".")
    return content[Quest][quest].stages[name]
