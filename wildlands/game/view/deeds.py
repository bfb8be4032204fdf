"""What can be done from where the player stands, to the things beside them. One key lists it all.

To offer something new there, write a function that yields `Deed`s and add it to `_SOURCES`. The menu takes the cost,
the odds and the preview from the command's own `Act`.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from wildlands.combat.ground import footing, terminals
from wildlands.content.effects.abilities import Ability
from wildlands.content.kinds.maps import Tile
from wildlands.core.grid.points import DIRECTIONS, Point, add, distance, neighbours
from wildlands.sim import acts
from wildlands.sim.commands import (
    Bar,
    Close,
    Command,
    Drag,
    HideBody,
    LetGo,
    Operate,
    Peek,
    StrikeAt,
    Task,
    TendLamp,
    UseFixture,
)
from wildlands.sim.components import Dragging, Entity
from wildlands.sim.stealth import bodies, peeking, placing
from wildlands.sim.world import World

_TASKS: dict[Task, tuple[str, str]] = {
    "hack": ("Hack the terminal", "Once you are in, you see every device that hangs on it."),
    "loop cameras": ("Loop the cameras", "They go on turning and see nothing, so nobody is the wiser."),
    "cameras off": ("Cut the cameras", "A guard who sees one dead will come here to switch it on."),
    "searchlights off": ("Cut the searchlights", "A guard who sees one dark will come here to switch it on."),
    "alarms off": ("Silence the alarms", "Guards will still run to them, and pull them in vain."),
    "turn turrets": ("Turn the turrets", "They fight for you from then on."),
    "turrets off": ("Shut the turrets down", "They fold away for good."),
}


class Deed(NamedTuple):
    """One thing on offer. It may still be refused, and the menu then says why."""

    word: str  # for the line of keys, such as "peek"
    label: str
    point: Point  # of what it is done to
    command: Command
    description: str = ""


def _doors(world: World, me: Entity) -> Iterator[Deed]:
    for direction in DIRECTIONS:
        point = add(world.where(me), direction)
        if world.terrain.holds(point) and world.terrain.tile(point).closes_to:
            yield Deed("close", "Close the door", point, Close(direction), "A shut door blocks sight.")


def _shoves(world: World, me: Entity) -> Iterator[Deed]:
    for enemy, command in footing.shoves(world, me):
        label = f"Shove {world.name_of(enemy)}"
        yield Deed("shove", label, world.where(enemy), command, world.content[Ability][command.ability].description)


def _shut_doors(world: World, me: Entity) -> Iterator[Deed]:
    for direction in DIRECTIONS:
        point = add(world.where(me), direction)
        if not world.terrain.holds(point):
            continue
        tile = world.terrain.tile(point)
        if tile.bars_to:
            yield Deed("bar", "Bar the door", point, Bar(direction), "From the other side it must be broken down.")
        if tile.opens_to and tile.wears:
            yield Deed("kick", "Kick the door in", point, StrikeAt(point), "It can never be shut again.")


def _machines(world: World, me: Entity) -> Iterator[Deed]:
    for entity, fixture in placing.intact(world).items():
        point = world.where(entity)
        if distance(world.where(me), point) > 1:
            continue
        if fixture.security and fixture.security.role == "terminal":
            for task in terminals.tasks(world, entity, me):
                label, description = _TASKS[task]
                yield Deed("hack" if task == "hack" else "terminal", label, point, Operate(entity, task), description)
        if fixture.on_use:
            yield Deed("use", f"Use the {fixture.name}", point, UseFixture(entity), fixture.description)


def _bodies(world: World, me: Entity) -> Iterator[Deed]:
    hold = world.find(me, Dragging)
    for body in bodies.within_reach(world, me):
        name = world.definite_name(body)
        point = world.where(body)
        if not bodies.is_hidden(world, body):
            why = "Their friends raise a cry over a body that they can see."
            yield Deed("hide", f"Hide {name}", point, HideBody(body), why)
        if hold is None:
            how = "They follow a step behind. To use your hands for anything else, you let go."
            yield Deed("drag", f"Drag {name}", point, Drag(body), how)
        elif hold.body == body:
            yield Deed("let go", f"Let go of {name}", point, LetGo())


def _lamps_and_keyholes(world: World, me: Entity) -> Iterator[Deed]:
    for point in filter(world.terrain.holds, neighbours(world.where(me))):
        tile = world.terrain.tile(point)
        if peeking.can_peek_through(world, point):
            yield Deed("peek", "Peek through the door", point, Peek(point), "The view lasts for as long as you wait.")
        if tile.douses_to:
            risk = "It makes no sound. A guard who sees it dark will come to light it."
            yield Deed("douse", f"Put out the {tile.name}", point, TendLamp(point, lit=False), risk)
        if tile.lights_to:
            yield Deed(
                "light", f"Light the {world.content[Tile][tile.lights_to].name}", point, TendLamp(point, lit=True)
            )


_SOURCES: tuple[Callable[[World, Entity], Iterator[Deed]], ...] = (
    _machines,
    _bodies,
    _lamps_and_keyholes,
    _doors,
    _shut_doors,
    _shoves,
)


def on_offer(world: World, me: Entity) -> list[Deed]:
    """Returns all that could be done from here, leaving out what the ruleset has no rule for."""
    deeds = (deed for source in _SOURCES for deed in source(world, me))
    return [deed for deed in deeds if acts.exists(world, deed.command)]
