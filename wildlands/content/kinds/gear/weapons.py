"""Weapons, and the calibres and loads that guns fire."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from wildlands.content.catalog import Content
from wildlands.content.checks.ignored import ignored
from wildlands.content.effects.holders import Borne, Grants, Strikes
from wildlands.content.effects.modifier import Modifier
from wildlands.content.fields import (
    ONE_OR_MORE,
    Amount,
    Chance,
    Count,
    Definition,
    Name,
    Positive,
    Shift,
    Small,
    Text,
    one_of,
    ref,
)
from wildlands.content.kinds.arts import BlowEffects
from wildlands.content.kinds.gear.base import Gear
from wildlands.content.problems import Flaw
from wildlands.core.stats import GROUPS

COMBAT_STATS = tuple(stat for specialisations in GROUPS["combat"].values() for stat in specialisations)
GUN_STATS = ("sidearms", "shotguns", "rifles", "machine_guns")

Mode = Literal["single", "double", "burst", "auto"]
"""A way of firing a gun.

- single: One round.
- double: Two rounds on one roll. One or both land.
- burst: Three rounds on one roll. One, two or three land.
- auto: Up to `auto_rounds` rounds, with a roll for each.
"""

CaliberId = Annotated[str, ref("caliber")]

_KEYS_OF_GUNS = ("reload_ap", "modes", "auto_rounds", "scope", "suppressed", "wear", "brace", "jams", "strikes_as")
_KEYS_OF_HAND_WEAPONS = ("verb", "reach", "short", "effects")


class Caliber(Definition):
    """A size of cartridge. A shot's PL and DL are the calibre's, plus the load's, plus the gun's."""

    kind: ClassVar[str] = "caliber"

    name: Name
    """What it is called on screen."""
    pl: Small
    """Its penetration level. A hit penetrates if this and its quality come to more than the armour's PT. Unit: PL."""
    dl: Small
    """Its damage level. Damage is this times the hit's quality and critical, less the armour's DA. Unit: DL."""
    accuracy: Shift
    """Is added to every shot. Unit: dice."""
    weight: Amount
    """What one round weighs. Unit: tens of grams."""
    handloaded: bool = True
    """Its rounds can be broken down for another calibre, and made from those of another."""
    supply: Text = ""
    """A note on where its rounds come from. No rule reads it."""

    def loads(self, content: Content) -> list["Ammo"]:
        """Returns the ammunition that is made in it. The first is what a gun comes loaded with."""
        return [ammo for ammo in content[Ammo].values() if ammo.caliber == self.id]


class Ammo(Gear, Strikes, Grants):
    """One load of a calibre, such as hollow points. Its numbers are added to the calibre's.

    Its modifiers and abilities count while it is the next round of the gun in hand.
    """

    kind: ClassVar[str] = "ammo"

    caliber: CaliberId
    """The calibre that it is made in."""
    tip: Text = "plain"
    """A word for its bullet, which is shown with its numbers. No rule reads it."""
    pl: Shift = 0
    """Is added to the calibre's penetration level. Unit: PL."""
    dl: Shift = 0
    """Is added to the calibre's damage level. Unit: DL."""
    accuracy: Shift = 0
    """Is added to every shot. Unit: dice."""
    range: Shift = 0
    """Is added to the gun's effective and maximum range. Unit: tiles."""
    pellets: Annotated[int, Field(ge=1, le=5)] = 1
    """The hits of one round, up to half the effective range. Two thirds land up to that range, and one beyond it."""
    wear: Amount = 1
    """Multiplies the wear that each round does to the gun."""
    lingers: bool = False
    """A dressing cannot mend the damage of a hit that penetrates."""
    wrecks: Annotated[int, Field(ge=1, le=10)] = 1
    """Multiplies the wear that each round does to doors, cover and whatever else bullets can break."""

    @property
    def is_special(self) -> bool:
        """Whether it does anything besides making a hole."""
        return self.holds_effects or self.wrecks > 1

    def advise(self, content: Content) -> Iterator[Flaw]:
        """Warns of a `weight`, which is never read."""
        yield from ignored(self, ["weight"], "on ammunition, which has its calibre's weight")


