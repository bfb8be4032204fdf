"""Source Code Pro as a tcod Tileset, at any size, and pictures made with it."""

from collections.abc import Iterable
from importlib.resources import files
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont
from tcod.console import Console
from tcod.tileset import Tileset

from wildlands.ui.presenters import scripts
from wildlands.ui.widgets.cells import Piece, piece_of

DEFAULT_SIZE = 20
_WEIGHT = 500
_BASELINE = 0.95  # below the top of a cell, as a share of the size
# These must fill their cells exactly, or walls and bars would show seams: left, top, right and bottom, in halves.
_BLOCKS = {"█": (0, 0, 2, 2), "▀": (0, 0, 2, 1), "▄": (0, 1, 2, 2), "▌": (0, 0, 1, 2), "▐": (1, 0, 2, 2)}
_SHADES = {"░": (0, 0, 0, 1), "▒": (0, 1, 1, 0), "▓": (0, 1, 1, 1)}  # So must these. Each is a square of four pixels.


class Font:
    """Glyphs are drawn when first needed, so zooming is quick and names may be in any script."""

    def __init__(self, size: int = DEFAULT_SIZE) -> None:
        self.size = size
        self.cell = round(size * 0.6), round(size * 1.2)
        self.tileset = Tileset(*self.cell)
        font_file = files("fontpkg_source_code_pro") / "files/SourceCodePro[wght].ttf"
        self.face = ImageFont.truetype(str(font_file), size)
        self.face.set_variation_by_axes([_WEIGHT])
        self._drawn: set[int] = set()

    def cover(self, codes: Iterable[int]) -> None:
        """Makes sure that the tileset has a glyph for each of these code points."""
        for code in set(codes) - self._drawn:
            tile = Image.new("RGBA", self.cell, "white")
            tile.putalpha(self._draw_shape(piece_of(code)))
            self.tileset[code] = np.asarray(tile)
            self._drawn.add(code)

    def render(self, console: Console) -> Image.Image:
        """Returns the console as a picture. It needs no display."""
        self.cover(np.unique(console.ch).tolist())
        return Image.fromarray(self.tileset.render(console)).convert("RGB")

    def _draw_shape(self, piece: Piece) -> Image.Image:
        glyph = piece.glyph
        baseline = round(self.size * _BASELINE)
        image = Image.new("L", self.cell)
        if glyph in _BLOCKS:
            width, height = self.cell
            left, top, right, bottom = _BLOCKS[glyph]
            image.paste(255, (left * width // 2, top * height // 2, right * width // 2, bottom * height // 2))
        elif glyph in _SHADES:
            xs, ys = np.meshgrid(*(np.arange(side) % 2 for side in self.cell))
            image = Image.fromarray(255 * np.array(_SHADES[glyph], dtype=np.uint8)[2 * ys + xs])
        elif scripts.is_beyond(self.face, piece):
            image = scripts.draw_piece(piece, self.face, self.cell, baseline)
        else:
            ImageDraw.Draw(image).text((0, baseline), glyph, 255, self.face, anchor="ls")
        return image


def save_picture(console: Console, path: Path, size: int = DEFAULT_SIZE) -> None:
    """Writes the console as a PNG file. It needs no display."""
    Font(size).render(console).save(path, "PNG", optimize=True)
