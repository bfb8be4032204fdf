"""The inventory, changing weapons and first aid."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import zip_longest

from wildlands.campaign.orders import Hand, Salvage
from wildlands.core.grammar import capital
from wildlands.core.grid.points import distance
from wildlands.game.view.field import View
from wildlands.game.view.figures import Figure, Thing
from wildlands.sim.commands import Aid, Command, Drop, Equip, Reload, Unload, Use
from wildlands.sim.rows import Row, percent
from wildlands.ui.screens.menu import Entry, Menu
from wildlands.ui.screens.session import Session
from wildlands.ui.widgets.pane import Pane, fit, wrap
from wildlands.ui.widgets.theme import THEME

_USES = {
    "lamp": "Light, or douse",
    "shield": "Switch on, or off",
    "repair": "Repair what is most worn",
    "scope": "Fit to the gun in hand",
    "suppressor": "Fit to the gun in hand",
}
_ORDER = ("weapon", "armor", "ammo", "supply")
_LABELS = 11  # columns


def _detail(view: View, thing: Thing, pane: Pane) -> None:
    pane.heading(thing.name)
    pane.paragraph(capital(thing.role))
    if other := view.counterpart(thing):
        _compare(pane, view.describe(thing), view.describe(other), other.name)
    else:
        pane.rows(view.describe(thing))
    pane.y += 1
    pane.paragraph(thing.description, THEME.dim)


def _compare(pane: Pane, these: list[Row], those: list[Row], name: str) -> None:
    """Side by side, with what differs in bright."""
    values = [{row.label: row.value.partition(" (")[0] for row in rows} for rows in (these, those)]
    width = (pane.width - _LABELS) // 2
    pane.spans([("this".ljust(width), THEME.accent), (name, THEME.accent)], _LABELS, words=f"Against your {name}:")
    for label in dict.fromkeys(row.label for row in (*these, *those)):
        this, that = (column.get(label, "-") for column in values)
        pane.say(f"{label}: {this}" + f", against {that}" * (this != that), pane.y)
        pane.paint(0, pane.y, fit(label, _LABELS - 1), THEME.dim)
        for ours, theirs in zip_longest(wrap(this, width - 1), wrap(that, width), fillvalue=""):
            cells = [(ours.ljust(width), THEME.dim if this == that else THEME.bright), (theirs, THEME.dim)]
            pane.spans(cells, _LABELS, words="")


def thing_entry(view: View, thing: Thing, act: Callable[[], object]) -> Entry:
    item = thing.item
    note = str(item.count) if item.kind in ("ammo", "supply") else ""
    if item.equipped and thing.owner == view.me:
        note = {"armor": "worn", "weapon": "in hand"}.get(item.kind, "lit" if thing.use == "lamp" else "on")
    return Entry(thing.name, act, note, detail=partial(_detail, view, thing))


def priced(session: Session, label: str, command: Command, key: str = "") -> Entry:
    quote = session.view.quote(command)
    notes = [percent(quote.chance)] if quote.chance is not None else []
    notes += (
        ["cannot"]
        if quote.refusal
        else [f"{quote.price.points} AP"] * bool(session.view.fighting and quote.price.points)
    )
    return Entry(label, partial(session.order, command), ", ".join(notes), key, reason=quote.refusal or "")


class Rummage(Menu):
    """Stays open from one item to the next, until something happens that the player must see."""

    def __init__(self, session: Session, title: str) -> None:
        super().__init__(session.app, title)
        self.session = session
        self._fighting = session.view.fighting

    def choose(self, entry: Entry) -> None:
        entry.act()

    def delay(self) -> float | None:
        session = self.session
        interrupted = session.busy or session.notice or session.frames or session.view.fighting != self._fighting
        return 0 if interrupted else None

    def tick(self) -> None:
        self.close()


class Inventory(Rummage):
    empty = "You carry nothing."

    def __init__(self, session: Session) -> None:
        super().__init__(session, "Inventory")

    def draw(self, pane: Pane) -> None:
        view = self.session.view
        burden = view.status(view.me).burden
        self.title = "Inventory: {:.1f} of {} kg".format(*burden) if burden else "Inventory"
        super().draw(pane)

    def entries(self) -> Sequence[Entry]:
        view = self.session.view
        things = sorted(
            view.things(view.me),
            key=lambda thing: (_ORDER.index(thing.item.kind), not thing.item.equipped, thing.name.casefold()),
        )
        return [thing_entry(view, thing, partial(self._offer, thing)) for thing in things]

    def hints(self) -> list[tuple[str, str]]:
        return [("Enter", "use, or drop"), ("Esc", "back")]

    def _offer(self, thing: Thing) -> None:
        self.app.open(Menu(self.app, thing.name, list(self._uses(thing))))

    def _uses(self, thing: Thing) -> Iterator[Entry]:
        session, item = self.session, thing.item
        if item.kind in ("weapon", "armor"):
            label = ("Wield", "Put away") if item.kind == "weapon" else ("Wear", "Take off")
            yield priced(session, label[item.equipped], Equip(thing.slot), "w")
        if item.rounds or item.fittings:
            yield priced(session, "Unload and strip" if item.fittings else "Unload", Unload(thing.slot), "u")
        if item.kind == "ammo":
            yield priced(session, "Load", Reload(item.id), "r")
        if thing.use == "aid":
            yield priced(session, "First aid", Aid(session.view.me), "a")
        if thing.use in _USES:
            yield priced(session, _USES[thing.use], Use(thing.slot), "u")
        if session.view.campaign:
            if item.kind in ("weapon", "armor"):
                yield priced(session, "Salvage for scrap", Salvage(thing.slot), "s")
            for member in session.view.story.members():
                give = Hand(thing.owner, thing.slot, member.id)
                yield priced(session, f"Give to {session.view.story.name(member.id)}", give)
        yield priced(session, "Drop", Drop(thing.slot), "d")


def change_weapon(session: Session) -> None:
    view = session.view
    spares = [thing for thing in view.things(view.me) if thing.item.kind == "weapon" and not thing.item.equipped]
    if len(spares) > 1:
        entries = [thing_entry(view, thing, partial(session.order, Equip(thing.slot))) for thing in spares]
        session.app.open(Menu(session.app, "Change weapon", entries))
    elif spares:
        session.order(Equip(spares[0].slot))
    else:
        session.notice = "You have no other weapon."


def patients(view: View) -> list[Figure]:
    near = (figure for figure in view.figures if distance(view.here, figure.point) <= 1)
    friendly = (figure for figure in near if figure.relation != "enemy" or figure.state != "up")
    return [figure for figure in friendly if not view.quote(Aid(figure.id)).refusal]


def first_aid(session: Session) -> None:
    """In a fight it costs half a turn, so the odds are shown first."""
    view = session.view
    found = patients(view)
    if not found or (not view.fighting and [patient.id for patient in found] == [view.me]):
        session.order(Aid(view.me))
        return
    entries = [priced(session, "Yourself" if who.id == view.me else who.name, Aid(who.id)) for who in found]
    session.app.open(Menu(session.app, "First aid", [entries[0]._replace(key="a"), *entries[1:]]))
