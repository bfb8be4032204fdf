"""The invasion as it happens: the army marches, is scouted and halted, and takes towns."""

from wildlands.campaign.events import Delayed, Marched, Scouted, Taken, Warned
from wildlands.campaign.places import building
from wildlands.campaign.run import Run
from wildlands.campaign.state import DAY
from wildlands.campaign.story.conditions import holds
from wildlands.campaign.war import march, occupation
from wildlands.content.kinds.places import Town
from wildlands.content.kinds.war import Setback
from wildlands.core.grid.points import distance


def advance(run: Run) -> None:
    campaign, war, towns = run.campaign, run.campaign.war, run.content[Town]
    for setback in run.content[Setback].values():
        if setback.id not in war.setbacks and holds(run, setback.when):
            war.setbacks.append(setback.id)
            delay(run, setback.days, setback.name)
    marched = march.has_marched(run)
    war.clock = max(war.clock, campaign.seconds - war.delay * DAY)
    if march.has_marched(run) and not marched:
        run.emit(Marched(run.war.army, towns[run.war.base].name, towns[march.next_stop(run)].name))
    for town, due in march.timetable(run).items():
        if due <= war.clock and town != run.war.base and town not in war.taken:
            _take(run, towns[town])
    left = march.day_of(run, march.goal(run)) - campaign.day
    if left in run.war.warnings and war.warned != campaign.day:
        war.warned = campaign.day
        run.emit(Warned(towns[march.goal(run)].name, left))
    if (
        not war.scouted
        and march.has_marched(run)
        and distance(campaign.location.cell, march.cell(run)) <= run.war.scouting
    ):
        scout(run)


def _take(run: Run, town: Town) -> None:
    run.campaign.war.taken.append(town.id)
    last = town.id == march.goal(run)
    run.emit(Taken(town.name, run.war.army, "" if last else run.content[Town][march.next_stop(run)].name))
    if last:
        run.campaign.ending = run.campaign.ending or run.war.lost
    elif run.inside is town:
        building.refresh_people(run)
        occupation.garrison(run)


def delay(run: Run, days: int, cause: str) -> None:
    run.campaign.war.delay += days
    goal = march.goal(run)
    run.emit(Delayed(cause, days, run.content[Town][goal].name, march.day_of(run, goal)))


def raid(run: Run, cause: str) -> None:
    war = run.campaign.war
    if len(war.taken) not in war.raided and run.war.raid_days:
        war.raided.append(len(war.taken))
        delay(run, run.war.raid_days, cause)


def scout(run: Run) -> None:
    if not run.campaign.war.scouted:
        run.campaign.war.scouted = True
        run.emit(Scouted(run.war.army, march.road(run).name))
