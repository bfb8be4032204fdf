"""Draws a local map: the ground, who and what is on it, and marks for threats beyond the screen."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from wildlands.content.catalog import Content
from wildlands.content.fields import Rgb
from wildlands.content.kinds.maps import Tile
from wildlands.core.grid.points import DIRECTIONS, Point, add, distance
from wildlands.game.view.field import View
from wildlands.game.view.figures import Figure
from wildlands.ui.map.animations import Stains
from wildlands.ui.map.camera import Camera
from wildlands.ui.map.ground import Looks
from wildlands.ui.widgets.pane import Pane
from wildlands.ui.widgets.theme import THEME, blend

_STANCE_MARKS = {"standing": " ", "crouched": ",", "prone": "_"}
ARROWS = "→↘↓↙←↖↑↗"
_RING, _FALLOFF = 7, 0.12  # light fades in a few wide steps, because each edge is redrawn whenever the eye moves

_SKY = {"dusk": np.array([0.95, 0.72, 0.75]), "night": np.array([0.62, 0.72, 1.05])}
_LAMPLIGHT = 2.1
_DROPS = 47  # one bare cell in this many has a streak of rain
_RAIN = np.array([0.82, 0.9, 1.08])

Shade = tuple[Point, Rgb, float, str]  # a tile, a colour and how much of it, and a label


@lru_cache(maxsize=2)
def _looks(content: Content) -> Looks:
    return Looks(list(content[Tile].values()))


def look_of(view: View, figure: Figure) -> tuple[str, Rgb]:
    """Two columns: who it is, and a mark for what they are doing."""
    tone = {"neutral": THEME.text, "enemy": THEME.danger}.get(figure.relation, THEME.friend)
    color = figure.color if figure.color and THEME.liveries else tone
    if figure.state == "dead":
        return "% ", blend(THEME.danger, THEME.faint, 0.55)
    glyph = "@" if figure.id == view.me else figure.glyph
    if figure.state != "up":
        return f"{glyph}_", color if figure.state in ("bound", "yielded") else THEME.dim
    mark = "!" if figure.watching else _STANCE_MARKS[figure.stance]
    if figure.relation == "enemy":
        mark = {"asleep": "z", "unaware": ARROWS[figure.facing], "alert": mark}.get(figure.alertness, "?")
    return glyph + mark, THEME.bright if figure.id == view.me else color


class Board:
    def __init__(self, view: View, pane: Pane, columns: int, camera: Camera, stains: Stains) -> None:
        self._stains = stains
        self._view, self._pane, self._columns, self._camera = view, pane, columns, camera

    def draw(self, focus: Point, also: Point | None = None, shading: Iterable[Shade] = ()) -> None:
        view, bounds = self._view, self._view.chart.shape[::-1]
        self._camera.follow(focus, (self._pane.width // self._columns, self._pane.height), bounds, also)
        self._draw_ground(bounds)
        for point, (color, share) in self._stains.items():
            if view.visible[point[::-1]]:
                self.tint(point, color, share)
        for point, color, share, label in shading:
            self.tint(point, color, share)
            if label:
                self.put(point, label.rjust(self._columns)[-self._columns :], blend(color, THEME.bright, 0.45))
        self._draw_hazards()
        for figure in view.figures:
            if figure.state in ("down", "dead"):
                self.put(figure.point, *look_of(view, figure), tint=THEME.blood)
        for heap in view.heaps:
            self.put(heap.point, heap.glyph + " ", THEME.accent)
        prizes = {heap.point for heap in view.heaps if heap.glyph == "♦"}
        for figure in view.figures:
            if figure.state in ("bound", "yielded") and figure.point not in prizes:
                self.put(figure.point, *look_of(view, figure))
        for mark in view.marks:
            self.put(mark.point, "? ", THEME.warning, tint=blend(THEME.warning, THEME.void, 0.75))
        for figure in view.figures:
            if figure.state == "up":
                glyphs, color = look_of(view, figure)
                plate = THEME.danger if figure.relation == "enemy" else THEME.friend if figure.id == view.me else None
                self.put(figure.point, glyphs, color, tint=plate and blend(plate, THEME.void, 0.72))
        taken = {figure.point for figure in view.figures}
        for enemy in view.enemies if self._columns == 1 else ():  # with no second column, the arrow gets a tile
            if enemy.alertness == "unaware" and (ahead := add(enemy.point, DIRECTIONS[enemy.facing])) not in taken:
                self.put(ahead, ARROWS[enemy.facing], THEME.warning)
        for point in (*(mark.point for mark in view.marks), *(enemy.point for enemy in view.enemies)):
            self._point_beyond(point, THEME.danger)
        for objective in view.tactics.objectives:
            self._point_beyond(objective.zone[0], THEME.good)

    def _draw_ground(self, bounds: Point) -> None:
        view, (left, top) = self._view, self._camera.corner
        rows, columns = window = self._camera.window(bounds)
        ys, xs = np.ogrid[window]
        light = 1.2 - _FALLOFF * (np.hypot(xs - view.here[0], ys - view.here[1]) // _RING)
        light = light[..., None] * (_RAIN if view.rain else 1.0)
        if view.time != "day":
            glow = view.glow[window]
            light = light * (_SKY[view.time] * (1 - 0.6 * glow.max(axis=2, keepdims=True)) + _LAMPLIGHT * glow)
        corner = columns.start, rows.start
        cells = _looks(view.content).paint(
            view.chart[window], corner, self._columns, view.visible[window], light, view.time == "night"
        )
        if view.rain:  # it falls only as time passes, so that a game left alone draws nothing
            bare = (cells["ch"] == ord(" ")) & view.visible[window].repeat(self._columns, axis=1)
            across = np.arange(cells.shape[1]) + corner[0] * self._columns
            drops = bare & ((across * 7 + ys * ys * 11 + view.round * 13) % _DROPS == 0)
            cells["ch"][drops], cells["fg"][drops] = ord("/"), THEME.memory
        self._pane.part((corner[0] - left) * self._columns, corner[1] - top, *cells.shape[::-1]).cells[:] = cells

    def _draw_hazards(self) -> None:
        view = self._view
        for objective in view.tactics.objectives:
            for point in objective.zone:
                self.tint(point, THEME.good, 0.35)
                if (tile := view.tile(point)) and not tile.solid:
                    self.put(point, "> ", THEME.good)
        for zone in view.story.zones() if view.campaign else ():
            left, top, right, bottom = zone.area
            edge = [(x, y) for x in range(left, right + 1) for y in (top, bottom)]
            for point in {*edge, *((x, y) for x in (left, right) for y in range(top, bottom + 1))}:
                if (tile := view.tile(point)) and not tile.solid:
                    self.put(point, "··", THEME.danger, blend(THEME.danger, THEME.void, 0.8))
        for point in view.smoke:
            if view.visible[point[::-1]]:
                self.put(point, "§§", THEME.dim, THEME.line)
        for device in view.devices:
            for point in device.blast:
                self.tint(point, THEME.danger, 0.3)
            self.put(device.point, device.glyph + " ", THEME.bright if device.glyph == "☼" else THEME.warning)

    def put(self, point: Point, glyphs: str, color: Rgb, tint: Rgb | None = None) -> None:
        if at := self._camera.place(point):
            self._pane.paint(at[0] * self._columns, at[1], glyphs[: self._columns], color, tint)

    def tint(self, point: Point, color: Rgb, share: float) -> None:
        if at := self._camera.place(point):
            cells = self._pane.part(at[0] * self._columns, at[1], self._columns, 1).cells
            cells["bg"] = blend(tuple(cells["bg"][0, 0].tolist()), color, share)

    def flash(self, centre: Point, radius: int) -> None:
        for x in range(centre[0] - radius, centre[0] + radius + 1):
            for y in range(centre[1] - radius, centre[1] + radius + 1):
                if (
                    (apart := distance(centre, (x, y))) <= radius
                    and self._view.holds((x, y))
                    and self._view.visible[y, x]
                ):
                    self.tint((x, y), THEME.accent, 0.5 * (1 - apart / (radius + 1)))

    def cursor(self, point: Point) -> None:
        if at := self._camera.place(point):
            cells = self._pane.part(at[0] * self._columns, at[1], self._columns, 1).cells
            cells["fg"], cells["bg"] = THEME.void, THEME.accent

    def _point_beyond(self, point: Point, color: Rgb) -> None:
        if self._camera.place(point):
            return
        (left, top), (width, height) = self._camera.corner, self._camera.size
        x, y = max(left, min(point[0], left + width - 1)), max(top, min(point[1], top + height - 1))
        arrow = "◄" if point[0] < x else "►" if point[0] > x else "▲" if point[1] < y else "▼"
        self.put((x, y), arrow + " ", color, THEME.void)
