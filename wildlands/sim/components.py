"""What entities are made of, under every ruleset. Plain data, saved field for field."""

from typing import Literal

from msgspec import Struct

from wildlands.content.fields import Rgb
from wildlands.content.people import Stance
from wildlands.grid.points import Point
from wildlands.rules.impact import NEW_CONDITION

Entity = int
State = Literal["up", "down", "dead"]
Alertness = Literal["unaware", "suspicious", "searching", "alert"]


class Component(Struct):
    pass


class Position(Component):
    point: Point


class Identity(Component):
    name: str
    glyph: str
    color: Rgb | None = None
    description: str = ""
    says: tuple[str, ...] = ()
    proper: bool = False  # a name that takes no "the"


class Actor(Component):
    side: str
    ai: str
    controlled: bool = False  # by the player
    state: State = "up"
    stance: Stance = "standing"
    facing: int = 0  # an octant


class Budget(Component):
    """What is left of a turn. STEN uses only points; other rulesets also count whole actions."""

    points: int = 0
    actions: int = 0


class Contact(Struct):
    """What someone knows of one enemy."""

    point: Point
    round: int
    seen: bool = False  # in view now
    exact: bool = True  # false for a rough place, judged from a sound
    stance: Stance = "standing"


class Mind(Component):
    alertness: Alertness = "unaware"
    contacts: dict[Entity, Contact] = {}
    glanced: list[Entity] = []  # whom they have failed to notice this round
    uneasy_until: int = 0  # the round when, with no contact left, they calm down


class Intent(Component):
    """The AI's memory."""

    post: Point
    path: list[Point] = []
    planned: tuple[int, ...] = ()  # the round, and the enemies in view, when the path was chosen
    idle: int = 0  # turns since they last attacked


class Dying(Component):
    rounds: int


class Spotted(Component):
    """A heap or a body that the player has seen, and so remembers."""


class Item(Struct):
    kind: str
    id: str
    count: int = 1
    condition: int = NEW_CONDITION
    rounds: list[str] = []  # the loads in a gun; the last is fired first
    equipped: bool = False


class Kit(Component):
    """What a character carries, or what lies in a heap."""

    items: list[Item] = []


class Clock(Struct):
    """Whose turn it is. In a fight play goes in rounds; out of one, the others keep pace with the player."""

    round: int = 1
    order: list[Entity] = []
    turn: int = 0
    fighting: bool = False
    ticks: int = 0  # AP spent at peace since the round began


class Setting(Struct):
    """What holds over a whole map."""

    name: str
    enemies: dict[str, list[str]]  # for each side, the sides that it fights
    staged: bool = False  # a scenario: always in rounds, with nowhere to go
    entrance: Point = (0, 0)


COMPONENTS: tuple[type[Component], ...] = (Position, Identity, Actor, Budget, Mind, Intent, Dying, Spotted, Kit)
