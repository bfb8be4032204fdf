"""Levels, development points, perks, and what a teacher can teach."""

from math import floor

from wildlands.combat.character.sheet import Body, Sheet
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
    """From 5 fewer at Comprehension 1 to 5 more at 10."""
    return tuning.level_points + round((comprehension - 5.5) * 10 / 9)


def gain_level(world: World, actor: Entity) -> None:
    sheet, body, tuning = world.get(actor, Sheet), world.get(actor, Body), world.content.tuning(GrowthTuning)
    sheet.level += 1
    sheet.points += points_for_a_level(tuning, sheet.levels["comprehension"])
    sheet.picks += sheet.level % tuning.levels_per_perk == 0
    rates = (getattr(world.content[Physique][body.physique], part).per_level for part in PARTS)
    gains = [floor(rate * (sheet.level - 1)) - floor(rate * (sheet.level - 2)) for rate in rates]
    body.most = [most + gain for most, gain in zip(body.most, gains, strict=True)]
    body.set_hp([hp and hp + gain for hp, gain in zip(body.hp, gains, strict=True)])


def raised_with(sheet: Sheet, stat: str) -> tuple[str, ...]:
    """Until a main stat is at its cap, its three specialisations rise as one."""
    return stats.MAIN_STATS[stats.MAIN_OF[stat]] if sheet.levels[stat] < stats.MAIN_CAP else (stat,)


def require_points(sheet: Sheet, stat: str) -> None:
    if stat not in stats.MAIN_OF:
        raise Refused("There is no such specialisation.")
    if (level := sheet.levels[stat]) >= stats.LEVEL_CAP:
        raise Refused(f"{stats.title(stat)} can go no higher.")
    if sheet.points < level:
        raise Refused(f"That takes {counted(level, 'point')}, and you have {sheet.points}.")


def raise_stat(world: World, actor: Entity, stat: str) -> None:
    sheet = world.get(actor, Sheet)
    sheet.points -= sheet.levels[stat]
    for name in raised_with(sheet, stat):
        sheet.levels[name] += 1


def spend_on(world: World, actor: Entity, wishes: tuple[str, ...]) -> None:
    """For someone who chooses for themselves: the first wish is kept a level or two ahead of the next."""
    sheet = world.get(actor, Sheet)
    while open_to := [stat for stat in wishes if sheet.levels[stat] < stats.LEVEL_CAP]:
        stat = min(open_to, key=lambda stat: sheet.levels[stat] + wishes.index(stat))
        if sheet.points < sheet.levels[stat]:
            return
        raise_stat(world, actor, stat)


def require_perk(sheet: Sheet, perk: Perk) -> None:
    if perk.id in sheet.perks:
        raise Refused("You have that already.")
    if perk.rare:
        raise Refused("That one cannot be chosen. It must be earned.")
    lacking = [f"{stats.title(stat)} {level}" for stat, level in perk.needs.items() if sheet.levels[stat] < level]
    if lacking := [f"level {perk.level}"] * (sheet.level < perk.level) + lacking:
        raise Refused(f"It needs {' and '.join(lacking)}.")
    if not sheet.picks:
        raise Refused("You have no perk to choose until another level.")


def require_readiness(world: World, pupil: Entity, lesson: Technique | tuple[str, int]) -> None:
    """For a technique, or for a rank of mastery in a main stat."""
    sheet = world.get(pupil, Sheet)
    if isinstance(lesson, Technique):
        if lesson.id in sheet.techniques:
            raise Refused("You know that already.")
        for main, rank in lesson.mastery.items():
            if sheet.mastery.get(main, 0) < rank:
                raise Refused(f"It needs mastery {rank} in {stats.title(main)}.")
        return
    (main, rank), levels = lesson, world.content.tuning(GrowthTuning).mastery_levels
    if (own := sheet.mastery.get(main, 0)) != rank - 1:
        raise Refused("You know that already." if own >= rank else f"Learn mastery {rank - 1} first.")
    if max(sheet.levels[stat] for stat in stats.MAIN_STATS[main]) < levels[rank - 1]:
        raise Refused(f"It needs level {levels[rank - 1]} in some part of {stats.title(main)}.")


def learn(world: World, pupil: Entity, lesson: Technique | tuple[str, int]) -> None:
    sheet = world.get(pupil, Sheet)
    if isinstance(lesson, Technique):
        sheet.techniques.append(lesson.id)
        sheet.school = sheet.school or lesson.school
    else:
        sheet.mastery[lesson[0]] = lesson[1]
