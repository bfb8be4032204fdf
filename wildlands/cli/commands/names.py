"""The `names` command, which shows how a faction names its people."""

from argparse import Namespace

from wildlands.campaign.places import naming
from wildlands.cli.output import print_json
from wildlands.content.kinds.sides import Faction
from wildlands.core.dice import Dice
from wildlands.game import data


def run(options: Namespace) -> int:
    """Prints the names that the seed draws, one a line."""
    content = data.content(options.data)
    faction = content.find(Faction, options.faction)
    dice = Dice(options.seed, "names", faction.id)
    names = [naming.draw(content, faction.id, dice) for _ in range(options.count)]
    if options.json:
        print_json(names)
    else:
        print(*names, sep="\n")
    return 0
