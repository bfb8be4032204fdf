"""Whole places, drawn at once: for `wildlands map`, and for the overworld screen."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import cycle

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
from wildlands.ui.widgets.pane import Pane
from wildlands.ui.widgets.theme import THEME
from wildlands.worldgen.blueprint import NOWHERE, Blueprint

Put = Callable[[Point, str, Rgb, Rgb | None], None]


@lru_cache(maxsize=2)
def lands(content: Content) -> tuple[Looks, NDArray[np.int16]]:
    numbers = {id: number for number, id in enumerate(content[Land])}
    kinds = np.array([[numbers[land.id] for land in row] for row in overworld(content).lands], dtype=np.int16)
    return Looks(list(content[Land].values())), kinds


def town_color(content: Content, town: Town) -> Rgb:
    return content[Faction][town.allegiance].color


def label_towns(
    pane: Pane, content: Content, towns: dict[Point, Town], corner: Point, columns: int, marks: Iterable[Point] = ()
) -> None:
    """Each town's sign, with its name on whichever side hides no other town or mark, and the least road."""
    region = overworld(content)
    used = {((x - corner[0]) * columns + n, y - corner[1]) for x, y in (*towns, *marks) for n in range(columns)}
    for (x, y), town in towns.items():
        left, top, size = (x - corner[0]) * columns, y - corner[1], len(town.name)
        if not (0 <= left < pane.width and 0 <= top < pane.height):
            continue

        def hidden(spot: Point, size: int = size) -> int:
            cells = [(spot[0] + n, spot[1]) for n in range(size)]
            outside = spot[0] < 0 or spot[0] + size > pane.width or not 0 <= spot[1] < pane.height
            under = [(cx // columns + corner[0], cy + corner[1]) for cx, cy in cells]
            roads = sum(region.holds(cell) and region.land(cell).track is not None for cell in under)
            return 100 * (outside or not used.isdisjoint(cells)) + roads

        centred = left + 1 - size // 2
        spot = min([(left + columns, top), (left - size, top), (centred, top - 1), (centred, top + 1)], key=hidden)
        used.update((spot[0] + n, spot[1]) for n in range(-1, size + 1))
        pane.paint(*spot, town.name, town_color(content, town), THEME.void)
        pane.paint(left, top, town.glyph.ljust(columns), THEME.void, town_color(content, town))


def draw_overworld(content: Content, columns: int) -> Console:
    looks, kinds = lands(content)
    console = Console(kinds.shape[1] * columns, kinds.shape[0])
    console.rgb[:] = looks.paint(kinds, (0, 0), columns)
    label_towns(Pane.of(console), content, overworld(content).towns, (0, 0), columns)
    return console


def draw_place(content: Content, plan: Blueprint, columns: int, cast: dict[Point, Role] | None = None) -> Console:
    console = Console(plan.kinds.shape[1] * columns, plan.kinds.shape[0])
    console.rgb[:] = Looks(plan.palette.tiles).paint(plan.kinds, (0, 0), columns)
    marks = dict.fromkeys(plan.caches, ("*", THEME.accent))
    marks |= {point: (content[Fixture][id].glyph, THEME.warning) for point, id in plan.fixtures.items()}
    people = {point: content[Template][id] for point, id in plan.people.items()} if cast is None else cast
    for point, role in people.items():
        faction = content[Faction].get(role.side)
        marks[point] = role.glyph, role.color or (faction.color if faction else THEME.bright)
    if plan.arrival != NOWHERE:
        marks.setdefault(plan.arrival, ("@", THEME.bright))
    for (x, y), (glyph, color) in marks.items():
        console.print(x * columns, y, glyph.ljust(columns), fg=color)
    return console


def draw_ground(
    pane: Pane,
    camera: Camera,
    looks: Looks,
    kinds: NDArray[np.int16],
    focus: Point,
    columns: int,
    also: Point | None = None,
) -> Put:
    """As much of a map as fits, all in plain view. Returns the way to put a glyph on one of its tiles."""
    bounds = kinds.shape[1], kinds.shape[0]
    camera.follow(focus, (pane.width // columns, pane.height), bounds, also)
    rows, across = window = camera.window(bounds)
    cells, (left, top) = looks.paint(kinds[window], (across.start, rows.start), columns), camera.corner
    pane.part((across.start - left) * columns, rows.start - top, *cells.shape[::-1]).cells[:] = cells

    def put(point: Point, glyph: str, fg: Rgb, bg: Rgb | None) -> None:
        pane.paint((point[0] - left) * columns, point[1] - top, glyph.ljust(columns), fg, bg)

    return put


def side_colors(sides: Iterable[str]) -> dict[str, Rgb]:
    return dict(zip(dict.fromkeys(sides), cycle((THEME.friend, THEME.danger, THEME.good, THEME.warning))))


def as_text(console: Console) -> str:
    return "\n".join("".join(map(chr, row)).rstrip() for row in console.ch.tolist())
