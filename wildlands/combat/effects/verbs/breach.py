"""The verb that knocks down walls, doors and cover."""

from wildlands.combat.effects.occasion import Occasion
from wildlands.combat.effects.verbs.verb import OnPlace
from wildlands.combat.ground import breaking
from wildlands.content.catalog import Content
from wildlands.content.effects.effect import Effect
from wildlands.core.grid.cover import GOOD
from wildlands.core.grid.points import Point
from wildlands.sim.components import Awareness
from wildlands.sim.obstacles import wear

_EXPOSING_WORTH = 0.15  # of taking one enemy's good cover away


class Breach(OnPlace):
    """Destroys each tile that is no stronger than it. It weakens with distance from its centre."""

    def _wrecked(self, occasion: Occasion, effect: Effect) -> list[Point]:
        return breaking.breached(occasion.world, effect.breach or 0, occasion.point, occasion.tiles)

    def apply(self, occasion: Occasion, effect: Effect) -> None:
        """Wrecks the tiles. What they do in turn is a trigger, and comes afterwards."""
        breaking.destroy_all(occasion.world, self._wrecked(occasion, effect), occasion.source)

    def describe(self, content: Content, effect: Effect) -> str:
        """Gives its power, to set against a tile's strength."""
        return f"breaks things of strength {effect.breach}"

    def value(self, occasion: Occasion, effect: Effect) -> float:
        """It is worth something for each enemy in view who would lose good cover."""
        world = occasion.world
        here = world.where(occasion.source)
        wrecked = self._wrecked(occasion, effect)
        in_view = [each.point for each in world.get(occasion.source, Awareness).contacts.values() if each.seen]
        sheltered = [there for there in in_view if world.terrain.cover(there, here) == GOOD]
        exposed = [there for there in sheltered if wear.cover_tile(world, there, here) in wrecked]
        return _EXPOSING_WORTH * len(exposed)
