"""Verbs that act on the gun in someone's hand."""

from wildlands.combat.effects.occasion import Occasion
from wildlands.combat.effects.verbs.verb import OnPerson
from wildlands.content.catalog import Content
from wildlands.content.effects.effect import Effect
from wildlands.core.grammar import counted
from wildlands.sim import kit as kits
from wildlands.sim.components import Entity, Item, Kit
from wildlands.sim.events import Did
from wildlands.sim.systems import gear
from wildlands.sim.world import World

# What the AI takes each to be worth, as a share of a fight.
_JAM_WORTH = 0.1
_FULL_LOAD_WORTH = 0.1


def _working_gun(world: World, person: Entity) -> Item | None:
    held = kits.wielded(world.get(person, Kit))
    if held and world.is_up(person) and not held.jammed and kits.weapon(world.content, held).caliber:
        return held
    return None


class Load(OnPerson):
    """Moves rounds from someone's pack into their gun. It makes none, and sets off no `on_reload`."""

    def _rounds(self, occasion: Occasion, effect: Effect, person: Entity) -> int:
        world = occasion.world
        gun = _working_gun(world, person)
        stack = gear.next_stack(world.content, world.get(person, Kit), gun) if gun else None
        if gun is None or stack is None:
            return 0
        return min(effect.load or 0, stack.count, kits.room_in(world.content, gun))

    def can_affect(self, occasion: Occasion, effect: Effect, person: Entity) -> bool:
        return self._rounds(occasion, effect, person) > 0

    def apply(self, occasion: Occasion, effect: Effect, person: Entity) -> None:
        world = occasion.world
        rounds = self._rounds(occasion, effect, person)
        loaded = gear.top_up(world.content, world.get(person, Kit), rounds)
        world.emit(Did(person, "load", counted(loaded, "round")))

    def describe(self, content: Content, effect: Effect) -> str:
        return f"loads up to {counted(effect.load or 0, 'spare round')}"

    def preview(self, occasion: Occasion, effect: Effect, person: Entity) -> str:
        return f"loads {counted(self._rounds(occasion, effect, person), 'round')}"

    def value(self, occasion: Occasion, effect: Effect, person: Entity) -> float:
        gun = _working_gun(occasion.world, person)
        rounds = self._rounds(occasion, effect, person)
        if gun is None or not rounds:
            return 0.0
        return -_FULL_LOAD_WORTH * rounds / (rounds + len(gun.rounds))


class Jam(OnPerson):
    """Jams someone's gun, until they reload to clear it."""

    def can_affect(self, occasion: Occasion, effect: Effect, person: Entity) -> bool:
        return _working_gun(occasion.world, person) is not None

    def apply(self, occasion: Occasion, effect: Effect, person: Entity) -> None:
        world = occasion.world
        if gun := _working_gun(world, person):
            gun.jammed = True
            world.emit(Did(person, "jam", f"the {kits.definition(world.content, gun).name}"))

    def describe(self, content: Content, effect: Effect) -> str:
        return "jams the gun in hand"

    def value(self, occasion: Occasion, effect: Effect, person: Entity) -> float:
        return _JAM_WORTH
