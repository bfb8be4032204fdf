"""Conversations and quests. A lock or a terminal is a conversation too."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal

from pydantic import AfterValidator, Field

from wildlands.content.catalog import Content
from wildlands.content.fields import ONE_OR_MORE, Definition, Fields, Name, Positive, Shift, Specialisation, Text, ref
from wildlands.content.kinds.script import Condition, StoryEffects
from wildlands.content.problems import Flaw, KeyPath, suggest

START, END = "start", "end"  # where a `goto` can always lead
# Whom a talk can be for, besides someone in particular.
ROLES = "anyone", "witness", "companion", "gate", "search", "mark", "checkpoint"
ANYONE, WITNESS, COMPANION, GATE, SEARCH, MARK, CHECKPOINT = ROLES

Label = Annotated[Name, AfterValidator(str.casefold)]


class Outcome(StoryEffects):
    """With no `goto`, the conversation stays where it is."""

    text: Text = ""
    goto: Label | None = None


class Check(Fields):
    stat: Specialisation
    need: Annotated[int, Field(ge=1, le=10)] | None = None  # by default a fixture's own, or else 1
    against: Specialisation | None = None
    dice: Shift = 0


class Choice(Outcome):
    say: Annotated[Text, Field(min_length=1, max_length=160)]
    when: Condition | None = None
    check: Check | None = None
    success: Outcome | None = None
    partial: Outcome | None = None
    failure: Outcome | None = None
    once: bool = False
    again: Annotated[int, Field(ge=0, le=365)] | None = None  # days until it is offered again

    @property
    def outcomes(self) -> dict[str, Outcome]:
        named = {"success": self.success, "partial": self.partial, "failure": self.failure}
        return {key: outcome for key, outcome in named.items() if outcome}

    @property
    def is_spent_by_use(self) -> bool:
        return self.once or self.again is not None or self.check is not None or self.gains

    def flaws(self) -> Iterator[tuple[str, str]]:
        if self.check and not (self.success and self.failure):
            yield "check", "a check needs a `success` and a `failure`, and each must lead somewhere."
        if self.outcomes and not self.check:
            yield next(iter(self.outcomes)), "means nothing without a `check`."
        if self.again == 0 and (self.check or self.gains) and not (self.costs or (self.failure and self.failure.costs)):
            yield "again", "this could be repeated at once for nothing. Give it a cost, or make it wait some days."
        if self.again == 0 and any(outcome.gains for outcome in (self, *self.outcomes.values())) and not self.take:
            yield "again", "this would repeat its reward without end. Make it `take` something, or wait some days."


class Node(Fields):
    text: Text = ""
    choices: tuple[Choice, ...] = ()
    locked: bool = False  # there is no walking away


class Talk(Definition, Node):
    """Its own text and choices are its start. Someone's conversation is all their talks together."""

    kind: ClassVar[str] = "talk"
    who: Annotated[
        tuple[Annotated[str, ref("template", "fixture", "site", "faction", also=ROLES)], ...],
        Field(min_length=1),
        ONE_OR_MORE,
    ]
    when: Condition | None = None
    nodes: dict[Label, Node] = Field(default_factory=dict)

    def node(self, name: str) -> Node:
        return self if name == START else self.nodes[name]

    def every_choice(self) -> Iterator[tuple[str, KeyPath, Choice]]:
        """Each with the name of its node, and where it stands in the entry."""
        for name in (START, *self.nodes):
            for index, choice in enumerate(self.node(name).choices):
                yield name, (*(() if name == START else ("nodes", name)), "choices", index), choice

    def audit(self, content: Content) -> Iterator[Flaw]:
        places = {START, END, *self.nodes}
        for name in {START, END} & set(self.nodes):
            yield Flaw(("nodes", name), f"'{name}' has a meaning of its own. Give this node another name.")
        for _, path, choice in self.every_choice():
            yield from (Flaw((*path, key), message) for key, message in choice.flaws())
            for key, outcome in ((None, choice), *choice.outcomes.items()):
                if outcome.goto and outcome.goto not in places:
                    where = (*path, *filter(None, [key]), "goto")
                    yield Flaw(where, f"there is no node '{outcome.goto}' here. {suggest(outcome.goto, places)}")
        for name in (START, *self.nodes):
            node = self.node(name)
            if node.locked and all(c.when or c.take or c.is_spent_by_use for c in node.choices):
                where = ("locked",) if name == START else ("nodes", name, "locked")
                yield Flaw(where, "a locked node needs one choice with no condition, price, check or reward.")


class Transition(StoryEffects):
    """A way on from a stage, taken as soon as its condition holds."""

    when: Condition
    goto: Label


class Stage(StoryEffects):
    """Its effects happen as it is reached."""

    journal: Annotated[Text, Field(min_length=1)]
    at: Annotated[str, ref("town", "site")] | None = None
    see: Annotated[str, ref("template")] | None = None
    next: tuple[Transition, ...] = ()
    days: Positive | None = None  # after which the quest fails
    end: Literal["done", "failed"] | None = None
    formerly: Annotated[tuple[Label, ...], ONE_OR_MORE] = ()  # labels that it used to have


class Quest(Definition):
    kind: ClassVar[str] = "quest"
    name: Name
    town: Annotated[str, ref("town")]
    hook: Text = ""  # what the journal says before it is begun
    giver: Annotated[str, ref("template")] | None = None
    when: Condition | None = None  # for the hook to be shown
    lasts: bool = False  # it can still be begun once its town has been taken
    stages: Annotated[dict[Label, Stage], Field(min_length=1)]

    def current_stage(self, label: str) -> str | None:
        """Today's label of a stage that may have been renamed. None if it is gone."""
        if label in self.stages:
            return label
        return next((name for name, stage in self.stages.items() if label in stage.formerly), None)

    def audit(self, content: Content) -> Iterator[Flaw]:
        for name, stage in self.stages.items():
            if not stage.end and not stage.at:
                yield Flaw(("stages", name, "at"), "is missing. The journal must say where: name a town or a site.")
            if stage.end and stage.next:
                yield Flaw(("stages", name, "next"), "nothing follows the end of a quest. Remove one of the two.")
            for index, turn in enumerate(stage.next):
                if turn.goto not in self.stages:
                    message = f"there is no stage '{turn.goto}'. {suggest(turn.goto, self.stages)}"
                    yield Flaw(("stages", name, "next", index, "goto"), message)
