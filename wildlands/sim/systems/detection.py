"""Seeing and noticing. Being in sight is not being noticed, and everyone acts only on their own contacts."""

from wildlands.content.kinds.people import STANCES
from wildlands.core.grid.points import Point, distance, octant, turn_between
from wildlands.core.grid.sight import SIGHT
from wildlands.sim.components import Actor, Awareness, Contact, Entity, UnderFire
from wildlands.sim.events import Noticed
from wildlands.sim.ruleset import Contest
from wildlands.sim.systems import lighting, limits
from wildlands.sim.world import World

# The angle between where someone faces and where they must look, in eighths of a turn.
_IN_FRONT = 1  # at most
_TO_THE_SIDE = 2
_TILES_PER_DISGUISE_DIE = 3


def is_aware(world: World, entity: Entity) -> bool:
    """Whether someone is ready to defend themselves."""
    return world.get(entity, Awareness).alertness == "alert" and world.get(entity, Actor).state == "up"


def sees(world: World, observer: Entity, target: Entity) -> bool:
    """Whether the observer has noticed this enemy, and has them in view now."""
    contact = world.get(observer, Awareness).contacts.get(target)
    return contact is not None and contact.seen


def knows(world: World, observer: Entity, other: Entity) -> bool:
    """Whether someone may be counted in a preview without giving them away."""
    if not world.hostile(observer, other) or sees(world, observer, other):
        return True
    return world.get(other, Actor).state == "yielded" and in_view(world, observer, other, world.where(other))


def is_fresh(world: World, contact: Contact) -> bool:
    """Whether an enemy is known well enough to be seen, with no roll, as soon as they are in view."""
    return contact.seen or (contact.exact and world.clock.round - contact.round <= world.tuning.tracking_rounds)


def is_ranged_in(world: World, person: Entity) -> bool:
    """Whether someone has stayed on a spot that gunfire has given away."""
    under_fire = world.find(person, UnderFire)
    return under_fire is not None and under_fire.rounds > 0 and under_fire.covers(world.where(person))


def in_view(world: World, observer: Entity, target: Entity, at: Point) -> bool:
    """Whether `target` could be seen at this point: there is a line of sight, and light enough at that distance."""
    here = world.where(observer)
    if not world.terrain.sight.sees(here, at):
        return False
    furthest = min(limits.of(world, observer).sight, limits.of(world, target).hidden_beyond)
    if furthest < SIGHT and distance(here, at) > furthest:
        return False
    return (
        world.setting.time != "night"
        or distance(here, at) <= sight_in_the_dark(world, observer)
        or world.get(target, Awareness).exposed_until >= world.clock.round
        or lighting.light_on(world, target, at) > lighting.DARK
    )


def sight_in_the_dark(world: World, observer: Entity) -> int:
    """How far off they can see someone who is unlit."""
    fieldcraft = world.rules.fieldcraft
    if fieldcraft is None:
        return SIGHT
    return world.tuning.dark_view + fieldcraft.night_sight(world, observer)


def notice_chance(world: World, observer: Entity, target: Entity, at: Point) -> float:
    """The chance that this round's look reveals `target` at this point, if they are in view there."""
    chance = _chance_to_spot(world, observer, target, at)
    if chance and world.get(observer, Awareness).alertness != "alert":
        dice_lost = distance(world.where(observer), at) // _TILES_PER_DISGUISE_DIE
        chance *= world.rules.contest(world, "disguise", observer, target, -dice_lost)
    return chance


def _chance_to_spot(world: World, observer: Entity, target: Entity, at: Point) -> float:
    tuning = world.tuning
    alertness = world.get(observer, Awareness).alertness
    if alertness == "asleep":
        return 0.0
    apart = distance(world.where(observer), at)
    angle = _angle(world, observer, at)
    hidden = _concealment(world, observer, target, at)
    in_plain_view = apart <= 1 or (hidden <= 0 and apart <= tuning.plain_view)
    if angle <= _IN_FRONT and in_plain_view:
        return 1.0

    dice = _dice_for_angle(world, angle) - hidden - apart // tuning.tiles_per_die
    if alertness != "unaware":
        dice += tuning.wary_dice
    if world.setting.rain:
        dice += tuning.rain_dice
    if apart <= tuning.near and world.get(target, Actor).stance == "standing":
        dice += tuning.near_dice
    sense: Contest = "sight" if angle <= _TO_THE_SIDE else "awareness"
    return world.rules.contest(world, sense, observer, target, dice)


