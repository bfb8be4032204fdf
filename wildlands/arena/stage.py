"""Sets a scenario's map and actors up as a world."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from pathlib import Path

from wildlands.content.catalog import Content
from wildlands.content.kinds.gear import find_gear
from wildlands.content.kinds.maps import Fixture, Map
from wildlands.content.kinds.people import Role
from wildlands.content.kinds.scenario import Policy, Staging
from wildlands.content.problems import InputError, Problem, suggest
from wildlands.core.dice import Dice
from wildlands.core.grid.points import COMPASS, Point, distance
from wildlands.game import data
from wildlands.game.game import Game
from wildlands.rulesets import installed
from wildlands.sim import assembly, kit
from wildlands.sim.components import Entity, Kit, Setting, Spotted, Wind
from wildlands.sim.script import actions, arrivals, director, schedule
from wildlands.sim.stealth import placing
from wildlands.sim.systems import gear, rounds
from wildlands.sim.terrain import Terrain
from wildlands.sim.world import World
from wildlands.worldgen.blueprint import Blueprint, drawn

_SCATTER_TRIES = 20_000


@dataclass
class Stage:
    """A loaded scenario, from which any number of fresh fights can be made.

    Actors become entities in the order of `cast`, so the first of them is always entity 1.
    """

    content: Content
    staging: Staging
    warnings: list[Problem]

    @classmethod
    def open(cls, scenario: str, mods: Sequence[Path] = (), settings: Sequence[str] = ()) -> "Stage":
        """Loads a scenario by its name or path. Raises `InputError`."""
        loader = data.loader(mods)
        content, staging = loader.scenario(scenario, settings)
        return cls(content, staging, loader.problems)

    @cached_property
    def cast(self) -> dict[Point, Role]:
        """Who starts where. A letter drawn several times makes several actors, who are numbered."""
        plan = self.staging.scenario.plan
        cast = {point: role for letter, role in self.staging.actors.items() for point in plan.find(letter)}
        totals = Counter(role.name for role in cast.values())
        numbers = Counter[str]()
        for point, role in cast.items():
            if totals[role.name] > 1:
                numbers[role.name] += 1
                cast[point] = role.model_copy(update={"name": f"{role.name} {numbers[role.name]}", "proper": True})
        return cast

    @cached_property
    def blueprint(self) -> Blueprint:
        """The scenario's map, with the first actor's tile as its point of arrival."""
        scenario = self.staging.scenario
        plan = drawn(
            self.content, Map.model_construct(rows=scenario.map, legend=scenario.legend, fixtures=scenario.fixtures)
        )
        plan.arrival = next(iter(self.cast))
        return plan

    @cached_property
    def terrain(self) -> Terrain:
        """The ground, which every fight on this stage shares along with its cached sight lines."""
        return self.blueprint.terrain()

    def entity(self, letter: str) -> Entity:
        """Returns the first actor drawn with this letter. Raises `InputError` if there is none."""
        letters = [role.id for role in self.cast.values()]
        if letter.upper() not in letters:
            raise InputError(f"The scenario has no actor '{letter}'. {suggest(letter, set(letters))}")
        return letters.index(letter.upper()) + 1

    def game(self, seed: int) -> Game:
        """Starts a fresh fight for the player, who commands the first side."""
        scenario = self.staging.scenario
        briefing = scenario.description or f"{scenario.name}."
        if scenario.hints:
            briefing += " [H] gives a hint."
        return Game.stage(self._begun(seed, played=True), scenario.rounds, briefing)

    def world(self, seed: int, policy: Policy = "ai") -> World:
        """Starts a fresh fight with no player. A thoughtless policy commands the first side as a player would."""
        return self._begun(seed, played=policy != "ai" or self.staging.scenario.for_player)

    def _begun(self, seed: int, *, played: bool) -> World:
        world = self.set(seed, played=played)
        rounds.start(world)
        director.run(world)
        return world

    def set(self, seed: int, *, played: bool = False) -> World:
        """Returns a world with everyone in place, before the first round has begun."""
        scenario = self.staging.scenario
        sides = self.staging.sides
        rules = installed()[scenario.rules]
        enemies = {side: [other for other in sides if other != side] for side in sides}
        setting = Setting(scenario.name, enemies, staged=True, time=scenario.time, rain=scenario.rain)
        if scenario.wind:
            setting.wind = Wind(COMPASS.index(scenario.wind.to), scenario.wind.strong)
        world = assembly.new_world(self.content, rules, self.terrain, setting, seed)
        world.chart = self.terrain.kinds.copy()
        world.staging = self.staging
        cast = self._scattered(world.dice("places"), *scenario.scatter) if scenario.scatter else self.cast
        for point, role in cast.items():
            foes = [there for there, other in cast.items() if other.side != role.side]
            nearest = min(foes, key=lambda there: distance(point, there), default=point)
            arrivals.take_place(world, self.staging, role, point, played=played, facing=nearest)
        self._place_things(world)
        self._add_objectives(world)
        self._place_fixtures(world)
        assembly.stir_the_elements(world)
        for entity, role in enumerate(self.cast.values(), 1):
            if world.is_up(entity):
                assembly.rouse(world, entity, self.staging.start_of(role))
        if scenario.event:
            world.spawn([schedule.new_script(self.staging)])
        return world

    @cached_property
    def _standing_room(self) -> list[Point]:
        xs, ys, _ = self.terrain.walk_from(self.blueprint.arrival).within()
        reachable = zip(xs.tolist(), ys.tolist(), strict=True)
        return [point for point in reachable if self.terrain.is_open(point)]

    def _scattered(self, dice: Dice, least: int, most: int) -> dict[Point, Role]:
        """Returns the cast in random places. Each side stands around its first actor."""
        centres = self._pick_centres(dice, least, most)
        cast: dict[Point, Role] = {}
        for role in self.cast.values():
            centre = centres[self.staging.sides.index(role.side)]
            if centre not in cast:
                cast[centre] = role
                continue
            free = [point for point in self._standing_room if point not in cast and point not in centres]
            nearest = min(free, key=lambda point: distance(centre, point))
            cast[nearest] = role
        return cast

    def _pick_centres(self, dice: Dice, least: int, most: int) -> list[Point]:
        """Returns a tile for each side, from `least` to `most` tiles from every other."""
        for _ in range(_SCATTER_TRIES):
            centres = [dice.pick(self._standing_room) for _ in self.staging.sides]
            if all(max(1, least) <= distance(a, b) <= most for a, b in combinations(centres, 2)):
                return centres
        raise InputError(f"scatter: the map has too few places {least} to {most} tiles apart. Widen the span.")

    def _place_things(self, world: World) -> None:
        scenario = self.staging.scenario
        for symbol, id in scenario.things.items():
            thing = find_gear(self.content, id)
            for point in scenario.plan.find(symbol):
                gear.leave_heap(world, point, thing.name, Kit(kit.make(self.content, thing)))

    def _place_fixtures(self, world: World) -> None:
        if self.staging.has_fixtures:
            for point, id in self.blueprint.fixtures.items():
                fixture = placing.place(world, id, point, self.staging.defenders)
                if self.content[Fixture][id].tile:
                    world.attach(fixture, Spotted())  # It is on the chart, and a scenario's chart is known.

    def _add_objectives(self, world: World) -> None:
        scenario = self.staging.scenario
        for objective in scenario.objective:
            actions.add_objective(world, self.staging, objective)
        # A captive is bound from the start, even if the order to rescue them comes later.
        for objective in scenario.all_objectives:
            actions.bind_captives(world, objective)
