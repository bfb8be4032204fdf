"""Mistakes that show only across the whole story: dialogue that nobody can reach, and quests that cannot end."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from wildlands.content.catalog import Content
from wildlands.content.fields import Fields
from wildlands.content.kinds.generated.garrisons import Garrison
from wildlands.content.kinds.generated.generator import Generator
from wildlands.content.kinds.generated.pieces import all_dressings
from wildlands.content.kinds.maps import Fixture, Map
from wildlands.content.kinds.people import Companion
from wildlands.content.kinds.places import Cast, Opening, Site
from wildlands.content.kinds.script import Condition, StoryEffects
from wildlands.content.kinds.sides import Band, Faction
from wildlands.content.kinds.story import ROLES, START, Quest, Stage, Talk
from wildlands.content.kinds.war import Ending, WarTuning
from wildlands.content.problems import Flaw, KeyPath, suggest

Finding = tuple[Fields, Flaw]  # a flaw, with the entry that it is in
Piece = Condition | StoryEffects
Stages = frozenset[str] | None  # those of one quest that may be current; None for any

_KINDS_WITH_PIECES = (
    *("talk", "quest", "template", "shop", "companion", "zone", "land", "tuning"),
    *("ending", "epilogue", "setback", "road_event", "sight", "rival", "lot", "opening"),
)


class Exit(NamedTuple):
    """A way from one stage to another. `who` must be spoken to, and is empty for a way that is taken by itself."""

    goal: str
    who: tuple[str, ...] = ()


def review(content: Content) -> Iterator[Finding]:
    """Yields every such mistake."""
    effects = all_effects(content)
    flags = {flag for effect in effects for flag in effect.set}
    companions = content[Companion].values()
    flags |= {companion.eager for companion in companions if companion.eager}
    yield from _unknown_stages(content)
    yield from _flags_never_set(content, flags)
    yield from _unreachable_endings(content, effects)
    yield from _unreachable_talk(content)
    yield from _companions_without_a_place(content)
    entered = {named for effect in effects for named in effect.stage}
    confided = [content[Quest][companion.quest] for companion in companions if companion.quest]
    entered |= {f"{quest.id}.{next(iter(quest.stages))}" for quest in confided}
    for quest in content[Quest].values():
        for flaw in _dead_ends(content, quest, entered):
            yield quest, flaw


@lru_cache(maxsize=1)
def pieces(content: Content) -> list[tuple[Fields, KeyPath, Piece]]:
    """Returns every outermost condition and every set of effects in the story, with its entry and its path there."""
    found = []
    for kind in _KINDS_WITH_PIECES:
        for entry in content.tables[kind].values():
            found += [(entry, path, piece) for path, piece in _pieces_in(entry, ())]
    return found


def _pieces_in(value: object, path: KeyPath) -> Iterator[tuple[KeyPath, Piece]]:
    if isinstance(value, Piece):
        yield path, value
    for key, child in _children(value):
        if isinstance(child, Fields | dict | tuple):
            yield from _pieces_in(child, (*path, key))


def _children(value: object) -> Iterable[tuple[str | int, object]]:
    if isinstance(value, Fields) and not isinstance(value, Condition):
        return [(key, getattr(value, key)) for key in sorted(value.model_fields_set)]
    if isinstance(value, dict):
        return value.items()
    if isinstance(value, tuple):
        return enumerate(value)
    return ()


def all_effects(content: Content) -> list[StoryEffects]:
    """Returns every set of effects in the story."""
    return [piece for _, _, piece in pieces(content) if isinstance(piece, StoryEffects)]


def placed(content: Content) -> set[str]:
    """Returns the templates and fixtures that are on a map or a piece, or in a band or a garrison."""
    ids = set(content.tuning(WarTuning).garrison)
    for map in content[Map].values():
        ids.update(map.people.values(), map.fixtures.values())
    for opening in content[Opening].values():
        ids.update(*opening.swaps.values(), *(parts.values() for parts in opening.stand_ins.values()))
    for band in content[Band].values():
        ids.update(band.members, band.per_companion)
    ids.update(cast.who for cast in content[Cast].values())
    for generator in content[Generator].values():
        ids.update(generator.doors)
    for garrison in content[Garrison].values():
        ids.update(garrison.troops, *(troop.brings for troop in garrison.troops.values()))
    for dressing in all_dressings(content):
        ids.update(dressing.people.values(), dressing.fixtures.values())
    return ids


def met_everywhere(content: Content) -> set[str]:
    """Returns the speakers who belong to no one place: the roles, the factions and the common fixtures."""
    fixtures = [fixture.id for fixture in content[Fixture].values() if fixture.common]
    return {*ROLES, *content[Faction], *fixtures}


def stage(content: Content, named: str) -> Stage:
    """Looks up a stage that is written `QUEST.STAGE`."""
    quest, _, label = named.partition(".")
    return content[Quest][quest].stages[label]


@lru_cache(maxsize=256)
def exits(content: Content, id: str) -> dict[str, list[Exit]]:
    """Returns the ways on from each stage of a quest, by itself or through any talk."""
    quest = content[Quest][id]
    found = {}
    for label, stage in quest.stages.items():
        found[label] = [Exit(transition.goto) for transition in stage.next]
    first = next(iter(quest.stages))
    for talk in content[Talk].values():
        for stages, goal in _talk_exits(talk, quest):
            if stages is None and goal == first:
                continue  # This begins the quest, and leads on from no stage.
            for label in found:
                if stages is None or label in stages:
                    found[label].append(Exit(goal, talk.who))
    return found


@lru_cache(maxsize=1024)
def beyond(content: Content, id: str, stage: str) -> set[str]:
    """Returns that stage of a quest, and every one that can follow it."""
    return _reachable({stage}, _next_stages(content, id))


def _next_stages(content: Content, id: str) -> dict[str, set[str]]:
    return {label: {way.goal for way in ways} for label, ways in exits(content, id).items()}


def _reachable(start: set[str], leads: Mapping[str, set[str]]) -> set[str]:
    reached = set(start)
    waiting = list(start)
    while waiting:
        for goal in leads.get(waiting.pop(), ()):
            if goal and goal not in reached:
                reached.add(goal)
                waiting.append(goal)
    return reached


def _talk_exits(talk: Talk, quest: Quest) -> Iterator[tuple[Stages, str]]:
    """Follows a conversation, and yields each stage that it enters, with the stages that it may do so from."""
    waiting = [(START, _narrowed(None, quest.id, talk.when))]
    seen = set(waiting)
    while waiting:
        node, stages = waiting.pop()
        for choice in talk.node(node).choices:
            for outcome in (choice, *choice.outcomes.values()):
                current = _narrowed(stages, quest.id, choice.when)
                for named in outcome.stage:
                    owner, _, goal = named.partition(".")
                    if owner == quest.id:
                        yield current, goal
                        current = frozenset([goal])
                if outcome.goto and outcome.goto in talk.nodes and (outcome.goto, current) not in seen:
                    seen.add((outcome.goto, current))
                    waiting.append((outcome.goto, current))


def _narrowed(stages: Stages, quest: str, when: Condition | None) -> Stages:
    """Returns the stages that may still be current once `when` is known to hold."""
    if when is None or not when.stage:
        return stages
    wanted = set()
    for named in when.stage:
        owner, _, label = named.partition(".")
        if owner != quest or not label:
            return stages  # It can hold at any stage of this quest.
        wanted.add(label)
    if stages is None:
        return frozenset(wanted)
    return stages & wanted


def _unknown_stages(content: Content) -> Iterator[Finding]:
    stages = {f"{quest.id}.{label}" for quest in content[Quest].values() for label in quest.stages}
    stages_and_quests = stages | set(content[Quest])
    for entry, path, piece in pieces(content):
        if isinstance(piece, StoryEffects):
            flaws = list(_not_among(stages, "stage", piece.stage))
        else:
            flaws = []
            for part in piece.parts():
                flaws += _not_among(stages_and_quests, "stage", part.stage)
                flaws += _not_among(stages_and_quests, "reached", part.reached)
        for flaw in flaws:
            yield entry, flaw.under(path)


def _not_among(stages: set[str], key: str, names: Iterable[str]) -> Iterator[Flaw]:
    for name in names:
        if name not in stages:
            yield Flaw((key,), f"there is no stage '{name}'. Write QUEST.STAGE. {suggest(name, stages)}")


def _flags_never_set(content: Content, flags: set[str]) -> Iterator[Finding]:
    for entry, path, piece in pieces(content):
        if not isinstance(piece, Condition):
            continue
        asked = [flag for part in piece.parts() for flag in (*part.flag, *part.since)]
        for flag in asked:
            if flag not in flags:
                message = f"unreachable: nothing sets the flag '{flag}'. {suggest(flag, flags)}"
                yield entry, Flaw((*path, "flag"), message)
    for companion in content[Companion].values():
        asked_for = [(key, flag) for key in ("feelings", "verdicts", "learns") for flag in getattr(companion, key)]
        for key, flag in asked_for:
            if flag not in flags:
                yield companion, Flaw((key, flag), f"nothing sets the flag '{flag}'. {suggest(flag, flags)}")


def _companions_without_a_place(content: Content) -> Iterator[Finding]:
    standing = {(cast.who, cast.place) for cast in content[Cast].values()}
    for companion in content[Companion].values():
        for town in companion.towns:
            if (companion.id, town) not in standing:
                yield companion, Flaw(("towns",), f"they have nowhere to stand in '{town}'. Add a [cast] for them.")


def _unreachable_endings(content: Content, effects: list[StoryEffects]) -> Iterator[Finding]:
    reached = {effect.ending for effect in effects} | {content.tuning(WarTuning).lost}
    for ending in content[Ending].values():
        if ending.id not in reached:
            message = f'unreachable: nothing ends a run this way. Add `ending = "{ending.id}"` to a stage.'
            yield ending, Flaw((), message)


def _unreachable_talk(content: Content) -> Iterator[Finding]:
    speakers = placed(content) | met_everywhere(content) | set(content[Site])
    speakers |= {fixture.like for fixture in content[Fixture].values() if fixture.like}
    for talk in content[Talk].values():
        if speakers.isdisjoint(talk.who):
            yield talk, Flaw(("who",), f"unreachable: '{talk.who[0]}' is on no map and in no band. Place them.")
        leads: dict[str, set[str]] = defaultdict(set)
        for node, _, choice in talk.every_choice():
            leads[node] |= {outcome.goto for outcome in (choice, *choice.outcomes.values()) if outcome.goto}
        reached = _reachable({START}, leads)
        for node in talk.nodes:
            if node not in reached:
                message = "unreachable: no choice leads here. Add a `goto`, or remove the node."
                yield talk, Flaw(("nodes", node), message)


def _dead_ends(content: Content, quest: Quest, entered: set[str]) -> Iterator[Flaw]:
    ways_in = {label for label in quest.stages if f"{quest.id}.{label}" in entered}
    reached = _reachable(ways_in, _next_stages(content, quest.id))
    ends = {label for label, stage in quest.stages.items() if stage.end}
    for label in quest.stages:
        if label not in reached:
            message = f'unreachable: nothing leads here. Add `stage = "{quest.id}.{label}"` to a choice.'
            yield Flaw(("stages", label), message)
        elif ends.isdisjoint(beyond(content, quest.id, label)):
            yield Flaw(("stages", label), "a dead end: nothing leads from here to an `end`. Add a `next`, or a choice.")
