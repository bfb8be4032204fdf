"""Turns the keys of release 0.1.0 into modifiers and effects. Nothing else reads them.

An older key takes the place of whatever the newer keys say of the same thing. So a mod that sets `stealth` on a shipped
piece of armour replaces that piece's Stealth dice, as it always did, and does not add to them.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any

from wildlands.content.effects.effect import Effect, Effects
from wildlands.content.effects.modifier import KEYS_OF_BOONS, Modifier
from wildlands.content.fields import Fields

_MODIFIER_KEY_OF_ARMOR_KEY = {"agility": "against_reactions", "night": "night"}
_POWERS = ("ap", "glide", "carry", "night", "sense", "mend", "clot", "pierce", "reach", "steady", "hush")
_SWITCH_OF_POWER = {"clot": "clots", "hush": "hush"}
_VERB_OF_BLOW_WORD = {
    "daze": "daze", "wind": "winded", "cut": "cut", "floor": "floor", "push": "drive_back",
    "open": "feint", "disarm": "disarm", "seize": "seize", "submit": "submit", "withdraw": "withdraw",
}  # fmt: skip
_VERB_OF_PLOY_WORD = {
    "shake": "shake", "steady": "rally", "pin": "pin", "break": "rout", "yield": "surrender",
    "leave": "leave", "mislead": "mislead", "recruit": "recruit", "order": "order",
}  # fmt: skip
VERBS_WITH_AN_AMOUNT = ("shake", "rally", "pin")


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


def hit_effects_of(on_hit: Effects, words: Iterable[str] | None) -> Effects:
    """An `on_hit`, with the words of a technique's or a weapon's `effects`. None is for an entry without that key."""
    if words is None:
        return on_hit
    kept = [effect for effect in on_hit if effect.verb not in _VERB_OF_BLOW_WORD.values()]
    return (*kept, *(_effect(_VERB_OF_BLOW_WORD[word], True) for word in words))


def ploy_effects_of(on_use: Effects, word: str | None, amount: int | None, ai: str | None) -> Effects:
    """A ploy's `on_use`, as its `effect`, `amount` and `ai` change it. None is for a key that it does not have."""
    effects = on_use
    if word:
        verb = _VERB_OF_PLOY_WORD[word]
        inherited = [effect for effect in on_use if effect.verb == verb]
        effects = tuple(inherited) or (_effect(verb, _first_value(verb, on_use)),)
    sizes: dict[str, Any] = {} if amount is None else dict.fromkeys(VERBS_WITH_AN_AMOUNT, amount)
    if ai:
        sizes["order"] = ai
    return tuple(_resized(effect, sizes) for effect in effects)


def _first_value(verb: str, on_use: Effects) -> Any:
    """The value of a verb that `effect` has named. An inherited amount stays, as it did when it was a key apart."""
    if verb in VERBS_WITH_AN_AMOUNT:
        return next((getattr(effect, effect.verb) for effect in on_use if effect.verb in VERBS_WITH_AN_AMOUNT), 0)
    return "" if verb == "order" else True


def _resized(effect: Effect, sizes: Mapping[str, Any]) -> Effect:
    return effect.model_copy(update={effect.verb: sizes[effect.verb]}) if effect.verb in sizes else effect


def _effect(verb: str, value: Any) -> Effect:
    return Effect.model_construct(**{verb: value})


def removed_from(table: dict[str, Any], dotted_key: str) -> dict[str, Any]:
    """An entry as it is written, less what an older key stood for. This serves a mod that has that key in `remove`."""
    key, _, inner = dotted_key.casefold().partition(".")
    if key == "effects" and "on_hit" in table:
        blow_verbs = set(_VERB_OF_BLOW_WORD.values())
        return table | {"on_hit": tuple(effect for effect in table["on_hit"] if blow_verbs.isdisjoint(effect))}
    if "modifiers" not in table:
        return table
    if key == "stealth":
        key, inner = "dice", "stealth"
    thinned = (_modifier_without(modifier, key, inner) for modifier in table["modifiers"])
    return table | {"modifiers": tuple(filter(None, thinned))}


def _modifier_without(modifier: dict[str, Any], key: str, inner: str) -> dict[str, Any]:
    if key == "dice" and inner and inner in modifier.get("dice", ()):
        return modifier | {"dice": {stat: dice for stat, dice in modifier["dice"].items() if stat != inner}}
    unwanted: Collection[str] = ()
    if key == "dice" and not inner:
        unwanted = ["dice"]
    elif key == "boons":
        unwanted = KEYS_OF_BOONS
    elif key == "powers":
        unwanted = [_SWITCH_OF_POWER.get(power, power) for power in _POWERS if inner in ("", power)]
    elif key in _MODIFIER_KEY_OF_ARMOR_KEY:
        unwanted = [_MODIFIER_KEY_OF_ARMOR_KEY[key]]
    return {name: value for name, value in modifier.items() if name not in unwanted}
