"""Steps, doors and stances."""

from wildlands.core.grid.points import DIRECTIONS, Point, add, distance
from wildlands.sim.commands import Close, Step, TakeStance
from wildlands.sim.components import ActionPoints, Actor, Awareness, Entity, Grip, Identity, Position
from wildlands.sim.events import Moved, Said, Suffered, TookStance, WorkedDoor
from wildlands.sim.ruleset import Act, Price, Refused
from wildlands.sim.systems import action_points, alarm, detection, gear, objectives, reactions
from wildlands.sim.world import World


def step(world: World, actor: Entity, command: Step) -> Act:
    """Moves one tile, or opens the door that is in the way."""
    goal = _beside(world, actor, command.direction)
    tile = world.terrain.tile(goal)
    if tile.opens_to:
        return _work_door(world, actor, goal, tile.opens_to, opened=True)
    if tile.solid:
        raise Refused(f"You cannot get through the {tile.name}.")
    other = world.standing_at(goal)
    if other:
        _require_way_past(world, actor, other)

    budget = world.get(actor, ActionPoints)
    gliding = budget.glide > 0
    points = tile.slow
    if not gliding:
        points += world.rules.price(world, actor, "step").points
    action_points.require_spare(world, actor, points)

    def run() -> None:
        world.get(actor, Actor).facing = DIRECTIONS.index(command.direction)
        if gliding:
            budget.glide -= 1
        if other and world.hostile(actor, other):
            # Refusing the step would have given a hidden enemy away for free.
            detection.notice(world, actor, other)
            detection.notice(world, other, actor)
        elif _breaks_away(world, actor, goal):
            _walk_to(world, actor, goal, other)
            if not gliding:
                reactions.trigger(world, actor)

    return Act(Price(points), run)


def _require_way_past(world: World, actor: Entity, other: Entity) -> None:
    """The player's people can change places with a friend. Anyone can blunder into an enemy whom they cannot see."""
    if detection.sees(world, actor, other):
        raise Refused("An enemy is in the way.")
    if world.hostile(actor, other):
        return
    if not world.get(actor, Actor).controlled:
        raise Refused("Someone is in the way.")
    if world.find(other, Grip):
        raise Refused("They are locked in a grapple.")


def _walk_to(world: World, actor: Entity, goal: Point, friend_there: Entity | None) -> None:
    start = world.where(actor)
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
    world.emit(Moved(actor, start, goal))
    world.move(actor, goal)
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


def _work_door(world: World, actor: Entity, point: Point, becomes: str, *, opened: bool) -> Act:
    def run() -> None:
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
