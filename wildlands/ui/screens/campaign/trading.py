"""A shop: buying, selling and lessons."""

from collections.abc import Sequence
from functools import partial

from wildlands.campaign.orders import Buy, Farewell, Sell, Study
from wildlands.content.kinds.trade import Good
from wildlands.game.view.figures import Thing
from wildlands.sim.commands import Command
from wildlands.ui.screens.field.items import thing_entry
from wildlands.ui.screens.menu import Entry, Menu, blurb
from wildlands.ui.screens.session import Session
from wildlands.ui.widgets.pane import Pane
from wildlands.ui.widgets.theme import THEME

_MARKETS = 5
_NOTABLE = 1.2  # times the list price


class Trading(Menu):
    def __init__(self, session: Session) -> None:
        super().__init__(session.app, "")
        self._session, shop = session, session.view.story.shop
        kinds = {
            "Buy": shop.stock or shop.extra or shop.market,
            "Sell": shop.buys or shop.market,
            "Learn": shop.lessons,
        }
        self._tabs = [name for name, present in kinds.items() if present] or ["Buy"]

    def draw(self, pane: Pane) -> None:
        story = self._session.view.story
        self.title = f"{story.shop.name}: {self._tabs[0].lower()}. You have {story.money} {story.currency}"
        super().draw(pane)

    def _deal(self, entry: Entry, command: Command, note: str) -> Entry:
        refusal = self._session.view.quote(command).refusal
        act = partial(self._session.order, command)
        return entry._replace(
            act=act,
            note=note,
            dim=bool(refusal),
            reason=refusal or self._session.view.story.terms(selling=self._tabs[0] == "Sell"),
        )

    def _listing(self, thing: Thing) -> Entry:
        view = self._session.view
        entry = thing_entry(view, thing, bool)

        def with_markets(pane: Pane) -> None:
            pane.heading(thing.name)
            pane.paragraph(thing.description, THEME.dim)
            pane.rows(view.describe(thing))
            pane.y += 1
            pane.heading("The carters say it fetches")
            pane.rows(view.story.best_markets(thing.item.id)[:_MARKETS])

        return entry._replace(detail=with_markets) if thing.item.id in view.content[Good] else entry

    def entries(self) -> Sequence[Entry]:
        view, found = self._session.view, []
        if self._tabs[0] == "Learn":
            for number, course in enumerate(view.story.courses()):
                entry = Entry(course.name, bool, detail=blurb(course.name, course.description))
                found.append(self._deal(entry, Study(number), str(course.price)))
        for ware in view.story.wares() if self._tabs[0] == "Buy" else ():
            entry = self._listing(view.sample(ware.id))
            label = f"{ware.lot} x {entry.label}" if ware.lot > 1 else entry.label
            label += " (dear)" if ware.dearness > _NOTABLE else " (cheap)" if ware.dearness < 1 / _NOTABLE else ""
            found.append(
                self._deal(
                    entry._replace(label=label, spoken=f"{ware.price} {view.story.currency}, {ware.left} in stock"),
                    Buy(ware.id, ware.lot),
                    f"({ware.left}) {ware.price:4}",
                )
            )
        for thing in sorted(view.things(view.me), key=_is_needed) if self._tabs[0] == "Sell" else ():
            lot, takings = view.story.offer_for(thing.item)
            if takings:
                entry = self._listing(thing)
                label = f"{lot} x {entry.label}" if lot > 1 else entry.label
                held = f"({entry.note}) " * bool(entry.note)
                entry = entry._replace(label=label, spoken=f"{held}for {takings} {view.story.currency}")
                found.append(self._deal(entry, Sell(thing.slot, lot), f"{held}{takings:4}"))
        return found

    def hints(self) -> list[tuple[str, str]]:
        others = [("Tab", self._tabs[1].lower())] if len(self._tabs) > 1 else []
        return [("Enter", self._tabs[0].lower()), *others, ("Esc", "back")]

    def choose(self, entry: Entry) -> None:
        entry.act()

    def close(self) -> None:
        self._session.order(Farewell())

    def press(self, key: str) -> None:
        if key in ("tab", "right", "left"):
            self._tabs, self.chosen = self._tabs[1:] + self._tabs[:1], 0
        else:
            super().press(key)


def _is_needed(thing: Thing) -> tuple[bool, bool]:
    return thing.item.equipped, thing.item.kind not in ("weapon", "armor")
