"""The inventory, changing weapons and first aid."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import zip_longest

from wildlands.campaign.orders import Hand, Salvage
from wildlands.content.fields import Rgb
from wildlands.core.grammar import capital
from wildlands.core.grid.points import distance
from wildlands.game.view.field import View
from wildlands.game.view.figures import Figure, Thing
from wildlands.sim.commands import Aid, Command, Drop, Equip, Reload, Unload, Use
from wildlands.sim.rows import Row, percent
from wildlands.ui.screens.campaign import finds
from wildlands.ui.screens.campaign.smithing import Jobs
from wildlands.ui.screens.effects import abilities, doses
from wildlands.ui.screens.menu import Entry, Menu
from wildlands.ui.screens.pages import Chapter, Pager, chapter_lines
from wildlands.ui.screens.session import Session
from wildlands.ui.widgets.pane import Pane, fit, wrap
from wildlands.ui.widgets.theme import THEME

_USE_LABELS = {
    "lamp": "Light, or douse",
    "shield": "Switch on, or off",
    "relic": "Wake, or put to sleep",
    "repair": "Repair what is most worn",
    "scope": "Fit to the gun in hand",
    "suppressor": "Fit to the gun in hand",
    "attachment": "Fit to what is in use",
}
_WORDS_FOR_ON = {"lamp": "lit", "relic": "awake"}
_KIND_ORDER = ("weapon", "armor", "ammo", "supply")
_LABEL_WIDTH = 11  # columns, in a comparison


def describe(view: View, thing: Thing, pane: Pane, against: Thing | None = None) -> None:
    """Draws a thing's figures, beside those of what it is set `against`, or else of what the player has in use."""
    pane.heading(thing.name, "unique" if thing.rarity == "unique" else "")
    parts = view.effects.parts(thing.item)
    if not parts:  # Where there are parts, they need the room.
        pane.paragraph(capital(thing.role))
    if in_use := against or view.counterpart(thing):
        _compare(pane, view.describe(thing), view.describe(in_use), in_use.name)
    else:
        pane.rows(view.describe(thing))
    _draw_parts(pane, parts)
    pane.y += 1
    pane.paragraph(thing.description, THEME.dim)


def _draw_parts(pane: Pane, parts: list[Row]) -> None:
    """Says what each part does, for as many as there is room for. The rest are only named."""
    for number, part in enumerate(parts):
        text = _part_in_words(part)
        rest = ", ".join(each.label for each in parts[number + 1 :])
        rows_for_the_rest = len(wrap(f"And: {rest}", pane.width)) if rest else 0
        if len(wrap(text, pane.width)) + rows_for_the_rest > pane.room:
            pane.paragraph("And: " + ", ".join(each.label for each in parts[number:]), THEME.accent)
            return
        pane.paragraph(text, THEME.warning if part.alarm else THEME.friend)


def _part_in_words(part: Row) -> str:
    return f"{part.label} (flaw): {part.value}" if part.alarm else f"{part.label}: {part.value}"


def _examine(session: Session, thing: Thing) -> None:
    """Opens a page with all that there is to say of a thing."""
    view = session.view
    figures = [(f"{row.label}: {row.value}", THEME.text) for row in view.describe(thing)]
    chapters: list[Chapter] = [(capital(thing.role) or thing.name, [(thing.description, THEME.dim), *figures])]
    for part, lore in zip(view.effects.parts(thing.item), view.effects.lore_of_parts(thing.item), strict=True):
        title = f"{part.label} (flaw)" if part.alarm else part.label
        chapters.append((title, [(capital(part.value), THEME.text), (lore, THEME.dim)]))
    session.app.open(Pager(session.app, thing.name, partial(chapter_lines, chapters)))


