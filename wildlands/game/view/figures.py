"""What a view is made of."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from wildlands.content.fields import Rgb
from wildlands.content.kinds.gear import Rarity, Use
from wildlands.content.kinds.people import Stance
from wildlands.core.grid.points import Point
from wildlands.sim.components import Alertness, Entity, Item, State
from wildlands.sim.rows import Outlook
from wildlands.sim.ruleset import Price

Relation = Literal["party", "friend", "neutral", "enemy"]


@dataclass(frozen=True)
class Figure:
    """A person or a body, as the party sees them."""

    id: Entity
    point: Point
    name: str  # for an enemy, their label
    description: str
    glyph: str  # a capital for an enemy, and for nobody else
    color: Rgb | None
    relation: Relation
    state: State
    stance: Stance
    alertness: Alertness
    facing: int
    held: int  # AP, if they are enough to attack with
    watching: bool
    ranged_in: bool
    leads: bool  # a leader, whose squad would miss them
    broken: bool
    named: bool  # whether the name is a proper one


class Mark(NamedTuple):
    """Where an enemy was last seen, or, with no name, where something was heard."""

    point: Point
    name: str | None
    glyph: str = ""  # the letter of their label


class Thing(NamedTuple):
    """An item, with its owner and its slot in their kit, which is how commands refer to it."""

    owner: Entity
    slot: int
    item: Item
    name: str
    description: str
    role: str
    use: Use | None
    rarity: Rarity = "plain"


class Heap(NamedTuple):
    """Something on the map that can be searched: dropped gear, a body, or someone who has surrendered."""

    id: Entity
    point: Point
    name: str
    glyph: str
    surrendered: bool = False  # it is a living person, who can be searched


class Device(NamedTuple):
    """A flare, fire, fuse or mine on the map. `blast` holds the tiles that a lit fuse would reach."""

    point: Point
    name: str
    glyph: str
    blast: list[Point]
    description: str
    kind: Literal["fuse", "mine", "other"] = "other"


class Quote(NamedTuple):
    """What a command would cost, or why it cannot be given."""

    price: Price = Price()
    chance: float | None = None
    refusal: str | None = None
    outlook: Callable[[], Outlook] | None = None
    sudden: bool = False
