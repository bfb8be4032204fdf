"""What can be done from where an actor stands besides attacking, each with its price and its worth."""

from collections.abc import Iterator
from math import fsum
from typing import NamedTuple

from wildlands.ai import tie_breaks
from wildlands.ai.combat import threats, weapon_upkeep
from wildlands.ai.known_enemies import KnownEnemy
from wildlands.ai.squad import ground
from wildlands.ai.walking import can_get_away
from wildlands.combat.ground import hazards
from wildlands.content.kinds.people import STANCES, Archetype, Stance
from wildlands.content.kinds.tuning import AiTuning
from wildlands.core.grid.cover import GOOD
from wildlands.core.grid.points import Point, add, distance
from wildlands.sim import danger
from wildlands.sim.acts import tried
from wildlands.sim.commands import Command, Step, Suppress, TakeStance, Watch
from wildlands.sim.components import ActionPoints, Actor, Entity, WindUp
from wildlands.sim.ruleset import Price
from wildlands.sim.systems import action_points, detection
from wildlands.sim.world import World

CLOSE_RANGE = 2  # tiles, within which a fight is hand to hand
NEGLIGIBLE = 0.01  # a worth too small to act on
CARTRIDGE_WORTH = 0.004

_SUPPRESSION_RADIUS = 2  # tiles
_SUPPRESSION_ROUNDS = 4  # roughly
_MOST_SUPPRESSION_TARGETS = 2
_PINNED_SHARE = 0.35  # of an enemy's turn, that being pinned or dazed takes
_HELD_SHOT_SHARE = 0.5  # what it adds to that, if they also lose a shot that they hold
_HIDDEN_SHARE = 0.7  # of the danger that stepping out of sight saves, which is worth having
_SAFE_TO_LIE = 10  # tiles
_GETTING_UP_COST = 0.05
_PEEKING_WORTH = 10.0  # more than any attack, so that someone with the habit always ducks back


class Choice(NamedTuple):
    """A command that the rules allow, with what it costs and what the AI expects to gain by it."""

    command: Command
    price: Price
    worth: float


class _Shelter(NamedTuple):
    """A command, and how and where it would leave the actor."""

    command: Command
    stance: Stance
    point: Point


def specials(world: World, actor: Entity, purpose: str) -> Iterator[Command]:
    """Yields the ruleset's own acts that serve this purpose, such as aiming "before attacking"."""
    for option in world.rules.specials(world, actor):
        if option.purpose == purpose:
            yield option.command


def _worth_of_pinning(world: World, actor: Entity, enemy: KnownEnemy) -> float:
    """Pinning an enemy saves some of their next turn, and any shot that they hold."""
    threat = world.rules.threat(world, enemy.entity, actor, "standing")
    share = _PINNED_SHARE
    if enemy.contact.seen:
        budget = world.get(enemy.entity, ActionPoints)
        if action_points.docked(world, enemy.entity):
            return 0.0  # they are pinned already
        if budget.points >= threat.price.points:
            share += _HELD_SHOT_SHARE
        if world.find(enemy.entity, WindUp):
            return threat.best * share + world.content.tuning(AiTuning).interrupting
    return threat.best * share


def _calls_for_suppression(world: World, enemy: KnownEnemy, shooter: Point) -> bool:
    if not enemy.contact.seen or world.find(enemy.entity, WindUp):
        return True
    return world.terrain.cover(enemy.contact.point, shooter) == GOOD


def _would_burst_a_drum(world: World, point: Point) -> bool:
    return any(distance(drum, point) <= _SUPPRESSION_RADIUS for drum in world.terrain.volatile)


def suppression(world: World, actor: Entity, archetype: Archetype, known: list[KnownEnemy]) -> Iterator[Choice]:
    """Yields suppressing fire on enemies who are hard to hit or winding up, while there is a friend to gain by it."""
    here = world.where(actor)
    targets = [enemy for enemy in known if enemy.fresh and _calls_for_suppression(world, enemy, here)]
    if not targets or not world.has_friends(actor):
        return
    side = world.get(actor, Actor).side
    for target in targets[:_MOST_SUPPRESSION_TARGETS]:
        point = target.contact.point
        friends = [other for other in world.near(point, _SUPPRESSION_RADIUS, [side]) if other != actor]
        if any(distance(point, world.where(friend)) <= _SUPPRESSION_RADIUS for friend in friends):
            continue
        if _would_burst_a_drum(world, point):
            continue  # a drum is weighed as a target of its own, with the friends whom it would catch
        command = Suppress(point)
        if act := tried(world, actor, command):
            caught = [enemy for enemy in targets if distance(enemy.contact.point, point) <= _SUPPRESSION_RADIUS]
            saved = fsum(_worth_of_pinning(world, actor, enemy) for enemy in caught)
            worth = archetype.suppressing * saved / 2 - _SUPPRESSION_ROUNDS * CARTRIDGE_WORTH
            yield Choice(command, act.price, worth)


