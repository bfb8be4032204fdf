"""What to do next in the run: which ending to make for, and which work to take on the way."""

from collections.abc import Iterator
from functools import lru_cache

from wildlands.campaign.war.endings import Way
from wildlands.content.catalog import Content
from wildlands.content.checks import plot
from wildlands.content.kinds.places import Site
from wildlands.content.kinds.script import Condition
from wildlands.content.kinds.story import Quest, Stage
from wildlands.content.kinds.war import Ending
from wildlands.lab.bot.planning import jobs
from wildlands.lab.bot.planning.leads import Lead, adjusted, cheapest, unless_done, unless_secret
from wildlands.lab.bot.planning.planner import Planner
from wildlands.lab.bot.seat import Seat, Stuck

_READY = 12  # the level at which it will try an ending's last quest
_DAYS_UNTIL_STUCK = 8  # with no way on towards even the most hopeful ending
_DAYS_UNTIL_SWITCHING = 4  # with no way on, after which another ending is preferred
_DAYS_FOR_A_QUEST = 2
_URGENT_DAYS = 4  # before a town falls

# The hours that it would go out of its way for each kind of work.
_CHAIN = 16.0  # a quest in an ending's own chain
_SHARE = 14.0  # a quest that wins a town over to an ending
_IN_HAND = 6.0
_URGENT = 6.0
_CONTRACT = 16.0
_DELVE = 12.0
_UNSEEN_TOWN = 7.0

# The merit of a quest's stages.
_GOOD_END = 10.0
_BAD_END = -30.0
_DECENT = 1.0
_NO_END = -99.0
_PER_STAGE = 0.01  # so that the shorter of two equal ways is better


def _names(when: Condition) -> set[str]:
    """Returns the flags and stages that help a condition to hold."""
    return {*when.flag, *when.reached, *when.stage, *(name for option in when.any for name in _names(option))}


def _merit(ending: Ending, named: str, stage: Stage) -> float:
    """Says how much reaching a stage helps or harms an ending."""
    helpful = {name for share in ending.towns.values() for name in _names(share.when)}
    fatal = {name for bar in ending.shut for name in _names(bar.when)}
    marks = {named, *stage.set}
    if stage.end == "failed" or marks & fatal:
        return _BAD_END
    if marks & helpful:
        return _GOOD_END
    return _DECENT if sum(stage.standing.values()) > 0 else 0.0


@lru_cache(maxsize=512)
def _prospects(content: Content, ending_id: str, quest_id: str) -> dict[str, float]:
    """Returns, for each stage of a quest, the best that can come of being at it."""
    stages = content[Quest][quest_id].stages
    exits = plot.exits(content, quest_id)
    ending = content[Ending][ending_id]
    merits = {name: _merit(ending, f"{quest_id}.{name}", stage) for name, stage in stages.items()}
    best = {name: merits[name] if stage.end else _NO_END for name, stage in stages.items()}
    unfinished = [name for name, stage in stages.items() if not stage.end]
    # Each pass carries the worth of the ends at least one stage further back.
    for _ in stages:
        for name in unfinished:
            onward = max((best[way.goal] for way in exits[name] if way.goal != name), default=_NO_END)
            best[name] = min(_GOOD_END, onward + merits[name]) - _PER_STAGE
    return best


