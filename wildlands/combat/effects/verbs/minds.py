"""Verbs that work on someone's mind. Ploys are made of these."""

from wildlands.combat.effects.occasion import Occasion
from wildlands.combat.effects.verbs.verb import OnPerson
from wildlands.combat.wounds import pinning
from wildlands.content.catalog import Content
from wildlands.content.effects.effect import Effect
from wildlands.core.grid.points import Point, distance, offset
from wildlands.sim.components import ActionPoints, Actor, AiMemory, Awareness, Entity, Follower, Morale
from wildlands.sim.events import Suffered, Wavered
from wildlands.sim.systems import action_points, alarm, detection, dying, morale
from wildlands.sim.world import World

# What the AI takes each to be worth, as a share of one person's fight.
_SHAKE_WORTH = 0.04
_RALLY_WORTH = 0.03
_PIN_WORTH = 0.2
_ROUT_WORTH = 0.6
_MISLEAD_WORTH = 0.25

_MISLED_BY = 8  # tiles
_BREAKING_SHOCK = 10 * morale.MAX_PENALTY  # more than any nerve can stand
_ALL_BUT_CERTAIN = 0.999  # as a chance to notice that has been rolled against already


def is_in_party(world: World, person: Entity) -> bool:
    """Whether it is the player who decides what they do."""
    return world.get(person, Actor).controlled or world.find(person, Follower) is not None


def will_not_quit(world: World, person: Entity) -> bool:
    """Whether they are a boss who means to fight on. One who is caught unawares can still be held up."""
    fieldcraft = world.rules.fieldcraft
    return fieldcraft is not None and fieldcraft.stands_firm(world, person) and detection.is_aware(world, person)


def _nearness_to_breaking(world: World, person: Entity) -> int:
    return 1 + world.get(person, Morale).stress


class Shake(OnPerson):
    """Stress that no Willpower shrugs off."""

    def apply(self, occasion: Occasion, effect: Effect, person: Entity) -> None:
        occasion.world.get(person, ActionPoints).watch = None
        morale.shock(occasion.world, person, effect.shake or 0, resisted=False)

    def describe(self, content: Content, effect: Effect) -> str:
        return f"{effect.shake} stress, and ends a watch"

    def value(self, occasion: Occasion, effect: Effect, person: Entity) -> float:
        return _SHAKE_WORTH * _nearness_to_breaking(occasion.world, person)


class Rally(OnPerson):
    """Puts heart back into someone."""

    def apply(self, occasion: Occasion, effect: Effect, person: Entity) -> None:
        world = occasion.world
        morale.steady(world, person, effect.rally or 0)
        world.get(person, Morale).broken = False
        pinning.release(world, person)
        world.emit(Wavered(person, "heartened"))

    def describe(self, content: Content, effect: Effect) -> str:
        return f"-{effect.rally} stress, and ends a pin or a rout"

    def value(self, occasion: Occasion, effect: Effect, person: Entity) -> float:
        return -_RALLY_WORTH * _nearness_to_breaking(occasion.world, person)


class Pin(OnPerson):
    """Makes someone think twice."""

    def apply(self, occasion: Occasion, effect: Effect, person: Entity) -> None:
        if pinning.pin(occasion.world, person, effect.pin or 0):
            occasion.world.emit(Suffered(person, "cowed"))

    def describe(self, content: Content, effect: Effect) -> str:
        return f"pinned for {effect.pin} AP"

    def interrupts(self, occasion: Occasion, effect: Effect, person: Entity) -> bool:
        return True

    def value(self, occasion: Occasion, effect: Effect, person: Entity) -> float:
        return _PIN_WORTH


class Order(OnPerson):
    """Gives someone a new way of behaving, from where they stand."""

    def apply(self, occasion: Occasion, effect: Effect, person: Entity) -> None:
        world = occasion.world
        listener = world.get(person, Actor)
        listener.ai = effect.order or listener.ai
        world.attach(person, AiMemory(world.where(person)))

    def describe(self, content: Content, effect: Effect) -> str:
        return "new orders"

    def value(self, occasion: Occasion, effect: Effect, person: Entity) -> float:
        return 0.0


