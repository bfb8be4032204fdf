"""The `bot` command, which plays whole campaigns with no display."""

import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from statistics import mean, median

from wildlands.arena import workers
from wildlands.cli.output import print_json
from wildlands.content.kinds.people import Background
from wildlands.content.kinds.war import Ending
from wildlands.content.problems import InputError
from wildlands.core.stats import MAIN_OF, title
from wildlands.game import data, runs
from wildlands.lab.bot.batch import Orders, Result, play_all

_COUNTS = ("days", "level", "fights", "quests", "towns", "money")
_CAUSES_LISTED = 10


def run(options: Namespace) -> int:
    """Prints a row as each run ends, and then a summary. The status is 1 if any run got stuck or crashed."""
    orders = _read_orders(options)
    seeds = range(options.seed, options.seed + options.runs)
    progress = sys.stderr if options.json else sys.stdout
    print(_heading(), file=progress)
    results = []
    for result in play_all(orders, seeds, options.jobs or workers.cores()):
        results.append(result)
        print(_row(result), file=progress, flush=True)
    if options.json:
        print_json({"runs": [result._asdict() for result in results]})
    else:
        print("", *summary(results), sep="\n")
    any_broke = any(result.outcome in ("stuck", "crashed") for result in results)
    return 1 if any_broke else 0


def _read_orders(options: Namespace) -> Orders:
    content = data.content(options.data)
    background = content.find(Background, options.background).id if options.background else None
    ending = content.find(Ending, options.ending) if options.ending else None
    if ending and not ending.won:
        raise InputError(f"'{ending.id}' is not a way to win. `wildlands show ending` lists them.")
    return Orders(
        mods=tuple(options.data),
        background=background,
        ending=ending.id if ending else None,
        spare=options.spare,
        mode=options.mode,
        policy=options.policy,
        opening=runs.find_opening(content, options.opening).id if options.opening else None,
    )


def _heading() -> str:
    """The columns have fixed widths, because each row is printed before the next is known."""
    counts = "".join(f"{name:>7}" for name in _COUNTS)
    return f"{'seed':>6} {'background':15}{'outcome':8}{counts}"


def _row(result: Result) -> str:
    counts = "".join(f"{getattr(result, name):7}" for name in _COUNTS)
    how = result.ending or f"{result.cause} ({result.place})"
    return f"{result.seed:6} {result.background:15}{result.outcome:8}{counts}  {how}"


def _commonest(counts: Counter[str], most: int | None = None) -> str:
    return ", ".join(f"{name} {count}" for name, count in counts.most_common(most)) or "none"


def summary(results: list[Result]) -> Iterator[str]:
    """Yields the lines that sum up a batch: who won, how the runs ended, and what the winners did."""
    won = [result for result in results if result.outcome == "won"]
    seconds = mean(result.seconds for result in results)
    yield f"Won {len(won)} of {len(results)} ({len(won) / len(results):.0%}). A run took {seconds:.0f} s."

    played = Counter(result.background for result in results)
    wins = Counter(result.background for result in won)
    yield "By background: " + ", ".join(f"{name} {wins[name]}/{count}" for name, count in sorted(played.items()))

    endings = Counter(result.ending for result in results if result.ending)
    yield f"Endings: {_commonest(endings)}"
    causes = Counter(result.cause for result in results if result.outcome == "lost" and not result.ending)
    yield f"Killed by: {_commonest(causes, _CAUSES_LISTED)}"
    yield f"Ended in the opening fight: {sum(1 for result in results if result.opening)}"
    if won:
        yield from _describe_wins(won)
    yield _describe_specialisations(results)


def _describe_wins(won: list[Result]) -> Iterator[str]:
    for name in _COUNTS:
        figures = [getattr(result, name) for result in won]
        yield f"Won runs, {name}: {median(figures):g} ({min(figures)} to {max(figures)})"
    lengths = [result.rounds / result.fights for result in won if result.fights]
    if lengths:
        yield f"Won runs, rounds a fight: {median(lengths):.1f} ({min(lengths):.1f} to {max(lengths):.1f})"


def _describe_specialisations(results: list[Result]) -> str:
    used = {stat for result in results for stat in result.used}
    unused = [title(stat) for stat in MAIN_OF if stat not in used]
    line = f"Specialisations used: {len(MAIN_OF) - len(unused)} of {len(MAIN_OF)}."
    if unused:
        line += f" Never: {', '.join(unused)}."
    return line
