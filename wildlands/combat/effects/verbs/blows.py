"""Verbs of close combat: what a blow or a hold does besides damage."""

from wildlands.combat.character import fatigue
from wildlands.combat.character.sheet import spend_edge
from wildlands.combat.effects.occasion import Occasion
from wildlands.combat.effects.verbs.motion import Disarm
from wildlands.combat.effects.verbs.verb import OnPerson
from wildlands.combat.estimates import close_combat
from wildlands.combat.ground import landings
from wildlands.combat.melee import holds, stances
from wildlands.combat.tuning import MeleeTuning
from wildlands.combat.wounds import bleeding, damage, pinning
from wildlands.content.catalog import Content
from wildlands.content.effects.effect import Effect
from wildlands.core.grid.points import DIRECTIONS, Point, add, octant
from wildlands.sim import kit as kits
from wildlands.sim.components import Entity, Grip, Kit
from wildlands.sim.events import Did, Handled, Suffered
from wildlands.sim.systems import grapples
from wildlands.sim.systems.dying import fall
from wildlands.sim.world import World

# What the AI takes each to be worth, as a share of the target's fight.
_DAZE_WORTH = 0.1
_WINDED_WORTH = 0.04
_CUT_WORTH = 0.05
_DRIVE_BACK_WORTH = 0.02
_WITHDRAW_WORTH = 0.04


def _daze(world: World, person: Entity) -> None:
    if pinning.daze(world, person, world.content.tuning(MeleeTuning).daze_ap):
        world.emit(Suffered(person, "stunned"))


def _tile_behind(world: World, mover: Entity, facing: Point, *, forced: bool) -> Point | None:
    """The next tile straight away from a point, if they can go there. Only force takes them over a ledge."""
    here = world.where(mover)
    there = add(here, DIRECTIONS[octant(facing, here)])
    if not world.terrain.is_open(there) or world.standing_at(there):
        return None
    rise = world.terrain.rise(here, there)
    return None if rise < 0 or (rise > 0 and not forced) else there


def _is_between_two(occasion: Occasion, person: Entity) -> bool:
    """Whether they and the source are two people, who are both up."""
    world, source = occasion.world, occasion.source
    return source != person and world.is_up(source) and world.is_up(person)


class Daze(OnPerson):
    """Leaves someone reeling, as a blow to the head does."""

    def apply(self, occasion: Occasion, effect: Effect, person: Entity) -> None:
        _daze(occasion.world, person)

    def describe(self, content: Content, effect: Effect) -> str:
        return "dazes"

    def interrupts(self, occasion: Occasion, effect: Effect, person: Entity) -> bool:
        return True

    def value(self, occasion: Occasion, effect: Effect, person: Entity) -> float:
        return _DAZE_WORTH


class Winded(OnPerson):
    """Knocks the breath out of someone."""

    def apply(self, occasion: Occasion, effect: Effect, person: Entity) -> None:
        world = occasion.world
        world.emit(Suffered(person, "winded"))
        fatigue.strain(world, person, world.content.tuning(MeleeTuning).wind_strain)

    def describe(self, content: Content, effect: Effect) -> str:
        return "winds"

    def value(self, occasion: Occasion, effect: Effect, person: Entity) -> float:
        return _WINDED_WORTH


class Cut(OnPerson):
    """Opens a wound in the part that was struck."""

    def can_affect(self, occasion: Occasion, effect: Effect, person: Entity) -> bool:
        return occasion.world.is_up(person) and bleeding.can_bleed(occasion.world, person)

    def apply(self, occasion: Occasion, effect: Effect, person: Entity) -> None:
        bleeding.cut(occasion.world, person, occasion.part)

    def describe(self, content: Content, effect: Effect) -> str:
        return "cuts"

    def value(self, occasion: Occasion, effect: Effect, person: Entity) -> float:
        return _CUT_WORTH