class Agenda:
    """Chooses among quests, contracts and unseen towns. Given an `ending`, it makes for that one alone."""

    def __init__(self, seat: Seat, ending: str | None) -> None:
        self._seat = seat
        self._only_ending = ending
        victories = [id for id, each in seat.content[Ending].items() if each.won]
        self._preference = sorted(victories, key=lambda _: seat.dice.fraction())
        self._stalled: dict[str, int] = {}  # the day from which it has seen no way on, by ending

    def way(self) -> Way | None:
        """Returns the open way to win that it likes best, of those that have been stalled least."""
        ways = [way for way in self._seat.view.war.ways() if way.step and self._only_ending in (None, way.ending.id)]
        today = self._seat.campaign.day

        def rank(way: Way) -> tuple[int, int]:
            days_stalled = today - self._stalled.get(way.ending.id, today)
            return days_stalled // _DAYS_UNTIL_SWITCHING, self._preference.index(way.ending.id)

        return min(ways, key=rank, default=None)

    def choose(self, planner: Planner) -> Lead | None:
        """Returns the most worthwhile thing to do next. Raises `Stuck` if for days there has been no way on."""
        if first_steps := self._finish_the_opening(planner):
            return first_steps
        way = self.way()
        news = self._ask_around(planner)
        if news and news.kind == "say":
            return news
        if way is None or way.step is None:
            return self._finish_what_is_in_hand(planner) or news
        ending = way.ending
        level = self._seat.story.growth().level
        towns_short = ending.need - list(way.towns.values()).count("won")
        quests_left = len(ending.quests) - way.done + max(0, towns_short)
        is_pressed = self._seat.view.war.countdown.to_fall <= _DAYS_FOR_A_QUEST * quests_left + 1
        level_for_step = _READY * way.done / max(1, len(ending.quests) - 1)
        is_ready = is_pressed or way.step.state == "open" or level >= level_for_step

        step = self._advance_quest(planner, ending, way.step.id)
        towns = [town for town, state in way.towns.items() if state == "open" and towns_short > 0]
        main_work = [adjusted(step, -_CHAIN) if is_ready else None]
        falls = self._seat.view.war.falls()
        main_work += [self._win_town(planner, way, town, falls) for town in towns]
        if step or any(main_work):
            self._stalled.pop(ending.id, None)
        else:
            self._note_stall(ending, way.step.id)

        if (is_pressed or level >= _READY) and any(main_work):
            return cheapest(main_work)
        side_work = list(self._side_work(planner, ending, besides={way.town_quests[town] for town in towns}))
        within_reach = [lead for lead in (*main_work, *side_work) if self._is_within_reach(lead)]
        return cheapest(within_reach) or cheapest([*main_work, step, *side_work])

    def _finish_the_opening(self, planner: Planner) -> Lead | None:
        """A new player does what the journal's first page says, before all else."""
        seat = self._seat
        first_quest = next(iter(seat.campaign.quests), None)
        if not seat.campaign.opening or first_quest is None or seat.story.page_of(first_quest).state != "open":
            return None
        return self._advance_quest(planner, seat.content[Ending][self._preference[0]], first_quest)

    def _ask_around(self, planner: Planner) -> Lead | None:
        """Returns a step towards hearing the news, while the journal says that there are more ways to win."""
        is_settled = self._only_ending is not None and self.way() is not None
        if is_settled or not self._seat.view.war.has_unheard_ways:
            return None
        return planner.toward(("rumour", ""))

    def _finish_what_is_in_hand(self, planner: Planner) -> Lead | None:
        """With no way to win in sight, it follows the quests that it has begun."""
        seat = self._seat
        ending = seat.content[Ending][self._only_ending or self._preference[0]]
        in_hand = [page.id for page in seat.story.journal() if page.state == "open" and page.id in seat.content[Quest]]
        return cheapest(self._advance_quest(planner, ending, quest_id) for quest_id in in_hand)

    def _note_stall(self, ending: Ending, quest_id: str) -> None:
        today = self._seat.campaign.day
        since = self._stalled.setdefault(ending.id, today)
        if today > since + _DAYS_UNTIL_STUCK:
            raise Stuck(f"it sees no way on with {quest_id}")

    def _win_town(self, planner: Planner, way: Way, town: str, falls: dict[str, int]) -> Lead | None:
        seat = self._seat
        ending = way.ending
        share = ending.towns[town]
        quest = seat.content[Quest][way.town_quests[town]]
        if share.still and seat.story.holds(share.still):
            lead = unless_secret(planner.by_the_journal(quest.id).meet(share.when))
        else:
            lead = self._advance_quest(planner, ending, quest.id)
        worth = _SHARE
        falls_on = falls.get(quest.town)
        if falls_on is not None and falls_on - seat.campaign.day <= _URGENT_DAYS:
            worth += _URGENT
        if quest.id in seat.campaign.quests:
            worth += _IN_HAND
        return adjusted(lead, -worth)

    def _side_work(self, planner: Planner, ending: Ending, besides: set[str]) -> Iterator[Lead | None]:
        seat = self._seat
        chains = {id for each in seat.content[Ending].values() for id in each.quests}
        stand_ins = {quest.id for quest in seat.content[Quest].values() if quest.instead_of in chains}
        excluded = besides | chains | stand_ins
        for page in seat.story.journal():
            if page.id in seat.content[Quest] and page.state in ("open", "offered") and page.id not in excluded:
                lead = self._advance_quest(planner, ending, page.id)
                yield adjusted(lead, -_IN_HAND) if page.state == "open" else lead
        for lead in jobs.leads(seat, planner):
            yield adjusted(lead, -_CONTRACT)
        for lead in jobs.delve_leads(seat, planner):
            yield adjusted(lead, -_DELVE)
        for town in seat.story.towns.values():
            if town.id not in seat.campaign.towns_seen:
                yield adjusted(unless_done(planner.toward(("at", town.id))), -_UNSEEN_TOWN)

    def _is_within_reach(self, lead: Lead | None) -> bool:
        if lead is None:
            return False
        if lead.kind != "travel":
            return True
        seat = self._seat
        site = seat.content[Site].get(lead.subject)
        is_too_strong = site is not None and site.level > seat.strength
        return seat.dares(seat.cells[lead.subject]) and not is_too_strong

    def _advance_quest(self, planner: Planner, ending: Ending, quest_id: str) -> Lead | None:
        """Returns the next step towards the best end of a quest that can still be had."""
        content = self._seat.content
        progress = self._seat.campaign.quests.get(quest_id)
        planner = planner.by_the_journal(quest_id)
        if progress is None:
            return unless_secret(planner.toward(("begun", quest_id)))
        prospects = _prospects(content, ending.id, quest_id)
        next_stages = dict.fromkeys(way.goal for way in plot.exits(content, quest_id)[progress.stages[-1]])
        by_prospect: dict[int, list[Lead]] = {}
        for stage in next_stages:
            if prospects[stage] <= -_GOOD_END:
                continue
            lead = unless_secret(unless_done(planner.toward(("stage", f"{quest_id}.{stage}"))))
            if lead:
                by_prospect.setdefault(round(prospects[stage]), []).append(lead)
        return cheapest(by_prospect[max(by_prospect)]) if by_prospect else None
