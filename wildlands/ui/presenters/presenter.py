"""What the application asks of a terminal, a window or a test."""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple, Protocol

from tcod.console import Console

from wildlands.ui.widgets.markup import Area

# A key is the character typed, or one of: up, down, left, right, home, end, pgup, pgdn, centre, enter, esc, tab,
# backtab, backspace, f1 to f9, or "shift " and a direction. The three below arrive as if they were keys.
RESIZE = "resize"
QUIT = "quit"
SUSPEND = "suspend"  # Ctrl+Z: keep the work, then call `Presenter.suspend`

TRUE_COLOR = 2**24
CLEAR = (0, 0, 0)  # the paper that a zoomed map shows through. No theme has it, and dimming leaves it as it is

PaletteNumbers = Mapping[
    tuple[int, int, int], tuple[int, int]
]  # for some colours, their numbers among 256 and among 16


class Pointer(NamedTuple):
    """What the mouse did, and on which cell."""

    act: Literal["move", "press", "drag", "release", "other", "wheel up", "wheel down"]  # other is the right button
    x: int
    y: int


class Pasted(NamedTuple):
    """Text that came all at once. It is never read as keys."""

    text: str


Input = str | Pointer | Pasted


class Presenter(Protocol):
    """Shows frames, and reports the player's input one event at a time."""

    colors: int  # how many it can show
    is_watched: bool  # its frames are seen as time passes, so it is worth drawing flames that move

    def size(self) -> tuple[int, int]:
        """Returns the columns and rows that the next frame should have."""

    def zoom_map(self, area: Area, frame_width: int) -> Console | None:
        """Returns a console for the map that fills this area of the next frame, or None if it goes in the frame itself.

        The map is drawn from column `frame_width` on. So its cells have numbers that no cell of the frame has, and a
        `Pointer` and the markup serve for both. It is shown wherever the paper of that area is `CLEAR`.
        """

    def show(self, console: Console) -> None:
        """Puts a finished frame before the player."""

    def use_colors(self, colors: str, chosen: PaletteNumbers) -> None:
        """Sets the colour depth: auto, true, 256, 16 or none. Only a terminal is ever short of colours."""

    def track_pointer(self, wanted: bool) -> None:
        """Turns mouse input on or off. While it is on, a terminal's text cannot be selected as usual."""

    def wait(self, seconds: float | None) -> Input | None:
        """Returns the next input, or None if the time runs out first. With no time given, it waits for ever."""

    def ignore_held_key(self) -> None:
        """If a key is being held, it does nothing more until it has been let go."""

    def drop_queued_input(self) -> bool:
        """Forgets the keys and clicks that are waiting, and ignores a held key. A request to quit is kept.

        Returns whether any key was lost.
        """

    def suspend(self) -> None:
        """Stops the program, and returns when the shell lets it go on."""


class MemoryPresenter:
    """Plays a list of keys and keeps the last frame. Every key is meant. When they are used up, it quits."""

    colors = TRUE_COLOR
    is_watched = False

    def __init__(self, keys: Iterable[Input] = (), size: tuple[int, int] = (120, 40)) -> None:
        self.keys = iter(keys)
        self.columns, self.rows = size
        self.frame = Console(*size)

    def size(self) -> tuple[int, int]:
        """Returns the size that it was given, which a test may change."""
        return self.columns, self.rows

    def zoom_map(self, area: Area, frame_width: int) -> Console | None:
        """Returns None, because a frame in memory has cells of one size."""
        return None

    def show(self, console: Console) -> None:
        """Keeps the frame for a test or a picture to read."""
        self.frame = console

    def use_colors(self, colors: str, chosen: PaletteNumbers) -> None:
        """Does nothing, because a frame in memory has every colour."""

    def track_pointer(self, wanted: bool) -> None:
        """Does nothing, because the list says what the pointer does."""

    def ignore_held_key(self) -> None:
        """Does nothing, because no key in the list is held."""

    def drop_queued_input(self) -> bool:
        """Does nothing, because every key in the list is meant."""
        return False

    def suspend(self) -> None:
        """Does nothing, because there is no shell to return to."""

    def wait(self, seconds: float | None) -> Input | None:
        """Returns the next key. A timed wait gets none, so that animations play to their end."""
        return next(self.keys, QUIT) if seconds is None else None
