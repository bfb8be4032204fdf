"""`map`."""

from argparse import Namespace

from tcod.console import Console

from wildlands.arena.stage import Stage
from wildlands.campaign.places import building
from wildlands.campaign.travel.overworld import overworld
from wildlands.cli.output import STANDARD, output_files, print_json
from wildlands.content.kinds.maps import Map
from wildlands.content.kinds.places import Land, Site, Town
from wildlands.content.problems import InputError, suggest
from wildlands.core.dice import Dice
from wildlands.game import data
from wildlands.ui.map import atlas
from wildlands.ui.presenters.font import save_picture
from wildlands.worldgen import wilds
from wildlands.worldgen.blueprint import drawn, of_place

_LARGEST_PICTURE = 4800  # pixels across; a bigger map gets a smaller font


def run(options: Namespace) -> int:
    if options.png == STANDARD:
        raise InputError("--png needs a file.")
    output_files(options, ["png"], options.place)
    console = _draw(options, columns=2 if options.png else 1)
    if options.png:
        size = max(5, min(20, _LARGEST_PICTURE * 5 // (3 * max(console.width, 2 * console.height))))
        try:
            save_picture(console, options.png, size)
        except OSError as error:
            raise InputError(f"Cannot write '{options.png}': {error.strerror}.") from None
    if options.json:
        rows = atlas.as_text(_draw(options, columns=1)).split("\n")
        print_json({"place": options.place, "rows": [row.ljust(max(map(len, rows))) for row in rows]})
    elif not options.png:
        print(atlas.as_text(console))
    return 0


def _draw(options: Namespace, columns: int) -> Console:
    content, name = data.content(options.data), options.place.casefold()
    region = overworld(content)
    if name == region.region.id:
        return atlas.draw_overworld(content, columns)
    if (place := content[Town].get(name) or content[Site].get(name)) or name in content[Map]:
        plan = of_place(content, place, options.seed, options.day) if place else drawn(content, content[Map][name])
    elif name in content[Land]:
        try:
            plan = building.blueprint(content, options.seed, region.find(name))
        except InputError:  # a land that is not on the overworld yet
            plan = wilds.grow(content, content[Land][name], Dice(options.seed, "land"), [(1, 0), (-1, 0)])
    elif name in content.scenarios or name.endswith(".toml"):
        stage = Stage.open(options.place, options.data)
        return atlas.draw_place(stage.content, stage.blueprint, columns, stage.cast)
    else:
        known = [region.region.id, *content[Town], *content[Site], *content[Land], *content[Map], *content.scenarios]
        raise InputError(f"There is no place '{options.place}'. {suggest(name, set(known))}")
    return atlas.draw_place(content, plan, columns)
