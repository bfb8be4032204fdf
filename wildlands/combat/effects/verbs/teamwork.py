"""Verbs that need a side: firing together, and getting the fallen up."""

from math import fsum

from wildlands.combat.character.components import Body
from wildlands.combat.effects.occasion import Occasion
from wildlands.combat.effects.verbs.attack import MakeAttack
from wildlands.combat.effects.verbs.verb import OnPerson
from wildlands.content.catalog import Content
from wildlands.content.effects.effect import Effect
from wildlands.core.body import VITAL
from wildlands.core.grid.points import distance
from wildlands.sim.components import Actor, Dying, Entity, Morale
from wildlands.sim.events import Healed
from wildlands.sim.systems import action_points, detection, dying, limits
from wildlands.sim.world import World

_EARSHOT = 12  # tiles, within which an order is obeyed
_REVIVE_WORTH = 0.7  # of a friend who is back in the fight, but frail
_ATTACK = MakeAttack()


def _can_obey(world: World, friend: Entity) -> bool:
    if world.get(friend, Morale).broken or action_points.docked(world, friend):
        return False
    return "attack" not in limits.of(world, friend).forbidden


class Volley(OnPerson):
    """The source's nearest friends each make their plain attack on someone."""

    changes_hp = True

    def _attacks(self, occasion: Occasion, effect: Effect, person: Entity) -> list[Occasion]:
        """The occasion as each attacker's own. Only those who see the target for themselves take part."""
        world, source = occasion.world, occasion.source
        if source not in world:
            return []
        friends = world.friends_near(source, _EARSHOT)
        able = [each for each in friends if detection.sees(world, each, person) and _can_obey(world, each)]
        able.sort(key=lambda each: distance(world.where(each), world.where(source)))
        return [occasion._replace(source=each) for each in able[: effect.volley]]

    def apply(self, occasion: Occasion, effect: Effect, person: Entity) -> None:
        """They attack one after another, and stop if the target falls."""
        for each in self._attacks(occasion, effect, person):
            _ATTACK.apply(each, effect, person)

    def describe(self, content: Content, effect: Effect) -> str:
        """Gives the most who can take part."""
        return f"an attack by up to {effect.volley} of the user's friends"

    def value(self, occasion: Occasion, effect: Effect, person: Entity) -> float:
        """Nobody can be put down more than once."""
        return min(1.0, fsum(_ATTACK.value(each, effect, person) for each in self._attacks(occasion, effect, person)))


class Revive(OnPerson):
    """Gets someone up who has fallen, and is not yet dead."""

    changes_hp = True

    def can_affect(self, occasion: Occasion, effect: Effect, person: Entity) -> bool:
        """It does nothing for the dead, or for those who have given up."""
        return occasion.world.get(person, Actor).state == "down"

    def apply(self, occasion: Occasion, effect: Effect, person: Entity) -> None:
        """Their limbs stay as they were."""
        world = occasion.world
        body = world.get(person, Body)
        gains = [0] * len(body.hp)
        for part in VITAL:
            gains[part] = max(0, min(effect.revive or 0, body.most[part]) - body.hp[part])
        body.set_hp([hp + gain for hp, gain in zip(body.hp, gains, strict=True)])
        body.untreated = [max(0, fresh - gain) for fresh, gain in zip(body.untreated, gains, strict=True)]
        world.emit(Healed(person, occasion.cause, sum(gains)))
        world.detach(person, Dying)
        dying.wake(world, person)
        if world.is_up(person) and person not in world.clock.order:
            world.clock.order.append(person)

    def describe(self, content: Content, effect: Effect) -> str:
        """Gives the least that their head and torso will have."""
        return f"gets the fallen up, with {effect.revive} HP"

    def value(self, occasion: Occasion, effect: Effect, person: Entity) -> float:
        """It gives back most of someone's fight."""
        return -_REVIVE_WORTH
