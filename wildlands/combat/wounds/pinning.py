"""Losing time to fire, a blast or a blow. Each is a status that takes held AP, and some of the next turn's."""

from wildlands.combat.effects import statuses
from wildlands.combat.tuning import StenTuning
from wildlands.content.effects.statuses import Status
from wildlands.core.grammar import listed
from wildlands.sim.components import ActionPoints, Actor, Entity
from wildlands.sim.events import Befell
from wildlands.sim.systems import action_points
from wildlands.sim.world import World


def pin(world: World, victim: Entity, points: int) -> bool:
    """Keeps someone's head down. Returns False if they are proof against it."""
    return _take_time(world, victim, world.content.tuning(StenTuning).pinned_status, points)


def daze(world: World, victim: Entity, points: int) -> bool:
    """Leaves someone reeling. Returns False if they are proof against it."""
    return _take_time(world, victim, world.content.tuning(StenTuning).dazed_status, points)


def stagger(world: World, victim: Entity) -> bool:
    """Takes someone's leg from under them. Returns False if they are proof against it."""
    tuning = world.content.tuning(StenTuning)
    return _take_time(world, victim, tuning.staggered_status, tuning.stagger_ap)


def _take_time(world: World, victim: Entity, status_id: str, points: int) -> bool:
    if points > 0:
        return statuses.inflict(world, victim, status_id, points)
    action_points.empty(world, victim)
    return True


def tell_of_lost_time(world: World, person: Entity) -> None:
    """Says why a turn of the player's begins short, since the status that did it ends as the turn begins."""
    if not world.get(person, Actor).controlled:
        return
    kinds = [world.content[Status][active.id] for active in statuses.of(world, person)]
    causes = [status.name.lower() for status in kinds if status.pins]
    lost = world.rules.allowance(world, person).points - world.get(person, ActionPoints).points
    if causes and lost > 0:
        world.emit(Befell(person, "begin", f"the turn {lost} AP short: {listed(causes)}"))


def release(world: World, person: Entity) -> None:
    """Ends every status of theirs that pins."""
    for active in list(statuses.of(world, person)):
        if world.content[Status][active.id].pins:
            statuses.end(world, person, active.id)
