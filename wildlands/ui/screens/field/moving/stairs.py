"""Going to the stairs of a floor and taking them, in one key."""

from wildlands.campaign.generated.stairs import Stairs
from wildlands.campaign.orders import Enter, Leave
from wildlands.core.grid.points import distance
from wildlands.game.view.field import View
from wildlands.ui.screens.field.moving.walking import walk
from wildlands.ui.screens.session import Session


def label(view: View, stairs: Stairs) -> str:
    """Returns what a list calls these stairs."""
    return f"stairs to floor {stairs.to} of {view.story.floor_count}"


def within_reach(view: View) -> Stairs | None:
    """Returns the stairs that could be taken without a step."""
    known = view.story.stairs() if view.campaign else []
    return next((stairs for stairs in known if distance(view.here, stairs.at) <= 1), None)


def take(session: Session, stairs: Stairs) -> None:
    """Walks to the stairs, and takes them unless something comes up on the way."""
    if distance(session.view.here, stairs.at) > 1:
        path = session.view.tactics.way_beside(stairs.at)
        session.notice = "" if path else "You know of no open way to the stairs."
        if not walk(session, path):
            return
    if distance(session.view.here, stairs.at) <= 1:
        session.risk(Enter())


def go_on(session: Session) -> None:
    """Takes the stairs to the next floor, once they have been found."""
    view = session.view
    assert view.campaign
    onward = [stairs for stairs in view.story.stairs() if stairs.to > view.campaign.floor]
    if onward:
        take(session, onward[0])
    elif view.campaign.floor < view.story.floor_count:
        session.notice = "You have not found the way to the next floor."
    else:
        session.notice = "There is no further floor."


def go_back(session: Session) -> None:
    """Takes the stairs back if they are at hand, and otherwise leaves for the overworld."""
    view = session.view
    assert view.campaign
    stairs = within_reach(view)
    if stairs and stairs.to < view.campaign.floor:
        take(session, stairs)
    else:
        session.order(Leave())
