"""`odds delta`: one pairing, or a table of them."""

from argparse import Namespace
from itertools import groupby
from typing import TypeVar

from wildlands.cli.commands.odds import report
from wildlands.cli.output import columns, print_json
from wildlands.content.fields import Definition
from wildlands.content.problems import InputError
from wildlands.game import data
from wildlands.rulesets.delta import tables
from wildlands.rulesets.delta.definitions import DeltaArmor, DeltaWeapon, Shield
from wildlands.rulesets.delta.dice import hit_odds
from wildlands.rulesets.delta.tables import Cell, Terms

D = TypeVar("D", bound=Definition)


def run(options: Namespace) -> int:
    content, terms = data.content(options.data), Terms(options.hp, options.volleys, options.dual)

    def named(kind: type[D], id: str | None, usual: list[D]) -> list[D]:
        return usual if id is None else [content.find(kind, id)]

    weapons, armors, shields = tables.axes(content, dual=options.dual)
    weapons, armors = named(DeltaWeapon, options.weapon, weapons), named(DeltaArmor, options.armor, armors)
    shields = named(Shield, options.shield, shields)
    if options.dual and (big := next((weapon for weapon in weapons if weapon.grip != "one-handed"), None)):
        raise InputError(f"--dual needs a one-handed weapon, and the {big.name} is {big.grip}.")
    if None not in (options.weapon, options.armor, options.shield):
        cell = tables.cell(weapons[0], armors[0], shields[0], options.bonus or 0, terms)
        never = None if options.json else "never, for it may not get through the shield"
        hits = hit_odds(tables.volley(weapons[0], armors[0], cell.bonus, terms))
        return report(options, {"mean_hits": cell.mean_hits, "turns": cell.turns or never, "hits": hits})
    bonuses = tables.BONUSES if options.bonus is None else [options.bonus]
    cells = list(tables.table(weapons, armors, shields, bonuses, terms))
    if options.json:
        print_json({"table": [cell._asdict() for cell in cells]})
    else:
        _print_table(cells, [f"{bonus:+}" for bonus in bonuses], terms)
    return 0


def _print_table(cells: list[Cell], bonuses: list[str], terms: Terms) -> None:
    rows = [["weapon", "armour", "shield", *bonuses]]
    for names, row in groupby(cells, key=lambda cell: (cell.weapon, cell.armor, cell.shield)):
        rows.append([*names, *("never" if cell.turns is None else f"{cell.turns:.2f}" for cell in row)])
    multiplied = f", with {terms.volleys} times the hits" * (terms.volleys > 1)
    print(f"Expected turns to take {terms.health} health through a full shield, by bonus{multiplied}.\n")
    print(*columns(rows, left=3), sep="\n")
