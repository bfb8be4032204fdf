"""Conditions on one person, for effects, modifiers and abilities."""

from typing import Annotated, Literal

from pydantic import Field

from wildlands.content.fields import ONE_OR_MORE, Fields, Specialisation, ref

StatusId = Annotated[str, ref("status")]
StatusIds = Annotated[tuple[StatusId, ...], ONE_OR_MORE]


class OwnState(Fields):
    """What must be true of someone. It holds if every key in it does."""

    stance: Annotated[tuple[Literal["standing", "crouched", "prone"], ...], ONE_OR_MORE] = ()
    """They are in any of these stances."""
    health_below: Annotated[float, Field(gt=0, le=1)] | None = None
    """The worse of their head and torso has less than this share of its HP."""
    has: StatusIds = ()
    """They have any of these statuses."""
    lacks: StatusIds = ()
    """They have none of these statuses."""
    wielding: Annotated[tuple[Specialisation, ...], ONE_OR_MORE] = ()
    """The weapon in their hand uses any of these specialisations."""
    magazine: Literal["full", "last", "empty"] | None = None
    """What is in the gun in their hand.

    - full: As much as it holds.
    - last: One round.
    - empty: Nothing.
    """
    machine: bool | None = None
    """They are a machine, or are not."""
    beast: bool | None = None
    """They are an animal, or are not. An animal is no machine, and wields a `natural` weapon."""
    gun: bool | None = None
    """They have a gun in hand, or do not."""
    grapple: Literal["holding", "held", "free"] | None = None
    """Their place in a grapple.

    - holding: They have the upper hand.
    - held: The other has.
    - free: They are in none.
    """
    stress: Annotated[int, Field(ge=1, le=30)] | None = None
    """They have at least this much stress."""


class Circumstances(OwnState):
    """What must be true of someone, and of where they stand. It holds if every key in it does."""

    aware: bool | None = None
    """They are alert and ready to defend themselves, or are not."""
    in_the_dark: bool | None = None
    """They stand unlit at night, or do not."""
    on_tile: Annotated[tuple[Annotated[str, ref("tile")], ...], ONE_OR_MORE] = ()
    """They stand on any of these tiles."""
    beset: bool | None = None
    """Two or more of their enemies stand beside them, or fewer do."""
    moved: bool | None = None
    """They have paid for a step since their turn began, or have not."""
    silent: bool | None = None
    """They have fired no loud gun in this round, or have."""
    fighting: bool | None = None
    """A fight is on, or none is."""
