"""What the log must remember of a map, so as to say each thing once. It is saved, so that loading repeats nothing."""

from msgspec import Struct

from wildlands.sim.components import Entity


class LogMemory(Struct):
    """How things stood after the last events that the party witnessed."""

    alert: list[Entity] = []  # of those in view
    placed: list[Entity] = []  # the enemies whose place was known
    last_sound: tuple[int, int] | None = None  # its round, and its direction
    excuses: list[str] = []  # the occasions on which a lack of reaction has been explained
