"""The rounds meant for one target: their exact odds, and their roll."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from math import fsum
from typing import NamedTuple

from wildlands.combat.defences import Defences, defences_of
from wildlands.combat.ranged.to_hit import ToHit
from wildlands.combat.tuning import StenTuning
from wildlands.combat.wounds import damage
from wildlands.combat.wounds.damage import Hit
from wildlands.content.catalog import Content
from wildlands.core import check, volley
from wildlands.core.body import HEAD, PARTS, TORSO, after
from wildlands.core.check import GRADES, MAX_NEED, Grade
from wildlands.core.dice import Dice
from wildlands.core.impact import Force, impact
from wildlands.core.volley import Landing, Round, Spread
from wildlands.sim.components import Entity
from wildlands.sim.events import Result
from wildlands.sim.world import World

MOST_HITS = 5  # from one attack on one target

FallChance = Callable[[Sequence[int]], float]  # for someone who is left with this HP
GradeChances = Sequence[tuple[Grade, float]]
Case = tuple[float, tuple[Round, ...]]  # a chance, and rounds that are then independent of one another
_UNAIMED_GRADES: GradeChances = [(Grade(quality), 0.25) for quality in range(1, 5)]


class Load(NamedTuple):
    """One round or fragment in flight. If it `lingers`, dressings cannot mend its wound."""

    force: Force
    lingers: bool = False
    wrecks: int = 1

    @property
    def wear(self) -> int:
        """What it takes from a door, a crate or the like."""
        return self.force.dl * self.wrecks


class Forecast(NamedTuple):
    """The exact odds of some rounds against one target."""

    penetrate: float
    felled: float  # Edge aside
    damage: Spread


class Rolled(NamedTuple):
    """What came of a salvo. No harm has been done yet."""

    result: Result
    hits: list[Hit]
    faces: tuple[int, ...]  # of the first roll that hit, or else of the last
    need: int
    misses: list[Load]  # the rounds that fly on
    stopped: Sequence[Load] = ()  # by cover


class _Attempt(NamedTuple):
    """One roll to hit."""

    result: Result
    grade: Grade | None  # None unless it hit
    faces: tuple[int, ...]
    need: int


class Salvo(NamedTuple):
    """The rounds of one attack that are meant for one target."""

    target: Entity
    to_hit: ToHit
    loads: tuple[Load, ...]  # one for each round fired
    part: int | None  # where the first hit lands; None is anywhere
    roll_each: bool = False  # full auto; otherwise one roll settles them all
    pellets: int = 1

    def chance(self) -> float:
        """The chance of at least one hit, once the attack is under way."""
        one_roll = min(1.0, fsum(self.to_hit.graded()))
        rolls = len(self.loads) if self.roll_each else 1
        return 1 - (1 - one_roll) ** rolls

    def roll(self, content: Content, dice: Dice) -> Rolled:
        """Rolls to hit, and then for how many rounds land and where."""
        if self.roll_each:
            return self._roll_each_round(content, dice)
        attempt = self._attempt(dice)
        fired = len(self.loads)
        landed = 0
        hits = []
        if attempt.grade:
            landed = 1 if fired == 1 else volley.rounds_landing(fired, dice.total(2, 6))
            for index, load in enumerate(self._striking(landed)):
                hits.append(self._hit(content, dice, index, load, attempt.grade))
        if attempt.result == "cover":
            return Rolled(attempt.result, hits, attempt.faces, attempt.need, misses=[], stopped=self.loads)
        return Rolled(attempt.result, hits, attempt.faces, attempt.need, misses=list(self.loads[landed:]))

    def _roll_each_round(self, content: Content, dice: Dice) -> Rolled:
        attempts = [self._attempt(dice) for _ in self.loads]
        hits = []
        misses = []
        stopped = []
        for index, (load, attempt) in enumerate(zip(self.loads, attempts, strict=True)):
            if attempt.grade:
                hits.append(self._hit(content, dice, index, load, attempt.grade))
            elif attempt.result == "cover":
                stopped.append(load)
            else:
                misses.append(load)
        shown = next((attempt for attempt in attempts if attempt.grade), attempts[-1])
        return Rolled(shown.result, hits, shown.faces, shown.need, misses, stopped)

    def _attempt(self, dice: Dice) -> _Attempt:
        need = self.to_hit.need
        if self.to_hit.defence:
            need += check.roll(dice, self.to_hit.defence).successes
        need = min(need, MAX_NEED)
        roll = self.to_hit.roll(dice)
        grade = roll.against(need)
        if grade is None:
            return _Attempt("miss", None, roll.faces, need)
        if self.to_hit.steady < 1 and not dice.chance(self.to_hit.steady):
            return _Attempt("wild", None, roll.faces, need)
        if dice.chance(self.to_hit.cover_stops):
            return _Attempt("cover", None, roll.faces, need)
        if not dice.chance(self.to_hit.lands):
            return _Attempt("ducked", None, roll.faces, need)
        return _Attempt("hit", grade, roll.faces, need)

    def _hit(self, content: Content, dice: Dice, index: int, load: Load, grade: Grade) -> Hit:
        part = self._part(index)
        if part is None:
            part = random_part(content, dice)
        return Hit(part, load.force, self._grade(index, grade), load.lingers, wrecks=load.wrecks)

    def _striking(self, landed: int) -> list[Load]:
        """What strikes home when this many of the rounds land. Each pellet is a hit of its own."""
        striking = [load for load in self.loads[:landed] for _ in range(self.pellets)]
        return striking[:MOST_HITS]

    def _part(self, index: int) -> int | None:
        """Only the first round goes where it was aimed."""
        return self.part if index == 0 else None

    def _grade(self, index: int, grade: Grade) -> Grade:
        """Only the first round can be critical."""
        return grade if index == 0 else Grade(grade.quality)

    def forecast(self, world: World, gets_off: float, afterwards: FallChance | None = None) -> Forecast:
        """The exact odds of what `roll` does, if the attack gets under way with the chance `gets_off`.

        `afterwards` is for a hit whose effects may fell someone whom its damage has left standing.
        """
        cases = self._cases(world.content, defences_of(world, self.target))
        possible = [(gets_off * chance, rounds) for chance, rounds in cases if chance > 0]
        # Only full auto has cases in which every round misses.
        missed = gets_off * (1 - self.chance()) if self.roll_each else 0.0
        return _forecast(world, self.target, possible, afterwards, missed)

    def _cases(self, content: Content, target: Defences) -> Iterator[Case]:
        def as_rounds(loads: Sequence[Load], chances: GradeChances) -> tuple[Round, ...]:
            rounds = []
            for index, load in enumerate(loads):
                grades = [(self._grade(index, grade), chance) for grade, chance in chances]
                rounds.append(_landings(content, target, load.force, self._part(index), grades))
            return tuple(rounds)

        graded = list(zip(GRADES, self.to_hit.graded(), strict=True))
        if self.roll_each:
            yield 1.0, as_rounds(self.loads, graded)
            return
        # The rounds share one roll, so they are independent only once its grade and their number are fixed.
        for grade, chance in graded:
            for landed, share in volley.landing_odds(len(self.loads)).items():
                yield chance * share, as_rounds(self._striking(landed), [(grade, 1.0)])


def random_part(content: Content, dice: Dice) -> int:
    """Draws the body part that an unaimed hit strikes."""
    return dice.weighted(dict(enumerate(content.tuning(StenTuning).part_weights)))


def part_shares(content: Content, part: int | None) -> dict[int, float]:
    """The chance that each body part is struck by a hit on `part`, where None is anywhere."""
    if part is not None:
        return {part: 1.0}
    weights = content.tuning(StenTuning).part_weights
    return {index: weight / fsum(weights) for index, weight in enumerate(weights)}


def _landings(content: Content, target: Defences, force: Force, part: int | None, grades: GradeChances) -> Round:
    """Every way that one round can land."""
    chances: dict[tuple[int, int, bool], float] = defaultdict(float)
    for struck, share in part_shares(content, part).items():
        for grade, chance in grades:
            result = impact(force, grade, target.protection[struck], head=struck == HEAD)
            chances[struck, result.damage, result.penetrated] += share * chance
    return tuple(Landing(chance, *outcome) for outcome, chance in chances.items() if chance > 0)


def _forecast(
    world: World, target: Entity, cases: list[Case], afterwards: FallChance | None = None, missed: float = 0.0
) -> Forecast:
    hp = defences_of(world, target).hp
    penetrate = 0.0
    total: Spread = defaultdict(float)
    total[0] = max(0.0, 1 - fsum(chance for chance, _ in cases))
    vital: dict[tuple[int, int], float] = defaultdict(float)
    for chance, rounds in cases:
        penetrate += chance * volley.any_penetrates(rounds)
        for amount, share in volley.total_damage(rounds).items():
            total[amount] += chance * share
        for head_and_torso, share in volley.vital_damage(rounds, hp).items():
            vital[head_and_torso] += chance * share

    vital[0, 0] -= missed
    felled = 0.0
    for (to_head, to_torso), chance in vital.items():
        harm = [0] * len(PARTS)
        harm[HEAD] = to_head
        harm[TORSO] = to_torso
        falls = damage.fall_chance(world, target, harm)
        if afterwards and falls < 1:
            falls += (1 - falls) * afterwards(after(hp, harm))
        felled += chance * falls
    return Forecast(penetrate, felled, dict(sorted(total.items())))


def apply_unaimed_hits(world: World, victim: Entity, loads: list[Load]) -> None:
    """Does the harm of strays and blasts. Each hit lands anywhere, with a quality of 1 to 4, and is never critical."""
    dice = world.dice("combat")
    hits = []
    for load in loads:
        part = random_part(world.content, dice)
        hits.append(Hit(part, load.force, Grade(quality=dice.d(4)), load.lingers))
    damage.suffer(world, victim, hits)


def forecast_unaimed_hits(world: World, victim: Entity, loads: list[Load]) -> Forecast:
    """The exact odds of what `apply_unaimed_hits` does. The AI asks again for each aim, so they are kept."""
    cache = world.cache_of(victim)
    key = (forecast_unaimed_hits, *loads)
    if key not in cache:
        cache[key] = _forecast(world, victim, [(1.0, _unaimed_landings(world, victim, loads))])
    forecast: Forecast = cache[key]
    return forecast


def unaimed_hits_can_wound(world: World, victim: Entity, loads: list[Load]) -> bool:
    """Whether `apply_unaimed_hits` has any chance of doing damage."""
    return any(landing.damage for landings in _unaimed_landings(world, victim, loads) for landing in landings)


def _unaimed_landings(world: World, victim: Entity, loads: list[Load]) -> tuple[volley.Round, ...]:
    target = defences_of(world, victim)
    return tuple(_landings(world.content, target, load.force, None, _UNAIMED_GRADES) for load in loads)
