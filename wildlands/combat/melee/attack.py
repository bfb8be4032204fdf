"""One attack in close combat, as a plan: its preview, and its roll."""

from dataclasses import dataclass
from functools import partial
from math import fsum

from wildlands.combat import preview_rows
from wildlands.combat.character import fatigue
from wildlands.combat.character.sheet import edge_at_hand
from wildlands.combat.defences import defences_of
from wildlands.combat.effects import on_hit
from wildlands.combat.estimates import close_combat
from wildlands.combat.melee import exchange, stances, techniques
from wildlands.combat.melee.blows import Blow
from wildlands.combat.melee.fighter import fighter
from wildlands.combat.melee.series import Afterwards, Series, forecast
from wildlands.combat.melee.techniques import Spot
from wildlands.combat.wounds import damage
from wildlands.core.grid.points import Point
from wildlands.sim.components import ActionPoints, Entity
from wildlands.sim.rows import Preview, Row, percent
from wildlands.sim.ruleset import Price
from wildlands.sim.systems import action_points, movement
from wildlands.sim.world import World


@dataclass(slots=True)
class MeleePlan:
    """A technique that can be used on this target from here."""

    world: World
    actor: Entity
    target: Entity
    series: Series
    at: Spot
    price: Price
    noise: int
    arrival: Point | None = None  # for a move that closes the gap
    misfire: float = 0.0

    @property
    def sudden(self) -> bool:
        """Whether it draws no reaction."""
        return self.series.move.sudden

    def chance(self) -> float:
        """The chance that at least one blow lands."""
        return self.series.chance()

    def worth(self) -> float:
        """The AI's estimate of what it gains, less the risk of a counter."""
        side_gains = on_hit.worth(self._riders(self.series.blows[0]))
        return close_combat.worth(self.world, self.actor, self.target, self.series, self.at, side_gains)

    def _riders(self, blow: Blow) -> list[on_hit.Rider]:
        return exchange.riders(self.world, self.actor, self.target, blow, pulled=self.series.pulled)

    def _afterwards(self) -> Afterwards | None:
        """The chance that the effects of the hits fell the target. None if they cannot."""
        effects = exchange.settled_effects(self.world, self.actor, self.target, self.series)
        felling = [on_hit.felling(reached, self.target) for reached in effects]
        if not any(felling):
            return None
        return lambda hp, clean: on_hit.fall_chance(exchange.effects_due(felling, clean), hp)

    def resolve(self, *, reaction: bool = False) -> None:
        """Makes the attack: any run-up, then the blows, and then any counter."""
        world = self.world
        actor = self.actor
        move = self.series.move
        if self.arrival:
            movement.relocate(world, actor, self.arrival)
            if not world.is_up(actor) or not world.is_up(self.target):
                return  # There was a mine.
        if move.blows:
            stances.announce(world, actor, move.verb or f"begin {move.name}")
            stances.of(world, actor).chained = True
        if not reaction:
            stances.of(world, actor).struck = True

        outcome = exchange.throw_blows(world, actor, self.target, self.series, "reaction" if reaction else "turn")
        if move.blows and not action_points.is_free(world, actor):
            self._refund_unthrown_blows(outcome.thrown)
        if move.strain:
            fatigue.strain(world, actor, move.strain)
        if outcome.counter_dice is not None and self.series.riposte and world.is_up(self.target):
            exchange.counter(world, self.target, actor, self.series.riposte, outcome.counter_dice)
        if not self.at.aware and not world.is_up(self.target):
            self.noise = 0  # A clean takedown is silent.

    def _refund_unthrown_blows(self, thrown: int) -> None:
        world = self.world
        spent = techniques.combo_cost(world.content, fighter(world, self.actor), self.series.move.blows[:thrown])
        world.get(self.actor, ActionPoints).points += self.price.points - spent

    def preview(self) -> Preview:
        """The exact odds of the whole series, with the pools of its first blow."""
        world = self.world
        move = self.series.move
        first = self.series.blows[0]
        hit = self.chance()
        fall_chance = partial(damage.fall_chance, world, self.target)
        odds = forecast(self.series, defences_of(world, self.target), fall_chance, self._afterwards())
        notes = self._notes(odds.countered)
        felled = odds.felled
        if felled and edge_at_hand(world, self.target):
            notes.insert(0, preview_rows.costs_edge(felled))
            felled = 0.0
        return Preview(
            weapon=move.name if move.blows else first.name,
            hit=hit,
            penetrate=min(hit, odds.penetrate),
            put_down=min(hit, felled),
            damage=odds.damage,
            pool_terms=first.pool_terms,
            need_terms=first.need_terms,
            notes=notes,
            defence_terms=first.defence.terms if first.defence else {},
        )

    def _notes(self, countered: float) -> list[Row]:
        first = self.series.blows[0]
        rows = []
        if countered:
            rows.append(Row("they counter", percent(countered), alarm=True))
        if turned := fsum(chance for chance, part, _ in first.landings() if part != first.part):
            rows.append(Row("taken on the arm", percent(turned), alarm=True))
        for blow in self.series.blows:
            rows += [row for row in on_hit.rows(self._riders(blow)) if row not in rows]
        if first.force and first.boost:
            rows.append(Row("takedown", f"critical +{first.boost}"))
        if first.force and not self.series.move.blows:
            rows += preview_rows.force_against_armor(self.world, first.force, self.target, first.part)
        return rows
