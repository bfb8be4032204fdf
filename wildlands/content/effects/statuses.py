"""Statuses: what someone has for a while, such as venom in the blood."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from wildlands.content.catalog import Content
from wildlands.content.checks.ignored import ignored
from wildlands.content.effects import loops
from wildlands.content.effects.effect import Effects
from wildlands.content.effects.holders import Borne
from wildlands.content.fields import ONE_OR_MORE, Definition, Name, Text
from wildlands.content.problems import Flaw

Cure = Literal["aid", "rest", "water", "peace"]
"""Something that ends a status early.

- aid: First aid that succeeds.
- rest: A rest of an hour or more.
- water: Being in water.
- peace: The end of the fight.
"""


class Status(Definition, Borne):
    """Something that a person has for a while. Its triggers, modifiers and abilities are theirs until it ends."""

    kind: ClassVar[str] = "status"
    name: Name
    """What the panel, the log and the odds call it."""
    description: Text = ""
    """A line of colour. What it does is worked out from its other fields."""
    rounds: Annotated[int, Field(ge=0, le=999)] | None = None
    """How many of its holder's turns it lasts through. At 0 it ends as their next begins. By default, for ever."""
    stacking: Literal["refresh", "extend", "stack", "strongest", "none"] = "refresh"
    """What a second dose does.

    - refresh: Its rounds start again.
    - extend: The new rounds are added to those that are left.
    - stack: Its rounds start again, and it grows stronger.
    - strongest: Its rounds start again, and it is as strong as the stronger dose.
    - none: Nothing.
    """
    most_stacks: Annotated[int, Field(ge=2, le=99)] = 3
    """How high it stacks. Each stack repeats its `on_turn` and its modifiers."""
    bleeds: bool = False
    """Each stack takes 1 HP as a round ends, from the part that it was given on. It stops on the road, and at rest."""
    pins: bool = False
    """It takes the AP that its holder has, and each stack takes 1 of their next turn's. Only the worst pin counts."""
    quiet: bool = False
    """The log does not say when it ends. If it is `helpful`, nor does it say when it begins."""
    helpful: bool = False
    """Whether it is good to have. This sets its colour."""
    machines: bool = False
    """Whether machines can have it too."""
    cured_by: Annotated[tuple[Cure, ...], ONE_OR_MORE] = ()
    """What ends it early, besides an effect that cures it."""
    on_end: Effects = ()
    """Happens to its holder when its rounds run out, but not when it is cured."""

    def audit(self, content: Content) -> Iterator[Flaw]:
        """Finds statuses that would bring one another on for ever."""
        return loops.flaws(content, self)

    def advise(self, content: Content) -> Iterator[Flaw]:
        """Warns of keys that cannot take effect."""
        if self.stacking not in ("stack", "strongest"):
            yield from ignored(self, ["most_stacks"], 'without `stacking = "stack"`')
