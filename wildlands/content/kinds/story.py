"""Conversations and quests. A lock or a terminal is a conversation too."""

from collections.abc import Collection, Iterator
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from wildlands.content.catalog import Content
from wildlands.content.fields import (
    ONE_OR_MORE,
    Definition,
    Fields,
    Name,
    Need,
    Positive,
    Shift,
    Specialisation,
    Text,
    ref,
)
from wildlands.content.kinds.script import Condition, Label, StoryEffects
from wildlands.content.problems import Flaw, KeyPath, suggest

# Where a `goto` can always lead.
START = "start"
END = "end"

# Whom a talk can be for, besides someone in particular.
ANYONE = "anyone"
"""Everyone in a town."""
WITNESS = "witness"
"""Whoever has just seen a crime."""
COMPANION = "companion"
"""Any companion."""
GATE = "gate"
"""The guard who stops someone with a bad name."""
SEARCH = "search"
"""The guard who stops a smuggler."""
MARK = "mark"
"""An enemy on the next tile who has not noticed the hero."""
CHECKPOINT = "checkpoint"
"""The soldier at the gate of a town that the army holds."""
PRISONER = "prisoner"
"""An enemy who has given up, and has no name or talk of their own."""
ROLES = (PRISONER, ANYONE, WITNESS, COMPANION, GATE, SEARCH, MARK, CHECKPOINT)

Shape = Literal[
    "ambush",
    "breakout",
    "capture",
    "chase",
    "contest",
    "defence",
    "errand",
    "escape",
    "escort",
    "hunt",
    "mystery",
    "parley",
    "raid",
    "theft",
]
Speaker = Annotated[str, ref("template", "fixture", "site", "faction", also=ROLES)]


class Outcome(StoryEffects):
    """What comes of a check."""

    text: Text = ""
    """The reply."""
    goto: Label | None = None
    """Where the conversation goes: a node, `start` or `end`. With none, it stays where it is."""


class Check(Fields):
    """A roll that a choice calls for. Whoever of the party is best at it rolls."""

    stat: Specialisation
    """What is rolled."""
    need: Need | None = None
    """How hard it is: 1 is easy, 2 fair, 3 hard, and 5 for experts. With none, it is a fixture's own `need`, or else 1.
    Unit: successes.
    """
    against: Specialisation | None = None
    """What the listener rolls to resist. Their successes are added to the need."""
    dice: Shift = 0
    """Is added to the roll. Unit: dice."""


class Choice(Outcome):
    """A line that the player can say. With a check, its own effects happen whatever is rolled."""

    say: Annotated[Text, Field(min_length=1, max_length=160)]
    """The player's line."""
    when: Condition | None = None
    """It is offered only while this holds."""
    check: Check | None = None
    """The roll that it calls for. It then needs a `success` and a `failure`."""
    success: Outcome | None = None
    """What happens if the check passes."""
    partial: Outcome | None = None
    """What happens if the check passes narrowly. With none, it is `success` and `tuning.society.partial`."""
    failure: Outcome | None = None
    """What happens if the check fails."""
    once: bool = False
    """It is offered only once. So is any choice with a check or a reward, unless it has `again`."""
    again: Annotated[int, Field(ge=0, le=365)] | None = None
    """How long until it is offered again. At 0, a check or a reward needs a cost. Unit: days."""

    @property
    def outcomes(self) -> dict[str, Outcome]:
        """The outcomes of its check that are written, by their keys."""
        named = {"success": self.success, "partial": self.partial, "failure": self.failure}
        return {key: outcome for key, outcome in named.items() if outcome}

    @property
    def is_spent_by_use(self) -> bool:
        """Whether the run must remember that it was chosen."""
        return self.once or self.again is not None or self.check is not None or self.gains

    def audit_in(self, nodes: Collection[str]) -> Iterator[Flaw]:
        """Checks that its check is complete, that it cannot be farmed, and that it leads to one of `nodes`."""
        if self.check and not (self.success and self.failure):
            yield Flaw(("check",), "a check needs a `success` and a `failure`, and each must lead somewhere.")
        if self.outcomes and not self.check:
            yield Flaw((next(iter(self.outcomes)),), "means nothing without a `check`.")
        if self.again == 0:
            yield from self._audit_repetition()
        gotos: dict[KeyPath, str | None] = {("goto",): self.goto}
        for key, outcome in self.outcomes.items():
            gotos[key, "goto"] = outcome.goto
        for path, goto in gotos.items():
            if goto and goto not in nodes:
                yield Flaw(path, f"there is no node '{goto}' here. {suggest(goto, nodes)}")

    def _audit_repetition(self) -> Iterator[Flaw]:
        has_cost = self.costs or (self.failure and self.failure.costs)
        if (self.check or self.gains) and not has_cost:
            message = "this could be repeated at once for nothing. Give it a cost, or make it wait some days."
            yield Flaw(("again",), message)
        has_reward = self.gains or any(outcome.gains for outcome in self.outcomes.values())
        if has_reward and not self.take:
            message = "this would repeat its reward without end. Make it `take` something, or wait some days."
            yield Flaw(("again",), message)


