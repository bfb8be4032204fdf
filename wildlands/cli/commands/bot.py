"""`bot`."""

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
from wildlands.game import data
from wildlands.lab.bot.batch import Orders, Result, play_all

_COUNTS = ("days", "level", "fights", "quests", "towns", "money")


def run(options: Namespace) -> int:
    content = data.content(options.data)
    background = content.find(Background, options.background).id if options.background else None
    ending = content.find(Ending, options.ending) if options.ending else None
    if ending and not ending.won:
        raise InputError(f"'{ending.id}' is not a way to win. `wildlands show ending` lists them.")
    orders = Orders(tuple(options.data), background, ending.id if ending else None, options.spare, options.mode)
    seeds = range(options.seed, options.seed + options.runs)
    results, out = [], sys.stderr if options.json else sys.stdout
    print(f"{'seed':>6} {'background':15}{'outcome':8}" + "".join(f"{name:>7}" for name in _COUNTS), file=out)
    for result in play_all(orders, seeds, options.jobs or workers.cores()):
        results.append(result)
        print(_row(result), file=out, flush=True)
    if options.json:
        print_json({"runs": [result._asdict() for result in results]})
    else:
        print("", *summary(results), sep="\n")
    return int(any(result.outcome in ("stuck", "crashed") for result in results))


def _row(result: Result) -> str:
    counts = "".join(f"{getattr(result, name):7}" for name in _COUNTS)
    how = result.ending or f"{result.cause} ({result.place})"
    return f"{result.seed:6} {result.background:15}{result.outcome:8}{counts}  {how}"


def _tally(counts: Counter[str], most: int | None = None) -> str:
    return ", ".join(f"{name} {count}" for name, count in counts.most_common(most)) or "none"


def summary(results: list[Result]) -> Iterator[str]:
    won = [result for result in results if result.outcome == "won"]
    seconds = mean(result.seconds for result in results)
    yield f"Won {len(won)} of {len(results)} ({len(won) / len(results):.0%}). A run took {seconds:.0f} s."
    played, wins = Counter(result.background for result in results), Counter(result.background for result in won)
    yield "By background: " + ", ".join(f"{name} {wins[name]}/{count}" for name, count in sorted(played.items()))
    yield f"Endings: {_tally(Counter(result.ending for result in results if result.ending))}"
    yield f"Killed by: {_tally(Counter(r.cause for r in results if r.outcome == 'lost' and not r.ending), 10)}"
    yield f"Ended in the opening fight: {sum(result.opening for result in results)}"
    for name in _COUNTS if won else ():
        figures = [getattr(result, name) for result in won]
        yield f"Won runs, {name}: {median(figures):g} ({min(figures)} to {max(figures)})"
    if lengths := [result.rounds / result.fights for result in won if result.fights]:
        yield f"Won runs, rounds a fight: {median(lengths):.1f} ({min(lengths):.1f} to {max(lengths):.1f})"
    unused = [title(stat) for stat in MAIN_OF if not any(stat in result.used for result in results)]
    yield (
        f"Specialisations used: {len(MAIN_OF) - len(unused)} of {len(MAIN_OF)}."
        + f" Never: {', '.join(unused)}." * bool(unused)
    )
