"""Locks, strongboxes and terminals on a map."""

from wildlands.campaign.economy import rolling
from wildlands.campaign.events import Told
from wildlands.campaign.run import Run
from wildlands.content.kinds.gear import Loot
from wildlands.content.kinds.maps import Fixture
from wildlands.content.kinds.tuning import CampaignTuning, SocietyTuning
from wildlands.core.grid.points import Point, distance
from wildlands.sim import kit as kits
from wildlands.sim.components import Actor, Entity, Kit, PlacedFixture, TreasureDue
from wildlands.sim.stealth import placing
from wildlands.sim.systems import gear
from wildlands.sim.world import World


def place(world: World, fixture_id: str, point: Point, loot: str | None = None) -> Entity:
    """Puts a fixture on a tile. Its loot, or the `loot` given in place of that, is not drawn until it is opened."""
    return placing.place(world, fixture_id, point, owners_at(world, point), loot)


def owners_at(world: World, point: Point) -> str:
    """The side of the nearest enemy of the party, or else of the nearest stranger. An empty place is the outlaws'."""
    party_side = world.content.tuning(CampaignTuning).side
    enemies = world.setting.enemies.get(party_side, ())
    candidates = [
        (actor.side not in enemies, distance(point, world.where(person)), actor.side)
        for person, actor in world.each(Actor)
        if actor.side != party_side
    ]
    if not candidates:
        return world.content.tuning(SocietyTuning).outlaws
    _, _, side = min(candidates)
    return side


def definition(run: Run, entity: Entity) -> Fixture | None:
    """The entry that a fixture was made from. None if the entity is not a fixture."""
    if not run.world.find(entity, PlacedFixture):
        return None
    return run.content[Fixture][run.id_of(entity)]


def locks(run: Run) -> dict[Entity, Fixture]:
    """The fixtures here that hold a door or a gate shut."""
    placed = {entity: run.content[Fixture][run.id_of(entity)] for entity, _ in run.world.each(PlacedFixture)}
    return {entity: fixture for entity, fixture in placed.items() if fixture.is_lock}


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

    contents = rolling.draw(run.content, run.content[Loot][loot_id], run.campaign.dice()) if loot_id else Kit()
    kits.stock(run.content, contents, fixture.holds)
    if contents.items:
        spill(world, point, fixture.name, contents, run.content[Loot].get(loot_id or ""))
        run.emit(Told(f"There is something to take from the {fixture.name}."))


def spill(world: World, point: Point, name: str, contents: Kit, loot: Loot | None) -> Entity:
    """Leaves what a cache held in a heap, and returns the heap. If its table has treasures, it is due one."""
    gear.leave_heap(world, point, name, contents)
    heap = world.next_id - 1  # It is the newest entity.
    if loot and loot.treasures:
        world.attach(heap, TreasureDue(loot.id))
    return heap


def clear_wreckage(run: Run) -> None:
    """Opens each lock whose door has been blown away."""
    world = run.world
    for entity, fixture in locks(run).items():
        if world.terrain.tile(world.where(entity)).id != fixture.tile:
            open_up(run, entity)
