"""A kind of generated place."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal, NamedTuple

from pydantic import Field

from wildlands.content.catalog import Content
from wildlands.content.fields import ONE_OR_MORE, Chance, Definition, Fields, Name, Span, Text, Weight, ref
from wildlands.content.kinds.gear import GearId
from wildlands.content.kinds.generated.rooms import LootId, Room, Tiles, must_be_open
from wildlands.content.kinds.maps import Fixture, Tile, TileId
from wildlands.content.kinds.places import Growth
from wildlands.content.problems import Flaw, suggest

LayoutName = Literal["building", "streets", "compound", "cave", "mine", "ribbon", "hull"]
"""A layout algorithm.

- building: Corridors, with rooms along them. Its forms are `ring`, `wings`, `arcade`, `blocks` and `cloister`.
- streets: Rows of houses on a street. Its forms are `terraces` and `detached`.
- compound: Huts within a fence. Its forms are `round` and `square`.
- cave: Chambers and winding tunnels. Its form is `chambers`.
- mine: Long drifts, and workings beside them. Its forms are `ragged`, `lined` and `station`.
- ribbon: Houses along a winding course. Its forms are `river`, `road` and `platforms`.
- hull: A curved shell with bulkheads. Its forms are `ship` and `disc`.
"""
Cycle = Literal["open", "locked_way", "locked_goal", "hidden_way"]
"""What shuts the two ways to the objective.

- open: Neither way is shut.
- locked_way: The front way is locked.
- locked_goal: Both ways are locked, with one key.
- hidden_way: The back way has a hidden door.
"""
FixtureId = Annotated[str, ref("fixture")]


class LayoutTerms(NamedTuple):
    """What a layout algorithm offers to the data, and asks of it."""

    forms: tuple[str, ...]
    stacks: bool  # It can draw a floor above or below the ground.


LAYOUTS: dict[LayoutName, LayoutTerms] = {
    "building": LayoutTerms(("ring", "wings", "arcade", "blocks", "cloister"), stacks=True),
    "streets": LayoutTerms(("terraces", "detached"), stacks=False),
    "compound": LayoutTerms(("round", "square"), stacks=False),
    "cave": LayoutTerms(("chambers",), stacks=True),
    "mine": LayoutTerms(("ragged", "lined", "station"), stacks=True),
    "ribbon": LayoutTerms(("river", "road", "platforms"), stacks=False),
    "hull": LayoutTerms(("ship", "disc"), stacks=True),
}
_LIMITS = {"width": (44, 120), "height": (30, 80), "floors": (1, 5), "room_size": (4, 16)}


class Materials(Fields):
    """The tiles that a layout is drawn with. Where a list is allowed, each building takes one from it."""

    ground: TileId
    """The land outside."""
    wall: Tiles
    """Outer walls, and the face of the rock underground."""
    floor: Tiles
    """The floors of rooms."""
    partition: TileId | None = None
    """Inner walls. Without it they are like the outer ones."""
    passage: TileId | None = None
    """Corridors, streets, tunnels and walkways. Without it they are like the first `floor`."""
    yard: TileId | None = None
    """Yards, pavements and decks. Without it they are like `ground`."""
    track: TileId | None = None
    """The trodden way to the front entrance and across yards."""
    line: TileId | None = None
    """What runs down the middle of a street, road or drift, such as paint or rails."""
    prop: TileId | None = None
    """The posts along a pavement or a drift, and the pillars in a stope."""
    fence: TileId | None = None
    """A compound's outer wall. Without it, it is like the first `wall`."""
    shallows: TileId | None = None
    """The edge of a river or the sea, a compound's ditch, and a cave's stream."""
    water: TileId | None = None
    """The depths of a river or the sea."""
    fill: TileId | None = None
    """The depth of the rock, and what lies around a floor above or below the ground. Without it, the first `wall`."""
    door: TileId = Field("door", validate_default=True)
    """Doors."""
    barred_door: TileId = Field("barred_door", validate_default=True)
    """The door of a short cut, which opens only from its far side."""
    gap: TileId | None = None
    """What fills a back way into a yard. Without it, a `door`."""
    window: TileId | None = None
    """Windows, which are spaced along the outer walls of rooms."""
    lamp: TileId = Field("lamp_post", validate_default=True)
    """The light by the objective and by the front entrance."""
    stairs_on: TileId = Field("stairs_down", validate_default=True)
    """The way to the next floor."""
    stairs_back: TileId = Field("stairs_up", validate_default=True)
    """The way to the floor before."""

    def flaws(self, content: Content) -> Iterator[Flaw]:
        """Reports floors that are solid, walls that are not, and a door or a lamp that would not work."""
        for key in ("ground", "passage", "yard", "track", "line", "shallows", "gap", "stairs_on", "stairs_back"):
            yield from must_be_open(content, key, (getattr(self, key),))
        yield from must_be_open(content, "floor", self.floor)
        barriers = [("wall", id) for id in self.wall]
        barriers += [(key, getattr(self, key)) for key in ("partition", "fence", "fill")]
        for key, id in barriers:
            if id and content[Tile][id].passable:
                yield Flaw((key,), f"'{id}' can be walked through. Name a solid tile.")
        if not content[Tile][self.door].passable:
            yield Flaw(("door",), f"'{self.door}' cannot be passed. Name an open tile, or one with `opens_to`.")
        if not content[Tile][self.barred_door].barred:
            yield Flaw(("barred_door",), f"'{self.barred_door}' is not barred. Name a tile with `barred = true`.")
        if content[Tile][self.lamp].light < 3:
            yield Flaw(("lamp",), f"'{self.lamp}' is too dim to guard by. Name a tile with a `light` of 3 or more.")


