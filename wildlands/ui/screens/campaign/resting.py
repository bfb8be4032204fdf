"""Resting for a night, or until healed. The time and the gain are shown first, since the army does not wait."""

from functools import partial

from wildlands.campaign.orders import Rest
from wildlands.campaign.party.rest_plans import RestPlan
from wildlands.content.kinds.places import Town
from wildlands.core.grammar import counted
from wildlands.ui.screens.menu import Entry, Menu
from wildlands.ui.screens.session import Session


def rest(session: Session) -> None:
    """Offers every way to rest. Enter takes the shortest that gives all there is to gain."""
    if refusal := session.view.quote(Rest()).refusal:
        session.notice = refusal
        return
    full, healing = session.view.story.full_rest(), session.view.story.rest_until_healed()
    name = "Rest until dawn" if isinstance(session.view.story.place, Town) else "Rest"
    sleep = Entry(name, partial(session.order, Rest()), _terms(full), key="R")
    heal = [_healing_entry(session, healing)] if healing.spells else []
    stay_up = Entry("Stay up", bool)
    if full.edge or full.surgery or healing.hours >= full.hours:
        _offer(session, [sleep, *heal, stay_up])
    else:
        _offer(session, [*heal, stay_up, sleep])


def recover(session: Session) -> None:
    """Offers to rest for just as long as the party's wounds need."""
    healing = session.view.story.rest_until_healed()
    if not healing.spells:
        session.notice = "Nobody has a wound that rest would mend."
    elif refusal := session.view.quote(Rest()).refusal:
        session.notice = refusal
    else:
        _offer(session, [_healing_entry(session, healing), Entry("Stay up", bool)])


def _offer(session: Session, ways: list[Entry]) -> None:
    session.app.open(Menu(session.app, f"{session.view.war.countdown.to_fall} days are left", ways))


def _healing_entry(session: Session, plan: RestPlan) -> Entry:
    return Entry("Rest until healed", partial(_follow, session, plan), _terms(plan), key="H")


def _terms(plan: RestPlan) -> str:
    gains = [f"+{amount} {unit}" for amount, unit in ((plan.hp, "HP"), (plan.edge, "Edge")) if amount]
    if plan.surgery:
        gains.append("surgery")
    return f"{counted(plan.hours, 'hour')}: {', '.join(gains) or 'nothing to regain'}"


def _follow(session: Session, plan: RestPlan) -> None:
    """Any news that is not good wakes the party."""
    with session.as_one_act():
        for hours in plan.spells:
            told = session.game.told
            if not session.order(Rest(hours=hours)) or session.view.fighting or session.game.outcome:
                return
            if any(line.tone != "good" for line in session.lines_since(told)):
                return
