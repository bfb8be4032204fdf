"""A shop: buying, selling, a smith's work and lessons."""

from collections.abc import Iterator, Sequence
from functools import partial

from wildlands.campaign.orders import Buy, Farewell, Sell, SellJunk, Study
from wildlands.content.kinds.trade import Good
from wildlands.core.grammar import counted
from wildlands.game.view.figures import Thing
from wildlands.sim.commands import Command
from wildlands.ui.screens.campaign.smithing import Jobs
from wildlands.ui.screens.field.items import thing_entry
from wildlands.ui.screens.menu import Entry, Menu, blurb, do_nothing
from wildlands.ui.screens.session import Session
from wildlands.ui.widgets.pane import Pane
from wildlands.ui.widgets.theme import THEME

_MARKETS_SHOWN = 5
_NOTABLY_DEAR = 1.2  # times the list price


class Trading(Menu):
    """A shop, with a tab for each thing that it does. It is drawn by the conversation, and is not on the stack."""

    stays_open = True

    def __init__(self, session: Session) -> None:
        super().__init__(session.app, "")
        self._session = session
        shop = session.view.story.shop
        tabs = []
        if shop.stock or shop.extra or shop.market:
            tabs.append("Buy")
        if shop.buys or shop.market:
            tabs.append("Sell")
        if session.view.workshop.has_smith:
            tabs.append("Smith")
        if shop.lessons:
            tabs.append("Learn")
        self._tabs = tabs or ["Buy"]  # the open one first

    @property
    def _tab(self) -> str:
        return self._tabs[0]

    def draw(self, pane: Pane) -> None:
        """Puts the open tab and the hero's money in the title."""
        story = self._session.view.story
        self.title = f"{story.shop.name}: {self._tab.lower()}. You have {story.money} {story.currency}"
        super().draw(pane)

    def entries(self) -> Sequence[Entry]:
        """Returns the deals of the open tab, at today's prices."""
        if self._tab == "Buy":
            return list(self._wares())
        if self._tab == "Sell":
            return list(self._sales())
        if self._tab == "Smith":
            return list(self._things_to_alter())
        return list(self._lessons())

    def _wares(self) -> Iterator[Entry]:
        view = self._session.view
        for ware in view.story.wares():
            entry = self._listing(view.sample(ware.id), ware.lot)
            label = entry.label
            if war_share := view.roadside.war_share(ware.id):
                label += f" (war {war_share:+.0%})"
            elif ware.dearness > _NOTABLY_DEAR:
                label += " (dear)"
            elif ware.dearness < 1 / _NOTABLY_DEAR:
                label += " (cheap)"
            entry = entry._replace(
                label=label,
                note=f"({ware.left}) {ware.price:4}",
                spoken=f"{ware.price} {view.story.currency}, {ware.left} in stock",
            )
            yield self._deal(entry, Buy(ware.id, ware.lot))

    def _sales(self) -> Iterator[Entry]:
        view = self._session.view
        for thing in sorted(view.things(view.me), key=_spare_arms_first):
            lot, takings = view.story.offer_for(thing.item)
            if not takings:
                continue
            entry = self._listing(thing, lot)
            if any(thing.item is item for item in view.haul.junk):
                entry = entry._replace(label=f"junk: {entry.label}")
            held = f"({entry.note}) " if entry.note else ""
            entry = entry._replace(note=f"{held}{takings:4}", spoken=f"{held}for {takings} {view.story.currency}")
            yield self._deal(entry, Sell(thing.slot, lot))

    def _things_to_alter(self) -> Iterator[Entry]:
        session = self._session
        view = session.view
        for thing in view.workshop.things():
            entry = thing_entry(view, thing, partial(self.app.open, Jobs(session, thing)))
            if thing.owner != view.story.hero:
                entry = entry._replace(note=view.story.name(thing.owner).split()[0])
            if view.workshop.jobs(thing):
                yield entry._replace(reason="The smith fits, mends, rechambers, and moves or makes traits.")
            else:
                yield entry._replace(act=do_nothing, dim=True, reason="This smith can do nothing to it.")

    def _lessons(self) -> Iterator[Entry]:
        for number, course in enumerate(self._session.view.story.courses()):
            entry = Entry(
                course.name, do_nothing, note=str(course.price), detail=blurb(course.name, course.description)
            )
            yield self._deal(entry, Study(number))

    def _listing(self, thing: Thing, lot: int) -> Entry:
        view = self._session.view
        entry = thing_entry(view, thing, do_nothing)
        if lot > 1:
            entry = entry._replace(label=f"{lot} x {entry.label}")
        if thing.item.id in view.content[Good]:
            entry = entry._replace(detail=partial(self._describe_good, thing))
        return entry

    def _describe_good(self, thing: Thing, pane: Pane) -> None:
        view = self._session.view
        pane.heading(thing.name)
        pane.paragraph(thing.description, THEME.dim)
        pane.rows(view.describe(thing))
        pane.y += 1
        pane.heading("The carters say it fetches")
        pane.rows(view.story.best_markets(thing.item.id)[:_MARKETS_SHOWN])

    def _deal(self, entry: Entry, command: Command) -> Entry:
        """Makes the entry give the command. Under the list goes its refusal, or else the shop's terms."""
        view = self._session.view
        refusal = view.quote(command).refusal
        reason = refusal or view.story.terms(selling=self._tab == "Sell")
        return entry._replace(act=partial(self._session.order, command), dim=bool(refusal), reason=reason)

    def hints(self) -> list[tuple[str, str]]:
        """Names what Enter does on this tab, and the tab that comes next."""
        hints = [("Enter", "work on it" if self._tab == "Smith" else self._tab.lower())]
        if len(self._tabs) > 1:
            hints.append(("Tab", self._tabs[1].lower()))
        if junk := self._session.view.haul.junk:
            hints.append(("J", f"sell junk: {counted(len(junk), 'thing')}"))
        return [*hints, ("Esc", "back")]

    def close(self) -> None:
        """Takes leave of the shop. The conversation then stops drawing it."""
        self._session.order(Farewell())

    def press(self, key: str) -> None:
        """Turns to the next tab on Tab, left or right. One key sells the junk, from any tab."""
        if key in ("tab", "right", "left"):
            self._tabs = self._tabs[1:] + self._tabs[:1]
            self.chosen = 0
        elif key == "J":
            self._session.order(SellJunk())
        else:
            super().press(key)


def _spare_arms_first(thing: Thing) -> tuple[bool, bool]:
    """Sorts what is likeliest to be sold to the top, and what is in use to the bottom."""
    return thing.item.equipped, thing.item.kind not in ("weapon", "armor")
