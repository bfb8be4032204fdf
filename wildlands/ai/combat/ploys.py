"""Talking in a fight, for those who have the tongue for it."""

from collections.abc import Iterator

from wildlands.ai.combat.choices import Choice
from wildlands.ai.known_enemies import KnownEnemy
from wildlands.content.kinds.growth import Ploy
from wildlands.content.kinds.people import Archetype
from wildlands.sim.acts import tried
from wildlands.sim.commands import Urge
from wildlands.sim.components import ActionPoints, Entity, Morale
from wildlands.sim.world import World

# The share of someone's fight that each takes away, or gives back.
_WORTH = {
    "shake": 0.04,
    "steady": 0.03,
    "pin": 0.2,
    "break": 0.6,
    "yield": 1,
    "leave": 1,
    "mislead": 0.25,
    "recruit": 1,
    "order": 0,
}
_FAIR = 0.3  # at a worse chance, it only makes them bolder
_PRICE = 0.3  # of parting with whatever it takes


def ploys(world: World, actor: Entity, archetype: Archetype, known: list[KnownEnemy]) -> Iterator[Choice]:
    if not archetype.taunts:
        return
    enemies = [foe.entity for foe in known[:2] if foe.contact.seen]
    shaken = [friend for friend in world.friends_of(actor) if world.get(friend, Morale).stress >= 3]
    for ploy in world.content[Ploy].values():
        if ploy.ap > world.get(actor, ActionPoints).points or not world.rules.is_fluent(world, actor, ploy.stat):
            continue
        for target in shaken[:1] if ploy.target == "friend" else enemies:
            if (act := tried(world, actor, Urge(target, ploy.id))) and act.chance and act.chance >= _FAIR:
                stress = 1 + world.get(target, Morale).stress if ploy.effect in ("shake", "steady") else 1
                worth = _WORTH[ploy.effect] * stress - _PRICE * bool(ploy.take)
                yield Choice(Urge(target, ploy.id), act.price, act.chance * worth)
