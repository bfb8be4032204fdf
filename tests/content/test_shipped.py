"""The shipped guns, armour and enemies are many, described, and each their own thing."""

from itertools import combinations

import pytest

from wildlands.content.kinds.arts import School, Technique
from wildlands.content.kinds.gear import GUN_STATS, Armor, Weapon
from wildlands.content.kinds.people import Template
from wildlands.content.kinds.places import Land
from wildlands.content.kinds.sides import Band

WORDS = {"name", "role", "description", "glyph", "color", "says", "verb"}
LABELS = {"price", "weight"}  # Two things that differ only in these play the same.


def shipped(content, kind):
    if kind == "firearms":
        return [weapon for weapon in content[Weapon].values() if weapon.stat in GUN_STATS]
    if kind == "hand weapons":
        return [w for w in content[Weapon].values() if w.stat in ("blunt", "bladed", "piercing") and not w.natural]
    if kind == "armours":
        return [armor for armor in content[Armor].values() if not armor.natural]
    bands = {band for land in content[Land].values() for band in land.bands}
    return [content[Template][id] for id in sorted({id for band in bands for id in content[Band][band].members})]


def play_differently(one, other):
    differences = [key for key in one if one[key] != other[key]]
    rules = [key for key in differences if type(one[key]) not in (int, float) and type(other[key]) not in (int, float)]
    return len(differences) >= 2 or bool(set(rules) - {"range", "unique"})


@pytest.mark.parametrize(("kind", "least"), [("firearms", 40), ("hand weapons", 15), ("armours", 20), ("enemies", 40)])
def test_each_has_a_role_and_differs_from_every_other_by_a_rule_or_by_two_figures(content, kind, least):
    entries = shipped(content, kind)
    assert len(entries) >= least
    assert all(entry.role and entry.description for entry in entries)
    fields = {entry.id: entry.model_dump(exclude=WORDS | LABELS) for entry in entries}
    assert [(a, b) for a, b in combinations(fields, 2) if not play_differently(fields[a], fields[b])] == []


def test_five_schools_teach_at_least_five_techniques_each(content):
    taught = [technique.school for technique in content[Technique].values()]
    assert len(content[School]) == 5
    assert all(taught.count(school) >= 5 for school in content[School])
    assert all(technique.description for technique in content[Technique].values())
