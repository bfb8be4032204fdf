"""Going with the hero: keeping up, keeping low when they do, and not starting a fight that they have not."""

from collections.abc import Iterator

from wildlands.ai import objectives, tie_breaks
from wildlands.ai.walking import follow, in_the_way
from wildlands.content.kinds.people import Archetype
from wildlands.core.grid.paths import Reach
from wildlands.core.grid.points import distance
from wildlands.sim.commands import Aid, Command, Reload, TakeStance
from wildlands.sim.components import Actor, AiMemory, Awareness, Entity, Follower, Hero
from wildlands.sim.systems import detection
from wildlands.sim.world import World

_HEEL = 2  # tiles
_SLACK = 8  # how far out of the straight way a path is looked for


def holds_fire(world: World, actor: Entity) -> bool:
    """Until an enemy whom they know of is alert."""
    contacts = world.get(actor, Awareness).contacts
    return not any(detection.is_aware(world, enemy) for enemy, contact in contacts.items() if contact.exact)


def candidate_commands(world: World, actor: Entity, archetype: Archetype) -> Iterator[Command]:
    leader, intent = next((entity for entity, _ in world.each(Hero)), actor), world.get(actor, AiMemory)
    patients = [actor] * world.rules.needs_aid(world, actor) + objectives.patients(world, actor)
    yield from map(Aid, patients)
    yield Reload()
    if world.get(actor, Follower).waiting:
        return
    down = [patient for patient in patients if not world.is_up(patient)]
    here, goal = world.where(actor), world.where(down[0] if down else leader)
    intent.post = goal
    if distance(here, goal) <= (1 if down else _HEEL):
        intent.path.clear()
        yield TakeStance("standing" if world.get(leader, Actor).stance == "standing" else "crouched")
        return
    if not intent.path or distance(intent.path[-1], goal) > _HEEL:
        others = [point for point in in_the_way(world, actor) if point != goal]
        reach = Reach(world.terrain.costs(1), here, distance(here, goal) + _SLACK, others)
        intent.path = tie_breaks.path(world, reach, goal)[:-1]
    yield from follow(world, actor)
