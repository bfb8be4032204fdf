"""Giving the party statuses, and curing them, outside the rounds of a map."""

from collections.abc import Iterable

from wildlands.campaign.run import Run
from wildlands.combat.effects import statuses
from wildlands.sim.components import Entity


def give(run: Run, member: Entity, ids: Iterable[str]) -> None:
    """Gives one dose of each of these statuses, unless they are proof against it."""
    had = statuses.names(run.world, member)
    for id in ids:
        statuses.inflict(run.world, member, id, stacks=1)
    run.tell_of_statuses(member, had)


def cure(run: Run, member: Entity, ids: Iterable[str]) -> None:
    """Ends whichever of these statuses they have."""
    had = statuses.names(run.world, member)
    for id in ids:
        statuses.end(run.world, member, id, announce=False)
    run.tell_of_statuses(member, had)
