"""The `map` command, which draws a whole place as text or as a picture."""

from argparse import Namespace
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice
from pathlib import Path

from tcod.console import Console

from wildlands.arena.stage import Stage
from wildlands.campaign.places import building
from wildlands.campaign.travel.overworld import overworld
from wildlands.cli.files import STANDARD_OUTPUT, output_files
from wildlands.cli.output import print_json
from wildlands.content.catalog import Content
from wildlands.content.kinds.generated.generator import Generator
from wildlands.content.kinds.generated.pieces import Piece
from wildlands.content.kinds.maps import Map
from wildlands.content.kinds.places import Land, Site, Town, hearts
from wildlands.content.problems import InputError, suggest
from wildlands.core.dice import Dice
from wildlands.game import data
from wildlands.ui.map import atlas
from wildlands.ui.presenters.font import save_picture
from wildlands.worldgen import sites, wilds
from wildlands.worldgen.blueprint import Blueprint, drawn, of_place
from wildlands.worldgen.generate import Place, generate, sample_of

_LARGEST_PICTURE = 4800  # pixels across; a bigger map gets a smaller font
_SMALLEST_FONT = 5
_LARGEST_FONT = 20
_EAST_AND_WEST = [(1, 0), (-1, 0)]


def run(options: Namespace) -> int:
    """Prints the place, or saves a picture of it."""
    if options.png == STANDARD_OUTPUT:
        raise InputError("--png needs a file.")
    output_files(options, ["png"], options.place)
    if options.png:
        _save(_draw(options, columns=2), options.png)  # Two columns make a tile square.
    if options.json:
        rows = atlas.as_text(_draw(options, columns=1)).split("\n")
        width = max(map(len, rows))
        print_json({"place": options.place, "rows": [row.ljust(width) for row in rows]})
    elif not options.png:
        print(atlas.as_text(_draw(options, columns=1)))
    return 0


def _save(console: Console, path: Path) -> None:
    # A cell is three fifths of the font's size across, and twice as tall as it is wide.
    longest_side = max(console.width, 2 * console.height)
    fitting_size = _LARGEST_PICTURE * 5 // (3 * longest_side)
    font_size = max(_SMALLEST_FONT, min(_LARGEST_FONT, fitting_size))
    try:
        save_picture(console, path, font_size)
    except OSError as error:
        raise InputError(f"Cannot write '{path}': {error.strerror}.") from None


def _draw(options: Namespace, columns: int) -> Console:
    content = data.content(options.data)
    name = options.place.casefold()
    overworld_id = overworld(content).region.id
    site = content[Site].get(name)
    if site and hearts.recipe(content, site) and not options.drawn:
        return _draw_generated(content, name, options, columns)
    blueprint = _find_blueprint(content, name, options.seed, options.day)
    is_drawn = blueprint is not None or name == overworld_id or name in content.scenarios
    if not is_drawn and (name in content[Generator] or name in content[Piece]):
        return _draw_generated(content, name, options, columns)
    for flag in ("floor", "level", "sheet"):
        if getattr(options, flag):
            raise InputError(f"--{flag} is only for a generator or a piece. {suggest(name, content[Generator])}")
    if name == overworld_id:
        return atlas.draw_overworld(content, columns)
    if blueprint is not None:
        return atlas.draw_place(content, blueprint, columns)
    if name in content.scenarios or name.endswith(".toml"):
        stage = Stage.open(options.place, options.data)
        return atlas.draw_place(stage.content, stage.blueprint, columns, stage.cast)
    known = {overworld_id, *content[Town], *content[Site], *content[Land], *content[Map], *content.scenarios}
    known.update(content[Generator], content[Piece])
    raise InputError(f"There is no place '{options.place}'. {suggest(name, known)}")


def _draw_generated(content: Content, name: str, options: Namespace, columns: int) -> Console:
    """Draws one seed, or a contact sheet of the seeds from that one on. A sheet passes over any that lack the floor."""
    number = options.floor or 1

    site = None if options.drawn else content[Site].get(name)

    def draw(seed: int) -> Console:
        if site and site.generated:
            place = sites.place_of(site, site.generated, seed)
            place = replace(place, level=options.level or place.level)
            return atlas.draw_floor(content, sites.generate_site(content, site, site.generated, place, number), columns)
        if name not in content[Generator]:
            return atlas.draw_floor(content, sample_of(content, content[Piece][name], seed), columns)
        floor = generate(content, Place(name, seed, level=options.level or 1), number)
        return atlas.draw_floor(content, floor, columns)

    if not options.sheet:
        return draw(options.seed)
    seeds: Iterator[int] = count(options.seed)
    if name in content[Generator] and number <= content[Generator][name].floors[1]:
        seeds = (seed for seed in seeds if Place(name, seed).floor_count(content) >= number)
    return atlas.contact_sheet({f"seed {seed}": draw(seed) for seed in islice(seeds, options.sheet)})


def _find_blueprint(content: Content, name: str, seed: int, day: int) -> Blueprint | None:
    """Returns the plan of the town, site, drawn map or land with this id, if there is one."""
    place = content[Town].get(name) or content[Site].get(name)
    if place:
        return of_place(content, place, seed, day)
    if name in content[Map]:
        return drawn(content, content[Map][name])
    if name not in content[Land]:
        return None
    try:
        return building.wilds_blueprint(content, seed, overworld(content).find(name))
    except InputError:  # The land is not on the overworld yet.
        return wilds.grow(content, content[Land][name], Dice(seed, "land"), _EAST_AND_WEST)
