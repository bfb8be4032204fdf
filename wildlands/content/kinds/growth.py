"""What a character can be good at: specialisations, perks, ploys and recipes."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from wildlands.content.catalog import Content
from wildlands.content.checks.ignored import ignored
from wildlands.content.effects import older_keys
from wildlands.content.effects.effect import Effects
from wildlands.content.effects.holders import Borne
from wildlands.content.effects.modifier import Modifier
from wildlands.content.fields import (
    ONE_OR_MORE,
    Definition,
    Name,
    Need,
    Positive,
    Shift,
    Small,
    Specialisation,
    Stat,
    Text,
    ref,
)
from wildlands.content.kinds.script import Goods
from wildlands.content.problems import Flaw, suggest
from wildlands.core.stats import MAIN_OF

MOST_PERK_DICE = 2
STEPS_TO_A_MASTER = 2  # perks of its path
# The keys of a modifier that only make a number larger. The rest change a rule.
_PLAIN_KEYS = frozenset(("dice", "ap", "carry", "night", "pierce", "reach", "steady", "kinds", "pl", "dl"))

Power = Literal["edge", "ap", "glide", "carry", "night", "sense", "mend", "clot", "pierce", "reach", "steady", "hush"]
"""Something that a perk does outside the ordinary rules.

- edge: They have this much more Edge.
- ap: They have this many more AP each turn.
- glide: They have this many free steps each turn. Those cost no AP and draw no reaction.
- carry: They carry this many more kilograms before they are slowed.
- night: They see this many tiles further in the dark.
- sense: They notice every enemy within this many tiles, through any wall.
- mend: Damage that is not yet dressed heals by this many HP a round, in every part that is not disabled.
- clot: They never bleed. The amount does not matter.
- pierce: Their guns have this much more PL.
- reach: Their guns have this many more tiles of effective and maximum range.
- steady: This much of their recoil is cancelled.
- hush: Every gun counts as suppressed in their hands. The amount does not matter.
"""

Subject = Literal["sidearms", "shotguns", "rifles", "machine_guns", "styles", "opponents"]
"""Something that a character grows familiar with.

- sidearms: Each gun that uses Sidearms.
- shotguns: Each gun that uses Shotguns.
- rifles: Each gun that uses Rifles.
- machine_guns: Each gun that uses Machine Guns.
- styles: Their own use of each style of close combat.
- opponents: Facing each style and each school.
"""

PloyEffect = Literal["shake", "steady", "pin", "break", "yield", "leave", "mislead", "recruit", "order"]
"""An older word for the effect of a ploy.

- shake: The verb `shake`.
- steady: The verb `rally`.
- pin: The verb `pin`.
- break: The verb `rout`.
- yield: The verb `surrender`.
- leave: The verb `leave`.
- mislead: The verb `mislead`.
- recruit: The verb `recruit`.
- order: The verb `order`.
"""


class Skill(Definition):
    """What the character sheet says of one specialisation. Its id is the specialisation's."""

    kind: ClassVar[str] = "skill"

    use: Annotated[Text, Field(min_length=1)]
    """What the specialisation is good for."""

    def audit(self, content: Content) -> Iterator[Flaw]:
        """Checks that its id is a specialisation."""
        if self.id not in MAIN_OF:
            yield Flaw((), f"'{self.id}' is not a specialisation. {suggest(self.id, MAIN_OF)}")


class Perk(Definition, Borne):
    """A lasting advantage. A character chooses one every few levels, or is given one by a story.

    All of someone's perks together add at most 2 dice to a stat. Only a `rare` perk may add 2 by itself.
    """

    kind: ClassVar[str] = "perk"

    name: Name
    """What it is called on screen."""
    description: Text
    """A line of colour. What it does is worked out from its other fields."""
    type: Literal["mastery", "insight", "unrealistic"]
    """What sort of perk it is.

    - mastery: It adds dice, or betters a skill in some other way.
    - insight: It speeds learning, so it needs `learns`.
    - unrealistic: It bends the rules.
    """
    rare: bool = False
    """It cannot be chosen, only given."""
    level: Annotated[int, Field(ge=1, le=15)] = 1
    """The character level from which it can be chosen."""
    needs: dict[Specialisation, Annotated[int, Field(ge=1, le=10)]] = Field(default_factory=dict)
    """The level in each specialisation that is needed to choose it. It is offered most to those good at the first."""
    follows: Annotated[tuple[Annotated[str, ref("perk")], ...], ONE_OR_MORE] = ()
    """One of these perks is needed to choose it. For a `master` perk they are its path, and two are needed."""
    master: bool = False
    """It defines a way to play. A character can have one, and it is always offered once they qualify."""
    dice: dict[Stat, Annotated[int, Field(ge=1, le=MOST_PERK_DICE)]] = Field(default_factory=dict)
    """An older way to write a modifier's `dice`. Unit: dice."""
    learns: dict[Subject, Annotated[int, Field(ge=2, le=5)]] = Field(default_factory=dict)
    """How many times as fast each familiarity grows."""
    edge: Small = 0
    """What it adds to the most Edge of someone who has any."""
    powers: dict[Power, Positive] = Field(default_factory=dict)
    """An older way to write `edge` and some modifiers, with the amount of each."""
    boons: tuple[Modifier, ...] = ()
    """An older name for `modifiers`."""

    @property
    def extra_edge(self) -> int:
        """The Edge that it gives, by either way of writing that."""
        return self.powers.get("edge", self.edge)

    @cached_property
    def is_new_play(self) -> bool:
        """Whether it gives a new action or changes a rule, and does not merely add to numbers."""
        keys = {key for modifier in self.all_modifiers for key in modifier.model_fields_set}
        return bool(self.abilities or self.triggers or keys - _PLAIN_KEYS)

    def _comes_after_itself(self, content: Content) -> bool:
        earlier = list(self.follows)
        for id in earlier:
            earlier += [each for each in content[Perk][id].follows if each not in earlier]
        return self.id in earlier

    def audit(self, content: Content) -> Iterator[Flaw]:
        """Checks that it does what its type promises, can be reached, and is not too strong to be chosen."""
        if self.master and len(set(self.follows)) < STEPS_TO_A_MASTER:
            yield Flaw(("master",), f"a master perk needs a path. Name {STEPS_TO_A_MASTER} or more perks in `follows`.")
        if self._comes_after_itself(content):
            yield Flaw(("follows",), "these lead back to this perk, in a loop. Remove one of them.")
        if self.type == "insight" and not self.learns:
            yield Flaw(("type",), "a perk of this type needs `learns`.")
        elif not (self.has_any_effect or self.learns or self.extra_edge):
            yield Flaw(("type",), "a perk of this type needs `modifiers`, `abilities` or a trigger.")
        adds_the_most = any(dice >= MOST_PERK_DICE for each in self.all_modifiers for dice in each.dice.values())
        if adds_the_most and not self.rare:
            key = "dice" if self.dice else "modifiers"
            yield Flaw((key,), f"only a `rare` perk may add {MOST_PERK_DICE} dice.")

    def advise(self, content: Content) -> Iterator[Flaw]:
        """Warns of requirements on a perk that is never chosen."""
        if self.rare:
            yield from ignored(self, ["level", "needs", "follows"], "on a `rare` perk, which is given and never chosen")


