"""Moving the party from one world to the next, and what meets it there.

Every move goes by way of the roadside: `leave_for_the_road` stores the place that is left, and `arrive` loads the next.
"""

from wildlands.campaign.economy import contracts
from wildlands.campaign.events import Arrived
from wildlands.campaign.generated import anchors, back_ways, making
from wildlands.campaign.party import experience, record
from wildlands.campaign.places import building, fuses, possessions, reinforcements, storage, townlife
from wildlands.campaign.reconcile import floors, layouts
from wildlands.campaign.roadside import prisoners
from wildlands.campaign.run import Run
from wildlands.campaign.state import floor_id, split_floor_id, wilds_cell
from wildlands.campaign.story import people_effects, reputation
from wildlands.campaign.travel import sites
from wildlands.campaign.war import occupation, rivals
from wildlands.content.kinds.generated.generator import Generator
from wildlands.content.kinds.places import Site, Town
from wildlands.content.kinds.script import ROAD
from wildlands.content.kinds.story import CHECKPOINT, GATE
from wildlands.content.kinds.tuning import GrowthTuning
from wildlands.core.grid.points import Point
from wildlands.sim import assembly
from wildlands.sim.components import Actor
from wildlands.sim.world import World

_SEEDS = 2**53  # as many as one roll can tell apart


def move_to(run: Run, world: World, points: list[Point]) -> None:
    """Takes the party out of its world, stores that, and stands the party on these points of another."""
    possessions.settle(run)
    possessions.take_prizes_from_the_fallen(run)
    members = [assembly.withdraw(run.world, member) for member in run.party]
    run.world.drain()  # Events speak of entities, which mean nothing in another world.
    if not run.campaign.location.travelling:
        storage.store_place(run.campaign, run.world)

    run.world = world
    record.forget_this_fight(run)
    for components, point in zip(members, points, strict=False):
        member = assembly.deploy(world, components, point)
        actor = world.get(member, Actor)
        actor.stance = "standing"
        actor.state = "up"
    run.pass_time(0)  # This gives the new world its light and rain.


def leave_for_the_road(run: Run) -> None:
    """Settles what is unfinished in this place, and puts the party on the overworld."""
    fuses.burn_down(run)
    reputation.leave_survivors(run)
    rivals.end_meeting(run)
    prisoners.leave_behind(run)
    roadside = building.roadside(run.content, seed=run.campaign.dice().d(_SEEDS))
    move_to(run, roadside, [(0, 0)] * len(run.party))
    run.campaign.location.place_id = None
    run.campaign.location.floor = 1
    run.campaign.location.imprisoned = False


def go(run: Run, place_id: str, where: Point | str | None) -> None:
    """Takes the party straight to another place, as down a ladder or on a ferry, or else to the `ROAD`.

    `where` is an anchor of that place, or a tile of its drawn map.
    """
    campaign = run.campaign
    campaign.conversation = None
    campaign.places.doors[campaign.place_id] = run.world.where(run.hero)
    if campaign.generated:
        campaign.generated.left_from = campaign.location.floor
    leave_for_the_road(run)
    if place_id == ROAD:
        return

    sites.reveal(run, place_id)
    cell = run.cell_of(place_id)
    on_the_same_cell = cell == campaign.location.cell
    if cell:
        campaign.location.cell = cell
    if where is None and on_the_same_cell:  # Whoever climbs back up comes out where they went down.
        generated = campaign.places.generated.get(place_id)
        floor = generated.left_from if generated else 1
        arrive(run, campaign.places.doors.get(place_id), place_id=place_id, floor=floor, by_the_gate=False)
    else:
        arrive(run, where, place_id=place_id, by_the_gate=where is None)


