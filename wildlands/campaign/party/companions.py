"""Companions and others who go with the hero: joining, leaving, loyalty, orders and shared gear."""

from collections.abc import Mapping

from wildlands.campaign.events import Exchanged, Joined, Regarded, Told
from wildlands.campaign.orders import Direct, Hand
from wildlands.campaign.party import experience
from wildlands.campaign.places import possessions
from wildlands.campaign.run import Run
from wildlands.content.kinds.gear import Armor, find_gear
from wildlands.content.kinds.people import Companion, Template
from wildlands.sim import kit as kits
from wildlands.sim.components import Actor, AiMemory, Awareness, Entity, Follower, Kit, Morale, Resident
from wildlands.sim.ruleset import Act, Price, Refused
from wildlands.sim.systems import dying, gear


def companions(run: Run) -> list[Entity]:
    return [member for member in run.party[1:] if run.id_of(member) in run.content[Companion]]


def join(run: Run, entity: Entity) -> None:
    """Someone who is no companion, such as a freed captive, follows but takes no orders."""
    world, id = run.world, run.id_of(entity)
    actor = world.get(entity, Actor)
    if entity in run.party or actor.state not in ("up", "yielded", "bound"):
        return
    actor.side, actor.state = run.tuning.side, "up"
    for part in (
        Follower(commanded=id in run.content[Companion]),
        Awareness(),
        Morale(),
        AiMemory(world.where(entity)),
    ):
        world.attach(entity, part)
    world.detach(entity, Resident)
    run.campaign.story.fates[id] = "moved"
    run.emit(Joined(run.name_of(entity)))
    experience.keep_up(run)


def leave(run: Run, entity: Entity) -> None:
    """They stay where they are. What a quest needs stays with the hero."""
    world, kit = run.world, run.world.get(entity, Kit)
    if entity not in run.party[1:]:
        return
    possessions.receive(run, [kits.remove(kit, prize) for prize in kits.prizes(run.content, kit)])
    world.detach(entity, Follower)
    world.attach(entity, AiMemory(world.where(entity)))
    actor = world.get(entity, Actor)
    actor.side, actor.controlled = run.society.bystanders, False
    run.emit(Joined(run.name_of(entity), leaving=True))


def regroup(run: Run) -> None:
    """Once the fight is over, whoever gave up or ran comes back."""
    world = run.world
    for member in run.party[1:] if world.is_up(run.hero) and not world.clock.fighting else ():
        if world.get(member, Actor).state in ("yielded", "gone"):
            world.attach(member, Morale())
            dying.wake(world, member)


def change_loyalty(run: Run, member: Entity, change: int, cause: str) -> None:
    """A companion whose loyalty runs out goes for good."""
    id, loyalty = run.id_of(member), run.campaign.party.loyalty
    loyalty[id] = loyalty.get(id, 0) + change
    run.emit(Regarded(run.name_of(member), change, cause))
    if loyalty[id] <= run.society.quits_at:
        run.emit(Told(run.content[Companion][id].farewell, run.name_of(member)))
        leave(run, member)
        run.world.get(member, Actor).state, run.campaign.story.fates[id] = "gone", "gone"


def react(run: Run, flag: str, cause: str) -> None:
    for member in companions(run):
        if change := run.content[Companion][run.id_of(member)].feelings.get(flag):
            change_loyalty(run, member, change, cause)


def take_sides(run: Run, id: str, change: int, cause: str) -> None:
    for member in companions(run):
        if run.content[Companion][run.id_of(member)].loyal_to == id and abs(change) > 1:
            change_loyalty(run, member, 1 if change > 0 else -1, cause)


def remark(run: Run, place: str) -> None:
    for member in companions(run):
        if words := run.content[Companion][run.id_of(member)].remarks.get(place):
            run.emit(Told(words, run.name_of(member)))


def require_goods(run: Run, goods: Mapping[str, int]) -> None:
    for id, count in goods.items():
        if run.carried(id) < count:
            name = find_gear(run.content, id).name
            wanted = f"{count} {'x ' * (id != run.society.money)}{name}" if count > 1 else f"the {name}"
            raise Refused(f"You need {wanted}, and have {run.carried(id) or 'none'}.")


def exchange(run: Run, take: Mapping[str, int], give: Mapping[str, int]) -> None:
    """Takes from any of the party, and gives new things to the hero. To move a thing, see `possessions.receive`."""
    for id, count in take.items():
        for member in run.party:
            share = min(count, kits.count(run.world.get(member, Kit), id))
            gear.spend(run.world.get(member, Kit), id, share)
            count -= share
    kits.stock(run.content, run.world.get(run.hero, Kit), give)
    changes = [*((id, -count) for id, count in take.items()), *give.items()]
    if changes := [(id, count) for id, count in changes if count]:
        run.emit(Exchanged(tuple((find_gear(run.content, id).name, count) for id, count in changes)))


def direct(run: Run, order: Direct) -> Act:
    if order.follower not in run.party[1:]:
        raise Refused("They do not follow you.")
    if order.commanded and order.follower not in companions(run):
        raise Refused("They will follow, but take no orders in a fight.")
    return Act(Price(), lambda: run.world.attach(order.follower, Follower(order.commanded, order.waiting)))


def hand(run: Run, order: Hand) -> Act:
    """A follower who is given a weapon or armour puts it to use."""
    world = run.world
    if not {order.giver, order.taker} <= set(run.party) or order.giver == order.taker:
        raise Refused("That is between two of the party.")
    if world.clock.fighting:
        raise Refused("Not in a fight. Drop it, and let them pick it up.")
    source, kit = world.get(order.giver, Kit), world.get(order.taker, Kit)
    item = gear.item_at(source, order.slot)
    role = run.content[Template].get(run.id_of(order.giver))
    if order.giver != run.hero and role and item.id in (role.weapon, *role.armor) and kits.count(source, item.id) == 1:
        raise Refused("That is their own.")

    def run_it() -> None:
        kits.add(kit, kits.remove(source, item))
        if order.taker != run.hero and item.kind in ("weapon", "armor"):
            covers = set(run.content[Armor][item.id].covers) if item.kind == "armor" else None
            for held in (held for held in kit.items if held.kind == item.kind):
                held.equipped &= covers is not None and covers.isdisjoint(run.content[Armor][held.id].covers)
            item.equipped = True

    return Act(Price(), run_it)
