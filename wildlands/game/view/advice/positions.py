"""The attacks that could be made after a walk, and which tiles are worth walking to."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np
from msgspec.structs import replace

from wildlands.combat.effects import statuses
from wildlands.core.grid.cover import GOOD, OUT_OF_SIGHT
from wildlands.core.grid.points import Floats, Ints, Point, distance
from wildlands.game.view.hazards import Hazards, columns
from wildlands.game.view.tactics import Tactics
from wildlands.sim import kit as kits
from wildlands.sim.commands import Attack, Hurl
from wildlands.sim.components import ActionPoints, Actor, Awareness, Component, Entity, Grip, Item, Kit
from wildlands.sim.danger import Risk
from wildlands.sim.rows import Preview
from wildlands.sim.ruleset import Price, Refused
from wildlands.sim.systems import action_points, detection, limits
from wildlands.sim.world import World

Purpose = Literal["attack", "gamble", "approach", "hide"]  # A gamble is an attack at odds that favour the enemy.

_MOST_TILES = 4  # so that firing from the last of them takes five keys
_TILES_WORKED_OUT = 10  # exactly, of those that a quick estimate likes best
# A tile's score is the chance of hitting from it, less the chances of being hit there and on the way, and these.
_COVER_WORTH = (0.0, 0.25, 0.35)  # for each level. It counts beyond today's odds, because enemies move
_NOTICE_COST = 0.3  # of giving oneself away
_POINT_COST = 0.005  # for each AP, so that the nearer of two like tiles wins
_PROGRESS_WORTH = 0.03  # for each tile nearer to the enemy, when there is no attack to be made
_FAR_BETTER = 1.5  # times the chance, for another target to be put before the last one
_HOPELESS = 0.02  # A tile with no better chance than this is no place to fire from.
_LONG_ODDS = 0.15  # A smaller chance of hitting is not worth much danger, even in cover.
_DANGER_AT_LONG_ODDS = 2  # times that chance


class Shot(NamedTuple):
    """The plain attack on one enemy from some tile. It may be a blow."""

    attack: Attack
    chance: float
    price: Price
    times: int  # that it can be paid for in this turn, after the walk
    is_sure: bool  # or else a friend sees the enemy, and the mover has yet to pick them out


class Position(NamedTuple):
    """A tile within this turn's walk, and how good it is."""

    point: Point
    purpose: Purpose
    spent: int  # AP
    shelter: int  # the least against any enemy in view, as an index of `SHELTER_NAMES`
    danger: float  # the chance of being hit there, if every known enemy made one plain attack
    shots: list[Shot]  # those that can be paid for, the likeliest first
    score: float


def favourite(chances: dict[Entity, float], last: Entity | None) -> Entity:
    """Chooses the target that is easiest to hit. The last one is kept, unless another is far easier."""
    best = max(chances, key=chances.__getitem__)
    if last is not None and last in chances and chances[last] * _FAR_BETTER >= chances[best]:
        return last
    return best


