"""The keys for grenades, mines, suppressing fire, watching and the reserve."""

from functools import partial

from wildlands.core.grid.points import add
from wildlands.game.view.figures import Thing
from wildlands.sim.commands import HoldFire, Plant, Reserve, Suppress, Throw, TossStone, Watch
from wildlands.ui.screens.field.aiming.pointing import Pointing
from wildlands.ui.screens.field.items import thing_entry
from wildlands.ui.screens.menu import Entry, Menu, blurb
from wildlands.ui.screens.session import Session


def explosives(session: Session) -> list[Thing]:
    """Returns what the player carries that can be thrown or set."""
    return [thing for thing in session.view.things(session.view.me) if thing.use in ("grenade", "mine", "charge")]


def throw_or_plant(session: Session) -> None:
    """Lists the explosives. Choosing one shows where it would go, and its odds."""
    entries = []
    for thing in explosives(session):
        entry = thing_entry(session.view, thing, partial(aim_explosive, session, thing))
        entries.append(entry if thing.use == "grenade" else entry._replace(label=f"set {thing.name} here"))
    if session.view.has_gear:
        about = blurb("A stone", "One is always to hand. Calm guards go to see what it was, until they tire of it.")
        entries.append(Entry("stone", partial(_aim_stone, session), detail=about))
    if entries:
        session.app.open(Menu(session.app, "Throw or set", entries))
    else:
        session.notice = "You have no grenades, flares, mines or charges."


def _aim_stone(session: Session) -> None:
    session.app.open(Pointing(session, "Throw a stone", "t", TossStone))


def aim_explosive(session: Session, thing: Thing) -> None:
    """Shows where a grenade would land, or what a mine or a charge would do here."""
    if thing.use == "grenade":
        session.app.open(Pointing(session, f"Throw {thing.name}", "t", partial(Throw, thing.slot)))
    else:
        session.app.open(Pointing(session, f"Set {thing.name} here", "t", lambda _: Plant(thing.slot), fixed=True))


def suppress(session: Session) -> None:
    """Asks where to lay down suppressing fire."""
    session.app.open(Pointing(session, "Suppress", "s", Suppress))


def watch(session: Session) -> None:
    """Asks which way to face while holding AP for reaction fire."""
    any_way = add(session.view.here, (1, 0))
    if refusal := session.view.quote(Watch(any_way)).refusal:
        session.notice = refusal
    else:
        session.app.open(Pointing(session, "Watch an arc", "W", Watch))


def toggle_reserve(session: Session) -> None:
    """Sets aside the AP for one attack, which walking will then not spend, or frees them again."""
    points = 0 if session.view.reserve else session.view.tactics.attack_cost
    if not session.order(Reserve(points)):
        return
    if points:
        session.notice = f"Walking will leave you {points} AP for an attack."
    else:
        session.notice = "Walking may spend all your AP."


def toggle_fire(session: Session) -> None:
    """Turns the player's reaction fire off, or on again."""
    held = not session.view.holds_fire
    if session.order(HoldFire(held)):
        session.notice = "You will not fire unless you choose to." if held else "Held AP will pay for reaction fire."
