"""How the playing screens divide the console."""

from collections.abc import Iterable
from typing import NamedTuple

from wildlands.ui.widgets.pane import Pane, wrap
from wildlands.ui.widgets.theme import THEME

_WIDE = 100  # From this many columns, a tile is drawn two columns wide.
_VERY_WIDE = 140
_ROWS_TO_A_ROW_OF_NEWS = 6


class Layout(NamedTuple):
    """The panes of a playing screen."""

    title: Pane
    map: Pane
    side: Pane
    log: Pane
    keys: Pane
    columns: int  # to a tile


def layout(pane: Pane, news: Iterable[str] = (), bar_rows: int = 0, tip: str = "", map_rows: int = 0) -> Layout:
    """Divides the pane and fills in the backgrounds. The log grows, at the map's cost, until it holds the `news`.

    It also holds `bar_rows` for the quick bar, and a `tip` in rows of its own. It leaves the map its `map_rows`.
    """
    side_width = _side_width(pane.width)
    main_width = pane.width - side_width
    last_row = pane.height - 1
    text_width = main_width - 2
    usual = min(10, 4 + (pane.height - 24) * 3 // 16)  # 4 rows on a screen of 24, and 7 on one of 40
    needed = min(sum(len(wrap(text, text_width)) for text in news), pane.height // 2 - 1)
    wanted = max(usual, needed + bar_rows) + len(wrap(tip, text_width))
    log_height = max(usual, min(wanted, last_row - 1 - map_rows))
    log_top = last_row - log_height
    return Layout(
        title=pane.part(0, 0, main_width, 1).fill(THEME.raised).inset(1),
        map=pane.part(0, 1, main_width, log_top - 1),
        side=pane.part(main_width, 0, side_width, last_row).fill(THEME.panel).inset(1),
        log=pane.part(0, log_top, main_width, log_height).fill(THEME.panel).inset(1),
        keys=pane.part(0, last_row, pane.width, 1).fill(THEME.raised).inset(1),
        columns=2 if pane.width >= _WIDE else 1,
    )


def has_room_for_a_tip(pane: Pane, news: Iterable[str]) -> bool:
    """Says whether the news leaves room for a tip. A briefing and a tip together could take half a small screen."""
    text_width = pane.width - _side_width(pane.width) - 2
    return sum(len(wrap(text, text_width)) for text in news) <= pane.height // _ROWS_TO_A_ROW_OF_NEWS


def _side_width(screen_width: int) -> int:
    if screen_width < _WIDE:
        return 26
    return 28 if screen_width < _VERY_WIDE else 34
