"""Fighting arts: schools, and the techniques that every move in close combat is one of."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal, get_args

from pydantic import Field

from wildlands.content.catalog import Content
from wildlands.content.fields import (
    ONE_OR_MORE,
    Definition,
    Fields,
    MainStat,
    Name,
    Rank,
    Shift,
    Small,
    Specialisation,
    Text,
    ref,
)
from wildlands.content.problems import Flaw
from wildlands.core.body import Part

Style = Literal["striking", "grappling", "weapons"]
STYLES: tuple[Style, ...] = get_args(Style)
Kind = Literal["punch", "kick", "weapon", "grapple"]
Effect = Literal["daze", "wind", "cut", "floor", "push", "open", "disarm", "seize", "submit", "withdraw"]
Effects = Annotated[tuple[Effect, ...], ONE_OR_MORE]

# A fighter's place in a grapple, from worst to best. Their opponent has the one as far from the other end.
Hold = Literal["caught", "under", "held", "free", "clinch", "top", "lock"]
HOLDS: tuple[Hold, ...] = get_args(Hold)
ADVANTAGE = {hold: index - HOLDS.index("free") for index, hold in enumerate(HOLDS)}
OPPOSITE = dict(zip(HOLDS, reversed(HOLDS), strict=True))
GROUND = frozenset(hold for hold in HOLDS if abs(ADVANTAGE[hold]) > 1)

TechniqueId = Annotated[str, ref("technique")]


class Modifier(Fields):
    """What a technique, a weapon or a pair of gloves adds. With `kinds` or `moves`, only to or against those."""

    kinds: Annotated[tuple[Kind, ...], ONE_OR_MORE] = ()
    moves: Annotated[tuple[TechniqueId, ...], ONE_OR_MORE] = ()
    attack: Shift = 0
    pl: Shift = 0
    dl: Shift = 0
    retries: Annotated[int, Field(ge=0, le=2)] = 0
    defence: Shift = 0
    turning: Shift = 0
    covers_torso: bool = False
    counter: Annotated[int, Field(ge=-5, le=5)] = 0
    riposte: TechniqueId | None = None
    agility: Shift = 0
    slips: Annotated[float, Field(ge=0, le=0.9)] = 0

    def bears_on(self, move: "Technique") -> bool:
        return not (self.kinds or self.moves) or move.attack in self.kinds or move.id in self.moves


class School(Definition):
    kind: ClassVar[str] = "school"
    name: Name
    style: Style
    role: Text = ""  # how it wins, in a few words
    description: Text = ""


class Technique(Definition):
    """An attack if it has an `attack`, a combo if it has `blows`, a stance if it has one, and otherwise passive."""

    kind: ClassVar[str] = "technique"
    name: Name
    description: Text = ""
    school: Annotated[str, ref("school")] | None = None  # with none, everyone knows it
    mastery: dict[MainStat, Rank] = Field(default_factory=dict)
    verb: Text = ""
    ap: Small | None = None
    strain: Small = 0
    holds: Annotated[tuple[Hold, ...], Field(min_length=1), ONE_OR_MORE] = ("free",)

    attack: Kind | None = None
    stat: Specialisation | None = None
    against: Specialisation | None = None
    only: Literal["unaware", "armed", "prone", "upright"] | None = None
    reach: Annotated[int, Field(ge=1, le=5)] = 1
    closes: bool = False
    sudden: bool = False
    through_guard: bool = False
    dice: Shift = 0
    pl: Shift = 0
    dl: Shift | None = None  # with none, it does no damage
    part: Part | None = None
    effects: Effects = ()
    leads_to: Hold | None = None

    blows: Annotated[tuple[TechniqueId, ...], Field(max_length=5)] = ()
    momentum: Small = 0

    stance: Literal["posture", "guard", "footwork"] | None = None
    steps: Annotated[int, Field(ge=0, le=6)] = 0
    boons: tuple[Modifier, ...] = ()

    @property
    def passive(self) -> bool:
        return not (self.attack or self.blows or self.stance)

    def audit(self, content: Content) -> Iterator[Flaw]:
        forms = [key for key in ("attack", "blows", "stance") if getattr(self, key)]
        if len(forms) > 1:
            yield Flaw((forms[1],), f"a technique with `{forms[0]}` cannot have this too. Make it a second technique.")
        for form, keys in _KEYS_OF.items():
            for key in sorted(self.model_fields_set & keys) if form not in forms else ():
                yield Flaw((key,), f"means nothing without `{form}`. Add that, or remove this.")
        if self.boons and (self.attack or self.blows):
            yield Flaw(("boons",), "only a stance or a passive technique has boons. Use `dice`, `pl` and `dl`.")
        if self.passive and not self.boons:
            yield Flaw(("name",), "it does nothing. Give it `attack`, `blows`, `stance` or `boons`.")
        if self.attack and self.dl is None and not (self.effects or self.leads_to):
            yield Flaw(("attack",), "it does nothing if it lands. Give it `dl`, `effects` or `leads_to`.")
        if self.attack and self.attack != "weapon" and not self.ap:
            yield Flaw(("ap",), "an attack must cost something. Add, say, `ap = 3`.")
        if self.leads_to not in (None, "free") and self.reach > 1 and not self.closes:
            yield Flaw(("reach",), "a hold needs the next tile. Add `closes = true`, or make the reach 1.")
        for id in self.blows:
            if (blow := content[Technique][id]).attack is None or blow.dl is None or blow.leads_to or blow.closes:
                yield Flaw(("blows",), f"'{id}' is not a plain blow. Name attacks with `dl` that stay where they are.")
        for id in (boon.riposte for boon in self.boons if boon.riposte):
            if not content[Technique][id].attack:
                yield Flaw(("boons",), f"the riposte '{id}' is not an attack. Name a technique that has `attack`.")


_KEYS_OF = {
    "attack": {"stat", "against", "only", "closes", "through_guard", "dice", "pl", "dl", "part", "effects", "leads_to"},
    "blows": {"momentum"},
    "stance": {"steps"},
}
