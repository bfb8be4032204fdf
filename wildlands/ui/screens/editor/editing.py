"""The map editor's screen: its cursor, brush and tools, and the keys and clicks that work them."""

from collections.abc import Callable, Sequence
from functools import partial

from wildlands.arena.draft import Draft, box, stroke
from wildlands.content.kinds.maps import Tile, default_legend
from wildlands.content.problems import InputError
from wildlands.core.grid.points import Point, add
from wildlands.ui.app import App, Screen
from wildlands.ui.keys import MOVES, Binding
from wildlands.ui.presenters.presenter import Pointer
from wildlands.ui.screens.editor import brushes, saving, trials
from wildlands.ui.screens.editor.display import Display
from wildlands.ui.screens.editor.recovering import Recovering
from wildlands.ui.widgets.pane import Pane
from wildlands.ui.widgets.theme import THEME

_TOOLS = {"p": "paint", "L": "line", "B": "box", "F": "fill"}


class Editor(Screen):
    """Paints symbols on a draft of a map, with the keyboard or the mouse."""

    typing = True  # any symbol may be a brush

    def __init__(self, app: App, draft: Draft) -> None:
        super().__init__(app)
        self.draft = draft
        self.brush = "#"
        self.tool = "paint"
        self.cursor: Point = (draft.size[0] // 2, draft.size[1] // 2)
        self.focus = self.cursor  # the map follows the keys, and holds still under the mouse
        self.anchor: Point | None = None  # the first end of a line or a box
        self.pen_down = False  # moving the cursor paints
        self.shows_sight = False
        self.notice = ""
        self.falls: dict[Point, int] = {}  # where people fell in the last simulation, from 1 to 9
        self._stroke_begun = False  # further painting belongs to the same step of undo
        self._display = Display(self)
        self.review()

    def review(self) -> None:
        """Reads the tiles and the mistakes anew, from the file as it was last saved."""
        self.content, self.problems = trials.review(self.app, self.draft)
        self._display.use_tiles(self.content)

    @property
    def legend(self) -> dict[str, str]:
        """Gives the id of each symbol's tile: the usual ones, and the map's own. Unknown tiles are left out."""
        own = {symbol: str(tile_id).casefold() for symbol, tile_id in self.draft.now.legend.items()}
        legend = default_legend(self.content) | own
        return {symbol: tile_id for symbol, tile_id in legend.items() if tile_id in self.content[Tile]}

    @property
    def tool_has_two_ends(self) -> bool:
        """Says whether the tool takes one press to begin and another to finish."""
        return self.tool in ("line", "box")

    def bindings(self) -> list[Binding]:
        """Returns the editor's keys. The side panel lists those that have a label."""
        app = self.app
        tools = [Binding((key,), tool.capitalize(), partial(self._take_tool, tool)) for key, tool in _TOOLS.items()]
        return [
            *tools,
            Binding((" ", "enter"), "Draw here", self._draw_here),
            Binding(("d",), "Pen down, or up", self._toggle_pen),
            Binding(("tab", "]"), "Next brush", partial(self._cycle_brush, 1)),
            Binding(("backtab", "["), "", partial(self._cycle_brush, -1)),
            Binding(("i",), "Pick up this brush", self._pick_up_brush),
            Binding(("t",), "Tiles", lambda: app.open(brushes.tile_menu(self))),
            Binding(("a",), "Actors", lambda: app.open(brushes.actor_menu(self))),
            Binding(("r",), "Resize", lambda: app.open(Resizing(self))),
            Binding(("z",), "Undo; Z redoes", self.draft.undo),
            Binding(("Z",), "", self.draft.redo),
            Binding(("v",), "Sight and cover", self._toggle_sight),
            Binding(("s",), "Save", partial(saving.save, self)),
            Binding(("P",), "Save and play", partial(self._save_and, trials.play)),
            Binding(("S",), "Save and simulate", partial(self._save_and, trials.simulate)),
            Binding(("Q", "q"), "Quit", partial(saving.quit_editor, self)),
        ]

    def open(self) -> None:
        """Shows the editor, and offers any work that was left unsaved."""
        self.app.open(self)
        if self.draft.has_work_to_recover:
            self.app.open(Recovering(self.app, self.draft))

    def attempt(self, act: Callable[[], object]) -> None:
        """Does something that may be refused, and shows the refusal as a notice."""
        try:
            act()
        except InputError as error:
            self.notice = str(error)

    def keep_work(self) -> None:
        """Writes unsaved work beside the file, in case the program is never resumed."""
        if saving.has_work_at_stake(self.draft):
            self.attempt(self.draft.set_aside)

    def leave(self) -> None:
        """Writes unsaved work beside the file, which is not ours to change unasked."""
        saving.set_aside_on_exit(self.app, self.draft)

    def _save_and(self, trial: Callable[["Editor"], None]) -> None:
        if saving.save(self):
            trial(self)

    def _take_tool(self, tool: str) -> None:
        self.tool = tool
        self.anchor = None
        self.pen_down = False

    def _toggle_pen(self) -> None:
        was_down = self.pen_down
        self._take_tool("paint")
        if not was_down:
            self.pen_down = True
            self._draw_here()

    def _toggle_sight(self) -> None:
        self.shows_sight = not self.shows_sight

    def _cancel(self) -> None:
        self.anchor = None
        self.pen_down = False
        self.shows_sight = False
        self.falls = {}

    def take_brush(self, symbol: str) -> None:
        """Makes this the symbol that is painted from now on."""
        self.brush = symbol

    def _pick_up_brush(self) -> None:
        self.brush = self.draft.at(self.cursor)

    def _brushes(self) -> list[str]:
        """Returns the tiles, then the people, and then any other symbol that is on the map."""
        on_the_map = sorted(set("".join(self.draft.now.rows)))
        return list(dict.fromkeys([*self.legend, *self.draft.now.people, *on_the_map]))

    def _cycle_brush(self, step: int) -> None:
        symbols = self._brushes()
        index = symbols.index(self.brush) if self.brush in symbols else 0
        self.brush = symbols[(index + step) % len(symbols)]

    def pending_shape(self) -> Sequence[Point]:
        """Returns the tiles of the line or the box that has been begun, if one has."""
        if self.anchor is None:
            return ()
        if self.tool == "box":
            return box(self.anchor, self.cursor)
        return stroke(self.anchor, self.cursor)

    def _draw_here(self) -> None:
        if self.tool_has_two_ends and self.anchor is None:
            self.anchor = self.cursor
            return
        before = self.draft.now
        if self.tool == "fill":
            self.draft.paint(self.draft.region(self.cursor), self.brush)
        else:
            self.draft.paint(self.pending_shape() or [self.cursor], self.brush)
        self.anchor = None
        self.falls = {}
        self._stroke_begun = self.draft.now != before

    def _move(self, goal: Point, *, painting: bool) -> None:
        start = self.cursor
        self.cursor = goal
        self._keep_cursor_on_the_map()
        if not painting:
            return
        before = self.draft.now
        self.draft.paint(stroke(start, self.cursor), self.brush, more=self._stroke_begun)
        if self.draft.now != before:
            self._stroke_begun = True

    def _keep_cursor_on_the_map(self) -> None:
        x, y = self.cursor
        width, height = self.draft.size
        self.cursor = max(0, min(x, width - 1)), max(0, min(y, height - 1))

    def press(self, key: str) -> None:
        """Moves the cursor or obeys a binding. Any other key that is a symbol of the map becomes the brush."""
        self.notice = ""
        binding = next((binding for binding in self.bindings() if key in binding.keys), None)
        if key in MOVES:
            self._move(add(self.cursor, MOVES[key]), painting=self.pen_down)
        elif key == "esc":
            self._cancel()
        elif binding:
            self.attempt(binding.act)
        elif key in self._brushes():
            self.brush = key
        else:
            self.app.hint_at_layout(key)
        self._keep_cursor_on_the_map()  # Undoing may have made the map smaller.
        self.focus = self.cursor

    def point(self, pointer: Pointer) -> None:
        """Paints with the left button, picks up a brush with the right, and changes brush with the wheel."""
        if not self._display.has_been_drawn:
            return
        tile = self._display.tile_under(pointer)
        has_dragged_a_shape = self.anchor is not None and self.anchor != self.cursor
        if pointer.act.startswith("wheel"):
            self._cycle_brush(1 if pointer.act == "wheel down" else -1)
        elif pointer.act == "release" and has_dragged_a_shape:
            self._draw_here()
        elif tile is not None:
            self._point_at(tile, pointer.act)
        else:
            super().point(pointer)

    def _point_at(self, tile: Point, act: str) -> None:
        self._move(tile, painting=act == "drag" and self.tool == "paint")
        if act == "press":
            self.notice = ""
            self._draw_here()
        elif act == "other":
            self.notice = ""
            self._pick_up_brush()

    def draw(self, pane: Pane) -> None:
        """Draws the map, the keys, and the file's mistakes."""
        self._keep_cursor_on_the_map()  # Resizing may have made the map smaller.
        self._display.draw(pane)


class Resizing(Screen):
    """The editor, while the arrows change the size of the map."""

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor.app)
        self._editor = editor

    def draw(self, pane: Pane) -> None:
        """Draws the editor, with another line of keys."""
        self._editor.draw(pane)
        keys = pane.part(0, pane.height - 1, pane.width, 1).fill(THEME.selection).inset(1)
        keys.hints(0, [("arrows", "move the right and the bottom edge"), ("Enter", "done")])

    def press(self, key: str) -> None:
        """Moves an edge on a direction, and goes back to editing on any other key."""
        if key in MOVES:
            self._editor.draft.grow(*MOVES[key])
        else:
            self.close()
