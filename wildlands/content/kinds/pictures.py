"""Pictures, as shapes that can be painted at any size."""

from collections.abc import Iterator
from typing import Annotated, ClassVar

from pydantic import Field

from wildlands.content.catalog import Content
from wildlands.content.checks.ignored import ignored
from wildlands.content.fields import ONE_OR_MORE, Chance, Color, Definition, Fields, ref
from wildlands.content.problems import Flaw

WIDTH = 160
HEIGHT = 90
SHAPES = ("box", "oval", "polygon", "line", "ridge", "specks", "mirror", "picture")
_MOST_SHAPES = 2000  # More would take too long to paint.
_KEYS_OF_A_SHAPE = ("width", "rough", "blur", "opacity", "glows", "flicker")

PictureId = Annotated[str, ref("picture")]
Coordinate = Annotated[float, Field(ge=-1000, le=1000)]
Length = Annotated[float, Field(ge=0, le=200)]
Four = tuple[Coordinate, Coordinate, Coordinate, Coordinate]
Corners = Annotated[tuple[Coordinate, ...], Field(min_length=4, max_length=200)]


class Layer(Fields):
    """One shape of a picture. It has just one of the first eight keys."""

    box: Four | None = None
    """A rectangle: `[left, top, right, bottom]`."""
    oval: Four | None = None
    """An ellipse: `[x, y, half its width, half its height]`."""
    polygon: Corners | None = None
    """A filled shape, by its corners: `[x, y, x, y, ...]`."""
    line: Corners | None = None
    """A stroke through these points: `[x, y, x, y, ...]`."""
    ridge: Corners | None = None
    """A skyline through these points, from left to right. It is filled down to the foot of the picture."""
    specks: Four | None = None
    """Dots, such as stars, scattered over a rectangle. `width` says how thickly."""
    mirror: Four | None = None
    """A rectangle of rippling water, which reflects what has been painted above it. Its `color` tints it."""
    picture: PictureId | None = None
    """Another picture, painted into this one. That one cannot hold pictures of its own."""
    color: Annotated[tuple[Color, ...], Field(max_length=12), ONE_OR_MORE] = ()
    """One colour, or several that blend from top to bottom. With none, it is that of the layer which places it."""
    width: Length = 1
    """How thick a `line` is, or how many in a hundred dots of `specks` are there."""
    rough: Length = 0
    """How far its edge wanders, as that of leaves, rock or smoke does."""
    blur: Length = 0
    """How far its edge fades."""
    opacity: Chance = 1
    """How much it hides of what is beneath it."""
    glows: bool = False
    """It adds its light to what is beneath it, and hides nothing."""
    flicker: Chance = 0
    """How much it wavers while the picture is on show."""
    at: Annotated[tuple[tuple[Coordinate, Coordinate, Coordinate], ...], Field(max_length=40)] = ((0, 0, 1),)
    """Where its own `[0, 0]` is put, once for each `[x, y, scale]`. A scale below 0 turns it to face the other way."""
    repeat: tuple[Annotated[int, Field(ge=1, le=60)], Coordinate, Coordinate] = (1, 0, 0)
    """Makes a row of it: `[how many, step across, step down]`."""

    @property
    def copies(self) -> int:
        """How many times it is painted."""
        return len(self.at) * self.repeat[0]

    def faults(self, content: Content) -> Iterator[Flaw]:
        """Yields what would keep it from being painted."""
        shapes = [key for key in SHAPES if getattr(self, key) is not None]
        if len(shapes) != 1:
            yield Flaw((), f"a layer is one shape, and this has {len(shapes)}. Give it one of {', '.join(SHAPES)}.")
        for key in ("polygon", "line", "ridge"):
            if len(getattr(self, key) or ()) % 2:
                yield Flaw((key,), "these are pairs of x and y, and the last has no y.")
        if self.ridge and list(self.ridge[::2]) != sorted(self.ridge[::2]):
            yield Flaw(("ridge",), "its points must go from left to right. For an overhang, use `polygon`.")
        if any(scale == 0 for _, _, scale in self.at):
            yield Flaw(("at",), "at a scale of 0 it cannot be seen. Use 1 for its own size.")
        if self.picture and any(layer.picture for layer in content[Picture][self.picture].layers):
            yield Flaw(("picture",), f"'{self.picture}' holds pictures of its own, so it cannot go into another.")


class Picture(Definition):
    """A picture for the title, an ending or a place, or a part that such pictures share.

    It is 160 wide and 90 high, counted from the top left. A screen of another shape cuts its edges off.
    """

    kind: ClassVar[str] = "picture"

    layers: Annotated[tuple[Layer, ...], Field(min_length=1, max_length=200)]
    """Its shapes, from the farthest to the nearest."""

    def audit(self, content: Content) -> Iterator[Flaw]:
        """Checks that each layer can be painted, and that there are not too many in all."""
        shapes = 0
        for index, layer in enumerate(self.layers):
            for flaw in layer.faults(content):
                yield flaw.under(("layers", index))
            parts = content[Picture][layer.picture].layers if layer.picture else ()
            shapes += layer.copies * max(1, sum(part.copies for part in parts))
        if shapes > _MOST_SHAPES:
            yield Flaw(("layers",), f"with their copies these make {shapes} shapes. Keep to {_MOST_SHAPES}.")

    def advise(self, content: Content) -> Iterator[Flaw]:
        """Warns of keys that do nothing to a picture that is placed in this one."""
        for index, layer in enumerate(self.layers):
            if layer.picture:
                for flaw in ignored(layer, _KEYS_OF_A_SHAPE, "on a `picture`"):
                    yield flaw.under(("layers", index))
