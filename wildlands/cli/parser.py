"""Every command and flag.

A command names its function as "module:function", so that only the command that runs is imported.
"""

from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from pathlib import Path
from typing import Any

from wildlands import __version__
from wildlands.core.body import PARTS
from wildlands.core.check import MAX_MASTERY, MAX_NEED, MAX_POOL

_POLICIES = ("ai", "idle", "turret", "rush")
_RUN_MODES = ("wanderer", "normal", "unforgiving")
_SET_HELP = "change any field, like weapon.slab.damage=1 or actor.A.stats.rifles=6; repeatable"
_RULES_HELP = "convert the scenario to this ruleset"
_SCENARIO_HELP = "a scenario file, or the id of a shipped one"


def whole_number(low: int, high: int, what: str = "it") -> Callable[[str], int]:
    """Returns a parser of whole numbers from `low` to `high`. `what` names the number in its error message."""

    def parse(text: str) -> int:
        try:
            number = int(text)
        except ValueError:
            raise ArgumentTypeError(f"{text!r} is not a whole number") from None
        if not low <= number <= high:
            raise ArgumentTypeError(f"{number} is past the limit: {what} must be from {low} to {high}")
        return number

    return parse


_seed = whole_number(-(2**63), 2**63 - 1, "a seed")
_level = whole_number(1, 1000, "a level")
_floor = whole_number(1, 5, "a floor")
_fight_count = whole_number(1, 10_000_000)
_job_count = whole_number(1, 256)


def _add_command(group: Any, name: str, run: str, summary: str, *, json: bool = True) -> ArgumentParser:
    """Adds a command, with the flags that all of them share."""
    parser: ArgumentParser = group.add_parser(name, help=summary, description=summary)
    parser.set_defaults(run=run)
    parser.add_argument(
        "--data", metavar="DIR", type=Path, action="append", default=[], help="a mod folder or file; repeatable"
    )
    if json:
        parser.add_argument("--json", action="store_true", help="print one JSON value and nothing else")
    return parser


