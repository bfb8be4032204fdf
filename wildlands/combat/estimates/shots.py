"""Quick figures for the AI and the overlays. A hit's worth is the share of its target's fight that it takes away."""

from functools import lru_cache
from inspect import unwrap
from math import fsum

import numpy as np

from wildlands.combat.ranged import to_hit
from wildlands.combat.ranged.salvo import MOST_HITS, Salvo, part_shares
from wildlands.combat.ranged.to_hit import Situation
from wildlands.combat.ranged.weapon_stats import Defences, Evasion, WeaponStats
from wildlands.content.catalog import Content
from wildlands.content.kinds.people import Stance
from wildlands.core import volley
from wildlands.core.body import HEAD, LIMBS, TORSO
from wildlands.core.check import GRADES, MAX_CRITICAL, Grade
from wildlands.core.grid.points import Floats
from wildlands.core.grid.sight import SIGHT
from wildlands.core.impact import Force, Protection, impact
from wildlands.sim.ruleset import Price, Threat

_WOUND_WORTH = 0.85  # taking nearly all of a part's HP is worth this much of putting its owner down
_LIMB_WORTH = 0.35

Worths = tuple[float, ...]  # one for each grade


@lru_cache(maxsize=4096)
def on_part(force: Force, protection: Protection | None, hp: int, part: int, boost: int | None) -> Worths:
    """With no `boost`, the hit cannot be critical."""
    grades = (Grade(q, 1 if boost is None else min(MAX_CRITICAL, critical + boost)) for q, critical in GRADES)
    shares = (impact(force, grade, protection, head=part == HEAD).damage / max(1, hp) for grade in grades)
    scale = _LIMB_WORTH * (hp > 0) if part in LIMBS else 1.0
    return tuple(scale * (1.0 if share >= 1 else _WOUND_WORTH * share) for share in shares)


@lru_cache(maxsize=4096)
def _one_hit(content: Content, force: Force, target: Defences, part: int | None, boost: int | None) -> Worths:
    totals = [0.0] * len(GRADES)
    for index, share in part_shares(content, part).items():
        worths = on_part(force, target.protection[index], target.hp[index], index, boost)
        totals = [total + share * worth for total, worth in zip(totals, worths, strict=True)]
    return tuple(totals)


@lru_cache(maxsize=4096)
def _one_roll(content: Content, force: Force, target: Defences, part: int | None, fired: int, pellets: int) -> Worths:
    first = _one_hit(content, force, target, part, 0)
    if fired == pellets == 1:
        return first
    counts = [(min(MOST_HITS, count * pellets), share) for count, share in volley.landing_odds(fired).items()]
    return tuple(
        fsum(share * min(1.0, own + (hits - 1) * later) for hits, share in counts)
        for own, later in zip(first, _one_hit(content, force, target, None, None), strict=True)
    )


def worth(content: Content, salvo: Salvo, target: Defences) -> float:
    graded, force, fired = salvo.trial.graded(), salvo.loads[0].force, len(salvo.loads)
    first = _one_roll(content, force, target, salvo.part, 1 if salvo.roll_each else fired, salvo.pellets)
    value: float = fsum(map(float.__mul__, graded, first))
    if not salvo.roll_each:
        return value
    later: float = fsum(map(float.__mul__, graded, _one_hit(content, force, target, None, None)))
    return 1 - (1 - value) * (1 - later) ** (fired - 1)


@lru_cache(maxsize=2048)
def shooting(content: Content, arms: WeaponStats, target: Defences, stance: Stance, aware: bool, dark: bool) -> Threat:
    graded = _shots(content, arms, target.evasion, stance, aware, dark)
    if arms.pellets > 1:
        counts = (to_hit.pellets_landing(arms, apart) for apart in range(SIGHT + 1))
        worths = np.array([_one_roll(content, arms.force, target, None, 1, pellets) for pellets in counts])
    else:
        worths = np.array(on_part(arms.force, target.protection[TORSO], target.hp[TORSO], TORSO, 0))
    return Threat(graded.sum(axis=2), (graded * worths).sum(axis=2), Price(arms.ap), ranged=True)


@lru_cache(maxsize=512)
def _shots(content: Content, arms: WeaponStats, evasion: Evasion, stance: Stance, aware: bool, dark: bool) -> Floats:
    """Entry [cover, distance, grade]: the chance that a single shot hits so."""
    table, rule = np.zeros((3, SIGHT + 1, len(GRADES))), unwrap(arms.rule)  # these would flood its cache
    for cover in range(3):
        for apart in range(1, SIGHT + 1):
            if trial := rule(content, arms, evasion, Situation(apart, cover, stance, aware, dark)):
                table[cover, apart] = trial.graded()
                table[cover, apart] *= trial.gets_off() * (1 - arms.misfire)
    return table
