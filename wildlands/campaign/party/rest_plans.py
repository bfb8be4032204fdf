"""What a rest would cost and give, worked out before it is taken."""

from typing import NamedTuple

from wildlands.campaign.party import resting
from wildlands.campaign.run import Run
from wildlands.combat.character.components import Body, Sheet
from wildlands.combat.wounds import medicine
from wildlands.content.kinds.places import Town
from wildlands.sim.components import Entity


class RestPlan(NamedTuple):
    """One or more rests in a row. The gains are those of the whole party, if nothing disturbs it."""

    spells: list[int]  # the hours of each unbroken rest
    hp: int
    edge: int
    surgery: bool  # whether a disabled part will be operated on

    @property
    def hours(self) -> int:
        """How long it all takes."""
        return sum(self.spells)


def full_rest(run: Run) -> RestPlan:
    """Plans one rest: until dawn in a town, and a night's length anywhere else."""
    return _plan(run, [resting.undisturbed_rest(run)])


def until_healed(run: Run) -> RestPlan:
    """Plans full rests, then only the hours that the last wound needs. It has no spells if rest would mend nothing."""
    spells: list[int] = []
    while True:
        full_hours = resting.undisturbed_rest(run, later=sum(spells))
        after_one_more = _hp_healed(run, [*spells, full_hours])
        if after_one_more == _hp_healed(run, spells):
            return _plan(run, spells)
        after_two_more = _hp_healed(run, [*spells, full_hours, full_hours])
        if after_two_more > after_one_more:
            spells.append(full_hours)
        else:
            lengths = range(1, full_hours + 1)
            shortest = next(hours for hours in lengths if _hp_healed(run, [*spells, hours]) == after_one_more)
            spells.append(shortest)


def _plan(run: Run, spells: list[int]) -> RestPlan:
    has_a_whole_night = bool(spells) and spells[0] == resting.undisturbed_rest(run)
    edge = 0
    if has_a_whole_night and isinstance(run.place, Town):
        sheets = [run.world.get(member, Sheet) for member in run.party]
        edge = sum(sheet.most_edge - sheet.edge for sheet in sheets)
    has_a_disabled_part = any(0 in run.world.get(member, Body).hp for member in run.party)
    surgery = has_a_whole_night and has_a_disabled_part and resting.own_surgeon(run) is not None
    return RestPlan(spells, _hp_healed(run, spells), edge, surgery)


def _hp_healed(run: Run, spells: list[int]) -> int:
    return sum(_hp_healed_for(run, member, spells) for member in run.party)


def _hp_healed_for(run: Run, patient: Entity, spells: list[int]) -> int:
    """A disabled part needs a surgeon, so rest gives it nothing."""
    world = run.world
    doctor = resting.own_doctor(run)
    for_each_part = sum(medicine.mended_by_rest(world, patient, hours, doctor) for hours in spells)
    parts = zip(medicine.hp_after_clotting(world, patient), world.get(patient, Body).most, strict=True)
    return sum(min(for_each_part, most - hp) for hp, most in parts if hp)
