"""Fighting arts: schools, and the techniques that every move in close combat is one of."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal, get_args

from pydantic import Field

from wildlands.content.catalog import Content
from wildlands.content.effects.holders import Borne
from wildlands.content.effects.modifier import AttackKind, Modifier
from wildlands.content.fields import (
    ONE_OR_MORE,
    BodyPart,
    Definition,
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

Style = Literal["striking", "grappling", "weapons"]
"""A way of fighting in close combat.

- striking: Punches and kicks.
- grappling: Holds and throws.
- weapons: Blows with something in hand.
"""
STYLES: tuple[Style, ...] = get_args(Style)


BlowEffect = Literal["daze", "wind", "cut", "floor", "push", "open", "disarm", "seize", "submit", "withdraw"]
"""An older word for an effect of a blow.

- daze: The verb `daze`.
- wind: The verb `winded`.
- cut: The verb `cut`.
- floor: The verb `floor`.
- push: The verb `drive_back`.
- open: The verb `feint`.
- disarm: The verb `disarm`.
- seize: The verb `seize`.
- submit: The verb `submit`.
- withdraw: The verb `withdraw`.
"""
BlowEffects = Annotated[tuple[BlowEffect, ...], ONE_OR_MORE]

Hold = Literal["caught", "under", "held", "free", "clinch", "top", "lock"]
"""A fighter's place in a grapple, from worst to best. Their opponent has the one as far from the other end.

