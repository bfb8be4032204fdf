"""Plain rows that a ruleset hands to the screen, so that the screen never asks which ruleset is on."""

from dataclasses import dataclass, field
from math import fsum
from typing import Literal, NamedTuple

from wildlands.core.grammar import counted
from wildlands.core.grid.points import Point
from wildlands.sim.commands import Command

Terms = dict[str, int]


class Row(NamedTuple):
    """A label and its value. `alarm` marks what the player should beware of."""

    label: str
    value: str
    alarm: bool = False


class Section(NamedTuple):
    """A titled group of rows on the character sheet."""

    title: str
    rows: list[Row]


class Gauge(NamedTuple):
    """An amount out of a most, such as AP or the rounds in a gun."""

    label: str
    value: int
    most: int
    is_luck: bool = False  # it is spent to turn a blow aside, as Edge is


class PartRow(NamedTuple):
    """The state of one body part."""

    name: str
    hp: int
    most: int
    level: int  # of wound, from 0 to 5
    bleeding: bool


class StatusLabel(NamedTuple):
    """One status that someone has."""

    name: str  # with its stacks
    rounds: int | None  # of their turns still to last through; None until it is cured
    helpful: bool

    @property
    def time_left(self) -> str:
        """How long it lasts, in words. It is empty for one that lasts until it is cured."""
        if self.rounds is None:
            return ""
        return counted(self.rounds, "round") if self.rounds else "ending"

    @property
    def brief(self) -> str:
        """Its name and its rounds, for a line that lists several."""
        return f"{self.name} ({self.rounds})" if self.rounds else self.name


@dataclass(frozen=True)
class Status:
    """All that the side panel shows of a character."""

    health: Gauge
    condition: str
    gauges: list[Gauge]
    weapon: str
    load: Gauge | None = None
    armor: str = ""
    parts: list[PartRow] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    burden: tuple[float, int] | None = None  # the kilograms that they carry, and can without slowing
    training: str = ""  # their school and techniques
    poise: list[str] = field(default_factory=list)  # their hold and their fighting stances
    machine: bool = False
    statuses: list[StatusLabel] = field(default_factory=list)
    ranged_in: int = 0  # the dice that shots at them gain, for staying on a spot that gunfire gave away


class Option(NamedTuple):
    """A `Special` action on offer. Its purpose tells the AI when it is wanted."""

    key: str
    label: str
    command: Command
    purpose: Literal["before attacking", "instead of attacking", "to go further"] | None = None


class Move(NamedTuple):
    """A technique, as the menu of moves lists it. One that is always at work has no command."""

    name: str
    school: str
    description: str
    facts: list[Row]
    command: Command | None
    points: int
    can_call: bool  # on a body part


class Readiness(NamedTuple):
    """A fighting stance, as the AI weighs it."""

    command: Command
    worth: float  # hand to hand, from now until their next turn
    early: bool  # it must be taken before striking
    steps: int
    slips: float  # the share of shots that it makes miss


class Outlook(NamedTuple):
    """What an act aimed at a place would touch, and what it would do to the people known to be there."""

    area: list[Point]
    rows: list[Row]


@dataclass(frozen=True)
class Preview:
    """The exact odds of an attack. All chances are over every roll, a miss being 0 damage."""

    weapon: str
    hit: float
    penetrate: float
    put_down: float
    damage: dict[int, float]
    pool_terms: Terms
    need_terms: Terms
    notes: list[Row] = field(default_factory=list)
    pool_label: str | None = None  # for a total that is not a pool of dice
    need_label: str = "Need"
    hit_label: str = "Hit"
    penetrate_label: str | None = "Penetrate"  # None for what does no harm
    damage_label: str = "Mean damage"
    defence_terms: Terms = field(default_factory=dict)  # of a pool whose successes are added to the need

    @property
    def pool(self) -> int:
        """The dice that are rolled."""
        return sum(self.pool_terms.values())

    @property
    def need(self) -> int:
        """The successes that are needed."""
        return sum(self.need_terms.values())

    @property
    def mean_damage(self) -> float:
        """The damage to expect, misses included."""
        return fsum(amount * chance for amount, chance in self.damage.items())


def percent(chance: float) -> str:
    """A chance as text. It never rounds a doubt into a certainty, nor a hope into none."""
    if 0 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 else f"{chance:.0%}"
