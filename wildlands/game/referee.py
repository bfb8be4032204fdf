"""When a scenario is over, and who won."""

from collections import defaultdict
from typing import NamedTuple

from wildlands.sim.components import Goal
from wildlands.sim.systems import objectives
from wildlands.sim.world import World


class Verdict(NamedTuple):
    """Who won a scenario, and in how many rounds."""

    winner: str | None  # None for a draw
    rounds: int


def verdict(world: World, most_rounds: int) -> Verdict | None:
    """Returns the result of a scenario, or None while it goes on.

    A side wins by meeting all its objectives. It is out if it fails one, or has nobody left standing.
    """
    rounds = min(world.clock.round, most_rounds)
    sides = world.setting.enemies
    standing = world.crowd.sides_standing(len(sides))
    progress: dict[str, set[objectives.Progress]] = defaultdict(set)
    for _, goal in world.each(Goal):
        progress[goal.side].add(objectives.progress(world, goal))
    for side, states in progress.items():
        if states == {"met"}:
            return Verdict(side, rounds)
    failed = {side for side, states in progress.items() if "failed" in states}
    if failed:
        standing = standing - failed
        if not standing:
            # Even an enemy who fell doing it has spoiled the objective.
            others = [side for side in sides if side not in failed]
            standing = set(others[:1])
    if len(standing) < min(2, len(sides)):
        return Verdict(next(iter(standing), None), rounds)
    if world.clock.round > most_rounds:
        return Verdict(None, rounds)
    return None
