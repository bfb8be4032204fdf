"""Brings up those who have surrendered, once the fight is over, so that nobody has to walk round them."""

from wildlands.campaign.orders import Address
from wildlands.sim.components import Entity
from wildlands.ui.screens.session import Session


def _unasked(session: Session) -> list[Entity]:
    if not session.view.campaign:
        return []
    return [person for person in session.view.roadside.prisoners() if person not in session.prisoners_shown]


def offer(session: Session) -> bool:
    """Opens the talk with any prisoners whom the player has not been asked about. Returns False if there are none."""
    unasked = _unasked(session)
    session.prisoners_shown.update(unasked)
    if not unasked or not session.order(Address(unasked[0])):
        return False
    session.app.startle()
    return True
