"""The shipped mod of effects does what the manual says, and the AI uses all of it."""

import re
from pathlib import Path

import pytest
import toml_rs

from tests.support import ai_turn, begin, of_type, stage
from wildlands import ai
from wildlands.arena.stage import Stage
from wildlands.game.referee import verdict
from wildlands.sim import acts, events

ROOT = Path(__file__).parents[3]
MOD = ROOT / "mods" / "effects"


@pytest.fixture(scope="module")
def happened():
    """All the events of some fights of the mod's scenario, with the AI on both sides."""
    staged = Stage.open("marsh_trial", (MOD,))
    seen = []
    for seed in range(12):
        world = staged.world(seed)
        while verdict(world, 30) is None:
            seen += acts.perform(world, *ai.next_act(world))
    return seen


def test_the_mod_has_no_error_or_warning(cli):
    assert cli("check", "effects", "--json")[:2] == (0, {"errors": [], "warnings": []})


def test_the_manual_shows_the_mod_as_it_is():
    page = (ROOT / "docs" / "designing" / "effects.md").read_text(encoding="utf-8")
    shown = toml_rs.loads("\n".join(re.findall(r"```toml\n(.*?)```", page, re.S)))
    assert shown == toml_rs.loads((MOD / "marsh.toml").read_text(encoding="utf-8"))


def test_the_blade_poisons(happened):
    blade_hits = [
        following
        for attack, *after in zip(happened, *(happened[gap:] for gap in range(1, 6)), strict=False)
        if isinstance(attack, events.Attacked) and ("weapon", "rot_knife") in attack.struck_with
        for following in after
    ]
    assert "marsh_rot" in {event.status for event in of_type(blade_hits, events.StatusBegan)}
    assert "Marsh rot" in {event.cause for event in of_type(happened, events.Afflicted)}


def test_the_ai_takes_the_stimulant(happened):
    assert events.StatusBegan(1, "quickened") in happened


def test_the_beast_regenerates_and_leaps(happened):
    assert "mire lizard" in {event.cause for event in of_type(happened, events.Healed)}
    assert {"lizard_leap", "bile_spray"} <= {event.ability for event in of_type(happened, events.UsedAbility)}


def test_the_bloater_bursts(happened):
    assert "bloater" in {event.cause for event in of_type(happened, events.Afflicted)}


def with_gas(drawing, **people):
    mod = toml_rs.loads((MOD / "marsh.toml").read_text(encoding="utf-8"))
    return begin(stage(drawing, mod | {"legend": {"v": "foul_vent"}}, **people))


def test_the_ai_walks_round_the_gas():
    world = with_gas("........\nA.vvv..B\n..vvv...")
    turn = ai_turn(world)
    assert world.where(1)[0] > 4
    assert of_type(turn, events.Afflicted) == []


def test_the_ai_shoves_an_enemy_into_the_gas():
    world = with_gas("####\nABv#\n####", A={"stats": {"strength": 8}}, B={"armor": ["plate", "helm"]})
    assert events.Afflicted(2, "foul vent") in ai_turn(world)


def test_a_tile_does_not_take_the_symbol_of_the_one_that_it_extends():
    assert with_gas("A.vB").terrain.tile((1, 0)).id == "ground"


def test_sim_counts_abilities_and_each_sides_attacks(cli):
    _, figures, _ = cli("sim", "marsh_trial", "--data", "effects", "--runs", "6", "--json")
    assert figures["abilities"]["lizard_leap"] > 0
    assert list(figures["attacks_by_side"]) == ["blue", "red"]
    assert sum(figures["attacks_by_side"].values()) == figures["attacks"]


@pytest.mark.parametrize("kind", ["status", "ability"])
def test_what_show_prints_loads_again(cli, tmp_path, kind):
    (tmp_path / "again.toml").write_text(cli("show", kind, "--data", "effects")[1], encoding="utf-8")
    assert cli("show", kind, "--json", "--data", "effects", "--data", tmp_path) == cli(
        "show", kind, "--json", "--data", "effects"
    )


SHORT_EXAMPLES = """
[status.venom]
name = "Venom"
rounds = 3
on_turn = [{ harm = 2 }]

[weapon.blowpipe]
extends = "slab"
on_hit = [{ status = "venom" }]

[template.brood_mother]
extends = "bandit"
on_death = [{ spawn = "bandit" }]
"""


def test_a_poisoned_gun_and_a_brood_need_only_a_few_lines():
    staged = stage(
        "A..B",
        toml_rs.loads(SHORT_EXAMPLES),
        A={"weapon": "blowpipe", "stats": {"sidearms": 10}, "hp": {"torso": 500, "head": 500}},
        B={"template": "brood_mother", "ai": "guard"},
    )
    seen = []
    for seed in range(6):
        world = begin(staged, seed)
        while verdict(world, 30) is None:
            seen += acts.perform(world, *ai.next_act(world))
    assert events.StatusBegan(2, "venom") in seen
    assert of_type(seen, events.Appeared)
