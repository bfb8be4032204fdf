"""The balance claims can be fought at two sizes: in full by `make soak`, and smaller by `make claims`."""

from math import sqrt

FULL_SIZE = 2000  # fights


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
