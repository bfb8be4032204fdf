"""What a player is told of an enemy's trick."""

from typing import Annotated

from pydantic import Field

from wildlands.content.fields import Fields

Brief = Annotated[str, Field(min_length=1, max_length=64)]  # three of them must fit the side panel at 80x24


class Trick(Fields):
    """Three short sentences that are shown to whoever looks at an enemy. No rule reads them."""

    does: Brief
    """What it does to you."""
    warning: Brief
    """How you can tell that it is coming."""
    answer: Brief
    """What to do about it."""
