"""The party: the hero's backgrounds, the companions, and how the bot plays each background."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from wildlands.content.catalog import Content
from wildlands.content.fields import Count, Definition, Name, Shift, Specialisation, Text, ref
from wildlands.content.kinds.people.remarks import Aside, Lines
from wildlands.content.kinds.people.templates import Template, TemplateId
from wildlands.content.kinds.script import Label
from wildlands.content.problems import Flaw

CompanionId = Annotated[str, ref("companion")]


class Background(Definition):
    """A hero that a run can begin with."""

    kind: ClassVar[str] = "background"

    name: Name
    """What it is called on screen."""
    description: Text
    """Who they are. It is shown when a background is chosen."""
    advice: Text = ""
    """How to play them. It is shown under the description."""
    template: TemplateId
    """Their sheet and their gear."""
    custom: bool = False
    """The player builds this character, who takes the gear of another background."""
    prologue: Text = ""
    """Opens the run, in place of `tuning.campaign.prologue`."""
    unseen_at: tuple[Count, Count] | None = None
    """The `[x, y]` on the opening map where they begin, alone and unnoticed."""
    stand_ins: dict[TemplateId, TemplateId] = Field(default_factory=dict)
    """For anyone on the opening map, who is there in their place when the hero has this background."""


class Companion(Definition):
    """Someone who can join the party. Their id is that of their template, which needs `proper = true`."""

    kind: ClassVar[str] = "companion"

    grows: Annotated[tuple[Specialisation, ...], Field(min_length=1)]
    """What they spend development points on, most wanted first."""
    perk: Annotated[str, ref("perk")] | None = None
    """A perk of their own, which they have from when they join. They choose their others as they gain levels."""
    towns: tuple[Annotated[str, ref("town")], ...] = ()
    """The towns where the seed may lodge them, their home first. Each needs a `cast`. With none, every run has them."""
    eager: Label | None = None
    """Marks one who can fight. This flag is set if the seed makes them the one who should come for nothing."""
    word: Text = ""
    """How to know them. The log tells it on first coming to their town, and the party's screen shows it anywhere."""
    quest: Annotated[str, ref("quest")] | None = None
    """Their own quest. It begins on the road, `tuning.society.confides_after` days after they join."""
    confides: Text = ""
    """What they say as it begins."""
    learns: dict[Label, Annotated[str, ref("perk")]] = Field(default_factory=dict)
    """For each flag, the perk that they gain when it is set."""
    likes: tuple[CompanionId, ...] = ()
    """Those whose company raises their loyalty."""
    bickers: tuple[CompanionId, ...] = ()
    """Those whose company lowers it, until their own quest is done."""
    loyal_to: Annotated[str, ref("town", "faction")] | None = None
    """A change of 2 or more in the party's standing with this moves their loyalty by 1, the same way."""
    feelings: dict[str, Shift] = Field(default_factory=dict)
    """For each flag, the change in their loyalty when it is set."""
    remarks: dict[Annotated[str, ref("town", "site")], Text] = Field(default_factory=dict)
    """What they say on coming to each place."""
    lines: Lines = Lines()
    """What they say on each occasion."""
    lands: dict[Annotated[str, ref("land")], tuple[Text, ...]] = Field(default_factory=dict)
    """What they say while crossing each kind of land."""
    verdicts: dict[Label, Text] = Field(default_factory=dict)
    """For each flag, what they say of it on the road, if it was set since they joined."""
    about: dict[CompanionId, tuple[tuple[Text, Text], ...]] = Field(default_factory=dict)
    """What they say to each other companion on the road, as pairs of a line and its answer."""
    asides: tuple[Aside, ...] = ()
    """Further lines for the road, each with its condition."""
    farewell: Text
    """What they say when they quit the party."""

    def audit(self, content: Content) -> Iterator[Flaw]:
        """Checks that they have a template with a name of its own."""
        if self.id not in content[Template] or not content[Template][self.id].proper:
            message = f"a companion needs a template of the same id, with `proper = true`. Add [template.{self.id}]."
            yield Flaw((), message)


class Playbook(Definition):
    """How the bot plays a background."""

    kind: ClassVar[str] = "playbook"

    background: Annotated[str, ref("background")]
    """The hero that it plays."""
    kit: Annotated[str, ref("background")] | None = None
    """For a `custom` background, the one whose gear it takes."""
    ai: Annotated[str, ref("ai")] | None = None
    """How it fights."""
    when_hurt: Annotated[str, ref("ai")] | None = None
    """How it fights under half health or low on Edge. With the manner `talk`, it always fights so."""
    manner: Literal["force", "stealth", "talk"] = "force"
    """How it deals with enemies.

    - force: It attacks them.
    - stealth: It keeps hidden, and strikes those who are not alert.
    - talk: It hails them and tries ploys, and fights when it must.
    """
    grows: Annotated[tuple[Specialisation, ...], Field(min_length=1)]
    """What it spends development points on, most wanted first. The first is what it fights with."""
    perks: tuple[Annotated[str, ref("perk")], ...] = ()
    """The perks that it leans toward, when they are on offer. It weighs the rest by what they do."""
    hires: tuple[CompanionId, ...] = ()
    """The companions that it prefers. If the run lacks one, or it is short of people, it takes anyone."""
