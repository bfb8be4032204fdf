"""Hand to hand: getting up, and choosing a stance to fight from."""

from collections.abc import Iterator

from wildlands.ai.combat.choices import Choice
from wildlands.ai.known_enemies import KnownEnemy
from wildlands.core.grid.points import distance
from wildlands.sim.acts import tried
from wildlands.sim.commands import Command, TakeStance
from wildlands.sim.components import Actor, Entity, Grip
from wildlands.sim.world import World

_CLOSE = 2  # tiles
_SLIGHT = 0.01


def opponent(world: World, actor: Entity, known: list[KnownEnemy]) -> Entity | None:
    if grip := world.find(actor, Grip):
        return grip.other
    near = known[0].contact.seen and distance(world.where(actor), known[0].contact.point) <= _CLOSE
    return known[0].entity if near else None


def get_up(world: World, actor: Entity, foe: Entity) -> Iterator[Command]:
    if world.get(actor, Actor).stance == "prone" and not world.find(actor, Grip):
        gunfight = all(world.rules.threat(world, who, who, "prone").ranged for who in (actor, foe))
        yield from [TakeStance("standing")] * (not gunfight)


def stances(world: World, actor: Entity, foe: Entity) -> Iterator[tuple[Choice, bool]]:
    """Each with whether it must come before the blows."""
    # Two gunmen at arm's length have no use for a boxer's guard.
    if not all(world.rules.threat(world, who, who, "standing").ranged for who in (actor, foe)):
        for option in world.rules.stances(world, actor, foe):
            if option.worth > _SLIGHT and (act := tried(world, actor, option.command)):
                yield Choice(option.command, act.price, option.worth), option.early
