"""The seam between the simulation and a dice system."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple, Protocol

import numpy as np

from wildlands.content.catalog import Content
from wildlands.content.effects.effect import Effects
from wildlands.content.fields import Definition, Tuning
from wildlands.content.kinds.conversion import Profile
from wildlands.content.kinds.people import Role, Stance
from wildlands.core.dice import Dice
from wildlands.core.grid.points import Floats, Point
from wildlands.core.grid.sight import SIGHT
from wildlands.sim.commands import Attack, Command
from wildlands.sim.components import ActionPoints, Component, Entity, Item
from wildlands.sim.rows import Option, Outlook, Preview, Section, Status
from wildlands.sim.world import System, World

MOST_ATTACKS = 3  # in one turn, as far as estimates go
FEARLESS = 10_000  # more courage than any shock

Timing = Literal[
    "turn", "watch", "reflex"
]  # an attack on one's own turn, or a reaction in a watched arc or without one
Contest = Literal["sight", "awareness", "hearing", "break_away", "reaction", "disguise"]
BasicAction = Literal[
    "step", "door", "stance", "rise", "reload", "wield", "wear", "take", "drop", "aid", "held", "watch"
]


class Refused(Exception):
    """A command that cannot be carried out, and why. Nothing has changed and no die was rolled."""


class Price(NamedTuple):
    """What an act costs. STEN counts only points; other rulesets also count whole actions."""

    points: int = 0
    actions: int = 0


class Act(NamedTuple):
    """A command that has been checked: what it costs, and how to do it."""

    price: Price
    run: Callable[[], None]
    chance: float | None = None  # of success, for an act that is one plain check
    outlook: Callable[[], Outlook] | None = None
    sudden: bool = False  # it draws no reaction
    worth: Callable[[], float] | None = None  # to the AI, where 1 is an enemy out of the fight


Handler = Callable[[World, Entity, Any], Act]


class Plan(Protocol):
    """One attack, worked out once. The preview, the AI and the roll all use it, so they cannot disagree."""

    @property
    def price(self) -> Price:
        """What the attack costs."""

    @property
    def noise(self) -> int:
        """How many tiles away it can be heard."""

    @property
    def misfire(self) -> float:
        """The chance that the weapon fails, and stays out of action."""

    @property
    def sudden(self) -> bool:
        """Whether it draws no reaction."""

    def chance(self) -> float:
        """The chance to hit."""

    def worth(self) -> float:
        """A quick estimate for the AI: the share of the target's fight that it takes away, from 0 to 1."""

    def preview(self) -> Preview:
        """The exact odds, and every term behind them."""

    def resolve(self, *, reaction: bool = False) -> None:
        """Rolls it, does its harm and emits its events."""


@dataclass(frozen=True, eq=False)
class Threat:
    """What one actor's plain attack would do to another. Both tables are indexed [cover, distance]."""

    hit: Floats
    worth: Floats
    price: Price
    ranged: bool
    steps: int = 0  # that they can take for nothing, each turn

    def within(self, tiles: int) -> "Threat":
        """The same attack, from someone who cannot make it from any further off."""
        is_near = np.arange(self.hit.shape[1]) <= tiles
        return replace(self, hit=np.where(is_near, self.hit, 0.0), worth=np.where(is_near, self.worth, 0.0))

    needs_footing: bool = False  # so a swimmer cannot make it

    @cached_property
    def repeated(self) -> Floats:
        """Entry [n, cover, distance]: the worth of n such attacks."""
        spared = np.cumprod(np.broadcast_to(1 - self.worth, (MOST_ATTACKS, *self.worth.shape)), axis=0)
        return np.concatenate([np.zeros((1, *self.worth.shape)), 1 - spared])

    @cached_property
    def best_range(self) -> int:
        """The furthest that the weapon does nearly its best."""
        worth = self.worth[0]
        return int(np.flatnonzero(worth >= 0.85 * worth.max())[-1]) if worth.any() else 1

    @cached_property
    def best(self) -> float:
        """The worth of one attack at its best distance."""
        return float(self.worth.max())


class Limits(NamedTuple):
    """What someone's statuses, gear and the like do to their freedom, their eyes, their sounds and their steps."""

    forbidden: Mapping[str, str]  # each thing that they cannot do, with the name of what stops them
    forbidden_next_turn: Mapping[str, str]
    sight: int = SIGHT  # tiles
    noise: int = 0  # tiles added to each sound that they make
    step: int = 0  # AP added to each step
    pinned: int = 0  # AP lost from their next turn
    reload: int = 0  # AP added to reloading
    hidden_beyond: int = SIGHT  # tiles, past which nobody sees them


NO_LIMITS = Limits({}, {})


