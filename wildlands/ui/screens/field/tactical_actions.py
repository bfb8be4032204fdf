"""The keys for grenades, mines, suppressing fire, watching and the reserve."""

from functools import partial

from wildlands.game.view.figures import Thing
from wildlands.sim.commands import HoldFire, Plant, Reserve, Suppress, Throw, Watch
from wildlands.ui.screens.field.items import thing_entry
from wildlands.ui.screens.field.pointing import Pointing
from wildlands.ui.screens.menu import Menu
from wildlands.ui.screens.session import Session


def explosives(session: Session) -> list[Thing]:
    return [thing for thing in session.view.things(session.view.me) if thing.use in ("grenade", "mine", "charge")]


def throw_or_plant(session: Session) -> None:
    entries = []
    for thing in explosives(session):
        if thing.use == "grenade":
            entries.append(thing_entry(session.view, thing, partial(point_throw, session, thing)))
        else:
            entry = thing_entry(session.view, thing, partial(point_plant, session, thing))
            entries.append(entry._replace(label=f"set {thing.name} here"))
    if entries:
        session.app.open(Menu(session.app, "Throw or set", entries))
    else:
        session.notice = "You have no grenades, flares, mines or charges."


def point_throw(session: Session, thing: Thing) -> None:
    session.app.open(Pointing(session, f"Throw {thing.name}", "t", partial(Throw, thing.slot)))


def point_plant(session: Session, thing: Thing) -> None:
    session.app.open(Pointing(session, f"Set {thing.name} here", "t", lambda _: Plant(thing.slot), fixed=True))


def suppress(session: Session) -> None:
    session.app.open(Pointing(session, "Suppress", "s", Suppress))


def watch(session: Session) -> None:
    session.app.open(Pointing(session, "Watch an arc", "W", Watch))


def toggle_reserve(session: Session) -> None:
    points = 0 if session.view.reserve else session.view.tactics.attack_cost
    if session.order(Reserve(points)):
        session.notice = (
            f"Walking will leave you {points} AP for an attack." if points else "Walking may spend all your AP."
        )


def toggle_fire(session: Session) -> None:
    if session.order(HoldFire(held := not session.view.holds_fire)):
        session.notice = "You will not fire unless you choose to." if held else "Held AP will pay for reaction fire."
