"""Whole places, drawn at once: for `wildlands map`, and for the overworld screen."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import lru_cache, partial
from itertools import cycle
from math import ceil, sqrt

import numpy as np
from numpy.typing import NDArray
from tcod.console import Console

from wildlands.campaign.travel.overworld import overworld
from wildlands.content.catalog import Content
from wildlands.content.fields import Rgb
from wildlands.content.kinds.maps import Fixture
from wildlands.content.kinds.people import Role, Template
from wildlands.content.kinds.places import Land, Town
from wildlands.content.kinds.sides import Faction
from wildlands.core.grid.points import Point
from wildlands.ui.map.camera import Camera
from wildlands.ui.map.ground import Looks
from wildlands.ui.widgets.cells import text_of
from wildlands.ui.widgets.pane import Pane
from wildlands.ui.widgets.theme import THEME
from wildlands.worldgen.blueprint import NOWHERE, Blueprint
from wildlands.worldgen.floor import Floor

Put = Callable[[Point, str, Rgb, Rgb | None], None]  # draws on a tile: its point, a glyph, the ink and the ground

_COST_OF_A_CLASH = 100  # more than the roads under any name


@lru_cache(maxsize=2)
def lands(content: Content) -> tuple[Looks, NDArray[np.int16]]:
    """Returns the looks of the lands, and the overworld as an array of indexes into them."""
    numbers = {id: number for number, id in enumerate(content[Land])}
    kinds = np.array([[numbers[land.id] for land in row] for row in overworld(content).lands], dtype=np.int16)
    return Looks(list(content[Land].values())), kinds


def town_color(content: Content, town: Town) -> Rgb:
    """Returns the colour of the faction that the town belongs to."""
    return content[Faction][town.allegiance].color


def label_towns(
    pane: Pane, content: Content, towns: dict[Point, Town], corner: Point, columns: int, marks: Iterable[Point] = ()
) -> None:
    """Draws each town's sign, with its name on whichever side hides no other town or mark, and the least road."""
    region = overworld(content)
    corner_x, corner_y = corner
    taken: set[Point] = set()
    for x, y in (*towns, *marks):
        taken.update(_cells_from(((x - corner_x) * columns, y - corner_y), columns))

    def cost(start: Point, length: int) -> int:
        cells = _cells_from(start, length)
        tiles = [(x // columns + corner_x, y + corner_y) for x, y in cells]
        roads = [tile for tile in tiles if region.holds(tile) and region.land(tile).track is not None]
        fits = 0 <= start[0] <= pane.width - length and 0 <= start[1] < pane.height
        if fits and taken.isdisjoint(cells):
            return len(roads)
        return len(roads) + _COST_OF_A_CLASH

    for (x, y), town in towns.items():
        left = (x - corner_x) * columns
        top = y - corner_y
        if not (0 <= left < pane.width and 0 <= top < pane.height):
            continue
        length = len(town.name)
        centred = left + 1 - length // 2
        sides = [(left + columns, top), (left - length, top), (centred, top - 1), (centred, top + 1)]
        name_x, name_y = min(sides, key=partial(cost, length=length))
        taken.update(_cells_from((name_x - 1, name_y), length + 2))  # with a space at each end
        color = town_color(content, town)
        pane.paint(name_x, name_y, town.name, color, THEME.void)
        pane.paint(left, top, town.glyph.ljust(columns), THEME.void, color)


def _cells_from(start: Point, length: int) -> list[Point]:
    x, y = start
    return [(x + step, y) for step in range(length)]


def draw_overworld(content: Content, columns: int) -> Console:
    """Returns a console that holds the whole overworld, with its towns named."""
    looks, kinds = lands(content)
    console = Console(kinds.shape[1] * columns, kinds.shape[0])
    console.rgb[:] = looks.paint(kinds, (0, 0), columns)
    label_towns(Pane.of(console), content, overworld(content).towns, (0, 0), columns)
    return console


def draw_place(content: Content, plan: Blueprint, columns: int, cast: dict[Point, Role] | None = None) -> Console:
    """Returns a console that holds a whole place. A scenario's `cast` takes the place of the plan's people."""
    console = Console(plan.kinds.shape[1] * columns, plan.kinds.shape[0])
    console.rgb[:] = Looks(plan.palette.tiles).paint(plan.kinds, (0, 0), columns)
    marks = dict.fromkeys(plan.caches, ("*", THEME.accent))
    marks |= {point: (content[Fixture][id].glyph, THEME.warning) for point, id in plan.fixtures.items()}
    people: Mapping[Point, Template | Role]
    if cast is None:
        people = {point: content[Template][id] for point, id in plan.people.items()}
    else:
        people = cast
    for point, role in people.items():
        faction = content[Faction].get(role.side)
        side_color = faction.color if faction else THEME.bright
        marks[point] = role.glyph, role.color or side_color
    if plan.arrival != NOWHERE:
        marks.setdefault(plan.arrival, ("@", THEME.bright))
    for (x, y), (glyph, color) in marks.items():
        console.print(x * columns, y, glyph.ljust(columns), fg=color)
    return console


def draw_floor(content: Content, floor: Floor, columns: int) -> Console:
    """Returns a console that holds a generated floor, with its guards, its keys and its objective."""
    people = floor.blueprint.people | {guard.at: guard.template for guard in floor.guards}
    console = draw_place(content, replace(floor.blueprint, people=people), columns)
    marks = dict.fromkeys(floor.things, "!")
    if floor.is_last and floor.objective != NOWHERE:
        marks[floor.objective] = "$"
    for (x, y), glyph in marks.items():
        console.print(x * columns, y, glyph.ljust(columns), fg=THEME.void, bg=THEME.accent)
    return console


def contact_sheet(pictures: Mapping[str, Console]) -> Console:
    """Returns a console that holds many, each under its caption, in a grid that is about square."""
    across = ceil(sqrt(len(pictures)))
    width = max(max(picture.width, len(caption)) for caption, picture in pictures.items()) + 2
    height = max(picture.height for picture in pictures.values()) + 2
    sheet = Console(across * width, ceil(len(pictures) / across) * height)
    for index, (caption, picture) in enumerate(pictures.items()):
        row, column = divmod(index, across)
        sheet.print(column * width, row * height, caption, fg=THEME.bright)
        picture.blit(sheet, column * width, row * height + 1)
    return sheet


def draw_ground(
    pane: Pane,
    camera: Camera,
    looks: Looks,
    kinds: NDArray[np.int16],
    focus: Point,
    columns: int,
    also: Point | None = None,
) -> Put:
    """Draws as much of a map as fits, all in plain view. Returns the way to put a glyph on one of its tiles."""
    bounds = kinds.shape[1], kinds.shape[0]
    camera.follow(focus, (pane.width // columns, pane.height), bounds, [also] if also else ())
    rows, across = camera.window(bounds)
    first_tile = across.start, rows.start
    camera.copy_to(pane, looks.paint(kinds[rows, across], first_tile, columns), first_tile, columns)
    left, top = camera.corner

    def put(point: Point, glyph: str, fg: Rgb, bg: Rgb | None) -> None:
        pane.paint((point[0] - left) * columns, point[1] - top, glyph.ljust(columns), fg, bg)

    return put


def side_colors(sides: Iterable[str]) -> dict[str, Rgb]:
    """Gives each side a colour, in the order in which they first appear. A fifth side has the first's again."""
    colors = cycle((THEME.friend, THEME.danger, THEME.good, THEME.warning))
    return {side: next(colors) for side in dict.fromkeys(sides)}


def as_text(console: Console) -> str:
    """Returns the console's glyphs as lines of text, with no trailing spaces."""
    return "\n".join("".join(map(text_of, row)).rstrip() for row in console.ch.tolist())
