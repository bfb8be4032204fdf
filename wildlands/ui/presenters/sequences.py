"""Cuts what a terminal sends into keys, clicks and pastes. A sequence that means nothing here is dropped whole."""

import re
from typing import TYPE_CHECKING, Any

from wildlands.ui.presenters.presenter import Input, Pasted, Pointer

if TYPE_CHECKING:
    from blessed import Terminal

_KEYS = {
    "KEY_UP": "up",
    "KEY_DOWN": "down",
    "KEY_LEFT": "left",
    "KEY_RIGHT": "right",
    "KEY_HOME": "home",
    "KEY_FIND": "home",
    "KEY_END": "end",
    "KEY_SELECT": "end",
    "KEY_PGUP": "pgup",
    "KEY_PGDOWN": "pgdn",
    "KEY_CENTER": "centre",
    "KEY_BEGIN": "centre",
    "KEY_ENTER": "enter",
    "KEY_KP_ENTER": "enter",
    "KEY_ESCAPE": "esc",
    "KEY_TAB": "tab",
    "KEY_BTAB": "backtab",
    "KEY_BACKSPACE": "backspace",
    "KEY_DELETE": "backspace",
    "KEY_KP_SUBTRACT": "-",
    "KEY_KP_DECIMAL": ".",
    "KEY_KP_DIVIDE": "/",
    "KEY_KP_MULTIPLY": "*",
    "KEY_KP_ADD": "+",
    "KEY_KP_SEPARATOR": ",",
    "KEY_KP_EQUAL": "=",
} | {f"KEY_KP_{digit}": str(digit) for digit in range(10)}
_KEYS |= {f"KEY_F{number}": f"f{number}" for number in range(1, 10)}
_SHIFTABLE = ("UP", "DOWN", "LEFT", "RIGHT", "HOME", "END", "PGUP", "PGDOWN")
# blessed has two spellings for a shifted key.
_KEYS |= {f"KEY_S{name}": "shift " + _KEYS[f"KEY_{name}"] for name in _SHIFTABLE}
_KEYS |= {f"KEY_SHIFT_{name}": "shift " + _KEYS[f"KEY_{name}"] for name in _SHIFTABLE}
_POINTER_ACTS: dict[str, Any] = {
    "MOUSE_MOTION": "move",
    "MOUSE_LEFT": "press",
    "MOUSE_LEFT_MOTION": "drag",
    "MOUSE_LEFT_RELEASED": "release",
    "MOUSE_RIGHT": "other",
    "MOUSE_SCROLL_UP": "wheel up",
    "MOUSE_SCROLL_DOWN": "wheel down",
}
_MOUSE_IS_ON = {1003: 1, 1006: 1}  # blessed reads reports of the mouse only if told that these modes are set

# Seconds to wait for the rest of something unfinished.
_ESCAPE_PATIENCE = 0.03  # It is most likely the Esc key, which must feel quick.
_SEQUENCE_PATIENCE = 0.5
_PASTE_PATIENCE = 3.0

_ESCAPE = "\x1b"
_CURSOR_AT_HOME = "\x1b[1;1R"  # the terminal's answer to a question, which blessed would take for F3
_PASTE_BEGINS = "\x1b[200~"
_PASTE_ENDS = "\x1b[201~"
# blessed names the sequences that it knows, but hands over the rest letter by letter. So they are cut here.
_SEQUENCE = r"""\x1b(?:
      \[200~ .*? \x1b\[201~       # a paste
    | \[M ...                     # the mouse, in an old terminal
    | \[\[ [A-E]                  # F1 to F5 on the Linux console
    | \[ \d+ \$                   # a shifted key in rxvt
    | \[ [0-?]* [ -/]* [@-~]      # any other control sequence
    | O [0-9;]* [ -~]             # the keypad, and F1 to F4
    | [P\]_] .*? (?:\x07|\x1b\\)  # the terminal's answer to a question
)"""
_FLAGS = re.VERBOSE | re.DOTALL
_PIECE = re.compile(rf"{_SEQUENCE} | \x1b[\[O][ -?]* | .", _FLAGS)  # the second is a sequence that was broken off
_UNFINISHED = re.compile(
    r"""\x1b(?:
          \[200~ (?!.*\x1b\[201~) .*
        | \[M .{0,2}
        | \[\[
        | \[ (?!\d+\$) [0-?]* [ -/]*
        | O [0-9;]*
        | [P\]_] (?!.*(?:\x07|\x1b\\)) .*
    )?\Z""",
    _FLAGS,
)
# Alt sends Esc and the key in one breath, where a hand would leave a gap.
_WITH_ALT = re.compile(rf"(\x1b (?: {_SEQUENCE} | [^\x1b\[O] )) \1*", _FLAGS)


class Decoder:
    """Is fed text as it arrives, and keeps an unfinished sequence until the rest comes."""

    def __init__(self, terminal: "Terminal") -> None:
        from blessed import keyboard

        self._resolve = keyboard.resolve_sequence
        self._sequences = keyboard.get_keyboard_sequences(terminal)
        self._codes = keyboard.get_keyboard_codes()
        self._unfinished = ""

    @property
    def patience(self) -> float | None:
        """Seconds to wait for the rest of a sequence before calling `give_up`. None if nothing is unfinished."""
        if not self._unfinished:
            return None
        if self._unfinished == _ESCAPE:
            return _ESCAPE_PATIENCE
        return _PASTE_PATIENCE if self._unfinished.startswith(_PASTE_BEGINS) else _SEQUENCE_PATIENCE

    def feed(self, text: str) -> list[Input]:
        """Returns every input that this text completes."""
        if not self._unfinished and _WITH_ALT.fullmatch(text) and not _UNFINISHED.match(text):
            return []
        text = self._unfinished + text
        self._unfinished = ""
        found = []
        for piece in _PIECE.finditer(text):
            if _UNFINISHED.match(text, piece.start()):
                self._unfinished = text[piece.start() :]
                break
            if meaning := self._meaning(piece[0]):
                found.append(meaning)
        return found

    def give_up(self) -> list[Input]:
        """Drops the unfinished sequence, whose rest is not coming. A lone escape was the Esc key."""
        unfinished = self._unfinished
        self._unfinished = ""
        return ["esc"] if unfinished == _ESCAPE else []

    def _meaning(self, piece: str) -> Input | None:
        if piece.startswith(_PASTE_BEGINS):
            return Pasted(piece.removeprefix(_PASTE_BEGINS).removesuffix(_PASTE_ENDS))
        if piece.isprintable():
            return piece
        if piece == _CURSOR_AT_HOME:
            return None
        stroke = self._resolve(piece, self._sequences, self._codes, final=True, dec_mode_cache=_MOUSE_IS_ON)
        if str(stroke) != piece:  # Only its beginning is known.
            return None
        if act := _POINTER_ACTS.get(stroke.name or ""):
            return Pointer(act, *stroke.mouse_xy)
        return _KEYS.get(stroke.name or "")
