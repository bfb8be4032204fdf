"""Quick figures for the AI and the overlays: what a plain attack would do from every distance and cover."""

from functools import lru_cache

import numpy as np

from wildlands.content.catalog import Content
from wildlands.content.people import Stance
from wildlands.grid.points import Floats
from wildlands.grid.sight import SIGHT
from wildlands.rules.body import HEAD, LIMBS, TORSO
from wildlands.rules.check import GRADES, Pool
from wildlands.rules.impact import Force, Protection, impact
from wildlands.rules.ranges import Ranges
from wildlands.rulesets.sten import needs
from wildlands.rulesets.sten.arms import in_hand
from wildlands.rulesets.sten.needs import Trial
from wildlands.rulesets.sten.sheet import Body, armor_on
from wildlands.rulesets.sten.tuning import StenTuning
from wildlands.sim.components import Entity
from wildlands.sim.ruleset import Price, Threat
from wildlands.sim.world import World

_WOUND_WORTH = 0.7  # taking nearly all of a part's HP is worth this much of putting its owner down
_LIMB_WORTH = 0.35


def worths(world: World, target: Entity, force: Force, part: int) -> tuple[float, ...]:
    """What a hit of each grade is worth."""
    armor = armor_on(world, target, part)
    return _worths(force, armor[1] if armor else None, world.get(target, Body).hp[part], part)


@lru_cache(maxsize=8192)
def _worths(force: Force, protection: Protection | None, hp: int, part: int) -> tuple[float, ...]:
    shares = (impact(force, grade, protection, head=part == HEAD).damage / max(1, hp) for grade in GRADES)
    scale = _LIMB_WORTH * (hp > 0) if part in LIMBS else 1.0
    return tuple(scale * (1.0 if share >= 1 else _WOUND_WORTH * share) for share in shares)


def threat(world: World, actor: Entity, target: Entity, stance: Stance) -> Threat:
    arms = in_hand(world, actor)
    if arms.ranges:
        pool = Pool(sum(needs.shot_pool(world, arms, target).values()), arms.mastery)
        sidearm = arms.weapon.stat == "sidearms"
        graded = _shots(world.content, pool, arms.ranges, sidearm, stance)
        close = Trial(pool, _point_blank(world.content, arms.ranges, sidearm, arms.mastery))
        close = needs.at_arms_length(world, actor, target, arms, close)
    else:
        graded = _NOTHING
        defence = needs.melee_defence(world, target)
        pool = Pool(sum(needs.blow_pool(world, actor, arms).values()), arms.mastery)
        close = Trial(pool, 1, defence[1] if defence else None, most_need=None)
    values = worths(world, target, arms.force, TORSO)
    hit, worth = graded @ _EVERY_GRADE, graded @ values
    chances = close.graded()
    hit[:, 1], worth[:, 1] = sum(chances), sum(map(float.__mul__, chances, values))
    return Threat(hit, worth, Price(arms.ap), arms.ranges is not None)


_NOTHING = np.zeros((3, SIGHT + 1, len(GRADES)))
_EVERY_GRADE = np.ones(len(GRADES))


@lru_cache(maxsize=256)
def _point_blank(content: Content, ranges: Ranges, sidearm: bool, mastery: int) -> int:
    terms = needs.shot_need(content.tuning(StenTuning), ranges, sidearm, mastery, 1, 0, "standing", TORSO)
    return sum((terms or {}).values())


@lru_cache(maxsize=1024)
def _shots(content: Content, pool: Pool, ranges: Ranges, sidearm: bool, stance: Stance) -> Floats:
    """Entry [cover, distance, grade]: the chance of such a hit, from two tiles out."""
    tuning = content.tuning(StenTuning)
    table = _NOTHING.copy()
    for cover in range(3):
        for apart in range(2, SIGHT + 1):
            if terms := needs.shot_need(tuning, ranges, sidearm, pool.mastery, apart, cover, stance, TORSO):
                stops = needs.cover_stops(tuning, apart, cover, stance)
                table[cover, apart] = Trial(pool, sum(terms.values()), cover_stops=stops).graded()
    return table
