"""What is remembered of the invasion and of the party's rivals."""

from msgspec import Struct


class RivalState(Struct):
    """How things stand with one rival."""

    due: int  # the day from which they are on the road
    met: int = 0  # times
    ended: bool = False


class War(Struct):
    """How far the army has come, and what the party has been told of it."""

    road: int = 0  # which of the ways the army comes
    clock: int = 0  # the seconds that it has had the use of: the run's, less those spent halted
    delay: int = 0  # days
    taken: list[str] = []  # towns
    setbacks: list[str] = []
    raided: list[int] = []  # the legs of its march on which its baggage was burnt
    scouted: bool = False
    is_unheard_of: bool = False  # nobody has yet told the party of the army
    unheard_ways: list[str] = []  # the endings that nobody has yet spoken of
    warned: int = 0  # the last day on which the party was told how long is left
    shut: list[str] = []  # endings that the party has been told are lost
    gathered: dict[str, list[str]] = {}  # by ending, the towns that it has been told are won
    forfeited: dict[str, list[str]] = {}  # and those that are lost
    threatened: dict[str, list[str]] = {}  # and those that will be lost when the army comes
    rivals: dict[str, RivalState] = {}
    facing: tuple[str, int] | None = None  # the rival who is here, and their entity

    def is_facing(self, entity: int) -> bool:
        """Whether this entity is the rival who is here."""
        return self.facing is not None and self.facing[1] == entity
