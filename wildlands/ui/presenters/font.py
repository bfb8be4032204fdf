"""Source Code Pro as a tcod Tileset, at any size, and pictures made with it."""

from collections.abc import Iterable
from importlib.resources import files
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont
from tcod.console import Console
from tcod.tileset import Tileset

DEFAULT_SIZE = 20
# These must fill their cells exactly, or walls and bars would show seams: left, top, right and bottom, in halves.
_BLOCKS = {"█": (0, 0, 2, 2), "▀": (0, 0, 2, 1), "▄": (0, 1, 2, 2), "▌": (0, 0, 1, 2), "▐": (1, 0, 2, 2)}


class Font:
    """Glyphs are drawn when first needed, so zooming is quick and names may be in any script that the font has."""

    def __init__(self, size: int = DEFAULT_SIZE) -> None:
        self.size = size
        self.cell = round(size * 0.6), round(size * 1.2)
        self.tileset = Tileset(*self.cell)
        self.face = ImageFont.truetype(str(files("fontpkg_source_code_pro") / "files/SourceCodePro[wght].ttf"), size)
        self.face.set_variation_by_axes([500])
        self._drawn: set[int] = set()

    def cover(self, codes: Iterable[int]) -> None:
        width, height = self.cell
        for code in set(codes) - self._drawn:
            image = Image.new("L", self.cell)
            if box := _BLOCKS.get(chr(code)):
                image.paste(255, (box[0] * width // 2, box[1] * height // 2, box[2] * width // 2, box[3] * height // 2))
            else:
                ImageDraw.Draw(image).text((0, round(self.size * 0.95)), chr(code), 255, self.face, anchor="ls")
            tile = Image.new("RGBA", self.cell, "white")
            tile.putalpha(image)
            self.tileset[code] = np.asarray(tile)
            self._drawn.add(code)


def save_picture(console: Console, path: Path, size: int = DEFAULT_SIZE) -> None:
    """Needs no display."""
    font = Font(size)
    font.cover(np.unique(console.ch).tolist())
    Image.fromarray(font.tileset.render(console)).convert("RGB").save(path, "PNG", optimize=True)
