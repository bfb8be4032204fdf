"""Every command and flag."""

from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from pathlib import Path
from typing import Any

from wildlands import __version__
from wildlands.core.body import PARTS
from wildlands.core.check import MAX_MASTERY, MAX_NEED, MAX_POOL

_MODES = ("wanderer", "normal", "unforgiving")
_SET = "change any field, like weapon.slab.damage=1 or actor.A.stats.rifles=6; repeatable"
_RULES = "convert the scenario to this ruleset"
_SCENARIO = "a scenario file, or the id of a shipped one"


def whole(low: int, high: int, what: str = "it") -> Callable[[str], int]:
    def parse(text: str) -> int:
        try:
            number = int(text)
        except ValueError:
            raise ArgumentTypeError(f"{text!r} is not a whole number") from None
        if not low <= number <= high:
            raise ArgumentTypeError(f"{number} is past the limit: {what} must be from {low} to {high}")
        return number

    return parse


_seed = whole(-(2**63), 2**63 - 1, "a seed")


def _command(group: Any, name: str, run: str, summary: str, *, json: bool = True) -> ArgumentParser:
    parser: ArgumentParser = group.add_parser(name, help=summary, description=summary)
    parser.set_defaults(run=run)
    parser.add_argument(
        "--data", metavar="DIR", type=Path, action="append", default=[], help="a mod folder or file; repeatable"
    )
    if json:
        parser.add_argument("--json", action="store_true", help="print one JSON value and nothing else")
    return parser


