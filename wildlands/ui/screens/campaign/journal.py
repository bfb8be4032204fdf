"""The journal, and going where it says."""

from collections.abc import Iterator, Sequence
from functools import partial

from wildlands.campaign.orders import Abandon, Enter
from wildlands.campaign.story.quests import Page
from wildlands.campaign.war.endings import Way
from wildlands.content.kinds.people import Template
from wildlands.core.grammar import counted
from wildlands.core.grid.points import COMPASS, distance, octant
from wildlands.ui.screens.campaign import war
from wildlands.ui.screens.field.moving import auto_travel
from wildlands.ui.screens.menu import Entry, Menu, do_nothing
from wildlands.ui.screens.pages import Pager
from wildlands.ui.screens.session import Session
from wildlands.ui.widgets import panels
from wildlands.ui.widgets.pane import Pane, Span, wrap
from wildlands.ui.widgets.theme import THEME

_NOTES = {"open": "", "offered": "on offer", "done": "done", "failed": "failed"}


def _draw_how_to_ask(pane: Pane) -> None:
    pane.heading("Ask around")
    pane.paragraph("There are ways to end this war that you have not heard of.")
    pane.paragraph("In any town, talk to people with [T] and ask for the news. Each has something different to tell.")


def _clue_lines(pages: list[Page], width: int) -> Iterator[list[Span]]:
    """Numbers each clue and indents its later lines, so that one can be told from the next."""
    for page in pages:
        is_over = page.state in ("done", "failed")
        yield [(f"{page.title} ({page.state})" if is_over else page.title, THEME.accent)]
        for number, clue in enumerate(page.clues, start=1):
            label = f"{number}. "
            for line in wrap(clue, width - len(label)):
                yield [(label + line, THEME.dim if is_over else THEME.text)]
                label = " " * len(label)
        yield []


def _note(page: Page) -> str:
    if page.state == "open" and page.clues:
        return counted(len(page.clues), "clue")
    return _NOTES[page.state]


