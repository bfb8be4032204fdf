"""Second phases: how a boss's fight changes, once, when it turns against them."""

from collections.abc import Iterator
from typing import Annotated, ClassVar

from pydantic import Field, model_validator

from wildlands.content.catalog import Content
from wildlands.content.effects.effect import Effects
from wildlands.content.effects.holders import Borne
from wildlands.content.fields import ONE_OR_MORE, Definition, Fields, Name, Text, ref
from wildlands.content.problems import Flaw

Several = Annotated[int, Field(ge=1, le=99)]


class PhaseStart(Fields):
    """When a phase begins. Any one key is enough, but the boss must be alert and know of an enemy."""

    edge_spent: Several | None = None
    """They have spent so many points of Edge."""
    health_below: Annotated[float, Field(gt=0, le=1)] | None = None
    """The worse of their head and torso has less than this share of its HP."""
    friends_lost: Several | None = None
    """They know that so many of their side have fallen, fled or given up."""
    turn: Several | None = None
    """This turn of theirs begins, counting only those in which they know of an enemy."""

    @model_validator(mode="after")
    def _can_come_about(self) -> "PhaseStart":
        if not self.model_dump(exclude_none=True):
            raise ValueError(f"the phase would never begin. Give one of: {', '.join(type(self).model_fields)}.")
        return self


class Phase(Definition, Borne):
    """The second phase of a boss. Once it has begun, its triggers, modifiers and abilities are theirs for good."""

    kind: ClassVar[str] = "phase"
    name: Name
    """What the panel and the odds call it."""
    description: Text = ""
    """What to expect of it. It is shown to whoever looks at the boss, before it begins too."""
    begins: PhaseStart
    """When it begins."""
    announcement: Annotated[Text, Field(min_length=1)]
    """What the log tells as it begins. Put speech in quotation marks."""
    on_begin: Effects = ()
    """Happens to the boss as it begins, which may be in anybody's turn."""
    drops: Annotated[tuple[Annotated[str, ref("ability")], ...], ONE_OR_MORE] = ()
    """The abilities that they no longer have. One that is wound up is lost."""
    runs: bool = False
    """They may break as soon as their Edge is gone. Others first fight a whole turn of it, and are badly hurt."""

    def audit(self, content: Content) -> Iterator[Flaw]:
        """Finds a phase that takes away what it gives, or that brings on another of itself."""
        for id in self.drops:
            if id in self.abilities:
                yield Flaw(("drops",), f"'{id}' is in `abilities` too. Take it out of one of them.")
        for number, effect in enumerate(self.on_begin):
            if effect.spawn and getattr(content.tables["template"][effect.spawn], "second_phase", None) == self.id:
                message = f"'{effect.spawn}' has this phase too, so they would never stop coming. Spawn someone else."
                yield Flaw(("on_begin", number, "spawn"), message)
