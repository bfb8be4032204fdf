"""What simple rulesets share. A turn is one move and one action, and there is no hiding, morale or reaction fire.

The move is a budget of points, one for each tile. The action is the budget's one action.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import fsum
from typing import Any

import numpy as np
from msgspec import Struct

from wildlands.content.catalog import Content
from wildlands.content.fields import Count, Definition, Name, Positive, Text, Tuning
from wildlands.content.kinds.conversion import AXES, Arm, Conversion, Plating, Profile
from wildlands.content.kinds.people import Stance
from wildlands.core.grid.points import Point, distance
from wildlands.core.grid.sight import SIGHT
from wildlands.sim.commands import Command, Shoot
from wildlands.sim.components import ActionPoints, Actor, Awareness, Component, Entity, Identity, Item
from wildlands.sim.rows import Gauge, Preview, Readiness, Row, Terms, percent
from wildlands.sim.ruleset import BasicAction, Contest, Fieldcraft, Handler, Plan, Price, Refused, Threat
from wildlands.sim.systems import detection
from wildlands.sim.world import System, World

_STYLES = {"fists": "striking", "blade": "bladed", "pistol": "sidearms", "shotgun": "shotguns", "heavy": "machine_guns"}


class TableWeapon(Definition):
    """What a weapon has under every simple ruleset."""

    name: Name
    """What it is called on screen."""
    description: Text = ""
    """What the player is told of it."""
    counts_as: Arm = "rifle"
    """Its class, when its owner is converted to other rules. `fists` and `blade` reach only the next tile."""

    @property
    def melee(self) -> bool:
        """Whether it reaches only the next tile."""
        return self.counts_as in ("fists", "blade")


class TableArmor(Definition):
    """What armour has under every simple ruleset."""

    name: Name
    """What it is called on screen."""
    description: Text = ""
    """What the player is told of it."""
    counts_as: Plating = "light"
    """Its class, when its wearer is converted to other rules."""


class TableTuning(Tuning):
    """The numbers that every simple ruleset has."""

    move: Positive
    """How far someone can move in a turn. Unit: tiles."""
    noise: Count
    """How far a shot is heard. Unit: tiles."""


class Mark(Struct):
    name: str
    by: Entity
    amount: int


class Marks(Component):
    """What has been laid on a fighter, by themselves or another. Each lasts until its maker's next turn."""

    stored_as = "Marks"

    laid: list[Mark] = []


def lay(world: World, maker: Entity, bearer: Entity, name: str, amount: int = 1) -> None:
    world.get(bearer, Marks).laid.append(Mark(name, maker, amount))


def marks(world: World, bearer: Entity) -> Terms:
    """The amount of each. Those of the fallen no longer count."""
    found: Terms = {}
    for mark in (mark for mark in world.get(bearer, Marks).laid if world.is_up(mark.by)):
        found[mark.name] = found.get(mark.name, 0) + mark.amount
    return found


def action(world: World, actor: Entity) -> Price:
    """It also ends a move that has begun: going on afterwards would be a second one."""
    left = world.get(actor, ActionPoints).points
    return Price(left if left < world.rules.allowance(world, actor).points else 0, 1)


def whole_move(world: World, actor: Entity, what: str = "That") -> Price:
    full = world.rules.allowance(world, actor).points
    if world.get(actor, ActionPoints).points < full:
        raise Refused(f"{what} takes the place of this turn's move.")
    return Price(full)


def turn_gauges(world: World, actor: Entity) -> list[Gauge]:
    left, full = world.get(actor, ActionPoints), world.rules.allowance(world, actor).points
    return [*[Gauge("Move", min(left.points, full), full)] * bool(full), Gauge("Act", left.actions, 1)]


def require_reach(world: World, actor: Entity, other: Entity) -> None:
    if distance(world.where(actor), world.where(other)) > 1:
        raise Refused("Out of reach: that needs the next tile.")


def require_patient(world: World, actor: Entity, patient: Entity) -> None:
    if not (world.find(patient, Actor) and world.rules.needs_aid(world, patient)):
        raise Refused("There is no need for first aid.")
    require_reach(world, actor, patient)


def cover_of(world: World, actor: Entity, target: Entity) -> tuple[int, int]:
    """With the distance. Nothing comes between neighbours."""
    here, there = world.where(actor), world.where(target)
    return world.terrain.cover(there, here) * (distance(here, there) > 1), distance(here, there)


def sweep(world: World, actor: Entity, target: Entity, width: int) -> tuple[Entity, ...]:
    """Up to two other enemies in view, near the target."""
    there, contacts = world.where(target), world.get(actor, Awareness).contacts
    return tuple(e for e, c in contacts.items() if c.seen and e != target and distance(c.point, there) <= width)[:2]


