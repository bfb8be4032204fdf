"""Draws a local map: the ground, who and what is on it, and marks for threats beyond the screen."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from wildlands.content.fields import Rgb
from wildlands.core.grid.points import DIRECTIONS, Point, add, points_of
from wildlands.game.view.field import View
from wildlands.game.view.figures import Figure
from wildlands.ui.map import flames
from wildlands.ui.map.camera import Camera
from wildlands.ui.map.ground import Cells
from wildlands.ui.pulse import Moment
from wildlands.ui.scenery import raster
from wildlands.ui.scenery.landscape import Landscape
from wildlands.ui.scenery.raster import INK, PAPER, Raster
from wildlands.ui.widgets.pane import Pane
from wildlands.ui.widgets.theme import THEME, blend

_STANCE_MARKS = {"standing": " ", "crouched": ",", "prone": "_"}
_WEAR_MARKS = {"chipped": "÷", "battered": "xx"}
ARROWS = "→↘↓↙←↖↑↗"

# How much a full flash multiplies what it falls on, and how much of its own colour it adds.
_FLASH_GAIN = 1.1
_FLASH_HAZE = 70
_FLASH_BY_DAY = 0.55

Shade = tuple[Point, Rgb, float, str]  # a tile, a colour and how much of it, and a label


def look_of(view: View, figure: Figure) -> tuple[str, Rgb]:
    """Returns a figure's colour and two glyphs: who it is, and a mark for what they are doing."""
    if figure.state == "dead":
        return "% ", blend(THEME.danger, THEME.faint, 0.55)
    is_me = figure.id == view.me
    glyph = "@" if is_me else figure.glyph
    if figure.state == "up":
        return glyph + _activity_mark(view, figure), THEME.bright if is_me else _color_of(figure)
    if figure.state in ("bound", "yielded"):
        return f"{glyph}_", _color_of(figure)
    return f"{glyph}_", THEME.dim


def _color_of(figure: Figure) -> Rgb:
    if figure.color and THEME.liveries:
        return figure.color
    return {"neutral": THEME.text, "enemy": THEME.danger}.get(figure.relation, THEME.friend)


def _activity_mark(view: View, figure: Figure) -> str:
    if figure.relation == "enemy" and figure.alertness != "alert":
        return {"asleep": "z", "unaware": ARROWS[figure.facing]}.get(figure.alertness, "?")
    if figure.watching:
        return "!"
    tile = view.tile(figure.point)
    if tile and tile.deep:
        return "≈"
    if tile and tile.raised and figure.stance == "standing":
        return "^"
    return _STANCE_MARKS[figure.stance]


def _plate_of(view: View, figure: Figure) -> Rgb | None:
    """Returns the ground colour that makes an enemy, or the player, stand out."""
    if figure.relation == "enemy":
        return blend(THEME.danger, THEME.void, 0.72)
    if figure.id == view.me:
        return blend(THEME.friend, THEME.void, 0.72)
    return None


@lru_cache(maxsize=4096)
def _tinted(paper: int, color: Rgb, share: float) -> int:
    return raster.pack(blend(raster.unpack(paper), color, share))


def _border(left: int, top: int, right: int, bottom: int) -> set[Point]:
    points: set[Point] = set()
    for x in range(left, right + 1):
        points.update([(x, top), (x, bottom)])
    for y in range(top, bottom + 1):
        points.update([(left, y), (right, y)])
    return points


