"""Medals for winning a scenario well."""

from typing import NamedTuple

from wildlands.core.grammar import counted
from wildlands.sim.components import Actor, Awareness, Wired
from wildlands.sim.world import World


class Medal(NamedTuple):
    """One medal that a scenario offers."""

    id: str  # what the player's records know it by, which must never change
    name: str
    terms: str


def offered(par: int | None, *, unseen: bool) -> list[Medal]:
    """Returns the medals of a scenario with these keys. Every scenario has the one for no losses."""
    medals = []
    if par:
        medals.append(Medal("par", "Swift", f"win within {counted(par, 'round')}"))
    medals.append(Medal("no_losses", "No losses", "win with nobody lost"))
    if unseen:
        medals.append(Medal("unseen", "Unseen", "win without being seen"))
    return medals


def is_seen(world: World, side: str) -> bool:
    """Says whether a standing enemy has someone of this side in sight, or an enemy's alarm has been raised."""
    if any(wired.ringing_until and wired.side != side for _, wired in world.each(Wired)):
        return True
    for observer, awareness in world.each(Awareness):
        in_sight = [target for target, contact in awareness.contacts.items() if contact.seen]
        if world.is_up(observer) and any(world.get(target, Actor).side == side for target in in_sight):
            return True
    return False


def earned(world: World, *, was_seen: bool) -> list[str]:
    """Returns the ids of the medals for a scenario that the first side has just won."""
    assert world.staging
    scenario = world.staging.scenario
    states = {actor.state for _, actor in world.each(Actor) if actor.side == world.staging.sides[0]}
    is_met = {
        "par": rounds_taken(world) <= (scenario.par or 0),
        "no_losses": states <= {"up", "bound"},
        "unseen": not was_seen,
    }
    return [medal.id for medal in offered(scenario.par, unseen=scenario.unseen) if is_met[medal.id]]


def rounds_taken(world: World) -> int:
    """Returns the round that a scenario has ended in, as the result screen gives it."""
    assert world.staging
    return min(world.clock.round, world.staging.scenario.rounds)
