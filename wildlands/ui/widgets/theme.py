"""The interface's colours, from assets/themes.toml."""

import toml_rs

from wildlands.content.fields import Rgb
from wildlands.content.locations import ASSETS

THEMES = toml_rs.loads((ASSETS / "themes.toml").read_text(encoding="utf-8"))


class Theme:
    """There is one, and it changes in place. So read a colour as you draw, and never as a module is imported."""

    name: str
    void: Rgb
    panel: Rgb
    raised: Rgb
    line: Rgb
    text: Rgb
    dim: Rgb
    faint: Rgb
    bright: Rgb
    accent: Rgb
    good: Rgb
    warning: Rgb
    danger: Rgb
    friend: Rgb
    selection: Rgb
    memory: Rgb
    blood: Rgb
    wounds: list[Rgb]
    ink: float  # multiplies the brightness of the map's glyphs
    paper: float  # multiplies the brightness of the map's ground
    saturation: float
    liveries: bool  # people have their own colours, and not only those of friend and foe
    chosen: dict[Rgb, tuple[int, int]]  # what stands for each, among 256 colours and among 16

    def __init__(self) -> None:
        self.use("dusk")

    def use(self, name: str) -> None:
        """Takes on the colours of this theme. What it leaves out comes from dusk."""
        self.name = name
        self.chosen = {}
        for key, value in (THEMES["dusk"] | THEMES[name]).items():
            if key == "wounds":
                self.wounds = [self._add_color(*color) for color in value]
            elif isinstance(value, list):
                setattr(self, key, self._add_color(*value))
            else:
                setattr(self, key, value)

    def _add_color(self, code: str, of_256: int, of_16: int) -> Rgb:
        red, green, blue = bytes.fromhex(code[1:])
        self.chosen[red, green, blue] = of_256, of_16
        return red, green, blue


THEME = Theme()


def blend(a: Rgb, b: Rgb, share: float) -> Rgb:
    """Returns a mix of two colours, which is all `a` at a share of 0 and all `b` at 1."""
    red, green, blue = (round(x + (y - x) * share) for x, y in zip(a, b, strict=True))
    return red, green, blue
