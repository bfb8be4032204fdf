"""Building the world of one place from its blueprint, and putting people in it."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import islice

from wildlands.campaign.company import lodgings
from wildlands.campaign.economy import rolling
from wildlands.campaign.places import fixtures, possessions
from wildlands.campaign.places.people import is_person
from wildlands.campaign.run import Run
from wildlands.campaign.story import dealing
from wildlands.campaign.story.conditions import holds
from wildlands.campaign.travel.overworld import overworld
from wildlands.combat.ruleset import RULES
from wildlands.content.catalog import Content
from wildlands.content.kinds.gear import Loot
from wildlands.content.kinds.people import Companion, Template
from wildlands.content.kinds.places import Site, Town
from wildlands.content.kinds.sides import Band, Faction
from wildlands.content.kinds.tuning import CampaignTuning, FieldTuning
from wildlands.core.dice import Dice, derive
from wildlands.core.grid.points import COMPASS, DIRECTIONS, Point
from wildlands.sim import assembly
from wildlands.sim import kit as kits
from wildlands.sim.components import Actor, AiMemory, Entity, Flare, Identity, Kit, Position, Setting, TreasureDue
from wildlands.sim.world import World
from wildlands.worldgen import wilds
from wildlands.worldgen.blueprint import Blueprint, blank, of_place
from wildlands.worldgen.steps.watching import facing_the_way_in

_SENTRY_DISTANCE = 5  # tiles from a camp


def wilds_blueprint(content: Content, seed: int, cell: Point) -> Blueprint:
    """The blueprint of a stretch of the wilds. The same seed and cell always give the same one."""
    region = overworld(content)
    return wilds.grow(content, region.land(cell), Dice(seed, "land", cell), region.ways(cell))


def _blueprint_of(run: Run, place: Town | Site) -> Blueprint:
    return of_place(run.content, place, run.campaign.seed, run.campaign.day)


def roadside(content: Content, seed: int) -> World:
    """The one tile that holds the party between places, so that the same commands work there."""
    plan = blank(content, (1, 1), content.tuning(FieldTuning).floor)
    return build(content, plan, overworld(content).region.name, seed, dice_key=(0, 0))


def build_place(run: Run, place_id: str) -> World:
    """Makes the world of a town, a site or the wilds on the party's cell, for its first visit."""
    seed = run.campaign.seed
    cell = run.campaign.location.cell
    place = run.town_or_site(place_id)
    plan = _blueprint_of(run, place) if place else wilds_blueprint(run.content, seed, cell)
    plan = replace(plan, people={at: who for at, who in plan.people.items() if not _is_away(run, who, place_id)})
    name = place.name if place else run.region.name(cell)
    world = build(run.content, plan, name, seed, dice_key=place_id)
    if isinstance(place, Town):
        world.chart = plan.kinds.copy()  # A caravan hand knows the streets.
    return world


def _is_away(run: Run, template_id: str, place_id: str) -> bool:
    """A companion is cast in several towns, and is in one at most. One who has joined the party is in none."""
    has_joined = template_id in run.content[Companion] and template_id in run.campaign.story.fates
    return has_joined or lodgings.is_elsewhere(run, template_id, place_id)


def build(content: Content, plan: Blueprint, name: str, seed: int, dice_key: Point | str) -> World:
    """Makes a world from a blueprint. `dice_key` gives it rolls that differ from those of the run's other places.

    People who are there only on some condition are left for `refresh_people`.
    """
    setting = Setting(name, hostilities(content), entrance=plan.arrival)
    world = assembly.new_world(content, RULES, plan.terrain(), setting, derive(seed, "place", dice_key))
    dice = Dice(seed, "people", dice_key)
    for point, template_id in plan.people.items():
        if content[Template][template_id].when is None:
            place_person(world, template_id, point, dice, plan.waypoints)
    for point, fixture_id in plan.fixtures.items():
        fixtures.place(world, fixture_id, point)
    for point, loot_id in plan.caches.items():
        hide_cache(world, loot_id, point, dice)
    assembly.stir_the_elements(world)
    return world


def hostilities(content: Content) -> dict[str, list[str]]:
    """For each faction, those that it fights. It is enough that either names the other."""
    factions = content[Faction].values()

    def enemies_of(faction: Faction) -> list[str]:
        return [other.id for other in factions if other.id in faction.enemies or faction.id in other.enemies]

    return {faction.id: enemies_of(faction) for faction in factions}


def room_at(world: World, point: Point, count: int) -> list[Point]:
    """Finds that many free tiles, the nearest first. If there are too few, the point itself makes up the number."""
    nearest_first = world.terrain.walk_from(point).nearest_first()
    free = (tile for tile in nearest_first if world.terrain.is_open(tile) and not world.standing_at(tile))
    found = list(islice(free, count))
    return found + [point] * (count - len(found))


def refresh_people(run: Run) -> None:
    """Takes away the people whom the story has moved on, and brings in those whom it now calls for."""
    dealing.remove_undealt_fixtures(run)
    world = run.world
    party = run.party
    present = {entity: run.id_of(entity) for entity, _ in world.each(Actor) if entity not in party}
    for entity, template_id in present.items():
        if world.is_up(entity) and _has_moved_on(run, template_id):
            possessions.send_away(world, entity)

    expected, waypoints = _people_expected(run)
    accounted_for = {*present.values(), *run.campaign.story.fates}
    for point, template_id in expected:
        condition = run.content[Template][template_id].when
        if condition and template_id not in accounted_for and holds(run, condition):
            free_tile = room_at(world, point, 1)[0]
            person = place_person(world, template_id, free_tile, run.campaign.dice(), waypoints)
            if _is_outside_the_heart(run, point):
                face_the_way_in(world, person)


