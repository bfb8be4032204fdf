"""Tiles, fixtures and drawn maps."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Annotated, Any, ClassVar, Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from wildlands.content.catalog import Content
from wildlands.content.checks.ignored import ignored
from wildlands.content.effects.effect import Effects
from wildlands.content.effects.holders import Modifies
from wildlands.content.fields import (
    ONE_OR_MORE,
    Chance,
    Color,
    Definition,
    Fields,
    Glyph,
    Name,
    Need,
    Positive,
    Symbol,
    Text,
    WideGlyph,
    ref,
)
from wildlands.content.kinds.drawing import Drawing, drawing
from wildlands.content.kinds.gear import GearId
from wildlands.content.kinds.people import Template, TemplateId
from wildlands.content.kinds.script import Goods
from wildlands.content.kinds.security import Security
from wildlands.content.problems import Flaw
from wildlands.core.grammar import counted
from wildlands.core.grid.paths import connected
from wildlands.core.grid.points import Point, points_of
from wildlands.core.grid.ways import Relief

ARRIVAL = "@"
UNCHANGED = "?"
NO_TILE = -1
TileId = Annotated[str, ref("tile")]
MapId = Annotated[str, ref("map")]

_WALL_STRENGTH = 3
_VERBS_OF_A_PERSON = ("attack", "leap", "noise", "reveal", "call", "spawn")
_BULLETPROOF_STRENGTH = 5


class Look(Definition):
    """Something that fills a cell of a map."""

    name: Name
    """What it is called on screen."""
    description: Text = ""
    """What the player is told on looking at it."""
    glyphs: Annotated[tuple[WideGlyph, ...], Field(min_length=1, max_length=8)]
    """The ways that it is drawn, each one or two columns wide. Each cell keeps to one of them."""
    fg: Color
    """The colour of its glyphs."""
    bg: Color
    """The colour behind its glyphs."""


class Tile(Look, Modifies):
    """One square of a battlefield, such as a wall, a door or a patch of mud."""

    kind: ClassVar[str] = "tile"

    symbol: Symbol | None = None
    """Stands for it in the legend of every map. A tile that extends this one does not inherit it."""
    solid: bool = False
    """Nobody can stand on it."""
    opaque: bool = False
    """It blocks sight and shots."""
    cover: Annotated[int, Field(ge=0, le=2)] = 0
    """The cover that it gives to someone beside it. 1 is partial and hides. 2 is good and stops bullets."""
    slow: Annotated[int, Field(ge=0, le=9)] = 0
    """Is added to the cost of a step onto it. Unit: AP."""
    raised: bool = False
    """It is one level up, as a roof is. It is entered only from a `ladder`, and left by that or by a drop."""
    ladder: bool = False
    """It is on the ground, and leads up to the `raised` tiles beside it. Steps and ramps have this too."""
    vault: Annotated[int, Field(ge=0, le=3)] = 0
    """Lets a solid tile be vaulted, straight across, for this much more than a step. Unit: AP."""
    water: Literal["shallow", "deep"] | None = None
    """Makes it water, which ends every status that is `cured_by` that.

    - shallow: It is waded.
    - deep: It is swum. Only a sidearm can be fired from it, and armour tires the swimmer.
    """
    conceals: Annotated[int, Field(ge=0, le=5)] = 0
    """Comes off an observer's roll to notice someone in it. Unit: dice."""
    light: Annotated[int, Field(ge=0, le=12)] = 0
    """The radius that it lights. Unit: tiles."""
    glow: Color = (255, 176, 88)
    """The colour of its light."""
    flicker: Chance = 0.2
    """How much its light wavers. An electric lamp has 0, and an open fire about 0.7."""
    strength: Annotated[int, Field(ge=1, le=9)] | None = None
    """The least `breach` that destroys it. With none, it is 1 for brush, 2 for doors and low cover, and 3 for walls."""
    durability: Annotated[int, Field(ge=0, le=999)] = 0
    """The wear that destroys it. Each bullet does its DL. With 0, or a `strength` of 5 or more, it never wears."""
    thickness: Annotated[int, Field(ge=0, le=20)] | None = None
    """A bullet with this much PL passes through it, and loses that much. With none, it stops every bullet."""
    wreck: TileId | None = None
    """What it becomes when destroyed. With none, that is `rubble` of `tuning.field` if it is solid, or else `floor`."""
    catches: Chance = 0
    """The chance in a round that it catches fire, for each burning tile beside it. With 0 it is no fuel."""
    burns: Annotated[int, Field(ge=1, le=99)] = 3
    """How long it burns, once it `catches`. Unit: rounds."""
    ash: TileId | None = None
    """What it becomes when it has burnt. With none, that is `ash` of `tuning.fire`."""
    alight: bool = False
    """It is in flames from the start. It must be one that `catches`."""
    wet: bool = False
    """Nothing that is spilt on it burns, as on mud. That is true of all `water` anyway."""
    gives_off: Annotated[str, ref("cloud")] | None = None
    """The cloud that it lets out now and then, over itself and the four tiles beside it."""
    opens_to: TileId | None = None
    """Makes it a closed door, which becomes this tile when opened."""
    closes_to: TileId | None = None
    """Makes it an open door, which becomes this tile when closed."""
    bars_to: TileId | None = None
    """Makes it a closed door that can be barred, and then becomes this tile."""
    barred: bool = False
    """This closed door opens only from the side that it was barred on. From the other it must be broken down."""
    keyhole: bool = False
    """It can be peeked through, though it has no `opens_to`. This is for a locked door."""
    douses_to: TileId | None = None
    """Makes it a lamp, which becomes this tile when it is put out by hand."""
    lights_to: TileId | None = None
    """Makes it an unlit lamp, which becomes this tile when it is lit."""
    haunt: Literal["bed", "gathering"] | None = None
    """Draws townspeople to it.

    - bed: They come to sleep at night.
    - gathering: They come in the evening.
    """
    on_step: Effects = ()
    """Happens to whoever comes onto it, by a step or by force."""
    on_turn: Effects = ()
    """Happens to whoever is on it as their turn begins. Out of a fight, it happens once a round."""
    on_death: Effects = ()
    """Happens where it stood, when anything destroys it. Give each effect a `radius`."""

    @property
    def blast_radius(self) -> int:
        """How far the harm of its `on_death` reaches. It is 0 for a tile that does not explode."""
        return max((effect.radius for effect in self.on_death if effect.fragments or effect.harm), default=0)

    @property
    def passable(self) -> bool:
        """Whether a route can lead through it, if need be by opening it."""
        return not self.solid or self.opens_to is not None

    @property
    def deep(self) -> bool:
        """Whether it must be swum."""
        return self.water == "deep"

    @property
    def is_dry_ground(self) -> bool:
        """Whether something spilt on it can burn there."""
        return not (self.solid or self.wet or self.water)

    @property
    def fuel(self) -> int:
        """How many rounds it would burn for. It is 0 for a tile that never `catches`."""
        return self.burns if self.catches else 0

    @property
    def toughness(self) -> int | None:
        """The least `breach` that destroys it. It is None for open ground, which nothing does."""
        if self.strength:
            return self.strength
        if not self.cover and not self.opaque:
            return 1 if self.durability else None
        if self.opaque and not self.opens_to:
            return _WALL_STRENGTH
        return max(1, self.cover)

    @property
    def wears(self) -> bool:
        """Whether bullets and blows can destroy it."""
        return self.durability > 0 and (self.strength or 0) < _BULLETPROOF_STRENGTH

    def audit(self, content: Content) -> Iterator[Flaw]:
        """Checks that a door can be opened and walked through, and that no two keys contradict each other."""
        if self.bars_to and not content[Tile][self.bars_to].barred:
            yield Flaw(("bars_to",), f"'{self.bars_to}' is not barred. Name a tile with `barred = true`.")
        if self.barred and not self.opens_to:
            yield Flaw(("barred",), "only a closed door can be barred. Give it an `opens_to`.")
        if self.alight and not self.catches:
            yield Flaw(("alight",), "it has nothing to burn. Add, say, `catches = 0.5`.")
        if self.ash and content[Tile][self.ash].catches:
            yield Flaw(("ash",), f"{self.ash} burns too, so the fire might never end. Name a tile that does not.")
        if self.opens_to and content[Tile][self.opens_to].solid:
            yield Flaw(("opens_to",), f"'{self.opens_to}' is solid. Name a tile that can be walked on.")
        yield from self._audit_crossing()

    def _audit_crossing(self) -> Iterator[Flaw]:
        if any(modifier.step or "move" in modifier.forbids for modifier in self.modifiers):
            yield Flaw(("modifiers",), "a tile's modifiers cannot change moving. Use `slow`, or a status in `on_step`.")
        if self.ladder and self.raised:
            yield Flaw(("ladder",), "a ladder stands on the ground, beside what it leads up to. Remove `raised`.")
        if self.vault and self.passable:
            yield Flaw(("vault",), "only a solid tile that is no door can be vaulted. Use `slow` on open ground.")
        for key in ("ladder", "water"):
            if self.solid and getattr(self, key):
                yield Flaw((key,), "nobody can enter a solid tile. Remove this, or `solid`.")

    def advise(self, content: Content) -> Iterator[Flaw]:
        """Warns of a `glow` or a `wreck` that can never be seen."""
        if not self.light:
            yield from ignored(self, ["glow", "flicker"], "without `light`")
        if not self.opaque:
            yield from ignored(self, ["thickness"], "on a tile that is not `opaque`")
        if not self.wears and self.durability:
            yield from ignored(self, ["durability"], f"with a `strength` of {_BULLETPROOF_STRENGTH} or more")
        if self.toughness is None:
            yield from ignored(self, ["wreck", "on_death"], "on a tile that cannot be destroyed")


