"""How the playing screens divide the console."""

from collections.abc import Iterable
from typing import NamedTuple

from wildlands.ui.widgets.pane import Pane, wrap
from wildlands.ui.widgets.theme import THEME

_WIDE = 100


class Layout(NamedTuple):
    title: Pane
    map: Pane
    side: Pane
    log: Pane
    keys: Pane
    columns: int  # to a tile


def layout(pane: Pane, news: Iterable[str] = ()) -> Layout:
    """The log grows, at the cost of the map, until it holds the `news`."""
    width, height = pane.width, pane.height
    side = 26 if width < _WIDE else 28 if width < 140 else 34
    log = min(10, 4 + (height - 24) * 3 // 16)
    main = width - side
    log = max(log, min(sum(len(wrap(text, main - 2)) for text in news), height // 2 - 1))
    return Layout(
        pane.part(0, 0, main, 1).fill(THEME.raised).inset(1),
        pane.part(0, 1, main, height - log - 2),
        pane.part(main, 0, side, height - 1).fill(THEME.panel).inset(1),
        pane.part(0, height - log - 1, main, log).fill(THEME.panel).inset(1),
        pane.part(0, height - 1, width, 1).fill(THEME.raised).inset(1),
        2 if width >= _WIDE else 1,
    )