class Node(Fields):
    """One point in a conversation."""

    text: Text = ""
    """What is said on coming to this point."""
    choices: tuple[Choice, ...] = ()
    """What the player can say here."""
    locked: bool = False
    """There is no walking away. One choice must then have no condition, price, check or reward."""


class Dialogue(Definition, Node):
    """Points that lead to one another, as in a talk or a road event. It is itself the first of them."""

    nodes: dict[Label, Node] = Field(default_factory=dict)
    """Its further points, by the names that a `goto` uses."""

    def node(self, name: str) -> Node:
        """Returns the node of that name. The talk itself is `start`."""
        return self if name == START else self.nodes[name]

    def every_choice(self) -> Iterator[tuple[str, KeyPath, Choice]]:
        """Yields each choice, with the name of its node and its path in the entry."""
        for name in (START, *self.nodes):
            for index, choice in enumerate(self.node(name).choices):
                yield name, (*_path_of_node(name), "choices", index), choice

    def audit(self, content: Content) -> Iterator[Flaw]:
        """Checks the names of its nodes, its choices, and that no node can trap the player."""
        destinations = {START, END, *self.nodes}
        for name in (START, END):
            if name in self.nodes:
                yield Flaw(("nodes", name), f"'{name}' has a meaning of its own. Give this node another name.")
        for _, path, choice in self.every_choice():
            for flaw in choice.audit_in(destinations):
                yield flaw.under(path)
        for name in (START, *self.nodes):
            for flaw in self.audit_way_out(self.node(name)):
                yield flaw.under(_path_of_node(name))

    def audit_way_out(self, node: Node) -> Iterator[Flaw]:
        """Checks that the player cannot be left at a node with nothing to say, and no way to leave."""
        if node.locked and all(choice.when or choice.take or choice.is_spent_by_use for choice in node.choices):
            yield Flaw(("locked",), "a locked node needs one choice with no condition, price, check or reward.")


class Talk(Dialogue):
    """A part of someone's conversation. Its own `text` and `choices` are its start.

    A conversation is every talk whose `who` names the speaker and whose `when` holds. Their choices are pooled.
    The greeting is the first `text`, and talks with a `when` come first.
    """

    kind: ClassVar[str] = "talk"

    who: Annotated[tuple[Speaker, ...], Field(min_length=1), ONE_OR_MORE]
    """Whom it is for. A template or a fixture means that person or thing.
    A site means everyone there, but for friendly people with a talk of their own.
    A faction means its bands in the wilds. At a site and in the wilds, the first to notice the party opens the talk.
    """
    when: Condition | None = None
    """It is part of the conversation only while this holds."""


def _path_of_node(name: str) -> KeyPath:
    return () if name == START else ("nodes", name)


class Transition(StoryEffects):
    """A way on from a stage."""

    when: Condition
    """It is taken as soon as this holds."""
    goto: Label
    """The label of the stage that it leads to."""


