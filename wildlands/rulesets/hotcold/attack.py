"""A `hotcold` attack with a weapon."""

from dataclasses import dataclass
from functools import lru_cache
from math import fsum
from typing import NamedTuple

from wildlands.content.catalog import Content
from wildlands.core.grammar import counted
from wildlands.core.grid.cover import GOOD
from wildlands.rulesets import marks, plans
from wildlands.rulesets.hotcold import dice, harm, interactions
from wildlands.rulesets.hotcold.definitions import HotTuning, HotWeapon
from wildlands.rulesets.hotcold.harm import Condition, HotSheet
from wildlands.rulesets.hotcold.interactions import Totals
from wildlands.rulesets.plans import HOPELESS, Estimate, TablePlan
from wildlands.sim.components import Entity
from wildlands.sim.events import Attacked
from wildlands.sim.rows import Preview, Row, percent
from wildlands.sim.ruleset import Price, Threat
from wildlands.sim.world import World

_MEDIUM_RANGE_PENALTY = 3
_FRIEND_WEIGHT = -2  # harm to a friend counts for twice as much as harm to an enemy
_LEAST_FIGHT_LEFT = 0.1


class Matchup(NamedTuple):
    """All that an attack depends on, but for where the two stand."""

    content: Content
    weapon: HotWeapon
    skill: tuple[tuple[str, int], ...]
    defence: tuple[tuple[str, int], ...]
    up: bool  # the target rolls a hot die for their defence
    victim: Condition
    area_fire: bool  # it is rolled as stymied, even against someone who would be an easy shot

    @classmethod
    def of(
        cls,
        world: World,
        actor: Entity,
        target: Entity,
        weapon: HotWeapon,
        *,
        auto: bool = False,
        area_fire: bool = False,
    ) -> "Matchup":
        """Reads it off the two fighters as they are now."""
        skill = harm.skill_terms(world, actor, "melee" if weapon.melee else "firearms")
        skill |= interactions.penalties(world, actor)
        skill["sights"] = weapon.sights
        if auto:
            skill["autofire"] = -world.content.tuning(HotTuning).autofire

        their_marks = marks.on(world, target)
        defence = harm.skill_terms(world, target, "dodge")
        defence["taunt"] = interactions.PER_LEVEL * their_marks.get("taunt", 0)
        defence["Endurance"] = world.get(target, HotSheet).endurance
        defence["armour"] = harm.armor_of(world, target)
        return cls(
            content=world.content,
            weapon=weapon,
            skill=tuple(skill.items()),
            defence=tuple(defence.items()),
            up="up" in their_marks,
            victim=harm.condition(world, target),
            area_fire=area_fire,
        )

    def totals(self, cover: int, apart: int) -> Totals:
        """Good cover adds to the defence. Partial cover and range take from the skill, and so can stymie."""
        tuning = self.content.tuning(HotTuning)
        skill = dict(self.skill)
        defence = dict(self.defence)
        if cover == GOOD:
            defence["cover"] = tuning.cover
        elif cover:
            skill["concealment"] = -tuning.concealment
        short, medium, _ = self.weapon.range
        if apart > short:
            penalty = _MEDIUM_RANGE_PENALTY if apart <= medium else tuning.long_range
            skill[f"range ({apart} tiles)"] = -penalty

        stymied = self.area_fire or sum(skill.values()) <= 0
        attack = skill | {self.weapon.name: self.weapon.damage}
        return Totals(plans.without_zeros(attack), plans.without_zeros(defence), stymied)

    def odds(self, cover: int, apart: int) -> dict[int, float]:
        """Returns the chance of each number of wounds. Whatever chance is left over is a miss."""
        totals = self.totals(cover, apart)
        return dice.wound_odds(totals.lead, stymied=totals.stymied, up=self.up)

    def estimate(self, cover: int, apart: int) -> Estimate:
        """An attack is worth the share that it takes of whatever fight the target has left."""
        if apart > self.weapon.range[-1]:
            return HOPELESS
        odds = self.odds(cover, apart)
        spent = self.victim.spent
        taken = fsum(chance * (self.victim.hit(wounds).spent - spent) for wounds, chance in odds.items())
        return Estimate(plans.total_chance(odds.values()), taken / max(_LEAST_FIGHT_LEFT, 1 - spent))


