"""Drawings that are set into generated places."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Annotated, ClassVar, cast

import numpy as np
from pydantic import AfterValidator, Field, ValidationInfo

from wildlands.content.catalog import Content
from wildlands.content.fields import ONE_OR_MORE, Definition, Fields, KnownIds, Name, Symbol, Text, Weight, ref
from wildlands.content.kinds.drawing import Drawing, drawing
from wildlands.content.kinds.gear import GearId
from wildlands.content.kinds.generated.generator import FixtureId, Generator
from wildlands.content.kinds.generated.rooms import AreaKind, LootId
from wildlands.content.kinds.maps import NO_TILE, UNCHANGED, Tile, default_legend, relief, warn_undrawn
from wildlands.content.problems import Flaw, suggest
from wildlands.core.grid.paths import connected
from wildlands.core.grid.points import Mask

BARE = "."
FLOOR = "floor"
"""The floor that is there already."""
GUARD = "guard"
"""Someone of the place's own garrison, on watch."""
SLEEPER = "sleeper"
"""Someone of the place's own garrison, asleep."""
MARK_TABLES = ("people", "caches", "fixtures", "things", "anchors")

Alternatives = Annotated[tuple[Annotated[str, ref("tile", also=FLOOR)], ...], Field(min_length=1), ONE_OR_MORE]


class Dressing(Fields):
    """What the symbols of a piece stand for."""

    story: Text = ""
    """A sentence or two, told to whoever comes upon it."""
    legend: dict[Symbol, Alternatives] = Field(default_factory=dict)
    """Tiles. With a list, one is drawn for the whole piece. `floor` leaves the floor bare."""
    mixed: dict[Symbol, Alternatives] = Field(default_factory=dict)
    """Lists of tiles, from which one is drawn for each cell."""
    people: dict[Symbol, Annotated[str, ref("template", also=(GUARD, SLEEPER))]] = Field(default_factory=dict)
    """Templates. `guard` and `sleeper` stand for someone of the place's own garrison."""
    caches: dict[Symbol, LootId] = Field(default_factory=dict)
    """Loot."""
    fixtures: dict[Symbol, FixtureId] = Field(default_factory=dict)
    """Locks, boxes and terminals."""
    things: dict[Symbol, GearId] = Field(default_factory=dict)
    """Gear that lies on the ground."""
    anchors: dict[Symbol, Name] = Field(default_factory=dict)
    """Names for points, by which a story can find them."""

    def marks(self) -> set[str]:
        """The symbols that stand for someone or something, and not only for a tile."""
        return {symbol for key in MARK_TABLES for symbol in getattr(self, key)}

    def symbols(self) -> set[str]:
        """Every symbol that is given a meaning here."""
        return {*self.legend, *self.mixed, *self.marks()}


def _tag_or_generator(word: str, info: ValidationInfo) -> str:
    """The old id of a renamed generator stands for today's. Any other word is kept as it is written."""
    _, renames = cast(KnownIds, info.context)
    return renames.current("generator", word)


