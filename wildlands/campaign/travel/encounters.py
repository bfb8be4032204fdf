"""Bands met in the wilds, and the lairs that they keep on the roads."""

from math import fsum

from wildlands.campaign.economy import caravans, contracts, markets
from wildlands.campaign.events import Met, Told
from wildlands.campaign.generated import wayside
from wildlands.campaign.places import building
from wildlands.campaign.run import Run
from wildlands.campaign.state import Lair, Meeting
from wildlands.campaign.story import talk
from wildlands.campaign.war import march, rivals
from wildlands.combat.character.components import physique
from wildlands.content.kinds.sides import Band
from wildlands.content.kinds.war import Rival
from wildlands.core.dice import Dice
from wildlands.core.grid.points import Point, octant
from wildlands.sim import kit as kits
from wildlands.sim.components import Actor, Awareness, Entity, Identity, Kit, Position, Visitor
from wildlands.sim.systems import alarm, gear


def peril(run: Run, cell: Point) -> float:
    """What a band's `from_distance` is compared with: how remote a cell is, and how late in the war."""
    return run.remoteness(cell) + run.war.creep * (run.campaign.day - 1)


def band_weights(run: Run, cell: Point) -> dict[str, float]:
    """The bands of a cell, by weight. The worse ones come nearer each day, and the weaker give way to them."""
    remoteness = peril(run, cell)
    weights: dict[str, float] = {}
    for band_id, weight in run.region.land(cell).bands.items():
        beyond_its_range = remoteness - run.content[Band][band_id].from_distance
        if beyond_its_range >= 0:
            weights[band_id] = weight * 0.5 ** (beyond_its_range / run.war.fade)

    if weights and march.is_patrolled(run, cell):
        # Patrols weigh as much as all the rest, so near the army half of all meetings are with it.
        scale = fsum(weights.values()) / (fsum(run.war.patrols.values()) or 1)
        for band_id, weight in run.war.patrols.items():
            weights[band_id] = weights.get(band_id, 0) + weight * scale
    return weights


def draw_band(run: Run, dice: Dice, danger_factor: float) -> Band | None:
    """Rolls against the danger of the party's cell, for a band to meet. There is none at a town or a site."""
    cell = run.campaign.location.cell
    if run.place or wayside.is_built_on(run) or not dice.chance(run.region.land(cell).danger * danger_factor):
        return None
    weights = band_weights(run, cell)
    return run.content[Band][dice.weighted(weights)] if weights else None


def _has_a_meeting_here(run: Run) -> bool:
    return run.campaign.place_id in run.campaign.places.meetings


def can_be_passed_by(run: Run) -> bool:
    """Whether the party can slip away from a band in the wilds, which it can while they suspect nothing."""
    if run.place or not _has_a_meeting_here(run) or run.campaign.record.fought:
        return False
    if contracts.escorted(run):
        return False  # Carts cannot creep.
    world = run.world
    return all(world.get(enemy, Awareness).alertness in ("asleep", "unaware") for enemy in world.enemies_of(run.hero))


def is_at_the_baggage(run: Run) -> bool:
    """Whether the party has come upon the army's baggage, and has not met its guards already."""
    on_the_armys_cell = run.campaign.location.cell == march.cell(run)
    return on_the_armys_cell and march.can_be_raided(run) and not _has_a_meeting_here(run)


def meet_baggage(run: Run, dice: Dice) -> None:
    """Puts the guards of the army's baggage on the map. Beating them delays the army."""
    guards = meet(run, run.content[Band][run.war.baggage], dice, forewarned=True)
    if guards:
        run.campaign.places.meetings[run.campaign.place_id].baggage = True


def meet_rival(run: Run, rival: Rival, band: Band, dice: Dice) -> None:
    """Puts a rival and their band on the map. The rival speaks first."""
    members = meet(run, band, dice, forewarned=False)
    if members:
        leader = members[0]
        rivals.begin_meeting(run, rival, leader)
        run.world.attach(leader, Visitor())
        talk.hail(run, leader)


def lair_here(run: Run) -> Lair | None:
    """The lair on the party's cell, unless its toll has been paid."""
    lair = markets.lair_at(run.economy, run.campaign.location.cell)
    if lair is None or run.place:
        return None
    toll_paid = lair.met and not _has_a_meeting_here(run)
    return None if toll_paid else lair


def meet_lair(run: Run, lair: Lair, dice: Dice) -> None:
    """Puts a lair's band on the map, the first time. It has fires and sentries, so nobody walks in unawares."""
    if lair.met:
        run.emit(Told(f"{lair.chief} is still here."))
        return
    lair.known = True
    lair.met = True
    band = run.content[Band][lair.band]
    place = run.campaign.generated
    if place and place.band:
        place.band = None  # Any later band on this cell finds the place built, and camps in it.
        members = _meet_at_their_posts(run, band)
    else:
        members = meet(run, band, dice, forewarned=True)
    if not members:
        return

    world = run.world
    chief = world.get(members[0], Identity)
    chief.name = lair.chief
    chief.proper = True
    chief.template = ""  # Their fate is not that of everyone of their kind.
    if lair.taken:
        cargo = kits.stock(run.content, Kit(), {run.trade.stolen_cargo: 1})
        gear.leave_heap(world, world.where(members[-1]), "stolen cargo", cargo)


def _meet_at_their_posts(run: Run, band: Band) -> list[Entity]:
    """The band was put on this floor as it was made."""
    world = run.world
    notes = run.campaign.floor_notes
    assert notes
    strangers = [entity for entity, _ in world.each(Actor) if entity not in run.party]
    members = [entity for entity in strangers if not physique(world, entity).rooted]  # A turret is not of the band.
    hoard = next((entity for entity, position in world.each(Position) if position.point == notes.objective), None)
    _begin_meeting(run, band, members, hoard, forewarned=True)
    return members


def meet(run: Run, band: Band, dice: Dice, *, forewarned: bool) -> list[Entity]:
    """Puts a band on the map, and returns its members. A `forewarned` party finds them in camp and unaware."""
    world = run.world
    here = world.where(run.hero)
    companions = len(run.party) - 1
    members, hoard = building.add_band(world, band, here, dice, encamped=forewarned, companions=companions)
    if not forewarned:
        for member in members:
            alarm.suspect(world, member, run.hero, here)
    _begin_meeting(run, band, members, hoard, forewarned=forewarned)
    return members


def _begin_meeting(run: Run, band: Band, members: list[Entity], hoard: Entity | None, *, forewarned: bool) -> None:
    world = run.world
    here = world.where(run.hero)
    if members:
        talk.reopen_parley(run)
        run.campaign.places.meetings[run.campaign.place_id] = Meeting(band.name, band.xp, hoard)
        run.emit(Met(band.sign, band.name, octant(here, world.where(members[0])), forewarned))
    if caravan := contracts.escorted(run):
        guards = caravans.place_crew(run, caravan, here)[1:]  # The master keeps out of it.
        for guard in guards:
            world.get(guard, Actor).side = run.tuning.side
