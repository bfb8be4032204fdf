"""A study as one HTML page that needs no other file."""

import shlex
from collections import Counter
from collections.abc import Sequence
from typing import Any

import jinja2

from wildlands.arena.tally import Example
from wildlands.content.locations import ASSETS
from wildlands.core.grid.points import Point
from wildlands.lab import study as studies
from wildlands.lab.study import Variant

_COLORS = ("#3b82c4", "#d9622b", "#3f9c5a", "#a05fc0", "#b59a1c", "#3aa6a6")  # told apart with any colour vision
_MOST_IN_DETAIL = 24


def _command(variant: Variant, example: Example) -> str:
    batch = variant.batch
    words = ["wildlands", "sim", batch.scenario, f"--seed={batch.seed}", f"--fight={example.number}"]
    words += [*(f"--data={mod}" for mod in batch.mods), *(f"--set={setting}" for setting in batch.settings)]
    return shlex.join([*words, *[f"--rules={batch.rules}"] * bool(batch.rules), "--record=fight.json"])


def _ground(variant: Variant) -> list[tuple[int, int, int, str]]:
    """Runs of like tiles, as x, y, length and shade, so that a big map is not a quarter of a million shapes."""
    terrain, runs = variant.stage.terrain, list[tuple[int, int, int, str]]()
    for y in range(terrain.height):
        for x in range(terrain.width):
            tile = terrain.tile((x, y))
            shade = (
                "wall"
                if tile.opaque and tile.solid
                else f"cover{tile.cover}"
                if tile.cover
                else "slow" * bool(tile.slow or tile.solid)
            )
            if runs and (runs[-1][0] + runs[-1][2], runs[-1][1], runs[-1][3]) == (x, y, shade):
                runs[-1] = runs[-1][0], y, runs[-1][2] + 1, shade
            elif shade:
                runs.append((x, y, 1, shade))
    return runs


def _detail(variant: Variant) -> dict[str, Any]:
    tally, terrain = variant.tally, variant.stage.terrain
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
    environment = jinja2.Environment(
        autoescape=True, trim_blocks=True, lstrip_blocks=True, undefined=jinja2.StrictUndefined
    )
    environment.filters["percent"] = "{:.1%}".format
    template = environment.from_string((ASSETS / "report.html").read_text(encoding="utf-8"))
    return template.render(
        scenario=study[0].stage.staging.scenario,
        batch=study[0].batch,
        fixed=study[0].batch.settings[: len(study[0].batch.settings) - len(study[0].swept)],
        study=study,
        colors={side: _COLORS[number % len(_COLORS)] for number, side in enumerate(studies.sides(study))},
        details=list(map(_detail, study[:_MOST_IN_DETAIL])),
    )
