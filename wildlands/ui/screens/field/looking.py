"""The danger preview: what is under the cursor, what it would risk to walk there, and going."""

from collections.abc import Iterable

from wildlands.content.kinds.maps import Tile
from wildlands.core.grammar import capital
from wildlands.core.grid.cover import COVER_NAMES
from wildlands.core.grid.points import Point, distance
from wildlands.game.view.effects import rows_for
from wildlands.game.view.field import View
from wildlands.game.view.figures import Figure
from wildlands.sim.rows import Row
from wildlands.ui.map.board import Board
from wildlands.ui.screens.effects import page
from wildlands.ui.screens.field.aiming.pointing import CursorScreen
from wildlands.ui.screens.field.map_view import is_roomy, leave_gap
from wildlands.ui.screens.field.moving.walking import walk
from wildlands.ui.screens.field.planning import risks
from wildlands.ui.screens.session import Session
from wildlands.ui.screens.sheet import SheetScreen
from wildlands.ui.widgets import panels
from wildlands.ui.widgets.pane import Pane
from wildlands.ui.widgets.theme import THEME


def _places_of_interest(view: View) -> list[Point]:
    """A burning fuse comes before any enemy. Of those who are out of sight, the nearest come first."""

    def nearest_first(points: Iterable[Point]) -> list[Point]:
        return sorted(points, key=lambda point: distance(view.here, point))

    return [
        *nearest_first(device.point for device in view.devices if device.blast),
        *(enemy.point for enemy in view.enemies),
        *nearest_first(mark.point for mark in view.marks),
        *(figure.point for figure in view.figures),
        *(heap.point for heap in view.heaps),
        *(device.point for device in view.devices),
        *(objective.zone[0] for objective in view.tactics.objectives),
    ]


class Looking(CursorScreen):
    """A cursor for looking, and for walking. It starts `at` a tile, or `from_here`, or at the worst threat."""

    def __init__(self, session: Session, *, from_here: bool, at: Point | None = None) -> None:
        stops = [at] if at else []
        if from_here:
            stops.append(session.view.here)
        super().__init__(session, stops + _places_of_interest(session.view))

    @property
    def figure(self) -> Figure | None:
        """Gives whoever else is under the cursor, and someone standing before someone fallen."""
        there = [figure for figure in self.view.figures if figure.point == self.cursor and figure.id != self.view.me]
        return max(there, key=lambda figure: figure.state == "up", default=None)

    def hints(self) -> list[tuple[str, str]]:
        """Offers to walk there unless an enemy stands there, and the sheet of anyone who does."""
        figure = self.figure
        hints = []
        if not (figure and _is_standing_enemy(figure)):
            hints.append(("Enter", "go there"))
        if figure and figure.state == "up":
            hints.append(("c", "their sheet"))
            hints += page.hints(self.view, figure.id)
        return hints

    def act(self, key: str) -> None:
        """Walks to the cursor, or opens the sheet of whoever is there."""
        figure = self.figure
        if figure and (key == "c" or (key == "enter" and _is_standing_enemy(figure))):
            self.app.open(SheetScreen(self.app, self.view, figure.id))
        elif figure and key == page.KEY:
            page.open_page(self.app, self.view, figure.id)
        elif key in ("enter", "v"):
            if legs := self.view.tactics.route(self.cursor).legs:
                self.close()
                walk(self.session, [leg.point for leg in legs])
        elif key == "x":
            self.close()

    def explain(self, board: Board, side: Pane) -> None:
        """Describes all that is under the cursor. If it can be stood on, the risks of going there follow."""
        view, cursor = self.view, self.cursor
        figure = self.figure
        if figure:
            _draw_figure(view, side, figure)
        _draw_markings(view, side, cursor)
        _draw_marks_and_devices(view, side, cursor)
        _draw_tile(view, side, cursor)
        for heap in view.heaps:
            if heap.point == cursor:
                side.paragraph("Here: " + ", ".join(thing.name for thing in view.things(heap.id)), THEME.accent)
        tile = view.tile(cursor)
        is_taken = figure and figure.state == "up"
        if not tile or tile.solid or is_taken:
            return
        self.draw_prospects(board, side)
        route = view.tactics.route(cursor)
        if route.legs:
            risks.draw_route(view, board, side, route)
        else:
            side.line("" if cursor == view.here else "You know of no way there.", THEME.dim)

    def draw_prospects(self, board: Board, side: Pane) -> None:
        """Says who could hit whom, if the player stood on the tile."""
        risks.draw_exposure(self.view, side, self.cursor, with_yours=True)


