"""What a move is worth, for the AI. These are estimates, never shown as odds.

Harm is worth the share of a fight that it takes away. A hold is worth what it does to the race: how many AP each side
then needs to win, by the best way open to them.
"""

from functools import lru_cache
from math import exp
from typing import NamedTuple

import numpy as np

from wildlands.combat.defences import Defences
from wildlands.combat.estimates import shots
from wildlands.combat.melee import blows, techniques
from wildlands.combat.melee.blows import Blow
from wildlands.combat.melee.fighter import Fighter, fighter
from wildlands.combat.melee.series import Series, series
from wildlands.combat.melee.techniques import Spot
from wildlands.combat.ranged.weapon_stats import gun_in_hand
from wildlands.content.catalog import Content
from wildlands.content.kinds.arts import ADVANTAGE, GROUND, OPPOSITE, Hold, Technique
from wildlands.core.check import GRADES
from wildlands.core.grid.cover import COVER_NAMES
from wildlands.core.grid.sight import SIGHT
from wildlands.sim.components import Actor, Awareness, Entity
from wildlands.sim.ruleset import Price, Threat
from wildlands.sim.systems import grapples
from wildlands.sim.world import World

_OPENING = 1.6  # AP of fighting that a feint is as good as
_HUMAN_SHIELD = 0.15
_STRAIN = 0.006  # the cost of each point
_HEEDLESS = 0.7  # the chance that an enemy attacks into a stance, and does not go round it
_HOPELESS = 200.0  # AP
_TURN = 8  # the AP that someone is likely to spend on blows
_AP_PER_BLOW = 3
_ESCAPE_EFFORT = 3  # how many times longer a gunman takes to win, if they must first get away
_TINY = 1e-9  # stands in for 0 in a division
_GRADE_INDEX = {grade: index for index, grade in enumerate(GRADES)}
_BEST_PLAIN_INDEX = 3  # of the best grade that is no critical


class Way(NamedTuple):
    """The quickest way to win: the AP that it is likely to take, and the move that it starts with."""

    points: float
    move: str | None = None


def harm(blow: Blow, target: Defences) -> float:
    """The worth to expect from one blow's damage."""
    if blow.submits:
        return blow.chance()
    if blow.force is None:
        return 0.0
    total = 0.0
    for chance, part, grade in blow.landings():
        if grade in _GRADE_INDEX:
            index = _GRADE_INDEX[grade]
            boost = 0
        else:
            # No roll gives this grade: a takedown added to its critical, or it lost one by being turned.
            index = min(_BEST_PLAIN_INDEX, grade.quality - 1)
            boost = grade.critical - 1
        worths = shots.on_part(blow.force, target.protection[part], target.hp[part], part, boost)
        total += chance * worths[index]
    return total


def _series_harm(thrown: Series, target: Defences) -> float:
    if not thrown.move.blows:
        # Further tries make a hit likelier, but no harder.
        first = thrown.blows[0]
        return harm(first, target) * thrown.chance() / max(_TINY, first.chance())
    spared = 1.0
    still_going = 1.0
    likely_hits = 0.0
    for number in range(len(thrown.blows)):
        blow = thrown.blow(number, round(likely_hits))
        spared *= 1 - still_going * harm(blow, target)
        still_going *= 1 - thrown.interrupted(blow, round(likely_hits))
        likely_hits += blow.chance()
    return 1 - spared


def _counter_risk(thrown: Series, attacker: Fighter) -> float:
    """The harm that the attacker can expect from a counter to the first blow."""
    if thrown.riposte is None:
        return 0.0
    return thrown.blows[0].countered() * harm(thrown.riposte, attacker.defences)


@lru_cache(maxsize=1024)
def quickest(content: Content, me: Fighter, them: Fighter, hold: Hold) -> Way:
    """Finds the quickest way to win from this hold, on the next tile.

    A way either repeats one move, or climbs to a better hold and goes on from there. Since it never goes to a worse
    hold, the search ends.
    """
    at = Spot(1, hold)
    best = Way(_HOPELESS)
    for id in me.known:
        move = content[Technique][id]
        if move.stance or not techniques.can_be_made(content, me, them, move, at):
            continue
        climbs = move.leads_to is not None and ADVANTAGE[move.leads_to] > ADVANTAGE[hold]
        harms = move.blows or move.dl is not None or any(effect.submit for effect in move.hit_effects)
        if not (climbs or harms):
            continue
        thrown = series(content, me, them, id, at, answered=False)
        cost = techniques.cost(content, me, move)
        by_repeating = cost / max(_TINY, _series_harm(thrown, them.defences))
        if by_repeating < best.points:
            best = Way(by_repeating, id)
        if move.leads_to and climbs:
            to_climb = cost / max(_TINY, thrown.chance())
            if to_climb >= best.points:
                continue
            by_climbing = to_climb + quickest(content, me, them, move.leads_to).points
            if by_climbing < best.points:
                best = Way(by_climbing, id)
    return best


def can_fire(world: World, actor: Entity, hold: Hold) -> bool:
    """Whether they have a gun in hand that works from this hold."""
    gun = gun_in_hand(world, actor)
    if gun is None:
        return False
    return hold == "free" or (gun.sidearm and hold != "caught")


