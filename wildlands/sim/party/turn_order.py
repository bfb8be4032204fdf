"""Waiting for someone else's turn.

Both commands only move the player's people later in the order, and the new order lasts. So nobody ever gets two turns
to an enemy's one. A turn that is put off is paused, and goes on later with the AP that it had left.
Neither command looks at who comes in between, so a refusal cannot give a hidden enemy away.
"""

from wildlands.sim.commands import Delay, Switch
from wildlands.sim.components import Actor, Entity
from wildlands.sim.party import together
from wildlands.sim.ruleset import Act, Price, Refused
from wildlands.sim.systems import rounds
from wildlands.sim.world import World


def delay(world: World, actor: Entity, command: Delay) -> Act:
    """Puts the rest of the actor's turn off until just after someone else's."""
    through = _turns_through(world, command.after)
    return Act(Price(), lambda: rounds.pause(world, [*through[1:], actor]))


def switch(world: World, actor: Entity, command: Switch) -> Act:
    """Lets another of the player's people go first. Any others who come before that one also wait for them."""
    through = _turns_through(world, command.to)
    if not world.get(command.to, Actor).controlled:
        raise Refused("They are not yours to command.")
    passed = through[:-1]
    ours = [person for person in passed if world.get(person, Actor).controlled]
    others = [person for person in passed if person not in ours]

    def run() -> None:
        together.hand_over(world, command.to)
        rounds.pause(world, [*others, command.to, *ours])

    return Act(Price(), run)


def _turns_through(world: World, last: Entity) -> list[Entity]:
    """The order from the present turn up to and including this person's. Raises `Refused` if that is not to come."""
    clock = world.clock
    if not clock.fighting:
        raise Refused("There are no turns to wait for, out of a fight.")
    to_come = clock.order[clock.turn :]
    if last not in to_come[1:] or not world.is_up(last):
        raise Refused("They have no turn still to come in this round.")
    return to_come[: to_come.index(last) + 1]
