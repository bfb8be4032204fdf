"""The view of the war: how long is left, where the army is, and which ways to win are open."""

from typing import NamedTuple

from wildlands.campaign.run import Run
from wildlands.campaign.story import run_variants
from wildlands.campaign.story.conditions import holds
from wildlands.campaign.war import endings, march, rivals, stakes
from wildlands.content.kinds.people import Template
from wildlands.content.kinds.places import Town
from wildlands.content.kinds.story import Choice
from wildlands.content.kinds.war import Setback
from wildlands.core.grammar import capital
from wildlands.core.grid.points import Point
from wildlands.sim.rows import Row


class Countdown(NamedTuple):
    """The days left until the army marches, and until the town that is its goal falls."""

    marched: bool
    to_march: int  # days
    goal: str
    to_fall: int


class WarView:
    """What the party knows of the army, and of the ways to stop it."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self.army = run.war.army
        self.glyph = run.war.glyph
        self.raid_level = run.war.raid_level
        self.scouted = run.campaign.war.scouted
        self.taken = run.campaign.war.taken

    @property
    def is_known(self) -> bool:
        """Whether anyone has told the party of the army. Until then no screen may count its days."""
        return not self._run.campaign.war.is_unheard_of

    @property
    def has_unheard_ways(self) -> bool:
        """Whether there is a way to win that the party has yet to hear of."""
        return bool(self._run.campaign.war.unheard_ways)

    @property
    def countdown(self) -> Countdown:
        """How long is left, with all setbacks so far counted in."""
        run = self._run
        goal = march.goal(run)
        return Countdown(
            marched=march.has_marched(run),
            to_march=self._days_until(run.war.base),
            goal=run.content[Town][goal].name,
            to_fall=self._days_until(goal),
        )

    def _days_until(self, town: str) -> int:
        return max(0, march.day_of(self._run, town) - self._run.campaign.day)

    @property
    def cell(self) -> Point | None:
        """Where the army is on the overworld, once it has marched. An army cannot be hidden."""
        return march.cell(self._run) if march.has_marched(self._run) else None

    @property
    def can_be_raided(self) -> bool:
        """Whether the army's baggage is open to a raid now."""
        return march.can_be_raided(self._run)

    def path(self) -> list[Point]:
        """Returns the cells that the army has yet to cross. They are unknown until its road is scouted."""
        return march.ahead(self._run)[1:] if self.scouted else []

    def holder(self, town: Town) -> str:
        """Returns the id of the faction that a town answers to today."""
        return self._run.holder(town)

    def falls(self) -> dict[str, int]:
        """Returns the day on which each town in the way will fall. Unscouted, only the next and last are known."""
        if not self.is_known:
            return {}
        run = self._run
        known = {march.goal(run)}
        if march.has_marched(run):
            known.add(march.next_stop(run))
        stops = [town for town in march.road(run).stops if town not in self.taken]
        return {town: march.day_of(run, town) for town in stops if self.scouted or town in known}

    def situation(self) -> str:
        """Says in two sentences where the army is going, and by which road."""
        run = self._run
        towns = run.content[Town]
        if not march.has_marched(run):
            where = f"marches from {towns[run.war.base].name} on day {march.day_of(run, run.war.base)}"
        elif march.is_halted(run):
            where = f"is halted on its way to {towns[march.next_stop(run)].name}"
        else:
            where = f"is marching on {towns[march.next_stop(run)].name}"
        road = f"It comes by {march.road(run).name}." if self.scouted else "You have not scouted its road."
        return f"{capital(self.army)} {where}. {road}"

    def timetable(self) -> list[Row]:
        """Returns a row for each town that has been taken, and then for each that is known to be in the way."""
        towns = self._run.content[Town]
        return [
            *(Row(towns[town].name, "taken", alarm=True) for town in self.taken),
            *(Row(towns[town].name, f"falls on day {day}") for town, day in self.falls().items()),
        ]

    def setbacks(self) -> list[tuple[Setback, bool]]:
        """Returns the setbacks that the party knows of, each with whether it has been brought about."""
        known = []
        for setback in self._run.content[Setback].values():
            is_done = setback.id in self._run.campaign.war.setbacks
            if is_done or (setback.hint and holds(self._run, setback.shown)):
                known.append((setback, is_done))
        return known

    def ways(self) -> list[endings.Way]:
        """Returns the ways to end the war that the party has heard of, and how each of them stands."""
        return endings.ways(self._run)

    def lost_by_choosing(self, choice: Choice) -> list[str]:
        """Each town that a line of talk may lose to an ending, in words."""
        return _in_words(stakes.of_choice(self._run, choice))

    def lost_by_abandoning(self, quest: str) -> list[str]:
        """Each town that giving up a quest would lose to an ending, in words."""
        return _in_words(stakes.of_abandoning(self._run, quest))

    def news(self) -> list[str]:
        """Returns what is said about the ways in which this run differs from others."""
        return run_variants.news(self._run)

    def rivals(self) -> list[Row]:
        """Returns a row for each rival who is still at large, with how often they have been met."""
        rows = []
        for band, times in rivals.at_large(self._run):
            leader = self._run.content[Template][next(iter(band.members))]
            rows.append(Row(leader.name, "met once" if times == 1 else f"met {times} times"))
        return rows

    def epilogue(self) -> list[tuple[str, str]]:
        """Returns the headings and paragraphs that tell what came of the run."""
        return endings.epilogue(self._run)


def _in_words(losses: list[stakes.Loss]) -> list[str]:
    return [f"{town} for {ending.replace('The ', 'the ', 1)}" for town, ending in losses]
