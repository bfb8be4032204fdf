"""Steps, with their vaults, climbs and drops; doors; and stances."""

from wildlands.core.grid.points import DIRECTIONS, Point, add, distance, offset
from wildlands.core.grid.ways import direction_of
from wildlands.sim.commands import Bar, Close, Step, TakeStance
from wildlands.sim.components import ActionPoints, Actor, Awareness, Entity, Grip, Identity, Position
from wildlands.sim.events import Clambered, Did, Moved, Said, Suffered, TookStance, WorkedDoor
from wildlands.sim.obstacles import bars
from wildlands.sim.ruleset import Act, Price, Refused
from wildlands.sim.stealth import bodies
from wildlands.sim.systems import action_points, alarm, detection, gear, limits, objectives, reactions
from wildlands.sim.terrain import Terrain
from wildlands.sim.world import World


def step(world: World, actor: Entity, command: Step) -> Act:
    """Moves one tile, or opens the door that is in the way."""
    goal = _beside(world, actor, command.direction)
    tile = world.terrain.tile(goal)
    if tile.opens_to:
        if bars.keeps_out(world, goal, world.where(actor)):
            raise Refused("It is barred from the other side, and must be broken down.")
        return _work_door(world, actor, goal, tile.opens_to, opened=True)
    toll = 0
    clamber = None
    if tile.solid or world.terrain.has_levels:
        goal, toll = _move_toward(world.terrain, world.where(actor), goal)
        clamber = _clamber(world, actor, goal)
    limits.require(world, actor, "move")
    other = world.standing_at(goal)
    if other:
        _require_way_past(world, actor, other, can_swap=not world.terrain.is_drop(world.where(actor), goal))

    budget = world.get(actor, ActionPoints)
    gliding = budget.glide > 0
    points = world.terrain.tile(goal).slow + toll
    if not gliding:
        points += world.rules.price(world, actor, "step").points
    action_points.require_spare(world, actor, points)

    def run() -> None:
        world.get(actor, Actor).facing = DIRECTIONS.index(command.direction)
        action_points.count_step(world, actor)
        if other and world.hostile(actor, other):
            # Refusing the step would have given a hidden enemy away for free.
            detection.notice(world, actor, other)
            detection.notice(world, other, actor)
        elif _breaks_away(world, actor, goal):
            _arrive(world, actor, goal, other, clamber, draws_fire=not gliding)

    return Act(Price(points), run)


def _arrive(
    world: World, actor: Entity, goal: Point, friend: Entity | None, clamber: Clambered | None, *, draws_fire: bool
) -> None:
    if clamber:
        world.emit(clamber)
    _walk_to(world, actor, goal, friend)
    if draws_fire:
        reactions.trigger(world, actor)
    # They are fired on as they drop, so that the danger preview need not depend on how they land.
    if clamber and clamber.how == "dropped" and world.rules.fieldcraft:
        world.rules.fieldcraft.land(world, actor)


def destination(terrain: Terrain, start: Point, direction: Point) -> Point:
    """The tile that a step this way makes for. It is the one behind anything that can be vaulted."""
    beside = add(start, direction)
    behind = add(beside, direction)
    if terrain.holds(beside) and terrain.tile(beside).vault and terrain.moves.toll(start, behind) is not None:
        return behind
    return beside


def _move_toward(terrain: Terrain, start: Point, beside: Point) -> tuple[Point, int]:
    """Where a step toward the next tile ends, and the AP that getting there adds. Raises `Refused`."""
    goal = destination(terrain, start, offset(start, beside))
    tile = terrain.tile(goal)
    if tile.vault:
        raise Refused(f"To vault the {tile.name}, go straight across it, with room to land.")
    if tile.solid:
        raise Refused(f"You cannot get through the {tile.name}.")
    toll = terrain.moves.toll(start, goal)
    if toll is None:
        raise Refused(f"The {tile.name} is too high. Find a ladder, steps or a ramp.")
    return goal, toll


def _clamber(world: World, actor: Entity, goal: Point) -> Clambered | None:
    """What there is to tell of a move, if it is more than a step."""
    terrain = world.terrain
    start = world.where(actor)
    if distance(start, goal) > 1:
        return Clambered(actor, "vaulted", terrain.tile(add(start, direction_of(start, goal))).name)
    rise = terrain.rise(start, goal)
    if rise < 0:
        return Clambered(actor, "climbed", terrain.tile(goal).name)
    if rise > 0:
        return Clambered(actor, "dropped" if terrain.is_drop(start, goal) else "descended", terrain.tile(start).name)
    return None


