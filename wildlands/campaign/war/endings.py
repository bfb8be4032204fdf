"""The ways to win: how far each has come, which are shut, and the epilogue.

An ending has a chain of quests, and may need some towns. Each town's share in it is won by a quest of that town.
"""

from functools import lru_cache
from typing import Literal, NamedTuple

from wildlands.campaign.events import Forfeited, Gathered, Shut, Threatened
from wildlands.campaign.run import Run
from wildlands.campaign.story import dealing, quests
from wildlands.campaign.story.conditions import holds, is_under_way
from wildlands.campaign.story.quests import Page
from wildlands.campaign.war import hearsay, march, occupation
from wildlands.content.catalog import Content
from wildlands.content.checks import plot
from wildlands.content.kinds.people import Template
from wildlands.content.kinds.script import Condition, StoryEffects
from wildlands.content.kinds.story import Quest, Talk
from wildlands.content.kinds.war import Ending, Epilogue, TownShare

Standing = Literal["won", "open", "lost"]


class Way(NamedTuple):
    """How things stand with one ending that wins the run."""

    ending: Ending
    shut: str  # why; empty while it is open
    done: int  # quests of its chain
    step: Page | None  # the next of them
    towns: dict[str, Standing]
    town_quests: dict[str, str]  # the quest that wins each town in this run


def ways(run: Run) -> list[Way]:
    """How things stand with every way to win that the party has heard of. Asking changes nothing."""
    known = [ending for ending in run.content[Ending].values() if ending.won and hearsay.is_known(run, ending)]
    return [_way(run, ending) for ending in known]


def _way(run: Run, ending: Ending) -> Way:
    towns = {town: _standing(run, share) for town, share in ending.towns.items()}
    shut = _why_shut(run, ending, towns)
    quests_left = [quest_id for quest_id in _rest_of_chain(run, ending) if not _is_over(run, quest_id)]
    step = None
    if quests_left and not shut:
        step = quests.quest_page(run, run.content[Quest][quests_left[0]])
    town_quests = {town: dealing.in_play(run, share.quest) for town, share in ending.towns.items()}
    return Way(ending, shut, len(ending.quests) - len(quests_left), step, towns, town_quests)


def _rest_of_chain(run: Run, ending: Ending) -> list[str]:
    """The chain from the latest quest that has been begun, since a story may let the party skip some."""
    chain = [dealing.in_play(run, quest_id) for quest_id in ending.quests]
    begun = [index for index, quest_id in enumerate(chain) if quest_id in run.campaign.story.quests]
    latest = max(begun, default=0)
    return chain[latest:]


def _is_over(run: Run, quest_id: str) -> bool:
    return quest_id in run.campaign.story.quests and not is_under_way(run, quest_id)


def _why_shut(run: Run, ending: Ending, towns: dict[str, Standing]) -> str:
    for bar in ending.shut:
        if holds(run, bar.when):
            return bar.reason
    for quest_id in _rest_of_chain(run, ending):
        if reason := _why_impossible(run, run.content[Quest][quest_id]):
            return reason
    towns_left = [town for town, standing in towns.items() if standing != "lost"]
    return "Too few towns are left." if len(towns_left) < ending.need else ""


def _why_impossible(run: Run, quest: Quest) -> str:
    """Why this quest can never be done. It is empty if the quest still can be, or has been."""
    if progress := run.campaign.story.quests.get(quest.id):
        failed = progress.lost or quest.stages[progress.stages[-1]].end == "failed"
        return f"{quest.name} has failed." if failed else ""
    if not dealing.is_dealt(run, quest.id):
        return f"Nobody offers {quest.name} this year."
    if quest.giver and quests.is_lost(run, quest.giver):
        return f"It needed {run.content[Template][quest.giver].name}."
    if occupation.has_lapsed(run, quest):
        return f"{run.town_name(quest.town)} has been taken."
    return ""


def _standing(run: Run, share: TownShare) -> Standing:
    if holds(run, share.when):
        return "won"
    if share.still and holds(run, share.still):
        return "open"
    quest = run.content[Quest][dealing.in_play(run, share.quest)]
    if _is_over(run, quest.id) or _why_impossible(run, quest) or _has_turned_away(run, share, quest):
        return "lost"
    return "open"


def _has_turned_away(run: Run, share: TownShare, quest: Quest) -> bool:
    """Whether its quest has taken a branch from which no stage that wins the town can be reached."""
    progress = run.campaign.story.quests.get(quest.id)
    if progress is None:
        return False
    possible = {*progress.stages, *plot.beyond(run.content, quest.id, progress.stages[-1])}
    return _is_out_of_reach(run, share.when, quest, possible)


