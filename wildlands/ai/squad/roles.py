"""Who does which part of a plan, and how a role changes the way that they fight."""

from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from wildlands.ai import throwing
from wildlands.ai.combat import threats, weapon_upkeep
from wildlands.ai.known_enemies import KnownEnemy
from wildlands.ai.squad import ground
from wildlands.ai.squad.members import Squad
from wildlands.content.catalog import Content
from wildlands.content.kinds.people import Archetype
from wildlands.content.kinds.people.doctrines import SquadPlan
from wildlands.content.kinds.tuning import SocietyTuning
from wildlands.core.grid.points import Point, distance
from wildlands.core.grid.sight import SIGHT
from wildlands.sim import danger
from wildlands.sim.components import Actor, Awareness, Entity, Kit, Orders, SquadRole, UnderFire
from wildlands.sim.systems import leadership
from wildlands.sim.world import World

_NEAR_ENOUGH_TO_HELP = 8  # tiles
_NEAR_ENOUGH_TO_ROB = 8
_NEAR_ENOUGH_TO_LURK = 9
_TARGET_MOVED = 3
_LEAST_COVERING_CHANCE = 0.2


class Part(NamedTuple):
    """One member's part in a plan. Some roles have a place to go."""

    role: SquadRole
    goal: Point | None = None


class Bearing(NamedTuple):
    """How a role changes someone's own way of fighting. The first four multiply their `ai` entry's weights."""

    caution: float = 1
    eagerness: float = 1
    suppressing: float = 1
    holding: float = 1
    thrift: float = 1  # multiplies the cost of each step
    hiding: float = 0  # the cost of ending the turn in an enemy's sight, with no attack to show for it
    daring: float = 0  # the share of the danger from held shots that they ignore
    is_patient: bool = False  # they do not grow restless, since the plan will move on by itself
    keeps_a_shot: bool = False  # near the enemy, they walk only with the AP that a shot does not need
    keeps_post: bool = False


BEARINGS: dict[SquadRole, Bearing] = {
    "free": Bearing(keeps_a_shot=True, keeps_post=True),
    "cover": Bearing(caution=1.3, eagerness=0.5, suppressing=2, holding=1.2, keeps_post=True),
    "flank": Bearing(caution=1.3, suppressing=0.3, holding=0.5, hiding=0.3, daring=0.3, keeps_a_shot=True),
    "lurk": Bearing(eagerness=0, thrift=5, is_patient=True, keeps_a_shot=True, keeps_post=True),
    "assemble": Bearing(caution=0.5, holding=0.5, hiding=0.35, daring=0.5, is_patient=True, keeps_a_shot=True),
    "circle": Bearing(caution=0.5, holding=0.5, hiding=0.6, daring=0.5, is_patient=True, keeps_a_shot=True),
    "bomb": Bearing(caution=0.5, holding=0.3, hiding=0.3, daring=0.7, is_patient=True),
    "storm": Bearing(caution=0.5, eagerness=2, holding=0.3, hiding=0.4, daring=0.85, keeps_a_shot=True),
    "retire": Bearing(caution=1.5, hiding=0.3, is_patient=True),
    "search": Bearing(eagerness=2, keeps_a_shot=True),
    "follow": Bearing(eagerness=2, keeps_a_shot=True),
    "tend": Bearing(hiding=0.3, is_patient=True),
    "loot": Bearing(caution=0.3, holding=0.3, daring=0.5),
}
_HIDDEN_ROLES = ("lurk", "assemble", "circle", "search", "follow")
_ROLE_OF_ALL: dict[SquadPlan, SquadRole] = {"ambush": "lurk", "gather": "assemble", "rush": "storm", "chase": "storm"}


@lru_cache(maxsize=512)
def cast_as(content: Content, archetype_id: str, role: SquadRole) -> Archetype:
    """The way that someone fights while they have this role."""
    archetype = content[Archetype][archetype_id]
    bearing = BEARINGS[role]
    changes = {
        "caution": archetype.caution * bearing.caution,
        "eagerness": archetype.eagerness * bearing.eagerness,
        "suppressing": archetype.suppressing * bearing.suppressing,
        "holding": archetype.holding * bearing.holding,
        "foresight": archetype.foresight or role == "lurk",
        "leash": archetype.leash if bearing.keeps_post else None,
        "tending": 1 if role == "tend" else archetype.tending,
    }
    return archetype.model_copy(update=changes)


def give_out(world: World, squad: Squad, plan: SquadPlan) -> dict[Entity, Part]:
    """Returns each member's part. Someone at a mounted gun stays with it, whatever the plan."""
    parts = _parts_of_plan(world, squad, plan)
    if plan not in ("rush", "chase", "fall back"):
        parts |= _sidelines(world, squad)
    if plan not in ("fall back", "ambush") and "flush" in squad.doctrine.plans and squad.quarry_stays_put:
        parts |= {member: Part("bomb") for member in squad.members if throwing.bombs(world, member)}
    for member in squad.members:
        if weapon_upkeep.emplacement(world, member) == "mounted":
            parts[member] = Part("cover")
    return parts


