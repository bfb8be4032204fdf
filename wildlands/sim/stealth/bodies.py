"""Dragging the fallen, and hiding them."""

from wildlands.content.kinds.tuning import StealthTuning
from wildlands.core.grid.points import Point, distance, neighbours
from wildlands.sim import commands
from wildlands.sim.commands import Command, Drag, HideBody, LetGo
from wildlands.sim.components import Actor, Dragging, Entity, Hidden, Spotted
from wildlands.sim.events import MovedBody
from wildlands.sim.rows import Outlook, Row
from wildlands.sim.ruleset import Act, Price, Refused
from wildlands.sim.world import World

# Anything else takes the hands.
_WHILE_DRAGGING = (
    commands.Step,
    commands.TakeStance,
    commands.EndTurn,
    commands.Reserve,
    commands.HoldFire,
    commands.Close,
    commands.Peek,
    commands.LetGo,
    commands.HideBody,
)


def within_reach(world: World, actor: Entity) -> list[Entity]:
    """The dead and the unconscious on the actor's tile, and on those next to it."""
    here = world.where(actor)
    return [
        entity
        for entity, position, other in world.crowd.around(here, 1)
        if other.state in ("down", "dead") and distance(here, position.point) <= 1
    ]


def _require_body(world: World, actor: Entity, body: Entity) -> None:
    if body not in within_reach(world, actor):
        raise Refused("There is nobody lying within reach.")
    if any(hold.body == body and other != actor for other, hold in world.each(Dragging)):
        raise Refused("Someone else has hold of them.")


def drag(world: World, actor: Entity, command: Drag) -> Act:
    """Takes hold of a body, which then follows one tile behind."""
    tuning = world.content.tuning(StealthTuning)
    body = command.body
    _require_body(world, actor, body)
    if world.find(actor, Dragging):
        raise Refused("You are already dragging someone.")

    def run() -> None:
        world.attach(actor, Dragging(body))
        world.detach(body, Hidden)
        world.emit(MovedBody(actor, body, "take"))

    rows = [Row("Each step", f"+{tuning.drag_step_ap} AP")]
    return Act(Price(tuning.drag_ap), run, outlook=lambda: Outlook([], rows))


def let_go(world: World, actor: Entity, command: LetGo) -> Act:
    """Leaves the body where it lies."""
    if not world.find(actor, Dragging):
        raise Refused("You are dragging nobody.")
    return Act(Price(), lambda: _release(world, actor), sudden=True)


def _release(world: World, actor: Entity) -> None:
    body = world.get(actor, Dragging).body
    world.detach(actor, Dragging)
    world.emit(MovedBody(actor, body, "leave"))


def release_for(world: World, actor: Entity, command: Command) -> None:
    """Someone who is dragging a body lets go of it to do anything else with their hands."""
    if world.find(actor, Dragging) and not isinstance(command, _WHILE_DRAGGING):
        _release(world, actor)


def follow(world: World, actor: Entity, start: Point) -> None:
    """After a step from `start`, the body that the actor drags comes to that tile."""
    hold = world.find(actor, Dragging)
    if hold and hold.body in world:
        _shift(world, hold.body, start)
        world.emit(MovedBody(actor, hold.body, "pull"))


def _shift(world: World, body: Entity, point: Point) -> None:
    world.move(body, point)
    world.detach(body, Spotted)  # The player knows where it lies only if they see it there.


def drop_broken_holds(world: World) -> None:
    """After each act: a hold ends if the dragger has fallen or been thrown clear, or if the body has come round."""
    for actor, hold in world.each(Dragging):
        if not world.is_up(actor) or hold.body not in within_reach(world, actor):
            world.detach(actor, Dragging)


def _can_hide(world: World, body: Entity, point: Point) -> bool:
    if not world.terrain.is_open(point):
        return False
    tile = world.terrain.tile(point)
    if tile.water:
        return world.get(body, Actor).state == "dead"
    return tile.conceals > 0


def hiding_place(world: World, actor: Entity, body: Entity) -> Point | None:
    """The brush or water within the actor's reach that is nearest to the body. The living are not put under water."""
    here = world.where(actor)
    places = [point for point in (here, *neighbours(here)) if _can_hide(world, body, point)]
    return min(places, key=lambda point: distance(world.where(body), point), default=None)


def is_hidden(world: World, body: Entity) -> bool:
    """Whether a body has been hidden, and what hides it is still there."""
    return world.find(body, Hidden) is not None and _can_hide(world, body, world.where(body))


def hide(world: World, actor: Entity, command: HideBody) -> Act:
    """Pushes a body into brush or water, where it is found only from the next tile."""
    body = command.body
    _require_body(world, actor, body)
    if is_hidden(world, body):
        raise Refused("They are hidden already.")
    place = hiding_place(world, actor, body)
    if place is None:
        raise Refused("Drag them to brush first. The dead can also go into water.")

    def run() -> None:
        world.detach(actor, Dragging)
        _shift(world, body, place)
        world.attach(body, Hidden())
        world.emit(MovedBody(actor, body, "hide"))

    rows = [Row("In", world.terrain.tile(place).name), Row("Found from", "the next tile")]
    return Act(Price(world.content.tuning(StealthTuning).hide_ap), run, outlook=lambda: Outlook([place], rows))
