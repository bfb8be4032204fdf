"""One STEN attack, from its odds to its roll."""

from dataclasses import dataclass

from wildlands.content.gear import Ammo, Armor, Weapon
from wildlands.grid.points import distance
from wildlands.rules import check, odds, stats
from wildlands.rules.body import HEAD, PARTS
from wildlands.rules.check import GRADES, Grade, Pool
from wildlands.rules.impact import impact, shot_odds
from wildlands.rulesets.sten import estimates, needs, wounds
from wildlands.rulesets.sten.arms import Arms, firearm, hand_weapon
from wildlands.rulesets.sten.needs import Trial
from wildlands.rulesets.sten.sheet import Sheet, armor_on
from wildlands.rulesets.sten.tuning import StenTuning
from wildlands.sim import kit as kits
from wildlands.sim.commands import Shoot, Strike
from wildlands.sim.components import Actor, Entity, Item, Kit
from wildlands.sim.events import Attacked, Result
from wildlands.sim.rows import Preview, Row, Terms, percent
from wildlands.sim.ruleset import Price, Refused
from wildlands.sim.systems import detection
from wildlands.sim.world import World


@dataclass(slots=True)
class StenPlan:
    world: World
    actor: Entity
    target: Entity
    arms: Arms
    gun: Item | None
    part: int
    pool_terms: Terms
    need_terms: Terms
    trial: Trial
    price: Price
    noise: int
    defence_stat: str = "counter"

    def worth(self) -> float:
        worths = estimates.worths(self.world, self.target, self.arms.force, self.part)
        return sum(map(float.__mul__, self.trial.graded(), worths))

    def preview(self) -> Preview:
        world, graded, head = self.world, self.trial.graded(), self.part == HEAD
        armor = armor_on(world, self.target, self.part)
        protection = armor[1] if armor else None
        shot = shot_odds(graded, self.arms.force, protection, head=head)
        felled = 0.0
        for grade, chance in zip(GRADES, graded, strict=True):
            damage = [0] * len(PARTS)
            damage[self.part] = impact(self.arms.force, grade, protection, head=head).damage
            felled += chance * wounds.fall_chance(world, self.target, damage)
        notes = self._notes()
        if armor:
            notes.append(Row(world.content[Armor][armor[0].id].name, f"PT {armor[1].pt} DA {armor[1].da}"))
        if felled and world.get(self.target, Sheet).edge:
            notes.append(Row("costs them Edge", percent(felled)))
            felled = 0.0
        return Preview(
            self.arms.weapon.name,
            shot.hit,
            shot.penetrate,
            min(felled, shot.hit),
            shot.damage,
            self.pool_terms,
            self.need_terms,
            notes,
        )

    def _notes(self) -> list[Row]:
        trial = self.trial
        notes = [Row("mastery dice", str(trial.pool.mastery))] if trial.pool.mastery else []
        if trial.defence:
            notes.append(Row(f"+ their {stats.title(self.defence_stat)}", f"{trial.defence.dice} dice"))
        if trial.grip:
            notes.append(Row("gun knocked aside", percent(1 - odds.opposed(*trial.grip)), alarm=True))
        if trial.cover_stops:
            notes.append(Row("cover stops", percent(trial.cover_stops), alarm=True))
        if trial.lands < 1:
            notes.append(Row("they duck", percent(1 - trial.lands), alarm=True))
        return [*notes, Row("force", "PL {} DL {}".format(*self.arms.force))]

    def resolve(self) -> None:
        if self.gun:
            self.gun.rounds.pop()
        result, grade, faces, need = self._roll()
        verb = None if self.gun else self.arms.weapon.verb
        chance = min(1.0, sum(self.trial.graded()))
        self.world.emit(Attacked(self.actor, self.target, self.arms.weapon.name, verb, chance, result, faces, need))
        if grade:
            wounds.suffer(self.world, self.target, [wounds.Hit(self.part, self.arms.force, grade)])

    def _roll(self) -> tuple[Result, Grade | None, tuple[int, ...], int]:
        dice, trial = self.world.dice("combat"), self.trial
        if trial.grip and not check.opposed(dice, *trial.grip):
            return "spoiled", None, (), 0
        need = trial.need + (check.roll(dice, trial.defence).successes if trial.defence else 0)
        need = min(need, trial.most_need or need)
        roll = check.roll(dice, trial.pool)
        grade = roll.against(need)
        result: Result = "miss"
        if grade:
            result = "cover" if dice.chance(trial.cover_stops) else "hit" if dice.chance(trial.lands) else "ducked"
        return result, grade if result == "hit" else None, roll.faces, need


def plan_shot(world: World, actor: Entity, command: Shoot) -> StenPlan:
    content, target, part = world.content, command.target, PARTS.index(command.part)
    tuning = content.tuning(StenTuning)
    gun = kits.wielded(world.get(actor, Kit))
    if gun is None or not (weapon := content[Weapon][gun.id]).caliber:
        raise Refused("You have no gun in hand.")
    if not gun.rounds:
        raise Refused(f"The {weapon.name} is empty.")
    if not 0 <= command.aim <= tuning.most_aim:
        raise Refused(f"You can aim {tuning.most_aim} times at most.")
    if part == HEAD and not command.aim:
        raise Refused("A shot at the head must be aimed.")
    arms = firearm(world, actor, weapon, content[Ammo][gun.rounds[-1]])
    assert arms.ranges
    here, there, stance = world.where(actor), world.where(target), world.get(target, Actor).stance
    apart, cover = distance(here, there), world.terrain.cover(there, here)
    sidearm = weapon.stat == "sidearms"
    need_terms = needs.shot_need(tuning, arms.ranges, sidearm, arms.mastery, apart, cover, stance, part)
    if need_terms is None:
        raise Refused(f"Out of range: {apart} tiles, and the {weapon.name} carries {arms.ranges.limit}.")
    pool_terms = needs.shot_pool(world, arms, target, command.aim)
    trial = Trial(
        Pool(sum(pool_terms.values()), arms.mastery),
        sum(need_terms.values()),
        cover_stops=needs.cover_stops(tuning, apart, cover, stance),
        lands=_lands(world, target, part),
    )
    if apart <= 1:
        trial = needs.at_arms_length(world, actor, target, arms, trial)
    price = Price(arms.ap + command.aim * tuning.ap.aim)
    return StenPlan(world, actor, target, arms, gun, part, pool_terms, need_terms, trial, price, tuning.shot_noise)


def plan_blow(world: World, actor: Entity, command: Strike) -> StenPlan:
    tuning, target, part = world.content.tuning(StenTuning), command.target, PARTS.index(command.part)
    arms = hand_weapon(world, actor)
    pool_terms = needs.blow_pool(world, actor, arms)
    need_terms = {"a blow": 1} | ({"called blow": extra} if (extra := needs.called(tuning, part)) else {})
    stat, defence = needs.melee_defence(world, target) or ("counter", None)
    pool = Pool(sum(pool_terms.values()), arms.mastery)
    trial = Trial(pool, sum(need_terms.values()), defence, most_need=None, lands=_lands(world, target, part))
    price, noise = Price(arms.ap), tuning.melee_noise
    return StenPlan(world, actor, target, arms, None, part, pool_terms, need_terms, trial, price, noise, stat)


def _lands(world: World, target: Entity, part: int) -> float:
    return world.content.tuning(StenTuning).head_lands if part == HEAD and detection.is_aware(world, target) else 1
