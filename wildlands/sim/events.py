"""What happened. The log, animation, reports and tests all read these, and none of them holds a sentence."""

from typing import Literal

from msgspec import Struct

from wildlands.content.kinds.gear import Mode
from wildlands.content.kinds.people import Stance
from wildlands.core.grid.points import Point
from wildlands.sim.components import Entity

Result = Literal["hit", "miss", "cover", "ducked", "spoiled", "jammed", "blocked", "dodged", "resisted"]
Mishap = (
    Literal["bleeding", "staggered", "floored", "disarmed", "edge", "held", "pinned", "dazed", "tired", "jammed"]
    | Literal["stunned", "winded", "pushed", "opened", "turned", "slipped", "clotted", "cowed"]
)
Spirit = Literal["shaken", "broken", "rallied", "yielded", "fled", "calmed", "misled", "recruited", "heartened"]


class Event(Struct, frozen=True):
    pass


class FightBegan(Event, frozen=True):
    pass


class FightEnded(Event, frozen=True):
    pass


class RoundBegan(Event, frozen=True):
    round: int


class WentOff(Event, frozen=True):
    item: str
    point: Point
    area: tuple[Point, ...]
    violent: bool


class ActorEvent(Event, frozen=True):
    """Something done by one actor, or to one. The player learns of it if they can see that actor."""

    actor: Entity


class Moved(ActorEvent, frozen=True):
    start: Point
    end: Point


class WorkedDoor(ActorEvent, frozen=True):
    opened: bool


class TookStance(ActorEvent, frozen=True):
    stance: Stance


class Noticed(ActorEvent, frozen=True):
    other: Entity
    behind: bool = False  # so it was by Awareness


class Heard(ActorEvent, frozen=True):
    point: Point


class Said(ActorEvent, frozen=True):
    words: str


class Attacked(ActorEvent, frozen=True):
    target: Entity
    weapon: str
    verb: str | None  # None for a shot. The target goes in its {}, or after it
    chance: float  # what the preview showed
    result: Result
    dice: tuple[int, ...] = ()
    need: int = 0
    mode: Mode = "single"
    reaction: bool = False
    counter: bool = False
    reckoning: tuple[tuple[str, int], ...] = ()  # for rules that do not count successes: each figure, by name


class Strayed(ActorEvent, frozen=True):
    """The actor is caught by a round that was not meant for them."""


class Sprayed(ActorEvent, frozen=True):
    point: Point
    radius: int


class Threw(ActorEvent, frozen=True):
    item: str
    point: Point
    true: bool  # whether it landed where it was meant to


class Watched(ActorEvent, frozen=True):
    pass


class Shouted(ActorEvent, frozen=True):
    pass


class Stirred(ActorEvent, frozen=True):
    """Something has made the actor uneasy."""

    cause: Literal["glimpse", "body", "waking"]


class FoundMine(ActorEvent, frozen=True):
    pass


class Urged(ActorEvent, frozen=True):
    target: Entity
    verb: str
    stat: str
    chance: float
    passed: bool


class Wavered(ActorEvent, frozen=True):
    spirit: Spirit


class Freed(ActorEvent, frozen=True):
    pass


class Familiar(ActorEvent, frozen=True):
    subject: str
    level: int


class Hurt(ActorEvent, frozen=True):
    part: str | None
    damage: int
    critical: int = 1
    stopped_by: str | None = None
    unit: str = ""  # what the damage is counted in, if not points


class Bled(ActorEvent, frozen=True):
    damage: int


class Suffered(ActorEvent, frozen=True):
    mishap: Mishap


class Fell(ActorEvent, frozen=True):
    dying: bool


class Died(ActorEvent, frozen=True):
    pass


class Woke(ActorEvent, frozen=True):
    pass


class Handled(ActorEvent, frozen=True):
    act: Literal[
        "take",
        "drop",
        "wield",
        "wear",
        "stow",
        "reload",
        "unload",
        "clear",
        "fit",
        "light",
        "douse",
        "plant",
        "clean",
        "fumble",
        "seize",
    ]
    item: str
    count: int = 1


class Treated(ActorEvent, frozen=True):
    patient: Entity
    passed: bool
    stanched: bool = False
    healed: int = 0


class Did(ActorEvent, frozen=True):
    """A `Special` action, in the ruleset's own words."""

    verb: str
    rest: str = ""


class Befell(ActorEvent, frozen=True):
    """Something that has come of an attack, in the ruleset's own words."""

    verb: str
    rest: str = ""
