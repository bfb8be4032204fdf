"""How the war shows before it arrives: burnt farms, refugees on the roads, and prices.

All of it follows from the seed and the clock. Only the prices are stored, because the markets know nothing of the war.
"""

from functools import lru_cache

from wildlands.campaign.economy import markets
from wildlands.campaign.run import Run
from wildlands.campaign.state import DAY, HOUR
from wildlands.campaign.travel.overworld import overworld
from wildlands.campaign.war import march
from wildlands.content.catalog import Content
from wildlands.content.kinds.roadside import UnrestTuning
from wildlands.content.kinds.war import WarTuning
from wildlands.core.dice import Dice
from wildlands.core.grid.points import Point, distance, neighbours

_HEAD_START = 2 * DAY  # The first refugees set off before a run begins.


@lru_cache(maxsize=4)
def _farms(content: Content, seed: int) -> list[Point]:
    """Every farm, in the order in which raiders burn them."""
    region = overworld(content)
    farmland = content.tuning(UnrestTuning).farmland
    cells = [(x, y) for y in range(region.height) for x in range(region.width)]
    beside_a_road = {near for cell in cells if region.land(cell).track for near in neighbours(cell)}
    farms = [cell for cell in cells if cell in beside_a_road and region.land(cell).id in farmland]
    base = region.find(content.tuning(WarTuning).base)
    dice = Dice(seed, "farms")
    in_the_open = [farm for farm in farms if farm not in region.towns]
    return sorted(in_the_open, key=lambda farm: dice.fraction() * distance(farm, base))


def burnt_farms(run: Run) -> list[Point]:
    """The cells whose farms have been burnt by now. A halted army burns no more."""
    tuning = run.content.tuning(UnrestTuning)
    farms = _farms(run.content, run.campaign.seed)
    raided = tuning.first_burnt + int(tuning.burnt_a_day * run.campaign.war.clock / DAY)
    taken = [run.region.find(town) for town in run.campaign.war.taken]
    sacked = [farm for farm in farms[raided:] if any(distance(farm, town) <= tuning.sacked for town in taken)]
    return farms[:raided] + sacked


def refugees(run: Run) -> dict[Point, str]:
    """The cell of each column of refugees, with the id of the town that it has fled. All make for the army's goal."""
    tuning = run.content.tuning(UnrestTuning)
    timetable = march.timetable(run)
    marches = timetable.pop(run.war.base)
    gap_before, gap_after = tuning.refugee_gaps
    columns = {}
    set_off = -_HEAD_START
    while set_off <= run.campaign.seconds:
        home = next((town for town, falls in timetable.items() if falls > set_off), march.goal(run))
        way = markets.route(run.content, home, march.goal(run))
        step = (run.campaign.seconds - set_off) // (tuning.refugee_pace * HOUR)
        if step < len(way) and way[step] not in run.region.towns:
            columns[way[step]] = home
        set_off += HOUR * (gap_before if set_off < marches else gap_after)
    return columns


def _pressure(run: Run, town: str) -> float:
    """How hard the war bears on a town's market, from 0 to 1."""
    days_to_muster = max(1, run.war.marches - 1)
    mustered = min(1, run.campaign.war.clock // DAY / days_to_muster)
    if not march.has_marched(run):
        return mustered / 2
    posts = [march.cell(run), *map(run.region.find, run.campaign.war.taken)]
    apart = min(distance(run.region.find(town), post) for post in posts)
    nearness = max(0, 1 - apart / run.content.tuning(UnrestTuning).reach)
    return (mustered + nearness) / 2


def set_prices(run: Run) -> None:
    """Tells the markets what the war does to their prices, once each day."""
    economy = run.economy
    if economy.war_day == run.campaign.day:
        return
    economy.war_day = run.campaign.day
    shares = run.content.tuning(UnrestTuning).prices
    economy.war_bias = {}
    for town in run.region.towns.values():
        pressure = _pressure(run, town.id)
        economy.war_bias[town.id] = {good: 1 + share * pressure for good, share in shares.items()}