def _concealment(world: World, observer: Entity, target: Entity, at: Point) -> int:
    """The dice that the ground, the target's stance and the dark take from the observer."""
    tuning = world.tuning
    ground = world.terrain.tile(at).conceals + world.terrain.cover(at, world.where(observer))
    stance = tuning.stance_dice[STANCES.index(world.get(target, Actor).stance)]
    light = (tuning.dark_dice, tuning.dusk_dice, 0)[lighting.light_on(world, target, at)]
    return ground - stance - light


def _dice_for_angle(world: World, angle: int) -> int:
    if angle <= _IN_FRONT:
        return world.tuning.front_dice
    if angle == _TO_THE_SIDE:
        return world.tuning.flank_dice
    return world.tuning.rear_dice


def _angle(world: World, observer: Entity, at: Point) -> int:
    """In eighths of a turn. The player, and anyone who is alert, looks all round."""
    actor = world.get(observer, Actor)
    if actor.controlled or world.get(observer, Awareness).alertness == "alert":
        return 0
    return turn_between(actor.facing, octant(world.where(observer), at))


def further_chance(chance: float, failed: float) -> float:
    """The chance of a second look in one round, given that the first has failed.

    An observer rolls once a round, however far the target walks. So a better view succeeds only by as much as it
    beats the best that has already failed.
    """
    return max(0.0, chance - failed) / (1 - failed)


def look_around(world: World, around: Point | None = None) -> None:
    """Everyone looks for every enemy. After a change to one tile, only those `around` it need to."""
    observers = world.near(around, SIGHT) if around else list(dict(world.each(Actor)))
    for observer in filter(world.is_up, observers):
        near = world.enemies_near(observer, SIGHT)
        for target, contact in world.get(observer, Awareness).contacts.items():
            if target not in near:
                contact.seen = False
        for target in near:
            observe(world, observer, target)


def exchange_looks(world: World, mover: Entity, moved: int = 0) -> None:
    """After one actor has moved so many tiles, only the pairs that include them can have changed."""
    here = world.where(mover)
    contacts = world.get(mover, Awareness).contacts
    sight = world.terrain.sight
    for other in world.enemies_near(mover, SIGHT + moved):
        if sight.sees(world.where(other), here):
            observe(world, mover, other)
            observe(world, other, mover)
            continue
        for contact in (contacts.get(other), world.get(other, Awareness).contacts.get(mover)):
            if contact:
                contact.seen = False
    for target, contact in list(contacts.items()):
        if not contact.seen and distance(here, contact.point) <= 1:
            del contacts[target]  # they have come to the last known place, and nobody is there


def observe(world: World, observer: Entity, target: Entity) -> None:
    """One look at one enemy. It keeps track of one who is known, and rolls to notice one who is not."""
    awareness = world.get(observer, Awareness)
    contact = awareness.contacts.get(target)
    there = world.where(target)
    if not in_view(world, observer, target, there):
        if contact:
            contact.seen = False
    elif contact and is_fresh(world, contact):
        contact.seen = True
        contact.point = there
        contact.round = world.clock.round
        contact.stance = world.get(target, Actor).stance
        awareness.alertness = "alert"
    else:
        chance = notice_chance(world, observer, target, there)
        failed = awareness.glances.get(target, 0.0)
        if world.dice("senses").chance(further_chance(chance, failed)):
            notice(world, observer, target)
        elif chance > failed:
            awareness.glances[target] = chance


def notice(world: World, observer: Entity, target: Entity) -> None:
    """The observer finds out for themselves exactly where an enemy is."""
    known = world.get(observer, Awareness).contacts.get(target)
    behind = _angle(world, observer, world.where(target)) > _TO_THE_SIDE
    brief(world, observer, target)
    if known is None or not known.exact:
        world.emit(Noticed(observer, target, behind))


def brief(world: World, listener: Entity, target: Entity) -> None:
    """Tells someone exactly where an enemy is, and makes them alert."""
    awareness = world.get(listener, Awareness)
    there = world.where(target)
    seen = in_view(world, listener, target, there)
    awareness.contacts[target] = Contact(there, world.clock.round, seen, stance=world.get(target, Actor).stance)
    awareness.alertness = "alert"
    awareness.uneasy_until = world.clock.round + world.tuning.uneasy_rounds


def forget(world: World, entity: Entity) -> None:
    """Someone is out of the fight: they know of nobody, and nobody counts them a threat."""
    for observer, awareness in world.each(Awareness):
        awareness.contacts.pop(entity, None)
        if observer == entity:
            awareness.contacts.clear()


def reconsider(world: World) -> None:
    """After sides have changed: contacts who are no longer enemies are dropped, and new enemies looked for."""
    for observer, awareness in world.each(Awareness):
        for other in [other for other in awareness.contacts if not world.hostile(observer, other)]:
            del awareness.contacts[other]
    look_around(world)
