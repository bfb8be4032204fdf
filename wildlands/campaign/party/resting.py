"""Resting and mending, for the whole party."""

from wildlands.campaign.events import Operated, Rested
from wildlands.campaign.party import record
from wildlands.campaign.run import Run
from wildlands.campaign.state import DAY, HOUR
from wildlands.combat.character import skills
from wildlands.combat.character.sheet import Sheet
from wildlands.combat.wounds import medicine
from wildlands.content.kinds.places import Town
from wildlands.core.check import Pool
from wildlands.core.impact import NEW_CONDITION
from wildlands.sim.components import Kit

_DAWN = 7 * HOUR


def until_morning(run: Run, later: int = 0) -> int:
    """The hours of a night's sleep that begins so many hours from now."""
    least = run.tuning.rest_hours
    return least + (_DAWN - run.campaign.seconds - (later + least) * HOUR) % DAY // HOUR


def undisturbed_rest(run: Run, later: int = 0) -> int:
    return until_morning(run, later) if isinstance(run.place, Town) else run.tuning.rest_hours


def until_dark(run: Run) -> int:
    return (run.tuning.daylight[1] + 1 - run.campaign.seconds // HOUR) % (DAY // HOUR)


def own_doctor(run: Run) -> int:
    """The party's best Doctor, who is half as good with no bag."""
    world = run.world
    return max(world.get(e, Sheet).levels["doctor"] // (1 if skills.tool(world, e, "doctor") else 2) for e in run.party)


def own_surgeon(run: Run) -> Pool | None:
    able = (member for member in run.party if skills.tool(run.world, member, "surgery"))
    return max((skills.pool(run.world, member, "surgery") for member in able), default=None)


def mend(run: Run, hours: int, doctor: int, surgeon: Pool | None, *, night: bool, disturbed: bool = False) -> None:
    """A `night` in town also brings Edge back."""
    world, healed, edge = run.world, 0, 0
    for member in run.party:
        if medicine.needs_aid(world, member):
            medicine.clot(world, member)
        results = medicine.operate(world, member, surgeon, run.campaign.dice()) if surgeon else {}
        for part, saved in results.items():
            if surgeon == own_surgeon(run):
                record.use(run, "surgery")
            run.emit(Operated(part, saved, "" if member == run.hero else run.name_of(member)))
        regained = medicine.rest(world, member, hours, doctor), medicine.restore_edge(world, member) if night else 0
        healed, edge = regained if member == run.hero else (healed, edge)
    run.pass_time(hours * HOUR)
    run.emit(Rested(hours, healed, edge, disturbed))


def bed(run: Run) -> None:
    mend(run, until_morning(run), run.society.bed_doctor + own_doctor(run), own_surgeon(run), night=True)


def treatment(run: Run) -> None:
    """An hour on the doctor's table does the work of a night's rest."""
    level = run.place.doctor if isinstance(run.place, Town) else 0
    hours = run.society.treatment_hours
    mend(run, hours, level * run.tuning.rest_hours, Pool(max(1, level)), night=False)


def overhaul(run: Run) -> None:
    """A gunsmith makes new whatever the party has in hand or on its back."""
    for member in run.party:
        for item in (item for item in run.world.get(member, Kit).items if item.equipped):
            item.condition, item.fouling, item.jammed = NEW_CONDITION, 0.0, False
