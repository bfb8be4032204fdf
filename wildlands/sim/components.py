"""What entities are made of, under every ruleset. Plain data, saved field for field."""

from typing import ClassVar, Literal

from msgspec import Struct

from wildlands.content.fields import Rgb
from wildlands.content.kinds.arts import Hold
from wildlands.content.kinds.gear import Build
from wildlands.content.kinds.people import Stance
from wildlands.content.kinds.people.doctrines import SquadPlan
from wildlands.content.kinds.scenario import Daylight, GoalKind
from wildlands.core.grid.points import Ints, Mask, Point
from wildlands.core.impact import NEW_CONDITION
from wildlands.sim.caching import Cache, Watched

Entity = int
State = Literal["up", "down", "dead", "yielded", "gone", "bound"]
Alertness = Literal["asleep", "unaware", "suspicious", "searching", "alert"]
SquadRole = Literal[
    "free",
    "cover",
    "flank",
    "lurk",
    "assemble",
    "circle",
    "bomb",
    "storm",
    "retire",
    "search",
    "follow",
    "tend",
    "loot",
]
ErrandKind = Literal["look", "relight", "switch on"]
OrderKind = Literal["follow", "hold", "hide", "target"]
DeviceState = Literal["on", "off", "looped", "turned", "found dead"]  # the last is an alarm that a guard has tried


class Component(Watched):
    """One part of an entity. Changing it empties that entity's cache."""

    stored_as: ClassVar[str]  # its name in a save, which must never change, whatever the class is called


class Volatile(Component):
    """A component that changes at nearly every step. It is not watched, so no cached figure may depend on it."""

    __setattr__ = Struct.__setattr__  # type: ignore[assignment]

    def report_to(self, cache: Cache) -> None:
        """Does nothing."""


class Position(Volatile):
    """Where an entity is. Only `World.move` changes it."""

    stored_as = "Position"

    point: Point


class Identity(Component):
    """What an entity is called, and how it is drawn."""

    stored_as = "Identity"
    name: str
    glyph: str
    color: Rgb | None = None
    description: str = ""
    says: tuple[str, ...] = ()
    proper: bool = False  # a name that takes no "the"
    template: str = ""  # or fixture: the id that stories know it by


class Label(Component):
    """How the player tells one enemy from the rest. No rule depends on it."""

    stored_as = "Label"

    tag: str  # a capital letter, with a number after it once the letters have run out
    name: str  # in full, such as "bandit B"


class Actor(Component):
    """Someone who takes turns."""

    stored_as = "Actor"
    unwatched = ("facing",)
    alternating = "stance"
    side: str
    ai: str
    controlled: bool = False  # by the player
    state: State = "up"
    stance: Stance = "standing"
    facing: int = 0  # an octant


class ActionPoints(Volatile):
    """What is left of a turn. STEN uses only points; other rulesets also count whole actions."""

    stored_as = "Budget"

    points: int = 0
    actions: int = 0
    reserve: int = 0  # points that walking will not spend
    watch: Point | None = None  # the direction of a watched arc, until their next turn
    docked: int = 0  # points lost from their next turn, under rules that have no statuses
    glide: int = 0  # steps that cost nothing and draw no reaction
    holds_fire: bool = False
    steps: int = 0  # taken in this turn of a fight


class Grip(Component):
    """One end of a grapple. The other fighter has one too."""

    stored_as = "Grip"

    other: Entity
    hold: Hold


class Contact(Struct):
    """What someone knows of one enemy."""

    point: Point
    round: int
    seen: bool = False  # in view now
    exact: bool = True  # false for a rough place, judged from a sound
    stance: Stance = "standing"


class Awareness(Volatile):
    """How alert someone is, and what they know of their enemies."""

    stored_as = "Mind"
    alertness: Alertness = "unaware"
    contacts: dict[Entity, Contact] = {}
    glances: dict[Entity, float] = {}  # for each enemy, the best chance to notice them that has failed this round
    lead: Point | None = None  # somewhere to look into, with no enemy to connect it to
    mourned: list[Entity] = []  # the friends whom they know to be out of the fight
    exposed_until: int = 0  # the last round in which their muzzle flash shows them in the dark
    uneasy_until: int = 0  # the round when, with no contact left, they calm down
    stones_heard: int = 0


class Morale(Component):
    """How near someone is to breaking."""

    stored_as = "Nerve"
    stress: int = 0
    broken: bool = False
    heard: dict[str, int] = {}  # the round in which each ploy was last tried on them


