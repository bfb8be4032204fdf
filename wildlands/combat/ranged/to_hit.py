"""The pool and the need of a shot. The preview, the AI and the roll all get them here."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from wildlands.combat.ranged.weapon_stats import Evasion, WeaponStats
from wildlands.combat.tuning import StenTuning
from wildlands.content.catalog import Content
from wildlands.content.kinds.people import STANCES, Stance
from wildlands.core import check, odds
from wildlands.core.body import HEAD, TORSO
from wildlands.core.check import MAX_NEED, Pool
from wildlands.core.dice import Dice
from wildlands.core.grid.cover import COVER_NAMES, GOOD
from wildlands.core.ranges import band
from wildlands.sim.rows import Row, Terms


class Situation(NamedTuple):
    """How the target stands to the attacker."""

    apart: int
    cover: int
    stance: Stance
    aware: bool
    dark: bool = False


@dataclass(frozen=True, slots=True)
class ToHit:
    """Everything that stands between one roll and a hit."""

    pool_terms: Terms
    need_terms: Terms
    pool: Pool
    need: int
    defence: Pool | None = None  # a Counter, whose successes are added to the need
    cover_stops: float = 0
    lands: float = 1  # the share of passes that do not go wide
    grip: tuple[Pool, Pool] | None = None  # an Agility that must beat a Counter, once, before any roll

    def roll(self, dice: Dice) -> check.Roll:
        return check.roll(dice, self.pool)

    def passes(self) -> odds.Chances:
        if self.defence:
            return odds.opposed_grades(self.pool, self.defence, self.need, MAX_NEED)
        return odds.grades(self.pool, self.need)

    def notes(self) -> list[Row]:
        return [Row("mastery dice", str(self.pool.mastery))] * bool(self.pool.mastery)

    def graded(self) -> odds.Chances:
        """The chance that a roll hits with each grade."""
        passes, share = self.passes(), (1 - self.cover_stops) * self.lands
        return passes if share == 1 else tuple(chance * share for chance in passes)

    def gets_off(self) -> float:
        return odds.opposed(*self.grip) if self.grip else 1.0


@lru_cache(maxsize=4096)
def shot(
    content: Content,
    arms: WeaponStats,
    evasion: Evasion,
    at: Situation,
    part: int = TORSO,
    aim: int = 0,
    recoil: int = 0,
) -> ToHit | None:
    """None where the target is out of range."""
    tuning, far = content.tuning(StenTuning), at.apart > 1
    if (range_band := band(at.apart, arms.ranges, sidearm=arms.sidearm, mastery=arms.mastery)) is None:
        return None
    pool = dict(arms.terms) | {
        "aim": aim,
        "scope": arms.scope * (aim > 0 and at.apart > tuning.scope_beyond),
        "recoil": -max(0, recoil - arms.steadiness),
        "darkness": tuning.dark_dice * at.dark,
        "their Maneuvering": -(evasion.maneuvering // 2) * at.aware,
    }
    reach = "too close" if at.apart < arms.ranges.minimum else "range"
    need = {f"{reach} ({at.apart} tiles)" if far else "point blank": range_band}
    cover = GOOD if evasion.shielded else at.cover
    if far:
        need[at.stance] = min(STANCES.index(at.stance), 2 if at.apart > tuning.prone_beyond else 1)
        need["human shield" if evasion.shielded else COVER_NAMES[cover]] = cover
    need["called shot"] = called(tuning, part)
    need[f"{MAX_NEED} at most"] = min(0, MAX_NEED - sum(need.values()))
    pool, need = tidy_pool(pool), {label: value for label, value in need.items() if value}
    lands = (tuning.head_lands if part == HEAD else 1) * (1 - evasion.slips) if at.aware else 1
    trial = ToHit(pool, need, Pool(sum(pool.values()), arms.mastery), sum(need.values()), lands=lands)
    if far and cover == GOOD:
        upright = at.stance == "standing" and not evasion.shielded
        return replace(trial, cover_stops=tuning.cover_stops_standing if upright else tuning.cover_stops_low)
    if far or not at.aware:
        return trial
    # They will try to knock the gun aside.
    return (
        replace(trial, defence=evasion.counter)
        if arms.sidearm
        else replace(trial, grip=(arms.agility, evasion.counter))
    )


def tidy_pool(terms: Terms) -> Terms:
    terms["one die at least"] = max(0, 1 - sum(terms.values()))
    return {label: value for label, value in terms.items() if value}


def called(tuning: StenTuning, part: int) -> int:
    return 0 if part == TORSO else tuning.head_need if part == HEAD else tuning.limb_need


def pellets_landing(arms: WeaponStats, apart: int) -> int:
    """All of a shell's pellets up to half its effective range, and fewer as they spread."""
    effective = arms.ranges.effective
    return arms.pellets if 2 * apart <= effective else -(-2 * arms.pellets // 3) if apart <= effective else 1
