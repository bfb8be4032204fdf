"""How a side fights together."""

from typing import ClassVar, Literal

from pydantic import Field

from wildlands.content.fields import Definition, Shift, Small, Text

SquadPlan = Literal[
    "fight",
    "pin",
    "ambush",
    "flush",
    "go round",
    "gather",
    "rush",
    "fall back",
    "search",
    "chase",
    "confusion",
]
"""What a squad is doing.

- fight: Each does what seems best. Any squad may, and so it need not be listed.
- pin: Some keep the enemy's heads down, while the others work round the side.
- ambush: They keep out of sight and watch the way in, for `patience` rounds.
- flush: Whoever has a bomb brings it to bear, while the others wait for the enemy to run.
- go round: Half take a way that the enemy is not watching. A rush follows.
- gather: They come up as near as they can without being seen. A rush follows.
- rush: They all go in at once.
- fall back: Having lost half their number, they go back to their friends or to cover.
- search: They look for a lost enemy in pairs, each keeping a shot in hand.
- chase: They leave their posts to run down whoever has taken their prize.
- confusion: Their leader has fallen, and nobody gives orders for `confusion` rounds. It need not be listed.
"""
_Reserve = Literal["reserve"]
"""A call that is no plan.

- reserve: It brings friends from twice as far as a shout.
"""
CallKind = SquadPlan | _Reserve


class Doctrine(Definition):
    """How a side fights together. A squad follows that of its leader's `ai`, or else that of its faction."""

    kind: ClassVar[str] = "doctrine"

    description: Text = ""
    """A note for designers. No rule reads it."""
    plans: tuple[SquadPlan, ...] = ()
    """The plans that its leaders know."""
    patience: Small = 1
    """How long they lie in ambush for an enemy who has gone out of sight. Unit: rounds."""
    gathers: Small = 2
    """How long they wait for stragglers before a rush. Unit: rounds."""
    friend_down: Shift = 0
    """Is added to the shock when one of them falls. Unit: stress."""
    leader_down: Small = 2
    """Is added besides, if that was a leader. Unit: stress."""
    confusion: Small = 1
    """How long they go without orders after a leader has fallen. Unit: rounds."""
    wary: bool = False
    """They keep a shot in hand on the way to an objective, even before they know of any enemy."""
    rescues: bool = False
    """One of them goes to a friend who has fallen where the enemy cannot see."""
    takes_alive: bool = False
    """They pull their blows, and never aim at the head."""
    loots: bool = False
    """One of them stops fighting to go through the pockets of a fallen enemy."""
    voice: Literal["shouts", "signs", "cries"] = "shouts"
    """How a plan is given out.

    - shouts: The call is the leader's own words. Enemies in earshot hear them.
    - signs: The call says what the leader does, as in "points left". It makes no noise.
    - cries: The call is a whole sentence about a sound, as in "Something yips."
    """
    calls: dict[CallKind, tuple[Text, ...]] = Field(default_factory=dict)
    """The ways of calling each plan, and the reserve."""
