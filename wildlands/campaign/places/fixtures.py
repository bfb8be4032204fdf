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


def place(world: World, fixture_id: str, point: Point, loot: str | None = None) -> Entity:
    """Puts a fixture on a tile. Its loot, or the `loot` given in place of that, is not drawn until it is opened."""
    fixture = world.content[Fixture][fixture_id]
    identity = Identity(fixture.name, fixture.glyph, description=fixture.description, template=fixture_id)
    return world.spawn([Position(point), identity, PlacedFixture(loot or fixture.loot)])


def definition(run: Run, entity: Entity) -> Fixture | None:
    """The entry that a fixture was made from. None if the entity is not a fixture."""
    if not run.world.find(entity, PlacedFixture):
        return None
    return run.content[Fixture][run.id_of(entity)]


def locks(run: Run) -> dict[Entity, Fixture]:
    """The fixtures here that hold a door or a gate shut."""
    placed = {entity: run.content[Fixture][run.id_of(entity)] for entity, _ in run.world.each(PlacedFixture)}
    return {entity: fixture for entity, fixture in placed.items() if fixture.tile}


def open_up(run: Run, entity: Entity) -> None:
    """Takes a fixture off the map. Its door opens, and what it held lies where it stood."""
    fixture = definition(run, entity)
    if fixture is None:
        return
    world = run.world
    point = world.where(entity)
    loot_id = world.get(entity, PlacedFixture).loot
    world.remove(entity)
    if fixture.tile == world.terrain.tile(point).id:
        world.terrain = world.terrain.changed({point: fixture.opens_to or world.tuning.floor})

    contents = kits.draw_loot(run.content, run.content[Loot][loot_id], run.campaign.dice()) if loot_id else Kit()
    kits.stock(run.content, contents, fixture.holds)
    if contents.items:
        gear.leave_heap(world, point, fixture.name, contents)
        run.emit(Told(f"There is something to take from the {fixture.name}."))


def clear_wreckage(run: Run) -> None:
    """Opens each lock whose door has been blown away."""
    world = run.world
    for entity, fixture in locks(run).items():
        if world.terrain.tile(world.where(entity)).id != fixture.tile:
            open_up(run, entity)
