"""How alarm spreads and fades: sounds, shouts, bodies, and the way from unaware to alert and back."""

from collections.abc import Sequence

from msgspec.structs import replace

from wildlands.core.grid.points import Point, distance, octant
from wildlands.sim.components import Actor, Awareness, Contact, Entity
from wildlands.sim.events import Heard, Shouted, Stirred
from wildlands.sim.systems import detection
from wildlands.sim.world import World

_CALM = ("asleep", "unaware", "suspicious")
_BESIDE = 2  # tiles from where a shot lands, within which nobody can fail to hear it


def make_noise(
    world: World,
    source: Entity,
    carries: int,
    *,
    alarming: bool = True,
    rallying: bool = True,
    shot_at: Sequence[Point] = (),
) -> None:
    """Enemies in earshot may hear it, and then know roughly where it came from.

    A sound that is not `alarming`, such as a door, only makes the calm suspicious. One that is, and is `rallying`,
    also brings friends to look. Those in earshot who are beside a point that was `shot_at` need no roll to hear it.
    """
    there = world.where(source)
    for listener in world.enemies_near(source, carries):
        if detection.sees(world, listener, source) or not _hears(world, listener, source, there, carries, shot_at):
            continue
        mind, dice = world.get(listener, Awareness), world.dice("senses")
        if (known := mind.contacts.get(source)) and known.exact and known.point == there:
            known.round = world.clock.round  # it only confirms what they knew
            continue
        blur = distance(world.where(listener), there) // world.tuning.sound_blur
        guess = there[0] + dice.between(-blur, blur), there[1] + dice.between(-blur, blur)
        guess = guess if world.terrain.is_open(guess) else there
        if alarming or mind.alertness not in ("asleep", "unaware") or world.get(listener, Actor).controlled:
            suspect(world, listener, source, guess)
        else:
            _unsettle(world, listener, guess)
        world.emit(Heard(listener, guess))
        mind.glances.pop(source, None)  # each noise earns another look
        detection.observe(world, listener, source)
    if alarming and rallying:
        for friend in world.friends_near(source, carries):
            if world.get(friend, Awareness).alertness in _CALM and _hears(world, friend, source, there, carries):
                investigate(world, friend, there)


def bang(world: World, maker: Entity, point: Point, carries: int) -> None:
    """A noise away from whoever made it. It draws the calm to the place, which is what makes a diversion."""
    for listener, mind in world.each(Awareness):
        if world.is_up(listener) and not mind.contacts and _hears(world, listener, maker, point, carries):
            investigate(world, listener, point)


def _hears(
    world: World, listener: Entity, source: Entity, point: Point, carries: int, shot_at: Sequence[Point] = ()
) -> bool:
    tuning = world.tuning
    margin = int(carries * (tuning.rain_noise if world.setting.rain else 1)) - distance(world.where(listener), point)
    if margin < 0:
        return False
    if any(distance(world.where(listener), spot) <= _BESIDE for spot in shot_at):
        return True
    shift = margin // 2 + tuning.sleep_dice * (world.get(listener, Awareness).alertness == "asleep")
    return world.dice("senses").chance(world.rules.contest(world, "hearing", listener, source, shift))


def _unsettle(world: World, entity: Entity, toward: Point) -> Awareness:
    mind, actor = world.get(entity, Awareness), world.get(entity, Actor)
    if mind.alertness == "asleep":
        world.emit(Stirred(entity, "waking"))
    if mind.alertness in _CALM:
        mind.alertness = "suspicious"
    mind.uneasy_until = world.clock.round + world.tuning.uneasy_rounds
    actor.facing = octant(world.where(entity), toward)
    return mind


def investigate(world: World, entity: Entity, point: Point) -> None:
    mind = _unsettle(world, entity, point)
    if mind.alertness != "alert" and not world.get(entity, Actor).controlled:
        mind.alertness, mind.lead = "searching", point


