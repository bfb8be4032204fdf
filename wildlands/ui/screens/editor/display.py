"""How the editor looks: the map, the marks on it, and the panels round it."""

from typing import TYPE_CHECKING

import numpy as np

from wildlands.content.catalog import Content
from wildlands.content.kinds.tuning import FieldTuning
from wildlands.content.problems import printable
from wildlands.core.grid.points import Point, points_of
from wildlands.sim.terrain import Palette, Terrain
from wildlands.ui.map import atlas
from wildlands.ui.map.camera import Camera
from wildlands.ui.map.ground import Looks
from wildlands.ui.presenters.presenter import Pointer
from wildlands.ui.screens.editor import brushes
from wildlands.ui.widgets.layout import Layout, layout
from wildlands.ui.widgets.pane import Pane
from wildlands.ui.widgets.theme import THEME, blend

if TYPE_CHECKING:
    from wildlands.ui.screens.editor.editing import Editor

_SIGHT_LEGEND = "From here: · in the open, 1 partial cover, 2 good cover. The dark tiles cannot be seen."


class Display:
    """Draws an editor, and remembers where its map went, so that a click can be traced to a tile."""

    def __init__(self, editor: "Editor") -> None:
        self._editor = editor
        self._camera = Camera()
        self._panes: Layout | None = None  # of the last frame

    def use_tiles(self, content: Content) -> None:
        """Takes up the tiles to draw with. It must be called before the first frame."""
        self._palette = Palette(content)
        self._looks = Looks(self._palette.tiles)

    @property
    def has_been_drawn(self) -> bool:
        """Says whether there is a frame yet for the mouse to point at."""
        return self._panes is not None

    def tile_under(self, pointer: Pointer) -> Point | None:
        """Returns the tile that the last frame had under the pointer, or None if that is off the map."""
        assert self._panes
        area = self._panes.map
        x = pointer.x - area.left
        y = pointer.y - area.top
        if not (0 <= x < area.width and 0 <= y < area.height):
            return None
        left, top = self._camera.corner
        tile = left + x // self._panes.columns, top + y
        return tile if self._editor.draft.holds(tile) else None

    def draw(self, pane: Pane) -> None:
        """Fills the whole screen, laid out as it is in play."""
        panes = layout(pane)
        self._panes = panes
        self._draw_title(panes.title)
        self._draw_map(panes)
        self._draw_side(panes.side)
        self._draw_messages(panes.log)
        self._draw_keys(panes.keys)

    def _draw_title(self, pane: Pane) -> None:
        draft = self._editor.draft
        name = printable(f"{draft.path.name}: {draft.map_id}" if draft.map_id else draft.path.name)
        if not draft.is_saved:
            name += " *"
        x, y = self._editor.cursor
        width, height = draft.size
        pane.pair(name, f"{x},{y} of {width}x{height}", fg=THEME.text, label_fg=THEME.bright)

    def _draw_map(self, panes: Layout) -> None:
        editor = self._editor
        legend = editor.legend
        floor = self._palette.index[editor.content.tuning(FieldTuning).floor]
        tile_numbers = {symbol: self._palette.index[tile_id] for symbol, tile_id in legend.items()}
        rows = [[tile_numbers.get(symbol, floor) for symbol in row] for row in editor.draft.now.rows]
        ground = np.array(rows, dtype=np.int16)
        put = atlas.draw_ground(panes.map, self._camera, self._looks, ground, editor.focus, panes.columns)
        if editor.shows_sight:
            self._draw_sight(Terrain(self._palette, ground), put)
        for point, level in editor.falls.items():
            put(point, str(level), THEME.bright, blend(THEME.danger, THEME.void, 0.8 - 0.07 * level))
        self._draw_people_and_marks(legend, put)
        for point in editor.pending_shape():
            put(point, editor.brush, THEME.bright, THEME.selection)
        put(editor.cursor, printable(editor.draft.at(editor.cursor))[0], THEME.void, THEME.accent)

    def _draw_people_and_marks(self, legend: dict[str, str], put: atlas.Put) -> None:
        colors = brushes.people_colors(self._editor)
        for y, row in enumerate(self._editor.draft.now.rows):
            for x, symbol in enumerate(row):
                if symbol in colors or symbol not in legend:
                    put((x, y), printable(symbol)[0], colors.get(symbol, THEME.warning), THEME.void)

    def _draw_sight(self, terrain: Terrain, put: atlas.Put) -> None:
        """Darkens what cannot be seen from the cursor, and marks the rest with its cover against the cursor."""
        cursor = self._editor.cursor
        seen = terrain.sight.field(cursor)
        for point in points_of(terrain.passable | ~seen):
            if not self._camera.place(point):
                continue
            x, y = point
            if not seen[y, x]:
                symbol = "" if terrain.is_open(point) else self._editor.draft.at(point)
                put(point, symbol, THEME.faint, THEME.void)
            elif point != cursor:
                cover = terrain.cover(point, cursor)
                color = (THEME.danger, THEME.warning, THEME.good)[cover]
                put(point, "·12"[cover], color, blend(color, THEME.void, 0.8))

    def _draw_side(self, pane: Pane) -> None:
        editor = self._editor
        brush = brushes.meaning(editor, editor.brush)
        here = brushes.meaning(editor, editor.draft.at(editor.cursor))
        pane.heading(f"Brush {printable(editor.brush)}", brush[: pane.width - len("Brush #  ")])
        pane.pair("Here", here[: pane.width - len("Here  ")])
        pane.y += 1
        for binding in editor.bindings():
            if not binding.label:
                continue
            is_in_use = binding.label.lower() == editor.tool or (binding.key == "d" and editor.pen_down)
            if is_in_use:
                label = (f"► {binding.label}", THEME.bright)
            else:
                label = (f"  {binding.label}", THEME.text)
            pane.part(0, pane.y, pane.width, 1).button(binding.keys[0])
            pane.spans([(binding.key.ljust(5), THEME.accent), label])

    def _draw_messages(self, pane: Pane) -> None:
        editor = self._editor
        if editor.notice:
            pane.paragraph(editor.notice, THEME.accent)
        elif editor.shows_sight:
            pane.paragraph(_SIGHT_LEGEND, THEME.accent)
        for problem in editor.problems.lines:
            pane.paragraph(problem, THEME.danger if editor.problems.has_errors else THEME.warning)

    def _draw_keys(self, pane: Pane) -> None:
        editor = self._editor
        if editor.anchor:
            next_step = "finish"
        elif editor.tool_has_two_ends:
            next_step = "begin"
        else:
            next_step = editor.tool
        pane.hints(0, [("arrows", "move"), ("Space, click", next_step), ("right click", "pick up"), ("Esc", "cancel")])
