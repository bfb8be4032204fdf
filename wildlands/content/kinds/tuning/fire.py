"""The numbers of fire and wind."""

from typing import Annotated, ClassVar

from pydantic import Field

from wildlands.content.effects.clouds import ContactEffects
from wildlands.content.fields import Amount, Chance, Count, Positive, Small, Tuning, ref
from wildlands.content.kinds.maps import TileId

WindFactors = tuple[Amount, Amount, Amount, Amount, Amount]


class FireTuning(Tuning):
    """How fire spreads, what it does, and what the wind and the rain do to it."""

    section: ClassVar[str] = "fire"

    ash: TileId
    """What a burnt tile leaves, unless it names its own `ash`."""
    smoke: Annotated[str, ref("cloud")]
    """The cloud that rises from a tile as it burns out."""
    smoke_chance: Chance
    """The chance that a tile gives that cloud."""
    smoke_rounds: Small
    """How long that cloud lasts. Unit: rounds."""
    light: Annotated[int, Field(ge=0, le=12)]
    """How far flames light the ground. Unit: tiles."""
    on_touch: ContactEffects
    """Happens to whoever steps into flames, is on a tile as it is lit, or is in them as a round ends."""
    corner: Chance
    """Multiplies the chance that a tile `catches` from one that touches only its corner."""
    breeze: WindFactors
    """Multiplies that chance in a breeze, by eighths of a turn from straight downwind to straight upwind."""
    strong_wind: WindFactors
    """The same for a strong wind."""
    rain: Chance
    """Comes off every tile's `catches` in the rain."""
    fright: Count
    """The shock of each round near flames, to a creature that `fears_fire`. Nothing resists it. Unit: stress."""
    fright_range: Positive
    """How near that is. Flames this near also wake a sleeper. Unit: tiles."""
    vent_chance: Chance
    """The chance in each round that a tile lets out the cloud that it `gives_off`."""
    wind_chances: tuple[Chance, Chance]
    """In the campaign, the chance of `[any wind, a strong wind]`."""
    wind_hours: Positive
    """In the campaign, how long one wind lasts. Unit: hours."""
    arson: Count
    """What it costs to be seen starting a fire in a town. Unit: standing."""
