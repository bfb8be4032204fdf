"""One `delta` attack, on one target or, with a heavy weapon, on up to three."""

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from math import fsum, isinf
from typing import NamedTuple

from wildlands.content.catalog import Content
from wildlands.core.grid.cover import GOOD
from wildlands.rulesets import tabletop
from wildlands.rulesets.delta import dice, solver
from wildlands.rulesets.delta.definitions import DeltaArmor, DeltaTuning, DeltaWeapon
from wildlands.rulesets.delta.dice import Bolt, Die, Screen, Volley
from wildlands.rulesets.delta.sheet import DeltaSheet, in_hand, screen_of
from wildlands.sim.components import Entity
from wildlands.sim.events import Attacked, Befell, Hurt, Result
from wildlands.sim.rows import Preview, Row, percent
from wildlands.sim.ruleset import Price, Threat
from wildlands.sim.systems import dying
from wildlands.sim.world import World

_SHIELD_WORTH = 0.3  # of taking a whole shield down, which helps whoever fires next


class Matchup(NamedTuple):
    """All that an attack depends on, but for where the two stand."""

    content: Content
    weapon: DeltaWeapon
    dual: bool
    gap: int
    edge: int
    evasion: Die
    screen: Screen
    charge: int
    health: int
    most_health: int

    @classmethod
    def of(cls, world: World, actor: Entity, target: Entity, weapon: DeltaWeapon) -> "Matchup":
        content, sheet, victim = world.content, world.get(actor, DeltaSheet), world.get(target, DeltaSheet)
        borne, screen = tabletop.marks(world, target), screen_of(world, target)
        deflected = borne.get("deflecting", 0) * (not weapon.melee)
        return cls(
            content,
            weapon,
            sheet.dual and weapon.id == sheet.weapons[0],
            sheet.skill - victim.evasion,
            int("marked" in borne or "foresight" in tabletop.marks(world, actor)),
            Die(content[DeltaArmor][victim.armor].evasion, -in_hand(world, target).unwieldy),
            screen._replace(protection=screen.protection + deflected),
            victim.charge,
            victim.health,
            victim.most_health,
        )

    def refusal(self, apart: int) -> str | None:
        short, name = self.content.tuning(DeltaTuning).short_range, self.weapon.name
        if self.weapon.melee:
            return "Out of reach: a blow needs the next tile." if apart > 1 else None
        if self.weapon.range == "short" and apart > short:
            return f"Out of range: {apart} tiles, and the {name} carries {short}."
        if self.weapon.range == "long only" and apart <= short:
            return f"Too near: the {name} cannot focus within {short} tiles."
        return None

    def volley(self, cover: int, apart: int) -> Volley:
        tuning = self.content.tuning(DeltaTuning)
        too_far = self.weapon.range == "normal" and apart > tuning.normal_range
        evasion = self.evasion._replace(edge=self.evasion.edge + (cover == GOOD))
        bonus = dice.bonus(self.gap) - tuning.brush * (0 < cover < GOOD)
        return self.weapon.volley(bonus, evasion, dual=self.dual, edge=self.edge - too_far)

    def estimate(self, cover: int, apart: int) -> tuple[float, float]:
        if self.refusal(apart):
            return 0, 0
        return _estimate(self.volley(cover, apart), self.weapon.bolt, *self[-4:])


@lru_cache(maxsize=8192)
def _estimate(volley: Volley, bolt: Bolt, screen: Screen, charge: int, health: int, most: int) -> tuple[float, float]:
    odds = dice.hit_odds(volley)
    left = fsum(chance * dice.strike(hits, bolt, screen.protection, charge)[1] for hits, chance in odds.items())
    alone = 1 / max(1, solver.turns(volley, bolt, screen, most).item(health, charge))
    stripped = _SHIELD_WORTH * (charge - left) / max(1, screen.size)
    return tabletop.total(chance for hits, chance in odds.items() if hits), max(alone, stripped)


@lru_cache(maxsize=1024)
def threat(matchups: tuple[Matchup, ...]) -> Threat:
    """With whichever weapon is better there."""

    def estimate(cover: int, apart: int) -> tuple[float, float]:
        return max((matchup.estimate(cover, apart) for matchup in matchups), key=lambda pair: pair[1])

    return tabletop.tabulate(estimate, ranged=not all(each.weapon.melee for each in matchups), price=Price(0, 1))


