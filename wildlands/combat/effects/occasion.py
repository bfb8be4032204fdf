"""Where effects happen, and to whom."""

from typing import NamedTuple

from wildlands.core.body import TORSO
from wildlands.core.grid.points import Point
from wildlands.sim.components import Actor, Entity
from wildlands.sim.world import World

NOBODY: Entity = 0  # the source of what is no person's doing; no entity has this id


class Occasion(NamedTuple):
    """One time that a list of effects goes off."""

    world: World
    cause: str  # the name of the ability, item, status or tile, for the log
    source: Entity  # who did it, or whose it is; they may have left the map since
    origin: Point  # where it comes from, which is what a push goes away from
    point: Point  # its centre
    tiles: tuple[Point, ...]
    people: tuple[Entity, ...]
    other: Entity | None = None  # the other party to a hit or a kill
    radius: int = 0  # of the blast, if it is one
    part: int = TORSO  # that was struck, if it is a hit

    def culprit_for(self, victim: Entity) -> Entity | None:
        """Who is to blame for harm to this person. Nobody is, for their own venom or the tile that they stand on."""
        return self.source if self.source != victim and self.source in self.world else None

    @classmethod
    def on(cls, world: World, cause: str, source: Entity, person: Entity, other: Entity | None = None) -> "Occasion":
        """Something that happens to one person."""
        point = world.where(person)
        return cls(world, cause, source, world.where(source), point, (point,), (person,), other)

    @classmethod
    def blast(cls, world: World, cause: str, source: Entity, centre: Point, radius: int) -> "Occasion":
        """Something that happens to everyone and everything round a tile. Walls stop it."""
        tiles = tuple(world.terrain.around(centre, radius))
        return cls(world, cause, source, centre, centre, tiles, people_on(world, tiles), radius=radius)


def people_on(world: World, tiles: tuple[Point, ...]) -> tuple[Entity, ...]:
    """Everyone alive on these tiles, whether they are up or not."""
    covered = set(tiles)
    living = (entity for entity, actor in world.each(Actor) if actor.state not in ("dead", "gone"))
    return tuple(entity for entity in living if world.where(entity) in covered)
