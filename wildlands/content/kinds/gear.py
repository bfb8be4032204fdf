"""Things that can be carried: weapons, ammunition, armour and supplies."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from wildlands.content.catalog import Content
from wildlands.content.checks.ignored import ignored
from wildlands.content.fields import (
    ONE_OR_MORE,
    Amount,
    Chance,
    Count,
    Definition,
    Fields,
    Name,
    Positive,
    Shift,
    Small,
    Span,
    Specialisation,
    Text,
    Weight,
    one_of,
    ref,
)
from wildlands.content.kinds.arts import Effects, Modifier
from wildlands.content.problems import Flaw
from wildlands.core.body import Part
from wildlands.core.stats import GROUPS

COMBAT_STATS = tuple(stat for specialisations in GROUPS["combat"].values() for stat in specialisations)
GUN_STATS = ("sidearms", "shotguns", "rifles", "machine_guns")

Mode = Literal["single", "double", "burst", "auto"]
Use = Literal[
    "aid", "repair", "scope", "suppressor", "lamp", "grenade", "mine", "charge", "prize", "tool", "stuff", "shield"
]

_KEYS_OF_GUNS = ("reload_ap", "modes", "auto_rounds", "scope", "suppressed", "wear", "brace")
_KEYS_OF_HAND_WEAPONS = ("verb", "reach", "short", "effects")
_KEYS_OF_EXPLOSIVES = ("radius", "fragments", "pl", "dl", "shock", "breach", "smoke", "light")
_KEYS_OF_USE: dict[Use, tuple[str, ...]] = {
    "aid": ("dice", "heals"),
    "repair": ("dice",),
    "scope": ("dice", "fits"),
    "suppressor": ("fits",),
    "lamp": ("radius",),
    "grenade": (*_KEYS_OF_EXPLOSIVES, "fuse"),
    "mine": _KEYS_OF_EXPLOSIVES,
    "charge": (*_KEYS_OF_EXPLOSIVES, "fuse"),
    "prize": (),
    "tool": ("dice", "aids"),
    "stuff": (),
    "shield": ("charge", "recharge", "absorbs"),
}

GearId = Annotated[str, ref("weapon", "ammo", "armor", "supply")]
CaliberId = Annotated[str, ref("caliber")]


class Gear(Definition):
    name: Name
    role: Text = ""  # what it is for, in a few words
    description: Text = ""
    weight: Amount = 0  # kilograms; for ammunition, the calibre gives it
    price: Amount = 0  # of one; with none, it is neither bought nor sold


class Caliber(Definition):
    kind: ClassVar[str] = "caliber"
    name: Name
    pl: Small
    dl: Small
    accuracy: Shift
    weight: Amount  # hundredths of a kilogram for each round
    supply: Text = ""

    def loads(self, content: Content) -> list["Ammo"]:
        return [ammo for ammo in content[Ammo].values() if ammo.caliber == self.id]


class Ammo(Gear):
    kind: ClassVar[str] = "ammo"
    caliber: CaliberId
    tip: Text = "plain"
    pl: Shift = 0
    dl: Shift = 0
    accuracy: Shift = 0
    range: Shift = 0
    pellets: Annotated[int, Field(ge=1, le=5)] = 1
    wear: Amount = 1
    lingers: bool = False

    def advise(self, content: Content) -> Iterator[Flaw]:
        yield from ignored(self, ["weight"], "on ammunition, which has its calibre's weight")


class Weapon(Gear):
    """A gun if it has a calibre; otherwise something to strike with."""

    kind: ClassVar[str] = "weapon"
    stat: Annotated[str, one_of("a combat specialisation", COMBAT_STATS)]
    caliber: CaliberId | None = None
    accuracy: Annotated[int, Field(ge=-2, le=3)] = 0
    penetration: Shift = 0
    damage: Shift = 0
    range: tuple[Count, Positive, Positive] | None = None
    magazine: Annotated[int, Field(ge=1, le=500)] | None = None
    ap: Annotated[int, Field(ge=1, le=30)] | None = None
    reload_ap: Annotated[int, Field(ge=1, le=30)] | None = None
    modes: Annotated[tuple[Mode, ...], Field(min_length=1), ONE_OR_MORE] = ("single",)
    auto_rounds: Annotated[int, Field(ge=2, le=5)] = 5
    scope: Annotated[int, Field(ge=0, le=2)] = 0
    suppressed: bool = False
    wear: Amount = 1
    brace: Annotated[int, Field(ge=0, le=5)] = 0
    unwieldy: Annotated[int, Field(ge=0, le=5)] = 0
    mounted: bool = False
    verb: Name = "strike"
    natural: bool = False
    reach: Annotated[int, Field(ge=1, le=2)] = 1
    short: bool = False
    thrown: tuple[Count, Positive, Positive] | None = None
    effects: Effects = ()
    boons: tuple[Modifier, ...] = ()

    def audit(self, content: Content) -> Iterator[Flaw]:
        gun_keys = {"caliber": self.caliber, "range": self.range, "magazine": self.magazine}
        if self.stat in GUN_STATS or any(gun_keys.values()):
            for key in (key for key, value in gun_keys.items() if value is None):
                yield Flaw((key,), f"is missing. A gun needs a caliber, a range and a magazine: add `{key} = ...`.")
        if self.unwieldy and not self.brace:
            yield Flaw(("unwieldy",), "only a gun that can be set up is unwieldy. Give it a `brace` too.")
        for key, ranges in (("range", self.range), ("thrown", self.thrown)):
            if ranges and list(ranges) != sorted(ranges):
                yield Flaw((key,), f"must be [minimum, effective, maximum]. Did you mean {sorted(ranges)}?")
        if self.thrown and (self.caliber or self.natural):
            yield Flaw(("thrown",), "only a loose weapon with no caliber can be thrown. Remove this.")
        if self.caliber and not content[Caliber][self.caliber].loads(content):
            yield Flaw(("caliber",), f"no ammunition is made in {self.caliber}. Add an [ammo] entry for it.")

    def advise(self, content: Content) -> Iterator[Flaw]:
        if not self.caliber:
            yield from ignored(self, _KEYS_OF_GUNS, "on a weapon that is not a gun")
            return
        yield from ignored(self, _KEYS_OF_HAND_WEAPONS, "on a gun")
        if "auto" not in self.modes:
            yield from ignored(self, ["auto_rounds"], 'without "auto" in `modes`')


class Armor(Gear):
    kind: ClassVar[str] = "armor"
    covers: Annotated[tuple[Part, ...], Field(min_length=1), ONE_OR_MORE]
    pt: Small
    da: Annotated[int, Field(ge=0, le=100)]
    wear_rate: Annotated[int, Field(ge=1, le=10)] = 2
    stealth: Shift = 0
    agility: Shift = 0
    night: Small = 0
    uniform: Annotated[tuple[Annotated[str, ref("faction")], ...], ONE_OR_MORE] = ()
    boons: tuple[Modifier, ...] = ()
    natural: bool = False


class Supply(Gear):
    kind: ClassVar[str] = "supply"
    use: Use
    dice: Annotated[int, Field(ge=0, le=5)] = 0
    heals: Chance = 0
    aids: Annotated[tuple[Specialisation, ...], ONE_OR_MORE] = ()
    fits: Annotated[tuple[Annotated[str, one_of("a kind of gun", GUN_STATS)], ...], ONE_OR_MORE] = GUN_STATS
    # What it does when it goes off. Any of these can be mixed.
    radius: Annotated[int, Field(ge=0, le=12)] = 0
    fuse: Annotated[int, Field(ge=0, le=9)] = 0
    fragments: Annotated[int, Field(ge=0, le=5)] = 0
    pl: Small = 0
    dl: Small = 0
    shock: Small = 0
    breach: Annotated[int, Field(ge=0, le=8)] = 0
    smoke: Small = 0
    light: Small = 0
    # A shield takes `absorbs` off an attack's hits for each point of charge, and each hit then costs it one.
    charge: Annotated[int, Field(ge=0, le=10)] = 0
    recharge: Small = 0
    absorbs: Small = 0

    @property
    def violent(self) -> bool:
        return bool(self.fragments or self.shock or self.breach)

    def audit(self, content: Content) -> Iterator[Flaw]:
        if self.use in ("grenade", "mine", "charge") and not (self.violent or self.smoke or self.light):
            yield Flaw(("use",), "it does nothing. Give it `fragments`, `shock`, `breach`, `smoke` or `light`.")
        if self.use == "charge" and not self.fuse:
            yield Flaw(("fuse",), "a charge needs time to get away from. Add `fuse = 2`.")
        if self.use == "tool" and not (self.aids and self.dice):
            yield Flaw(("use",), 'a tool must help with something. Add, say, `aids = "repair"` and `dice = 2`.')
        if self.use == "shield" and not (self.charge and self.absorbs):
            yield Flaw(("use",), "a shield must stop something. Add, say, `charge = 8` and `absorbs = 2`.")
        if self.use == "lamp" and not self.radius:
            yield Flaw(("radius",), "a lamp must light something. Add `radius = 4`.")

    def advise(self, content: Content) -> Iterator[Flaw]:
        used = _KEYS_OF_USE[self.use]
        others = {key for keys in _KEYS_OF_USE.values() for key in keys if key not in used}
        yield from ignored(self, sorted(others), f'with `use = "{self.use}"`')
        if "fragments" in used and not self.fragments:
            yield from ignored(self, ["pl", "dl"], "without `fragments`")


GEAR_KINDS: dict[str, type[Gear]] = {model.kind: model for model in (Weapon, Ammo, Armor, Supply)}


def find_gear(content: Content, id: str) -> Gear:
    for model in GEAR_KINDS.values():
        if id in content[model]:
            return content[model][id]
    raise KeyError(id)


class Find(Fields):
    item: GearId
    count: Span = (1, 1)
    weight: Weight = 1


class Loot(Definition):
    """What a cache may hold: so many draws from a weighted list."""

    kind: ClassVar[str] = "loot"
    name: Name
    draws: Span = (1, 1)
    finds: Annotated[tuple[Find, ...], Field(min_length=1)]
    always: dict[GearId, Span] = Field(default_factory=dict)
    inside: Annotated[str, ref("fixture")] | None = None  # what must be opened to get at it
