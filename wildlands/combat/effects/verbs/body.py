"""Verbs that wound and heal."""

from math import ceil, fsum

from wildlands.combat.character.components import Body
from wildlands.combat.effects import circumstances
from wildlands.combat.effects.occasion import Occasion
from wildlands.combat.effects.verbs.verb import OnPerson
from wildlands.combat.ranged.salvo import Load, apply_unaimed_hits, forecast_unaimed_hits, unaimed_hits_can_wound
from wildlands.combat.wounds import damage
from wildlands.content.catalog import Content
from wildlands.content.effects.effect import Effect
from wildlands.core.body import PARTS, TORSO
from wildlands.core.grammar import counted
from wildlands.core.grid.cover import GOOD
from wildlands.core.grid.points import distance
from wildlands.core.impact import Force
from wildlands.sim.components import Actor, Entity
from wildlands.sim.events import Afflicted, Healed
from wildlands.sim.world import World

_WOUND_WORTH = 0.7  # of damage that leaves someone standing, against the same share of a fall


def _worth_of_damage(world: World, person: Entity, amount: float, fells: float) -> float:
    if not world.is_up(person):
        return 0.0
    share = min(1.0, amount / max(1, world.get(person, Body).hp[TORSO]))
    return fells + (1 - fells) * _WOUND_WORTH * share


class _Wounding(OnPerson):
    changes_hp = True

    def can_affect(self, occasion: Occasion, effect: Effect, person: Entity) -> bool:
        return True  # the fallen can be hurt too


class Harm(_Wounding):
    """A fixed loss of HP from the torso, such as venom or a burn."""

    def apply(self, occasion: Occasion, effect: Effect, person: Entity) -> None:
        occasion.world.emit(Afflicted(person, occasion.cause, occasion.culprit_for(person)))
        damage.harm(occasion.world, person, effect.harm or 0)

    def describe(self, content: Content, effect: Effect) -> str:
        return f"{effect.harm} harm"

    def fells(self, occasion: Occasion, effect: Effect, person: Entity) -> float:
        by_part = [0] * len(PARTS)
        by_part[TORSO] = effect.harm or 0
        return damage.fall_chance(occasion.world, person, by_part)

    def value(self, occasion: Occasion, effect: Effect, person: Entity) -> float:
        return _worth_of_damage(occasion.world, person, effect.harm or 0, self.fells(occasion, effect, person))


class Fragments(_Wounding):
    """Hits on random parts, which meet the armour."""

    def _loads(self, occasion: Occasion, effect: Effect, person: Entity) -> list[Load]:
        """In a blast there are fewer with each tile from the centre, and half as many for the prone or sheltered."""
        world = occasion.world
        count = effect.fragments or 0
        there = world.where(person)
        apart = distance(occasion.point, there)
        if occasion.radius and apart:
            span = occasion.radius + 1
            count = ceil(count * (span - apart) / span)
            is_sheltered = apart > 1 and world.terrain.cover(there, occasion.point) == GOOD
            if is_sheltered or world.get(person, Actor).stance == "prone":
                count //= 2
        return [Load(Force(effect.pl, effect.dl))] * count

    def can_affect(self, occasion: Occasion, effect: Effect, person: Entity) -> bool:
        return bool(self._loads(occasion, effect, person))

    def apply(self, occasion: Occasion, effect: Effect, person: Entity) -> None:
        if loads := self._loads(occasion, effect, person):
            occasion.world.emit(Afflicted(person, occasion.cause, occasion.culprit_for(person)))
            apply_unaimed_hits(occasion.world, person, loads)

    def describe(self, content: Content, effect: Effect) -> str:
        return f"{counted(effect.fragments or 0, 'hit')} of PL {effect.pl}, DL {effect.dl}"

    def preview(self, occasion: Occasion, effect: Effect, person: Entity) -> str:
        return counted(len(self._loads(occasion, effect, person)), "hit")

    def fells(self, occasion: Occasion, effect: Effect, person: Entity) -> float:
        return forecast_unaimed_hits(occasion.world, person, self._loads(occasion, effect, person)).felled

    def hurts(self, occasion: Occasion, effect: Effect, person: Entity) -> bool:
        world = occasion.world
        return world.is_up(person) and unaimed_hits_can_wound(world, person, self._loads(occasion, effect, person))

    def value(self, occasion: Occasion, effect: Effect, person: Entity) -> float:
        forecast = forecast_unaimed_hits(occasion.world, person, self._loads(occasion, effect, person))
        mean = fsum(amount * chance for amount, chance in forecast.damage.items())
        return _worth_of_damage(occasion.world, person, mean, forecast.felled)


class Heal(OnPerson):
    """Restores HP, a point at a time, to whichever part is worst off."""

    changes_hp = True

    def _gains(self, world: World, person: Entity, amount: int) -> list[int]:
        body = world.get(person, Body)
        gains = [0] * len(PARTS)
        for _ in range(amount):
            shares = {part: (hp + gains[part]) / body.most[part] for part, hp in enumerate(body.hp) if hp}
            worst = min(shares, key=shares.__getitem__, default=None)
            if worst is None or shares[worst] >= 1:
                break
            gains[worst] += 1
        return gains

    def can_affect(self, occasion: Occasion, effect: Effect, person: Entity) -> bool:
        return any(self._gains(occasion.world, person, 1))

    def apply(self, occasion: Occasion, effect: Effect, person: Entity) -> None:
        world = occasion.world
        body = world.get(person, Body)
        gains = self._gains(world, person, effect.heal or 0)
        body.heal(gains)
        body.untreated = [max(0, fresh - gain) for fresh, gain in zip(body.untreated, gains, strict=True)]
        world.emit(Healed(person, occasion.cause, sum(gains)))

    def describe(self, content: Content, effect: Effect) -> str:
        return f"heals {effect.heal} HP"

    def preview(self, occasion: Occasion, effect: Effect, person: Entity) -> str:
        return f"heals {sum(self._gains(occasion.world, person, effect.heal or 0))} HP"

    def value(self, occasion: Occasion, effect: Effect, person: Entity) -> float:
        """A point is worth more the nearer they are to falling. It gets nobody up who has fallen."""
        world = occasion.world
        if not world.is_up(person):
            return 0.0
        gained = sum(self._gains(world, person, effect.heal or 0))
        need = min(1.0, 2 * (1 - circumstances.health(world, person)))
        return -need * gained / world.get(person, Body).most[TORSO]
