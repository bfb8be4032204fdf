"""Deciding that a place is generated, and making the world of each of its floors."""

from dataclasses import replace

from wildlands.campaign.places.floors import build_floor
from wildlands.campaign.run import Run
from wildlands.campaign.state import FloorNotes, GeneratedPlace, floor_id
from wildlands.campaign.travel import weather
from wildlands.content.catalog import Content
from wildlands.content.kinds.maps import Map
from wildlands.content.kinds.people import Template
from wildlands.content.kinds.places import Site, hearts
from wildlands.content.kinds.places.sites import Generated
from wildlands.content.kinds.sides import Band
from wildlands.content.problems import InputError
from wildlands.core.dice import Dice
from wildlands.core.grid.points import Point, neighbours
from wildlands.sim.world import World
from wildlands.worldgen import sites, wilds
from wildlands.worldgen.floor import Floor
from wildlands.worldgen.generate import Place, generate

_OUTLINES = 4  # that are tried for a floor, before the run gives up


def decide(run: Run, place_id: str) -> None:
    """Notes a site as generated, if its data says so. One that this run has built from its drawing stays drawn."""
    places = run.campaign.places
    site = run.content[Site].get(place_id)
    if site is None or place_id in places.stored or place_id in places.generated:
        return
    if recipe := hearts.recipe(run.content, site):
        place = sites.place_of(site, recipe, run.campaign.seed)
        places.generated[place_id] = GeneratedPlace(
            site.name, place.generator, place.level, recipe.floors, place.garrison, recipe.heart
        )


def recipe_of(content: Content, site: Site, place: GeneratedPlace) -> Generated:
    """How the rest of a site is made. If its data no longer says, its whole drawn map is the heart."""
    width, height = content[Map][site.map].plan.size
    whole = (0, 0, width - 1, height - 1)
    return hearts.recipe(content, site) or Generated.model_construct(
        generator=place.generator, heart=whole, objective=""
    )


def make_floor(run: Run, place_id: str, number: int) -> World:
    """Generates a floor for its first visit, and keeps the notes on it."""
    place = run.campaign.places.generated[place_id]
    floor = _generate(run, place_id, number)
    if place.band:
        _hand_over(floor, run.content[Band][place.band], Dice(run.campaign.seed, "band", place_id))
    if place.delve and place.delve.prize and floor.is_last:
        floor.things[floor.objective] = place.delve.prize
    notes = _notes_on(run.content, floor)
    if site := run.content[Site].get(place_id):
        recipe = recipe_of(run.content, site, place)
        notes.shift = sites.heart_shift(floor, recipe)
        place.heart = recipe.heart if notes.shift else place.heart
        notes.spots = list(floor.spots.items())
    notes.secrets = _wall_up_secrets(floor)
    place.floors[number] = notes
    name = place.name if number == 1 else f"{place.name}, floor {number}"
    return build_floor(run.content, floor, name, run.campaign.seed, floor_id(place_id, number))


def _hand_over(floor: Floor, band: Band, dice: Dice) -> None:
    """A band takes the garrison's best posts, its first member the leader's. Its own loot is the prize."""
    members = wilds.roll_members(band, dice)
    posts = sorted(floor.guards, key=lambda guard: guard.duty != "leader")
    guards = [
        post._replace(template=member, rank=band.rank, issue=()) for post, member in zip(posts, members, strict=False)
    ]
    floor.staff(guards, people={})
    if band.loot:
        floor.blueprint.caches[floor.objective] = band.loot


def _generate(run: Run, place_id: str, number: int) -> Floor:
    """A floor that cannot be made within the place's outline gets another, since a run cannot choose a new seed."""
    made = run.campaign.places.generated[place_id]
    place = Place(
        made.generator,
        run.campaign.seed,
        place_id,
        made.level,
        made.garrison,
        made.count,
        further=made.further,
        strength=made.strength,
    )
    for _ in range(_OUTLINES - 1):
        try:
            return _generate_once(run, place_id, place, number)
        except InputError:
            place = replace(place, name=f"{place.name}+")
    return _generate_once(run, place_id, place, number)


def _generate_once(run: Run, place_id: str, place: Place, number: int) -> Floor:
    light, _ = weather.light_and_rain(run.campaign.seed, run.campaign.seconds, run.tuning)
    night = light == "night"
    site = run.content[Site].get(place_id)
    if site is None:
        return generate(run.content, place, number, night=night)
    recipe = recipe_of(run.content, site, run.campaign.places.generated[place_id])
    return sites.generate_site(run.content, site, recipe, place, number, night=night)


def _notes_on(content: Content, floor: Floor) -> FloorNotes:
    everyone = floor.blueprint.people | {guard.at: guard.template for guard in floor.guards}
    return FloorNotes(
        objective=floor.objective,
        back_way=floor.back_way,
        stairs_on=floor.stairs_on,
        stairs_back=floor.stairs_back,
        light=floor.generator.light,
        anchors=floor.anchors,
        waypoints=floor.blueprint.waypoints,
        expected=[(point, id) for point, id in everyone.items() if content[Template][id].when],
        stories=list(floor.stories.items()),
    )


def _wall_up_secrets(floor: Floor) -> list[tuple[Point, str]]:
    """Takes each hidden door off the floor, and leaves what looks like more of its wall. Returns the doors."""
    plan = floor.blueprint
    terrain = plan.terrain()
    secrets = []
    for gate in floor.gates:
        if gate.kind != "hidden":
            continue
        around = [terrain.tile(point) for point in neighbours(gate.at) if terrain.holds(point)]
        walls = [tile.id for tile in around if tile.opaque and not tile.passable]
        x, y = gate.at
        plan.kinds[y, x] = plan.palette.index[max(walls, key=walls.count, default=floor.generator.tiles.wall[0])]
        secrets.append((gate.at, plan.fixtures.pop(gate.at)))
    return secrets