class Fixture(Definition):
    """Something to be worked, such as a lock. Its triggers, its `security` and the talks that name it say how."""

    kind: ClassVar[str] = "fixture"

    name: Name
    """What it is called on screen."""
    description: Text = ""
    """What the player is told on looking at it."""
    glyph: Glyph
    """How it is drawn."""
    like: Annotated[str, ref("fixture")] | None = None
    """It has that fixture's talks as well as its own. The usual ones are `lock` and `terminal`."""
    common: bool = False
    """It is met all over the Oasis. `check` then counts its talks as reachable, and their checks as recurring."""
    dealt: Annotated[tuple[Annotated[str, ref("quest")], ...], ONE_OR_MORE] = ()
    """It is left out of a run that was dealt none of these quests."""
    need: Need = 1
    """The need of each check in its talks that states none. Unit: successes."""
    tile: TileId | None = None
    """The tile that it is part of, such as a locked door."""
    opens_to: TileId | None = None
    """What that tile becomes when the fixture is opened."""
    holds: Goods = Field(default_factory=dict)
    """The gear inside it, with the count of each."""
    loot: Annotated[str, ref("loot")] | None = None
    """A table that more of its contents are drawn from."""
    key: GearId | None = None
    """A party that carries this can open it with no check."""
    security: Security | None = None
    """Makes it a security terminal, or an alarm, a camera, a searchlight or a turret."""
    on_use: Effects = ()
    """Happens to whoever uses it from the next tile."""
    uses: Positive | None = None
    """How many times it can be used. With none, there is no limit."""
    on_step: Effects = ()
    """Happens to whoever comes onto its tile."""
    on_turn: Effects = ()
    """Happens where it stands, once a round. Give each effect a `radius` to reach those around it."""
    on_death: Effects = ()
    """Happens where it stands, when its `tile` is destroyed."""
    abilities: Annotated[tuple[Annotated[str, ref("ability")], ...], ONE_OR_MORE] = ()
    """The abilities that it lends to whoever is beside it."""

    @property
    def is_lock(self) -> bool:
        """Whether it holds a door or a gate shut, as opposed to being a machine that fills its tile."""
        return self.tile is not None and not self.works_by_itself

    @property
    def works_by_itself(self) -> bool:
        """Whether it does anything with no talk, and so has a use in a scenario."""
        return bool(self.security or self.on_use or self.on_step or self.on_turn or self.on_death or self.abilities)

    def audit(self, content: Content) -> Iterator[Flaw]:
        """Checks its security, and that each of its triggers could go off."""
        if self.security:
            for flaw in self.security.audit_in(content):
                yield flaw.under(("security",))
            terminal = content[Fixture].get(self.security.terminal or "")
            if terminal and not (terminal.security and terminal.security.role == "terminal"):
                yield Flaw(("security", "terminal"), f"'{terminal.id}' is not a security terminal. Name one that is.")
        if self.on_death and not self.tile:
            yield Flaw(("on_death",), "can never happen. Give the fixture a `tile` that can be destroyed.")
        if self.on_step and self.tile and content[Tile][self.tile].solid:
            yield Flaw(("on_step",), f"can never happen, since '{self.tile}' is solid. Remove one or the other.")
        for index, effect in enumerate(self.on_turn):
            if effect.verb in _VERBS_OF_A_PERSON or effect.only or effect.to != "target":
                yield Flaw(("on_turn", index), "needs someone to do it, and a fixture is nobody. Move it to `on_use`.")

    def advise(self, content: Content) -> Iterator[Flaw]:
        """Warns of keys that do nothing without another."""
        if self.security:
            for flaw in self.security.advise_in(content):
                yield flaw.under(("security",))
        if not self.on_use:
            yield from ignored(self, ["uses"], "without an `on_use`")
        if not self.tile:
            yield from ignored(self, ["opens_to"], "without a `tile`")


