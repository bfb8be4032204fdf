"""The danger preview: exact chances along a path, from the enemies that the mover knows of.

Each enemy is followed on their own. That is exact, and not an estimate, because nobody shouts outside their own turn,
and every figure is for the first time that something happens, before any hit has changed the mover.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import fsum
from typing import NamedTuple

from wildlands.grid.points import Point, distance
from wildlands.sim.components import Actor, Budget, Entity, Mind
from wildlands.sim.systems import detection, reactions
from wildlands.sim.world import World


class Risk(NamedTuple):
    """The chance that each has happened at least once, by the end of some step."""

    noticed: float = 0.0  # by someone who did not already know where the mover was
    fired_on: float = 0.0
    hit: float = 0.0


def watchers(world: World, mover: Entity) -> list[Entity]:
    """Only those in view: of any other, the mover cannot know where they look or what they hold."""
    return [enemy for enemy, contact in world.get(mover, Mind).contacts.items() if contact.seen]


def along(world: World, mover: Entity, path: Sequence[Point]) -> list[Risk]:
    """One risk for each step. For an act on the spot, the path is the tile where they stand."""
    safe = [Risk(1.0, 1.0, 1.0)] * len(path)
    for enemy in watchers(world, mover):
        own = _escapes(world, enemy, mover, path)
        safe = [Risk(*map(float.__mul__, so_far, more)) for so_far, more in zip(safe, own, strict=True)]
    return [Risk(*(min(1.0, max(0.0, 1 - chance)) for chance in step)) for step in safe]


def _escapes(world: World, enemy: Entity, mover: Entity, path: Sequence[Point]) -> Iterator[Risk]:
    """For each step, the chances that this enemy has not yet noticed, fired or hit."""
    mind = world.get(enemy, Mind)
    contact = mind.contacts.get(mover)
    tracked = contact is not None and detection.is_fresh(world, contact)
    unseen, failed = 0.0 if tracked else 1.0, mind.glances.get(mover, 0.0)
    # missed[n]: the chance that they know of the mover and have attacked n times, missing every time.
    missed: dict[int, float] = defaultdict(float, {0: 1 - unseen})
    jammed = 0.0
    glide = world.get(mover, Budget).glide if path and path[0] != world.where(mover) else 0
    for number, at in enumerate(path):
        if detection.in_view(world, enemy, mover, at):
            if unseen:
                chance = detection.notice_chance(world, enemy, mover, at)
                found = unseen * detection.further_chance(chance, failed)
                unseen, failed, missed[0] = unseen - found, max(failed, chance), missed[0] + found
            for fired in sorted(missed, reverse=True) if number >= glide else ():
                if missed[fired] and (ready := reactions.reaction(world, enemy, mover, at, fired)):
                    tries = missed[fired] * ready.chance
                    missed[fired] -= tries
                    jammed += tries * ready.plan.misfire
                    missed[fired + 1] += tries * (1 - ready.plan.chance() - ready.plan.misfire)
        yield Risk(1.0 if tracked else unseen, unseen + missed[0], unseen + jammed + fsum(missed.values()))


def charge_range(world: World, enemy: Entity) -> int:
    """How far off they could start, over clear ground, and still strike in one turn."""
    threat = world.rules.threat(world, enemy, enemy, "standing")
    return world.rules.allowance(world, enemy).points - threat.price.points + threat.steps + threat.best_range


def standing(world: World, mover: Entity, at: Point) -> dict[Entity, float]:
    """The chance that each enemy's plain attack would hit the mover here: a shot from where they are, or a charge."""
    chances = {}
    for enemy in watchers(world, mover):
        threat = world.rules.threat(world, enemy, mover, world.get(mover, Actor).stance)
        apart, in_view = distance(world.where(enemy), at), detection.in_view(world, enemy, mover, at)
        if not threat.ranged:
            chances[enemy] = threat.hit.item(0, 1) * (apart <= charge_range(world, enemy))
        elif in_view:
            # With no plan, the gun is empty or jammed, and they may yet put that right before they fire.
            plan = world.rules.snap(world, enemy, mover, at)
            chances[enemy] = (
                plan.chance() if plan else threat.hit.item(world.terrain.cover(at, world.where(enemy)), apart)
            )
        else:
            chances[enemy] = 0.0
    return chances
