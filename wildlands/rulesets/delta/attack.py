"""One `delta` attack, on one target or, with a heavy weapon, on up to three."""

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from math import fsum, isinf
from typing import NamedTuple

from wildlands.content.catalog import Content
from wildlands.core.grid.cover import GOOD
from wildlands.rulesets import marks, plans
from wildlands.rulesets.delta import dice, solver
from wildlands.rulesets.delta.definitions import DeltaArmor, DeltaTuning, DeltaWeapon
from wildlands.rulesets.delta.dice import Bolt, Die, Screen, Volley
from wildlands.rulesets.delta.sheet import PRIMARY, DeltaSheet, in_hand, screen_of
from wildlands.rulesets.plans import HOPELESS, Estimate, TablePlan
from wildlands.rulesets.tabletop import ONE_ACTION
from wildlands.sim.components import Entity
from wildlands.sim.events import Attacked, Befell, Hurt
from wildlands.sim.rows import Preview, Row, percent
from wildlands.sim.ruleset import Threat
from wildlands.sim.systems import dying
from wildlands.sim.world import World

_SHIELD_WORTH = 0.3  # of taking a whole shield down, which helps whoever fires next


def range_refusal(content: Content, weapon: DeltaWeapon, apart: int) -> str | None:
    """Returns the reason that a weapon cannot be used at this distance, or None if it can."""
    short_range = content.tuning(DeltaTuning).short_range
    if weapon.melee:
        return "Out of reach: a blow needs the next tile." if apart > 1 else None
    if weapon.range == "short":
        return plans.range_refusal(apart, weapon.name, short_range)
    if weapon.range == "long only" and apart <= short_range:
        return f"Too near: the {weapon.name} cannot focus within {short_range} tiles."
    return None


class Matchup(NamedTuple):
    """All that an attack depends on, but for where the two stand."""

    content: Content
    weapon: DeltaWeapon
    dual: bool
    gap: int  # the attacker's skill less the target's evasion
    edge: int  # 1 if the attacker has an advantage
    evasion: Die
    screen: Screen
    charge: int
    health: int
    most_health: int

    @classmethod
    def of(cls, world: World, actor: Entity, target: Entity, weapon: DeltaWeapon) -> "Matchup":
        """Reads it off the two fighters as they are now."""
        sheet = world.get(actor, DeltaSheet)
        victim = world.get(target, DeltaSheet)
        their_marks = marks.on(world, target)
        screen = screen_of(world, target)
        if "deflecting" in their_marks and not weapon.melee:
            screen = screen._replace(protection=screen.protection + their_marks["deflecting"])
        has_advantage = "marked" in their_marks or "foresight" in marks.on(world, actor)
        evasion_edge = -1 if in_hand(world, target).unwieldy else 0
        return cls(
            content=world.content,
            weapon=weapon,
            dual=sheet.dual and weapon.id == sheet.weapons[PRIMARY],
            gap=sheet.skill - victim.evasion,
            edge=1 if has_advantage else 0,
            evasion=Die(world.content[DeltaArmor][victim.armor].evasion, evasion_edge),
            screen=screen,
            charge=victim.charge,
            health=victim.health,
            most_health=victim.most_health,
        )

    def volley(self, cover: int, apart: int) -> Volley:
        """Returns the roll. Good cover helps the evasion die, brush lowers the bonus, and range hinders the attack."""
        tuning = self.content.tuning(DeltaTuning)
        bonus = dice.bonus(self.gap)
        evasion = self.evasion
        if cover == GOOD:
            evasion = evasion._replace(edge=evasion.edge + 1)
        elif cover:
            bonus -= tuning.brush
        edge = self.edge
        if self.weapon.range == "normal" and apart > tuning.normal_range:
            edge -= 1
        return self.weapon.volley(bonus, evasion, dual=self.dual, edge=edge)

    def estimate(self, cover: int, apart: int) -> Estimate:
        """Outside the weapon's range there is no chance at all."""
        if range_refusal(self.content, self.weapon, apart):
            return HOPELESS
        volley = self.volley(cover, apart)
        return _estimate(volley, self.weapon.bolt, self.screen, self.charge, self.health, self.most_health)


@lru_cache(maxsize=8192)
def _estimate(volley: Volley, bolt: Bolt, screen: Screen, charge: int, health: int, most_health: int) -> Estimate:
    """An attack is worth its share of a knock-out, or what it does to the shield if that is more."""
    odds = dice.hit_odds(volley)
    turns_alone = solver.turns(volley, bolt, screen, most_health).item(health, charge)
    share_of_knock_out = 1 / max(1, turns_alone)

    weighted_charges = []
    for hits, chance in odds.items():
        _, charge_left = dice.strike(hits, bolt, screen.protection, charge)
        weighted_charges.append(chance * charge_left)
    drained = charge - fsum(weighted_charges)
    worth_of_draining = _SHIELD_WORTH * drained / max(1, screen.size)

    hit = plans.total_chance(chance for hits, chance in odds.items() if hits)
    return Estimate(hit, max(share_of_knock_out, worth_of_draining))


