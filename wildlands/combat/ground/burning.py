"""A round of fire and clouds, and what they do to whoever and whatever is in them."""

import numpy as np

from wildlands.combat.character.components import physique
from wildlands.combat.effects import resolution
from wildlands.combat.effects.occasion import Occasion
from wildlands.combat.effects.verbs.elements import FLAMES
from wildlands.combat.ground import breaking, gas
from wildlands.content.effects.effect import Effects
from wildlands.content.kinds.tuning import FireTuning
from wildlands.core.grid.masks import grown
from wildlands.core.grid.points import Mask, Point, points_of
from wildlands.sim.components import Actor, Awareness, Cloud, Entity, Fire
from wildlands.sim.elements import clouds, fire
from wildlands.sim.events import Burnt, Did
from wildlands.sim.systems import alarm, morale
from wildlands.sim.world import World


def pass_a_round(world: World) -> None:
    """Clouds drift, the fire spreads and burns down, and both act on the people in them."""
    if not world.each(Fire) and not world.each(Cloud) and not clouds.has_vents(world):
        return
    clouds.drift(world)
    by = fire.culprit(world)
    exploding: list[Point] = []
    if before := fire.flames(world):
        exploding = _burn(world, before)
    clouds.block_sight(world)

    # The ground has now changed all that it will in a usual round, so lines of sight are worked out only once.
    for person, actor in list(world.each(Actor)):
        if actor.state not in ("dead", "gone"):
            _end_round_in(world, person)
    if after := fire.flames(world):
        _frighten(world, after)
        gas.set_off(world, after.burning, by)
    for point in exploding:
        if world.terrain.tile(point).on_death:  # unless the one beside it has just set it off
            breaking.destroy(world, point, by)
    if clouds.has_vents(world):
        clouds.vent(world)
        clouds.block_sight(world)


def _burn(world: World, flames: fire.Flames) -> list[Point]:
    """Moves the fire on. Returns the tiles that have burnt through and do more than turn to ash, such as drums."""
    tuning = world.content.tuning(FireTuning)
    used_up = fire.spread(world, flames)
    if not used_up.any():
        return []
    burnt = points_of(used_up)
    exploding = [point for point in burnt if world.terrain.tile(point).on_death]
    plain = used_up.copy()
    for x, y in exploding:
        plain[y, x] = False
    fire.turn_to_ash(world, plain)
    smoking = fire.roll(np.where(plain, tuning.smoke_chance, 0.0), world.dice("fire"))
    clouds.release(world, tuning.smoke, points_of(smoking), tuning.smoke_rounds)
    world.emit(Burnt(len(burnt)))
    return exploding


def _happen(world: World, person: Entity, cause: str, effects: Effects) -> None:
    resolution.apply(Occasion.on(world, cause, person, person), effects)


def _touch_flames(world: World, person: Entity) -> None:
    if fire.is_burning(world, world.where(person)):
        _happen(world, person, FLAMES, world.content.tuning(FireTuning).on_touch)


def _end_round_in(world: World, person: Entity) -> None:
    _touch_flames(world, person)
    for kind in clouds.at(world, world.where(person)):
        _happen(world, person, kind.name, kind.on_turn)


def after_step(world: World, walker: Entity) -> None:
    """The flames and the clouds on a tile act on someone who has come to it, by choice or not."""
    if world.each(Fire):
        _touch_flames(world, walker)
    if world.each(Cloud):
        for kind in clouds.at(world, world.where(walker)):
            _happen(world, walker, kind.name, kind.on_step)


def frightening(world: World, flames: fire.Flames) -> Mask:
    """The tiles that are near enough to flames to frighten a beast, or to wake a sleeper."""
    near = flames.burning
    for _ in range(world.content.tuning(FireTuning).fright_range):
        near = grown(near)
    return near


def _frighten(world: World, flames: fire.Flames) -> None:
    near = frightening(world, flames)
    for person, awareness in world.each(Awareness):
        x, y = world.where(person)
        if not (near[y, x] and world.is_up(person)):
            continue
        if awareness.alertness == "asleep":
            alarm.investigate(world, person, (x, y))
        if physique(world, person).fears_fire:
            world.emit(Did(person, "cower", "from the flames"))
            morale.shock(world, person, world.content.tuning(FireTuning).fright, resisted=False)