def _require_way_past(world: World, actor: Entity, other: Entity, *, can_swap: bool) -> None:
    """The player's people can change places with a friend. Anyone can blunder into an enemy whom they cannot see."""
    if detection.sees(world, actor, other):
        raise Refused("An enemy is in the way.")
    if world.hostile(actor, other):
        return
    if not (can_swap and world.get(actor, Actor).controlled):
        raise Refused("Someone is in the way.")
    if world.find(other, Grip):
        raise Refused("They are locked in a grapple.")
    if cause := limits.of(world, other).forbidden.get("move"):
        raise Refused(f"{cause}: they cannot make way.")


def _walk_to(world: World, actor: Entity, goal: Point, friend_there: Entity | None) -> None:
    start = world.where(actor)
    bodies.follow(world, actor, start)
    relocate(world, actor, goal)
    if friend_there:
        relocate(world, friend_there, start)
        _greet(world, friend_there)
    objectives.free_captives(world, actor)


def holders(world: World, actor: Entity, start: Point, goal: Point) -> list[Entity]:
    """The aware enemies whom this step would leave."""
    return [
        other
        for other, contact in world.get(actor, Awareness).contacts.items()
        if contact.seen
        and distance(contact.point, start) <= 1 < distance(contact.point, goal)
        and detection.is_aware(world, other)
        and not world.terrain.is_ledge_between(contact.point, start)
    ]


def _breaks_away(world: World, actor: Entity, goal: Point) -> bool:
    for other in holders(world, actor, world.where(actor), goal):
        if not world.dice("combat").chance(world.rules.contest(world, "break_away", actor, other)):
            action_points.forfeit(world, actor, world.rules.price(world, actor, "held").points)
            world.emit(Suffered(actor, "held"))
            return False
    return True


def relocate(world: World, actor: Entity, goal: Point) -> None:
    """Puts someone on another tile, by a step or by force, with all that follows from being there."""
    start = world.where(actor)
    gear.leave_mount(world, actor)
    world.move(actor, goal)
    arrive(world, actor, start)


def arrive(world: World, actor: Entity, start: Point) -> None:
    """Does all that follows from someone's having been moved from `start` to where they are."""
    goal = world.where(actor)
    world.emit(Moved(actor, start, goal))
    detection.exchange_looks(world, actor, distance(start, goal))
    world.rules.after_step(world, actor)


def _greet(world: World, speaker: Entity) -> None:
    lines = world.get(speaker, Identity).says
    if lines and not world.clock.fighting:
        world.emit(Said(speaker, world.dice("chatter").pick(lines)))


def close(world: World, actor: Entity, command: Close) -> Act:
    """Shuts a door."""
    point = _beside(world, actor, command.direction)
    closed = world.terrain.tile(point).closes_to
    if closed is None:
        raise Refused("There is no open door there.")
    if any(position.point == point for _, position in world.each(Position)):
        raise Refused("Something is in the doorway.")
    return _work_door(world, actor, point, closed, opened=False)


def bar(world: World, actor: Entity, command: Bar) -> Act:
    """Bars a closed door. Walking into it from this side opens it again."""
    point = _beside(world, actor, command.direction)
    barred = world.terrain.tile(point).bars_to
    if barred is None:
        raise Refused("There is no closed door there that takes a bar.")

    def run() -> None:
        bars.put_up(world, actor, point, barred)
        world.emit(Did(actor, "bar", "the door"))

    return Act(world.rules.price(world, actor, "door"), run)


def _work_door(world: World, actor: Entity, point: Point, becomes: str, *, opened: bool) -> Act:
    def run() -> None:
        bars.take_down(world, [point])
        world.terrain = world.terrain.changed({point: becomes})
        world.emit(WorkedDoor(actor, opened))
        alarm.make_noise(world, actor, world.tuning.door_noise, alarming=False)
        detection.look_around(world, point)
        reactions.trigger(world, actor)

    return Act(world.rules.price(world, actor, "door"), run)


def _beside(world: World, actor: Entity, direction: Point) -> Point:
    if direction not in DIRECTIONS:
        raise Refused("That is not one of the eight directions.")
    point = add(world.where(actor), direction)
    if not world.terrain.holds(point):
        raise Refused("There is no way on.")
    return point


def take_stance(world: World, actor: Entity, command: TakeStance) -> Act:
    """Stands, crouches or lies down."""
    who = world.get(actor, Actor)
    if who.stance == command.stance:
        raise Refused(f"You are already {command.stance}.")

    def run() -> None:
        who.stance = command.stance
        world.emit(TookStance(actor, command.stance))
        detection.exchange_looks(world, actor)

    return Act(world.rules.price(world, actor, "rise" if who.stance == "prone" else "stance"), run)
