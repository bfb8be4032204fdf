"""Going with the hero: keeping up, keeping low when they do, and not starting a fight that they have not."""

from collections.abc import Iterator

from wildlands.ai import objectives, tie_breaks
from wildlands.ai.walking import follow_path, occupied_tiles, wary_costs
from wildlands.core.grid.paths import Reach
from wildlands.core.grid.points import distance
from wildlands.sim.commands import Aid, Command, Reload, TakeStance
from wildlands.sim.components import Actor, AiMemory, Awareness, Entity, Follower, Hero
from wildlands.sim.systems import detection
from wildlands.sim.world import World

_FOLLOWING_DISTANCE = 2  # tiles
_LONGEST_DETOUR = 8  # how far out of the straight way a path is looked for


def holds_fire(world: World, actor: Entity) -> bool:
    """Returns true until an enemy whom the follower has placed exactly is alert."""
    contacts = world.get(actor, Awareness).contacts
    return not any(detection.is_aware(world, enemy) for enemy, contact in contacts.items() if contact.exact)


def candidate_commands(world: World, actor: Entity) -> Iterator[Command]:
    """Yields first aid and a reload, and then a move toward a fallen friend or else the hero."""
    patients = objectives.patients(world, actor)
    if world.rules.needs_aid(world, actor):
        patients.insert(0, actor)
    for patient in patients:
        yield Aid(patient)
    yield Reload()
    if world.get(actor, Follower).waiting:
        return

    leader = next((entity for entity, _ in world.each(Hero)), actor)
    fallen = [patient for patient in patients if not world.is_up(patient)]
    if fallen:
        goal = world.where(fallen[0])
        near_enough = 1
    else:
        goal = world.where(leader)
        near_enough = _FOLLOWING_DISTANCE

    here = world.where(actor)
    memory = world.get(actor, AiMemory)
    memory.post = goal
    if distance(here, goal) <= near_enough:
        memory.path.clear()
        leader_stands = world.get(leader, Actor).stance == "standing"
        yield TakeStance("standing" if leader_stands else "crouched")
        return

    if not memory.path or distance(memory.path[-1], goal) > _FOLLOWING_DISTANCE:
        blocked = [point for point in occupied_tiles(world, actor) if point != goal]
        radius = distance(here, goal) + _LONGEST_DETOUR
        reach = Reach(wary_costs(world, actor), here, radius, blocked, world.terrain.ways, goal)
        memory.path = tie_breaks.path(world, reach, goal)[:-1]  # someone is on the last tile
    yield from follow_path(world, actor)
