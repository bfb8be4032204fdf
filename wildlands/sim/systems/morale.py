"""Stress, breaking, flight and surrender."""

from collections.abc import Iterable

from wildlands.content.kinds.tuning import MoraleTuning
from wildlands.core.grid.cover import GOOD
from wildlands.core.grid.points import distance
from wildlands.sim.commands import Flee, Surrender
from wildlands.sim.components import Actor, Awareness, Entity, Morale, State
from wildlands.sim.events import Attacked, Died, Event, Fell, Hurt, Spirit, Wavered
from wildlands.sim.ruleset import Act, Price, Refused
from wildlands.sim.systems import alarm, detection, dying, leadership
from wildlands.sim.world import World

MAX_PENALTY = 5
_PLAIN_TO_SEE = 0.5  # a calm friend takes in a fall that they had better than this chance to notice


def penalty(world: World, actor: Entity) -> int:
    """The dice that stress takes from their attacks."""
    return min(MAX_PENALTY, world.get(actor, Morale).stress // world.content.tuning(MoraleTuning).stress_per_die)


def shock(world: World, victim: Entity, amount: int, *, resisted: bool = True) -> None:
    """Adds stress, less what their courage shrugs off if it is `resisted`. Enough of it breaks them."""
    fieldcraft = world.rules.fieldcraft
    if not amount or not world.is_up(victim) or fieldcraft is None or fieldcraft.stands_firm(world, victim):
        return
    tuning = world.content.tuning(MoraleTuning)
    morale = world.get(victim, Morale)
    was_steady = penalty(world, victim) == 0
    if resisted:
        amount = max(0, amount - fieldcraft.courage(world, victim))
    morale.stress = min(morale.stress + amount, MAX_PENALTY * tuning.stress_per_die)
    # The player's people lose dice like anyone else, but it is the player who says when they run.
    if morale.stress >= tuning.breaks_at and not morale.broken and not world.get(victim, Actor).controlled:
        morale.broken = True
        world.emit(Wavered(victim, "broken"))
    elif was_steady and penalty(world, victim):
        world.emit(Wavered(victim, "shaken"))


def steady(world: World, actor: Entity, amount: int) -> None:
    """Takes away this much stress."""
    morale = world.get(actor, Morale)
    morale.stress = max(0, morale.stress - amount)


def respond_to(world: World, events: Iterable[Event]) -> None:
    """Shocks everyone whom the events of one act would shock."""
    tuning = world.content.tuning(MoraleTuning)
    already_hurt = set()
    for event in events:
        match event:
            case Attacked(attacker, target, verb=None):
                shock(world, target, tuning.flanked if _is_flanked(world, target, attacker) else tuning.shot_at)
            case Hurt(victim, damage=damage) if damage and victim not in already_hurt:
                already_hurt.add(victim)
                shock(world, victim, tuning.wounded)
            case Fell(lost) | Died(lost) | Wavered(lost, "yielded" | "fled" | "recruited"):
                _mourn(world, lost, tuning.friend_down)


def _is_flanked(world: World, target: Entity, attacker: Entity) -> bool:
    """Whether they have good cover from some enemy, and none from this one."""
    here = world.where(target)
    if world.terrain.cover(here, world.where(attacker)):
        return False
    contacts = world.get(target, Awareness).contacts.values()
    return any(world.terrain.cover(here, contact.point) == GOOD for contact in contacts)


def _mourn(world: World, lost: Entity, amount: int) -> None:
    """Friends who are already fighting know at once. The calm must see it happen in front of them."""
    there = world.where(lost)
    for friend in world.friends_near(lost, world.tuning.shout):
        awareness = world.get(friend, Awareness)
        if lost in awareness.mourned or distance(world.where(friend), there) > world.tuning.shout:
            continue
        if awareness.alertness != "alert":
            in_view = detection.in_view(world, friend, lost, there)
            if not in_view or detection.notice_chance(world, friend, lost, there) <= _PLAIN_TO_SEE:
                continue
            alarm.investigate(world, friend, there)
        awareness.mourned.append(lost)
        doctrine = leadership.doctrine_of(world, friend)
        for_a_leader = doctrine.leader_down if leadership.is_leader(world, lost) else 0
        shock(world, friend, max(0, amount + doctrine.friend_down + for_a_leader))


def recover(world: World) -> None:
    """Once a round: stress ebbs, unless they can see that the fight is lost."""
    tuning = world.content.tuning(MoraleTuning)
    for actor, morale in world.each(Morale):
        if not world.is_up(actor):
            continue
        if _knows_it_is_lost(world, actor):
            shock(world, actor, tuning.beaten)
            continue
        sees_an_enemy = any(contact.seen for contact in world.get(actor, Awareness).contacts.values())
        steady(world, actor, tuning.recovery if sees_an_enemy else 2 * tuning.recovery)
        if morale.broken and morale.stress <= tuning.rallies_at:
            morale.broken = False
            world.emit(Wavered(actor, "rallied"))


def _knows_it_is_lost(world: World, actor: Entity) -> bool:
    """Whether half their side is gone, and those left are no more than the enemies that they know of."""
    awareness = world.get(actor, Awareness)
    if not awareness.contacts or not awareness.mourned or world.get(actor, Actor).controlled:
        return False
    left = 1 + len(world.friends_of(actor))
    return len(awareness.mourned) >= left and len(awareness.contacts) >= left


def surrender(world: World, actor: Entity, command: Surrender) -> Act:
    """Leaves the fight by giving up."""
    return _quit(world, actor, "yielded", "yielded")


def flee(world: World, actor: Entity, command: Flee) -> Act:
    """Leaves the map, from its edge or from out of every known enemy's sight."""
    terrain = world.terrain
    here = world.where(actor)
    on_the_edge = here[0] in (0, terrain.width - 1) or here[1] in (0, terrain.height - 1)
    can_run_off = on_the_edge and not world.setting.staged
    contacts = world.get(actor, Awareness).contacts.values()
    if not can_run_off and any(terrain.sight.sees(here, contact.point) for contact in contacts):
        raise Refused("There is no slipping away in full view.")
    return _quit(world, actor, "gone", "fled")


def _quit(world: World, actor: Entity, state: State, spirit: Spirit) -> Act:
    if not world.get(actor, Morale).broken:
        raise Refused("Only the broken give up.")

    def run() -> None:
        dying.knock_out(world, actor, state)
        world.emit(Wavered(actor, spirit))

    return Act(Price(), run)
