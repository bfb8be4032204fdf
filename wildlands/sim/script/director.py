"""Moves a scenario's script on: notices cues, gives warnings, and makes happen what is due."""

from wildlands.content.kinds.scenario import Staging
from wildlands.sim.components import Script
from wildlands.sim.events import Foretold, Happened
from wildlands.sim.script import actions, cues, schedule
from wildlands.sim.systems import morale, rounds
from wildlands.sim.world import World


def notice_cues(world: World) -> None:
    """Makes due each waiting event whose cue has come."""
    script = schedule.script_of(world)
    if script is None or world.staging is None:
        return
    for position in list(script.waiting):
        if cues.has_come(world, world.staging, world.staging.scenario.event[position].when):
            _make_due(world, world.staging, script, position)


def run(world: World) -> None:
    """Makes all that is due happen, along with whatever that sets off. Then it warns of what is near.

    It always ends, because a cue counts once, and an event that repeats waits for a later round.
    """
    script = schedule.script_of(world)
    staging = world.staging
    if script is None or staging is None:
        return
    while world.clock.round <= staging.scenario.rounds:
        notice_cues(world)
        ready = [(round, position) for position, round in script.due.items() if round <= world.clock.round]
        if not ready:
            break
        _, position = min(ready)
        _happen(world, staging, script, position)
    for coming in schedule.warned_of(world):
        if script.warned.get(coming.position) != coming.round:
            script.warned[coming.position] = coming.round
            world.emit(Foretold(coming.event.name or "", coming.round - world.clock.round))


def _make_due(world: World, staging: Staging, script: Script, position: int) -> None:
    script.waiting.remove(position)
    script.due[position] = world.clock.round + staging.scenario.event[position].delay


def _happen(world: World, staging: Staging, script: Script, position: int) -> None:
    event = staging.scenario.event[position]
    # The schedule is brought up to date first, so that the event may cancel itself or those that follow it.
    del script.due[position]
    script.counts[position] = script.counts.get(position, 0) + 1
    if event.every and script.counts[position] != event.times:
        script.due[position] = world.clock.round + event.every
    for follower in schedule.followers(staging, script, event):
        _make_due(world, staging, script, follower)

    first_new = len(world.events)
    world.emit(Happened(position))
    actions.carry_out(actions.Scene(world, staging, script, event))
    if world.rules.fieldcraft:
        world.rules.fieldcraft.after_act(world)
    morale.respond_to(world, world.events[first_new:])
    rounds.resume(world)
