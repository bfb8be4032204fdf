"""What a character has under every ruleset."""

from typing import Annotated, Literal, cast, get_args

from pydantic import AfterValidator, Field, ValidationInfo

from wildlands.content.fields import Color, Definition, Glyph, KnownIds, Name, Text, one_of, ref
from wildlands.core.grid.points import COMPASS

Stance = Literal["standing", "crouched", "prone"]
"""How low someone keeps.

- standing: They are upright. Steps are cheapest, and they are easiest to see and to hit.
- crouched: They are slower, and harder to see and to hit.
- prone: They are lying down. They are slowest, and hardest to see and to hit.
"""
STANCES: tuple[Stance, ...] = get_args(Stance)

Start = Literal["asleep", "unaware", "alert", "watching"]
"""The state of mind that someone begins in.

- asleep: They are lying down, see nothing, and hear badly.
- unaware: They know of no enemy.
- alert: They know where their enemies stand.
- watching: They are alert, hold a full turn's AP, and watch the arc that they face.
"""


def _faction_or_name(name: str, info: ValidationInfo) -> str:
    """A faction's id, in any letter case, is that faction. Any other name is kept as it is written."""
    name = name.strip()
    ids, renames = cast(KnownIds, info.context)
    faction = renames.current("faction", name.casefold())
    return faction if faction in ids["faction"] else name


Side = Annotated[Name, AfterValidator(_faction_or_name)]


class Role(Definition):
    """What every ruleset's character has. Each ruleset adds its own sheet and gear."""

    name: Name
    """What they are called on screen."""
    role: Text = ""
    """What they bring to a fight, in a few words."""
    description: Text = ""
    """What the player is told on looking at them."""
    proper: bool = False
    """The name is their own, and takes no "the". A run remembers what became of such people only."""
    glyph: Glyph = "p"
    """How they are drawn. In play a letter is small for a friend, and an enemy's label starts from its capital."""
    color: Color | None = None
    """The colour that they are drawn in. With none, it is their faction's."""
    side: Side = "none"
    """Whom they fight for. In the campaign it is a faction's id. In a scenario it is any name."""
    ai: Annotated[str, ref("ai")] | None = None
    """How they fight. With none, it is the first `ai` that `suits` their weapon."""
    stance: Stance = "standing"
    """The stance that they begin in."""
    facing: Annotated[str, one_of("a direction", COMPASS)] | None = None
    """The way that they face at first. With none, it is the nearest enemy in a scenario, and any way in a campaign.

    - north: Up the map.
    - north-east: Up and to the right.
    - east: To the right.
    - south-east: Down and to the right.
    - south: Down the map.
    - south-west: Down and to the left.
    - west: To the left.
    - north-west: Up and to the left.
    """
    starts: Start | None = None
    """The state of mind that they begin in. With none, a scenario's `aware` decides.
    In the campaign only `asleep` is heeded, and anyone with a `starts` keeps no daily routine.
    """
    patrol: Annotated[str, Field(max_length=20)] = ""
    """The waypoints that they walk between, in order. Each is a digit on the map, as in "123".

    In a scenario, an actor's own letter is where they start. With that alone, they stand there and do not stroll.
    """
    says: tuple[Text, ...] = ()
    """Their remarks, for when they are met at peace."""

    @property
    def autonomous(self) -> bool:
        """Whether they act for themselves, even on the player's side."""
        return False
