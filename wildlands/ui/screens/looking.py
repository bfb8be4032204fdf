"""A free cursor, and what is known of whatever is under it."""

from wildlands.game.view import Figure
from wildlands.grid.cover import COVER_NAMES
from wildlands.grid.points import add, distance
from wildlands.ui import panels
from wildlands.ui.app import Screen
from wildlands.ui.keys import MOVES
from wildlands.ui.layout import layout
from wildlands.ui.pane import Pane
from wildlands.ui.screens.pages import SheetScreen
from wildlands.ui.screens.session import Session
from wildlands.ui.screens.stage import draw_stage
from wildlands.ui.theme import THEME


class Looking(Screen):
    def __init__(self, session: Session) -> None:
        super().__init__(session.app)
        self._session, self._view = session, (view := session.view)
        points = [figure.point for figure in view.enemies] + [mark.point for mark in view.marks]
        points += [figure.point for figure in view.figures] + [heap.point for heap in view.heaps]
        self._stops = list(dict.fromkeys(points))
        self._cursor = self._stops[0]

    @property
    def _figure(self) -> Figure | None:
        here = [figure for figure in self._view.figures if figure.point == self._cursor]
        return max(here, key=lambda figure: figure.state == "up", default=None)

    def press(self, key: str) -> None:
        if key in MOVES and self._view.holds(add(self._cursor, MOVES[key])):
            self._cursor = add(self._cursor, MOVES[key])
        elif key in ("tab", "backtab"):
            index = self._stops.index(self._cursor) if self._cursor in self._stops else -1
            self._cursor = self._stops[(index + (1 if key == "tab" else -1)) % len(self._stops)]
        elif key in ("c", "enter") and self._figure:
            self.app.open(SheetScreen(self.app, self._view, self._figure.id))
        elif key in ("esc", "x"):
            self.close()

    def draw(self, pane: Pane) -> None:
        panes, view, figure = layout(pane), self._view, self._figure
        draw_stage(self._session, panes, self._cursor, view.here).cursor(self._cursor)
        self._session.draw_log(panes.log)
        hints = [("arrows", "move"), ("Tab", "next"), *[("c", "their sheet")] * bool(figure), ("Esc", "back")]
        panes.keys.hints(0, hints)
        side = panes.side
        if figure:
            self._draw_figure(side, figure)
        for mark in view.marks:
            if mark.point == self._cursor:
                side.heading(mark.name or "A sound")
                side.paragraph("Last known to be here." if mark.name else "Something was heard near here.", THEME.dim)
        self._draw_tile(side)
        for heap in view.heaps:
            if heap.point == self._cursor:
                side.heading("To take" if figure and figure.id == heap.id else heap.name)
                side.paragraph(", ".join(thing.name for thing in view.things(heap.id)), THEME.dim)

    def _draw_figure(self, side: Pane, figure: Figure) -> None:
        roomy = side.height > 28
        side.heading(figure.name, figure.relation if figure.relation != "party" else "")
        if figure.state != "up":
            side.line(panels.doing(self._view, figure).capitalize(), THEME.dim)
            return
        side.paragraph(figure.description, THEME.dim)
        side.y += roomy
        panels.draw_status(side, self._view.status(figure.id), roomy=roomy)
        side.pair(figure.stance.capitalize(), figure.alertness * (figure.relation == "enemy"), label_fg=THEME.text)
        side.y += roomy

    def _draw_tile(self, side: Pane) -> None:
        view, cursor = self._view, self._cursor
        tile = view.tile(cursor)
        side.heading(tile.name if tile else "unseen", panels.bearing(view, cursor).strip() * (cursor != view.here))
        if tile is None:
            return
        facts = {
            f"gives {COVER_NAMES[tile.cover]}": tile.cover,
            "blocks sight": tile.opaque,
            "cannot be crossed": not tile.passable,
            f"+{tile.slow} AP a step": tile.slow and not tile.solid,
            "hides whoever is in it": tile.conceals,
            "out of sight": not view.visible[cursor[::-1]],
        }
        side.paragraph(", ".join(fact for fact, holds in facts.items() if holds).capitalize())
        side.paragraph(tile.description, THEME.dim)
        for enemy in view.enemies if tile.passable else ():
            if distance(enemy.point, cursor):
                side.pair(f"from {enemy.name}", COVER_NAMES[view.cover(cursor, enemy.point)])
