"""A study as one HTML page that needs no other file."""

import shlex
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import Any

import jinja2

from wildlands.arena.tally import Example
from wildlands.content.kinds.maps import Tile
from wildlands.content.locations import ASSETS
from wildlands.core.grid.points import Point
from wildlands.lab import study as studies
from wildlands.lab.study import Variant

_COLORS = ("#3b82c4", "#d9622b", "#3f9c5a", "#a05fc0", "#b59a1c", "#3aa6a6")  # told apart with any colour vision
_MOST_IN_DETAIL = 24  # variants; the rest appear only in the summary


def _command(variant: Variant, example: Example) -> str:
    """Returns the shell command that fights an example again and records it."""
    batch = variant.batch
    words = ["wildlands", "sim", batch.scenario, f"--seed={batch.seed}", f"--fight={example.number}"]
    words += [f"--data={mod}" for mod in batch.mods]
    words += [f"--set={setting}" for setting in batch.settings]
    if batch.rules:
        words.append(f"--rules={batch.rules}")
    words.append("--record=fight.json")
    return shlex.join(words)


def _shade(tile: Tile) -> str | None:
    """Returns the CSS class for a tile. Open ground is not drawn."""
    if tile.opaque and tile.solid:
        return "wall"
    if tile.cover:
        return f"cover{tile.cover}"
    if tile.slow or tile.solid:
        return "slow"
    return None


def _ground(variant: Variant) -> list[tuple[int, int, int, str]]:
    """Returns runs of like tiles as x, y, length and shade, so that a big map is not a quarter of a million shapes."""
    terrain = variant.stage.terrain
    runs = []
    for y in range(terrain.height):
        shades = [_shade(terrain.tile((x, y))) for x in range(terrain.width)]
        start = 0
        for shade, tiles in groupby(shades):
            length = len(list(tiles))
            if shade:
                runs.append((start, y, length, shade))
            start += length
    return runs


def _detail(variant: Variant) -> dict[str, Any]:
    """Returns what the template needs for one variant's section."""
    tally = variant.tally
    terrain = variant.stage.terrain
    by_tile = Counter[Point]()
    for (_, point), count in tally.falls.items():
        by_tile[point] += count
    worst = max(by_tile.values(), default=1)
    return {
        "label": variant.label,
        "tally": tally,
        "verdicts": variant.verdicts(),
        "lengths": [(rounds, tally.lengths[rounds]) for rounds in range(min(tally.lengths), max(tally.lengths) + 1)],
        "size": (terrain.width, terrain.height),
        "ground": _ground(variant),
        "starts": [(point, role.id, role.side, role.name) for point, role in variant.stage.cast.items()],
        "falls": [(side, point, count, (count / worst) ** 0.5) for (side, point), count in tally.falls.most_common()],
        "examples": [(why, each, _command(variant, each)) for why, each in sorted(tally.examples.items())],
    }


def as_html(study: Sequence[Variant]) -> str:
    """Returns the whole page for a study whose fights have been tallied."""
    environment = jinja2.Environment(
        autoescape=True, trim_blocks=True, lstrip_blocks=True, undefined=jinja2.StrictUndefined
    )
    environment.filters["percent"] = "{:.1%}".format
    template = environment.from_string((ASSETS / "report.html").read_text(encoding="utf-8"))
    first = study[0]
    fixed_count = len(first.batch.settings) - len(first.swept)  # The swept settings come last.
    return template.render(
        scenario=first.stage.staging.scenario,
        batch=first.batch,
        fixed=first.batch.settings[:fixed_count],
        study=study,
        colors={side: _COLORS[number % len(_COLORS)] for number, side in enumerate(studies.sides(study))},
        details=[_detail(variant) for variant in study[:_MOST_IN_DETAIL]],
    )
