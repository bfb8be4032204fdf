"""`sim`."""

import os
import sys
from argparse import Namespace
from collections.abc import Iterable
from typing import Any

from wildlands.arena import recast
from wildlands.arena.batch import Batch, Tally, fights
from wildlands.arena.fight import Fight
from wildlands.arena.stage import Stage
from wildlands.cli.output import bar, print_json, warn

_DEFAULT_RUNS = 100
_WORTH_SHARING = 200  # fewer runs are over before a second process has started


def run(options: Namespace) -> int:
    stage = Stage.open(options.scenario, options.data)
    stage = recast.under(stage, options.rules) if options.rules else stage
    warn(stage.warnings)
    runs = options.runs or (1 if options.log else _DEFAULT_RUNS)
    batch = Batch(options.scenario, options.data, options.seed, runs, options.log, options.rules)
    results = fights(stage, batch, jobs_for(runs, options.jobs))
    tally = Tally.of(stage, options.seed)
    for result in results if options.log else with_progress(results, runs):
        tally.add(result)
        if options.log:
            ending = f"{result.winner} wins." if result.winner else "A draw."
            print(f"Fight {tally.runs}", *result.log, ending, "", sep="\n", file=sys.stderr if options.json else None)
    (_print_json if options.json else _print_table)(stage, tally)
    return 0 if all(map(tally.meets, stage.staging.scenario.expect)) else 1


def jobs_for(runs: int, asked: int | None) -> int:
    return asked or ((os.cpu_count() or 1) if runs >= _WORTH_SHARING else 1)


def with_progress(results: Iterable[Fight], runs: int, label: str = "Fighting") -> Iterable[Fight]:
    if not sys.stderr.isatty():
        return results
    from rich.console import Console
    from rich.progress import track

    return track(results, label, runs, console=Console(stderr=True), transient=True)


def figures(tally: Tally) -> dict[str, Any]:
    return {
        "runs": tally.runs,
        "wins": tally.wins,
        "draws": tally.draws,
        "mean_rounds": tally.rounds / tally.runs,
        "mean_fallen": tally.fallen / tally.runs,
        "mean_dead": tally.dead / tally.runs,
        "attacks": tally.attacks,
        "hits": tally.hits,
        "expected_hits": tally.expected_hits,
        "digest": tally.digest,
    }


def _print_json(stage: Stage, tally: Tally) -> None:
    expected = [claim.model_dump() | {"met": tally.meets(claim)} for claim in stage.staging.scenario.expect]
    print_json(figures(tally) | {"expect": expected})


def _print_table(stage: Stage, tally: Tally) -> None:
    scenario = stage.staging.scenario
    print(f"{scenario.name}: {tally.runs} fight{'s' * (tally.runs > 1)} under {scenario.rules}\n")
    rows = [*tally.wins.items(), ("draws", tally.draws)]
    width = max(len(label) for label, _ in rows)
    for label, count in rows:
        print(f"  {label:{width}}  {count:6}  {count / tally.runs:6.1%}  {bar(count / tally.runs)}".rstrip())
    print(f"\n{tally.rounds / tally.runs:.1f} rounds on average.", end=" ")
    print(f"{tally.hits} hits in {tally.attacks} attacks; the odds foretold {tally.expected_hits:.1f}.")
    print(f"Digest {tally.digest}")
    for claim in scenario.expect:
        (low, high), got = claim.wins, tally.wins[claim.side] / tally.runs
        print(f"{'Met' if tally.meets(claim) else 'FAILED'}: {claim.side} wins {low:.1%} to {high:.1%} (got {got:.1%})")
