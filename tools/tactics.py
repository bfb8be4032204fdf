"""Measures whether thought pays: each policy plays the typical party against generated floors.

python -m tools.tactics --seeds 1000 1010
"""

import argparse
import gc
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import product
from pathlib import Path
from statistics import median
from typing import NamedTuple

from rich.console import Console
from rich.table import Table

from wildlands import ai
from wildlands.ai.policies import POLICIES
from wildlands.arena import generated, workers
from wildlands.arena.stage import Stage
from wildlands.content.kinds.generated.delves import common_kinds
from wildlands.content.kinds.scenario import Policy
from wildlands.content.loading.documents import Document
from wildlands.game import data
from wildlands.game.referee import verdict
from wildlands.sim import acts, commands, events
from wildlands.sim.components import Actor, Awareness, Entity
from wildlands.sim.systems import rounds
from wildlands.sim.world import World
from wildlands.worldgen.generate import Place, generate

LEVELS = (3, 8, 13)
_DOING_NOTHING = (commands.EndTurn, commands.Watch, commands.TakeStance)
_HOSTILE = (events.Attacked, events.Sprayed, events.Threw, events.AttackedTile, events.UsedAbility)


class Result(NamedTuple):
    """What came of one fight."""

    place: Place
    policy: Policy
    garrison: str
    won: bool
    timed_out: bool
    rounds_fought: int  # in which anyone attacked
    enemy_attacked: bool
    alert_turns: int
    idle_turns: int  # of those, the ones that did nothing but change stance or watch


@dataclass
class Notes:
    """What is counted while a fight goes on. A turn is known by its round and its actor."""

    rounds_fought: set[int] = field(default_factory=set)
    enemy_attacked: bool = False
    alert_turns: set[tuple[int, Entity]] = field(default_factory=set)
    busy_turns: set[tuple[int, Entity]] = field(default_factory=set)


def stages(places: Iterable[Place], mods: Sequence[Path] = ()) -> Iterator[tuple[Place, str, Stage]]:
    """Yields the first floor of each place as `wildlands generate` writes it, with the id of its garrison."""
    loader = data.loader(mods)
    content = loader.content()
    gc.freeze()  # Looking through all the data for garbage would take a third of the time.
    for place in places:
        floor = generate(content, place)
        text = generated.scenario_text(content, floor, place.level, seed=place.seed)
        yield place, floor.garrison, Stage(content, loader.another_scenario(Document(place.generator, text)), [])


def _is_party(world: World, actor: Entity) -> bool:
    return world.get(actor, Actor).side == generated.PARTY


def play_command(world: World, policy: Policy, notes: Notes) -> None:
    """Carries out the next command of whoever's turn it is, and notes what it shows."""
    actor = rounds.current(world)
    now = world.clock.round
    command, act = ai.next_act(world, policy)
    if actor and not _is_party(world, actor):
        if world.get(actor, Awareness).alertness == "alert":
            notes.alert_turns.add((now, actor))
        if not isinstance(command, _DOING_NOTHING):
            notes.busy_turns.add((now, actor))
    for event in acts.perform(world, command, act):
        if isinstance(event, _HOSTILE):
            notes.rounds_fought.add(now)
            if not _is_party(world, event.actor):
                notes.enemy_attacked = True
                notes.busy_turns.add((now, event.actor))  # A held shot that is fired was not wasted.


def play(place: Place, garrison: str, stage: Stage, policy: Policy) -> Result:
    """Fights one floor to its end."""
    world = stage.world(place.seed, policy)
    notes = Notes()
    while (result := verdict(world, stage.staging.scenario.rounds)) is None:
        play_command(world, policy, notes)
    return Result(
        place,
        policy,
        garrison,
        won=result.winner == generated.PARTY,
        timed_out=result.winner is None,
        rounds_fought=len(notes.rounds_fought),
        enemy_attacked=notes.enemy_attacked,
        alert_turns=len(notes.alert_turns),
        idle_turns=len(notes.alert_turns - notes.busy_turns),
    )


def play_all(policies: Sequence[Policy], mods: Sequence[Path], places: Iterable[Place]) -> list[Result]:
    """Fights each place once with each policy."""
    return [play(*staged, policy) for staged in stages(places, mods) for policy in policies]


def share(count: int, total: int) -> str:
    """A percentage for a table."""
    return f"{count / total:.0%}" if total else "-"


def _row(results: list[Result], policies: Sequence[Policy]) -> list[str]:
    fights = Counter(result.policy for result in results)
    wins = Counter(result.policy for result in results if result.won)
    best = [result for result in results if result.policy == "ai"] or results
    return [
        str(len(best)),
        *(share(wins[policy], fights[policy]) for policy in policies),
        share(sum(result.timed_out for result in best), len(best)),
        f"{median(result.rounds_fought for result in best):g}",
        share(sum(result.enemy_attacked for result in best), len(best)),
        share(sum(result.idle_turns for result in best), sum(result.alert_turns for result in best)),
    ]


def report(results: list[Result], policies: Sequence[Policy]) -> Table:
    """The wins of each policy, pooled by level, by kind and by garrison. The last four columns are of the `ai`."""
    table = Table("", "fights", *policies, "time-outs", "rounds", "enemy attacks", "idle turns", box=None)
    pools: dict[str, list[Result]] = {"all": results}
    for label in ("level {0.place.level}", "{0.place.generator}", "{0.garrison} {0.place.level}"):
        for result in sorted(results, key=label.format):
            pools.setdefault(label.format(result), []).append(result)
    for name, pool in pools.items():
        table.add_row(name, *_row(pool, policies))
    return table


def main() -> None:
    """Prints the table."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", nargs=2, type=int, default=(0, 2), metavar=("FIRST", "END"))
    parser.add_argument("--levels", nargs="+", type=int, default=LEVELS)
    parser.add_argument("--kinds", nargs="+", help="default: every kind of place")
    parser.add_argument("--policies", nargs="+", choices=POLICIES, default=POLICIES)
    parser.add_argument("--data", nargs="+", type=Path, default=())
    parser.add_argument("--jobs", type=int, default=1)
    options = parser.parse_args()
    kinds = options.kinds or [generator.id for generator in common_kinds(data.content(options.data))]
    # The level is part of the seed, so that the levels are not fought on the same ground.
    places = [
        Place(kind, 100 * seed + level, level=level)
        for seed, kind, level in product(range(*options.seeds), kinds, options.levels)
    ]
    shares = [places[job :: options.jobs] for job in range(options.jobs)]
    parts = workers.in_order(partial(play_all, options.policies, options.data), shares, options.jobs)
    Console(width=120).print(report([result for part in parts for result in part], options.policies))


if __name__ == "__main__":
    main()
