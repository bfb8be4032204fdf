"""The map editor."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from wildlands.arena import draft as shapes
from wildlands.arena.draft import Conflict, Draft
from wildlands.content.kinds.maps import Tile, default_legend
from wildlands.content.kinds.tuning import FieldTuning
from wildlands.content.problems import InputError, printable
from wildlands.core.grid.points import Point, add, points_of
from wildlands.sim.terrain import Palette, Terrain
from wildlands.ui.app import App, Screen
from wildlands.ui.keys import MOVES, Binding
from wildlands.ui.map import atlas
from wildlands.ui.map.camera import Camera
from wildlands.ui.map.ground import Looks
from wildlands.ui.presenters.presenter import Pointer
from wildlands.ui.screens.editor import brushes, recovering, trials
from wildlands.ui.screens.menu import Entry, Menu
from wildlands.ui.widgets.layout import Layout, layout
from wildlands.ui.widgets.pane import Pane
from wildlands.ui.widgets.theme import THEME, blend

_TOOLS = {"p": "paint", "L": "line", "B": "box", "F": "fill"}
_SIGHT_KEY = "From here: · in the open, 1 partial cover, 2 good cover. The dark tiles cannot be seen."


class Editor(Screen):
    typing = True  # any symbol may be a brush

    def __init__(self, app: App, draft: Draft) -> None:
        super().__init__(app)
        self.draft, self.brush, self.tool = draft, "#", "paint"
        self.cursor: Point = (draft.size[0] // 2, draft.size[1] // 2)
        self.notice = ""
        self.falls: dict[Point, int] = {}  # in the last simulation
        self._anchor: Point | None = None  # the first end of a line or a box
        self._pen_down = self._seeing = self._stroke_begun = False
        self._camera, self._focus = Camera(), self.cursor
        self._panes: Layout | None = None
        self.take_stock()

    def take_stock(self) -> None:
        """Of the tiles and the mistakes, from the file as it was last saved."""
        self.content, self.problems = trials.review(self.app, self.draft)
        self._palette = Palette(self.content)
        self._looks = Looks(self._palette.tiles)

    @property
    def legend(self) -> dict[str, str]:
        own = {symbol: str(id).casefold() for symbol, id in self.draft.now.legend.items()}
        return {symbol: id for symbol, id in (default_legend(self.content) | own).items() if id in self.content[Tile]}

    def bindings(self) -> list[Binding]:
        draft, app = self.draft, self.app
        return [
            *(Binding((key,), tool.capitalize(), partial(self._take_tool, tool)) for key, tool in _TOOLS.items()),
            Binding((" ", "enter"), "Draw here", self._draw_here),
            Binding(("d",), "Pen down, or up", self._toggle_pen),
            Binding(("tab", "]"), "Next brush", partial(self._turn_brush, 1)),
            Binding(("backtab", "["), "", partial(self._turn_brush, -1)),
            Binding(("i",), "Pick up this brush", self._pick_up),
            Binding(("t",), "Tiles", lambda: app.open(brushes.tiles(self))),
            Binding(("a",), "Actors", lambda: app.open(brushes.actors(self))),
            Binding(("r",), "Resize", lambda: app.open(brushes.Resizing(self))),
            Binding(("z",), "Undo; Z redoes", draft.undo),
            Binding(("Z",), "", draft.redo),
            Binding(("v",), "Sight and cover", lambda: setattr(self, "_seeing", not self._seeing)),
            Binding(("s",), "Save", self.save),
            Binding(("P",), "Save and play", lambda: trials.play(self) if self.save() else None),
            Binding(("S",), "Save and simulate", lambda: trials.simulate(self) if self.save() else None),
            Binding(("Q", "q"), "Quit", self._quit),
        ]

    def save(self, *, overwrite: bool = False) -> bool:
        """Returns whether it is saved, and sound."""
        try:
            self.draft.save(overwrite=overwrite)
        except Conflict:
            self._ask_whose_map()
            return False
        self.take_stock()
        self.notice = "Saved, with mistakes." if self.problems.errors else "Saved."
        return not self.problems.errors

    def _ask_whose_map(self) -> None:
        def reload() -> None:
            self.draft.reload()
            self.take_stock()
            self.notice = "This is the map in the file. z brings yours back."

        ways = [
            Entry("Decide later", bool),
            Entry("Load the file's map; undo brings mine back", partial(self._guarded, reload), key="r"),
            Entry("Save mine over it", partial(self._guarded, partial(self.save, overwrite=True)), key="O"),
        ]
        self.notice = "Not saved."
        self.app.open(Menu(self.app, "The map was also changed outside the editor", ways))
        self.app.startle()

    def open(self) -> None:
        """Shows the editor, and offers any work that was left unsaved."""
        self.app.open(self)
        if self.draft.has_work_to_recover:
            self.app.open(recovering.Recovering(self.app, self.draft))

    def _quit(self) -> None:
        def finish() -> None:
            self.draft.tidy()
            self.close()

        def save_and_quit() -> None:
            self.save()
            if self.draft.is_saved:
                finish()

        if self.draft.is_saved:
            finish()
            return
        ways = [
            Entry("Save, and quit", partial(self._guarded, save_and_quit), key="s"),
            Entry("Quit without saving", partial(self._guarded, finish), key="Q"),
        ]
        self.app.open(Menu(self.app, "It is not saved", ways))

    def _has_work_at_stake(self) -> bool:
        # While earlier work is still on offer nothing new has been drawn, and it must not be written over.
        return not self.draft.is_saved and not self.draft.has_work_to_recover

    def keep_work(self) -> None:
        if self._has_work_at_stake():
            self._guarded(self.draft.set_aside)

    def leave(self) -> None:
        """The program is being stopped. The work goes beside the file, which is not ours to change unasked."""
        if not self._has_work_at_stake():
            return
        try:
            self.draft.set_aside()
        except InputError as error:
            self.app.farewell, self.app.lost_work = str(error), True
        else:
            self.app.farewell = f"The map was not saved. It is kept in '{self.draft.aside}', and `edit` will offer it."

    def _guarded(self, act: Callable[[], object]) -> None:
        try:
            act()
        except InputError as error:
            self.notice = str(error)

    def _take_tool(self, tool: str) -> None:
        self.tool, self._anchor, self._pen_down = tool, None, False

    def _toggle_pen(self) -> None:
        self.tool, self._anchor, self._pen_down = "paint", None, not self._pen_down
        if self._pen_down:
            self._draw_here()

    def _pick_up(self) -> None:
        self.brush = self.draft.at(self.cursor)

    def _symbols(self) -> list[str]:
        return list(dict.fromkeys((*self.legend, *self.draft.now.people, *sorted(set("".join(self.draft.now.rows))))))

    def _turn_brush(self, step: int) -> None:
        symbols = self._symbols()
        self.brush = symbols[((symbols.index(self.brush) if self.brush in symbols else 0) + step) % len(symbols)]

    def _shape(self) -> Sequence[Point]:
        return (shapes.box if self.tool == "box" else shapes.stroke)(self._anchor, self.cursor) if self._anchor else ()

    def _draw_here(self) -> None:
        if self.tool in ("line", "box") and self._anchor is None:
            self._anchor = self.cursor
            return
        before = self.draft.now
        points = self.draft.region(self.cursor) if self.tool == "fill" else self._shape() or [self.cursor]
        self.draft.paint(points, self.brush)
        self._anchor, self._stroke_begun, self.falls = None, self.draft.now != before, {}

    def _move(self, to: Point, *, drawing: bool) -> None:
        before, start = self.draft.now, self.cursor
        self.cursor = max(0, min(to[0], self.draft.size[0] - 1)), max(0, min(to[1], self.draft.size[1] - 1))
        if drawing:
            self.draft.paint(shapes.stroke(start, self.cursor), self.brush, more=self._stroke_begun)
            self._stroke_begun |= self.draft.now != before

    def press(self, key: str) -> None:
        self.notice = ""
        if key in MOVES:
            self._move(add(self.cursor, MOVES[key]), drawing=self._pen_down)
        elif key == "esc":
            self._anchor, self._pen_down, self._seeing, self.falls = None, False, False, {}
        elif binding := next((binding for binding in self.bindings() if key in binding.keys), None):
            self._guarded(binding.act)
        elif key in self._symbols():
            self.brush = key
        else:
            self.app.hint_at_layout(key)
        self._move(self.cursor, drawing=False)
        self._focus = self.cursor

    def point(self, pointer: Pointer) -> None:
        if not (panes := self._panes):
            return
        x, y = pointer.x - panes.map.left, pointer.y - panes.map.top
        tile = self._camera.corner[0] + x // panes.columns, self._camera.corner[1] + y
        over_the_map = 0 <= x < panes.map.width and 0 <= y < panes.map.height and self.draft.holds(tile)
        if pointer.act.startswith("wheel"):
            self._turn_brush(1 if pointer.act == "wheel down" else -1)
        elif pointer.act == "release" and self._anchor and self._anchor != self.cursor:
            self._draw_here()
        elif over_the_map:
            self._move(tile, drawing=pointer.act == "drag" and self.tool == "paint")
            if pointer.act in ("press", "other"):
                self.notice = ""
                (self._draw_here if pointer.act == "press" else self._pick_up)()
        else:
            super().point(pointer)

    def draw(self, pane: Pane) -> None:
        panes = self._panes = layout(pane)
        draft, legend = self.draft, self.legend
        self._move(self.cursor, drawing=False)
        name = printable(draft.path.name + f": {draft.map_id}" * bool(draft.map_id)) + " *" * (not draft.is_saved)
        panes.title.pair(name, "{},{} of {}x{}".format(*self.cursor, *draft.size), THEME.text, THEME.bright)
        floor = self._palette.index[self.content.tuning(FieldTuning).floor]
        numbers = {symbol: self._palette.index[id] for symbol, id in legend.items()}
        kinds = np.array([[numbers.get(symbol, floor) for symbol in row] for row in draft.now.rows], dtype=np.int16)
        put = atlas.draw_ground(panes.map, self._camera, self._looks, kinds, self._focus, panes.columns)
        if self._seeing:
            self._draw_sight(Terrain(self._palette, kinds), put)
        for point, count in self.falls.items():
            put(point, str(min(9, count)), THEME.bright, blend(THEME.danger, THEME.void, 0.8 - 0.07 * min(9, count)))
        colors = brushes.colors(self)
        for y, row in enumerate(draft.now.rows):
            for x, symbol in ((x, symbol) for x, symbol in enumerate(row) if symbol not in legend or symbol in colors):
                put((x, y), printable(symbol)[0], colors.get(symbol, THEME.warning), THEME.void)
        for point in self._shape():
            put(point, self.brush, THEME.bright, THEME.selection)
        put(self.cursor, printable(draft.at(self.cursor))[0], THEME.void, THEME.accent)
        self._draw_side(panes.side)
        panes.log.paragraph(self.notice or _SIGHT_KEY * self._seeing, THEME.accent)
        for problem in self.problems.lines:
            panes.log.paragraph(problem, THEME.danger if self.problems.errors else THEME.warning)
        step = "finish" if self._anchor else "begin" if self.tool in ("line", "box") else self.tool
        panes.keys.hints(0, [("arrows", "move"), ("Space, click", step), ("right click", "pick up"), ("Esc", "cancel")])

    def _draw_sight(self, terrain: Terrain, put: atlas.Put) -> None:
        seen = terrain.sight.field(self.cursor)
        for point in filter(self._camera.place, points_of(terrain.passable | ~seen)):
            if not seen[point[::-1]]:
                put(point, "" if terrain.is_open(point) else self.draft.at(point), THEME.faint, THEME.void)
            elif point != self.cursor:
                cover = terrain.cover(point, self.cursor)
                color = (THEME.danger, THEME.warning, THEME.good)[cover]
                put(point, "·12"[cover], color, blend(color, THEME.void, 0.8))

    def _draw_side(self, pane: Pane) -> None:
        pane.heading(f"Brush {printable(self.brush)}", brushes.meaning(self, self.brush)[: pane.width - 9])
        pane.pair("Here", brushes.meaning(self, self.draft.at(self.cursor))[: pane.width - 6])
        pane.y += 1
        for binding in (binding for binding in self.bindings() if binding.label):
            in_use = binding.label.lower() == self.tool or (binding.key == "d" and self._pen_down)
            pane.part(0, pane.y, pane.width, 1).button(binding.keys[0])
            label = ("► " if in_use else "  ") + binding.label
            pane.spans([(binding.key.ljust(5), THEME.accent), (label, THEME.bright if in_use else THEME.text)])
