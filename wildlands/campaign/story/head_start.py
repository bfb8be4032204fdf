"""Beginning a run part of the way through, so that a writer can try a quest without playing up to it."""

from collections.abc import Sequence
from typing import NamedTuple

from wildlands.campaign.party import experience
from wildlands.campaign.run import Run
from wildlands.campaign.story import effects
from wildlands.combat.character import advancement
from wildlands.content.catalog import Content
from wildlands.content.checks import plot
from wildlands.content.kinds.gear import GEAR_KINDS, Armor, Weapon, find_gear
from wildlands.content.kinds.people import Playbook
from wildlands.content.kinds.story import Quest
from wildlands.content.kinds.tuning import GrowthTuning
from wildlands.content.problems import InputError, printable, suggest
from wildlands.sim import kit as kits
from wildlands.sim.components import Item, Kit

_MAGAZINES = 3
_MOST = 9999  # of one thing


class HeadStart(NamedTuple):
    stages: tuple[tuple[str, str], ...] = ()  # each quest, and its stage
    level: int = 1
    gear: tuple[tuple[str, int], ...] = ()

    @classmethod
    def of(cls, content: Content, stages: Sequence[str], level: int, gear: Sequence[str]) -> "HeadStart":
        """From what a user typed."""
        if level > (cap := content.tuning(GrowthTuning).level_cap):
            raise InputError(f"The highest level is {cap}.")
        return cls(tuple(_stage(content, each) for each in stages), level, tuple(_gear(content, each) for each in gear))

    def place(self, content: Content) -> str | None:
        quest, stage = self.stages[-1] if self.stages else ("", "")
        return (content[Quest][quest].stages[stage].at or content[Quest][quest].town) if quest else None

    def give(self, run: Run) -> None:
        """Points are spent as the bot would spend them. Perks are left to be chosen."""
        for quest, stage in self.stages:
            for step in _way_to(run.content, quest, stage):
                effects.enter(run, quest, step)
        run.campaign.location.bound_for = None
        if (
            short := (experience.needed(run.content.tuning(GrowthTuning), self.level) or 0) - run.campaign.party.xp
        ) > 0:
            experience.earn(run, short, "a head start")
        books = (book for book in run.content[Playbook].values() if book.background == run.campaign.background)
        if self.level > 1 and (book := next(books, None)):
            advancement.spend_on(run.world, run.hero, book.grows)
        for id, count in self.gear:
            _equip(run.content, run.world.get(run.hero, Kit), id, count)


def _stage(content: Content, named: str) -> tuple[str, str]:
    id, _, stage = content.renames.current_stage(named.casefold()).partition(".")
    quest = content.find(Quest, id)
    if stage and stage not in quest.stages:
        raise InputError(f"'{quest.id}' has no stage '{printable(stage)}'. {suggest(stage, quest.stages)}")
    return quest.id, stage or next(iter(quest.stages))


def _gear(content: Content, named: str) -> tuple[str, int]:
    id, _, count = (part.strip() for part in named.casefold().partition("="))
    for kind in GEAR_KINDS.values():
        id = content.current_id(kind, id) or id
    if id not in (known := [id for kind in GEAR_KINDS.values() for id in content[kind]]):
        raise InputError(f"There is no gear '{printable(id)}'. {suggest(id, known)}")
    if count and not (count.isdecimal() and len(count) < 9 and 1 <= int(count) <= _MOST):
        raise InputError(f"'{printable(named)}' must have a count from 1 to {_MOST}, like bandage=4.")
    return id, int(count or 1)


def _way_to(content: Content, quest: str, goal: str) -> list[str]:
    """The fewest stages that lead there, so that what they give and set is in place."""
    exits, first = plot.exits(content, quest), next(iter(content[Quest][quest].stages))
    ways, reached = {first: [first]}, [first]
    for stage in reached:
        for onward in (way.goal for way in exits[stage] if way.goal not in ways):
            ways[onward] = [*ways[stage], onward]
            reached.append(onward)
    return ways.get(goal, [goal])


def _equip(content: Content, kit: Kit, id: str, count: int) -> None:
    """A weapon is put in hand, with spare rounds, and armour is put on."""
    gear = find_gear(content, id)
    first, *others = kits.make(content, gear, count)
    for held in (held for held in kit.items if held.kind == first.kind):
        clashes = isinstance(gear, Armor) and not set(gear.covers).isdisjoint(content[Armor][held.id].covers)
        held.equipped &= not (clashes or isinstance(gear, Weapon))
    first.equipped = isinstance(gear, Weapon | Armor)
    spare = [Item("ammo", load, _MAGAZINES * len(first.rounds)) for load in first.rounds[:1]]
    for item in (first, *others, *spare):
        kits.add(kit, item)
