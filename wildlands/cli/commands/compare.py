"""`compare`."""

import sys
from argparse import Namespace
from collections.abc import Iterator

from wildlands.arena import convert_scenario
from wildlands.arena.batch import Batch
from wildlands.arena.stage import Stage
from wildlands.arena.tally import Tally
from wildlands.cli.commands import sim
from wildlands.cli.output import columns, print_json, warn
from wildlands.content.kinds.conversion import Profile
from wildlands.content.loading.inputs import unchanged
from wildlands.core.grammar import counted
from wildlands.lab import study as studies
from wildlands.lab.study import Variant
from wildlands.rulesets import installed


def run(options: Namespace) -> int:
    batch = Batch(options.scenario, options.data, options.seed, options.runs)
    with unchanged(options.data, options.scenario):
        stage = Stage.open(options.scenario, options.data)
        own = stage.staging.scenario
        own_first = sorted(convert_scenario.rulesets(), key=lambda id: id != own.rules)
        study = [Variant.of(batch._replace(rules=id), {}) for id in own_first]
    warn(stage.warnings)
    if len(study[0].stage.staging.scenario.objective) < len(own.objective) or own.things:
        print("Not every ruleset can carry things, so loose gear, thefts and sabotage are left out.", file=sys.stderr)
    tallies = {
        v.stage.staging.scenario.rules: v.tally for v, _ in studies.tally_up(study, sim.fought(study, options.jobs))
    }
    profiles = {id: installed()[own.rules].profile(stage.content, role) for id, role in stage.staging.actors.items()}
    if options.json:
        actors = {id: profile._asdict() for id, profile in profiles.items()}
        print_json({"actors": actors, "rulesets": {rules: studies.figures(tally) for rules, tally in tallies.items()}})
        return 0
    print(f"{own.name}: {counted(options.runs, 'fight')} under each ruleset\n")
    print(*columns(list(_results(stage, tallies))), "", sep="\n")
    people = ([id, role.name, role.side, *map(str, profiles[id])] for id, role in stage.staging.actors.items())
    print(*columns([["", "converted from", "side", *Profile._fields], *people], left=3), sep="\n")
    print("\n`wildlands show conversion` gives what these become under each.")
    return 0


def _results(stage: Stage, tallies: dict[str, Tally]) -> Iterator[list[str]]:
    yield ["", *stage.staging.sides, "draws", "rounds", "fallen", "dead", "attacks hit", "hits to fell"]
    for rules, tally in tallies.items():
        present = tally.runs * len(stage.cast)
        yield [
            rules,
            *(f"{count / tally.runs:.0%}" for count in (*tally.wins.values(), tally.draws)),
            f"{tally.mean_rounds:.1f}",
            *(f"{count / present:.0%}" for count in (tally.fallen, tally.dead)),
            f"{tally.hits / tally.attacks:.0%}" if tally.attacks else "-",
            f"{tally.hits / tally.fallen:.1f}" if tally.fallen else "-",
        ]
