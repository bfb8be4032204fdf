"""Where to stand: every tile within reach, scored for what can be done from it and what can be done to it."""

from typing import NamedTuple

import numpy as np

from wildlands.ai.walking import in_the_way
from wildlands.content.people import Archetype, Stance
from wildlands.content.tuning import AiTuning
from wildlands.grid.paths import Reach
from wildlands.grid.points import Floats, Ints, Point, distance
from wildlands.sim.commands import TakeStance
from wildlands.sim.components import Budget, Contact, Entity, Intent, Mind
from wildlands.sim.lines import Lines, lines
from wildlands.sim.ruleset import Price, Refused, Threat
from wildlands.sim.systems import movement
from wildlands.sim.world import World

_MOST_FOES = 5  # only the nearest are weighed, so a battle costs each fighter no more than a skirmish
_UNSEEN_DANGER = 0.15  # they may move to get a line of fire
_GOOD_ENOUGH = 0.85  # of the best that a weapon can do: no need to come nearer
_NEARBY = 30


class Foe(NamedTuple):
    entity: Entity
    contact: Contact


def foes(world: World, actor: Entity) -> list[Foe]:
    """Those in view first, then the nearest."""
    here = world.where(actor)
    known = [Foe(*pair) for pair in world.get(actor, Mind).contacts.items()]
    return sorted(known, key=lambda foe: (not foe.contact.seen, distance(here, foe.contact.point)))[:_MOST_FOES]


def attacks_in(budget: Budget, price: Price, spent: Ints | int = 0) -> Ints | int:
    """How many attacks at this price fit into what is left of a budget."""
    if price.actions:
        return (budget.points - spent >= price.points) * (budget.actions // price.actions)
    return np.maximum(0, budget.points - spent) // price.points


def danger(world: World, actor: Entity, foe: Foe, stance: Stance, line: Lines) -> Floats:
    """What one enemy could do, in their next turn, to the actor on each tile."""
    threat, budget = world.rules.threat(world, foe.entity, actor, stance), world.rules.allowance(world, foe.entity)
    if not threat.ranged:
        blows = attacks_in(budget, threat.price, (line.apart - 1).astype(np.int32))
        return np.asarray(1 - (1 - threat.worth[0, 1]) ** blows)
    harm = 1 - (1 - threat.worth[line.tile_cover, line.apart]) ** attacks_in(budget, threat.price)
    return np.where(line.clear, harm, _UNSEEN_DANGER * harm)


def best_path(world: World, actor: Entity, archetype: Archetype, known: list[Foe], low: Stance) -> list[Point]:
    """`low` is the stance that they mean to take on arriving."""
    tuning, idle = world.content.tuning(AiTuning), max(0, world.get(actor, Intent).idle)
    budget, full, here = world.get(actor, Budget), world.rules.allowance(world, actor), world.where(actor)
    getting_up = _getting_up(world, actor)
    points = max(0, budget.points - getting_up)
    reach = Reach(world.terrain.costs(1), here, points, in_the_way(world, actor))
    xs, ys, costs = reach.within(points)
    costs = costs + getting_up * (costs > 0)

    offence, peril, wanted_range = np.zeros(len(xs)), np.zeros(len(xs)), 1
    for foe in known:
        if not foe.contact.exact:
            continue  # a sound tells nothing of who made it
        line = lines(world.terrain, foe.contact.point, xs, ys)
        threat = world.rules.threat(world, actor, foe.entity, foe.contact.stance)
        spared = 1 - threat.worth[line.origin_cover, line.apart] * line.clear
        now = 1 - spared ** attacks_in(budget, threat.price, costs)
        later = 1 - spared ** attacks_in(full, threat.price)
        if _is_fresh(world, foe.contact):
            offence = np.maximum(offence, now + tuning.next_turn * later)
            wanted_range = max(wanted_range, _best_range(threat))
            if archetype.caution:
                peril += danger(world, actor, foe, low, line)

    walk = _walk_to(world, known[0].contact.point, here, xs, ys)
    restless = tuning.impatience * idle
    too_far = np.maximum(0, walk - wanted_range) + restless * walk / 2
    score = archetype.aggression * offence - archetype.caution / (1 + restless) * peril
    score -= archetype.eagerness * tuning.approach * too_far + tuning.step * costs
    best = _draw_best(world, score)
    return reach.path_to((int(xs[best]), int(ys[best])))


def _draw_best(world: World, score: Floats) -> int:
    """Ties go by lot. Going by the order of the tiles would favour whoever starts in the north-west."""
    tied = np.flatnonzero(score >= score.max() - 1e-9)
    return int(tied[0] if len(tied) == 1 else world.dice("whims").pick(tied.tolist()))


def _is_fresh(world: World, contact: Contact) -> bool:
    return contact.seen or world.clock.round - contact.round <= world.tuning.tracking_rounds


def _getting_up(world: World, actor: Entity) -> int:
    try:
        return movement.take_stance(world, actor, TakeStance("standing")).price.points
    except Refused:
        return 0


def _best_range(threat: Threat) -> int:
    """The furthest that the weapon does nearly its best."""
    worth = threat.worth[0]
    return int(np.flatnonzero(worth >= _GOOD_ENOUGH * worth.max())[-1]) if threat.ranged and worth.any() else 1


def _walk_to(world: World, goal: Point, here: Point, xs: Ints, ys: Ints) -> Floats:
    """The walk from each tile to the goal, or the straight line if there is no way."""
    for radius in (_NEARBY, None):
        way = world.terrain.walk_from(goal, radius)
        if way.cost(here) is not None:
            return way.costs(xs, ys)
    return np.asarray(np.hypot(xs - goal[0], ys - goal[1]))