class Positions:
    """Answers for one member of the party. `enemies` are those in view, and no unsafe tile is ever suggested."""

    def __init__(
        self,
        world: World,
        me: Entity,
        tactics: Tactics,
        hazards: Hazards,
        enemies: list[Entity],
        is_unsafe: Callable[[Point], bool],
    ) -> None:
        self._world = world
        self._me = me
        self._here = world.where(me)
        self._tactics = tactics
        self._hazards = hazards
        self._enemies = enemies
        self._is_unsafe = is_unsafe
        kit = world.find(me, Kit)
        self._weapon = kits.wielded(kit) if kit else None
        self._shots: dict[Point, list[Shot]] = {}
        self._previews: dict[tuple[Point, Attack], Preview] = {}

    def shots_from(self, point: Point) -> list[Shot]:
        """Returns the exact odds from a tile, after the walk there, on enemies who stay as they are."""
        if point not in self._shots:
            points_left = self.points_left_at(point)
            with self._standing_at(point, points_left):
                shots = [self._shot(enemy, point, points_left) for enemy in self._enemies]
            self._shots[point] = sorted(filter(None, shots), key=lambda shot: -shot.chance)
        return self._shots[point]

    def preview_from(self, point: Point, shot: Shot) -> Preview:
        """Returns all that the shot panel would say of one of the shots from a tile."""
        key = point, shot.attack
        if key not in self._previews:
            with self._standing_at(point, self.points_left_at(point)):
                self._previews[key] = self._world.rules.plan(self._world, self._me, shot.attack).preview()
        return self._previews[key]

    def chance_from(self, point: Point, enemy: Entity) -> float:
        """Returns the chance of the plain attack on one enemy from a tile. It is 0 if there is no such attack."""
        return next((shot.chance for shot in self.shots_from(point) if shot.attack.target == enemy), 0.0)

    def points_left_at(self, point: Point) -> int | None:
        """Returns the AP that would be left on a tile, or None if one walk in this turn does not get there."""
        points = self._world.get(self._me, ActionPoints).points
        if point == self._here:
            return points
        legs = self._tactics.route(point).legs
        if not legs or legs[-1].risk is None:
            return None
        return points - legs[-1].spent

    @contextmanager
    def _standing_at(self, point: Point, points_left: int | None) -> Iterator[None]:
        """Supposes all that the walk would change: the tile, having run, a folded bipod, and statuses that end."""
        world, me = self._world, self._me
        if point == self._here:
            yield
            return
        steps = self._tactics.steps_to(point)
        with (
            world.supposing(me, point),
            action_points.supposing_steps(world, me, steps),
            statuses.supposing_ended(world, me, statuses.ended_by_a_step(world, me)),
            _folded(self._weapon),
            _having_walked(world, me, steps, points_left),
        ):
            yield

    def _shot(self, enemy: Entity, point: Point, points_left: int | None) -> Shot | None:
        world, me = self._world, self._me
        if not detection.in_view(world, me, enemy, world.where(enemy)) or limits.forbids_on_turn(world, me, "attack"):
            return None
        if point != self._here and self._weapon and kits.is_mounted(world.content, self._weapon):
            return None
        # Nobody wants their only knife thrown for them.
        attack = next((each for each in world.rules.attacks(world, me, enemy) if not isinstance(each, Hurl)), None)
        if attack is None:
            return None
        try:
            plan = world.rules.plan(world, me, attack)
        except Refused:
            return None
        times = 0 if points_left is None else self._times_affordable(plan.price, points_left)
        return Shot(attack, plan.chance(), plan.price, times, self._would_see(enemy, point))

    def _times_affordable(self, price: Price, points: int) -> int:
        actions = self._world.get(self._me, ActionPoints).actions
        if price.points > points:
            return 0
        if price.actions:
            return actions // price.actions
        return points // max(1, price.points)

    def _would_see(self, enemy: Entity, point: Point) -> bool:
        world, me = self._world, self._me
        if point == self._here:
            return detection.sees(world, me, enemy)
        contact = world.get(me, Awareness).contacts.get(enemy)
        if contact and detection.is_fresh(world, contact):
            return True
        return detection.notice_chance(world, me, enemy, world.where(enemy)) >= 1

    @cached_property
    def good(self) -> list[Position]:
        """The best tiles to attack from in this turn, or else the best cover further on.

        The safest tile comes after those, and before any gamble.
        """
        if not (self._world.clock.fighting and (self._enemies or self._hazards.unseen)):
            return []
        reach = {self._here: 0.0}
        if not self._world.find(self._me, Grip):
            reach |= self._tactics.overlay("reach")
        points = [point for point in reach if not self._is_unsafe(point)]
        if not points:
            return []
        costs = np.array([reach[point] for point in points])
        dangers = np.array(self._hazards.hit_by_any(points))
        offence, cover = self._estimates(points, costs)
        safety = np.take(_COVER_WORTH, cover) - dangers - _POINT_COST * costs

        promising = [tile for tile in _best_first(offence + safety) if offence[tile] > _HOPELESS / 2]
        weighed = self._weigh_each("attack", points, dangers, promising)
        found = _unlike_each_other(filter(_has_a_fair_shot, weighed)) or self._approaches(points, dangers)
        refuge = next(self._weigh_each("hide", points, dangers, _best_first(safety)), None)
        if not (refuge and all(_is_safer(refuge, position) for position in found)):
            return found
        return sorted([*found[: _MOST_TILES - 1], refuge], key=_is_a_gamble)

    def _weigh_each(
        self, purpose: Purpose, points: list[Point], dangers: Floats, order: list[int]
    ) -> Iterator[Position]:
        for tile in order[:_TILES_WORKED_OUT]:
            if position := self._weigh(points[tile], purpose, dangers.item(tile)):
                yield position

    def _approaches(self, points: list[Point], dangers: Floats) -> list[Position]:
        """Returns tiles that are nearer to the nearest known enemy, and have cover on that side."""
        world = self._world
        threats = [world.where(enemy) for enemy in self._enemies]
        threats += [contact.point for contact in self._hazards.unseen.values()]
        threat = min(threats, key=lambda point: distance(self._here, point))
        gains = {}
        for point in points:
            progress = distance(self._here, threat) - distance(point, threat)
            if progress > 0 and point != threat and (cover := world.terrain.cover(point, threat)):
                gains[point] = _COVER_WORTH[cover] + _PROGRESS_WORTH * progress
        scores = np.array([gains.get(point, 0.0) for point in points]) - dangers
        order = [tile for tile in _best_first(scores) if points[tile] in gains]
        weighed = self._weigh_each("approach", points, dangers, order)
        return _unlike_each_other(each._replace(score=each.score + gains[each.point]) for each in weighed)

    def _estimates(self, points: Sequence[Point], costs: Floats) -> tuple[Floats, Ints]:
        """For each tile, roughly the best chance to hit from it in this turn, and its least cover up to `GOOD`."""
        world, me = self._world, self._me
        xs, ys = columns(points)
        points_left = world.get(me, ActionPoints).points - costs
        offence = np.zeros(len(points))
        cover = np.full(len(points), GOOD)
        for enemy in self._enemies:
            lines = world.terrain.firing.lines(world.where(enemy), xs, ys)
            threat = world.rules.threat(world, me, enemy, world.get(enemy, Actor).stance)
            is_clear = lines.clear > 0
            chances = threat.hit[np.minimum(lines.origin_cover, GOOD), lines.apart]
            offence = np.maximum(offence, np.where(is_clear & (points_left >= threat.price.points), chances, 0.0))
            cover_from_them = np.where(lines.apart > 1, lines.tile_cover, 0)
            cover = np.where(is_clear, np.minimum(cover, cover_from_them), cover)
        return offence, cover

    def _weigh(self, point: Point, purpose: Purpose, danger: float) -> Position | None:
        """Works a tile out exactly. Returns None if the route that a walk would take is too long, or not safe.

        Nor will a route do that changes places with a friend, who was put where they are for a reason.
        """
        points_left = self.points_left_at(point)
        route = self._tactics.route(point)
        legs = route.legs
        enters_a_hazard = not self._is_unsafe(self._here) and any(self._is_unsafe(leg.point) for leg in legs)
        if points_left is None or enters_a_hazard or route.swaps:
            return None
        risk = (legs[-1].risk if legs else None) or Risk()
        spent = legs[-1].spent if legs else 0
        shots = [shot for shot in self.shots_from(point) if shot.times]
        shelter = int(self._hazards.cover([point]).min(initial=OUT_OF_SIGHT))
        offence = max((1 - (1 - shot.chance) ** shot.times for shot in shots if shot.is_sure), default=0.0)
        cover = min((self._cover_from(enemy, point) for enemy in self._enemies), default=GOOD)
        gain = route.gets_away * (offence + _COVER_WORTH[cover])  # Someone who is held has neither.
        score = gain - danger - risk.hit - _NOTICE_COST * risk.noticed - _POINT_COST * spent
        if purpose == "attack" and _favours_the_enemy(shots, shelter, danger, risk.hit):
            purpose = "gamble"
        return Position(point, purpose, spent, shelter, danger, shots, score)

    def _cover_from(self, enemy: Entity, point: Point) -> int:
        """A wall that hides the tile from them counts as good cover. Mere distance counts for nothing."""
        terrain = self._world.terrain
        there = self._world.where(enemy)
        if not terrain.sight.sees(there, point):
            return GOOD
        return terrain.cover(point, there) if distance(point, there) > 1 else 0