def _compare(pane: Pane, rows: list[Row], other_rows: list[Row], other_name: str) -> None:
    """Draws the figures of two things side by side, with what differs in bright."""
    values = _short_values(rows)
    other_values = _short_values(other_rows)
    width = (pane.width - _LABEL_WIDTH) // 2
    titles = [("this".ljust(width), THEME.accent), (other_name, THEME.accent)]
    pane.spans(titles, x=_LABEL_WIDTH, words=f"Against your {other_name}:")
    for label in values | other_values:
        value = values.get(label, "-")
        other_value = other_values.get(label, "-")
        if value == other_value:
            words, color = f"{label}: {value}", THEME.dim
        else:
            words, color = f"{label}: {value}, against {other_value}", THEME.bright
        pane.say(words, pane.y)
        pane.paint(0, pane.y, fit(label, _LABEL_WIDTH - 1), THEME.dim)
        for left, right in zip_longest(wrap(value, width - 1), wrap(other_value, width), fillvalue=""):
            pane.spans([(left.ljust(width), color), (right, THEME.dim)], x=_LABEL_WIDTH, words="")


def _short_values(rows: list[Row]) -> dict[str, str]:
    """Joins the rows that share a label. The pool loses the name of its skill, for which half a pane has no room."""
    values: dict[str, list[str]] = {}
    for row in rows:
        value = row.value.partition(" (")[0] if row.label == "Your pool" else row.value
        values.setdefault(row.label, []).append(value)
    return {label: "; ".join(each) for label, each in values.items()}


def thing_entry(view: View, thing: Thing, act: Callable[[], object]) -> Entry:
    """Returns a row for an item, with its count or how it is in use, and its figures as the detail."""
    label = f"{thing.name} (unique)" if thing.rarity == "unique" else thing.name
    return Entry(label, act, note=_note(view, thing), detail=partial(describe, view, thing), color=_color(thing))


def _color(thing: Thing) -> Rgb | None:
    colors = {"good": THEME.good, "fine": THEME.friend, "rare": THEME.accent, "unique": THEME.accent}
    return colors.get(thing.rarity)


def _note(view: View, thing: Thing) -> str:
    item = thing.item
    is_in_use = item.equipped and thing.owner == view.me
    if not is_in_use:
        return str(item.count) if item.kind in ("ammo", "supply") else ""
    if item.kind == "armor":
        return "worn"
    if item.kind == "weapon":
        return "in hand"
    return _WORDS_FOR_ON.get(thing.use or "", "on")


def priced_entry(session: Session, label: str, command: Command, key: str = "") -> Entry:
    """Returns a row that gives a command, noted with its chance and, in a fight, its AP."""
    quote = session.view.quote(command)
    notes = []
    if quote.chance is not None:
        notes.append(percent(quote.chance))
    if quote.refusal:
        notes.append("cannot")
    elif session.view.fighting and quote.price.points:
        notes.append(f"{quote.price.points} AP")
    return Entry(label, partial(session.order, command), note=", ".join(notes), key=key, reason=quote.refusal or "")


def use_entry(session: Session, thing: Thing) -> Entry:
    """Returns the row that works a lamp, a shield or the like."""
    return priced_entry(session, _USE_LABELS[thing.use or ""], Use(thing.slot), key="u")


class ItemMenu(Menu):
    """Stays open from one item to the next, until something happens that the player must see."""

    stays_open = True

    def __init__(self, session: Session, title: str) -> None:
        super().__init__(session.app, title)
        self.session = session
        self._was_fighting = session.view.fighting

    def should_close(self) -> bool:
        """Says whether there is a notice or something to watch, or a fight has begun or ended."""
        session = self.session
        has_news = bool(session.busy or session.notice or session.frames)
        return has_news or session.view.fighting != self._was_fighting

    def delay(self) -> float | None:
        """Asks for a tick at once when it is time to close."""
        return 0 if self.should_close() else None

    def tick(self) -> None:
        """Closes the menu, which is all that it asks for a tick to do."""
        self.close()