class Piece(Dressing, Definition):
    """A drawing that is turned, mirrored and set into an area of a generated place."""

    kind: ClassVar[str] = "piece"
    rows: str
    """The drawing. `.` is bare floor that is kept clear, and `?` is not part of the piece."""
    suits: Annotated[tuple[Annotated[Name, AfterValidator(_tag_or_generator)], ...], ONE_OR_MORE] = ()
    """The ids and tags of the generators that use it. With none, it is used only as the heart of a place."""
    area: Annotated[tuple[AreaKind, ...], Field(min_length=1), ONE_OR_MORE] = ("room",)
    """The kinds of area that it can be set in."""
    backed: bool = False
    """Whether its top row stands against a wall."""
    turns: bool = True
    """Whether it may be turned by a quarter. It is mirrored in any case."""
    weight: Weight = 1
    """How often it is drawn, against the other pieces."""
    variants: tuple[Dressing, ...] = ()
    """Other meanings for its symbols, and other stories. One is drawn. A symbol that it leaves out is bare floor."""

    @property
    def plan(self) -> Drawing:
        """The rows, as a drawing."""
        return drawing(self.rows)

    @property
    def dressings(self) -> tuple[Dressing, ...]:
        """Its own tables, and those of each variant."""
        return (self, *self.variants)

    def is_for(self, generator: Generator) -> bool:
        """Whether places of this kind use the piece."""
        return not {generator.id, *generator.tags}.isdisjoint(self.suits)

    def audit(self, content: Content) -> Iterator[Flaw]:
        """Reports unknown symbols and tags, and anything that is walled in."""
        words = {word for generator in content[Generator].values() for word in (generator.id, *generator.tags)}
        for word in self.suits:
            if word not in words:
                yield Flaw(("suits",), f"no generator has the id or tag '{word}'. {suggest(word, words)}")
        defaults = self.default_tiles(content)
        symbols = {BARE, UNCHANGED, *defaults}
        for dressing in self.dressings:
            symbols |= dressing.symbols()
        advice = "Add it to `legend`, `mixed`, `people`, `caches`, `fixtures`, `things` or `anchors`."
        flaws = list(self.plan.audit("rows", symbols, advice))
        yield from flaws
        if not flaws:
            for variant in self.variants or (Dressing(),):
                yield from self._walled_in(content, defaults, variant)

    def _walled_in(self, content: Content, defaults: dict[str, tuple[str, ...]], variant: Dressing) -> Iterator[Flaw]:
        """Reports a mark that cannot be walked to from around the piece and back, if each tile is the worst choice."""
        choices = defaults | self.legend | self.mixed | variant.legend | variant.mixed
        drawn = {symbol: ids for symbol, ids in choices.items() if symbol in self.rows}
        reached = _walked_to(self.plan, _worst_tiles(content, drawn), self.backed)
        for symbol in sorted(self.marks() | variant.marks()):
            for x, y in self.plan.find(symbol):
                if not reached[y, x]:
                    yield self.plan.flaw("rows", y, f"'{symbol}' in column {x + 1} cannot be walked to. Open a way.")

    def default_tiles(self, content: Content) -> dict[str, tuple[str, ...]]:
        """The symbols of the default legend that keep their meaning here, each with its one tile."""
        own = {BARE}.union(*(dressing.symbols() for dressing in self.dressings))
        return {symbol: (id,) for symbol, id in default_legend(content).items() if symbol not in own}

    def advise(self, content: Content) -> Iterator[Flaw]:
        """Warns of symbols that have a meaning and are not drawn."""
        for key in MARK_TABLES:
            yield from warn_undrawn(self.plan, key, getattr(self, key))
            for index, variant in enumerate(self.variants):
                flaws = warn_undrawn(self.plan, key, getattr(variant, key))
                yield from (flaw.under(("variants", index)) for flaw in flaws)


def _worst_tiles(content: Content, choices: dict[str, tuple[str, ...]]) -> tuple[tuple[str, Tile], ...]:
    """Each symbol that is not always bare floor, with the choice that is most in the way."""
    worst = []
    for symbol, ids in choices.items():
        tiles = [content[Tile][id] for id in ids if id != FLOOR]
        if tiles:
            worst.append((symbol, max(tiles, key=lambda tile: (not tile.passable, tile.raised))))
    return tuple(worst)


@lru_cache(maxsize=2048)
def _walked_to(plan: Drawing, legend: tuple[tuple[str, Tile], ...], backed: bool) -> Mask:
    """The tiles that can be walked to from around a piece, and back.

    Every scenario that is loaded has all the pieces audited again, so the answers are remembered.
    """
    numbers = {symbol: number for number, (symbol, _) in enumerate(legend)}
    drawn = [[numbers.get(symbol, NO_TILE) for symbol in row] for row in plan.rows]
    ground = relief([tile for _, tile in legend], np.pad(drawn, 1, constant_values=NO_TILE))
    if backed:
        ground.passable[0] = False
    around = 0, len(drawn) + 1
    reached = connected(ground.passable, around, ground.ways(drop=0))
    reached &= connected(ground.passable, around, ground.ways(drop=0, backwards=True))
    return reached[1:-1, 1:-1]


def all_dressings(content: Content) -> list[Dressing]:
    """The tables of every piece, and of each of its variants."""
    return [dressing for piece in content[Piece].values() for dressing in piece.dressings]
