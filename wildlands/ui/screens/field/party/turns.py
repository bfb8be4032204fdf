"""The keys that change who acts next."""

from functools import partial

from wildlands.game.view.squad import Turn
from wildlands.sim.commands import Delay, Switch
from wildlands.sim.components import Entity
from wildlands.ui.screens.menu import Entry, Menu
from wildlands.ui.screens.session import Session

_NO_TURNS = "There are no turns out of a fight."


def switch(session: Session, step: int) -> None:
    """Goes so many places round the roster, among those whose turns come together."""
    view = session.view
    at_hand = sorted(view.squad.at_hand)
    if len(at_hand) > 1:
        session.risk(Switch(at_hand[(at_hand.index(view.me) + step) % len(at_hand)]))
    elif not view.fighting:
        session.notice = _NO_TURNS
    elif view.squad.to_come:
        session.notice = f"Next is {view.squad.to_come[0].name}. [D] delays this turn until after them."
    else:
        session.notice = "This is the last turn of the round."


def choose(session: Session, person: Entity) -> None:
    """Switches to someone who is at hand. For anyone else it offers a delay, which cannot be taken back."""
    view = session.view
    if person == view.me:
        session.notice = "It is already their turn."
    elif person in view.squad.at_hand:
        session.risk(Switch(person))
    elif any(turn.id == person for turn in view.squad.to_come):
        open_delays(session, person)
    else:
        session.notice = "They have no turn still to come in this round."


def open_delays(session: Session, chosen: Entity | None = None) -> None:
    """Lists the turns that this one could wait for, with that of `chosen` picked out."""
    view = session.view
    to_come = view.squad.to_come
    if not to_come:
        session.notice = "Nobody is left to wait for in this round." if view.fighting else _NO_TURNS
        return
    entries = [_delay_entry(session, to_come[: number + 1]) for number in range(len(to_come))]
    menu = Menu(session.app, f"Delay {view.figure(view.me).name}, keeping {view.points} AP, until after", entries)
    menu.select(next((number for number, turn in enumerate(to_come) if turn.id == chosen), 0))
    session.app.open(menu)


def _delay_entry(session: Session, waited_for: list[Turn]) -> Entry:
    last = waited_for[-1]
    enemies = len([turn for turn in waited_for if turn.whose == "enemy"])
    note = ""
    if enemies:
        note = "1 enemy acts first" if enemies == 1 else f"{enemies} enemies act first"
    key = str(len(waited_for)) if len(waited_for) < 10 else ""
    return Entry(last.name, partial(session.risk, Delay(last.id)), note=note, key=key)
