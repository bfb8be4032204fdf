"""The scripted events that the player has been warned of."""

from typing import NamedTuple

from wildlands.core.grid.points import Point
from wildlands.sim.script import schedule
from wildlands.sim.world import World

_UNNAMED_WAVE = "More are coming"


class Warned(NamedTuple):
    """What is coming, when, and where."""

    name: str
    rounds: int  # from now. It happens as that round begins
    tiles: list[Point]


def warnings(world: World) -> list[Warned]:
    """Returns what the player knows to be coming, the soonest first.

    The next wave of a side with nobody standing is always among them, since it is why the fight goes on.
    """
    coming = schedule.coming(world)
    if not coming or world.staging is None:
        return []
    warned_of = schedule.warned_of(world)
    sides = world.setting.enemies
    absent = sides.keys() - world.crowd.sides_standing(len(sides))
    found = []
    for each in coming:
        returning = absent & schedule.sides_in_wave(world, each.event)
        absent -= returning
        if returning or each in warned_of:
            symbols = dict.fromkeys(action.at for action in each.event.do if action.at)
            tiles = [point for symbol in symbols for point in world.staging.scenario.plan.find(symbol)]
            found.append(Warned(each.event.name or _UNNAMED_WAVE, each.round - world.clock.round, tiles))
    return found
