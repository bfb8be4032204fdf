"""Grapples: who holds whom, and what a hold forbids. What a blow does is each ruleset's own."""

from wildlands.content.kinds.arts import ADVANTAGE, GROUND, OPPOSITE, Hold
from wildlands.sim import commands
from wildlands.sim.commands import Command
from wildlands.sim.components import Actor, Entity, Grip
from wildlands.sim.ruleset import Refused
from wildlands.sim.world import World

# Anything else takes both hands, or both feet.
_WHILE_GRAPPLING = (
    commands.Strike,
    commands.Shoot,
    commands.Poise,
    commands.Equip,
    commands.Urge,
    commands.Watch,
    commands.Reserve,
    commands.HoldFire,
    commands.EndTurn,
    commands.Surrender,
)


def hold_of(world: World, actor: Entity) -> Hold:
    grip = world.find(actor, Grip)
    return grip.hold if grip else "free"


def take_hold(world: World, actor: Entity, other: Entity, hold: Hold) -> None:
    for who, grip in ((actor, Grip(other, hold)), (other, Grip(actor, OPPOSITE[hold]))):
        world.attach(who, grip)
        world.get(who, Actor).stance = "prone" if hold in GROUND else "standing"


def let_go(world: World, actor: Entity) -> None:
    if grip := world.find(actor, Grip):
        for who in (actor, grip.other):
            world.detach(who, Grip)


def require_freedom(world: World, actor: Entity, command: Command) -> None:
    if ADVANTAGE[hold_of(world, actor)] < 0 and not isinstance(command, _WHILE_GRAPPLING):
        raise Refused("Not while you are held. Escape first.")


def make_room(world: World, actor: Entity, command: Command) -> None:
    """Whoever has the upper hand lets go by doing something else."""
    if not isinstance(command, _WHILE_GRAPPLING):
        let_go(world, actor)
