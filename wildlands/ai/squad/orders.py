"""Getting this round's orders, which means making the plan if nobody in earshot has yet."""

from collections.abc import Iterator

from msgspec.structs import replace

from wildlands.ai.squad import ground, members, plans, roles
from wildlands.ai.squad.members import Squad
from wildlands.content.kinds.people.doctrines import SquadPlan
from wildlands.sim.commands import Call, Command
from wildlands.sim.components import AiMemory, Awareness, Entity, Orders, SquadRole
from wildlands.sim.systems import leadership
from wildlands.sim.world import World

_REPEAT_AFTER = 4  # rounds, before the same plan is worth calling again


def candidate_commands(world: World, actor: Entity) -> Iterator[Command]:
    """Sees that the actor has this round's orders, and yields the leader's call if there is a new plan."""
    memory = world.get(actor, AiMemory)
    if memory.orders and memory.orders.round == world.clock.round:
        return
    if world.rules.fieldcraft is None or not members.takes_orders(world, actor):
        memory.orders = None
        return
    others = members.comrades(world, actor)
    if not others and not _plans_alone(world, actor):
        memory.orders = None
        return
    without_orders = [other for other in others if _current(world, other) is None]
    if others and not without_orders:
        _fall_in(world, actor, others[0])
        return
    squad = members.muster(world, actor, without_orders)
    plan = plans.choose(world, squad)
    _give_orders(world, squad, plan)
    yield from _calls(world, squad, plan)


def _plans_alone(world: World, actor: Entity) -> bool:
    """Anyone else who is alone does as they think best, once they have taken in the loss of their leader."""
    last = world.get(actor, AiMemory).orders
    has_lost_leader = last is not None and last.leader in world and not world.is_up(last.leader)
    return has_lost_leader or leadership.doctrine_of(world, actor).wary


def _current(world: World, person: Entity) -> Orders | None:
    orders = world.get(person, AiMemory).orders
    return orders if orders and orders.round == world.clock.round else None


def _role(world: World, person: Entity) -> SquadRole | None:
    orders = _current(world, person)
    return orders.role if orders else None


def _fall_in(world: World, actor: Entity, comrade: Entity) -> None:
    theirs = _current(world, comrade)
    assert theirs
    role, goal = roles.late_part(theirs.plan)
    world.get(actor, AiMemory).orders = replace(theirs, role=role, goal=goal)


def _give_orders(world: World, squad: Squad, plan: SquadPlan) -> None:
    now = world.clock.round
    since = squad.last.since if squad.last and squad.last.plan == plan else now
    front = ground.front_of(world, squad)
    for member, (role, goal) in roles.give_out(world, squad, plan).items():
        memory = world.get(member, AiMemory)
        memory.orders = Orders(
            now, plan, since, plans.still_for(squad), squad.leader, squad.contact.point, front, role, goal
        )
        memory.has_retreated |= plan == "fall back"


def _calls(world: World, squad: Squad, plan: SquadPlan) -> Iterator[Call]:
    """Help is called for once. A plan is called when it is new, if there is anyone to tell."""
    now = world.clock.round
    called = world.get(squad.leader, AiMemory).called
    if squad.contact.seen and "reserve" not in called:
        called["reserve"] = now
        friends = world.friends_near(squad.leader, 2 * world.tuning.shout)
        if any(not world.get(friend, Awareness).contacts for friend in friends):
            yield Call(squad.leader, "reserve")
    is_new = squad.last is None or squad.last.plan != plan
    is_worth_saying = plan == "rush" or plan not in called or now - called[plan] >= _REPEAT_AFTER
    if plan == "pin" and not any(_role(world, member) == "cover" for member in squad.members):
        return  # A call for covering fire would be untrue.
    if is_new and is_worth_saying and (len(squad.members) > 1 or plan == "confusion"):
        called[plan] = now
        yield Call(squad.leader, plan)
