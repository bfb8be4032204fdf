"""Entering places; and the autosave and the memory of a whole run."""

import tempfile
import time
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from statistics import median

from wildlands.campaign.orders import Enter
from wildlands.campaign.travel import arrival
from wildlands.campaign.travel.overworld import overworld
from wildlands.content.kinds.places import Site, Town
from wildlands.game import data, runs
from wildlands.game.saves.folder import SaveFolder
from wildlands.game.view import knowledge
from wildlands.game.view.field import View
from wildlands.lab.bench.figures import SEED, Figure, afresh, megabytes, seconds
from wildlands.lab.bot import batch
from wildlands.sim.systems import rounds


def measure(mods: Sequence[Path], *, quick: bool) -> Iterator[Figure]:
    yield _entering(mods, 3 if quick else None)
    yield from () if quick else afresh(partial(_whole_run, tuple(mods)))


def _whole_run(mods: tuple[Path, ...]) -> list[Figure]:
    """A Wanderer cannot die, so the run goes to an ending."""
    orders = batch.Orders(mods, ending="accord", mode="wanderer")
    player = batch.begin(data.content(mods), orders, SEED, recorded=True)
    result = batch.finish(player)
    with tempfile.TemporaryDirectory() as folder:
        saving = median(seconds(partial(SaveFolder(Path(folder)).write, player.seat.game)) for _ in range(9))
    figures = [
        Figure("autosave_ms", f"Autosave on day {result.days}, after {result.fights} fights", 1000 * saving, "ms")
    ]
    peak = megabytes("VmHWM")
    return figures + ([Figure("memory_mb", "Memory at its peak in that run", peak, "MB")] if peak else [])


def _entering(mods: Sequence[Path], most: int | None) -> Figure:
    """From the order to the first view, for each town, site and kind of land: new, and then as it was left."""
    content, slowest = data.content(mods), 0.0
    lands = {land.id for row in overworld(content).lands for land in row if land.minutes}
    for place in [*content[Town], *content[Site], *sorted(lands)][:most]:
        game = runs.new_run(content, SEED, None, "Bench", runs.overworld_id(content))
        run = game.journey
        assert run
        for _ in range(2):
            began = time.perf_counter()
            if place in lands:
                run.campaign.location.cell = run.region.find(place)
                game.submit(Enter())
            else:
                arrival.go(run, place, None)
                rounds.start(run.world)
                knowledge.remember(run.world)
            View(game).status(run.hero)
            slowest = max(slowest, time.perf_counter() - began)
            run.campaign.conversation = None
            arrival.leave_for_the_road(run)
            rounds.start(run.world)
    return Figure("enter_ms", "Entering a place, the slowest", 1000 * slowest, "ms")
