"""Going with the leader: keeping up, keeping low when they do, and not starting a fight that they have not."""

from collections.abc import Iterator

from wildlands.ai import objectives, tie_breaks
from wildlands.ai.walking import follow_path, occupied_tiles, wary_costs
from wildlands.content.kinds.people import Stance
from wildlands.core.grid.paths import Reach
from wildlands.core.grid.points import Point, distance
from wildlands.sim.commands import Aid, Command, Reload, Step, TakeStance
from wildlands.sim.components import Actor, AiMemory, Awareness, Entity, Leading
from wildlands.sim.party import members, together
from wildlands.sim.systems import detection
from wildlands.sim.world import World

_FOLLOWING_DISTANCE = 2  # tiles
_LONGEST_DETOUR = 8  # how far out of the straight way a path is looked for
_HUDDLE = 4  # AP of walking from the leader, within which a sneaking follower looks for a place
# These are what a sneaking follower weighs, each in steps along the leader's trail.
_OFF_THE_TRAIL = 3  # for each AP spent anywhere else
_PAST_A_FRIEND = 12
_TOO_FAR_BACK = 4  # for each tile beyond the following distance
_IN_PLAIN_VIEW = 60  # for stopping where an enemy is sure to notice them


def holds_fire(world: World, actor: Entity) -> bool:
    """Returns true until an enemy whom the follower has placed exactly is alert."""
    contacts = world.get(actor, Awareness).contacts
    return not any(detection.is_aware(world, enemy) for enemy, contact in contacts.items() if contact.exact)


def leaders_stance(world: World) -> Stance:
    """The stance that the party moves in."""
    leader = together.leader(world)
    return world.get(leader, Actor).stance if leader and world.is_up(leader) else "standing"


def tend(world: World, actor: Entity) -> Iterator[Command]:
    """Yields first aid for anyone within reach, and a reload."""
    if world.rules.needs_aid(world, actor):
        yield Aid(actor)
    for patient in objectives.patients(world, actor):
        yield Aid(patient)
    yield Reload()


def candidate_commands(world: World, actor: Entity) -> Iterator[Command]:
    """Yields first aid and a reload, and then a move toward a fallen friend or else the leader."""
    yield from tend(world, actor)
    leader = together.leader(world) or actor
    stance = leaders_stance(world)
    fallen = [patient for patient in objectives.patients(world, actor) if not world.is_up(patient)]
    if fallen:
        yield from _catch_up(world, actor, world.where(fallen[0]), near_enough=1)
    elif leader != actor and (stance != "standing" or together.is_as_one(world)):
        yield from _sneak_after(world, actor, leader, stance)
    else:
        yield from _catch_up(world, actor, world.where(leader), _FOLLOWING_DISTANCE)


def _catch_up(world: World, actor: Entity, goal: Point, near_enough: int) -> Iterator[Command]:
    here = world.where(actor)
    memory = world.get(actor, AiMemory)
    memory.post = goal
    if distance(here, goal) <= near_enough:
        memory.path.clear()
        yield TakeStance(leaders_stance(world))
        return

    if not memory.path or distance(memory.path[-1], goal) > _FOLLOWING_DISTANCE:
        blocked = [point for point in occupied_tiles(world, actor) if point != goal]
        radius = distance(here, goal) + _LONGEST_DETOUR
        reach = Reach(wary_costs(world, actor), here, radius, blocked, world.terrain.ways, goal)
        memory.path = tie_breaks.path(world, reach, goal)[:-1]  # someone is on the last tile
    yield from follow_path(world, actor)


def _sneak_after(world: World, actor: Entity, leader: Entity, stance: Stance) -> Iterator[Command]:
    """Goes the way that the leader went, which the player chose, and stops where it is least likely to be seen."""
    yield TakeStance(stance)
    memory = world.get(actor, AiMemory)
    goal = world.where(leader)
    if not memory.path or memory.post != goal:
        memory.post = goal
        reach = _walks_by_the_trail(world, actor, distance(world.where(actor), goal) + _LONGEST_DETOUR)
        memory.path = reach.path_to(_place_near(world, actor, goal, reach))
    yield from _walk(world, actor, stance)


def go_to(world: World, actor: Entity, goal: Point, stance: Stance) -> Iterator[Command]:
    """Yields the next move toward a tile, made in this stance. It yields nothing for someone who is there."""
    if world.where(actor) == goal:
        return
    memory = world.get(actor, AiMemory)
    if memory.path[-1:] != [goal]:
        memory.path = _walks_by_the_trail(world, actor, radius=None).path_to(goal)
    if memory.path:
        yield from _walk(world, actor, stance)


def _walk(world: World, actor: Entity, stance: Stance) -> Iterator[Command]:
    """Waits for a friend in the way to move on. Changing places would push them off their tile."""
    path = world.get(actor, AiMemory).path
    for command in follow_path(world, actor, stance):
        is_blocked = isinstance(command, Step) and path[0] in occupied_tiles(world, actor, within=2)
        if is_blocked:
            path.clear()
            return
        yield command


def _walks_by_the_trail(world: World, actor: Entity, radius: int | None) -> Reach:
    plain = wary_costs(world, actor)
    costs = plain * _OFF_THE_TRAIL
    for _, leading in world.each(Leading):
        for x, y in leading.trail:
            costs[y, x] = plain[y, x]
    for x, y in occupied_tiles(world, actor):
        if costs[y, x]:
            costs[y, x] += _PAST_A_FRIEND
    return Reach(costs, world.where(actor), radius, ways=world.terrain.ways)


def _place_near(world: World, actor: Entity, goal: Point, reach: Reach) -> Point:
    """The best free tile near the leader. With none in reach, it is the leader's own, to get as near as can be."""
    taken = occupied_tiles(world, actor)
    lookouts = sorted({enemy for enemy, contact in members.contacts(world) if contact.seen})
    xs, ys, _ = world.terrain.walk_to(goal, _HUDDLE).within(_HUDDLE)
    best = goal
    least = float("inf")
    for tile in zip(xs.tolist(), ys.tolist(), strict=True):
        walk = reach.cost(tile)
        if walk is None or tile in taken:
            continue
        drawback: float = walk + _TOO_FAR_BACK * max(0, distance(tile, goal) - _FOLLOWING_DISTANCE)
        if drawback < least:
            drawback += _IN_PLAIN_VIEW * _chance_of_being_noticed(world, actor, tile, lookouts)
        if drawback < least:
            best = tile
            least = drawback
    return best


def _chance_of_being_noticed(world: World, actor: Entity, tile: Point, lookouts: list[Entity]) -> float:
    with_a_view = [enemy for enemy in lookouts if detection.in_view(world, enemy, actor, tile)]
    return max((detection.notice_chance(world, enemy, actor, tile) for enemy in with_a_view), default=0.0)
