"""The `guns` command, which rates every gun against armour by range."""

from argparse import Namespace
from collections.abc import Iterable
from typing import Any

from wildlands.cli.files import CSV_ENCODING, STANDARD_OUTPUT, output_files, write
from wildlands.cli.output import format_table, print_json
from wildlands.content.catalog import Content
from wildlands.content.kinds.gear import Armor, Weapon
from wildlands.content.problems import InputError
from wildlands.game import data
from wildlands.lab import gunnery
from wildlands.lab.study import write_csv

_USUAL_ARMORS = ("combat_armor", "viceron_cuirass")
_NO_ARMOR = "none"


def run(options: Namespace) -> int:
    """Prints each gun's chance to fell a target, and names any gun that another beats in every way."""
    content = data.content(options.data)
    output_files(options, ["csv"])
    asked = [content.find(Weapon, id) for id in options.weapons]
    guns = _guns_to_rate(content, asked)
    armors = _armor_ids(content, options.armor)
    ranges = sorted(set(options.range or gunnery.RANGES))
    ratings = [gunnery.rate(content, gun, armors, ranges) for gun in guns]
    beaten = gunnery.outclassed(content, ratings)
    records = _as_records(ratings)
    if options.json:
        print_json({"table": records, "beaten": beaten})
    elif options.csv != STANDARD_OUTPUT:
        _print_table(ratings, beaten, {weapon.id for weapon in asked})
    if options.csv:
        write(options.csv, _as_csv(records), CSV_ENCODING)
    return 0


def _guns_to_rate(content: Content, asked: list[Weapon]) -> list[Weapon]:
    """Returns the guns that share a skill with one that was asked for, or all of them if none was."""
    guns = gunnery.guns(content)
    for weapon in asked:
        if weapon not in guns:
            raise InputError(f"'{weapon.id}' is not a gun that can be carried.")
    if asked:
        skills = {weapon.stat for weapon in asked}
        guns = [gun for gun in guns if gun.stat in skills]
    return sorted(guns, key=lambda gun: (gun.stat, gun.price))


def _armor_ids(content: Content, names: list[str] | None) -> list[str | None]:
    """Returns the armours to shoot at. None stands for a target who wears none."""
    if not names:
        names = [_NO_ARMOR, *(id for id in _USUAL_ARMORS if id in content[Armor])]
    return [None if name.casefold() == _NO_ARMOR else content.find(Armor, name).id for name in dict.fromkeys(names)]


def _as_records(ratings: list[gunnery.Rating]) -> list[dict[str, Any]]:
    records = []
    for gun, chances in ratings:
        for (armor, tiles), chance in chances.items():
            records.append(
                {"weapon": gun.id, "armor": armor or _NO_ARMOR, "range": tiles, "put_down": round(chance, 6)}
            )
    return records


def _as_csv(records: list[dict[str, Any]]) -> str:
    if not records:
        return write_csv([])
    return write_csv([records[0].keys(), *(record.values() for record in records)])


def _print_table(ratings: list[gunnery.Rating], beaten: dict[str, list[str]], asked: set[str]) -> None:
    print(f"The chance in 100 that a level {gunnery.LEVEL} shooter fells a crouched target in one turn,")
    print("by armour and by tiles apart.\n")
    print(_ratings_table(ratings, beaten, asked), end="\n\n")
    for gun_id, better_guns in beaten.items():
        print(f"! {gun_id} is beaten in every way by {', '.join(better_guns)}.")
    if not beaten:
        print("No gun is beaten in every way by another.")


def _ratings_table(ratings: list[gunnery.Rating], beaten: dict[str, list[str]], asked: set[str]) -> str:
    """Each armour has one column, which holds a figure for every range."""
    cases = list(ratings[0].chances) if ratings else []
    armors = list(dict.fromkeys(armor for armor, _ in cases))
    ranges = list(dict.fromkeys(tiles for _, tiles in cases))
    rows = [
        ["", "", "", *(f"| {armor or _NO_ARMOR}" for armor in armors)],
        ["gun", "skill", "price", *(_armor_cell(ranges) for _ in armors)],
    ]
    for gun, chances in ratings:
        label = gun.id
        if gun.id in asked:
            label += " <"
        if gun.id in beaten:
            label += " !"
        row = [label, gun.stat, f"{gun.price:g}"]
        for armor in armors:
            row.append(_armor_cell(round(100 * chances[armor, tiles]) for tiles in ranges))
        rows.append(row)
    armor_columns = range(3, 3 + len(armors))
    return format_table(rows, left_aligned=(0, 1, *armor_columns))


def _armor_cell(figures: Iterable[int]) -> str:
    return "|" + " ".join(f"{figure or '-':>3}" for figure in figures)
