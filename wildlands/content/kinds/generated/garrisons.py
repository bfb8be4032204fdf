"""Who holds a generated place."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal, get_args

from pydantic import Field

from wildlands.content.catalog import Content
from wildlands.content.fields import ONE_OR_MORE, Amount, Chance, Definition, Fields, Name, Small, Span, Weight, ref
from wildlands.content.kinds.gear import GearId
from wildlands.content.kinds.maps import Fixture
from wildlands.content.kinds.people import Template, TemplateId
from wildlands.content.problems import Flaw

Duty = Literal["leader", "post", "patrol", "reserve"]
"""What a guard does.

- leader: They face the objective of the last floor.
- post: They stand and watch a way, a key or a reward.
- patrol: They walk a round.
- reserve: They are off duty in their quarters, and may be asleep.
"""


class Troop(Fields):
    """The terms on which one template serves in a garrison."""

    cost: Weight
    """What one of them takes from the budget."""
    levels: Span = (0, 10_000)
    """The levels of place at which they serve. Where nobody serves, those of the nearest level do."""
    weight: Weight = 1
    """How often they are drawn, against the others."""
    duties: Annotated[tuple[Duty, ...], Field(min_length=1), ONE_OR_MORE] = ("post", "patrol", "reserve")
    """What they may be set to do."""
    brings: Annotated[tuple[TemplateId, ...], ONE_OR_MORE] = ()
    """Who comes with them, and takes the nearest free stations. Their `cost` is for them all."""


class Garrison(Definition):
    """A roster, and the budget from which a floor's guards are hired."""

    kind: ClassVar[str] = "garrison"
    name: Name
    """What they are called."""
    troops: Annotated[dict[TemplateId, Troop], Field(min_length=1)]
    """Who may serve, by template."""
    budget: Amount
    """What a floor of level 0 may spend."""
    per_level: Amount
    """What each level adds to the budget."""
    ranks_per_level: Amount = 0.3
    """What each level adds to the `rank` of every troop."""
    most_ranks: Small = 6
    """The limit of that."""
    issue: dict[GearId, Chance] = Field(default_factory=dict)
    """Gear that is handed out on top of each troop's own, with the chance that anyone who has hands gets one."""
    asleep_by_day: Chance = 0.15
    """The chance that each of the reserve is asleep by day."""
    asleep_by_night: Chance = 0.85
    """The chance that each of the reserve is asleep at night."""
    alarm: Annotated[str, ref("fixture")] | None = None
    """The gong or siren inside the front entrance. It needs a `tile`, and the `security` role `alarm`."""

    def weakened(self, share: float) -> "Garrison":
        """The same garrison with only a share of its budget and its ranks."""
        scaled = {name: share * getattr(self, name) for name in ("budget", "per_level", "ranks_per_level")}
        return self.model_copy(update=scaled)

    def rank_at(self, level: int) -> int:
        """The ranks that each troop has gained, at a place of this level."""
        return min(self.most_ranks, int(level * self.ranks_per_level))

    def audit(self, content: Content) -> Iterator[Flaw]:
        """Reports duties that nobody can do, troops who would not stand together, and an alarm that would not ring."""
        if self.alarm:
            alarm = content[Fixture][self.alarm]
            if not (alarm.tile and alarm.security and alarm.security.role == "alarm"):
                advice = 'Give it a `tile`, and `security = { role = "alarm" }`.'
                yield Flaw(("alarm",), f"'{self.alarm}' would not ring. {advice}")
        for duty in get_args(Duty):
            if not any(duty in troop.duties for troop in self.troops.values()):
                yield Flaw(("troops",), f"nobody has the duty '{duty}'. Add it to someone's `duties`.")
        first, *others = (content[Template][id] for id in self.troops)
        for id, troop in self.troops.items():
            if stranger := next((each for each in troop.brings if content[Template][each].side != first.side), None):
                yield Flaw(("troops", id, "brings"), f"'{stranger}' is not on side '{first.side}'. A garrison has one.")
        for other in others:
            if other.side != first.side:
                message = f"is on side '{other.side}', but {first.id} is on '{first.side}'. A garrison has one side."
                yield Flaw(("troops", other.id), message)
