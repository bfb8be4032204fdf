"""Writes the catalogue of results: `make catalogue`.

The catalogue says how every shipped scenario goes on a few seeds, and how one whole run by the bot goes.
A test compares it with today's code, so no change can alter a fight or a campaign unnoticed.
"""

import sys
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path

from wildlands.arena.batch import Batch, fights
from wildlands.game import data
from wildlands.game.game import Game
from wildlands.game.log.lines import Line
from wildlands.lab.bot import batch

SEEDS = 3  # for each scenario
BOT_SEED = 0
FIGHTS_FILE = "fights.txt"
CAMPAIGN_FILE = "campaign.txt"


def _fingerprint(lines: Iterable[str]) -> str:
    """Stands for a log that is too long to keep. It changes if any roll or any word does."""
    text = "\n".join(lines)
    return f"{zlib.crc32(text.encode()):08x}"


def scenario_lines(scenario: str) -> Iterator[str]:
    """One line for each fight of a scenario. `wildlands sim SCENARIO --log --fight N` tells fight N in full."""
    orders = Batch(scenario, (), seed=0, runs=SEEDS, tell=True)
    for number, fight in enumerate(fights(orders.open(), orders), 1):
        result = f"{fight.winner} wins" if fight.winner else "a draw"
        yield (
            f"{scenario}, fight {number}: {result} in round {fight.rounds}; "
            f"{fight.hits} of {fight.attacks} attacks hit; {len(fight.falls)} fell; log {_fingerprint(fight.log)}"
        )


class _Diary:
    """Listens to a game's log, and makes one line of it for each stay in a place."""

    def __init__(self, game: Game) -> None:
        self.lines: list[str] = []
        self._game = game
        self._heading = self._where()
        self._log: list[str] = []

    def _where(self) -> str:
        assert self._game.journey
        return f"day {self._game.journey.campaign.day}, {self._game.world.setting.name}"

    def hear(self, line: Line) -> None:
        if self._where() != self._heading:
            self.close_entry()
        self._log.append(f"{line.text} {line.detail}")

    def close_entry(self) -> None:
        run = self._game.journey
        assert run
        self.lines.append(
            f"{self._heading}: {run.campaign.party.xp} XP, {run.carried('tin')} tin, party of {len(run.party)}; "
            f"log {_fingerprint(self._log)}"
        )
        self._heading = self._where()
        self._log = []


def campaign_lines() -> list[str]:
    """One run by the bot, place by place. `wildlands bot --seed 0 --runs 1` plays the same run."""
    player = batch.begin(data.content(), batch.Orders(), BOT_SEED)
    game = player.seat.game
    diary = _Diary(game)
    game.listeners.append(diary.hear)
    result = batch.finish(player)
    diary.close_entry()
    return [
        *diary.lines,
        f"The {result.background} {result.outcome} on day {result.days}, at level {result.level}: "
        f"{result.ending or result.cause}. {result.fights} fights, {result.kills} kills, {result.quests} quests.",
    ]


def write(folder: Path) -> None:
    """Renews both files of the catalogue."""
    all_fights = [line for scenario in sorted(data.content().scenarios) for line in scenario_lines(scenario)]
    for name, lines in ((FIGHTS_FILE, all_fights), (CAMPAIGN_FILE, campaign_lines())):
        (folder / name).write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    write(Path(sys.argv[1]))
