"""The key for talking: to whoever is near, or with a ploy in a fight."""

from functools import partial

from wildlands.campaign.orders import Address
from wildlands.content.kinds.growth import Ploy
from wildlands.core.grid.points import distance
from wildlands.game.view.field import View
from wildlands.game.view.figures import Figure
from wildlands.sim.commands import Urge
from wildlands.sim.rows import percent
from wildlands.ui.screens.menu import Entry, Menu
from wildlands.ui.screens.session import Session
from wildlands.ui.widgets.pane import Pane
from wildlands.ui.widgets.theme import THEME

_PARLEY = "Speak with {}", "Hear what they have to say. It costs no AP, but an enemy will know where you are."
_THEFT = (
    "Steal from {}",
    "They do not know that you are here. See the odds of lifting a key, or whatever else they have.",
)


def talk(session: Session) -> None:
    """In a fight, the ploys. Otherwise whoever is near enough."""
    view = session.view
    able = [who for who in view.figures if view.campaign and not view.quote(Address(who.id)).refusal]
    near = [*(who.id for who in able), *(e for e in view.fixtures.values() if not view.quote(Address(e)).refusal)]
    if view.fighting and view.status(view.me).parts:
        session.app.open(Ploys(session, [who for who in able if who.relation != "party"]))
    elif len(near) == 1:
        session.order(Address(near[0]))
    elif near:
        entries = [Entry(view.story.name(entity), partial(session.order, Address(entity))) for entity in near]
        session.app.open(Menu(session.app, "Talk to", sorted(entries, key=lambda e: e.label in _ours(view))))
    else:
        session.notice = "There is nobody near enough to talk to."


def _ours(view: View) -> list[str]:
    return [who.name for who in view.figures if who.relation == "party"]


class Ploys(Menu):
    """Each ploy against the chosen enemy, or for whoever else it suits."""

    def __init__(self, session: Session, willing: list[Figure]) -> None:
        super().__init__(session.app, "Talk")
        self._session, self._view, self._willing = session, session.view, willing
        self._targets = list(session.view.enemies)
        self._list()

    def _list(self) -> None:
        self.title = f"Talk to {self._targets[0].name}" if self._targets else "Talk"
        parleys = [who for who in self._willing if who.relation != "enemy" or who in self._targets[:1]]
        parleys.sort(key=lambda who: who.relation != "enemy")
        ploys = sorted(map(self._entry, self._view.ploys()), key=lambda entry: entry.dim)
        self._entries = [*map(self._parley, parleys[:3]), *ploys]

    def _parley(self, who: Figure) -> Entry:
        label, words = _THEFT if self._view.story.is_mark(who.id) else _PARLEY

        def explain(pane: Pane) -> None:
            pane.heading(who.name, f"{distance(self._view.here, who.point)} off")
            pane.paragraph(words)

        return Entry(label.format(who.name), partial(self._session.order, Address(who.id)), detail=explain)

    def _entry(self, ploy: Ploy) -> Entry:
        view = self._view
        others = [who for who in view.figures if (who.relation == "enemy") == (ploy.target == "beaten")]
        tries = [Urge(who.id, ploy.id) for who in (self._targets[:1] if ploy.target == "enemy" else others)]
        command = min(tries, key=lambda urge: view.quote(urge).refusal is not None, default=Urge(view.me, ploy.id))
        quote = view.quote(command)
        note = f"{ploy.ap} AP {'' if quote.chance is None else percent(quote.chance):>4}"
        detail = partial(self._explain, ploy, command)
        return Entry(ploy.name, partial(self._session.order, command), note, detail=detail, dim=bool(quote.refusal))

    def _explain(self, ploy: Ploy, command: Urge, pane: Pane) -> None:
        quote, target = self._view.quote(command), self._view.figure(command.target)
        apart = distance(self._view.here, target.point)
        pane.heading(ploy.name, f"{target.name}, {apart} off" * bool(apart and not quote.refusal))
        pane.paragraph(ploy.description)
        pane.y += 1
        pane.paragraph(quote.refusal or "", THEME.warning)
        pane.rows(quote.outlook().rows if quote.outlook else ())

    def hints(self) -> list[tuple[str, str]]:
        return [("Enter", "say it"), *[("Tab", "next enemy")] * (len(self._targets) > 1), ("Esc", "back")]

    def choose(self, entry: Entry) -> None:
        if not entry.dim:
            super().choose(entry)

    def press(self, key: str) -> None:
        if key in ("tab", "right", "l"):
            self._targets = self._targets[1:] + self._targets[:1]
            self._list()
        else:
            super().press(key)
