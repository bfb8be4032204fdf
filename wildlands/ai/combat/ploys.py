"""Talking in a fight: taunts and threats for the enemy, and encouragement for friends."""

from collections.abc import Iterator

from wildlands.ai.combat.choices import Choice
from wildlands.ai.known_enemies import KnownEnemy
from wildlands.combat.character.components import Sheet
from wildlands.combat.effects import resolution
from wildlands.combat.ploys import occasion_of
from wildlands.content.kinds.growth import Ploy
from wildlands.content.kinds.people import Archetype
from wildlands.sim.acts import tried
from wildlands.sim.commands import Urge
from wildlands.sim.components import ActionPoints, Entity, Morale
from wildlands.sim.world import World

_LEAST_CHANCE = 0.3  # at a worse chance, it only makes them bolder
_PAYMENT_COST = 0.3  # of parting with whatever the ploy takes
_SHAKEN_STRESS = 3  # at which a friend is worth a word
_MOST_TARGETS = 2


def ploys(world: World, actor: Entity, archetype: Archetype, known: list[KnownEnemy]) -> Iterator[Choice]:
    """Yields each ploy that has a fair chance, on the nearest enemies in view or on one shaken friend."""
    sheet = world.find(actor, Sheet)  # only STEN has ploys
    if not archetype.taunts or sheet is None:
        return
    enemies = [enemy.entity for enemy in known[:_MOST_TARGETS] if enemy.contact.seen]
    shaken = [friend for friend in world.friends_of(actor) if world.get(friend, Morale).stress >= _SHAKEN_STRESS]
    points = world.get(actor, ActionPoints).points
    for ploy in world.content[Ploy].values():
        is_untrained = sheet.levels[ploy.stat] == 1
        if ploy.ap > points or is_untrained:
            continue
        targets = shaken[:1] if ploy.target == "friend" else enemies
        for target in targets:
            command = Urge(target, ploy.id)
            act = tried(world, actor, command)
            if act and act.chance and act.chance >= _LEAST_CHANCE:
                yield Choice(command, act.price, act.chance * _worth_of_success(world, actor, ploy, target))


def _worth_of_success(world: World, actor: Entity, ploy: Ploy, target: Entity) -> float:
    worth = resolution.value(occasion_of(world, actor, ploy, [target]), ploy.effects)
    if ploy.take:
        worth -= _PAYMENT_COST
    return worth
