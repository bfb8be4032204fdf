"""What the story remembers, and the conversation that is going on."""

from typing import Literal

from msgspec import Struct

from wildlands.content.kinds.story import PRISONER

# What has become of someone with a name. One who is "moved" has joined the party, and so is not where they were drawn.
Fate = Literal["dead", "beaten", "gone", "moved"]


class Progress(Struct):
    """How far one quest has come."""

    stages: list[str]  # the last is the current one
    since: int  # when the current stage began, in seconds
    lost: str = ""  # why it ended where the story did not mean it to


class Crime(Struct):
    """Something that one town knows of the hero, and that its caravans will tell."""

    town: str
    change: int  # in standing
    cause: str
    seconds: int  # when it was done
    heard_in: list[str] = []


class Story(Struct):
    """What the party has done, and what others think of it."""

    flags: dict[str, int] = {}  # the day on which each was set
    quests: dict[str, Progress] = {}
    standing: dict[str, int] = {}  # by town and by faction
    deeds: list[Crime] = []  # those that are still news
    fates: dict[str, Fate] = {}  # by template
    used_choices: dict[str, int] = {}  # the day on which each line of talk was last chosen
    variants: dict[str, int] = {}  # for each run variant, the index of the chance that this run drew
    opening: str = ""  # empty for a run that had none
    skipped: list[str] = []  # the stages that its opening counts as reached, each as QUEST.STAGE
    withheld: list[str] = []  # the optional quests that this run was not dealt
    stand_ins: dict[str, str] = {}  # for some quests, the one that was dealt in its place
    clues: dict[str, list[str]] = {}  # by quest


class PokerTable(Struct):
    """A game of poker dice."""

    gambler: str
    stake: int = 0  # what each has put in; 0 between hands
    ours: list[int] = []  # the first of each is rolled under the cup
    theirs: list[int] = []
    raised: bool = False  # the gambler has raised, and waits for an answer
    shown: bool = False  # the last hand was played out
    verdict: str = ""  # on the last hand


class Conversation(Struct):
    """The talk that the party is having with a person or a fixture."""

    speaker: int
    keys: list[str]  # what a talk's `who` may call the speaker
    talk: str | None = None  # None at the start, where all their talks meet
    node: str = "start"
    reply: str = ""  # to the last thing said
    shop: str | None = None
    board: bool = False  # contracts are being offered
    table: PokerTable | None = None
    event: str | None = None  # the road event that this is, in place of any talk

    @property
    def is_by_the_roadside(self) -> bool:
        """Whether it is a road event, or is with prisoners."""
        return self.event is not None or PRISONER in self.keys
