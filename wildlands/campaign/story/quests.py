"""Moving quests on, ending those that can no longer be finished, and the journal."""

from math import ceil
from typing import NamedTuple

from wildlands.campaign.economy import contracts
from wildlands.campaign.events import Advanced
from wildlands.campaign.generated import delves
from wildlands.campaign.orders import Abandon
from wildlands.campaign.run import Run
from wildlands.campaign.state import DAY, Contract, GeneratedPlace, Progress, wilds_id
from wildlands.campaign.story import dealing, effects
from wildlands.campaign.story.conditions import holds, is_under_way
from wildlands.campaign.war import occupation
from wildlands.content.checks import plot
from wildlands.content.kinds.generated.generator import Generator
from wildlands.content.kinds.people import Companion, Template
from wildlands.content.kinds.places import Site, Town
from wildlands.content.kinds.story import Quest, Stage, Transition
from wildlands.core.grammar import counted
from wildlands.core.grid.points import Point
from wildlands.sim.components import Actor
from wildlands.sim.ruleset import Act, Price, Refused

_JOURNAL_ORDER = ("open", "offered", "done", "failed")
_GIVEN_UP = "You gave it up."


class Page(NamedTuple):
    """One entry of the journal."""

    id: str  # a quest's id, or a contract's index
    title: str
    text: str
    state: str  # open, offered, done or failed
    place: str = ""  # the name of where to go
    cell: Point | None = None
    person: str | None = None  # the template of whom to see
    days: int | None = None  # left
    level: int = 0  # of the site
    shape: str = ""  # the kind of job
    clues: tuple[str, ...] = ()


def advance(run: Run) -> None:
    """Moves quests on by their `next`, and fails the hopeless ones. Talk moves a quest by `effects.enter`."""
    moved = True
    while moved:
        moved = False
        under_way = [quest_id for quest_id in run.campaign.story.quests if is_under_way(run, quest_id)]
        for quest_id in under_way:
            if transition := due_transition(run, quest_id):
                effects.apply(run, transition, cause=run.content[Quest][quest_id].name)
                effects.enter(run, quest_id, transition.goto)
                moved = True
            elif reason := _why_hopeless(run, quest_id):
                _lose(run, quest_id, reason)


def due_transition(run: Run, quest_id: str) -> Transition | None:
    """The first transition of a quest's current stage that leads somewhere new, and whose condition holds."""
    reached = run.campaign.story.quests[quest_id].stages
    for transition in run.content[Quest][quest_id].stages[reached[-1]].next:
        if transition.goto not in reached and holds(run, transition.when):
            return transition
    return None


def _seconds_left(run: Run, stage: Stage, progress: Progress) -> int | None:
    if not stage.days:
        return None
    return progress.since + stage.days * DAY - run.campaign.seconds


def _why_hopeless(run: Run, quest_id: str) -> str | None:
    progress = run.campaign.story.quests[quest_id]
    stage = run.content[Quest][quest_id].stages[progress.stages[-1]]
    seconds_left = _seconds_left(run, stage, progress)
    if seconds_left is not None and seconds_left < 0:
        return "It is too late now."
    if name := _missing_person(run, quest_id):
        return f"Without {name}, it can go no further."
    return None


def is_lost(run: Run, person: str) -> bool:
    """Whether the story can have no more of someone. One who is only beaten can talk until the party leaves."""
    fate = run.campaign.story.fates.get(person)
    if fate != "beaten":
        return fate in ("dead", "gone")
    conscious = (entity for entity, actor in run.world.each(Actor) if actor.state in ("up", "yielded"))
    return all(run.id_of(entity) != person for entity in conscious)


def _missing_person(run: Run, quest_id: str) -> str | None:
    """The name of someone lost, if the quest is their own, or every way on needs someone who is."""
    if not run.campaign.story.fates:
        return None
    for companion in run.content[Companion].values():
        if companion.quest == quest_id and run.campaign.story.fates.get(companion.id) in ("dead", "gone"):
            return run.content[Template][companion.id].name
    reached = run.campaign.story.quests[quest_id].stages
    ways_on = [way for way in plot.exits(run.content, quest_id)[reached[-1]] if way.goal not in reached]
    if not ways_on:
        return None
    for way in ways_on:
        is_open = not way.who or any(not is_lost(run, person) for person in way.who)
        if is_open:
            return None
    return run.content[Template][ways_on[0].who[0]].name


