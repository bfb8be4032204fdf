"""Locks, strongboxes and terminals on a map."""

from wildlands.campaign.events import Told
from wildlands.campaign.run import Run
from wildlands.content.kinds.gear import Loot
from wildlands.content.kinds.maps import Fixture
from wildlands.core.grid.points import Point
from wildlands.sim import kit as kits
from wildlands.sim.components import Entity, Identity, Kit, PlacedFixture, Position
from wildlands.sim.systems import gear
from wildlands.sim.world import World


def place(world: World, id: str, point: Point, loot: str | None = None) -> Entity:
    fixture = world.content[Fixture][id]
    identity = Identity(fixture.name, fixture.glyph, description=fixture.description, template=id)
    return world.spawn([Position(point), identity, PlacedFixture(loot or fixture.loot)])


def definition(run: Run, entity: Entity) -> Fixture | None:
    return run.content[Fixture][run.id_of(entity)] if run.world.find(entity, PlacedFixture) else None


def locks(run: Run) -> list[Entity]:
    """The doors and gates."""
    return [entity for entity, _ in run.world.each(PlacedFixture) if run.content[Fixture][run.id_of(entity)].tile]


def open_up(run: Run, entity: Entity) -> None:
    """The fixture is gone, and what it held lies where it stood."""
    world, fixture = run.world, definition(run, entity)
    if fixture is None:
        return
    point, loot = world.where(entity), world.get(entity, PlacedFixture).loot
    world.remove(entity)
    if fixture.tile == world.terrain.tile(point).id:
        world.terrain = world.terrain.changed({point: fixture.opens_to or world.tuning.floor})
    found = kits.draw_loot(run.content, run.content[Loot][loot], run.campaign.dice()) if loot else Kit()
    if kits.stock(run.content, found, fixture.holds).items:
        gear.leave_heap(world, point, fixture.name, found)
        run.emit(Told(f"There is something to take from the {fixture.name}."))


def clear_wreckage(run: Run) -> None:
    """A lock whose door has been blown away is open."""
    for entity in locks(run):
        if run.content[Fixture][run.id_of(entity)].tile != run.world.terrain.tile(run.world.where(entity)).id:
            open_up(run, entity)
