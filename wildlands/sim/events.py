"""What happened. The log, animation, reports and tests all read these, and none of them holds a sentence."""

from typing import Literal

from msgspec import Struct

from wildlands.content.kinds.gear import Mode
from wildlands.content.kinds.people import Stance
from wildlands.content.kinds.people.doctrines import CallKind
from wildlands.core.grid.points import Point
from wildlands.sim.commands import Task
from wildlands.sim.components import Entity

Result = Literal["hit", "miss", "cover", "ducked", "wild", "spoiled", "jammed", "blocked", "dodged", "resisted"]
Mishap = (
    Literal["bleeding", "staggered", "floored", "disarmed", "edge", "held", "pinned", "dazed", "tired", "jammed"]
    | Literal["stunned", "winded", "pushed", "pulled", "opened", "turned", "slipped", "clotted", "cowed", "toppled"]
)
Spirit = Literal["shaken", "broken", "rallied", "yielded", "fled", "calmed", "misled", "recruited", "heartened"]
Advantage = Literal[
    "watching",
    "unaware",
    "flanked",
    "in the open",
    "from above",
    "ranged in",
    "aimed",
    "point blank",
    "lying",
    "feinted",
]
StruckWith = tuple[tuple[str, str], ...]  # the kind and the id of each entry that an attack was made with


class Event(Struct, frozen=True):
    """Something that has happened."""


class FightBegan(Event, frozen=True):
    """Play has gone into rounds."""


class FightEnded(Event, frozen=True):
    """Nobody knows of an enemy any more."""


class RoundBegan(Event, frozen=True):
    """A new round of a fight has begun."""

    round: int


class WentOff(Event, frozen=True):
    """A grenade, a mine or a flare has gone off."""

    item: str
    point: Point
    area: tuple[Point, ...]
    violent: bool


class Wore(Event, frozen=True):
    """A tile has been worn to its next stage."""

    point: Point
    tile: str
    stage: str


class Broke(Event, frozen=True):
    """A tile has been destroyed, and its wreck is in its place."""

    point: Point
    tile: str
    by: Entity | None


class Ignited(Event, frozen=True):
    """Someone, or something, has put a flame to an area."""

    by: Entity
    area: tuple[Point, ...]
    lit: tuple[Point, ...]  # the tiles of it that took


class Doused(Event, frozen=True):
    """So many tiles of flame have been put out, around a point."""

    point: Point
    count: int


class Burnt(Event, frozen=True):
    """So many tiles have burnt away."""

    count: int


class Happened(Event, frozen=True):
    """The scripted event at this position has happened. What it does follows in events of its own."""

    position: int


class Foretold(Event, frozen=True):
    """A scripted event will happen in so many rounds."""

    name: str
    rounds: int


class Told(Event, frozen=True):
    """A scripted event has a line for the player, which someone may be calling out."""

    words: str
    speaker: str = ""


class ActorEvent(Event, frozen=True):
    """Something done by one actor, or to one. The player learns of it if they can see that actor."""

    actor: Entity


class Moved(ActorEvent, frozen=True):
    """The actor has gone from one tile to another."""

    start: Point
    end: Point


class Clambered(ActorEvent, frozen=True):
    """The actor has vaulted a tile, or gone up onto one, or down from one."""

    how: Literal["vaulted", "climbed", "descended", "dropped"]
    tile: str  # its name


class WorkedDoor(ActorEvent, frozen=True):
    """The actor has opened or shut a door."""

    opened: bool


class TookStance(ActorEvent, frozen=True):
    """The actor has stood up, crouched or lain down."""

    stance: Stance


class Noticed(ActorEvent, frozen=True):
    """The actor has found out exactly where an enemy is."""

    other: Entity
    behind: bool = False  # so it was by Awareness


class Heard(ActorEvent, frozen=True):
    """The actor has heard an enemy, somewhere near this point."""

    point: Point


class Said(ActorEvent, frozen=True):
    """The actor has said one of their lines."""

    words: str


class Attacked(ActorEvent, frozen=True):
    """The actor has made an attack. Any harm follows in events of its own."""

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
    struck_with: StruckWith = ()
    advantages: tuple[Advantage, ...] = ()  # of a hit: what helped it land


class Strayed(ActorEvent, frozen=True):
    """The actor is caught by a round that was not meant for them."""


class Sprayed(ActorEvent, frozen=True):
    """The actor has laid down suppressing fire."""

    point: Point
    radius: int


class AttackedTile(ActorEvent, frozen=True):
    """The actor has shot or struck at a tile. Any wear and harm follow in events of their own."""

    point: Point
    tile: str | None  # None for a blind shot
    manner: Literal["shot", "blow", "kick"]
    chance: float
    passed: bool


class Threw(ActorEvent, frozen=True):
    """The actor has thrown a grenade or a flare."""

    item: str
    point: Point
    true: bool  # whether it landed where it was meant to


