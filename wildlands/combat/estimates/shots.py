"""What a shot is worth to the AI: the share of its target's fight that it takes away."""

from functools import lru_cache
from inspect import unwrap
from itertools import groupby
from math import fsum
from operator import mul

import numpy as np

from wildlands.combat.defences import Defences, Evasion
from wildlands.combat.ranged.salvo import MOST_HITS, Salvo, part_shares
from wildlands.combat.ranged.to_hit import ShotRule, Situation, pellets_landing
from wildlands.combat.ranged.weapon_stats import WeaponStats
from wildlands.combat.tuning import StenTuning
from wildlands.content.catalog import Content
from wildlands.content.kinds.people import Stance
from wildlands.core import volley
from wildlands.core.body import HEAD, LIMBS, TORSO
from wildlands.core.check import GRADES, MAX_CRITICAL, Grade
from wildlands.core.grid.cover import COVER_NAMES
from wildlands.core.grid.points import Floats
from wildlands.core.grid.sight import SIGHT
from wildlands.core.impact import Force, Protection, impact
from wildlands.core.odds import Chances
from wildlands.core.ranges import Ranges, band
from wildlands.sim.ruleset import Price, Threat

_WOUND_WORTH = 0.85  # taking nearly all of a part's HP is worth this much of putting its owner down
_LIMB_WORTH = 0.35  # and disabling a limb, this much

Worths = tuple[float, ...]  # one for each grade


@lru_cache(maxsize=4096)
def on_part(force: Force, protection: Protection | None, hp: int, part: int, boost: int | None) -> Worths:
    """The worth of one hit on a part with this much HP. `boost` adds to its critical, and None allows it none."""
    if part not in LIMBS:
        part_worth = 1.0
    elif hp > 0:
        part_worth = _LIMB_WORTH
    else:
        part_worth = 0.0
    worths = []
    for grade in GRADES:
        critical = 1 if boost is None else min(MAX_CRITICAL, grade.critical + boost)
        damage = impact(force, Grade(grade.quality, critical), protection, head=part == HEAD).damage
        share = damage / max(1, hp)
        worths.append(part_worth * (1.0 if share >= 1 else _WOUND_WORTH * share))
    return tuple(worths)


@lru_cache(maxsize=4096)
def _one_hit(content: Content, force: Force, target: Defences, part: int | None, boost: int | None) -> Worths:
    """The worth of one hit on `part`, where None is anywhere."""
    totals = [0.0] * len(GRADES)
    for index, share in part_shares(content, part).items():
        worths = on_part(force, target.protection[index], target.hp[index], index, boost)
        totals = [total + share * worth for total, worth in zip(totals, worths, strict=True)]
    return tuple(totals)


def _later_hit(content: Content, force: Force, target: Defences) -> Worths:
    """Each hit after the first lands anywhere, and is never critical."""
    return _one_hit(content, force, target, None, None)


@lru_cache(maxsize=4096)
def _one_roll(content: Content, force: Force, target: Defences, part: int | None, fired: int, pellets: int) -> Worths:
    """The worth of all the rounds and pellets that one roll settles."""
    first = _one_hit(content, force, target, part, 0)
    if fired == pellets == 1:
        return first
    counts = [(min(MOST_HITS, count * pellets), share) for count, share in volley.landing_odds(fired).items()]
    worths = []
    for first_hit, later_hit in zip(first, _later_hit(content, force, target), strict=True):
        worths.append(fsum(share * min(1.0, first_hit + (hits - 1) * later_hit) for hits, share in counts))
    return tuple(worths)


def _expected(chances: Chances, worths: Worths) -> float:
    return fsum(map(mul, chances, worths))


def worth(content: Content, salvo: Salvo, target: Defences) -> float:
    """The worth to expect from a salvo that gets under way. Every round is taken to be like the first."""
    graded = salvo.to_hit.graded()
    force = salvo.loads[0].force
    fired = len(salvo.loads)
    if not salvo.roll_each:
        return _expected(graded, _one_roll(content, force, target, salvo.part, fired, salvo.pellets))
    first = _expected(graded, _one_roll(content, force, target, salvo.part, 1, salvo.pellets))
    later = _expected(graded, _later_hit(content, force, target))
    return 1 - (1 - first) * (1 - later) ** (fired - 1)


@lru_cache(maxsize=2048)
def threat(
    content: Content,
    rule: ShotRule,
    gun: WeaponStats,
    target: Defences,
    stance: Stance,
    aware: bool,
    dark: bool,
    rise: int,
) -> Threat:
    """What a single, unaimed shot would do, for every cover and distance."""
    graded = _grade_table(content, rule, gun, target.evasion, stance, aware, dark, rise)
    if gun.pellets > 1:
        pellets_by_distance = [pellets_landing(gun, apart) for apart in range(SIGHT + 1)]
        worths = np.array([_one_roll(content, gun.force, target, None, 1, pellets) for pellets in pellets_by_distance])
    else:
        worths = np.array(on_part(gun.force, target.protection[TORSO], target.hp[TORSO], TORSO, 0))
    return Threat(
        hit=graded.sum(axis=2),
        worth=(graded * worths).sum(axis=2),
        price=Price(gun.ap),
        ranged=True,
        needs_footing=not gun.sidearm,
    )


@lru_cache(maxsize=512)
def _grade_table(
    content: Content,
    rule: ShotRule,
    gun: WeaponStats,
    evasion: Evasion,
    stance: Stance,
    aware: bool,
    dark: bool,
    rise: int,
) -> Floats:
    """Entry [cover, distance, grade]: the chance that a single shot hits so."""
    uncached_rule = unwrap(rule)  # So many shots would flood its cache.
    table = np.zeros((len(COVER_NAMES), SIGHT + 1, len(GRADES)))
    edges = tuple(edge for each in gun.limited for edge in (each.limits.within, each.limits.beyond) if edge)
    for nearest, furthest in _alike_distances(content, gun.ranges, edges):
        for cover in range(len(COVER_NAMES)):
            situation = Situation(nearest, cover, stance, aware, dark, rise)
            if to_hit := uncached_rule(content, gun, evasion, situation, part=TORSO, aim=0, recoil=0):
                share = to_hit.gets_off() * (1 - gun.misfire)
                table[cover, nearest : furthest + 1] = [chance * share for chance in to_hit.graded()]
    return table


@lru_cache(maxsize=256)
def _alike_distances(content: Content, ranges: Ranges, edges: tuple[int, ...]) -> list[tuple[int, int]]:
    """The first and last of each run of distances at which an unaimed shot has the same odds.

    The `edges` are the distances past which a modifier begins or ceases to count.
    """
    prone_beyond = content.tuning(StenTuning).prone_beyond

    def likeness(apart: int) -> tuple[list[bool], int | None]:
        return [apart > edge for edge in (1, prone_beyond, *edges)], band(apart, ranges)

    runs = [list(run) for _, run in groupby(range(1, SIGHT + 1), likeness)]
    return [(run[0], run[-1]) for run in runs]
