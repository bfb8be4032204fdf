"""Which towns a choice would lose to an ending, worked out before it is made."""

from collections.abc import Iterable

from msgspec.structs import replace

from wildlands.campaign.run import Run
from wildlands.campaign.story.conditions import holds, is_under_way
from wildlands.campaign.story.effects import move_to_stage
from wildlands.campaign.war import endings
from wildlands.content.kinds.places import Town
from wildlands.content.kinds.script import StoryEffects
from wildlands.content.kinds.story import Choice, Quest

Loss = tuple[str, str]  # the names of a town and of an ending


def of_choice(run: Run, choice: Choice) -> list[Loss]:
    """What any outcome of a line of talk would lose."""
    losses: list[Loss] = []
    branches = [[choice, outcome] for outcome in choice.outcomes.values()] or [[choice]]
    for effects in branches:
        if any(then.stage or then.set or then.clear for then in effects):
            future = _imagine(run)
            _play_out(future, effects)
            losses += _losses(run, future)
    return list(dict.fromkeys(losses))


def of_abandoning(run: Run, quest: str) -> list[Loss]:
    """What giving up this work would lose."""
    if quest not in run.campaign.story.quests:
        return []
    future = _imagine(run)
    future.campaign.story.quests[quest] = replace(run.campaign.story.quests[quest], lost="given up")
    return _losses(run, future)


def _imagine(run: Run) -> Run:
    """The same run, with flags and quests that can be changed freely. All else is shared, and must only be read."""
    campaign = run.campaign
    story = replace(campaign.story, flags=dict(campaign.story.flags), quests=dict(campaign.story.quests))
    return Run(replace(campaign, story=story), run.world)


def _play_out(future: Run, effects: Iterable[StoryEffects]) -> None:
    """These effects, and then the turns that the quests would take by themselves."""
    for then in effects:
        _mark(future, then)
    for id in list(future.campaign.story.quests):
        while is_under_way(future, id):
            reached = future.campaign.story.quests[id].stages
            turns = future.content[Quest][id].stages[reached[-1]].next
            turn = next((turn for turn in turns if turn.goto not in reached and holds(future, turn.when)), None)
            if turn is None:
                break
            _mark(future, turn)
            _enter(future, id, turn.goto)


def _mark(future: Run, then: StoryEffects) -> None:
    """Only flags and stages, which are what towns are won by."""
    campaign = future.campaign
    for flag in then.set:
        campaign.story.flags.setdefault(flag, campaign.day)
    for flag in then.clear:
        campaign.story.flags.pop(flag, None)
    for named in then.stage:
        _enter(future, *named.split(".", 1))


def _enter(future: Run, quest: str, stage: str) -> None:
    if move_to_stage(future, quest, stage):
        _mark(future, future.content[Quest][quest].stages[stage])


def _losses(run: Run, future: Run) -> list[Loss]:
    return [
        (run.content[Town][town].name, now.ending.name)
        for now, later in zip(endings.ways(run), endings.ways(future), strict=True)
        for town, standing in now.towns.items()
        if not now.shut and standing != "lost" and later.towns[town] == "lost"
    ]
