"""Where the campaign and a map meet: building the world of one place."""

from collections.abc import Mapping
from itertools import islice

from wildlands.campaign.places import fixtures, possessions
from wildlands.campaign.run import Run
from wildlands.campaign.state import Campaign, wilds_id
from wildlands.campaign.story.conditions import holds
from wildlands.campaign.travel.overworld import overworld
from wildlands.combat.ruleset import RULES
from wildlands.combat.wounds import medicine
from wildlands.content.catalog import Content
from wildlands.content.kinds.gear import Loot
from wildlands.content.kinds.maps import Map
from wildlands.content.kinds.people import Archetype, Template
from wildlands.content.kinds.places import Site, Town
from wildlands.content.kinds.sides import Band, Faction
from wildlands.content.kinds.tuning import CampaignTuning, FieldTuning, SocietyTuning
from wildlands.core.dice import Dice, derive
from wildlands.core.grid.points import COMPASS, DIRECTIONS, Point
from wildlands.sim import assembly, kit
from wildlands.sim.components import (
    Actor,
    AiMemory,
    Awareness,
    Cloud,
    Dying,
    Entity,
    Flare,
    Follower,
    Identity,
    Item,
    Kit,
    Mine,
    Morale,
    Position,
    Setting,
    Visitor,
)
from wildlands.sim.snapshot import restore, take_snapshot
from wildlands.sim.systems import dying, gear
from wildlands.sim.world import World
from wildlands.worldgen import wilds
from wildlands.worldgen.blueprint import Blueprint, blank, drawn, of_place

_BEAT = 5  # tiles from a camp, that its sentry walks


def blueprint(content: Content, seed: int, cell: Point) -> Blueprint:
    region = overworld(content)
    return wilds.grow(content, region.land(cell), Dice(seed, "land", cell), region.ways(cell))


def opening(content: Content) -> Blueprint:
    return drawn(content, content[Map][content.tuning(CampaignTuning).opening])


def roadside(content: Content, seed: int) -> World:
    """The one tile that holds the hero between places, so that the same commands work there."""
    plan = blank(content, (1, 1), content.tuning(FieldTuning).floor)
    return build(content, plan, overworld(content).region.name, seed, (0, 0))


def _plan(run: Run, place: Town | Site | None) -> Blueprint:
    campaign = run.campaign
    return (
        of_place(run.content, place, campaign.seed, campaign.day)
        if place
        else blueprint(run.content, campaign.seed, campaign.location.cell)
    )


def load_place(run: Run, place_id: str) -> World:
    """The world of the campaign's cell, as it was left or newly made."""
    campaign, place = run.campaign, run.town_or_site(place_id)
    if snapshot := campaign.places.stored.pop(place_id, None):
        return restore(run.content, RULES, snapshot)
    plan = _plan(run, place)
    world = build(
        run.content, plan, place.name if place else run.region.name(campaign.location.cell), campaign.seed, place_id
    )
    if isinstance(place, Town):
        world.chart = plan.kinds.copy()  # a caravan hand knows the streets
    return world


def room_at(world: World, point: Point, count: int) -> list[Point]:
    """That many free tiles, the nearest first."""
    nearest_first = world.terrain.walk_from(point).nearest_first()
    free = list(islice((p for p in nearest_first if world.terrain.is_open(p) and not world.standing_at(p)), count))
    return free + [point] * (count - len(free))


def refresh_people(run: Run) -> None:
    """As the party arrives: people whom the story has moved on are gone, and those it calls for are here."""
    world, templates, fates = run.world, run.content[Template], run.campaign.story.fates
    present = {entity: run.id_of(entity) for entity, _ in world.each(Actor) if entity not in run.party}
    for entity, id in present.items():
        unwanted = id in templates and fates.get(id) != "moved" and not holds(run, templates[id].when)
        if world.is_up(entity) and (unwanted or fates.get(id) == "gone"):
            possessions.send_away(world, entity)
    if run.place:
        plan = _plan(run, run.place)
        for point, id in plan.people.items():
            if templates[id].when and id not in (*present.values(), *fates) and holds(run, templates[id].when):
                place_person(world, id, room_at(world, point, 1)[0], run.campaign.dice(), plan.waypoints)


