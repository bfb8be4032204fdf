"""Which scripted events are due, and when."""

from collections.abc import Iterator
from typing import NamedTuple

from wildlands.content.kinds.scenario import ScriptedEvent, Staging
from wildlands.sim.components import Script
from wildlands.sim.world import World


class Coming(NamedTuple):
    """An event that will happen in a known round, unless it is cancelled."""

    position: int  # among the scenario's events
    event: ScriptedEvent
    round: int


def script_of(world: World) -> Script | None:
    """Returns how the scripted events stand, or None in a world that has none."""
    for _, script in world.each(Script):
        return script
    return None


def new_script(staging: Staging) -> Script:
    """Returns the script of a fight that has not begun. Only the events that wait for a round are due."""
    events = staging.scenario.event
    due = {position: event.when.round + event.delay for position, event in enumerate(events) if event.when.round}
    waiting = [position for position in range(len(events)) if position not in due]
    return Script(waiting, due)


def followers(staging: Staging, script: Script, event: ScriptedEvent) -> list[int]:
    """Returns the positions of the events that are still waiting for this one to happen."""
    return [position for position in script.waiting if event.is_called(staging.scenario.event[position].when.after)]


def coming(world: World) -> list[Coming]:
    """Returns all that is sure to happen before the fight ends, the soonest first.

    That is what is due, and what comes `after` it. An event whose cue may never come is left out.
    """
    script = script_of(world)
    if script is None or world.staging is None:
        return []
    found: list[Coming] = []
    for position, round in script.due.items():
        found += _with_followers(world.staging, script, position, round)
    return sorted(found, key=lambda each: (each.round, each.position))


def _with_followers(staging: Staging, script: Script, position: int, round: int) -> Iterator[Coming]:
    unvisited = [(position, round)]
    while unvisited:
        position, round = unvisited.pop()
        if round > staging.scenario.rounds:
            continue
        event = staging.scenario.event[position]
        yield Coming(position, event, round)
        for follower in followers(staging, script, event):
            unvisited.append((follower, round + staging.scenario.event[follower].delay))


def warned_of(world: World) -> list[Coming]:
    """Returns the events that are near enough for their warnings to show."""
    return [each for each in coming(world) if 0 < each.round - world.clock.round <= each.event.warn]


def sides_in_wave(world: World, event: ScriptedEvent) -> set[str]:
    """Returns the sides that an event brings anyone for."""
    return {world.roles[letter].side for action in event.do for letter in action.wave or ""}


def sides_with_a_wave_to_come(world: World) -> set[str]:
    """Returns the sides that have not lost, even if none of them is standing."""
    return {side for each in coming(world) for side in sides_in_wave(world, each.event)}


def has_objective_to_come(world: World, side: str) -> bool:
    """Says whether a side is sure to be given more to do, and so cannot have won by its objectives yet."""
    first_side = next(iter(world.setting.enemies))
    goals = [action.objective for each in coming(world) for action in each.event.do if action.objective]
    return any((goal.side or first_side) == side for goal in goals)