class Stage(StoryEffects):
    """One step of a quest. Its effects happen as it is reached."""

    journal: Annotated[Text, Field(min_length=1)]
    """What the journal says while this is the current stage."""
    at: Annotated[str, ref("town", "site")] | None = None
    """Where the journal sends the player. A site is revealed. Every stage needs this, unless it has an `end`."""
    see: Annotated[str, ref("template")] | None = None
    """Whom the journal sends the player to."""
    next: tuple[Transition, ...] = ()
    """The ways on that are taken by themselves. A talk can also move the quest on, with the effect `stage`."""
    days: Positive | None = None
    """The quest fails if it stays at this stage for so long. Unit: days."""
    end: Literal["done", "failed"] | None = None
    """Ends the quest.

    - done: It has succeeded.
    - failed: It has failed.
    """
    formerly: Annotated[tuple[Label, ...], ONE_OR_MORE] = ()
    """The labels that it used to have. A save or a mod that names one gets this stage."""


class Quest(Definition):
    """A task in the journal. If every way on needs someone who is dead or gone, it fails by itself."""

    kind: ClassVar[str] = "quest"

    name: Name
    """What the journal calls it."""
    town: Annotated[str, ref("town")]
    """The town that it belongs to."""
    hook: Text = ""
    """What the journal and rumours say of it before it is begun. The journal waits until the town has been seen."""
    giver: Annotated[str, ref("template")] | None = None
    """Whom the journal sends the player to, before it is begun."""
    when: Condition | None = None
    """The hook is shown only while this holds."""
    lasts: bool = False
    """It can still be begun once the army has taken its town."""
    shape: Shape | None = None
    """What kind of job it is. The journal says so.

    - ambush: The party chooses its ground, and waits for someone.
    - breakout: Someone must be got out of a prison.
    - capture: Someone must be taken alive.
    - chase: Someone must be caught before they get away.
    - contest: There is a trial, a bout or a wager to be won.
    - defence: A place must be held, with time to prepare it.
    - errand: Something must be found, bought or carried, in peace.
    - escape: The party must get out, with the alarm raised.
    - escort: Someone must be brought through a fight.
    - hunt: A beast must be tracked by its signs.
    - mystery: Clues must be gathered, and someone accused.
    - parley: People must be brought to terms, and may fight instead.
    - raid: Something must be reached at a guarded site.
    - theft: Something must be stolen among people who are not enemies.
    """
    optional: bool = False
    """The seed decides whether a run has it. A run is dealt half of each town's optional quests."""
    instead_of: Annotated[str, ref("quest")] | None = None
    """The quest that it stands in for. A run is dealt that quest or one of its stand-ins, each as often as the next.
    The one that is dealt has that quest's part in an ending.
    """
    stages: Annotated[dict[Label, Stage], Field(min_length=1)]
    """Its stages, by their labels. The first begins it."""

    def current_stage(self, label: str) -> str | None:
        """Returns today's label of a stage that may have been renamed, or None if it is gone."""
        if label in self.stages:
            return label
        for name, stage in self.stages.items():
            if label in stage.formerly:
                return name
        return None

    def audit(self, content: Content) -> Iterator[Flaw]:
        """Checks that each stage says where to go, and leads only to stages that exist."""
        yield from self._audit_stand_in(content)
        for name, stage in self.stages.items():
            if not stage.end and not stage.at:
                yield Flaw(("stages", name, "at"), "is missing. The journal must say where: name a town or a site.")
            if stage.end and stage.next:
                yield Flaw(("stages", name, "next"), "nothing follows the end of a quest. Remove one of the two.")
            for index, transition in enumerate(stage.next):
                if transition.goto not in self.stages:
                    message = f"there is no stage '{transition.goto}'. {suggest(transition.goto, self.stages)}"
                    yield Flaw(("stages", name, "next", index, "goto"), message)

    def _audit_stand_in(self, content: Content) -> Iterator[Flaw]:
        if self.instead_of is None:
            return
        if original := content[Quest][self.instead_of].instead_of:
            yield Flaw(
                ("instead_of",), f"'{self.instead_of}' is itself a stand-in for '{original}'. Name the original."
            )
        if self.optional:
            yield Flaw(("optional",), f"a stand-in is optional if its original is. Set this on '{self.instead_of}'.")
