"""Bands met in the wilds, and the lairs that they keep on the roads."""

from math import fsum

from wildlands.campaign.economy import caravans, contracts
from wildlands.campaign.events import Met, Told
from wildlands.campaign.places import building
from wildlands.campaign.run import Run
from wildlands.campaign.state import Lair, Meeting
from wildlands.campaign.story import talk
from wildlands.campaign.war import march, rivals
from wildlands.content.kinds.sides import Band
from wildlands.content.kinds.war import Rival
from wildlands.core.dice import Dice
from wildlands.core.grid.points import Point, distance, octant
from wildlands.sim import kit as kits
from wildlands.sim.components import Actor, Awareness, Entity, Identity, Kit, Visitor
from wildlands.sim.systems import alarm, gear


def prowlers(run: Run, cell: Point) -> dict[str, float]:
    """The bands of a cell, by weight. The worse ones come nearer each day, and the weaker give way to them."""
    bands = run.content[Band]
    reach = distance(cell, run.region.region.start) + run.war.creep * (run.campaign.day - 1)
    local = {
        id: weight * 0.5 ** ((reach - bands[id].from_distance) / run.war.fade)
        for id, weight in run.region.land(cell).bands.items()
        if bands[id].from_distance <= reach
    }
    patrols = run.war.patrols if local and march.is_patrolled(run, cell) else {}
    share = fsum(local.values()) / (fsum(patrols.values()) or 1)  # near the army, half of all meetings are with it
    return local | {id: local.get(id, 0) + weight * share for id, weight in patrols.items()}


def draw_band(run: Run, dice: Dice, times: float) -> Band | None:
    cell = run.campaign.location.cell
    if run.place or not dice.chance(run.region.land(cell).danger * times) or not (here := prowlers(run, cell)):
        return None
    return run.content[Band][dice.weighted(here)]


def can_be_passed_by(run: Run) -> bool:
    """A band in the wilds that suspects nothing. Carts cannot creep."""
    world, campaign = run.world, run.campaign
    if (
        run.place
        or campaign.place_id not in campaign.places.meetings
        or campaign.record.fought
        or contracts.escorted(run)
    ):
        return False
    return all(world.get(enemy, Awareness).alertness in ("asleep", "unaware") for enemy in world.enemies_of(run.hero))


def is_at_the_baggage(run: Run) -> bool:
    campaign = run.campaign
    return (
        campaign.location.cell == march.cell(run)
        and march.can_be_raided(run)
        and campaign.place_id not in campaign.places.meetings
    )


def raid(run: Run, dice: Dice) -> None:
    if meet(run, run.content[Band][run.war.baggage], dice, forewarned=True):
        run.campaign.places.meetings[run.campaign.place_id].baggage = True


def confront(run: Run, rival: Rival, band: Band, dice: Dice) -> None:
    for leader in meet(run, band, dice, forewarned=False)[:1]:
        rivals.face(run, rival, leader)
        run.world.attach(leader, Visitor())
        talk.hail(run, leader)


def lair_here(run: Run) -> Lair | None:
    """Not one whose toll has been paid."""
    campaign = run.campaign
    lair = next((lair for lair in run.economy.lairs if lair.cell == campaign.location.cell and not run.place), None)
    return lair if lair and (not lair.met or campaign.place_id in campaign.places.meetings) else None


def beard(run: Run, lair: Lair, dice: Dice) -> None:
    """A lair has fires and sentries, so nobody walks into one unawares."""
    world, band = run.world, run.content[Band][lair.band]
    if lair.met:
        run.emit(Told(f"{lair.chief} is still here."))
        return
    lair.known = lair.met = True
    members = meet(run, band, dice, forewarned=True)
    for chief in members[:1]:
        world.get(chief, Identity).name, world.get(chief, Identity).proper = lair.chief, True
        world.get(chief, Identity).template = ""  # their fate is not that of everyone of their kind
        if lair.taken:
            cargo = kits.stock(run.content, Kit(), {run.trade.stolen_cargo: 1})
            gear.leave_heap(world, world.where(members[-1]), "stolen cargo", cargo)


def meet(run: Run, band: Band, dice: Dice, *, forewarned: bool) -> list[Entity]:
    world, here = run.world, run.world.where(run.hero)
    members, hoard = building.add_band(world, band, here, dice, encamped=forewarned)
    for member in () if forewarned else members:
        alarm.suspect(world, member, run.hero, here)
    if members:
        run.campaign.places.parley_closed[:] = [
            key for key in run.campaign.places.parley_closed if key != run.campaign.place_id
        ]
        run.campaign.places.meetings[run.campaign.place_id] = Meeting(band.name, band.xp, hoard)
        run.emit(Met(band.sign, band.name, octant(here, world.where(members[0])), forewarned))
    if caravan := contracts.escorted(run):
        for guard in caravans.muster(run, caravan, here)[1:]:
            world.get(guard, Actor).side = run.tuning.side
    return members
