"""What a designer can write for `delta`."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from wildlands.content.catalog import Content
from wildlands.content.checks.ignored import ignored
from wildlands.content.fields import Definition, Name, Positive, Small, Text, ref
from wildlands.content.kinds.people import Role
from wildlands.content.problems import Flaw
from wildlands.rulesets.delta.dice import Bolt, Die, Nature, Screen, Volley
from wildlands.rulesets.tabletop import TableArmor, TableTuning, TableWeapon

Grip = Literal["one-handed", "two-handed", "heavy"]
"""How a weapon is held.

- one-handed: It can be a `secondary`, or one of a `dual` pair.
- two-handed: It is an ordinary main weapon.
- heavy: It needs power armour, and rolls a d10 against each of up to three targets.
"""

Drone = Literal["flyer", "walker", "turret"]
"""A kind of drone.

- flyer: It moves by `tuning.delta.flyer_move`, and needs a one-handed weapon.
- walker: It moves as a person does, and needs a two-handed weapon.
- turret: It cannot move, and needs a heavy weapon.
"""

Order = Literal["attack", "hold", "come"]
"""What a drone can be told.

- attack: Go for the enemy. A hijacked drone also does this.
- hold: Keep to where it is.
- come: Go to whoever gave the order.
"""

WeaponId = Annotated[str, ref("delta_weapon")]
Shots = Annotated[int, Field(ge=1, le=30)]

MOST_HEALTH = 200
_DRONE_GRIPS: dict[Drone, Grip] = {"flyer": "one-handed", "walker": "two-handed", "turret": "heavy"}


class DeltaArmor(TableArmor):
    """Armour under the `delta` rules."""

    kind: ClassVar[str] = "delta_armor"

    protection: Small
    """What it takes off each hit. Unit: damage."""
    evasion: Annotated[int, Field(ge=2, le=20)]
    """The sides of its evasion die, whose roll comes off an attacker's hits."""
    powered: bool = False
    """It is power armour. It can bear a heavy weapon, is slower, and has no room for a deflector."""
    shield_loss: Small = 0
    """What it takes off the size of the wearer's shield."""


class Shield(Definition):
    """An energy shield under the `delta` rules. Its charge comes off each hit, and each hit then costs it 1."""

    kind: ClassVar[str] = "delta_shield"

    name: Name
    """What it is called on screen."""
    description: Text = ""
    """What the player is told of it."""
    size: Small
    """Its full charge."""
    recharge: Small
    """The charge that it regains as its owner's turn begins, unless it is at 0."""


def screen(armor: DeltaArmor, shield: Shield) -> Screen:
    """Returns what armour and a shield put between their wearer and a hit."""
    size = max(0, shield.size - armor.shield_loss)
    return Screen(armor.protection, size, shield.recharge)


class DeltaWeapon(TableWeapon):
    """A weapon under the `delta` rules. Its hits are a d12, plus the bonus, less the target's evasion die."""

    kind: ClassVar[str] = "delta_weapon"

    grip: Grip = "two-handed"
    """How it is held."""
    shots: Shots | None = None
    """The most hits that one attack can make. With none, there is no limit. A `dual` pair has twice as many."""
    paired: Shots | None = None
    """Makes a `dual` pair of these hit twice for each point of the roll, up to this many points."""
    damage: Shots
    """What each hit does, before the shield and the armour. Unit: damage."""
    nature: Nature = "plain"
    """How its damage meets shields and armour.

    - plain: Both the shield and the armour take from it.
    - plasma: It ignores the armour's protection.
    - beam: Each hit takes its full damage off the shield.
    - ion: It only drains a shield, and stops it recharging.
    - unarmed: It ignores shields.
    """
    range: Literal["short", "normal", "long", "long only"] = "normal"
    """How far it reaches.

    - short: It reaches no further than `tuning.delta.short_range`.
    - normal: It is at a disadvantage beyond `tuning.delta.normal_range`.
    - long: It has no disadvantage at any distance.
    - long only: It is as `long`, but cannot be used nearer than `tuning.delta.short_range`.
    """
    unwieldy: bool = False
    """Whoever has it in hand evades at a disadvantage."""

    @property
    def bolt(self) -> Bolt:
        """What each of its hits carries."""
        return Bolt(self.damage, self.nature)

    def volley(self, bonus: int, evasion: Die, *, dual: bool = False, edge: int = 0) -> Volley:
        """Returns the roll for its hits. An `edge` above 0 is an advantage, and one below 0 is a disadvantage."""
        sides = 10 if dual or self.grip == "heavy" else 12
        die = Die(sides, edge)
        if dual and self.paired:
            return Volley(die, bonus, evasion, self.paired, 2)
        if dual and self.shots:
            return Volley(die, bonus, evasion, 2 * self.shots)
        return Volley(die, bonus, evasion, self.shots)

    def advise(self, content: Content) -> Iterator[Flaw]:
        """Warns of `paired` on a weapon that can never be one of a pair."""
        if self.grip != "one-handed":
            yield from ignored(self, ["paired"], "on a weapon that is not one-handed")