class DriveBack(OnPerson):
    """Pushes someone back a tile. Into a wall, it dazes instead."""

    def can_affect(self, occasion: Occasion, effect: Effect, person: Entity) -> bool:
        return occasion.world.is_up(person) and occasion.world.where(person) != occasion.origin

    def apply(self, occasion: Occasion, effect: Effect, person: Entity) -> None:
        world = occasion.world
        world.emit(Suffered(person, "pushed"))
        if there := _tile_behind(world, person, occasion.origin, forced=True):
            landings.force_along(world, occasion.source, person, [there])
        else:
            _daze(world, person)

    def describe(self, content: Content, effect: Effect) -> str:
        return "pushes back"

    def fells(self, occasion: Occasion, effect: Effect, person: Entity) -> float | None:
        there = _tile_behind(occasion.world, person, occasion.origin, forced=True)
        return landings.fells(occasion.world, person, [there]) if there else None

    def interrupts(self, occasion: Occasion, effect: Effect, person: Entity) -> bool:
        return True

    def value(self, occasion: Occasion, effect: Effect, person: Entity) -> float:
        there = _tile_behind(occasion.world, person, occasion.origin, forced=True)
        return _DRIVE_BACK_WORTH + (landings.harm(occasion.world, person, [there]) if there else 0.0)


class Withdraw(OnPerson):
    """Takes the source a step out of someone's reach."""

    def can_affect(self, occasion: Occasion, effect: Effect, person: Entity) -> bool:
        return _is_between_two(occasion, person)

    def apply(self, occasion: Occasion, effect: Effect, person: Entity) -> None:
        world, source = occasion.world, occasion.source
        if there := _tile_behind(world, source, world.where(person), forced=False):
            landings.force_along(world, person, source, [there])
            world.emit(Did(source, "step", "out of reach"))

    def describe(self, content: Content, effect: Effect) -> str:
        return "you step away"

    def value(self, occasion: Occasion, effect: Effect, person: Entity) -> float:
        return _WITHDRAW_WORTH


class Feint(OnPerson):
    """Draws someone's guard aside, for one blow."""

    def can_affect(self, occasion: Occasion, effect: Effect, person: Entity) -> bool:
        return _is_between_two(occasion, person)

    def apply(self, occasion: Occasion, effect: Effect, person: Entity) -> None:
        stances.of(occasion.world, person).opened = True
        occasion.world.emit(Suffered(person, "opened"))

    def describe(self, content: Content, effect: Effect) -> str:
        return "opens their guard"

    def value(self, occasion: Occasion, effect: Effect, person: Entity) -> float:
        return close_combat.worth_of_an_opening(occasion.world, occasion.source, person)


class Seize(Disarm):
    """Takes someone's weapon for oneself. A mounted gun is only let go of."""

    def can_affect(self, occasion: Occasion, effect: Effect, person: Entity) -> bool:
        return _is_between_two(occasion, person) and super().can_affect(occasion, effect, person)

    def apply(self, occasion: Occasion, effect: Effect, person: Entity) -> None:
        world = occasion.world
        theirs = world.get(person, Kit)
        weapon = kits.wielded(theirs)
        if weapon is None or kits.is_mounted(world.content, weapon):
            damage.disarm(world, person)
            return
        kits.add(world.get(occasion.source, Kit), kits.remove(theirs, weapon))
        world.emit(Handled(occasion.source, "seize", kits.definition(world.content, weapon).name))

    def describe(self, content: Content, effect: Effect) -> str:
        return "takes their weapon"


class Submit(OnPerson):
    """Puts someone out, unless they spend Edge to slip free."""

    def apply(self, occasion: Occasion, effect: Effect, person: Entity) -> None:
        world = occasion.world
        if spend_edge(world, person):
            grapples.let_go(world, person)
            world.emit(Suffered(person, "slipped"))
            return
        if grip := world.find(person, Grip):
            holds.change(world, grip.other, person, "free")
        fall(world, person)

    def describe(self, content: Content, effect: Effect) -> str:
        return "puts them out"

    def fells(self, occasion: Occasion, effect: Effect, person: Entity) -> float:
        return 1.0

    def value(self, occasion: Occasion, effect: Effect, person: Entity) -> float:
        return 1.0
