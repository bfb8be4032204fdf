"""Closing on a gun with nothing but a hand weapon: from cover to cover, and the last stretch in one rush."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from wildlands.ai import tie_breaks
from wildlands.ai.combat import positioning
from wildlands.ai.known_enemies import KnownEnemy
from wildlands.ai.walking import in_the_way
from wildlands.content.kinds.people import Archetype
from wildlands.content.kinds.tuning import AiTuning
from wildlands.core.grid.paths import Reach
from wildlands.core.grid.points import Floats, Point, distance
from wildlands.sim import danger
from wildlands.sim import kit as kits
from wildlands.sim.acts import tried
from wildlands.sim.caching import cached_per_entity
from wildlands.sim.commands import Command
from wildlands.sim.components import ActionPoints, AiMemory, Entity, Kit
from wildlands.sim.systems import detection
from wildlands.sim.world import World

_RANGE = 30  # tiles, within which a way is looked for
_DETOURS = (0, 3, 12)  # the AP that one exposed tile is worth avoiding, for each way that is tried
_HIDDEN_DANGER = 0.25  # they may move to get a line of fire
_MAY_BE_READY = 0.8  # of a gunman who is out of view
_APPROACH = 0.012  # the worth of being one step nearer
_PATIENCE = 2  # turns
_PATIENCE_FOR_A_RELOAD = 5
_NEARLY_EMPTY = 2
_SPARE = 5  # AP that will pay for footwork and a blow


class _Fire(NamedTuple):
    """For each tile, what the known guns would do to someone standing there."""

    passing: Floats  # by reaction
    staying: Floats  # in their next turn


@cached_per_entity
def _has_a_gun(world: World, actor: Entity) -> bool:
    return world.rules.threat(world, actor, actor, "standing").ranged


def guns(world: World, actor: Entity, archetype: Archetype, known: list[KnownEnemy]) -> list[KnownEnemy]:
    """The gunmen to be stalked. There are none for someone who has a gun too, or no caution, or an enemy in reach."""
    if not archetype.caution or _has_a_gun(world, actor):
        return []
    here = world.where(actor)
    if not known[0].contact.exact or not 1 < distance(here, known[0].contact.point) < _RANGE:
        return []
    return [
        foe for foe in known if foe.contact.exact and world.rules.threat(world, foe.entity, actor, "standing").ranged
    ]


def _readiness(world: World, actor: Entity, foe: KnownEnemy) -> float:
    """None at all, for someone seen to have no AP in hand, or to be empty or jammed."""
    if not foe.contact.seen:
        return _MAY_BE_READY
    shot = world.rules.snap(world, foe.entity, actor, world.where(actor))
    price = world.rules.threat(world, foe.entity, actor, "standing").price
    gun = kits.wielded(world.get(foe.entity, Kit)) if world.find(foe.entity, Kit) else None
    stopped = shot is None and gun is not None and (gun.jammed or not gun.rounds)
    return float(not stopped and world.get(foe.entity, ActionPoints).points >= price.points and not price.actions)


def is_stranded(world: World, actor: Entity, archetype: Archetype, known: list[KnownEnemy]) -> bool:
    """In view of a gun that is too far to rush this turn, and that cannot fire just now."""
    here, seen = world.where(actor), [foe for foe in guns(world, actor, archetype, known) if foe.contact.seen]
    far = all(distance(here, foe.contact.point) > danger.charge_range(world, actor) for foe in seen)
    return bool(seen) and far and not any(_readiness(world, actor, foe) for foe in seen)


def _fire(world: World, actor: Entity, gunmen: list[KnownEnemy]) -> _Fire:
    xs, ys, _ = world.terrain.walk_from(world.where(actor), _RANGE).within()
    fire = _Fire(*np.zeros((2, *world.terrain.kinds.shape)))
    for foe in gunmen:
        line = world.terrain.firing.lines(foe.contact.point, xs, ys)
        threat = world.rules.threat(world, foe.entity, actor, "standing")
        _, turn = positioning.their_turn(world, actor, foe, "crouched")
        wary = not foe.contact.seen or detection.is_aware(world, foe.entity)
        fire.passing[ys, xs] += _readiness(world, actor, foe) * threat.worth.take(line.outward) * line.clear
        harm = turn.take(line.outward) * np.where(line.clear, 1.0, _HIDDEN_DANGER) * (1 if wary else _HIDDEN_DANGER)
        fire.staying[ys, xs] += np.where(line.apart <= 1, threat.repeated[2].item(0, 1), harm)
    return _Fire(*np.minimum(fire, 1))


def path(
    world: World, actor: Entity, archetype: Archetype, known: list[KnownEnemy], gunmen: list[KnownEnemy]
) -> list[Point] | None:
    """The best place to stop on any of a few ways to the nearest enemy. None if there is no way."""
    here, quarry, fire = world.where(actor), known[0].contact.point, _fire(world, actor, gunmen)
    waits = _PATIENCE_FOR_A_RELOAD if any(_is_nearly_empty(world, foe) for foe in gunmen) else _PATIENCE
    restless = world.content.tuning(AiTuning).impatience * max(0, world.get(actor, AiMemory).idle - waits)
    plain, others = world.terrain.costs(1), [point for point in in_the_way(world, actor) if point != quarry]
    stops: list[tuple[float, list[Point]]] = []
    for detour in _DETOURS:
        costs = np.where(plain, plain + np.rint(detour * fire.passing), 0).astype(np.int32)
        if way := tie_breaks.path(world, Reach(costs, here, _RANGE, others), quarry):
            stops += _stops(world, actor, archetype, known[0], way[:-1], fire, restless)
    return max(stops, key=lambda stop: stop[0])[1] if stops else None


def _is_nearly_empty(world: World, foe: KnownEnemy) -> bool:
    gun = kits.wielded(kit) if foe.contact.seen and (kit := world.find(foe.entity, Kit)) else None
    return gun is not None and len(gun.rounds) <= _NEARLY_EMPTY


def _stops(
    world: World,
    actor: Entity,
    archetype: Archetype,
    quarry: KnownEnemy,
    way: list[Point],
    fire: _Fire,
    restless: float,
) -> Iterator[tuple[float, list[Point]]]:
    """Each place on the way that this turn can reach, with its score. Free steps are kept for the first open ground."""
    budget, (x, y) = world.get(actor, ActionPoints), world.where(actor)
    blow, tuning = world.rules.threat(world, actor, quarry.entity, "standing"), world.content.tuning(AiTuning)
    dashes = [
        way
        for way in world.rules.stances(world, actor, quarry.entity)
        if way.steps and tried(world, actor, way.command)
    ]
    free = budget.glide or max((dash.steps for dash in dashes), default=0)
    stride = world.rules.allowance(world, actor).points - blow.price.points + blow.steps
    caution, points, alive, gliding = archetype.caution / (1 + restless), budget.points, 1.0, 0
    for taken in range(len(way) + 1):
        if taken:
            x, y = way[taken - 1]
            exposed = fire.passing.item(y, x)
            gliding += bool(exposed or gliding or budget.glide or len(way) - taken < free)
            glides = 0 < gliding <= free
            points -= world.terrain.tile((x, y)).slow + (not glides) + world.terrain.tile((x, y)).solid
            alive = min(alive, 1.0 if glides else 1 - exposed)  # they have the AP for one good shot, or two
            if points < 0:
                return
        apart = min(distance((x, y), quarry.contact.point), blow.worth.shape[1] - 1)
        now = blow.repeated.item(positioning.attacks_in(ActionPoints(points), blow.price), 0, apart) * quarry.fresh
        left = len(way) - taken
        later = (
            tuning.next_turn * blow.best * (left <= stride) - _APPROACH * (1 + restless) * archetype.eagerness * left
        )
        outcome = archetype.aggression * now + (1 - now) * (later - caution * fire.staying.item(y, x))
        yield alive * outcome - (1 - alive) * (caution + max(0.0, -later)), way[:taken]


def footwork(world: World, actor: Entity, gunmen: list[KnownEnemy]) -> Iterator[Command]:
    """Before a step into a gun's sight, or the last few of a rush: whatever makes it safer."""
    ahead = [point for point in world.get(actor, AiMemory).path if point != world.where(actor)]
    if not ahead:
        return
    sight, options = world.terrain.sight, world.rules.stances(world, actor, gunmen[0].entity)
    exposed = any(sight.sees(foe.contact.point, ahead[0]) and _readiness(world, actor, foe) for foe in gunmen)
    spare = world.get(actor, ActionPoints).points - len(ahead)
    for option in sorted(options, key=lambda option: (-option.steps, -option.slips)):
        dashes = option.steps and (exposed or (len(ahead) <= option.steps and spare < _SPARE))
        if dashes or (option.slips and exposed and spare >= _SPARE):
            yield option.command
