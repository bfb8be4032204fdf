"""Draws the letters of a name that the game's own font lacks, with the fonts that the computer has."""

from collections.abc import Iterator
from functools import cache

from PIL import Image, ImageDraw
from PIL.ImageFont import FreeTypeFont, truetype

from wildlands.ui.widgets.cells import Piece

# Fonts that come with Linux, Windows and macOS. Pillow looks for each in the system's folders.
_SYSTEM_FONTS = (
    "NotoSansCJK-Regular.ttc",
    "NotoSansThai-Regular.ttf",
    "NotoSansTamil-Regular.ttf",
    "NotoSansDevanagari-Regular.ttf",
    "wqy-microhei.ttc",
    "msyh.ttc",
    "malgun.ttf",
    "LeelawUI.ttf",
    "Nirmala.ttc",
    "Nirmala.ttf",
    "Arial Unicode.ttf",
    "DejaVuSans.ttf",
    "unifont.otf",
)
_IN_NO_FONT = "\uffff"


@cache
def _system_font(name: str, size: int) -> FreeTypeFont | None:
    try:
        return truetype(name, size)
    except OSError:
        return None


def has_letter(face: FreeTypeFont, letter: str) -> bool:
    """Says whether a font has a shape for a letter. For any that it lacks, it draws one and the same box."""
    return bytes(face.getmask(letter)) != bytes(face.getmask(_IN_NO_FONT))


def is_beyond(face: FreeTypeFont, piece: Piece) -> bool:
    """Says whether a cell needs `draw_piece`, since it is no single narrow letter that the font has."""
    if piece.glyph.isascii():
        return False
    return piece.width > 1 or len(piece.glyph) > 1 or not has_letter(face, piece.glyph)


def _faces(own: FreeTypeFont) -> Iterator[FreeTypeFont]:
    yield own
    for name in _SYSTEM_FONTS:
        if face := _system_font(name, round(own.size)):
            yield face


def draw_piece(piece: Piece, own: FreeTypeFont, cell: tuple[int, int], baseline: int) -> Image.Image:
    """Draws one cell of a glyph, centred in all its cells. If no font has it, that is the game's font's box."""
    face = next((face for face in _faces(own) if has_letter(face, piece.glyph[0])), own)
    width, height = cell
    room = width * piece.width
    needed = max(room, round(face.getlength(piece.glyph)))
    image = Image.new("L", (needed, height))
    ImageDraw.Draw(image).text((needed / 2, baseline), piece.glyph, 255, face, anchor="ms")
    left = width * piece.column
    return image.resize((room, height)).crop((left, 0, left + width, height))