def in_the_event(world: World, actor: Entity, orders: Orders, nearest: KnownEnemy) -> Orders:
    """Whoever was to keep out of sight, and finds an enemy in range, stops hiding and fights."""
    if not nearest.contact.seen:
        return orders
    if orders.role == "bomb" and distance(nearest.contact.point, orders.target) > _TARGET_MOVED:
        return replace(orders, role="free")
    if orders.role not in _HIDDEN_ROLES:
        return orders
    if orders.plan == "ambush" and threats.has_gun(world, actor):
        if _is_left_out(world, actor, orders, nearest):
            return replace(orders, role="storm")
        return replace(orders, role="lurk", goal=None)  # This is what they were waiting for.
    apart = distance(world.where(actor), nearest.contact.point)
    if apart > danger.charge_range(world, actor):
        return orders
    return replace(orders, role="free" if orders.role == "lurk" else "storm", goal=None)


def _is_left_out(world: World, actor: Entity, orders: Orders, enemy: KnownEnemy) -> bool:
    """Whether an ambush has been sprung beyond the reach of the actor's gun. The wary keep their places even then."""
    if orders.leader not in world or leadership.doctrine_of(world, orders.leader).wary:
        return False
    has_begun = world.find(enemy.entity, UnderFire) is not None
    return has_begun and not _can_reach(world, actor, enemy.entity, enemy.contact.point)


def late_part(plan: SquadPlan) -> Part:
    """The part of someone who comes up after the plan has been made."""
    if plan in ("flush", "go round"):
        return Part("assemble")
    return Part("flank" if plan == "pin" else _ROLE_OF_ALL.get(plan, "free"))


def _parts_of_plan(world: World, squad: Squad, plan: SquadPlan) -> dict[Entity, Part]:
    members = squad.members
    match plan:
        case "pin":
            return _pin_and_flank(world, squad)
        case "ambush":
            return {member: Part("lurk" if _is_placed(world, squad, member) else "assemble") for member in members}
        case "flush":
            return {member: Part("bomb" if throwing.bombs(world, member) else "assemble") for member in members}
        case "go round":
            stay = len(members) // 2
            return {member: Part("assemble" if rank < stay else "circle") for rank, member in enumerate(members)}
        case "fall back":
            goal = ground.second_line(world, squad)
            return dict.fromkeys(members, Part("retire", goal) if goal else Part("lurk"))
        case "search":
            parts = dict.fromkeys(members, Part("search"))
            for first, second in zip(members[::2], members[1::2], strict=False):
                parts[second] = Part("follow", world.where(first))
            return parts
    return dict.fromkeys(members, late_part(plan))


def _is_placed(world: World, squad: Squad, member: Entity) -> bool:
    """Whether someone is near enough to be of use in an ambush. The rest must come up first."""
    if squad.doctrine.wary or member in squad.in_contact:
        return True
    return distance(world.where(member), squad.contact.point) <= _NEAR_ENOUGH_TO_LURK


def _pin_and_flank(world: World, squad: Squad) -> dict[Entity, Part]:
    """Up to half give covering fire: those who see the enemy and are best suited to sitting still."""
    there = squad.contact.point

    def fitness(member: Entity) -> float:
        archetype = world.content[Archetype][world.get(member, Actor).ai]
        return archetype.suppressing - archetype.flanking + world.terrain.cover(world.where(member), there)

    gunmen = [member for member in squad.in_contact if _can_reach(world, member, squad.quarry, there)]
    covering = sorted(gunmen, key=fitness, reverse=True)[: (len(squad.members) + 1) // 2]
    parts = {member: Part("flank" if threats.has_gun(world, member) else "free") for member in squad.members}
    return parts | dict.fromkeys(covering, Part("cover"))


def _can_reach(world: World, member: Entity, enemy: Entity, there: Point) -> bool:
    """Whether they have a gun that would be a danger to an enemy in the open, from where they stand."""
    threat = world.rules.threat(world, member, enemy, "standing")
    apart = min(SIGHT, distance(world.where(member), there))
    return threat.ranged and threat.hit.item(0, apart) >= _LEAST_COVERING_CHANCE


def _sidelines(world: World, squad: Squad) -> dict[Entity, Part]:
    """One may be spared for a fallen friend, or be lost to the pockets of a fallen enemy."""
    if len(squad.members) < 2:
        return {}
    spare = squad.members[-1]
    if squad.doctrine.rescues and _has_friend_to_fetch(world, squad, spare):
        return {spare: Part("tend")}
    if squad.doctrine.loots and (body := body_to_rob(world, squad.members[0])):
        return {squad.members[0]: Part("loot", world.where(body))}
    return {}


def _has_friend_to_fetch(world: World, squad: Squad, helper: Entity) -> bool:
    for friend in world.get(helper, Awareness).mourned:
        if friend in world and world.get(friend, Actor).state == "down" and world.rules.needs_aid(world, friend):
            there = world.where(friend)
            is_near = distance(world.where(helper), there) <= _NEAR_ENOUGH_TO_HELP
            if is_near and not world.terrain.sight.sees(squad.contact.point, there):
                return True
    return False


def body_to_rob(world: World, robber: Entity) -> Entity | None:
    """A fallen enemy in the robber's view who still has money."""
    here = world.where(robber)
    for body, position, actor in world.crowd.around(here, _NEAR_ENOUGH_TO_ROB):
        if actor.state in ("down", "dead") and world.hostile(robber, body):
            is_near = distance(here, position.point) <= _NEAR_ENOUGH_TO_ROB
            if is_near and world.terrain.sight.sees(here, position.point) and purse_of(world, body) is not None:
                return body
    return None


def purse_of(world: World, person: Entity) -> int | None:
    """The place in someone's kit of their money, if they have any."""
    money = world.content.tuning(SocietyTuning).money
    return next((slot for slot, item in enumerate(world.get(person, Kit).items) if item.id == money), None)
