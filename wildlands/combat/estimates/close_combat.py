"""What a move is worth, for the AI and for the attack that bumping makes. These are estimates, never shown as odds.

Harm is worth the share of a fight that it takes away. A hold is worth what it does to the race: how many AP each side
then needs to win, by the best way open to them.
"""

from functools import lru_cache
from math import exp, fsum
from typing import NamedTuple

import numpy as np

from wildlands.combat.estimates import shots as estimates
from wildlands.combat.melee import blows
from wildlands.combat.melee.blows import Blow, Spot
from wildlands.combat.melee.fighter import Fighter, fighter
from wildlands.combat.melee.series import Series, series
from wildlands.combat.ranged.weapon_stats import Defences, gun_in_hand
from wildlands.content.catalog import Content
from wildlands.content.kinds.arts import ADVANTAGE, GROUND, OPPOSITE, Effect, Hold, Technique
from wildlands.core.check import GRADES
from wildlands.core.grid.sight import SIGHT
from wildlands.sim.components import Actor, Awareness, Entity
from wildlands.sim.ruleset import Price, Threat
from wildlands.sim.world import World

_EFFECTS: dict[Effect, float] = {"daze": 0.1, "wind": 0.04, "cut": 0.05, "push": 0.02, "withdraw": 0.04}
_FLOORING = 0.16
_DISARMING = 0.3
_OPENING = 1.6  # AP of fighting that a feint is as good as
_SHIELD = 0.15
_STRAIN = 0.006
_HEEDLESS = 0.7
_HOPELESS = 200.0  # AP
_TURN = 8  # the AP that someone is likely to spend on blows
_GRADE = {grade: index for index, grade in enumerate(GRADES)}


class Way(NamedTuple):
    """The quickest way to win: the AP that it is likely to take, and the move that it starts with."""

    points: float
    move: str | None = None


def harm(blow: Blow, target: Defences) -> float:
    if "submit" in blow.effects:
        return blow.chance()
    if blow.force is None:
        return 0.0
    total = 0.0
    for chance, part, grade in blow.landings():
        # Only a pass of quality 5 has a critical of its own; any other has it from a takedown.
        index, boost = (_GRADE[grade], 0) if grade in _GRADE else (min(3, grade.quality - 1), grade.critical - 1)
        total += chance * estimates.on_part(blow.force, target.protection[part], target.hp[part], part, boost)[index]
    return total


def _harm_of(thrown: Series, target: Defences) -> float:
    if not thrown.move.blows:
        first = thrown.blows[0]
        return harm(first, target) * thrown.chance() / max(1e-9, first.chance())
    spared, going, hits = 1.0, 1.0, 0.0
    for number in range(len(thrown.blows)):
        blow = thrown.blow(number, round(hits))
        spared *= 1 - going * harm(blow, target)
        going *= 1 - thrown.interrupted(blow, round(hits))
        hits += blow.chance()
    return 1 - spared


@lru_cache(maxsize=1024)
def quickest(content: Content, me: Fighter, them: Fighter, hold: Hold) -> Way:
    """From this hold, on the next tile. Only moves to a better hold are followed, so the search ends."""
    at, best = Spot(1, hold), Way(_HOPELESS)
    for move in (content[Technique][id] for id in me.known):
        if (
            move.stance
            or not blows.has_bearing(content, me, move, hold)
            or blows.objection(content, me, them, move, at)
        ):
            continue
        climbs = move.leads_to is not None and ADVANTAGE[move.leads_to] > ADVANTAGE[hold]
        if not (climbs or move.blows or move.dl is not None or "submit" in move.effects):
            continue
        thrown, cost = series(content, me, them, move.id, at, answered=False), blows.cost(content, me, move)
        best = min(best, Way(cost / max(1e-9, _harm_of(thrown, them.guard)), move.id), key=lambda way: way.points)
        if move.leads_to and climbs and (tries := cost / max(1e-9, thrown.chance())) < best.points:
            onward = Way(tries + quickest(content, me, them, move.leads_to).points, move.id)
            best = min(best, onward, key=lambda way: way.points)
    return best


