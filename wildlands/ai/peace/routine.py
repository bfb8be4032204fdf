"""What someone does when they know of no enemy: mend, see to objectives, follow a lead, patrol or stroll."""

from collections.abc import Iterator
from itertools import pairwise

from wildlands.ai import objectives, tie_breaks
from wildlands.ai.combat import weapon_upkeep
from wildlands.ai.walking import follow_path, head_for, wary_walk_from
from wildlands.combat.ground import hazards
from wildlands.content.kinds.people import Archetype
from wildlands.content.kinds.tuning import AiTuning
from wildlands.core.grid.points import DIRECTIONS, Point, distance
from wildlands.sim.commands import Aid, Command, Plant, Reload, Use
from wildlands.sim.components import ActionPoints, Actor, AiMemory, Awareness, Entity, Goal
from wildlands.sim.world import World

_SEARCH_RADIUS = 12  # how far someone goes to look for the enemy
_LONGEST_DETOUR = 4  # how far out of the straight way a path is looked for
_QUIET_ROUNDS = 10  # after which a scenario in which nobody has met is at a standstill
_MINE_DISTANCE = 3  # in front of a post


def candidate_commands(world: World, actor: Entity, archetype: Archetype) -> Iterator[Command]:
    """Yields whatever needs doing on the spot, and then the next step of a walk."""
    memory = world.get(actor, AiMemory)
    awareness = world.get(actor, Awareness)
    here = world.where(actor)

    if awareness.alertness != "unaware":
        yield from _recover(world, actor)
    yield from objectives.candidate_commands(world, actor, archetype)
    is_guard = archetype.leash is not None
    if is_guard and not memory.path and distance(here, memory.post) >= _MINE_DISTANCE:
        for slot in weapon_upkeep.supply_slots(world, actor, "mine"):
            yield Plant(slot)

    if awareness.lead and distance(here, awareness.lead) <= 1:
        awareness.lead = None
    if weapon_upkeep.emplacement(world, actor) == "mounted":
        return
    _update_path(world, actor, archetype, memory, awareness.lead)

    # A patrol walks at half pace, or it could never be crept up on.
    at_half_pace = memory.patrol and awareness.alertness == "unaware" and world.clock.fighting
    if at_half_pace and 2 * world.get(actor, ActionPoints).points <= world.tuning.round_points:
        return
    yield from follow_path(world, actor)


def _recover(world: World, actor: Entity) -> Iterator[Command]:
    if world.rules.needs_aid(world, actor):
        yield Aid(actor)
    yield Reload()
    for slot in weapon_upkeep.supply_slots(world, actor, "repair"):
        yield Use(slot)


def _update_path(world: World, actor: Entity, archetype: Archetype, memory: AiMemory, lead: Point | None) -> None:
    goal = objectives.destination(world, actor, archetype) or lead
    if goal:
        on_the_way = memory.path and distance(memory.path[-1], goal) <= 1
        if not on_the_way:
            head_for(world, actor, goal)
    elif not memory.path:
        _start_walk(world, actor, archetype, memory)


def _must_hunt(world: World, actor: Entity) -> bool:
    """In a scenario the uneasy look until they find. So, in the end, does anyone, if nothing else would finish it."""
    if not world.setting.staged:
        return False
    if world.get(actor, Awareness).alertness != "unaware":
        return True
    has_player = any(other.controlled for _, other in world.each(Actor))
    return world.clock.round > _QUIET_ROUNDS and not has_player and not world.each(Goal)


def _start_walk(world: World, actor: Entity, archetype: Archetype, memory: AiMemory) -> None:
    """Sets a path for someone who has nowhere that they must be, unless they would rather stay put."""
    here = world.where(actor)
    hunting = archetype.leash is None and _must_hunt(world, actor)
    if memory.patrol and not hunting:
        if distance(here, memory.patrol[0]) <= 1:
            memory.patrol.append(memory.patrol.pop(0))
        head_for(world, actor, memory.patrol[0])
        return

    goal = _walk_goal(world, actor, archetype, memory.post, hunting=hunting)
    if goal is None or not world.terrain.is_open(goal):
        return
    known = hazards.known_to(world, actor)
    if known and known.shunned[goal[1], goal[0]]:
        return
    reach = wary_walk_from(world, known, here, distance(here, goal) + _LONGEST_DETOUR)
    path = tie_breaks.path(world, reach, goal)
    if hunting or _is_a_stroll(world, here, path):
        memory.path = path
    elif goal == memory.post and not any(world.terrain.tile(point).opens_to for point in path):
        head_for(world, actor, goal)


def _is_a_stroll(world: World, start: Point, path: list[Point]) -> bool:
    """Only a hunter has reason to open a door, vault a wall or jump off a roof."""
    terrain = world.terrain
    moves = pairwise([start, *path])
    return not any(terrain.tile(goal).opens_to or terrain.moves.toll(before, goal) for before, goal in moves)


def _walk_goal(world: World, actor: Entity, archetype: Archetype, post: Point, *, hunting: bool) -> Point | None:
    """Returns where to search, lay a mine or stroll. Someone who never strolls only goes back to their post."""
    dice = world.dice(tie_breaks.STREAM)
    here = world.where(actor)
    if hunting:
        x, y = here
        radius = _SEARCH_RADIUS
    else:
        x, y = post
        radius = archetype.wanders
        if archetype.leash is not None and here == post and weapon_upkeep.supply_slots(world, actor, "mine"):
            dx, dy = DIRECTIONS[world.get(actor, Actor).facing]
            return x + _MINE_DISTANCE * dx, y + _MINE_DISTANCE * dy
        sets_off = dice.chance(_stroll_chance(world, actor)) if radius else here != post
        if not sets_off:
            return None
    return x + dice.between(-radius, radius), y + dice.between(-radius, radius)


def _stroll_chance(world: World, actor: Entity) -> float:
    """The tuning gives the chance for one AP, so that people stroll as often whether turns are long or short."""
    stays_for_one_point = 1 - world.content.tuning(AiTuning).wander_chance
    return 1 - stays_for_one_point ** world.get(actor, ActionPoints).points