def build_parser() -> ArgumentParser:
    """Returns the parser of the whole command line. The help lists the commands in the order of these calls."""
    parser = ArgumentParser("wildlands", description="A tactical roguelike. With no command, opens the title screen.")
    parser.add_argument("--version", action="version", version=f"wildlands {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    _add_play(commands)
    _add_edit(commands)
    _add_replay(commands)
    _add_saves(commands)
    _add_sim(commands)
    _add_compare(commands)
    _add_guns(commands)
    _add_bot(commands)
    _add_odds(commands)
    _add_data_commands(commands)
    _add_names(commands)
    _add_map(commands)
    _add_generate(commands)
    _add_bench(commands)
    return parser


def _add_bench(commands: Any) -> None:
    bench = _add_command(commands, "bench", "bench:run", "measure how fast the game is on this machine")
    bench.add_argument("--quick", action="store_true", help="take fewer samples")


def _add_play(commands: Any) -> None:
    play = _add_command(commands, "play", "play:run", "play the campaign, or a scenario", json=False)
    seeds = play.add_mutually_exclusive_group()
    seeds.add_argument("--seed", type=_seed, metavar="N", help="the same seed gives the same world")
    seeds.add_argument("--daily", action="store_true", help="today's seed, which is the same for everyone")
    play.add_argument("--background", metavar="ID", help="start a new run as this background")
    play.add_argument("--opening", metavar="ID", help="start a new run this way; default: drawn by the seed")
    play.add_argument("--name", help="your character's name, which is also the save's")
    play.add_argument("--mode", choices=_RUN_MODES, default="normal", help="for a new run")
    play.add_argument("--at", metavar="PLACE", help="start at peace in this town or land, or on the overworld: oasis")
    play.add_argument("--load", metavar="NAME", help="go on with this character's run")
    play.add_argument("--previous", action="store_true", help="with --load: if it is spoiled, open the save before")
    play.add_argument("--scenario", help=_SCENARIO_HELP)
    play.add_argument("--rules", metavar="ID", help=_RULES_HELP)
    play.add_argument("--set", action="append", default=[], metavar="KEY=VALUE", help=_SET_HELP)
    play.add_argument("--stage", action="append", default=[], metavar="QUEST.STAGE", help="start there; repeatable")
    play.add_argument("--level", type=_level, metavar="N", help="start at this level")
    play.add_argument("--kit", action="append", default=[], metavar="ID[=N],...", help="start with this gear too")
    play.add_argument("--without-mods", action="store_true", help="load a save although a mod of its is missing")
    _add_display_flags(play, ("terminal", "window", "text"))
    _add_saves_flag(play)


def _add_edit(commands: Any) -> None:
    edit = _add_command(commands, "edit", "edit:run", "draw a scenario's map, or a [map.ID]", json=False)
    edit.add_argument("file", metavar="FILE", type=Path, help="a new scenario is begun if there is no such file")
    edit.add_argument("--map", metavar="ID", help="which, if the file has several")
    _add_display_flags(edit, ("terminal", "window"))


def _add_replay(commands: Any) -> None:
    replay = _add_command(commands, "replay", "replay:run", "step through a recording, or check it")
    replay.add_argument("file", metavar="FILE", type=Path)
    replay.add_argument("--verify", action="store_true", help="check that it still goes as it was recorded")
    replay.add_argument("--log", action="store_true", help="print what happened")
    _add_display_flags(replay, ("terminal", "window"))


def _add_display_flags(parser: ArgumentParser, interfaces: tuple[str, ...]) -> None:
    parser.add_argument("--ui", choices=interfaces, default="terminal")
    parser.add_argument("--theme", metavar="NAME", help="dusk, colorblind or contrast")
    parser.add_argument("--colors", choices=("auto", "true", "256", "16", "none"), help="that the terminal has")
    parser.add_argument("--ascii", action="store_true", help="draw with plain ASCII")
    parser.add_argument("--no-animation", action="store_true")
    parser.add_argument("--zoom", type=whole_number(6, 96), default=20, metavar="PIXELS", help="the window's font size")
    parser.add_argument("--map-zoom", type=whole_number(6, 96), metavar="PIXELS", help="the same for its map alone")


def _add_saves(commands: Any) -> None:
    saves = _add_command(commands, "saves", "saves:run", "list the saves, loading each to verify it")
    _add_saves_flag(saves)


def _add_saves_flag(parser: ArgumentParser) -> None:
    parser.add_argument("--saves", type=Path, metavar="DIR", help="where saves are kept")


def _add_batch_flags(parser: ArgumentParser) -> None:
    parser.add_argument("scenario", metavar="SCENARIO", help=_SCENARIO_HELP)
    parser.add_argument("--seed", type=_seed, default=0, metavar="N")
    parser.add_argument("--jobs", type=_job_count, metavar="N", help="processes; default: all cores, for a long batch")


def _add_csv_flag(parser: ArgumentParser) -> None:
    parser.add_argument("--csv", type=Path, metavar="FILE", help="write CSV; - is standard output")


def _add_sim(commands: Any) -> None:
    sim = _add_command(commands, "sim", "sim:run", "fight a scenario with no display")
    _add_batch_flags(sim)
    sim.add_argument("--rules", metavar="ID", help=_RULES_HELP)
    sim.add_argument("--policy", choices=_POLICIES, default="ai", help="how the first actor's side fights")
    sim.add_argument("--runs", type=_fight_count, metavar="N", help="default: 100, or 1 with --log")
    sim.add_argument("--log", action="store_true", help="tell each fight, blow by blow")
    sim.add_argument("--set", action="append", default=[], metavar="KEY=VALUE", help=_SET_HELP)
    sim.add_argument("--sweep", action="append", default=[], metavar="KEY=A,B", help="try each value; repeatable")
    sim.add_argument("--fight", type=_fight_count, metavar="N", help="only the Nth fight of the batch")
    sim.add_argument("--record", type=Path, metavar="FILE", help="record one fight, for `replay`")
    sim.add_argument("--report", type=Path, metavar="FILE.html", help="write a page of charts")
    sim.add_argument("--junit", type=Path, metavar="FILE", help="write JUnit XML; - is standard output")
    _add_csv_flag(sim)


def _add_compare(commands: Any) -> None:
    compare = _add_command(commands, "compare", "compare:run", "fight a scenario under every ruleset")
    _add_batch_flags(compare)
    compare.add_argument("--runs", type=_fight_count, default=100, metavar="N", help="under each; default: 100")


def _add_guns(commands: Any) -> None:
    guns = _add_command(
        commands, "guns", "figures.guns:run", "every gun against armour by range, and any that is outclassed"
    )
    guns.add_argument("weapons", metavar="ID", nargs="*", help="only these, and the others of their skill")
    guns.add_argument("--armor", action="append", metavar="ID", help="or none; repeatable")
    guns.add_argument(
        "--range", action="append", type=whole_number(2, 24, "a range"), metavar="TILES", help="repeatable"
    )
    _add_csv_flag(guns)


def _add_bot(commands: Any) -> None:
    bot = _add_command(commands, "bot", "bot:run", "play whole campaigns with no display")
    bot.add_argument(
        "--seed", type=whole_number(-(2**62), 2**62, "a seed"), default=0, metavar="N", help="of the first run"
    )
    bot.add_argument("--runs", type=whole_number(1, 1_000_000), default=1, metavar="N")
    bot.add_argument("--background", metavar="ID", help="default: each in turn, by the seed")
    bot.add_argument("--jobs", type=_job_count, metavar="N", help="processes; default: all cores")
    bot.add_argument("--ending", metavar="ID", help="make for this ending and no other")
    bot.add_argument("--opening", metavar="ID", help="begin this way; default: drawn by the seed")
    bot.add_argument("--mode", choices=_RUN_MODES, default="normal")
    bot.add_argument("--policy", choices=_POLICIES, default="ai", help="how the party fights")
    bot.add_argument("--spare", action="store_true", help="strike no blow, and hire nobody who would")


def _add_odds(commands: Any) -> None:
    kinds = commands.add_parser("odds", help="exact odds").add_subparsers(metavar="KIND", required=True)
    _add_check_and_shot_odds(kinds)
    _add_attack_odds(kinds)
    _add_classic_odds(kinds)
    _add_hotcold_odds(kinds)
    _add_delta_odds(kinds)
    _add_twod6_odds(kinds)
    _add_poker_odds(kinds)
    _add_fringe_odds(kinds)


def _add_check_and_shot_odds(kinds: Any) -> None:
    check = _add_command(kinds, "check", "figures.odds:check", "the chance of passing a STEN check")
    shot = _add_command(kinds, "shot", "figures.odds:shot", "what a STEN shot does, over every roll")
    for parser in (check, shot):
        parser.add_argument("--pool", type=whole_number(-MAX_POOL, MAX_POOL, "a pool"), required=True, metavar="N")
        parser.add_argument("--need", type=whole_number(1, MAX_NEED, "a need"), required=True, metavar="N")
        parser.add_argument("--mastery", type=whole_number(0, MAX_MASTERY, "mastery"), default=0, metavar="N")
    shot.add_argument("--pl", type=whole_number(-100, 100), required=True, metavar="N", help="penetration level")
    shot.add_argument("--dl", type=whole_number(0, 1000), required=True, metavar="N", help="damage level")
    shot.add_argument(
        "--pt", type=whole_number(0, 1000), default=0, metavar="N", help="the armour's penetration threshold"
    )
    shot.add_argument("--da", type=whole_number(0, 1000), default=0, metavar="N", help="the armour's damage absorption")
    shot.add_argument("--head", action="store_true", help="the hit is to the head")


def _add_attack_odds(kinds: Any) -> None:
    attack = _add_command(
        kinds, "attack", "figures.odds:attack", "the player's own preview of one attack in a scenario"
    )
    attack.add_argument("scenario", metavar="SCENARIO", help=_SCENARIO_HELP)
    attack.add_argument("--from", dest="attacker", required=True, metavar="A", help="the attacker's letter")
    attack.add_argument("--at", dest="target", required=True, metavar="B", help="the target's letter")
    attack.add_argument("--part", choices=PARTS, default="torso")
    attack.add_argument(
        "--mode", choices=("single", "double", "burst", "auto", "melee"), help="default: whichever suits the weapon"
    )
    attack.add_argument("--aim", type=whole_number(0, 30), metavar="N", help="default: the least that the shot needs")


def _add_classic_odds(kinds: Any) -> None:
    classic = _add_command(kinds, "classic", "figures.odds:classic", "the chance of passing a sten-classic check")
    classic.add_argument("--pool", type=whole_number(1, 15, "a pool"), required=True, metavar="N")
    classic.add_argument("--need", type=whole_number(1, 5, "a need"), required=True, metavar="N")
    classic.add_argument("--modifier", type=whole_number(-3, 3, "a modifier"), default=0, metavar="N")
    classic.add_argument("--mastery", type=whole_number(0, MAX_MASTERY, "mastery"), default=0, metavar="N")


def _add_hotcold_odds(kinds: Any) -> None:
    hotcold = _add_command(kinds, "hotcold", "figures.odds:hotcold", "wounds under the hotcold rules")
    hotcold.add_argument(
        "--attack", type=whole_number(-1000, 1000), required=True, metavar="N", help="skill and damage"
    )
    hotcold.add_argument(
        "--defense", "--defence", type=whole_number(-1000, 1000), required=True, metavar="N", help="skill and toughness"
    )
    hotcold.add_argument("--stymied", action="store_true", help="the attacker rolls the cold die alone")
    hotcold.add_argument("--up", action="store_true", help="the defender adds a hot die")


def _add_delta_odds(kinds: Any) -> None:
    delta = _add_command(
        kinds, "delta", "figures.delta:run", "turns to a knock-out; a table, for whatever is not named"
    )
    for flag in ("--weapon", "--armor", "--shield"):
        delta.add_argument(flag, metavar="ID")
    delta.add_argument(
        "--bonus", type=whole_number(-7, 7, "a bonus"), metavar="N", help="default: 0, or 0 to 7 in a table"
    )
    delta.add_argument("--hp", type=whole_number(1, 200, "health"), default=14, metavar="N")
    delta.add_argument("--volleys", type=whole_number(1, 10), default=1, metavar="N", help="multiplies the hits")
    delta.add_argument("--dual", action="store_true", help="one in each hand")


def _add_twod6_odds(kinds: Any) -> None:
    twod6 = _add_command(
        kinds, "twod6", "figures.odds:twod6", "hits under the twod6 rules; a table, for whatever is not named"
    )
    twod6.add_argument("--target", type=whole_number(-20, 40), metavar="N", help="before recoil")
    twod6.add_argument("--mode", choices=("single", "double", "burst", "auto"))
    twod6.add_argument("--strength", type=whole_number(1, 12), default=4, metavar="N")
    twod6.add_argument("--rounds", type=whole_number(2, 5), default=3, metavar="N", help="on full auto")


def _add_poker_odds(kinds: Any) -> None:
    poker = _add_command(kinds, "poker", "figures.odds:poker", "the value of a hand of poker dice")
    poker.add_argument("--dice", type=whole_number(1, 7, "a hand"), required=True, metavar="N")
    poker.add_argument("--versus", type=whole_number(1, 7, "a hand"), metavar="N", help="the dice of a hand to beat")
    for flag in ("--attribute", "--difficulty"):
        poker.add_argument(flag, type=whole_number(0, 100), metavar="N")
    poker.add_argument("--cure", action="store_true", help="a fumble is a failure by 10 or more")


def _add_fringe_odds(kinds: Any) -> None:
    fringe = _add_command(kinds, "fringe", "figures.odds:fringe", "damage under the fringe rules")
    for flag in ("--dice", "--save-dice"):
        fringe.add_argument(flag, type=whole_number(0, MAX_POOL, "a pool"), required=True, metavar="N")
    for flag in ("--stat", "--save-stat"):
        fringe.add_argument(flag, type=whole_number(1, 10, "a stat"), required=True, metavar="N")


def _add_data_commands(commands: Any) -> None:
    check = _add_command(commands, "check", "data:check", "validate the shipped data, or these mods and scenarios")
    check.add_argument("paths", metavar="PATH", nargs="*", type=Path)
    show = _add_command(
        commands, "show", "show:run", "print definitions after inheritance and mods, and where each value is from"
    )
    show.add_argument("kind", metavar="KIND", help="weapon, caliber, ammo, armor, town, template, scenario, ...")
    show.add_argument("id", metavar="ID", nargs="?")
    show.add_argument("--sources", action="store_true", help="with --json: the file and line, in place of each value")
    _add_command(commands, "schema", "data:schema", "print a JSON Schema for data files, for an editor's completion")


def _add_names(commands: Any) -> None:
    names = _add_command(commands, "names", "names:run", "draw names as a faction gives them")
    names.add_argument("faction", metavar="FACTION")
    names.add_argument("--count", type=whole_number(1, 100_000), default=20, metavar="N")
    names.add_argument("--seed", type=_seed, default=0, metavar="N")


def _add_map(commands: Any) -> None:
    atlas = _add_command(commands, "map", "atlas:run", "draw a whole place, as text or as a picture")
    atlas.add_argument("place", metavar="PLACE", help="oasis, or a town, land, generator, piece, drawn map or scenario")
    atlas.add_argument("--seed", type=_seed, default=0, metavar="N")
    atlas.add_argument("--day", type=whole_number(1, 100_000), default=1, metavar="N", help="for a place that changes")
    atlas.add_argument("--png", type=Path, metavar="FILE")
    atlas.add_argument("--drawn", action="store_true", help="a generated site's drawn map, and not this seed's")
    atlas.add_argument("--floor", type=_floor, metavar="N", help="of a generated place")
    atlas.add_argument("--level", type=_level, metavar="N", help="of a generated place")
    atlas.add_argument(
        "--sheet", type=whole_number(1, 36), metavar="N", help="draw this many seeds of a generator or piece together"
    )


def _add_generate(commands: Any) -> None:
    generate = _add_command(commands, "generate", "generate:run", "write a floor of a generated place as a scenario")
    generate.add_argument("generator", metavar="ID", help="a generator; `show generator` lists them")
    generate.add_argument("--seed", type=_seed, default=0, metavar="N")
    generate.add_argument("--level", type=_level, default=1, metavar="N", help="of the place, and of the party")
    generate.add_argument("--floor", type=_floor, default=1, metavar="N", help="counted from 1")
    generate.add_argument("--garrison", metavar="ID", help="who holds it, in place of the generator's choice")
    generate.add_argument("--night", action="store_true", help="set it at night, when most of the reserve sleeps")
    generate.add_argument("--out", type=Path, required=True, metavar="FILE", help="- is standard output")
