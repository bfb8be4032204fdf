"""Stress, breaking, flight and surrender."""

from collections.abc import Iterable

from wildlands.content.kinds.tuning import MoraleTuning
from wildlands.core.grid.cover import GOOD
from wildlands.core.grid.points import distance
from wildlands.sim.commands import Flee, Surrender
from wildlands.sim.components import Actor, Awareness, Entity, Morale, State
from wildlands.sim.events import Attacked, Died, Event, Fell, Hurt, Spirit, Wavered
from wildlands.sim.ruleset import Act, Price, Refused
from wildlands.sim.systems import alarm, detection, dying
from wildlands.sim.world import World

MAX_PENALTY = 5


def penalty(world: World, actor: Entity) -> int:
    return min(MAX_PENALTY, world.get(actor, Morale).stress // world.content.tuning(MoraleTuning).stress_per_die)


def shock(world: World, victim: Entity, amount: int, *, resisted: bool = True) -> None:
    if not (amount and world.is_up(victim)):
        return
    tuning, nerve, before = world.content.tuning(MoraleTuning), world.get(victim, Morale), penalty(world, victim)
    gained = max(0, amount - (world.rules.courage(world, victim) if resisted else 0))
    nerve.stress = min(nerve.stress + gained, MAX_PENALTY * tuning.stress_per_die)
    # The player's people lose dice like anyone else, but it is the player who says when they run.
    if nerve.stress >= tuning.breaks_at and not nerve.broken and not world.get(victim, Actor).controlled:
        nerve.broken = True
        world.emit(Wavered(victim, "broken"))
    elif penalty(world, victim) > before == 0:
        world.emit(Wavered(victim, "shaken"))


def steady(world: World, actor: Entity, amount: int) -> None:
    morale = world.get(actor, Morale)
    morale.stress = max(0, morale.stress - amount)


def answer(world: World, events: Iterable[Event]) -> None:
    """What the events of one act do to everyone's nerve."""
    tuning, hurt = world.content.tuning(MoraleTuning), set()
    for event in events:
        match event:
            case Attacked(attacker, target, verb=None):
                shock(world, target, tuning.flanked if _is_flanked(world, target, attacker) else tuning.shot_at)
            case Hurt(victim, damage=damage) if damage and victim not in hurt:
                hurt.add(victim)
                shock(world, victim, tuning.wounded)
            case Fell(lost) | Died(lost) | Wavered(lost, "yielded" | "fled" | "recruited"):
                _mourn(world, lost, tuning.friend_down)


def _is_flanked(world: World, target: Entity, attacker: Entity) -> bool:
    terrain, here = world.terrain, world.where(target)
    others = (contact.point for contact in world.get(target, Awareness).contacts.values())
    return not terrain.cover(here, world.where(attacker)) and any(terrain.cover(here, p) == GOOD for p in others)


def _mourn(world: World, lost: Entity, amount: int) -> None:
    """Friends who are already fighting know at once. The calm must see it happen in front of them."""
    there = world.where(lost)
    for friend in world.friends_near(lost, world.tuning.shout):
        mind = world.get(friend, Awareness)
        if lost in mind.mourned or distance(world.where(friend), there) > world.tuning.shout:
            continue
        if mind.alertness != "alert":
            if not (
                detection.in_view(world, friend, lost, there)
                and detection.notice_chance(world, friend, lost, there) > 0.5
            ):
                continue
            alarm.investigate(world, friend, there)
        mind.mourned.append(lost)
        shock(world, friend, amount)


def recover(world: World) -> None:
    """Once a round: stress ebbs, unless they can see that the fight is lost."""
    tuning = world.content.tuning(MoraleTuning)
    for actor, nerve in world.each(Morale):
        if not world.is_up(actor):
            continue
        mind = world.get(actor, Awareness)
        if mind.contacts and mind.mourned and not world.get(actor, Actor).controlled:
            left = 1 + len(world.friends_of(actor))
            if len(mind.mourned) >= left and len(mind.contacts) >= left:
                shock(world, actor, tuning.beaten)
                continue
        in_view = any(contact.seen for contact in mind.contacts.values())
        steady(world, actor, tuning.recovery * (1 if in_view else 2))
        if nerve.broken and nerve.stress <= tuning.rallies_at:
            nerve.broken = False
            world.emit(Wavered(actor, "rallied"))


def surrender(world: World, actor: Entity, command: Surrender) -> Act:
    return _quit(world, actor, "yielded", "yielded")


def flee(world: World, actor: Entity, command: Flee) -> Act:
    (x, y), terrain = world.where(actor), world.terrain
    at_edge = not world.setting.staged and (x in (0, terrain.width - 1) or y in (0, terrain.height - 1))
    if not at_edge and any(terrain.sight.sees((x, y), c.point) for c in world.get(actor, Awareness).contacts.values()):
        raise Refused("There is no slipping away in full view.")
    return _quit(world, actor, "gone", "fled")


def _quit(world: World, actor: Entity, state: State, spirit: Spirit) -> Act:
    if not world.get(actor, Morale).broken:
        raise Refused("Only the broken give up.")

    def run() -> None:
        dying.knock_out(world, actor, state)
        world.emit(Wavered(actor, spirit))

    return Act(Price(), run)
