"""The quick bar: one row of the abilities and the usable items of whoever's turn it is."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from wildlands.game.view.effects import OwnAbility
from wildlands.game.view.figures import Thing
from wildlands.ui.screens.effects import abilities, doses
from wildlands.ui.screens.field import items
from wildlands.ui.screens.field.aiming import tactical_actions
from wildlands.ui.screens.menu import Entry, Menu, do_nothing
from wildlands.ui.screens.session import Session
from wildlands.ui.widgets.pane import Pane, fit
from wildlands.ui.widgets.theme import THEME

# The digits are steps, since a terminal cannot tell them from the number pad. But 0 is free, and lists the bar.
SLOT_KEYS = tuple(f"f{number}" for number in range(1, 10))
LIST_KEY = "0"
_USES = ("grenade", "dose", "aid", "lamp", "shield", "mine", "charge")  # in the order of the bar
_LIST_HINT = f"{LIST_KEY} all"
_LEAST_NAME = 7  # cells
_KEY_AND_GAPS = len("F1") + 2


class Slot(NamedTuple):
    """One place on the bar."""

    id: str  # the same from run to run
    name: str
    left: str  # how many, or empty
    refusal: str  # why it cannot be used now, or empty
    entry: Callable[[], Entry]  # as a row of a menu, which shows what it would do before it does it


class QuickBar:
    """Keeps each thing on its key for as long as the party is on one map, even once it has been used up."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._place = ""
        self._known: dict[int, dict[str, str]] = {}  # for each member, the name of each slot by its id

    def slots(self) -> list[Slot]:
        """Returns the bar of whoever's turn it is."""
        view = self._session.view
        if not view.has_gear:
            return []
        if view.place != self._place:
            self._place = view.place
            self._known = {}
        present = {slot.id: slot for slot in self._on_hand()}
        known = self._known.setdefault(view.me, {})
        if len(known.keys() | present.keys()) > len(SLOT_KEYS):
            known.clear()  # No key is kept for what is gone while something else has none.
        known.update({id: slot.name for id, slot in present.items()})
        favourites = [id for id in self._session.app.settings.quick if id in known]
        return [present.get(id) or _used_up(id, known[id]) for id in dict.fromkeys([*favourites, *known])]

    def _on_hand(self) -> Iterator[Slot]:
        view = self._session.view
        for own in view.effects.abilities:
            yield self._ability_slot(own)
        usable = [thing for thing in view.things(view.me) if thing.use in _USES]
        for thing in sorted(usable, key=lambda thing: _USES.index(thing.use or "")):
            count = "" if thing.use in ("lamp", "shield") else str(thing.item.count)
            entry = partial(items.thing_entry, view, thing, partial(self._use, thing))
            yield Slot(f"item.{thing.item.id}", thing.name, count, "", entry)

    def _ability_slot(self, own: OwnAbility) -> Slot:
        count = "" if own.charges_left is None else str(own.charges_left)
        entry = partial(abilities.entry_for, self._session, own)
        return Slot(f"ability.{own.ability.id}", own.ability.name, count, own.refusal or "", entry)

    def _use(self, thing: Thing) -> None:
        session = self._session
        if thing.use == "aid":
            items.first_aid(session)
        elif thing.use == "dose":
            session.app.open(Menu(session.app, thing.name, list(doses.entries_for(session, thing))))
        elif thing.use in ("lamp", "shield"):
            session.app.open(Menu(session.app, thing.name, [items.use_entry(session, thing)]))
        else:
            tactical_actions.aim_explosive(session, thing)

    def press(self, key: str) -> None:
        """Uses the slot that one of the `SLOT_KEYS` stands for."""
        slots = self.slots()
        number = SLOT_KEYS.index(key)
        if number >= len(slots):
            self._session.notice = f"There is nothing on {key.upper()}."
        elif slots[number].refusal:
            self._session.notice = slots[number].refusal
        else:
            slots[number].entry().act()

    def open_list(self) -> None:
        """Lists the whole bar, with the details of each slot. There a digit chooses one."""
        if self.slots():
            self._session.app.open(_Listing(self._session, self))
        else:
            self._session.notice = "You have no abilities, and nothing to use."


class _Listing(Menu):
    ignores_dim_entries = True

    def __init__(self, session: Session, bar: QuickBar) -> None:
        super().__init__(session.app, "Quick bar")
        self._bar = bar

    def entries(self) -> list[Entry]:
        entries = [slot.entry() for slot in self._bar.slots()]
        for number, entry in enumerate(entries[: len(SLOT_KEYS)]):
            entries[number] = entry._replace(key=str(number + 1))
        return entries

    def hints(self) -> list[tuple[str, str]]:
        return [("Enter", "choose"), ("f", "front: put it on F1"), ("Esc", "back")]

    def press(self, key: str) -> None:
        if key == "f":
            chosen = self._bar.slots()[self.chosen].id
            self.app.change("quick", tuple(dict.fromkeys([chosen, *self.app.settings.quick])))
            self.chosen = 0
        else:
            super().press(key)


def _used_up(id: str, name: str) -> Slot:
    refusal = f"You have no more: {name}."
    return Slot(id, name, "0", refusal, partial(Entry, name, do_nothing, dim=True, reason=refusal))


def draw(row: Pane, slots: list[Slot]) -> None:
    """Draws as many slots as fit, with the longest names cut first. A click on one presses its key."""
    room = row.width - len(_LIST_HINT) - 1
    shown = slots[: len(SLOT_KEYS)]
    while len(shown) > 1 and _width(shown, _LEAST_NAME) > room:
        shown = shown[:-1]
    longest = max(len(slot.name) for slot in shown)
    while longest > _LEAST_NAME and _width(shown, longest) > room:
        longest -= 1
    x = 0
    for key, slot in zip(SLOT_KEYS, shown, strict=False):
        start = x
        x = row.paint(x, 0, f"{key.upper()} ", THEME.faint if slot.refusal else THEME.accent)
        label = f"{fit(slot.name, longest)} {slot.left}".strip()
        x = row.paint(x, 0, label, THEME.faint if slot.refusal else THEME.text) + 1
        row.part(start, 0, x - start, 1).button(key)
    corner = row.part(row.width - len(_LIST_HINT), 0, len(_LIST_HINT), 1)
    corner.button(LIST_KEY)
    left_out = len(slots) - len(shown)
    corner.paint(corner.paint(0, 0, f"{LIST_KEY} ", THEME.accent), 0, f"+{left_out}" if left_out else "all", THEME.dim)
    row.markup.hints.append((LIST_KEY, "quick bar"))


def _width(slots: list[Slot], longest_name: int) -> int:
    counts = sum(len(slot.left) + 1 for slot in slots if slot.left)
    return counts + sum(min(len(slot.name), longest_name) + _KEY_AND_GAPS for slot in slots)
