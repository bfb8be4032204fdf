"""Verbs that light fires, put them out, make clouds, and knock down walls."""

from math import fsum

from wildlands.combat.effects import statuses
from wildlands.combat.effects.occasion import Occasion
from wildlands.combat.effects.verbs.verb import Contact, OnPlace
from wildlands.combat.ground import breaking
from wildlands.content.catalog import Content
from wildlands.content.effects.clouds import CloudKind
from wildlands.content.effects.effect import Effect
from wildlands.content.kinds.tuning import FireTuning
from wildlands.core.grammar import counted
from wildlands.core.grid.cover import GOOD
from wildlands.core.grid.masks import grown, mask_of
from wildlands.core.grid.points import Mask, Point, points_of
from wildlands.sim.components import Awareness
from wildlands.sim.elements import clouds, fire
from wildlands.sim.events import Doused, Ignited
from wildlands.sim.obstacles import wear
from wildlands.sim.systems import detection

FLAMES = "fire"  # what the log blames for a burn

_USUAL_FLAME = 1  # rounds
_FLUSHING_WORTH = 0.35  # of driving an enemy out of the growth that hides them
_EXPOSING_WORTH = 0.15  # of taking one enemy's good cover away
_RISK_TO_A_FRIEND = 0.5  # of lighting fuel that leads to one
_SPREAD_FORESEEN = 2  # tiles
_RESCUE_WORTH = 0.4  # of putting out someone who is alight, or the ground under them


def _area(occasion: Occasion) -> Mask:
    return mask_of(occasion.tiles, occasion.world.terrain.kinds.shape)


class Ignite(OnPlace):
    """Sets the ground alight."""

    def _bare_rounds(self, effect: Effect) -> int:
        return _USUAL_FLAME if effect.rounds is None else min(effect.rounds, fire.LONGEST_BURN)

    def _lit(self, occasion: Occasion, effect: Effect) -> Mask:
        return fire.would_light(occasion.world, _area(occasion), self._bare_rounds(effect))

    def apply(self, occasion: Occasion, effect: Effect) -> None:
        """Lights the tiles. `triggers` answers the event by setting off any gas."""
        world = occasion.world
        lit = tuple(points_of(self._lit(occasion, effect)))
        fire.light(world, _area(occasion), self._bare_rounds(effect), occasion.source)
        world.emit(Ignited(occasion.source, occasion.tiles, lit))
        detection.look_around(world, occasion.point)

    def contact(self, occasion: Occasion, effect: Effect) -> Contact:
        """Whoever is on a tile as it is lit is touched by the flames."""
        on_touch = occasion.world.content.tuning(FireTuning).on_touch
        return Contact(FLAMES, points_of(self._lit(occasion, effect)), on_touch)

    def describe(self, content: Content, effect: Effect) -> str:
        """Says how long bare ground burns, if it does."""
        if rounds := self._bare_rounds(effect):
            return f"fire, for {counted(rounds, 'round')} on bare ground"
        return "lights whatever will burn"

    def preview(self, occasion: Occasion, effect: Effect) -> str:
        """Counts the tiles that would be lit."""
        lit = int(self._lit(occasion, effect).sum())
        return f"lights {counted(lit, 'tile')}" if lit else "nothing there will burn"

    def value(self, occasion: Occasion, effect: Effect) -> float:
        """Beyond the burns, a fire is worth the enemies whom it drives from hiding, less the friends in its path."""
        world = occasion.world
        terrain = world.terrain
        fuel = terrain.palette.column("catches")[terrain.kinds] > 0
        path = self._lit(occasion, effect)
        if flames := fire.flames(world):
            path = path & ~grown(flames.burning)  # That much will burn anyway.
        if not world.setting.rain:
            for _ in range(_SPREAD_FORESEEN):
                path = path | (grown(path) & fuel)
        places = [contact.point for contact in world.get(occasion.source, Awareness).contacts.values()]
        flushed = [(x, y) for x, y in places if path[y, x] and terrain.tile((x, y)).conceals]
        friends = map(world.where, (occasion.source, *world.friends_of(occasion.source)))
        endangered = [(x, y) for x, y in friends if path[y, x]]
        return _FLUSHING_WORTH * len(flushed) - _RISK_TO_A_FRIEND * len(endangered)


class Douse(OnPlace):
    """Puts out flames, and does for the people there what standing in water would."""

    def _burning(self, occasion: Occasion) -> int:
        return len([point for point in occasion.tiles if fire.is_burning(occasion.world, point)])

    def apply(self, occasion: Occasion, effect: Effect) -> None:
        """Ends the flames, and every status that water cures."""
        world = occasion.world
        if burning := self._burning(occasion):
            fire.put_out(world, _area(occasion))
            world.emit(Doused(occasion.point, burning))
            detection.look_around(world, occasion.point)
        for person in occasion.people:
            statuses.cure_by(world, person, "water")

    def describe(self, content: Content, effect: Effect) -> str:
        """It is the same everywhere."""
        return "puts out fire"

    def preview(self, occasion: Occasion, effect: Effect) -> str:
        """Counts the tiles that would be put out."""
        return f"puts out {counted(self._burning(occasion), 'tile')}, and anyone alight"

    def value(self, occasion: Occasion, effect: Effect) -> float:
        """It is worth the friends whom it saves from burning, less the enemies."""
        world = occasion.world
        worths = []
        for person in occasion.people:
            is_alight = statuses.curable(world, person, "water") or fire.is_burning(world, world.where(person))
            if is_alight and detection.knows(world, occasion.source, person):
                worths.append(-_RESCUE_WORTH if world.hostile(occasion.source, person) else _RESCUE_WORTH)
        return fsum(worths)


class MakeCloud(OnPlace):
    """Fills the air with smoke or gas."""

    def _kind(self, content: Content, effect: Effect) -> tuple[CloudKind, int]:
        kind = clouds.made_by(content, effect)
        return kind, kind.rounds if effect.rounds is None else effect.rounds

    def apply(self, occasion: Occasion, effect: Effect) -> None:
        """Makes the cloud, and has everyone look again if it blocks sight."""
        world = occasion.world
        kind, rounds = self._kind(world.content, effect)
        clouds.release(world, kind.id, occasion.tiles, rounds)
        if kind.opaque:
            clouds.block_sight(world)
            detection.look_around(world)

    def contact(self, occasion: Occasion, effect: Effect) -> Contact:
        """Whoever is in a cloud as it is made breathes it at once."""
        kind, _ = self._kind(occasion.world.content, effect)
        return Contact(kind.name, clouds.open_air(occasion.world, occasion.tiles), kind.on_turn)

    def describe(self, content: Content, effect: Effect) -> str:
        """Names the cloud, and says how long it lasts."""
        kind, rounds = self._kind(content, effect)
        return f"{kind.name} for {counted(rounds, 'round')}"

    def value(self, occasion: Occasion, effect: Effect) -> float:
        """What it does to the people in it is counted by itself. When to lay a screen is a matter for the AI's plan."""
        return 0.0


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
