"""Walking a path step by step, and stopping for anything that the player should see."""

from functools import partial

from wildlands.core.grid.points import Point
from wildlands.core.grid.ways import direction_of
from wildlands.sim.commands import Step
from wildlands.ui import confirmations
from wildlands.ui.screens.session import Session


def walk(session: Session, path: list[Point], dared_fuses: frozenset[Point] = frozenset()) -> bool:
    """Stops at anything new, and says why. Returns False if it has stopped to ask, or a step was refused.

    It asks before it sets out for the blast of a lit fuse. `dared_fuses` is where those lie that it has asked about.
    """
    walker = session.view.me
    told = session.game.told
    for number, point in enumerate(path):
        while session.view.here != point:  # A door takes one step to open, and one to pass.
            if _asks_about_a_blast(session, path[number:], dared_fuses):
                return False
            if not session.risk_step(Step(direction_of(session.view.here, point))):
                return False
            session.news_from = told
            reason = session.reason_to_stop()
            is_interrupted = session.busy or session.game.outcome or session.in_conversation
            if reason or is_interrupted or session.view.me != walker:
                has_arrived = point == path[-1]
                session.notice = f"You stop: {reason}." if reason and not has_arrived else ""
                return True
    return True


def _asks_about_a_blast(session: Session, path: list[Point], dared_fuses: frozenset[Point]) -> bool:
    """Opens a question if the path meets the blast of a new fuse. The walk goes on if the player says so."""
    fuses = frozenset(device.point for device in session.view.devices if device.blast)
    if not session.app.settings.confirm or fuses <= dared_fuses:
        return False
    question = confirmations.blast_warning(session.view, path)
    if not question:
        return False
    session.confirm(question, partial(walk, session, path, fuses))
    return True