@lru_cache(maxsize=1024)
def threat(matchup: Matchup, price: Price) -> Threat:
    """Returns the matchup's estimates for every cover and distance."""
    return plans.tabulate(matchup.estimate, ranged=not matchup.weapon.melee, price=price)


@dataclass
class WeaponPlan(TablePlan):
    """One blow or one shot. Autofire and area fire have a matchup, and a roll, for each person whom they catch."""

    matchups: dict[Entity, Matchup]  # the target's comes first
    auto: bool = False

    def _estimate(self, victim: Entity) -> Estimate:
        return self.matchups[victim].estimate(*self.cover_and_distance(victim))

    def chance(self) -> float:
        """Returns the chance of hitting the main target."""
        return self._estimate(self.target).chance

    def worth(self) -> float:
        """Adds up the harm to everyone who is caught, counting harm to friends against it."""
        worths = []
        for victim in self.matchups:
            weight = 1 if self.world.hostile(self.actor, victim) else _FRIEND_WEIGHT
            worths.append(self._estimate(victim).worth * weight)
        return fsum(worths)

    def preview(self) -> Preview:
        """Shows the roll against the main target, and only the chance of hitting anyone else."""
        matchup = self.matchups[self.target]
        cover, apart = self.cover_and_distance()
        totals = matchup.totals(cover, apart)
        odds = matchup.odds(cover, apart)
        hit = self.chance()
        shock_only = odds.get(0, 0)
        wounding = {wounds: chance for wounds, chance in odds.items() if wounds}
        felled = fsum(chance for wounds, chance in odds.items() if matchup.victim.hit(wounds).is_out)
        return Preview(
            weapon=matchup.weapon.name,
            hit=hit,
            penetrate=hit - shock_only,
            put_down=min(hit, felled),
            damage={0: 1 - hit + shock_only} | wounding,
            pool_terms=totals.attack,
            need_terms=totals.defence,
            notes=self._notes(totals, odds),
            pool_label="Attack",
            need_label="Defence",
            penetrate_label="Wound",
            damage_label="Mean wounds",
        )

    def _notes(self, totals: Totals, odds: dict[int, float]) -> list[Row]:
        others = {victim: self._estimate(victim).chance for victim in self.matchups if victim != self.target}
        notes = plans.other_target_rows(self.world, self.actor, others)
        if totals.stymied:
            notes.append(Row("stymied", "cold die only", alarm=True))
        if self.matchups[self.target].up:
            notes.append(Row("they are up", "+0 to 9", alarm=True))
        for wounds, chance in odds.items():
            if wounds < harm.DEAD:
                label = counted(wounds, "wound") if wounds else "shock only"
                notes.append(Row(label, percent(chance)))
        return notes

    def resolve(self, *, reaction: bool = False) -> None:
        """Rolls against each in turn. Only the roll against the main target can be a fluke or a mishap."""
        self.world.get(self.actor, HotSheet).unready = False
        throws = [self._attack(victim) for victim in self.matchups]
        harm.try_luck(self.world, self.actor, self.target, throws[0])

    def _attack(self, victim: Entity) -> dice.Throw:
        """Rolls against one person and does the harm. Returns the attacker's dice."""
        matchup = self.matchups[victim]
        stream = self.world.dice("combat")
        totals = matchup.totals(*self.cover_and_distance(victim))
        throw = dice.throw(stream, hot=not totals.stymied)
        margin = totals.lead + throw.bonus
        defence_die = None
        if matchup.up:
            defence_die = dice.throw(stream, cold=False).bonus
            margin -= defence_die
        wounds = dice.wounds(margin)

        figures = {"hot": throw.hot, "cold": throw.cold, "up": defence_die, "margin": margin}
        self.world.emit(
            Attacked(
                self.actor,
                victim,
                weapon=matchup.weapon.name,
                verb=matchup.weapon.verb,
                chance=self._estimate(victim).chance,
                result="miss" if wounds is None else "hit",
                mode="auto" if self.auto else "single",
                reckoning=tuple((name, figure) for name, figure in figures.items() if figure is not None),
            )
        )
        if wounds is not None:
            harm.suffer(self.world, victim, wounds)
        return throw
