"""Starting a run."""

import secrets
from datetime import UTC, datetime

from wildlands.campaign.journey import Journey, Start
from wildlands.campaign.state import Mode
from wildlands.campaign.story.head_start import HeadStart
from wildlands.content.catalog import Content
from wildlands.content.kinds.people import Background
from wildlands.content.kinds.sides import Names
from wildlands.content.kinds.tuning import CampaignTuning
from wildlands.core.dice import Dice
from wildlands.game.game import Game
from wildlands.game.saves import recording
from wildlands.game.saves.folder import MAX_NAME
from wildlands.game.saves.recording import RunOrigin


def fresh_seed() -> int:
    return secrets.randbelow(10**9)


def daily_seed() -> int:
    """The date at Greenwich, so that the whole world has the same."""
    return int(datetime.now(UTC).strftime("%Y%m%d"))


def default_name(content: Content, seed: int) -> str:
    return (dice := Dice(seed, "name")).pick(dice.pick(list(content[Names].values())).given)[:MAX_NAME]


def overworld_id(content: Content) -> str:
    return content.tuning(CampaignTuning).region


def new_run(
    content: Content,
    seed: int,
    background: str | None,
    name: str,
    at: str | None = None,
    mode: Mode = "normal",
    kit: str | None = None,
) -> Game:
    """With no background, the first in the data."""
    return begin(content, RunOrigin(seed, name, background, at, mode, kit))


def begin(content: Content, origin: RunOrigin) -> Game:
    chosen = content.find(Background, origin.background or next(iter(content[Background])))
    kit = content.find(Background, origin.kit) if origin.kit else None
    ahead = HeadStart.of(content, origin.stages, origin.level, origin.gear)
    at = origin.at or ahead.place(content)
    game = Game.begin(Journey.begin(content, Start(origin.seed, origin.name, chosen, origin.mode, kit, at, ahead)))
    game.recording = recording.start(content, origin)
    return game
