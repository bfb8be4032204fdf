"""What the party comes upon as it walks a generated floor: small stories, hidden doors, and its objective."""

from wildlands.campaign.events import Told
from wildlands.campaign.generated import back_ways
from wildlands.campaign.party import experience
from wildlands.campaign.places import fixtures
from wildlands.campaign.run import Run
from wildlands.campaign.state import FloorNotes
from wildlands.content.kinds.generated.delves import DelveTuning
from wildlands.content.kinds.maps import Fixture
from wildlands.core.grid.points import Point, distance

_STORY_RANGE = 4  # tiles
_SECRET_RANGE = 2


def is_near_one(run: Run) -> bool:
    """Whether the hero is within reach of something that has yet to be come upon."""
    notes = run.campaign.floor_notes
    if notes is None:
        return False
    here = run.world.where(run.hero)
    if _is_at_the_objective(run, notes) or back_ways.source(run):
        return True
    return any(distance(here, point) <= _STORY_RANGE for point, _ in (*notes.stories, *notes.secrets))


def look_around(run: Run) -> None:
    """Tells the stories and shows the hidden doors that the hero is near. Nobody has an eye for them in a fight."""
    notes = run.campaign.floor_notes
    if notes is None:
        return
    if _is_at_the_objective(run, notes):
        _reach_the_objective(run, notes)
    if run.world.clock.fighting:
        return
    back_ways.notice(run)
    for point, story in list(notes.stories):
        if _is_seen(run, point, _STORY_RANGE):
            notes.stories.remove((point, story))
            run.emit(Told(story))
    for point, fixture_id in list(notes.secrets):
        if _is_seen(run, point, _SECRET_RANGE):
            _uncover(run, notes, point, fixture_id)


def _is_at_the_objective(run: Run, notes: FloorNotes) -> bool:
    """For the first time."""
    return not notes.reached and distance(run.world.where(run.hero), notes.objective) <= 1


def _reach_the_objective(run: Run, notes: FloorNotes) -> None:
    """Each floor of a delve is worth experience, whether it was fought through or crept through."""
    notes.reached = True
    place = run.campaign.generated
    if place and place.delve:
        tuning = run.content.tuning(DelveTuning)
        level = place.level + run.campaign.location.floor - 1
        experience.earn(run, tuning.floor_xp + tuning.level_xp * level, run.world.setting.name)


def _is_seen(run: Run, point: Point, within: int) -> bool:
    here = run.world.where(run.hero)
    return distance(here, point) <= within and run.world.terrain.sight.sees(here, point)


def _uncover(run: Run, notes: FloorNotes, point: Point, fixture_id: str) -> None:
    world = run.world
    notes.secrets.remove((point, fixture_id))
    fixture = run.content[Fixture][fixture_id]
    if fixture.tile is None or world.terrain.tile(point).passable:  # A blast has opened it already.
        return
    world.terrain = world.terrain.changed({point: fixture.tile})
    fixtures.place(world, fixture_id, point)
    run.emit(Told(f"You find a hidden way: {fixture.name}. {fixture.description}".strip()))
