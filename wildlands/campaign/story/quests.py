"""Moving quests on, ending those that can no longer be finished, and the journal."""

from typing import NamedTuple

from wildlands.campaign.economy import contracts
from wildlands.campaign.events import Advanced
from wildlands.campaign.orders import Abandon
from wildlands.campaign.run import Run
from wildlands.campaign.state import DAY, Contract
from wildlands.campaign.story import effects
from wildlands.campaign.story.conditions import holds, is_under_way
from wildlands.campaign.war import occupation
from wildlands.content.checks import plot
from wildlands.content.kinds.people import Template
from wildlands.content.kinds.places import Site, Town
from wildlands.content.kinds.story import Quest
from wildlands.core.grid.points import Point
from wildlands.sim.components import Actor
from wildlands.sim.ruleset import Act, Price, Refused


class Page(NamedTuple):
    """One entry of the journal."""

    id: str
    title: str
    text: str
    state: str  # open, offered, done or failed
    place: str = ""
    cell: Point | None = None
    person: str | None = None  # a template
    days: int | None = None  # left
    level: int = 0  # of the site


def advance(run: Run) -> None:
    """Takes every turn whose condition holds, until none does."""
    moved = True
    while moved:
        moved = False
        for id in [id for id in run.campaign.story.quests if is_under_way(run, id)]:
            quest, progress = run.content[Quest][id], run.campaign.story.quests[id]
            stage = quest.stages[progress.stages[-1]]
            fresh = (turn for turn in stage.next if turn.goto not in progress.stages)
            if turn := next((turn for turn in fresh if holds(run, turn.when)), None):
                effects.apply(run, turn, quest.name)
                effects.enter(run, id, turn.goto)
                moved = True
            elif stage.days and run.campaign.seconds > progress.since + stage.days * DAY:
                _lose(run, id, "It is too late now.")
            elif run.campaign.story.fates and (name := _missed(run, id)):
                _lose(run, id, f"Without {name}, it can go no further.")


def is_lost(run: Run, person: str) -> bool:
    """Someone who has only been beaten can still be spoken to, until the party leaves."""
    fate = run.campaign.story.fates.get(person)
    if fate != "beaten":
        return fate in ("dead", "gone")
    return not any(run.id_of(e) == person and actor.state in ("up", "yielded") for e, actor in run.world.each(Actor))


def _missed(run: Run, id: str) -> str | None:
    """The name of someone lost, if every way on needs someone who is."""
    stages = run.campaign.story.quests[id].stages
    ways = [way for way in plot.exits(run.content, id)[stages[-1]] if way.goal not in stages]
    if ways and all(way.who and all(is_lost(run, person) for person in way.who) for way in ways):
        return run.content[Template][ways[0].who[0]].name
    return None


def _lose(run: Run, id: str, reason: str) -> None:
    run.campaign.story.quests[id].lost = reason
    run.emit(Advanced(run.content[Quest][id].name, reason, "failed"))


def abandon(run: Run, order: Abandon) -> Act:
    if held := {str(n): contract for n, contract in enumerate(run.campaign.commerce.contracts)}.get(order.quest):
        return Act(Price(), lambda: contracts.fail(run, held, "You gave it up."))
    if order.quest not in run.content[Quest] or not is_under_way(run, order.quest):
        raise Refused("You have no such work in hand.")
    return Act(Price(), lambda: _lose(run, order.quest, "You gave it up."))


def _where(run: Run, id: str | None) -> tuple[str, Point | None]:
    return ((run.content[Town].get(id) or run.content[Site][id]).name, run.cell_of(id)) if id else ("", None)


def page(run: Run, quest: Quest) -> Page:
    if (progress := run.campaign.story.quests.get(quest.id)) is None:
        return Page(quest.id, quest.name, quest.hook, "offered", *_where(run, quest.town), quest.giver)
    stage = quest.stages[progress.stages[-1]]
    if not is_under_way(run, quest.id):
        return Page(quest.id, quest.name, progress.lost or stage.journal, stage.end or "failed")
    left = stage.days and max(0, -(-(progress.since + stage.days * DAY - run.campaign.seconds) // DAY))
    level = site.level if (site := run.content[Site].get(stage.at or "")) else 0
    return Page(quest.id, quest.name, stage.journal, "open", *_where(run, stage.at), stage.see, left, level)


def contract_page(run: Run, contract: Contract, number: int) -> Page:
    words, ready = contracts.wording(run, contract), contracts.is_ready(run, contract)
    goal = contract.town if ready else contract.goal
    where = _where(run, goal) if goal in run.content[Town] else (goal, contract.cell)
    left = None if ready else contract.due - run.campaign.day
    text = f"{words} All that is left is to be paid." if ready else words
    return Page(str(number), contracts.terms(run, contract).name, text, "open", *where, None, left)


def journal(run: Run) -> list[Page]:
    """Work in hand, the latest first; then work on offer in the towns that the party has seen; then what is over."""
    campaign = run.campaign
    begun = sorted(campaign.story.quests, key=lambda id: campaign.story.quests[id].since)[::-1]
    pages = [page(run, run.content[Quest][id]) for id in begun]
    pages += [contract_page(run, contract, number) for number, contract in enumerate(campaign.commerce.contracts)]
    for quest in run.content[Quest].values():
        offered = quest.hook and quest.id not in campaign.story.quests and quest.town in campaign.places.towns_seen
        if offered and holds(run, quest.when) and not (quest.giver and is_lost(run, quest.giver)):
            pages += [page(run, quest)] * (not occupation.has_lapsed(run, quest))
    return sorted(pages, key=lambda each: ("open", "offered", "done", "failed").index(each.state))