@lru_cache(maxsize=1024)
def threat(matchups: tuple[Matchup, ...]) -> Threat:
    """Returns the estimates for every cover and distance, each with whichever weapon is better there."""

    def best_estimate(cover: int, apart: int) -> Estimate:
        estimates = [matchup.estimate(cover, apart) for matchup in matchups]
        return max(estimates, key=lambda estimate: estimate.worth)

    has_gun = any(not matchup.weapon.melee for matchup in matchups)
    return plans.tabulate(best_estimate, ranged=has_gun, price=ONE_ACTION)


@dataclass
class DeltaPlan(TablePlan):
    """One attack with a weapon, which has a matchup and a roll for each of its targets."""

    matchups: dict[Entity, Matchup]  # the main target's comes first
    held: int  # the weapon that it leaves in hand

    def _estimate(self, victim: Entity) -> Estimate:
        return self.matchups[victim].estimate(*self.cover_and_distance(victim))

    def _volley(self, victim: Entity) -> Volley:
        return self.matchups[victim].volley(*self.cover_and_distance(victim))

    def chance(self) -> float:
        """Returns the chance of at least one hit on the main target."""
        return self._estimate(self.target).chance

    def worth(self) -> float:
        """Adds up what it is worth against each target."""
        return fsum(self._estimate(victim).worth for victim in self.matchups)

    def preview(self) -> Preview:
        """Shows the roll against the main target, and only the chance of hitting the others."""
        matchup = self.matchups[self.target]
        volley = self._volley(self.target)
        bolt = matchup.weapon.bolt
        damage: dict[int, float] = defaultdict(float, {0: 0.0})
        shield_falls = 0.0
        for hits, chance in dice.hit_odds(volley).items():
            lost, charge_left = dice.strike(hits, bolt, matchup.screen.protection, matchup.charge)
            damage[lost] += chance
            if not charge_left:
                shield_falls += chance

        hit = self.chance()
        skill_bonus = dice.bonus(matchup.gap)
        bonuses = {f"skill gap of {matchup.gap}": skill_bonus, "brush": volley.bonus - skill_bonus}
        by_armor, by_shield = bolt.stopped_by(matchup.screen.protection, matchup.charge)
        return Preview(
            weapon=matchup.weapon.name,
            hit=hit,
            penetrate=min(hit, fsum(chance for lost, chance in damage.items() if lost)),
            put_down=min(hit, fsum(chance for lost, chance in damage.items() if lost >= matchup.health)),
            damage=dict(sorted(damage.items())),
            pool_terms=plans.without_zeros(bonuses),
            need_terms=plans.without_zeros({"shield": by_shield, "protection": by_armor}),
            notes=self._notes(matchup, volley, shield_falls),
            pool_label="Bonus",
            need_label="Off the first hit",
            penetrate_label="Hurt",
        )

    def _notes(self, matchup: Matchup, volley: Volley, shield_falls: float) -> list[Row]:
        bolt = matchup.weapon.bolt
        others = {victim: self._estimate(victim).chance for victim in self.matchups if victim != self.target}
        notes = plans.other_target_rows(self.world, self.actor, others)
        notes.append(Row("you roll", str(volley.die)))
        notes.append(Row("less their", str(volley.evasion)))
        notes.append(Row("mean hits", f"{dice.mean_hits(volley):.1f} x {bolt.damage}"))
        if matchup.charge:
            notes.append(Row("shield goes down", percent(min(1.0, shield_falls))))
        turns = solver.turns(volley, bolt, matchup.screen, matchup.most_health).item(matchup.health, matchup.charge)
        if isinf(turns):
            notes.append(Row("turns, alone", "endless", alarm=True))
        else:
            notes.append(Row("turns, alone", f"{turns:.1f}"))
        return notes

    def resolve(self, *, reaction: bool = False) -> None:
        """Takes the weapon in hand, and rolls against each target in turn."""
        world = self.world
        stream = world.dice("combat")
        world.get(self.actor, DeltaSheet).held = self.held
        for victim, matchup in self.matchups.items():
            volley = self._volley(victim)
            roll = volley.die.roll(stream)
            evasion = volley.evasion.roll(stream)
            hits = volley.hits(roll, evasion)
            world.emit(
                Attacked(
                    self.actor,
                    victim,
                    weapon=matchup.weapon.name,
                    verb=matchup.weapon.verb,
                    chance=self._estimate(victim).chance,
                    result="hit" if hits else "miss",
                    reckoning=(("roll", roll), ("bonus", volley.bonus), ("evasion", evasion), ("hits", hits)),
                )
            )
            if hits:
                self._land(victim, hits)

    def _land(self, victim: Entity, hits: int) -> None:
        world = self.world
        matchup = self.matchups[victim]
        sheet = world.get(victim, DeltaSheet)
        lost, charge_left = dice.strike(hits, matchup.weapon.bolt, matchup.screen.protection, matchup.charge)
        drained = matchup.charge - charge_left
        sheet.charge = charge_left
        sheet.health = max(0, sheet.health - lost)
        if lost or not drained:  # a hit that only drains the shield is told as that alone
            world.emit(Hurt(victim, None, lost))

        if not sheet.health and sheet.drone:
            dying.die(world, victim)
        elif not sheet.health:
            dying.fall(world, victim)
        elif drained:
            loss = f"{drained} from the shield" if charge_left else "the shield"
            world.emit(Befell(victim, "lose", loss))
        if matchup.weapon.nature == "ion":
            marks.lay(world, self.actor, victim, "jammed")
