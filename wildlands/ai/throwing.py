"""What a throw is worth, by the effects of whatever is thrown, and where it could be made from."""

from collections.abc import Iterator
from math import fsum

import numpy as np

from wildlands.ai.combat.choices import Choice
from wildlands.ai.known_enemies import KnownEnemy
from wildlands.combat import explosives
from wildlands.combat.effects import resolution
from wildlands.combat.tuning import StenTuning
from wildlands.content.kinds.gear import Supply
from wildlands.core.grid.cover import GOOD
from wildlands.core.grid.points import Floats, Ints, Point, distance
from wildlands.sim import kit as kits
from wildlands.sim.acts import tried
from wildlands.sim.caching import cached_per_entity
from wildlands.sim.commands import Throw
from wildlands.sim.components import AiMemory, Entity, Kit
from wildlands.sim.elements import clouds
from wildlands.sim.world import World

_KEEPING_WORTH = 0.1  # of not using one up
_FLUSHING_WORTH = 0.45  # of driving someone off the ground that they hold
_STILL_THERE = 0.7  # the chance that an enemy who has just gone out of view is where they were
_BOMBING_SPOT_WORTH = 0.6
_LANDINGS_TRIED = 9
_OFF_THE_MARK = 2  # tiles, at most, that a bomb is thrown beside someone who is round a corner


@cached_per_entity
def bombs(world: World, actor: Entity) -> list[tuple[int, Supply]]:
    """What the actor could throw to hurt or hinder, each with its place in the kit. Smoke and flares are left out."""
    kit = world.find(actor, Kit)
    grenades = kits.supplies(world.content, kit, "grenade") if kit else []
    return [(slot, supply) for slot, supply in grenades if _is_a_weapon(world, supply)]


def _is_a_weapon(world: World, supply: Supply) -> bool:
    for effect in supply.effects:
        if effect.cloud:
            kind = clouds.made_by(world.content, effect)
            if kind.on_step or kind.on_turn:
                return True
        elif effect.verb not in ("light", "noise"):
            return True
    return False


def throws(world: World, actor: Entity, known: list[KnownEnemy]) -> Iterator[Choice]:
    """Yields each throw that is worth making, at an enemy who is well clear of the actor's side."""
    if not bombs(world, actor):
        return
    orders = world.get(actor, AiMemory).orders
    is_ordered = orders is not None and orders.role == "bomb"
    targets = [enemy for enemy in known if enemy.fresh or (is_ordered and enemy.contact.exact)]
    our_side = [world.where(friend) for friend in (actor, *world.friends_of(actor))]
    for slot, supply in bombs(world, actor):
        for target in targets:
            point = _aim(world, actor, target.contact.point, supply, our_side)
            command = Throw(slot, point) if point else None
            if point and command and (act := tried(world, actor, command)):
                chance = act.chance or 0
                accuracy = (1 + chance) / 2  # a miss still lands near enough to do half as much
                worth = accuracy * _worth(world, actor, supply, point, targets, is_ordered=is_ordered) - _KEEPING_WORTH
                if worth > 0:
                    yield Choice(command, act.price, worth)


def _landings(world: World, target: Point, supply: Supply) -> list[Point]:
    """The tiles on which a bomb would catch someone, the nearest to them first."""
    near = world.terrain.around(target, min(supply.reach, _OFF_THE_MARK))
    return sorted(filter(world.terrain.is_open, near), key=lambda point: distance(point, target))


def _aim(world: World, actor: Entity, target: Point, supply: Supply, our_side: list[Point]) -> Point | None:
    """The landing nearest to the target that the thrower can reach, and from which a miss would not catch a friend."""
    sight = world.terrain.without_smoke.sight
    here = world.where(actor)
    if distance(here, target) > explosives.throwing_range(world, actor) + _OFF_THE_MARK:
        return None
    for point in _landings(world, target, supply):
        if not sight.sees(here, point) and not (supply.fuse and explosives.can_bounce(world, actor, point)):
            continue
        if not any(distance(friend, point) <= supply.reach + 1 and sight.sees(point, friend) for friend in our_side):
            return point
    return None


def _worth(
    world: World, actor: Entity, supply: Supply, point: Point, targets: list[KnownEnemy], *, is_ordered: bool
) -> float:
    caught = [enemy for enemy in targets if distance(point, enemy.contact.point) <= supply.reach]
    here = world.where(actor)
    dug_in = [
        enemy
        for enemy in caught
        if is_ordered or not enemy.contact.seen or world.terrain.cover(enemy.contact.point, here) == GOOD
    ]
    # The thrower stands in for someone who cannot be looked at.
    harm_to_anyone = resolution.harm_to(world, actor, supply.effects)
    if supply.fuse:
        # They will have time to run, so all that it does is make them move.
        return _FLUSHING_WORTH * len(dug_in) if harm_to_anyone > 0 else 0.0
    worths = [resolution.value(explosives.occasion(world, actor, supply, point), supply.effects)]
    for enemy in caught:
        if not enemy.contact.seen:
            nearness = 1 - distance(point, enemy.contact.point) / (supply.reach + 1)
            worths.append(_STILL_THERE * nearness * min(1.0, harm_to_anyone))
    if is_ordered and dug_in:
        worths.append(_FLUSHING_WORTH)
    return fsum(worths)


def worth_by_tile(world: World, actor: Entity, target: Point, xs: Ints, ys: Ints, points_left: Ints) -> Floats:
    """Returns what each tile is worth as a place to throw from. One that leaves no AP for it is worth half."""
    can_throw = np.zeros(len(xs), dtype=bool)
    furthest = explosives.throwing_range(world, actor)
    terrain = world.terrain.without_smoke
    _, supply = bombs(world, actor)[0]
    marks = _landings(world, target, supply)[:_LANDINGS_TRIED]
    if supply.fuse:
        way = terrain.walk_from(target, furthest + _OFF_THE_MARK).path_to(world.where(actor))
        corners = way[: world.content.tuning(StenTuning).bounce]
        marks += [corner for corner in corners if terrain.sight.sees(target, corner)]
    for mark in marks:
        can_throw |= terrain.firing.lines(mark, xs, ys).clear > 0
    apart = terrain.firing.lines(target, xs, ys).apart
    can_throw &= (apart > supply.reach + 1) & (apart <= furthest)
    in_time = points_left >= world.content.tuning(StenTuning).ap.throw
    return np.where(can_throw, np.where(in_time, _BOMBING_SPOT_WORTH, _BOMBING_SPOT_WORTH / 2), 0.0)
