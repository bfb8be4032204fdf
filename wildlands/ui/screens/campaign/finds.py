"""Menu rows for unknown relics, and for breaking rounds down."""

from collections.abc import Iterator
from functools import partial

from wildlands.campaign.orders import BreakDown, Order, StudyRelic, TryRelic
from wildlands.game.view.figures import Thing
from wildlands.sim.rows import percent
from wildlands.ui.screens.menu import Entry
from wildlands.ui.screens.session import Session
from wildlands.ui.widgets.pane import Pane
from wildlands.ui.widgets.theme import THEME

_ON_STUDY = "It is safe. A partial success takes twice as long. If you fail, you can try again."
_ON_TRYING = "It may hurt, tire or sicken you, but it will not put you down."
_ON_BREAKING_DOWN = "The powder and lead are loaded again. Some is always lost."


def uses_of(session: Session, thing: Thing) -> Iterator[Entry]:
    """Yields the inventory's rows for an unknown relic or a stack of rounds. Other things have none."""
    if thing.use == "unknown":
        yield _entry(session, "Study it", StudyRelic(thing.slot), _ON_STUDY, key="s")
        yield _entry(session, "Try it", TryRelic(thing.slot), _ON_TRYING, key="t")
    if thing.item.kind == "ammo":
        for number, caliber in enumerate(session.view.story.calibers()):
            order = BreakDown(caliber.id, thing.slot)
            yield _entry(session, f"Break down for {caliber.name}", order, _ON_BREAKING_DOWN, key="" if number else "b")


def spare_rounds(session: Session) -> list[Entry]:
    """Returns a row for each calibre that the party uses. It turns all the rounds that fit nothing into that."""
    return [
        _entry(session, f"{caliber.name} from spare rounds", BreakDown(caliber.id), _ON_BREAKING_DOWN)
        for caliber in session.view.story.calibers()
    ]


def _entry(session: Session, label: str, order: Order, advice: str, key: str = "") -> Entry:
    chance = session.view.quote(order).chance
    note = "" if chance is None else percent(chance)
    detail = partial(_describe, session, label, order, advice)
    return session.entry_for(label, order)._replace(note=note, key=key, detail=detail)


def _describe(session: Session, label: str, order: Order, advice: str, pane: Pane) -> None:
    quote = session.view.quote(order)
    pane.heading(label)
    if quote.outlook:
        pane.rows(quote.outlook().rows)
    else:
        pane.paragraph(quote.refusal or "")
    pane.y += 1
    pane.paragraph(advice, THEME.dim)