def _points_to_win(world: World, actor: Entity, target: Entity, hold: Hold) -> float:
    points = quickest(world.content, fighter(world, actor), fighter(world, target), hold).points
    if (gun := gun_in_hand(world, actor)) and (hold == "free" or (gun.sidearm and hold != "caught")):
        shots = world.rules.threat(world, actor, target, world.get(target, Actor).stance)
        # Someone free may also get away, and shoot from where it is easy.
        points = min(points, gun.ap / max(1e-9, shots.worth.item(0, 1), shots.best / 3 * (hold == "free")))
    return points


def worth(world: World, actor: Entity, target: Entity, thrown: Series, at: Spot) -> float:
    me, them, move, first = fighter(world, actor), fighter(world, target), thrown.move, thrown.blows[0]
    value = _harm_of(thrown, them.guard)
    extra = fsum(_effect(world, actor, target, effect, at) for effect in first.effects)
    if move.leads_to and at.aware:
        extra += _change_of_hold(world, actor, target, at.hold, move.leads_to)
    value += (thrown.chance() - value) * min(1.0, extra)
    if thrown.riposte:
        value -= first.countered() * harm(thrown.riposte, me.guard) * (1 + len(move.blows) / 2)
    return value - _STRAIN * move.strain


def _effect(world: World, actor: Entity, target: Entity, effect: Effect, at: Spot) -> float:
    them = fighter(world, target)
    if effect in ("disarm", "seize"):
        return _DISARMING * (them.holding is not None and not them.is_beast(world.content))
    if effect == "floor":
        return _FLOORING * (not them.prone)
    if effect == "open":
        return 0.0 if them.opened else _OPENING / _points_to_win(world, actor, target, at.hold)
    return _EFFECTS.get(effect, 0.0)


def _change_of_hold(world: World, actor: Entity, target: Entity, now: Hold, then: Hold) -> float:
    mine = _points_to_win(world, actor, target, then) / _points_to_win(world, actor, target, now)
    theirs = _points_to_win(world, target, actor, OPPOSITE[now]) / _points_to_win(world, target, actor, OPPOSITE[then])
    gain = 1 - mine * theirs
    others = sum(contact.seen for contact in world.get(actor, Awareness).contacts.values()) - 1
    if others > 0 and then in GROUND and now not in GROUND:
        return min(gain, gain / (1 + others))  # the ground is no place to be with their friends about
    return gain + _SHIELD * (others > 0 and then == "clinch")


def stance_worth(content: Content, me: Fighter, them: Fighter, hold: Hold, stance: Technique, points: int) -> float:
    """What it adds to the rest of this turn, and takes from their next, if both keep to their best move."""
    poised = me._replace(sources=(*me.sources, ("technique", stance.id)))

    def gain(before: tuple[Fighter, Fighter], after: tuple[Fighter, Fighter], hold: Hold, points: int) -> float:
        way = quickest(content, *before, hold)
        if way.move is None:
            return 0.0
        old, new = (series(content, *pair, way.move, Spot(1, hold)) for pair in (before, after))
        share = min(1.0, points / way.points) * (new.chance() / max(1e-9, old.chance()) - 1)
        answers = (s.blows[0].countered() * harm(s.riposte, before[0].guard) if s.riposte else 0.0 for s in (old, new))
        return share + points / 3 * (next(answers) - next(answers))

    mine = gain((me, them), (poised, them), hold, points)
    # They may not last until their turn, and if they do they will see the stance and go round it.
    likely = _HEEDLESS * exp(-points / quickest(content, me, them, hold).points)
    return mine - likely * gain((them, me), (them, poised), OPPOSITE[hold], _TURN) - _STRAIN * stance.strain


@lru_cache(maxsize=1024)
def threat(content: Content, me: Fighter, them: Fighter, aware: bool) -> Threat:
    move, (hit, value) = blows.plain(content, me), np.zeros((2, 3, SIGHT + 1))
    for apart in range(1, blows.reach(content, me, move) + 1):
        blow = blows.blow(content, me, them, move.id, Spot(apart, "free", aware))
        hit[:, apart], value[:, apart] = blow.chance(), harm(blow, them.guard)
    cost = blows.cost(content, me, move)
    if me.school and aware:  # the plain blow is the least of what a trained fighter can do
        value[:, 1] = max(value[0, 1], min(1.0, cost / quickest(content, me, them, "free").points))
    return Threat(hit, value, Price(cost), ranged=False, steps=max(content[Technique][id].steps for id in me.known))
