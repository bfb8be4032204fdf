"""The clock of whatever moves by itself on the screen, such as flames and rain. It is no part of the game's time."""

from typing import NamedTuple

BEAT = 0.125  # seconds
AWAKE = 10.0  # seconds after the last input, for which things go on moving


class Moment(NamedTuple):
    """When a frame is drawn, and whether its colours are fine enough to waver. With few, they would blink."""

    beat: int = 0
    has_fine_color: bool = True


STILL = Moment()


class Pulse:
    """Counts only the time spent waiting for input. So the frame that answers a key has no decoration to send."""

    def __init__(self) -> None:
        self._seconds = 0.0
        self._last_input = 0.0

    @property
    def beat(self) -> int:
        """How many beats have passed."""
        return int(self._seconds / BEAT)

    @property
    def is_awake(self) -> bool:
        """Whether the player has done anything lately."""
        return self._seconds - self._last_input < AWAKE

    def advance(self, seconds: float) -> None:
        """Notes that a wait has run out."""
        self._seconds += seconds

    def wake(self) -> None:
        """Notes that the player has done something."""
        self._last_input = self._seconds