class Journal(Menu):
    """Lists the quests and the ways to win. Choosing one travels to where it leads."""

    def __init__(self, session: Session) -> None:
        view = session.view
        assert view.campaign
        super().__init__(session.app, f"Journal (seed {view.campaign.seed})")
        self._session = session
        self._view = view
        self._campaign = view.campaign
        self._ways = view.war.ways()
        pages = view.story.journal()
        self._open_pages = [page for page in pages if page.state == "open"]
        self._other_pages = [page for page in pages if page.state != "open"]
        self._pages_with_clues = [page for page in pages if page.clues]

    def entries(self) -> Sequence[Entry]:
        """Returns the work in hand, the war, the ways to win, all other work, and last the hero's standing."""
        return [
            *map(self._page_entry, self._open_pages),
            *self._war_entries(),
            *map(self._page_entry, self._other_pages),
            Entry("Standing", do_nothing, detail=self._draw_standing, dim=True),
        ]

    def _page_entry(self, page: Page) -> Entry:
        return Entry(
            page.title,
            partial(self._go, page),
            note=_note(page),
            detail=partial(self._draw_page, page),
            dim=not page.cell,
        )

    def _war_entries(self) -> list[Entry]:
        if not self._view.war.is_known:
            return []
        entries = [self._war_entry(), *map(self._way_entry, self._ways)]
        if self._view.war.has_unheard_ways:
            entries.append(Entry("To win: ask around", do_nothing, detail=_draw_how_to_ask))
        return entries

    def _war_entry(self) -> Entry:
        war_view = self._view.war
        return Entry(
            "The war",
            partial(self.app.open, war.war_page(self.app, war_view, self._view.roadside)),
            note=f"{counted(war_view.countdown.to_fall, 'day')} left",
            key="w",
            detail=partial(war.draw_war, war_view),
        )

    def _way_entry(self, way: Way) -> Entry:
        return Entry(
            f"To win: {way.ending.name}",
            partial(self._go, way.step) if way.step else do_nothing,
            note=war.progress(way),
            detail=partial(war.draw_way, self._view.content, way),
            dim=bool(way.shut),
        )

    def hints(self) -> list[tuple[str, str]]:
        """Adds the keys for reading clues and for giving up a quest."""
        clues = [("C", "clues")] if self._pages_with_clues else []
        return [("Enter", "go there"), *clues, ("D", "give it up"), ("Esc", "back")]

    def press(self, key: str) -> None:
        """Offers to give up an open quest on `D`. The key that opens the journal closes it too."""
        if key == "D" and self.chosen < len(self._open_pages):
            self.close()
            self._offer_to_abandon(self._open_pages[self.chosen])
        elif key == "C" and self._pages_with_clues:
            self._read_clues()
        elif key == "J":
            self.close()
        else:
            super().press(key)

    def _read_clues(self) -> None:
        """The quest that is chosen in the list comes first, and then the rest in the journal's order."""
        chosen_title = self.entries()[self.chosen].label
        pages = sorted(self._pages_with_clues, key=lambda page: page.title != chosen_title)
        self.app.open(Pager(self.app, "Clues", partial(_clue_lines, pages)))

    def _offer_to_abandon(self, page: Page) -> None:
        losses = self._view.war.lost_by_abandoning(page.id)
        label = f"Give it up, and lose {' and '.join(losses)}" if losses else "Give it up for good"
        entries = [Entry("Keep at it", do_nothing), Entry(label, partial(self._session.order, Abandon(page.id)))]
        self.app.open(Menu(self.app, page.title, entries))

    def _draw_page(self, page: Page, pane: Pane) -> None:
        pane.heading(page.title, page.shape)
        pane.paragraph(page.text)
        pane.y += 1
        if page.cell:
            here = self._campaign.cell
            apart = distance(here, page.cell)
            bearing = f"{counted(apart, 'cell')} {COMPASS[octant(here, page.cell)]}" if apart else "here"
            pane.paragraph(f"Where: {page.place}, {bearing}.", THEME.accent)
        if page.person:
            pane.paragraph(f"Who: {self._view.content[Template][page.person].name}.", THEME.accent)
        if page.level:
            pane.paragraph(*panels.difficulty_label(page.level, self._view.story.growth().level))
        if page.days is not None:
            pane.paragraph(f"Days left: {page.days}.", THEME.warning)
        if page.clues:
            pane.paragraph(f"The latest clue: {page.clues[-1]} [C] shows them all.", THEME.good)

    def _draw_standing(self, pane: Pane) -> None:
        pane.heading("What they think of you")
        if standings := self._view.story.standings():
            pane.rows(standings)
        else:
            pane.paragraph("Nobody has heard of you.", THEME.dim)
        pane.y += 1
        pane.paragraph("Towns that you have not yet seen have work of their own.", THEME.dim)

    def _go(self, page: Page) -> None:
        """Travels to the page's place and enters it. If the hero is there already, it seeks the page's person."""
        if not page.cell:
            return
        session, campaign = self._session, self._campaign
        story = session.view.story
        is_in_the_town_above = story.is_below and any(town.name == page.place for town in story.towns.values())
        if campaign.cell != page.cell or is_in_the_town_above:
            auto_travel.set_off(session, page.cell)
        if campaign.cell != page.cell:  # Something has stopped the journey.
            return
        if campaign.travelling:
            session.order(Enter())
        elif not session.notice:
            self._look_for(page)

    def _look_for(self, page: Page) -> None:
        session = self._session
        story = session.view.story
        for entity, (template_id, _, _) in story.directory().items():
            if template_id == page.person:
                auto_travel.visit(session, entity)
                return
        if story.is_in(page.place):
            session.notice = "You are in the right place. [X] explores it, and [G] lists what you have found."
        else:
            session.notice = f"The way to {page.place} is somewhere here. [G] lists the ways that you have seen."
