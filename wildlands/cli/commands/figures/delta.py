"""The `odds delta` command: one pairing of weapon and defences, or a table of them."""

from argparse import Namespace
from itertools import groupby
from typing import TypeVar

from wildlands.cli.commands.figures.odds import report
from wildlands.cli.output import format_table, print_json
from wildlands.content.catalog import Content
from wildlands.content.fields import Definition
from wildlands.content.problems import InputError
from wildlands.game import data
from wildlands.rulesets.delta import tables
from wildlands.rulesets.delta.definitions import DeltaArmor, DeltaWeapon, Shield
from wildlands.rulesets.delta.dice import hit_odds
from wildlands.rulesets.delta.tables import Cell, Terms

D = TypeVar("D", bound=Definition)


def run(options: Namespace) -> int:
    """Prints one pairing in full if weapon, armour and shield are all named, and otherwise a table."""
    content = data.content(options.data)
    terms = Terms(health=options.hp, volleys=options.volleys, dual=options.dual)
    usual_weapons, usual_armors, usual_shields = tables.axes(content, dual=options.dual)
    weapons = _named_or_usual(content, DeltaWeapon, options.weapon, usual_weapons)
    armors = _named_or_usual(content, DeltaArmor, options.armor, usual_armors)
    shields = _named_or_usual(content, Shield, options.shield, usual_shields)
    for weapon in weapons:
        if options.dual and weapon.grip != "one-handed":
            raise InputError(f"--dual needs a one-handed weapon, and the {weapon.name} is {weapon.grip}.")
    if None not in (options.weapon, options.armor, options.shield):
        return _report_pairing(options, weapons[0], armors[0], shields[0], terms)

    bonuses = tables.BONUSES if options.bonus is None else [options.bonus]
    cells = list(tables.table(weapons, armors, shields, bonuses, terms))
    if options.json:
        print_json({"table": [cell._asdict() for cell in cells]})
    else:
        _print_table(cells, [f"{bonus:+}" for bonus in bonuses], terms)
    return 0


def _named_or_usual(content: Content, kind: type[D], id: str | None, usual: list[D]) -> list[D]:
    return usual if id is None else [content.find(kind, id)]


def _report_pairing(options: Namespace, weapon: DeltaWeapon, armor: DeltaArmor, shield: Shield, terms: Terms) -> int:
    cell = tables.cell(weapon, armor, shield, options.bonus or 0, terms)
    never = None if options.json else "never, for it may not get through the shield"
    hits = hit_odds(tables.volley(weapon, armor, cell.bonus, terms))
    return report(options, {"mean_hits": cell.mean_hits, "turns": cell.turns or never, "hits": hits})


def _print_table(cells: list[Cell], bonuses: list[str], terms: Terms) -> None:
    rows = [["weapon", "armour", "shield", *bonuses]]
    for names, row in groupby(cells, key=lambda cell: (cell.weapon, cell.armor, cell.shield)):
        turns = ["never" if cell.turns is None else f"{cell.turns:.2f}" for cell in row]
        rows.append([*names, *turns])
    caption = f"Expected turns to take {terms.health} health through a full shield, by bonus"
    if terms.volleys > 1:
        caption += f", with {terms.volleys} times the hits"
    print(f"{caption}.\n")
    print(format_table(rows, left_aligned=range(3)))
