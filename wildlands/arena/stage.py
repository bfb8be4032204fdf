"""Sets a scenario's map and actors up as a world."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from pathlib import Path

from wildlands.content.catalog import Content
from wildlands.content.kinds.gear import find_gear
from wildlands.content.kinds.maps import Map
from wildlands.content.kinds.people import Role
from wildlands.content.kinds.scenario import Staging
from wildlands.content.problems import InputError, Problem, suggest
from wildlands.core.dice import Dice
from wildlands.core.grid.points import COMPASS, DIRECTIONS, Point, add, distance, octant
from wildlands.game import data
from wildlands.game.game import Game
from wildlands.rulesets import installed
from wildlands.sim import assembly, kit
from wildlands.sim.components import Actor, AiMemory, Entity, Goal, Kit, Setting
from wildlands.sim.systems import gear, rounds
from wildlands.sim.terrain import Terrain
from wildlands.sim.world import World
from wildlands.worldgen.blueprint import Blueprint, drawn

_SCATTER_TRIES = 20_000


@dataclass
class Stage:
    content: Content
    staging: Staging
    warnings: list[Problem]

    @classmethod
    def open(cls, scenario: str, mods: Sequence[Path] = (), settings: Sequence[str] = ()) -> "Stage":
        loader = data.loader(mods)
        return cls(*loader.scenario(scenario, settings), loader.problems)

    @cached_property
    def cast(self) -> dict[Point, Role]:
        """Who starts where. A letter drawn several times makes several actors, who are numbered."""
        plan = self.staging.scenario.plan
        cast = {point: role for letter, role in self.staging.actors.items() for point in plan.find(letter)}
        totals, numbers = Counter(role.name for role in cast.values()), Counter[str]()
        for point, role in cast.items():
            if totals[role.name] > 1:
                numbers[role.name] += 1
                cast[point] = role.model_copy(update={"name": f"{role.name} {numbers[role.name]}", "proper": True})
        return cast

    @cached_property
    def blueprint(self) -> Blueprint:
        scenario = self.staging.scenario
        plan = drawn(self.content, Map.model_construct(rows=scenario.map, legend=scenario.legend))
        plan.arrival = next(iter(self.cast))
        return plan

    @cached_property
    def terrain(self) -> Terrain:
        """Shared by every fight on this stage, along with all that is known of its sight lines."""
        return self.blueprint.terrain()

    def entity(self, letter: str) -> Entity:
        """The first actor drawn with this letter."""
        letters = [role.id for role in self.cast.values()]
        if letter.upper() not in letters:
            raise InputError(f"The scenario has no actor '{letter}'. {suggest(letter, set(letters))}")
        return letters.index(letter.upper()) + 1

    def game(self, seed: int) -> Game:
        """A fresh fight for the player, who commands the first side."""
        scenario, world = self.staging.scenario, self.set(seed, played=True)
        rounds.start(world)
        return Game.stage(world, scenario.rounds, scenario.description or f"{scenario.name}.")

    def world(self, seed: int) -> World:
        """A fresh fight for the AI, ready for its first turn."""
        world = self.set(seed)
        rounds.start(world)
        return world

    def set(self, seed: int, *, played: bool = False) -> World:
        """Everyone in place, before any die is rolled."""
        scenario, sides = self.staging.scenario, self.staging.sides
        rules = installed()[scenario.rules]
        enemies = {side: [other for other in sides if other != side] for side in sides}
        setting = Setting(scenario.name, enemies, staged=True, time=scenario.time, rain=scenario.rain)
        world = assembly.new_world(self.content, rules, self.terrain, setting, seed)
        world.chart = self.terrain.kinds.copy()
        cast = self._scattered(world.dice("places"), *scenario.scatter) if scenario.scatter else self.cast
        for point, role in cast.items():
            entity = assembly.deploy(world, assembly.character(self.content, rules, role), point)
            actor = world.get(entity, Actor)
            actor.controlled = played and role.side == sides[0] and not role.autonomous
            foes = [there for there, other in cast.items() if other.side != role.side]
            nearest = min(foes, key=lambda there: distance(point, there), default=point)
            actor.facing = COMPASS.index(role.facing) if role.facing else octant(point, nearest)
            world.get(entity, AiMemory).patrol = [scenario.plan.find(stop)[0] for stop in role.patrol]
        self._lay_out(world)
        for entity, role in enumerate(self.cast.values(), 1):
            if world.is_up(entity):
                assembly.rouse(world, entity, role.starts or ("alert" if scenario.aware else "unaware"))
        return world

    @cached_property
    def _standing_room(self) -> list[Point]:
        xs, ys, _ = self.terrain.walk_from(self.blueprint.arrival).within()
        return list(filter(self.terrain.is_open, zip(xs.tolist(), ys.tolist(), strict=True)))

    def _scattered(self, dice: Dice, least: int, most: int) -> dict[Point, Role]:
        """Each side's first actor is that far from every other's, and the rest of the side stand around them."""
        room, leaders = self._standing_room, list[Point]()
        for _ in range(_SCATTER_TRIES):
            leaders = [dice.pick(room) for _ in self.staging.sides]
            if all(max(1, least) <= distance(a, b) <= most for a, b in combinations(leaders, 2)):
                break
        else:
            raise InputError(f"scatter: the map has too few places {least} to {most} tiles apart. Widen the span.")
        cast: dict[Point, Role] = {}
        for role in self.cast.values():
            own = leaders[self.staging.sides.index(role.side)]
            free = [own] if own not in cast else [point for point in room if point not in cast and point not in leaders]
            cast[min(free, key=lambda point: distance(own, point))] = role
        return cast

    def _lay_out(self, world: World) -> None:
        """The things on the ground, and the objectives."""
        scenario = self.staging.scenario
        for symbol, id in scenario.things.items():
            thing = find_gear(self.content, id)
            for point in scenario.plan.find(symbol):
                gear.leave_heap(world, point, thing.name, Kit(kit.make(self.content, thing)))
        for wanted in scenario.objective:
            subjects = [entity for entity, role in enumerate(self.cast.values(), 1) if role.id == wanted.who]
            side, zone = wanted.side or self.staging.sides[0], scenario.plan.find(wanted.at)
            if wanted.kind != "sabotage":
                # Someone or something drawn in the midst of a zone stands in it.
                drawn = [*self.cast, *(point for symbol in scenario.things for point in scenario.plan.find(symbol))]
                zone += [point for point in drawn if sum(add(point, way) in zone for way in DIRECTIONS[::2]) >= 2]
            world.spawn([Goal(wanted.kind, side, zone, subjects, wanted.item, wanted.rounds or 0)])
            for subject in subjects if wanted.kind == "rescue" else ():
                world.get(subject, Actor).state = "bound"
