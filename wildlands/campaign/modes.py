"""How forgiving a run is. The player chooses this before it begins."""

from typing import Literal, get_args

Mode = Literal["wanderer", "normal", "unforgiving"]
MODES: tuple[Mode, ...] = get_args(Mode)
