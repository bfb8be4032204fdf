"""The pool and the need of an attack. The preview, the AI and the roll all get them here."""

from functools import lru_cache
from typing import NamedTuple

from wildlands.content.catalog import Content
from wildlands.content.people import STANCES, Stance
from wildlands.grid.cover import COVER_NAMES, GOOD
from wildlands.rules import odds
from wildlands.rules.body import HEAD, TORSO
from wildlands.rules.check import MAX_NEED, Pool
from wildlands.rules.ranges import band
from wildlands.rulesets.sten.arms import Arms, Guard
from wildlands.rulesets.sten.tuning import StenTuning
from wildlands.sim.rows import Terms


class Situation(NamedTuple):
    """How the target stands to the attacker."""

    apart: int
    cover: int
    stance: Stance
    aware: bool
    dark: bool = False


class Trial(NamedTuple):
    """Everything that stands between one roll and a hit."""

    pool_terms: Terms
    need_terms: Terms
    pool: Pool
    need: int
    defence: tuple[str, Pool] | None = None  # its successes are added to the need
    most_need: int | None = MAX_NEED
    cover_stops: float = 0
    lands: float = 1  # the share of passes at the head that do not go wide
    grip: tuple[Pool, Pool] | None = None  # an Agility that must beat a Counter, once, before any roll

    def graded(self) -> odds.Chances:
        """The chance that a roll hits with each grade."""
        if self.defence:
            passes = odds.opposed_grades(self.pool, self.defence[1], self.need, self.most_need)
        else:
            passes = odds.grades(self.pool, self.need)
        share = (1 - self.cover_stops) * self.lands
        return passes if share == 1 else tuple(chance * share for chance in passes)

    def gets_off(self) -> float:
        return odds.opposed(*self.grip) if self.grip else 1.0


@lru_cache(maxsize=16384)
def shot(
    content: Content,
    arms: Arms,
    maneuvering: int,
    counter: Pool,
    at: Situation,
    part: int = TORSO,
    aim: int = 0,
    recoil: int = 0,
) -> Trial | None:
    """None where the target is out of range."""
    tuning = content.tuning(StenTuning)
    assert arms.ranges
    if (range_band := band(at.apart, arms.ranges, sidearm=arms.sidearm, mastery=arms.mastery)) is None:
        return None
    pool = dict(arms.terms) | {
        "aim": aim,
        "scope": arms.scope * (aim > 0 and at.apart > tuning.scope_beyond),
        "recoil": -max(0, recoil - arms.steadiness),
        "darkness": tuning.dark_dice * at.dark,
        "their Maneuvering": -(maneuvering // 2) * at.aware,
    }
    need = {"point blank" if at.apart <= 1 else f"range ({at.apart} tiles)": range_band}
    if at.apart > 1:
        need[at.stance] = min(STANCES.index(at.stance), 2 if at.apart > tuning.prone_beyond else 1)
        need[COVER_NAMES[at.cover]] = at.cover
    need["called shot"] = _called(tuning, part)
    need[f"{MAX_NEED} at most"] = min(0, MAX_NEED - sum(need.values()))
    trial = _trial(tuning, arms, pool, need, at, part)
    if at.apart > 1 and at.cover == GOOD:
        return trial._replace(
            cover_stops=tuning.cover_stops_standing if at.stance == "standing" else tuning.cover_stops_low
        )
    if at.apart <= 1 and at.aware:  # they will try to knock the gun aside
        return (
            trial._replace(defence=("counter", counter))
            if arms.sidearm
            else trial._replace(grip=(arms.agility, counter))
        )
    return trial


def blow(content: Content, arms: Arms, guard: Guard, at: Situation, part: int = TORSO) -> Trial:
    tuning = content.tuning(StenTuning)
    trial = _trial(tuning, arms, dict(arms.terms), {"a blow": 1, "called blow": _called(tuning, part)}, at, part)
    return trial._replace(defence=guard.defence if at.aware else None, most_need=None)


def _trial(tuning: StenTuning, arms: Arms, pool: Terms, need: Terms, at: Situation, part: int) -> Trial:
    pool["one die at least"] = max(0, 1 - sum(pool.values()))
    pool, need = ({label: value for label, value in terms.items() if value} for terms in (pool, need))
    lands = tuning.head_lands if part == HEAD and at.aware else 1
    return Trial(pool, need, Pool(sum(pool.values()), arms.mastery), sum(need.values()), lands=lands)


def _called(tuning: StenTuning, part: int) -> int:
    return 0 if part == TORSO else tuning.head_need if part == HEAD else tuning.limb_need


def pellets_landing(arms: Arms, apart: int) -> int:
    """All of a shell's pellets up to half its effective range, and fewer as they spread."""
    assert arms.ranges
    effective = arms.ranges.effective
    return arms.pellets if 2 * apart <= effective else -(-2 * arms.pellets // 3) if apart <= effective else 1
