"""Where the campaign and a map meet: building the world of one place."""

from wildlands.campaign.overworld import overworld
from wildlands.campaign.state import Campaign
from wildlands.content.catalog import Content
from wildlands.content.gear import Loot
from wildlands.content.people import Archetype, Band, Faction, Template
from wildlands.content.places import Map
from wildlands.content.tuning import CampaignTuning, FieldTuning
from wildlands.grid.points import DIRECTIONS, Point
from wildlands.rules.dice import Dice, derive
from wildlands.rulesets.sten import RULES, medicine
from wildlands.sim import assembly, kit
from wildlands.sim.components import (
    Actor,
    Cloud,
    Dying,
    Entity,
    Flare,
    Fuse,
    Identity,
    Intent,
    Mind,
    Nerve,
    Position,
    Setting,
)
from wildlands.sim.snapshot import freeze, thaw
from wildlands.sim.systems import gear, wounds
from wildlands.sim.world import World
from wildlands.worldgen import wilds
from wildlands.worldgen.blueprint import Blueprint, blank, drawn

_BEAT = 5  # tiles from a camp, that its sentry walks


def blueprint(content: Content, seed: int, cell: Point) -> Blueprint:
    region = overworld(content)
    if cell in region.towns:
        return drawn(content, content[Map][region.towns[cell].map])
    return wilds.grow(content, region.land(cell), Dice(seed, "land", cell), region.ways(cell))


def opening(content: Content) -> Blueprint:
    return drawn(content, content[Map][content.tuning(CampaignTuning).opening])


def roadside(content: Content, seed: int) -> World:
    """The one tile that holds the hero between places, so that the same commands work there."""
    plan = blank(content, (1, 1), content.tuning(FieldTuning).floor)
    return build(content, plan, overworld(content).region.name, seed, (0, 0))


def take_up(content: Content, campaign: Campaign) -> tuple[World, Point]:
    """The world of the campaign's cell, as it was left or newly made, and a free tile to arrive on."""
    if snapshot := campaign.places.pop(campaign.key, None):
        world = thaw(content, RULES, snapshot)
    else:
        plan = blueprint(content, campaign.seed, campaign.cell)
        world = build(content, plan, overworld(content).name(campaign.cell), campaign.seed, campaign.cell)
        if campaign.cell in overworld(content).towns:
            world.chart = plan.kinds.copy()  # a caravan hand knows the streets
    xs, ys, costs = world.terrain.walk_from(world.setting.entrance).within()
    nearest_first = ((int(xs[n]), int(ys[n])) for n in costs.argsort(kind="stable"))
    return world, next(
        point for point in nearest_first if world.terrain.is_open(point) and not world.standing_at(point)
    )


def put_by(campaign: Campaign, world: World) -> None:
    """Keeps a place for the next visit. By then the dying are dead, the beaten gone and the rest calm."""
    for entity, actor in world.each(Actor):
        if world.find(entity, Dying):
            wounds.die(world, entity)
        elif actor.state in ("down", "yielded", "gone"):
            world.remove(entity)
        elif actor.state == "up":
            medicine.clot(world, entity)
            world.attach(entity, Mind())
            world.attach(entity, Nerve())
            world.get(entity, Intent).path.clear()
    for entity, _ in (*world.each(Cloud), *world.each(Flare), *world.each(Fuse)):
        world.remove(entity)
    campaign.places[campaign.key] = freeze(world)


def build(content: Content, plan: Blueprint, name: str, seed: int, cell: Point) -> World:
    factions = content[Faction].values()
    enemies = {a.id: [b.id for b in factions if b.id in a.enemies or a.id in b.enemies] for a in factions}
    setting = Setting(name, enemies, entrance=plan.arrival)
    world = assembly.new_world(content, RULES, plan.terrain(), setting, derive(seed, "place", cell))
    dice = Dice(seed, "people", cell)
    for point, template in plan.people.items():
        _settle(world, template, point, dice)
    for point, loot in plan.caches.items():
        _cache(world, loot, point, dice)
    return world


def add_band(world: World, band: Band, arrival: Point, dice: Dice, *, encamped: bool) -> list[Entity]:
    """One who is `encamped` has a sentry walking round it, and at night a fire and sleepers."""
    tuning, taken = world.content.tuning(CampaignTuning), {arrival, *(at.point for _, at in world.each(Position))}
    spots, camp = wilds.muster(world.content, world.terrain, band, arrival, taken, dice)
    if band.loot:
        _cache(world, band.loot, camp, dice)
    members = [_settle(world, template, point, dice) for point, template in spots.items()]
    people = [member for member in members if world.content[Archetype][world.get(member, Actor).ai].surrenders]
    if encamped and len(people) > 1:
        beat = [(camp[0] + dx * _BEAT, camp[1] + dy * _BEAT) for dx, dy in DIRECTIONS[::2]]
        world.get(people[0], Intent).patrol = list(filter(world.terrain.is_open, beat))
    if encamped and people and world.setting.time == "night":
        world.spawn([Position(camp), Identity("campfire", "☼"), Flare(tuning.campfire)])
        for member in people[1:]:
            if dice.chance(tuning.sleep_chance):
                assembly.rouse(world, member, "asleep")
    return members


def _settle(world: World, template: str, point: Point, dice: Dice) -> Entity:
    role = world.content[Template][template]
    entity = assembly.deploy(world, assembly.character(world.content, RULES, role, dice), point)
    world.get(entity, Actor).facing = dice.between(0, 7)
    return entity


def _cache(world: World, loot_id: str, point: Point, dice: Dice) -> None:
    loot = world.content[Loot][loot_id]
    if (found := kit.draw_loot(world.content, loot, dice)).items:
        gear.leave_heap(world, point, loot.name, found)
