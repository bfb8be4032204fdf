"""Contracts and delves: which to take on, and what to do next about them."""

from collections.abc import Iterator

from wildlands.campaign.orders import Choose
from wildlands.campaign.state import wilds_id
from wildlands.campaign.story.quests import Page
from wildlands.content.kinds.story import Quest
from wildlands.core.grid.points import distance
from wildlands.lab.bot.planning.leads import Lead, unless_done
from wildlands.lab.bot.planning.planner import Planner
from wildlands.lab.bot.seat import Seat

_FURTHEST_JOB = 6  # cells
_FURTHEST_DELVE = 5  # cells
_LEVELS_IN_HAND = 4  # above a delve's first floor, since its last may be that much harder
_PARTY_FOR_A_DELVE = 3
_FURTHEST_ESCORT = 12  # cells, to a town that it has not seen


def in_hand(seat: Seat) -> list[Page]:
    """Returns the journal's pages that are contracts and not quests."""
    return [page for page in seat.story.journal() if page.id not in seat.content[Quest] and page.state == "open"]


def take(seat: Seat) -> None:
    """Takes every contract that suits it from the board that is open."""
    while True:
        # The offers are numbered afresh each time that one is taken.
        suitable = [number for number, (kind, page) in enumerate(seat.story.board()) if _suits(seat, kind, page)]
        if not suitable:
            return
        seat.do(Choose(suitable[0]))


def _suits(seat: Seat, kind: str, page: Page) -> bool:
    assert page.cell
    apart = distance(seat.campaign.cell, page.cell)
    town = seat.story.towns.get(page.cell)
    if kind == "escort":
        return bool(
            town and town.id not in seat.campaign.towns_seen and apart <= _FURTHEST_ESCORT and seat.dares(page.cell)
        )
    return kind != "smuggling" and apart <= _FURTHEST_JOB and seat.manner != "talk"


def leads(seat: Seat, planner: Planner) -> Iterator[Lead | None]:
    """Yields the next step of each contract in hand."""
    for page in in_hand(seat):
        assert page.cell
        town = seat.story.towns.get(page.cell)
        key = wilds_id(page.cell)
        if town:
            lead = planner.toward(("at", town.id))
        elif page.cell not in seat.story.lairs():
            continue
        elif seat.campaign.place_id == key and not seat.campaign.travelling:
            lead = planner.fresh(Lead("clear", subject=key))
        else:
            lead = planner.toward(("at", key))
        yield unless_done(lead)


def delve_leads(seat: Seat, planner: Planner) -> Iterator[Lead | None]:
    """Yields the next step of each delve that is near, and that the party is well able for."""
    if seat.spare or seat.manner == "talk" or len(seat.party) < _PARTY_FOR_A_DELVE:
        return
    level = seat.story.growth().level
    for cell, page in seat.story.delves().items():
        is_near = distance(seat.campaign.cell, cell) <= _FURTHEST_DELVE
        venture = planner.fresh(Lead("delve", subject=page.id))
        if page.state == "done" or level < page.level + _LEVELS_IN_HAND or not is_near or venture is None:
            continue
        is_inside = seat.campaign.cell == cell and not seat.campaign.travelling
        yield venture if is_inside else unless_done(planner.toward(("at", page.id)))
