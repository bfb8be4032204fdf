"""The `compare` command, which fights one scenario under every ruleset."""

import sys
from argparse import Namespace

from wildlands.arena import convert_scenario
from wildlands.arena.batch import Batch
from wildlands.arena.stage import Stage
from wildlands.arena.tally import Tally
from wildlands.cli.commands import sim
from wildlands.cli.output import format_table, print_json, warn
from wildlands.content.kinds.conversion import Profile
from wildlands.content.loading.inputs import unchanged
from wildlands.core.grammar import counted
from wildlands.lab import study as studies
from wildlands.lab.study import Variant
from wildlands.rulesets import installed


def run(options: Namespace) -> int:
    """Prints the results under each ruleset, and the profiles from which the actors were converted."""
    batch = Batch(options.scenario, options.data, options.seed, options.runs)
    with unchanged(options.data, options.scenario):
        stage = Stage.open(options.scenario, options.data)
        original = stage.staging.scenario
        own_rules_first = sorted(convert_scenario.rulesets(), key=lambda rules: rules != original.rules)
        study = [Variant.of(batch._replace(rules=rules), {}) for rules in own_rules_first]
    warn([*stage.warnings, *convert_scenario.event_warnings(original)])
    converted = study[0].stage.staging.scenario
    if len(converted.objective) < len(original.objective) or original.things:
        print("Not every ruleset can carry things, so loose gear, thefts and sabotage are left out.", file=sys.stderr)

    tallies = {}
    for variant, _ in studies.tally_up(study, sim.run_fights(study, options.jobs)):
        tallies[variant.stage.staging.scenario.rules] = variant.tally
    ruleset = installed()[original.rules]
    profiles = {letter: ruleset.profile(stage.content, role) for letter, role in stage.staging.actors.items()}

    if options.json:
        actors = {letter: profile._asdict() for letter, profile in profiles.items()}
        rulesets = {rules: studies.figures(tally) for rules, tally in tallies.items()}
        print_json({"actors": actors, "rulesets": rulesets})
    else:
        print(f"{original.name}: {counted(options.runs, 'fight')} under each ruleset\n")
        print(_results_table(stage, tallies), end="\n\n")
        print(_profiles_table(stage, profiles), end="\n\n")
        print("`wildlands show conversion` gives what these become under each.")
    return 0


def _results_table(stage: Stage, tallies: dict[str, Tally]) -> str:
    rows = [["", *stage.staging.sides, "draws", "rounds", "fallen", "dead", "attacks hit", "hits to fell"]]
    for rules, tally in tallies.items():
        fighters = tally.people
        win_rates = [f"{wins / tally.runs:.0%}" for wins in tally.wins.values()]
        rows.append(
            [
                rules,
                *win_rates,
                f"{tally.draws / tally.runs:.0%}",
                f"{tally.mean_rounds:.1f}",
                f"{tally.fallen / fighters:.0%}",
                f"{tally.dead / fighters:.0%}",
                f"{tally.hits / tally.attacks:.0%}" if tally.attacks else "-",
                f"{tally.hits / tally.fallen:.1f}" if tally.fallen else "-",
            ]
        )
    return format_table(rows)


def _profiles_table(stage: Stage, profiles: dict[str, Profile]) -> str:
    rows = [["", "converted from", "side", *Profile._fields]]
    for letter, role in stage.staging.actors.items():
        rows.append([letter, role.name, role.side, *map(str, profiles[letter])])
    return format_table(rows, left_aligned=range(3))
