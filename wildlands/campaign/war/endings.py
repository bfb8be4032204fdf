"""The ways to win: how far each has come, which are shut, and the epilogue."""

from functools import lru_cache
from typing import Literal, NamedTuple

from wildlands.campaign.events import Forfeited, Gathered, Shut, Threatened
from wildlands.campaign.run import Run
from wildlands.campaign.story import quests
from wildlands.campaign.story.conditions import holds, is_under_way
from wildlands.campaign.story.quests import Page
from wildlands.campaign.war import march, occupation
from wildlands.content.catalog import Content
from wildlands.content.checks import plot
from wildlands.content.kinds.people import Template
from wildlands.content.kinds.places import Town
from wildlands.content.kinds.script import StoryEffects
from wildlands.content.kinds.story import Quest, Talk
from wildlands.content.kinds.war import Ending, Epilogue, Share

Standing = Literal["won", "open", "lost"]


class Way(NamedTuple):
    ending: Ending
    shut: str  # why; empty while it is open
    done: int  # quests of its chain
    step: Page | None
    towns: dict[str, Standing]


def _dead_end(run: Run, quest: Quest) -> str:
    """Why this quest can never be done, if it cannot."""
    if progress := run.campaign.story.quests.get(quest.id):
        failed = progress.lost or quest.stages[progress.stages[-1]].end == "failed"
        return f"{quest.name} has failed." if failed else ""
    if quest.giver and quests.is_lost(run, quest.giver):
        return f"It needed {run.content[Template][quest.giver].name}."
    return f"{run.content[Town][quest.town].name} has been taken." if occupation.has_lapsed(run, quest) else ""


def _is_over(run: Run, id: str) -> bool:
    return id in run.campaign.story.quests and not is_under_way(run, id)


@lru_cache(maxsize=256)
def _stages_that_set(content: Content, id: str, flag: str) -> frozenset[str]:
    """Those of this quest. There are none to go by if a line of talk or a turn can set the flag as well."""
    stages = content[Quest][id].stages
    choices = (choice for talk in content[Talk].values() for _, _, choice in talk.every_choice())
    others: list[StoryEffects] = [outcome for choice in choices for outcome in (choice, *choice.outcomes.values())]
    others += (turn for stage in stages.values() for turn in stage.next)
    if any(flag in then.set for then in others):
        return frozenset()
    return frozenset(name for name, stage in stages.items() if flag in stage.set)


def _has_turned_away(run: Run, share: Share) -> bool:
    """Whether its quest has taken a branch from which no stage that wins the town can be reached."""
    progress = run.campaign.story.quests.get(share.quest)
    if progress is None:
        return False
    possible = {*progress.stages, *plot.beyond(run.content, share.quest, progress.stages[-1])}
    for named in share.when.reached:
        quest, _, stage = named.partition(".")
        if quest == share.quest and stage and stage not in possible:
            return True
    unset = (flag for flag in share.when.flag if flag not in run.campaign.story.flags)
    setters = (_stages_that_set(run.content, share.quest, flag) for flag in unset)
    return any(stages and stages.isdisjoint(possible) for stages in setters)


def _standing(run: Run, share: Share) -> Standing:
    if holds(run, share.when):
        return "won"
    if share.still and holds(run, share.still):
        return "open"
    if _is_over(run, share.quest) or _dead_end(run, run.content[Quest][share.quest]) or _has_turned_away(run, share):
        return "lost"
    return "open"


def _rest_of_chain(run: Run, ending: Ending) -> tuple[str, ...]:
    """From the latest that has been begun: a story may let the party skip some."""
    return ending.quests[max((n for n, id in enumerate(ending.quests) if id in run.campaign.story.quests), default=0) :]


def _why_shut(run: Run, ending: Ending, towns: dict[str, Standing]) -> str:
    reasons = [
        *(bar.reason for bar in ending.shut if holds(run, bar.when)),
        *(_dead_end(run, run.content[Quest][id]) for id in _rest_of_chain(run, ending)),
        "Too few towns are left." * (sum(standing != "lost" for standing in towns.values()) < ending.need),
    ]
    return next(filter(None, reasons), "")


def ways(run: Run) -> list[Way]:
    found = []
    for ending in (ending for ending in run.content[Ending].values() if ending.won):
        towns = {town: _standing(run, share) for town, share in ending.towns.items()}
        shut, left = _why_shut(run, ending, towns), [id for id in _rest_of_chain(run, ending) if not _is_over(run, id)]
        step = quests.page(run, run.content[Quest][left[0]]) if left and not shut else None
        found.append(Way(ending, shut, len(ending.quests) - len(left), step, towns))
    return found


def announce(run: Run) -> None:
    """Tells once of each town that is won for a way, is lost to it or is about to be, and of each way that has shut."""
    war = run.campaign.war
    for way in ways(run) if not run.campaign.ending else ():
        ending, told = way.ending, war.gathered.setdefault(way.ending.id, [])
        for town in (town for town, standing in way.towns.items() if standing == "won" and town not in told):
            told.append(town)
            if not way.shut:
                run.emit(Gathered(ending.name, run.content[Town][town].name, len(told), ending.need))
        if ending.id not in war.shut:
            _tell_of_losses(run, way)
        if not way.shut:
            _warn_of_the_army(run, way)
        if way.shut and ending.id not in war.shut:
            war.shut.append(ending.id)
            run.emit(Shut(ending.name, way.shut))


def _tell_of_losses(run: Run, way: Way) -> None:
    lost = [town for town, standing in way.towns.items() if standing == "lost"]
    for town in lost:
        told = run.campaign.war.forfeited.setdefault(way.ending.id, [])
        if town not in told:
            told.append(town)
            left = len(way.towns) - len(lost)
            run.emit(Forfeited(way.ending.name, run.content[Town][town].name, left, way.ending.need))


def _warn_of_the_army(run: Run, way: Way) -> None:
    """Work that has not been begun lapses when its town falls, and takes its share of the ending with it."""
    if not march.has_marched(run):
        return
    next_stop = march.next_stop(run)
    for town, share in way.ending.towns.items():
        quest = run.content[Quest][share.quest]
        if quest.town != next_stop or way.towns[town] != "open" or not occupation.can_lapse(run, quest):
            continue
        told = run.campaign.war.threatened.setdefault(way.ending.id, [])
        if town not in told and next_stop != march.goal(run):
            told.append(town)
            run.emit(
                Threatened(way.ending.name, run.content[Town][town].name, quest.name, march.day_of(run, next_stop))
            )


def epilogue(run: Run) -> list[tuple[str, str]]:
    """Headings and paragraphs, the ending's own first. There is none for a run that has only been cut short."""
    if run.campaign.ending is None:
        return []
    ending = run.content[Ending][run.campaign.ending]
    told = [(ending.name, ending.text)]
    for entry in (entry for entry in run.content[Epilogue].values() if holds(run, entry.when)):
        passages = (next((passage.text for passage in part if holds(run, passage.when)), "") for part in entry.parts)
        if text := " ".join(filter(None, passages)):
            told.append((entry.name, text))
    return told
