"""Where the shipped files are, in a checkout and in an installed copy; and how any path is kept as text."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent.parent
_BUNDLED = PACKAGE / "_bundled"

CHECKOUT = None if _BUNDLED.is_dir() else PACKAGE.parent
DATA = (CHECKOUT or _BUNDLED) / "data"
ASSETS = (CHECKOUT or _BUNDLED) / "assets"
MODS = (CHECKOUT or _BUNDLED) / "mods"


def encodable(text: str) -> str:
    """Text that can be stored. A path may hold bytes that are not valid UTF-8, and those are spelt out."""
    return text.encode("utf-8", "backslashreplace").decode("utf-8")