class DeltaRole(Role):
    """A character under the `delta` rules. An attacker's skill less the target's evasion gives the bonus."""

    kind: ClassVar[str] = "delta_template"

    skill: Annotated[int, Field(ge=0, le=100)] = 10
    """Their skill with weapons."""
    evasion: Annotated[int, Field(ge=0, le=100)] = 10
    """Their skill at not being hit."""
    health: Annotated[int, Field(ge=1, le=MOST_HEALTH)] = 14
    """What it takes to knock them out. Unit: damage."""
    weapon: WeaponId | None = None
    """Their main weapon. With none, it is `tuning.delta.bare_hands`."""
    dual: bool = False
    """They have that weapon in each hand. It must be one-handed."""
    secondary: WeaponId | None = None
    """A one-handed weapon that they can change to for free."""
    armor: Annotated[str, ref("delta_armor")] | None = None
    """What they wear. With none, it is `tuning.delta.no_armor`."""
    shield: Annotated[str, ref("delta_shield")] | None = None
    """Their shield. With none, it is `tuning.delta.no_shield`."""
    deflector: bool = False
    """They can raise a deflector, for more protection from shots."""
    talent: Literal["psion", "hacker"] | None = None
    """What else they can do.

    - psion: They can foresee, for an advantage, or mark an enemy for their whole side.
    - hacker: They can stop a shield recharging, or hijack a drone.
    """
    drone: Drone | None = None
    """Makes them a drone, which acts for itself and keeps to its last order."""

    @property
    def autonomous(self) -> bool:
        """Whether they are a drone, which the player never controls."""
        return self.drone is not None

    def audit(self, content: Content) -> Iterator[Flaw]:
        """Checks that they can carry the gear that they are given."""
        grip = content[DeltaWeapon][self.weapon].grip if self.weapon else None
        powered = self.armor is not None and content[DeltaArmor][self.armor].powered
        if self.drone and grip != _DRONE_GRIPS[self.drone]:
            yield Flaw(("weapon",), f"a {self.drone} carries a {_DRONE_GRIPS[self.drone]} weapon. Give it one.")
        elif grip == "heavy" and not (powered or self.drone):
            yield Flaw(("weapon",), 'a heavy weapon needs power armour. Add `armor = "power"`.')
        if self.dual and grip != "one-handed":
            yield Flaw(("dual",), "only a one-handed weapon can be carried in each hand. Remove this.")
        if self.secondary and content[DeltaWeapon][self.secondary].grip != "one-handed":
            yield Flaw(("secondary",), f"'{self.secondary}' is not one-handed. Make it the `weapon`.")
        if self.deflector and powered:
            yield Flaw(("deflector",), "power armour has no room for a gadget. Remove this.")


class DeltaTuning(TableTuning):
    """The `delta` rules."""

    section: ClassVar[str] = "delta"

    bare_hands: WeaponId
    """The weapon of someone who has none."""
    no_armor: Annotated[str, ref("delta_armor")]
    """The armour of someone who has none."""
    no_shield: Annotated[str, ref("delta_shield")]
    """The shield of someone who has none."""
    powered_move: Positive
    """The move of someone in power armour. Unit: tiles."""
    flyer_move: Positive
    """The move of a flying drone. Unit: tiles."""
    short_range: Positive
    """Where a `short` weapon stops, and a `long only` one begins. Unit: tiles."""
    normal_range: Positive
    """Beyond this, a `normal` weapon is at a disadvantage. Unit: tiles."""
    sweep: Small
    """A heavy weapon also reaches those this near to its target. Unit: tiles."""
    brush: Small
    """What brush takes off the attacker's bonus."""
    reboot: Positive
    """The charge that a shield comes back with when it is rebooted."""
    deflector: Small
    """The protection that a raised deflector adds. Unit: damage."""
    talent_range: Positive
    """How far a psion or a hacker reaches. Unit: tiles."""
    resistance: Annotated[int, Field(ge=2, le=20)]
    """The sides of the die that a psion or a hacker must beat."""
    hijack: Small
    """What comes off a hacker's bonus, to take a drone."""
    table_armors: tuple[Annotated[str, ref("delta_armor")], ...]
    """The armours that `wildlands odds delta` lists."""
    table_shields: tuple[Annotated[str, ref("delta_shield")], ...]
    """The shields that `wildlands odds delta` lists."""
    orders: dict[Order, Annotated[str, ref("ai")]]
    """The `ai` that a drone takes on for each order. It must have `attack`."""

    def audit(self, content: Content) -> Iterator[Flaw]:
        """Checks that a hijacked drone has an order to follow."""
        if "attack" not in self.orders:
            yield Flaw(("orders",), "needs `attack`, which is what a hijacked drone does.")
