"""Plays a generated floor carelessly, with the explore key itself, and says what put a stop to it.

python -m tools.exploring leak_camp stockade --seeds 20
"""

import argparse
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Literal

from wildlands.campaign.generated import delves
from wildlands.campaign.places import fixtures
from wildlands.campaign.run import Run
from wildlands.campaign.state import DAY, HOUR, GeneratedPlace
from wildlands.campaign.travel import arrival
from wildlands.content.catalog import Content
from wildlands.content.kinds.generated.generator import Generator
from wildlands.content.kinds.places import Site
from wildlands.core.grid.points import Point, distance, neighbours
from wildlands.core.grid.ways import direction_of
from wildlands.game import data, runs
from wildlands.game.game import Game
from wildlands.game.saves.folder import SaveFolder
from wildlands.game.view.field import View
from wildlands.sim.commands import EndTurn, Step
from wildlands.sim.components import Awareness, DoorBar
from wildlands.sim.systems import rounds
from wildlands.ui.app import App
from wildlands.ui.presenters.presenter import MemoryPresenter
from wildlands.ui.screens.field.moving import auto_travel, exploring
from wildlands.ui.screens.session import Session
from wildlands.ui.settings import Settings

Ending = Literal["noticed", "saw a guard", "shut out", "went nowhere", "unchallenged"]

_STEALTHIEST = "infiltrator"
_LEVEL = 4  # of a place that is no site
_MOST_PRESSES = 300
_MOST_STEPS = 600


def enter(content: Content, id: str, seed: int, *, night: bool) -> Game:
    """Starts a run on the last floor of a site, or in a place of one floor if the id is a generator's."""
    site = content[Site].get(id)
    game = runs.new_run(content, seed, _STEALTHIEST, "Walker", at=runs.overworld_id(content))
    game.recording = None
    run = game.journey
    assert run
    run.campaign.seconds = DAY + (1 if night else 12) * HOUR
    if site and site.generated:
        arrival.arrive(run, place_id=id, floor=site.generated.floors)
    else:
        garrisons = sorted(delves.foes_for(content, content[Generator][id], _LEVEL))
        place = GeneratedPlace(id, id, _LEVEL, 1, garrisons[seed % len(garrisons)])
        run.campaign.places.generated[run.campaign.place_id] = place
        arrival.arrive(run)
    rounds.start(run.world)
    game.witness(run.drain(), moved=True)
    game.settle()
    return game


def explore(game: Game) -> Ending:
    """Presses the explore key again and again, and goes to the objective as soon as it is on the chart."""
    with tempfile.TemporaryDirectory() as folder:
        settings = Settings(confirm=False, animation=False)
        session = Session(App(game.world.content, SaveFolder(Path(folder)), MemoryPresenter(), settings=settings), game)
        for _ in range(_MOST_PRESSES):
            if ending := _ending(game):
                return ending
            if session.view.enemies:
                return "saw a guard"
            if not _press(session):
                return _ending(game) or "shut out"
    return "went nowhere"


def _press(session: Session) -> bool:
    """Returns False once there is nowhere left to go."""
    assert session.game.journey
    notes = session.game.journey.campaign.floor_notes
    assert notes
    session.notice = ""
    view = session.view
    way = view.tactics.way_beside(notes.objective) if view.tile(notes.objective) else []
    if way and not view.tactics.is_barred(way):
        auto_travel.walk_to(session, notes.objective)
    else:
        exploring.explore(session)
    session.skip()
    return not session.notice.startswith("You have seen all")


def walk_in(game: Game) -> Ending:
    """Walks upright to the objective by the shortest way, with every lock open, and pays no heed to any guard."""
    if ending := _ending(game):
        return ending
    run = game.journey
    assert run
    notes = run.campaign.floor_notes
    assert notes
    for lock in fixtures.locks(run):
        fixtures.open_up(run, lock)
    for _ in range(_MOST_STEPS):
        if ending := _ending(game):
            return ending
        here = run.world.where(run.hero)
        guards = [run.world.where(enemy) for enemy in run.world.enemies_of(run.hero)]
        bars = [bar.point for _, bar in run.world.each(DoorBar)]
        # If a guard stands in the only way, the walk goes up to the guard.
        path = _way_in(run, notes.objective, guards + bars) or _way_in(run, notes.objective, bars)
        if not path:
            break
        step = Step(direction_of(here, path[0]))
        game.submit(EndTurn() if View(game).quote(step).refusal else step)
        game.settle()
    return "shut out"


def _way_in(run: Run, objective: Point, blocked: list[Point]) -> list[Point]:
    terrain = run.world.terrain
    walk = terrain.reach(run.world.where(run.hero), blocked=blocked)
    paths = [walk.path_to(point) for point in neighbours(objective) if terrain.holds(point)]
    return min(filter(None, paths), key=len, default=[])


def _ending(game: Game) -> Ending | None:
    run = game.journey
    assert run
    world = run.world
    notes = run.campaign.floor_notes
    is_known = any(run.hero in world.get(enemy, Awareness).contacts for enemy in world.enemies_of(run.hero))
    if is_known or run.campaign.conversation or game.outcome or notes is None:
        return "noticed"
    return "unchallenged" if distance(world.where(run.hero), notes.objective) <= 1 else None


def trial(content: Content, id: str, seed: int, *, night: bool) -> tuple[Ending, Ending]:
    """Returns how exploring ends, and then how it ends to walk on from there."""
    game = enter(content, id, seed, night=night)
    return explore(game), walk_in(game)


def guarded_places(content: Content) -> list[str]:
    """Returns the ids of the guarded sites, and of the kinds of place that need no story."""
    sites = [site.id for site in content[Site].values() if site.generated and site.generated.guarded]
    return [*sites, *(generator.id for generator in content[Generator].values() if not generator.story_only)]


def main() -> int:
    """Counts the endings for each place, and names the seeds on which nobody stood in the way, or exploring stuck."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("places", nargs="*", metavar="PLACE", help="a site or a generator; by default, all of them")
    parser.add_argument("--seeds", type=int, default=20, metavar="N")
    parser.add_argument("--first-seed", type=int, default=0, metavar="N")
    parser.add_argument("--data", type=Path, action="append", default=[], metavar="FOLDER", help="a mod")
    options = parser.parse_args()
    content = data.content(options.data)
    for id in set(options.places) - set(guarded_places(content)):
        parser.error(f"there is no guarded site or kind of place '{id}'")
    status = 0
    for id in options.places or guarded_places(content):
        endings: Counter[str] = Counter()
        for seed in range(options.first_seed, options.first_seed + options.seeds):
            for hour in ("day", "night"):
                explored, walked = trial(content, id, seed, night=hour == "night")
                endings[explored] += 1
                if walked == "unchallenged" or explored == "went nowhere":
                    print(f"{id}, seed {seed} by {hour}: exploring: {explored}; walking on: {walked}")
                    status = 1
        print(f"{id}: {', '.join(f'{ending} {count}' for ending, count in endings.most_common())}")
    return status


if __name__ == "__main__":
    sys.exit(main())
