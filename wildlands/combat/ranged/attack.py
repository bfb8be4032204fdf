"""One shot or throw, as a plan: its preview, and its roll."""

from dataclasses import dataclass
from functools import partial
from math import fsum

from wildlands.combat import preview_rows
from wildlands.combat.character import familiarity
from wildlands.combat.character.sheet import edge_at_hand
from wildlands.combat.defences import defences_of
from wildlands.combat.effects import holdings, on_hit, resolution, triggers
from wildlands.combat.estimates import shots
from wildlands.combat.ground import breaking
from wildlands.combat.ranged import advantages, guns, ranging, strays
from wildlands.combat.ranged.salvo import MOST_HITS, Load, Rolled, Salvo
from wildlands.combat.ranged.weapon_stats import WeaponStats
from wildlands.combat.wounds import damage
from wildlands.content.kinds.gear import Mode, Weapon
from wildlands.content.kinds.gear.stats import weapon_of
from wildlands.core import check
from wildlands.core.body import TORSO
from wildlands.core.grid.points import Point
from wildlands.sim.components import Entity, Grip, Item, Kit
from wildlands.sim.events import Attacked, Result, StruckWith
from wildlands.sim.obstacles import wear
from wildlands.sim.rows import Preview, Row, percent
from wildlands.sim.ruleset import Price
from wildlands.sim.systems import detection, gear, line_of_fire
from wildlands.sim.world import World


