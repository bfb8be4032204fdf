"""The rounds meant for one target: their exact odds, and their roll."""

from collections import defaultdict
from collections.abc import Iterator
from math import fsum
from typing import NamedTuple

from wildlands.combat.ranged.to_hit import ToHit
from wildlands.combat.ranged.weapon_stats import Defences, defences_of
from wildlands.combat.tuning import StenTuning
from wildlands.combat.wounds import damage as wounds
from wildlands.combat.wounds.damage import Hit
from wildlands.content.catalog import Content
from wildlands.core import check, volley
from wildlands.core.body import HEAD, PARTS, TORSO
from wildlands.core.check import GRADES, MAX_NEED, Grade
from wildlands.core.dice import Dice
from wildlands.core.impact import Force, impact
from wildlands.core.volley import Landing, Round, Spread
from wildlands.sim.components import Entity
from wildlands.sim.events import Result
from wildlands.sim.world import World

MOST_HITS = 5  # from one attack on one target


class Load(NamedTuple):
    force: Force
    lingers: bool = False


class Forecast(NamedTuple):
    penetrate: float
    felled: float  # Edge aside
    damage: Spread


class Rolled(NamedTuple):
    result: Result
    hits: list[Hit]
    faces: tuple[int, ...]  # of the first roll that hit, or else of the last
    need: int
    misses: list[Load]  # the rounds that fly on


class Salvo(NamedTuple):
    target: Entity
    trial: ToHit
    loads: tuple[Load, ...]  # one for each round fired
    part: int | None  # where the first hit lands; None is anywhere
    roll_each: bool = False  # full auto; otherwise one roll settles them all
    pellets: int = 1

    def chance(self) -> float:
        """Of at least one hit, once the attack is under way."""
        return 1 - (1 - min(1.0, fsum(self.trial.graded()))) ** (len(self.loads) if self.roll_each else 1)

    def landed(self, count: int) -> tuple[Load, ...]:
        """What strikes home when this many of the rounds land."""
        return tuple(load for load in self.loads[:count] for _ in range(self.pellets))[:MOST_HITS]

    def _grade(self, index: int, grade: Grade) -> Grade:
        """Only the first round can be critical."""
        return Grade(grade.quality, 1 if index else grade.critical)

    def cases(self, content: Content, target: Defences) -> Iterator[tuple[float, tuple[Round, ...]]]:
        """The ways it can go, each a chance and rounds that are independent of one another."""
        graded = list(zip(GRADES, self.trial.graded(), strict=True))

        def ways(index: int, load: Load, chances: list[tuple[Grade, float]]) -> Round:
            grades = [(self._grade(index, grade), chance) for grade, chance in chances]
            return landings(content, target, load.force, None if index else self.part, grades)

        if self.roll_each:
            yield 1.0, tuple(ways(index, load, graded) for index, load in enumerate(self.loads))
            return
        for grade, chance in graded:
            for count, share in volley.landing_odds(len(self.loads)).items():
                yield chance * share, tuple(ways(n, load, [(grade, 1.0)]) for n, load in enumerate(self.landed(count)))

    def forecast(self, world: World, gets_off: float) -> Forecast:
        cases = self.cases(world.content, defences_of(world, self.target))
        return forecast(world, self.target, [(gets_off * chance, rounds) for chance, rounds in cases if chance > 0])

    def roll(self, content: Content, dice: Dice) -> Rolled:
        rolls = [self._roll_once(dice) for _ in (self.loads if self.roll_each else [None])]
        result, grade, faces, need = next((roll for roll in rolls if roll[1]), rolls[-1])
        if self.roll_each:
            landed = [
                (n, load, roll[1]) for n, (load, roll) in enumerate(zip(self.loads, rolls, strict=True)) if roll[1]
            ]
            misses = [load for load, roll in zip(self.loads, rolls, strict=True) if roll[0] in ("miss", "ducked")]
        else:
            fired = len(self.loads)
            count = 0 if not grade else 1 if fired == 1 else volley.rounds_landing(fired, dice.total(2, 6))
            landed = [(n, load, grade) for n, load in enumerate(self.landed(count)) if grade]
            misses = list(self.loads[count:]) if result != "cover" else []
        hits = [
            Hit(
                random_part(content, dice) if n or self.part is None else self.part,
                load.force,
                self._grade(n, got),
                load.lingers,
            )
            for n, load, got in landed
        ]
        return Rolled(result, hits, faces, need, misses)

    def _roll_once(self, dice: Dice) -> tuple[Result, Grade | None, tuple[int, ...], int]:
        trial = self.trial
        need = trial.need + (check.roll(dice, trial.defence).successes if trial.defence else 0)
        need = min(need, MAX_NEED)
        roll = trial.roll(dice)
        grade = roll.against(need)
        result: Result = "miss"
        if grade:
            result = "cover" if dice.chance(trial.cover_stops) else "hit" if dice.chance(trial.lands) else "ducked"
        return result, grade if result == "hit" else None, roll.faces, need


def random_part(content: Content, dice: Dice) -> int:
    return dice.weighted(dict(enumerate(content.tuning(StenTuning).part_weights)))


def part_shares(content: Content, part: int | None) -> dict[int, float]:
    weights = content.tuning(StenTuning).part_weights
    return {index: weight / fsum(weights) for index, weight in enumerate(weights)} if part is None else {part: 1.0}


def landings(
    content: Content, target: Defences, force: Force, part: int | None, grades: list[tuple[Grade, float]]
) -> Round:
    chances: dict[tuple[int, int, bool], float] = defaultdict(float)
    for index, share in part_shares(content, part).items():
        for grade, chance in grades:
            result = impact(force, grade, target.protection[index], head=index == HEAD)
            chances[index, result.damage, result.penetrated] += share * chance
    return tuple(Landing(chance, *how) for how, chance in chances.items() if chance > 0)


def forecast(world: World, target: Entity, cases: list[tuple[float, tuple[Round, ...]]]) -> Forecast:
    hp, penetrate = defences_of(world, target).hp, 0.0
    damage: Spread = defaultdict(float, {0: max(0.0, 1 - fsum(chance for chance, _ in cases))})
    vital: dict[tuple[int, int], float] = defaultdict(float)
    for chance, rounds in cases:
        penetrate += chance * volley.any_penetrates(rounds)
        for amount, share in volley.total_damage(rounds).items():
            damage[amount] += chance * share
        for pair, share in volley.vital_damage(rounds, hp).items():
            vital[pair] += chance * share
    felled = 0.0
    for (to_head, to_torso), chance in vital.items():
        harm = {HEAD: to_head, TORSO: to_torso}
        felled += chance * wounds.fall_chance(world, target, [harm.get(part, 0) for part in range(len(PARTS))])
    return Forecast(penetrate, felled, dict(sorted(damage.items())))


_WILD_GRADES = [(Grade(quality), 0.25) for quality in range(1, 5)]


def apply_unaimed_hits(world: World, victim: Entity, loads: list[Load]) -> None:
    """Hits that nobody aimed, from strays and blasts: anywhere, of quality 1 to 4, and never critical."""
    dice = world.dice("combat")
    hits = [Hit(random_part(world.content, dice), force, Grade(dice.d(4)), lingers) for force, lingers in loads]
    wounds.suffer(world, victim, hits)


def pepper_forecast(world: World, victim: Entity, loads: list[Load]) -> Forecast:
    rounds = tuple(
        landings(world.content, defences_of(world, victim), load.force, None, _WILD_GRADES) for load in loads
    )
    return forecast(world, victim, [(1.0, rounds)])
