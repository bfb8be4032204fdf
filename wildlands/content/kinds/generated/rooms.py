"""What an area of a generated place is used for, and how it is furnished."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from wildlands.content.catalog import Content
from wildlands.content.checks.ignored import ignored
from wildlands.content.fields import ONE_OR_MORE, Chance, Definition, Fields, Name, Positive, Span, ref
from wildlands.content.kinds.maps import Tile, TileId
from wildlands.content.problems import Flaw

AreaKind = Literal["room", "yard", "passage", "outside"]
"""A kind of area in a layout.

- room: A room, or a chamber underground.
- yard: A yard, a deck, a hold or a court.
- passage: A corridor, a street or a drift.
- outside: The land around the place.
"""
RoomUse = Literal["objective", "reward", "quarters"]
"""What the plan may want a room for.

- objective: It holds the prize, or the stairs onward. A room with only this use is kept for that.
- reward: It is a vault, a risk or a secret.
- quarters: The reserve rests in it.
"""
LootId = Annotated[str, ref("loot")]
Tiles = Annotated[tuple[TileId, ...], Field(min_length=1), ONE_OR_MORE]
Side = Annotated[int, Field(ge=1, le=20)]


def must_be_open(content: Content, key: str, tiles: tuple[str | None, ...]) -> Iterator[Flaw]:
    """Reports each of these tiles that cannot be stood on."""
    for id in tiles:
        if id and content[Tile][id].solid:
            yield Flaw((key,), f"'{id}' is solid. Name a tile that can be walked on.")


class Furniture(Fields):
    """One rule for furnishing an area. An item is left out if it would block a way."""

    tile: Tiles
    """The tile of each item. With a list, one is drawn for each item."""
    at: Literal["wall", "corner", "centre", "rows", "scatter", "patch", "door", "moored"] = "scatter"
    """How the items are arranged.

    - wall: In line along one wall, and then along the next.
    - corner: In corners.
    - centre: As near to the middle as they fit.
    - rows: In a grid, with aisles.
    - scatter: Anywhere.
    - patch: As blobs.
    - door: As cover that faces a door.
    - moored: In the generator's `water`, alongside the area.
    """
    size: tuple[Side, Side] = (1, 1)
    """An item's length and depth. A patch has that many tiles, in no fixed shape."""
    count: Span = (1, 1)
    """How many items there are."""
    per: Positive | None = None
    """One item for this many tiles of the area, in place of `count`."""
    gap: Annotated[int, Field(ge=0, le=10)] = 1
    """The free tiles between two of these items."""
    rim: TileId | None = None
    """An open tile that is laid around each item, such as a mat around a table."""
    ladder: TileId | None = None
    """A tile with `ladder`, which is put beside each item. A `raised` item needs one."""

    def flaws(self, content: Content) -> Iterator[Flaw]:
        """Reports a rim that would wall the item in, and high ground with no way up."""
        has_ladder = self.ladder and content[Tile][self.ladder].ladder and self.at not in ("patch", "moored")
        for id in self.tile:
            if content[Tile][id].raised and content[Tile][id].passable and not has_ladder:
                yield Flaw(("tile",), f"'{id}' is raised. Add `ladder = \"ladder\"`, and do not make it a patch.")
        yield from must_be_open(content, "rim", (self.rim,))


class Room(Definition):
    """A purpose that an area can be given: a barracks, a vegetable plot, a flooded gallery."""

    kind: ClassVar[str] = "room"
    name: Name
    """What the area is called."""
    area: AreaKind = "room"
    """The kind of area that it can be given to."""
    tiles: Span = (0, 10_000)
    """The least and the most tiles of floor that suit it."""
    most: Positive | None = None
    """The most of these on one floor, while any other purpose suits."""
    uses: Annotated[tuple[RoomUse, ...], ONE_OR_MORE] = ()
    """What the plan prefers it for."""
    floor: TileId | None = None
    """Its floor, in place of the generator's."""
    furniture: tuple[Furniture, ...] = ()
    """The rules that furnish it, in order."""
    loot: LootId | None = None
    """What a cache in it holds."""
    loot_chance: Chance = 0.3
    """The chance that it has that cache."""

    def audit(self, content: Content) -> Iterator[Flaw]:
        """Reports floors and rims that cannot be walked on."""
        yield from must_be_open(content, "floor", (self.floor,))
        for index, rule in enumerate(self.furniture):
            yield from (flaw.under(("furniture", index)) for flaw in rule.flaws(content))

    def advise(self, content: Content) -> Iterator[Flaw]:
        """Warns of keys that do nothing."""
        if not self.loot:
            yield from ignored(self, ["loot_chance"], "without `loot`")
