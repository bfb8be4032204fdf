"""What someone does when they know of no enemy: mend, run errands, follow a lead, patrol or stroll."""

from collections.abc import Iterator

from wildlands.ai import known_enemies, objectives, tie_breaks
from wildlands.ai.combat import weapon_upkeep
from wildlands.ai.walking import follow, head_for
from wildlands.content.kinds.people import Archetype
from wildlands.content.kinds.tuning import AiTuning
from wildlands.core.grid.points import DIRECTIONS, Point, distance
from wildlands.sim.commands import Aid, Command, Plant, Reload, Use
from wildlands.sim.components import ActionPoints, Actor, AiMemory, Awareness, Entity, Goal
from wildlands.sim.world import World

_SWEEP = 12  # how far someone uneasy goes to look
_LULL = 10  # rounds
_MINE_DISTANCE = 3  # in front of a post


def candidate_commands(world: World, actor: Entity, archetype: Archetype) -> Iterator[Command]:
    intent, mind, here = world.get(actor, AiMemory), world.get(actor, Awareness), world.where(actor)
    if mind.alertness != "unaware":
        if world.rules.needs_aid(world, actor):
            yield Aid(actor)
        yield Reload()
        yield from map(Use, weapon_upkeep.slots(world, actor, "repair"))
    yield from objectives.chores(world, actor, archetype)
    if archetype.leash is not None and not intent.path and distance(here, intent.post) >= _MINE_DISTANCE:
        yield from map(Plant, weapon_upkeep.slots(world, actor, "mine"))
    if mind.lead and distance(here, mind.lead) <= 1:
        mind.lead = None
    if weapon_upkeep.is_dug_in(world, actor)[1]:
        return
    if refuge := _refuge(world, actor):
        head_for(world, actor, refuge)
    elif goal := objectives.destination(world, actor, archetype) or mind.lead:
        if not intent.path or distance(intent.path[-1], goal) > 1:
            head_for(world, actor, goal)
    elif not intent.path:
        _set_off(world, actor, archetype, intent)
    # A patrol walks at half pace, or it could never be crept up on.
    ambling = intent.patrol and mind.alertness == "unaware" and world.clock.fighting
    if not (ambling and 2 * world.get(actor, ActionPoints).points <= world.tuning.round_points):
        yield from follow(world, actor)


def _refuge(world: World, actor: Entity) -> Point | None:
    here, fuses = world.where(actor), known_enemies.burning_fuses(world, actor)
    if not any(distance(here, fuse) <= radius + 1 for fuse, radius in fuses):
        return None
    nearest = world.terrain.walk_from(here, _SWEEP).nearest_first()
    return next((p for p in nearest if all(distance(p, fuse) > radius + 1 for fuse, radius in fuses)), None)


def _must_hunt(world: World, actor: Entity) -> bool:
    """In a scenario the uneasy look until they find. So, in the end, does anyone, if nothing else would finish it."""
    if not world.setting.staged or world.get(actor, Awareness).alertness != "unaware":
        return world.setting.staged
    played = any(other.controlled for _, other in world.each(Actor))
    return world.clock.round > _LULL and not played and not world.each(Goal)


def _set_off(world: World, actor: Entity, archetype: Archetype, intent: AiMemory) -> None:
    dice, here, (x, y) = world.dice("whims"), world.where(actor), intent.post
    hunting = archetype.leash is None and _must_hunt(world, actor)
    if intent.patrol and not hunting:
        if distance(here, intent.patrol[0]) <= 1:
            intent.patrol.append(intent.patrol.pop(0))
        head_for(world, actor, intent.patrol[0])
        return
    if archetype.leash is not None and here == intent.post and weapon_upkeep.slots(world, actor, "mine"):
        dx, dy = DIRECTIONS[world.get(actor, Actor).facing]
        goal = x + _MINE_DISTANCE * dx, y + _MINE_DISTANCE * dy
    else:
        radius, (x, y) = (_SWEEP, here) if hunting else (archetype.wanders, intent.post)
        stays = (1 - world.content.tuning(AiTuning).wander_chance) ** world.get(actor, ActionPoints).points
        if not hunting and (radius or here == intent.post) and not (radius and dice.chance(1 - stays)):
            return
        goal = x + dice.between(-radius, radius), y + dice.between(-radius, radius)
    if world.terrain.is_open(goal):
        path = tie_breaks.path(world, world.terrain.walk_from(here, distance(here, goal) + _SWEEP // 3), goal)
        if hunting or not any(world.terrain.tile(point).opens_to for point in path):
            intent.path = path
