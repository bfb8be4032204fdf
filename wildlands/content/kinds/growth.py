"""What a character can be good at: specialisations, perks, ploys and recipes."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from wildlands.content.catalog import Content
from wildlands.content.checks.ignored import ignored
from wildlands.content.fields import Definition, Name, Positive, Shift, Small, Specialisation, Stat, Text, ref
from wildlands.content.kinds.arts import Modifier
from wildlands.content.kinds.script import Goods
from wildlands.content.problems import Flaw, suggest
from wildlands.core.stats import MAIN_OF

MOST_PERK_DICE = 2

Power = Literal["edge", "ap", "glide", "carry", "night", "sense", "mend", "clot", "pierce", "reach", "steady", "hush"]
Subject = Literal["sidearms", "shotguns", "rifles", "machine_guns", "styles", "opponents"]
PloyEffect = Literal["shake", "steady", "pin", "break", "yield", "leave", "mislead", "recruit", "order"]


class Skill(Definition):
    """What the character sheet says of one specialisation."""

    kind: ClassVar[str] = "skill"
    use: Annotated[Text, Field(min_length=1)]

    def audit(self, content: Content) -> Iterator[Flaw]:
        if self.id not in MAIN_OF:
            yield Flaw((), f"'{self.id}' is not a specialisation. {suggest(self.id, MAIN_OF)}")


class Perk(Definition):
    kind: ClassVar[str] = "perk"
    name: Name
    description: Text
    type: Literal["mastery", "insight", "unrealistic"]
    rare: bool = False  # it cannot be chosen, only given
    level: Annotated[int, Field(ge=1, le=15)] = 1
    needs: dict[Specialisation, Annotated[int, Field(ge=1, le=10)]] = Field(default_factory=dict)
    dice: dict[Stat, Annotated[int, Field(ge=1, le=MOST_PERK_DICE)]] = Field(default_factory=dict)
    learns: dict[Subject, Annotated[int, Field(ge=2, le=5)]] = Field(default_factory=dict)
    powers: dict[Power, Positive] = Field(default_factory=dict)
    boons: tuple[Modifier, ...] = ()

    def audit(self, content: Content) -> Iterator[Flaw]:
        has = {"mastery": self.dice, "insight": self.learns, "unrealistic": self.powers or self.boons}
        if not has[self.type]:
            wanted = {"mastery": "`dice`", "insight": "`learns`", "unrealistic": "`powers` or `boons`"}[self.type]
            yield Flaw(("type",), f"a perk of this type needs {wanted}.")
        if MOST_PERK_DICE in self.dice.values() and not self.rare:
            yield Flaw(("dice",), f"only a `rare` perk may add {MOST_PERK_DICE} dice.")

    def advise(self, content: Content) -> Iterator[Flaw]:
        if self.rare:
            yield from ignored(self, ["level", "needs"], "on a `rare` perk, which is given and never chosen")


class Ploy(Definition):
    """Talk, in a fight."""

    kind: ClassVar[str] = "ploy"
    name: Name
    description: Text = ""
    verb: Text  # what they do, with the target in its {}
    stat: Specialisation
    against: Specialisation | None = "willpower"
    need: Annotated[int, Field(ge=1, le=10)] = 1
    ap: Annotated[int, Field(ge=1, le=30)]
    target: Literal["enemy", "friend", "beaten"] = "enemy"
    only: Literal["unhurt", "bloodied"] | None = None
    beasts: bool = False
    machines: bool = False  # it is for them, and for nobody else
    pressure: bool = False  # it is easier the worse their fight is going
    spread: Small = 0  # tiles round the target
    take: Goods = Field(default_factory=dict)
    rounds: Positive | None = None  # until it can be tried on them again; by default, never
    effect: PloyEffect
    amount: Shift = 0
    ai: Annotated[str, ref("ai")] | None = None  # how an order has them behave

    def audit(self, content: Content) -> Iterator[Flaw]:
        if (self.effect == "order") != (self.ai is not None):
            yield Flaw(("ai",), 'goes with `effect = "order"`, and an order needs it. Give both, or neither.')

    def advise(self, content: Content) -> Iterator[Flaw]:
        if self.effect not in ("shake", "steady", "pin"):
            yield from ignored(self, ["amount"], f'with `effect = "{self.effect}"`')


class Recipe(Definition):
    kind: ClassVar[str] = "recipe"
    name: Name
    description: Text = ""
    stat: Specialisation = "manufacturing"
    need: Annotated[int, Field(ge=1, le=10)]
    hours: Annotated[float, Field(gt=0, le=48)]
    take: Annotated[Goods, Field(min_length=1)]
    give: Annotated[Goods, Field(min_length=1)]
