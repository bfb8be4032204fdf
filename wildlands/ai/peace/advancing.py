"""Walking where an enemy may be: a few steps at a time, from cover to cover, with a shot always in hand."""

from collections.abc import Iterable, Iterator

from wildlands.ai.combat import threats
from wildlands.core.grid.cover import GOOD
from wildlands.core.grid.points import Point, distance
from wildlands.sim.commands import Command, Step, TakeStance, Watch
from wildlands.sim.components import ActionPoints, Actor, AiMemory, Awareness, Entity
from wildlands.sim.systems import leadership, reactions
from wildlands.sim.world import World

_LOOK_AHEAD = 5  # steps along the path, to the tile that is watched
_TOGETHER = 4  # tiles
_TO_GET_DOWN = 1  # AP
_WORTH_COVER = 3  # AP that they would leave unspent, to stop behind something


def warily(world: World, actor: Entity, commands: Iterable[Command]) -> Iterator[Command]:
    """Passes on the commands of someone at peace. If they expect trouble, the last steps become a watch."""
    for command in commands:
        if isinstance(command, Step | TakeStance) and (ahead := _place_to_watch(world, actor)):
            yield TakeStance("crouched")
            yield Watch(ahead)
        yield command


def _place_to_watch(world: World, actor: Entity) -> Point | None:
    """Returns a tile on the way ahead, if it is time to stop for this turn."""
    if not world.clock.fighting or world.rules.fieldcraft is None:
        return None
    is_wary = world.get(actor, Awareness).alertness == "searching" or leadership.doctrine_of(world, actor).wary
    path = world.get(actor, AiMemory).path
    if not is_wary or not path or not threats.has_gun(world, actor):
        return None
    spare = world.get(actor, ActionPoints).points - reactions.attack_cost(world, actor)
    if world.get(actor, Actor).stance == "standing":
        spare -= _TO_GET_DOWN
    ahead = path[:_LOOK_AHEAD][-1]
    here = world.where(actor)
    if spare <= world.terrain.tile(path[0]).slow or _is_ahead_of_friends(world, actor):
        return ahead
    is_in_cover = ahead != here and world.terrain.cover(here, ahead) == GOOD
    return ahead if is_in_cover and spare < _WORTH_COVER else None


def _is_ahead_of_friends(world: World, actor: Entity) -> bool:
    """Whether a friend who is on the way to the same place has been left behind."""
    here = world.where(actor)
    path = world.get(actor, AiMemory).path
    for friend in world.friends_near(actor, 2 * _TOGETHER):
        theirs = world.get(friend, AiMemory).path
        goes_our_way = bool(theirs) and distance(theirs[-1], path[-1]) <= _TOGETHER
        if goes_our_way and len(theirs) > len(path) + _TOGETHER and distance(here, world.where(friend)) > _TOGETHER:
            return True
    return False
