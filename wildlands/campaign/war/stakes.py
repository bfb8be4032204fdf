"""Which towns a choice would lose to an ending, worked out before it is made.

The choice is played out on a copy of the story, and the endings are compared before and after.
"""

from collections.abc import Iterable

from msgspec.structs import replace

from wildlands.campaign.run import Run
from wildlands.campaign.story import quests
from wildlands.campaign.story.conditions import is_under_way
from wildlands.campaign.story.effects import move_to_stage
from wildlands.campaign.war import endings
from wildlands.content.kinds.script import StoryEffects
from wildlands.content.kinds.story import Choice, Quest

Loss = tuple[str, str]  # the names of a town and of an ending


def of_choice(run: Run, choice: Choice) -> list[Loss]:
    """What any outcome of a line of talk would lose."""
    losses: list[Loss] = []
    branches = [[choice, outcome] for outcome in choice.outcomes.values()] or [[choice]]
    for branch in branches:
        if any(effects.stage or effects.set or effects.clear for effects in branch):
            future = _imagine(run)
            _play_out(future, branch)
            losses += _losses(run, future)
    return list(dict.fromkeys(losses))


def of_abandoning(run: Run, quest: str) -> list[Loss]:
    """What giving up this work would lose."""
    progress = run.campaign.story.quests.get(quest)
    if progress is None:
        return []
    future = _imagine(run)
    future.campaign.story.quests[quest] = replace(progress, lost="given up")
    return _losses(run, future)


def _imagine(run: Run) -> Run:
    """The same run, with flags and quests that can be changed freely. All else is shared, and must only be read."""
    story = run.campaign.story
    copied_story = replace(story, flags=dict(story.flags), quests=dict(story.quests))
    return Run(replace(run.campaign, story=copied_story), run.world)


def _play_out(future: Run, branch: Iterable[StoryEffects]) -> None:
    """Applies these effects, and then the turns that the quests would take by themselves."""
    for effects in branch:
        _apply_flags_and_stages(future, effects)
    for quest_id in list(future.campaign.story.quests):
        while is_under_way(future, quest_id):
            turn = quests.due_transition(future, quest_id)
            if turn is None:
                break
            _apply_flags_and_stages(future, turn)
            _enter(future, quest_id, turn.goto)


def _apply_flags_and_stages(future: Run, effects: StoryEffects) -> None:
    """Towns are won by flags and stages, so no other effect matters here."""
    flags = future.campaign.story.flags
    for flag in effects.set:
        flags.setdefault(flag, future.campaign.day)
    for flag in effects.clear:
        flags.pop(flag, None)
    for stage_name in effects.stage:
        quest_id, stage_id = stage_name.split(".", 1)
        _enter(future, quest_id, stage_id)


def _enter(future: Run, quest_id: str, stage_id: str) -> None:
    if move_to_stage(future, quest_id, stage_id):
        _apply_flags_and_stages(future, future.content[Quest][quest_id].stages[stage_id])


def _losses(run: Run, future: Run) -> list[Loss]:
    losses = []
    for now, later in zip(endings.ways(run), endings.ways(future), strict=True):
        if now.shut:
            continue
        for town, standing in now.towns.items():
            if standing != "lost" and later.towns[town] == "lost":
                losses.append((run.town_name(town), now.ending.name))
    return losses