def _is_outside_the_heart(run: Run, point: Point) -> bool:
    notes = run.campaign.floor_notes
    return notes is not None and any(point == spot for _, spot in notes.spots)


def face_the_way_in(world: World, person: Entity) -> None:
    """Turns someone towards whoever walks in. It is for those whose own `facing` was meant for another map."""
    facing = facing_the_way_in(world.terrain, world.setting.entrance, world.where(person))
    if facing is not None:
        world.get(person, Actor).facing = facing


def _people_expected(run: Run) -> tuple[list[tuple[Point, str]], Mapping[str, Point]]:
    """Those whom the story may call onto the party's map, each with their tile, and the stops of their patrols."""
    if notes := run.campaign.floor_notes:
        return notes.expected, notes.waypoints
    if run.place is None:
        return [], {}
    plan = _blueprint_of(run, run.place)
    return list(plan.people.items()), plan.waypoints


def _has_moved_on(run: Run, template_id: str) -> bool:
    fate = run.campaign.story.fates.get(template_id)
    if fate == "gone":
        return True
    if fate == "moved":
        return False  # They have been with the party, and stay wherever it left them.
    template = run.content[Template].get(template_id)
    return template is not None and not holds(run, template.when)


def place_person(
    world: World,
    template_id: str,
    point: Point,
    dice: Dice,
    waypoints: Mapping[str, Point],
    ranks: int = 0,
    issue: tuple[str, ...] = (),
) -> Entity:
    """Rolls up someone from a template, and stands them on a tile. `waypoints` are the stops that a patrol may name."""
    template = world.content[Template][template_id].promoted(ranks, issue)
    person = assembly.deploy(world, assembly.character(world.content, RULES, template, dice), point)
    if template_id not in world.content[Companion]:
        luck = rolling.luck_of(world.content, template)
        rolling.roll_kit(world.content, world.get(person, Kit), Dice(world.seed, "gear", person), luck)
    facing = COMPASS.index(template.facing) if template.facing else dice.between(0, len(COMPASS) - 1)
    world.get(person, Actor).facing = facing
    world.get(person, AiMemory).patrol = patrol_of(template, waypoints)
    if template.treasures:
        world.attach(person, TreasureDue())
    if template.starts == "asleep":
        assembly.rouse(world, person, "asleep")
    return person


def patrol_of(template: Template, waypoints: Mapping[str, Point]) -> list[Point]:
    """The points of a template's patrol. A stop that this map lacks is skipped."""
    return [waypoints[stop] for stop in template.patrol if stop in waypoints]


def add_band(
    world: World, band: Band, arrival: Point, dice: Dice, *, encamped: bool, companions: int = 0
) -> tuple[list[Entity], Entity | None]:
    """Puts a band on the map, some way from where the party arrived. Returns its members, and its hoard."""
    taken = {arrival, *(position.point for _, position in world.each(Position))}
    tuning = world.content.tuning(CampaignTuning)
    apart = tuning.band_distance
    if band.springs_from and not encamped:
        apart = band.springs_from
    templates = wilds.roll_members(band, dice, min(companions, tuning.band_growth))
    spots, camp = wilds.muster(world.terrain, templates, arrival, apart, taken, dice)
    hoard = hide_cache(world, band.loot, camp, dice) if band.loot else None
    members = [place_person(world, template_id, point, dice, {}, band.rank) for point, template_id in spots.items()]
    if encamped:
        people = [member for member in members if is_person(world, member)]
        _make_camp(world, people, camp, dice)
    return members, hoard


def _make_camp(world: World, people: list[Entity], camp: Point, dice: Dice) -> None:
    """A camp has a sentry walking round it, and at night a fire and sleepers. Beasts make none."""
    if not people:
        return
    sentry, *others = people
    if others:
        x, y = camp
        circuit = [(x + dx * _SENTRY_DISTANCE, y + dy * _SENTRY_DISTANCE) for dx, dy in DIRECTIONS[::2]]
        world.get(sentry, AiMemory).patrol = [point for point in circuit if world.terrain.is_open(point)]
    if world.setting.time == "night":
        tuning = world.content.tuning(CampaignTuning)
        world.spawn([Position(camp), Identity("campfire", "☼"), Flare(tuning.campfire)])
        for person in others:
            if dice.chance(tuning.sleep_chance):
                assembly.rouse(world, person, "asleep")


def hide_cache(world: World, loot_id: str, point: Point, dice: Dice) -> Entity | None:
    """Leaves loot on a tile, in its container or as a heap. Returns that, or None if the draw came to nothing."""
    loot = world.content[Loot][loot_id]
    if loot.inside:
        return fixtures.place(world, loot.inside, point, loot_id)
    found = kits.draw_loot(world.content, loot, dice)
    if not found.items:
        return None
    rolling.roll_kit(world.content, found, Dice(world.seed, "gear", world.next_id), loot.luck)
    return fixtures.spill(world, point, loot.name, found, loot)
