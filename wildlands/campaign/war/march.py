"""The army's timetable: where it is, and when each town will fall. Reading it changes nothing."""

from functools import lru_cache
from itertools import pairwise

from wildlands.campaign.run import Run
from wildlands.campaign.state import DAY, HOUR
from wildlands.campaign.travel.overworld import overworld
from wildlands.content.catalog import Content
from wildlands.content.kinds.war import ArmyRoute
from wildlands.core.grid.points import Point, distance


def road(run: Run) -> ArmyRoute:
    """The way by which the army comes in this run."""
    roads = run.war.roads
    return roads[run.campaign.war.road % len(roads)]  # The data may have fewer roads than when it was drawn.


def timetable(run: Run) -> dict[str, int]:
    """When the army leaves its base and when it takes each town, in seconds by its own clock."""
    seconds = (run.war.marches - 1) * DAY + run.war.hour * HOUR
    times = {run.war.base: seconds}
    for town, days in road(run).stops.items():
        seconds += days * DAY
        times[town] = seconds
    return times


def goal(run: Run) -> str:
    """The id of the last town on the army's road. When that falls, the run is lost."""
    return next(reversed(road(run).stops))


def day_of(run: Run, town: str) -> int:
    """The day on which a town falls, if nothing more is done. For the base, it is the day of the march."""
    return timetable(run)[town] // DAY + 1 + run.campaign.war.delay


def has_marched(run: Run) -> bool:
    """Whether the army has left its base."""
    return run.campaign.war.clock >= timetable(run)[run.war.base]


def seconds_allowed(run: Run) -> int:
    """How far the army's clock may have run by now, given every delay so far."""
    return run.campaign.seconds - run.campaign.war.delay * DAY


def is_halted(run: Run) -> bool:
    """Whether the army is waiting out a delay. It never falls back."""
    return has_marched(run) and run.campaign.war.clock > seconds_allowed(run)


def next_stop(run: Run) -> str:
    """The id of the first town on the army's road that has not fallen, or else of its goal."""
    standing = (town for town in road(run).stops if town not in run.campaign.war.taken)
    return next(standing, goal(run))


@lru_cache(maxsize=64)
def _leg(content: Content, start: str, end: str) -> list[Point]:
    """The cells from one town to the next, with both ends. An army has wraps enough for any plague."""
    region = overworld(content)
    origin = region.find(start)
    return [origin, *region.routes(origin, immune=True).path_to(region.find(end))]


def ahead(run: Run) -> list[Point]:
    """The army's cell, and then every other that it has yet to cross."""
    clock = run.campaign.war.clock
    cells: list[Point] = []
    for (start, departs), (end, arrives) in pairwise(timetable(run).items()):
        if clock >= arrives:
            continue
        leg = _leg(run.content, start, end)
        if cells:
            cells += leg[1:]  # Its first cell was the end of the leg before.
        else:
            cells_crossed = max(0, clock - departs) * (len(leg) - 1) // (arrives - departs)
            cells += leg[cells_crossed:]
    return cells or [run.region.find(goal(run))]


def cell(run: Run) -> Point:
    """Where on the overworld the army is."""
    return ahead(run)[0]


def is_patrolled(run: Run, where: Point) -> bool:
    """Whether a cell is within range of the army, or of a town that it holds."""
    if not has_marched(run):
        return False
    posts = [cell(run), *map(run.region.find, run.campaign.war.taken)]
    return any(distance(where, post) <= run.war.patrol_range for post in posts)


def current_leg(run: Run) -> int:
    """Which leg of its march the army is on, counted from 0."""
    return len(run.campaign.war.taken)


def can_be_raided(run: Run) -> bool:
    """Whether the army's baggage can be attacked now. It can be in open country, once on each leg."""
    here = cell(run)
    in_the_open = here not in run.region.towns and here not in run.campaign.places.sites.values()
    return has_marched(run) and in_the_open and current_leg(run) not in run.campaign.war.raided
