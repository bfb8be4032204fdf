"""Every screen, and the keys that lead to it: for the manual's pictures, and for tests of them all."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from wildlands.arena import origins
from wildlands.campaign.roadside import road_events
from wildlands.campaign.state import DAY
from wildlands.content.catalog import Content
from wildlands.content.kinds.roadside import RoadEvent
from wildlands.game import runs
from wildlands.game.game import Game
from wildlands.game.saves.folder import SaveFolder
from wildlands.game.saves.recording import FightOrigin, RunOrigin
from wildlands.sim import kit as kits
from wildlands.sim.components import Kit
from wildlands.sim.systems import dying, rounds
from wildlands.ui.app import App
from wildlands.ui.presenters.presenter import MemoryPresenter, Pointer
from wildlands.ui.screens.front.title import TitleScreen
from wildlands.ui.screens.play import PlayScreen


class Stop(NamedTuple):
    """How to reach one screen: where the game starts, and the keys to press from there."""

    start: str  # title, ambush, a place or a scenario
    keys: Sequence[str | Pointer] = ()
    ending: str | None = None  # that the run has just come to
    won: bool = False  # the opening fight has been played out
    arrange: Callable[[Game], None] | None = None  # brings about what no keys are sure to
    finds: tuple[tuple[str, int], ...] = ()  # gear that the hero has just come by, with the count of each


def _keys(words: str) -> list[str]:
    """Splits text into key presses. A word in <brackets> names one key, and any other is typed letter by letter."""
    keys = []
    for word in words.split():
        if word.startswith("<"):
            keys.append(word[1:-1])
        else:
            keys.extend(word)
    return keys


def _meet_a_road_event(game: Game) -> None:
    assert game.journey
    road_events.begin(game.journey, game.world.content[RoadEvent]["bridge_measurers"])
    game.witness(game.journey.drain())


def _make_them_surrender(game: Game) -> None:
    assert game.journey
    for enemy in game.world.enemies_of(game.journey.hero):
        dying.knock_out(game.world, enemy, "yielded")
    rounds.resume(game.world)
    game.witness(game.journey.process_events(game.journey.drain()))


def _let_the_war_come(game: Game) -> None:
    assert game.journey
    game.journey.move_clock(11 * DAY)
    game.witness(game.journey.process_events([]))


_GUNSHOP = "Gkwan <enter> 1"
STOPS = {
    "title": Stop("title"),
    "backgrounds": Stop("title", "n"),
    "kits": Stop("title", _keys("n <end> <enter>")),
    "naming": Stop("title", _keys("n <enter>")),
    "seed": Stop("title", "r12"),
    "missions": Stop("title", "m"),
    "skirmish": Stop("title", _keys("s <down>")),
    "settings": Stop("title", "="),
    "keys": Stop("title", _keys("= <end> <enter> att <enter>")),
    "field": Stop("ambush"),
    "ambush": Stop("ambush", "f"),
    "explain": Stop("ambush", _keys("f/ <pgdn>")),
    "plan": Stop("ambush", "vnnnl"),
    "good tile": Stop("ambush", _keys("V <tab>")),
    "look": Stop("ambush", "x"),
    "legend": Stop("ambush", "I"),
    "trails": Stop("m05_anvil", " "),
    "replay": Stop("ambush", " Y"),
    "cones": Stop("pump_house"),
    "overlay": Stop("ambush", "o"),
    "throw": Stop("ambush", _keys("t <enter>")),
    "quick bar": Stop("ambush", "0"),
    "watch": Stop("ambush", "W"),
    "run": Stop("ambush", "-"),
    "moves": Stop("striker_vs_grappler", "F"),
    "ploys": Stop("ambush", "T"),
    "actions": Stop("ambush", ["enter"]),
    "help": Stop("ambush", "?"),
    "manual": Stop("ambush", "?scover"),
    "inventory": Stop("ambush", "i"),
    "sheet": Stop("ambush", "c"),
    "perks": Stop("bleen", "cp"),
    "perk in full": Stop("bleen", "cpe"),
    "master perks": Stop("bleen", "cm"),
    "their sheet": Stop("ambush", "xc"),
    "log": Stop("ambush", "ff m"),
    "recap": Stop("squad_4v4", " " * 200),
    "squad": Stop("m16_door", "]"),
    "delay": Stop("m05_anvil", "D"),
    "orders": Stop("m16_door", _keys("O <right>")),
    "standing orders": Stop("m16_door", _keys("O <up> <enter>")),
    "threshold": Stop("m16_door", _keys("O <enter>")),
    "placing": Stop("m16_door", _keys("O <up> <enter> p l <enter> l")),
    "as one": Stop("m16_door", "OO"),
    "night": Stop("m15_pens"),
    "town": Stop("bleen", _keys("NGaziz <enter> <esc>")),
    "directory": Stop("bleen", "G"),
    "talk": Stop("bleen", _keys("Ginn <enter>")),
    "poker": Stop("bleen", _keys("Ginn <enter> 31")),
    "spoils": Stop("ambush", "K", won=True),
    "shop": Stop("bleen", _keys(f"{_GUNSHOP} <down>")),
    "smith": Stop("bleen", _keys(f"{_GUNSHOP} <tab> <tab>")),
    "smith's jobs": Stop("bleen", _keys(f"{_GUNSHOP} <tab> <tab> <enter> <down>")),
    "own jobs": Stop("bleen", _keys("i <enter> m")),
    "examine": Stop("bleen", _keys("i <enter> x")),
    "journal": Stop("bleen", "J"),
    "war": Stop("bleen", "Jw"),
    "rest": Stop("bleen", "R"),
    "party": Stop("bleen", "P"),
    "make": Stop("bleen", "M"),
    "spare rounds": Stop("bleen", "M", finds=(("762_ap", 80), ("45_fmj", 50))),
    "unique": Stop("bleen", _keys("i <down>"), finds=(("satay_stick", 1),)),
    "relic": Stop("bleen", _keys("i <end> <enter>"), finds=(("unknown_egg", 1),)),
    "road": Stop("oasis"),
    "oasis": Stop("oasis", ["t", *["down"] * 4]),
    "road event": Stop("oasis", arrange=_meet_a_road_event),
    "road event over": Stop("oasis", "3", arrange=_meet_a_road_event),
    "prisoners": Stop("ambush", _keys("T <enter>"), arrange=_make_them_surrender),
    "war country": Stop("oasis", arrange=_let_the_war_come),
    "vista": Stop("oasis", _keys("t <down> <enter> >")),
    "last picture": Stop("bleen", ending="accord"),
    "fire": Stop("cane_fire", _keys("t <enter> <enter>")),
    "rain": Stop("m06_ferry"),
    "other rules": Stop("delta_depot", "f"),
}


def _fight_it_out(game: Game) -> None:
    game.settle()
    while game.world.clock.fighting and not game.outcome:
        game.submit(game.advice())
        game.settle()


def visit(content: Content, stop: Stop, saves: Path, presenter: MemoryPresenter, **settings: object) -> App:
    """Plays up to a stop. The last frame is left in the presenter, and its markup in the app that is returned."""
    app = App(content, SaveFolder(saves), presenter, TitleScreen)
    for key, value in settings.items():
        app.change(key, value)
    if stop.start in content.scenarios:
        origin = FightOrigin(1, stop.start)
        stage = origins.stage_of(origin, mods=())
        app.open(PlayScreen(app, origins.begin(origin, stage)))
    elif stop.start == "title":
        app.open(TitleScreen(app, seed=1))
    else:
        at = None if stop.start == "ambush" else stop.start
        level = 3 if at else 1
        game = runs.begin(content, RunOrigin(seed=1, name="Siti", background="sniper", at=at, level=level))
        if game.journey:
            kits.stock(content, game.world.get(game.journey.hero, Kit), dict(stop.finds))
        if stop.won:
            _fight_it_out(game)
        if stop.arrange:
            stop.arrange(game)
        if stop.ending and game.journey:
            game.journey.campaign.ending = stop.ending
        app.open(PlayScreen(app, game))
    presenter.keys = iter(stop.keys)
    app.run()
    return app
