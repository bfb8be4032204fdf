"""Cones, arcs and blasts, which cover many tiles at once and so are drawn by mask."""

from collections.abc import Iterator
from functools import lru_cache, reduce
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wildlands.content.catalog import Content
from wildlands.content.kinds.maps import Tile
from wildlands.core.grid.masks import mask_of
from wildlands.core.grid.points import Mask
from wildlands.game.view.field import View
from wildlands.ui.map import marks
from wildlands.ui.scenery import raster
from wildlands.ui.scenery.raster import GLYPH, INK, PAPER, Raster
from wildlands.ui.widgets.theme import THEME, blend

# How much the ground's own glyph matters.
_BARE, _ROUGH, _FEATURE, _BLOCKED = range(4)
_FADED = 0.4  # So many marks must be quieter than any one thing.


class Area(NamedTuple):
    """Tiles that share a mark and a tint. A `thin` one has its mark on only some of them."""

    tiles: Mask
    mark: marks.Mark
    share: float
    thin: bool = False


def of(view: View) -> Iterator[Area]:
    """Yields the areas to draw. Where two overlap, the later is the worse, and wins."""
    shape = view.chart.shape
    lookouts = view.lookouts
    if ours := [arc.tiles for arc in lookouts.arcs if arc.who.relation != "enemy"]:
        yield Area(reduce(np.logical_or, ours), marks.GUARDED, 0.05, thin=True)
    if lookouts.cones:
        yield Area(reduce(np.logical_or, [cone.tiles for cone in lookouts.cones]), marks.VISION, 0.04, thin=True)
        near = [cone.near for cone in lookouts.cones if cone.near is not None]
        yield Area(reduce(np.logical_or, near), marks.VISION, 0.1)
    for cone in view.cones:
        yield Area(mask_of(cone.next, shape), marks.SWEPT_NEXT, 0.08)
    for cone in sorted(view.cones, key=lambda cone: cone.is_camera):
        yield Area(mask_of(cone.now, shape), marks.FILMED if cone.is_camera else marks.SEARCHLIT, 0.25)
    if theirs := [arc.tiles for arc in lookouts.arcs if arc.who.relation == "enemy"]:
        yield Area(reduce(np.logical_or, theirs), marks.WATCHED, 0.09)
    for hazard in view.hazard_map.hazards:
        if hazard.kind == "blast":
            yield Area(hazard.tiles, marks.BLAST, 0.3)


def _importance(tile: Tile) -> int:
    if tile.solid:
        return _BLOCKED
    hurts = tile.on_step or tile.on_turn
    if tile.cover or tile.conceals or tile.ladder or tile.closes_to or tile.light or hurts:
        return _FEATURE
    return _ROUGH if tile.slow or tile.raised or tile.water else _BARE


def ground_matters(tile: Tile | None) -> bool:
    """Says whether a tile is more than bare floor, so that a mark should leave its glyph to be seen."""
    return tile is not None and _importance(tile) != _BARE


@lru_cache(maxsize=2)
def _importances(content: Content) -> NDArray[np.int8]:
    """The last entry is for ground that has never been seen."""
    return np.array([*map(_importance, content[Tile].values()), _BLOCKED], dtype=np.int8)


def paint(cells: Raster, view: View, window: tuple[slice, slice], areas: list[Area], *, tinted: bool) -> None:
    """Draws areas on the cells that show this window of the map.

    On a wide tile the mark has the second column. On a narrow one it gives way to any ground that matters.
    """
    importance = _importances(view.content)[view.chart[window]]
    columns = cells.shape[1] // importance.shape[1]
    ys, xs = np.ogrid[window]
    every_other = (xs + ys) % 2 == 0
    walkable = importance < _BLOCKED
    has_room = walkable if columns == 2 else (importance == _BARE) | ((importance == _ROUGH) & every_other)
    last_column = cells[:, columns - 1 :: columns]
    for area in areas:
        tiles = area.tiles[window] & walkable
        if tinted:
            _tint(cells, tiles.repeat(columns, axis=1), area)
        here = tiles & has_room
        if area.thin:
            here &= every_other & (ys % 2 == 0)
        last_column[here, GLYPH] = ord(area.mark.glyph)
        last_column[here, INK] = raster.pack(blend(area.mark.color, THEME.void, _FADED))


def _tint(cells: Raster, where: Mask, area: Area) -> None:
    papers = raster.unpack_all(cells[where, PAPER])
    cells[where, PAPER] = raster.pack_all(papers + (np.array(area.mark.color, np.float32) - papers) * area.share)
