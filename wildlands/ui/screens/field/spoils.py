"""The spoils: one list of all that can be taken, and one key that goes round and takes what is ticked."""

from collections.abc import Sequence
from functools import partial
from math import fsum

from wildlands.campaign.orders import Glean, Hand
from wildlands.core.grammar import counted
from wildlands.core.grid.points import distance
from wildlands.game.view.advice.spoils import Source, Spoil
from wildlands.game.view.field import View
from wildlands.game.view.figures import Heap
from wildlands.sim.commands import Command, Equip, Take
from wildlands.sim.components import Entity, Item
from wildlands.ui.screens.field import items
from wildlands.ui.screens.field.moving import exploring
from wildlands.ui.screens.field.moving.walking import walk
from wildlands.ui.screens.menu import Entry, Menu
from wildlands.ui.screens.session import Session
from wildlands.ui.widgets import panels
from wildlands.ui.widgets.pane import Pane

_NEARBY = 30  # steps. What lies further off is listed, but not ticked
_TAGS = {"needed": "quest", "better": "better", "rare": "rare", "junk": "junk"}


def _steps_to_heaps(view: View) -> dict[Heap, int]:
    """Returns each known heap to which there is an open way. One of the party who is down is not to be robbed."""
    living = {who.id for who in view.figures if who.relation == "party" and who.state != "dead"}
    steps = {heap: exploring.steps_to(view, heap) for heap in view.heaps if heap.id not in living}
    return {heap: count for heap, count in steps.items() if count is not None}


def _is_anyone_bleeding(view: View) -> bool:
    statuses = [view.status(who.id) for who in view.figures if who.relation == "party" and who.state != "dead"]
    return any("dying" in status.warnings or any(part.bleeding for part in status.parts) for status in statuses)


def open_spoils(session: Session) -> None:
    """Opens the list, or says why there is none."""
    if session.view.fighting:
        session.notice = "Not in a fight. [g] takes what is within reach."
        return
    screen = Spoils(session)
    if screen.spoils:
        session.app.open(screen)
    else:
        session.notice = "You know of nothing here that you could go and take."


def is_due(session: Session) -> bool:
    """Says whether a fight has ended whose spoils have yet to be offered. They wait for talk, and for first aid."""
    if not session.has_fought or session.busy or session.in_conversation:
        return False
    return not session.view.fighting and not _is_anyone_bleeding(session.view)


def offer(session: Session) -> None:
    """Opens the list by itself, if someone has fallen since it was last seen and there is more than junk."""
    session.has_fought = False
    view = session.view
    if not view.campaign or view.campaign.travelling:
        return
    fallen = {heap.id for heap in view.heaps} & {who.id for who in view.figures if who.relation != "party"}
    fallen |= session.prisoners_shown  # They may have gone already, and left their gear.
    if fallen <= session.offered | session.searched:
        return
    screen = Spoils(session)
    if screen.entries():
        session.app.open(screen)
    elif screen.spoils:
        session.notice = "They had only junk. [K] lists it."


