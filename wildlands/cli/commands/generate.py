"""The `generate` command, which writes a floor of a generated place as a scenario."""

from argparse import Namespace

from wildlands.arena.generated import scenario_text
from wildlands.cli.files import STANDARD_OUTPUT, output_files, write
from wildlands.cli.output import print_json
from wildlands.content.kinds.generated.garrisons import Garrison
from wildlands.content.kinds.generated.generator import Generator
from wildlands.content.kinds.tuning import GrowthTuning
from wildlands.content.problems import InputError, printable
from wildlands.core.grammar import counted
from wildlands.game import data
from wildlands.worldgen.generate import Place, generate


def run(options: Namespace) -> int:
    """Writes the scenario, and says what is in it."""
    output_files(options, ["out"])
    content = data.content(options.data)
    generator = content.find(Generator, options.generator)
    cap = content.tuning(GrowthTuning).level_cap
    if options.level > cap:
        raise InputError(f"The highest level is {cap}.")
    garrison = content.find(Garrison, options.garrison).id if options.garrison else None
    place = Place(generator.id, options.seed, level=options.level, garrison=garrison)
    floor = generate(content, place, options.floor, night=options.night)
    header = "".join(printable(f"# It needs --data {mod}") + "\n" for mod in options.data)
    write(options.out, header + scenario_text(content, floor, options.level, night=options.night, seed=options.seed))
    if options.json:
        print_json(
            {
                "generator": generator.id,
                "seed": options.seed,
                "level": options.level,
                "floor": floor.number,
                "floors": floor.count,
                "garrison": floor.garrison,
                "guards": [guard.template for guard in floor.guards],
                "pieces": floor.pieces,
                "out": str(options.out),
            }
        )
    elif options.out != STANDARD_OUTPUT:
        guards = counted(len(floor.guards), "guard")
        print(printable(f"Wrote floor {floor.number} of {floor.count}, with {guards}, to {options.out}."))
    return 0
