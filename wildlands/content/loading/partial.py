"""Data in which some entries failed to build. What depends on those is not judged, so a mistake is told only once."""

from collections.abc import Iterator, Mapping, Set

from wildlands.content.fields import Fields


class CannotJudge(Exception):
    """The answer depends on an entry whose own mistake is already reported."""


class PartialTable(Mapping[str, Fields]):
    """The sound entries of one kind. Asking for a broken one, or for all of them, raises `CannotJudge`."""

    def __init__(self, sound: Mapping[str, Fields], broken: Set[str]) -> None:
        self._sound = sound
        self._broken = broken

    def __getitem__(self, id: str) -> Fields:
        if id in self._broken:
            raise CannotJudge
        return self._sound[id]

    def __iter__(self) -> Iterator[str]:
        raise CannotJudge

    def __len__(self) -> int:
        return len(self._sound) + len(self._broken)
