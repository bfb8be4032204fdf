"""What is remembered of the party. Its members and their gear are entities, which the world holds."""

from msgspec import Struct, field


class Tie(Struct):
    """How long a companion has been with the party."""

    joined: int  # the day
    weighed: int  # the last day on which their company told on their loyalty


class Chatter(Struct):
    """What companions have said, and when."""

    said: list[str] = []  # a hash of each line
    spoke_at: dict[str, int] = {}  # in seconds: in a fight, at peace and on the road
    saw_a_defeat: bool = False  # in the fight that is going on


class Party(Struct):
    """What belongs to the party as a whole."""

    xp: int = 0
    loyalty: dict[str, int] = {}  # by companion
    guided_until: int = 0  # the last day on which it has a guide
    haven: str | None = None  # the last town that it was in
    spared_by: list[str] = []  # factions, each of which shows mercy only once
    down_since: int | None = None  # the round in which the last of it fell, while the fight goes on
    lodgings: dict[str, str] = {}  # by companion: the town that they were dealt to, or "" if the run lacks them
    ties: dict[str, Tie] = {}  # by companion
    confided_on: int = 0  # the last day on which a companion told of their quest
    last_loss: int = 0  # the last day on which a companion died
    chatter: Chatter = field(default_factory=Chatter)


class Record(Struct):
    """What is counted only to be told afterwards."""

    fights: int = 0
    rounds: int = 0
    kills: int = 0
    used: dict[str, int] = {}  # the times that each specialisation has come into play
    blow: str = ""  # what last hurt the hero
    fought: int = 0  # the last round in which a blow was struck here; 0 if none has been
    struck: list[int] = []  # those here whom the party has hurt
    abilities: list[str] = []  # the ids of those that the party has used
    weapons: dict[str, int] = {}  # the attacks that the hero has made with each, by its id
