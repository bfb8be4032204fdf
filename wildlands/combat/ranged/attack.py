"""One STEN shot or throw: its salvos, what can stop it before they fly, and where the misses go."""

from dataclasses import dataclass
from math import fsum

from wildlands.combat.character import familiarity
from wildlands.combat.character.sheet import Sheet, armor_on
from wildlands.combat.estimates import shots
from wildlands.combat.ranged import guns
from wildlands.combat.ranged.salvo import MOST_HITS, Load, Salvo, apply_unaimed_hits
from wildlands.combat.ranged.weapon_stats import WeaponStats, defences_of
from wildlands.combat.tuning import StenTuning
from wildlands.combat.wounds import damage as wounds
from wildlands.content.kinds.gear import Mode, Weapon
from wildlands.content.kinds.people import STANCES
from wildlands.core import check
from wildlands.core.body import TORSO
from wildlands.core.grid.cover import GOOD
from wildlands.core.grid.points import Point
from wildlands.sim import kit as kits
from wildlands.sim.components import Actor, Entity, Grip, Identity, Item, Kit
from wildlands.sim.events import Attacked, Result, Strayed
from wildlands.sim.rows import Preview, Row, percent
from wildlands.sim.ruleset import Price
from wildlands.sim.systems import detection, gear, line_of_fire
from wildlands.sim.world import World


@dataclass(slots=True)
class ShotPlan:
    """The preview, and the chance to hit, are for the first salvo's target."""

    world: World
    actor: Entity
    arms: WeaponStats
    salvos: list[Salvo]
    price: Price
    noise: int
    gun: Item | None = None
    mode: Mode = "single"
    missile: Item | None = None
    sudden: bool = False

    @property
    def misfire(self) -> float:
        return self.arms.misfire

    def _gets_off(self) -> float:
        return (1 - self.misfire) * self.salvos[0].trial.gets_off()

    def chance(self) -> float:
        return self._gets_off() * self.salvos[0].chance()

    def worth(self) -> float:
        world = self.world
        return self._gets_off() * fsum(shots.worth(world.content, s, defences_of(world, s.target)) for s in self.salvos)

    def preview(self) -> Preview:
        world, salvo, hit = self.world, self.salvos[0], self.chance()
        penetrate, felled, damage = salvo.forecast(world, self._gets_off())
        notes = [*self._warnings(), *self._notes()]
        if felled and world.get(salvo.target, Sheet).edge:
            notes.insert(0, Row("costs them Edge", percent(felled)))
            felled = 0.0
        name, trial = world.content[Weapon][self.arms.weapon].name, salvo.trial
        return Preview(
            name, hit, min(penetrate, hit), min(felled, hit), damage, trial.pool_terms, trial.need_terms, notes
        )

    def _warnings(self) -> list[Row]:
        world, (salvo, *_) = self.world, self.salvos
        trial = salvo.trial
        chances = {"jams": self.misfire, "gun knocked aside": 1 - trial.gets_off()}
        chances |= {"cover stops": trial.cover_stops, "they duck": 1 - trial.lands}
        rows = [Row(label, percent(chance), alarm=True) for label, chance in chances.items() if chance]
        # Enemies are left out: naming one that has not been noticed would give them away.
        friends = [other for other in self._bystanders(salvo) if not world.hostile(self.actor, other)]
        return [
            *(
                Row(f"may hit {world.get(e, Identity).name}", _stray_odds(world, e, self.actor), alarm=True)
                for e in friends[:1]
            ),
            *rows,
        ]

    def _notes(self) -> list[Row]:
        world, (salvo, *others) = self.world, self.salvos
        trial, rows = salvo.trial, []
        if trial.defence:
            rows.append(Row("+ their Counter", f"{trial.defence.dice} dice"))
        if len(salvo.loads) > 1 or salvo.pellets > 1:
            rows.append(
                Row("rounds", str(len(salvo.loads))) if salvo.pellets == 1 else Row("pellets", str(salvo.pellets))
            )
        for other in others:
            rows.append(
                Row(f"hit {world.get(other.target, Identity).name}", percent(self._gets_off() * other.chance()))
            )
        rows += trial.notes()
        rows.append(Row("force", "PL {} DL {}".format(*salvo.loads[0].force)))
        if armor := armor_on(world, salvo.target)[TORSO if salvo.part is None else salvo.part]:
            rows.append(Row(kits.definition(world.content, armor[0]).name, "PT {} DA {}".format(*armor[1])))
        return rows

    def _bystanders(self, salvo: Salvo) -> list[Entity]:
        there, wide = self.world.where(salvo.target), self.arms.pellets > 1
        return line_of_fire.people_in_line(self.world, self.actor, salvo.target, there, wide=wide)

    def resolve(self, *, reaction: bool = False) -> None:
        world, dice, grip = self.world, self.world.dice("combat"), self.salvos[0].trial.grip
        weapon, gets_off = world.content[Weapon][self.arms.weapon], self._gets_off()
        failure: Result | None = None
        if self.gun and dice.chance(self.misfire):
            self.gun.jammed, failure, self.noise = True, "jammed", 0
        elif self.gun:
            guns.discharge(world, self.actor, self.gun, sum(len(salvo.loads) for salvo in self.salvos), self.arms)
            familiarity.with_gun(world, self.actor, weapon, self.salvos[0].target)
        elif self.missile:
            _let_fly(world, self.actor, self.missile, self.salvos[0].target)
        if not failure and grip and not check.opposed(dice, *grip):
            failure = "spoiled"
        flying = []
        for salvo in self.salvos:
            rolled = None if failure else salvo.roll(world.content, dice)
            result, faces, need = (rolled.result, rolled.faces, rolled.need) if rolled else (failure or "miss", (), 0)
            verb, chance = None if self.gun else f"throw the {weapon.name} at {{}}", gets_off * salvo.chance()
            world.emit(
                Attacked(self.actor, salvo.target, weapon.name, verb, chance, result, faces, need, self.mode, reaction)
            )
            if rolled and rolled.hits:
                wounds.suffer(world, salvo.target, rolled.hits)
            if result == "cover" and defences_of(world, salvo.target).evasion.shielded:
                _catch(world, world.get(salvo.target, Grip).other, list(salvo.loads[:MOST_HITS]))
            if rolled:
                # Buckshot spreads whether it hits or not.
                flying.append((salvo, list(salvo.loads) if self.arms.pellets > 1 else rolled.misses))
        # A reaction is one snap shot at someone in full view, and does not stray: so the danger preview stays exact.
        for salvo, loads in () if reaction else flying:
            self._stray(salvo, loads)

    def _stray(self, salvo: Salvo, loads: list[Load]) -> None:
        world = self.world
        for other in self._bystanders(salvo) if loads else ():
            caught = stray_hits(world, other, world.where(self.actor), loads)
            loads = loads[len(caught) :]
            if caught and world.is_up(other) and world.hostile(other, self.actor):
                detection.notice(world, other, self.actor)


