"""How alarm spreads and fades: sounds, shouts, bodies, and the way from unaware to alert and back."""

from collections.abc import Sequence

from msgspec.structs import replace

from wildlands.core.grid.points import DIRECTIONS, Point, add, distance, octant
from wildlands.sim.components import Actor, Awareness, Contact, Entity
from wildlands.sim.events import Heard, Shouted, Stirred
from wildlands.sim.stealth import bodies
from wildlands.sim.systems import detection, limits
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
    if carries:  # what is silent stays so
        carries = max(0, carries + limits.of(world, source).noise)
    for listener in world.enemies_near(source, carries):
        if not detection.sees(world, listener, source) and _hears(world, listener, source, there, carries, shot_at):
            _hear_enemy(world, listener, source, alarming=alarming)
    if alarming and rallying:
        for friend in world.friends_near(source, carries):
            if world.get(friend, Awareness).alertness in _CALM and _hears(world, friend, source, there, carries):
                investigate(world, friend, there)


def _hear_enemy(world: World, listener: Entity, source: Entity, *, alarming: bool) -> None:
    awareness = world.get(listener, Awareness)
    there = world.where(source)
    known = awareness.contacts.get(source)
    if known and known.exact and known.point == there:
        known.round = world.clock.round  # it only confirms what they knew
        return
    if alarming and awareness.alertness == "alert" and detection.is_ranged_in(world, source):
        detection.brief(world, listener, source)  # Nobody can fire from one spot for long, and not be placed.
        return
    guess = _guess_at(world, listener, there)
    was_at_ease = awareness.alertness in ("asleep", "unaware") and not world.get(listener, Actor).controlled
    if was_at_ease and not alarming:
        _unsettle(world, listener, guess)
    else:
        suspect(world, listener, source, guess)
    world.emit(Heard(listener, guess))
    awareness.glances.pop(source, None)  # each noise earns another look
    detection.observe(world, listener, source)


def _guess_at(world: World, listener: Entity, there: Point) -> Point:
    """Where a sound seems to come from. The further off it is, the worse the guess."""
    dice = world.dice("senses")
    blur = distance(world.where(listener), there) // world.tuning.sound_blur
    guess = there[0] + dice.between(-blur, blur), there[1] + dice.between(-blur, blur)
    return guess if world.terrain.is_open(guess) else there


def bang(world: World, maker: Entity, point: Point, carries: int) -> None:
    """A noise away from whoever made it. It draws the calm to the place, which is what makes a diversion."""
    for listener, awareness in world.each(Awareness):
        if world.is_up(listener) and not awareness.contacts and _hears(world, listener, maker, point, carries):
            investigate(world, listener, point)


def _hears(
    world: World, listener: Entity, source: Entity, point: Point, carries: int, shot_at: Sequence[Point] = ()
) -> bool:
    here = world.where(listener)
    if world.setting.rain:
        carries = int(carries * world.tuning.rain_noise)
    margin = carries - distance(here, point)
    if margin < 0:
        return False
    # A sound that nobody made has no stealth to hide it.
    if source not in world or any(distance(here, spot) <= _BESIDE for spot in shot_at):
        return True
    dice = margin // 2
    if world.get(listener, Awareness).alertness == "asleep":
        dice += world.tuning.sleep_dice
    return world.dice("senses").chance(world.rules.contest(world, "hearing", listener, source, dice))


def _unsettle(world: World, entity: Entity, toward: Point) -> None:
    """Wakes someone, makes them at least suspicious, and turns them to face a point."""
    awareness = world.get(entity, Awareness)
    if awareness.alertness == "asleep":
        world.emit(Stirred(entity, "waking"))
    if awareness.alertness in _CALM:
        awareness.alertness = "suspicious"
    awareness.uneasy_until = world.clock.round + world.tuning.uneasy_rounds
    world.get(entity, Actor).facing = octant(world.where(entity), toward)


def wake(world: World, entity: Entity) -> None:
    """Wakes someone who is asleep. They are uneasy, but know of nothing."""
    if world.get(entity, Awareness).alertness == "asleep":
        facing = DIRECTIONS[world.get(entity, Actor).facing]
        _unsettle(world, entity, add(world.where(entity), facing))


def is_off_guard(world: World, entity: Entity) -> bool:
    """Whether someone is awake, is neither searching nor fighting, and is not the player's to command."""
    is_calm = world.get(entity, Awareness).alertness in ("unaware", "suspicious")
    return is_calm and not world.get(entity, Actor).controlled


def investigate(world: World, entity: Entity, point: Point) -> None:
    """Sends someone to look at a point, unless they are already fighting."""
    _unsettle(world, entity, point)
    awareness = world.get(entity, Awareness)
    if awareness.alertness != "alert" and not world.get(entity, Actor).controlled:
        awareness.alertness = "searching"
        awareness.lead = point


def suspect(world: World, listener: Entity, target: Entity, guess: Point) -> None:
    """The listener has a rough idea of where an enemy is, and turns that way."""
    _unsettle(world, listener, guess)
    awareness = world.get(listener, Awareness)
    awareness.contacts[target] = Contact(guess, world.clock.round, exact=False)
    if awareness.alertness != "alert":
        awareness.alertness = "searching"


