"""The invasion as it happens: the army marches, is scouted and halted, and takes towns."""

from wildlands.campaign.events import Delayed, Marched, Scouted, Taken, Warned
from wildlands.campaign.places import building
from wildlands.campaign.run import Run
from wildlands.campaign.story.conditions import holds
from wildlands.campaign.war import hearsay, march, occupation, unrest
from wildlands.content.kinds.places import Town
from wildlands.content.kinds.war import Setback
from wildlands.core.grid.points import distance


def advance(run: Run) -> None:
    """Brings the army up to the run's clock, and tells of what it has done."""
    _suffer_setbacks(run)
    _march_on(run)
    unrest.set_prices(run)
    _warn_of_the_end(run)
    if not run.campaign.war.scouted and _is_in_sight(run):
        scout(run)
    hearsay.catch_up(run)


def _suffer_setbacks(run: Run) -> None:
    suffered = run.campaign.war.setbacks
    for setback in run.content[Setback].values():
        if setback.id not in suffered and holds(run, setback.when):
            suffered.append(setback.id)
            delay(run, setback.days, setback.name)


def _march_on(run: Run) -> None:
    war = run.campaign.war
    had_marched = march.has_marched(run)
    war.clock = max(war.clock, march.seconds_allowed(run))
    if march.has_marched(run) and not had_marched:
        run.emit(Marched(run.war.army, run.town_name(run.war.base), toward=run.town_name(march.next_stop(run))))
    for town_id, due in march.timetable(run).items():
        if due <= war.clock and town_id != run.war.base and town_id not in war.taken:
            _take(run, run.content[Town][town_id])


def _take(run: Run, town: Town) -> None:
    campaign = run.campaign
    campaign.war.taken.append(town.id)
    if town.id == march.goal(run):
        run.emit(Taken(town.name, run.war.army, toward=""))
        campaign.ending = campaign.ending or run.war.lost
        return
    run.emit(Taken(town.name, run.war.army, toward=run.town_name(march.next_stop(run))))
    if run.inside is town:
        building.refresh_people(run)
        occupation.garrison(run)


def _warn_of_the_end(run: Run) -> None:
    today = run.campaign.day
    goal = march.goal(run)
    days_left = march.day_of(run, goal) - today
    if days_left in run.war.warnings and run.campaign.war.warned != today:
        run.campaign.war.warned = today
        run.emit(Warned(run.town_name(goal), days_left))


def _is_in_sight(run: Run) -> bool:
    return march.has_marched(run) and distance(run.campaign.location.cell, march.cell(run)) <= run.war.scouting


def delay(run: Run, days: int, cause: str) -> None:
    """Halts the army where it is for some days, and tells when its goal will now fall."""
    hearsay.hear_of_the_army(run)
    run.campaign.war.delay += days
    goal = march.goal(run)
    run.emit(Delayed(cause, days, run.town_name(goal), falls=march.day_of(run, goal)))


def burn_baggage(run: Run, cause: str) -> None:
    """Delays the army for the loss of its baggage, once on each leg of the march."""
    raided = run.campaign.war.raided
    leg = march.current_leg(run)
    if leg not in raided and run.war.raid_days:
        raided.append(leg)
        delay(run, run.war.raid_days, cause)


def scout(run: Run) -> None:
    """Tells the party which road the army is taking, if it does not know."""
    if not run.campaign.war.scouted:
        run.campaign.war.scouted = True
        run.emit(Scouted(run.war.army, march.road(run).name))
