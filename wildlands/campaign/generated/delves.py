"""The optional places of a run. Each lies on a cell of the wilds near a town, and goes by that cell's id."""

from wildlands.campaign.places import building
from wildlands.campaign.run import Run
from wildlands.campaign.state import Delve, GeneratedPlace, wilds_cell, wilds_id
from wildlands.content.catalog import Content
from wildlands.content.kinds.gear import find_gear
from wildlands.content.kinds.generated.delves import KIND, DelveTuning, common_kinds, has_floors
from wildlands.content.kinds.generated.garrisons import Garrison
from wildlands.content.kinds.generated.generator import Generator
from wildlands.content.kinds.people import Template
from wildlands.content.kinds.places import Site, Town
from wildlands.content.kinds.tuning import CampaignTuning
from wildlands.core.dice import Dice
from wildlands.core.grammar import capital
from wildlands.core.grid.points import Point, distance
from wildlands.worldgen.generators.shapes import shuffled

_PRIZES_CONSIDERED = 3


def by_cell(run: Run) -> dict[Point, GeneratedPlace]:
    """Every delve of the run, whether it is known or not."""
    places = run.campaign.places.generated
    return {cell: place for id, place in places.items() if place.delve and (cell := wilds_cell(id))}


def known(run: Run) -> dict[Point, GeneratedPlace]:
    """The delves that are on the party's map."""
    return {cell: place for cell, place in by_cell(run).items() if place.delve and place.delve.known}


def prize_name(run: Run, place: GeneratedPlace) -> str:
    """What a delve is said to hold."""
    prize = place.delve.prize if place.delve else None
    return find_gear(run.content, prize).name if prize else "loot"


def draw(run: Run) -> None:
    """Scatters the delves, once in a run. The further that their town is from the start, the harder they are."""
    places = run.campaign.places
    if places.delves_drawn:
        return
    places.delves_drawn = True
    tuning = run.content.tuning(DelveTuning)
    dice = Dice(run.campaign.seed, "delves")
    towns = _towns(run, dice.between(*tuning.count), dice)
    names = shuffled(list(tuning.names), dice)
    for rank, town in enumerate(towns):
        hardness = rank / max(1, len(towns) - 1)
        level = _between(tuning.levels, hardness)
        choice = _choose_kind(run, town, level, dice)
        if choice is None:
            continue
        generator, garrison, cell = choice
        name = capital(names[rank % len(names)].replace(KIND, generator.name))
        place = GeneratedPlace(
            name, generator.id, level, _between(tuning.floors, hardness), garrison, strength=tuning.strength
        )
        if not has_floors(run.content, generator):
            place.further = dice.pick(tuning.cellars)
        place.delve = Delve(town.id, _choose_prize(run, place.last_level, dice))
        places.generated[wilds_id(cell)] = place


def _between(span: tuple[int, int], share: float) -> int:
    least, most = span
    return round(least + share * (most - least))


def _towns(run: Run, count: int, dice: Dice) -> list[Town]:
    """The town of each delve, the nearest to the start first. The very nearest always has one."""
    region = run.region

    def remoteness(town: Town) -> int:
        return distance(region.find(town.id), run.campaign.places.home or region.region.start)

    open_towns = sorted((town for town in region.towns.values() if not town.hidden), key=remoteness)
    if not open_towns:
        return []
    nearest, *others = open_towns
    in_turn = [nearest, *shuffled(others, dice)]
    return sorted((in_turn[index % len(in_turn)] for index in range(count)), key=remoteness)


def _choose_kind(run: Run, town: Town, level: int, dice: Dice) -> tuple[Generator, str, Point] | None:
    """The least used generator that has both a garrison for this level, and its own land near the town."""
    used = [place.generator for place in by_cell(run).values()]
    generators = shuffled(common_kinds(run.content), dice)
    cells = _free_cells(run, run.region.find(town.id))
    for generator in sorted(generators, key=lambda each: used.count(each.id)):
        garrisons = foes_for(run.content, generator, level)
        suitable = [cell for cell in cells if _belongs_in(run, generator, cell)]
        if garrisons and suitable:
            return generator, dice.weighted(garrisons), dice.pick(suitable)
    return None


def foes_for(content: Content, generator: Generator, level: int) -> dict[str, float]:
    """Those of a generator's garrisons, with their weights, who fight the party and have troops of this level."""
    foes = building.hostilities(content)[content.tuning(CampaignTuning).side]
    suitable = {}
    for id, weight in generator.garrisons.items():
        troops = content[Garrison][id].troops
        is_hostile = all(content[Template][template].side in foes for template in troops)
        if is_hostile and any(troop.levels[0] <= level for troop in troops.values()):
            suitable[id] = weight
    return suitable


def _belongs_in(run: Run, generator: Generator, cell: Point) -> bool:
    lands = run.content.tuning(DelveTuning).lands
    land = run.region.land(cell).id
    return all(land in lands[word] for word in (generator.id, *generator.tags) if word in lands)


def _free_cells(run: Run, town: Point) -> list[Point]:
    """The cells at the right distance that can be walked to, are off the road, and have no other use."""
    campaign = run.campaign
    nearest, furthest = run.content.tuning(DelveTuning).distance
    taken = {campaign.location.cell, *run.region.towns, *campaign.places.sites.values()}
    taken.update(site.cell for site in run.content[Site].values() if site.cell)
    taken.update(lair.cell for lair in run.economy.lairs)
    xs, ys, _ = run.region.routes(town).within()
    cells = []
    for cell in zip(xs.tolist(), ys.tolist(), strict=True):
        if cell in taken or not nearest <= distance(cell, town) <= furthest:
            continue
        is_used = wilds_id(cell) in campaign.places.stored or wilds_id(cell) in campaign.places.generated
        if not is_used and run.region.land(cell).track is None and not run.region.land(cell).plague:
            cells.append(cell)
    return cells


def _choose_prize(run: Run, level: int, dice: Dice) -> str:
    """One of those that suit the level best. No two delves have the same while there are others."""
    prizes = run.content.tuning(DelveTuning).prizes
    given = {place.delve.prize for place in by_cell(run).values() if place.delve}
    ranked = sorted(prizes, key=lambda id: (id in given, abs(prizes[id] - level)))
    return dice.pick(ranked[:_PRIZES_CONSIDERED])
