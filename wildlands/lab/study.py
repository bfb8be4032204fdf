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
_CSV_FIGURES = ("draws", "mean_rounds", "rounds_margin", "mean_fallen", "mean_dead", "attacks", "hits", "expected_hits")
_CSV_DECIMALS = 4


class Verdict(NamedTuple):
    """How one `[[expect]]` came out."""

    claim: Expectation
    met: bool | None  # None if it was not judged
    finding: str

    @property
    def failed(self) -> bool:
        """Whether the claim was judged and not met."""
        return self.met is False

    @property
    def heading(self) -> str:
        """The result in a word or two, for the start of a line."""
        return {True: "Met", False: "FAILED", None: "Not judged"}[self.met]

    @property
    def name(self) -> str:
        """The claim in words, such as "blue wins 40.0% to 60.0%"."""
        low, high = self.claim.wins
        played = "" if self.claim.policy == "ai" else f" under the {self.claim.policy} policy"
        return f"{self.claim.side} wins {low:.1%} to {high:.1%}{played}"

    @property
    def words(self) -> str:
        """The claim, followed by what was found."""
        return f"{self.name} ({self.finding})"


class Variant(NamedTuple):
    """One combination of swept settings, with the tally of its fights. A study is a list of these."""

    swept: dict[str, str]  # what sets it apart from the others
    batch: Batch
    stage: Stage
    tally: Tally
    judged: bool = True  # not if one fight is being looked at, which can say nothing of a rate

    @classmethod
    def of(cls, batch: Batch, swept: dict[str, str]) -> "Variant":
        """Loads the batch's scenario, and starts an empty tally. Raises `InputError`."""
        stage = batch.open()
        return cls(swept, batch, stage, Tally.of(stage, batch.seed))

    @property
    def label(self) -> str:
        """The swept settings, or the scenario's name if there are none."""
        return ", ".join(f"{key}={value}" for key, value in self.swept.items()) or self.stage.staging.scenario.name

    def verdicts(self) -> list[Verdict]:
        """Judges each of the scenario's expectations against the tally, if it is about the batch's policy."""
        verdicts = []
        for claim in self.stage.staging.scenario.expect:
            if claim.policy != self.batch.policy:
                verdicts.append(Verdict(claim, None, f"it needs --policy {claim.policy}"))
            elif self.judged:
                win_rate = self.tally.wins[claim.side] / self.tally.runs
                verdicts.append(Verdict(claim, self.tally.meets(claim), f"got {win_rate:.1%}"))
            else:
                verdicts.append(Verdict(claim, None, "one fight gives no rate"))
        return verdicts


def variants(batch: Batch, sweeps: Sequence[str]) -> list[Variant]:
    """Returns every combination of the swept values, each with the same seeds. Raises `InputError`.

    All are loaded before any is fought, so that a bad value costs no waiting.
    """
    axes = [overrides.alternatives(sweep) for sweep in sweeps]
    count = prod(len(axis) for axis in axes)
    if count > MOST_VARIANTS:
        raise InputError(f"That is {count} variants, over the limit of {MOST_VARIANTS} for a sweep.")
    keys = [overrides.split(axis[0])[0] for axis in axes]
    for key in keys:
        if keys.count(key) > 1:
            raise InputError(f"'{printable(key)}' is swept twice. Give all its values at once: KEY=A,B,C.")
    study = []
    with unchanged(batch.mods, batch.scenario):
        for chosen in product(*axes):
            swept = dict(overrides.split(printable(setting)) for setting in chosen)
            study.append(Variant.of(batch._replace(settings=batch.settings + chosen), swept))
    return study


def idle_sweeps(study: Sequence[Variant]) -> Iterator[str]:
    """Yields the swept keys that changed no fight, such as the damage of a gun that nobody carries."""
    for key in study[0].swept:
        courses = defaultdict[tuple[str, ...], set[bytes]](set)  # by the values of the other keys
        for variant in study:
            others = tuple(value for other, value in variant.swept.items() if other != key)
            courses[others].add(variant.tally.events_digest)
        has_several_values = len(courses) < len(study)
        if has_several_values and all(len(found) == 1 for found in courses.values()):
            yield key


