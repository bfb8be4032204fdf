"""What to do next in the run: which ending to make for, and which work to take on the way."""

from collections.abc import Iterator
from functools import lru_cache

from wildlands.campaign.war.endings import Way
from wildlands.content.catalog import Content
from wildlands.content.checks import plot
from wildlands.content.kinds.script import Condition
from wildlands.content.kinds.story import Quest, Stage
from wildlands.content.kinds.war import Ending, Share
from wildlands.lab.bot import jobs
from wildlands.lab.bot.leads import Lead, Planner, cheapest
from wildlands.lab.bot.seat import Seat, Stuck

_READY = 12  # the level at which it will try an ending's last quest
_AT_A_STAND = 8  # days, with even the most hopeful way
_DAYS_FOR_A_QUEST = 2
# Hours that it would go out of its way for each.
_CHAIN, _SHARE, _IN_HAND, _CONTRACT, _UNSEEN = 16.0, 14.0, 6.0, 16.0, 7.0
_GOOD_END = 10.0


def _names(when: Condition) -> set[str]:
    """The flags and stages that help it to hold."""
    return {*when.flag, *when.reached, *when.stage, *(name for option in when.any for name in _names(option))}


def _merit(ending: Ending, named: str, stage: Stage) -> float:
    ours = {name for share in ending.towns.values() for name in _names(share.when)}
    fatal = {name for bar in ending.shut for name in _names(bar.when)}
    marks = {named, *stage.set}
    if stage.end == "failed" or marks & fatal:
        return -3 * _GOOD_END
    decent = sum(stage.standing.values()) > 0
    return _GOOD_END if marks & ours else decent


@lru_cache(maxsize=512)
def _prospects(content: Content, ending: str, id: str) -> dict[str, float]:
    """For each stage, the best that can come of being at it."""
    quest, exits, goal = content[Quest][id], plot.exits(content, id), content[Ending][ending]
    merits = {name: _merit(goal, f"{id}.{name}", stage) for name, stage in quest.stages.items()}
    best = {name: merits[name] if stage.end else -99.0 for name, stage in quest.stages.items()}
    for _ in quest.stages:
        for name in (name for name, stage in quest.stages.items() if not stage.end):
            onward = max((best[way.goal] for way in exits[name] if way.goal != name), default=-99.0)
            best[name] = min(_GOOD_END, onward + merits[name]) - 0.01
    return best


class Agenda:
    def __init__(self, seat: Seat, ending: str | None) -> None:
        self._seat = seat
        self._only = ending
        won = [id for id, each in seat.content[Ending].items() if each.won]
        self._liking = sorted(won, key=lambda _: seat.dice.fraction())
        self._stalled: dict[str, int] = {}  # the day from which it has seen no way on, by ending

    def way(self) -> Way | None:
        """The open way that it likes best, of those in which it is not at a stand."""
        ways = [way for way in self._seat.view.war.ways() if way.step and self._only in (None, way.ending.id)]
        today = self._seat.campaign.day

        def rank(way: Way) -> tuple[int, int]:
            return (today - self._stalled.get(way.ending.id, today)) // 4, self._liking.index(way.ending.id)

        return min(ways, key=rank, default=None)

    def choose(self, planner: Planner) -> Lead | None:
        seat, way = self._seat, self.way()
        if way is None or way.step is None:
            return None
        level, chain = seat.story.growth().level, way.ending.quests
        short = way.ending.need - list(way.towns.values()).count("won")
        pressed = seat.view.war.countdown.to_fall <= _DAYS_FOR_A_QUEST * (len(chain) - way.done + max(0, short)) + 1
        ready = pressed or way.step.state == "open" or level >= _READY * way.done / max(1, len(chain) - 1)
        step = self._step(planner, way.ending, way.step.id)
        shares = [way.ending.towns[town] for town, state in way.towns.items() if state == "open" and short > 0]
        main = [step and step.plus(-_CHAIN) if ready else None, *self._shares(planner, way.ending, shares)]
        if step or any(main):
            self._stalled.pop(way.ending.id, None)
        else:
            since = self._stalled.setdefault(way.ending.id, seat.campaign.day)
            if seat.campaign.day > since + _AT_A_STAND:
                raise Stuck(f"it sees no way on with {way.step.id}")
        if (pressed or level >= _READY) and (lead := cheapest(main)):
            return lead
        others = self._side_work(planner, way.ending, {share.quest for share in shares})
        return cheapest((*filter(self._is_within_reach, main), *filter(self._is_within_reach, others))) or cheapest(
            (*main, step)
        )

    def _shares(self, planner: Planner, ending: Ending, shares: list[Share]) -> Iterator[Lead | None]:
        falls = self._seat.view.war.falls()
        for share in shares:
            quest, story = self._seat.content[Quest][share.quest], self._seat.story
            asking = share.still and story.holds(share.still)
            lead = planner.meet(share.when) if asking else self._step(planner, ending, quest.id)
            urgent = falls.get(quest.town, 99) - self._seat.campaign.day <= 4
            yield lead and lead.plus(-_SHARE - _IN_HAND * (urgent + (quest.id in self._seat.campaign.quests)))

    def _side_work(self, planner: Planner, ending: Ending, besides: set[str]) -> Iterator[Lead | None]:
        seat, endings = self._seat, self._seat.content[Ending].values()
        chains = {id for each in endings for id in each.quests}
        for page in (page for page in seat.story.journal() if page.id in seat.content[Quest]):
            if page.state in ("open", "offered") and page.id not in (*besides, *chains):
                lead = self._step(planner, ending, page.id)
                yield lead and lead.plus(-_IN_HAND * (page.state == "open"))
        yield from (lead and lead.plus(-_CONTRACT) for lead in jobs.leads(seat, planner))
        for town in (town for town in seat.story.towns.values() if town.id not in seat.campaign.towns_seen):
            lead = planner.toward(("at", town.id))
            yield lead.plus(-_UNSEEN) if lead and lead.kind != "done" else None

    def _is_within_reach(self, lead: Lead | None) -> bool:
        return lead is not None and (lead.kind != "travel" or self._seat.dares(self._seat.cells[lead.subject]))

    def _step(self, planner: Planner, ending: Ending, id: str) -> Lead | None:
        """Toward the best end that can still be had."""
        content, progress = self._seat.content, self._seat.campaign.quests.get(id)
        if progress is None:
            return planner.toward(("begun", id))
        prospects = _prospects(content, ending.id, id)
        goals = dict.fromkeys(way.goal for way in plot.exits(content, id)[progress.stages[-1]])
        leads = (
            (prospects[goal], planner.toward(("stage", f"{id}.{goal}")))
            for goal in goals
            if prospects[goal] > -_GOOD_END
        )
        possible = [(round(prospect), lead) for prospect, lead in leads if lead and lead.kind != "done"]
        best = max((prospect for prospect, _ in possible), default=0)
        return cheapest(lead for prospect, lead in possible if prospect == best)