def _points_to_win(world: World, actor: Entity, target: Entity, hold: Hold) -> float:
    """The AP that the actor is likely to need from this hold, by blows or by shooting."""
    points = quickest(world.content, fighter(world, actor), fighter(world, target), hold).points
    gun = gun_in_hand(world, actor)
    if gun is None or not can_fire(world, actor, hold):
        return points
    gunfire = world.rules.threat(world, actor, target, world.get(target, Actor).stance)
    shot_worth = gunfire.worth.item(0, 1)  # no cover, on the next tile
    if hold == "free":
        # They may also get away, and shoot from where it is easy.
        shot_worth = max(shot_worth, gunfire.best / _ESCAPE_EFFORT)
    return min(points, gun.ap / max(_TINY, shot_worth))


def worth(world: World, actor: Entity, target: Entity, thrown: Series, at: Spot, side_gains: float) -> float:
    """A move is worth its harm, its effects and the hold that it gains, less the risk of a counter and the strain.

    `side_gains` is the worth of its effects, once it has hit.
    """
    move = thrown.move
    value = _series_harm(thrown, fighter(world, target).defences)
    if move.leads_to and at.aware:
        side_gains += _change_of_hold(world, actor, target, at.hold, move.leads_to)
    # They count only toward what a hit has not already taken away.
    value += (thrown.chance() - value) * min(1.0, side_gains)
    openings = 1 + len(move.blows) / 2  # A combo can be countered at any of its blows.
    value -= _counter_risk(thrown, fighter(world, actor)) * openings
    return value - _STRAIN * move.strain


def worth_of_an_opening(world: World, actor: Entity, target: Entity) -> float:
    """What it is worth to the actor that a feint opens the target's guard."""
    if fighter(world, target).opened:
        return 0.0
    return _OPENING / _points_to_win(world, actor, target, grapples.hold_of(world, actor))


def _change_of_hold(world: World, actor: Entity, target: Entity, now: Hold, then: Hold) -> float:
    """A hold gains by making the actor's win quicker, and the target's slower."""
    mine = _points_to_win(world, actor, target, then) / _points_to_win(world, actor, target, now)
    theirs = _points_to_win(world, target, actor, OPPOSITE[now]) / _points_to_win(world, target, actor, OPPOSITE[then])
    gain = 1 - mine * theirs
    enemies_in_view = sum(1 for contact in world.get(actor, Awareness).contacts.values() if contact.seen)
    if enemies_in_view <= 1:
        return gain
    if then in GROUND and now not in GROUND:
        return min(gain, gain / enemies_in_view)  # The ground is no place to be with their friends about.
    return gain + _HUMAN_SHIELD if then == "clinch" else gain


def stance_worth(
    content: Content, me: Fighter, them: Fighter, hold: Hold, stance: Technique, points: int, *, they_strike: bool
) -> float:
    """What a stance adds to the rest of this turn, and takes from their next, if both keep to their best move.

    It takes nothing from someone who is going to shoot, and not to strike.
    """
    in_stance = me._replace(modifiers=me.modifiers.with_stance(stance))
    worth_to_me = _attacker_gain(content, (me, them), (in_stance, them), hold, points) - _STRAIN * stance.strain
    if not they_strike:
        return worth_to_me
    their_gain = _attacker_gain(content, (them, me), (them, in_stance), OPPOSITE[hold], _TURN)
    # They may not last until their turn, and if they do they will see the stance and go round it.
    they_attack = _HEEDLESS * exp(-points / quickest(content, me, them, hold).points)
    return worth_to_me - they_attack * their_gain


def _attacker_gain(
    content: Content, before: tuple[Fighter, Fighter], after: tuple[Fighter, Fighter], hold: Hold, points: int
) -> float:
    """What an attacker with so many AP gains when (attacker, target) changes from `before` to `after`."""
    attacker, _ = before
    way = quickest(content, *before, hold)
    if way.move is None:
        return 0.0
    old = series(content, *before, way.move, Spot(1, hold))
    new = series(content, *after, way.move, Spot(1, hold))
    progress = min(1.0, points / way.points)
    more_hits = new.chance() / max(_TINY, old.chance()) - 1
    less_risk = _counter_risk(old, attacker) - _counter_risk(new, attacker)
    return progress * more_hits + points / _AP_PER_BLOW * less_risk


@lru_cache(maxsize=1024)
def threat(content: Content, me: Fighter, them: Fighter, aware: bool) -> Threat:
    """What the plain blow would do at each distance. Cover makes no difference to it."""
    move = techniques.plain(content, me)
    hit = np.zeros((len(COVER_NAMES), SIGHT + 1))
    value = np.zeros_like(hit)
    for apart in range(1, techniques.reach(content, me, move) + 1):
        blow = blows.blow(content, me, them, move.id, Spot(apart, "free", aware))
        hit[:, apart] = blow.chance()
        value[:, apart] = harm(blow, them.defences)
    cost = techniques.cost(content, me, move)
    if me.school and aware:
        # The plain blow is the least of what a trained fighter can do.
        at_their_best = min(1.0, cost / quickest(content, me, them, "free").points)
        value[:, 1] = max(value[0, 1], at_their_best)
    free_steps = max(content[Technique][id].steps for id in me.known)
    return Threat(hit, value, Price(cost), ranged=False, steps=free_steps)
