"""What someone is kept from doing, by a status or the like. The rules say what; this module refuses it."""

from wildlands.content.effects.modifier import Forbidden
from wildlands.sim import commands
from wildlands.sim.commands import Command
from wildlands.sim.components import Entity
from wildlands.sim.ruleset import NO_LIMITS, Limits, Refused
from wildlands.sim.world import World

_WORDS: dict[Forbidden, str] = {"move": "move", "attack": "attack", "react": "attack out of turn"}
# A step and an aimed attack are refused where they are worked out, and so are not here.
_NEEDS: dict[type[Command], tuple[Forbidden, ...]] = {
    commands.Flee: ("move",),
    commands.Throw: ("attack",),
    commands.Suppress: ("attack",),
    commands.ShootAt: ("attack",),
    commands.StrikeAt: ("attack",),
    commands.Watch: ("attack", "react"),
}
IMMOBILE = 1000  # the cost of a step that cannot be taken: more AP than any turn has


def of(world: World, actor: Entity) -> Limits:
    """Someone's limits. Rules that have no modifiers set none."""
    fieldcraft = world.rules.fieldcraft
    return fieldcraft.limits(world, actor) if fieldcraft else NO_LIMITS


def require(world: World, actor: Entity, what: Forbidden) -> None:
    """Raises `Refused` if they cannot do this now, and names the cause."""
    if cause := of(world, actor).forbidden.get(what):
        raise Refused(f"{cause}: you cannot {_WORDS[what]}.")


def require_for(world: World, actor: Entity, command: Command) -> None:
    """Raises `Refused` if a command needs something that they cannot do."""
    for what in _NEEDS.get(type(command), ()):
        require(world, actor, what)


def can_react(world: World, actor: Entity) -> bool:
    """Whether they may attack out of turn, as a reaction or a counter."""
    forbidden = of(world, actor).forbidden
    return "attack" not in forbidden and "react" not in forbidden


def forbids_on_turn(world: World, actor: Entity, what: Forbidden) -> bool:
    """Whether they cannot do this in their present turn, or, if it is another's, in their next."""
    limits = of(world, actor)
    if what not in limits.forbidden:
        return False
    clock = world.clock
    is_their_turn = clock.order[clock.turn : clock.turn + 1] == [actor]
    return is_their_turn or what in limits.forbidden_next_turn


def step_cost(world: World, actor: Entity) -> int:
    """What estimates take a step to cost them, upright on clear ground. It is `IMMOBILE` if they cannot move."""
    if forbids_on_turn(world, actor, "move"):
        return IMMOBILE
    return max(1, 1 + of(world, actor).step)
