"""Starting a run."""

import secrets
from datetime import UTC, datetime

from wildlands.campaign.journey import Journey
from wildlands.campaign.modes import Mode
from wildlands.campaign.start import Start
from wildlands.campaign.story import openings
from wildlands.campaign.story.head_start import HeadStart
from wildlands.content.catalog import Content
from wildlands.content.kinds.people import Background
from wildlands.content.kinds.places import Opening
from wildlands.content.kinds.sides import Names
from wildlands.content.kinds.tuning import CampaignTuning
from wildlands.content.problems import InputError
from wildlands.core.dice import Dice
from wildlands.game.game import Game
from wildlands.game.saves import recording
from wildlands.game.saves.folder import MAX_NAME
from wildlands.game.saves.recording import RunOrigin


def fresh_seed() -> int:
    """Returns an unpredictable seed that is short enough to read out and type in."""
    return secrets.randbelow(10**9)


def daily_seed() -> int:
    """Returns today's date as a seed. It is the date at Greenwich, so that the whole world has the same."""
    return int(datetime.now(UTC).strftime("%Y%m%d"))


def default_name(content: Content, seed: int) -> str:
    """Returns a name for a hero, which is always the same for one seed."""
    dice = Dice(seed, "name")
    names = dice.pick(list(content[Names].values()))
    return dice.pick(names.given)[:MAX_NAME]


def overworld_id(content: Content) -> str:
    """Returns the id to start `at` for a run that begins on the road."""
    return content.tuning(CampaignTuning).region


def draw_opening(content: Content, seed: int, background: str | None) -> str | None:
    """Returns the id of the opening that a seed gives a background, if the data has any for it."""
    opening = openings.draw(content, seed, _background(content, background).id)
    return opening.id if opening else None


def _background(content: Content, typed: str | None) -> Background:
    return content.find(Background, typed or next(iter(content[Background])))


def find_opening(content: Content, typed: str) -> Opening:
    """Returns the opening that a user has named. Raises `InputError`."""
    opening = content.find(Opening, typed)
    if opening not in openings.playable(content):
        raise InputError(f"The opening '{opening.id}' is near a town that is not on the overworld.")
    return opening


def new_run(
    content: Content,
    seed: int,
    background: str | None,
    name: str,
    at: str | None = None,
    mode: Mode = "normal",
    kit: str | None = None,
    opening: str | None = None,
) -> Game:
    """Starts a run, as `begin` does. With no background, the hero has the first in the data."""
    return begin(content, RunOrigin(seed, name, background, at, mode, kit, opening=opening))


def begin(content: Content, origin: RunOrigin) -> Game:
    """Starts a run and its recording. One origin always gives the same run. Raises `InputError`."""
    background = _background(content, origin.background)
    kit = content.find(Background, origin.kit) if origin.kit else None
    head_start = HeadStart.of(content, origin.stages, origin.level, origin.gear)
    place = origin.at or head_start.place(content)
    opening = find_opening(content, origin.opening) if origin.opening else None
    start = Start(origin.seed, origin.name, background, origin.mode, kit, place, head_start, opening)
    game = Game.begin(Journey.begin(content, start))
    game.recording = recording.start(content, origin)
    return game
