"""The seam between the simulation and a dice system."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, NamedTuple, Protocol

from wildlands.content.catalog import Content
from wildlands.content.fields import Definition, Tuning
from wildlands.content.people import Role, Stance
from wildlands.grid.points import Floats
from wildlands.rules.dice import Dice
from wildlands.sim.commands import Attack, Command
from wildlands.sim.components import Budget, Component, Entity, Item
from wildlands.sim.rows import Option, Preview, Row, Section, Status
from wildlands.sim.world import System, World

Contest = Literal["sight", "hearing", "break_away"]
Chore = Literal["step", "door", "stance", "rise", "reload", "wield", "wear", "take", "drop", "aid", "held"]


class Refused(Exception):
    """A command that cannot be carried out, and why. Nothing has changed and no die was rolled."""


class Price(NamedTuple):
    points: int = 0
    actions: int = 0


class Act(NamedTuple):
    """A command that has been checked: what it costs, and how to do it."""

    price: Price
    run: Callable[[], None]
    chance: float | None = None  # of success, for an act that is one plain check


Handler = Callable[[World, Entity, Any], Act]


class Plan(Protocol):
    """One attack, worked out once. The preview, the AI and the roll all use it, so they cannot disagree."""

    @property
    def price(self) -> Price: ...

    @property
    def noise(self) -> int:
        """How many tiles away it can be heard."""

    def worth(self) -> float:
        """A quick estimate for the AI: the share of the target's fight that it takes away, from 0 to 1."""

    def preview(self) -> Preview: ...

    def resolve(self) -> None:
        """Rolls it, does its harm and emits its events."""


class Threat(NamedTuple):
    """What one actor's plain attack would do to another. Both tables are indexed [cover, distance]."""

    hit: Floats
    worth: Floats
    price: Price
    ranged: bool


class Ruleset(Protocol):
    id: str
    role: type[Role]  # the kind that describes its characters
    kinds: tuple[type[Definition], ...]  # the kinds that it adds
    tunings: tuple[type[Tuning], ...]
    components: tuple[type[Component], ...]
    handlers: Mapping[type[Command], Handler]
    systems: Sequence[System]

    # The sheet

    def equip(self, content: Content, role: Any, dice: Dice | None, /) -> list[Component]:
        """A new character's own components. Without dice, whatever would be rolled is average."""

    def style(self, content: Content, role: Any) -> str:
        """What they fight with, for choosing an AI that `suits` it."""

    def status(self, world: World, actor: Entity) -> Status: ...

    def sheet(self, world: World, actor: Entity) -> list[Section]: ...

    def describe(self, world: World, owner: Entity, item: Item) -> list[Row]: ...

    def contest(self, world: World, kind: Contest, actor: Entity, other: Entity, shift: int = 0) -> float:
        """The chance that `actor` sees, hears or gets away from `other`. `shift` is in their favour."""

    # The turn

    def initiative(self, world: World, actor: Entity) -> int: ...

    def allowance(self, world: World, actor: Entity) -> Budget:
        """What a turn would give them now."""

    def begin_turn(self, world: World, actor: Entity) -> None:
        """Ends whatever lasted until this actor's next turn."""

    def price(self, world: World, actor: Entity, chore: Chore) -> Price:
        """Raises `Refused` for a chore that these rules do not have."""

    def specials(self, world: World, actor: Entity) -> list[Option]: ...

    # Attack and harm

    def attacks(self, world: World, actor: Entity, target: Entity) -> list[Attack]:
        """The attacks worth offering, the plainest first. Some may yet be refused."""

    def plan(self, world: World, actor: Entity, command: Attack) -> Plan:
        """Raises `Refused`. The caller has made sure that the target is in view."""

    def threat(self, world: World, actor: Entity, target: Entity, stance: Stance) -> Threat: ...

    def needs_aid(self, world: World, patient: Entity) -> bool:
        """Whether they will get worse without an `Aid`."""

    def health(self, world: World, actor: Entity) -> float:
        """From 1, unhurt, to 0, down."""
