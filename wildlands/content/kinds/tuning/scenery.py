"""The colours of light, weather and stains."""

from typing import ClassVar

from wildlands.content.fields import Chance, Color, Fields, Tuning
from wildlands.content.kinds.pictures import PictureId


class Shine(Fields):
    """How one kind of light looks."""

    color: Color
    """The colour that it throws on the ground. A darker colour is a weaker light."""
    flicker: Chance
    """How much it wavers. With 0 it is steady."""


class SceneryTuning(Tuning):
    """How light, weather and stains are painted. No rule reads any of it."""

    section: ClassVar[str] = "scenery"

    title_picture: PictureId
    """What is behind the title."""
    death_picture: PictureId
    """What is shown when the hero dies."""
    day: Color
    """The light of the sky by day. Mid grey, `#808080`, leaves each tile in its own colours."""
    dusk: Color
    """The same at dawn and at dusk."""
    night: Color
    """The same at night."""
    overcast: Color
    """Tints the sky further while it rains."""
    rain: Color
    """The colour of the drops."""
    lantern: Shine
    """A lamp that someone carries. A lamp that is a tile has a `glow` and a `flicker` of its own."""
    campfire: Shine
    """The fire of a camp."""
    flames: Shine
    """Burning ground."""
    flare: Shine
    """A flare, and any other light that an effect leaves."""
    searchlight: Shine
    """The beam of a searchlight."""
    spill: Color
    """Light that falls into view from a source that the party has not seen."""
    muzzle: Color
    """The flash of a shot, and its tracer."""
    blast: Color
    """The flash of an explosion."""
    blood: Color
    """What the wounded leave on the ground."""
    oil: Color
    """What a damaged machine leaves."""
    soot: Color
    """What an explosion leaves."""
    debris: Color
    """What lies around broken cover."""