class Fieldcraft(Protocol):
    """The rules for darkness, fear, height, triggers, changing weapons and fire out of turn. Only STEN has them."""

    def after_act(self, world: World) -> None:
        """Sets off whatever the events of an act trigger."""

    def set_off(self, world: World, cause: str, source: Entity | None, point: Point, effects: Effects) -> None:
        """Makes effects happen on a tile. They need not be anyone's doing."""

    def abilities(self, world: World, actor: Entity) -> tuple[str, ...]:
        """The ids of the abilities that they have, ready or not."""

    def limits(self, world: World, actor: Entity) -> Limits:
        """What their modifiers change, of the things that the simulation looks after."""

    def night_sight(self, world: World, actor: Entity) -> int:
        """How many tiles further than anyone they see in the dark."""

    def steady_steps(self, world: World, actor: Entity) -> int:
        """How many more steps they can take in this turn, and still not fire on the run. It may be below 0."""

    def running_share(self, world: World, target: Entity) -> float:
        """The share of a shot at this target that is left, if it is fired on the run."""

    def authority(self, world: World, actor: Entity) -> int:
        """How fit they are to lead."""

    def courage(self, world: World, actor: Entity) -> int:
        """Rolls for how much of one shock they shrug off."""

    def stands_firm(self, world: World, actor: Entity) -> bool:
        """Whether no stress can break them yet."""

    def threat_across(self, world: World, actor: Entity, target: Entity, stance: Stance, rise: int) -> Threat:
        """As `Ruleset.threat`, from a level above the target if `rise` is 1, or from a level below if it is -1."""

    def landing(self, world: World, actor: Entity, at: Point) -> str:
        """What a drop to this tile would risk, with the exact odds. It is empty if there is no risk."""

    def land(self, world: World, actor: Entity) -> None:
        """Rolls for how someone lands, who has just dropped from a ledge."""

    def snap(self, world: World, actor: Entity, target: Entity, at: Point, fired: int, timing: Timing) -> Plan | None:
        """The plain attack on a target at this point, after `fired` like it. None if they could not make one."""

    def threat_with(self, world: World, actor: Entity, target: Entity, weapon: Item | None) -> Threat:
        """What their plain attack would do if they had this in hand instead."""


class Ruleset(Protocol):
    """What the simulation asks of a dice system. The game's own is `combat.ruleset`; the others are in `rulesets`."""

    id: str
    name: str
    summary: str  # a sentence or two, for a menu
    role: type[Role]  # the kind that describes its characters
    kinds: tuple[type[Definition], ...]  # the kinds that it adds
    tunings: tuple[type[Tuning], ...]
    components: tuple[type[Component], ...]
    handlers: Mapping[type[Command], Handler]
    systems: Sequence[System]
    fieldcraft: Fieldcraft | None

    # The sheet

    def equip(self, content: Content, role: Any, dice: Dice | None, /) -> list[Component]:
        """A new character's own components. Without dice, whatever would be rolled is average."""

    def style(self, content: Content, role: Any) -> str:
        """What they fight with, for choosing an AI that `suits` it."""

    def profile(self, content: Content, role: Any) -> Profile:
        """A character in no ruleset's terms, for converting to another."""

    def status(self, world: World, actor: Entity) -> Status:
        """What the side panel shows of a character."""

    def sheet(self, world: World, actor: Entity) -> list[Section]:
        """What the character sheet shows."""

    def contest(self, world: World, kind: Contest, actor: Entity, other: Entity, shift: int = 0) -> float:
        """The chance that `actor` notices, gets away from or is quicker than `other`. `shift` is in their favour."""

    # The turn

    def initiative(self, world: World, actor: Entity) -> int:
        """Rolls for their place in the order of turns. The highest goes first."""

    def allowance(self, world: World, actor: Entity) -> ActionPoints:
        """What a turn would give them now."""

    def begin_turn(self, world: World, actor: Entity) -> None:
        """Ends whatever lasted until this actor's next turn."""

    def after_step(self, world: World, actor: Entity) -> None:
        """Does whatever follows from their having moved."""

    def price(self, world: World, actor: Entity, chore: BasicAction) -> Price:
        """Raises `Refused` for a chore that these rules do not have."""

    def specials(self, world: World, actor: Entity) -> list[Option]:
        """The `Special` actions that they are offered now."""

    # Attack and harm

    def attacks(self, world: World, actor: Entity, target: Entity) -> list[Attack]:
        """The attacks worth offering, the plainest first. Some may yet be refused."""

    def plan(self, world: World, actor: Entity, command: Attack) -> Plan:
        """Raises `Refused`. The caller has made sure that the target is in view."""

    def threat(self, world: World, actor: Entity, target: Entity, stance: Stance) -> Threat:
        """What their plain attack would do to a target in this stance, at every distance."""

    def needs_aid(self, world: World, patient: Entity) -> bool:
        """Whether they will get worse without an `Aid`."""
