"""Giving, ending and counting down statuses. What they do each turn is in `triggers`."""

from collections.abc import Sequence

from wildlands.combat.character.sheet import physique
from wildlands.combat.effects import holdings
from wildlands.content.effects.statuses import Cure, Status
from wildlands.sim.components import ActiveStatus, Entity, Statuses
from wildlands.sim.events import StatusBegan, StatusEnded
from wildlands.sim.systems import detection
from wildlands.sim.world import World


def of(world: World, person: Entity) -> Sequence[ActiveStatus]:
    """The statuses that someone has, oldest first."""
    statuses = world.find(person, Statuses)
    return statuses.active if statuses else ()


def find(world: World, person: Entity, id: str) -> ActiveStatus | None:
    """One status of theirs, if they have it."""
    return next((active for active in of(world, person) if active.id == id), None)


def can_take(world: World, person: Entity, status: Status) -> bool:
    """Whether a dose of this status would do anything to them."""
    if physique(world, person).machine and not status.machines:
        return False
    if "water" in status.cured_by and world.terrain.tile(world.where(person)).water:
        return False
    if status.stacking == "none" and find(world, person, status.id):
        return False
    return status.id not in holdings.totals(world, person).immune


def give(world: World, person: Entity, status: Status, rounds: int | None) -> None:
    """Gives a status for so many rounds, or adds a dose by its rule for stacking. None lasts until it is cured."""
    active = find(world, person, status.id)
    if active is None:
        active = ActiveStatus(status.id, rounds)
        world.attach(person, Statuses([*of(world, person), active]))
    elif status.stacking == "none":
        return
    else:
        _add_dose(active, status, rounds)
    world.emit(StatusBegan(person, status.id, active.stacks))
    _look_again(world, person, status)


def _look_again(world: World, person: Entity, status: Status) -> None:
    """Someone who is blinded loses sight of their enemies at once, and finds them again when it passes."""
    if world.is_up(person) and any(modifier.sight for modifier in status.all_modifiers):
        detection.exchange_looks(world, person)


def _add_dose(active: ActiveStatus, status: Status, rounds: int | None) -> None:
    if status.stacking == "stack":
        active.stacks = min(active.stacks + 1, status.most_stacks)
    if rounds is None or active.rounds is None:
        active.rounds = None
    elif status.stacking == "extend":
        active.rounds += rounds
    else:
        active.rounds = max(active.rounds, rounds)


def end(world: World, person: Entity, id: str) -> None:
    """Takes a status away, if they have it."""
    if find(world, person, id) is None:
        return
    left = [active for active in of(world, person) if active.id != id]
    if left:
        world.attach(person, Statuses(left))
    else:
        world.detach(person, Statuses)
    world.emit(StatusEnded(person, id))
    _look_again(world, person, world.content[Status][id])


def curable(world: World, person: Entity, cure: Cure) -> list[str]:
    """The ids of their statuses that this would end."""
    return [active.id for active in of(world, person) if cure in world.content[Status][active.id].cured_by]


def cure_by(world: World, person: Entity, cure: Cure) -> None:
    """Ends every status of theirs that has this in its `cured_by`."""
    for id in curable(world, person, cure):
        end(world, person, id)
