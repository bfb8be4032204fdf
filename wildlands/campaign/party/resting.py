"""Resting and mending, for the whole party."""

from wildlands.campaign.events import Operated, Rested
from wildlands.campaign.party import ailments, record
from wildlands.campaign.run import Run
from wildlands.campaign.state import DAY, HOUR
from wildlands.combat.character import skills
from wildlands.combat.character.components import Sheet
from wildlands.combat.effects import statuses
from wildlands.combat.wounds import medicine
from wildlands.content.kinds.places import Town
from wildlands.core.check import Pool
from wildlands.core.impact import NEW_CONDITION
from wildlands.sim.components import Entity, Kit

_DAWN = 7 * HOUR
_HOURS_IN_A_DAY = DAY // HOUR


def until_morning(run: Run, later: int = 0) -> int:
    """The hours of a night's sleep that begins so many hours from now. It lasts a full rest, and then until dawn."""
    least_hours = run.tuning.rest_hours
    earliest_waking = run.campaign.seconds + (later + least_hours) * HOUR
    wait_for_dawn = (_DAWN - earliest_waking) % DAY
    return least_hours + wait_for_dawn // HOUR


def undisturbed_rest(run: Run, later: int = 0) -> int:
    """The hours of a full rest here, if it begins so many hours from now."""
    return until_morning(run, later) if isinstance(run.place, Town) else run.tuning.rest_hours


def until_dark(run: Run) -> int:
    """The hours until night, which falls an hour after sunset."""
    _, sunset = run.tuning.daylight
    return (sunset + 1 - run.campaign.hour) % _HOURS_IN_A_DAY


def own_doctor(run: Run) -> int:
    """The level of the party's best Doctor, who is half as good with no bag."""

    def level_of(member: Entity) -> int:
        level = run.world.get(member, Sheet).levels["doctor"]
        return level if skills.tool(run.world, member, "doctor") else level // 2

    return max(map(level_of, run.party))


def own_surgeon(run: Run) -> Pool | None:
    """The pool of the party's best surgeon. None if nobody has the tools."""
    equipped = (member for member in run.party if skills.tool(run.world, member, "surgery"))
    return max((skills.pool(run.world, member, "surgery") for member in equipped), default=None)


def mend(
    run: Run,
    hours: int,
    *,
    doctor: int,
    surgeon: Pool | None = None,
    restores_edge: bool = False,
    disturbed: bool = False,
) -> None:
    """Lets these hours pass, and heals the whole party under a Doctor of this level."""
    world = run.world
    hp_regained = {}
    edge_regained = {}
    for member in run.party:
        if medicine.is_losing_blood(world, member):
            medicine.clot(world, member)
        if hours:
            ailments.cure(run, member, statuses.curable(world, member, "rest"))
    run.endure_statuses(hours * HOUR)  # first, so that the rest mends what they do
    for member in run.party:
        if surgeon:
            _operate(run, member, surgeon)
        hp_regained[member] = medicine.rest(world, member, hours, doctor)
        edge_regained[member] = medicine.restore_edge(world, member) if restores_edge else 0
    run.move_clock(hours * HOUR)
    run.emit(Rested(hours, hp_regained[run.hero], edge_regained[run.hero], disturbed))


def _operate(run: Run, patient: Entity, surgeon: Pool) -> None:
    name = "" if patient == run.hero else run.name_of(patient)
    for part, saved in medicine.operate(run.world, patient, surgeon, run.campaign.dice()).items():
        if surgeon == own_surgeon(run):
            record.count_use(run, "surgery")
        run.emit(Operated(part, saved, name))


def sleep_in_a_bed(run: Run) -> None:
    """Gives the party a whole night, in which it heals faster than in camp and gets its Edge back."""
    doctor = run.society.bed_doctor + own_doctor(run)
    mend(run, until_morning(run), doctor=doctor, surgeon=own_surgeon(run), restores_edge=True)


def visit_doctor(run: Run) -> None:
    """Has the town's doctor treat the party. An hour on the table does the work of a night's rest."""
    for member in run.party:
        ailments.cure(run, member, statuses.curable(run.world, member, "aid"))
    level = run.place.doctor if isinstance(run.place, Town) else 0
    mend(run, run.society.treatment_hours, doctor=level * run.tuning.rest_hours, surgeon=Pool(max(1, level)))


def overhaul(run: Run) -> None:
    """Has a gunsmith make new whatever the party has in hand or on its back."""
    for member in run.party:
        for item in run.world.get(member, Kit).items:
            if item.equipped:
                item.condition = NEW_CONDITION
                item.fouling = 0.0
                item.jammed = False
