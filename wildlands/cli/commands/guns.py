"""`guns`."""

from argparse import Namespace

from wildlands.cli.output import STANDARD, columns, output_files, print_json, write
from wildlands.content.kinds.gear import Armor, Weapon
from wildlands.content.problems import InputError
from wildlands.game import data
from wildlands.lab import gunnery
from wildlands.lab.study import write_csv

_USUAL_ARMORS = ("combat_armor", "viceron_cuirass")
_BARE = "none"


def run(options: Namespace) -> int:
    content = data.content(options.data)
    output_files(options, ["csv"])
    asked = [content.find(Weapon, id) for id in options.weapons]
    if odd := next((weapon for weapon in asked if weapon not in gunnery.guns(content)), None):
        raise InputError(f"'{odd.id}' is not a gun that can be carried.")
    named = options.armor or [_BARE, *(id for id in _USUAL_ARMORS if id in content[Armor])]
    armors = [None if id.casefold() == _BARE else content.find(Armor, id).id for id in dict.fromkeys(named)]
    ranges = sorted(set(options.range or gunnery.RANGES))
    rivals = [gun for gun in gunnery.guns(content) if not asked or gun.stat in {each.stat for each in asked}]
    ratings = [gunnery.rate(content, gun, armors, ranges) for gun in sorted(rivals, key=lambda g: (g.stat, g.price))]
    beaten = gunnery.outclassed(content, ratings)
    rows = [
        {"weapon": gun.id, "armor": armor or _BARE, "range": apart, "put_down": round(chance, 6)}
        for gun, chances in ratings
        for (armor, apart), chance in chances.items()
    ]
    if options.json:
        print_json({"table": rows, "beaten": beaten})
    elif options.csv != STANDARD:
        _print_table(ratings, beaten, {weapon.id for weapon in asked})
    if options.csv:
        write(options.csv, write_csv([rows[0].keys(), *(row.values() for row in rows)] if rows else []), "utf-8-sig")
    return 0


def _print_table(ratings: list[gunnery.Rating], beaten: dict[str, list[str]], marked: set[str]) -> None:
    print(f"The chance in 100 that a level {gunnery.LEVEL} shooter fells a crouched target in one turn,")
    print("by armour and by tiles apart.\n")
    keys = list(ratings[0].chances) if ratings else []
    bars = ["|" * (n == 0 or keys[n - 1][0] != armor) for n, (armor, _) in enumerate(keys)]
    rows = [
        ["gun", "skill", "price", *(f"{bar} {apart:2}".strip() for bar, (_, apart) in zip(bars, keys, strict=True))]
    ]
    for gun, chances in ratings:
        cells = (
            f"{bar} {round(100 * chance) or '-':>2}".strip() for bar, chance in zip(bars, chances.values(), strict=True)
        )
        rows.append(
            [gun.id + " <" * (gun.id in marked) + " !" * (gun.id in beaten), gun.stat, f"{gun.price:g}", *cells]
        )
    heading, *lines = columns(rows, left=2)
    names = ""
    for armor, at in zip(
        dict.fromkeys(armor for armor, _ in keys), (n for n, c in enumerate(heading) if c == "|"), strict=True
    ):
        names = f"{names[:at]:{at}}| {armor or _BARE}"
    print(names, heading, *lines, "", sep="\n")
    for id, betters in beaten.items():
        print(f"! {id} is beaten in every way by {', '.join(betters)}.")
    print("No gun is beaten in every way by another.\n" * (not beaten), end="")