class Maze(Fields):
    """A part of a map that is laid out anew each day."""

    symbol: Symbol
    """Every tile drawn with this is part of the maze."""
    floor: TileId
    """What its passages are made of."""
    walls: Annotated[tuple[TileId, ...], Field(min_length=1), ONE_OR_MORE]
    """What its walls are made of."""


class Map(Definition):
    """A whole place, or a piece to be set into generated land."""

    kind: ClassVar[str] = "map"

    rows: str
    """The drawing, one symbol to a tile. `@` is where the party arrives. In a piece, `?` leaves the land as it is.
    A digit is a waypoint for a template's `patrol`.
    """
    legend: dict[Symbol, TileId] = Field(default_factory=dict)
    """The tile that each symbol stands for. It adds to the tiles' own `symbol`s, and wins over them."""
    people: dict[Symbol, TemplateId] = Field(default_factory=dict)
    """Who stands wherever each symbol is drawn."""
    caches: dict[Symbol, Annotated[str, ref("loot")]] = Field(default_factory=dict)
    """The loot that lies wherever each symbol is drawn."""
    fixtures: dict[Symbol, Annotated[str, ref("fixture")]] = Field(default_factory=dict)
    """The fixture that stands wherever each symbol is drawn."""
    maze: Maze | None = None
    """A part that is laid out anew each day."""

    @property
    def plan(self) -> Drawing:
        """Its `rows`, read as a drawing."""
        return drawing(self.rows)

    def tiles_by_symbol(self, content: Content) -> dict[str, str]:
        """Returns its whole legend: its own, laid over the default one."""
        return default_legend(content) | self.legend

    def symbols(self, content: Content) -> set[str]:
        """Returns every symbol that may be drawn on it."""
        symbols = {ARRIVAL, UNCHANGED, *self.tiles_by_symbol(content)}
        symbols.update(self.people, self.caches, self.fixtures)
        if self.maze:
            symbols.add(self.maze.symbol)
        for id in self.people.values():
            symbols.update(content[Template][id].patrol)
        return symbols

    def audit(self, content: Content) -> Iterator[Flaw]:
        """Checks the drawing, and that it has every waypoint of its people."""
        for symbol, id in self.people.items():
            missing = [stop for stop in content[Template][id].patrol if stop not in self.rows]
            if missing:
                yield Flaw(("people", symbol), f"{id} patrols to '{missing[0]}', which is not drawn on this map.")
        advice = "Add it to `legend`, `people`, `caches` or `fixtures`."
        yield from self.plan.audit("rows", self.symbols(content), advice)

    def advise(self, content: Content) -> Iterator[Flaw]:
        """Warns of ground that is cut off, and of symbols that are never drawn."""
        arrivals = self.plan.find(ARRIVAL)
        if arrivals:
            yield from warn_unreachable(self.plan, "rows", self.tiles_by_symbol(content), content, arrivals[0])
        for key in ("people", "caches", "fixtures"):
            yield from warn_undrawn(self.plan, key, getattr(self, key))
        if self.maze and not self.plan.find(self.maze.symbol):
            yield from ignored(self, ["maze"], "while its symbol is not on the map")


