"""How the dice have run, against what the odds foretold."""

from statistics import NormalDist

from msgspec import Struct, field


class Score(Struct):
    """One side's hits, beside the mean and variance of the hits that its chances should have given."""

    attacks: int = 0
    hits: int = 0
    expected: float = 0.0
    variance: float = 0.0

    def add(self, chance: float, hit: bool) -> None:
        """Counts one attack, which had that chance to hit."""
        self.attacks += 1
        if hit:
            self.hits += 1
        self.expected += chance
        self.variance += chance * (1 - chance)


class Luck(Struct):
    """The scores of all the attacks that the player's party has made or suffered."""

    ours: Score = field(default_factory=Score)  # attacks by the player's side
    theirs: Score = field(default_factory=Score)  # and on it

    @property
    def hits_gained(self) -> float:
        """How many hits better off the player is than the odds foretold. Bad luck makes it negative."""
        our_extra_hits = self.ours.hits - self.ours.expected
        their_extra_hits = self.theirs.hits - self.theirs.expected
        return our_extra_hits - their_extra_hits

    @property
    def rank(self) -> float | None:
        """The share of players who would have done worse with the same attacks. None while there are too few to say."""
        variance = self.ours.variance + self.theirs.variance
        if variance < 1:
            return None
        return NormalDist(mu=0, sigma=variance**0.5).cdf(self.hits_gained)
