"""What becomes of statuses in time that is not played out, such as a journey or a night's rest."""

from wildlands.combat.effects import resolution, statuses
from wildlands.combat.effects.occasion import Occasion
from wildlands.content.effects.statuses import Status
from wildlands.sim.components import ActiveStatus, Entity, Statuses
from wildlands.sim.world import World

_MOST_HEALING_ROUNDS = 200  # enough to mend anyone


def skip_rounds(world: World, rounds: int) -> None:
    """Counts so many rounds off everyone's statuses.

    Healing goes on meanwhile, so that no dose is wasted. Harm does not, since the player could do nothing about it.
    """
    if not rounds:
        return
    for person, held in list(world.each(Statuses)):
        for active in list(held.active):
            _skip(world, person, active, rounds)


def _skip(world: World, person: Entity, active: ActiveStatus, rounds: int) -> None:
    status = world.content[Status][active.id]
    lasts_through = rounds if active.rounds is None else min(rounds, active.rounds)
    if healing := [effect for effect in status.on_turn if effect.heal]:
        for _ in range(min(_MOST_HEALING_ROUNDS, lasts_through * active.stacks)):
            resolution.apply(Occasion.on(world, status.name, person, person), healing)
    if active.rounds is None:
        return
    if rounds > active.rounds:
        statuses.end(world, person, active.id)
    else:
        active.rounds -= rounds
