"""Supplies: all gear that is not a weapon, a load or a piece of armour."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from wildlands.content.catalog import Content
from wildlands.content.checks.ignored import ignored
from wildlands.content.effects.effect import Effect, Effects
from wildlands.content.effects.holders import Borne
from wildlands.content.fields import ONE_OR_MORE, Chance, Small, Specialisation
from wildlands.content.kinds.gear.base import Gear
from wildlands.content.kinds.gear.changes import Changes
from wildlands.content.kinds.gear.parts import Part
from wildlands.content.problems import Flaw

Use = Literal[
    "aid",
    "repair",
    "scope",
    "suppressor",
    "attachment",
    "lamp",
    "grenade",
    "mine",
    "charge",
    "prize",
    "tool",
    "stuff",
    "shield",
    "dose",
    "carried",
    "plans",
    "relic",
    "unknown",
]
"""What a supply is for.

- aid: A dressing, which is used up in first aid. It reads `dice` and `heals`.
- repair: A kit that restores the condition of a gun or of armour. It reads `dice`.
- scope: An attachment in the slot `sight`, whose `dice` are short for `changes.scope`.
- suppressor: An attachment in the slot `muzzle`, which is short for `changes.suppressed`.
- attachment: Is fitted to a weapon or armour. It reads `slot`, `fits`, `needs`, `changes` and `fitting_need`.
- lamp: A light that is carried. It reads `radius`.
- grenade: An explosive that is thrown. It reads `fuse`.
- mine: An explosive that is set, and goes off when it is stepped on.
- charge: An explosive that is set, and goes off when its `fuse` has burnt.
- prize: Something that a story or an objective is about. It cannot be sold or lost.
- tool: Helps with checks while it is carried. It reads `aids` and `dice`.
- stuff: Does nothing by itself, as money, scrap and trade goods do.
- shield: An energy shield, which is switched on. It reads `charge`, `recharge` and `absorbs`.
- dose: A drug or a remedy, which is used up on oneself or on a friend in reach. It reads `on_use` and `ap`.
- carried: Gives its modifiers, abilities and triggers to whoever carries it.
- plans: Is used up to show the back way, as the party enters a delve or a guarded site that is generated.
- relic: Works as `carried` does, but only while it is awake. Its `on_use` is the shock of trying it unknown.
- unknown: Is the look of some relic, until that is tried or studied. Each run chooses which.
"""

Slot = Literal["sight", "muzzle", "magazine", "stock", "under", "plate", "lining"]
"""Where an attachment goes. Each slot takes one.

