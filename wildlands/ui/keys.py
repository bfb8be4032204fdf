"""Which keys mean which directions and actions, and how a player's own choice of keys is laid over them."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from wildlands.core.grid.points import Point

# Each direction has a cursor key, a vi key and a digit of the number pad.
_DIRECTION_KEYS = {
    (-1, 0): ("left", "h", "4"),
    (0, 1): ("down", "j", "2"),
    (0, -1): ("up", "k", "8"),
    (1, 0): ("right", "l", "6"),
    (-1, -1): ("home", "y", "7"),
    (1, -1): ("pgup", "u", "9"),
    (-1, 1): ("end", "b", "1"),
    (1, 1): ("pgdn", "n", "3"),
}
MOVES: dict[str, Point] = {key: direction for direction, keys in _DIRECTION_KEYS.items() for key in keys}
KEY_OF: dict[Point, str] = {direction: keys[0] for direction, keys in _DIRECTION_KEYS.items()}
RUNS: dict[str, Point] = {f"shift {key}": direction for direction, key in KEY_OF.items()}
EXPLAIN = "/"

# The names are what settings store, and what is typed in text mode. Two that share a key never share a screen.
ACTIONS = {
    "north": "k",
    "south": "j",
    "west": "h",
    "east": "l",
    "north-west": "y",
    "north-east": "u",
    "south-west": "b",
    "south-east": "n",
    "attack": "f",
    "shoot": "B",
    "again": "p",
    "moves": "F",
    "plan": "v",
    "advance": "V",
    "run": "-",
    "sprint": "S",
    "set up the gun": "U",
    "wait": " ",
    "watch": "W",
    "throw": "t",
    "abilities": "A",
    "dose": "q",
    "suppress": "s",
    "talk": "T",
    "reserve": "e",
    "hold": "E",
    "delay": "D",
    "switch": "]",
    "switch back": "[",
    "orders": "O",
    "overlay": "o",
    "reload": "r",
    "crouch": "z",
    "prone": "Z",
    "wield": "w",
    "take": "g",
    "loot": "L",
    "spoils": "K",
    "aid": "a",
    "close": "C",
    "do": "d",
    "look": "x",
    "replay": "Y",
    "legend": "I",
    "explore": "X",
    "go": "G",
    "rest": "R",
    "heal": "H",
    "hint": "H",
    "night": "N",
    "leave": "<",
    "arrive": ">",
    "travel": "t",
    "inventory": "i",
    "sheet": "c",
    "journal": "J",
    "party": "P",
    "make": "M",
    "log": "m",
    "export": "|",
    "commands": ":",
    "settings": "=",
    "help": "?",
    "quit": "Q",
}
_OTHER_KEYS = {
    "attack": ("tab",),
    "wait": (".", "5", "centre"),
    "take": (",",),
    "look": (";",),
    "sheet": ("@",),
    "arrive": ("e",),
}
_SHOWN = {" ": "Space", "enter": "Enter", "tab": "Tab", "esc": "Esc", "backspace": "Bksp"}
# What a hint's key stands for, where it is not the key itself.
_PRESSED = {shown: key for key, shown in _SHOWN.items()} | {"←→": "right", "↑↓": "down", "End": "end", "Any key": "esc"}
_PRESSED |= dict(zip("→↘↓↙←↖↑↗", ("right", "pgdn", "down", "end", "left", "home", "up", "pgup"), strict=True))
_KEY_IN_PROSE = re.compile(r"\[(\S|Space)\]")


def shown(key: str) -> str:
    """Returns a key as a hint names it, such as "Space" for " "."""
    return _SHOWN.get(key, key)


def pressed(hint: str) -> str | None:
    """Returns the key that a click on this hint presses, if any. Of several keys, it is the last."""
    last = hint.rpartition(", ")[2]
    if last in _PRESSED:
        return _PRESSED[last]
    return last if len(last) == 1 else None


class Binding(NamedTuple):
    """One table of these gives a screen its keys, its menu of actions and its page of help."""

    keys: tuple[str, ...]
    label: str
    act: Callable[[], object]
    name: str = ""

    @property
    def key(self) -> str:
        """The first of the keys, as a hint shows it."""
        return shown(self.keys[0])


def action(name: str, label: str, act: Callable[[], object]) -> Binding:
    """Returns a binding on the usual keys of one of the `ACTIONS`."""
    return Binding((ACTIONS[name], *_OTHER_KEYS.get(name, ())), label, act, name)


class Keymap:
    """Screens know only the usual keys. This stands between them and the player."""

    def __init__(self, chosen: Mapping[str, str]) -> None:
        self._own = {ACTIONS[name]: key for name, key in chosen.items()}
        self._usual = {key: usual for usual, key in self._own.items()}

    def meant(self, key: str) -> str:
        """Returns the usual key that a pressed one stands for, or "" if its action has been moved away."""
        if key in self._usual:
            return self._usual[key]
        return "" if key in self._own else key

    def own(self, usual: str) -> str:
        """Returns the player's key for a usual one, as a hint shows it. `usual` may be given in that form too."""
        key = " " if usual == "Space" else usual
        return shown(self._own.get(key, usual))

    def reword(self, text: str) -> str:
        """Prose names a key of play by its usual one in brackets, like [f]. This puts the player's own there."""
        return _KEY_IN_PROSE.sub(lambda found: f"[{self.own(found[1])}]", text)

    def with_key(self, name: str, key: str) -> dict[str, str]:
        """Returns the chosen keys once this action has this key. Whatever had the key gets the action's old one."""
        current = {action_name: self._own.get(usual, usual) for action_name, usual in ACTIONS.items()}
        swap = {current[name]: key, key: current[name]}
        chosen = {}
        for action_name, old_key in current.items():
            new_key = swap.get(old_key, old_key)
            if new_key != ACTIONS[action_name]:
                chosen[action_name] = new_key
        return chosen
