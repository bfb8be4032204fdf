"""The ways that the AI fights."""

from typing import Annotated, ClassVar, Literal

from wildlands.content.fields import Amount, Count, Definition, Small, Text, ref


class Archetype(Definition):
    """A way of fighting. Most of its numbers are weights on what a tile offers: 1 is usual, and 0 is not at all."""

    kind: ClassVar[str] = "ai"

    description: Text = ""
    """A note for designers. No rule reads it."""
    acts: bool = True
    """If false, they do nothing at all."""
    suits: tuple[str, ...] = ()
    """The weapon stats that this is the default for, such as "rifles"."""
    aggression: Amount = 1
    """How much they care for doing harm."""
    caution: Amount = 1
    """How much they care for avoiding harm."""
    eagerness: Amount = 1
    """How much they care for closing the range."""
    flanking: Amount = 0
    """How much they care for going round an enemy's cover."""
    holding: Amount = 1
    """How much they care for holding AP, so as to fire first."""
    suppressing: Amount = 1
    """How much they care for pinning an enemy down."""
    lurking: Amount = 0
    """How much they care for keeping hidden."""
    tending: Amount = 0
    """Above 0, they go to wounded friends and give first aid."""
    purpose: Amount = 1
    """How much they care for an objective while there are enemies about."""
    patience: Small = 1
    """How long they go without a fair attack before danger begins to matter less. Unit: turns."""
    foresight: bool = False
    """They weigh what each enemy could do after a few steps toward them, and not only from where that enemy stands."""
    doctrine: Annotated[str, ref("doctrine")] | None = None
    """How a squad that they lead fights. With none, it is their faction's."""
    leash: Count | None = None
    """How near they keep to their post in a fight. Anyone who has one counts as a guard. Unit: tiles."""
    wanders: Small = 0
    """How far they stroll from their post at peace. Unit: tiles."""
    sprints: bool = False
    """They sprint to get in reach."""
    taunts: bool = False
    """They use any ploy that they are good at."""
    surrenders: bool = True
    """They can talk, and can give up. It is false for beasts."""
    bolts: bool = False
    """Once broken they quit the field, whoever else fights on."""
    habit: Literal["advance", "head", "prone", "spray", "peek"] | None = None
    """One trick that they always use. It is for balance tests.

    - advance: They never lay suppressing fire or throw grenades.
    - head: They call the head whenever they can.
    - prone: They lie down to fight.
    - spray: They use the mode that fires the most rounds.
    - peek: They fire from beside a hiding place, and then step back into it.
    """