@contextmanager
def _having_walked(world: World, walker: Entity, steps: int, points_left: int | None) -> Iterator[None]:
    """The other rulesets go by the AP that are left, or count steps on sheets of their own. So those are copied."""
    if world.rules.fieldcraft or points_left is None:
        yield
        return
    kinds: tuple[type[Component], ...] = (ActionPoints, *world.rules.components)
    originals = [part for part in world.components(walker) if isinstance(part, kinds)]
    for part in originals:
        world.attach(walker, replace(part))
    try:
        world.get(walker, ActionPoints).points = points_left
        for _ in range(steps):
            world.rules.after_step(world, walker)
        yield
    finally:
        for part in originals:
            world.attach(walker, part)


@contextmanager
def _folded(gun: Item | None) -> Iterator[None]:
    if gun is None or not gun.set_up:
        yield
        return
    gun.set_up = False
    try:
        yield
    finally:
        gun.set_up = True


def _best_first(scores: Floats) -> list[int]:
    return list(np.argsort(-scores, kind="stable").tolist())


def _favours_the_enemy(shots: list[Shot], shelter: int, danger: float, hit_on_the_way: float) -> bool:
    offence = max((1 - (1 - shot.chance) ** shot.times for shot in shots), default=0.0)
    if hit_on_the_way > offence or (not shelter and danger > offence):
        return True
    return offence < _LONG_ODDS and danger > _DANGER_AT_LONG_ODDS * offence


def _is_a_gamble(position: Position) -> bool:
    return position.purpose == "gamble"


def _best_chance(position: Position) -> float:
    return position.shots[0].chance if position.shots else 0.0


def _has_a_fair_shot(position: Position) -> bool:
    return _best_chance(position) >= _HOPELESS


def _unlike_each_other(positions: Iterable[Position]) -> list[Position]:
    """Keeps the best few. A tile is left out if a better one next to it offers all that it does."""
    kept: list[Position] = []
    for position in sorted(positions, key=lambda position: (_is_a_gamble(position), -position.score)):
        if not any(_outdoes(better, position) for better in kept):
            kept.append(position)
    return kept[:_MOST_TILES]


def _outdoes(better: Position, other: Position) -> bool:
    if distance(better.point, other.point) > 1:
        return False
    return better.shelter >= other.shelter and _best_chance(better) >= _best_chance(other)


def _is_safer(refuge: Position, other: Position) -> bool:
    return refuge.danger < other.danger or refuge.shelter > other.shelter
