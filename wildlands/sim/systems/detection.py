"""Seeing and noticing. Being in sight is not being noticed, and everyone acts only on their own contacts."""

from wildlands.content.kinds.people import STANCES
from wildlands.core.grid.points import Point, distance, octant, turn_between
from wildlands.core.grid.sight import SIGHT
from wildlands.sim.components import Actor, Awareness, Contact, Entity
from wildlands.sim.events import Noticed
from wildlands.sim.systems import lighting
from wildlands.sim.world import World


def is_aware(world: World, entity: Entity) -> bool:
    """Whether someone is ready to defend themselves."""
    return world.get(entity, Awareness).alertness == "alert" and world.get(entity, Actor).state == "up"


def sees(world: World, observer: Entity, target: Entity) -> bool:
    contact = world.get(observer, Awareness).contacts.get(target)
    return contact is not None and contact.seen


def knows(world: World, observer: Entity, other: Entity) -> bool:
    """Whether someone may be counted in a preview without giving them away."""
    return not world.hostile(observer, other) or sees(world, observer, other)


def is_fresh(world: World, contact: Contact) -> bool:
    """Whether an enemy is known well enough to be seen, with no roll, as soon as they are in view."""
    return contact.seen or (contact.exact and world.clock.round - contact.round <= world.tuning.tracking_rounds)


def in_view(world: World, observer: Entity, target: Entity, at: Point) -> bool:
    """Whether `target` could be seen at this point: there is a line of sight, and light enough at that distance."""
    here = world.where(observer)
    if not world.terrain.sight.sees(here, at):
        return False
    return (
        world.setting.time != "night"
        or distance(here, at) <= world.tuning.dark_view + world.rules.night_sight(world, observer)
        or world.get(target, Awareness).exposed_until >= world.clock.round
        or lighting.light_on(world, target, at) > lighting.DARK
    )


def notice_chance(world: World, observer: Entity, target: Entity, at: Point) -> float:
    """The chance that this round's look reveals `target` at this point, if they are in view there."""
    chance = _sighting(world, observer, target, at)
    if chance and world.get(observer, Awareness).alertness != "alert":
        chance *= world.rules.contest(world, "disguise", observer, target, -(distance(world.where(observer), at) // 3))
    return chance


def _angle(world: World, observer: Entity, at: Point) -> int:
    """In eighths of a turn. The player, and anyone who is alert, looks all round."""
    actor = world.get(observer, Actor)
    if actor.controlled or world.get(observer, Awareness).alertness == "alert":
        return 0
    return turn_between(actor.facing, octant(world.where(observer), at))


def _sighting(world: World, observer: Entity, target: Entity, at: Point) -> float:
    tuning, mind = world.tuning, world.get(observer, Awareness)
    if mind.alertness == "asleep":
        return 0.0
    here, stance = world.where(observer), world.get(target, Actor).stance
    apart = distance(here, at)
    angle = _angle(world, observer, at)
    hidden = world.terrain.tile(at).conceals + world.terrain.cover(at, here) - tuning.stance_dice[STANCES.index(stance)]
    hidden -= (tuning.dark_dice, tuning.dusk_dice, 0)[lighting.light_on(world, target, at)]
    if angle <= 1 and (apart <= 1 or (hidden <= 0 and apart <= tuning.plain_view)):
        return 1.0
    shift = tuning.front_dice if angle <= 1 else tuning.flank_dice if angle == 2 else tuning.rear_dice
    shift += tuning.wary_dice * (mind.alertness != "unaware") + tuning.rain_dice * world.setting.rain
    shift += tuning.near_dice * (apart <= tuning.near and stance == "standing") - hidden - apart // tuning.tiles_per_die
    return world.rules.contest(world, "sight" if angle <= 2 else "awareness", observer, target, shift)


def further_chance(chance: float, failed: float) -> float:
    """An observer rolls once a round, however far the target walks. So a better view succeeds only by as much as it
    beats the best that has already failed."""
    return max(0.0, chance - failed) / (1 - failed)


def look_around(world: World, around: Point | None = None) -> None:
    """Everyone looks for every enemy; or, after a change to one tile, everyone who could see it."""
    for observer in world.near(around, SIGHT) if around else dict(world.each(Actor)):
        if world.is_up(observer):
            near = world.enemies_near(observer, SIGHT)
            for target, contact in world.get(observer, Awareness).contacts.items():
                contact.seen = contact.seen and target in near
            for target in near:
                observe(world, observer, target)


def exchange_looks(world: World, mover: Entity, moved: int = 0) -> None:
    """After one actor has moved so many tiles, only the pairs that include them can have changed."""
    here, contacts, sees = world.where(mover), world.get(mover, Awareness).contacts, world.terrain.sight.sees
    for other in world.enemies_near(mover, SIGHT + moved):
        if sees(world.where(other), here):
            observe(world, mover, other)
            observe(world, other, mover)
            continue
        for contact in (contacts.get(other), world.get(other, Awareness).contacts.get(mover)):
            if contact:
                contact.seen = False
    for target in [e for e, contact in contacts.items() if not contact.seen and distance(here, contact.point) <= 1]:
        del contacts[target]  # they have come to the last known place, and nobody is there


def observe(world: World, observer: Entity, target: Entity) -> None:
    mind, there = world.get(observer, Awareness), world.where(target)
    contact = mind.contacts.get(target)
    if not in_view(world, observer, target, there):
        if contact:
            contact.seen = False
    elif contact and is_fresh(world, contact):
        contact.seen, contact.point, contact.round = True, there, world.clock.round
        contact.stance, mind.alertness = world.get(target, Actor).stance, "alert"
    else:
        chance, failed = notice_chance(world, observer, target, there), mind.glances.get(target, 0.0)
        if world.dice("senses").chance(further_chance(chance, failed)):
            notice(world, observer, target)
        elif chance > failed:
            mind.glances[target] = chance


def notice(world: World, observer: Entity, target: Entity) -> None:
    """The observer finds out for themselves exactly where an enemy is."""
    known = world.get(observer, Awareness).contacts.get(target)
    behind = _angle(world, observer, world.where(target)) > 2
    brief(world, observer, target)
    if known is None or not known.exact:
        world.emit(Noticed(observer, target, behind))


def brief(world: World, listener: Entity, target: Entity) -> None:
    mind, there = world.get(listener, Awareness), world.where(target)
    seen = in_view(world, listener, target, there)
    mind.contacts[target] = Contact(there, world.clock.round, seen, stance=world.get(target, Actor).stance)
    mind.alertness, mind.uneasy_until = "alert", world.clock.round + world.tuning.uneasy_rounds


def forget(world: World, entity: Entity) -> None:
    """Someone is out of the fight: they know of nobody, and nobody counts them a threat."""
    for observer, mind in world.each(Awareness):
        mind.contacts.pop(entity, None)
        if observer == entity:
            mind.contacts.clear()


def reconsider(world: World) -> None:
    """After sides have changed: contacts who are no longer enemies are dropped, and new enemies looked for."""
    for observer, mind in world.each(Awareness):
        for other in [other for other in mind.contacts if not world.hostile(observer, other)]:
            del mind.contacts[other]
    look_around(world)