def store_place(campaign: Campaign, world: World) -> None:
    """Keeps a place for the next visit. By then the dying are dead, the beaten gone and the rest calm."""
    side, outlaws = world.content.tuning(CampaignTuning).side, world.content.tuning(SocietyTuning).outlaws
    for entity, actor in world.each(Actor):
        world.detach(entity, Follower)
        if actor.side == outlaws and (role := world.content[Template].get(world.get(entity, Identity).template)):
            actor.side = role.side  # a quarrel is over once the party has gone
        if world.find(entity, Dying):
            if (who := world.get(entity, Identity)).proper:
                campaign.story.fates[who.template] = "dead"
            dying.die(world, entity)
        elif actor.state == "down" and side not in world.setting.enemies.get(actor.side, ()):
            medicine.clot(world, entity)
            dying.wake(world, entity)
        elif actor.state in ("down", "yielded", "gone"):
            possessions.send_away(world, entity)
        elif actor.state == "up":
            medicine.clot(world, entity)
            world.attach(entity, Awareness())
            world.attach(entity, Morale())
            world.get(entity, AiMemory).path.clear()
    for entity, _ in world.each(Visitor):
        guest = world.find(entity, Actor)
        if guest is None:
            world.remove(entity)
        elif guest.state != "dead":
            possessions.send_away(world, entity)
    campaign.commerce.visit = None
    for entity, _ in (*world.each(Cloud), *world.each(Flare)):
        world.remove(entity)
    campaign.places.stored[campaign.place_id] = take_snapshot(world)


def carry_over(run: Run, world: World) -> None:
    """A place has been found where there were only wilds. Whatever was left lying there is now at its entrance."""
    snapshot = run.campaign.places.stored.pop(wilds_id(run.campaign.location.cell), None)
    if snapshot is None:
        return
    before = restore(run.content, RULES, snapshot)
    for person, actor in before.each(Actor):
        if actor.state != "dead":
            possessions.send_away(before, person)
    for _, mine in before.each(Mine):
        kit.add(gear.heap_at(world, world.setting.entrance), Item("supply", mine.supply))
    for _, lying in before.each(Kit):
        for item in lying.items:
            if not kit.is_natural(run.content, item):
                item.equipped = item.set_up = False
                kit.add(gear.heap_at(world, world.setting.entrance), item)


def hostilities(content: Content) -> dict[str, list[str]]:
    """For each faction, those that it fights. It is enough that either names the other."""
    factions = content[Faction].values()
    return {a.id: [b.id for b in factions if b.id in a.enemies or a.id in b.enemies] for a in factions}


def build(content: Content, plan: Blueprint, name: str, seed: int, cell: Point | str) -> World:
    setting = Setting(name, hostilities(content), entrance=plan.arrival)
    world = assembly.new_world(content, RULES, plan.terrain(), setting, derive(seed, "place", cell))
    dice = Dice(seed, "people", cell)
    for point, template in plan.people.items():
        if content[Template][template].when is None:
            place_person(world, template, point, dice, plan.waypoints)
    for point, id in plan.fixtures.items():
        fixtures.place(world, id, point)
    for point, loot in plan.caches.items():
        hide_cache(world, loot, point, dice)
    return world


def add_band(
    world: World, band: Band, arrival: Point, dice: Dice, *, encamped: bool
) -> tuple[list[Entity], Entity | None]:
    """One who is `encamped` has a sentry walking round it, and at night a fire and sleepers.

    Returns its members, and its hoard.
    """
    tuning, taken = world.content.tuning(CampaignTuning), {arrival, *(at.point for _, at in world.each(Position))}
    spots, camp = wilds.muster(world.content, world.terrain, band, arrival, taken, dice)
    hoard = hide_cache(world, band.loot, camp, dice) if band.loot else None
    members = [place_person(world, template, point, dice, {}) for point, template in spots.items()]
    people = [member for member in members if world.content[Archetype][world.get(member, Actor).ai].surrenders]
    if encamped and len(people) > 1:
        beat = [(camp[0] + dx * _BEAT, camp[1] + dy * _BEAT) for dx, dy in DIRECTIONS[::2]]
        world.get(people[0], AiMemory).patrol = list(filter(world.terrain.is_open, beat))
    if encamped and people and world.setting.time == "night":
        world.spawn([Position(camp), Identity("campfire", "☼"), Flare(tuning.campfire)])
        for member in people[1:]:
            if dice.chance(tuning.sleep_chance):
                assembly.rouse(world, member, "asleep")
    return members, hoard


def place_person(world: World, template: str, point: Point, dice: Dice, waypoints: Mapping[str, Point]) -> Entity:
    role = world.content[Template][template]
    entity = assembly.deploy(world, assembly.character(world.content, RULES, role, dice), point)
    world.get(entity, Actor).facing = COMPASS.index(role.facing) if role.facing else dice.between(0, 7)
    world.get(entity, AiMemory).patrol = [waypoints[stop] for stop in role.patrol if stop in waypoints]
    if role.starts == "asleep":
        assembly.rouse(world, entity, "asleep")
    return entity


def hide_cache(world: World, loot_id: str, point: Point, dice: Dice) -> Entity | None:
    loot = world.content[Loot][loot_id]
    if loot.inside:
        return fixtures.place(world, loot.inside, point, loot_id)
    if not (found := kit.draw_loot(world.content, loot, dice)).items:
        return None
    gear.leave_heap(world, point, loot.name, found)
    return world.next_id - 1
