"""The triggers of fixtures: using one, treading on one, its own round, and its end."""

from wildlands.combat.effects import resolution, wording
from wildlands.combat.effects.occasion import Occasion, people_on
from wildlands.content.effects.effect import Effects
from wildlands.content.kinds.maps import Fixture
from wildlands.content.kinds.tuning import StealthTuning
from wildlands.core.grid.points import distance
from wildlands.sim.commands import UseFixture
from wildlands.sim.components import Entity, PlacedFixture, Wired
from wildlands.sim.events import UsedFixture
from wildlands.sim.rows import Outlook
from wildlands.sim.ruleset import Act, Price, Refused
from wildlands.sim.stealth import placing
from wildlands.sim.systems import rounds
from wildlands.sim.world import World

_NOBODY: Entity = 0  # Ids start at 1, so this source is never on the map.


def _on_person(world: World, entity: Entity, fixture: Fixture, person: Entity) -> Occasion:
    """It comes from the fixture, so a push goes away from that."""
    return Occasion.on(world, fixture.name, person, person)._replace(origin=world.where(entity))


def use(world: World, actor: Entity, command: UseFixture) -> Act:
    """Sets off the `on_use` of a fixture within reach, on the user."""
    entity = command.fixture
    fixture = placing.intact(world).get(entity)
    if fixture is None or not fixture.on_use or distance(world.where(actor), world.where(entity)) > 1:
        raise Refused("There is nothing to use there.")
    placed = world.get(entity, PlacedFixture)
    if fixture.uses is not None and placed.used >= fixture.uses:
        raise Refused(f"The {fixture.name} is used up.")
    occasion = _on_person(world, entity, fixture, actor)

    def run() -> None:
        placed.used += 1
        world.emit(UsedFixture(actor, fixture.name))
        resolution.apply(occasion, fixture.on_use)

    def outlook() -> Outlook:
        return Outlook([], wording.prediction_rows(occasion, resolution.preview(occasion, fixture.on_use)))

    return Act(Price(world.content.tuning(StealthTuning).use_ap), run, outlook=outlook)


def after_step(world: World, walker: Entity) -> None:
    """A fixture acts on whoever comes onto its tile."""
    for entity, fixture in placing.intact(world).items():
        if fixture.on_step and world.where(entity) == world.where(walker):
            resolution.apply(_on_person(world, entity, fixture, walker), fixture.on_step)


def pass_a_round(world: World) -> None:
    """Once a round: each fixture's `on_turn` happens where it stands."""
    for entity, fixture in placing.intact(world).items():
        _happen_at(world, entity, fixture, fixture.on_turn, _NOBODY)


def answer_wrecks(world: World) -> None:
    """After each act: a fixture whose tile has been destroyed has its `on_death`. A broken device leaves the map."""
    for entity, fixture in placing.intact(world).items():
        if not fixture.tile or world.terrain.tile(world.where(entity)).id == fixture.tile:
            continue
        world.get(entity, PlacedFixture).wrecked = True
        _happen_at(world, entity, fixture, fixture.on_death, rounds.current(world) or _NOBODY)
        if world.find(entity, Wired):
            placing.remove(world, entity)


def _happen_at(world: World, entity: Entity, fixture: Fixture, effects: Effects, source: Entity) -> None:
    if effects:
        point = world.where(entity)
        occasion = Occasion(world, fixture.name, source, point, point, (point,), people_on(world, (point,)))
        resolution.apply(occasion, effects)