def call_out(world: World, caller: Entity) -> None:
    """Tells friends in earshot of the enemies just seen. Only on their own turn: a sentry can be silenced first."""
    contacts = world.get(caller, Awareness).contacts
    last_round = world.clock.round - 1
    news = {target: contact for target, contact in contacts.items() if contact.exact and contact.round >= last_round}
    if not contacts:
        return
    here = world.where(caller)
    roused_someone = False
    for friend in world.friends_near(caller, world.tuning.shout):
        if distance(here, world.where(friend)) <= world.tuning.shout:
            roused_someone |= tell(world, friend, news)
            _pass_on(contacts, world.get(friend, Awareness))
    if roused_someone and not world.get(caller, Actor).controlled:  # the player's people use hand signs
        world.emit(Shouted(caller))
        make_noise(world, caller, world.tuning.shout_noise)


def _pass_on(contacts: dict[Entity, Contact], friend: Awareness) -> None:
    """Old news and mere sounds rouse nobody, but those who are already fighting are glad of them."""
    if friend.contacts:
        for target, contact in contacts.items():
            known = friend.contacts.get(target)
            if known is None or (known.round < contact.round - 1 and not known.seen):
                friend.contacts[target] = replace(contact, seen=False)


def tell(world: World, friend: Entity, news: dict[Entity, Contact]) -> bool:
    """Gives someone news of enemies. Returns whether it has made them alert."""
    awareness = world.get(friend, Awareness)
    was_alert = awareness.alertness == "alert"
    for target, contact in news.items():
        if _adds_nothing(contact, awareness.contacts.get(target)):
            continue
        awareness.contacts[target] = replace(contact, seen=False)
        awareness.alertness = "alert"
        awareness.uneasy_until = world.clock.round + world.tuning.uneasy_rounds
        detection.observe(world, friend, target)
    return awareness.alertness == "alert" and not was_alert


def _adds_nothing(report: Contact, known: Contact | None) -> bool:
    if known is None or not known.exact:
        return False
    return known.seen or (known.round >= report.round and not report.seen)


def refresh(world: World) -> None:
    """Once a round: stale contacts fade, near misses and bodies unsettle people, and everyone looks again."""
    awake = [
        entity for entity, awareness in world.each(Awareness) if world.is_up(entity) and awareness.alertness != "asleep"
    ]
    fallen = [entity for entity, actor in world.each(Actor) if actor.state in ("down", "dead")]
    for observer in awake:
        _wonder_at_glimpses(world, observer)
        _forget_old_contacts(world, observer)
        _find_bodies(world, observer, fallen)
    detection.look_around(world)
    for observer in awake:
        _calm_down(world, world.get(observer, Awareness))


def _wonder_at_glimpses(world: World, observer: Entity) -> None:
    """Someone who nearly noticed an enemy last round turns that way."""
    awareness = world.get(observer, Awareness)
    if awareness.alertness == "unaware" and not world.get(observer, Actor).controlled:
        for enemy, chance in awareness.glances.items():
            if chance >= world.tuning.suspicion and world.is_up(enemy):
                _unsettle(world, observer, world.where(enemy))
                world.emit(Stirred(observer, "glimpse"))
                break
    awareness.glances.clear()


def _forget_old_contacts(world: World, observer: Entity) -> None:
    memory = world.tuning.memory_rounds
    if world.get(observer, Actor).controlled and not world.setting.staged:
        # The player remembers for themselves, and should not be kept in rounds by an enemy that is long gone.
        memory = world.tuning.tracking_rounds
    contacts = world.get(observer, Awareness).contacts
    for target, contact in list(contacts.items()):
        if not contact.seen and world.clock.round - contact.round > memory:
            del contacts[target]


def _find_bodies(world: World, observer: Entity, fallen: list[Entity]) -> None:
    awareness = world.get(observer, Awareness)
    finder = world.get(observer, Actor)
    for body in fallen:
        victim = world.get(body, Actor)
        if victim.side != finder.side or body in awareness.mourned:
            continue
        there = world.where(body)
        found_from = 1 if bodies.is_hidden(world, body) else world.tuning.body_view
        is_near = distance(world.where(observer), there) <= found_from
        if not (is_near and detection.in_view(world, observer, body, there)):
            continue
        awareness.mourned.append(body)
        if awareness.alertness in _CALM and not victim.controlled and not finder.controlled:
            investigate(world, observer, there)
            world.emit(Stirred(observer, "body"))
            make_noise(world, observer, world.tuning.shout_noise)


def _calm_down(world: World, awareness: Awareness) -> None:
    now = world.clock.round
    if awareness.contacts:
        awareness.uneasy_until = now + world.tuning.uneasy_rounds
        if not any(detection.is_fresh(world, contact) for contact in awareness.contacts.values()):
            awareness.alertness = "searching"
    elif now >= awareness.uneasy_until:
        awareness.alertness = "unaware"
        awareness.lead = None
    else:
        awareness.alertness = "searching" if awareness.lead else "suspicious"
