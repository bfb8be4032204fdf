"""The ways to win: how far each has come, which are shut, and the epilogue."""

from typing import Literal, NamedTuple

from wildlands.campaign import occupation, quests
from wildlands.campaign.conditions import holds, is_under_way
from wildlands.campaign.news import Gathered, Shut
from wildlands.campaign.quests import Page
from wildlands.campaign.run import Run
from wildlands.content.people import Template
from wildlands.content.places import Town
from wildlands.content.story import Quest
from wildlands.content.war import Ending, Epilogue, Share

Standing = Literal["won", "open", "lost"]


class Way(NamedTuple):
    ending: Ending
    shut: str  # why; empty while it is open
    done: int  # quests of its chain
    step: Page | None
    towns: dict[str, Standing]


def _dead_end(run: Run, quest: Quest) -> str:
    """Why this quest can never be done, if it cannot."""
    if progress := run.campaign.quests.get(quest.id):
        failed = progress.lost or quest.stages[progress.stages[-1]].end == "failed"
        return f"{quest.name} has failed." if failed else ""
    if quest.giver and quests.is_lost(run, quest.giver):
        return f"It needed {run.content[Template][quest.giver].name}."
    return f"{run.content[Town][quest.town].name} has been taken." if occupation.has_lapsed(run, quest) else ""


def _is_over(run: Run, id: str) -> bool:
    return id in run.campaign.quests and not is_under_way(run, id)


def _standing(run: Run, share: Share) -> Standing:
    if holds(run, share.when):
        return "won"
    if share.still and holds(run, share.still):
        return "open"
    return "lost" if _is_over(run, share.quest) or _dead_end(run, run.content[Quest][share.quest]) else "open"


def _rest_of_chain(run: Run, ending: Ending) -> tuple[str, ...]:
    """From the latest that has been begun: a story may let the party skip some."""
    return ending.quests[max((n for n, id in enumerate(ending.quests) if id in run.campaign.quests), default=0) :]


def _why_shut(run: Run, ending: Ending, towns: dict[str, Standing]) -> str:
    reasons = [
        *(bar.reason for bar in ending.shut if holds(run, bar.when)),
        *(_dead_end(run, run.content[Quest][id]) for id in _rest_of_chain(run, ending)),
        "Too few towns are left." * (sum(standing != "lost" for standing in towns.values()) < ending.need),
    ]
    return next(filter(None, reasons), "")


def ways(run: Run) -> list[Way]:
    found = []
    for ending in (ending for ending in run.content[Ending].values() if ending.won):
        towns = {town: _standing(run, share) for town, share in ending.towns.items()}
        shut, left = _why_shut(run, ending, towns), [id for id in _rest_of_chain(run, ending) if not _is_over(run, id)]
        step = quests.page(run, run.content[Quest][left[0]]) if left and not shut else None
        found.append(Way(ending, shut, len(ending.quests) - len(left), step, towns))
    return found


def announce(run: Run) -> None:
    """Tells of each town that has been won for a way that the party has set out on, and of each way that has shut."""
    war = run.campaign.war
    for way in ways(run) if not run.campaign.ending else ():
        ending, told = way.ending, war.gathered.setdefault(way.ending.id, [])
        for town in (town for town, standing in way.towns.items() if standing == "won" and town not in told):
            told.append(town)
            if not way.shut:
                run.emit(Gathered(ending.name, run.content[Town][town].name, len(told), ending.need))
        if way.shut and ending.id not in war.shut:
            war.shut.append(ending.id)
            run.emit(Shut(ending.name, way.shut))


def epilogue(run: Run) -> list[tuple[str, str]]:
    """Headings and paragraphs, the ending's own first. There is none for a run that has only been cut short."""
    if run.campaign.ending is None:
        return []
    ending = run.content[Ending][run.campaign.ending]
    told = [(ending.name, ending.text)]
    for entry in (entry for entry in run.content[Epilogue].values() if holds(run, entry.when)):
        passages = (next((passage.text for passage in part if holds(run, passage.when)), "") for part in entry.parts)
        if text := " ".join(filter(None, passages)):
            told.append((entry.name, text))
    return told
