"""Puts a fixture on a map, and wires it up if it is part of the security."""

from wildlands.content.kinds.maps import Fixture
from wildlands.content.kinds.people import Template
from wildlands.core.grid.points import COMPASS, Point
from wildlands.sim import assembly
from wildlands.sim.components import Actor, Entity, Identity, PlacedFixture, Position, Wired
from wildlands.sim.stealth import devices
from wildlands.sim.systems import dying
from wildlands.sim.world import World


def place(world: World, id: str, point: Point, owners: str, loot: str | None = None) -> Entity:
    """Makes the fixture. A device belongs to `owners`, unless its data names a side."""
    fixture = world.content[Fixture][id]
    identity = Identity(fixture.name, fixture.glyph, description=fixture.description, template=id)
    entity = world.spawn([Position(point), identity, PlacedFixture(loot or fixture.loot)])
    security = fixture.security
    if security is None:
        return entity
    if security.facing:
        facing = COMPASS.index(security.facing)
    else:
        facing = devices.most_open_way(world.terrain, point, security.range)
    wired = Wired(security.side or owners, facing)
    if security.gun:
        wired.gun = _mount_gun(world, world.content[Template][security.gun], point, wired)
    world.attach(entity, wired)
    return entity


def _mount_gun(world: World, role: Template, point: Point, wired: Wired) -> Entity:
    """A turret's gun is a character like any other, so that it notices, fires and is shot at by the usual rules."""
    gun = assembly.deploy(world, assembly.character(world.content, world.rules, role), point)
    actor = world.get(gun, Actor)
    actor.side = wired.side
    actor.facing = wired.facing
    return gun


def remove(world: World, device: Entity) -> None:
    """Takes a device off the map, and its gun with it."""
    gun = world.get(device, Wired).gun
    if gun is not None and world.is_up(gun):
        dying.knock_out(world, gun, "gone")
    world.remove(device)


def intact(world: World) -> dict[Entity, Fixture]:
    """Each fixture on the map that has not been wrecked, with its entry."""
    fixtures = world.content[Fixture]
    return {
        entity: fixtures[world.get(entity, Identity).template]
        for entity, placed in world.each(PlacedFixture)
        if not placed.wrecked
    }
