"""Many runs, on one core or several, and what came of each."""

import time
import traceback
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path
from typing import Literal, NamedTuple

from wildlands.arena import workers
from wildlands.content.catalog import Content
from wildlands.content.kinds.people import Background, Playbook, Template
from wildlands.content.kinds.story import Quest
from wildlands.core import stats
from wildlands.core.dice import Dice
from wildlands.game import data, runs
from wildlands.game.game import Game
from wildlands.game.view.field import View
from wildlands.lab.bot.player import Player
from wildlands.lab.bot.seat import Over, Seat, Stuck


class Orders(NamedTuple):
    mods: tuple[Path, ...] = ()
    background: str | None = None  # by default, each in turn
    ending: str | None = None  # by default, it chooses
    spare: bool = False
    mode: Literal["wanderer", "normal", "unforgiving"] = "normal"


class Result(NamedTuple):
    seed: int
    background: str
    outcome: Literal["won", "lost", "stuck", "crashed"]
    ending: str | None
    days: int
    level: int
    cause: str  # of a loss, or what went wrong
    place: str
    opening: bool  # it ended in the first fight
    fights: int
    rounds: int
    kills: int
    quests: int
    towns: int
    money: int
    used: list[str]
    seconds: float


def playbook_for(content: Content, background: Background, seed: int) -> Playbook:
    """A background with none of its own grows whatever it is best at."""
    if written := [book for book in content[Playbook].values() if book.background == background.id]:
        return Dice(seed, "playbook").pick(written)
    levels = stats.expand(content[Template][background.template].stats)
    best = sorted(levels, key=lambda stat: -levels[stat])[:6]
    return Playbook.model_construct(id=background.id, background=background.id, grows=tuple(best))


def begin(content: Content, orders: Orders, seed: int, *, recorded: bool = False) -> Player:
    everyone = list(content[Background].values())
    background = content.find(Background, orders.background) if orders.background else everyone[seed % len(everyone)]
    playbook = playbook_for(content, background, seed)
    game = runs.new_run(content, seed, background.id, runs.default_name(content, seed), None, orders.mode, playbook.kit)
    game.recording = game.recording if recorded else None  # the seed is its recording
    return Player(Seat(game, playbook, spare=orders.spare), orders.ending)


def finish(player: Player) -> Result:
    started, game = time.perf_counter(), player.seat.game
    try:
        player.play()
    except Over:
        assert game.outcome
        verdict = (
            "won" if game.outcome.won else "lost",
            "" if game.outcome.won else game.outcome.reason or game.outcome.title,
        )
    except Stuck as reason:
        verdict = "stuck", str(reason)
    except Exception:  # whatever it is, the batch goes on, and the seed will bring it back
        verdict = "crashed", traceback.format_exc()
    return _result(game, *verdict, not player.left_the_opening, time.perf_counter() - started)


def _result(game: Game, outcome: str, cause: str, opening: bool, seconds: float) -> Result:
    view = View(game)
    run, story = view.campaign, view.story
    assert run and outcome in ("won", "lost", "stuck", "crashed")
    done = sum(page.state == "done" and page.id in view.content[Quest] for page in story.journal())
    return Result(
        run.seed,
        run.background,
        outcome,  # type: ignore[arg-type]
        run.ending,
        run.day,
        story.growth().level,
        cause,
        view.place,
        opening,
        run.record.fights,
        run.record.rounds,
        run.record.kills,
        done,
        len(run.towns_seen),
        story.money,
        sorted(run.record.used),
        round(seconds, 2),
    )


@cache
def _content(mods: tuple[Path, ...]) -> Content:
    return data.content(mods)


def _play(content: Content, orders: Orders, seed: int) -> Result:
    return finish(begin(content, orders, seed))


def play(orders: Orders, seed: int) -> Result:
    """One run, in this process."""
    return _play(_content(orders.mods), orders, seed)


def play_all(orders: Orders, seeds: range, jobs: int = 1) -> Iterator[Result]:
    """In order. A run depends on its seed alone."""
    return workers.in_order(partial(_play, _content(orders.mods), orders), seeds, min(jobs, len(seeds)))
