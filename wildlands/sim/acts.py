"""The one path for every act: check it, pay for it, do it, and let the world answer."""

from wildlands.sim import commands
from wildlands.sim.commands import Command, EndTurn
from wildlands.sim.components import Entity
from wildlands.sim.events import Event
from wildlands.sim.ruleset import Act, Handler, Price, Refused
from wildlands.sim.systems import action_points, attack, gear, movement, rounds
from wildlands.sim.world import World

_HANDLERS: dict[type[Command], Handler] = {
    commands.EndTurn: lambda world, actor, command: Act(Price(), lambda: None),
    commands.Step: movement.step,
    commands.Close: movement.close,
    commands.TakeStance: movement.take_stance,
    commands.Shoot: attack.attack,
    commands.Strike: attack.attack,
    commands.Reload: gear.reload,
    commands.Unload: gear.unload,
    commands.Equip: gear.equip,
    commands.Take: gear.take,
    commands.Drop: gear.drop,
}


def prepare(world: World, actor: Entity, command: Command) -> Act:
    """Checks a command, rolling nothing and changing nothing. Raises `Refused`."""
    handler = world.rules.handlers.get(type(command)) or _HANDLERS.get(type(command))
    if handler is None:
        raise Refused("These rules have no such action.")
    act = handler(world, actor, command)
    action_points.require(world, actor, act.price)
    return act


def allowed(world: World, actor: Entity, command: Command) -> bool:
    try:
        prepare(world, actor, command)
    except Refused:
        return False
    return True


def perform(world: World, command: Command) -> list[Event]:
    """Carries out a command for whoever's turn it is."""
    actor = rounds.current(world)
    if actor is None:
        rounds.idle(world)
        return world.drain()
    act = prepare(world, actor, command)
    action_points.pay(world, actor, act.price)
    act.run()
    rounds.advance(world, actor, act.price, ended=isinstance(command, EndTurn))
    return world.drain()
