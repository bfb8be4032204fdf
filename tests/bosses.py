"""Each boss in a small fight with the typical party of their level."""

from functools import cache
from typing import NamedTuple

from tests.support import stage
from wildlands import ai
from wildlands.arena.generated import typical_party
from wildlands.campaign.treasure.outfitting import outfit
from wildlands.content.kinds.gear import find_gear
from wildlands.content.kinds.people import Template
from wildlands.content.kinds.sides import Band
from wildlands.game import data
from wildlands.game.referee import verdict
from wildlands.sim import acts
from wildlands.sim.components import Kit, Morale
from wildlands.sim.events import Attacked, PhaseBegan, UsedAbility, WoundUp

# The party is A to C, the boss is D, and the escort is E onward.
YARD = """
##########################
#........."".....=.......#
#...=......"..#.....=H...#
#.B.=....=....#...=E.....#
#........=........=......#
#.....#......."".....=I..#
#.A=..#....=..""...=D....#
#..=.......=.......=.....#
#.......""......=....=G..#
#.C.=...""..#...=.=F.....#
#...=.......#............#
#.........=......."".....#
##########################
"""
_ESCORT_LETTERS = "EFGHI"
_MOST_ROUNDS = 25
_LEVELS_OF_MEETINGS = (3, 6, 10)
_RIVALS = ("megat", "bunga", "prakit", "selasih", "thevar")


class Meeting(NamedTuple):
    """The level at which a boss is met, and who stands nearest them. With no escort given, it is their band."""

    level: int
    escort: tuple[str, ...] | None = None


MEETINGS = {
    "leak_som": Meeting(2, ("leak_sentry", "leak_rounds", "bandit_cutter")),
    "spike_tigress": Meeting(4, ()),
    "forchan_seng": Meeting(4, ("forchan_kiln_driver", "forchan_kiln_beater", "forchan_kiln_sleeper")),
    "wrench_mariam": Meeting(4, ("bandit_cutter", "bandit_wrecker", "wrench_jam_lookout")),
    "blacksoot_varga": Meeting(4, ("blacksoot_halt_sentry", "blacksoot_halt_picket", "blacksoot_halt_sleeper")),
    "barnacle_bulan": Meeting(5, ("barnacle_wreck_rounds", "barnacle_wreck_lookout", "bandit_wrecker")),
    "bloodsand_abbess": Meeting(9, ("bloodsand_cantor", "bloodsand_warden", "renegade_stalker", "bloodsand_brother")),
    "blacksoot_first_eye": Meeting(10, ("blacksoot_eye",) * 3),
    "accord_voss": Meeting(12, ("accord_viceron", "accord_viceron", "raider_trooper")),
    "door_voss": Meeting(12, ("door_ruan", "door_oon")),
    "collar_jasni": Meeting(12, ("collar_guard", "collar_guard", "collar_marksman")),
    "haunting_double": Meeting(12, ("haunting_second_thought",)),
    "haunting_captain": Meeting(12, ("haunting_viceron", "haunting_breaker", "haunting_bearer")),
    "rival_som_1": Meeting(4),
    "rival_som_2": Meeting(7),
    "rival_varga_1": Meeting(6),
    "rival_varga_2": Meeting(9),
    "rival_seng": Meeting(8),
}
for _rival in _RIVALS:
    for _number, _level in enumerate(_LEVELS_OF_MEETINGS, 1):
        MEETINGS[f"rival_{_rival}_{_number}"] = Meeting(_level)


class Report(NamedTuple):
    """What a boss did in one fight."""

    party_won: bool
    rounds: int
    moves: set[str]  # that they wound up
    reached_phase: bool
    struck_with: set[str]  # the ids of what they attacked with
    broke_early: bool  # before they had attacked, or before the phase


@cache
def staged(boss):
    content = data.content()
    level, escort = MEETINGS[boss]
    if escort is None:
        members = content[Band][boss].members
        escort = [id for id, (least, _) in members.items() if id != boss for _ in range(least)]
    party = typical_party(content, level)
    actors = {letter: member | {"side": "party"} for letter, member in zip("ABC", party, strict=False)}
    for letter, id in zip("D" + _ESCORT_LETTERS, (boss, *escort), strict=False):
        actors[letter] = {"template": id, "side": "enemy", "starts": "alert", "facing": "west", "patrol": ""}
    drawing = "".join("." if symbol.isupper() and symbol not in actors else symbol for symbol in YARD)
    return stage(drawing, **actors)


def play(boss, seed, policy="ai", treasure=None):
    """The boss has this treasure, or else one of their own."""
    world = staged(boss).world(seed, policy)
    entity = staged(boss).entity("D")
    own = world.content[Template][boss].treasures
    outfit(world.content, world.get(entity, Kit), find_gear(world.content, treasure or own[seed % len(own)]))
    own_events = []
    broke_early = False
    while (result := verdict(world, _MOST_ROUNDS)) is None:
        happened = acts.perform(world, *ai.next_act(world, policy))
        own_events += [event for event in happened if getattr(event, "actor", None) == entity]
        kinds = {type(event) for event in own_events}
        has_shown_all = PhaseBegan in kinds and kinds & {Attacked, UsedAbility}
        if world.get(entity, Morale).broken and not has_shown_all:
            broke_early = True
    moves = {event.ability for event in own_events if isinstance(event, WoundUp)}
    struck_with = {id for event in own_events if isinstance(event, Attacked) for _, id in event.struck_with}
    return Report(result.winner == "party", result.rounds, moves, PhaseBegan in kinds, struck_with, broke_early)