class Ploy(Definition):
    """Talk in a fight, such as a taunt or a demand for surrender. It is a check that costs AP."""

    kind: ClassVar[str] = "ploy"

    name: Name
    """What it is called on screen."""
    description: Text = ""
    """What the player is told that it does."""
    verb: Text
    """What the log says that the speaker does. `{}` stands for the target."""
    stat: Specialisation
    """What the speaker rolls."""
    against: Specialisation | None = "willpower"
    """What an enemy rolls to resist. Their successes are added to the need. A friend does not resist."""
    need: Need = 1
    """What the speaker needs, before any resistance. Unit: successes."""
    ap: Annotated[int, Field(ge=1, le=30)]
    """What it costs. Unit: AP."""
    target: Literal["enemy", "friend", "beaten"] = "enemy"
    """Whom it is said to.

    - enemy: An enemy in view who is still standing.
    - friend: Someone of the speaker's own side.
    - beaten: An enemy who has broken or given up.
    """
    only: Literal["unhurt", "bloodied"] | None = None
    """Limits when it can be tried.

    - unhurt: While the target has no wound.
    - bloodied: Once someone of the target's side is wounded.
    """
    beasts: bool = False
    """It also works on those who cannot talk, whose `ai` has `surrenders = false`."""
    machines: bool = False
    """It works on machines, and on nobody else."""
    pressure: bool = False
    """It gains dice if the target is hurt, alone, unarmed, pinned or surprised."""
    spread: Small = 0
    """The target's friends within this distance of the target are affected too. Unit: tiles."""
    take: Goods = Field(default_factory=dict)
    """What the speaker must carry. It is spent if the ploy works."""
    rounds: Positive | None = None
    """How long until it can be tried on the same person again. With none, it never can. Unit: rounds."""
    on_use: Effects = ()
    """Happens to those who hear it, if it works."""
    effect: PloyEffect | None = None
    """An older way to write `on_use`."""
    amount: Shift = 0
    """An older way to write the size of a `shake`, a `rally` or a `pin`."""
    ai: Annotated[str, ref("ai")] | None = None
    """An older way to write the AI of an `order`."""

    @cached_property
    def effects(self) -> Effects:
        """Its `on_use`, as its older keys change it. The rules read this, and never those."""
        amount = self.amount if "amount" in self.model_fields_set else None
        return older_keys.ploy_effects_of(self.on_use, self.effect, amount, self.ai)

    def audit(self, content: Content) -> Iterator[Flaw]:
        """Checks that it does something, and that an order, and nothing else, has an `ai`."""
        if not self.effects:
            yield Flaw(("on_use",), "is missing. Say what it does, like `on_use = [{ shake = 4 }]`.")
        orders = [effect.order for effect in self.effects if effect.verb == "order"]
        if not all(orders) or (self.ai and not orders):
            yield Flaw(("ai",), 'goes with `effect = "order"`, and an order needs it. Give both, or neither.')

    def advise(self, content: Content) -> Iterator[Flaw]:
        """Warns of an `amount` that no effect reads."""
        if not any(effect.verb in older_keys.VERBS_WITH_AN_AMOUNT for effect in self.effects):
            where = f'with `effect = "{self.effect}"`' if self.effect else "with these effects"
            yield from ignored(self, ["amount"], where)


class Recipe(Definition):
    """Something that the party can make."""

    kind: ClassVar[str] = "recipe"

    name: Name
    """What it is called on screen."""
    description: Text = ""
    """What the player is told of it."""
    stat: Specialisation = "manufacturing"
    """What is rolled to make it."""
    need: Need
    """What the check needs. Unit: successes."""
    hours: Annotated[float, Field(gt=0, le=48)]
    """How long the work takes. Unit: hours."""
    take: Annotated[Goods, Field(min_length=1)]
    """The materials, with the count of each."""
    give: Annotated[Goods, Field(min_length=1)]
    """What is made, with the count of each."""