def suspect(world: World, listener: Entity, target: Entity, guess: Point) -> None:
    """The listener has a rough idea of where an enemy is, and turns that way."""
    mind = _unsettle(world, listener, guess)
    mind.contacts[target] = Contact(guess, world.clock.round, exact=False)
    if mind.alertness != "alert":
        mind.alertness = "searching"


def call_out(world: World, caller: Entity) -> None:
    """Tells friends in earshot of the enemies just seen. Only on their own turn: a sentry can be silenced first."""
    now = world.clock.round
    news = [
        pair for pair in world.get(caller, Awareness).contacts.items() if pair[1].exact and now - pair[1].round <= 1
    ]
    here, roused = world.where(caller), False
    for friend in world.friends_near(caller, world.tuning.shout) if news else ():
        if distance(here, world.where(friend)) > world.tuning.shout:
            continue
        mind = world.get(friend, Awareness)
        for target, contact in news:
            known = mind.contacts.get(target)
            if known and known.exact and (known.seen or (known.round >= contact.round and not contact.seen)):
                continue
            roused |= mind.alertness != "alert"
            mind.contacts[target] = replace(contact, seen=False)
            mind.alertness, mind.uneasy_until = "alert", now + world.tuning.uneasy_rounds
            detection.observe(world, friend, target)
    if roused and not world.get(caller, Actor).controlled:  # the player's people use hand signs
        world.emit(Shouted(caller))
        make_noise(world, caller, world.tuning.shout_noise)


def refresh(world: World) -> None:
    """Once a round: stale contacts fade, near misses and bodies unsettle people, and everyone looks again."""
    now, tuning = world.clock.round, world.tuning
    awake = [(e, mind) for e, mind in world.each(Awareness) if world.is_up(e) and mind.alertness != "asleep"]
    fallen = [(e, actor) for e, actor in world.each(Actor) if actor.state in ("down", "dead")]
    for observer, mind in awake:
        played = world.get(observer, Actor).controlled
        glimpsed = [e for e, chance in mind.glances.items() if chance >= tuning.suspicion and world.is_up(e)]
        if glimpsed and mind.alertness == "unaware" and not played:
            _unsettle(world, observer, world.where(glimpsed[0]))
            world.emit(Stirred(observer, "glimpse"))
        mind.glances.clear()
        # The player remembers for themselves, and should not be kept in rounds by an enemy that is long gone.
        span = tuning.tracking_rounds if played and not world.setting.staged else tuning.memory_rounds
        for target in [e for e, contact in mind.contacts.items() if not contact.seen and now - contact.round > span]:
            del mind.contacts[target]
        _find_bodies(world, observer, mind, fallen)
    detection.look_around(world)
    for _, mind in awake:
        _settle(world, mind)


def _find_bodies(world: World, observer: Entity, mind: Awareness, fallen: list[tuple[Entity, Actor]]) -> None:
    here, side = world.where(observer), world.get(observer, Actor).side
    for other, actor in fallen:
        if actor.side == side and other not in mind.mourned:
            there = world.where(other)
            if distance(here, there) <= world.tuning.body_view and detection.in_view(world, observer, other, there):
                mind.mourned.append(other)
                if mind.alertness in _CALM and not actor.controlled and not world.get(observer, Actor).controlled:
                    investigate(world, observer, there)
                    world.emit(Stirred(observer, "body"))
                    make_noise(world, observer, world.tuning.shout_noise)


def _settle(world: World, mind: Awareness) -> None:
    now = world.clock.round
    if mind.contacts:
        mind.uneasy_until = now + world.tuning.uneasy_rounds
        if not any(detection.is_fresh(world, contact) for contact in mind.contacts.values()):
            mind.alertness = "searching"
    elif now >= mind.uneasy_until:
        mind.alertness, mind.lead = "unaware", None
    else:
        mind.alertness = "searching" if mind.lead else "suspicious"
