"""When a scenario is over, and who won."""

from typing import NamedTuple

from wildlands.sim.components import Actor
from wildlands.sim.world import World


class Verdict(NamedTuple):
    winner: str | None  # None for a draw
    rounds: int


def verdict(world: World, most_rounds: int) -> Verdict | None:
    standing = {actor.side for _, actor in world.each(Actor) if actor.state == "up"}
    if len(standing) < min(2, len(world.setting.enemies)):
        return Verdict(next(iter(standing), None), min(world.clock.round, most_rounds))
    return Verdict(None, most_rounds) if world.clock.round > most_rounds else None
