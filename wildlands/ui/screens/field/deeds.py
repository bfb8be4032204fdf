"""The menu of what can be done from where the player stands."""

from functools import partial

from wildlands.core.grid.points import COMPASS, octant
from wildlands.game.view.deeds import Deed
from wildlands.game.view.field import View
from wildlands.sim.rows import percent
from wildlands.ui.screens.menu import Entry, Menu
from wildlands.ui.screens.session import Session
from wildlands.ui.screens.wording import cost_and_chance
from wildlands.ui.widgets.pane import Pane
from wildlands.ui.widgets.theme import THEME

_MOST_WORDS = 2  # in the hint


class _DeedMenu(Menu):
    detail_rows = 11  # so that some of the map still shows on a small screen


def open_deeds(session: Session) -> None:
    """Lists the deeds, each with its cost and odds, or says that there are none."""
    entries = [_entry(session, deed) for deed in session.view.deeds]
    if entries:
        session.app.open(_DeedMenu(session.app, "Do here", sorted(entries, key=lambda entry: entry.dim)))
    else:
        session.notice = "There is nothing beside you to do anything to."


def hint(view: View) -> str:
    """Names the first deeds that could be done now. It is empty if none could."""
    words = dict.fromkeys(deed.word for deed in view.deeds if not view.quote(deed.command).refusal)
    return "/".join(list(words)[:_MOST_WORDS])


def _entry(session: Session, deed: Deed) -> Entry:
    view = session.view
    quote = view.quote(deed.command)
    label = deed.label
    if len([other for other in view.deeds if other.label == label]) > 1:
        label += f", {_way_to(view, deed)}"
    return Entry(
        label,
        partial(session.risk, deed.command),
        note="" if quote.refusal else cost_and_chance(quote.price.points, quote.chance),
        detail=partial(_describe, view, deed),
        dim=bool(quote.refusal),
    )


def _way_to(view: View, deed: Deed) -> str:
    return "here" if deed.point == view.here else COMPASS[octant(view.here, deed.point)]


def _describe(view: View, deed: Deed, pane: Pane) -> None:
    quote = view.quote(deed.command)
    pane.heading(deed.label, _way_to(view, deed))
    pane.paragraph(quote.refusal or "", THEME.warning)
    if quote.chance is not None:
        pane.bar("Works", quote.chance, percent(quote.chance), THEME.good, indent=10)
    if quote.outlook:
        pane.rows(quote.outlook().rows)
    pane.paragraph(deed.description, THEME.dim)