class Weapon(Gear, Borne):
    """A gun, if it has a `caliber`. Otherwise it is something to strike with."""

    kind: ClassVar[str] = "weapon"

    stat: Annotated[str, one_of("a combat specialisation", COMBAT_STATS)]
    """The specialisation that is rolled to attack with it."""
    caliber: CaliberId | None = None
    """The calibre that a gun fires. A gun also needs `range` and `magazine`."""
    accuracy: Annotated[int, Field(ge=-2, le=3)] = 0
    """Is added to every attack. Unit: dice."""
    penetration: Shift = 0
    """Is added to the penetration level of the round or the technique. Unit: PL."""
    damage: Shift = 0
    """Is added to the damage level of the round or the technique. Unit: DL."""
    range: tuple[Count, Positive, Positive] | None = None
    """A gun's `[minimum, effective, maximum]` range. Unit: tiles."""
    magazine: Annotated[int, Field(ge=1, le=500)] | None = None
    """How much a gun holds. Unit: rounds."""
    ap: Annotated[int, Field(ge=1, le=30)] | None = None
    """What one attack costs. With none, it is `sidearm`, `long_gun` or `melee` of `tuning.sten.ap`. Unit: AP."""
    reload_ap: Annotated[int, Field(ge=1, le=30)] | None = None
    """What reloading a gun costs. With none, it is `tuning.sten.ap.reload`. Unit: AP."""
    modes: Annotated[tuple[Mode, ...], Field(min_length=1), ONE_OR_MORE] = ("single",)
    """The ways that a gun can fire. The first is its plain attack."""
    auto_rounds: Annotated[int, Field(ge=2, le=5)] = 5
    """How much a gun fires on full auto. Unit: rounds."""
    scope: Annotated[int, Field(ge=0, le=2)] = 0
    """What a built-in scope adds to an aimed shot beyond `tuning.sten.scope_beyond`. Unit: dice."""
    suppressed: bool = False
    """The gun is quiet, and has no flash."""
    wear: Amount = 1
    """Multiplies the condition that a gun loses to each round."""
    jams: Chance = 0
    """The chance that each attack jams a gun, on top of any from its condition."""
    strikes_as: Annotated[str, ref("weapon")] | None = None
    """The hand weapon that a gun also serves as, with its butt or its bayonet."""
    draw_ap: Shift = 0
    """Is added to the cost of wielding it, which can fall to nothing. Unit: AP."""
    brace: Annotated[int, Field(ge=0, le=5)] = 0
    """The recoil that is cancelled once the gun is set up. At 0 it cannot be set up. Unit: dice."""
    unwieldy: Annotated[int, Field(ge=0, le=5)] = 0
    """What every shot loses until the gun is set up. It needs a `brace`. Unit: dice."""
    mounted: bool = False
    """The gun is fixed to its tile, and is always set up."""
    verb: Name = "strike"
    """What the log says is done with a hand weapon, such as "slash"."""
    natural: bool = False
    """It is part of the body, as teeth are. It cannot be dropped or taken, and works in a grapple."""
    reach: Annotated[int, Field(ge=1, le=2)] = 1
    """How far a hand weapon reaches. One that reaches 2 is awkward against the next tile. Unit: tiles."""
    short: bool = False
    """The hand weapon can be used in a grapple."""
    thrown: tuple[Count, Positive, Positive] | None = None
    """Lets a hand weapon be thrown, with this `[minimum, effective, maximum]` range. Unit: tiles."""
    effects: BlowEffects = ()
    """An older way to write a hand weapon's `on_hit`."""
    boons: tuple[Modifier, ...] = ()
    """An older name for `modifiers`."""

    def audit(self, content: Content) -> Iterator[Flaw]:
        """Checks that a gun is complete and can be loaded, and that ranges are in order."""
        yield from self._audit_gun_keys()
        if self.unwieldy and not self.brace:
            yield Flaw(("unwieldy",), "only a gun that can be set up is unwieldy. Give it a `brace` too.")
        for key, ranges in (("range", self.range), ("thrown", self.thrown)):
            if ranges and list(ranges) != sorted(ranges):
                yield Flaw((key,), f"must be [minimum, effective, maximum]. Did you mean {sorted(ranges)}?")
        if self.strikes_as and content[Weapon][self.strikes_as].caliber:
            yield Flaw(("strikes_as",), "that is a gun. Name a hand weapon.")
        if self.thrown and (self.caliber or self.natural):
            yield Flaw(("thrown",), "only a loose weapon with no caliber can be thrown. Remove this.")
        if self.caliber and not content[Caliber][self.caliber].loads(content):
            yield Flaw(("caliber",), f"no ammunition is made in {self.caliber}. Add an [ammo] entry for it.")

    def _audit_gun_keys(self) -> Iterator[Flaw]:
        needed = {"caliber": self.caliber, "range": self.range, "magazine": self.magazine}
        meant_as_gun = self.stat in GUN_STATS or any(needed.values())
        for key, value in needed.items():
            if meant_as_gun and value is None:
                yield Flaw((key,), f"is missing. A gun needs a caliber, a range and a magazine: add `{key} = ...`.")

    def advise(self, content: Content) -> Iterator[Flaw]:
        """Warns of a gun's keys on a hand weapon, and of the reverse."""
        if not self.caliber:
            yield from ignored(self, _KEYS_OF_GUNS, "on a weapon that is not a gun")
            return
        yield from ignored(self, _KEYS_OF_HAND_WEAPONS, "on a gun")
        if "auto" not in self.modes:
            yield from ignored(self, ["auto_rounds"], 'without "auto" in `modes`')
