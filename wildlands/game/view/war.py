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
    marched: bool
    to_march: int  # days
    goal: str
    to_fall: int


class WarView:
    def __init__(self, run: Run) -> None:
        self._run = run
        self.army, self.glyph = run.war.army, run.war.glyph
        self.raid_level = run.war.raid_level
        self.scouted = run.campaign.war.scouted
        self.taken = run.campaign.war.taken

    @property
    def countdown(self) -> Countdown:
        run, goal = self._run, march.goal(self._run)
        days = (max(0, march.day_of(run, town) - run.campaign.day) for town in (run.war.base, goal))
        return Countdown(march.has_marched(run), next(days), run.content[Town][goal].name, next(days))

    @property
    def cell(self) -> Point | None:
        """An army cannot be hidden."""
        return march.cell(self._run) if march.has_marched(self._run) else None

    @property
    def can_be_raided(self) -> bool:
        return march.can_be_raided(self._run)

    def path(self) -> list[Point]:
        return march.ahead(self._run)[1:] if self.scouted else []

    def holder(self, town: Town) -> str:
        return self._run.holder(town)

    def falls(self) -> dict[str, int]:
        """The day for each town that is known to be in the army's way. Unscouted, that is the next and the last."""
        run = self._run
        known = {march.goal(run), *[march.next_stop(run)] * march.has_marched(run)}
        stops = (town for town in march.road(run).stops if town not in self.taken)
        return {town: march.day_of(run, town) for town in stops if self.scouted or town in known}

    def situation(self) -> str:
        run, towns = self._run, self._run.content[Town]
        if not march.has_marched(run):
            where = f"marches from {towns[run.war.base].name} on day {march.day_of(run, run.war.base)}"
        else:
            where = f"is {'halted on its way to' if march.is_halted(run) else 'marching on'} "
            where += towns[march.next_stop(run)].name
        road = f"It comes by {march.road(run).name}." if self.scouted else "You have not scouted its road."
        return f"{capital(self.army)} {where}. {road}"

    def timetable(self) -> list[Row]:
        towns = self._run.content[Town]
        return [
            *(Row(towns[town].name, "taken", alarm=True) for town in self.taken),
            *(Row(towns[town].name, f"falls on day {day}") for town, day in self.falls().items()),
        ]

    def setbacks(self) -> list[tuple[Setback, bool]]:
        """Each with whether it has been brought about."""
        done = self._run.campaign.war.setbacks
        return [
            (each, each.id in done)
            for each in self._run.content[Setback].values()
            if each.id in done or (each.hint and holds(self._run, each.shown))
        ]

    def ways(self) -> list[endings.Way]:
        return endings.ways(self._run)

    def lost_by_choosing(self, choice: Choice) -> list[str]:
        """Each town that a line of talk may lose to an ending, in words."""
        return _in_words(stakes.of_choice(self._run, choice))

    def lost_by_abandoning(self, quest: str) -> list[str]:
        """Each town that giving up a quest would lose to an ending, in words."""
        return _in_words(stakes.of_abandoning(self._run, quest))

    def news(self) -> list[str]:
        return run_variants.news(self._run)

    def rivals(self) -> list[Row]:
        templates = self._run.content[Template]
        return [
            Row(templates[next(iter(band.members))].name, f"met {'once' if times == 1 else f'{times} times'}")
            for band, times in rivals.at_large(self._run)
        ]

    def epilogue(self) -> list[tuple[str, str]]:
        return endings.epilogue(self._run)


def _in_words(losses: list[stakes.Loss]) -> list[str]:
    return [f"{town} for {ending.replace('The ', 'the ', 1)}" for town, ending in losses]