class PlanOdds(Fields):
    """What a floor's plan may hold. Each floor draws its own."""

    cycles: Annotated[dict[Cycle, Weight], Field(min_length=1)] = Field(
        default={"open": 2.0, "locked_way": 2.0, "locked_goal": 1.0, "hidden_way": 1.0}
    )
    """What shuts the two ways to the objective, by weight."""
    ways_in: Span = (2, 3)
    """The entrances from outside. There are never fewer than the two ways need."""
    loops: Span = (2, 4)
    """Extra doors and passages, which make loops for flanking."""
    short_cut: Chance = 0.6
    """The chance of a barred door that opens only from its far side."""
    vault: Chance = 0.5
    """The chance of a locked side room with a reward, whose key lies elsewhere."""
    risk: Chance = 0.5
    """The chance of a side room with a reward, and a guard above the place's level."""
    secret: Chance = 0.5
    """The chance of a side room with a reward, behind a hidden way."""


class Generator(Definition):
    """A kind of place, from which any number of different places can be made."""

    kind: ClassVar[str] = "generator"
    name: Name
    """What such a place is called."""
    description: Text
    """What a visitor finds there."""
    layout: LayoutName
    """The algorithm that draws it."""
    forms: Annotated[tuple[str, ...], ONE_OR_MORE] = ()
    """The forms of that algorithm that it may take. Without any, it may take them all."""
    tags: Annotated[tuple[Name, ...], ONE_OR_MORE] = ()
    """Words by which pieces can suit it, besides its id."""
    width: Span = (56, 66)
    """The width of its maps, from 44 to 120."""
    height: Span = (36, 42)
    """The height of its maps, from 30 to 80."""
    floors: Span = (1, 1)
    """How many floors it has, from 1 to 5."""
    further: Annotated[str, ref("generator")] | None = None
    """The generator of every floor after the first. Without it, they are of this kind."""
    light: Literal["day", "dusk", "night"] | None = None
    """Its light at any hour, for a place under a roof.

    - day: It is always bright.
    - dusk: It is always dim.
    - night: It is always dark.
    """
    room_size: Span = (5, 9)
    """The side of a room, from 4 to 16."""
    tiles: Materials
    """The tiles that it is built of."""
    growth: tuple[Growth, ...] = ()
    """What grows outside, as for a land."""
    weathering: tuple[Growth, ...] = ()
    """Patches laid inside, such as moss or flood water. An open tile replaces only open ones, and a solid one solid."""
    rooms: Annotated[dict[Annotated[str, ref("room")], Weight], Field(min_length=1)]
    """The purposes that its areas may have, by weight."""
    piece_count: Span = (3, 5)
    """How many drawn pieces a floor has, if they fit."""
    plan: PlanOdds = Field(default_factory=PlanOdds)
    """The odds of each part of a floor's plan."""
    locks: tuple[FixtureId, FixtureId] = Field(("brass_lock", "iron_lock"), validate_default=True)
    """The locked door on the way to the objective, and that of a vault. Each is a fixture with a `tile` and a `key`."""
    hidden_door: FixtureId = Field("loose_boards", validate_default=True)
    """The fixture that closes a hidden way. It needs a `tile`."""
    garrisons: Annotated[dict[Annotated[str, ref("garrison")], Weight], Field(min_length=1)]
    """Who may hold it, by weight."""
    prize: LootId
    """What lies at the objective of the last floor."""
    rewards: Annotated[tuple[LootId, ...], Field(min_length=1), ONE_OR_MORE]
    """What a vault, a risk or a secret may hold."""
    token: GearId = Field("ledger", validate_default=True)
    """What is to be stolen, when the last floor is written as a scenario."""
    story_only: bool = False
    """It is made only for the sites that name it. It is never a delve, a lair, a ruin or a Skirmish map."""

    @property
    def doors(self) -> tuple[str, ...]:
        """The fixtures with which it closes ways."""
        return (*self.locks, self.hidden_door)

    def audit(self, content: Content) -> Iterator[Flaw]:
        """Reports what would keep the layout from being drawn, or the plan from working."""
        yield from (flaw.under(("tiles",)) for flaw in self.tiles.flaws(content))
        yield from self._audit_layout(content)
        yield from self._audit_doors(content)
        for key, (least, most) in _LIMITS.items():
            low, high = getattr(self, key)
            if low < least or high > most:
                yield Flaw((key,), f"must be from {least} to {most}.")
        if not any(content[Room][id].area == "room" for id in self.rooms):
            yield Flaw(("rooms",), 'none of these is for a room. Add one whose `area` is "room".')

    def _audit_layout(self, content: Content) -> Iterator[Flaw]:
        known = LAYOUTS[self.layout].forms
        for form in self.forms:
            if form not in known:
                yield Flaw(("forms",), f"'{form}' is not a form of the {self.layout} layout. {suggest(form, known)}")
        if {"river", "platforms"}.intersection(self.forms or known) and not self.tiles.water:
            yield Flaw(("tiles",), 'a river needs `water`, as platforms do. Add it, or write `forms = "road"`.')
        further = content[Generator][self.further or self.id]
        if self.floors[1] > 1 and not LAYOUTS[further.layout].stacks:
            stacking = ", ".join(name for name, terms in LAYOUTS.items() if terms.stacks)
            message = f"a {further.layout} layout has one floor. Set `further` to a generator of: {stacking}."
            yield Flaw(("floors",), message)

    def _audit_doors(self, content: Content) -> Iterator[Flaw]:
        doors = [("locks", id) for id in self.locks]
        doors.append(("hidden_door", self.hidden_door))
        for key, id in doors:
            fixture = content[Fixture][id]
            if not fixture.tile or content[Tile][fixture.tile].passable:
                yield Flaw((key,), f"'{id}' would not close a way. Give it a solid `tile` that has no `opens_to`.")
            if key == "locks" and not fixture.key:
                yield Flaw((key,), f"'{id}' has no `key`. Give it one.")
