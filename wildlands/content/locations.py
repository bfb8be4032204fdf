"""Where the shipped files are, in a checkout and in an installed copy."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent.parent
_BUNDLED = PACKAGE / "_bundled"

CHECKOUT = None if _BUNDLED.is_dir() else PACKAGE.parent
DATA = (CHECKOUT or _BUNDLED) / "data"
ASSETS = (CHECKOUT or _BUNDLED) / "assets"
MODS = (CHECKOUT or _BUNDLED) / "mods"
