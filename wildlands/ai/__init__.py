"""Chooses commands from what one actor knows.

It goes by the actor's own contacts, never by where enemies really are, and by the ruleset's plain estimates, never by
which ruleset is on. All that it remembers is in the `Intent` component, so a save can cut in between any two commands.
"""

from wildlands.ai import fight, routine
from wildlands.content.people import Archetype
from wildlands.sim.acts import allowed
from wildlands.sim.commands import Command, EndTurn
from wildlands.sim.components import Actor, Entity, Mind
from wildlands.sim.world import World


def decide(world: World, actor: Entity) -> Command:
    """The next command. It is one that will be accepted, and all but `EndTurn` cost something, so every turn ends."""
    archetype = world.content[Archetype][world.get(actor, Actor).ai]
    if not archetype.acts:
        return EndTurn()
    wishes = (fight if world.get(actor, Mind).contacts else routine).wishes(world, actor, archetype)
    return next((command for command in wishes if allowed(world, actor, command)), EndTurn())
