"""Entering places; and the autosave and the memory of a whole run."""

import tempfile
import time
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from wildlands.campaign.orders import Enter
from wildlands.campaign.state import GeneratedPlace
from wildlands.campaign.travel import arrival
from wildlands.campaign.travel.overworld import overworld
from wildlands.content.catalog import Content
from wildlands.content.kinds.generated.delves import has_floors
from wildlands.content.kinds.generated.generator import Generator
from wildlands.content.kinds.places import Site, Town
from wildlands.game import data, runs
from wildlands.game.saves.folder import SaveFolder
from wildlands.game.view import knowledge
from wildlands.game.view.field import View
from wildlands.lab.bench.figures import SEED, Figure, afresh, median_ms, megabytes
from wildlands.lab.bot import batch
from wildlands.sim.systems import rounds

_SEEDS_OF_A_KIND = 5
_LEVEL = 6


def measure(mods: Sequence[Path], *, quick: bool) -> Iterator[Figure]:
    """Yields the time to enter a place and, unless `quick`, the cost of a whole run in saving time and memory."""
    yield _entering(mods, most_places=3 if quick else None)
    yield _entering_floors(mods, most_kinds=1 if quick else None)
    if not quick:
        yield from afresh(partial(_whole_run, tuple(mods)))


def _whole_run(mods: tuple[Path, ...]) -> list[Figure]:
    # A Wanderer cannot die, and so reaches an ending.
    orders = batch.Orders(mods, ending="accord", mode="wanderer", opening="ambush")
    player = batch.begin(data.content(mods), orders, SEED, recorded=True)
    result = batch.finish(player)
    with tempfile.TemporaryDirectory() as folder:
        saving = median_ms(partial(SaveFolder(Path(folder)).write, player.seat.game), samples=9)
    figures = [Figure("autosave_ms", f"Autosave on day {result.days}, after {result.fights} fights", saving, "ms")]
    peak = megabytes("VmHWM")
    if peak:
        figures.append(Figure("memory_mb", "Memory at its peak in that run", peak, "MB"))
    return figures


def _entering(mods: Sequence[Path], most_places: int | None) -> Figure:
    """Times each town, site and kind of land from the order to the first view: new, and then as it was left."""
    content = data.content(mods)
    lands = {land.id for row in overworld(content).lands for land in row if land.minutes}
    places = [*content[Town], *content[Site], *sorted(lands)]
    slowest = 0.0
    for place in places[:most_places]:
        game = runs.new_run(content, SEED, background=None, name="Bench", at=runs.overworld_id(content))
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


def _entering_floors(mods: Sequence[Path], most_kinds: int | None) -> Figure:
    """Times generated floors from the order to the first view, each on several seeds.

    They are the first two of each kind of place, and all those of each generated site.
    """
    content = data.content(mods)
    kinds = [generator for generator in content[Generator].values() if not generator.story_only]
    sites = [site for site in content[Site].values() if site.generated]
    places: list[Generator | Site] = [*kinds[:most_kinds], *sites[:most_kinds]]
    slowest = 0.0
    for place in places:
        for seed in range(SEED, SEED + _SEEDS_OF_A_KIND):
            slowest = max(slowest, *_floor_seconds(content, place, seed))
    return Figure("enter_floor_ms", "Entering a generated floor, the slowest", 1000 * slowest, "ms")


def _floor_seconds(content: Content, place: Generator | Site, seed: int) -> list[float]:
    game = runs.new_run(content, seed, background=None, name="Bench", at=runs.overworld_id(content))
    run = game.journey
    assert run
    if isinstance(place, Site):
        assert place.generated
        site_id, count = place.id, place.generated.floors
    else:
        site_id = None
        count = 2 if has_floors(content, place) else 1
        run.campaign.places.generated[run.campaign.place_id] = GeneratedPlace(place.name, place.id, _LEVEL, count)
    times = []
    for floor in range(1, count + 1):
        began = time.perf_counter()
        if floor > 1:
            arrival.leave_for_the_road(run)
        arrival.arrive(run, place_id=site_id, floor=floor)
        rounds.start(run.world)
        knowledge.remember(run.world)
        View(game).status(run.hero)
        times.append(time.perf_counter() - began)
    return times
