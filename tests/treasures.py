"""The shipped uniques and relics, and a way to see which effects really come about."""

from wildlands.campaign.treasure.dealing import is_one_of_a_kind
from wildlands.combat.effects.verbs import ON_PEOPLE, ON_PLACES
from wildlands.content.effects.abilities import Ability
from wildlands.content.kinds.gear import Armor, Supply, Weapon


def one_of_a_kind(content):
    return [gear for kind in (Weapon, Armor, Supply) for gear in content[kind].values() if is_one_of_a_kind(gear)]


def effects_in_a_fight(content, gear):
    """Those of its triggers and of its abilities. A relic's `on_use` is not for a fight."""
    own = [effect for trigger, effects in gear.triggers.items() if trigger != "on_use" for effect in effects]
    return own + [effect for id in gear.abilities for effect in content[Ability][id].on_use]


def record_effects(monkeypatch):
    """Returns a list, to which each effect is added as it is applied, with its source."""
    applied = []

    def watched(apply):
        def watching(occasion, effect, *person):
            applied.append((occasion.source, effect))
            apply(occasion, effect, *person)

        return watching

    for verb in (*ON_PEOPLE.values(), *ON_PLACES.values()):
        monkeypatch.setattr(verb, "apply", watched(verb.apply))
    return applied
