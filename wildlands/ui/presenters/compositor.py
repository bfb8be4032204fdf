"""Draws a window's frame: the text in one font, over the map in another."""

from typing import NamedTuple

import numpy as np
from tcod.console import Console
from tcod.render import SDLConsoleRender, SDLTilesetAtlas
from tcod.sdl.render import BlendMode, Renderer, Texture

from wildlands.ui.presenters.font import Font
from wildlands.ui.presenters.presenter import CLEAR
from wildlands.ui.widgets.markup import Area
from wildlands.ui.widgets.theme import THEME

_OPAQUE = 255


class _Box(NamedTuple):
    """A rectangle of the window's pixels."""

    left: float
    top: float
    width: float
    height: float

    def centred(self, width: float, height: float) -> "_Box":
        return _Box(self.left + (self.width - width) // 2, self.top + (self.height - height) // 2, width, height)

    def cell_at(self, x: float, y: float, columns: int, rows: int) -> tuple[int, int]:
        return int((x - self.left) * columns // self.width), int((y - self.top) * rows // self.height)


class _Type:
    """A font of one size, ready to be drawn by SDL."""

    def __init__(self, renderer: Renderer, size: int) -> None:
        self.font = Font(size)
        self._render = SDLConsoleRender(SDLTilesetAtlas(renderer, self.font.tileset))

    def texture_of(self, console: Console) -> Texture:
        self.font.cover(np.flatnonzero(np.bincount(console.ch.ravel())).tolist())
        return self._render.render(console)


class Compositor:
    """Keeps where the last frame was drawn, so that it can say which cell the mouse is on."""

    def __init__(self, renderer: Renderer, text_size: int, map_size: int) -> None:
        self._renderer = renderer
        self._frame = Console(1, 1)
        self._frame_box = _Box(0, 0, 1, 1)
        self._map: Console | None = None  # for the frame that is being drawn, and the area that it is for
        self._map_area = Area(0, 0, 0)
        self._map_box = _Box(0, 0, 1, 1)
        self._map_cells: tuple[int, int] | None = None  # the columns and rows of the map that is on show
        self.set_sizes(text_size, map_size)

    def set_sizes(self, text_size: int, map_size: int) -> None:
        """Changes the fonts, whose sizes are in pixels."""
        self.text_size = text_size
        self.map_size = map_size
        self._text = _Type(self._renderer, text_size)
        self._tiles = self._text if map_size == text_size else _Type(self._renderer, map_size)

    def cells_that_fit(self) -> tuple[int, int]:
        """Returns the columns and rows of text that the window has room for."""
        width, height = self._renderer.output_size
        cell_width, cell_height = self._text.font.cell
        return width // cell_width, height // cell_height

    def zoom_map(self, area: Area, frame_width: int) -> Console | None:
        """Does what `Presenter.zoom_map` describes."""
        if self._tiles is self._text:
            return None
        text_width, text_height = self._text.font.cell
        tile_width, tile_height = self._tiles.font.cell
        columns = max(2, area.width * text_width // tile_width)
        rows = max(1, area.height * text_height // tile_height)
        self._map = Console(frame_width + columns, rows)
        self._map_area = area
        return self._map

    def draw(self, frame: Console) -> None:
        """Draws a frame in the middle of the window. It is shrunk if the window is too small for it."""
        renderer = self._renderer
        window = _Box(0, 0, *renderer.output_size)
        if self._map is not None:
            area = self._map_area
            paper = frame.rgba["bg"][area.top : area.top + area.height, area.left : area.left + area.width]
            paper[(paper[..., :3] == CLEAR).all(axis=-1)] = 0
        text = self._text.texture_of(frame)
        scale = min(1, window.width / text.width, window.height / text.height)
        self._frame = frame
        self._frame_box = window.centred(text.width * scale, text.height * scale)
        renderer.draw_color = (*THEME.void, _OPAQUE)
        renderer.clear()
        self._map_cells = None
        if self._map is not None:
            self._draw_map(self._map, scale)
            self._map = None
        text.blend_mode = BlendMode.BLEND
        renderer.copy(text, dest=self._frame_box)

    def _draw_map(self, console: Console, scale: float) -> None:
        tiles = Console(console.width - self._frame.width, console.height)
        tiles.rgba[:] = console.rgba[:, self._frame.width :]
        texture = self._tiles.texture_of(tiles)
        cell_width, cell_height = (side * scale for side in self._text.font.cell)
        area = self._map_area
        left = self._frame_box.left + area.left * cell_width
        top = self._frame_box.top + area.top * cell_height
        room = _Box(left, top, area.width * cell_width, area.height * cell_height)
        self._map_box = room.centred(texture.width * scale, texture.height * scale)
        self._map_cells = tiles.width, tiles.height
        self._renderer.copy(texture, dest=self._map_box)

    def cell_at(self, x: float, y: float) -> tuple[int, int]:
        """Returns the cell under a pixel. Where a zoomed map shows through the frame, it is a cell of that."""
        frame = self._frame
        column, row = self._frame_box.cell_at(x, y, frame.width, frame.height)
        is_in_frame = 0 <= column < frame.width and 0 <= row < frame.height
        if not (self._map_cells and is_in_frame and frame.rgba["bg"][row, column, 3] < _OPAQUE):
            return column, row
        column, row = self._map_box.cell_at(x, y, *self._map_cells)
        return frame.width + max(0, column), row
