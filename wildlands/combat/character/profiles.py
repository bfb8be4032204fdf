"""A STEN character, summed up for conversion to other rules."""

from bisect import bisect

from wildlands.combat.tuning import MeleeTuning
from wildlands.content.catalog import Content
from wildlands.content.kinds.conversion import Arm, Conversion, Plating, Profile
from wildlands.content.kinds.gear import Armor, Weapon
from wildlands.content.kinds.people import Physique, Template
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
    return _BY_STAT.get(weapon.stat, "sniper" if weapon.scope or weapon.range[1] >= _SNIPES_FROM else "rifle")


def profile(content: Content, role: Template) -> Profile:
    weapon, levels = content[Weapon][role.weapon or content.tuning(MeleeTuning).bare_hands], stats.expand(role.stats)
    pt = max((content[Armor][id].pt for id in role.armor if "torso" in content[Armor][id].covers), default=0)
    torso = content[Physique][role.body].torso
    built = role.model_copy(update={"hp": {"torso": torso.bonus + torso.dice * 7 // 2} | role.hp})
    toughness = content.find(Conversion, "sten").level("toughness", built)
    return Profile(levels[weapon.stat], levels["maneuvering"], toughness, _arm(weapon), _PLATINGS[bisect(_FROM_PT, pt)])
