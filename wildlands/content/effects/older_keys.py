"""Turns the keys of release 0.1.0 into modifiers and effects. Nothing else reads them.

An older key takes the place of whatever the newer keys say of the same thing. So a mod that sets `stealth` on a shipped
piece of armour replaces that piece's Stealth dice, as it always did, and does not add to them.
"""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from wildlands.content.effects.modifier import KEYS_OF_BOONS, Modifier
from wildlands.content.fields import Fields

_MODIFIER_KEY_OF_ARMOR_KEY = {"agility": "against_reactions", "night": "night"}
_SWITCH_OF_POWER = {"clot": "clots", "hush": "hush"}


def modifiers_of(entry: Fields) -> tuple[Modifier, ...]:
    """An entry's `modifiers`, with its `boons`, a perk's `dice` and `powers`, and armour's three keys among them."""
    written = {key: getattr(entry, key) for key in ("modifiers", *entry.model_fields_set)}
    kind = getattr(entry, "kind", None)
    values: dict[str, Any] = {}
    dice: dict[str, int] = {}
    if kind == "perk":
        dice = written.get("dice", {})
        values = dict(_powers_as_values(written.get("powers", {})))
    elif kind == "armor":
        dice = {"stealth": written["stealth"]} if "stealth" in written else {}
        values = {new: written[old] for old, new in _MODIFIER_KEY_OF_ARMOR_KEY.items() if old in written}

    replaced = [*values, *KEYS_OF_BOONS] if "boons" in written else list(values)
    modifiers = [_without(modifier, replaced, dice) for modifier in written["modifiers"]]
    modifiers += written.get("boons", ())
    if dice or values:
        modifiers.append(Modifier.model_construct(dice=dice, **values))
    return tuple(modifiers)


def _powers_as_values(powers: Mapping[str, int]) -> Iterator[tuple[str, int]]:
    for power, amount in powers.items():
        if power in _SWITCH_OF_POWER:
            yield _SWITCH_OF_POWER[power], True
        elif power != "edge":  # that is given once, and is no modifier
            yield power, amount


def _without(modifier: Modifier, keys: Collection[str], stats: Collection[str]) -> Modifier:
    if not keys and not stats:
        return modifier
    kept = {key: getattr(modifier, key) for key in modifier.model_fields_set if key not in keys}
    kept["dice"] = {stat: dice for stat, dice in modifier.dice.items() if stat not in stats}
    return Modifier.model_construct(**kept)
