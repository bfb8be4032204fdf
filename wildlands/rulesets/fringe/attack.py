"""A `fringe` fighter, and one attack by one."""

from dataclasses import dataclass

from wildlands.content.catalog import Content
from wildlands.rulesets.fringe import dice
from wildlands.rulesets.fringe.definitions import FringeArmor, FringeWeapon
from wildlands.sim.components import Component, Entity
from wildlands.sim.events import Attacked, Hurt
from wildlands.sim.rows import Preview, Terms
from wildlands.sim.ruleset import Price
from wildlands.sim.systems import wounds
from wildlands.sim.world import World

# What each stance taken this turn adds to attack dice and to defence dice.
STANCE_DICE = {"aim": (1, 0), "dodge": (-1, 1), "all in": (1, -1), "take cover": (0, 1)}


class FringeSheet(Component):
    attack: int
    defence: int
    health: int
    most_health: int
    weapon: str
    armor: str | None
    stances: list[str] = []  # until their next turn


def attack_dice(sheet: FringeSheet, weapon: FringeWeapon, apart: int) -> Terms:
    terms = {"weapon": weapon.dice} | {name: STANCE_DICE[name][0] for name in sheet.stances}
    if not weapon.melee:
        terms[f"range ({apart} tiles)"] = weapon.range_dice[sum(apart > end for end in weapon.bands)]
        terms["scope"] = int(weapon.scope)
    return _tidy(terms)


def defence_dice(content: Content, sheet: FringeSheet, apart: int, cover: int) -> Terms:
    armor = content[FringeArmor][sheet.armor].dice if sheet.armor else 0
    terms = {"armour": armor, "in cover": int(cover > 0 and apart > 1)}
    return _tidy(terms | {name: STANCE_DICE[name][1] for name in sheet.stances})


def _tidy(terms: Terms) -> Terms:
    terms["none at least"] = max(0, -sum(terms.values()))
    return {label: value for label, value in terms.items() if value}


def odds(sheet: FringeSheet, attack: Terms, victim: FringeSheet, defence: Terms) -> dict[int, float]:
    return dice.damage_odds(sum(attack.values()), sheet.attack, sum(defence.values()), victim.defence)


def worth(chances: dict[int, float], victim: FringeSheet) -> float:
    return sum(chance * min(1, damage / victim.health) for damage, chance in chances.items())


@dataclass
class FringePlan:
    world: World
    actor: Entity
    target: Entity
    weapon: FringeWeapon
    attack: Terms
    defence: Terms
    price: Price
    noise: int
    misfire: float = 0.0
    sudden: bool = False

    def __post_init__(self) -> None:
        self._sheet, self._victim = (self.world.get(who, FringeSheet) for who in (self.actor, self.target))
        self._odds = odds(self._sheet, self.attack, self._victim, self.defence)

    def chance(self) -> float:
        return self.preview().hit

    def worth(self) -> float:
        return worth(self._odds, self._victim)

    def preview(self) -> Preview:
        hit = sum(chance for damage, chance in self._odds.items() if damage)
        felled = sum(chance for damage, chance in self._odds.items() if damage >= self._victim.health)
        return Preview(self.weapon.name, hit, hit, felled, self._odds, self.attack, self.defence, need_label="Defence")

    def resolve(self, *, reaction: bool = False) -> None:
        world, victim, stream = self.world, self._victim, self.world.dice("combat")
        faces, saves = ([stream.d(10) for _ in range(sum(terms.values()))] for terms in (self.attack, self.defence))
        damage = dice.damage(faces, self._sheet.attack, saves, victim.defence)
        verb, chance = "strike" if self.weapon.melee else None, self.chance()
        world.emit(Attacked(self.actor, self.target, self.weapon.name, verb, chance, "hit" if damage else "miss"))
        if damage:
            victim.health = max(0, victim.health - damage)
            world.emit(Hurt(self.target, None, damage))
            if not victim.health:
                wounds.die(world, self.target)
