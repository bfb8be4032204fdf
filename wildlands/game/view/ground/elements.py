"""The fire, the clouds and the wind, as far as the party can see them."""

from functools import cached_property

from wildlands.content.effects.clouds import CloudKind
from wildlands.core.grid.points import COMPASS, Mask, Point, distance, points_of
from wildlands.sim import kit as kits
from wildlands.sim.components import Entity, Kit
from wildlands.sim.elements import clouds, fire
from wildlands.sim.rows import percent
from wildlands.sim.world import World


class Elements:
    """Flames and gas show through smoke, as they do on the map of hazards. Smoke itself hides what is behind it."""

    def __init__(self, world: World, eyes: list[Entity], visible: Mask) -> None:
        self._world = world
        self._eyes = eyes
        self._visible = visible
        self._flames = fire.flames(world)
        self.wind = world.setting.wind

    @cached_property
    def _in_view(self) -> Mask:
        return clouds.view_through(self._world, self._eyes)

    @cached_property
    def burning(self) -> dict[Point, int]:
        """The tiles in flames, each with the rounds that it has left."""
        flames = self._flames
        if flames is None:
            return {}
        return {(x, y): flames.rounds.item(y, x) for x, y in points_of(flames.burning & self._in_view)}

    @cached_property
    def threatened(self) -> dict[Point, float]:
        """The tiles that the fire may take as this round ends, each with its exact chance."""
        flames = self._flames
        if flames is None:
            return {}
        return {(x, y): flames.chances.item(y, x) for x, y in points_of(flames.threatened & self._in_view)}

    @cached_property
    def clouds(self) -> dict[Point, list[CloudKind]]:
        """The kinds of cloud on each tile. One that does something to people comes before one that does not."""
        found: dict[Point, list[CloudKind]] = {}
        for id, tiles in clouds.cover(self._world).items():
            kind = self._world.content[CloudKind][id]
            for point in points_of(tiles & (self._visible if kind.opaque else self._in_view)):
                found.setdefault(point, []).append(kind)
        for kinds in found.values():
            kinds.sort(key=lambda kind: not (kind.on_step or kind.on_turn))
        return found

    @property
    def wind_in_words(self) -> str:
        """The wind as a phrase, such as "a breeze to the east". It is empty in a calm."""
        if self.wind is None:
            return ""
        return f"{'a strong wind' if self.wind.strong else 'a breeze'} to the {COMPASS[self.wind.to]}"

    def wind_matters(self, person: Entity) -> bool:
        """Whether there is fire or a cloud in view, or the person carries something that would make either."""
        if self.burning or self.clouds:
            return True
        kit = self._world.find(person, Kit)
        carried = kits.supplies(self._world.content, kit, "grenade", "mine", "charge") if kit else ()
        return any(effect.ignite or effect.cloud for _, supply in carried for effect in supply.effects)

    def facts_at(self, point: Point) -> list[str]:
        """What the fire and the clouds are doing on one tile, as phrases."""
        facts = [f"in {kind.name}" for kind in self.clouds.get(point, ())]
        if point in self.burning:
            facts.append("on fire")
        if point in self.threatened:
            facts.append(f"may catch fire this round: {percent(self.threatened[point])}")
        return facts

    def nearest_fire(self, here: Point) -> Point | None:
        """The nearest tile in flames."""
        return min(self.burning, key=lambda point: distance(here, point), default=None)

    def nearest_clouds(self, here: Point) -> list[tuple[CloudKind, Point]]:
        """Each kind of cloud in view, with the nearest tile that it is on."""
        nearest: dict[str, tuple[CloudKind, Point]] = {}
        for point in sorted(self.clouds, key=lambda point: (distance(here, point), point)):
            for kind in self.clouds[point]:
                nearest.setdefault(kind.id, (kind, point))
        return list(nearest.values())
