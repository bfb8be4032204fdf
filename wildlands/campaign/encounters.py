"""Bands met in the wilds, and the lairs that they keep on the roads."""

from wildlands.campaign import (
    caravans,
    contracts,
    places,
)
from wildlands.campaign.news import Met, Told
from wildlands.campaign.run import Run
from wildlands.campaign.state import Lair, Meeting
from wildlands.content.people import Band
from wildlands.grid.points import distance, octant
from wildlands.rules.dice import Dice
from wildlands.sim import kit as kits
from wildlands.sim.components import Actor, Entity, Identity, Kit
from wildlands.sim.systems import alarm, gear


def draw_band(run: Run, dice: Dice, times: float) -> Band | None:
    cell, bands = run.campaign.cell, run.content[Band]
    land, away = run.region.land(cell), distance(cell, run.region.region.start)
    here = {id: weight for id, weight in land.bands.items() if bands[id].from_distance <= away}
    if run.place or not here or not dice.chance(land.danger * times):
        return None
    return bands[dice.weighted(here)]


def lair_here(run: Run) -> Lair | None:
    """Not one whose toll has been paid."""
    campaign = run.campaign
    lair = next((lair for lair in run.economy.lairs if lair.cell == campaign.cell and not run.place), None)
    return lair if lair and (not lair.met or campaign.key in campaign.meetings) else None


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
    members, hoard = places.add_band(world, band, here, dice, encamped=forewarned)
    for member in () if forewarned else members:
        alarm.suspect(world, member, run.hero, here)
    if members:
        run.campaign.challenged[:] = [key for key in run.campaign.challenged if key != run.campaign.key]
        run.campaign.meetings[run.campaign.key] = Meeting(band.name, band.xp, hoard)
        run.emit(Met(band.sign, band.name, octant(here, world.where(members[0])), forewarned))
    if caravan := contracts.escorted(run):
        for guard in caravans.muster(run, caravan, here)[1:]:
            world.get(guard, Actor).side = run.tuning.side
    return members
