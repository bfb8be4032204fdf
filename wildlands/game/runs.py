"""Starting a run."""

import secrets
from datetime import UTC, datetime

from wildlands.campaign.head_start import HeadStart
from wildlands.campaign.journey import Journey, Start
from wildlands.campaign.state import Mode
from wildlands.content.catalog import Content
from wildlands.content.people import Background
from wildlands.content.sides import Names
from wildlands.content.tuning import CampaignTuning
from wildlands.game import recording
from wildlands.game.game import Game
from wildlands.game.recording import RunOrigin
from wildlands.game.saves import MAX_NAME
from wildlands.rules.dice import Dice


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
