"""The pool and the need of a shot. The preview, the AI and the roll all get them here."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from wildlands.combat.defences import Evasion
from wildlands.combat.ranged.weapon_stats import WeaponStats
from wildlands.combat.terms import called_need, joined, tidy_pool, without_zeros
from wildlands.combat.tuning import StenTuning
from wildlands.content.catalog import Content
from wildlands.content.kinds.people import STANCES, Stance
from wildlands.core import check, odds
from wildlands.core.body import HEAD
from wildlands.core.check import MAX_NEED, Pool
from wildlands.core.dice import Dice
from wildlands.core.grid.cover import COVER_NAMES, GOOD
from wildlands.core.ranges import band
from wildlands.sim.rows import Row, Terms


class Situation(NamedTuple):
    """How the target stands to the attacker."""

    apart: int  # tiles
    cover: int  # an index into `COVER_NAMES`
    stance: Stance
    aware: bool
    dark: bool = False
    rise: int = 0  # 1 from a level above, and -1 from a level below
    ranged_in: int = 0  # dice, for a target who has stayed under fire
    on_the_run: bool = False  # the shooter has come too far this turn to be steady
    snap: bool = False  # a reaction from someone who was not watching that way
    reaction: bool = False  # of any sort


@dataclass(frozen=True, slots=True)
class ToHit:
    """Everything that stands between one roll and a hit."""

    pool_terms: Terms
    need_terms: Terms
    pool: Pool
    need: int
    defence: Pool | None = None  # a Counter, whose successes are added to the need
    cover_stops: float = 0  # the share of passes that good cover stops
    lands: float = 1  # the share of passes that do not go wide
    steady: float = 1  # the share of passes that are not thrown off by the shooter's own running
    grip: tuple[Pool, Pool] | None = None  # an Agility that must beat a Counter, once, before any roll

    def roll(self, dice: Dice) -> check.Roll:
        """Rolls the attacker's pool. Another edition of the rules overrides this together with `passes`."""
        return check.roll(dice, self.pool)

    def passes(self) -> odds.Chances:
        """The chance that the roll passes with each grade, before cover and ducking."""
        if self.defence:
            return odds.opposed_grades(self.pool, self.defence, self.need, MAX_NEED)
        return odds.grades(self.pool, self.need)

    def notes(self) -> list[Row]:
        """Rows for the preview, about dice that the pool's terms do not show."""
        if not self.pool.mastery:
            return []
        return [Row("mastery dice", str(self.pool.mastery))]

    def graded(self) -> odds.Chances:
        """The chance that a roll hits with each grade."""
        passes = self.passes()
        share = (1 - self.cover_stops) * self.lands * self.steady
        return passes if share == 1 else tuple(chance * share for chance in passes)

    def gets_off(self) -> float:
        """The chance that the gun is not knocked aside before it fires."""
        return odds.opposed(*self.grip) if self.grip else 1.0


# What sets the editions of STEN apart. The arguments are those of `shot`.
ShotRule = Callable[[Content, WeaponStats, Evasion, Situation, int, int, int], ToHit | None]


@lru_cache(maxsize=4096)
def shot(
    content: Content, weapon: WeaponStats, evasion: Evasion, at: Situation, part: int, aim: int, recoil: int
) -> ToHit | None:
    """Works out what one shot must roll. It is None where the target is out of range."""
    tuning = content.tuning(StenTuning)
    range_band = band(at.apart, weapon.ranges, sidearm=weapon.sidearm, mastery=weapon.mastery)
    if range_band is None:
        return None
    pool_terms = _pool_terms(tuning, weapon, evasion, at, aim, recoil)
    need_terms = _need_terms(tuning, weapon, evasion, at, part, range_band)
    to_hit = ToHit(
        pool_terms,
        need_terms,
        pool=Pool(sum(pool_terms.values()), weapon.mastery),
        need=sum(need_terms.values()),
        lands=_share_landing(tuning, evasion, at, part),
        steady=tuning.running_lands if at.on_the_run and not at.ranged_in else 1,
    )
    if at.apart > 1:
        if cover_of(evasion, at) != GOOD:
            return to_hit
        upright = at.stance == "standing" and not evasion.shielded
        return replace(to_hit, cover_stops=tuning.cover_stops_standing if upright else tuning.cover_stops_low)
    if not at.aware or at.rise:
        return to_hit
    # From the next tile, they will try to knock the gun aside. A long gun is easier to grab.
    if weapon.sidearm:
        return replace(to_hit, defence=evasion.counter)
    return replace(to_hit, grip=(weapon.agility, evasion.counter))


