"""`hotcold` attacks: with a weapon, and with a taunt, a trick or a threat."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import fsum
from typing import NamedTuple

from wildlands.content.catalog import Content
from wildlands.core.grammar import counted
from wildlands.core.grid.cover import GOOD
from wildlands.rulesets import tabletop
from wildlands.rulesets.hotcold import dice, harm
from wildlands.rulesets.hotcold.definitions import HotArmor, HotTuning, HotWeapon, Skill
from wildlands.rulesets.hotcold.harm import Condition, HotSheet
from wildlands.rulesets.tabletop import Marks, TablePlan
from wildlands.sim.components import ActionPoints, Entity
from wildlands.sim.events import Attacked, Befell, Result, Urged
from wildlands.sim.rows import Preview, Row, Terms, percent
from wildlands.sim.ruleset import Price, Threat
from wildlands.sim.world import World

WILES: dict[Skill, str] = {"taunt": "taunt", "trick": "trick", "threat": "threaten"}
_MEDIUM_RANGE, _PER_LEVEL = -3, -2
_LEVEL_WORTH = 0.05


def _rattled(world: World, actor: Entity, *by: str) -> Terms:
    return {name: _PER_LEVEL * levels for name, levels in tabletop.marks(world, actor).items() if name in by}


class Sums(NamedTuple):
    attack: Terms
    defence: Terms
    stymied: bool

    @property
    def lead(self) -> int:
        return sum(self.attack.values()) - sum(self.defence.values())


class Matchup(NamedTuple):
    """All that an attack depends on, but for where the two stand."""

    content: Content
    weapon: HotWeapon
    skill: tuple[tuple[str, int], ...]
    defence: tuple[tuple[str, int], ...]
    up: bool
    victim: Condition
    wild: bool = False  # it is area fire, whoever it was meant for

    @classmethod
    def of(cls, world: World, actor: Entity, target: Entity, weapon: HotWeapon, *, auto: bool = False) -> "Matchup":
        content, victim = world.content, world.get(target, HotSheet)
        skill = harm.skill_terms(world, actor, "melee" if weapon.melee else "firearms") | _rattled(world, actor, *WILES)
        skill |= {"sights": weapon.sights, "autofire": -content.tuning(HotTuning).autofire * auto}
        defence = harm.skill_terms(world, target, "dodge") | _rattled(world, target, "taunt")
        defence |= {
            "Endurance": victim.endurance,
            "armour": content[HotArmor][victim.armor].armor if victim.armor else 0,
        }
        up = "up" in tabletop.marks(world, target)
        return cls(content, weapon, tuple(skill.items()), tuple(defence.items()), up, harm.condition(world, target))

    def sums(self, cover: int, apart: int) -> Sums:
        tuning, (short, medium, _) = self.content.tuning(HotTuning), self.weapon.range
        skill = dict(self.skill) | {"concealment": -tuning.concealment * (0 < cover < GOOD)}
        skill[f"range ({apart} tiles)"] = (
            0 if apart <= short else _MEDIUM_RANGE if apart <= medium else -tuning.long_range
        )
        defence = dict(self.defence) | {"cover": tuning.cover * (cover == GOOD)}
        attack = skill | {self.weapon.name: self.weapon.damage}
        return Sums(tabletop.tidy(attack), tabletop.tidy(defence), self.wild or sum(skill.values()) <= 0)

    def odds(self, cover: int, apart: int) -> dict[int, float]:
        sums = self.sums(cover, apart)
        return dice.wound_odds(sums.lead, stymied=sums.stymied, up=self.up)

    def estimate(self, cover: int, apart: int) -> tuple[float, float]:
        odds, before = self.odds(cover, apart) if apart <= self.weapon.range[2] else {}, self.victim.spent
        taken = fsum(chance * (self.victim.hit(count).spent - before) for count, chance in odds.items())
        return tabletop.total(odds.values()), taken / max(0.1, 1 - before)


@lru_cache(maxsize=1024)
def threat(matchup: Matchup, price: Price) -> Threat:
    return tabletop.tabulate(matchup.estimate, ranged=not matchup.weapon.melee, price=price)


@dataclass
class WeaponPlan(TablePlan):
    """Each of `matchups` gets a roll. The preview is for the first."""

    matchups: dict[Entity, Matchup]
    auto: bool = False

    def _estimate(self, other: Entity) -> tuple[float, float]:
        return self.matchups[other].estimate(*tabletop.cover_of(self.world, self.actor, other))

    def chance(self) -> float:
        return self._estimate(self.target)[0]

    def worth(self) -> float:
        return fsum(self._estimate(e)[1] * (1 if self.world.hostile(self.actor, e) else -2) for e in self.matchups)

    def preview(self) -> Preview:
        matchup, where, hit = (self.matchups[self.target], self._where, self.chance())
        sums, odds = matchup.sums(*where), matchup.odds(*where)
        notes = tabletop.other_targets(
            self.world, self.actor, {e: self._estimate(e)[0] for e in list(self.matchups)[1:]}
        )
        notes += [Row("stymied", "cold die only", alarm=True)] * sums.stymied
        notes += [Row("they are up", "+0 to 9", alarm=True)] * matchup.up
        by_count = {count: chance for count, chance in odds.items() if count < harm.DEAD}
        notes += [Row(counted(n, "wound") if n else "shock only", percent(p)) for n, p in by_count.items()]
        return Preview(
            matchup.weapon.name,
            hit,
            min(hit, hit - odds.get(0, 0)),
            min(hit, fsum(chance for count, chance in odds.items() if matchup.victim.hit(count).is_out)),
            {0: 1 - hit + odds.get(0, 0)} | {count: chance for count, chance in odds.items() if count},
            sums.attack,
            sums.defence,
            notes,
            pool_label="Attack",
            need_label="Defence",
            penetrate_label="Wound",
            damage_label="Mean wounds",
        )

    def resolve(self, *, reaction: bool = False) -> None:
        world, stream, throws = self.world, self.world.dice("combat"), []
        world.get(self.actor, HotSheet).unready = False
        for target, matchup in self.matchups.items():
            sums = matchup.sums(*tabletop.cover_of(world, self.actor, target))
            throws.append(throw := dice.throw(stream, hot=not sums.stymied))
            up = dice.throw(stream, cold=False).bonus if matchup.up else None
            count = dice.wounds(margin := sums.lead + throw.bonus - (up or 0))
            figures = {"hot": throw.hot, "cold": throw.cold, "up": up, "margin": margin}
            result: Result = "miss" if count is None else "hit"
            world.emit(
                Attacked(
                    self.actor,
                    target,
                    matchup.weapon.name,
                    "strike" if matchup.weapon.melee else None,
                    self._estimate(target)[0],
                    result,
                    mode="auto" if self.auto else "single",
                    reckoning=tuple((name, figure) for name, figure in figures.items() if figure is not None),
                )
            )
            if count is not None:
                harm.suffer(world, target, count)
        harm.try_luck(world, self.actor, self.target, throws[0])


@dataclass
class WilePlan(TablePlan):
    """Skill against the same skill. Each success level takes 2 off their attacks until the speaker's next turn."""

    skill: Skill

    @cached_property
    def _sums(self) -> Sums:
        attack = harm.skill_terms(self.world, self.actor, self.skill)
        attack |= {f"their {name}": amount for name, amount in _rattled(self.world, self.actor, *WILES).items()}
        defence = harm.skill_terms(self.world, self.target, self.skill)
        return Sums(tabletop.tidy(attack), tabletop.tidy(defence), sum(attack.values()) <= 0)

    def _levels(self, beyond: int) -> int:
        return min(1 + beyond, self.world.content.tuning(HotTuning).most_levels)

    def _odds(self) -> dict[int, float]:
        chances: dict[int, float] = {}
        for beyond, chance in dice.wound_odds(self._sums.lead, stymied=self._sums.stymied).items():
            chances[self._levels(beyond)] = chances.get(self._levels(beyond), 0) + chance
        return chances

    def chance(self) -> float:
        return tabletop.total(self._odds().values())

    def worth(self) -> float:
        """A taunt also opens them up, to any friends who are near enough to hear it."""
        helpers = len(self.world.friends_of(self.actor)[:2]) * (self.skill == "taunt")
        fresh = not _rattled(self.world, self.target, *WILES)
        return _LEVEL_WORTH * (1 + helpers) * fresh * fsum(levels * chance for levels, chance in self._odds().items())

    def preview(self) -> Preview:
        also = {"taunt": "lowers their defence", "trick": "ends their being up", "threat": "slows their move"}
        notes = [Row(f"{_PER_LEVEL * n} to their attacks", percent(chance)) for n, chance in self._odds().items()]
        notes.append(Row("also", also[self.skill]))
        attack, defence, _ = self._sums
        return tabletop.feat_preview(self.skill, self.chance(), attack, defence, notes)

    def resolve(self, *, reaction: bool = False) -> None:
        world, target = self.world, self.target
        throw = dice.throw(world.dice("combat"), hot=not self._sums.stymied)
        beyond = dice.wounds(self._sums.lead + throw.bonus)
        world.emit(Urged(self.actor, target, WILES[self.skill], self.skill, self.chance(), beyond is not None))
        if beyond is not None:
            tabletop.lay(world, self.actor, target, self.skill, self._levels(beyond))
            world.emit(Befell(target, "lose", f"{-_PER_LEVEL * self._levels(beyond)} from attacks"))
            if self.skill == "trick":
                world.get(target, Marks).laid[:] = [mark for mark in world.get(target, Marks).laid if mark.name != "up"]
            elif self.skill == "threat":
                world.get(target, ActionPoints).docked = world.content.tuning(HotTuning).stumble
        harm.try_luck(world, self.actor, target, throw)
