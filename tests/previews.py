"""`python -m tests.previews FIRST_SEED SEEDS` sets the move previews of the squad missions against what happens."""

import sys
from dataclasses import dataclass
from itertools import pairwise
from math import fsum, sqrt

from wildlands.arena.stage import Stage
from wildlands.content.locations import DATA
from wildlands.core.grid.points import add
from wildlands.game.view import knowledge
from wildlands.game.view.field import View
from wildlands.sim.commands import Step
from wildlands.sim.danger import Risk
from wildlands.sim.events import Attacked

MISSIONS = sorted(file.stem for file in (DATA / "scenarios" / "missions").glob("*.toml"))
_BAND_EDGES = (0, 0.1, 0.3, 0.6, 1)


@dataclass
class Trial:
    """One step: what was shown, and what enemies known to the side then did."""

    shown: Risk
    estimated: bool
    fired_on: bool
    hit: bool


@dataclass
class Band:
    """The steps whose chances were about the same."""

    label: str
    steps: int
    expected: float
    happened: int
    standard_error: float


def play(mission, seed):
    """The AI chooses the player's commands. Yields a `Trial` for each step that is made with an enemy known."""
    game = Stage.open(mission).game(seed)
    game.settle()
    while not game.outcome:
        view, command = View(game), game.advice()
        known = set(knowledge.contacts(game.world))
        goal = add(view.here, command.direction) if isinstance(command, Step) else None
        legs = view.tactics.route(goal).legs if goal and known else []
        previewed = len(legs) == 1 and legs[0].risk is not None
        estimated = view.hazards.estimated
        events = game.submit(command)
        # The preview supposes that the step is made: that nobody holds the mover back, or blocks the way.
        if previewed and game.world.where(view.me) == goal:
            answers = [event for event in events if isinstance(event, Attacked) and event.reaction]
            answers = [event for event in answers if event.target == view.me and event.actor in known]
            yield Trial(legs[0].risk, estimated, bool(answers), any(event.result == "hit" for event in answers))
        game.settle()


def bands(trials, outcome):
    """`outcome` is "fired_on" or "hit". The last band holds every step shown above 0%."""
    pairs = [(getattr(trial.shown, outcome), getattr(trial, outcome)) for trial in trials]
    for low, high in (*pairwise(_BAND_EDGES), (0, 1)):
        inside = [(chance, happened) for chance, happened in pairs if low < chance <= high]
        yield Band(
            f"{outcome} {low:.0%}-{high:.0%}",
            len(inside),
            fsum(chance for chance, _ in inside),
            sum(happened for _, happened in inside),
            sqrt(fsum(chance * (1 - chance) for chance, _ in inside)),
        )


if __name__ == "__main__":
    first, count = map(int, sys.argv[1:])
    steps = [trial for seed in range(first, first + count) for mission in MISSIONS for trial in play(mission, seed)]
    safe = [trial for trial in steps if trial.shown.fired_on == 0]
    print(f"{len(steps)} steps, {len(safe)} shown as 0%, and {sum(t.fired_on for t in safe)} of those drew fire")
    for title, estimated in (("exact", False), ("estimated", True)):
        for kind in ("fired_on", "hit"):
            for band in bands([trial for trial in steps if trial.estimated == estimated], kind):
                print(f"{title} {band.label}: {band.steps} steps, {band.expected:.1f} expected, {band.happened} seen")
