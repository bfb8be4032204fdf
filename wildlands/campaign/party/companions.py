"""Companions and others who go with the hero: joining, leaving, loyalty and orders."""

from wildlands.campaign.events import Chose, Joined, Regarded, Told
from wildlands.campaign.orders import Direct
from wildlands.campaign.party import experience
from wildlands.campaign.places import possessions
from wildlands.campaign.run import Run
from wildlands.combat.character.components import Sheet
from wildlands.content.kinds.growth import Perk
from wildlands.content.kinds.people import Companion
from wildlands.sim import kit as kits
from wildlands.sim.components import Actor, AiMemory, Awareness, Entity, Follower, Kit, Morale, Resident, StandingOrder
from wildlands.sim.ruleset import Act, Price, Refused
from wildlands.sim.systems import dying


def is_companion(run: Run, entity: Entity) -> bool:
    """Whether someone is written as a companion, in the party or not."""
    return run.id_of(entity) in run.content[Companion]


def companions(run: Run) -> list[Entity]:
    """The followers who are companions. Others, such as a freed captive, follow but take no orders."""
    return [follower for follower in run.followers if is_companion(run, follower)]


def entry_of(run: Run, companion: Entity) -> Companion:
    """What the data says of a companion."""
    return run.content[Companion][run.id_of(companion)]


def join(run: Run, entity: Entity) -> None:
    """Makes someone follow the hero, unless they are in no state to."""
    world = run.world
    actor = world.get(entity, Actor)
    if entity in run.party or actor.state not in ("up", "yielded", "bound"):
        return
    actor.side = run.tuning.side
    actor.state = "up"
    world.attach(entity, Follower(commanded=is_companion(run, entity)))
    world.attach(entity, Awareness())
    world.attach(entity, Morale())
    world.attach(entity, AiMemory(world.where(entity)))
    world.detach(entity, Resident)
    run.campaign.story.fates[run.id_of(entity)] = "moved"
    run.emit(Joined(run.name_of(entity)))
    experience.level_up_companions(run)


def leave(run: Run, entity: Entity) -> None:
    """Takes a follower out of the party. They stay where they are, and what a quest needs stays with the hero."""
    if entity not in run.followers:
        return
    world = run.world
    kit = world.get(entity, Kit)
    possessions.receive(run, [kits.remove(kit, prize) for prize in kits.prizes(run.content, kit)])
    world.detach(entity, Follower)
    world.detach(entity, StandingOrder)
    world.attach(entity, AiMemory(world.where(entity)))
    actor = world.get(entity, Actor)
    actor.side = run.society.bystanders
    actor.controlled = False
    run.emit(Joined(run.name_of(entity), leaving=True))


def regroup(run: Run) -> None:
    """Brings back whoever gave up or ran, once the fight is over."""
    world = run.world
    if world.clock.fighting or not world.is_up(run.hero):
        return
    for follower in run.followers:
        if world.get(follower, Actor).state in ("yielded", "gone"):
            world.attach(follower, Morale())
            dying.wake(world, follower)


def change_loyalty(run: Run, companion: Entity, change: int, cause: str) -> None:
    """Raises or lowers a companion's loyalty. One whose loyalty runs out goes for good."""
    template_id = run.id_of(companion)
    name = run.name_of(companion)
    loyalty = run.campaign.party.loyalty
    loyalty[template_id] = loyalty.get(template_id, 0) + change
    run.emit(Regarded(name, change, cause))
    if loyalty[template_id] <= run.society.quits_at:
        run.emit(Told(entry_of(run, companion).farewell, name))
        leave(run, companion)
        run.world.get(companion, Actor).state = "gone"
        run.campaign.story.fates[template_id] = "gone"


def react_to_flag(run: Run, flag: str, cause: str) -> None:
    """Changes the loyalty of each companion who has feelings about a flag that has just been set.

    One who learns from it gains their perk.
    """
    for companion in companions(run):
        if perk_id := entry_of(run, companion).learns.get(flag):
            _learn(run, companion, run.content[Perk][perk_id])
        if change := entry_of(run, companion).feelings.get(flag):
            change_loyalty(run, companion, change, cause)


def _learn(run: Run, companion: Entity, perk: Perk) -> None:
    sheet = run.world.get(companion, Sheet)
    if perk.id not in sheet.perks:
        sheet.grant(perk)
        run.emit(Chose(run.name_of(companion), perk.name))


def react_to_standing(run: Run, town_or_faction: str, change: int, cause: str) -> None:
    """Lets companions take the side of their own people. A change of a single point is beneath their notice."""
    if abs(change) <= 1:
        return
    for companion in companions(run):
        if entry_of(run, companion).loyal_to == town_or_faction:
            change_loyalty(run, companion, 1 if change > 0 else -1, cause)


def direct(run: Run, order: Direct) -> Act:
    """Prepares to tell a follower whether to take orders in a fight."""
    if order.follower not in run.followers:
        raise Refused("They do not follow you.")
    if order.commanded and not is_companion(run, order.follower):
        raise Refused("They will follow, but take no orders in a fight.")
    return Act(Price(), lambda: run.world.attach(order.follower, Follower(order.commanded)))
