"""Troops who are hired together."""

from wildlands.worldgen.generate import Place, generate


def test_a_spotter_is_hired_with_a_mortarman(content):
    floors = [generate(content, Place("stockade", seed, level=13, garrison="raiders")) for seed in range(6)]
    rosters = [[guard.template for guard in floor.guards] for floor in floors]
    assert any("raider_spotter" in roster for roster in rosters)
    for roster in rosters:
        assert roster.count("raider_spotter") == roster.count("raider_mortarman")
