"""Boxes, masks and curves, for the algorithms to draw with."""

from typing import NamedTuple, TypeVar

import numpy as np

from wildlands.core.dice import Dice
from wildlands.core.grid.points import Floats, Mask, Point
from wildlands.worldgen.canvas import Canvas

T = TypeVar("T")


class Box(NamedTuple):
    """A rectangle. `right` and `bottom` are just outside it."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def around(cls, centre: Point, width: int, height: int) -> "Box":
        """A box of this size about a point."""
        left = centre[0] - width // 2
        top = centre[1] - height // 2
        return cls(left, top, left + width, top + height)

    @property
    def width(self) -> int:
        """How many tiles it is across."""
        return self.right - self.left

    @property
    def height(self) -> int:
        """How many tiles it is down."""
        return self.bottom - self.top

    @property
    def centre(self) -> Point:
        """Its middle tile."""
        return (self.left + self.right) // 2, (self.top + self.bottom) // 2

    @property
    def window(self) -> tuple[slice, slice]:
        """An index for the part of an array that it covers."""
        return slice(max(0, self.top), max(0, self.bottom)), slice(max(0, self.left), max(0, self.right))

    def grown(self, by: int) -> "Box":
        """A box that is this much larger on each side."""
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def mask(self, canvas: Canvas) -> Mask:
        """Its tiles that are on the map."""
        mask = canvas.nothing()
        mask[self.window] = True
        return mask

    def cut(self, at: int, *, upright: bool) -> tuple["Box", "Box"]:
        """The two parts on either side of a line, which is `at` tiles from its left or its top."""
        if upright:
            return self._replace(right=self.left + at), self._replace(left=self.left + at)
        return self._replace(bottom=self.top + at), self._replace(top=self.top + at)


def whole(canvas: Canvas) -> Box:
    """The box of the whole map."""
    return Box(0, 0, canvas.width, canvas.height)


def subdivide(box: Box, sides: tuple[int, int], dice: Dice) -> list[Box]:
    """Cuts a box in two, again and again, into plots for rooms of about these sides and one wall each."""
    least = sides[0] + 1
    longest = max(box.width, box.height)
    if longest < 2 * least or longest <= dice.between(*sides) + 2:
        return [box]
    halves = box.cut(dice.between(least, longest - least), upright=box.width >= box.height)
    return [plot for half in halves for plot in subdivide(half, sides, dice)]


def swollen(mask: Mask, by: int = 1) -> Mask:
    """The mask, and every tile within so many steps of it."""
    for _ in range(by):
        wide = mask.copy()
        wide[:, 1:] |= mask[:, :-1]
        wide[:, :-1] |= mask[:, 1:]
        mask = wide.copy()
        mask[1:] |= wide[:-1]
        mask[:-1] |= wide[1:]
    return mask


def smoothed(mask: Mask) -> Mask:
    """One step of a cellular automaton: each tile becomes what most of the nine around it are."""
    padded = np.pad(mask, 1).astype(np.int8)
    columns = padded[:-2] + padded[1:-1] + padded[2:]
    return np.asarray(columns[:, :-2] + columns[:, 1:-1] + columns[:, 2:] >= 5)


def meander(length: int, sway: float, dice: Dice) -> Floats:
    """How far a river or a shore strays from a straight line, at each of so many steps."""
    steps = np.arange(length)
    slow = np.sin(steps / dice.between(8, 13) + dice.fraction() * 2 * np.pi)
    quick = np.sin(steps / dice.between(3, 5) + dice.fraction() * 2 * np.pi)
    return np.asarray(sway * (0.8 * slow + 0.2 * quick))


def shuffled(options: list[T], dice: Dice) -> list[T]:
    """The options in a random order."""
    return sorted(options, key=lambda _: dice.fraction())
