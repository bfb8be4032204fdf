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
    """The hold that someone has, or is in."""
    grip = world.find(actor, Grip)
    return grip.hold if grip else "free"


def take_hold(world: World, actor: Entity, other: Entity, hold: Hold) -> None:
    """Puts two fighters in a grapple. `hold` is the actor's end of it."""
    for who, grip in ((actor, Grip(other, hold)), (other, Grip(actor, OPPOSITE[hold]))):
        world.attach(who, grip)
        world.get(who, Actor).stance = "prone" if hold in GROUND else "standing"


def let_go(world: World, actor: Entity) -> None:
    """Ends someone's grapple, if they are in one."""
    if grip := world.find(actor, Grip):
        for who in (actor, grip.other):
            world.detach(who, Grip)


def require_freedom(world: World, actor: Entity, command: Command) -> None:
    """Raises `Refused` if they are held, and this command needs them free."""
    if ADVANTAGE[hold_of(world, actor)] < 0 and not isinstance(command, (_WHILE_GRAPPLING, commands.PartyCommand)):
        raise Refused("Not while you are held. Escape first.")


def release_for(world: World, actor: Entity, command: Command) -> None:
    """Whoever has the upper hand lets go in order to do something else."""
    if not isinstance(command, _WHILE_GRAPPLING):
        let_go(world, actor)
