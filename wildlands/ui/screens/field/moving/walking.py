"""Walking a path step by step, and stopping for anything that the player should see."""

from collections.abc import Callable
from functools import partial

from wildlands.core.grid.points import Point
from wildlands.core.grid.ways import direction_of
from wildlands.sim.commands import EndTurn, Step
from wildlands.ui import confirmations
from wildlands.ui.screens.menu import do_nothing
from wildlands.ui.screens.session import Session


def walk(
    session: Session, path: list[Point], dared: frozenset[object] = frozenset(), then: Callable[[], object] = do_nothing
) -> bool:
    """Stops at anything new, and says why. Returns False if it has stopped to ask, or a step was refused.

    It asks before it sets out for a hazard. `dared` holds those that were known when it last asked.
    `then` follows only if the walker gets there with nothing new to think about.
    """
    walker = session.view.me
    told = session.game.told
    for number, point in enumerate(path):
        while session.view.here != point:  # A door takes one step to open, and one to pass.
            if _asks_about_a_hazard(session, path[number:], dared, then):
                return False
            if not _go_on(session, Step(direction_of(session.view.here, point))):
                return False
            session.news_from = told
            reason = session.reason_to_stop()
            is_interrupted = session.busy or session.game.outcome or session.in_conversation
            if reason or is_interrupted or session.view.me != walker:
                is_done = point == path[-1] and then is do_nothing
                session.notice = f"You stop: {reason}." if reason and not is_done else ""
                return True
    then()
    return True


def _go_on(session: Session, step: Step) -> bool:
    """Takes a step. On a march, it ends the turn instead if too few AP are left, and skips the others' moves."""
    if not session.is_marching:
        return session.risk_step(step)
    view = session.view
    # A step that is refused for any other reason is refused again with a whole turn in hand, and the walk then ends.
    is_short = view.quote(step).refusal and view.points < view.squad.points_next_turn(view.me)
    was_given = session.order(EndTurn()) if is_short else session.risk_step(step)
    session.catch_up()
    return was_given


def _asks_about_a_hazard(
    session: Session, path: list[Point], dared: frozenset[object], then: Callable[[], object]
) -> bool:
    """Opens a question if the path meets a new hazard. The walk goes on if the player says so."""
    known = session.view.hazard_map.identities
    if not session.app.settings.confirm or known <= dared:
        return False
    question = confirmations.hazard_warning(session.view, path)
    if not question:
        return False
    session.confirm(question, partial(walk, session, path, known, then))
    return True
