"""Choosing a squad's plan for one round."""

from collections.abc import Iterator

from wildlands.ai import throwing
from wildlands.ai.squad import ground
from wildlands.ai.squad.members import Squad
from wildlands.content.kinds.people.doctrines import SquadPlan
from wildlands.core.grid.points import distance
from wildlands.sim.components import ActionPoints, Actor, AiMemory, Awareness, Entity, Goal, UnderFire
from wildlands.sim.systems import leadership, objectives
from wildlands.sim.world import World

_RUSH_ROUNDS = 2
_RETREAT_ROUNDS = 2
_FLUSH_ROUNDS = 3  # after which it is plain that the bomb cannot be got in
_DETOUR_ROUNDS = 1  # that a way round is given, on top of the doctrine's wait
_LONGER_WAIT = 4  # rounds beyond the doctrine's, for an enemy who is heard moving and never comes
_COLD_TRAIL = 6  # rounds, after which an enemy is taken to have moved on
_SAME_GROUND = 4  # tiles
_HAND_TO_HAND = 2  # tiles


def choose(world: World, squad: Squad) -> SquadPlan:
    """Returns the first plan that suits the moment and that the squad's doctrine knows."""
    if _is_confused(world, squad):
        return "confusion"
    return next((plan for plan in _suitable(world, squad) if plan in squad.doctrine.plans), "fight")


def still_for(squad: Squad) -> int:
    """For how many rounds the enemy has kept to the same ground, as far as the squad knows."""
    last = squad.last
    if last is None or distance(last.target, squad.contact.point) > _SAME_GROUND:
        return 0
    return last.still_for + 1


def _rounds_of(world: World, squad: Squad, *plans: SquadPlan) -> int:
    """For how many rounds they have been following one of these plans. It is 0 if they have not."""
    last = squad.last
    return world.clock.round - last.since if last and last.plan in plans else 0


def _is_confused(world: World, squad: Squad) -> bool:
    last = squad.last
    if last is None or not squad.doctrine.confusion:
        return False
    if last.plan == "confusion":
        return _rounds_of(world, squad, "confusion") < squad.doctrine.confusion
    return last.leader in world and not world.is_up(last.leader) and leadership.is_leader(world, last.leader)


def _suitable(world: World, squad: Squad) -> Iterator[SquadPlan]:
    """Yields plans from the most pressing to the least."""
    if _is_robbed(world, squad):
        yield "chase"
    if 0 < _rounds_of(world, squad, "rush") < _RUSH_ROUNDS:
        yield "rush"
    if _should_fall_back(world, squad):
        yield "fall back"
    if _is_coming(squad) and _can_lie_in_wait(world, squad):
        yield "ambush"
    if not squad.in_contact:
        yield from _against_the_unseen(world, squad)
        return
    nearest = world.where(squad.members[0])
    if len(squad.members) > 1 and distance(nearest, squad.contact.point) > _HAND_TO_HAND:
        yield "pin"


def _against_the_unseen(world: World, squad: Squad) -> Iterator[SquadPlan]:
    doctrine = squad.doctrine
    waited = _rounds_of(world, squad, "gather", "go round")
    if waited:
        assert squad.last
        longest = doctrine.gathers + (_DETOUR_ROUNDS if squad.last.plan == "go round" else 0)
        yield "rush" if waited >= longest or _all_in_place(world, squad) else squad.last.plan
    if world.clock.round - squad.contact.round > _COLD_TRAIL or _rounds_of(world, squad, "rush"):
        yield "search"
    has_bomb = any(throwing.bombs(world, member) for member in squad.members)
    if has_bomb and squad.quarry_stays_put and _rounds_of(world, squad, "flush") < _FLUSH_ROUNDS:
        yield "flush"
    if len(squad.members) > 1:
        if ground.has_way_round(world, squad):
            yield "go round"
        yield "gather"
    yield "search"


def _is_coming(squad: Squad) -> bool:
    """Whether the enemy is on the move, for all that the squad knows. They will do the walking, if they are let."""
    return still_for(squad) < squad.doctrine.patience


def _can_lie_in_wait(world: World, squad: Squad) -> bool:
    """With the enemy in view, an ambush lasts until the first shot. The wary keep to their places even then."""
    if not squad.contact.seen:
        return _can_wait_for_the_unseen(world, squad)
    return squad.doctrine.wary or not any(world.find(member, UnderFire) for member in squad.members)


def _can_wait_for_the_unseen(world: World, squad: Squad) -> bool:
    """A sound is no reason to give up what is under way. Nor will they wait for ever for someone who only roams."""
    if _rounds_of(world, squad, "ambush") >= squad.doctrine.patience + _LONGER_WAIT:
        return False
    if squad.doctrine.wary:
        return not _rounds_of(world, squad, "search")
    return not _rounds_of(world, squad, "gather", "go round", "flush", "pin")


def _all_in_place(world: World, squad: Squad) -> bool:
    """Someone who did not need half their last turn has got where they were going."""
    return all(2 * world.get(member, ActionPoints).points >= world.tuning.round_points for member in squad.members)


def _should_fall_back(world: World, squad: Squad) -> bool:
    if retreated := _rounds_of(world, squad, "fall back"):
        return retreated < _RETREAT_ROUNDS
    if not squad.in_contact or any(world.get(member, AiMemory).has_retreated for member in squad.members):
        return False
    lost = len(world.get(squad.leader, Awareness).mourned)
    return lost >= len(squad.members) and ground.second_line(world, squad) is not None


def _is_robbed(world: World, squad: Squad) -> bool:
    """They know of a theft once they have seen the prize in an enemy's hands, and they do not forget it."""
    return bool(_rounds_of(world, squad, "chase")) or thief(world, squad) is not None


def thief(world: World, squad: Squad) -> Entity | None:
    """An enemy in the squad's view who carries what that enemy came to steal."""
    side = world.get(squad.leader, Actor).side
    for _, goal in world.each(Goal):
        if goal.kind != "steal" or goal.side == side:
            continue
        for member in squad.in_contact:
            for enemy, contact in world.get(member, Awareness).contacts.items():
                if contact.seen and objectives.carries(world, enemy, goal):
                    return enemy
    return None