class Inventory(ItemMenu):
    """Lists what the player carries. Choosing a thing offers what can be done with it."""

    empty = "You carry nothing."

    def __init__(self, session: Session) -> None:
        super().__init__(session, "Inventory")

    def draw(self, pane: Pane) -> None:
        """Puts the weight carried in the title, under rules that count it."""
        view = self.session.view
        if burden := view.status(view.me).burden:
            carried, most = burden
            self.title = f"Inventory: {carried:.1f} of {most} kg"
        super().draw(pane)

    def entries(self) -> Sequence[Entry]:
        """Returns the things by kind, with those in use first, and then by name."""
        view = self.session.view
        things = sorted(
            view.things(view.me),
            key=lambda thing: (_KIND_ORDER.index(thing.item.kind), not thing.item.equipped, thing.name.casefold()),
        )
        return [thing_entry(view, thing, partial(self._offer_uses, thing)) for thing in things]

    def hints(self) -> list[tuple[str, str]]:
        """Says that Enter leads to a thing's uses."""
        return [("Enter", "use, or drop"), ("Esc", "back")]

    def _offer_uses(self, thing: Thing) -> None:
        entries = list(self._own_uses(thing))
        if self.session.view.campaign:
            entries += self._campaign_uses(thing)
        if thing.item.kind in ("weapon", "armor") or thing.use in ("carried", "relic"):
            entries.append(Entry("Examine", partial(_examine, self.session, thing), key="x"))
        entries.append(priced_entry(self.session, "Drop", Drop(thing.slot), key="d"))
        self.app.open(Menu(self.app, thing.name, entries))

    def _own_uses(self, thing: Thing) -> Iterator[Entry]:
        session, item = self.session, thing.item
        if item.kind == "weapon":
            yield priced_entry(session, "Put away" if item.equipped else "Wield", Equip(thing.slot), key="w")
        if item.kind == "armor":
            yield priced_entry(session, "Take off" if item.equipped else "Wear", Equip(thing.slot), key="w")
        if item.rounds or item.fittings:
            yield priced_entry(session, "Unload and strip" if item.fittings else "Unload", Unload(thing.slot), key="u")
        if item.kind == "ammo":
            yield priced_entry(session, "Load", Reload(item.id), key="r")
        if thing.use == "aid":
            yield priced_entry(session, "First aid", Aid(session.view.me), key="a")
        if thing.use == "dose":
            for_oneself, *for_friends = doses.entries_for(session, thing)
            yield for_oneself._replace(key="u")
            yield from for_friends
        if thing.use in ("carried", "relic"):
            yield from map(self._closing_first, abilities.entries_for(session, item.id))
        if thing.use in _USE_LABELS:
            yield use_entry(session, thing)

    def _closing_first(self, entry: Entry) -> Entry:
        """Leads back to the map, so that the player sees what came of it."""

        def act() -> None:
            self.close()
            entry.act()

        return entry._replace(act=act)

    def _campaign_uses(self, thing: Thing) -> Iterator[Entry]:
        session = self.session
        story = session.view.story
        yield from map(self._closing_first, finds.uses_of(session, thing))
        if thing.item.kind in ("weapon", "armor"):
            yield priced_entry(session, "Salvage for scrap", Salvage(thing.slot), key="s")
            yield Entry("Work on it", partial(self.app.open, Jobs(session, thing)), key="m")
        for member in story.members():
            yield priced_entry(session, f"Give to {story.name(member.id)}", Hand(thing.owner, thing.slot, member.id))


def change_weapon(session: Session) -> None:
    """Wields the one spare weapon, or lists them if there are several."""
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
    """Returns everyone within reach who can be given first aid, but for an enemy who is still fighting."""
    near = [figure for figure in view.figures if distance(view.here, figure.point) <= 1]
    harmless = [figure for figure in near if figure.relation != "enemy" or figure.state != "up"]
    return [figure for figure in harmless if not view.quote(Aid(figure.id)).refusal]


def first_aid(session: Session) -> None:
    """Treats the player, or asks whom to treat. In a fight it costs half a turn, so the odds are shown first."""
    view = session.view
    found = patients(view)
    is_the_only_patient = [patient.id for patient in found] == [view.me]
    if not found or (is_the_only_patient and not view.fighting):
        session.order(Aid(view.me))  # With no patient, its refusal says why.
        return
    entries = [priced_entry(session, "Yourself" if who.id == view.me else who.name, Aid(who.id)) for who in found]
    entries[0] = entries[0]._replace(key="a")
    session.app.open(Menu(session.app, "First aid", entries))
