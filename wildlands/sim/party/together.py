"""Moving as one: the player plays a leader, and the rest keep up by themselves until there is trouble.

At peace on a run, the hero always leads. In rounds, the party is as one only while somebody has `Leading`.
"""

from collections.abc import Sequence

from wildlands.sim.commands import Lead
from wildlands.sim.components import Actor, Entity, Follower, Hero, Leading, StandingOrder
from wildlands.sim.events import Attacked, Event, Hurt, Moved, Told
from wildlands.sim.party import members
from wildlands.sim.ruleset import Act, Price, Refused
from wildlands.sim.systems import detection
from wildlands.sim.world import World

_TRAIL_LENGTH = 40  # tiles


def leader(world: World) -> Entity | None:
    """Whom the others keep up with: whoever leads, or else the hero."""
    return next((entity for entity, _ in (*world.each(Leading), *world.each(Hero))), None)


def is_as_one(world: World) -> bool:
    """Whether play is in rounds, and the player plays only the leader's turns."""
    return world.clock.fighting and bool(world.each(Leading))


def is_led(world: World, person: Entity) -> bool:
    """Whether someone whom the player commands is now taking their turns by themselves."""
    return is_as_one(world) and world.get(person, Actor).controlled and not world.find(person, Leading)


def lead(world: World, actor: Entity, command: Lead) -> Act:
    """Has the rest of the party follow the actor, or gives their turns back to the player."""
    if not world.clock.fighting:
        raise Refused("Out of a fight, the party always moves as one.")
    if not command.together:
        return Act(Price(), lambda: _split_up(world))
    require_quiet(world)
    if len(members.commanded(world)) == 1:
        raise Refused("You command nobody else.")
    return Act(Price(), lambda: take_the_lead(world, actor))


def require_quiet(world: World) -> None:
    """Raises `Refused` if the party could not move as one now."""
    if _sees_an_alert_enemy(world):
        raise Refused("Not with an alert enemy in view.")


def take_the_lead(world: World, person: Entity) -> None:
    """Makes someone the leader, in place of any other."""
    if not world.find(person, Leading):
        _split_up(world)
        world.attach(person, Leading([world.where(person)]))


def hand_over(world: World, person: Entity) -> None:
    """Makes someone the leader, if the party has one."""
    if is_as_one(world):
        take_the_lead(world, person)


def _split_up(world: World) -> None:
    for entity, _ in world.each(Leading):
        world.detach(entity, Leading)


def _sees_an_alert_enemy(world: World) -> bool:
    """An enemy who is out of view does not count, since how alert they are is not known."""
    return any(contact.seen and detection.is_aware(world, enemy) for enemy, contact in members.contacts(world))


def enter_rounds(world: World, order: list[Entity]) -> None:
    """Keeps a party that is sneaking, or lying in wait, as one. The hero takes the first of its places in `order`."""
    hero = leader(world)
    commanded = members.commanded(world)
    if hero not in commanded or len(commanded) == 1:
        _split_up(world)
        return
    assert hero is not None
    is_sneaking = world.get(hero, Actor).stance != "standing"
    is_placed = any(world.find(person, StandingOrder) for person in commanded)
    if not (is_sneaking or is_placed) or _sees_an_alert_enemy(world):
        _split_up(world)
        return
    take_the_lead(world, hero)
    # Anyone who came before the hero would spend their turn before the player could say what to do with it.
    first = min(map(order.index, commanded))
    own = order.index(hero)
    order[first], order[own] = hero, order[first]


def leave_rounds(world: World) -> None:
    """Gives the lead back to the hero, as a fight ends."""
    for entity, _ in world.each(Leading):
        if not world.find(entity, Hero):
            world.detach(entity, Leading)


def respond_to(world: World, actor: Entity, happened: Sequence[Event]) -> None:
    """Notes where the leader has trodden, and splits the party up at the first trouble."""
    if not world.clock.fighting and world.find(actor, Hero) and world.each(Follower):
        take_the_lead(world, actor)
    for entity, leading in world.each(Leading):
        steps = [event.end for event in happened if isinstance(event, Moved) and event.actor == entity]
        leading.trail = [*leading.trail, *steps][-_TRAIL_LENGTH:]
        if world.clock.fighting and _is_trouble(world, entity, happened):
            _split_up(world)
            world.emit(Told("The party splits up. Each turn is yours to play."))


def _is_trouble(world: World, who_leads: Entity, happened: Sequence[Event]) -> bool:
    involved = [event.actor for event in happened if isinstance(event, Attacked | Hurt)]
    involved += [event.target for event in happened if isinstance(event, Attacked)]
    if any(members.belongs(world, person) for person in involved):
        return True
    return who_leads not in members.commanded(world) or _sees_an_alert_enemy(world)