class _Decisive(OnPerson):
    """By default it takes someone right out of the fight. Those who have given up can still be talked to."""

    is_decisive = True
    ends_their_fight = True

    def can_affect(self, occasion: Occasion, effect: Effect, person: Entity) -> bool:
        world = occasion.world
        if self.ends_their_fight and will_not_quit(world, person):
            return False
        return world.get(person, Actor).state in ("up", "yielded") and not is_in_party(world, person)

    def value(self, occasion: Occasion, effect: Effect, person: Entity) -> float:
        return 1.0


class Rout(_Decisive):
    """Breaks someone's nerve."""

    def apply(self, occasion: Occasion, effect: Effect, person: Entity) -> None:
        morale.shock(occasion.world, person, _BREAKING_SHOCK, resisted=False)

    def describe(self, content: Content, effect: Effect) -> str:
        return "breaks their nerve"

    def value(self, occasion: Occasion, effect: Effect, person: Entity) -> float:
        return _ROUT_WORTH


class Surrender(_Decisive):
    """Makes someone give up where they stand."""

    def apply(self, occasion: Occasion, effect: Effect, person: Entity) -> None:
        dying.knock_out(occasion.world, person, "yielded")
        occasion.world.emit(Wavered(person, "yielded"))

    def describe(self, content: Content, effect: Effect) -> str:
        return "they give up"


class Leave(_Decisive):
    """Makes someone go away in peace."""

    def apply(self, occasion: Occasion, effect: Effect, person: Entity) -> None:
        dying.knock_out(occasion.world, person, "gone")
        occasion.world.emit(Wavered(person, "calmed"))

    def describe(self, content: Content, effect: Effect) -> str:
        return "they leave"


class Recruit(_Decisive):
    """Brings someone over to the source's side."""

    def can_affect(self, occasion: Occasion, effect: Effect, person: Entity) -> bool:
        world = occasion.world
        has_a_side = world.find(occasion.source, Actor) is not None
        return has_a_side and person != occasion.source and super().can_affect(occasion, effect, person)

    def apply(self, occasion: Occasion, effect: Effect, person: Entity) -> None:
        world = occasion.world
        recruit = world.get(person, Actor)
        recruit.side = world.get(occasion.source, Actor).side
        recruit.state = "up"
        nerve = world.get(person, Morale)
        nerve.stress = 0
        nerve.broken = False
        if person not in world.clock.order:
            world.clock.order.append(person)
        detection.reconsider(world)
        world.emit(Wavered(person, "recruited"))

    def describe(self, content: Content, effect: Effect) -> str:
        return "they change sides"


class Mislead(_Decisive):
    """They lose track of everyone, and turn their back to look for an enemy who is not there."""

    ends_their_fight = False

    def apply(self, occasion: Occasion, effect: Effect, person: Entity) -> None:
        world = occasion.world
        awareness = world.get(person, Awareness)
        awareness.contacts.clear()
        awareness.alertness = "suspicious"
        awareness.glances = dict.fromkeys(world.enemies_of(person), _ALL_BUT_CERTAIN)
        alarm.investigate(world, person, _point_beyond(world, occasion.origin, world.where(person)))
        action_points.empty(world, person)
        world.emit(Wavered(person, "misled"))

    def describe(self, content: Content, effect: Effect) -> str:
        return "they look the other way"

    def value(self, occasion: Occasion, effect: Effect, person: Entity) -> float:
        return _MISLEAD_WORTH


def _point_beyond(world: World, speaker: Point, listener: Point) -> Point:
    """A tile on the far side of the listener, kept on the map."""
    dx, dy = offset(speaker, listener)
    scale = _MISLED_BY / max(1, distance(speaker, listener))
    x = round(listener[0] + dx * scale)
    y = round(listener[1] + dy * scale)
    return max(0, min(x, world.terrain.width - 1)), max(0, min(y, world.terrain.height - 1))
