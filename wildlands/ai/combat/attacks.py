"""Whom to attack, and what each way of attacking them is worth."""

from collections.abc import Iterator

from msgspec.structs import replace

from wildlands.ai.combat.choices import CARTRIDGE_WORTH, CLOSE_RANGE, Choice
from wildlands.ai.known_enemies import KnownEnemy
from wildlands.content.kinds.people import Archetype
from wildlands.content.kinds.tuning import AiTuning
from wildlands.core.grid.points import distance
from wildlands.sim.commands import Attack, Shoot, Strike
from wildlands.sim.components import ActionPoints, AiMemory, Entity, Grip, WindUp
from wildlands.sim.ruleset import Plan, Refused
from wildlands.sim.systems import leadership, line_of_fire, reactions
from wildlands.sim.world import World

_FRIEND_IN_LINE_COST = 0.0625  # of each stray round, for each friend in the line of fire
_WELL_ARMOURED = 0.08  # a hit on the torso worth less than this sends them looking for a limb
_WINDING_UP = 2.0  # times the usual, for an enemy whose fall would also stop what they have wound up
_STAND_OFF_TURNS = 2  # without a fair attack
_EXTRA_ROUNDS = {"single": 0, "double": 1, "burst": 2, "auto": 4}  # roughly, beyond the first


def attacks(world: World, actor: Entity, archetype: Archetype, known: list[KnownEnemy]) -> Iterator[Choice]:
    """Yields the ways of attacking whichever enemy in view the plain attack would hurt most."""
    budget = world.get(actor, ActionPoints)
    # Up close there is always a cheaper move than the plain attack.
    is_close = distance(world.where(actor), known[0].contact.point) <= CLOSE_RANGE
    if budget.points < reactions.attack_cost(world, actor) and not is_close:
        return
    target = _best_target(world, actor, known)
    if target is None:
        return

    least_worth = world.content.tuning(AiTuning).least_harm
    friends = _friends_in_line(world, actor, target)
    offered = _favoured_attacks(world, actor, target, archetype)
    for command, plan in _affordable_plans(world, actor, offered, budget):
        extra_rounds = _EXTRA_ROUNDS[command.mode] if isinstance(command, Shoot) else 0
        worth = plan.worth() - CARTRIDGE_WORTH * extra_rounds
        if friends and not isinstance(command, Strike):
            stray_rounds = 1 - plan.chance() + extra_rounds / 2
            worth -= _FRIEND_IN_LINE_COST * friends * stray_rounds
        if isinstance(command, Strike) and world.get(actor, AiMemory).idle >= _STAND_OFF_TURNS:
            worth = max(worth, 2 * least_worth)  # However poor the odds, they will not stand there for ever.
        if worth > least_worth:
            yield Choice(command, plan.price, worth)


def _best_target(world: World, actor: Entity, known: list[KnownEnemy]) -> Entity | None:
    """Someone in a grapple can attack only the other grappler. Between equal targets, the nearer is taken."""
    here = world.where(actor)
    grip = world.find(actor, Grip)
    best_target = None
    best_worth = -1.0
    for enemy in known:
        if not enemy.contact.seen or (grip and enemy.entity != grip.other):
            continue
        there = enemy.contact.point
        threat = world.rules.threat(world, actor, enemy.entity, enemy.contact.stance)
        worth = threat.worth.item(world.terrain.cover(there, here), distance(here, there))
        if world.find(enemy.entity, WindUp):
            worth *= _WINDING_UP
        if worth > best_worth:
            best_target = enemy.entity
            best_worth = worth
    return best_target


def _friends_in_line(world: World, actor: Entity, target: Entity) -> int:
    there = world.where(target)
    if distance(world.where(actor), there) <= 1:
        return 0
    in_line = line_of_fire.people_in_line(world, actor, target, there)
    return len([other for other in in_line if not world.hostile(actor, other)])


def _favoured_attacks(world: World, actor: Entity, target: Entity, archetype: Archetype) -> list[Attack]:
    """Narrows down what the rules offer, by the target's armour and the actor's habit."""
    offered = world.rules.attacks(world, actor, target)
    threat = world.rules.threat(world, actor, target, "standing")
    well_armoured = threat.best < _WELL_ARMOURED * threat.hit.max()
    if not well_armoured:
        offered = [attack for attack in offered if attack.part in (None, "torso", "head")]

    if leadership.doctrine_of(world, actor).takes_alive:
        offered = [_spared(attack) for attack in offered if attack.part != "head"]

    habitual: list[Attack] = []
    if archetype.habit == "head":
        habitual = [attack for attack in offered if attack.part == "head"]
    elif archetype.habit == "spray":
        shots = [attack for attack in offered if isinstance(attack, Shoot)]
        most_rounds = max((_EXTRA_ROUNDS[shot.mode] for shot in shots), default=0)
        habitual = [shot for shot in shots if _EXTRA_ROUNDS[shot.mode] == most_rounds]
    return habitual or offered


def _spared(attack: Attack) -> Attack:
    """The same blow, pulled so that it cannot kill. A bullet cannot be pulled."""
    return replace(attack, pulled=True) if isinstance(attack, Strike) else attack


def _affordable_plans(
    world: World, actor: Entity, offered: list[Attack], budget: ActionPoints
) -> Iterator[tuple[Attack, Plan]]:
    # Planning is slow. Once an aim all but uses up the budget, longer aims in that fire mode are not tried.
    longest_aim: dict[str, int] = {}
    for command in offered:
        if isinstance(command, Shoot) and command.aim > longest_aim.get(command.mode, command.aim):
            continue
        try:
            plan = world.rules.plan(world, actor, command)
        except Refused:
            continue
        price = plan.price
        if isinstance(command, Shoot) and price.points >= budget.points - 1:
            longest_aim[command.mode] = command.aim
        if price.points <= budget.points and price.actions <= budget.actions:
            yield command, plan