@dataclass
class DeltaPlan(tabletop.TablePlan):
    """The preview is for the first of `matchups`."""

    matchups: dict[Entity, Matchup]
    held: int  # the weapon that it leaves in hand

    def _estimate(self, other: Entity) -> tuple[float, float]:
        return self.matchups[other].estimate(*tabletop.cover_of(self.world, self.actor, other))

    def _volley(self, other: Entity) -> Volley:
        return self.matchups[other].volley(*tabletop.cover_of(self.world, self.actor, other))

    def chance(self) -> float:
        return self._estimate(self.target)[0]

    def worth(self) -> float:
        return fsum(self._estimate(other)[1] for other in self.matchups)

    def preview(self) -> Preview:
        matchup, volley, hit = self.matchups[self.target], self._volley(self.target), self.chance()
        bolt, screen = matchup.weapon.bolt, matchup.screen
        damage: dict[int, float] = defaultdict(float, {0: 0.0})
        downed = 0.0
        for hits, chance in dice.hit_odds(volley).items():
            lost, left = dice.strike(hits, bolt, screen.protection, matchup.charge)
            damage[lost] += chance
            downed += chance * (left == 0)
        turns = solver.turns(volley, bolt, screen, matchup.most_health).item(matchup.health, matchup.charge)
        notes = [
            *tabletop.other_targets(self.world, self.actor, {e: self._estimate(e)[0] for e in list(self.matchups)[1:]}),
            Row("you roll", str(volley.die)),
            Row("less their", str(volley.evasion)),
            Row("mean hits", f"{dice.mean_hits(volley):.1f} x {bolt.damage}"),
            *[Row("shield goes down", percent(min(1.0, downed)))] * bool(matchup.charge),
            Row("turns, alone", "endless" if isinf(turns) else f"{turns:.1f}", alarm=isinf(turns)),
        ]
        lead = dice.bonus(matchup.gap)
        return Preview(
            matchup.weapon.name,
            hit,
            min(hit, fsum(chance for lost, chance in damage.items() if lost)),
            min(hit, fsum(chance for lost, chance in damage.items() if lost >= matchup.health)),
            dict(sorted(damage.items())),
            tabletop.tidy({f"skill gap of {matchup.gap}": lead, "brush": volley.bonus - lead}),
            tabletop.tidy(
                {
                    "shield": matchup.charge * (bolt.nature != "unarmed"),
                    "protection": screen.protection * (bolt.nature != "plasma"),
                }
            ),
            notes,
            pool_label="Bonus",
            need_label="Off the first hit",
            penetrate_label="Hurt",
        )

    def resolve(self, *, reaction: bool = False) -> None:
        world, stream = self.world, self.world.dice("combat")
        world.get(self.actor, DeltaSheet).held = self.held
        for target, matchup in self.matchups.items():
            volley, weapon = self._volley(target), matchup.weapon
            roll, evasion = volley.die.roll(stream), volley.evasion.roll(stream)
            hits = volley.hits(roll, evasion)
            figures = ("roll", roll), ("bonus", volley.bonus), ("evasion", evasion), ("hits", hits)
            result: Result = "hit" if hits else "miss"
            verb, chance = "strike" if weapon.melee else None, self._estimate(target)[0]
            world.emit(Attacked(self.actor, target, weapon.name, verb, chance, result, reckoning=figures))
            if hits:
                self._land(target, hits)

    def _land(self, target: Entity, hits: int) -> None:
        world, matchup, victim = self.world, self.matchups[target], self.world.get(target, DeltaSheet)
        lost, victim.charge = dice.strike(hits, matchup.weapon.bolt, matchup.screen.protection, matchup.charge)
        victim.health = max(0, victim.health - lost)
        if lost or victim.charge == matchup.charge:
            world.emit(Hurt(target, None, lost))
        if not victim.health:
            (dying.die if victim.drone else dying.fall)(world, target)
        elif victim.charge < matchup.charge:
            drop = f"{matchup.charge - victim.charge} from the shield" if victim.charge else "the shield"
            world.emit(Befell(target, "lose", drop))
        if matchup.weapon.nature == "ion":
            tabletop.lay(world, self.actor, target, "jammed")