class Board:
    """One frame's drawing of a local map. After `draw`, a screen may add its own marks by tile."""

    def __init__(
        self, view: View, pane: Pane, columns: int, camera: Camera, landscape: Landscape, moment: Moment
    ) -> None:
        self._view = view
        self._pane = pane
        self._columns = columns
        self._camera = camera
        self._landscape = landscape
        self._moment = moment
        self._raster = raster.raster_of(pane.console)[pane.top :, pane.left :]

    def draw(self, focus: Point, also: Point | None = None, shading: Iterable[Shade] = ()) -> None:
        """Draws the map around `focus`, keeping `also` in view if it can. Each layer covers those before it."""
        bounds = self._view.chart.shape[::-1]
        self._camera.follow(focus, (self._pane.width // self._columns, self._pane.height), bounds, also)
        self._draw_ground(bounds)
        self._draw_wear()
        self._draw_cones()
        self._draw_tints(shading)
        self._draw_zones()
        self._draw_hazards()
        self._draw_what_lies_about()
        self._draw_people()
        self._draw_markings()
        if self._columns == 1:
            self._draw_facing_arrows()
        self._draw_edge_arrows()

    def _draw_ground(self, bounds: Point) -> None:
        window = self._camera.window(bounds)
        landscape = self._landscape
        self._raster_over(window)[:] = landscape.paint(self._view, window, self._columns, self._moment)
        self._pane.markup.is_moving |= landscape.is_moving

    def _raster_over(self, window: tuple[slice, slice]) -> Raster:
        """Returns the cells that show these rows and columns of the map, which must all be on the screen."""
        rows, across = window
        left, top = self._camera.corner
        first, last = (across.start - left) * self._columns, (across.stop - left) * self._columns
        return self._raster[rows.start - top : rows.stop - top, first:last]

    def _draw_wear(self) -> None:
        for point, stage in self._view.breakables.worn.items():
            if tile := self._view.tile(point):
                self.put(point, _WEAR_MARKS[stage], tile.fg)

    def _draw_cones(self) -> None:
        """Marks where each camera and searchlight points, over the marks of where it will point next."""
        cones = self._view.cones
        for cone in cones:
            for point in cone.next - cone.now:
                self._mark_cone(point, ": ", THEME.danger if cone.is_camera else THEME.warning, 0.08)
        for cone in cones:
            for point in cone.now:
                if cone.is_camera:
                    self._mark_cone(point, "x ", THEME.danger, 0.3)
                else:
                    self._mark_cone(point, "░░", THEME.warning, 0.2)

    def _mark_cone(self, point: Point, glyphs: str, color: Rgb, share: float) -> None:
        self.tint(point, color, share)
        tile = self._view.tile(point)
        if tile and not tile.conceals:  # Brush stays in view, since it is where to hide.
            self.put(point, glyphs, color)

    def _draw_tints(self, shading: Iterable[Shade]) -> None:
        for point, color, share, label in shading:
            self.tint(point, color, share)
            if label:
                glyphs = label.rjust(self._columns)[-self._columns :]
                self.put(point, glyphs, blend(color, THEME.bright, 0.45))

    def _draw_zones(self) -> None:
        view = self._view
        for objective in view.tactics.objectives:
            for point in objective.zone:
                self.tint(point, THEME.good, 0.35)
                if self._is_open(point):
                    self.put(point, "> ", THEME.good)
        for warned in view.tactics.coming:
            for point in warned.tiles:
                self.tint(point, THEME.warning, 0.35)
                self.put(point, "‼ ", THEME.warning)
        if not view.campaign:
            return
        for zone in view.story.zones():
            for point in _border(*zone.area):
                if self._is_open(point):
                    self.put(point, "··", THEME.danger, blend(THEME.danger, THEME.void, 0.8))

    def _is_open(self, point: Point) -> bool:
        tile = self._view.tile(point)
        return tile is not None and not tile.solid

    def _draw_hazards(self) -> None:
        view = self._view
        for daub in flames.daubs(view, self._columns, self._moment):
            self._pane.markup.is_moving = True
            self.tint(daub.point, daub.ground, daub.share)
            self.put(daub.point, daub.glyphs, daub.color)
        for hazard in view.hazard_map.hazards:
            if hazard.kind == "blast":
                for point in points_of(hazard.tiles):
                    self.tint(point, THEME.danger, 0.3)
        for device in view.devices:
            tile = view.tile(device.point)
            # High ground is drawn with the same glyph as a mine.
            glyph = "x" if device.glyph == "^" and tile and tile.raised else device.glyph
            self.put(device.point, glyph + " ", THEME.bright if device.glyph == "☼" else THEME.warning)

    def _draw_what_lies_about(self) -> None:
        """Draws the fallen, loose gear and captives. A captive hides a heap, unless it holds a prize."""
        view = self._view
        for figure in view.figures:
            if figure.state in ("down", "dead"):
                self.put(figure.point, *look_of(view, figure), tint=THEME.blood)
        for heap in view.heaps:
            self.put(heap.point, heap.glyph + " ", THEME.accent)
        prizes = {heap.point for heap in view.heaps if heap.glyph == "♦"}
        for figure in view.figures:
            if figure.state in ("bound", "yielded") and figure.point not in prizes:
                self.put(figure.point, *look_of(view, figure))

    def _draw_people(self) -> None:
        view = self._view
        for mark in view.marks:
            self.put(mark.point, "? ", THEME.warning, tint=blend(THEME.warning, THEME.void, 0.75))
        for figure in view.figures:
            if figure.state == "up":
                glyphs, color = look_of(view, figure)
                self.put(figure.point, glyphs, color, tint=_plate_of(view, figure))

    def _draw_markings(self) -> None:
        for marking in self._view.effects.markings:
            if marking.ability.tripped:
                self.cover(marking.tiles, "!", THEME.warning, share=0.35)
            else:
                self.cover(marking.tiles, "X", THEME.danger, share=0.6)

    def cover(self, points: Iterable[Point], mark: str, color: Rgb, share: float = 0.3) -> None:
        """Tints each known tile, and marks the open ones. Whoever stands on one keeps their own glyph."""
        view = self._view
        standing = {figure.point: figure for figure in view.figures if figure.state == "up"}
        for point in filter(view.tile, points):
            glyph = look_of(view, standing[point])[0][0] if point in standing else mark
            if self._is_open(point):
                self.put(point, glyph + mark, THEME.bright)
            self.tint(point, color, share)

    def _draw_facing_arrows(self) -> None:
        """With no second column to show where an unaware enemy looks, the arrow gets the tile ahead."""
        taken = {figure.point for figure in self._view.figures}
        for enemy in self._view.enemies:
            if enemy.alertness == "unaware":
                ahead = add(enemy.point, DIRECTIONS[enemy.facing])
                if ahead not in taken:
                    self.put(ahead, ARROWS[enemy.facing], THEME.warning)

    def _draw_edge_arrows(self) -> None:
        view = self._view
        for mark in view.marks:
            self._point_beyond(mark.point, THEME.danger)
        for enemy in view.enemies:
            self._point_beyond(enemy.point, THEME.danger)
        for objective in view.tactics.objectives:
            self._point_beyond(objective.zone[0], THEME.good)
        for warned in view.tactics.coming:
            for point in warned.tiles:
                self._point_beyond(point, THEME.warning)

    def _point_beyond(self, point: Point, color: Rgb) -> None:
        """If the point is off the screen, draws an arrow towards it on the nearest tile that is on."""
        if self._camera.place(point):
            return
        left, top = self._camera.corner
        width, height = self._camera.size
        x = max(left, min(point[0], left + width - 1))
        y = max(top, min(point[1], top + height - 1))
        if point[0] != x:
            arrow = "◄" if point[0] < x else "►"
        else:
            arrow = "▲" if point[1] < y else "▼"
        self.put((x, y), arrow + " ", color, THEME.void)

    def put(self, point: Point, glyphs: str, color: Rgb, tint: Rgb | None = None) -> None:
        """Draws glyphs on a tile, if it is on the screen. A narrow tile shows only the first."""
        if place := self._camera.place(point):
            self._pane.paint(place[0] * self._columns, place[1], glyphs[: self._columns], color, tint)

    def tint(self, point: Point, color: Rgb, share: float) -> None:
        """Mixes a share of the colour into a tile's ground."""
        if place := self._camera.place(point):
            x, y = place[0] * self._columns, place[1]
            self._raster[y, x : x + self._columns, PAPER] = _tinted(self._raster.item(y, x, PAPER), color, share)

    def flash(self, centre: Point, radius: int, color: Rgb) -> None:
        """Throws a light on all that is in sight around a shot or a blast. With few colours it would only blink."""
        view = self._view
        if not self._moment.has_fine_color:
            return
        reach, shares = view.pool_of_light(centre, radius)
        brightness = np.zeros(view.chart.shape, dtype=np.float32)
        brightness[reach] = shares * shares * (_FLASH_BY_DAY if view.time == "day" else 1)
        window = self._camera.window(view.chart.shape[::-1])
        seen = np.where(view.visible[window], brightness[window], 0).repeat(self._columns, axis=1)
        lit = np.nonzero(seen)
        light = seen[lit][:, None] * np.array(color, dtype=np.float32) / 255
        cells = self._raster_over(window)
        for layer in (INK, PAPER):
            colors = raster.unpack_all(cells[..., layer][lit])
            cells[..., layer][lit] = raster.pack_all(colors * (1 + _FLASH_GAIN * light) + _FLASH_HAZE * light)

    def cursor(self, point: Point) -> None:
        """Highlights a tile, keeping its glyphs."""
        cells = self._cells_of(point)
        if cells is not None:
            cells["fg"] = THEME.void
            cells["bg"] = THEME.accent

    def _cells_of(self, point: Point) -> Cells | None:
        place = self._camera.place(point)
        if place is None:
            return None
        return self._pane.part(place[0] * self._columns, place[1], self._columns, 1).cells