def cover_of(evasion: Evasion, at: Situation) -> int:
    """A human shield counts as good cover, wherever they stand."""
    return GOOD if evasion.shielded else at.cover


def _pool_terms(
    tuning: StenTuning, weapon: WeaponStats, evasion: Evasion, at: Situation, aim: int, recoil: int
) -> Terms:
    terms = dict(weapon.terms)
    terms["aim"] = aim
    if aim > 0 and at.apart > tuning.scope_beyond:
        terms["scope"] = weapon.scope
    terms["recoil"] = -max(0, recoil - weapon.steadiness)
    if at.rise > 0:
        terms["high ground"] = tuning.high_ground_dice
    terms["ranged in"] = at.ranged_in
    if at.snap:
        terms["snap shot"] = tuning.snap_dice
    if at.dark:
        terms["darkness"] = tuning.dark_dice
    if at.aware:
        terms["their Maneuvering"] = -(evasion.maneuvering // 2)
    return tidy_pool(joined(terms, limited_terms(weapon, evasion, at, aim, recoil), dict(evasion.attackers)))


def limited_terms(weapon: WeaponStats, evasion: Evasion, at: Situation, aim: int, recoil: int) -> Terms:
    """The dice of those modifiers that count only for some shots, and do for this one."""
    if not weapon.limited:
        return {}
    facts = {
        "aimed": aim > 0,
        "rapid": recoil > 0,
        "reaction": at.reaction,
        "running": at.on_the_run,
        "dark": at.dark,
        "unaware": not at.aware,
        "cover": at.apart > 1 and cover_of(evasion, at) > 0,
        "prone": at.stance == "prone",
    }
    terms: Terms = {}
    for each in weapon.limited:
        limits = each.limits
        is_in_range = (limits.beyond or 0) < at.apart <= (limits.within or at.apart)
        if is_in_range and all(getattr(limits, key) in (None, fact) for key, fact in facts.items()):
            terms[each.source] = terms.get(each.source, 0) + each.dice
    return terms


def _need_terms(
    tuning: StenTuning, weapon: WeaponStats, evasion: Evasion, at: Situation, part: int, range_band: int
) -> Terms:
    terms = {}
    if at.apart <= 1:
        terms["point blank"] = range_band  # Neither stance nor cover helps so close.
    else:
        range_label = "too close" if at.apart < weapon.ranges.minimum else "range"
        terms[f"{range_label} ({at.apart} tiles)"] = range_band
        # From near by, someone prone is no harder to hit than someone crouched.
        most_for_stance = 2 if at.apart > tuning.prone_beyond else 1
        terms[at.stance] = min(STANCES.index(at.stance), most_for_stance)
        cover = cover_of(evasion, at)
        terms["human shield" if evasion.shielded else COVER_NAMES[cover]] = cover
    terms["called shot"] = called_need(tuning, part)
    terms[f"{MAX_NEED} at most"] = min(0, MAX_NEED - sum(terms.values()))
    return without_zeros(terms)


def _share_landing(tuning: StenTuning, evasion: Evasion, at: Situation, part: int) -> float:
    """Someone who sees the shot coming may duck their head, or slip it altogether."""
    if not at.aware:
        return 1
    not_ducked = tuning.head_lands if part == HEAD else 1
    return not_ducked * (1 - evasion.slips)


def pellets_landing(weapon: WeaponStats, apart: int) -> int:
    """All of a shell's pellets land up to half its effective range, two thirds up to all of it, and then one."""
    effective = weapon.ranges.effective
    if 2 * apart <= effective:
        return weapon.pellets
    if apart <= effective:
        return ceil(2 * weapon.pellets / 3)
    return 1