class Spoils(Menu):
    """Lists the spoils, with what is worth having ticked as far as it can be carried. Junk is hidden at first."""

    empty = "There is only junk."
    stays_open = True

    def __init__(self, session: Session) -> None:
        super().__init__(session.app, "")
        self._session = session
        view = self._view = session.view
        self._steps = _steps_to_heaps(view)
        session.offered |= {heap.id for heap in view.heaps} | session.prisoners_shown
        self.spoils = view.haul.spoils(list(self._steps))
        self._room = view.haul.room
        self._shows_junk = False
        self._hidden = {number for number, spoil in enumerate(self.spoils) if spoil.verdict.grade == "junk"}
        self._ticked: set[int] = set()  # by their places in `spoils`
        self._to_use: set[int] = set()
        self._tick_what_fits([number for number, spoil in enumerate(self.spoils) if self._is_wanted(spoil)])

    def _is_fresh(self, source: Source) -> bool:
        """What the party has dropped, or has looked through and left, is not pressed on it again."""
        heap = source.heap
        was_left = heap.id in self._session.searched or self._view.is_discarded(heap)
        return not was_left and self._steps[heap] <= _NEARBY

    def _is_wanted(self, spoil: Spoil) -> bool:
        return spoil.verdict.grade not in ("other", "junk") and any(map(self._is_fresh, spoil.sources))

    @property
    def _weight(self) -> float:
        return fsum(self.spoils[number].weight for number in self._ticked)

    def _tick_what_fits(self, numbers: Sequence[int]) -> None:
        for number in numbers:
            spoil = self.spoils[number]
            if not spoil.weight or spoil.verdict.grade == "needed" or self._weight + spoil.weight <= self._room:
                self._ticked.add(number)

    @property
    def _shown(self) -> list[int]:
        return [number for number in range(len(self.spoils)) if self._shows_junk or number not in self._hidden]

    def entries(self) -> Sequence[Entry]:
        """Returns a row for each thing on show. Choosing one ticks it, or takes its tick away."""
        return [self._entry(number) for number in self._shown]

    def _entry(self, number: int) -> Entry:
        spoil = self.spoils[number]
        name = spoil.thing.name if spoil.amount == 1 else f"{spoil.amount} x {spoil.thing.name}"
        tag = _TAGS.get(spoil.verdict.grade, "new" if spoil.is_new else "")
        if number in self._to_use:
            box, fate = "[w]", "to take and use"
        elif number in self._ticked:
            box, fate = "[x]", "to take"
        else:
            box, fate = "[ ]", "to leave"
        return Entry(
            f"{box} {name}" if not self.app.typed else name,
            partial(self._toggle, number),
            note=tag,
            spoken=f"{tag}, {fate}" if tag else fate,
            detail=partial(self._describe, spoil),
            dim=number not in self._ticked,
            reason=self._why(spoil),
        )

    def _why(self, spoil: Spoil) -> str:
        user = spoil.verdict.user
        if user is None:
            return spoil.verdict.reason
        whom = "you" if user == self._view.me else self._view.story.name(user)
        return f"Better for {whom} than the {spoil.rival.name}." if spoil.rival else f"It would protect {whom}."

    def _describe(self, spoil: Spoil, pane: Pane) -> None:
        nearest = min((source.heap for source in spoil.sources), key=self._steps.__getitem__)
        pane.pair(f"{nearest.name}, {panels.bearing(self._view, nearest.point).strip()}", f"{spoil.weight:.1f} kg")
        items.describe(self._view, spoil.thing, pane, against=spoil.rival)

    def _toggle(self, number: int) -> None:
        self._ticked ^= {number}
        self._to_use.discard(number)
        if number in self._ticked:
            self._hidden.discard(number)
            self._tick_rounds_for(self.spoils[number])

    def _tick_rounds_for(self, gun: Spoil) -> None:
        """Rounds that nobody could fire are of use once a gun for them is ticked."""
        if gun.thing.item.kind != "weapon":
            return
        rounds = [number for number in sorted(self._hidden) if self.spoils[number].thing.item.kind == "ammo"]
        fitting = [number for number in rounds if self.spoils[number].caliber == gun.caliber]
        self._tick_what_fits(fitting)
        self._hidden.difference_update(fitting)

    def draw(self, pane: Pane) -> None:
        """Puts the weight that is ticked in the title, beside what the party has room for."""
        self.title = f"Spoils: {self._weight:.1f} kg ticked, and room for {max(0.0, self._room):.1f}"
        if self._weight > max(0.0, self._room):
            self.title += ". That would slow you"
        super().draw(pane)

    def hints(self) -> list[tuple[str, str]]:
        """Counts the junk that is hidden."""
        hints = [("g", "gather"), ("Enter", "tick"), ("w", "use"), ("a", "all that fits")]
        if self._hidden:
            hints.append(("J", "hide junk" if self._shows_junk else f"junk: {len(self._hidden)}"))
        return [*hints, ("Esc", "back")]

    def press(self, key: str) -> None:
        """Gathers on `g`. The other keys change what is ticked, or what is shown."""
        shown = self._shown
        if key in ("g", "K"):
            self.close()
            self._gather()
        elif key == "J":
            self._shows_junk = not self._shows_junk
        elif key == "a":
            self._tick_what_fits([number for number in range(len(self.spoils)) if number not in self._ticked])
            self._hidden -= self._ticked
        elif key == "w" and shown:
            self._toggle_use(shown[min(self.chosen, len(shown) - 1)])
        else:
            super().press("enter" if key == " " else key)

    def _toggle_use(self, number: int) -> None:
        if self.spoils[number].thing.item.kind in ("weapon", "armor"):
            if number not in self._ticked:
                self._toggle(number)
            self._to_use ^= {number}

    def _gather(self) -> None:
        session = self._session
        wanted = []
        for number in sorted(self._ticked):
            sources = self.spoils[number].sources
            fresh = [source for source in sources if self._is_fresh(source)]
            wanted.extend(fresh or sources)
        to_use = [(self.spoils[number].thing.item, self.spoils[number].verdict.user) for number in sorted(self._to_use)]
        # A heap from which nothing is wanted has been searched well enough.
        session.searched |= {heap.id for heap in self._steps} - {source.heap.id for source in wanted}
        if _is_anyone_bleeding(self._view) and wanted:
            session.confirm("Someone is bleeding, and this takes time.", partial(gather, session, wanted, to_use))
        else:
            gather(session, wanted, to_use)


