"""Clouds: smoke, gas and whatever else hangs in the air."""

from collections.abc import Iterator
from typing import Annotated, ClassVar

from pydantic import AfterValidator, Field

from wildlands.content.catalog import Content
from wildlands.content.effects.effect import VERBS_ON_PEOPLE, Effect, Effects
from wildlands.content.fields import Color, Definition, Name, Text, WideGlyph
from wildlands.content.problems import Flaw


def _only_on_whoever_is_there(effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
    """A cloud or a flame that made more of itself on contact would never end."""
    for effect in effects:
        if effect.verb not in VERBS_ON_PEOPLE:
            raise ValueError(f"`{effect.verb}` acts on a place. Use a verb for a person, such as `harm`.")
        if effect.radius or effect.to != "target":
            raise ValueError("this happens only to whoever is in it. Remove `radius` and `to`.")
    return effects


ContactEffects = Annotated[Effects, AfterValidator(_only_on_whoever_is_there)]


class CloudKind(Definition):
    """Something that hangs in the air, drifts with the wind and thins away. An effect or a tile gives it off."""

    kind: ClassVar[str] = "cloud"
    name: Name
    """What it is called on screen."""
    description: Text = ""
    """What the player is told on looking at it."""
    glyph: WideGlyph = "§§"
    """How it is drawn, one or two columns wide. Give each cloud its own, so that colour is not the only sign."""
    color: Color = (150, 150, 150)
    """The colour of its glyph, and of the tint that it gives the ground."""
    rounds: Annotated[int, Field(ge=0, le=99)] = 3
    """How long it lasts, unless its effect says otherwise. It loses its rim for the last. Unit: rounds."""
    opaque: bool = False
    """It blocks sight."""
    on_step: ContactEffects = ()
    """Happens to whoever steps into one of its tiles."""
    on_turn: ContactEffects = ()
    """Happens to whoever is in it as it is made, and as each round ends."""
    on_death: Effects = ()
    """Makes it explosive. When a flame or a blast touches it, this happens over all of it, and it is gone."""

    def audit(self, content: Content) -> Iterator[Flaw]:
        """Checks that an explosion does not leave more to explode."""
        for index, effect in enumerate(self.on_death):
            if effect.cloud and content[CloudKind][effect.cloud].on_death:
                message = f"{effect.cloud} explodes too, so this could go on for ever. Leave a cloud that does not."
                yield Flaw(("on_death", index, "cloud"), message)
