"""Which specialisations have a use that comes up again and again. One check in one conversation is not such a use."""

from collections.abc import Iterator

from wildlands.content.catalog import Content
from wildlands.content.checks.plot import Finding
from wildlands.content.kinds.gear import Supply, Weapon
from wildlands.content.kinds.growth import Ploy, Recipe, Skill
from wildlands.content.kinds.maps import Fixture
from wildlands.content.kinds.sides import Faction
from wildlands.content.kinds.story import ROLES, Talk
from wildlands.content.problems import Flaw
from wildlands.core.stats import GROUPS, MAIN_OF

# The rules themselves roll or read these, whatever the data holds.
_IN_THE_RULES = {
    *(stat for specialisations in GROUPS["attributes"].values() for stat in specialisations),
    *("striking", "grappling", "counter", "stealth", "outdoorsman", "maneuvering", "combat_medic", "doctor", "surgery"),
}
_OF_SUPPLIES = {"grenade": "grenades", "mine": "explosives", "charge": "explosives", "repair": "repair"}


def recurring(content: Content) -> set[str]:
    common = {*ROLES, *content[Faction], *(id for id, fixture in content[Fixture].items() if fixture.common)}
    talks = (talk for talk in content[Talk].values() if not common.isdisjoint(talk.who))
    return {
        *_IN_THE_RULES,
        *(weapon.stat for weapon in content[Weapon].values()),
        *(ploy.stat for ploy in content[Ploy].values()),
        *(recipe.stat for recipe in content[Recipe].values()),
        *(_OF_SUPPLIES[supply.use] for supply in content[Supply].values() if supply.use in _OF_SUPPLIES),
        *(choice.check.stat for talk in talks for _, _, choice in talk.every_choice() if choice.check),
    }


def review(content: Content) -> Iterator[Finding]:
    used = recurring(content)
    for stat in MAIN_OF:
        if stat not in used and (skill := content[Skill].get(stat)):
            advice = "Give it a weapon, a ploy or a recipe, or a check in a talk for anyone or for a common fixture."
            yield skill, Flaw((), f"nothing uses this specialisation more than once. {advice}")