def build_parser() -> ArgumentParser:
    parser = ArgumentParser("wildlands", description="A tactical roguelike. With no command, opens the title screen.")
    parser.add_argument("--version", action="version", version=f"wildlands {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    _add_play(commands)
    _add_sim(commands)
    _add_bot(commands)
    _add_odds(commands)
    _add_data(commands)
    bench = _command(commands, "bench", "bench:run", "measure how fast the game is on this machine")
    bench.add_argument("--quick", action="store_true", help="take fewer samples")
    return parser


def _add_play(commands: Any) -> None:
    play = _command(commands, "play", "play:run", "play the campaign, or a scenario", json=False)
    seeds = play.add_mutually_exclusive_group()
    seeds.add_argument("--seed", type=_seed, metavar="N", help="the same seed gives the same world")
    seeds.add_argument("--daily", action="store_true", help="today's seed, which is the same for everyone")
    play.add_argument("--background", metavar="ID", help="start a new run as this background")
    play.add_argument("--name", help="your character's name, which is also the save's")
    play.add_argument("--mode", choices=_MODES, default="normal", help="for a new run")
    play.add_argument("--at", metavar="PLACE", help="start at peace in this town or land, or on the overworld: oasis")
    play.add_argument("--load", metavar="NAME", help="go on with this character's run")
    play.add_argument("--previous", action="store_true", help="with --load: if it is spoiled, open the save before")
    play.add_argument("--scenario", help=_SCENARIO)
    play.add_argument("--rules", metavar="ID", help=_RULES)
    play.add_argument("--set", action="append", default=[], metavar="KEY=VALUE", help=_SET)
    play.add_argument("--stage", action="append", default=[], metavar="QUEST.STAGE", help="start there; repeatable")
    play.add_argument("--level", type=whole(1, 1000, "a level"), metavar="N", help="start at this level")
    play.add_argument("--kit", action="append", default=[], metavar="ID[=N],...", help="start with this gear too")
    play.add_argument("--without-mods", action="store_true", help="load a save although a mod of its is missing")
    edit = _command(commands, "edit", "edit:run", "draw a scenario's map, or a [map.ID]", json=False)
    edit.add_argument("file", metavar="FILE", type=Path, help="a new scenario is begun if there is no such file")
    edit.add_argument("--map", metavar="ID", help="which, if the file has several")
    replay = _command(commands, "replay", "replay:run", "step through a recording, or check it")
    replay.add_argument("file", metavar="FILE", type=Path)
    replay.add_argument("--verify", action="store_true", help="check that it still goes as it was recorded")
    replay.add_argument("--log", action="store_true", help="print what happened")
    for parser in (play, edit, replay):
        parser.add_argument("--ui", choices=("terminal", "window", *["text"] * (parser is play)), default="terminal")
        parser.add_argument("--theme", metavar="NAME", help="dusk, colorblind or contrast")
        parser.add_argument("--colors", choices=("auto", "true", "256", "16", "none"), help="that the terminal has")
        parser.add_argument("--ascii", action="store_true", help="draw with plain ASCII")
        parser.add_argument("--no-animation", action="store_true")
        parser.add_argument("--zoom", type=whole(6, 96), default=20, metavar="PIXELS", help="the window's font size")
    saves = _command(commands, "saves", "saves:run", "list the saves, loading each to verify it")
    for parser in (play, saves):
        parser.add_argument("--saves", type=Path, metavar="DIR", help="where saves are kept")


def _add_sim(commands: Any) -> None:
    sim = _command(commands, "sim", "sim:run", "fight a scenario with no display")
    compare = _command(commands, "compare", "compare:run", "fight a scenario under every ruleset")
    for parser in (sim, compare):
        parser.add_argument("scenario", metavar="SCENARIO", help=_SCENARIO)
        parser.add_argument("--seed", type=_seed, default=0, metavar="N")
        parser.add_argument(
            "--jobs", type=whole(1, 256), metavar="N", help="processes; default: all cores, for a long batch"
        )
    compare.add_argument("--runs", type=whole(1, 10_000_000), default=100, metavar="N", help="under each; default: 100")
    sim.add_argument("--rules", metavar="ID", help=_RULES)
    sim.add_argument("--runs", type=whole(1, 10_000_000), metavar="N", help="default: 100, or 1 with --log")
    sim.add_argument("--log", action="store_true", help="tell each fight, blow by blow")
    sim.add_argument("--set", action="append", default=[], metavar="KEY=VALUE", help=_SET)
    sim.add_argument("--sweep", action="append", default=[], metavar="KEY=A,B", help="try each value; repeatable")
    sim.add_argument("--fight", type=whole(1, 10_000_000), metavar="N", help="only the Nth fight of the batch")
    sim.add_argument("--record", type=Path, metavar="FILE", help="record one fight, for `replay`")
    sim.add_argument("--report", type=Path, metavar="FILE.html", help="write a page of charts")
    sim.add_argument("--junit", type=Path, metavar="FILE", help="write JUnit XML; - is standard output")
    guns = _command(commands, "guns", "guns:run", "every gun against armour by range, and any that is outclassed")
    guns.add_argument("weapons", metavar="ID", nargs="*", help="only these, and the others of their skill")
    guns.add_argument("--armor", action="append", metavar="ID", help="or none; repeatable")
    guns.add_argument("--range", action="append", type=whole(2, 24, "a range"), metavar="TILES", help="repeatable")
    for parser in (sim, guns):
        parser.add_argument("--csv", type=Path, metavar="FILE", help="write CSV; - is standard output")


def _add_bot(commands: Any) -> None:
    bot = _command(commands, "bot", "bot:run", "play whole campaigns with no display")
    bot.add_argument("--seed", type=whole(-(2**62), 2**62, "a seed"), default=0, metavar="N", help="of the first run")
    bot.add_argument("--runs", type=whole(1, 1_000_000), default=1, metavar="N")
    bot.add_argument("--background", metavar="ID", help="default: each in turn, by the seed")
    bot.add_argument("--jobs", type=whole(1, 256), metavar="N", help="processes; default: all cores")
    bot.add_argument("--ending", metavar="ID", help="make for this ending and no other")
    bot.add_argument("--mode", choices=_MODES, default="normal")
    bot.add_argument("--spare", action="store_true", help="strike no blow, and hire nobody who would")


def _add_odds(commands: Any) -> None:
    kinds = commands.add_parser("odds", help="exact odds").add_subparsers(metavar="KIND", required=True)
    check = _command(kinds, "check", "odds:check", "the chance of passing a STEN check")
    shot = _command(kinds, "shot", "odds:shot", "what a STEN shot does, over every roll")
    for parser in (check, shot):
        parser.add_argument("--pool", type=whole(-MAX_POOL, MAX_POOL, "a pool"), required=True, metavar="N")
        parser.add_argument("--need", type=whole(1, MAX_NEED, "a need"), required=True, metavar="N")
        parser.add_argument("--mastery", type=whole(0, MAX_MASTERY, "mastery"), default=0, metavar="N")
    shot.add_argument("--pl", type=whole(-100, 100), required=True, metavar="N", help="penetration level")
    shot.add_argument("--dl", type=whole(0, 1000), required=True, metavar="N", help="damage level")
    shot.add_argument("--pt", type=whole(0, 1000), default=0, metavar="N", help="the armour's penetration threshold")
    shot.add_argument("--da", type=whole(0, 1000), default=0, metavar="N", help="the armour's damage absorption")
    shot.add_argument("--head", action="store_true", help="the hit is to the head")

    attack = _command(kinds, "attack", "odds:attack", "the player's own preview of one attack in a scenario")
    attack.add_argument("scenario", metavar="SCENARIO", help=_SCENARIO)
    attack.add_argument("--from", dest="attacker", required=True, metavar="A", help="the attacker's letter")
    attack.add_argument("--at", dest="target", required=True, metavar="B", help="the target's letter")
    attack.add_argument("--part", choices=PARTS, default="torso")
    attack.add_argument(
        "--mode", choices=("single", "double", "burst", "auto", "melee"), help="default: whichever suits the weapon"
    )
    attack.add_argument("--aim", type=whole(0, 30), metavar="N", help="default: the least that the shot needs")
    _add_other_odds(kinds)


def _add_other_odds(kinds: Any) -> None:
    classic = _command(kinds, "classic", "odds:classic", "the chance of passing a sten-classic check")
    classic.add_argument("--pool", type=whole(1, 15, "a pool"), required=True, metavar="N")
    classic.add_argument("--need", type=whole(1, 5, "a need"), required=True, metavar="N")
    classic.add_argument("--modifier", type=whole(-3, 3, "a modifier"), default=0, metavar="N")
    classic.add_argument("--mastery", type=whole(0, MAX_MASTERY, "mastery"), default=0, metavar="N")

    hotcold = _command(kinds, "hotcold", "odds:hotcold", "wounds under the hotcold rules")
    hotcold.add_argument("--attack", type=whole(-1000, 1000), required=True, metavar="N", help="skill and damage")
    hotcold.add_argument(
        "--defense", "--defence", type=whole(-1000, 1000), required=True, metavar="N", help="skill and toughness"
    )
    hotcold.add_argument("--stymied", action="store_true", help="the attacker rolls the cold die alone")
    hotcold.add_argument("--up", action="store_true", help="the defender adds a hot die")

    delta = _command(kinds, "delta", "delta:run", "turns to a knock-out; a table, for whatever is not named")
    for flag in ("--weapon", "--armor", "--shield"):
        delta.add_argument(flag, metavar="ID")
    delta.add_argument("--bonus", type=whole(-7, 7, "a bonus"), metavar="N", help="default: 0, or 0 to 7 in a table")
    delta.add_argument("--hp", type=whole(1, 200, "health"), default=14, metavar="N")
    delta.add_argument("--volleys", type=whole(1, 10), default=1, metavar="N", help="multiplies the hits")
    delta.add_argument("--dual", action="store_true", help="one in each hand")

    twod6 = _command(kinds, "twod6", "odds:twod6", "hits under the twod6 rules; a table, for whatever is not named")
    twod6.add_argument("--target", type=whole(-20, 40), metavar="N", help="before recoil")
    twod6.add_argument("--mode", choices=("single", "double", "burst", "auto"))
    twod6.add_argument("--strength", type=whole(1, 12), default=4, metavar="N")
    twod6.add_argument("--rounds", type=whole(2, 5), default=3, metavar="N", help="on full auto")

    poker = _command(kinds, "poker", "odds:poker", "the value of a hand of poker dice")
    poker.add_argument("--dice", type=whole(1, 7, "a hand"), required=True, metavar="N")
    poker.add_argument("--versus", type=whole(1, 7, "a hand"), metavar="N", help="the dice of a hand to beat")
    for flag in ("--attribute", "--difficulty"):
        poker.add_argument(flag, type=whole(0, 100), metavar="N")
    poker.add_argument("--cure", action="store_true", help="a fumble is a failure by 10 or more")

    fringe = _command(kinds, "fringe", "odds:fringe", "damage under the fringe rules")
    for flag in ("--dice", "--save-dice"):
        fringe.add_argument(flag, type=whole(0, MAX_POOL, "a pool"), required=True, metavar="N")
    for flag in ("--stat", "--save-stat"):
        fringe.add_argument(flag, type=whole(1, 10, "a stat"), required=True, metavar="N")


def _add_data(commands: Any) -> None:
    check = _command(commands, "check", "data:check", "validate the shipped data, or these mods and scenarios")
    check.add_argument("paths", metavar="PATH", nargs="*", type=Path)
    show = _command(
        commands, "show", "show:run", "print definitions after inheritance and mods, and where each value is from"
    )
    show.add_argument("kind", metavar="KIND", help="weapon, caliber, ammo, armor, town, template, scenario, ...")
    show.add_argument("id", metavar="ID", nargs="?")
    show.add_argument("--sources", action="store_true", help="with --json: the file and line, in place of each value")
    _command(commands, "schema", "data:schema", "print a JSON Schema for data files, for an editor's completion")
    names = _command(commands, "names", "names:run", "draw names as a faction gives them")
    names.add_argument("faction", metavar="FACTION")
    names.add_argument("--count", type=whole(1, 100_000), default=20, metavar="N")
    names.add_argument("--seed", type=_seed, default=0, metavar="N")
    map = _command(commands, "map", "atlas:run", "draw a whole place, as text or as a picture")
    map.add_argument("place", metavar="PLACE", help="oasis, or a town, land, drawn map or scenario")
    map.add_argument("--seed", type=_seed, default=0, metavar="N")
    map.add_argument("--day", type=whole(1, 100_000), default=1, metavar="N", help="for a place that changes")
    map.add_argument("--png", type=Path, metavar="FILE")
