"""The one path for every act: check it, let others react, pay for it, do it, and let the world answer."""

from wildlands.sim import commands
from wildlands.sim.commands import Command
from wildlands.sim.components import Entity
from wildlands.sim.events import Event, Suffered
from wildlands.sim.party import standing_orders, together, turn_order
from wildlands.sim.ruleset import Act, Handler, Price, Refused
from wildlands.sim.script import director
from wildlands.sim.stealth import bodies, peeking
from wildlands.sim.systems import (
    action_points,
    attacks,
    gear,
    grapples,
    leadership,
    limits,
    morale,
    movement,
    reactions,
    rounds,
)
from wildlands.sim.world import World

_NOTHING = Act(Price(), lambda: None)
_HANDLERS: dict[type[Command], Handler] = {
    commands.EndTurn: lambda world, actor, command: _NOTHING,
    commands.Busy: lambda world, actor, command: Act(Price(max(1, command.points)), lambda: None),
    commands.Reserve: action_points.reserve,
    commands.Step: movement.step,
    commands.Close: movement.close,
    commands.TakeStance: movement.take_stance,
    commands.Shoot: attacks.attack,
    commands.Strike: attacks.attack,
    commands.Hurl: attacks.attack,
    commands.Feat: attacks.attack,
    commands.Watch: reactions.watch,
    commands.HoldFire: reactions.hold_fire,
    commands.SetThreshold: standing_orders.set_threshold,
    commands.Instruct: standing_orders.instruct,
    commands.Lead: together.lead,
    commands.Delay: turn_order.delay,
    commands.Switch: turn_order.switch,
    commands.Surrender: morale.surrender,
    commands.Flee: morale.flee,
    commands.Call: leadership.call,
    commands.Reload: gear.reload,
    commands.Unload: gear.unload,
    commands.Equip: gear.equip,
    commands.Take: gear.take,
    commands.Drop: gear.drop,
}
_ENDING = (commands.EndTurn, commands.Watch)
_STANDING_ORDERS = (commands.Reserve, commands.HoldFire, commands.Call)
# Nobody shoots first at these. A step, and working a door, are answered once they are done.
_NOT_INTERRUPTED = (*_ENDING, *_STANDING_ORDERS, commands.Surrender, commands.Flee, commands.Step, commands.Close)


def prepare(world: World, actor: Entity, command: Command) -> Act:
    """Checks a command, rolling nothing and changing nothing. Raises `Refused`."""
    handler = world.rules.handlers.get(type(command)) or _HANDLERS.get(type(command))
    if handler is None:
        raise Refused("These rules have no such action.")
    grapples.require_freedom(world, actor, command)
    limits.require_for(world, actor, command)
    act = handler(world, actor, command)
    action_points.require(world, actor, act.price)
    return act


def exists(world: World, command: Command) -> bool:
    """Whether the rules in play have such a command at all."""
    return type(command) in world.rules.handlers or type(command) in _HANDLERS


def tried(world: World, actor: Entity, command: Command) -> Act | None:
    """Checks a command as `prepare` does, but returns None if it is refused."""
    try:
        return prepare(world, actor, command)
    except Refused:
        return None


def perform(world: World, command: Command, act: Act | None = None) -> list[Event]:
    """Carries out a command for whoever's turn it is. `act` is the command as prepared, if it just has been."""
    actor = rounds.current(world)
    if actor is None:
        rounds.idle(world)
        director.run(world)
        return world.drain()
    act = act or prepare(world, actor, command)
    if isinstance(command, commands.PartyCommand):
        act.run()
    else:
        _carry_out(world, actor, command, act)
    director.run(world)
    together.respond_to(world, actor, world.events)
    return world.drain()


def _carry_out(world: World, actor: Entity, command: Command, act: Act) -> None:
    can_be_interrupted = not act.sudden and not isinstance(command, _NOT_INTERRUPTED)
    if can_be_interrupted and reactions.trigger(world, actor):
        _set_off_triggers(world)
        # They may be down, disarmed or out of AP now. If the act cannot happen, it is not paid for either.
        act = _if_still_possible(world, actor, command) or _NOTHING
    action_points.pay(world, actor, act.price)
    if act is not _NOTHING:
        grapples.release_for(world, actor, command)
        bodies.release_for(world, actor, command)
        peeking.stop_for(world, actor, command)
    act.run()
    _set_off_triggers(world)
    morale.respond_to(world, list(world.events))
    standing_orders.respond_to(world, world.events)
    director.notice_cues(world)  # before the round can end, so that a delay counts from the round of the act
    rounds.advance(world, actor, act.price, ended=isinstance(command, _ENDING))


def _set_off_triggers(world: World) -> None:
    if world.rules.fieldcraft:
        world.rules.fieldcraft.after_act(world)


def _if_still_possible(world: World, actor: Entity, command: Command) -> Act | None:
    # A dropped weapon shifts every later item in the kit, and the command would then name the wrong one.
    disarmed = Suffered(actor, "disarmed") in world.events
    if disarmed or not world.is_up(actor):
        return None
    return tried(world, actor, command)
