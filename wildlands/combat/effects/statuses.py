"""Giving, ending and counting down statuses. What they do each turn is in `triggers`."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from wildlands.combat.character.components import physique
from wildlands.combat.effects import holdings
from wildlands.content.effects.statuses import Cure, Status
from wildlands.core.body import TORSO
from wildlands.sim.components import ActiveStatus, Entity, Statuses
from wildlands.sim.events import StatusBegan, StatusEnded
from wildlands.sim.systems import action_points, detection
from wildlands.sim.world import World


def of(world: World, person: Entity) -> Sequence[ActiveStatus]:
    """The statuses that someone has, oldest first."""
    statuses = world.find(person, Statuses)
    return statuses.active if statuses else ()


def names(world: World, person: Entity) -> list[str]:
    """What their statuses are called, but for those that the log is quiet about."""
    held = [world.content[Status][active.id] for active in of(world, person)]
    return [status.name for status in held if not status.quiet]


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
    totals = holdings.totals(world, person)
    if status.bleeds and totals.total("clots"):
        return False
    return status.id not in totals.immune


def give(world: World, person: Entity, status: Status, rounds: int | None, stacks: int = 1, part: int = TORSO) -> None:
    """Gives a status for so many rounds, or adds a dose by its rule for stacking. None lasts until it is cured."""
    if active := _take_dose(world, person, status, rounds, stacks, part):
        world.emit(StatusBegan(person, status.id, active.stacks))
        _look_again(world, person, status)


def inflict(world: World, person: Entity, id: str, stacks: int, part: int = TORSO) -> bool:
    """Gives a status that the rules have their own words for. Returns False if they are proof against it."""
    status = world.content[Status][id]
    if not stacks or not can_take(world, person, status):
        return False
    _take_dose(world, person, status, status.rounds, stacks, part)
    _look_again(world, person, status)
    return True


def _take_dose(
    world: World, person: Entity, status: Status, rounds: int | None, stacks: int, part: int
) -> ActiveStatus | None:
    active = find(world, person, status.id)
    if active is None:
        active = ActiveStatus(status.id, rounds, stacks=0)
        world.attach(person, Statuses([*of(world, person), active]))
    elif status.stacking == "none":
        return None
    else:
        active.rounds = _rounds_after_dose(active.rounds, status, rounds)
    active.stacks = _stacks_after_dose(active.stacks, status, stacks)
    if status.bleeds:
        active.parts += [part] * (active.stacks - len(active.parts))
    if status.pins:
        action_points.empty(world, person)
    return active


def _look_again(world: World, person: Entity, status: Status) -> None:
    """Blindness and hiding change who sees whom at once, both as they begin and as they pass."""
    if world.is_up(person) and any(modifier.sight or modifier.hidden_beyond for modifier in status.all_modifiers):
        detection.exchange_looks(world, person)


def _stacks_after_dose(held: int, status: Status, dose: int) -> int:
    if status.stacking == "stack":
        return min(held + dose, status.most_stacks)
    if status.stacking == "strongest":
        return min(max(held, dose), status.most_stacks)
    return 1


def _rounds_after_dose(left: int | None, status: Status, dose: int | None) -> int | None:
    if dose is None or left is None:
        return None
    return left + dose if status.stacking == "extend" else max(left, dose)


def end(world: World, person: Entity, id: str, *, announce: bool = True) -> None:
    """Takes a status away, if they have it."""
    if find(world, person, id) is None:
        return
    left = [active for active in of(world, person) if active.id != id]
    if left:
        world.attach(person, Statuses(left))
    else:
        world.detach(person, Statuses)
    status = world.content[Status][id]
    if announce and not status.quiet:
        world.emit(StatusEnded(person, id))
    _look_again(world, person, status)


def curable(world: World, person: Entity, cure: Cure) -> list[str]:
    """The ids of their statuses that this would end."""
    return [active.id for active in of(world, person) if cure in world.content[Status][active.id].cured_by]


def cure_by(world: World, person: Entity, cure: Cure) -> None:
    """Ends every status of theirs that has this in its `cured_by`."""
    for id in curable(world, person, cure):
        end(world, person, id)


def ended_by_a_step(world: World, person: Entity) -> set[str]:
    """The ids of their statuses that are sure to end themselves at their next step."""
    ended = set()
    for active in of(world, person):
        sure = [each for each in world.content[Status][active.id].on_step if each.chance == 1 and not each.when]
        if any(active.id in (effect.cure or ()) and not effect.resist for effect in sure):
            ended.add(active.id)
    return ended


@contextmanager
def supposing_ended(world: World, person: Entity, ids: set[str]) -> Iterator[None]:
    """Takes some of their statuses away for as long as it takes to work out a preview."""
    if not ids:
        yield
        return
    held = world.get(person, Statuses)
    world.attach(person, Statuses([active for active in held.active if active.id not in ids]))
    try:
        yield
    finally:
        world.attach(person, held)