class UnderFire(Volatile):
    """The spot on which someone has fired or been fired on, and how many turns they have begun there since."""

    stored_as = "UnderFire"

    point: Point
    rounds: int = 0

    def covers(self, point: Point) -> bool:
        """Whether a tile is part of the spot. A step to the next tile does not shake off the enemy's aim."""
        return abs(point[0] - self.point[0]) <= 1 and abs(point[1] - self.point[1]) <= 1

    def covers_each(self, xs: Ints, ys: Ints) -> Mask:
        """`covers`, for many tiles."""
        return (abs(xs - self.point[0]) <= 1) & (abs(ys - self.point[1]) <= 1)


class Orders(Struct, frozen=True):
    """A squad's plan for one round, and one member's part in it."""

    round: int
    plan: SquadPlan
    since: int  # the round in which the plan began
    still_for: int  # rounds for which the enemy has kept to the same ground
    leader: Entity
    target: Point  # where the enemy whom it is about is thought to be
    front: Point  # a tile toward which that enemy is thought to be looking
    role: SquadRole
    goal: Point | None = None


class AiMemory(Volatile):
    """The AI's memory."""

    stored_as = "Intent"

    post: Point
    path: list[Point] = []
    planned: tuple[int, ...] = ()  # the round, and what they knew, when the path was chosen
    idle: int = 0  # turns since they last made a fair attack
    patrol: list[Point] = []  # the next waypoint comes first
    dug_in: tuple[Point, int] | None = None  # where their nearest enemy is in good cover, and since which round
    orders: Orders | None = None
    called: dict[str, int] = {}  # the round in which they last gave out each plan
    has_retreated: bool = False
    fires_first: bool = False  # the path is to be walked after attacking, and not before


class Hero(Component):
    """The one whose run it is."""

    stored_as = "Hero"


class Follower(Component):
    """Goes with the hero. In a fight the player gives their orders, if they are `commanded`."""

    stored_as = "Follower"

    commanded: bool = True


class Leading(Volatile):
    """The one whom the rest of the party keeps up with."""

    stored_as = "Leading"

    trail: list[Point]  # the tiles that they last trod on


class StandingOrder(Component):
    """What one of the party has been told to do, whenever they act by themselves."""

    stored_as = "StandingOrder"

    kind: OrderKind
    post: Point | None = None  # where to hold, or hide
    toward: Point | None = None  # what to watch from the post, in ambush
    target: Entity | None = None


class Threshold(Component):
    """The least chance to hit on which someone reacts, if the player has chosen one for them."""

    stored_as = "Threshold"

    percent: int


class Resident(Component):
    """Someone who lives in a town, and keeps its hours."""

    stored_as = "Resident"
    work: Point  # where they are by day


class Visitor(Component):
    """Only passing through: not here when the party comes back."""

    stored_as = "Visitor"


class PlacedFixture(Component):
    """A fixture: a lock, a terminal or the like."""

    stored_as = "Fitting"

    loot: str | None = None
    used: int = 0  # how many times its `on_use` has been
    wrecked: bool = False


class Wired(Component):
    """A fixture that is a security terminal, or hangs on one."""

    stored_as = "Wired"

    side: str
    facing: int  # the octant in the middle of its sweep
    state: DeviceState = "on"
    gun: Entity | None = None  # of a turret
    open_to: list[str] = []  # the sides that have hacked into a terminal
    ringing_until: int = 0  # the last round of its side's alarm
    reported: list[Entity] = []  # the bodies that a camera has raised the alarm over


class Errand(Component):
    """Something that a calm guard has gone to see to."""

    stored_as = "Errand"

    kind: ErrandKind
    point: Point
    until: int  # the last round that they will spend on it


class DarkLamp(Component):
    """A lamp that someone of this side has put out, and that others will miss."""

    stored_as = "DarkLamp"

    point: Point
    side: str


class Dragging(Component):
    """Someone who has hold of a body."""

    stored_as = "Dragging"

    body: Entity


class Hidden(Component):
    """A body that has been pushed into brush or water."""

    stored_as = "Hidden"


class Peeking(Component):
    """Someone who has an eye to a shut door."""

    stored_as = "Peeking"

    door: Point


class Dying(Component):
    """Someone who will be dead in so many rounds, unless they get first aid."""

    stored_as = "Dying"
    rounds: int


class Spotted(Component):
    """A heap or a body that the player has seen, and so remembers."""

    stored_as = "Spotted"


class Discarded(Component):
    """A heap of nothing but what the party chose to drop. Exploring passes it by."""

    stored_as = "Discarded"


class Flare(Component):
    """A light on the ground."""

    stored_as = "Flare"
    radius: int
    rounds: int | None = None  # None for a fire that is kept up


class Cloud(Component):
    """Smoke, or something else that hangs in the air."""

    stored_as = "Cloud"
    points: list[Point]
    rounds: int
    kind: str = "smoke"  # the id of its entry


class Fire(Volatile):
    """All the flames on a map."""

    stored_as = "Fire"

    rounds: bytes  # for each tile in reading order, how long it still has to burn
    by: Entity | None = None  # who last set light to anything


