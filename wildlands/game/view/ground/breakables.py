"""What the player can see of things that break: how worn they are, and which are worth a shot."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from wildlands.combat.tuning import StenTuning
from wildlands.content.kinds.gear import Mode
from wildlands.content.kinds.maps import Tile
from wildlands.core.grid.cover import GOOD
from wildlands.core.grid.points import Mask, Point, distance, neighbours, points_of
from wildlands.game.view import knowledge
from wildlands.sim import acts
from wildlands.sim import kit as kits
from wildlands.sim.commands import ShootAt
from wildlands.sim.components import Entity, Kit, Wear
from wildlands.sim.obstacles import penetration, wear
from wildlands.sim.world import World


class TileTarget(NamedTuple):
    """A tile that targeting offers, and what it is."""

    point: Point
    name: str


class Breakables:
    """Answers for one member of the party. `visible` is what the whole party sees."""

    def __init__(self, world: World, me: Entity, visible: Mask) -> None:
        self._world = world
        self._me = me
        self._here = world.where(me)
        self._visible = visible
        self.can_be_attacked = acts.exists(world, ShootAt(self._here))

    @cached_property
    def worn(self) -> dict[Point, str]:
        """The stage of each tile in view that is no longer whole."""
        points = [record.point for _, record in self._world.each(Wear)]
        stages = {(x, y): wear.stage(self._world, (x, y)) for x, y in points if self._visible[y, x]}
        return {point: wear.STAGES[stage] for point, stage in stages.items() if stage}

    def facts(self, point: Point, tile: Tile) -> Iterator[str]:
        """What looking at a tile says of breaking it."""
        if not self.can_be_attacked:
            return
        if tile.blast_radius:
            yield f"explodes over {tile.blast_radius} tiles"
        if point in self.worn:
            yield self.worn[point]
        elif tile.wears and not tile.blast_radius:
            yield "can be shot out" if tile.light else "can be broken"
        if tile.opaque and tile.thickness is not None and not wear.belongs_to_a_story(self._world, point):
            yield f"PL {tile.thickness} shoots through it"

    @cached_property
    def drums(self) -> dict[Point, int]:
        """The things in view that explode, each with the radius of its blast."""
        volatile = self._world.terrain.volatile.items() if self.can_be_attacked else ()
        return {(x, y): radius for (x, y), radius in volatile if radius and self._visible[y, x]}

    @property
    def modes(self) -> tuple[Mode, ...]:
        """The fire modes of the gun in hand. There are none without one."""
        held = kits.wielded(self._world.get(self._me, Kit))
        weapon = kits.weapon(self._world.content, held) if held else None
        return weapon.modes if weapon and weapon.caliber else ()

    @property
    def most_aim(self) -> int:
        """How many times a shot can be aimed."""
        return self._world.content.tuning(StenTuning).most_aim

    @cached_property
    def targets(self) -> list[TileTarget]:
        """Drums by enemies, enemies out of sight, other drums, lamps, enemies' cover, and doors within reach."""
        if not self.can_be_attacked:
            return []
        contacts = knowledge.contacts(self._world).values()
        enemies = [contact.point for contact in contacts]
        by_enemies = [drum for drum, radius in self.drums.items() if any(distance(drum, e) <= radius for e in enemies)]
        hidden = [
            TileTarget(contact.point, "last known" if contact.exact else "a sound")
            for contact in contacts
            if not contact.seen and penetration.could_pass(self._world, self._me, contact.point)
        ]
        covers = self._covers([contact.point for contact in contacts if contact.seen])
        found = self._things(by_enemies) + hidden
        for group in (list(self.drums), self._lamps(), covers, self._doors()):
            found += self._things(group)
        return list(dict.fromkeys(found))

    def _things(self, points: list[Point]) -> list[TileTarget]:
        world = self._world
        breakable = [point for point in points if wear.left(world, point) is not None]
        in_sight = [point for point in breakable if penetration.in_sight(world, self._here, point)]
        in_sight.sort(key=lambda point: distance(self._here, point))
        return [TileTarget(point, world.terrain.tile(point).name) for point in in_sight]

    def _lamps(self) -> list[Point]:
        terrain = self._world.terrain
        if self._world.setting.time == "day":
            return []
        return points_of(self._visible & (terrain.palette.column("light")[terrain.kinds] > 0))

    def _covers(self, enemies: list[Point]) -> list[Point]:
        sheltered = [enemy for enemy in enemies if self._world.terrain.cover(enemy, self._here) == GOOD]
        return list(filter(None, (wear.cover_tile(self._world, enemy, self._here) for enemy in sheltered)))

    def _doors(self) -> list[Point]:
        terrain = self._world.terrain
        return [point for point in neighbours(self._here) if terrain.holds(point) and terrain.tile(point).barred]
