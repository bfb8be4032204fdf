"""Walks generated sites on many seeds, and says what a player could not reach or would get for nothing.

python -m tools.sites leak_camp --seeds 20
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from wildlands.campaign.generated import finds, stairs
from wildlands.campaign.places import fixtures
from wildlands.campaign.run import Run
from wildlands.campaign.travel import arrival
from wildlands.content.catalog import Content
from wildlands.content.checks import plot
from wildlands.content.kinds.maps import Fixture
from wildlands.content.kinds.people import Template
from wildlands.content.kinds.places import Site, hearts
from wildlands.content.kinds.places.sites import Generated, covers
from wildlands.content.problems import InputError
from wildlands.core.grid.points import Mask, Point, neighbours
from wildlands.game import data, runs
from wildlands.sim.components import Actor, AiMemory, Awareness, PlacedFixture
from wildlands.worldgen import sites
from wildlands.worldgen.floor import Floor
from wildlands.worldgen.generators.shapes import swollen
from wildlands.worldgen.steps import walking
from wildlands.worldgen.steps.watching import watched


def faults(content: Content, site: Site, seed: int) -> Iterator[str]:
    """Yields what is wrong with a site on one seed."""
    recipe = hearts.recipe(content, site)
    if recipe is None:
        yield "it is not generated, or its heart does not hold its objective"
        return
    place = sites.place_of(site, recipe, seed)
    try:
        floors = [sites.generate_site(content, site, recipe, place, n) for n in range(1, recipe.floors + 1)]
    except InputError as error:
        yield str(error).replace(f" from seed {seed}", "")
        return
    yield from _out_of_reach(content, site, recipe, floors)
    if recipe.guarded:
        yield from _unchallenged(content, site, seed)


def _out_of_reach(content: Content, site: Site, recipe: Generated, floors: list[Floor]) -> Iterator[str]:
    reached: Counter[str] = Counter()
    for floor in floors:
        beside = swollen(_ground_reached(content, site, recipe, floor))
        plan = floor.blueprint
        marks = [*plan.people.items(), *plan.fixtures.items(), *plan.caches.items()]
        marks += [(point, name) for name, point in floor.anchors.items()]
        reached.update(id for (x, y), id in marks if beside[y, x])
    wanted: Counter[str] = Counter()
    for mark in hearts.marks(content, site):
        is_kept = covers(recipe.heart, mark.at) or hearts.spot_of(content, site, recipe, mark) != "nowhere"
        if is_kept and hearts.matters(content, mark):
            wanted[mark.id] += 1
    for id in wanted - reached:
        yield f"'{id}' cannot be walked to"
    for id, spot in recipe.outside.items():
        if spot == "nowhere" and not reached[id] and _is_needed(content, id):
            yield f"'{id}' is left out, but the story needs it"


def _ground_reached(content: Content, site: Site, recipe: Generated, floor: Floor) -> Mask:
    """From the arrival, and from wherever a `go` leads, with every lock open."""
    terrain = walking.thrown_open(content, floor)
    shift = sites.heart_shift(floor, recipe)
    starts = [floor.blueprint.arrival]
    for effects in plot.all_effects(content):
        where = effects.arrive if effects.go == site.id else None
        if isinstance(where, str) and where in floor.anchors:
            starts.append(floor.anchors[where])
        elif isinstance(where, tuple) and shift and covers(recipe.heart, where):
            starts.append((where[0] + shift[0], where[1] + shift[1]))
    ground = walking.reached(terrain, starts[0])
    for start in starts[1:]:
        ground |= walking.reached(terrain, start)
    return ground


def _is_needed(content: Content, id: str) -> bool:
    person = content[Template].get(id)
    fixture = content[Fixture].get(id)
    return bool((person and person.proper) or (fixture and fixture.holds))


def _unchallenged(content: Content, site: Site, seed: int) -> Iterator[str]:
    """Goes through the floors of a real run. On each, a waking enemy at a post must see the last step to the goal."""
    game = runs.new_run(content, seed, None, "Walker", at=site.near)
    run = game.journey
    assert run
    arrival.go(run, site.id, None)
    while notes := run.campaign.floor_notes:
        yield from _quarrels(run)
        finds.look_around(run)
        for lock in [entity for entity, _ in run.world.each(PlacedFixture) if entity in fixtures.locks(run)]:
            fixtures.open_up(run, lock)
        has_enemies_now = run.world.enemies_of(run.hero)
        if not has_enemies_now and not notes.expected:
            yield "its garrison is not hostile to the party"
        elif has_enemies_now and not notes.expected and not _is_watched(run, notes.objective):
            yield "its objective can be reached unseen"
        if notes.stairs_on is None:
            return
        stairs.take(run, stairs.on_this_floor(run)[0])


def _quarrels(run: Run) -> Iterator[str]:
    world = run.world
    sides = sorted({actor.side for entity, actor in world.each(Actor) if entity not in run.party} - {run.tuning.side})
    for side in sides:
        for other in sides:
            if side < other and other in world.setting.enemies.get(side, ()):
                yield f"note: its {side} and its {other} fight each other"


def _is_watched(run: Run, objective: Point) -> bool:
    world = run.world
    walk = world.terrain.walk_from(world.setting.entrance)
    steps = [point for point in (objective, *neighbours(objective)) if world.terrain.is_open(point)]
    unseen = {point for point in steps if walk.cost(point) is not None}
    for enemy in world.enemies_of(run.hero):
        if world.get(enemy, Awareness).alertness != "asleep" and len(world.get(enemy, AiMemory).patrol) == 1:
            view = watched(run.content, world.terrain, world.where(enemy), world.get(enemy, Actor).facing)
            unseen = {(x, y) for x, y in unseen if not view[y, x] and (x, y) != world.where(enemy)}
    return not unseen


def main() -> int:
    """Reports each fault of each site once, with the seeds that have it. A note is no failure."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sites", nargs="*", metavar="SITE", help="by default, every generated site")
    parser.add_argument("--seeds", type=int, default=20, metavar="N")
    parser.add_argument("--data", type=Path, action="append", default=[], metavar="FOLDER", help="a mod")
    options = parser.parse_args()
    content = data.content(options.data)
    for id in set(options.sites) - content[Site].keys():
        parser.error(f"there is no site '{id}'")
    status = 0
    for id in options.sites or [site.id for site in content[Site].values() if site.generated]:
        seeds_by_fault: dict[str, list[int]] = {}
        for seed in range(options.seeds):
            for fault in dict.fromkeys(faults(content, content[Site][id], seed)):
                seeds_by_fault.setdefault(fault, []).append(seed)
        if not seeds_by_fault:
            print(f"{id}: sound on {options.seeds} seeds")
        for fault, seeds in seeds_by_fault.items():
            print(f"{id}: {fault} (seeds {', '.join(map(str, seeds))})")
            if not fault.startswith("note:"):
                status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
