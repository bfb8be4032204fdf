"""What can be done from where an actor stands, each with its price and its worth."""

from collections.abc import Iterator
from itertools import islice
from math import fsum
from typing import NamedTuple

from wildlands.ai import tie_breaks
from wildlands.ai.combat import positioning, weapon_upkeep
from wildlands.ai.known_enemies import KnownEnemy
from wildlands.ai.walking import can_get_away
from wildlands.content.kinds.gear import Supply
from wildlands.content.kinds.people import STANCES, Archetype, Stance
from wildlands.content.kinds.tuning import AiTuning
from wildlands.core.grid.cover import GOOD
from wildlands.core.grid.points import Point, add, distance
from wildlands.sim import kit as kits
from wildlands.sim.acts import tried
from wildlands.sim.commands import Attack, Command, Shoot, Step, Strike, Suppress, TakeStance, Throw, Watch
from wildlands.sim.components import ActionPoints, Actor, Entity, Grip, Kit
from wildlands.sim.ruleset import Price, Refused
from wildlands.sim.systems import line_of_fire, reactions
from wildlands.sim.world import World

_ROUND = 0.004  # the worth of keeping a cartridge
_FRIEND_IN_LINE = 0.25
_GRENADE = 0.15  # of keeping one
_CLOSE = 2  # tiles, within which there is always a cheaper move than the plain attack
_PROOF = 0.08  # a hit on the torso worth less than this sends them looking for a limb
_SLIGHT = 0.01
_RISING = 0.02  # what it will cost to get up again
_FRAGMENT = 0.14
_FLUSH = 0.35  # of driving someone out of good cover with a fuse
_PIN = 0.35  # the share of an enemy's turn that being pinned or dazed takes
_VOLUME = {"single": 0, "double": 1, "burst": 2, "auto": 4}


class Choice(NamedTuple):
    command: Command
    price: Price
    worth: float


def attacks(world: World, actor: Entity, archetype: Archetype, known: list[KnownEnemy]) -> Iterator[Choice]:
    """The ways of attacking whichever enemy in view the plain attack would hurt most."""
    here, budget, best = world.where(actor), world.get(actor, ActionPoints), (0.0, 0)
    grip, near = world.find(actor, Grip), distance(here, known[0].contact.point) <= _CLOSE
    if budget.points < reactions.attack_cost(world, actor) and not near:
        return
    for foe in known:
        if foe.contact.seen and (grip is None or foe.entity == grip.other):
            threat = world.rules.threat(world, actor, foe.entity, foe.contact.stance)
            promise = threat.worth.item(world.terrain.cover(foe.contact.point, here), distance(here, foe.contact.point))
            best = max(best, (promise + 1e-9, foe.entity), key=lambda pair: pair[0])
    if not (target := best[1]):
        return
    adjacent = distance(here, world.where(target)) <= 1
    least = world.content.tuning(AiTuning).least_harm
    others = line_of_fire.people_in_line(world, actor, target, world.where(target)) if not adjacent else []
    friends = sum(not world.hostile(actor, other) for other in others)
    threat = world.rules.threat(world, actor, target, "standing")
    armoured = threat.best < _PROOF * threat.hit.max()
    dearest_aim: dict[str, int] = {}  # for each mode, once an aim has used up the budget
    for command in _favoured(world.rules.attacks(world, actor, target), archetype, limbs=armoured):
        mode, aim = (command.mode, command.aim) if isinstance(command, Shoot) else ("single", 0)
        if aim > dearest_aim.get(mode, aim):
            continue
        try:
            plan = world.rules.plan(world, actor, command)
        except Refused:
            continue
        if plan.price.points >= budget.points - 1 and isinstance(command, Shoot):
            dearest_aim[mode] = aim
        if plan.price.points > budget.points or plan.price.actions > budget.actions:
            continue
        extra = _VOLUME[mode]
        worth = plan.worth() - _ROUND * extra
        if friends and not isinstance(command, Strike):
            worth -= _FRIEND_IN_LINE * friends * (1 - plan.chance() + extra / 2) / 4
        if worth > least:
            yield Choice(command, plan.price, worth)


def _favoured(offered: list[Attack], archetype: Archetype, *, limbs: bool) -> list[Attack]:
    offered = [attack for attack in offered if limbs or attack.part in (None, "torso", "head")]
    if archetype.habit == "head":
        return [attack for attack in offered if attack.part == "head"] or offered
    if archetype.habit == "spray":
        most = max((_VOLUME[attack.mode] for attack in offered if isinstance(attack, Shoot)), default=0)
        return [attack for attack in offered if isinstance(attack, Shoot) and _VOLUME[attack.mode] == most] or offered
    return offered


def _menace(world: World, actor: Entity, foe: KnownEnemy) -> float:
    """What pinning an enemy saves: some of their next turn, and any shot that they hold."""
    threat = world.rules.threat(world, foe.entity, actor, "standing")
    if not foe.contact.seen:
        return _PIN * threat.best
    held = world.get(foe.entity, ActionPoints)
    return 0.0 if held.docked else threat.best * (_PIN + 0.5 * (held.points >= threat.price.points))