def require_sweep(world: World, command: Shoot, width: int) -> None:
    there = world.where(command.target)
    if len(command.also) > 2 or any(distance(world.where(other), there) > width for other in command.also):
        raise Refused(f"It can take three targets at most, within {width} tiles of the first.")


def total(chances: Iterable[float]) -> float:
    """So that what is certain comes to exactly 1."""
    return round(fsum(chances), 12)


def tidy(terms: Terms) -> Terms:
    return {label: value for label, value in terms.items() if value}


def other_targets(world: World, actor: Entity, chances: Mapping[Entity, float]) -> list[Row]:
    """For a preview. It must not give away an enemy who has not been seen."""
    friends = {other: not world.hostile(actor, other) for other in chances}
    known = (other for other in chances if friends[other] or detection.sees(world, actor, other))
    return [Row(f"hit {world.get(e, Identity).name}", percent(chances[e]), alarm=friends[e]) for e in known]


def feat_preview(name: str, chance: float, ours: Terms, theirs: Terms, notes: list[Row]) -> Preview:
    labels: dict[str, Any] = {"pool_label": "Yours", "need_label": "Theirs", "hit_label": "Works"}
    return Preview(name, chance, 0, 0, {0: 1}, ours, theirs, notes, penetrate_label=None, **labels)


def tabulate(estimate: Callable[[int, int], tuple[float, float]], *, ranged: bool, price: Price) -> Threat:
    """From the chance and the worth of an attack, for a cover and a distance."""
    table = np.zeros((3, SIGHT + 1, 2))
    for apart in range(1, SIGHT + 1 if ranged else 2):
        table[:, apart] = [estimate(cover * (apart > 1), apart) for cover in range(3)]
    return Threat(table[..., 0].copy(), table[..., 1].copy(), price, ranged)


@dataclass
class TablePlan:
    world: World
    actor: Entity
    target: Entity
    price: Price
    noise: int

    @property
    def _where(self) -> tuple[int, int]:
        return cover_of(self.world, self.actor, self.target)

    @property
    def misfire(self) -> float:
        return 0.0

    @property
    def sudden(self) -> bool:
        return False


class Tabletop(ABC):
    """The parts of `Ruleset` that such rules have no opinion on. Their characters have a `weapon` and an `armor`."""

    id: str
    weapons: type[TableWeapon]
    armors: type[TableArmor]
    handlers: Mapping[type[Command], Handler]
    systems: Sequence[System] = ()
    fieldcraft: Fieldcraft | None = None

    @abstractmethod
    def threat(self, world: World, actor: Entity, target: Entity, stance: Stance) -> Threat: ...

    def profile(self, content: Content, role: Any) -> Profile:
        skill, evasion, toughness = (content.find(Conversion, self.id).level(axis, role) for axis in AXES)
        arm = content[self.weapons][role.weapon].counts_as if role.weapon else "fists"
        return Profile(
            skill, evasion, toughness, arm, content[self.armors][role.armor].counts_as if role.armor else "none"
        )

    def style(self, content: Content, role: Any) -> str:
        arm = content[self.weapons][role.weapon].counts_as if role.weapon else "fists"
        return _STYLES.get(arm, "rifles")

    def begin_turn(self, world: World, actor: Entity) -> None:
        for _, borne in world.each(Marks):
            borne.laid = [mark for mark in borne.laid if mark.by != actor]

    def price(self, world: World, actor: Entity, chore: BasicAction) -> Price:
        if chore not in ("step", "door"):
            raise Refused("These rules have no such action.")
        return Price(1)

    def initiative(self, world: World, actor: Entity) -> int:
        return 0  # so the order goes by lot

    def contest(self, world: World, kind: Contest, actor: Entity, other: Entity, shift: int = 0) -> float:
        return 1.0  # nobody hides, and nobody is held

    def is_fluent(self, world: World, actor: Entity, stat: str) -> bool:
        return False

    def after_step(self, world: World, actor: Entity) -> None:
        return

    def snap(self, world: World, actor: Entity, target: Entity, at: Point, fired: int = 0) -> Plan | None:
        return None

    def threat_with(self, world: World, actor: Entity, target: Entity, weapon: Item | None) -> Threat:
        return self.threat(world, actor, target, "standing")  # their gear is on their sheet, and never in a kit

    def stances(self, world: World, actor: Entity, target: Entity) -> list[Readiness]:
        return []

    def needs_aid(self, world: World, patient: Entity) -> bool:
        return False
