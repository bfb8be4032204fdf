"""The `sim` command, which fights a scenario many times with no display."""

import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, TextIO

from wildlands.arena import workers
from wildlands.arena.batch import Batch, fights_of_batches
from wildlands.arena.fight import Fight, fight
from wildlands.arena.tally import Tally
from wildlands.cli.files import CSV_ENCODING, STANDARD_OUTPUT, output_files, write
from wildlands.cli.output import bar, format_table, print_json, warn
from wildlands.cli.streams import output_is_lost
from wildlands.content.problems import InputError
from wildlands.core.grammar import counted
from wildlands.game.saves import recording
from wildlands.lab import study as studies
from wildlands.lab.study import Variant

_DEFAULT_RUNS = 100
_RUNS_WORTH_SHARING = 200  # fewer runs are over before a second process has started


def run(options: Namespace) -> int:
    """Prints the results and writes the files asked for. The status is 1 if a scenario's expectation fails."""
    files = output_files(options, ("csv", "junit", "report", "record"), options.scenario)
    _refuse_conflicts(options)
    study = _plan_study(options)
    warn(dict.fromkeys(problem for variant in study for problem in variant.stage.warnings))
    stdout_is_taken = options.json or STANDARD_OUTPUT in files.values()
    has_expectations = any(variant.stage.staging.scenario.expect for variant in study)

    results: Iterable[Fight]
    if options.fight or options.record:
        results = [_run_one_fight(study[0], options)]
    else:
        results = run_fights(study, options.jobs, quietly=options.log)
    total = Tally.of(study[0].stage, options.seed)
    total.wins = dict.fromkeys(studies.sides(study), 0)
    for variant, result in studies.tally_up(study, results):
        total.add(result)
        if options.log:
            number = options.fight or variant.tally.runs
            _print_log(number, variant, result, sys.stderr if stdout_is_taken else sys.stdout)
        if output_is_lost() and not files and not has_expectations:
            return 0  # No file and no verdict is waiting on the other fights.

    _warn_of_idle_sweeps(study)
    if options.json:
        print_json(_as_json(study, total, swept=bool(options.sweep)))
    elif not stdout_is_taken:
        lines = _sweep_summary(study) if options.sweep else _summary(study[0])
        print(*lines, sep="\n")
    _write_files(study, files)
    any_failed = any(verdict.failed for variant in study for verdict in variant.verdicts())
    return 1 if any_failed else 0


def _plan_study(options: Namespace) -> list[Variant]:
    """Returns a variant for each combination of swept values, or just one if nothing is swept."""
    single_fight = options.fight or options.record or (options.log and not options.runs)
    batch = Batch(
        scenario=options.scenario,
        mods=options.data,
        seed=options.seed,
        runs=1 if single_fight else options.runs or _DEFAULT_RUNS,
        tell=options.log,
        rules=options.rules,
        settings=tuple(options.set),
        policy=options.policy,
    )
    return [variant._replace(judged=not single_fight) for variant in studies.variants(batch, options.sweep)]


def _refuse_conflicts(options: Namespace) -> None:
    if (options.fight or options.record) and (options.sweep or (options.runs or 1) > 1):
        raise InputError("--fight and --record are for one fight, so they cannot go with --runs or --sweep.")
    if options.record == STANDARD_OUTPUT:
        raise InputError("--record needs a file.")


def _run_one_fight(variant: Variant, options: Namespace) -> Fight:
    stage = variant.stage
    number = options.fight or 1
    origin = variant.batch.origin(number - 1)
    recorded = recording.start(stage.content, origin, stage.staging.text) if options.record else None
    result = fight(stage, origin.seed, tell=options.log, recording=recorded, policy=options.policy)
    if recorded:
        recording.write(recorded, options.record)
    return result


def run_fights(study: Sequence[Variant], jobs: int | None, *, quietly: bool = False) -> Iterable[Fight]:
    """Fights every variant: on all cores if that is worth it, and with a progress bar if anyone is looking."""
    total = sum(variant.batch.runs for variant in study)
    if not jobs:
        jobs = workers.cores() if total >= _RUNS_WORTH_SHARING else 1
    results = fights_of_batches([(variant.stage, variant.batch) for variant in study], jobs)
    if quietly or not sys.stderr.isatty():
        return results
    from rich.console import Console
    from rich.progress import track

    return track(results, "Fighting", total, console=Console(stderr=True), transient=True)


