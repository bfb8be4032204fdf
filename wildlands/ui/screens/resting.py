"""Resting for a night, or until healed."""

from functools import partial

from wildlands.campaign.orders import Rest
from wildlands.content.places import Town
from wildlands.ui.screens.menu import Entry, Menu
from wildlands.ui.screens.session import Session


def rest(session: Session) -> None:
    """In a town it lasts until dawn, and the army does not wait."""
    view = session.view
    if view.quote(Rest()).refusal:
        session.order(Rest())
        return
    hours = view.story.hours_of_rest
    label = f"Rest until dawn, in {hours} hours" if isinstance(view.story.place, Town) else f"Rest for {hours} hours"
    ways = [Entry(label, partial(session.order, Rest()), key="R"), Entry("Stay up", bool)]
    session.app.open(Menu(session.app, f"{view.war.countdown.to_fall} days are left", ways))


def recover(session: Session) -> None:
    """A disabled limb needs a surgeon, so it is not waited for."""

    def hurt() -> int:
        view = session.view
        party = (view.story.hero, *(member.id for member in view.story.members()))
        return sum(part.most - part.hp for member in party for part in view.status(member).parts if part.hp)

    def sleep() -> None:
        with session.as_one_act():
            while before := hurt():
                told = session.game.told
                if not session.order(Rest()) or hurt() >= before or session.view.fighting or session.game.outcome:
                    return
                if any(line.tone != "good" for line in session.lines_since(told)):
                    return

    if refusal := session.view.quote(Rest()).refusal if hurt() else "Nobody has a wound that rest would mend.":
        session.notice = refusal
    else:
        title = f"{session.view.war.countdown.to_fall} days are left. Any news will wake you"
        session.app.open(Menu(session.app, title, [Entry("Rest until healed", sleep, key="H"), Entry("Stay up", bool)]))
