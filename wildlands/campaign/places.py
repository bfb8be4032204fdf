"""Where the campaign and a map meet: building the world of one place."""

from wildlands.campaign.overworld import overworld
from wildlands.content.catalog import Content
from wildlands.content.gear import Loot
from wildlands.content.people import Band, Faction, Template
from wildlands.content.places import Map
from wildlands.content.tuning import CampaignTuning, FieldTuning
from wildlands.grid.points import Point
from wildlands.rules.dice import Dice, derive
from wildlands.rulesets.sten import RULES
from wildlands.sim import assembly, kit
from wildlands.sim.components import Actor, Entity, Position, Setting
from wildlands.sim.systems import gear
from wildlands.sim.world import World
from wildlands.worldgen import wilds
from wildlands.worldgen.blueprint import Blueprint, blank, drawn


def blueprint(content: Content, seed: int, cell: Point) -> Blueprint:
    region = overworld(content)
    if cell in region.towns:
        return drawn(content, content[Map][region.towns[cell].map])
    return wilds.grow(content, region.land(cell), Dice(seed, "land", cell), region.ways(cell))


def opening(content: Content) -> Blueprint:
    return drawn(content, content[Map][content.tuning(CampaignTuning).opening])


def roadside(content: Content) -> Blueprint:
    """The one tile that holds the party between places, so that the same commands work there."""
    return blank(content, (1, 1), content.tuning(FieldTuning).floor)


def build(content: Content, plan: Blueprint, name: str, seed: int, cell: Point) -> World:
    factions = content[Faction].values()
    enemies = {a.id: [b.id for b in factions if b.id in a.enemies or a.id in b.enemies] for a in factions}
    world = assembly.new_world(content, RULES, plan.terrain(), Setting(name, enemies), derive(seed, "place", cell))
    dice = Dice(seed, "people", cell)
    for point, template in plan.people.items():
        _settle(world, template, point, dice)
    for point, loot in plan.caches.items():
        _cache(world, loot, point, dice)
    return world


def add_band(world: World, band: Band, arrival: Point, dice: Dice) -> list[Entity]:
    taken = {arrival, *(position.point for _, position in world.each(Position))}
    members, camp = wilds.muster(world.content, world.terrain, band, arrival, taken, dice)
    if band.loot:
        _cache(world, band.loot, camp, dice)
    return [_settle(world, template, point, dice) for point, template in members.items()]


def _settle(world: World, template: str, point: Point, dice: Dice) -> Entity:
    role = world.content[Template][template]
    entity = assembly.deploy(world, assembly.character(world.content, RULES, role, dice), point)
    world.get(entity, Actor).facing = dice.between(0, 7)
    return entity


def _cache(world: World, loot_id: str, point: Point, dice: Dice) -> None:
    loot = world.content[Loot][loot_id]
    if (found := kit.draw_loot(world.content, loot, dice)).items:
        gear.leave_heap(world, point, loot.name, found)
