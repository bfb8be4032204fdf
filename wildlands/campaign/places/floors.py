"""Builds the world of one floor of a generated place."""

from dataclasses import replace

from wildlands.campaign.places import building, fixtures
from wildlands.content.catalog import Content
from wildlands.content.kinds.gear import find_gear
from wildlands.core.dice import Dice
from wildlands.sim import assembly, kit
from wildlands.sim.components import Actor, AiMemory, DoorBar, Kit
from wildlands.sim.systems import gear
from wildlands.sim.world import World
from wildlands.worldgen.floor import Floor


def build_floor(content: Content, floor: Floor, name: str, seed: int, dice_key: str) -> World:
    """Makes a world as `building.build` does, and adds the garrison, the keys and the bars of the short cuts."""
    world = building.build(content, replace(floor.blueprint, fixtures={}), name, seed, dice_key)
    dice = Dice(seed, "garrison", dice_key)
    for point in floor.spots.values():
        if person := world.standing_at(point):
            building.face_the_way_in(world, person)
    for guard in floor.guards:
        entity = building.place_person(world, guard.template, guard.at, dice, {}, guard.rank, guard.issue)
        world.get(entity, Actor).facing = guard.facing
        world.get(entity, AiMemory).patrol = list(guard.route)
        if guard.asleep:
            assembly.rouse(world, entity, "asleep")
    # A device belongs to the side of whoever is nearest, so the garrison has to be there first.
    for point, id in floor.blueprint.fixtures.items():
        fixtures.place(world, id, point)
    for point, id in floor.things.items():
        thing = find_gear(content, id)
        gear.leave_heap(world, point, thing.name, Kit(kit.make(content, thing)))
    for door, inside in floor.bars.items():
        world.spawn([DoorBar(door, inside)])
    return world