def _stray_odds(world: World, friend: Entity, shooter: Entity) -> str:
    return f"{percent(stray_chance(world, friend, world.where(shooter)))}/miss"


def stray_hits(world: World, victim: Entity, origin: Point, loads: list[Load]) -> list[Load]:
    """Rolls for each round that passes someone, and does the harm. Returns those that hit."""
    chance, dice = stray_chance(world, victim, origin), world.dice("combat")
    caught = [load for load in loads if dice.chance(chance)][:MOST_HITS]
    if caught:
        _catch(world, victim, caught)
    return caught


def _catch(world: World, victim: Entity, loads: list[Load]) -> None:
    world.emit(Strayed(victim))
    apply_unaimed_hits(world, victim, loads)


def _let_fly(world: World, thrower: Entity, missile: Item, target: Entity) -> None:
    """It comes down at the target's feet. If it was in hand, another like it takes its place."""
    kit, in_hand = world.get(thrower, Kit), missile.equipped
    gear.let_fall(world, thrower, missile, world.where(target))
    if in_hand and (spare := next((item for item in kit.items if item.id == missile.id), None)):
        spare.equipped = True


def stray_chance(world: World, victim: Entity, origin: Point) -> float:
    if world.terrain.cover(world.where(victim), origin) == GOOD and world.get(victim, Actor).stance != "standing":
        return 0.0
    return world.content.tuning(StenTuning).stray[STANCES.index(world.get(victim, Actor).stance)]
