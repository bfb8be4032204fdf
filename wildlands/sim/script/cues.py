"""Whether what a scripted event waits for has come about."""

from wildlands.content.kinds.scenario import Cue, Staging
from wildlands.sim.components import Actor, Entity, Identity, Kit, Wired
from wildlands.sim.systems import detection
from wildlands.sim.world import World

_STILL_IN_THE_FIGHT = ("up", "bound")


def lettered(world: World, letters: str) -> list[Entity]:
    """Returns every actor with one of these letters, in whatever state they are."""
    wanted = set(letters)
    return [entity for entity, _ in world.each(Actor) if world.get(entity, Identity).template in wanted]


def standing(world: World, letters: str | None, side: str | None) -> list[Entity]:
    """Returns those who are up and have one of the letters. With no letters, it is those of the side."""
    if letters:
        return list(filter(world.is_up, lettered(world, letters)))
    return [entity for entity, actor in world.each(Actor) if actor.side == side and actor.state == "up"]


def has_come(world: World, staging: Staging, cue: Cue) -> bool:
    """Says whether a cue is true of the world now. `round` and `after` are matters for the schedule, and never are."""
    if cue.alarm:
        return any(wired.side == cue.alarm and wired.ringing_until for _, wired in world.each(Wired))
    if cue.alert:
        return any(detection.is_aware(world, entity) for entity in standing(world, None, cue.alert))
    if cue.down_to is not None:
        return len(standing(world, None, cue.side)) <= cue.down_to
    if cue.enters or cue.taken:
        people = standing(world, cue.who, cue.side or staging.sides[0])
        if cue.enters:
            return any(world.where(entity) in staging.zone(cue.enters) for entity in people)
        return any(_carries(world, entity, cue.taken) for entity in people)
    each_is_done = _each_is_done(world, staging, cue)
    return any(each_is_done) and (all(each_is_done) or not cue.all)


def _carries(world: World, entity: Entity, item_id: str | None) -> bool:
    kit = world.find(entity, Kit)
    return kit is not None and any(item.id == item_id for item in kit.items)


def _each_is_done(world: World, staging: Staging, cue: Cue) -> list[bool]:
    """Returns, for each tile or person that the cue names, whether it is as the cue wants."""
    if cue.destroyed:
        return [not world.terrain.tile(point).solid for point in staging.scenario.plan.find(cue.destroyed)]
    found = []
    for letter in cue.falls or cue.dies or cue.freed or "":
        states = [world.get(entity, Actor).state for entity in lettered(world, letter)]
        if not states:
            found.append(False)  # They have yet to arrive.
        elif cue.falls:
            found += [state not in _STILL_IN_THE_FIGHT for state in states]
        elif cue.dies:
            found += [state == "dead" for state in states]
        else:
            found += [state == "up" for state in states]
    return found
