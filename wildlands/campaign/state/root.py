"""The root of what a run remembers."""

from msgspec import Struct, field

from wildlands.campaign.modes import Mode
from wildlands.campaign.state.calendar import DAY, HOUR
from wildlands.campaign.state.commerce import Commerce
from wildlands.campaign.state.party import Party, Record
from wildlands.campaign.state.places import FloorNotes, GeneratedPlace, Location, Places, floor_id
from wildlands.campaign.state.roadside import Roadside
from wildlands.campaign.state.story import Conversation, Story
from wildlands.campaign.state.treasure import Treasures
from wildlands.campaign.state.war import War
from wildlands.core.dice import Dice


class Campaign(Struct, kw_only=True):
    """Everything about a run but the map that the party is on."""

    seed: int
    name: str  # the hero's, and the save's
    background: str
    mode: Mode = "normal"
    seconds: int
    draws: int = 0  # how many times `dice` has been called

    location: Location
    places: Places = field(default_factory=Places)
    story: Story = field(default_factory=Story)
    party: Party = field(default_factory=Party)
    commerce: Commerce = field(default_factory=Commerce)
    war: War = field(default_factory=War)
    roadside: Roadside = field(default_factory=Roadside)
    treasures: Treasures = field(default_factory=Treasures)
    record: Record = field(default_factory=Record)

    # Either of these stops the turn loop while it is set.
    conversation: Conversation | None = None
    ending: str | None = None

    @property
    def place_id(self) -> str:
        """The id of the place that the party is in. On the overworld, that of the place which it would enter."""
        return self.location.place_id or self.places.id_at(self.location.cell)

    @property
    def floor_id(self) -> str:
        """The id that the party's map is stored under. It is the place's own, but on a floor after the first."""
        return floor_id(self.place_id, self.location.floor)

    @property
    def generated(self) -> GeneratedPlace | None:
        """The generated place that the party is in, if it is in one."""
        return self.places.generated.get(self.location.place_id or "")

    @property
    def floor_notes(self) -> FloorNotes | None:
        """The notes on the generated floor that the party is on, if it is on one."""
        place = self.generated
        return place.floors.get(self.location.floor) if place else None

    @property
    def day(self) -> int:
        """The number of today. A run begins on day 1."""
        return self.seconds // DAY + 1

    @property
    def hour(self) -> int:
        """The hour of the day, from 0 to 23."""
        return self.seconds % DAY // HOUR

    @property
    def time(self) -> str:
        """The time of day as a clock shows it, such as 07:30."""
        minute = self.seconds % HOUR // 60
        return f"{self.hour:02}:{minute:02}"

    def dice(self) -> Dice:
        """Returns fresh dice for one happening. A count is all that a save needs to go on with them."""
        self.draws += 1
        return Dice(self.seed, "road", self.draws)
