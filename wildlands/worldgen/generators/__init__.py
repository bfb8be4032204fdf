"""The layout algorithms. Each paints areas and walls onto a `Canvas`, and leaves them unjoined.

An algorithm cuts no doors and digs no tunnels. It only makes them possible, and the plan chooses among them. It names
no tile: all come from the generator's data. `compound.py` is the simplest to read first.
"""

from collections.abc import Callable
from typing import NamedTuple

from wildlands.content.kinds.generated.generator import LayoutName
from wildlands.worldgen.canvas import Canvas, Link
from wildlands.worldgen.generators import building, cave, compound, hull, mine, passages, ribbon, streets


class Algorithm(NamedTuple):
    """How a layout is drawn, and how its areas can be joined where they share no wall."""

    draw: Callable[[Canvas], None]
    offer_passages: Callable[[Canvas], list[Link]] | None = None


ALGORITHMS: dict[LayoutName, Algorithm] = {
    "building": Algorithm(building.draw),
    "streets": Algorithm(streets.draw),
    "compound": Algorithm(compound.draw),
    "cave": Algorithm(cave.draw, passages.winding_tunnels),
    "mine": Algorithm(mine.draw, passages.straight_tunnels),
    "ribbon": Algorithm(ribbon.draw, passages.walkways),
    "hull": Algorithm(hull.draw),
}
