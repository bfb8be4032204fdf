"""Chooses commands from what one actor knows.

It goes by the actor's own contacts, never by where enemies really are, and by the ruleset's plain estimates, never by
which ruleset is on. All that it remembers is in the `Intent` component, so a save can cut in between any two commands.
"""

from wildlands.ai import fight, following, rout, routine
from wildlands.content.people import Archetype
from wildlands.sim.acts import allowed
from wildlands.sim.commands import Command, EndTurn
from wildlands.sim.components import Actor, Entity, Follower, Mind, Nerve
from wildlands.sim.world import World


def decide(world: World, actor: Entity, style: str | None = None) -> Command:
    """The next command. It is one that will be accepted, and none can be repeated for free, so every turn ends."""
    archetype, mind = world.content[Archetype][style or world.get(actor, Actor).ai], world.get(actor, Mind)
    if not archetype.acts or mind.alertness == "asleep":
        return EndTurn()
    mood = rout if world.get(actor, Nerve).broken else fight if mind.contacts else routine
    if mood is not rout and world.find(actor, Follower) and following.holds_fire(world, actor):
        mood = following
    return next(
        (command for command in mood.wishes(world, actor, archetype) if allowed(world, actor, command)), EndTurn()
    )
