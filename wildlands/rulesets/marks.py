"""Marks: short-lived effects, such as an aim or a taunt, that last until their maker's next turn."""

from msgspec import Struct

from wildlands.sim.components import Component, Entity
from wildlands.sim.rows import Terms
from wildlands.sim.world import World


class Mark(Struct):
    """One effect on a fighter. What its name and its amount mean is up to the ruleset."""

    name: str
    by: Entity
    amount: int


class Marks(Component):
    """What has been laid on a fighter, by themselves or another."""

    stored_as = "Marks"

    laid: list[Mark] = []


def lay(world: World, maker: Entity, bearer: Entity, name: str, amount: int = 1) -> None:
    """Puts a mark on the bearer, beside any of the same name that they have."""
    world.get(bearer, Marks).laid.append(Mark(name, maker, amount))


def on(world: World, bearer: Entity) -> Terms:
    """Returns the total amount of each mark on a fighter. Those made by the fallen no longer count."""
    amounts: Terms = {}
    for mark in world.get(bearer, Marks).laid:
        if world.is_up(mark.by):
            amounts[mark.name] = amounts.get(mark.name, 0) + mark.amount
    return amounts


def remove(world: World, bearer: Entity, name: str) -> None:
    """Takes every mark of this name off a fighter, whoever made it."""
    borne = world.get(bearer, Marks)
    borne.laid = [mark for mark in borne.laid if mark.name != name]


def expire(world: World, maker: Entity) -> None:
    """Takes off every mark that this fighter has made, whoever bears it."""
    for _, borne in world.each(Marks):
        borne.laid = [mark for mark in borne.laid if mark.by != maker]
