"""The keys that a terminal has sent and the game has not yet taken.

A terminal never says that a key is being held. It only sends it again and again, faster than a finger could.
"""

from collections import deque
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from wildlands.ui.presenters.presenter import Input

REPEAT_GAP = 0.12  # seconds; keyboards repeat every 0.03 to 0.09 unless they are told otherwise
_SURELY_HELD = 3  # in quick succession; two may be a double tap


class _Arrival(NamedTuple):
    input: Input
    time: float
    streak: int  # how many times running this key has come, each within `REPEAT_GAP` of the last


class Typeahead:
    """A queue that can tell a held key from one pressed again. Times are in seconds, on any one clock."""

    def __init__(self) -> None:
        self._queue: deque[_Arrival] = deque()
        self._newest_key = _Arrival("", 0, 0)
        self._last_taken = ""
        self._suspect = ""  # the key that may still be down from before a change
        self._is_held = False  # the suspect has been seen to repeat

    def add(self, inputs: Iterable[Input], now: float) -> None:
        """Notes what has just arrived."""
        for each in inputs:
            newest = self._newest_key
            repeats = each == newest.input and now - newest.time < REPEAT_GAP
            arrival = _Arrival(each, now, newest.streak + 1 if repeats else 1)
            self._queue.append(arrival)
            if isinstance(each, str):
                self._newest_key = arrival

    def ignore_held_key(self) -> None:
        """The last key taken counts again only once it has been let go."""
        self._suspect = self._last_taken

    def clear(self) -> bool:
        """Drops all that is waiting, and says whether a key was. The newest counts again only once it is let go."""
        had_a_key = any(isinstance(arrival.input, str) for arrival in self._queue)
        self._queue.clear()
        if isinstance(self._newest_key.input, str):
            self._last_taken = self._newest_key.input
            self._suspect = self._newest_key.input
        return had_a_key

    @property
    def due(self) -> float | None:
        """When to `take` again, if a key is being kept back to see whether it repeats."""
        return self._queue[0].time + REPEAT_GAP if self._queue else None

    def take(self, now: float) -> Input | None:
        """Returns the next input that is known to be meant, dropping the repeats of a held key."""
        while self._queue and self._queue[0].input == self._suspect:
            first = self._queue[0]
            following = self._following_key()
            has_repeated = first.streak >= _SURELY_HELD or (self._is_held and first.streak > 1)
            if has_repeated or (following and following.streak > 1):
                self._is_held = True
                self._queue.popleft()
            elif following is None and now < first.time + REPEAT_GAP:
                return None
            else:
                break
        if not self._queue:
            return None
        taken = self._queue.popleft().input
        if isinstance(taken, str):
            self._last_taken = taken
            self._suspect = ""
            self._is_held = False
        return taken

    def _following_key(self) -> _Arrival | None:
        """Returns the next key after the head of the queue. The mouse and pastes do not count."""
        for arrival in islice(self._queue, 1, None):
            if isinstance(arrival.input, str):
                return arrival
        return None
