"""What a run remembers."""

from msgspec import Struct

from wildlands.grid.points import Point
from wildlands.rules.dice import Dice
from wildlands.sim.snapshot import Snapshot

HOUR = 3600
DAY = 24 * HOUR


class Campaign(Struct):
    seed: int
    name: str
    background: str
    cell: Point
    seconds: int
    travelling: bool = False  # on the overworld, between places
    places: dict[str, Snapshot] = {}  # each visited place as it was left, by `key`
    towns_seen: list[str] = []
    fights: int = 0
    draws: int = 0

    @property
    def key(self) -> str:
        return "{},{}".format(*self.cell)

    @property
    def day(self) -> int:
        return self.seconds // DAY + 1

    @property
    def time(self) -> str:
        return f"{self.seconds % DAY // HOUR:02}:{self.seconds % HOUR // 60:02}"

    def dice(self) -> Dice:
        """Fresh dice for one happening on the road. A count is all that a save needs to go on with them."""
        self.draws += 1
        return Dice(self.seed, "road", self.draws)
