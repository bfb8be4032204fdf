"""The balance claims can be fought at two sizes: in full by `make soak`, and smaller by `make claims`."""

from math import exp, fsum, lgamma, log, sqrt

FULL_SIZE = 2000  # fights
# A claim is looked at after every fight, so these are far stricter than one look would need.
SURELY_INSIDE = 0.005
SURELY_OUTSIDE = 0.0005


def chance_of_at_most(count, trials, share):
    """The binomial chance of no more than `count` wins, if the true share of wins is `share`."""
    if share in (0, 1):
        return float(count >= share * trials)

    def exactly(wins):
        ways = lgamma(trials + 1) - lgamma(wins + 1) - lgamma(trials - wins + 1)
        return exp(ways + wins * log(share) + (trials - wins) * log(1 - share))

    return fsum(map(exactly, range(count + 1)))


def chance_of_at_least(count, trials, share):
    return chance_of_at_most(trials - count, trials, 1 - share)


def settled(count, out_of, low, high):
    """True if the share is surely in the range, False if it is surely not, and None while more fights could tell."""
    too_few = chance_of_at_most(count, out_of, low) < SURELY_OUTSIDE
    too_many = chance_of_at_least(count, out_of, high) < SURELY_OUTSIDE
    if too_few or too_many:
        return False
    above_low = low == 0 or chance_of_at_least(count, out_of, low) < SURELY_INSIDE
    below_high = high == 1 or chance_of_at_most(count, out_of, high) < SURELY_INSIDE
    return True if above_low and below_high else None


class Size:
    """How many fights a claim gets, and whether a count of them bears it out."""

    def __init__(self, fights):
        self.fights = fights

    def allows(self, count, out_of, low=0.0, high=1.0):
        """At full size the share must lie in the range. A smaller run fails only if it is out by more than chance."""
        share = count / out_of
        nearest = min(max(share, low), high)
        if self.fights >= FULL_SIZE:
            return share == nearest
        standard_error = sqrt(nearest * (1 - nearest) / out_of)
        return abs(share - nearest) <= 2 * standard_error