def revisit(run: Run, stored_id: str) -> None:
    """Takes the party straight onto any map that it has been on, be it only a stretch of the wilds."""
    place_id, floor = split_floor_id(stored_id)
    cell = wilds_cell(place_id)
    if cell or place_id in run.campaign.places.generated:
        go(run, ROAD, None)
        run.campaign.location.cell = cell or run.cell_of(place_id) or run.campaign.location.cell
        arrive(run, place_id=place_id if floor > 1 or not cell else None, floor=floor)
    else:
        go(run, place_id, None)


def arrive(
    run: Run,
    where: Point | str | None = None,
    *,
    place_id: str | None = None,
    floor: int | None = None,
    by_the_gate: bool = True,
) -> bool:
    """Takes the party from the overworld into a place, by default the one on its cell. Returns whether the map is new.

    `where` is an anchor or a tile of the drawn map. With a `floor`, it is a tile of that floor as it lies.
    """
    place_id = place_id or run.campaign.place_id
    place = run.town_or_site(place_id)
    making.decide(run, place_id)
    generated = run.campaign.places.generated.get(place_id)
    number = floor or anchors.floor_of(run, place_id, where)
    is_new = floor_id(place_id, number) not in run.campaign.places.stored
    is_first_visit = not generated.floors if generated else is_new

    world = storage.load_place(run, place_id, number)
    if isinstance(place, Site) and generated:
        floors.bring_up_to_date(run, world, place, number)
    elif place:
        layouts.bring_up_to_date(run, world, place)
    if place and number == 1:
        storage.take_over_from_the_wilds(run, world)
    point = where if floor and isinstance(where, tuple) else anchors.point_on(run, place_id, number, where)
    _step_in(run, place_id, number, world, point)
    _bring_people_up_to_date(run, place, is_new=is_new)

    picture = place.picture if place and is_first_visit else None
    run.emit(Arrived(world.setting.name, _description(run, place, is_new=is_first_visit), picture))
    if is_first_visit:
        back_ways.consult_plans(run)
    if isinstance(place, Town):
        if by_the_gate:
            _pass_the_gate(run, place)
        _note_visit(run, place)
    return is_new


def _step_in(run: Run, place_id: str, floor: int, world: World, point: Point | None) -> None:
    if point is None or not world.terrain.holds(point):
        point = world.setting.entrance
    move_to(run, world, building.room_at(world, point, len(run.party)))
    location = run.campaign.location
    location.place_id = place_id
    location.floor = floor
    location.trespass = None
    location.wronged = []
    world.clock.fighting = False
    run.pass_time(0)  # Now that the party is inside, a site may have a light of its own.


def _bring_people_up_to_date(run: Run, place: Town | Site | None, *, is_new: bool) -> None:
    building.refresh_people(run)
    if isinstance(place, Town) and place.id in run.campaign.war.taken:
        occupation.garrison(run)
    if isinstance(place, Site):
        if is_new:
            reinforcements.reinforce(run, place)
        reinforcements.form_up(run, place)
    people_effects.catch_up(run)
    townlife.keep_hours(run, arriving=True)


def _description(run: Run, place: Town | Site | None, *, is_new: bool) -> str:
    """A place is described only the first time, but an occupation every time."""
    if isinstance(place, Town) and place.id in run.campaign.war.taken and place.occupied:
        return place.occupied
    generated = run.campaign.generated
    if generated and place is None and is_new:
        return run.content[Generator][generated.generator].description
    return place.description if place and is_new else ""


def _pass_the_gate(run: Run, town: Town) -> None:
    """Only the first of these that applies stops the party."""
    if reputation.standing_in(run, town.id) <= run.society.wanted_at:
        reputation.stop_at_the_gate(run, GATE)
    contracts.search_smugglers(run)
    if town.id in run.campaign.war.taken:
        reputation.stop_at_the_gate(run, CHECKPOINT)


def _note_visit(run: Run, town: Town) -> None:
    campaign = run.campaign
    campaign.party.haven = town.id
    if town.id not in campaign.places.towns_seen:
        campaign.places.towns_seen.append(town.id)
        experience.earn(run, run.content.tuning(GrowthTuning).town_xp, town.name)