def _is_out_of_reach(run: Run, when: Condition, quest: Quest, possible: set[str]) -> bool:
    """Whether a condition needs a stage of this quest that is not among the `possible`, or a quest not dealt."""
    if when.any and all(_is_out_of_reach(run, option, quest, possible) for option in when.any):
        return True
    for stage_name in when.reached:
        quest_id, _, stage_id = stage_name.partition(".")
        is_passed_by = quest_id == quest.id and stage_id and stage_id not in possible
        if is_passed_by or not dealing.is_dealt(run, quest_id):
            return True
    for flag in when.flag:
        if flag not in run.campaign.story.flags:
            setters = _stages_that_set(run.content, quest.id, flag)
            if setters and setters.isdisjoint(possible):
                return True
    return False


@lru_cache(maxsize=256)
def _stages_that_set(content: Content, quest_id: str, flag: str) -> frozenset[str]:
    """The stages of a quest that set a flag. There are none to go by if a line of talk or a turn can set it too."""
    stages = content[Quest][quest_id].stages
    other_effects: list[StoryEffects] = []
    for talk in content[Talk].values():
        for _, _, choice in talk.every_choice():
            other_effects += [choice, *choice.outcomes.values()]
    for stage in stages.values():
        other_effects += stage.next
    if any(flag in effects.set for effects in other_effects):
        return frozenset()
    return frozenset(stage_id for stage_id, stage in stages.items() if flag in stage.set)


def announce(run: Run) -> None:
    """Tells once of each town that is won for a way, is lost to it or is about to be, and of each way that has shut."""
    if run.campaign.ending:
        return
    told_shut = run.campaign.war.shut
    for way in ways(run):
        _tell_of_gains(run, way)
        if way.ending.id not in told_shut:
            _tell_of_losses(run, way)
        if not way.shut:
            _warn_of_the_army(run, way)
        elif way.ending.id not in told_shut:
            told_shut.append(way.ending.id)
            run.emit(Shut(way.ending.name, way.shut))


def _tell_of_gains(run: Run, way: Way) -> None:
    told = run.campaign.war.gathered.setdefault(way.ending.id, [])
    for town, standing in way.towns.items():
        if standing == "won" and town not in told:
            told.append(town)
            if not way.shut:
                run.emit(Gathered(way.ending.name, run.town_name(town), len(told), way.ending.need))


def _tell_of_losses(run: Run, way: Way) -> None:
    lost = [town for town, standing in way.towns.items() if standing == "lost"]
    towns_left = len(way.towns) - len(lost)
    for town in lost:
        told = run.campaign.war.forfeited.setdefault(way.ending.id, [])
        if town not in told:
            told.append(town)
            run.emit(Forfeited(way.ending.name, run.town_name(town), towns_left, way.ending.need))


def _warn_of_the_army(run: Run, way: Way) -> None:
    """Work that has not been begun lapses when its town falls, and takes its share of the ending with it."""
    if not march.has_marched(run):
        return
    next_stop = march.next_stop(run)
    for town, quest_id in way.town_quests.items():
        quest = run.content[Quest][quest_id]
        if quest.town != next_stop or way.towns[town] != "open" or not occupation.can_lapse(run, quest):
            continue
        told = run.campaign.war.threatened.setdefault(way.ending.id, [])
        if town not in told and next_stop != march.goal(run):
            told.append(town)
            run.emit(Threatened(way.ending.name, run.town_name(town), quest.name, march.day_of(run, next_stop)))


def epilogue(run: Run) -> list[tuple[str, str]]:
    """The headings and paragraphs that close a run, the ending's own first. A run that was cut short has none."""
    if run.campaign.ending is None:
        return []
    ending = run.content[Ending][run.campaign.ending]
    paragraphs = [(ending.name, ending.text)]
    for entry in run.content[Epilogue].values():
        if not holds(run, entry.when):
            continue
        if text := _paragraph(run, entry):
            paragraphs.append((entry.name, text))
    return paragraphs


def _paragraph(run: Run, entry: Epilogue) -> str:
    """Each part of an entry gives the first of its passages whose condition holds."""
    sentences = []
    for part in entry.parts:
        passage = next((passage for passage in part if holds(run, passage.when)), None)
        if passage and passage.text:
            sentences.append(passage.text)
    return " ".join(sentences)
