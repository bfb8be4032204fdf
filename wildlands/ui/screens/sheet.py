"""The character sheet, and the table of stats that it shares with the screen for spending points."""

from collections.abc import Callable, Sequence
from functools import partial

from wildlands.game.view.field import View
from wildlands.sim.components import Entity
from wildlands.sim.rows import Row, Section
from wildlands.ui.app import App, Screen
from wildlands.ui.screens.effects import page
from wildlands.ui.widgets import panels
from wildlands.ui.widgets.pane import Pane
from wildlands.ui.widgets.theme import THEME

SHEET_COLUMNS = 4  # sections, side by side
_SECTION_WIDTH = 19
_SECTION_HEIGHT = 4  # a heading and three stats
_TALL_SCREEN = 30  # rows


def sheet_box(pane: Pane, title: str) -> tuple[Pane, int]:
    """Frames a sheet. Returns its inside, and the number of blank rows that there is room for between its parts."""
    gap = 1 if pane.height >= _TALL_SCREEN else 0
    return pane.centred(80, 24 + 6 * gap).box(title), gap


def draw_stats(
    inside: Pane,
    sections: Sequence[Section],
    gap: int,
    chosen: int | None = None,
    select: Callable[[int], object] | None = None,
) -> None:
    """Draws the stats in the lower part of a sheet.

    With `select`, each stat is a choice. Stats are numbered through all the sections, as `chosen` is.
    """
    table = inside.part(0, 5 + gap, inside.width, inside.height)
    stat_number = 0
    for section_number, section in enumerate(sections):
        row, column = divmod(section_number, SHEET_COLUMNS)
        cell = table.part(column * _SECTION_WIDTH, row * (_SECTION_HEIGHT + gap), _SECTION_WIDTH - 1, _SECTION_HEIGHT)
        cell.heading(section.title)
        for stat in section.rows:
            is_chosen = stat_number == chosen
            _draw_stat(cell, stat, is_chosen=is_chosen)
            if select:
                cell.offer(f"{stat.label} {stat.value}", partial(select, stat_number), is_chosen, cell.y - 1)
                # Text mode lists the choices by itself, and must not read the line out as well.
                cell.markup.said[-1] = cell.markup.said[-1]._replace(kind="choice")
            stat_number += 1


def _draw_stat(cell: Pane, stat: Row, *, is_chosen: bool) -> None:
    label = stat.label
    if is_chosen:
        cell.part(0, cell.y, cell.width, 1).fill(THEME.selection)
        label = f"►{label}"
    is_untrained = stat.value == "1"
    color = THEME.dim if is_untrained else THEME.bright
    cell.pair(label, stat.value, fg=THEME.danger if stat.alarm else color, label_fg=color)


class SheetScreen(Screen):
    """Anybody's sheet, to read only."""

    overlay = True

    def __init__(self, app: App, view: View, entity: Entity) -> None:
        super().__init__(app)
        self._view = view
        self._figure = view.figure(entity)
        self._status = view.status(entity)
        self._sections = view.sheet(entity)

    def draw(self, pane: Pane) -> None:
        """Draws the body and a description, above the stats."""
        status = self._status
        inside, gap = sheet_box(pane, self._figure.name)
        panels.draw_body(inside.part(0, gap, 22, 4), status.parts)
        about = inside.part(26, gap, inside.width, 4)
        facts = (status.condition.capitalize(), status.weapon, status.armor)
        about.line(", ".join(fact for fact in facts if fact))
        about.paragraph(panels.statuses_in_brief(status), THEME.warning)
        about.paragraph(status.training, THEME.accent)
        about.paragraph(self._figure.description, THEME.dim)
        draw_stats(inside, self._sections, gap)
        legend = ("6-2", "is a level, less dice for wounds; * is mastery")
        inside.hints(inside.height - 1, [*page.hints(self._view, self._figure.id), legend, ("Esc", "back")])

    def press(self, key: str) -> None:
        """Closes on the usual keys, and on those that open a sheet. One more leads to their effects."""
        if key == page.KEY:
            page.open_page(self.app, self._view, self._figure.id)
        elif key in ("esc", "enter", "c", "@", " "):
            self.close()
