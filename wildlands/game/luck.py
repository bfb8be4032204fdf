"""How the dice have run, against what the odds foretold."""

from statistics import NormalDist

from msgspec import Struct, field


class Score(Struct):
    attacks: int = 0
    hits: int = 0
    expected: float = 0.0
    variance: float = 0.0

    def add(self, chance: float, hit: bool) -> None:
        self.attacks += 1
        self.hits += hit
        self.expected += chance
        self.variance += chance * (1 - chance)


class Luck(Struct):
    ours: Score = field(default_factory=Score)  # attacks by the player's side
    theirs: Score = field(default_factory=Score)  # and on it

    @property
    def hits_gained(self) -> float:
        return (self.ours.hits - self.ours.expected) - (self.theirs.hits - self.theirs.expected)

    @property
    def rank(self) -> float | None:
        """The share of players who would have done worse with the same attacks. None while there are too few to say."""
        variance = self.ours.variance + self.theirs.variance
        return NormalDist(0, variance**0.5).cdf(self.hits_gained) if variance >= 1 else None
