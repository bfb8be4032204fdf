"""Range bands: what distance adds to the need of a shot."""

from typing import NamedTuple


class Ranges(NamedTuple):
    """A weapon's three ranges, in tiles."""

    minimum: int
    effective: int
    maximum: int

    def adjusted(self, load: int, mastery: int) -> "Ranges":
        """Adds the ammunition's range modifier, and a tile of effective range for each point of mastery."""
        maximum = max(1, self.maximum + load)
        effective = max(1, self.effective + load) + mastery
        return Ranges(self.minimum, min(effective, maximum), maximum)

    @property
    def limit(self) -> int:
        """A wild shot can still be tried a quarter beyond the maximum."""
        return self.maximum * 5 // 4


def band(distance: int, ranges: Ranges, *, sidearm: bool = False, mastery: int = 0) -> int | None:
    """The band from 1 to 6, or None where no shot is possible."""
    minimum, effective, maximum = ranges
    if distance <= 1:
        return _point_blank_band(sidearm, mastery)
    if distance > ranges.limit:
        return None
    if distance < minimum:
        return 3
    if distance <= effective:
        return 1 if 4 * distance <= 3 * effective else 2
    # Whole numbers, so that a tile exactly on a boundary never falls on the wrong side of it.
    tenths = 10 * (distance - effective)
    span = maximum - effective
    if tenths <= 4 * span:
        return 3
    if tenths <= 7 * span:
        return 4
    return 5 if distance <= maximum else 6


def _point_blank_band(sidearm: bool, mastery: int) -> int:
    if not sidearm:
        return 4
    return 2 if mastery >= 2 else 3
