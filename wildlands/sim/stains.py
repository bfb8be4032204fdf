"""What fighting has left on the ground. It is only for the eye: no rule reads it."""

import zlib
from collections.abc import Mapping
from typing import Literal

import numpy as np

from wildlands.core.grid.points import Bytes, Mask, Point

StainKind = Literal["soot", "debris", "oil", "blood"]
Layers = dict[StainKind, Bytes]  # how much of each kind is on each tile

SOAKED = 255


class Stains:
    """The stains of one map: those that were `made`, and the same as the player has last `seen` them.

    A kind has no layer until the first stain of it is made, so a peaceful place costs nothing.
    """

    def __init__(self) -> None:
        self.made: Layers = {}
        self.seen: Layers = {}

    def add(self, kind: StainKind, point: Point, share: float, shape: tuple[int, ...]) -> None:
        """Stains a tile, by a share of all that it can hold. `shape` is that of the map."""
        if kind not in self.made:
            self.made[kind] = np.zeros(shape, dtype=np.uint8)
            self.seen[kind] = np.zeros(shape, dtype=np.uint8)
        x, y = point
        layer = self.made[kind]
        layer[y, x] = min(SOAKED, layer.item(y, x) + round(share * SOAKED))

    def chart(self, visible: Mask) -> None:
        """Lets the player know of the stains on these tiles."""
        for kind, layer in self.made.items():
            np.copyto(self.seen[kind], layer, where=visible)

    def pack(self) -> dict[StainKind, bytes]:
        """Returns the stains as plain data."""
        return {kind: zlib.compress(made.tobytes() + self.seen[kind].tobytes(), 1) for kind, made in self.made.items()}

    @classmethod
    def unpack(cls, packed: Mapping[StainKind, bytes], size: tuple[int, int]) -> "Stains":
        """Returns the stains that `pack` was given, on a map of this width and height."""
        width, height = size
        stains = cls()
        for kind, layers in packed.items():
            raw = zlib.decompressobj().decompress(layers, 2 * width * height)
            made, seen = np.frombuffer(raw, dtype=np.uint8).reshape(2, height, width)
            stains.made[kind] = made.copy()
            stains.seen[kind] = seen.copy()
        return stains
