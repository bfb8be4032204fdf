"""Which keys mean which directions, and the shape of a key binding."""

from collections.abc import Callable
from typing import NamedTuple

from wildlands.grid.points import Point

_WAYS = {
    (-1, 0): ("left", "h", "4"),
    (0, 1): ("down", "j", "2"),
    (0, -1): ("up", "k", "8"),
    (1, 0): ("right", "l", "6"),
    (-1, -1): ("home", "y", "7"),
    (1, -1): ("pgup", "u", "9"),
    (-1, 1): ("end", "b", "1"),
    (1, 1): ("pgdn", "n", "3"),
}
MOVES: dict[str, Point] = {key: way for way, keys in _WAYS.items() for key in keys}
_SHOWN = {" ": "Space", "enter": "Enter", "tab": "Tab", "esc": "Esc"}


class Binding(NamedTuple):
    """One table of these gives a screen its keys, its menu of actions and its page of help."""

    keys: tuple[str, ...]
    label: str
    act: Callable[[], object]

    @property
    def key(self) -> str:
        return _SHOWN.get(self.keys[0], self.keys[0])
