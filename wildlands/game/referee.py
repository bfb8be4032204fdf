"""When a scenario is over, and who won."""

from collections import defaultdict
from typing import NamedTuple

from wildlands.sim.components import Goal
from wildlands.sim.systems import objectives
from wildlands.sim.world import World


class Verdict(NamedTuple):
    winner: str | None  # None for a draw
    rounds: int


def verdict(world: World, most_rounds: int) -> Verdict | None:
    """A side wins by meeting all its objectives, and is out if it fails one or has nobody left standing."""
    rounds, sides = min(world.clock.round, most_rounds), world.setting.enemies
    standing = world.crowd.sides_standing(len(sides))
    progress: dict[str, set[objectives.Progress]] = defaultdict(set)
    for _, goal in world.each(Goal):
        progress[goal.side].add(objectives.progress(world, goal))
    if winner := next((side for side, states in progress.items() if states == {"met"}), None):
        return Verdict(winner, rounds)
    if failed := [side for side, states in progress.items() if "failed" in states]:
        # Even an enemy who fell doing it has spoiled the objective.
        standing = (standing - set(failed)) or set([side for side in sides if side not in failed][:1])
    if len(standing) < min(2, len(sides)):
        return Verdict(next(iter(standing), None), rounds)
    return Verdict(None, rounds) if world.clock.round > most_rounds else None
