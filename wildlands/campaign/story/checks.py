"""A check outside a fight's attacks: who of the party rolls it, its exact odds, and the roll."""

from math import fsum
from typing import NamedTuple

from wildlands.campaign.events import Checked, Result
from wildlands.campaign.party import record
from wildlands.campaign.run import Run
from wildlands.combat.character import skills
from wildlands.combat.character.components import Sheet
from wildlands.core import check, odds, stats
from wildlands.core.check import GRADES, Pool
from wildlands.sim.components import Entity
from wildlands.sim.rows import Terms


class Attempt(NamedTuple):
    """A check that is ready to be rolled. The odds that are shown and the roll both come from this."""

    who: Entity
    stat: str
    terms: Terms  # where the dice of the pool come from
    pool: Pool
    need: int  # successes
    against: tuple[str, Pool] | None = None  # the name and the pool of what an opponent rolls

    @property
    def chances(self) -> dict[Result, float]:
        """The exact chance of each result."""
        if self.against:
            _, their_pool = self.against
            by_grade = odds.opposed_grades(self.pool, their_pool, self.need)
        else:
            by_grade = odds.grades(self.pool, self.need)
        passing = fsum(by_grade)
        partial = fsum(chance for grade, chance in zip(GRADES, by_grade, strict=True) if grade.partial)
        return {"success": passing - partial, "partial": partial, "failure": max(0.0, 1 - passing)}

    @property
    def chance(self) -> float:
        """The chance of anything but a failure."""
        return 1 - self.chances["failure"]


def attempt(run: Run, stat: str, need: int, extra: int = 0, against: tuple[Entity, str] | None = None) -> Attempt:
    """Readies a check for whoever of the party is best at it, with `extra` dice, `against` someone's specialisation."""
    world = run.world
    opposition = None
    if against:
        opponent, their_stat = against
        opposition = stats.title(their_stat), skills.pool(world, opponent, their_stat)

    def attempt_by(member: Entity) -> Attempt:
        terms = skills.terms(world, member, stat, {"the occasion": extra})
        pool = Pool(sum(terms.values()), world.get(member, Sheet).mastery_in(stat))
        return Attempt(member, stat, terms, pool, need, opposition)

    able = [member for member in run.party if world.is_up(member)] or [run.hero]
    return max(map(attempt_by, able), key=lambda candidate: candidate.chance)


def roll(run: Run, tried: Attempt, *, quietly: bool = False) -> Result:
    """Rolls a check, and tells of it unless it is rolled `quietly`. An opponent's successes add to the need."""
    dice = run.campaign.dice()
    need = tried.need
    if tried.against:
        _, their_pool = tried.against
        need += check.roll(dice, their_pool).successes
    rolled = check.roll(dice, tried.pool)

    grade = rolled.against(need)
    result: Result = "failure"
    if grade is not None:
        result = "partial" if grade.partial else "success"
    record.count_use(run, tried.stat)
    if not quietly:
        who = "" if tried.who == run.hero else run.name_of(tried.who)
        run.emit(Checked(who, tried.stat, tried.chance, result, rolled.faces, need))
    return result