- sight: On top of a gun.
- muzzle: On the end of its barrel.
- magazine: What feeds it.
- stock: What it is held by.
- under: Under its barrel.
- plate: An insert on the outside of armour.
- lining: An insert on the inside of armour.
"""

_SLOT_OF_USE: dict[Use, Slot] = {"scope": "sight", "suppressor": "muzzle"}
_KEYS_OF_ATTACHMENTS = ("fits", "needs", "changes", "fitting_need")
_EXPLOSIVES = ("grenade", "mine", "charge")
_KEYS_OF_EXPLOSIVES = ("radius", "fragments", "pl", "dl", "shock", "breach", "smoke", "light")
_KEYS_OF_USE: dict[Use, tuple[str, ...]] = {
    "aid": ("dice", "heals"),
    "repair": ("dice",),
    "scope": (*_KEYS_OF_ATTACHMENTS, "dice"),
    "suppressor": _KEYS_OF_ATTACHMENTS,
    "attachment": (*_KEYS_OF_ATTACHMENTS, "slot"),
    "lamp": ("radius",),
    "grenade": (*_KEYS_OF_EXPLOSIVES, "fuse"),
    "mine": _KEYS_OF_EXPLOSIVES,
    "charge": (*_KEYS_OF_EXPLOSIVES, "fuse"),
    "prize": (),
    "tool": ("dice", "aids"),
    "stuff": (),
    "shield": ("charge", "recharge", "absorbs"),
    "dose": ("ap",),
    "carried": (),
    "plans": (),
    "relic": (),
    "unknown": (),
}
# These are in use while they are fitted, switched on or carried, and so can hold modifiers, abilities and triggers.
_KEPT_IN_USE = ("scope", "suppressor", "attachment", "lamp", "shield", "carried", "relic")


class Supply(Gear, Part):
    """Any gear that is not a weapon, a load or a piece of armour. Its `use` says which of its fields are read.

    An explosive reads `radius`, and any mix of `fragments`, `shock`, `breach`, `smoke`, `light` and `on_use`.
    """

    kind: ClassVar[str] = "supply"

    use: Use
    """What it is for."""
    dice: Annotated[int, Field(ge=0, le=5)] = 0
    """What a dressing, a repair kit, a scope or a tool adds to its roll. Unit: dice."""
    heals: Chance = 0
    """The share of the damage not yet dressed that a dressing mends."""
    aids: Annotated[tuple[Specialisation, ...], ONE_OR_MORE] = ()
    """The checks that a tool helps with. Only the best tool counts."""
    slot: Slot | None = None
    """Where an attachment goes."""
    fitting_need: Annotated[int, Field(ge=0, le=10)] = 0
    """The successes of Manufacturing that fitting an attachment takes. At 0 anyone can clip it on, even in a fight."""
    ap: Small = 3
    """What it costs to take a dose. Unit: AP."""
    on_use: Effects = ()
    """Happens to whoever is given a dose or tries a relic, or to everything within the `radius` of an explosive."""

    radius: Annotated[int, Field(ge=0, le=12)] = 0
    """How far a lamp shines, or an explosive reaches. Unit: tiles."""
    fuse: Annotated[int, Field(ge=0, le=9)] = 0
    """How long a grenade or a charge burns. At 0, a grenade goes off as it lands. Unit: its owner's turns."""
    fragments: Annotated[int, Field(ge=0, le=5)] = 0
    """The hits that someone takes at the centre of the blast. They are fewer with each tile from it."""
    pl: Small = 0
    """The penetration level of each fragment. Unit: PL."""
    dl: Small = 0
    """The damage level of each fragment. Unit: DL."""
    shock: Small = 0
    """What everyone in the blast loses from their next turn. They take as much strain. Unit: AP."""
    breach: Annotated[int, Field(ge=0, le=8)] = 0
    """It destroys tiles of up to this `strength`, at its centre and next to it. It is weaker further out."""
    smoke: Small = 0
    """How long its smoke blocks sight. Unit: rounds."""
    light: Small = 0
    """How long it lights the ground within its `radius`. Unit: rounds."""

    charge: Annotated[int, Field(ge=0, le=10)] = 0
    """A shield's full charge. Each hit costs it one."""
    recharge: Small = 0
    """The charge that a shield regains each round, unless it is at 0."""
    absorbs: Small = 0
    """What a shield takes off every hit of an attack, for each point of charge. Unit: HP."""

    @cached_property
    def effects(self) -> tuple[Effect, ...]:
        """All that an explosive does: the effects that its own fields are short for, and then its `on_use`."""
        make = Effect.model_construct  # These numbers have been validated already, as fields of the supply.
        effects = []
        if self.fragments:
            effects.append(make(fragments=self.fragments, pl=self.pl, dl=self.dl))
        if self.shock:
            effects += [make(ap=-self.shock), make(strain=self.shock)]
        if self.breach:
            effects.append(make(breach=self.breach))
        if self.smoke:
            effects.append(make(cloud="smoke", rounds=self.smoke))
        if self.light:
            effects.append(make(light=self.radius, rounds=self.light))
        return (*effects, *self.on_use)

    @property
    def place(self) -> Slot | None:
        """The slot that it takes. It is None for all but attachments."""
        return self.slot if self.use == "attachment" else _SLOT_OF_USE.get(self.use)

    @property
    def all_changes(self) -> Changes:
        """Its `changes`, and what a scope or a suppressor is short for."""
        if self.use == "scope":
            return self.changes.along_with(scope=self.dice)
        if self.use == "suppressor":
            return self.changes.along_with(suppressed=True)
        return self.changes

    @property
    def violent(self) -> bool:
        """Whether it goes off with a blast, and not only with smoke, gas, flame or light."""
        return bool(self.shock) or any(effect.verb in ("fragments", "breach") for effect in self.effects)

    @property
    def reach(self) -> int:
        """How far the furthest of an explosive's effects reaches."""
        return max((effect.radius or self.radius for effect in self.effects), default=self.radius)

    def audit(self, content: Content) -> Iterator[Flaw]:
        """Checks that it has the fields that its use needs."""
        if self.use in _EXPLOSIVES and not self.effects:
            yield Flaw(("use",), "it does nothing. Give it `on_use`, `fragments`, `shock`, `smoke` or the like.")
        if self.use == "charge" and not self.fuse:
            yield Flaw(("fuse",), "a charge needs time to get away from. Add `fuse = 2`.")
        if self.use == "tool" and not (self.aids and self.dice):
            yield Flaw(("use",), 'a tool must help with something. Add, say, `aids = "repair"` and `dice = 2`.')
        if self.use == "shield" and not (self.charge and self.absorbs):
            yield Flaw(("use",), "a shield must stop something. Add, say, `charge = 8` and `absorbs = 2`.")
        if self.use == "lamp" and not self.radius:
            yield Flaw(("radius",), "a lamp must light something. Add `radius = 4`.")
        yield from self._audit_effects()
        yield from self._audit_attachment(content)

    def _audit_attachment(self, content: Content) -> Iterator[Flaw]:
        yield from self.audit_changes(content)
        if self.use == "attachment" and not self.slot:
            yield Flaw(("slot",), 'an attachment must go somewhere. Add, say, `slot = "muzzle"`.')
        if self.changes.price != 1:
            yield Flaw(("changes", "price"), "an attachment is sold apart from its gear. Give it a `price` instead.")

    def _audit_effects(self) -> Iterator[Flaw]:
        held = [key for key in Borne.model_fields if getattr(self, key)]
        if held and self.use not in _KEPT_IN_USE:
            yield Flaw((held[0],), f'does nothing with `use = "{self.use}"`. Make that "carried", or remove this.')
        if self.use in ("carried", "relic") and not held:
            yield Flaw(("use",), "it does nothing. Give it `modifiers`, `abilities` or a trigger.")
        if self.use == "dose" and not self.on_use:
            yield Flaw(("use",), "a dose must do something. Add, say, `on_use = [{ heal = 5 }]`.")
        if self.on_use and self.use not in ("dose", "relic", *_EXPLOSIVES):
            yield Flaw(("on_use",), f'does nothing with `use = "{self.use}"`. Make that "dose", or remove this.')

    def advise(self, content: Content) -> Iterator[Flaw]:
        """Warns of fields that belong to another use."""
        own_keys = _KEYS_OF_USE[self.use]
        all_keys = {key for keys in _KEYS_OF_USE.values() for key in keys}
        yield from ignored(self, sorted(all_keys.difference(own_keys)), f'with `use = "{self.use}"`')
        if "fragments" in own_keys and not self.fragments:
            yield from ignored(self, ["pl", "dl"], "without `fragments`")