def _print_log(number: int, variant: Variant, result: Fight, stream: TextIO) -> None:
    heading = f"Fight {number}"
    if variant.swept:
        heading += f", with {variant.label}"
    ending = f"{result.winner} wins." if result.winner else "A draw."
    print(heading, *result.log, ending, "", sep="\n", file=stream)


def _warn_of_idle_sweeps(study: Sequence[Variant]) -> None:
    for key in studies.idle_sweeps(study):
        print(
            f"warning: the sweep of {key} changed nothing: every fight went the same way with each value. "
            "Check that someone in the scenario carries or uses it.",
            file=sys.stderr,
        )


def _write_files(study: Sequence[Variant], files: dict[str, Path]) -> None:
    if "csv" in files:
        write(files["csv"], studies.as_csv(study), CSV_ENCODING)
    if "junit" in files:
        write(files["junit"], studies.as_junit(study))
    if "report" in files:
        from wildlands.lab import report

        write(files["report"], report.as_html(study))


def _as_json(study: Sequence[Variant], total: Tally, *, swept: bool) -> dict[str, Any]:
    figures = _figures(study, total)
    if swept:
        figures["sweep"] = [{"set": variant.swept} | _figures([variant], variant.tally) for variant in study]
    return figures


def _figures(study: Sequence[Variant], tally: Tally) -> dict[str, Any]:
    expectations = []
    for variant in study:
        expectations += [claim.model_dump(exclude_unset=True) | {"met": met} for claim, met, _ in variant.verdicts()]
    return studies.figures(tally) | {"expect": expectations}


def _interval(tally: Tally, count: int) -> str:
    low, high = tally.interval(count)
    return f"{low:.0%} to {high:.0%}"


def _summary(variant: Variant) -> Iterator[str]:
    scenario = variant.stage.staging.scenario
    tally = variant.tally
    yield f"{scenario.name}: {counted(tally.runs, 'fight')} under {scenario.rules}\n"
    rows = [["", "wins", "rate", "95% interval", ""]]
    for label, count in [*tally.wins.items(), ("draws", tally.draws)]:
        rate = count / tally.runs
        rows.append([f"  {label}", str(count), f"{rate:.1%}", _interval(tally, count), bar(rate)])
    yield format_table(rows, left_aligned=(0, 4))
    yield (
        f"\n{tally.mean_rounds:.1f} rounds on average, and a median of {tally.median_rounds:g}. "
        f"{tally.hits} hits in {tally.attacks} attacks; the odds foretold {tally.expected_hits:.1f}."
    )
    if tally.abilities:
        yield "Abilities used: " + ", ".join(f"{id} {count}" for id, count in tally.abilities.most_common()) + "."
    yield f"Digest {tally.digest}"
    for verdict in variant.verdicts():
        yield f"{verdict.heading}: {verdict.words}"


def _sweep_summary(study: Sequence[Variant]) -> Iterator[str]:
    first = study[0]
    sides = studies.sides(study)
    yield f"{first.stage.staging.scenario.name}: {first.batch.runs} fights for each, with 95% intervals\n"
    heading = list(first.swept)
    for side in sides:
        heading += [side, ""]  # The interval's column has no heading.
    heading += ["draws", "rounds", "median"]
    rows = [_sweep_row(variant, sides) for variant in study]
    yield format_table([heading, *rows], left_aligned=range(len(first.swept)))
    for variant in study:
        for verdict in variant.verdicts():
            if not verdict.met and verdict.claim.policy == variant.batch.policy:
                yield f"{verdict.heading} with {variant.label}: {verdict.words}"


def _sweep_row(variant: Variant, sides: Iterable[str]) -> list[str]:
    tally = variant.tally
    row = list(variant.swept.values())
    for side in sides:
        wins = tally.wins.get(side, 0)
        row += [f"{wins / tally.runs:.1%}", f"({_interval(tally, wins)})"]
    row.append(f"{tally.draws / tally.runs:.1%}")
    row.append(f"{tally.mean_rounds:.1f} ± {tally.rounds_margin:.1f}")
    row.append(f"{tally.median_rounds:g}")
    return row
