"""The way into a generated floor that is not the front. It is scouted, told of, or found on a plan."""

from wildlands.campaign.events import Told
from wildlands.campaign.party import goods
from wildlands.campaign.run import Run
from wildlands.campaign.state import GeneratedPlace, wilds_id
from wildlands.content.kinds.gear import Supply
from wildlands.content.kinds.places import Site
from wildlands.core.grid.points import COMPASS, Point, distance, neighbours, octant

_SCOUTING_RANGE = 5  # tiles


def learn(run: Run, place_id: str) -> None:
    """Notes that the party has been told the back way into a place. It is marked once they are there."""
    if place_id not in run.campaign.places.back_ways:
        run.campaign.places.back_ways.append(place_id)


def untold(run: Run, delves: dict[Point, GeneratedPlace]) -> dict[str, tuple[Point, str]]:
    """The cell and the name, by place id, of each of these delves and each known site whose back way would be news."""
    places = run.campaign.places
    guarded = {wilds_id(cell): (cell, place.name) for cell, place in delves.items()}
    for id, cell in places.sites.items():
        site = run.content[Site][id]
        if site.generated and site.generated.guarded:
            guarded[id] = cell, site.name
    stale = {*places.back_ways, *places.stored, run.campaign.location.place_id}
    return {id: place for id, place in guarded.items() if id not in stale}


def consult_plans(run: Run) -> None:
    """Uses up a set of plans on a place that the party has just entered for the first time, if they are of any use."""
    campaign = run.campaign
    place = campaign.generated
    if place is None or campaign.floor_id in campaign.places.back_ways:
        return
    is_worth_them = (place.delve or run.place) and run.world.enemies_of(run.hero)
    carried = [supply for supply in run.content[Supply].values() if supply.use == "plans" and run.carried(supply.id)]
    if is_worth_them and carried:
        mark(run, f"You leaf through the {carried[0].name}, and find a back way in")
        goods.exchange(run, take={carried[0].id: 1}, give={})


def source(run: Run) -> str | None:
    """How the party now comes to know this floor's back way, as the log puts it. None if it does not, or knew."""
    campaign = run.campaign
    notes = campaign.floor_notes
    if notes is None or notes.back_way_marked:
        return None
    if campaign.floor_id in campaign.places.back_ways:
        return "As you were told, there is a back way in"
    world = run.world
    here = world.where(run.hero)
    if distance(here, notes.back_way) <= _SCOUTING_RANGE and world.terrain.sight.sees(here, notes.back_way):
        # A hidden door is not given away by a look at its wall.
        is_hidden = any(point == notes.back_way for point, _ in notes.secrets)
        return None if is_hidden else "You have scouted a back way"
    return None


def notice(run: Run) -> None:
    """Marks the back way if the party has just come to know it."""
    if words := source(run):
        mark(run, words)


def mark(run: Run, words: str) -> None:
    """Charts this floor's back way and the walk to it, and tells where it lies."""
    notes = run.campaign.floor_notes
    if notes is None or notes.back_way_marked:
        return
    notes.back_way_marked = True
    world = run.world
    here = world.where(run.hero)
    for step in (*_walk_to(run, notes.back_way), notes.back_way):
        for x, y in filter(world.terrain.holds, (step, *neighbours(step))):
            world.chart[y, x] = world.terrain.kinds[y, x]
    run.emit(Told(f"{words}, to the {COMPASS[octant(here, notes.back_way)]}. It is on your chart, and [G] goes there."))


def _walk_to(run: Run, goal: Point) -> list[Point]:
    walk = run.world.terrain.walk_from(run.world.where(run.hero))
    paths = [walk.path_to(point) for point in neighbours(goal) if run.world.terrain.holds(point)]
    return min(filter(None, paths), key=len, default=[])
