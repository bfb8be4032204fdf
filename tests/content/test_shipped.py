"""The shipped guns, armour and enemies are many, described, and each their own thing."""

from itertools import combinations

import pytest

from wildlands.content.kinds.arts import School, Technique
from wildlands.content.kinds.gear import GUN_STATS, Armor, Weapon
from wildlands.content.kinds.people import Template
from wildlands.content.kinds.places import Land
from wildlands.content.kinds.sides import Band

WORDS = {"name", "role", "description", "glyph", "color", "says", "verb"}


def shipped(content, kind):
    if kind == "firearms":
        return [weapon for weapon in content[Weapon].values() if weapon.stat in GUN_STATS]
    if kind == "hand weapons":
        return [w for w in content[Weapon].values() if w.stat in ("blunt", "bladed", "piercing") and not w.natural]
    if kind == "armours":
        return [armor for armor in content[Armor].values() if not armor.natural]
    bands = {band for land in content[Land].values() for band in land.bands}
    return [content[Template][id] for id in sorted({id for band in bands for id in content[Band][band].members})]


@pytest.mark.parametrize(("kind", "least"), [("firearms", 40), ("hand weapons", 15), ("armours", 20), ("enemies", 40)])
def test_each_has_a_role_and_none_is_another_with_one_number_changed(content, kind, least):
    entries = shipped(content, kind)
    assert len(entries) >= least
    assert all(entry.role and entry.description for entry in entries)
    fields = {entry.id: entry.model_dump(exclude=WORDS) for entry in entries}
    for a, b in combinations(fields, 2):
        assert sum(fields[a][key] != fields[b][key] for key in fields[a]) >= 2, (a, b)


def test_five_schools_teach_at_least_five_techniques_each(content):
    taught = [technique.school for technique in content[Technique].values()]
    assert len(content[School]) == 5
    assert all(taught.count(school) >= 5 for school in content[School])
    assert all(technique.description for technique in content[Technique].values())