def holding(world: World, actor: Entity, archetype: Archetype, known: list[KnownEnemy]) -> Choice | None:
    """Returns the choice of keeping a shot for whoever moves first, if the archetype and the rules allow it."""
    enemy = known[0]
    target = enemy.entity if enemy.contact.exact else actor  # someone like themselves stands in for an unknown enemy
    threat = world.rules.threat(world, actor, target, "standing")
    if not archetype.holding or threat.price.actions:
        return None

    here = world.where(actor)
    there = enemy.contact.point
    if not enemy.contact.seen:
        there = ground.way_in(world, here, there)
    apart = min(distance(here, there), threat.worth.shape[1] - 1)
    # Someone in view is likely to stay behind what they are behind.
    cover = world.terrain.cover(there, here) if enemy.contact.seen else 0
    shot_worth = max(threat.worth.item(cover, apart), threat.best / 10)  # even one out of range may come nearer
    worth = world.content.tuning(AiTuning).hold * archetype.holding * shot_worth
    if detection.is_ranged_in(world, actor):
        worth *= threats.SNAP_SHOT
    if not threat.ranged and not _may_come_within_reach(world, enemy, apart, threat.best_range):
        return None
    return Choice(Watch(there), threat.price, worth)


def _may_come_within_reach(world: World, enemy: KnownEnemy, apart: int, reach: int) -> bool:
    """Whether a hand weapon is worth holding ready. `apart` is how far off the enemy is, or would come into view."""
    if not enemy.contact.seen:
        return apart <= reach + 1  # only at the very corner that they must come round
    return not threats.has_gun(world, enemy.entity) and apart <= danger.charge_range(world, enemy.entity)


def sheltering(world: World, actor: Entity, archetype: Archetype, known: list[KnownEnemy]) -> Choice | None:
    """Returns the best way to spend a little on safety: getting down, or stepping out of sight after shooting."""
    enemies = [enemy for enemy in known if enemy.contact.exact]
    if not archetype.caution or not enemies:
        return None
    here = world.where(actor)
    stance = world.get(actor, Actor).stance
    shelters = _shelters(world, actor, archetype, enemies)
    if not shelters:
        return None
    danger_now = threats.danger_at(world, actor, enemies, stance, here)
    if danger_now < NEGLIGIBLE:
        return None

    found = []
    for shelter in shelters:
        saved = danger_now - threats.danger_at(world, actor, enemies, shelter.stance, shelter.point)
        if isinstance(shelter.command, Step):
            saved = (
                _PEEKING_WORTH if archetype.habit == "peek" else _HIDDEN_SHARE * saved
            )  # out of sight, they cannot shoot either
        elif shelter.stance == "prone":
            saved -= _GETTING_UP_COST
        if saved <= NEGLIGIBLE or not can_get_away(world, actor, shelter.point):
            continue
        if act := tried(world, actor, shelter.command):
            found.append(Choice(shelter.command, act.price, archetype.caution * saved))
    return max(found, key=lambda choice: choice.worth, default=None)


def _shelters(world: World, actor: Entity, archetype: Archetype, enemies: list[KnownEnemy]) -> list[_Shelter]:
    """Returns each lower stance, and one step out of all the enemies' sight if there is such a step."""
    here = world.where(actor)
    stance = world.get(actor, Actor).stance
    # Nobody lies down who means to charge, who is about to be walked up to, or who knows that they must soon move.
    is_far_off = all(distance(here, enemy.contact.point) > _SAFE_TO_LIE for enemy in enemies)
    lowest = "prone" if is_far_off and not archetype.foresight and threats.has_gun(world, actor) else "crouched"
    lower_stances = STANCES[STANCES.index(stance) + 1 : STANCES.index(lowest) + 1]
    shelters = [_Shelter(TakeStance(lower), lower, here) for lower in lower_stances]

    if any(enemy.contact.seen for enemy in enemies) and not weapon_upkeep.emplacement(world, actor):
        terrain = world.terrain
        for direction in tie_breaks.directions(world):
            there = add(here, direction)
            if not terrain.is_open(there) or any(terrain.sight.sees(enemy.contact.point, there) for enemy in enemies):
                continue
            if not hazards.known_to(world, actor).at(there):
                shelters.append(_Shelter(Step(direction), stance, there))
                break
    return shelters
