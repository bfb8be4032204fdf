"""The interface's colours, from assets/theme.toml."""

import toml_rs

from wildlands.content.fields import Color, Fields, Rgb
from wildlands.content.locations import ASSETS


class Theme(Fields):
    void: Color
    panel: Color
    raised: Color
    line: Color
    text: Color
    dim: Color
    faint: Color
    bright: Color
    accent: Color
    good: Color
    warning: Color
    danger: Color
    friend: Color
    selection: Color
    memory: Color
    blood: Color
    wounds: list[Color]


THEME = Theme.model_validate(toml_rs.loads((ASSETS / "theme.toml").read_text(encoding="utf-8")))


def blend(a: Rgb, b: Rgb, share: float) -> Rgb:
    """From `a` at 0 to `b` at 1."""
    red, green, blue = (round(x + (y - x) * share) for x, y in zip(a, b, strict=True))
    return red, green, blue
