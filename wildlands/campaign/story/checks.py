"""A check outside a fight's attacks: who of the party rolls it, its exact odds, and the roll."""

from math import fsum
from typing import NamedTuple

from wildlands.campaign.events import Checked, Result
from wildlands.campaign.party import record
from wildlands.campaign.run import Run
from wildlands.combat.character import skills
from wildlands.combat.character.sheet import Sheet
from wildlands.core import check, odds, stats
from wildlands.core.check import GRADES, Pool
from wildlands.sim.components import Entity
from wildlands.sim.rows import Terms


class Attempt(NamedTuple):
    who: Entity
    stat: str
    terms: Terms
    pool: Pool
    need: int
    against: tuple[str, Pool] | None = None

    @property
    def chances(self) -> dict[Result, float]:
        passes = (
            odds.opposed_grades(self.pool, self.against[1], self.need)
            if self.against
            else odds.grades(self.pool, self.need)
        )
        partial = fsum(chance for grade, chance in zip(GRADES, passes, strict=True) if grade.partial)
        return {"success": fsum(passes) - partial, "partial": partial, "failure": max(0.0, 1 - fsum(passes))}

    @property
    def chance(self) -> float:
        return 1 - self.chances["failure"]


def attempt(run: Run, stat: str, need: int, extra: int = 0, against: tuple[Entity, str] | None = None) -> Attempt:
    """By whoever of the party is best at it."""
    world = run.world
    theirs = (stats.title(against[1]), skills.pool(world, *against)) if against else None

    def by(member: Entity) -> Attempt:
        terms = skills.terms(world, member, stat, {"the occasion": extra})
        return Attempt(
            member, stat, terms, Pool(sum(terms.values()), world.get(member, Sheet).mastery_in(stat)), need, theirs
        )

    able = [member for member in run.party if world.is_up(member)] or [run.hero]
    return max(map(by, able), key=lambda each: each.chance)


def roll(run: Run, tried: Attempt, *, quietly: bool = False) -> Result:
    dice = run.campaign.dice()
    need = tried.need + (check.roll(dice, tried.against[1]).successes if tried.against else 0)
    rolled = check.roll(dice, tried.pool)
    grade = rolled.against(need)
    result: Result = "failure" if grade is None else "partial" if grade.partial else "success"
    record.use(run, tried.stat)
    if not quietly:
        who = "" if tried.who == run.hero else run.name_of(tried.who)
        run.emit(Checked(who, tried.stat, tried.chance, result, rolled.faces, need))
    return result
