"""The triggers and modifiers that an entry can hold. Each kind inherits only those that make sense for it."""

from functools import cached_property
from typing import Annotated, Literal, get_args

from pydantic import field_validator

from wildlands.content.effects import older_keys
from wildlands.content.effects.effect import Effect, Effects
from wildlands.content.effects.modifier import Modifier
from wildlands.content.fields import ONE_OR_MORE, Fields, ref

Trigger = Literal[
    "on_use", "on_attack", "on_hit", "on_miss", "on_hurt", "on_kill", "on_death", "on_reload", "on_step", "on_turn",
    "on_end",
]  # fmt: skip
TRIGGERS: tuple[Trigger, ...] = get_args(Trigger)


class Strikes(Fields):
    """Something that an attack is made with, or by."""

    on_hit: Effects = ()
    """Happens to whoever an attack hits, once for each attack. Its chances are settled before the attack lands."""
    on_kill: Effects = ()
    """Happens to the attacker, when they put someone down."""
    on_attack: Effects = ()
    """Happens to the attacker, once after each attack. A reaction, a counter and a jam do not set it off."""
    on_miss: Effects = ()
    """As `on_attack`, but only if the attack hit nobody."""

    @cached_property
    def hit_effects(self) -> Effects:
        """Its `on_hit`, and what its older `effects` stand for. The rules read this, and never those."""
        is_gun = bool(getattr(self, "caliber", None))
        words = getattr(self, "effects", None) if "effects" in self.model_fields_set and not is_gun else None
        return older_keys.hit_effects_of(self.on_hit, words)


class Modifies(Fields):
    """Something that changes its holder's rolls and figures."""

    modifiers: tuple[Modifier, ...] = ()
    """What it adds to its holder's rolls and figures."""

    @cached_property
    def all_modifiers(self) -> tuple[Modifier, ...]:
        """Its `modifiers`, and those that its older keys stand for. The rules read this, and never those."""
        return older_keys.modifiers_of(self)

    @cached_property
    def triggers(self) -> dict[Trigger, Effects]:
        """Those of its triggers that have any effects. They are kept, as looking them up is slow."""
        found = {trigger: effects_of(self, trigger) for trigger in TRIGGERS}
        return {trigger: effects for trigger, effects in found.items() if effects}

    def dice_for(self, stat: str) -> int:
        """What its modifiers add to one specialisation, whatever their conditions."""
        return sum(modifier.dice_by_specialisation.get(stat, 0) for modifier in self.all_modifiers)

    @cached_property
    def holds_effects(self) -> bool:
        """Whether it has any modifier, ability or trigger."""
        return bool(
            self.all_modifiers or vars(self).get("abilities") or any(effects_of(self, each) for each in TRIGGERS)
        )


class Grants(Modifies):
    """Something that changes what its holder is, and can do."""

    abilities: Annotated[tuple[Annotated[str, ref("ability")], ...], ONE_OR_MORE] = ()
    """The abilities that it gives its holder."""


class Borne(Strikes, Grants):
    """Something that a person has, wears or is. Gear counts only while it is wielded, worn or fitted."""

    on_hurt: Effects = ()
    """Happens to its holder, when they lose HP to an attack or an effect."""
    on_death: Effects = ()
    """Happens where its holder dies. Someone who has this dies at once, where others would lie dying."""
    on_reload: Effects = ()
    """Happens to its holder, after they reload."""
    on_step: Effects = ()
    """Happens to its holder, after each tile that they move."""
    on_turn: Effects = ()
    """Happens to its holder, as each of their turns begins. Out of a fight, it happens once a round."""

    @property
    def has_any_effect(self) -> bool:
        """Whether it holds any modifier, ability or trigger."""
        return bool(self.all_modifiers or self.abilities or self.triggers)

    @field_validator("on_hurt")
    @classmethod
    def _does_not_hurt_its_holder(cls, effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
        for effect in effects:
            reaches_holder = effect.to != "other" and effect.only not in ("enemies", "others")
            if effect.verb in ("harm", "fragments") and reaches_holder:
                raise ValueError(
                    'this hurts its own holder, and so goes in a loop. Add `to = "other"`, or `only = "others"`.'
                )
        return effects


def effects_of(entry: Fields, trigger: Trigger) -> Effects:
    """The effects of one trigger of an entry of any kind, which has none if it has no such trigger."""
    if trigger == "on_hit":
        return entry.hit_effects if isinstance(entry, Strikes) else ()
    effects: Effects = vars(entry).get(trigger, ())  # pydantic is slow to say that a field is missing
    return effects