def _lose(run: Run, quest_id: str, reason: str) -> None:
    run.campaign.story.quests[quest_id].lost = reason
    run.emit(Advanced(run.content[Quest][quest_id].name, reason, "failed"))


def abandon(run: Run, order: Abandon) -> Act:
    """Prepares to give up a contract or a quest, for good."""
    contracts_by_page = {str(index): contract for index, contract in enumerate(run.campaign.commerce.contracts)}
    if contract := contracts_by_page.get(order.quest):
        return Act(Price(), lambda: contracts.fail(run, contract, _GIVEN_UP))
    if order.quest not in run.content[Quest] or not is_under_way(run, order.quest):
        raise Refused("You have no such work in hand.")
    return Act(Price(), lambda: _lose(run, order.quest, _GIVEN_UP))


def _name_and_cell(run: Run, place_id: str | None) -> tuple[str, Point | None]:
    if not place_id:
        return "", None
    place = run.content[Town].get(place_id) or run.content[Site][place_id]
    return place.name, run.cell_of(place_id)


def quest_page(run: Run, quest: Quest) -> Page:
    """A quest's page of the journal. One that has not been begun says where it is offered."""
    clues = tuple(run.campaign.story.clues.get(quest.id, ()))
    return _page_of_its_stage(run, quest)._replace(shape=quest.shape or "", clues=clues)


def _page_of_its_stage(run: Run, quest: Quest) -> Page:
    progress = run.campaign.story.quests.get(quest.id)
    if progress is None:
        place, cell = _name_and_cell(run, quest.town)
        return Page(quest.id, quest.name, quest.hook, "offered", place, cell, person=quest.giver)
    stage = quest.stages[progress.stages[-1]]
    if not is_under_way(run, quest.id):
        return Page(quest.id, quest.name, progress.lost or stage.journal, stage.end or "failed")

    place, cell = _name_and_cell(run, stage.at)
    seconds_left = _seconds_left(run, stage, progress)
    days_left = None if seconds_left is None else max(0, ceil(seconds_left / DAY))
    site = run.content[Site].get(stage.at or "")
    level = site.level if site else 0
    return Page(quest.id, quest.name, stage.journal, "open", place, cell, person=stage.see, days=days_left, level=level)


def contract_page(run: Run, contract: Contract, number: int) -> Page:
    """A contract's page of the journal. `number` is its index among those that the party holds."""
    text = contracts.wording(run, contract)
    goal = contract.goal
    days_left: int | None = contract.due - run.campaign.day
    if contracts.is_ready(run, contract):
        text += " All that is left is to be paid."
        goal = contract.town
        days_left = None
    place, cell = _name_and_cell(run, goal) if goal in run.content[Town] else (goal, contract.cell)
    return Page(str(number), contracts.terms(run, contract).name, text, "open", place, cell, days=days_left)


def delve_page(run: Run, cell: Point, place: GeneratedPlace) -> Page:
    """A delve's page of the journal. It is only ever on offer, since nobody has asked for it to be done."""
    if place.is_finished:
        return Page(wilds_id(cell), place.name, "You have been to the end of it.", "done")
    description = run.content[Generator][place.generator].description
    danger = f"It has {counted(place.count, 'floor')}, from level {place.level} to level {place.last_level}."
    text = f"{description} {danger} The prize: {delves.prize_name(run, place)}."
    return Page(wilds_id(cell), place.name, text, "offered", place.name, cell, level=place.level)


def journal(run: Run) -> list[Page]:
    """Lists work in hand, the latest first; then work on offer in towns that the party has seen; then what is over."""
    begun = run.campaign.story.quests
    oldest_first = sorted(begun, key=lambda quest_id: begun[quest_id].since)
    pages = [quest_page(run, run.content[Quest][quest_id]) for quest_id in reversed(oldest_first)]
    pages += [contract_page(run, contract, number) for number, contract in enumerate(run.campaign.commerce.contracts)]
    pages += [quest_page(run, quest) for quest in run.content[Quest].values() if _is_on_offer(run, quest)]
    pages += [delve_page(run, cell, place) for cell, place in delves.known(run).items()]
    return sorted(pages, key=lambda page: _JOURNAL_ORDER.index(page.state))


def _is_on_offer(run: Run, quest: Quest) -> bool:
    campaign = run.campaign
    if not quest.hook or quest.id in campaign.story.quests or quest.town not in campaign.places.towns_seen:
        return False
    if quest.giver and is_lost(run, quest.giver):
        return False
    return dealing.is_dealt(run, quest.id) and holds(run, quest.when) and not occupation.has_lapsed(run, quest)
