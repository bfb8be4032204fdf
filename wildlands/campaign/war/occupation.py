"""What changes in a town that the army has taken."""

from itertools import cycle

from wildlands.campaign.places import building, possessions
from wildlands.campaign.places.people import guards_on_duty
from wildlands.campaign.run import Run
from wildlands.content.kinds.people import Template
from wildlands.content.kinds.story import Choice, Quest
from wildlands.sim.components import Actor, AiMemory, Entity, Identity


def garrison(run: Run) -> None:
    """Puts soldiers at the posts of this town's nameless guards. Nobody is replaced in the midst of a fight."""
    world = run.world
    if world.clock.fighting:
        return
    soldiers = cycle(run.war.garrison)
    for guard in guards_on_duty(run):
        if not _can_be_replaced(run, guard):
            continue
        point = world.where(guard)
        post = world.get(guard, AiMemory).post
        template = run.content[Template].get(run.id_of(guard))
        possessions.send_away(world, guard)
        if template and template.when:
            continue  # The story would only bring that one back, to be replaced again.
        soldier = building.place_person(world, next(soldiers), point, run.campaign.dice(), {})
        world.get(soldier, AiMemory).post = post


def _can_be_replaced(run: Run, guard: Entity) -> bool:
    conversation = run.campaign.conversation
    if conversation and conversation.speaker == guard:
        return False
    has_a_name = run.world.get(guard, Identity).proper
    is_a_soldier = run.world.get(guard, Actor).side == run.war.side
    return not has_a_name and not is_a_soldier


def can_lapse(run: Run, quest: Quest) -> bool:
    """Whether a quest would be forgotten if the army came now, as most work is that was never taken up."""
    return not quest.lasts and quest.id not in run.campaign.story.quests


def has_lapsed(run: Run, quest: Quest) -> bool:
    """Whether a quest can no longer be begun, because its town has fallen."""
    return quest.town in run.campaign.war.taken and can_lapse(run, quest)


def begins_lapsed_work(run: Run, choice: Choice) -> bool:
    """Whether any outcome of a line of talk would begin a quest that has lapsed."""
    for outcome in (choice, *choice.outcomes.values()):
        for stage_name in outcome.stage:
            quest_id, _, _ = stage_name.partition(".")
            if has_lapsed(run, run.content[Quest][quest_id]):
                return True
    return False
