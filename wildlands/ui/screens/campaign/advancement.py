"""The hero's sheet, where points are spent and perks are chosen."""

from wildlands.campaign.orders import Raise
from wildlands.content.kinds.growth import Skill
from wildlands.core import stats
from wildlands.game.undo import Undo
from wildlands.ui.app import Screen
from wildlands.ui.keys import MOVES
from wildlands.ui.screens.campaign import perks
from wildlands.ui.screens.effects import page
from wildlands.ui.screens.session import Session
from wildlands.ui.screens.sheet import SHEET_COLUMNS, SheetScreen, draw_stats, sheet_box
from wildlands.ui.widgets import panels
from wildlands.ui.widgets.pane import Pane
from wildlands.ui.widgets.theme import THEME

_STATS = tuple(stats.MAIN_OF)  # in the order of the sheet
_STATS_PER_SECTION = 3
_TABLE_ROWS = len(_STATS) // SHEET_COLUMNS


def open_sheet(session: Session) -> None:
    """Opens the sheet of whoever's turn it is. Only the hero of a run has points to spend on it."""
    view = session.view
    if view.campaign and view.me == view.story.hero:
        session.app.open(Advancement(session))
    else:
        session.app.open(SheetScreen(session.app, view, view.me))


class Advancement(Screen):
    """The sheet, with one stat selected: what it is for, and what raising it would bring."""

    overlay = True

    def __init__(self, session: Session) -> None:
        super().__init__(session.app)
        self._session = session
        levels = session.view.story.growth().levels
        best_stat = max(_STATS, key=lambda stat: levels[stat])
        self._chosen = _STATS.index(best_stat)

    def draw(self, pane: Pane) -> None:
        """Draws the selected stat's use and its next level, above the table of all stats."""
        view = self._session.view
        growth = view.story.growth()
        title = f"{view.figure(view.me).name}: level {growth.level}"
        if growth.next_level:
            title += f", {growth.xp}/{growth.next_level} xp"
        inside, gap = sheet_box(pane, f"{title}, {growth.points} points to spend")
        stat = _STATS[self._chosen]
        level = growth.levels[stat]
        about = inside.part(0, gap, 39, 5)
        if statuses := panels.statuses_in_brief(view.status(view.me)):
            inside.part(0, gap + 4, 39, 1).line(statuses, THEME.warning)
            about = inside.part(0, gap, 39, 4)
        about.heading(stats.title(stat), str(level))
        if skill := view.content[Skill].get(stat):
            about.paragraph(skill.use)
        self._draw_next_level(inside.part(41, gap, inside.width, 5), stat, level)
        draw_stats(inside, view.sheet(view.me), gap, self._chosen, self._select)
        hints = [
            ("arrows", "select"),
            ("Enter", "raise"),
            *([("Bksp", "undo")] if self._session.game.history.has_spending else []),
            ("p", "choose a perk!" if growth.picks else "perks"),
            (perks.PATHS_KEY, "paths"),
            *page.hints(view, view.me),
            ("/", "explain"),
            ("Esc", "back"),
        ]
        inside.hints(inside.height - 1, hints)

    def _draw_next_level(self, pane: Pane, stat: str, level: int) -> None:
        if level >= stats.LEVEL_CAP:
            pane.heading("At its best")
        else:
            rises_with_its_section = level < stats.MAIN_CAP
            raised = f"All {stats.title(stats.MAIN_OF[stat])}" if rises_with_its_section else stats.title(stat)
            growth = self._session.view.story.growth()
            waits_for = growth.waiting.get(stat)
            pane.heading(f"{raised} to {level + 1}", f"at level {waits_for}" if waits_for else f"{level} pt")
        if self._session.notice:  # There is no room for both.
            pane.paragraph(self._session.notice, THEME.warning)
        else:
            pane.rows(self._session.view.story.prospects(stat))

    def close(self) -> None:
        """Makes final what has been spent."""
        history = self._session.game.history
        if history.has_spending:
            history.forget()
        super().close()

    def _select(self, number: int) -> None:
        self._chosen = number

    def press(self, key: str) -> None:
        """Raises the selected stat on Enter, and moves about the table on a direction."""
        self._session.notice = ""
        if key in ("esc", "c", "@"):
            self.close()
        elif key in ("enter", "+"):
            self._session.order(Raise(_STATS[self._chosen]))
        elif key in ("backspace", "-") and self._session.game.history.has_spending:
            self._session.order(Undo())
        elif key == "p":
            self.app.open(perks.Perks(self._session))
        elif key == perks.PATHS_KEY:
            self.app.open(perks.Paths(self.app, self._session.view))
        elif key == page.KEY:
            page.open_page(self.app, self._session.view, self._session.view.me)
        elif key in MOVES:
            across, down = MOVES[key]
            column, row = _place_in_table(self._chosen)
            self._chosen = _stat_at((column + across) % SHEET_COLUMNS, (row + down) % _TABLE_ROWS)


def _place_in_table(stat_number: int) -> tuple[int, int]:
    """Returns a stat's column and row. Stats run down a section, and sections run across in bands."""
    section, row_in_section = divmod(stat_number, _STATS_PER_SECTION)
    band, column = divmod(section, SHEET_COLUMNS)
    return column, band * _STATS_PER_SECTION + row_in_section


def _stat_at(column: int, row: int) -> int:
    band, row_in_section = divmod(row, _STATS_PER_SECTION)
    section = band * SHEET_COLUMNS + column
    return section * _STATS_PER_SECTION + row_in_section
