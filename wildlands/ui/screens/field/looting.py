"""Taking from heaps and bodies."""

from collections.abc import Sequence
from functools import partial

from wildlands.game.view.figures import Thing
from wildlands.sim.commands import Command, Drop, Take, Unload
from wildlands.ui.screens.field.items import Rummage, thing_entry
from wildlands.ui.screens.menu import Entry
from wildlands.ui.screens.session import Session

_BULKY = ("weapon", "armor")


class Looting(Rummage):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Within reach")

    def entries(self) -> Sequence[Entry]:
        view, order = self.session.view, self.session.order
        return [
            thing_entry(view, thing, partial(order, Take(thing.owner, thing.slot))) for thing in view.things_in_reach()
        ]

    def hints(self) -> list[tuple[str, str]]:
        return [("Enter", "take"), ("g", "take all"), ("L", "loot: leave the arms"), ("Esc", "back")]

    def delay(self) -> float | None:
        return super().delay() if self.session.view.things_in_reach() else 0

    def press(self, key: str) -> None:
        if key == "g":
            self._take_all()
        elif key == "L":
            self.close()
            loot(self.session)
        else:
            super().press(key)

    def _take_all(self) -> None:
        """Arms and armour come last, and only as far as they can be carried."""
        while self.delay() is None:
            view = self.session.view
            things = sorted(view.things_in_reach(), key=lambda thing: thing.item.kind in _BULKY)
            wanted = [thing for thing in things if not (thing.item.kind in _BULKY and view.would_slow(thing))]
            if wanted:
                self.session.order(Take(wanted[0].owner, wanted[0].slot))
            else:
                names = ", ".join(dict.fromkeys(thing.name for thing in things))
                self.session.notice = f"You leave what would slow you: {names}."


def take(session: Session) -> None:
    match session.view.things_in_reach():
        case []:
            session.notice = "There is nothing within reach to take."
        case [thing]:
            session.order(Take(thing.owner, thing.slot))
        case _:
            session.app.open(Looting(session))


def loot(session: Session) -> None:
    """Takes all but arms and armour, and the rounds out of every gun. It stops if anything happens."""
    fighting, turn = session.view.fighting, session.view.turn

    def give(command: Command) -> bool:
        return (
            session.order(command)
            and not session.busy
            and session.view.fighting == fighting
            and (not fighting or session.view.turn == turn)
        )

    def wanted() -> Thing | None:
        return next((t for t in session.view.things_in_reach() if t.item.kind not in _BULKY or t.item.rounds), None)

    session.notice = "" if wanted() else "There is nothing within reach to pick up or unload."
    with session.as_one_act():
        while (thing := wanted()) and give(Take(thing.owner, thing.slot)):
            if thing.item.kind == "weapon":
                slot = session.view.things(session.view.me)[-1].slot
                if not (give(Unload(slot)) and give(Drop(slot))):
                    return
