"""What the enemies known to the party could do to one of its members.

The move preview, the overlays, the marks beside the player and the cover label all ask here, so they agree.
"""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from wildlands.combat.effects import statuses
from wildlands.core.grid.cover import OUT_OF_RANGE, OUT_OF_SIGHT
from wildlands.core.grid.points import Floats, Ints, Mask, Point
from wildlands.game.view import knowledge, remembered_enemies
from wildlands.game.view.ground import security
from wildlands.game.view.remembered_enemies import RememberedEnemy
from wildlands.sim import danger
from wildlands.sim.components import ActionPoints, Awareness, Entity, Morale
from wildlands.sim.danger import Risk
from wildlands.sim.rows import percent
from wildlands.sim.systems import detection
from wildlands.sim.world import World

_LEAST_ESTIMATE = 0.01  # an enemy out of sight may have gone anywhere
_NOTABLE_ESTIMATE = 0.05


class Hazards:
    """Exact for the enemies that any of the party sees. Estimated for those it remembers, or has heard."""

    def __init__(self, world: World, me: Entity) -> None:
        self._world = world
        self._me = me
        contacts = knowledge.contacts(world)
        self.seen = [enemy for enemy, contact in contacts.items() if contact.seen]
        self.unseen = {enemy: contact for enemy, contact in contacts.items() if not contact.seen}

    @cached_property
    def _remembered(self) -> dict[Entity, RememberedEnemy]:
        return remembered_enemies.recall(self._world, self._me, self.unseen)

    @cached_property
    def _shed_by_moving(self) -> set[str]:
        return statuses.ended_by_a_step(self._world, self._me)

    @cached_property
    def filmed(self) -> set[Point]:
        """The tiles on which a known camera would see the mover. That is certain."""
        return security.filmed_tiles(self._world, self._me)

    @property
    def estimated(self) -> bool:
        """Whether the figures are estimates. They are also for a mover who may become alert on the way."""
        world = self._world
        could_react = any(world.get(enemy, ActionPoints).points > 0 for enemy in self.seen)
        return bool(self.unseen) or (could_react and world.get(self._me, Awareness).alertness != "alert")

    @property
    def is_tracked(self) -> bool:
        """Whether an enemy in view already knows where the mover is, and so has no need to notice them."""
        contacts = (self._world.get(enemy, Awareness).contacts.get(self._me) for enemy in self.seen)
        return any(contact and detection.is_fresh(self._world, contact) for contact in contacts)

    @property
    def faces_a_gun(self) -> bool:
        """Whether an enemy in view has a weapon to shoot with."""
        world = self._world
        return any(world.rules.threat(world, enemy, enemy, "standing").ranged for enemy in self.seen)

    def percent(self, chance: float) -> str:
        """One of these figures as it is shown. An estimate has a `~`."""
        return f"~{percent(chance)}" if self.estimated and 0 < chance < 1 else percent(chance)

    def is_notable(self, chance: float) -> bool:
        """Whether it is worth a warning that was not asked for. The faint doubt in every estimate is not."""
        return chance >= _NOTABLE_ESTIMATE if self.unseen else chance > 0

    def along(self, path: Sequence[Point]) -> list[Risk]:
        """Returns one risk for each step. For an act on the spot, the path is the tile where the mover stands."""
        world = self._world
        moves = any(point != world.where(self._me) for point in path)
        with statuses.supposing_ended(world, self._me, self._shed_by_moving if moves else set()):
            risks = danger.along(world, self._me, path, self.seen)
            if path and self.unseen:
                answered = np.arange(len(path)) >= danger.gliding_steps(world, self._me, path)
                risks = self._with_estimates(risks, path, answered, is_a_path=True)
        first_filmed = next((step for step, point in enumerate(path) if point in self.filmed), len(path))
        return risks[:first_filmed] + [risk._replace(noticed=1.0) for risk in risks[first_filmed:]]

    def of_single_steps(self, goals: Sequence[Point]) -> list[Risk]:
        """Returns what `along` would for one step to each of these tiles. Estimating them together is much quicker."""
        world = self._world
        with statuses.supposing_ended(world, self._me, self._shed_by_moving):
            risks = [danger.along(world, self._me, [goal], self.seen)[0] for goal in goals]
            if goals and self.unseen:
                answered = np.array([not danger.gliding_steps(world, self._me, [goal]) for goal in goals])
                risks = self._with_estimates(risks, goals, answered, is_a_path=False)
        pairs = zip(goals, risks, strict=True)
        return [risk._replace(noticed=1.0) if goal in self.filmed else risk for goal, risk in pairs]

    def _with_estimates(
        self, exact: list[Risk], points: Sequence[Point], answered: Mask, *, is_a_path: bool
    ) -> list[Risk]:
        """Adds the risks from enemies out of sight. `answered` marks the steps that can draw a reaction."""
        world = self._world
        can_draw_fire = world.rules.fieldcraft is not None and not world.get(self._me, Morale).broken
        answered = answered & can_draw_fire
        xs, ys = columns(points)
        estimates = [enemy.risks(xs, ys, answered, is_a_path=is_a_path) for enemy in self._remembered.values()]
        risks = []
        for step, is_answered in enumerate(answered):
            risk = danger.combined([exact[step], *(estimate[step] for estimate in estimates)])
            least = _LEAST_ESTIMATE if is_answered else 0.0
            risks.append(Risk(max(risk.noticed, _LEAST_ESTIMATE), max(risk.fired_on, least), max(risk.hit, least)))
        return risks

    def exposure(self, points: Sequence[Point]) -> dict[Entity, Floats]:
        """For each enemy, the chance that their plain attack would hit the mover on each of these tiles."""
        xs, ys = columns(points)
        chances = {enemy: danger.standing(self._world, self._me, enemy, xs, ys) for enemy in self.seen}
        if self._shed_by_moving:
            chances = self._after_moving(chances, xs, ys)
        for enemy, remembered in self._remembered.items():
            chances[enemy] = np.maximum(remembered.standing(xs, ys), _LEAST_ESTIMATE)
        return chances

    def _after_moving(self, chances: dict[Entity, Floats], xs: Ints, ys: Ints) -> dict[Entity, Floats]:
        """On any tile but their own, the mover is rid of the statuses that a step ends."""
        world = self._world
        x, y = world.where(self._me)
        stays = (xs == x) & (ys == y)
        with statuses.supposing_ended(world, self._me, self._shed_by_moving):
            moved = {enemy: danger.standing(world, self._me, enemy, xs, ys) for enemy in chances}
        return {enemy: np.where(stays, chances[enemy], moved[enemy]) for enemy in chances}

    def exposure_at(self, point: Point) -> dict[Entity, float]:
        """Returns the same chances as `exposure`, for one tile."""
        return {enemy: chances.item() for enemy, chances in self.exposure([point]).items()}

    def hit_by_any(self, points: Sequence[Point]) -> list[float]:
        """For each tile, the chance of being hit there if every enemy made one plain attack."""
        spared = np.ones(len(points))
        for chances in self.exposure(points).values():
            spared *= 1 - chances
        return [1 - chance for chance in spared.tolist()]

    def noticed_by_any(self, points: Sequence[Point]) -> list[float]:
        """For each tile, the chance that some enemy would know of the mover there."""
        hidden = np.array([self._hidden_from_the_seen(point) for point in points])
        for remembered in self._remembered.values():
            hidden *= 1 - remembered.noticing(*columns(points))
        return [1 - chance for chance in hidden.tolist()]

    def _hidden_from_the_seen(self, point: Point) -> float:
        """Returns the chance that no camera, and none of the enemies in view, would know of the mover on a tile."""
        if point in self.filmed:
            return 0.0
        world = self._world
        hidden = 1.0
        for enemy in self.seen:
            if not detection.in_view(world, enemy, self._me, point):
                continue
            mind = world.get(enemy, Awareness)
            contact = mind.contacts.get(self._me)
            if contact and detection.is_fresh(world, contact):
                return 0.0
            chance = detection.notice_chance(world, enemy, self._me, point)
            hidden *= 1 - detection.further_chance(chance, mind.glances.get(self._me, 0.0))
        return hidden

    def cover(self, points: Sequence[Point]) -> Ints:
        """Returns the mover's cover, or `OUT_OF_RANGE` or `OUT_OF_SIGHT`, indexed [enemy in view, tile]."""
        world = self._world
        xs, ys = columns(points)
        covers = np.zeros((len(self.seen), len(points)), dtype=np.int32)
        for row, enemy in zip(covers, self.seen, strict=True):
            lines = world.terrain.firing.lines(world.where(enemy), xs, ys)
            row[:] = np.where(lines.apart > 1, lines.tile_cover, 0)
            row[danger.standing(world, self._me, enemy, xs, ys) == 0] = OUT_OF_RANGE
            row[[not detection.in_view(world, enemy, self._me, point) for point in points]] = OUT_OF_SIGHT
        return covers


def columns(points: Sequence[Point]) -> tuple[Ints, Ints]:
    """Returns the x and the y of each point, as two arrays."""
    xs, ys = np.array(points, dtype=np.int32).reshape(-1, 2).T
    return xs, ys
