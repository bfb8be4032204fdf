"""Which specialisations have a use that comes up again and again. One check in one conversation is not such a use."""

from collections.abc import Iterator

from wildlands.content.catalog import Content
from wildlands.content.checks.plot import Finding, met_everywhere
from wildlands.content.kinds.gear import Supply, Weapon
from wildlands.content.kinds.growth import Ploy, Recipe, Skill
from wildlands.content.kinds.story import Talk
from wildlands.content.problems import Flaw
from wildlands.core.stats import GROUPS, MAIN_OF

# The rules themselves roll or read these, whatever the data holds.
_IN_THE_RULES = {
    *(stat for specialisations in GROUPS["attributes"].values() for stat in specialisations),
    *("striking", "grappling", "counter", "stealth", "outdoorsman", "maneuvering", "combat_medic", "doctor", "surgery"),
}
_STAT_OF_USE = {"grenade": "grenades", "mine": "explosives", "charge": "explosives", "repair": "repair"}


def review(content: Content) -> Iterator[Finding]:
    """Yields an error on the `skill` entry of each specialisation that has no such use."""
    used = _recurring(content)
    for stat in MAIN_OF:
        skill = content[Skill].get(stat)
        if skill and stat not in used:
            advice = "Give it a weapon, a ploy or a recipe, or a check in a talk for anyone or for a common fixture."
            yield skill, Flaw((), f"nothing uses this specialisation more than once. {advice}")


def _recurring(content: Content) -> set[str]:
    stats = set(_IN_THE_RULES)
    stats.update(weapon.stat for weapon in content[Weapon].values())
    stats.update(ploy.stat for ploy in content[Ploy].values())
    stats.update(recipe.stat for recipe in content[Recipe].values())
    for supply in content[Supply].values():
        if supply.use in _STAT_OF_USE:
            stats.add(_STAT_OF_USE[supply.use])
    common_speakers = met_everywhere(content)
    for talk in content[Talk].values():
        if common_speakers.intersection(talk.who):
            stats.update(choice.check.stat for _, _, choice in talk.every_choice() if choice.check)
    return stats