class Fuse(Component):
    """Goes off when its owner's turn has come round this many times."""

    stored_as = "Fuse"

    supply: str
    owner: Entity
    rounds: int


class Mine(Component):
    """A bomb that goes off when it is trodden on."""

    stored_as = "Mine"
    supply: str
    owner: Entity
    known_to: list[str]  # sides
    missed_by: list[Entity] = []


class ActiveStatus(Watched):
    """One status that someone has."""

    id: str
    rounds: int | None  # of their turns still to last through; None until it is cured
    stacks: int = 1
    parts: list[int] = []  # for one that bleeds, the body part of each stack


class Statuses(Component):
    """Someone's statuses. Only those who have any have this."""

    stored_as = "Statuses"

    active: list[ActiveStatus] = []


class AbilityUses(Component):
    """What limits someone's abilities, by their ids."""

    stored_as = "AbilityUses"

    cooldowns: dict[str, int] = {}  # turns still to begin
    spent: dict[str, int] = {}  # charges used in this fight
    ap_gained: int = 0  # from effects, since their turn began


class WindUp(Component):
    """An ability that will land on these tiles as its user's next turn begins."""

    stored_as = "WindUp"

    ability: str
    origin: Point  # where they must still be standing
    aim: Point
    tiles: list[Point]


class Wear(Component):
    """The harm that one tile has taken."""

    stored_as = "Wear"

    point: Point
    tile: str
    taken: int


class DoorBar(Component):
    """The bar across one door."""

    stored_as = "DoorBar"

    point: Point
    inside: Point  # the direction, from the door, of the side that it can be lifted from


class Goal(Component):
    """An objective."""

    stored_as = "Goal"

    kind: GoalKind
    side: str
    zone: list[Point]
    subjects: list[Entity] = []  # whom to rescue or escort
    item: str | None = None  # what to steal
    rounds: int = 0  # still to hold for
    overrun: int = 0  # rounds in a row that only enemies have stood there


class Script(Component):
    """How a scenario's scripted events stand. Each is known by its position among them."""

    stored_as = "Script"

    waiting: list[int]  # for their cues
    due: dict[int, int]  # the round in which each will next happen
    counts: dict[int, int] = {}  # how often each has happened
    warned: dict[int, int] = {}  # the round that each was last foretold for
    winner: str | None = None
    losers: list[str] = []
    reason: str = ""  # for the win or the loss


class Item(Watched):
    """One thing, or one stack of ammunition or supplies. It is a value in a `Kit`, not an entity."""

    kind: str
    id: str
    count: int = 1
    condition: int = NEW_CONDITION
    rounds: list[str] = []  # the loads in a gun; the last is fired first
    equipped: bool = False
    fittings: list[str] = []
    fouling: float = 0.0  # wear not yet turned into lost condition
    jammed: bool = False
    set_up: bool = False
    make: str = ""
    traits: tuple[str, ...] = ()
    caliber: str = ""  # that a gun has been rechambered for

    @property
    def build(self) -> Build:
        """Its model and all its parts, as a value."""
        return Build(self.kind, self.id, self.make, self.traits, tuple(self.fittings), self.caliber)


class Kit(Component):
    """What a character carries, or what lies in a heap."""

    stored_as = "Kit"

    items: list[Item] = []


class TreasureDue(Component):
    """A person or a cache that has just been made, and to which the campaign has yet to deal a treasure."""

    stored_as = "TreasureDue"

    loot: str | None = None  # a cache's table


class OwnTreasure(Component):
    """What the campaign dealt to someone. It is theirs to take away, as their template's gear is."""

    stored_as = "OwnTreasure"

    items: dict[str, int]


class Clock(Struct):
    """Whose turn it is. In a fight play goes in rounds; out of one, the others keep pace with the player."""

    round: int = 1
    order: list[Entity] = []
    turn: int = 0
    fighting: bool = False
    ticks: int = 0  # AP spent at peace since the round began
    paused: list[Entity] = []  # those who have begun their turn in this round, and put the rest of it off


class Wind(Struct, frozen=True):
    """What drives fire and clouds."""

    to: int  # the octant that it blows toward
    strong: bool = False


class Setting(Struct):
    """What holds over a whole map."""

    name: str
    enemies: dict[str, list[str]]  # for each side, the sides that it fights
    staged: bool = False  # a scenario: always in rounds, with nowhere to go
    entrance: Point = (0, 0)
    time: Daylight = "day"
    rain: bool = False
    wind: Wind | None = None


COMPONENTS: tuple[type[Component], ...] = tuple(
    kind for kind in (*Component.__subclasses__(), *Volatile.__subclasses__()) if kind is not Volatile
)
