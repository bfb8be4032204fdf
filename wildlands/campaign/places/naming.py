"""People's names, by faction."""

from wildlands.content.catalog import Content
from wildlands.content.kinds.sides import Faction, Names
from wildlands.core.dice import Dice


def draw(content: Content, faction: str, dice: Dice) -> str:
    """A family name by the faction's weights, then a given name from a table that favours the same group."""
    groups, weights = content[Names], content[Faction][faction].names if faction in content[Faction] else {}
    home = groups[dice.weighted(weights or dict.fromkeys(groups, 1.0))]
    table = dict.fromkeys(groups, 1.0) | {home.id: home.own_weight} | home.mixes
    given, family = dice.pick(groups[dice.weighted(table)].given), dice.pick(home.family)
    return f"{family} {given}" if home.family_first else f"{given} {family}"
