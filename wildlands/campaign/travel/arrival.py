"""Moving the party from one world to the next, and what meets it there."""

from wildlands.campaign.economy import contracts
from wildlands.campaign.events import Arrived
from wildlands.campaign.party import companions, experience, record
from wildlands.campaign.places import building, fuses, possessions, reinforcements, townlife
from wildlands.campaign.reconcile import layouts
from wildlands.campaign.run import Run
from wildlands.campaign.state import wilds_cell
from wildlands.campaign.story import reputation
from wildlands.campaign.travel import sites
from wildlands.campaign.war import occupation, rivals
from wildlands.content.kinds.places import Site, Town
from wildlands.content.kinds.script import ROAD
from wildlands.content.kinds.story import CHECKPOINT, GATE
from wildlands.content.kinds.tuning import GrowthTuning
from wildlands.core.grid.points import Point
from wildlands.sim import assembly
from wildlands.sim.components import Actor, Follower
from wildlands.sim.world import World


def move_to(run: Run, world: World, points: list[Point]) -> None:
    """Events speak of entities, which mean nothing in another world: so those not yet told are dropped."""
    possessions.settle(run)
    possessions.take_prizes_from_the_fallen(run)
    members = [assembly.withdraw(run.world, member) for member in run.party]
    run.world.drain()
    if not run.campaign.location.travelling:
        building.store_place(run.campaign, run.world)
    run.world = world
    record.begin_anew(run)
    for components, point in zip(members, points, strict=False):
        member = assembly.deploy(world, components, point)
        actor = world.get(member, Actor)
        actor.stance, actor.state = "standing", "up"
        if follower := world.find(member, Follower):
            follower.waiting = False
    run.pass_time(0)


def leave_for_the_road(run: Run) -> None:
    fuses.burn_down(run)
    reputation.leave_survivors(run)
    rivals.part(run)
    move_to(run, building.roadside(run.content, run.campaign.dice().d(2**53)), [(0, 0)] * len(run.party))
    run.campaign.location.place_id = None
    run.campaign.location.imprisoned = False


def go(run: Run, id: str, point: Point | None) -> None:
    """Straight to another place: down a ladder, or on a ferry."""
    campaign = run.campaign
    campaign.conversation, campaign.places.doors[campaign.place_id] = None, run.world.where(run.hero)
    leave_for_the_road(run)
    if id != ROAD:
        sites.reveal(run, id)
        cell = run.cell_of(id)
        nearby, campaign.location.cell = cell == campaign.location.cell, cell or campaign.location.cell
        arrive(
            run,
            point or (campaign.places.doors.get(id) if nearby else None),
            place_id=id,
            by_the_gate=not nearby and point is None,
        )


def revisit(run: Run, place_id: str) -> None:
    """Straight into any place that the party has been in, be it only a stretch of the wilds."""
    if cell := wilds_cell(place_id):
        go(run, ROAD, None)
        run.campaign.location.cell = cell
        arrive(run)
    else:
        go(run, place_id, None)


def arrive(run: Run, point: Point | None = None, *, place_id: str | None = None, by_the_gate: bool = True) -> bool:
    """Returns whether the place is new."""
    campaign = run.campaign
    place_id = place_id or campaign.place_id
    place = run.town_or_site(place_id)
    new = place_id not in campaign.places.stored
    world = building.load_place(run, place_id)
    if place:
        layouts.bring_up_to_date(run, world, place)
        building.carry_over(run, world)
    move_to(
        run,
        world,
        building.room_at(
            world, point if point and world.terrain.holds(point) else world.setting.entrance, len(run.party)
        ),
    )
    campaign.location.place_id = place_id
    campaign.location.trespass, campaign.location.wronged, world.clock.fighting = None, [], False
    run.pass_time(0)
    building.refresh_people(run)
    description = place.description if place and new else ""
    taken = isinstance(place, Town) and place.id in campaign.war.taken
    if isinstance(place, Town) and taken:
        occupation.garrison(run)
        description = place.occupied or description
    if isinstance(place, Site):
        if new:
            reinforcements.reinforce(run, place)
        reinforcements.form_up(run, place)
    townlife.keep_hours(run, arriving=True)
    run.emit(Arrived(world.setting.name, description))
    if place and new:
        companions.remark(run, place.id)
    if isinstance(place, Town):
        campaign.party.haven = place.id
        if by_the_gate and reputation.standing_in(run, place.id) <= run.society.wanted_at:
            reputation.stop_at_the_gate(run, GATE)
        if by_the_gate:
            contracts.at_the_gate(run)
        if by_the_gate and taken:
            reputation.stop_at_the_gate(run, CHECKPOINT)
        if place.id not in campaign.places.towns_seen:
            campaign.places.towns_seen.append(place.id)
            experience.earn(run, run.content.tuning(GrowthTuning).town_xp, place.name)
    return new
