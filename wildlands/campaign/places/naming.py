"""People's names, by faction."""

from wildlands.content.catalog import Content
from wildlands.content.kinds.sides import Faction, Names
from wildlands.core.dice import Dice


def draw(content: Content, faction: str, dice: Dice) -> str:
    """Draws a family's group by the faction's weights, then a given name from a table that favours that group."""
    groups = content[Names]
    evenly = dict.fromkeys(groups, 1.0)
    faction_weights = content[Faction][faction].names if faction in content[Faction] else {}
    family_group = groups[dice.weighted(faction_weights or evenly)]

    given_weights = evenly | {family_group.id: family_group.own_weight} | family_group.mixes
    given_group = groups[dice.weighted(given_weights)]
    given = dice.pick(given_group.given)
    family = dice.pick(family_group.family)
    return f"{family} {given}" if family_group.family_first else f"{given} {family}"