def suppression(world: World, actor: Entity, archetype: Archetype, known: list[KnownEnemy]) -> Iterator[Choice]:
    """Worth it against an enemy who is hard to hit, while there is a friend to make use of it."""
    here = world.where(actor)
    hard = [f for f in known if f.fresh and (not f.contact.seen or world.terrain.cover(f.contact.point, here) == GOOD)]
    for foe in hard[:2] if hard and world.has_friends(actor) else ():
        point = foe.contact.point
        friends = (world.where(e) for e in world.near(point, 2, [world.get(actor, Actor).side]) if e != actor)
        if all(distance(point, friend) > 2 for friend in friends) and (act := tried(world, actor, Suppress(point))):
            saved = fsum(_menace(world, actor, other) for other in hard if distance(other.contact.point, point) <= 2)
            yield Choice(Suppress(point), act.price, archetype.suppressing * saved / 2 - 4 * _ROUND)


def grenades(world: World, actor: Entity, known: list[KnownEnemy]) -> Iterator[Choice]:
    kit = world.find(actor, Kit)
    for slot, grenade in kits.supplies(world.content, kit, "grenade") if kit else ():
        for foe in (foe for foe in known if foe.fresh and grenade.violent):
            command = Throw(slot, foe.contact.point)
            ours = (world.where(friend) for friend in (actor, *world.friends_of(actor)))
            if all(distance(at, command.point) > grenade.radius + 1 for at in ours) and (
                act := tried(world, actor, command)
            ):
                effect = fsum(_blast(world, actor, grenade, command.point, other) for other in known if other.fresh)
                yield Choice(command, act.price, effect * (1 + (act.chance or 0)) / 2 - _GRENADE)


def _blast(world: World, actor: Entity, grenade: Supply, point: Point, foe: KnownEnemy) -> float:
    share = 1 - distance(point, foe.contact.point) / (grenade.radius + 1)
    if share <= 0:
        return 0.0
    if grenade.fuse:
        return _FLUSH if world.terrain.cover(foe.contact.point, world.where(actor)) == GOOD else 0.0
    return _FRAGMENT * grenade.fragments * share + (_menace(world, actor, foe) if grenade.shock else 0)


def holding(world: World, actor: Entity, archetype: Archetype, known: list[KnownEnemy]) -> Choice | None:
    """Keeping a shot for whoever moves first."""
    foe = known[0]
    threat = world.rules.threat(world, actor, foe.entity if foe.contact.exact else actor, "standing")
    apart = min(distance(world.where(actor), foe.contact.point), threat.worth.shape[1] - 1)
    if not archetype.holding or threat.price.actions:
        return None
    # Someone in view is likely to stay behind what they are behind.
    cover = world.terrain.cover(foe.contact.point, world.where(actor)) if foe.contact.seen else 0
    worth = (
        world.content.tuning(AiTuning).hold * archetype.holding * max(threat.worth.item(cover, apart), threat.best / 10)
    )
    return Choice(Watch(foe.contact.point), threat.price, worth)


def sheltering(world: World, actor: Entity, archetype: Archetype, known: list[KnownEnemy]) -> Choice | None:
    """The best way to spend a little on safety: getting down, or stepping out of sight once the shooting is done."""
    here, stance, sight = world.where(actor), world.get(actor, Actor).stance, world.terrain.sight
    ranged_weapon = world.rules.threat(world, actor, actor, stance).ranged
    lower = STANCES[STANCES.index(stance) + 1 : 3 if ranged_weapon else 2]  # nobody lies down who means to charge
    placed = [foe for foe in known if foe.contact.exact]
    options: list[tuple[Command, Stance, Point]] = [(TakeStance(low), low, here) for low in lower]
    if any(foe.contact.seen for foe in placed) and not any(weapon_upkeep.is_dug_in(world, actor)):
        steps = ((way, add(here, way)) for way in tie_breaks.directions(world))
        hidden = (
            (Step(way), stance, there)
            for way, there in steps
            if world.terrain.is_open(there) and not any(sight.sees(foe.contact.point, there) for foe in placed)
        )
        options += islice(hidden, 1)
    if not (archetype.caution and options) or (now := positioning.danger(world, actor, placed, stance, here)) < _SLIGHT:
        return None
    found = []
    for command, low, at in options:
        saved = now - positioning.danger(world, actor, placed, low, at) - _RISING * (low == "prone" != stance)
        if isinstance(command, Step):
            saved = 10.0 if archetype.habit == "peek" else saved / 2  # out of sight, they cannot shoot either
        if saved > _SLIGHT and can_get_away(world, actor, at) and (act := tried(world, actor, command)):
            found.append(Choice(command, act.price, archetype.caution * saved))
    return max(found, key=lambda choice: choice.worth, default=None)
