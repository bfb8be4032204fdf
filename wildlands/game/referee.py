"""When a scenario is over, and who won."""

from collections import defaultdict
from typing import NamedTuple

from wildlands.sim.components import Goal
from wildlands.sim.script import schedule
from wildlands.sim.systems import objectives
from wildlands.sim.world import World


class Verdict(NamedTuple):
    """Who won a scenario, and in how many rounds."""

    winner: str | None  # None for a draw
    rounds: int
    scripted: str | None = None  # the reason that an event gave, if one decided it. It may be empty


def verdict(world: World, most_rounds: int) -> Verdict | None:
    """Returns the result of a scenario, or None while it goes on.

    A side wins by meeting all its objectives. It is out if it fails one, or has nobody left standing
    and no wave to come. A scripted event may also make it win or lose.
    """
    rounds = min(world.clock.round, most_rounds)
    script = schedule.script_of(world)
    if script and script.winner:
        return Verdict(script.winner, rounds, script.reason)
    losers = script.losers if script else []
    progress = _progress_by_side(world, losers)
    for side, states in progress.items():
        if states == {"met"} and not schedule.has_objective_to_come(world, side):
            return Verdict(side, rounds)
    failed = {side for side, states in progress.items() if "failed" in states}
    sides = world.setting.enemies
    standing = world.crowd.sides_standing(len(sides))
    if script and len(standing) < len(sides):
        standing = standing | schedule.sides_with_a_wave_to_come(world)
    if failed:
        standing = standing - failed
        if not standing:
            # Even an enemy who fell doing it has spoiled the objective.
            others = [side for side in sides if side not in failed]
            standing = set(others[:1])
    if len(standing) < min(2, len(sides)):
        reason = script.reason if script and losers else None
        return Verdict(next(iter(standing), None), rounds, reason)
    if world.clock.round > most_rounds:
        return Verdict(None, rounds)
    return None


def _progress_by_side(world: World, losers: list[str]) -> dict[str, set[objectives.Progress]]:
    """To be made to lose by an event is as to fail an objective."""
    progress: dict[str, set[objectives.Progress]] = defaultdict(set)
    for _, goal in world.each(Goal):
        progress[goal.side].add(objectives.progress(world, goal))
    for side in losers:
        progress[side].add("failed")
    return progress
