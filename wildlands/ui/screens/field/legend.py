"""The legend: what each mark on the map means, and the ground that is in view."""

from collections.abc import Iterator
from string import ascii_lowercase, digits
from typing import get_args

import numpy as np

from wildlands.content.fields import Rgb
from wildlands.core.grid.cover import COVER_NAMES
from wildlands.game.labels import LETTERS
from wildlands.game.view.field import View
from wildlands.ui.app import App
from wildlands.ui.keys import ACTIONS
from wildlands.ui.map import marks
from wildlands.ui.screens.pages import Pager
from wildlands.ui.widgets.pane import Span, wrap
from wildlands.ui.widgets.theme import THEME

_GLYPHS_WIDTH = 6
_MOST_GLYPHS = 4  # of a family


class Legend(Pager):
    """The marks that the map shows now come first, since those are what the player is asking about."""

    def __init__(self, app: App, view: View, on_show: set[str]) -> None:
        super().__init__(app, "Legend", self._lines)
        self._view = view
        self._on_show = [mark for mark in marks.MARKS if _is_among(mark, on_show)]

    def _lines(self, width: int) -> Iterator[list[Span]]:
        yield from _section("On the map now", self._on_show, width)
        yield [("Ground in view", THEME.accent)]
        yield from self._ground(width)
        yield []
        for group in get_args(marks.Group):
            others = [mark for mark in marks.MARKS if mark.group == group and mark not in self._on_show]
            yield from _section(group, others, width)

    def _ground(self, width: int) -> Iterator[list[Span]]:
        view = self._view
        for kind in dict.fromkeys(kind for kinds in view.elements.clouds.values() for kind in kinds):
            yield from _row(kind.glyph, kind.color, kind.name, width)
        in_view = view.chart[view.visible & (view.chart >= 0)]
        for number in np.flatnonzero(np.bincount(in_view)).tolist():
            tile = view.tiles[number]
            cover = f": {COVER_NAMES[tile.cover]}" if tile.cover else ""
            yield from _row(max(tile.glyphs, key=lambda glyph: len(glyph.strip())), tile.fg, tile.name + cover, width)

    def press(self, key: str) -> None:
        """The key that opens the legend closes it too."""
        super().press("esc" if key == self.app.keymap.own(ACTIONS["legend"]) else key)


def _is_among(mark: marks.Mark, glyphs: set[str]) -> bool:
    if mark is marks.ENEMY:
        return any(glyph in LETTERS for glyph in glyphs)
    if mark is marks.OTHER:
        return any(glyph in ascii_lowercase for glyph in glyphs)
    return not glyphs.isdisjoint(digits if mark is marks.DIGITS else mark.glyphs)


def _section(title: str, listed: list[marks.Mark], width: int) -> Iterator[list[Span]]:
    if not listed:
        return
    yield [(title, THEME.accent)]
    for mark in listed:
        glyphs = f"B{mark.glyph}" if mark.group == "After a letter" else mark.glyphs[:_MOST_GLYPHS]
        yield from _row(glyphs, mark.color, mark.meaning, width)
    yield []


def _row(glyphs: str, color: Rgb, meaning: str, width: int) -> Iterator[list[Span]]:
    for number, part in enumerate(wrap(meaning, width - _GLYPHS_WIDTH)):
        shown = "" if number else f" {glyphs}"
        yield [(shown.ljust(_GLYPHS_WIDTH), color), (part, THEME.text)]
