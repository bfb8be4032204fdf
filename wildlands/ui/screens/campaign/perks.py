"""Choosing a perk, and the paths to the master perks."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby

from wildlands.campaign.orders import Pick
from wildlands.content.kinds.growth import STEPS_TO_A_MASTER, Perk
from wildlands.game.view.advice import builds
from wildlands.game.view.field import View
from wildlands.sim.rows import Row
from wildlands.ui.app import App
from wildlands.ui.screens.menu import Entry, Menu, do_nothing
from wildlands.ui.screens.pages import Chapter, Pager, chapter_lines
from wildlands.ui.screens.session import Session
from wildlands.ui.widgets.pane import Pane, Span, wrap
from wildlands.ui.widgets.theme import THEME

PATHS_KEY = "m"
_PAGE_KEY = "e"


class _PerkList(Menu):
    """A list of perks, with the selected one beside it, and a page that tells of it in full."""

    def __init__(self, app: App, title: str, view: View) -> None:
        super().__init__(app, title)
        self._view = view
        self._perks: list[Perk] = []

    def _open_page(self) -> None:
        if self._perks:
            perk = self._perks[min(self.chosen, len(self._perks) - 1)]
            chapters = [*_chapters(self._view, perk), *_path_chapters(self._view, perk)]
            self.app.open(Pager(self.app, perk.name, partial(chapter_lines, chapters)))

    def press(self, key: str) -> None:
        """One key opens the page of the selected perk."""
        if key == _PAGE_KEY:
            self._open_page()
        else:
            super().press(key)


class Perks(_PerkList):
    """Lists the perks on offer, and then those that the hero has."""

    ignores_dim_entries = True
    empty = "You have none yet."

    def __init__(self, session: Session) -> None:
        view = session.view
        growth = view.story.growth()
        title = f"Perks: {growth.picks} to choose" if growth.picks else "Perks"
        super().__init__(session.app, title, view)
        self._session = session
        offered = [view.content[Perk][id] for id in growth.offer]
        owned = [view.content[Perk][id] for id in growth.perks]
        self._perks = offered + owned
        self._entries = [*map(self._offered, offered), *map(self._owned, owned)]

    def _offered(self, perk: Perk) -> Entry:
        entry = self._session.entry_for(perk.name, Pick(perk.id))
        return entry._replace(note=builds.sort_of(perk), detail=partial(_describe, self._view, perk))

    def _owned(self, perk: Perk) -> Entry:
        return Entry(perk.name, do_nothing, note="yours", detail=partial(_describe, self._view, perk), dim=True)

    def hints(self) -> list[tuple[str, str]]:
        """Offers the paths, and the page."""
        return [("Enter", "choose"), (PATHS_KEY, "master perks"), (_PAGE_KEY, "in full"), ("Esc", "back")]

    def press(self, key: str) -> None:
        """One more key leads to the paths."""
        if key == PATHS_KEY:
            self.app.open(Paths(self.app, self._view))
        else:
            super().press(key)


class Paths(_PerkList):
    """Lists the master perks, the nearest first, each with the perks that lead to it."""

    stays_open = True

    def __init__(self, app: App, view: View) -> None:
        super().__init__(app, "Master perks: one to a character", view)
        paths = builds.paths(view.content, view.story.growth())
        self._perks = [path.master for path in paths]
        self._entries = [
            Entry(
                path.master.name,
                self._open_page,
                note=path.progress,
                detail=partial(_describe, view, path.master),
                dim=path.is_closed,
                reason=path.objection or "",
            )
            for path in paths
        ]

    def hints(self) -> list[tuple[str, str]]:
        """Nothing is chosen here."""
        return [("Enter", "in full, with its path"), ("Esc", "back")]


def _chapters(view: View, perk: Perk) -> list[Chapter]:
    """A perk under its own name, and then each of its abilities under theirs."""
    (_, own_rows), *abilities = builds.sections(view.content, perk)
    own: list[Span] = [(perk.description, THEME.dim)]
    own += [(line, THEME.friend) for line in builds.requirements(view.content, view.story.growth(), perk)]
    return [(perk.name, own + _paragraphs(own_rows)), *((title, _paragraphs(rows)) for title, rows in abilities)]


def _paragraphs(rows: Sequence[Row]) -> list[Span]:
    """Rows that share a label run on as one paragraph."""
    by_label = groupby(rows, key=lambda row: row.label)
    return [(f"{label}: {'; '.join(row.value for row in same)}", THEME.text) for label, same in by_label]


def _path_chapters(view: View, perk: Perk) -> Sequence[Chapter]:
    """Each perk that leads to a master perk."""
    if not perk.master:
        return []
    chapters: list[Chapter] = [("The path", [(f"Any {STEPS_TO_A_MASTER} of those below lead here.", THEME.text)])]
    for id in perk.follows:
        chapters += _chapters(view, view.content[Perk][id])
    return chapters


def _describe(view: View, perk: Perk, pane: Pane) -> None:
    """Draws as much as fits. If that is not all, the last line says where the rest is."""
    for title, paragraphs in _chapters(view, perk):
        for number, (text, color) in enumerate(paragraphs):
            heading_rows = 0 if number else 1
            if heading_rows + len(wrap(text, pane.width)) >= pane.room:
                pane.line(f"Press [{_PAGE_KEY}] for the rest.", THEME.accent)
                return
            if heading_rows:
                pane.heading(title)
            pane.paragraph(text, color)
