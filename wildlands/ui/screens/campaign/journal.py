"""The journal, and going where it says."""

from collections.abc import Sequence
from functools import partial

from wildlands.campaign.orders import Abandon, Enter, Leave
from wildlands.campaign.story.quests import Page
from wildlands.content.kinds.people import Template
from wildlands.core.grammar import counted
from wildlands.core.grid.points import COMPASS, distance, octant
from wildlands.ui.screens.campaign import war
from wildlands.ui.screens.field import auto_travel
from wildlands.ui.screens.menu import Entry, Menu
from wildlands.ui.screens.session import Session
from wildlands.ui.widgets import panels
from wildlands.ui.widgets.pane import Pane
from wildlands.ui.widgets.theme import THEME

_NOTES = {"open": "", "offered": "on offer", "done": "done", "failed": "failed"}


class Journal(Menu):
    def __init__(self, session: Session) -> None:
        super().__init__(session.app, f"Journal (seed {session.view.campaign.seed})" if session.view.campaign else "")
        self._session, self._view = session, session.view
        self._pages, self._ways = session.view.story.journal(), session.view.war.ways()
        self._in_hand = sum(page.state == "open" for page in self._pages)

    def entries(self) -> Sequence[Entry]:
        pages = [
            Entry(
                page.title,
                partial(self._go, page),
                _NOTES[page.state],
                detail=partial(self._show, page),
                dim=not page.cell,
            )
            for page in self._pages
        ]
        view = self._view
        left = f"{counted(view.war.countdown.to_fall, 'day')} left"
        details = partial(self.app.open, war.war_page(self.app, view.war))
        ways = (
            Entry(
                f"To win: {way.ending.name}",
                partial(self._go, way.step) if way.step else bool,
                war.progress(way),
                detail=partial(war.draw_way, view.content, way),
                dim=bool(way.shut),
            )
            for way in self._ways
        )
        return [
            *pages[: self._in_hand],
            Entry("The war", details, left, "w", partial(war.draw_war, view.war)),
            *ways,
            *pages[self._in_hand :],
            Entry("Standing", bool, detail=self._show_standing, dim=True),
        ]

    def hints(self) -> list[tuple[str, str]]:
        return [("Enter", "go there"), ("D", "give it up"), ("Esc", "back")]

    def press(self, key: str) -> None:
        page = self._pages[self.chosen] if self.chosen < self._in_hand else None
        if key == "D" and page:
            self.close()
            words = "Give it up for good"
            if losses := self._session.view.war.lost_by_abandoning(page.id):
                words = f"Give it up, and lose {' and '.join(losses)}"
            sure = Entry(words, partial(self._session.order, Abandon(page.id)))
            self.app.open(Menu(self.app, page.title, [Entry("Keep at it", bool), sure]))
        else:
            super().press("esc" if key == "J" else key)

    def _show(self, page: Page, pane: Pane) -> None:
        pane.heading(page.title)
        pane.paragraph(page.text)
        pane.y += 1
        campaign = self._view.campaign
        if page.cell and campaign:
            apart = distance(campaign.cell, page.cell)
            way = f"{counted(apart, 'cell')} {COMPASS[octant(campaign.cell, page.cell)]}" if apart else "here"
            pane.paragraph(f"Where: {page.place}, {way}.", THEME.accent)
        if page.person:
            pane.paragraph(f"Who: {self._view.content[Template][page.person].name}.", THEME.accent)
        if page.level:
            pane.paragraph(*panels.danger(page.level, self._view.story.growth().level))
        if page.days is not None:
            pane.paragraph(f"Days left: {page.days}.", THEME.warning)

    def _show_standing(self, pane: Pane) -> None:
        pane.heading("What they think of you")
        pane.rows(rows := self._view.story.standings())
        pane.paragraph("" if rows else "Nobody has heard of you.", THEME.dim)
        pane.y += 1
        pane.paragraph("Towns that you have not yet seen have work of their own.", THEME.dim)

    def _go(self, page: Page) -> None:
        session, campaign = self._session, self._view.campaign
        if not (campaign and page.cell):
            return
        story = session.view.story
        in_a_town_above = story.is_below and any(town.name == page.place for town in story.towns.values())
        if (campaign.cell != page.cell or in_a_town_above) and (campaign.travelling or session.order(Leave())):
            auto_travel.travel(session, page.cell)
        if campaign.cell == page.cell and campaign.travelling:
            session.order(Enter())
        elif campaign.cell == page.cell and not session.notice:
            self._look_for(page)

    def _look_for(self, page: Page) -> None:
        session, story = self._session, self._session.view.story
        if person := next((e for e, (id, _, _) in story.directory().items() if id == page.person), None):
            auto_travel.visit(session, person)
        elif story.is_in(page.place):
            session.notice = "You are in the right place. [X] explores it, and [G] lists what you have found."
        else:
            session.notice = f"The way to {page.place} is somewhere here. [G] lists the ways that you have seen."
