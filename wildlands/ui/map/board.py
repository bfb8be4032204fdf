"""Draws a local map: the ground, and the signs over it."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from math import ceil

import numpy as np

from wildlands.content.fields import Rgb
from wildlands.core.grid.points import Point
from wildlands.game.recap import Beat
from wildlands.game.view.field import View
from wildlands.game.view.ground.trails import Damage
from wildlands.ui.map import flames, marks
from wildlands.ui.map.camera import Camera
from wildlands.ui.map.ground import Cells
from wildlands.ui.map.signs import areas, numbers, people, places, trails
from wildlands.ui.map.signs.sign import Layer, Sign, share_tile
from wildlands.ui.pulse import Moment
from wildlands.ui.scenery import raster
from wildlands.ui.scenery.landscape import Landscape
from wildlands.ui.scenery.raster import GLYPH, INK, PAPER, Raster
from wildlands.ui.widgets.pane import Pane
from wildlands.ui.widgets.theme import THEME, blend

# How much a full flash multiplies what it falls on, and how much of its own colour it adds.
_FLASH_GAIN = 1.1
_FLASH_HAZE = 70
_FLASH_BY_DAY = 0.55

_DAMAGE_DARKNESS = 0.5
_SIDESTEPS = (0, 1, -1, 2, -2)

Shade = tuple[Point, Rgb, float, str]  # a tile, a colour and how much of it, and a label


@lru_cache(maxsize=4096)
def _tinted(paper: int, color: Rgb, share: float) -> int:
    return raster.pack(blend(raster.unpack(paper), color, share))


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
        self._signs: dict[Point, list[Sign]] = {}  # on each tile, the most important first
        self._area_marks: set[int] = set()
        self.shown: set[str] = set()  # every mark that has been drawn, for the legend

    def draw(
        self, focus: Point, also: Sequence[Point] = (), shading: Iterable[Shade] = (), *, quiet: bool = False
    ) -> None:
        """Draws the map around `focus`, keeping `also` in view if it can.

        A `quiet` map has no cones, arcs or trails, which would crowd the figures of an overlay.
        """
        view = self._view
        self._look_at(focus, also)
        drawn = [area for area in areas.of(view) if not quiet or area.mark is marks.BLAST]
        self._draw_areas(drawn)
        signs = [*people.signs(view), *self._elements(), *places.signs(view), *self._figures(shading)]
        if not quiet:
            signs += trails.signs(view, view.trails.shots, view.trails.walks)
        self._draw_signs(signs)
        self._draw_edge_arrows()

    def draw_beat(self, beat: Beat) -> None:
        """Draws one deed of a replay, with everyone where they stood at the time."""
        view = self._view
        ends = [point for shot in beat.shots for point in (shot.start, shot.end)]
        area = [(x, y) for x, y in beat.area if view.visible[y, x]]
        actor_at = beat.places.get(beat.actor) if beat.actor else None
        ends += [*beat.path[-1:], *beat.path[:1], *filter(None, [actor_at]), *area]
        focus, *also = [*ends, view.here]
        self._look_at(focus, also)
        standing = beat.places | {shot.by: shot.start for shot in beat.shots}
        signs = [
            people.as_they_were(view, view.figure(person), point)
            for person, point in standing.items()
            if view.trails.is_present(person)
        ]
        signs += [*people.lying_there(view, beat), *places.as_they_were(view, beat, area)]
        self._draw_signs([*signs, *trails.signs(view, beat.shots, [beat])])
        if not beat.wound_up:
            self.cover(area, marks.AIMED_AT.glyph, THEME.danger)
        self.draw_damage(view.trails.damage_in([beat]))
        if actor_at:
            self.cursor(actor_at)

    def _look_at(self, focus: Point, also: Sequence[Point]) -> None:
        bounds = self._view.chart.shape[::-1]
        self._camera.follow(focus, (self._pane.width // self._columns, self._pane.height), bounds, also)
        self._draw_ground(bounds)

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

    def _draw_areas(self, drawn: list[areas.Area]) -> None:
        """With few colours a faint tint would be lost, or else turn solid. So the marks do without it."""
        window = self._camera.window(self._view.chart.shape[::-1])
        drawn = [area for area in drawn if area.tiles[window].any()]
        if drawn:
            areas.paint(self._raster_over(window), self._view, window, drawn, tinted=self._moment.has_fine_color)
            self._area_marks = {ord(area.mark.glyph) for area in drawn}
            self.shown.update(area.mark.glyph for area in drawn)

    def _elements(self) -> Iterator[Sign]:
        for daub in flames.daubs(self._view, self._moment):
            self._pane.markup.is_moving = True
            is_next = daub.glyphs == marks.BURNS_NEXT.glyph
            layer = Layer.WARNING if is_next or daub.glyphs[0] in marks.FLAMES.glyphs else Layer.CLOUD
            yield Sign(daub.point, layer, daub.glyphs, daub.color, daub.ground, daub.share, beside_ground=is_next)

    def _figures(self, shading: Iterable[Shade]) -> Iterator[Sign]:
        for point, color, share, label in shading:
            if label:
                glyphs = label[-self._columns :]
                ink = blend(color, THEME.bright, 0.45)
                yield Sign(point, Layer.FIGURE, glyphs, ink, color, share, beside_ground=len(glyphs) == 1)
            else:
                self.tint(point, color, share)

    def _draw_signs(self, signs: Iterable[Sign]) -> None:
        """Adds signs to any that their tiles have."""
        changed: dict[Point, list[Sign]] = {}
        for sign in signs:
            if self._camera.place(sign.point):
                changed.setdefault(sign.point, []).append(sign)
        for point, added in changed.items():
            # A warning's tint goes last, so that it shows under a person too.
            for sign in sorted(added, key=lambda sign: (sign.layer == Layer.WARNING, sign.layer)):
                if sign.tint:
                    self.tint(point, sign.tint, sign.share)
            here = sorted([*self._signs.get(point, ()), *added], key=lambda sign: -sign.layer)
            self._signs[point] = here
            self._draw_tile(point, here)

    def _draw_tile(self, point: Point, signs: list[Sign]) -> None:
        left, top = self._camera.corner
        x, y = (point[0] - left) * self._columns, point[1] - top
        ground_matters = signs[0].beside_ground and areas.ground_matters(self._view.tile(point))
        first, second = share_tile(signs, self._columns, ground_matters=ground_matters)
        if first and not second and self._columns == 2 and self._raster.item(y, x + 1, GLYPH) not in self._area_marks:
            self._raster[y, x + 1, GLYPH] = ord(" ")  # Half of the ground's glyph would read as a mark.
        for column, shown in enumerate((first, second), x):
            if shown:
                glyph, color = shown
                self._raster[y, column, GLYPH] = ord(glyph)
                self._raster[y, column, INK] = raster.pack(color)
                self.shown.add(glyph)

    def cover(self, points: Iterable[Point], mark: str, color: Rgb, share: float = 0.3) -> None:
        """Marks and tints each known tile. Whoever stands on one is still seen, and so is a wall."""
        known = filter(self._view.tile, points)
        self._draw_signs(Sign(point, Layer.FIGURE, mark, THEME.bright, color, share, True) for point in known)

    def draw_damage(self, taken: Iterable[Damage]) -> None:
        """Writes each figure beside its victim, where it hides no mark but a trail."""
        for damage in taken:
            if not self._camera.place(damage.point):
                continue
            text = f"{marks.DAMAGE.glyph}{damage.amount}"
            room = numbers.find_room(damage.point, ceil(len(text) / self._columns), self._cost_of_writing_on)
            is_ours = damage.victim in self._view.party
            paper = blend(THEME.danger if is_ours else THEME.accent, THEME.void, _DAMAGE_DARKNESS)
            for number, point in enumerate(room):
                glyphs = text[number * self._columns :][: self._columns]
                self._draw_signs([Sign(point, Layer.FIGURE, glyphs, marks.DAMAGE.color, paper)])

    def _cost_of_writing_on(self, point: Point) -> int | None:
        signs = self._signs.get(point, ())
        if not self._camera.place(point) or any(sign.layer > Layer.TRAIL for sign in signs):
            return None
        return len(signs) + (2 if areas.ground_matters(self._view.tile(point)) else 0)

    def _draw_edge_arrows(self) -> None:
        view = self._view
        for enemy in view.enemies:
            self._point_beyond(enemy.point, THEME.danger, enemy.glyph)
        for mark in view.marks:
            self._point_beyond(mark.point, THEME.warning, mark.glyph)
        for warned in view.tactics.coming:
            for point in warned.tiles:
                self._point_beyond(point, THEME.warning)
        for objective in view.tactics.objectives:
            self._point_beyond(objective.zone[0], THEME.good)

    def _point_beyond(self, point: Point, color: Rgb, letter: str = "") -> None:
        """If the point is off the screen, draws an arrow towards it on the nearest free tile of the edge."""
        if self._camera.place(point):
            return
        left, top = self._camera.corner
        width, height = self._camera.size
        x = max(left, min(point[0], left + width - 1))
        y = max(top, min(point[1], top + height - 1))
        west, east, north, south = list(marks.OFF_SCREEN.glyphs)
        if point[0] != x:
            arrow = west if point[0] < x else east
            along_the_edge = [(x, y + step) for step in _SIDESTEPS]
        else:
            arrow = north if point[1] < y else south
            along_the_edge = [(x + step, y) for step in _SIDESTEPS]
        for spot in along_the_edge:
            if self._cost_of_writing_on(spot) is not None:
                self._draw_signs([Sign(spot, Layer.MEMORY, arrow + letter, color, THEME.void)])
                return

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
