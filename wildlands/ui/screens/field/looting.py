"""Taking from heaps and bodies."""

from collections.abc import Sequence
from functools import partial

from wildlands.game.view.field import View
from wildlands.game.view.figures import Thing
from wildlands.sim.commands import Command, Drop, Take, Unload
from wildlands.ui.screens.field.items import ItemMenu, thing_entry
from wildlands.ui.screens.menu import Entry
from wildlands.ui.screens.session import Session


def _is_bulky(thing: Thing) -> bool:
    return thing.item.kind in ("weapon", "armor")


class Looting(ItemMenu):
    """Lists all that lies within reach. It closes by itself once there is nothing left."""

    def __init__(self, session: Session) -> None:
        super().__init__(session, "Within reach")

    def entries(self) -> Sequence[Entry]:
        """Returns what is still there. Choosing a thing takes it."""
        view = self.session.view
        return [
            thing_entry(view, thing, partial(self.session.order, Take(thing.owner, thing.slot)))
            for thing in view.things_in_reach()
        ]

    def hints(self) -> list[tuple[str, str]]:
        """Adds the two ways to take many things at once."""
        return [("Enter", "take"), ("g", "take all"), ("L", "loot: leave the arms"), ("Esc", "back")]

    def should_close(self) -> bool:
        """Says so also when everything has been taken."""
        return not self.session.view.things_in_reach() or super().should_close()

    def press(self, key: str) -> None:
        """Takes everything on `g`, and loots on `L`."""
        if key == "g":
            self._take_all()
        elif key == "L":
            self.close()
            loot(self.session)
        else:
            super().press(key)

    def _take_all(self) -> None:
        """Arms and armour come last, and only as far as they can be carried."""
        while not self.should_close():
            view = self.session.view
            things = sorted(view.things_in_reach(), key=_is_bulky)
            wanted = [thing for thing in things if not (_is_bulky(thing) and view.would_slow(thing))]
            if wanted:
                self.session.order(Take(wanted[0].owner, wanted[0].slot))
            else:
                names = ", ".join(dict.fromkeys(thing.name for thing in things))
                self.session.notice = f"You leave what would slow you: {names}."


def take(session: Session) -> None:
    """Takes the one thing within reach, or lists them if there are several."""
    match session.view.things_in_reach():
        case []:
            session.notice = "There is nothing within reach to take."
        case [thing]:
            session.order(Take(thing.owner, thing.slot))
        case _:
            session.app.open(Looting(session))


def loot(session: Session) -> None:
    """Takes all but arms and armour, and the rounds out of every gun. It stops if anything happens."""
    was_fighting = session.view.fighting
    turn = session.view.turn

    def carry_out(command: Command) -> bool:
        """Returns whether the looting can go on afterwards."""
        if not session.order(command) or session.busy:
            return False
        if was_fighting:
            return session.view.fighting and session.view.turn == turn
        return not session.view.fighting

    session.notice = "" if _next_to_loot(session.view) else "There is nothing within reach to pick up or unload."
    with session.as_one_act():
        while thing := _next_to_loot(session.view):
            if not carry_out(Take(thing.owner, thing.slot)):
                break
            if thing.item.kind == "weapon":
                just_taken = session.view.things(session.view.me)[-1]
                if not (carry_out(Unload(just_taken.slot)) and carry_out(Drop(just_taken.slot))):
                    break


def _next_to_loot(view: View) -> Thing | None:
    return next((thing for thing in view.things_in_reach() if not _is_bulky(thing) or thing.item.rounds), None)
