"""Taking a dose, or giving one to a friend."""

from collections.abc import Iterator
from functools import partial

from wildlands.core.grid.points import distance
from wildlands.game.view.field import View
from wildlands.game.view.figures import Figure, Thing
from wildlands.sim.commands import Use
from wildlands.ui.screens.menu import Entry, Menu
from wildlands.ui.screens.session import Session
from wildlands.ui.widgets.pane import Pane
from wildlands.ui.widgets.theme import THEME


def carried(view: View) -> list[Thing]:
    """Returns the doses that the player has."""
    return [thing for thing in view.things(view.me) if thing.use == "dose"]


def open_doses(session: Session) -> None:
    """Lists each dose for the player, and then for each friend in reach whom it would do something to."""
    entries = [entry for thing in carried(session.view) for entry in entries_for(session, thing)]
    if entries:
        session.app.open(Menu(session.app, "Doses", sorted(entries, key=lambda entry: entry.dim)))
    else:
        session.notice = "You carry no drugs or remedies."


def entries_for(session: Session, dose: Thing) -> Iterator[Entry]:
    """Yields a row for taking one dose, and one for each friend who could be given it."""
    view = session.view
    yield _entry(session, dose, view.figure(view.me), f"Take {dose.name}")
    for friend in view.figures:
        is_in_reach = friend.id != view.me and distance(view.here, friend.point) <= 1
        if is_in_reach and not view.quote(Use(dose.slot, friend.id)).refusal:
            yield _entry(session, dose, friend, f"Use {dose.name} on {friend.name}")


def _entry(session: Session, dose: Thing, patient: Figure, label: str) -> Entry:
    view = session.view
    command = Use(dose.slot, patient.id)
    quote = view.quote(command)
    note = f"{quote.price.points} AP" if view.fighting and not quote.refusal else ""

    def describe(pane: Pane) -> None:
        pane.heading(dose.name, f"{dose.item.count} left")
        pane.rows(view.describe(dose))
        if quote.outlook:
            pane.y += 1
            pane.heading("It would do")
            pane.rows(quote.outlook().rows)
        pane.y += 1
        pane.paragraph(dose.description, THEME.dim)

    act = partial(session.risk, command)
    return Entry(label, act, note=note, detail=describe, dim=bool(quote.refusal), reason=quote.refusal or "")
