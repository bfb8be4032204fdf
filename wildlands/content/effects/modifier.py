"""Modifiers: what a status, a perk, a technique or a piece of gear adds to its holder's rolls and figures."""

from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field

from wildlands.content.effects.circumstances import OwnState, StatusIds
from wildlands.content.fields import ONE_OR_MORE, Fields, Shift, Stat, ref

if TYPE_CHECKING:
    from wildlands.content.kinds.arts import Technique

AttackKind = Literal["punch", "kick", "weapon", "grapple"]
"""What an attack is made with.

- punch: A blow with the hand or the arm. It rolls Striking.
- kick: A blow with the leg. It rolls Striking.
- weapon: A blow with the weapon in hand. It rolls the weapon's stat, and its AP, PL and DL add to the weapon's.
- grapple: A hold or a throw. It rolls Grappling.
"""

Forbidden = Literal["move", "attack", "react"]
"""Something that a person can be kept from doing.

- move: Stepping, by their own will.
- attack: Attacking, throwing, and using abilities on others.
- react: Attacking out of turn.
"""

TechniqueId = Annotated[str, ref("technique")]


class Modifier(Fields):
    """What is added to someone's rolls and figures for as long as they have its source. A number may be negative."""

    when: OwnState | None = None
    """It counts only while this is true of its holder."""
    dice: dict[Stat, Shift] = Field(default_factory=dict)
    """Is added to every roll of each stat. A main stat stands for its three specialisations. Unit: dice."""
    ap: Shift = 0
    """Is added to each turn. Unit: AP."""
    step: Shift = 0
    """Is added to the cost of each step, which is never less than 1. Unit: AP."""
    absorb: Shift = 0
    """Is added to the damage absorption of every part. Unit: HP."""
    forbids: Annotated[tuple[Forbidden, ...], ONE_OR_MORE] = ()
    """What its holder cannot do."""
    immune: StatusIds = ()
    """Statuses that its holder cannot be given."""

    kinds: Annotated[tuple[AttackKind, ...], ONE_OR_MORE] = ()
    """Limits it to making, or defending against, these kinds of attack."""
    moves: Annotated[tuple[TechniqueId, ...], ONE_OR_MORE] = ()
    """Limits it to making, or defending against, these techniques. With `kinds` too, a match in either is enough."""
    attack: Shift = 0
    """Is added to attacks. Unit: dice."""
    pl: Shift = 0
    """Is added to the penetration level of blows. Unit: PL."""
    dl: Shift = 0
    """Is added to the damage level of blows. Unit: DL."""
    retries: Annotated[int, Field(ge=0, le=2)] = 0
    """How many more tries a failed attack gets. Each has a die less."""
    defence: Shift = 0
    """Is added to the defence against a blow. Unit: dice."""
    turning: Shift = 0
    """Is added to the check that turns a blow onto the arm. Unit: dice."""
    covers_torso: bool = False
    """Blows to the torso can be turned, as blows to the head always can."""
    counter: Annotated[int, Field(ge=-5, le=5)] = 0
    """Comes off the margin that a defender needs in order to counter. Unit: successes."""
    riposte: TechniqueId | None = None
    """The attack that a counter uses, in place of the plain blow. It also allows a counter in a grapple."""
    agility: Shift = 0
    """Is added to every Agility roll. Unit: dice."""
    slips: Annotated[float, Field(ge=0, le=0.9)] = 0
    """The share of shots that go wide. They must be on their feet, with no gun in hand. Only the highest counts."""

    def bears_on(self, move: "Technique") -> bool:
        """Whether `kinds` and `moves` let it count for, or against, that technique."""
        if not self.kinds and not self.moves:
            return True
        return move.attack in self.kinds or move.id in self.moves
