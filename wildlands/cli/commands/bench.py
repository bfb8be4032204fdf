"""The `bench` command, which measures the game's speed."""

from argparse import Namespace

from wildlands.cli.output import print_json
from wildlands.lab.bench import measure


def run(options: Namespace) -> int:
    """Prints each figure as soon as it has been measured."""
    figures = measure(options.data, quick=options.quick)
    if options.json:
        print_json({figure.key: figure.value for figure in figures})
    else:
        for figure in figures:
            print(f"{figure.label:50} {figure.value:9.3f} {figure.unit}", flush=True)
    return 0
