"""Verbs that change what people know: sound, light, and calling for help."""

from wildlands.combat.effects.occasion import Occasion
from wildlands.combat.effects.verbs.verb import OnPlace
from wildlands.content.catalog import Content
from wildlands.content.effects.effect import Effect
from wildlands.core.grammar import counted
from wildlands.core.grid.points import distance
from wildlands.sim.components import Awareness, Contact, Entity, Flare, Identity, Position
from wildlands.sim.events import Shouted
from wildlands.sim.systems import alarm, detection

_USUAL_LIGHT = 5  # rounds
_FINDING_WORTH = 0.1  # of finding one enemy whom they have lost sight of
_HELPER_WORTH = 0.2  # of each friend who would join the fight


def _lost_contacts(occasion: Occasion, radius: int) -> list[Contact]:
    """The enemies whom the source believes to be near the point, and cannot see."""
    contacts = occasion.world.get(occasion.source, Awareness).contacts.values()
    return [contact for contact in contacts if not contact.seen and distance(contact.point, occasion.point) <= radius]


class Noise(OnPlace):
    """A sound that draws the calm to look."""

    def apply(self, occasion: Occasion, effect: Effect) -> None:
        alarm.bang(occasion.world, occasion.source, occasion.point, effect.noise or 0)

    def describe(self, content: Content, effect: Effect) -> str:
        return f"a noise that carries {counted(effect.noise or 0, 'tile')}"

    def value(self, occasion: Occasion, effect: Effect) -> float:
        return 0.0  # in a fight, a diversion comes too late


class Light(OnPlace):
    """A flare on the ground."""

    def _rounds(self, effect: Effect) -> int:
        return _USUAL_LIGHT if effect.rounds is None else effect.rounds

    def apply(self, occasion: Occasion, effect: Effect) -> None:
        flare = Flare(effect.light or 0, self._rounds(effect))
        occasion.world.spawn([Position(occasion.point), Identity(occasion.cause, "☼"), flare])
        detection.look_around(occasion.world)

    def describe(self, content: Content, effect: Effect) -> str:
        return f"lights {counted(effect.light or 0, 'tile')} round for {counted(self._rounds(effect), 'round')}"

    def value(self, occasion: Occasion, effect: Effect) -> float:
        if occasion.world.setting.time != "night":
            return 0.0
        return _FINDING_WORTH * len(_lost_contacts(occasion, effect.light or 0))


class Reveal(OnPlace):
    """Shows the source where its enemies are, even through walls."""

    def apply(self, occasion: Occasion, effect: Effect) -> None:
        world, source = occasion.world, occasion.source
        if source not in world or not world.is_up(source):
            return
        for enemy in world.enemies_of(source):
            if distance(occasion.point, world.where(enemy)) <= (effect.reveal or 0):
                detection.notice(world, source, enemy)

    def describe(self, content: Content, effect: Effect) -> str:
        return f"finds enemies within {counted(effect.reveal or 0, 'tile')}"

    def value(self, occasion: Occasion, effect: Effect) -> float:
        lost = _lost_contacts(occasion, effect.reveal or 0)
        return _FINDING_WORTH * sum(not detection.is_fresh(occasion.world, contact) for contact in lost)


class Call(OnPlace):
    """Brings the source's friends."""

    def _not_yet_fighting(self, occasion: Occasion, effect: Effect) -> list[Entity]:
        world = occasion.world
        friends = world.friends_of(occasion.source)
        in_earshot = [each for each in friends if distance(occasion.point, world.where(each)) <= (effect.call or 0)]
        return [friend for friend in in_earshot if not detection.is_aware(world, friend)]

    def apply(self, occasion: Occasion, effect: Effect) -> None:
        world, source = occasion.world, occasion.source
        if source not in world:
            return
        world.emit(Shouted(source))
        contacts = world.get(source, Awareness).contacts
        for friend in self._not_yet_fighting(occasion, effect):
            alarm.investigate(world, friend, occasion.point)
            for enemy, contact in contacts.items():
                alarm.suspect(world, friend, enemy, contact.point)

    def describe(self, content: Content, effect: Effect) -> str:
        return f"calls friends within {counted(effect.call or 0, 'tile')}"

    def value(self, occasion: Occasion, effect: Effect) -> float:
        world = occasion.world
        friends = self._not_yet_fighting(occasion, effect)
        return _HELPER_WORTH * sum(not world.get(friend, Awareness).contacts for friend in friends)
