"""What changes in a town that the army has taken."""

from itertools import cycle

from wildlands.campaign.places import building, possessions
from wildlands.campaign.run import Run
from wildlands.campaign.story.conditions import is_guard
from wildlands.content.kinds.people import Template
from wildlands.content.kinds.story import Choice, Quest
from wildlands.sim.components import Actor, AiMemory, Identity


def garrison(run: Run) -> None:
    """Soldiers take the posts of its nameless guards. Its own stay as they are."""
    world, soldiers = run.world, cycle(run.war.garrison)
    speaker = run.campaign.conversation.speaker if run.campaign.conversation else None
    guards = [
        entity
        for entity, _ in world.each(Actor)
        if world.is_up(entity) and entity not in (*run.party, speaker) and is_guard(run, entity)
        if not world.get(entity, Identity).proper and world.get(entity, Actor).side != run.war.side
    ]
    for guard in guards if not world.clock.fighting else ():
        point, post = world.where(guard), world.get(guard, AiMemory).post
        role = run.content[Template].get(run.id_of(guard))
        possessions.send_away(world, guard)
        if role is None or role.when is None:  # the story would only bring that one back, to be replaced again
            world.get(
                building.place_person(world, next(soldiers), point, run.campaign.dice(), {}), AiMemory
            ).post = post


def can_lapse(run: Run, quest: Quest) -> bool:
    """Work that was never taken up is forgotten when the army comes."""
    return not quest.lasts and quest.id not in run.campaign.story.quests


def has_lapsed(run: Run, quest: Quest) -> bool:
    return quest.town in run.campaign.war.taken and can_lapse(run, quest)


def begins_lapsed_work(run: Run, choice: Choice) -> bool:
    named = (stage for outcome in (choice, *choice.outcomes.values()) for stage in outcome.stage)
    return any(has_lapsed(run, run.content[Quest][stage.partition(".")[0]]) for stage in named)
