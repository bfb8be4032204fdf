"""Chooses commands from what one actor knows.

It goes by the actor's own contacts, never by where enemies really are, and by the ruleset's plain estimates, never by
which ruleset is on. All that it remembers is in the `Intent` component, so a save can cut in between any two commands.
"""

from wildlands.ai.combat import rout, turn
from wildlands.ai.peace import following, routine
from wildlands.content.kinds.people import Archetype
from wildlands.sim.acts import tried
from wildlands.sim.commands import Command, EndTurn
from wildlands.sim.components import Actor, Awareness, Entity, Follower, Morale
from wildlands.sim.ruleset import Act
from wildlands.sim.systems import rounds
from wildlands.sim.world import World


def decide(world: World, actor: Entity, style: str | None = None) -> Command:
    """The next command. It is one that will be accepted, and none can be repeated for free, so every turn ends."""
    return _choose(world, actor, style)[0]


def next_act(world: World) -> tuple[Command, Act | None]:
    """For whoever's turn it is, ready to be performed."""
    return _choose(world, actor, None) if (actor := rounds.current(world)) else (EndTurn(), None)


def _choose(world: World, actor: Entity, style: str | None) -> tuple[Command, Act | None]:
    archetype, mind = world.content[Archetype][style or world.get(actor, Actor).ai], world.get(actor, Awareness)
    mood = rout if world.get(actor, Morale).broken else turn if mind.contacts else routine
    if mood is not rout and world.find(actor, Follower) and following.holds_fire(world, actor):
        mood = following
    for command in (
        mood.candidate_commands(world, actor, archetype) if archetype.acts and mind.alertness != "asleep" else ()
    ):
        if act := tried(world, actor, command):
            return command, act
    return EndTurn(), None
