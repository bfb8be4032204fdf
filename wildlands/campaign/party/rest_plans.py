"""What a rest would cost and give, worked out before it is taken."""

from typing import NamedTuple

from wildlands.campaign.party import resting
from wildlands.campaign.run import Run
from wildlands.combat.character.sheet import Body, Sheet
from wildlands.combat.wounds import medicine
from wildlands.content.kinds.places import Town
from wildlands.sim.components import Entity


class RestPlan(NamedTuple):
    """The gains are those of the whole party, if nothing disturbs it."""

    spells: list[int]  # the hours of each unbroken rest
    hp: int
    edge: int
    surgery: bool  # whether a disabled part will be operated on

    @property
    def hours(self) -> int:
        return sum(self.spells)


def full_rest(run: Run) -> RestPlan:
    """Until dawn in a town, and a night's length anywhere else."""
    return _plan(run, [resting.undisturbed_rest(run)])


def until_healed(run: Run) -> RestPlan:
    """Full rests, and then only the hours that the last wound needs. It has no spells if rest would mend nothing."""
    spells: list[int] = []
    while True:
        longest = resting.undisturbed_rest(run, later=sum(spells))
        best = _healed(run, [*spells, longest])
        if best == _healed(run, spells):
            return _plan(run, spells)
        if _healed(run, [*spells, longest, longest]) > best:
            spells.append(longest)
        else:
            spells.append(next(hours for hours in range(1, longest + 1) if _healed(run, [*spells, hours]) == best))


def _plan(run: Run, spells: list[int]) -> RestPlan:
    sheets = [run.world.get(member, Sheet) for member in run.party]
    sleeps_through = spells[:1] == [resting.undisturbed_rest(run)]
    edge = 0
    if sleeps_through and isinstance(run.place, Town):
        edge = sum(sheet.most_edge - sheet.edge for sheet in sheets)
    disabled = any(0 in run.world.get(member, Body).hp for member in run.party)
    surgery = sleeps_through and disabled and resting.own_surgeon(run) is not None
    return RestPlan(spells, _healed(run, spells), edge, surgery)


def _healed(run: Run, spells: list[int]) -> int:
    return sum(_healed_of(run, member, spells) for member in run.party)


def _healed_of(run: Run, patient: Entity, spells: list[int]) -> int:
    """A disabled part needs a surgeon, so rest gives it nothing."""
    world, doctor = run.world, resting.own_doctor(run)
    mended = sum(medicine.mended_by_rest(world, patient, hours, doctor) for hours in spells)
    parts = zip(medicine.hp_after_clotting(world, patient), world.get(patient, Body).most, strict=True)
    return sum(min(mended, most - hp) for hp, most in parts if hp)
