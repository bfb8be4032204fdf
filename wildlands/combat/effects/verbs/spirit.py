"""Verbs that give or take time, nerve and breath."""

from wildlands.combat.character import fatigue
from wildlands.combat.character.components import Body
from wildlands.combat.effects.occasion import Occasion
from wildlands.combat.effects.verbs.verb import OnPerson
from wildlands.combat.wounds import pinning
from wildlands.content.catalog import Content
from wildlands.content.effects.effect import Effect
from wildlands.sim.components import AbilityUses, ActionPoints, Entity, Morale
from wildlands.sim.events import Did, Suffered, Wavered
from wildlands.sim.systems import action_points, morale
from wildlands.sim.world import World

# What the AI takes a point of each to be worth, as a share of one person's fight.
AP_WORTH = 0.03
_STRESS_WORTH = 0.03
_STRAIN_WORTH = 0.01


class ChangeAp(OnPerson):
    """Gives AP at once, or takes those that are held and some of the next turn's.

    Nobody gains more than a whole turn's AP between two turns. Else AP for each step or hit would never run out.
    """

    def _gain(self, world: World, person: Entity, points: int) -> int:
        uses = world.find(person, AbilityUses) or AbilityUses()
        return max(0, min(points, world.rules.allowance(world, person).points - uses.ap_gained))

    def can_affect(self, occasion: Occasion, effect: Effect, person: Entity) -> bool:
        world, points = occasion.world, effect.ap or 0
        return world.is_up(person) and (points < 0 or self._gain(world, person, points) > 0)

    def apply(self, occasion: Occasion, effect: Effect, person: Entity) -> None:
        world, points = occasion.world, effect.ap or 0
        if points > 0:
            gained = self._gain(world, person, points)
            uses = world.find(person, AbilityUses) or AbilityUses()
            uses.ap_gained += gained
            world.attach(person, uses)
            world.get(person, ActionPoints).points += gained
            world.emit(Did(person, "gain", f"{gained} AP"))
        elif pinning.daze(world, person, -points):
            world.emit(Suffered(person, "stunned"))

    def describe(self, content: Content, effect: Effect) -> str:
        points = effect.ap or 0
        return f"{points:+} AP" if points > 0 else f"loses held AP, and {-points} next turn"

    def preview(self, occasion: Occasion, effect: Effect, person: Entity) -> str:
        points = effect.ap or 0
        if points > 0:
            return f"+{self._gain(occasion.world, person, points)} AP"
        return self.describe(occasion.world.content, effect)

    def interrupts(self, occasion: Occasion, effect: Effect, person: Entity) -> bool:
        return (effect.ap or 0) < 0

    def value(self, occasion: Occasion, effect: Effect, person: Entity) -> float:
        points = effect.ap or 0
        if points > 0:
            return -AP_WORTH * self._gain(occasion.world, person, points)
        budget = occasion.world.get(person, ActionPoints)
        return AP_WORTH * (budget.points + max(0, -points - action_points.docked(occasion.world, person)))


class Stress(OnPerson):
    """Shakes someone, or steadies them."""

    def apply(self, occasion: Occasion, effect: Effect, person: Entity) -> None:
        world, amount = occasion.world, effect.stress or 0
        if amount > 0:
            morale.shock(world, person, amount)
        elif world.get(person, Morale).stress:
            morale.steady(world, person, -amount)
            world.emit(Wavered(person, "heartened"))

    def describe(self, content: Content, effect: Effect) -> str:
        amount = effect.stress or 0
        return f"up to {amount} stress" if amount > 0 else f"{amount} stress"

    def value(self, occasion: Occasion, effect: Effect, person: Entity) -> float:
        return _STRESS_WORTH * max(effect.stress or 0, -occasion.world.get(person, Morale).stress)


class Strain(OnPerson):
    """Tires someone, or gives them their breath back."""

    def apply(self, occasion: Occasion, effect: Effect, person: Entity) -> None:
        fatigue.strain(occasion.world, person, effect.strain or 0)

    def describe(self, content: Content, effect: Effect) -> str:
        return f"{effect.strain:+} strain"

    def value(self, occasion: Occasion, effect: Effect, person: Entity) -> float:
        return _STRAIN_WORTH * max(effect.strain or 0, -occasion.world.get(person, Body).strain)
