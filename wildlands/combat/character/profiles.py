"""A STEN character, summed up for conversion to other rules."""

from bisect import bisect

from wildlands.combat.character.creation import full_hp
from wildlands.combat.character.sheet import weapon_of
from wildlands.content.catalog import Content
from wildlands.content.kinds.conversion import Arm, Conversion, Plating, Profile
from wildlands.content.kinds.gear import Armor, Weapon
from wildlands.content.kinds.people import Template
from wildlands.core import stats

_BY_STAT: dict[str, Arm] = {"sidearms": "pistol", "shotguns": "shotgun", "machine_guns": "heavy"}
_PLATINGS: tuple[Plating, ...] = ("none", "light", "medium", "heavy")
_FROM_PT = (1, 5, 8)  # on the torso, for each but the first
_SNIPES_FROM = 20  # tiles of effective range


def _arm(weapon: Weapon) -> Arm:
    if not weapon.range:
        return "fists" if stats.MAIN_OF[weapon.stat] == "unarmed" else "blade"
    if "auto" in weapon.modes and weapon.stat != "machine_guns":
        return "automatic"
    if weapon.stat in _BY_STAT:
        return _BY_STAT[weapon.stat]
    _, effective_range, _ = weapon.range
    return "sniper" if weapon.scope or effective_range >= _SNIPES_FROM else "rifle"


def _plating(content: Content, role: Template) -> Plating:
    pieces = [content[Armor][id] for id in role.armor]
    torso_pt = max((armor.pt for armor in pieces if "torso" in armor.covers), default=0)
    return _PLATINGS[bisect(_FROM_PT, torso_pt)]


def profile(content: Content, role: Template) -> Profile:
    """Boils a template down to the five things that every ruleset can express."""
    weapon = weapon_of(content, role)
    levels = stats.expand(role.stats)
    # Toughness is read from the torso's HP, which a template may leave to the dice.
    with_torso_hp = role.model_copy(update={"hp": role.hp | {"torso": full_hp(content, role, "torso")}})
    return Profile(
        skill=levels[weapon.stat],
        evasion=levels["maneuvering"],
        toughness=content.find(Conversion, "sten").level("toughness", with_torso_hp),
        arm=_arm(weapon),
        plating=_plating(content, role),
    )