class Watched(ActorEvent, frozen=True):
    """The actor has begun to watch an arc."""


class Shouted(ActorEvent, frozen=True):
    """The actor has told their friends of an enemy."""


class Called(ActorEvent, frozen=True):
    """The actor has given out a plan, with one of their doctrine's calls for it."""

    doctrine: str
    plan: CallKind
    number: int


class Stirred(ActorEvent, frozen=True):
    """Something has made the actor uneasy."""

    cause: Literal["glimpse", "darkness", "body", "waking"]


class TossedStone(ActorEvent, frozen=True):
    """The actor has thrown a stone."""

    point: Point


class HeardStone(ActorEvent, frozen=True):
    """The actor has heard a stone land."""

    fooled: bool


class MovedBody(ActorEvent, frozen=True):
    """The actor has done something with someone who is dead or down."""

    body: Entity
    act: Literal["take", "pull", "leave", "hide"]


class TendedLamp(ActorEvent, frozen=True):
    """The actor has lit a lamp, or put one out."""

    lit: bool


class Peeked(ActorEvent, frozen=True):
    """The actor has looked through a shut door, and seen so many people."""

    people: int


class Operated(ActorEvent, frozen=True):
    """The actor has tried a task at a security terminal."""

    task: Task
    chance: float
    passed: bool
    dice: tuple[int, ...]
    need: int


class Switched(ActorEvent, frozen=True):
    """The actor has worked their own side's alarm or terminal."""

    act: Literal["ring", "dead alarm", "on"]


class UsedFixture(ActorEvent, frozen=True):
    """The actor has used a fixture. What it does follows in events of its own."""

    name: str


class AlarmRaised(Event, frozen=True):
    """A device has called its whole garrison. Everyone on the map hears it."""

    device: str
    point: Point


class FoundMine(ActorEvent, frozen=True):
    """The actor has seen a mine before treading on it."""


class Urged(ActorEvent, frozen=True):
    """The actor has tried a ploy on someone."""

    target: Entity
    verb: str
    stat: str
    chance: float
    passed: bool


class Wavered(ActorEvent, frozen=True):
    """The actor's will to fight has changed."""

    spirit: Spirit


class Freed(ActorEvent, frozen=True):
    """The actor was a captive, and has been cut loose."""


class Familiar(ActorEvent, frozen=True):
    """The actor has grown more familiar with a gun or a style."""

    subject: str
    level: int


class Hurt(ActorEvent, frozen=True):
    """The actor has been hit."""

    part: str | None
    damage: int
    critical: int = 1
    stopped_by: str | None = None
    unit: str = ""  # what the damage is counted in, if not points


class Bled(ActorEvent, frozen=True):
    """The actor has lost blood."""

    damage: int


class Suffered(ActorEvent, frozen=True):
    """Something other than damage has happened to the actor."""

    mishap: Mishap


class Fell(ActorEvent, frozen=True):
    """The actor is down."""

    dying: bool


class Died(ActorEvent, frozen=True):
    """The actor is dead."""

    was_up: bool = False  # they died at once, without going down first


class Woke(ActorEvent, frozen=True):
    """The actor was down, and has come round."""


class Handled(ActorEvent, frozen=True):
    """The actor has done something with an item."""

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
        "wake",
        "seize",
        "dose",
    ]
    item: str
    count: int = 1


class Treated(ActorEvent, frozen=True):
    """The actor has given first aid."""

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


class Afflicted(ActorEvent, frozen=True):
    """An effect is about to hurt the actor. The harm follows in events of its own."""

    cause: str
    by: Entity | None = None


class Resisted(ActorEvent, frozen=True):
    """The actor has shrugged an effect off."""

    cause: str


class Healed(ActorEvent, frozen=True):
    """An effect has restored some of the actor's HP."""

    cause: str
    amount: int


class Appeared(ActorEvent, frozen=True):
    """An effect has brought the actor onto the map."""

    cause: str


class Arrived(ActorEvent, frozen=True):
    """The actor has come onto the map in a wave."""


class StatusBegan(ActorEvent, frozen=True):
    """The actor has a status, or another dose of it."""

    status: str
    stacks: int = 1


class StatusEnded(ActorEvent, frozen=True):
    """The actor no longer has a status."""

    status: str


class PhaseBegan(ActorEvent, frozen=True):
    """The actor is a boss, and their second phase has begun."""

    phase: str


class UsedAbility(ActorEvent, frozen=True):
    """The actor has used an ability. What it does follows in events of its own."""

    ability: str
    target: Entity | None
    tiles: tuple[Point, ...]
    chance: float  # of its check
    passed: bool


class WoundUp(ActorEvent, frozen=True):
    """The actor has marked these tiles, and the ability will land on them next turn."""

    ability: str
    tiles: tuple[Point, ...]


class Interrupted(ActorEvent, frozen=True):
    """What the actor had wound up will not land."""

    ability: str
