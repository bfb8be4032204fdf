"""Levels, development points, and what a teacher can teach."""

from math import floor

from wildlands.combat.character.components import Body, Sheet
from wildlands.content.kinds.arts import Technique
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


def level_to_raise(tuning: GrowthTuning, sheet: Sheet, stat: str) -> int:
    """The character level from which a stat can rise again. The last ranks wait, and a teacher brings them sooner."""
    first_to_wait = stats.LEVEL_CAP - len(tuning.stat_levels)
    rank = sheet.levels[stat]
    if not first_to_wait <= rank < stats.LEVEL_CAP:
        return 1
    return tuning.stat_levels[rank - first_to_wait] - sheet.mastery_in(stat)


def can_rise(tuning: GrowthTuning, sheet: Sheet, stat: str) -> bool:
    """Whether points are all that a stat needs in order to rise."""
    return sheet.levels[stat] < stats.LEVEL_CAP and sheet.level >= level_to_raise(tuning, sheet, stat)


def waiting(tuning: GrowthTuning, sheet: Sheet) -> dict[str, int]:
    """Each stat that cannot rise until a later character level, with that level."""
    high = [stat for stat, rank in sheet.levels.items() if rank > stats.MAIN_CAP]
    needed = {stat: level_to_raise(tuning, sheet, stat) for stat in high}
    return {stat: level for stat, level in needed.items() if level > sheet.level}


def require_points(tuning: GrowthTuning, sheet: Sheet, stat: str) -> None:
    """Raises `Refused` unless this stat can be raised now. The next level costs as much as the present one."""
    if stat not in stats.MAIN_OF:
        raise Refused("There is no such specialisation.")
    level = sheet.levels[stat]
    if level >= stats.LEVEL_CAP:
        raise Refused(f"{stats.title(stat)} can go no higher.")
    if not can_rise(tuning, sheet, stat):
        wait = f"{stats.title(stat)} {level + 1} needs character level {level_to_raise(tuning, sheet, stat)}."
        can_be_taught = sheet.mastery_in(stat) < len(tuning.mastery_levels)
        raise Refused(f"{wait} A teacher's mastery brings it sooner." if can_be_taught else wait)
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
    tuning = world.content.tuning(GrowthTuning)
    while raisable := [stat for stat in priorities if can_rise(tuning, sheet, stat)]:
        stat = min(raisable, key=lambda stat: sheet.levels[stat] + priorities.index(stat))
        if sheet.points < sheet.levels[stat]:
            return
        raise_stat(world, actor, stat)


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
