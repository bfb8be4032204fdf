"""Who knows of whom. Being in sight is not being noticed, and everyone acts only on their own contacts."""

from wildlands.content.people import STANCES
from wildlands.grid.points import Point, distance, octant, turn_between
from wildlands.sim.components import Actor, Contact, Entity, Mind
from wildlands.sim.events import Heard, Noticed
from wildlands.sim.world import World


def is_aware(world: World, entity: Entity) -> bool:
    """Whether someone is ready to defend themselves."""
    return world.get(entity, Mind).alertness == "alert" and world.get(entity, Actor).state == "up"


def sees(world: World, observer: Entity, target: Entity) -> bool:
    contact = world.get(observer, Mind).contacts.get(target)
    return contact is not None and contact.seen


def survey(world: World) -> None:
    """Everyone looks for every enemy."""
    for observer, actor in world.each(Actor):
        if actor.state == "up":
            for target in world.enemies_of(observer):
                _observe(world, observer, target)


def exchange_looks(world: World, mover: Entity) -> None:
    """After one actor has moved, only the pairs that include them can have changed."""
    for other in world.enemies_of(mover):
        _observe(world, mover, other)
        _observe(world, other, mover)
    here, contacts = world.where(mover), world.get(mover, Mind).contacts
    for target in [e for e, contact in contacts.items() if not contact.seen and distance(here, contact.point) <= 1]:
        del contacts[target]  # they have come to the last known place, and nobody is there


def refresh(world: World) -> None:
    """Once a round: stale contacts fade, everyone looks again, and those who see an enemy say where."""
    now, tuning = world.clock.round, world.tuning
    for observer, mind in world.each(Mind):
        mind.glanced.clear()
        # The player remembers for themselves, and should not be kept in rounds by an enemy that is long gone.
        span = tuning.tracking_rounds if world.get(observer, Actor).controlled else tuning.memory_rounds
        for target in [e for e, contact in mind.contacts.items() if not contact.seen and now - contact.round > span]:
            del mind.contacts[target]
    survey(world)
    for observer, mind in world.each(Mind):
        for target in [e for e, contact in mind.contacts.items() if contact.seen]:
            _call_out(world, observer, target)
    for _, mind in world.each(Mind):
        _settle(world, mind)


def notice_chance(world: World, observer: Entity, target: Entity, at: Point) -> float:
    """The chance that one look reveals `target`, if they were at this point and in sight."""
    tuning, actor, mind = world.tuning, world.get(observer, Actor), world.get(observer, Mind)
    here = world.where(observer)
    apart = distance(here, at)
    looks_round = actor.controlled or mind.alertness == "alert"
    angle = 0 if looks_round else turn_between(actor.facing, octant(here, at))
    hidden = world.terrain.tile(at).conceals + world.terrain.cover(at, here)
    hidden -= tuning.stance_dice[STANCES.index(world.get(target, Actor).stance)]
    if angle <= 1 and (apart <= 1 or (hidden <= 0 and apart <= tuning.plain_view)):
        return 1.0
    shift = tuning.front_dice if angle <= 1 else tuning.flank_dice if angle == 2 else tuning.rear_dice
    shift += tuning.wary_dice * (mind.alertness != "unaware") - hidden - apart // tuning.tiles_per_die
    return world.rules.contest(world, "sight", observer, target, shift)


def _observe(world: World, observer: Entity, target: Entity) -> None:
    mind, there = world.get(observer, Mind), world.where(target)
    contact = mind.contacts.get(target)
    if not world.terrain.sight.sees(world.where(observer), there):
        if contact:
            contact.seen = False
    elif contact and contact.seen:
        contact.point, contact.round, contact.stance = there, world.clock.round, world.get(target, Actor).stance
    elif contact and contact.exact and world.clock.round - contact.round <= world.tuning.tracking_rounds:
        notice(world, observer, target)
    elif target not in mind.glanced or distance(world.where(observer), there) <= 1:
        chance = notice_chance(world, observer, target, there)
        if chance >= 1 or (target not in mind.glanced and world.dice("senses").chance(chance)):
            notice(world, observer, target)
        elif target not in mind.glanced:
            mind.glanced.append(target)


def notice(world: World, observer: Entity, target: Entity) -> None:
    """The observer learns exactly where an enemy is, and tells their friends."""
    known = world.get(observer, Mind).contacts.get(target)
    brief(world, observer, target)
    if known is None or not known.exact:
        world.emit(Noticed(observer, target))
        _call_out(world, observer, target)


def brief(world: World, listener: Entity, target: Entity) -> None:
    """The listener is told exactly where an enemy is."""
    mind, there = world.get(listener, Mind), world.where(target)
    seen = world.terrain.sight.sees(world.where(listener), there)
    mind.contacts[target] = Contact(there, world.clock.round, seen, stance=world.get(target, Actor).stance)
    mind.alertness, mind.uneasy_until = "alert", world.clock.round + world.tuning.uneasy_rounds


def _call_out(world: World, caller: Entity, target: Entity) -> None:
    here = world.where(caller)
    for friend in world.friends_of(caller):
        if not sees(world, friend, target) and distance(here, world.where(friend)) <= world.tuning.shout:
            brief(world, friend, target)


def make_noise(world: World, source: Entity, carries: int) -> None:
    """Enemies in earshot may hear it, and then know roughly where it came from."""
    there, tuning = world.where(source), world.tuning
    for listener in world.enemies_of(source):
        apart = distance(world.where(listener), there)
        if apart > carries or sees(world, listener, source):
            continue
        dice = world.dice("senses")
        if not dice.chance(world.rules.contest(world, "hearing", listener, source, (carries - apart) // 2)):
            continue
        blur = apart // tuning.sound_blur
        guess = there[0] + dice.between(-blur, blur), there[1] + dice.between(-blur, blur)
        guess = guess if world.terrain.is_open(guess) else there
        mind = world.get(listener, Mind)
        if (known := mind.contacts.get(source)) and known.exact and known.point == there:
            known.round = world.clock.round  # it only confirms what they knew
            continue
        suspect(world, listener, source, guess)
        world.emit(Heard(listener, guess))
        if source in mind.glanced:
            mind.glanced.remove(source)  # each noise earns another look
        _observe(world, listener, source)


def suspect(world: World, listener: Entity, target: Entity, guess: Point) -> None:
    """The listener has a rough idea of where an enemy is, and turns that way."""
    mind = world.get(listener, Mind)
    mind.contacts[target] = Contact(guess, world.clock.round, exact=False)
    if mind.alertness != "alert":
        mind.alertness = "searching"
    world.get(listener, Actor).facing = octant(world.where(listener), guess)


def forget(world: World, entity: Entity) -> None:
    """Someone is out of the fight: they know of nobody, and nobody counts them a threat."""
    for observer, mind in world.each(Mind):
        mind.contacts.pop(entity, None)
        if observer == entity:
            mind.contacts.clear()


def _settle(world: World, mind: Mind) -> None:
    now = world.clock.round
    if mind.contacts:
        mind.uneasy_until = now + world.tuning.uneasy_rounds
        if all(now - contact.round > world.tuning.tracking_rounds for contact in mind.contacts.values()):
            mind.alertness = "searching"
    else:
        mind.alertness = "suspicious" if now < mind.uneasy_until else "unaware"
