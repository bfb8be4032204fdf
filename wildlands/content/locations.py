"""Where the shipped files are, in a checkout and in an installed copy; and how any path is kept as text."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent.parent
_BUNDLED = PACKAGE / "_bundled"

CHECKOUT = None if _BUNDLED.is_dir() else PACKAGE.parent
_ROOT = CHECKOUT or _BUNDLED
DATA = _ROOT / "data"
ASSETS = _ROOT / "assets"
MODS = _ROOT / "mods"


def encodable(text: str) -> str:
    """Makes text fit to be stored. A path may hold bytes that are not valid UTF-8, and those are spelt out."""
    return text.encode("utf-8", "backslashreplace").decode("utf-8")
