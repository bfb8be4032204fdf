"""Resting for a night, or until healed. The time and the gain are shown first, since the army does not wait."""

from functools import partial

from wildlands.campaign.orders import Rest
from wildlands.campaign.party.rest_plans import RestPlan
from wildlands.content.kinds.places import Town
from wildlands.core.grammar import counted
from wildlands.ui.screens.menu import Entry, Menu, do_nothing
from wildlands.ui.screens.session import Session


def rest(session: Session) -> None:
    """Offers every way to rest. Enter takes the shortest that gives all there is to gain."""
    if refusal := session.view.quote(Rest()).refusal:
        session.notice = refusal
        return
    story = session.view.story
    full = story.full_rest()
    healing = story.rest_until_healed()
    name = "Rest until dawn" if isinstance(story.place, Town) else "Rest"
    sleep = Entry(name, partial(session.order, Rest()), note=_time_and_gain(full), key="R")
    heal = [_healing_entry(session, healing)] if healing.spells else []
    stay_up = Entry("Stay up", do_nothing)
    is_worth_a_night = full.edge or full.surgery or healing.hours >= full.hours
    if is_worth_a_night:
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
        _offer(session, [_healing_entry(session, healing), Entry("Stay up", do_nothing)])


def _offer(session: Session, entries: list[Entry]) -> None:
    war = session.view.war
    title = f"{war.countdown.to_fall} days are left" if war.is_known else "Rest"
    session.app.open(Menu(session.app, title, entries))


def _healing_entry(session: Session, plan: RestPlan) -> Entry:
    return Entry("Rest until healed", partial(_rest_by_plan, session, plan), note=_time_and_gain(plan), key="H")


def _time_and_gain(plan: RestPlan) -> str:
    gains = []
    if plan.hp:
        gains.append(f"+{plan.hp} HP")
    if plan.edge:
        gains.append(f"+{plan.edge} Edge")
    if plan.surgery:
        gains.append("surgery")
    return f"{counted(plan.hours, 'hour')}: {', '.join(gains) or 'nothing to regain'}"


def _rest_by_plan(session: Session, plan: RestPlan) -> None:
    """Rests spell by spell. Any news that is not good wakes the party."""
    with session.as_one_act():
        for hours in plan.spells:
            told = session.game.told
            if not session.order(Rest(hours=hours)) or session.view.fighting or session.game.outcome:
                return
            if any(line.tone != "good" for line in session.lines_since(told)):
                return
