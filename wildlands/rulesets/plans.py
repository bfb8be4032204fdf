"""What the attacks of simple rulesets share: whom they can reach, their estimates, and parts of their previews."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from math import fsum
from typing import NamedTuple

import numpy as np

from wildlands.core.grid.cover import COVER_NAMES
from wildlands.core.grid.points import distance
from wildlands.core.grid.sight import SIGHT
from wildlands.sim.commands import Shoot
from wildlands.sim.components import Awareness, Entity
from wildlands.sim.rows import Preview, Row, Terms, percent
from wildlands.sim.ruleset import Price, Refused, Threat
from wildlands.sim.systems import detection
from wildlands.sim.systems.attacks import require_no_ledge
from wildlands.sim.world import World

_MOST_EXTRA_TARGETS = 2  # of a sweep


class Estimate(NamedTuple):
    """An attack as the AI sees it."""

    chance: float  # to hit
    worth: float  # the share of the target's fight that it takes away


HOPELESS = Estimate(0, 0)


@dataclass
class TablePlan:
    """The part of a `Plan` that is the same under all simple rules."""

    world: World
    actor: Entity
    target: Entity
    price: Price
    noise: int

    def cover_and_distance(self, other: Entity | None = None) -> tuple[int, int]:
        """Returns how the target, or someone else who is caught in the attack, stands to the attacker."""
        return cover_and_distance(self.world, self.actor, other or self.target)

    @property
    def misfire(self) -> float:
        """Weapons never fail under these rules."""
        return 0.0

    @property
    def sudden(self) -> bool:
        """There are no reactions for an attack to be too sudden for."""
        return False


def distance_between(world: World, actor: Entity, other: Entity) -> int:
    """Returns how many tiles apart two fighters stand."""
    return distance(world.where(actor), world.where(other))


def cover_and_distance(world: World, actor: Entity, target: Entity) -> tuple[int, int]:
    """Returns the target's cover against the actor, and the distance. Nothing comes between neighbours."""
    here = world.where(actor)
    there = world.where(target)
    apart = distance(here, there)
    cover = world.terrain.cover(there, here) if apart > 1 else 0
    return cover, apart


def require_reach(world: World, actor: Entity, other: Entity) -> None:
    """Raises `Refused` unless the two are side by side, with no ledge between them."""
    if distance_between(world, actor, other) > 1:
        raise Refused("Out of reach: that needs the next tile.")
    require_no_ledge(world, world.where(actor), world.where(other))


def range_refusal(apart: int, weapon: str, longest: int) -> str | None:
    """Returns the reason that a weapon of this name cannot be fired so far, or None if it can."""
    if apart > longest:
        return f"Out of range: {apart} tiles, and the {weapon} carries {longest}."
    return None


def sweep(world: World, actor: Entity, target: Entity, width: int) -> tuple[Entity, ...]:
    """Returns up to two other enemies who are in view and within `width` tiles of the target."""
    there = world.where(target)
    others = []
    for enemy, contact in world.get(actor, Awareness).contacts.items():
        if enemy != target and contact.seen and distance(contact.point, there) <= width:
            others.append(enemy)
    return tuple(others[:_MOST_EXTRA_TARGETS])


def require_sweep(world: World, command: Shoot, width: int) -> None:
    """Raises `Refused` if a shot has too many extra targets, or they are too far from the first."""
    too_many = len(command.also) > _MOST_EXTRA_TARGETS
    if too_many or any(distance_between(world, other, command.target) > width for other in command.also):
        raise Refused(f"It can take three targets at most, within {width} tiles of the first.")


def total_chance(chances: Iterable[float]) -> float:
    """Adds chances up, rounding so that what is certain comes to exactly 1."""
    return round(fsum(chances), 12)


def without_zeros(terms: Terms) -> Terms:
    """Returns only the terms that make a difference, which are all that a preview lists."""
    return {label: value for label, value in terms.items() if value}


def other_target_rows(world: World, actor: Entity, chances: Mapping[Entity, float]) -> list[Row]:
    """Returns a preview's rows for the others who may be hit. An enemy who has not been seen is not given away."""
    rows = []
    for other, chance in chances.items():
        is_friend = not world.hostile(actor, other)
        if is_friend or detection.sees(world, actor, other):
            rows.append(Row(f"hit {world.name_of(other)}", percent(chance), alarm=is_friend))
    return rows


def feat_preview(name: str, chance: float, ours: Terms, theirs: Terms, notes: list[Row]) -> Preview:
    """Returns the preview of a contest that does no harm, such as a taunt."""
    return Preview(
        weapon=name,
        hit=chance,
        penetrate=0,
        put_down=0,
        damage={0: 1},
        pool_terms=ours,
        need_terms=theirs,
        notes=notes,
        pool_label="Yours",
        need_label="Theirs",
        hit_label="Works",
        penetrate_label=None,
    )


def tabulate(estimate: Callable[[int, int], Estimate], *, ranged: bool, price: Price) -> Threat:
    """Builds a `Threat` by asking `estimate` about every cover and distance."""
    hit = np.zeros((len(COVER_NAMES), SIGHT + 1))
    worth = np.zeros_like(hit)
    hit[:, 1], worth[:, 1] = estimate(0, 1)  # cover does not count between neighbours
    if ranged:
        for apart in range(2, SIGHT + 1):
            for cover in range(len(COVER_NAMES)):
                hit[cover, apart], worth[cover, apart] = estimate(cover, apart)
    return Threat(hit, worth, price, ranged)
