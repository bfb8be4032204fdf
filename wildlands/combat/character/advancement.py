"""Levels, development points, perks, and what a teacher can teach."""

from math import floor

from wildlands.combat.character.components import Body, Sheet
from wildlands.content.kinds.arts import Technique
from wildlands.content.kinds.growth import Perk
from wildlands.content.kinds.people import Physique
from wildlands.content.kinds.tuning import GrowthTuning
from wildlands.core import stats
from wildlands.core.body import PARTS
from wildlands.core.grammar import counted
from wildlands.sim.components import Entity
from wildlands.sim.ruleset import Refused
from wildlands.sim.world import World


def points_for_a_level(tuning: GrowthTuning, comprehension: int) -> int:
    """The development points that a level brings: from 5 fewer at Comprehension 1 to 5 more at 10."""
    return tuning.level_points + round((comprehension - 5.5) * 10 / 9)


def gain_level(world: World, actor: Entity) -> None:
    """A level brings development points and HP, and every few levels a perk to choose."""
    sheet = world.get(actor, Sheet)
    body = world.get(actor, Body)
    tuning = world.content.tuning(GrowthTuning)
    sheet.level += 1
    sheet.points += points_for_a_level(tuning, sheet.levels["comprehension"])
    if sheet.level % tuning.levels_per_perk == 0:
        sheet.picks += 1

    levels_gained = sheet.level - 1
    gains = []
    for part in PARTS:
        # A rate may be a fraction, so it is the running total that is rounded.
        rate = getattr(world.content[Physique][body.physique], part).per_level
        gains.append(floor(rate * levels_gained) - floor(rate * (levels_gained - 1)))
    body.most = [most + gain for most, gain in zip(body.most, gains, strict=True)]
    body.heal(gains)


def raised_with(sheet: Sheet, stat: str) -> tuple[str, ...]:
    """Until a main stat is at its cap, its three specialisations rise as one."""
    return stats.MAIN_STATS[stats.MAIN_OF[stat]] if sheet.levels[stat] < stats.MAIN_CAP else (stat,)


def require_points(sheet: Sheet, stat: str) -> None:
    """Raises `Refused` unless this stat can be raised now. The next level costs as much as the present one."""
    if stat not in stats.MAIN_OF:
        raise Refused("There is no such specialisation.")
    level = sheet.levels[stat]
    if level >= stats.LEVEL_CAP:
        raise Refused(f"{stats.title(stat)} can go no higher.")
    if sheet.points < level:
        raise Refused(f"That takes {counted(level, 'point')}, and you have {sheet.points}.")


def raise_stat(world: World, actor: Entity, stat: str) -> None:
    """Buys one level. Call `require_points` first."""
    sheet = world.get(actor, Sheet)
    sheet.points -= sheet.levels[stat]
    for name in raised_with(sheet, stat):
        sheet.levels[name] += 1


def spend_on(world: World, actor: Entity, priorities: tuple[str, ...]) -> None:
    """Spends points for someone who chooses for themselves. Each priority is kept a little ahead of the next."""
    sheet = world.get(actor, Sheet)
    while raisable := [stat for stat in priorities if sheet.levels[stat] < stats.LEVEL_CAP]:
        stat = min(raisable, key=lambda stat: sheet.levels[stat] + priorities.index(stat))
        if sheet.points < sheet.levels[stat]:
            return
        raise_stat(world, actor, stat)


def require_perk(sheet: Sheet, perk: Perk) -> None:
    """Raises `Refused` unless this perk can be chosen now."""
    if perk.id in sheet.perks:
        raise Refused("You have that already.")
    if perk.rare:
        raise Refused("That one cannot be chosen. It must be earned.")
    lacking = [f"{stats.title(stat)} {level}" for stat, level in perk.needs.items() if sheet.levels[stat] < level]
    if sheet.level < perk.level:
        lacking.insert(0, f"level {perk.level}")
    if lacking:
        raise Refused(f"It needs {' and '.join(lacking)}.")
    if not sheet.picks:
        raise Refused("You have no perk to choose until another level.")


def require_readiness(world: World, pupil: Entity, lesson: Technique | tuple[str, int]) -> None:
    """Raises `Refused` unless the pupil can take a lesson: a technique, or a (main stat, rank) of mastery."""
    sheet = world.get(pupil, Sheet)
    if isinstance(lesson, Technique):
        if lesson.id in sheet.techniques:
            raise Refused("You know that already.")
        for main, rank in lesson.mastery.items():
            if sheet.mastery.get(main, 0) < rank:
                raise Refused(f"It needs mastery {rank} in {stats.title(main)}.")
        return
    main, rank = lesson
    own_rank = sheet.mastery.get(main, 0)
    if own_rank >= rank:
        raise Refused("You know that already.")
    if own_rank < rank - 1:
        raise Refused(f"Learn mastery {rank - 1} first.")
    level_needed = world.content.tuning(GrowthTuning).mastery_levels[rank - 1]
    if max(sheet.levels[stat] for stat in stats.MAIN_STATS[main]) < level_needed:
        raise Refused(f"It needs level {level_needed} in some part of {stats.title(main)}.")


def learn(world: World, pupil: Entity, lesson: Technique | tuple[str, int]) -> None:
    """Takes a lesson. The first technique that someone learns from a school makes it their school."""
    sheet = world.get(pupil, Sheet)
    if isinstance(lesson, Technique):
        sheet.techniques.append(lesson.id)
        sheet.school = sheet.school or lesson.school
    else:
        main, rank = lesson
        sheet.mastery[main] = rank