def _is_standing_enemy(figure: Figure) -> bool:
    return figure.relation == "enemy" and figure.state == "up"


def _draw_figure(view: View, side: Pane, figure: Figure) -> None:
    side.heading(figure.name, "" if figure.relation == "party" else figure.relation)
    if figure.state != "up":
        hidden = ", and hidden" if view.is_hidden(figure.id) else ""
        side.line(figure.state.capitalize() + hidden, THEME.dim)
        return
    if is_roomy(side) or not view.effects.tricks(figure.id):  # On a small screen, a trick needs the room.
        side.paragraph(figure.description, THEME.dim)
    leave_gap(side)
    panels.draw_status(side, view.status(figure.id), roomy=is_roomy(side))
    if figure.watching:
        mood = "watching"
    else:
        mood = figure.alertness if figure.relation == "enemy" else ""
    side.pair(figure.stance.capitalize(), mood, label_fg=THEME.text)
    if ability := view.effects.winding_up(figure.id):
        side.paragraph(f"Winds up {ability.name}", THEME.danger)
    _draw_facts(side, view.effects.traits(figure.id))
    leave_gap(side)


def _draw_facts(side: Pane, rows: list[Row]) -> None:
    """The panel is narrow, so each label and its value run on as one paragraph."""
    for row in rows:
        side.paragraph(f"{row.label}: {row.value}", THEME.warning)


def _draw_markings(view: View, side: Pane, point: Point) -> None:
    for marking in view.effects.markings:
        if point in marking.tiles:
            side.paragraph(f"{capital(marking.title)} lands here {marking.timing}.", THEME.danger)
            rows = rows_for(view.content, marking.ability)
            _draw_facts(side, [row for row in rows if row.label in ("Does", "Answer")])


def _draw_marks_and_devices(view: View, side: Pane, point: Point) -> None:
    for mark in view.marks:
        if mark.point == point:
            side.heading(mark.name or "A sound")
            side.paragraph("Last known to be here." if mark.name else "Something was heard near here.", THEME.dim)
    for device in view.devices:
        if device.point == point:
            side.heading(device.name, "about to go off" if device.blast else "")
            side.paragraph(device.description, THEME.dim)


def _draw_tile(view: View, side: Pane, point: Point) -> None:
    tile = view.tile(point)
    bearing = "" if point == view.here else panels.bearing(view, point).strip()
    side.heading(tile.name if tile else "unseen", bearing)
    if tile is None:
        return
    side.paragraph(capital(", ".join(_tile_facts(view, tile, point))))
    _draw_facts(side, rows_for(view.content, tile))
    if tile.solid or is_roomy(side):
        side.paragraph(tile.description, THEME.dim)


def _tile_facts(view: View, tile: Tile, point: Point) -> list[str]:
    x, y = point
    facts = []
    if tile.cover:
        facts.append(f"gives {COVER_NAMES[tile.cover]}")
    if tile.opaque:
        facts.append("blocks sight")
    facts += _facts_of_crossing(view, tile)
    if tile.slow and not tile.solid:
        facts.append(f"+{tile.slow} AP a step")
    if tile.conceals:
        facts.append("hides you")
    facts += view.breakables.facts(point, tile)
    if tile.catches and point not in view.elements.burning:
        facts.append("burns")
    facts += view.elements.facts_at(point)
    facts += _cone_facts(view, point)
    facts += view.lookouts.facts_at(point)
    if not view.visible[y, x]:
        return [*facts, "out of sight"]
    if view.time != "day" and view.lit[y, x]:
        facts.append("lit")
    return facts


def _facts_of_crossing(view: View, tile: Tile) -> list[str]:
    facts = []
    if tile.raised:
        facts.append("up high")
    if tile.ladder:
        facts.append("a way up")
    if tile.deep:
        facts.append("must be swum")
        if strain := view.tactics.swim_strain:
            facts.append(f"+{strain} strain a tile in your armour")
    if tile.vault:
        facts.append(f"+{tile.vault} AP to vault")
    elif not tile.passable:
        facts.append("cannot be crossed")
    return facts


def _cone_facts(view: View, point: Point) -> list[str]:
    facts = []
    for cone in view.cones:
        if point in cone.now:
            facts.append(f"in the {cone.name}'s cone")
        elif point in cone.next:
            facts.append(f"in the {cone.name}'s cone next round")
    return facts
