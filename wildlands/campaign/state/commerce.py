"""What is remembered of markets, caravans, shops and contracts."""

from typing import Literal

from msgspec import Struct

from wildlands.core.grid.points import Point


class Caravan(Struct):
    """Goods on their way from one town to another."""

    id: int
    origin: str
    destination: str
    goods: dict[str, int]
    due: int  # when it reaches its next cell, in seconds
    left: int = 0  # when it set off
    step: int = 0  # along its route
    escorted: bool = False  # then it is wherever the party is


class Lair(Struct):
    """A band that has settled on a road."""

    cell: Point
    band: str
    chief: str
    until: int  # the day that it moves on
    taken: list[Caravan] = []
    known: bool = False  # it is on the party's map
    met: bool = False


class Economy(Struct):
    """The trade between towns, which goes on whatever the party does."""

    day: int  # the next to be worked out, counted from 0
    stock: dict[str, dict[str, float]]  # loads, by town and good
    caravans: list[Caravan] = []
    lairs: list[Lair] = []
    sent: int = 0  # caravans so far, which gives the next its id
    bias: dict[str, dict[str, float]] = {}  # what this year multiplies prices by, by town and good
    war_bias: dict[str, dict[str, float]] = {}  # and what the war does
    war_day: int = 0  # the day that `war_bias` was worked out for


class Contract(Struct):
    """A piece of paid work from a town's board."""

    kind: Literal["escort", "bounty", "recovery", "smuggling"]
    town: str
    goal: str  # a town, or what a lair's surroundings are called
    cell: Point
    subject: str
    pay: int
    due: int  # a day
    caravan: Caravan | None = None
    met: bool = False  # only the pay is left to collect


class Visit(Struct):
    """The caravan that the party has stopped. This is a copy, as it would be after a save: match it by id."""

    caravan: Caravan
    cart: int  # an entity, as is the master
    at: Point
    master: int


class Commerce(Struct):
    """The economy, and the party's dealings with it."""

    economy: Economy | None = None  # None until `Run` sets it going
    contracts: list[Contract] = []
    smuggled: dict[str, int] = {}  # the day that each town last had a packet to send
    visit: Visit | None = None
    bought: dict[str, dict[str, int]] = {}  # from each shop, since it was stocked
    stocked: dict[str, int] = {}  # the day that each shop was stocked
    winnings: dict[str, tuple[int, int]] = {}  # by gambler: the day that their purse was filled, and the sum won since
