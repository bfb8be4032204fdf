"""A `fringe` fighter, and one attack by one."""

from dataclasses import dataclass
from functools import lru_cache
from math import fsum
from typing import NamedTuple

from wildlands.rulesets import tabletop
from wildlands.rulesets.fringe import dice
from wildlands.rulesets.fringe.definitions import FringeArmor, FringeWeapon
from wildlands.sim.components import Component, Entity
from wildlands.sim.events import Attacked, Hurt, Result
from wildlands.sim.rows import Preview, Row, Terms
from wildlands.sim.ruleset import Price, Threat
from wildlands.sim.systems import dying
from wildlands.sim.world import World

# What each stance taken this turn adds to attack dice and to defence dice.
_STANCE_DICE = {"aim": (1, 0), "dodge": (-1, 1), "all in": (1, -1), "take cover": (0, 1)}


class FringeSheet(Component):
    stored_as = "FringeSheet"
    attack: int
    defence: int
    health: int
    most_health: int
    weapon: str
    armor: str | None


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
        sheet, victim = world.get(actor, FringeSheet), world.get(target, FringeSheet)
        armor = world.content[FringeArmor][victim.armor].dice if victim.armor else 0
        ours, theirs = (tuple(tabletop.marks(world, who)) for who in (actor, target))
        return cls(weapon, sheet.attack, ours, armor, victim.defence, theirs, victim.health)

    def pools(self, cover: int, apart: int) -> tuple[Terms, Terms]:
        weapon = self.weapon
        attack = {"weapon": weapon.dice} | {name: _STANCE_DICE[name][0] for name in self.stances}
        if not weapon.melee:
            attack[f"range ({apart} tiles)"] = weapon.range_dice[sum(apart > end for end in weapon.bands)]
            attack["scope"] = int(weapon.scope)
        defence = {"armour": self.armor, "in cover": int(cover > 0)}
        return _at_least_none(attack), _at_least_none(defence | {n: _STANCE_DICE[n][1] for n in self.their_stances})

    def odds(self, cover: int, apart: int) -> dict[int, float]:
        attack, defence = self.pools(cover, apart)
        return dice.damage_odds(sum(attack.values()), self.attack, sum(defence.values()), self.defence)

    def estimate(self, cover: int, apart: int) -> tuple[float, float]:
        odds = self.odds(cover, apart)
        hit = fsum(chance for damage, chance in odds.items() if damage)
        return hit, fsum(chance * min(1, damage / max(1, self.health)) for damage, chance in odds.items())


def _at_least_none(terms: Terms) -> Terms:
    return tabletop.tidy(terms | {"none at least": max(0, -sum(terms.values()))})


@lru_cache(maxsize=1024)
def threat(matchup: Matchup) -> Threat:
    return tabletop.tabulate(matchup.estimate, ranged=not matchup.weapon.melee, price=Price(0, 1))


@dataclass
class FringePlan(tabletop.TablePlan):
    matchup: Matchup

    def chance(self) -> float:
        return self.matchup.estimate(*self._where)[0]

    def worth(self) -> float:
        return self.matchup.estimate(*self._where)[1]

    def preview(self) -> Preview:
        matchup, hit = self.matchup, self.chance()
        odds, (attack, defence) = matchup.odds(*self._where), matchup.pools(*self._where)
        felled = fsum(chance for damage, chance in odds.items() if damage >= matchup.health)
        notes = [Row("a die hits under", str(matchup.attack)), Row("and saves under", str(matchup.defence))]
        return Preview(matchup.weapon.name, hit, hit, felled, odds, attack, defence, notes, need_label="Defence")

    def resolve(self, *, reaction: bool = False) -> None:
        world, matchup, stream = self.world, self.matchup, self.world.dice("combat")
        faces, saves = ([stream.d(10) for _ in range(sum(terms.values()))] for terms in matchup.pools(*self._where))
        damage = dice.damage(faces, matchup.attack, saves, matchup.defence)
        counts = ("hits", dice.successes(faces, matchup.attack)), ("saves", dice.successes(saves, matchup.defence))
        verb, name = "strike" if matchup.weapon.melee else None, matchup.weapon.name
        result: Result = "hit" if damage else "miss"
        world.emit(Attacked(self.actor, self.target, name, verb, self.chance(), result, reckoning=counts))
        if damage:
            victim = world.get(self.target, FringeSheet)
            victim.health = max(0, victim.health - damage)
            world.emit(Hurt(self.target, None, damage))
            if not victim.health:
                dying.die(world, self.target)
