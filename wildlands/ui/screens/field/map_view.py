"""The map, its overlay and its title line, as every screen that points at the map shows them."""

from collections.abc import Iterator, Sequence

from wildlands.content.fields import Rgb
from wildlands.core.grid.cover import OUT_OF_RANGE
from wildlands.core.grid.points import Point, distance
from wildlands.game.view.field import View
from wildlands.game.view.tactics import Overlay
from wildlands.ui.map import marks
from wildlands.ui.map.board import Board, Shade
from wildlands.ui.map.camera import OnTile
from wildlands.ui.screens.field.title_line import draw_title
from wildlands.ui.screens.session import Session
from wildlands.ui.widgets.layout import Layout
from wildlands.ui.widgets.pane import Pane
from wildlands.ui.widgets.roster import OnPerson
from wildlands.ui.widgets.theme import THEME, blend

_LEGENDS = {
    "danger": "Digits: chance to be hit. 3 means 30%",
    "cover": "Cover: 0 none, 1 part, 2 good, 3 no shot",
    "sight": "Digits: chance to be seen. 3 means 30%",
    "reach": "Digits: the AP to get there",
}
_ESTIMATED_LEGENDS = {
    "danger": "Digits: chance to be hit. 3 means ~30%",
    "sight": "Digits: chance to be seen. 3 means ~30%",
}
_LIKELY = 0.5
_RISKY = 0.3  # the chance that is shown in the colour of a warning
_SLIGHT = 0.05  # a smaller chance would round to no tenths
_MOST_TENTHS = 9  # that one character can hold
_ROOMY_HEIGHT = 28  # rows
_NEAR = 6  # tiles
_MARGINS = 2  # rows, one above and one below


def is_roomy(side: Pane) -> bool:
    """Says whether a side panel is tall enough for blank lines and lesser details."""
    return side.height > _ROOMY_HEIGHT


def leave_gap(side: Pane) -> None:
    """Skips a line of a side panel, if it has lines to spare."""
    if is_roomy(side):
        side.y += 1


def risk_color(chance: float) -> Rgb:
    """Returns a colour that goes from good, through a warning, to danger as the chance of harm rises."""
    if chance < _RISKY:
        return blend(THEME.good, THEME.warning, chance / _RISKY)
    return blend(THEME.warning, THEME.danger, (chance - _RISKY) / (1 - _RISKY))


def _tenths(chance: float) -> str:
    """Writes a chance as one character, to fit on a tile."""
    if chance <= 0:
        return ""
    return str(min(_MOST_TENTHS, round(10 * chance)))


def _overlay_shades(view: View, overlay: Overlay) -> Iterator[Shade]:
    for point, value in view.tactics.overlay(overlay).items():
        if overlay == "cover":
            level = min(int(value), OUT_OF_RANGE)
            color = (THEME.danger, THEME.warning, THEME.good, THEME.friend)[level]
            label = str(level)
        elif overlay == "reach":
            color = THEME.friend
            label = str(value)
        else:
            color = risk_color(value)
            label = _tenths(value)
        strength = 0.2 if label else 0.08
        yield point, color, strength, label


def _warning_shades(view: View) -> Iterator[Shade]:
    """With no overlay on, a step that would draw fire or give you away is still marked."""
    for point, risk in view.tactics.next_steps.items():
        if view.hazards.is_notable(risk.fired_on):
            is_doubtful = view.hazards.estimated and risk.fired_on < _LIKELY
            yield point, THEME.danger, 0.3, (marks.MAY_DRAW_FIRE if is_doubtful else marks.DRAWS_FIRE).glyph
        elif risk.noticed >= _SLIGHT:
            yield point, THEME.warning, 0.2, _tenths(risk.noticed)


def _worst_chance_of_being_seen(view: View) -> float:
    """Returns the highest of the chances that the digits beside the player stand for, or 0 if there are none."""
    risks = view.tactics.next_steps.values()
    chances = [risk.noticed for risk in risks if risk.noticed >= _SLIGHT and not view.hazards.is_notable(risk.fired_on)]
    return max(chances, default=0.0)


def _legend(view: View, overlay: Overlay) -> str:
    if view.hazards.unseen and overlay in _ESTIMATED_LEGENDS:
        return _ESTIMATED_LEGENDS[overlay]
    return _LEGENDS[overlay]


def _legends(session: Session, legend: str) -> tuple[str, str]:
    """Returns the meaning of any marks on the map, and a brief form of it if the player did not ask for them."""
    view = session.view
    if session.busy:
        return "", ""
    if session.overlay:
        return _legend(view, session.overlay), ""
    if not legend and (chance := _worst_chance_of_being_seen(view)):
        return _legend(view, "sight"), f"{_tenths(chance)} = {view.hazards.percent(chance)} seen"
    return legend, ""


def _danger_marks(view: View) -> list[Point]:
    """Returns the tiles near the player on which something is about to land or go off, or has just landed."""
    if not view.fighting:
        return []
    tiles = [device.point for device in view.devices if device.blast]
    for marking in view.effects.markings:
        tiles += marking.tiles
    tiles += [(x, y) for x, y in view.trails.struck if view.visible[y, x]]
    return [tile for tile in tiles if distance(view.here, tile) <= _NEAR]


def rows_of_danger(view: View) -> int:
    """Returns the rows of map that show the player and the dangers near them. The log must leave so many."""
    rows = [y for _, y in (view.here, *_danger_marks(view))]
    return max(rows) - min(rows) + 1 + _MARGINS


def places_of_action(view: View) -> list[Point]:
    """Returns the tiles that the map should keep in view as far as it can, the most important first."""
    return [*_danger_marks(view), *view.trails.places]


def board_for(session: Session, panes: Layout, on_pointer: OnTile) -> Board:
    """Returns a board on which nothing has been drawn yet."""
    pane = session.app.map_pane(panes.map)
    session.camera.listen(pane, panes.columns, on_pointer)
    return Board(session.view, pane, panes.columns, session.camera, session.landscape, session.app.moment)


def draw_map(
    session: Session,
    panes: Layout,
    focus: Point,
    also: Point | None,
    on_pointer: OnTile,
    legend: str = "",
    on_turn: OnPerson | None = None,
    action: Sequence[Point] = (),
) -> Board:
    """Draws the title and the map, with `focus` in view. Returns the board, to draw more on.

    `also` is kept in view if it fits, and then as much of the `action` as does.
    A screen that marks tiles itself gives their `legend`, and then has the map free of warnings.
    """
    view = session.view
    draw_title(session, panes.title, *_legends(session, legend), on_turn)
    board = board_for(session, panes, on_pointer)
    others = [also, *action] if also else action
    if session.busy or (legend and not session.overlay):
        board.draw(focus, others, ())
    elif session.overlay:
        board.draw(focus, others, _overlay_shades(view, session.overlay), quiet=True)
    else:
        board.draw(focus, others, _warning_shades(view))
    return board
