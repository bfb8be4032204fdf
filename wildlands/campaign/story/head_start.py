"""Beginning a run part of the way through, so that a writer can try a quest without playing up to it."""

from collections.abc import Sequence
from typing import NamedTuple

from wildlands.campaign.party import companions, experience, goods
from wildlands.campaign.places import building
from wildlands.campaign.run import Run
from wildlands.campaign.story import dealing, effects
from wildlands.campaign.travel import sites
from wildlands.combat.character import advancement
from wildlands.content.catalog import Content
from wildlands.content.checks import plot
from wildlands.content.kinds.gear import GEAR_KINDS, find_gear
from wildlands.content.kinds.people import Companion, Playbook
from wildlands.content.kinds.script import HERE, StoryEffects
from wildlands.content.kinds.story import Quest
from wildlands.content.kinds.tuning import GrowthTuning
from wildlands.content.problems import InputError, printable, suggest
from wildlands.core.dice import Dice
from wildlands.sim import kit as kits
from wildlands.sim.components import Item, Kit

_SPARE_MAGAZINES = 3
_MOST_OF_ONE_THING = 9999
_MOST_DIGITS = 8  # `int` refuses a very long number with an error of its own


class HeadStart(NamedTuple):
    """What a run begins with beyond the usual. The default is nothing."""

    stages: tuple[tuple[str, str], ...] = ()  # each quest, and its stage
    level: int = 1
    gear: tuple[tuple[str, int], ...] = ()  # each item's id, and its count

    @classmethod
    def of(cls, content: Content, stages: Sequence[str], level: int, gear: Sequence[str]) -> "HeadStart":
        """Reads what a user typed: `QUEST` or `QUEST.STAGE`, and `ITEM` or `ITEM=COUNT`. Raises `InputError`."""
        level_cap = content.tuning(GrowthTuning).level_cap
        if level > level_cap:
            raise InputError(f"The highest level is {level_cap}.")
        return cls(
            stages=tuple(_read_stage(content, typed) for typed in stages),
            level=level,
            gear=tuple(_read_gear(content, typed) for typed in gear),
        )

    def place(self, content: Content) -> str | None:
        """The id of the place where the last of its quests goes on, if it has any."""
        if not self.stages:
            return None
        quest_id, stage_id = self.stages[-1]
        quest = content[Quest][quest_id]
        return quest.stages[stage_id].at or quest.town

    def give(self, run: Run) -> None:
        """Plays the quests up to their stages, and gives the hero the level and the gear."""
        for quest_id, goal in self.stages:
            _prepare_for(run, run.content[Quest][quest_id])
            for stage_id in _stages_leading_to(run.content, quest_id, goal):
                effects.enter(run, quest_id, stage_id)
        run.campaign.location.bound_for = None  # A stage on the way must not carry the party off.
        _raise_to_level(run, self.level)
        for item_id, count in self.gear:
            _equip(run.content, run.world.get(run.hero, Kit), item_id, count)


def _prepare_for(run: Run, quest: Quest) -> None:
    """Whoever has been offered a quest knows its town. Its people may need the flags, or the army, that open it."""
    dealing.insist_on(run, quest)
    sites.reveal(run, quest.town, quietly=True)
    _bring_its_companion(run, quest)
    if quest.when:
        effects.apply(run, StoryEffects(set=quest.when.flag), cause="")
        taken = run.campaign.war.taken
        taken += [town for town in quest.when.taken if town not in taken and town != HERE]


def _bring_its_companion(run: Run, quest: Quest) -> None:
    for companion in run.content[Companion].values():
        if companion.quest == quest.id and companion.id not in run.campaign.story.fates:
            dice = Dice(run.campaign.seed, "head start", companion.id)
            companions.join(run, building.place_person(run.world, companion.id, run.world.where(run.hero), dice, {}))


def _read_stage(content: Content, typed: str) -> tuple[str, str]:
    quest_id, _, stage_id = content.renames.current_stage(typed.casefold()).partition(".")
    quest = content.find(Quest, quest_id)
    if not stage_id:
        return quest.id, next(iter(quest.stages))
    if stage_id not in quest.stages:
        raise InputError(f"'{quest.id}' has no stage '{printable(stage_id)}'. {suggest(stage_id, quest.stages)}")
    return quest.id, stage_id


def _read_gear(content: Content, typed: str) -> tuple[str, int]:
    item_id, _, count = (part.strip() for part in typed.casefold().partition("="))
    known: list[str] = []
    for kind in GEAR_KINDS.values():
        item_id = content.current_id(kind, item_id) or item_id
        known.extend(content[kind])
    if item_id not in known:
        raise InputError(f"There is no gear '{printable(item_id)}'. {suggest(item_id, known)}")
    if not count:
        return item_id, 1
    is_a_number = count.isdecimal() and len(count) <= _MOST_DIGITS
    if not is_a_number or not 1 <= int(count) <= _MOST_OF_ONE_THING:
        raise InputError(f"'{printable(typed)}' must have a count from 1 to {_MOST_OF_ONE_THING}, like bandage=4.")
    return item_id, int(count)


def _stages_leading_to(content: Content, quest_id: str, goal: str) -> list[str]:
    """The fewest stages that lead there, so that what they give and set is in place."""
    exits = plot.exits(content, quest_id)
    first = next(iter(content[Quest][quest_id].stages))
    paths = {first: [first]}
    queue = [first]
    while queue:
        stage_id = queue.pop(0)
        for way in exits[stage_id]:
            if way.goal not in paths:
                paths[way.goal] = [*paths[stage_id], way.goal]
                queue.append(way.goal)
    return paths.get(goal, [goal])


def _raise_to_level(run: Run, level: int) -> None:
    """Points are spent as the bot would spend them. Perks are left to be chosen."""
    xp_needed = experience.xp_for_level(run.content.tuning(GrowthTuning), level) or 0
    shortfall = xp_needed - run.campaign.party.xp
    if shortfall > 0:
        experience.earn(run, shortfall, "a head start")
    playbooks = [book for book in run.content[Playbook].values() if book.background == run.campaign.background]
    if level > 1 and playbooks:
        advancement.spend_on(run.world, run.hero, playbooks[0].grows)


def _equip(content: Content, kit: Kit, item_id: str, count: int) -> None:
    """A weapon is put in hand, with spare rounds, and armour is put on."""
    items = kits.make(content, find_gear(content, item_id), count)
    first = items[0]
    goods.put_to_use(content, kit, first)
    if first.rounds:
        items = [*items, Item("ammo", first.rounds[0], _SPARE_MAGAZINES * len(first.rounds))]
    for item in items:
        kits.add(kit, item)
