"""Where a push ends: over a ledge, in deep water, in flames, or on ground that hurts.

Each function takes the path that someone is forced along. It is never empty, and leaves out their own tile.
"""

from math import fsum

from wildlands.combat.effects.occasion import Occasion
from wildlands.combat.tuning import StenTuning
from wildlands.content.effects.effect import Effect
from wildlands.content.kinds.tuning import FireTuning
from wildlands.core.grid.points import Point
from wildlands.sim.components import Entity
from wildlands.sim.elements import clouds, fire
from wildlands.sim.events import Suffered
from wildlands.sim.systems import grapples, movement
from wildlands.sim.world import World

FALL = "the fall"
_SWIMMING_WORTH = 0.08
_SWAMPED_GUN_WORTH = 0.25


def _goes_over_a_ledge(world: World, person: Entity, path: list[Point]) -> bool:
    return world.terrain.is_drop([world.where(person), *path][-2], path[-1])


def _fall(world: World, person: Entity, path: list[Point]) -> list[Effect]:
    """What the fall does, if there is one. Nobody can brace for it, and only deep water breaks it."""
    if not _goes_over_a_ledge(world, person, path) or world.terrain.tile(path[-1]).deep:
        return []
    return [Effect(harm=world.content.tuning(StenTuning).fall_harm), Effect(floor=True)]


def force_along(world: World, source: Entity, person: Entity, path: list[Point]) -> None:
    """Moves someone to the end of the path, with all that follows from landing there."""
    # `resolution` imports the verbs, and the verb `push` imports this.
    from wildlands.combat.effects import resolution

    fall = _fall(world, person, path)
    grapples.let_go(world, person)
    if _goes_over_a_ledge(world, person, path):
        world.emit(Suffered(person, "toppled"))
    movement.relocate(world, person, path[-1])
    resolution.apply(Occasion.on(world, FALL, source if source in world else person, person), fall)


def describe(world: World, person: Entity, path: list[Point]) -> str:
    """Where they would land, and what a fall would do: "off the ledge onto ground, for 10 harm"."""
    tile = world.terrain.tile(path[-1])
    words = f"into {tile.name}" if tile.water else f"onto {tile.name}"
    if fire.is_burning(world, path[-1]):
        words = "into the flames"
    if _goes_over_a_ledge(world, person, path):
        words = f"off the ledge {words}"
    if fall := _fall(world, person, path):
        words += f", for {fall[0].harm} harm"
    return words


def fells(world: World, person: Entity, path: list[Point]) -> float | None:
    """The exact chance that the fall puts them down, Edge aside. None if there is no fall."""
    from wildlands.combat.effects.verbs import ON_PEOPLE

    fall = _fall(world, person, path)
    return ON_PEOPLE["harm"].fells(Occasion.on(world, FALL, person, person), fall[0], person) if fall else None


def harm(world: World, person: Entity, path: list[Point]) -> float:
    """Roughly the share of their fight that landing there takes away."""
    from wildlands.combat.effects import resolution
    from wildlands.combat.effects.verbs import ON_PEOPLE

    tile = world.terrain.tile(path[-1])
    lying_there = [*tile.on_step, *tile.on_turn]
    if fire.is_burning(world, path[-1]):
        lying_there += world.content.tuning(FireTuning).on_touch
    for cloud in clouds.at(world, path[-1]):
        lying_there += [*cloud.on_step, *cloud.on_turn]
    # A tile that pushes in its turn could make this go round for ever.
    of_the_tile = [effect for effect in lying_there if effect.verb not in ("push", "pull")]
    reached = resolution.reach(Occasion.on(world, FALL, person, person), [*_fall(world, person, path), *of_the_tile])
    worths = [
        each.chance * ON_PEOPLE[each.effect.verb].value(each.occasion, each.effect, person)
        for each in reached
        if each.person == person
    ]
    if tile.deep and not world.terrain.tile(world.where(person)).deep:
        loses_gun = world.rules.threat(world, person, person, "standing").needs_footing
        worths.append(_SWAMPED_GUN_WORTH if loses_gun else _SWIMMING_WORTH)
    return min(1.0, fsum(worths))
