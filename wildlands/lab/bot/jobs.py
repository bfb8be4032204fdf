"""Contracts: which to take from a board, and what to do next about those in hand."""

from collections.abc import Iterator

from wildlands.campaign.orders import Choose
from wildlands.campaign.story.quests import Page
from wildlands.content.kinds.story import Quest
from wildlands.core.grid.points import distance
from wildlands.lab.bot.leads import Lead, Planner
from wildlands.lab.bot.seat import Seat

_NEAR, _FAR = 6, 12  # cells: to a lair, and to a town that it has not seen


def in_hand(seat: Seat) -> list[Page]:
    return [page for page in seat.story.journal() if page.id not in seat.content[Quest]]


def take(seat: Seat) -> None:
    """From the board that is open."""
    while (number := next((n for n, offer in enumerate(seat.story.board()) if _suits(seat, *offer)), None)) is not None:
        seat.do(Choose(number))


def _suits(seat: Seat, kind: str, page: Page) -> bool:
    assert page.cell
    apart, town = distance(seat.campaign.cell, page.cell), seat.story.towns.get(page.cell)
    if kind == "escort":
        return bool(town and town.id not in seat.campaign.towns_seen and apart <= _FAR and seat.dares(page.cell))
    return kind != "smuggling" and apart <= _NEAR and seat.manner != "talk"


def leads(seat: Seat, planner: Planner) -> Iterator[Lead | None]:
    for page in in_hand(seat):
        assert page.cell
        town, key = seat.story.towns.get(page.cell), "{},{}".format(*page.cell)
        if town:
            lead = planner.toward(("at", town.id))
        elif page.cell not in seat.story.lairs():
            continue
        elif seat.campaign.place_id == key and not seat.campaign.travelling:
            lead = planner.fresh(Lead("clear", subject=key))
        else:
            lead = planner.toward(("at", key))
        yield lead if lead and lead.kind != "done" else None
