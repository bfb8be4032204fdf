"""Which moves the ground allows. A step, and every search for a path, ask here.

There are two levels. The upper one is entered only from a ladder, and left by a ladder or a drop. A low obstacle is
vaulted in one move, straight across, to the tile behind it.
"""

from copy import copy
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wildlands.core.grid.points import DIRECTIONS, Ints, Mask, Point, offset

VAULTS: tuple[Point, ...] = ((2, 0), (0, 2), (-2, 0), (0, -2))
MOVES = (*DIRECTIONS, *VAULTS)
BARRED = -1
_RIM = 2


class Relief(NamedTuple):
    """The shape of a map: all that decides how it can be moved over."""

    passable: Mask  # includes shut doors
    solid: Mask
    raised: Mask
    ladders: Mask
    vaults: Ints  # the extra cost of vaulting each tile, or 0

    def ways(self, drop: int, *, backwards: bool = False) -> "Ways":
        """Every move, where a drop costs this much extra. `backwards` is for a search that starts at the goal."""
        return Ways(self, drop, backwards)

    def footways(self) -> "Ways":
        """The moves of someone who is in no hurry, and neither vaults nor drops. Each can be made both ways."""
        return self._replace(vaults=np.zeros_like(self.vaults)).ways(BARRED)

    def surrounds(self, point: Point, without_tile: Mask) -> bool:
        """Whether something drawn at this point, with no tile of its own, is meant to be on the upper level.

        It is if it completes a square of four raised tiles, or if all the open ground at its sides is raised.
        """
        x, y = point
        raised = {(dx, dy): _at(self.raised, x + dx, y + dy) for dx, dy in DIRECTIONS}
        if not any(raised.values()):
            return False
        if any(raised[dx, dy] and raised[dx, 0] and raised[0, dy] for dx, dy in DIRECTIONS[1::2]):
            return True
        open_ground = ~self.solid & ~without_tile
        sides = [raised[dx, dy] for dx, dy in DIRECTIONS[::2] if _at(open_ground, x + dx, y + dy)]
        return bool(sides) and all(sides)


def _at(mask: Mask, x: int, y: int) -> bool:
    height, width = mask.shape
    return 0 <= x < width and 0 <= y < height and bool(mask[y, x])


class Ways:
    """The ladders, drops and vaults of one unchanging map. Whether a tile can be entered at all is not its concern."""

    def __init__(self, relief: Relief, drop: int, backwards: bool) -> None:
        _, solid, raised, ladders, vaults = relief
        self.has_levels = bool(raised.any())
        self.notable: Mask = raised | (vaults > 0)  # a search that meets none of these can ignore all this
        # Entry [move, y, x] is the extra cost of arriving at (x, y) by that one of the `MOVES`.
        self.tolls: Ints = np.zeros((len(MOVES), *solid.shape), dtype=np.int32)
        if not self.notable.any():
            self.tolls[len(DIRECTIONS) :] = BARRED
            return
        padded_raised = np.pad(raised, _RIM)
        if self.has_levels:
            going_up, going_down = (drop, BARRED) if backwards else (BARRED, drop)
            padded_ladders = np.pad(ladders, _RIM)
            for tolls, step in zip(self.tolls, DIRECTIONS, strict=False):
                from_raised = _behind(padded_raised, step)
                tolls[raised & ~from_raised & ~_behind(padded_ladders, step)] = going_up
                tolls[from_raised & ~raised & ~ladders] = going_down
        padded_vaults = np.pad(vaults, _RIM)
        for tolls, vault in zip(self.tolls[len(DIRECTIONS) :], VAULTS, strict=True):
            half = direction_of((0, 0), vault)
            obstacle = _behind(padded_vaults, half)
            on_one_level = (_behind(padded_raised, half) == raised) & (_behind(padded_raised, vault) == raised)
            tolls[:] = np.where((obstacle > 0) & on_one_level & ~solid, obstacle, BARRED)

    def toll(self, start: Point, goal: Point) -> int | None:
        """What one move costs beyond the tile that it ends on. None if no such move can be made."""
        move = offset(start, goal)
        _, height, width = self.tolls.shape
        if move not in MOVES or not (0 <= goal[0] < width and 0 <= goal[1] < height):
            return None
        toll = self.tolls.item(MOVES.index(move), goal[1], goal[0])
        return None if toll == BARRED else toll

    def without_vaults_to(self, goal: Point) -> "Ways":
        """For a path to someone, which must end beside them, and not across a wall from them."""
        ways = copy(self)
        ways.tolls = self.tolls.copy()
        ways.tolls[len(DIRECTIONS) :, goal[1], goal[0]] = BARRED
        return ways


def _behind(padded: NDArray[Any], move: Point) -> NDArray[Any]:
    """For each tile, the value of the tile from which this move would arrive there."""
    height, width = padded.shape
    dx, dy = move
    return padded[_RIM - dy : height - _RIM - dy, _RIM - dx : width - _RIM - dx]


def direction_of(start: Point, goal: Point) -> Point:
    """The direction to step in for the next tile of a path, which after a vault is two tiles off."""
    dx, dy = offset(start, goal)
    return max(-1, min(1, dx)), max(-1, min(1, dy))
