"""A `fringe` fighter, and one attack by one."""

from dataclasses import dataclass
from functools import lru_cache
from math import fsum
from typing import NamedTuple

from wildlands.rulesets import marks, plans
from wildlands.rulesets.fringe import dice
from wildlands.rulesets.fringe.definitions import FringeArmor, FringeWeapon
from wildlands.rulesets.plans import Estimate, TablePlan
from wildlands.rulesets.tabletop import ONE_ACTION
from wildlands.sim.components import Component, Entity
from wildlands.sim.events import Attacked, Hurt
from wildlands.sim.rows import Preview, Row, Terms
from wildlands.sim.ruleset import Threat
from wildlands.sim.systems import dying
from wildlands.sim.world import World

# The dice that each stance taken this turn adds.
_ATTACK_DICE = {"aim": 1, "dodge": -1, "all in": 1, "take cover": 0}
_DEFENCE_DICE = {"aim": 0, "dodge": 1, "all in": -1, "take cover": 1}


class FringeSheet(Component):
    """A fighter's stats, health and gear."""

    stored_as = "FringeSheet"

    attack: int
    defence: int
    health: int
    most_health: int
    weapon: str
    armor: str | None


def armor_dice(world: World, actor: Entity) -> int:
    """Returns the defence dice that a fighter's armour gives, or 0 if they have none."""
    armor = world.get(actor, FringeSheet).armor
    return world.content[FringeArmor][armor].dice if armor else 0


class Matchup(NamedTuple):
    """All that an attack depends on, but for where the two stand."""

    weapon: FringeWeapon
    attack: int
    stances: tuple[str, ...]
    armor: int
    defence: int
    their_stances: tuple[str, ...]
    health: int

    @classmethod
    def of(cls, world: World, actor: Entity, target: Entity, weapon: FringeWeapon) -> "Matchup":
        """Reads it off the two fighters as they are now."""
        victim = world.get(target, FringeSheet)
        return cls(
            weapon=weapon,
            attack=world.get(actor, FringeSheet).attack,
            stances=tuple(marks.on(world, actor)),
            armor=armor_dice(world, target),
            defence=victim.defence,
            their_stances=tuple(marks.on(world, target)),
            health=victim.health,
        )

    def pools(self, cover: int, apart: int) -> tuple[Terms, Terms]:
        """Returns the attack dice and the defence dice, each by where they come from."""
        weapon = self.weapon
        attack = {"weapon": weapon.dice}
        for stance in self.stances:
            attack[stance] = _ATTACK_DICE[stance]
        if not weapon.melee:
            bands_passed = len([end for end in weapon.bands if apart > end])
            attack[f"range ({apart} tiles)"] = weapon.range_dice[bands_passed]
            if weapon.scope:
                attack["scope"] = 1

        defence = {"armour": self.armor}
        if cover:
            defence["in cover"] = 1
        for stance in self.their_stances:
            defence[stance] = _DEFENCE_DICE[stance]
        return _never_negative(attack), _never_negative(defence)

    def odds(self, cover: int, apart: int) -> dict[int, float]:
        """Returns the chance of each amount of damage."""
        attack, defence = self.pools(cover, apart)
        return dice.damage_odds(sum(attack.values()), self.attack, sum(defence.values()), self.defence)

    def estimate(self, cover: int, apart: int) -> Estimate:
        """An attack is worth the share of the target's health that it can be expected to take."""
        odds = self.odds(cover, apart)
        health = max(1, self.health)
        hit = fsum(chance for damage, chance in odds.items() if damage)
        worth = fsum(chance * min(1, damage / health) for damage, chance in odds.items())
        return Estimate(hit, worth)


def _never_negative(pool: Terms) -> Terms:
    shortfall = max(0, -sum(pool.values()))
    return plans.without_zeros(pool | {"none at least": shortfall})


@lru_cache(maxsize=1024)
def threat(matchup: Matchup) -> Threat:
    """Returns the matchup's estimates for every cover and distance."""
    return plans.tabulate(matchup.estimate, ranged=not matchup.weapon.melee, price=ONE_ACTION)


@dataclass
class FringePlan(TablePlan):
    """One shot or blow."""

    matchup: Matchup

    def chance(self) -> float:
        """Only an attack that does damage counts as a hit."""
        return self.matchup.estimate(*self.cover_and_distance()).chance

    def worth(self) -> float:
        """Returns the share of the target's health that it can be expected to take."""
        return self.matchup.estimate(*self.cover_and_distance()).worth

    def preview(self) -> Preview:
        """Shows both pools, and the stat that each is rolled under."""
        matchup = self.matchup
        cover, apart = self.cover_and_distance()
        odds = matchup.odds(cover, apart)
        attack, defence = matchup.pools(cover, apart)
        hit = self.chance()
        return Preview(
            weapon=matchup.weapon.name,
            hit=hit,
            penetrate=hit,
            put_down=fsum(chance for damage, chance in odds.items() if damage >= matchup.health),
            damage=odds,
            pool_terms=attack,
            need_terms=defence,
            notes=[Row("a die hits under", str(matchup.attack)), Row("and saves under", str(matchup.defence))],
            need_label="Defence",
        )

    def resolve(self, *, reaction: bool = False) -> None:
        """Rolls the attack dice and then the saves, and takes the difference off the target's health."""
        matchup = self.matchup
        attack, defence = matchup.pools(*self.cover_and_distance())
        attack_faces = self._roll(attack)
        save_faces = self._roll(defence)
        damage = dice.damage(attack_faces, matchup.attack, save_faces, matchup.defence)
        hits = dice.successes(attack_faces, matchup.attack)
        saves = dice.successes(save_faces, matchup.defence)
        self.world.emit(
            Attacked(
                self.actor,
                self.target,
                weapon=matchup.weapon.name,
                verb=matchup.weapon.verb,
                chance=self.chance(),
                result="hit" if damage else "miss",
                reckoning=(("hits", hits), ("saves", saves)),
            )
        )
        if damage:
            _suffer(self.world, self.target, damage)

    def _roll(self, pool: Terms) -> list[int]:
        stream = self.world.dice("combat")
        return [stream.d(dice.SIDES) for _ in range(sum(pool.values()))]


def _suffer(world: World, victim: Entity, damage: int) -> None:
    sheet = world.get(victim, FringeSheet)
    sheet.health = max(0, sheet.health - damage)
    world.emit(Hurt(victim, None, damage))
    if not sheet.health:
        dying.die(world, victim)