def gather(session: Session, wanted: list[Source], to_use: list[tuple[Item, Entity | None]]) -> None:
    """Walks from heap to heap, the nearest first, and takes what is wanted. Anything new stops it.

    Each item `to_use` is then put on by the member beside it, or else by the hero.
    """
    heaps = list(dict.fromkeys(source.heap for source in wanted))
    with session.as_one_act():
        while heaps:
            heap = min(heaps, key=lambda heap: distance(session.view.here, heap.point))
            if not (_go_to(session, heap) and _take_from(session, [each for each in wanted if each.heap == heap])):
                left = f"[K] lists what is left, in {counted(len(heaps), 'place')}."
                session.notice = f"{session.notice or 'You stop.'} {left}"
                break
            heaps.remove(heap)
            session.searched.add(heap.id)
        for item, user in to_use:
            _put_to_use(session, item, user)


def _is_calm(session: Session) -> bool:
    return not (session.view.fighting or session.busy or session.in_conversation or session.game.outcome)


def _go_to(session: Session, heap: Heap) -> bool:
    if distance(session.view.here, heap.point) > 1 and not walk(session, session.view.tactics.way_beside(heap.point)):
        return False
    return _is_calm(session) and distance(session.view.here, heap.point) <= 1


def _slot_of(view: View, owner: Entity, item: Item) -> int | None:
    """Slots shift as things are taken, so an item is looked for afresh each time."""
    return next((thing.slot for thing in view.things(owner) if thing.item is item), None)


def _take_from(session: Session, wanted: list[Source]) -> bool:
    """A gun that is taken keeps its rounds. Returns whether the gathering can go on."""
    for source in sorted(wanted, key=lambda source: source.only_its_rounds):
        slot = _slot_of(session.view, source.heap.id, source.item)
        if slot is None or (source.only_its_rounds and not source.item.rounds):
            continue
        command: Command = Glean(source.heap.id, slot) if source.only_its_rounds else Take(source.heap.id, slot)
        if not (session.order(command) and _is_calm(session)):
            return False
    return True


def _put_to_use(session: Session, item: Item, user: Entity | None) -> None:
    view = session.view
    slot = _slot_of(view, view.me, item)
    if slot is not None and _is_calm(session):
        session.order(Equip(slot) if user in (None, view.me) else Hand(view.me, slot, user))
