"""`sim`."""

import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from wildlands.arena import workers
from wildlands.arena.batch import Batch, each_of
from wildlands.arena.fight import Fight, fight
from wildlands.arena.tally import Tally
from wildlands.cli.output import STANDARD, bar, columns, output_files, print_json, warn, write
from wildlands.cli.streams import output_is_lost
from wildlands.content.problems import InputError
from wildlands.core.grammar import counted
from wildlands.game.saves import recording
from wildlands.lab import study as studies
from wildlands.lab.study import Variant

_DEFAULT_RUNS = 100
_WORTH_SHARING = 200  # fewer runs are over before a second process has started


def run(options: Namespace) -> int:
    files = output_files(options, ("csv", "junit", "report", "record"), options.scenario)
    on_the_screen = options.json or STANDARD in files.values()
    _refuse_what_cannot_be(options)
    just_looking = options.fight or options.record or (options.log and not options.runs)
    runs = 1 if just_looking else options.runs or _DEFAULT_RUNS
    batch = Batch(options.scenario, options.data, options.seed, runs, options.log, options.rules, tuple(options.set))
    study = [variant._replace(judged=not just_looking) for variant in studies.variants(batch, options.sweep)]
    only_prints = not files and not any(variant.stage.staging.scenario.expect for variant in study)
    warn(dict.fromkeys(problem for variant in study for problem in variant.stage.warnings))
    results = (
        _one(study[0], options) if options.fight or options.record else fought(study, options.jobs, quietly=options.log)
    )
    whole = Tally.of(study[0].stage, options.seed)
    whole.wins = dict.fromkeys(studies.sides(study), 0)
    for variant, result in studies.tally_up(study, results):
        whole.add(result)
        if options.log:
            ending = f"{result.winner} wins." if result.winner else "A draw."
            heading = f"Fight {options.fight or variant.tally.runs}" + f", with {variant.label}" * bool(variant.swept)
            print(heading, *result.log, ending, "", sep="\n", file=sys.stderr if on_the_screen else None)
        if only_prints and output_is_lost():
            return 0  # No file and no verdict is waiting on the other fights.
    for key in studies.idle_sweeps(study):
        print(
            f"warning: the sweep of {key} changed nothing: every fight went the same way with each value. "
            "Check that someone in the scenario carries or uses it.",
            file=sys.stderr,
        )
    if options.json:
        sweep = {"sweep": [{"set": variant.swept} | _figures([variant], variant.tally) for variant in study]}
        print_json(_figures(study, whole) | (sweep if options.sweep else {}))
    elif not on_the_screen:
        print(*(_sweep_table(study) if options.sweep else _table(study[0])), sep="\n")
    _write_files(study, files)
    return int(any(verdict.failed for variant in study for verdict in variant.verdicts()))


def _refuse_what_cannot_be(options: Namespace) -> None:
    if (options.fight or options.record) and (options.sweep or (options.runs or 1) > 1):
        raise InputError("--fight and --record are for one fight, so they cannot go with --runs or --sweep.")
    if options.record == STANDARD:
        raise InputError("--record needs a file.")


def _one(variant: Variant, options: Namespace) -> list[Fight]:
    origin, stage = variant.batch.origin((options.fight or 1) - 1), variant.stage
    recorded = recording.start(stage.content, origin, stage.staging.text) if options.record else None
    result = fight(stage, origin.seed, tell=options.log, recording=recorded)
    if recorded:
        recording.write(recorded, options.record)
    return [result]


def fought(study: Sequence[Variant], jobs: int | None, *, quietly: bool = False) -> Iterable[Fight]:
    """On all cores if it is worth it, and with a progress bar if anyone is looking."""
    total = sum(variant.batch.runs for variant in study)
    jobs = jobs or (workers.cores() if total >= _WORTH_SHARING else 1)
    results = each_of([(variant.stage, variant.batch) for variant in study], jobs)
    if quietly or not sys.stderr.isatty():
        return results
    from rich.console import Console
    from rich.progress import track

    return track(results, "Fighting", total, console=Console(stderr=True), transient=True)


def _write_files(study: Sequence[Variant], files: dict[str, Path]) -> None:
    if "csv" in files:
        write(files["csv"], studies.as_csv(study), "utf-8-sig")  # the mark tells Excel the encoding
    if "junit" in files:
        write(files["junit"], studies.as_junit(study))
    if "report" in files:
        from wildlands.lab import report

        write(files["report"], report.as_html(study))


def _figures(study: Sequence[Variant], tally: Tally) -> dict[str, Any]:
    verdicts = (verdict for variant in study for verdict in variant.verdicts())
    return studies.figures(tally) | {"expect": [claim.model_dump() | {"met": met} for claim, met, _ in verdicts]}


def _interval(tally: Tally, count: int) -> str:
    return "{:.0%} to {:.0%}".format(*tally.interval(count))


def _table(variant: Variant) -> Iterator[str]:
    scenario, tally = variant.stage.staging.scenario, variant.tally
    yield f"{scenario.name}: {counted(tally.runs, 'fight')} under {scenario.rules}\n"
    counts = [*tally.wins.items(), ("draws", tally.draws)]
    rows = [[f"  {label}", str(n), f"{n / tally.runs:.1%}", _interval(tally, n)] for label, n in counts]
    heading, *lines = columns([["", "wins", "rate", "95% interval"], *rows])
    yield heading
    yield from (f"{line}  {bar(n / tally.runs)}".rstrip() for line, (_, n) in zip(lines, counts, strict=True))
    yield (
        f"\n{tally.mean_rounds:.1f} rounds on average. "
        f"{tally.hits} hits in {tally.attacks} attacks; the odds foretold {tally.expected_hits:.1f}."
    )
    yield f"Digest {tally.digest}"
    yield from (f"{verdict.heading}: {verdict.words}" for verdict in variant.verdicts())


def _sweep_table(study: Sequence[Variant]) -> Iterator[str]:
    scenario, sides = study[0].stage.staging.scenario, studies.sides(study)
    yield f"{scenario.name}: {study[0].batch.runs} fights for each, with 95% intervals\n"
    rows = [[*study[0].swept, *(word for side in sides for word in (side, "")), "draws", "rounds"]]
    for variant, tally in ((variant, variant.tally) for variant in study):
        counts = (tally.wins.get(side, 0) for side in sides)
        rates = (word for n in counts for word in (f"{n / tally.runs:.1%}", f"({_interval(tally, n)})"))
        length = f"{tally.mean_rounds:.1f} ± {tally.rounds_margin:.1f}"
        rows.append([*variant.swept.values(), *rates, f"{tally.draws / tally.runs:.1%}", length])
    yield from columns(rows, left=len(study[0].swept))
    for variant in study:
        unmet = (verdict for verdict in variant.verdicts() if not verdict.met)
        yield from (f"{verdict.heading} with {variant.label}: {verdict.words}" for verdict in unmet)