def default_legend(content: Content) -> dict[str, str]:
    """Returns the tiles that every map can draw, by symbol."""
    return {tile.symbol: tile.id for tile in content[Tile].values() if tile.symbol}


def warn_unreachable(
    plan: Drawing, key: str, legend: Mapping[str, str], content: Content, start: Point
) -> Iterator[Flaw]:
    """Warns of ground that cannot be walked to from `start`, or that a drop leads into and nothing leads out of."""
    ground = _ground_of(plan, legend, content)
    passable = ground.passable
    ways = ground.ways(drop=0)
    reached = connected(passable, start, ways)
    faults = [(passable & ~reached, "cannot be walked to", "Open a way, or fill the ground in.")]
    if ways.has_levels and not ground.raised[start[1], start[0]]:  # to begin with a drop is a fair opening
        leads_back = connected(passable, start, ground.ways(drop=0, backwards=True))
        faults.append((reached & ~leads_back, "can be dropped into and never left", "Add a ladder, or a way out."))
    for mask, fault, advice in faults:
        if points := points_of(mask):
            x, y = points[0]
            message = f"{counted(len(points), 'tile')} {fault}, from column {x + 1}. {advice}"
            yield plan.flaw(key, y, message, warning=True)


def _ground_of(plan: Drawing, legend: Mapping[str, str], content: Content) -> Relief:
    """Symbols outside the legend are people and things, on open ground."""
    number_of = {symbol: number for number, symbol in enumerate(legend)}
    kinds = np.array([[number_of.get(symbol, NO_TILE) for symbol in row] for row in plan.rows])
    ground = relief([content[Tile][id] for id in legend.values()], kinds)
    up_high = [point for point in points_of(kinds == NO_TILE) if ground.surrounds(point, without_tile=kinds == NO_TILE)]
    for x, y in up_high:
        ground.raised[y, x] = True
    return ground


