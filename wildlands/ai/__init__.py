"""Chooses commands from what one actor knows.

It goes by the actor's own contacts, never by where enemies really are, and by the ruleset's plain estimates, never by
which ruleset is on. All that it remembers is in the `AiMemory` component, so a save can cut in between any two
commands.

Each behaviour is a generator of commands, the most wanted first, and the first that the rules allow is taken. So a
behaviour can yield `Reload()` without asking whether the gun is full. The code after a `yield` runs only if that
command was refused, and the generator is started afresh for the next command.

Start with `_candidate_commands` below, which picks the behaviour, and then read `combat/turn.py` and `squad/`.
"""

from collections.abc import Iterable, Iterator

from wildlands.ai import abilities, alarms, obeying, policies, rescue, safety
from wildlands.ai.combat import rout, turn
from wildlands.ai.peace import advancing, errands, following, routine
from wildlands.ai.squad import orders
from wildlands.content.kinds.people import Archetype
from wildlands.content.kinds.scenario import Policy
from wildlands.sim.acts import tried
from wildlands.sim.commands import Command, EndTurn
from wildlands.sim.components import Actor, Awareness, Entity, Errand, Follower, Morale, Wired
from wildlands.sim.ruleset import Act
from wildlands.sim.systems import rounds
from wildlands.sim.world import World


def decide(world: World, actor: Entity, style: str | None = None, policy: Policy = "ai") -> Command:
    """Returns the actor's next command. `style` names an archetype to use in place of their own.

    It is one that will be accepted, and none can be repeated for free, so every turn ends.
    """
    command, _ = _choose(world, actor, style, policy)
    return command


def next_act(world: World, policy: Policy = "ai") -> tuple[Command, Act | None]:
    """Returns the next command of whoever's turn it is, with its act if that has been checked already.

    `policy` plays for the player's own people, and for nobody else.
    """
    actor = rounds.current(world)
    if actor is None:
        return EndTurn(), None
    return _choose(world, actor, style=None, policy=policy)


def _choose(world: World, actor: Entity, style: str | None, policy: Policy) -> tuple[Command, Act | None]:
    archetype = world.content[Archetype][style or world.get(actor, Actor).ai]
    if policy != "ai" and world.get(actor, Actor).controlled:
        candidates: Iterable[Command] = policies.candidate_commands(world, actor, archetype, policy)
    else:
        candidates = _candidate_commands(world, actor, archetype)
    for command in candidates:
        if act := tried(world, actor, command):
            return command, act
    return EndTurn(), None


def _candidate_commands(world: World, actor: Entity, archetype: Archetype) -> Iterator[Command]:
    awareness = world.get(actor, Awareness)
    if not archetype.acts or awareness.alertness == "asleep":
        return
    yield from safety.put_self_out(world, actor)
    if obeying.is_bound(world, actor):
        yield from obeying.candidate_commands(world, actor, archetype)
        return
    if friend := rescue.fallen_friend(world, actor):
        yield from rescue.candidate_commands(world, actor, archetype, friend)
    if world.get(actor, Morale).broken:
        yield from rout.candidate_commands(world, actor, archetype)
    elif world.find(actor, Follower) and following.holds_fire(world, actor):
        yield from safety.get_clear(world, actor)
        yield from following.candidate_commands(world, actor)
    elif awareness.contacts:
        if world.each(Wired):
            yield from alarms.candidate_commands(world, actor)
        yield from orders.candidate_commands(world, actor)
        yield from turn.candidate_commands(world, actor, archetype)
    else:
        yield from _commands_at_peace(world, actor, archetype)


def _commands_at_peace(world: World, actor: Entity, archetype: Archetype) -> Iterator[Command]:
    yield from safety.get_clear(world, actor)
    errand = world.find(actor, Errand)
    if errand and not world.get(actor, Awareness).lead:
        yield from errands.candidate_commands(world, actor, errand)
        return
    if abilities.powers(world, actor):
        yield from abilities.remedies(world, actor)
    yield from advancing.warily(world, actor, routine.candidate_commands(world, actor, archetype))
