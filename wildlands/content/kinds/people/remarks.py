"""What a companion has to say."""

from wildlands.content.fields import Fields, Text
from wildlands.content.kinds.script import Condition


class Lines(Fields):
    """A companion's lines for each occasion. The seed picks among them, and none is said twice in a run."""

    wounded: tuple[Text, ...] = ()
    """They have been hurt in a fight."""
    hero_hurt: tuple[Text, ...] = ()
    """They have seen the hero hurt in a fight."""
    friend_down: tuple[Text, ...] = ()
    """Someone of the party has gone down."""
    kill: tuple[Text, ...] = ()
    """They have put a person down, who may yet live."""
    beast: tuple[Text, ...] = ()
    """They have put an animal down."""
    mercy: tuple[Text, ...] = ()
    """They have seen an enemy give up."""
    won: tuple[Text, ...] = ()
    """A fight is over, and nobody of the party is badly hurt. There may be enemies whom nobody has seen."""
    battered: tuple[Text, ...] = ()
    """A fight is over, and someone of the party is badly hurt."""
    fled: tuple[Text, ...] = ()
    """The party has run from a fight."""
    rested: tuple[Text, ...] = ()
    """The party has rested, at any hour."""
    crime: tuple[Text, ...] = ()
    """A crime of the party's has been seen."""
    pleased: tuple[Text, ...] = ()
    """Their loyalty has risen."""
    displeased: tuple[Text, ...] = ()
    """Their loyalty has fallen."""
    done: tuple[Text, ...] = ()
    """A quest or a contract has been finished."""
    failed: tuple[Text, ...] = ()
    """A quest or a contract has failed."""
    town_fell: tuple[Text, ...] = ()
    """The army has taken a town."""
    road: tuple[Text, ...] = ()
    """The party is travelling."""
    rain: tuple[Text, ...] = ()
    """The party is travelling in the rain."""
    night: tuple[Text, ...] = ()
    """The party is travelling at night."""
    sore: tuple[Text, ...] = ()
    """They are travelling with bad wounds."""
    loss: tuple[Text, ...] = ()
    """The party is travelling, and another companion has died since they joined."""
    sour: tuple[Text, ...] = ()
    """The party is travelling, and they are one point of loyalty from leaving."""
    fond: tuple[Text, ...] = ()
    """On the road, after some days with the party, their loyalty has reached `tuning.society.fond_at`."""


class Aside(Fields):
    """A line for the road that fits only some runs."""

    when: Condition
    """It can be said only while this holds."""
    text: Text
    """What they say."""
