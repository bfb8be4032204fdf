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
Drone = Literal["flyer", "walker", "turret"]
Order = Literal["attack", "hold", "come"]
WeaponId = Annotated[str, ref("delta_weapon")]
Shots = Annotated[int, Field(ge=1, le=30)]

MOST_HEALTH = 200
_DRONE_GRIPS: dict[Drone, Grip] = {"flyer": "one-handed", "walker": "two-handed", "turret": "heavy"}


class DeltaArmor(TableArmor):
    kind: ClassVar[str] = "delta_armor"
    protection: Small
    evasion: Annotated[int, Field(ge=2, le=20)]  # the sides of the die
    powered: bool = False  # it bears heavy weapons, and no gadget
    shield_loss: Small = 0


class Shield(Definition):
    kind: ClassVar[str] = "delta_shield"
    name: Name
    description: Text = ""
    size: Small
    recharge: Small


def screen(armor: DeltaArmor, shield: Shield) -> Screen:
    return Screen(armor.protection, max(0, shield.size - armor.shield_loss), shield.recharge)


class DeltaWeapon(TableWeapon):
    kind: ClassVar[str] = "delta_weapon"
    grip: Grip = "two-handed"
    shots: Shots | None = None  # with none, a hit for every point of the delta
    paired: Shots | None = None  # two of these share one roll, for at most this many each
    damage: Shots
    nature: Nature = "plain"
    range: Literal["short", "normal", "long", "long only"] = "normal"
    unwieldy: bool = False

    @property
    def bolt(self) -> Bolt:
        return Bolt(self.damage, self.nature)

    def volley(self, bonus: int, evasion: Die, *, dual: bool = False, edge: int = 0) -> Volley:
        die = Die(10 if dual or self.grip == "heavy" else 12, edge)
        if dual and self.paired:
            return Volley(die, bonus, evasion, self.paired, 2)
        return Volley(die, bonus, evasion, self.shots and self.shots * (1 + dual))

    def advise(self, content: Content) -> Iterator[Flaw]:
        if self.grip != "one-handed":
            yield from ignored(self, ["paired"], "on a weapon that is not one-handed")


class DeltaRole(Role):
    kind: ClassVar[str] = "delta_template"
    skill: Annotated[int, Field(ge=0, le=100)] = 10
    evasion: Annotated[int, Field(ge=0, le=100)] = 10
    health: Annotated[int, Field(ge=1, le=MOST_HEALTH)] = 14
    weapon: WeaponId | None = None
    dual: bool = False
    secondary: WeaponId | None = None
    armor: Annotated[str, ref("delta_armor")] | None = None
    shield: Annotated[str, ref("delta_shield")] | None = None
    deflector: bool = False
    talent: Literal["psion", "hacker"] | None = None
    drone: Drone | None = None

    @property
    def autonomous(self) -> bool:
        return self.drone is not None

    def audit(self, content: Content) -> Iterator[Flaw]:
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
    section: ClassVar[str] = "delta"
    bare_hands: WeaponId
    no_armor: Annotated[str, ref("delta_armor")]
    no_shield: Annotated[str, ref("delta_shield")]
    powered_move: Positive
    flyer_move: Positive
    short_range: Positive
    normal_range: Positive
    sweep: Small
    brush: Small
    reboot: Positive
    deflector: Small
    talent_range: Positive
    resistance: Annotated[int, Field(ge=2, le=20)]
    hijack: Small
    table_armors: tuple[Annotated[str, ref("delta_armor")], ...]
    table_shields: tuple[Annotated[str, ref("delta_shield")], ...]
    orders: dict[Order, Annotated[str, ref("ai")]]

    def audit(self, content: Content) -> Iterator[Flaw]:
        if "attack" not in self.orders:
            yield Flaw(("orders",), "needs `attack`, which is what a hijacked drone does.")