def relief(tiles: Sequence[Tile], kinds: NDArray[np.integer[Any]]) -> Relief:
    """Returns the shape of a map, where `kinds` indexes `tiles`. `NO_TILE` counts as open ground."""

    def layer(field: str, default: bool = False) -> NDArray[Any]:
        return np.array([*(getattr(tile, field) for tile in tiles), default]).take(kinds)

    return Relief(layer("passable", default=True), layer("solid"), layer("raised"), layer("ladder"), layer("vault"))


def warn_undrawn(plan: Drawing, key: str, symbols: Iterable[str]) -> Iterator[Flaw]:
    """Warns of each symbol that is given a meaning under `key`, and is not on the map."""
    for symbol in symbols:
        if not plan.find(symbol):
            message = f"'{symbol}' is not on the map. Draw it, or remove this."
            yield Flaw((key, symbol), message, warning=True, only_if_written=True)


def why_nobody_can_stand(content: Content, map: Map, point: Point) -> str | None:
    """Returns the reason that nobody can be put at that point of a map, or None if they can."""
    x, y = point
    width, height = map.plan.size
    if x >= width or y >= height:
        return f"is off map '{map.id}', which is {width}x{height}. Count [x, y] from 0."
    tile = map.tiles_by_symbol(content).get(map.plan.rows[y][x])
    if tile and content[Tile][tile].solid:
        return f"is taken by {tile} on map '{map.id}'. Choose open ground."
    return None


def audit_arrival(content: Content, key: str, map_id: str) -> Iterator[Flaw]:
    """Checks that the map which is named under `key` has somewhere for the party to arrive."""
    if not content[Map][map_id].plan.find(ARRIVAL):
        yield Flaw((key,), f"map '{map_id}' has no {ARRIVAL}. Draw one where the player arrives.")
