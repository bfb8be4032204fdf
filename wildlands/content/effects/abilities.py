"""Abilities: actions that are written in data."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from wildlands.content.catalog import Content
from wildlands.content.checks.ignored import ignored
from wildlands.content.effects.circumstances import Circumstances
from wildlands.content.effects.effect import Effects
from wildlands.content.effects.holders import Modifies, Strikes
from wildlands.content.effects.tricks import Trick
from wildlands.content.fields import Amount, Definition, Fields, Name, Shift, Small, Specialisation, Text, ref
from wildlands.content.problems import Flaw

Shape = Literal["self", "target", "line", "cone", "burst"]
"""What an ability covers.

- self: The user.
- target: One person.
- line: The tiles in a straight line from the user, as far as the first solid one.
- cone: A quarter circle from the user.
- burst: The tiles round the one that is aimed at.
"""


class AbilityCheck(Fields):
    """A roll that the user must pass, or nothing happens."""

    stat: Specialisation
    """What the user rolls."""
    dice: Shift = 0
    """Dice added to the user's pool."""
    need: Annotated[int, Field(ge=1, le=10)] = 1
    """The successes needed."""
    against: Specialisation | None = None
    """What the target rolls. Their successes are added to the need. Only for the shape `target`."""


class Ability(Definition, Strikes, Modifies):
    """An action that is made of effects. People get it from their template, a perk, their gear or a status.

    Its `modifiers`, `on_hit` and `on_kill` belong to the attacks that its user makes by it, and to no others.
    """

    kind: ClassVar[str] = "ability"
    name: Name
    """What the menu calls it."""
    description: Text = ""
    """A line of colour. What it does is worked out from its other fields."""
    verb: Text = ""
    """What the user does, for the log, with `{}` for the target: "spit at {}". By default they "use" it by name."""
    tell: Text = ""
    """What the user does as they wind it up, for the log: "paw the ground"."""
    trick: Trick | None = None
    """What a player is told of it, on looking at an enemy who has it."""
    ap: Small
    """Its cost in AP."""
    plus_attack: bool = False
    """It also costs what one plain attack with the weapon in hand does."""
    shape: Shape = "self"
    """What it covers."""
    range: Annotated[int, Field(ge=0, le=24)] = 1
    """How many tiles away it can be aimed. A line or a cone is this long. With 0, a burst is round the user."""
    least_range: Annotated[int, Field(ge=0, le=24)] = 0
    """It cannot be aimed nearer than so many tiles."""
    radius: Annotated[int, Field(ge=0, le=12)] = 0
    """How many tiles a burst reaches from its centre. With 0 it covers one tile."""
    marks: Annotated[int, Field(ge=1, le=6)] = 1
    """A burst or a line is also aimed where the user has just seen other enemies in range, up to so many in all.
    With more than 1, a burst is as strong at its edge as at its centre.
    """
    over_cover: bool = False
    """A line passes over low cover, and only what blocks sight stops it."""
    at: Literal["enemy", "friend", "beaten"] = "enemy"
    """Who the one `target` must be.

    - enemy: An enemy whom the user can see.
    - friend: The user, or one of their side.
    - beaten: An enemy who has broken or given up.
    """
    only_on: Circumstances | None = None
    """What must be true of the one `target`."""
    when: Circumstances | None = None
    """What must be true of the user."""
    helped_by: Annotated[str, ref("ability")] | None = None
    """Another of the user's side must have this ability, and be up and unbroken until it lands."""
    check: AbilityCheck | None = None
    """A roll that the user must pass. By default it always works."""
    charges: Annotated[int, Field(ge=1, le=9)] | None = None
    """How many times it can be used in one fight. By default there is no limit."""
    spends: Annotated[str, ref("supply")] | None = None
    """The user must carry this supply. Each use takes one, even if its check fails."""
    cooldown: Annotated[int, Field(ge=0, le=99)] = 0
    """How many of the user's turns must begin before it can be used again."""
    wind_up: bool = False
    """Its tiles are marked and the user's turn ends. It lands as their next turn begins, on whoever is there then."""
    tripped: bool = False
    """A wind-up lands at once on the first enemy who steps onto one of its tiles. If none does, it lapses."""
    fragile: bool = False
    """Any wound to the user spoils the wind-up."""
    favour: Amount = 0
    """What the AI adds to its worth, whenever it would do any good. 1 is an enemy out of the fight."""
    sudden: bool = False
    """Using it draws no reaction."""
    noise: Small = 6
    """How many tiles away it can be heard."""
    on_use: Annotated[Effects, Field(min_length=1)]
    """Happens to everyone and everything that it covers."""

    @cached_property
    def attacks(self) -> bool:
        """Whether its user makes any attack by it."""
        return any(effect.attack for effect in self.on_use)

    def audit(self, content: Content) -> Iterator[Flaw]:
        """Finds shapes and checks that cannot work."""
        if self.check and self.check.against and (self.shape != "target" or self.wind_up):
            yield Flaw(
                ("check", "against"), "needs one `target` and no `wind_up`. Use `resist` on its effects instead."
            )
        if self.least_range > self.range:
            yield Flaw(("least_range",), f"is more than the `range` of {self.range}. Lower it, or raise that.")
        if self.shape in ("line", "cone") and not self.range:
            yield Flaw(("range",), f"a {self.shape} must have some length. Make this 1 or more.")
        if self.marks > 1:
            yield from self._audit_marks()
        if not (self.ap or self.plus_attack or self._is_limited()):
            yield Flaw(("ap",), "it could be used for ever in one turn. Give it a cost, `charges` or a `cooldown`.")
        least_cost = self.ap + 1 if self.plus_attack else self.ap
        if not self._is_limited() and self._ap_regained() >= least_cost > 0:
            yield Flaw(("ap",), "it gives back all that it costs, and so loops. Give it `charges` or a `cooldown`.")

    def _audit_marks(self) -> Iterator[Flaw]:
        if self.shape not in ("burst", "line") or not self.range:
            yield Flaw(("marks",), "only a line, or a burst with some `range`, can be aimed twice. Remove it.")
        centred = ("leap", "breach", "push", "pull") if self.shape == "burst" else ("leap", "breach")
        for effect in self.on_use:
            if effect.verb in centred:
                yield Flaw(("marks",), f"`{effect.verb}` needs one centre, and this has several. Remove one of them.")

    def _is_limited(self) -> bool:
        return bool(self.charges or self.spends or self.cooldown or self.wind_up)

    def _ap_regained(self) -> int:
        return sum(max(0, effect.ap or 0) for effect in self.on_use)

    def advise(self, content: Content) -> Iterator[Flaw]:
        """Warns of keys that its shape has no use for."""
        where = f'with `shape = "{self.shape}"`'
        if self.shape == "self":
            yield from ignored(self, ["range", "least_range"], where)
        if self.shape != "burst":
            yield from ignored(self, ["radius"], where)
        if self.shape != "target":
            yield from ignored(self, ["at", "only_on"], where)
        if not self.attacks:
            yield from ignored(self, ["modifiers", "on_hit", "on_kill"], "without an `attack` in `on_use`")
        if self.shape != "line":
            yield from ignored(self, ["over_cover"], where)
        if not self.wind_up:
            yield from ignored(self, ["tell", "tripped", "fragile"], "without `wind_up = true`")