@dataclass(slots=True)
class ShotPlan:
    """A shot that can be made. It has one salvo for each target, and either a `gun` or a `missile`."""

    world: World
    actor: Entity
    stats: WeaponStats
    salvos: list[Salvo]
    price: Price
    noise: int
    gun: Item | None = None
    mode: Mode = "single"
    missile: Item | None = None
    sudden: bool = False

    @property
    def misfire(self) -> float:
        """The chance that the gun jams."""
        return self.stats.misfire

    @property
    def _weapon(self) -> Weapon:
        return weapon_of(self.world.content, self.stats.build)

    def _gets_off(self) -> float:
        """The chance that the gun neither jams nor is knocked aside."""
        return (1 - self.misfire) * self.salvos[0].to_hit.gets_off()

    def chance(self) -> float:
        """The chance of hitting the first target."""
        return self._gets_off() * self.salvos[0].chance()

    def worth(self) -> float:
        """The AI's estimate of the harm to all the targets together."""
        world = self.world
        worths = []
        for salvo in self.salvos:
            worth = shots.worth(world.content, salvo, defences_of(world, salvo.target))
            if riders := self._riders(salvo):
                # They count only toward what a hit has not already taken away.
                worth += (salvo.chance() - worth) * min(1.0, on_hit.worth(riders))
            worths.append(worth)
        return self._gets_off() * fsum(worths)

    def _riders(self, salvo: Salvo) -> list[on_hit.Rider]:
        world = self.world
        if self.gun and "on_hit" not in holdings.triggers(world, self.actor):
            return []  # as with nearly every shot, of which the AI weighs a great many
        sources = triggers.strike_effects(world, self.actor, guns.struck_with(self.stats, self.gun), "on_hit")
        return on_hit.riders(world, self.actor, salvo.target, TORSO if salvo.part is None else salvo.part, sources)

    def resolve(self, *, reaction: bool = False) -> None:
        """Fires: spends the rounds, rolls each salvo, does the harm, and follows the misses."""
        world = self.world
        gets_off = self._gets_off()
        struck_with = guns.struck_with(self.stats, self.gun)  # before the round has left the gun
        effects = {salvo.target: on_hit.settle(self._riders(salvo)) for salvo in self.salvos}
        if failure := self._launch():
            for salvo in self.salvos:
                self._report(
                    salvo, Rolled(failure, hits=[], faces=(), need=0, misses=[]), gets_off, reaction, struck_with
                )
            return

        if not self.stats.quiet:
            ranging.give_away(world, self.actor)
        flying_on = []
        stopped = []
        for salvo in self.salvos:
            rolled = salvo.roll(world.content, world.dice("combat"))
            self._report(salvo, rolled, gets_off, reaction, struck_with)
            if rolled.stopped and (cover := self._cover_of(salvo)):
                stopped.append((cover, sum(load.wear for load in rolled.stopped)))
            self._do_harm(salvo, rolled)
            ranging.give_away(world, salvo.target)
            if rolled.hits and effects[salvo.target]:
                resolution.carry_out(world, effects[salvo.target])
            # Buckshot spreads whether it hits or not.
            flying_on.append(list(salvo.loads) if self.stats.pellets > 1 else rolled.misses)
        # A reaction is one snap shot. It neither strays nor wears cover, so the danger preview stays exact.
        if not reaction:
            for salvo, loads in zip(self.salvos, flying_on, strict=True):
                self._stray(salvo, loads)
            for cover, amount in stopped:
                breaking.wear_down(world, cover, amount, self.actor)

    def _cover_of(self, salvo: Salvo) -> Point | None:
        """The tile that takes the bullets which this target's cover stops."""
        world = self.world
        if not self.gun or defences_of(world, salvo.target).evasion.shielded:
            return None
        return wear.cover_tile(world, world.where(salvo.target), world.where(self.actor))

    def _launch(self) -> Result | None:
        """Pulls the trigger, or lets go of the missile. Returns what went wrong, if anything did."""
        world = self.world
        dice = world.dice("combat")
        first = self.salvos[0]
        if self.gun:
            if dice.chance(self.misfire):
                self.gun.jammed = True
                self.noise = 0
                return "jammed"
            rounds = sum(len(salvo.loads) for salvo in self.salvos)
            guns.discharge(world, self.actor, self.gun, rounds, self.stats)
            familiarity.with_gun(world, self.actor, world.content[Weapon][self.gun.id], first.target)
        elif self.missile:
            _release(world, self.actor, self.missile, first.target)
        if first.to_hit.grip and not check.opposed(dice, *first.to_hit.grip):
            return "spoiled"
        return None

    def _report(self, salvo: Salvo, rolled: Rolled, gets_off: float, reaction: bool, struck_with: StruckWith) -> None:
        name = self._weapon.name
        helped = advantages.of_shot(self.world, self.actor, salvo.target, salvo.to_hit, reaction=reaction)
        attacked = Attacked(
            self.actor,
            salvo.target,
            weapon=name,
            verb=None if self.gun else f"throw the {name} at {{}}",
            chance=gets_off * salvo.chance(),
            result=rolled.result,
            dice=rolled.faces,
            need=rolled.need,
            mode=self.mode,
            reaction=reaction,
            struck_with=struck_with,
            advantages=tuple(helped) if rolled.result == "hit" else (),
        )
        self.world.emit(attacked)

    def _do_harm(self, salvo: Salvo, rolled: Rolled) -> None:
        world = self.world
        if rolled.hits:
            damage.suffer(world, salvo.target, rolled.hits)
        if rolled.result == "cover" and defences_of(world, salvo.target).evasion.shielded:
            human_shield = world.get(salvo.target, Grip).other
            strays.strike(world, human_shield, list(salvo.loads[:MOST_HITS]))

    def _stray(self, salvo: Salvo, loads: list[Load]) -> None:
        if not loads:
            return
        world = self.world
        for bystander in self._bystanders(salvo):
            caught = strays.roll(world, bystander, world.where(self.actor), loads)
            loads = loads[len(caught) :]
            if caught and world.is_up(bystander) and world.hostile(bystander, self.actor):
                detection.notice(world, bystander, self.actor)

    def _bystanders(self, salvo: Salvo) -> list[Entity]:
        there = self.world.where(salvo.target)
        return line_of_fire.people_in_line(self.world, self.actor, salvo.target, there, wide=self.stats.pellets > 1)

    def preview(self) -> Preview:
        """The exact odds against the first target, with every term of the pool and the need."""
        salvo = self.salvos[0]
        hit = self.chance()
        riders = self._riders(salvo)
        felling = on_hit.felling(on_hit.settle(riders), salvo.target)
        forecast = salvo.forecast(self.world, self._gets_off(), partial(on_hit.fall_chance, felling))
        notes = self._warnings() + on_hit.rows(riders) + self._notes()
        felled = forecast.felled
        if felled and edge_at_hand(self.world, salvo.target):
            notes.insert(0, preview_rows.costs_edge(felled))
            felled = 0.0
        return Preview(
            weapon=self._weapon.name,
            hit=hit,
            penetrate=min(forecast.penetrate, hit),
            put_down=min(felled, hit),
            damage=forecast.damage,
            pool_terms=salvo.to_hit.pool_terms,
            need_terms=salvo.to_hit.need_terms,
            notes=notes,
        )

    def _warnings(self) -> list[Row]:
        world = self.world
        salvo = self.salvos[0]
        rows = []
        # Enemies are left out: naming one that has not been noticed would give them away.
        friends = [other for other in self._bystanders(salvo) if not world.hostile(self.actor, other)]
        if friends:
            name = world.name_of(friends[0])
            risk = strays.chance(world, friends[0], world.where(self.actor))
            rows.append(Row(f"may hit {name}", f"{percent(risk)}/miss", alarm=True))
        mishaps = {
            "jams": self.misfire,
            "gun knocked aside": 1 - salvo.to_hit.gets_off(),
            "cover stops": salvo.to_hit.cover_stops,
            "wild, from running": 1 - salvo.to_hit.steady,
            "they duck": 1 - salvo.to_hit.lands,
        }
        return rows + [Row(label, percent(chance), alarm=True) for label, chance in mishaps.items() if chance]

    def _notes(self) -> list[Row]:
        world = self.world
        salvo, *others = self.salvos
        rows = []
        if salvo.to_hit.defence:
            rows.append(Row("+ their Counter", f"{salvo.to_hit.defence.dice} dice"))
        if salvo.pellets > 1:
            rows.append(Row("pellets", str(salvo.pellets)))
        elif len(salvo.loads) > 1:
            rows.append(Row("rounds", str(len(salvo.loads))))
        for other in others:
            name = world.name_of(other.target)
            rows.append(Row(f"hit {name}", percent(self._gets_off() * other.chance())))
        cover = self._cover_of(salvo) if salvo.to_hit.cover_stops else None
        if cover and (left := wear.left(world, cover)):
            rows.append(Row("cover can take", f"{left} wear"))
        rows += salvo.to_hit.notes()
        part = TORSO if salvo.part is None else salvo.part
        return rows + preview_rows.force_against_armor(world, salvo.loads[0].force, salvo.target, part)


def _release(world: World, thrower: Entity, missile: Item, target: Entity) -> None:
    """The missile comes down at the target's feet. If it was in hand, another like it takes its place."""
    was_in_hand = missile.equipped
    gear.let_fall(world, thrower, missile, world.where(target))
    spares = [item for item in world.get(thrower, Kit).items if item.id == missile.id]
    if was_in_hand and spares:
        spares[0].equipped = True
