"""Using what breaks: drums beside enemies, thin walls with a sound behind them, cover that wears, and barred doors."""

from collections.abc import Iterator

import numpy as np

from wildlands.ai.combat import doorways, threats
from wildlands.ai.combat.choices import CARTRIDGE_WORTH, Choice
from wildlands.ai.known_enemies import KnownEnemy
from wildlands.content.kinds.tuning import AiTuning
from wildlands.core.grid.cover import GOOD
from wildlands.core.grid.points import Floats, Ints, Point, distance, neighbours
from wildlands.sim.acts import tried
from wildlands.sim.commands import Command, ShootAt, StrikeAt
from wildlands.sim.components import ActionPoints, AiMemory, Entity
from wildlands.sim.obstacles import bars, penetration, wear
from wildlands.sim.world import World

_WORTH_STAYING_FOR = 0.06  # a shot that is worth this much is taken before moving
_SHOTS_AT_THE_EXPOSED = 3  # that are hoped for, once an enemy's cover is gone
_TURN_OF_WEAR = 8  # roughly what one gun does to cover in a turn
_KICK_WORTH = 0.1


def opening_shot(world: World, actor: Entity, known: list[KnownEnemy]) -> Iterator[Command]:
    """Yields what is worth firing before walking round a wall: at a held doorway, or one shot through the wall."""
    if any(enemy.contact.seen for enemy in known):
        return
    yield from doorways.candidate_commands(world, actor, known[0])
    for choice in _through_walls(world, actor, known):
        has_not_acted = world.get(actor, ActionPoints).points >= world.rules.allowance(world, actor).points
        if choice.worth >= _WORTH_STAYING_FOR and has_not_acted:
            yield choice.command


def choices(world: World, actor: Entity, known: list[KnownEnemy]) -> Iterator[Choice]:
    """Yields each attack on a tile that may be worth its AP from where the actor stands."""
    if threats.has_gun(world, actor):
        yield from _drums(world, actor, known)
        yield from _through_walls(world, actor, known)
        yield from _wearing_cover(world, actor, known[0])
    if not known[0].contact.seen:
        yield from _barred_doors(world, actor, known[0])


def _shot(world: World, actor: Entity, point: Point, share: float = 1.0) -> Iterator[Choice]:
    command = ShootAt(point)
    act = tried(world, actor, command)
    if act and act.worth:
        worth = share * act.worth() - CARTRIDGE_WORTH
        if worth > world.content.tuning(AiTuning).least_harm:
            yield Choice(command, act.price, worth)


def _drums(world: World, actor: Entity, known: list[KnownEnemy]) -> Iterator[Choice]:
    for point, radius in world.terrain.volatile.items():
        is_beside_one = any(enemy.contact.seen and distance(enemy.contact.point, point) <= radius for enemy in known)
        if is_beside_one and penetration.in_sight(world, world.where(actor), point):
            yield from _shot(world, actor, point)


def _through_walls(world: World, actor: Entity, known: list[KnownEnemy]) -> Iterator[Choice]:
    """Only news of this round or the last is fired at. A sound from further off is less likely to be on its tile."""
    here = world.where(actor)
    for enemy in known:
        contact = enemy.contact
        is_recent = world.clock.round - contact.round <= 1
        if contact.seen or not is_recent or not world.terrain.has_thin_wall_between(here, contact.point):
            continue
        if world.terrain.sight.sees(here, contact.point) or not penetration.could_pass(world, actor, contact.point):
            continue
        blur = 0 if contact.exact else distance(here, contact.point) // world.tuning.sound_blur
        is_there = world.content.tuning(AiTuning).still_there / (2 * blur + 1) ** 2
        yield from _shot(world, actor, contact.point, is_there)


def _wearing_cover(world: World, actor: Entity, enemy: KnownEnemy) -> Iterator[Choice]:
    """Cover is shot away once its owner has been seen to sit behind it for some rounds."""
    here = world.where(actor)
    there = enemy.contact.point
    if not enemy.contact.seen or world.terrain.cover(there, here) != GOOD:
        return
    if _rounds_dug_in(world, actor, there) < world.content.tuning(AiTuning).dug_in_rounds:
        return
    cover = wear.cover_tile(world, there, here)
    left = wear.left(world, cover) if cover else None
    if cover is None or left is None or world.terrain.tile(cover).on_death:
        return
    worths = world.rules.threat(world, actor, enemy.entity, enemy.contact.stance).worth[:, distance(here, there)]
    gain = _SHOTS_AT_THE_EXPOSED * float(worths[GOOD - 1] - worths[GOOD])
    command = ShootAt(cover)
    if act := tried(world, actor, command):
        hits = act.chance or 0.0
        progress = hits * min(1.0, _TURN_OF_WEAR / left)
        yield Choice(command, act.price, gain * progress - CARTRIDGE_WORTH)


def _rounds_dug_in(world: World, actor: Entity, there: Point) -> int:
    memory = world.get(actor, AiMemory)
    if memory.dug_in is None or memory.dug_in[0] != there:
        memory.dug_in = there, world.clock.round
    return world.clock.round - memory.dug_in[1]


def _barred_doors(world: World, actor: Entity, enemy: KnownEnemy) -> Iterator[Choice]:
    """Yields a kick at a door beside the actor, if the shortest way to the enemy is through it."""
    if not world.terrain.has_bars:
        return
    here = world.where(actor)
    for door in neighbours(here):
        if world.terrain.holds(door) and bars.keeps_out(world, door, here):
            way = world.terrain.walk_from(here).path_to(enemy.contact.point)
            act = tried(world, actor, StrikeAt(door)) if door in way else None
            if act:
                yield Choice(StrikeAt(door), act.price, _KICK_WORTH)


def danger_from_drums(world: World, known: list[KnownEnemy], xs: Ints, ys: Ints) -> Iterator[Floats]:
    """Yields, for each drum that a known gunman has in sight, the cost of standing on each of these tiles."""
    for drum, radius in world.terrain.volatile.items():
        watchers = (enemy for enemy in known if enemy.fresh and world.terrain.sight.sees(enemy.contact.point, drum))
        if any(threats.has_gun(world, enemy.entity) for enemy in watchers):
            in_blast = np.hypot(xs - drum[0], ys - drum[1]) < radius + 0.5
            yield np.where(in_blast, world.content.tuning(AiTuning).beside_a_drum, 0.0)
