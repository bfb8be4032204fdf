"""A scenario fought under several settings: the variants, and their figures as JSON, CSV and JUnit XML."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, product
from math import prod
from typing import Any, NamedTuple
from xml.etree import ElementTree

from wildlands.arena.batch import Batch
from wildlands.arena.fight import Fight
from wildlands.arena.stage import Stage
from wildlands.arena.tally import Tally
from wildlands.content.kinds.scenario import Expectation
from wildlands.content.loading import overrides
from wildlands.content.loading.inputs import unchanged
from wildlands.content.problems import InputError, printable

MOST_VARIANTS = 1000


class Verdict(NamedTuple):
    """How one `[[expect]]` came out."""

    claim: Expectation
    met: bool | None  # None if it was not judged
    finding: str

    @property
    def failed(self) -> bool:
        return self.met is False

    @property
    def heading(self) -> str:
        return {True: "Met", False: "FAILED", None: "Not judged"}[self.met]

    @property
    def name(self) -> str:
        low, high = self.claim.wins
        return f"{self.claim.side} wins {low:.1%} to {high:.1%}"

    @property
    def words(self) -> str:
        return f"{self.name} ({self.finding})"


class Variant(NamedTuple):
    swept: dict[str, str]  # what sets it apart from the others
    batch: Batch
    stage: Stage
    tally: Tally
    judged: bool = True  # not if one fight is being looked at, which can say nothing of a rate

    @classmethod
    def of(cls, batch: Batch, swept: dict[str, str]) -> "Variant":
        stage = batch.open()
        return cls(swept, batch, stage, Tally.of(stage, batch.seed))

    @property
    def label(self) -> str:
        return ", ".join(f"{key}={value}" for key, value in self.swept.items()) or self.stage.staging.scenario.name

    def verdicts(self) -> list[Verdict]:
        claims, tally = self.stage.staging.scenario.expect, self.tally
        if not self.judged:
            return [Verdict(claim, None, "one fight gives no rate") for claim in claims]
        return [
            Verdict(claim, tally.meets(claim), f"got {tally.wins[claim.side] / tally.runs:.1%}") for claim in claims
        ]


def variants(batch: Batch, sweeps: Sequence[str]) -> list[Variant]:
    """Every combination, each with the same seeds. All are opened first, so that a bad value costs no waiting."""
    axes = [overrides.alternatives(sweep) for sweep in sweeps]
    if (count := prod(map(len, axes))) > MOST_VARIANTS:
        raise InputError(f"That is {count} variants, over the limit of {MOST_VARIANTS} for a sweep.")
    keys = [overrides.split(axis[0])[0] for axis in axes]
    if twice := next((key for key in keys if keys.count(key) > 1), None):
        raise InputError(f"'{printable(twice)}' is swept twice. Give all its values at once: KEY=A,B,C.")
    study = []
    with unchanged(batch.mods, batch.scenario):
        for chosen in product(*axes):
            swept = dict(overrides.split(printable(setting)) for setting in chosen)
            study.append(Variant.of(batch._replace(settings=batch.settings + chosen), swept))
    return study


def idle_sweeps(study: Sequence[Variant]) -> Iterator[str]:
    """The swept keys that made no difference to any fight, such as the damage of a gun that nobody carries."""
    for key in study[0].swept:
        courses = defaultdict[tuple[str, ...], set[bytes]](set)  # by the values of the other keys
        for variant in study:
            others = tuple(value for other, value in variant.swept.items() if other != key)
            courses[others].add(variant.tally.course)
        has_several_values = len(courses) < len(study)
        if has_several_values and all(len(found) == 1 for found in courses.values()):
            yield key


def tally_up(study: Sequence[Variant], results: Iterable[Fight]) -> Iterator[tuple[Variant, Fight]]:
    results = iter(results)
    for variant in study:
        for result in islice(results, variant.batch.runs):
            variant.tally.add(result)
            yield variant, result
    next(results, None)  # lets the processes, and any progress bar, end


def figures(tally: Tally) -> dict[str, Any]:
    return {
        "runs": tally.runs,
        "wins": tally.wins,
        "win_intervals": {side: tally.interval(count) for side, count in tally.wins.items()},
        "draws": tally.draws,
        "mean_rounds": tally.mean_rounds,
        "rounds_margin": tally.rounds_margin,
        "mean_fallen": tally.fallen / tally.runs,
        "mean_dead": tally.dead / tally.runs,
        "attacks": tally.attacks,
        "hits": tally.hits,
        "expected_hits": tally.expected_hits,
        "digest": tally.digest,
    }


def sides(study: Sequence[Variant]) -> list[str]:
    return list(dict.fromkeys(side for variant in study for side in variant.tally.wins))


def _inert(cell: object) -> object:
    """A spreadsheet would run text that begins like a formula. A number is safe."""
    risky = isinstance(cell, str) and cell.lstrip()[:1] in tuple("=+-@") and not re.fullmatch(r"[+-]?\d+(\.\d+)?", cell)
    return f"'{cell}" if risky else cell


def write_csv(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_inert, row) for row in rows)
    return text.getvalue()


def as_csv(study: Sequence[Variant]) -> str:
    """One row for each side of each variant."""
    plain = ("draws", "mean_rounds", "rounds_margin", "mean_fallen", "mean_dead", "attacks", "hits", "expected_hits")
    rows: list[list[object]] = [["scenario", *study[0].swept, "side", "runs", "wins", "rate", "low", "high", *plain]]
    for variant, tally in ((variant, variant.tally) for variant in study):
        shared = [round(figures(tally)[key], 4) for key in plain]
        for side, count in tally.wins.items():
            rates = (round(rate, 4) for rate in (count / tally.runs, *tally.interval(count)))
            rows.append(
                [variant.stage.staging.scenario.name, *variant.swept.values(), side, tally.runs, count, *rates, *shared]
            )
    return write_csv(rows)


def as_junit(study: Sequence[Variant]) -> str:
    """A suite for each variant, and a case for each expectation. With none, one case says that it ran."""
    root = ElementTree.Element("testsuites")
    for variant in study:
        verdicts = variant.verdicts()
        counts = {
            "tests": str(len(verdicts) or 1),
            "failures": str(sum(verdict.failed for verdict in verdicts)),
            "skipped": str(sum(verdict.met is None for verdict in verdicts)),
        }
        suite = ElementTree.SubElement(root, "testsuite", {"name": variant.label} | counts)
        cases = [(verdict.name, verdict.met, verdict.words) for verdict in verdicts]
        for name, met, words in cases or [("it runs", True, f"{variant.tally.runs} fights")]:
            case = ElementTree.SubElement(suite, "testcase", classname=variant.label, name=name)
            tag = {True: "system-out", False: "failure", None: "skipped"}[met]
            ElementTree.SubElement(case, tag, {} if met else {"message": words}).text = words
    ElementTree.indent(root)
    return ElementTree.tostring(root, "unicode", xml_declaration=False) + "\n"