def tally_up(study: Sequence[Variant], results: Iterable[Fight]) -> Iterator[tuple[Variant, Fight]]:
    """Adds each result to its variant's tally, and yields the pair. The results must be in the study's order."""
    results = iter(results)
    for variant in study:
        for result in islice(results, variant.batch.runs):
            variant.tally.add(result)
            yield variant, result
    next(results, None)  # lets the processes, and any progress bar, end


def figures(tally: Tally) -> dict[str, Any]:
    """Returns a tally's figures under the keys that the JSON output uses."""
    return {
        "runs": tally.runs,
        "wins": tally.wins,
        "win_intervals": {side: tally.interval(count) for side, count in tally.wins.items()},
        "draws": tally.draws,
        "mean_rounds": tally.mean_rounds,
        "median_rounds": tally.median_rounds,
        "rounds_margin": tally.rounds_margin,
        "mean_fallen": tally.fallen / tally.runs,
        "mean_dead": tally.dead / tally.runs,
        "attacks": tally.attacks,
        "attacks_by_side": dict.fromkeys(tally.wins, 0) | tally.attacks_by_side,
        "abilities": dict(sorted(tally.abilities.items())),
        "hits": tally.hits,
        "expected_hits": tally.expected_hits,
        "digest": tally.digest,
    }


def sides(study: Sequence[Variant]) -> list[str]:
    """Returns the name of every side in any variant, in the order of first appearance."""
    return list(dict.fromkeys(side for variant in study for side in variant.tally.wins))


def _escape_formula(cell: object) -> object:
    """Quotes text that a spreadsheet would run as a formula. A signed number is safe."""
    if not isinstance(cell, str):
        return cell
    starts_like_formula = cell.lstrip().startswith(("=", "+", "-", "@"))
    is_number = re.fullmatch(r"[+-]?\d+(\.\d+)?", cell)
    return f"'{cell}" if starts_like_formula and not is_number else cell


def write_csv(rows: Iterable[Iterable[object]]) -> str:
    """Returns rows as CSV text that is safe to open in a spreadsheet."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    for row in rows:
        writer.writerow(_escape_formula(cell) for cell in row)
    return text.getvalue()


def as_csv(study: Sequence[Variant]) -> str:
    """Returns a study as CSV, with one row for each side of each variant."""
    header: list[object] = ["scenario", *study[0].swept, "side", "runs", "wins", "rate", "low", "high", *_CSV_FIGURES]
    rows = [header]
    for variant in study:
        tally = variant.tally
        labels = [variant.stage.staging.scenario.name, *variant.swept.values()]
        shared = [round(figures(tally)[key], _CSV_DECIMALS) for key in _CSV_FIGURES]
        for side, wins in tally.wins.items():
            low, high = tally.interval(wins)
            rates = [round(rate, _CSV_DECIMALS) for rate in (wins / tally.runs, low, high)]
            rows.append([*labels, side, tally.runs, wins, *rates, *shared])
    return write_csv(rows)


def as_junit(study: Sequence[Variant]) -> str:
    """Returns a study as JUnit XML, with a suite for each variant and a case for each expectation."""
    root = ElementTree.Element("testsuites")
    for variant in study:
        verdicts = variant.verdicts()
        attributes = {
            "name": variant.label,
            "tests": str(len(verdicts) or 1),
            "failures": str(len([verdict for verdict in verdicts if verdict.failed])),
            "skipped": str(len([verdict for verdict in verdicts if verdict.met is None])),
        }
        suite = ElementTree.SubElement(root, "testsuite", attributes)
        for verdict in verdicts:
            _add_case(suite, verdict.name, verdict.met, verdict.words)
        if not verdicts:
            _add_case(suite, "it runs", met=True, words=f"{variant.tally.runs} fights")
    ElementTree.indent(root)
    return ElementTree.tostring(root, "unicode", xml_declaration=False) + "\n"


def _add_case(suite: ElementTree.Element, name: str, met: bool | None, words: str) -> None:
    case = ElementTree.SubElement(suite, "testcase", classname=suite.attrib["name"], name=name)
    if met:
        result = ElementTree.SubElement(case, "system-out")
    elif met is None:
        result = ElementTree.SubElement(case, "skipped", message=words)
    else:
        result = ElementTree.SubElement(case, "failure", message=words)
    result.text = words