- caught: They are caught in a lock, on the ground.
- under: They are on the ground, under their opponent.
- held: They are held in a standing clinch.
- free: They are in no grapple.
- clinch: They hold their opponent in a standing clinch.
- top: They are on top of their opponent, on the ground.
- lock: They have their opponent in a lock, on the ground.
"""
HOLDS: tuple[Hold, ...] = get_args(Hold)
ADVANTAGE = {hold: index - HOLDS.index("free") for index, hold in enumerate(HOLDS)}
OPPOSITE = dict(zip(HOLDS, reversed(HOLDS), strict=True))
GROUND = frozenset(hold for hold in HOLDS if abs(ADVANTAGE[hold]) > 1)

TechniqueId = Annotated[str, ref("technique")]

# The key that gives a technique its form, and the keys that mean nothing without it.
_KEYS_OF_FORM = {
    "attack": {"stat", "against", "only", "closes", "through_guard", "dice", "pl", "dl", "part", "effects", "leads_to"},
    "blows": {"momentum"},
    "stance": {"steps"},
}
_KEYS_THAT_ARE_HELD = ("modifiers", "boons", "abilities", "on_hurt", "on_death", "on_step", "on_turn")


class School(Definition):
    """A tradition of close combat. Techniques and characters can belong to one."""

    kind: ClassVar[str] = "school"

    name: Name
    """What it is called on screen."""
    style: Style
    """The style that it mostly teaches."""
    role: Text = ""
    """How it wins, in a few words."""
    description: Text = ""
    """What the player is told of it."""


class Technique(Definition, Borne):
    """A move in close combat.

    It is an attack if it has `attack`, a combo if it has `blows`, and a stance if it has `stance`.
    With none of the three it is passive, and its `modifiers`, triggers and abilities always count.
    Those of a stance count while it lasts.
    """

    kind: ClassVar[str] = "technique"

    name: Name
    """What it is called on screen."""
    description: Text = ""
    """What the player is told of it."""
    school: Annotated[str, ref("school")] | None = None
    """The school that it belongs to. With none, everyone knows it."""
    mastery: dict[MainStat, Rank] = Field(default_factory=dict)
    """The mastery that it needs, in each main stat."""
    verb: Text = ""
    """What the log says that its user does. `{}` stands for the target, as in "scythe {} down"."""
    ap: Small | None = None
    """What it costs. For a `weapon` attack, this is added to the weapon's cost. Unit: AP."""
    strain: Small = 0
    """How much it tires its user. Someone with `tuning.sten.too_tired` fatigue cannot use it. Unit: strain."""
    holds: Annotated[tuple[Hold, ...], Field(min_length=1), ONE_OR_MORE] = ("free",)
    """The holds that it can be used from."""

    attack: AttackKind | None = None
    """Makes it an attack of this kind."""
    stat: Specialisation | None = None
    """What the attacker rolls, in place of the usual stat for that kind of attack."""
    against: Specialisation | None = None
    """What the defender must roll, in place of their best defence."""
    only: Literal["unaware", "armed", "prone", "upright"] | None = None
    """Limits whom the attack can be used on.

    - unaware: Someone who has not noticed the attacker.
    - armed: Someone with a weapon in hand.
    - prone: Someone who is lying down.
    - upright: Someone who is not lying down.
    """
    reach: Annotated[int, Field(ge=1, le=5)] = 1
    """How far off the target can be. Unit: tiles."""
    closes: bool = False
    """The attacker runs up to the target as part of the attack."""
    sudden: bool = False
    """It draws no reaction."""
    through_guard: bool = False
    """The attack ignores the target's guard, and cannot be turned."""
    dice: Shift = 0
    """Is added to the attack. Unit: dice."""
    pl: Shift = 0
    """The attack's penetration level, before Strength. Unit: PL."""
    dl: Shift | None = None
    """The attack's damage level, before Strength. With none, it does no damage. Unit: DL."""
    part: BodyPart | None = None
    """The part that the attack hits, at no extra need. With none, it is the torso."""
    effects: BlowEffects = ()
    """An older way to write `on_hit`."""
    leads_to: Hold | None = None
    """The hold that the attacker has once the attack lands."""

    blows: Annotated[tuple[TechniqueId, ...], Field(max_length=5)] = ()
    """Makes it a combo of these attacks, in order. Each must have `dl`, and must not have `leads_to` or `closes`."""
    momentum: Small = 0
    """What each hit of a combo adds to the blows after it. Unit: dice."""

    stance: Literal["posture", "guard", "footwork"] | None = None
    """Makes it a stance, which lasts until its user's next turn. One of each group can be taken in a turn.

    - posture: A choice between attack and defence. It must be taken before striking.
    - guard: A way of covering oneself.
    - footwork: A way of moving.
    """
    steps: Annotated[int, Field(ge=0, le=6)] = 0
    """The free steps that a stance gives. They cost no AP and draw no reaction."""
    boons: tuple[Modifier, ...] = ()
    """An older name for `modifiers`."""

    @property
    def passive(self) -> bool:
        """Whether it works without ever being used."""
        return not (self.attack or self.blows or self.stance)

    def audit(self, content: Content) -> Iterator[Flaw]:
        """Checks that it has one form, does something, and names fit techniques."""
        yield from self._audit_form()
        if self.attack and self.dl is None and not (self.hit_effects or self.leads_to):
            yield Flaw(("attack",), "it does nothing if it lands. Give it `dl`, `on_hit` or `leads_to`.")
        if self.attack and self.attack != "weapon" and not self.ap:
            yield Flaw(("ap",), "an attack must cost something. Add, say, `ap = 3`.")
        if self.leads_to not in (None, "free") and self.reach > 1 and not self.closes:
            yield Flaw(("reach",), "a hold needs the next tile. Add `closes = true`, or make the reach 1.")
        yield from self._audit_named_techniques(content)

    def _audit_form(self) -> Iterator[Flaw]:
        forms = [form for form in _KEYS_OF_FORM if getattr(self, form)]
        if len(forms) > 1:
            yield Flaw((forms[1],), f"a technique with `{forms[0]}` cannot have this too. Make it a second technique.")
        for form, keys in _KEYS_OF_FORM.items():
            if form in forms:
                continue
            for key in sorted(self.model_fields_set & keys):
                yield Flaw((key,), f"means nothing without `{form}`. Add that, or remove this.")
        for key in _KEYS_THAT_ARE_HELD:
            if getattr(self, key) and (self.attack or self.blows):
                yield Flaw((key,), f"only a stance or a passive technique has {key}. Use `dice`, `pl` and `dl`.")
        if self.passive and not self.has_any_effect:
            yield Flaw(("name",), "it does nothing. Give it `attack`, `blows`, `stance` or `modifiers`.")

    def _audit_named_techniques(self, content: Content) -> Iterator[Flaw]:
        for id in self.blows:
            blow = content[Technique][id]
            if blow.attack is None or blow.dl is None or blow.leads_to or blow.closes:
                yield Flaw(("blows",), f"'{id}' is not a plain blow. Name attacks with `dl` that stay where they are.")
        key = "boons" if self.boons else "modifiers"
        for modifier in self.all_modifiers:
            riposte = modifier.riposte
            if riposte and not content[Technique][riposte].attack:
                yield Flaw((key,), f"the riposte '{riposte}' is not an attack. Name a technique that has `attack`.")
