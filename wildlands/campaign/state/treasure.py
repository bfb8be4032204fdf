"""What is remembered of the things that exist once in a run."""

from msgspec import Struct


class Treasures(Struct):
    """The uniques and the relics that have come into this run."""

    dealt: list[str] = []  # none of these is ever made again
    behind: dict[str, str] = {}  # for each look that has been found, the relic that it is. No view may read this
