"""The run's state, as far as the screens and the bot may read it."""

from collections.abc import Mapping, Sequence
from copy import copy

from wildlands.campaign.modes import Mode
from wildlands.campaign.state import Campaign, Conversation, Meeting, Progress, Record
from wildlands.core.grid.points import Point


class CampaignView:
    """A read-only window on a run. It always shows the run as it is now, so it may be kept from turn to turn.

    Nothing here can be assigned to, and a struct is handed out as a shallow copy. Only a command changes the run.
    """

    __slots__ = ("_campaign",)

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign

    @property
    def seed(self) -> int:
        """The number from which all of the run's dice are made."""
        return self._campaign.seed

    @property
    def name(self) -> str:
        """The name that the run is saved under."""
        return self._campaign.name

    @property
    def background(self) -> str:
        """The id of the hero's background."""
        return self._campaign.background

    @property
    def mode(self) -> Mode:
        """How forgiving the run is."""
        return self._campaign.mode

    @property
    def day(self) -> int:
        """The number of today, from 1."""
        return self._campaign.day

    @property
    def time(self) -> str:
        """The time of day, such as 07:30."""
        return self._campaign.time

    @property
    def cell(self) -> Point:
        """Where on the overworld the party is."""
        return self._campaign.location.cell

    @property
    def travelling(self) -> bool:
        """Whether the party is on the overworld, between places."""
        return self._campaign.location.travelling

    @property
    def place_id(self) -> str:
        """The id of the place that the party is in, or at the gate of. Each floor of a place has its own."""
        return self._campaign.floor_id

    @property
    def floor(self) -> int:
        """The number of the floor that the party is on, from 1."""
        return self._campaign.location.floor

    @property
    def trespass(self) -> tuple[str, int] | None:
        """The closed zone that the hero is in, and the last round that anyone looked."""
        return self._campaign.location.trespass

    @property
    def opening(self) -> str | None:
        """The id of the opening that the run began with, if it had one."""
        return self._campaign.story.opening or None

    @property
    def towns_seen(self) -> Sequence[str]:
        """The ids of the towns that the party has been in."""
        return tuple(self._campaign.places.towns_seen)

    @property
    def cleared(self) -> Sequence[str]:
        """The ids of the sites that have no enemy left."""
        return tuple(self._campaign.places.cleared)

    @property
    def meetings(self) -> Mapping[str, Meeting]:
        """The bands that have been met and not yet dealt with, by place id."""
        return {place_id: copy(meeting) for place_id, meeting in self._campaign.places.meetings.items()}

    @property
    def quests(self) -> Mapping[str, Progress]:
        """Every quest that has been begun, by id."""
        return {quest_id: copy(progress) for quest_id, progress in self._campaign.story.quests.items()}

    @property
    def xp(self) -> int:
        """All the experience that the party has earned."""
        return self._campaign.party.xp

    @property
    def record(self) -> Record:
        """The counts of fights, rounds and kills."""
        return copy(self._campaign.record)

    @property
    def conversation(self) -> Conversation | None:
        """The talk that is going on, if there is one."""
        return copy(self._campaign.conversation)

    @property
    def ending(self) -> str | None:
        """The id of the ending, once the run has reached one."""
        return self._campaign.ending
