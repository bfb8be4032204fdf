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
from wildlands.content.kinds.scenario import Policy
from wildlands.content.kinds.story import Quest
from wildlands.core import stats
from wildlands.core.dice import Dice
from wildlands.game import data, runs
from wildlands.game.view.field import View
from wildlands.lab.bot.player import Player
from wildlands.lab.bot.seat import Over, Seat, Stuck

_ATTACKS_TO_COUNT = 5  # for a weapon to count as used
_STATS_TO_GROW = 6  # for a background that has no playbook

Outcome = Literal["won", "lost", "stuck", "crashed"]


class Orders(NamedTuple):
    """How the bot is to play every run of a batch."""

    mods: tuple[Path, ...] = ()
    background: str | None = None  # by default, each in turn
    ending: str | None = None  # by default, it chooses
    spare: bool = False  # whether it must harm nobody
    mode: Literal["wanderer", "normal", "unforgiving"] = "normal"
    policy: Policy = "ai"  # how it fights
    opening: str | None = None  # by default, the seed draws it


class Result(NamedTuple):
    """How one run ended. Its fields are the keys of the JSON output."""

    seed: int
    background: str
    start: str | None  # the id of its opening
    outcome: Outcome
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
    done: list[str]  # the ids of those quests
    towns: int
    money: int
    used: list[str]
    perks: list[str]  # the hero's, in the order gained
    abilities: list[str]
    weapons: list[str]  # the ids of those that the hero made a habit of attacking with
    seconds: float


def playbook_for(content: Content, background: Background, seed: int) -> Playbook:
    """Picks one of a background's playbooks. A background that has none grows whatever it is best at."""
    written = [playbook for playbook in content[Playbook].values() if playbook.background == background.id]
    if written:
        return Dice(seed, "playbook").pick(written)
    levels = stats.expand(content[Template][background.template].stats)
    best = sorted(levels, key=lambda stat: -levels[stat])[:_STATS_TO_GROW]
    return Playbook.model_construct(id=background.id, background=background.id, grows=tuple(best))


def begin(content: Content, orders: Orders, seed: int, *, recorded: bool = False) -> Player:
    """Starts a run, and returns the bot that is ready to play it."""
    if orders.background:
        background = content.find(Background, orders.background)
    else:
        backgrounds = list(content[Background].values())
        background = backgrounds[seed % len(backgrounds)]
    playbook = playbook_for(content, background, seed)
    name = runs.default_name(content, seed)
    opening = orders.opening or runs.draw_opening(content, seed, background.id)
    game = runs.new_run(content, seed, background.id, name, mode=orders.mode, kit=playbook.kit, opening=opening)
    if not recorded:
        game.recording = None  # The seed alone will bring the run back.
    return Player(Seat(game, playbook, spare=orders.spare, policy=orders.policy), orders.ending)


def finish(player: Player) -> Result:
    """Plays a run to its end. If the bot gets stuck or the game crashes, the result says so."""
    started = time.perf_counter()
    outcome, cause = _play_out(player)
    return _result(player, outcome, cause, seconds=time.perf_counter() - started)


def _play_out(player: Player) -> tuple[Outcome, str]:
    try:
        player.play()
    except Over:
        ending = player.seat.game.outcome
        assert ending
        if ending.won:
            return "won", ""
        return "lost", ending.reason or ending.title
    except Stuck as reason:
        return "stuck", str(reason)
    except Exception:  # Whatever it is, the batch goes on, and the seed will bring it back.
        return "crashed", traceback.format_exc()


def _result(player: Player, outcome: Outcome, cause: str, seconds: float) -> Result:
    view = View(player.seat.game)
    run = view.campaign
    assert run
    story = view.story
    quests_done = [page for page in story.journal() if page.state == "done" and page.id in view.content[Quest]]
    return Result(
        seed=run.seed,
        background=run.background,
        start=run.opening,
        outcome=outcome,
        ending=run.ending,
        days=run.day,
        level=story.growth().level,
        cause=cause,
        place=view.place,
        opening=not player.left_the_opening,
        fights=run.record.fights,
        rounds=run.record.rounds,
        kills=run.record.kills,
        quests=len(quests_done),
        done=sorted(page.id for page in quests_done),
        towns=len(run.towns_seen),
        money=story.money,
        used=sorted(run.record.used),
        perks=list(story.growth().perks),
        abilities=sorted(run.record.abilities),
        weapons=sorted(id for id, attacks in run.record.weapons.items() if attacks >= _ATTACKS_TO_COUNT),
        seconds=round(seconds, 2),
    )


@cache
def _content(mods: tuple[Path, ...]) -> Content:
    return data.content(mods)


def _play(content: Content, orders: Orders, seed: int) -> Result:
    return finish(begin(content, orders, seed))


def play(orders: Orders, seed: int) -> Result:
    """Plays one whole run, in this process."""
    return _play(_content(orders.mods), orders, seed)


def play_all(orders: Orders, seeds: range, jobs: int = 1) -> Iterator[Result]:
    """Yields the result for each seed, in order. A run depends on its seed alone, and not on `jobs`."""
    return workers.in_order(partial(_play, _content(orders.mods), orders), seeds, min(jobs, len(seeds)))
