"""What can be done from where the player stands, to the things beside them. One key lists it all.

To offer something new there, write a function that yields `Deed`s and add it to `_SOURCES`. The menu takes the cost,
the odds and the preview from the command's own `Act`.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from wildlands.combat.ground import footing
from wildlands.content.effects.abilities import Ability
from wildlands.core.grid.points import DIRECTIONS, Point, add
from wildlands.sim import acts
from wildlands.sim.commands import Bar, Close, Command, StrikeAt
from wildlands.sim.components import Entity, Identity
from wildlands.sim.world import World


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
        label = f"Shove {world.get(enemy, Identity).name}"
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


_SOURCES: tuple[Callable[[World, Entity], Iterator[Deed]], ...] = (
    _doors,
    _shut_doors,
    _shoves,
)


def on_offer(world: World, me: Entity) -> list[Deed]:
    """Returns all that could be done from here, leaving out what the ruleset has no rule for."""
    deeds = (deed for source in _SOURCES for deed in source(world, me))
    return [deed for deed in deeds if acts.exists(world, deed.command)]
