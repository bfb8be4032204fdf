"""The army's timetable: where it is, and when each town will fall. Reading it changes nothing."""

from functools import lru_cache
from itertools import accumulate, pairwise

from wildlands.campaign.run import Run
from wildlands.campaign.state import DAY, HOUR
from wildlands.campaign.travel.overworld import overworld
from wildlands.content.catalog import Content
from wildlands.content.kinds.war import Advance
from wildlands.core.grid.points import Point, distance


def road(run: Run) -> Advance:
    return run.war.roads[run.campaign.war.road % len(run.war.roads)]


def timetable(run: Run) -> dict[str, int]:
    """By the army's own clock, in seconds: when it leaves its base, and when it takes each town."""
    stops, start = road(run).stops, (run.war.marches - 1) * DAY + run.war.hour * HOUR
    times = accumulate((days * DAY for days in stops.values()), initial=start)
    return dict(zip((run.war.base, *stops), times, strict=True))


def goal(run: Run) -> str:
    return next(reversed(road(run).stops))


def day_of(run: Run, town: str) -> int:
    """On which it falls, if nothing more is done. For the base, the day of the march."""
    return timetable(run)[town] // DAY + 1 + run.campaign.war.delay


def has_marched(run: Run) -> bool:
    return run.campaign.war.clock >= timetable(run)[run.war.base]


def is_halted(run: Run) -> bool:
    war = run.campaign.war
    return has_marched(run) and war.clock > run.campaign.seconds - war.delay * DAY


def next_stop(run: Run) -> str:
    return next((town for town in road(run).stops if town not in run.campaign.war.taken), goal(run))


@lru_cache(maxsize=64)
def _leg(content: Content, start: str, end: str) -> list[Point]:
    """An army has wraps enough for any plague."""
    region = overworld(content)
    return [region.find(start), *region.routes(region.find(start), immune=True).path_to(region.find(end))]


def ahead(run: Run) -> list[Point]:
    """The army's cell, and then every other that it has yet to cross."""
    clock, cells = run.campaign.war.clock, list[Point]()
    for (start, left), (end, due) in pairwise(timetable(run).items()):
        if clock < due:
            leg = _leg(run.content, start, end)
            done = max(0, clock - left) * (len(leg) - 1) // (due - left)
            cells += leg[1 if cells else done :]
    return cells or [run.region.find(goal(run))]


def cell(run: Run) -> Point:
    return ahead(run)[0]


def is_patrolled(run: Run, where: Point) -> bool:
    posts = [cell(run), *map(run.region.find, run.campaign.war.taken)] if has_marched(run) else []
    return any(distance(where, post) <= run.war.patrol_range for post in posts)


def can_be_raided(run: Run) -> bool:
    """Its baggage, once between each town and the next."""
    war, here = run.campaign.war, cell(run)
    in_the_open = here not in run.region.towns and here not in run.campaign.places.sites.values()
    return has_marched(run) and in_the_open and len(war.taken) not in war.raided
