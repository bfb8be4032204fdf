"""What every kind of gear has."""

from typing import Annotated, Literal, get_args

from wildlands.content.fields import Amount, Definition, Name, Text, ref

GearKind = Literal["weapon", "ammo", "armor", "supply"]
"""A whole kind of gear.

- weapon: Every gun and hand weapon.
- ammo: Every load of ammunition.
- armor: Every piece of armour and clothing.
- supply: Everything else that can be carried.
"""

GearId = Annotated[str, ref(*get_args(GearKind))]


class Gear(Definition):
    """Something that can be carried."""

    name: Name
    """What it is called on screen."""
    role: Text = ""
    """What it is for, in a few words."""
    description: Text = ""
    """What the player is told of it."""
    history: Text = ""
    """A line on where a unique has been. It is shown after the description."""
    weight: Amount = 0
    """What one weighs. Ammunition takes its weight from its calibre instead. Unit: kg."""
    price: Amount = 0
    """The list price of one. At 0 it is neither bought nor sold. Unit: tin."""
    unique: bool = False
    """There is only one. It is marked so, is never given a make or traits by chance, and no smith will alter it."""
