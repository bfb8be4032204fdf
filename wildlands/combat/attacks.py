"""The way in to every attack: which ones are on offer, and the plan for the one that is chosen."""

from wildlands.combat.melee import moves
from wildlands.combat.ranged import planning
from wildlands.combat.ranged.to_hit import ShotRule
from wildlands.combat.ranged.weapon_stats import gun_in_hand
from wildlands.content.kinds.gear.stats import weapon_of
from wildlands.core.grid.points import Point, distance
from wildlands.sim.commands import Attack, Feat, Shoot, Strike
from wildlands.sim.components import Entity
from wildlands.sim.ruleset import Plan, Refused, Timing
from wildlands.sim.world import World

_LONGEST_MOVE = 5  # tiles that any technique can reach
_LONGEST_WEAPON = 2  # tiles that a plain blow can reach


def on_offer(world: World, actor: Entity, target: Entity) -> list[Attack]:
    """The attacks that suit what the actor holds, the likeliest first. Some may yet be refused."""
    apart = distance(world.where(actor), world.where(target))
    shots = planning.shots_on_offer(world, actor, target)
    throws = planning.throws_on_offer(world, actor, target) if apart > 1 else []
    blows: list[Strike] = []
    if apart <= _LONGEST_MOVE or not shots:
        blows = list(moves.strikes(world, actor, target))
    if apart > _LONGEST_WEAPON:
        return [*shots, *throws, *blows]
    return [*shots, *blows, *throws]


def plan(world: World, actor: Entity, command: Attack, shot_rule: ShotRule) -> Plan:
    """Works an attack out, or raises `Refused` with the reason why it cannot be made."""
    there = world.where(command.target)
    if isinstance(command, Shoot):
        return planning.plan_shot(world, actor, command, there, shot_rule)
    if isinstance(command, Strike):
        return moves.plan(world, actor, command, there)
    if isinstance(command, Feat):
        raise Refused("These rules have no such action.")
    return planning.plan_throw(world, actor, command, shot_rule)


def reaction(
    world: World, actor: Entity, target: Entity, at: Point, fired: int, timing: Timing, shot_rule: ShotRule
) -> Plan | None:
    """The plain attack that the actor would make on a target who came to `at`, after `fired` earlier ones."""
    try:
        if gun := gun_in_hand(world, actor):
            shot = Shoot(target, mode=weapon_of(world.content, gun.build).modes[0])
            return planning.plan_shot(world, actor, shot, at, shot_rule, fired, timing)
        if distance(world.where(actor), at) <= _LONGEST_WEAPON:
            return moves.plan(world, actor, Strike(target), at, reaction=True)
    except Refused:
        return None
    return None
