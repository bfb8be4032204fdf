"""The plan of a floor: a cycle through the way in and the objective, and what hangs from it.

           +-- the front way ---[lock]--+
arrival ---+                            +--- objective
   ^       +-- the back way ------------+        |
   |             |       |      |                |
   |            key    vault   risk              |
   +---------------- short cut <-----------------+
"""

from typing import NamedTuple

from wildlands.content.kinds.generated.generator import Cycle, PlanOdds
from wildlands.core.dice import Dice
from wildlands.worldgen.floor import GateKind, SideRoom

_CLOSINGS: dict[Cycle, tuple[GateKind | None, GateKind | None]] = {
    "open": (None, None),
    "locked_way": ("locked", None),
    "locked_goal": ("locked", "locked"),
    "hidden_way": (None, "hidden"),
}


class Plan(NamedTuple):
    """What a floor is to have."""

    closings: tuple[GateKind | None, GateKind | None]  # what bars the front way, and the back way
    ways_in: int
    loops: int
    short_cut: bool
    side_rooms: tuple[SideRoom, ...]


def draw_plan(odds: PlanOdds, dice: Dice) -> Plan:
    """Rolls a plan."""
    side_odds: dict[SideRoom, float] = {"vault": odds.vault, "risk": odds.risk, "secret": odds.secret}
    return Plan(
        closings=_CLOSINGS[dice.weighted(odds.cycles)],
        ways_in=dice.between(*odds.ways_in),
        loops=dice.between(*odds.loops),
        short_cut=dice.chance(odds.short_cut),
        side_rooms=tuple(role for role, chance in side_odds.items() if dice.chance(chance)),
    )
