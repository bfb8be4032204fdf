"""What a prisoner or a traveller can give away. Each secret is read from the world, or made so, and none is false."""

from wildlands.campaign.economy import rolling
from wildlands.campaign.events import Told
from wildlands.campaign.generated import back_ways, delves
from wildlands.campaign.places import possessions
from wildlands.campaign.run import Run
from wildlands.campaign.state import Cache, wilds_id
from wildlands.content.kinds.gear import Loot
from wildlands.content.kinds.roadside import PrisonerTuning
from wildlands.content.kinds.script import Secret
from wildlands.core.grammar import counted
from wildlands.core.grid.points import COMPASS, Point, distance, octant
from wildlands.sim.components import Actor, Entity
from wildlands.sim.systems import detection

_KNOWN_WITHIN = 10  # cells, for a lair or a back way
_CACHE_DISTANCE = 2  # cells


def can_be_told(run: Run, secret: Secret) -> bool:
    """Whether there is such a secret here that the party does not know. There is always word of the patrols."""
    if secret == "back_way":
        return _has_an_unknown_back_way(run) or bool(_places_with_back_ways(run))
    if secret == "cache":
        return run.campaign.roadside.caches_told < run.content.tuning(PrisonerTuning).most_caches
    return True


def tell(run: Run, secret: Secret, speaker: Entity | None) -> None:
    """Gives a secret away. If there is none of that kind, the party hears of the patrols."""
    if secret == "patrol" or not can_be_told(run, secret):
        _tell_of_patrols(run)
    elif secret == "back_way":
        _tell_of_a_back_way(run)
    else:
        _tell_of_a_cache(run, speaker)


def _apart(run: Run, cell: Point) -> int:
    return distance(run.campaign.location.cell, cell)


def _bearing(run: Run, cell: Point) -> str:
    if not _apart(run, cell):
        return "close by"
    return f"{counted(_apart(run, cell), 'cell')} to the {COMPASS[octant(run.campaign.location.cell, cell)]}"


def _has_an_unknown_back_way(run: Run) -> bool:
    notes = run.campaign.floor_notes
    return notes is not None and not notes.back_way_marked and not notes.cleared


def _places_with_back_ways(run: Run) -> dict[str, tuple[Point, str]]:
    """Unlike a rumour, a secret may be of a delve that is not yet on the party's map."""
    untold = back_ways.untold(run, delves.by_cell(run))
    return {id: (cell, name) for id, (cell, name) in untold.items() if _apart(run, cell) <= _KNOWN_WITHIN}


def _tell_of_a_back_way(run: Run) -> None:
    if _has_an_unknown_back_way(run):
        back_ways.mark(run, "You are told of a back way")
        return
    places = _places_with_back_ways(run)
    nearest = min(places, key=lambda id: _apart(run, places[id][0]))
    cell, name = places[nearest]
    back_ways.learn(run, nearest)
    generated = run.campaign.places.generated.get(nearest)
    if generated and generated.delve:
        generated.delve.known = True
    run.emit(Told(f"You learn the back way into {name}, {_bearing(run, cell)}. It will be on your chart there."))


def _tell_of_patrols(run: Run) -> None:
    world = run.world
    if guards := world.enemies_of(run.hero):
        for guard in guards:
            detection.brief(world, run.hero, guard)
        run.emit(Told(f"You learn where the rest are: {len(guards)} in all. They are marked on your chart."))
        return
    until = run.campaign.day + run.content.tuning(PrisonerTuning).warned_days
    run.campaign.roadside.warned_until = until
    run.emit(Told(f"You learn where the patrols go. No band will surprise you on a journey until after day {until}."))
    for lair in run.economy.lairs:
        if not lair.known and _apart(run, lair.cell) <= _KNOWN_WITHIN:
            lair.known = True
            run.emit(Told(f"{lair.chief}'s camp is {_bearing(run, lair.cell)}. It is on your map."))


def _tell_of_a_cache(run: Run, speaker: Entity | None) -> None:
    tuning = run.content.tuning(PrisonerTuning)
    teller = run.world.find(speaker, Actor) if speaker else None
    loot = tuning.caches.get(teller.side if teller else "", tuning.other_cache)
    cell = _choose_hiding_place(run)
    run.campaign.roadside.caches.append(Cache(cell, loot))
    run.campaign.roadside.caches_told += 1
    run.emit(Told(f"There is a cache {_bearing(run, cell)}. It is $ on your map, and is yours when you get there."))


def _choose_hiding_place(run: Run) -> Point:
    """It is a little way off, in open country, and where the party can safely walk."""
    campaign = run.campaign
    xs, ys, _ = run.region.routes(campaign.location.cell).within()
    taken = {*run.region.towns, *campaign.places.sites.values(), *(cache.cell for cache in campaign.roadside.caches)}

    def unfitness(cell: Point) -> tuple[bool, int]:
        is_taken = cell in taken or wilds_id(cell) in campaign.places.generated
        return is_taken or run.region.land(cell).plague > 0, abs(_apart(run, cell) - _CACHE_DISTANCE)

    faults = {cell: unfitness(cell) for cell in zip(xs.tolist(), ys.tolist(), strict=True)}
    least = min(faults.values())
    return campaign.dice().pick([cell for cell in faults if faults[cell] == least])


def dig_up_caches(run: Run) -> None:
    """Gives the hero what is in any cache on the party's cell."""
    caches = run.campaign.roadside.caches
    for cache in [cache for cache in caches if cache.cell == run.campaign.location.cell]:
        caches.remove(cache)
        run.emit(Told("The cache is where you were told that it would be."))
        found = rolling.draw(run.content, run.content[Loot][cache.loot], run.campaign.dice())
        possessions.receive(run, found.items)
