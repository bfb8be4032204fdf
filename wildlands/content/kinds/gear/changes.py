"""What a make, a trait or an attachment does to the figures of the weapon or armour that it is part of."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Any, TypeVar

from pydantic import Field, SerializerFunctionWrapHandler, model_serializer

from wildlands.content.fields import ONE_OR_MORE, BodyPart, Chance, Fields, Shift, ref
from wildlands.content.kinds.gear.armor import Armor
from wildlands.content.kinds.gear.weapons import Mode, Weapon

Equipment = TypeVar("Equipment", bound=Weapon | Armor)
Factor = Annotated[float, Field(ge=0, le=10)]
Modes = Annotated[tuple[Mode, ...], ONE_OR_MORE]
BodyParts = Annotated[tuple[BodyPart, ...], ONE_OR_MORE]

# Each is added to the field of the same name, which goes no lower than this.
_FLOORS = {
    "damage": -30, "penetration": -30, "brace": 0, "unwieldy": 0, "jams": 0, "draw_ap": -30,
    "pt": 0, "da": 0, "wear_rate": 1,
}  # fmt: skip
_REPLACING = ("suppressed", "strikes_as", "reach", "short")
_MULTIPLYING = ("wear", "weight", "price")
_OF_GUNS = (
    "range", "least_range", "magazine", "adds_modes", "drops_modes", "scope", "suppressed", "wear", "brace", "unwieldy",
    "jams", "strikes_as",
)  # fmt: skip
_OF_HAND_WEAPONS = ("reach", "short", "throw")
_OF_WEAPONS = ("damage", "penetration", "draw_ap")
_OF_ARMOR = ("pt", "da", "wear_rate", "covers")
_OF_ALL = ("weight", "price")


class Changes(Fields):
    """Changes to the figures of a weapon or armour. They last whether it is in use or not."""

    damage: Shift = 0
    """Is added to a weapon's damage level. Unit: DL."""
    penetration: Shift = 0
    """Is added to a weapon's penetration level. Unit: PL."""
    draw_ap: Shift = 0
    """Is added to the cost of wielding a weapon. Unit: AP."""

    range: Shift = 0
    """Is added to a gun's effective and maximum range. Unit: tiles."""
    least_range: Shift = 0
    """Is added to a gun's minimum range. Unit: tiles."""
    magazine: Factor = 1
    """Multiplies what a gun holds."""
    adds_modes: Modes = ()
    """Fire modes that a gun gains."""
    drops_modes: Modes = ()
    """Fire modes that a gun loses. It must be left with one."""
    scope: Annotated[int, Field(ge=0, le=5)] = 0
    """Gives a gun a scope of this strength, unless it has a stronger one. Unit: dice."""
    suppressed: bool | None = None
    """Makes a gun quiet, or loud."""
    wear: Factor = 1
    """Multiplies the condition that a gun loses to each round."""
    brace: Shift = 0
    """Is added to the recoil that is cancelled once a gun is set up. Unit: dice."""
    unwieldy: Shift = 0
    """Is added to what every shot loses until a gun is set up. Unit: dice."""
    jams: Chance = 0
    """Is added to the chance that a gun jams."""
    strikes_as: Annotated[str, ref("weapon")] | None = None
    """The hand weapon that a gun also serves as."""

    reach: Annotated[int, Field(ge=1, le=2)] | None = None
    """How far a hand weapon now reaches. Unit: tiles."""
    short: bool | None = None
    """A hand weapon can now be used in a grapple, or cannot."""
    throw: Annotated[int, Field(ge=2, le=24)] | None = None
    """A hand weapon that could not be thrown now can be, this far. Its effective range is half that. Unit: tiles."""

    pt: Shift = 0
    """Is added to armour's penetration threshold. Unit: PT."""
    da: Shift = 0
    """Is added to armour's damage absorption. Unit: HP."""
    wear_rate: Shift = 0
    """Is added to the condition that armour can lose before it loses protection."""
    covers: BodyParts = ()
    """Parts that armour also protects. They do not keep another piece from being worn there."""

    weight: Factor = 1
    """Multiplies its weight."""
    price: Factor = 1
    """Multiplies its list price."""

    @cached_property
    def written(self) -> dict[str, Any]:
        """The keys that change anything, with their values."""
        fields = type(self).model_fields
        return {key: getattr(self, key) for key in fields if getattr(self, key) != fields[key].default}

    @model_serializer(mode="wrap")
    def _only_what_changes(self, dump: SerializerFunctionWrapHandler) -> dict[str, Any]:
        return {key: value for key, value in dump(self).items() if key in self.written}

    def along_with(self, **more: Any) -> "Changes":
        """These changes, and some more."""
        return Changes.model_construct(**(self.written | more))

    def suit(self, gear: Weapon | Armor) -> bool:
        """Whether every change would make a difference to this gear. So what is said of them is true of it."""
        written = self.written
        if not set(written) <= {*_keys_for(gear), *_OF_ALL}:
            return False
        for key in written.keys() - set(_OF_ALL):
            alone = Changes.model_construct(**{key: written[key]})
            if all(getattr(gear, field) == value for field, value in alone._new_fields(gear)):
                return False
        return True

    def applied_to(self, gear: Equipment) -> Equipment:
        """The same gear with its figures changed."""
        return gear.model_copy(update=dict(self._new_fields(gear)))  # type: ignore[return-value]

    def _new_fields(self, gear: Weapon | Armor) -> Iterator[tuple[str, Any]]:
        for key, value in self.written.items():
            if key not in (*_keys_for(gear), *_OF_ALL):
                continue
            if key in _FLOORS:
                yield key, max(_FLOORS[key], getattr(gear, key) + value)
            elif key in _REPLACING:
                yield key, value
            elif key in _MULTIPLYING:
                yield key, getattr(gear, key) * value
        if isinstance(gear, Armor):
            yield "covers", tuple(dict.fromkeys((*gear.covers, *self.covers)))
        elif gear.caliber:
            yield from self._new_gun_fields(gear)
        elif self.throw and not gear.thrown:
            yield "thrown", (1, self.throw // 2, self.throw)

    def _new_gun_fields(self, gun: Weapon) -> Iterator[tuple[str, Any]]:
        assert gun.range, "the loader refuses a gun without one"
        minimum, effective, maximum = gun.range
        minimum = max(min(1, minimum), minimum + self.least_range)
        effective = max(minimum, 1, effective + self.range)
        yield "range", (minimum, effective, max(effective, maximum + self.range))
        yield "scope", max(gun.scope, self.scope)
        rounds = gun.magazine or 0
        yield "magazine", max(1, round(rounds * self.magazine))
        modes = dict.fromkeys((*gun.modes, *self.adds_modes))
        yield "modes", tuple(mode for mode in modes if mode not in self.drops_modes) or gun.modes


def _keys_for(gear: Weapon | Armor) -> tuple[str, ...]:
    if isinstance(gear, Armor):
        return _OF_ARMOR
    return (*_OF_WEAPONS, *(_OF_GUNS if gear.caliber else _OF_HAND_WEAPONS))
