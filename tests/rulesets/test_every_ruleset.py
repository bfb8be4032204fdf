"""What must hold under all of them: the odds shown are the odds rolled, and any fight can be converted and fought."""

from collections import Counter

import pytest

from tests.support import AUTO, RIFLE, allowed, begin, of_type, stage, within_sampling_error
from wildlands.arena import convert_scenario
from wildlands.arena.fight import fight
from wildlands.arena.stage import Stage
from wildlands.content.kinds.conversion import Squad
from wildlands.content.loading.documents import Document
from wildlands.game.saves.folder import SaveFolder
from wildlands.rulesets import installed
from wildlands.sim import acts
from wildlands.sim.commands import Feat, Shoot, Special, Strike
from wildlands.sim.events import Attacked, Hurt, Urged
from wildlands.sim.systems import attacks, rounds
from wildlands.ui.app import App
from wildlands.ui.keys import MOVES
from wildlands.ui.presenters.presenter import MemoryPresenter
from wildlands.ui.screens.play import PlayScreen

CLASSIC = RIFLE | {"stats": {"rifles": 6}}
HOT = {"template": "agent"}
MARINE = {"template": "marine"}
SOLDIER = {"template": "infantry"}

# The ruleset, the map, the attacker, the target, and the attack.
ATTACKS = {
    "classic, a bonus": ("sten-classic", "A...............B", CLASSIC, {"armor": "plate"}, Shoot(2, aim=1)),
    "classic, a penalty and mastery": (
        "sten-classic",
        "A..........=B",
        CLASSIC | {"mastery": {"small_arms": 1}},
        {"stance": "prone"},
        Shoot(2),
    ),
    "classic, a burst": (
        "sten-classic",
        "A......B",
        AUTO | {"stats": {"rifles": 3}},
        {"armor": "plate"},
        Shoot(2, mode="burst"),
    ),
    "fringe": ("fringe", "A....B", {"template": "trooper"}, {"template": "trooper", "health": 2}, Shoot(2)),
    "hotcold": ("hotcold", "A....B", HOT, HOT, Shoot(2)),
    "hotcold, into cover": ("hotcold", "A.........=B", HOT, {"template": "thug"}, Shoot(2)),
    "hotcold, stymied": (
        "hotcold",
        "A..................B",
        {"template": "relic_thief"},
        {"template": "thug"},
        Feat(2, "area fire"),
    ),
    "hotcold, a taunt": ("hotcold", "A....B", HOT, {"template": "thug"}, Feat(2, "taunt")),
    "delta": ("delta", "A....B", MARINE, {"armor": "light", "health": 9}, Shoot(2)),
    "delta, far and in cover": ("delta", "A...............=B", {"template": "seer"}, {"shield": "fast"}, Shoot(2)),
    "delta, two blades": ("delta", "AB", {"weapon": "plasma_blade", "dual": True}, {"health": 6}, Strike(2)),
    "delta, a beam": ("delta", "A........B", {"template": "lancer"}, {"template": "lancer"}, Shoot(2)),
    "delta, a hijack": ("delta", "A....B.C", {"template": "slicer"}, {"template": "walker"}, Feat(2, "hijack")),
    "twod6": ("twod6", "A..........B", SOLDIER, SOLDIER, Shoot(2)),
    "twod6, a burst on Edge": (
        "twod6",
        "A....B",
        {"template": "militia"},
        {"template": "pilot", "wil": 2},
        Shoot(2, mode="burst"),
    ),
    "twod6, full auto": ("twod6", "A....B", {"template": "sergeant"}, SOLDIER, Shoot(2, mode="auto")),
    "twod6, fists": ("twod6", "AB", {"strength": 9}, {"bod": 2, "wil": 3}, Strike(2)),
    "twod6, suppression": ("twod6", "A....B", {"template": "gunner"}, SOLDIER, Feat(2, "suppress")),
}


@pytest.mark.parametrize("trials", [500, pytest.param(20_000, marks=pytest.mark.soak)])
@pytest.mark.parametrize("name", ATTACKS)
def test_the_resolver_matches_the_exact_odds(name, trials):
    rules, drawing, attacker, target, command = ATTACKS[name]
    staged = stage(drawing, {"rules": rules}, A=attacker, B=target)
    seen = attacks.plan(begin(staged), 1, command).preview()
    damage = Counter()
    hits = 0
    felled = 0
    for seed in range(trials):
        world = begin(staged, seed)
        events = acts.perform(world, command)
        landed = any(attack.result == "hit" for attack in of_type(events, Attacked))
        worked = any(feat.passed for feat in of_type(events, Urged))
        if landed or worked:
            hits += 1
        damage[sum(event.damage for event in of_type(events, Hurt))] += 1
        if not world.is_up(2):
            felled += 1
    assert seen.hit > 0.05
    assert sum(seen.damage.values()) == pytest.approx(1)
    assert damage.keys() <= seen.damage.keys()
    assert within_sampling_error(hits, trials, seen.hit)
    assert within_sampling_error(felled, trials, seen.put_down)
    for amount in seen.damage:
        chance = sum(share for other, share in seen.damage.items() if other <= amount)
        count = sum(times for other, times in damage.items() if other <= amount)
        assert chance > 1 - 5 / trials or within_sampling_error(count, trials, chance), amount


def shipped(content, rules):
    return [id for id, path in content.scenarios.items() if Document.read(path).table.get("rules", "sten") == rules]


@pytest.mark.parametrize("rules", sorted(installed().keys() - {"sten"}))
def test_each_has_two_scenarios_that_the_ai_can_finish(content, rules):
    assert len(shipped(content, rules)) >= 2
    for id in shipped(content, rules):
        staged = Stage.open(id)
        assert any(fight(staged, seed, tell=True).winner for seed in range(2)), id


@pytest.mark.parametrize("rules", installed())
def test_any_squad_can_fight_under_any_rules(content, rules):
    field = Stage.open("ford")
    squads = list(content[Squad].values())
    for pair in zip(squads, squads[1:] + squads[:1], strict=True):
        staged = convert_scenario.skirmish(field, rules, pair)
        assert len(staged.cast) == sum(len(squad.members) for squad in pair)
        assert {type(role) for role in staged.cast.values()} == {installed()[rules].role}
    assert fight(staged, 0).attacks > 0


@pytest.mark.soak
@pytest.mark.parametrize("rules", installed())
def test_every_scenario_can_be_converted_and_used_for_a_skirmish(content, rules):
    squads = list(content[Squad].values())
    for number, id in enumerate(content.scenarios):
        field = Stage.open(id)
        pair = [squads[(number + n) % len(squads)] for n in (0, number // len(squads))]
        for staged in (convert_scenario.to_ruleset(field, rules), convert_scenario.skirmish(field, rules, pair)):
            result = fight(staged, number, tell=True)
            assert 1 <= result.rounds <= staged.staging.scenario.rounds
            assert result.log


@pytest.mark.parametrize("rules", installed())
def test_a_conversion_keeps_a_profile_as_near_as_its_table_allows(rules):
    original = stage("A....B", A={"template": "raider_viceron"}, B={"template": "bandit_cutter"})
    there = convert_scenario.to_ruleset(original, rules)
    strong, weak = (installed()[rules].profile(there.content, role) for role in there.cast.values())
    for now, role in zip((strong, weak), original.cast.values(), strict=True):
        before = installed()["sten"].profile(original.content, role)
        assert (now.arm, now.plating) == (before.arm, before.plating)
        assert abs(now.skill - before.skill) <= 1
    assert strong.skill > weak.skill
    assert [role.name for role in there.cast.values()] == [role.name for role in original.cast.values()]


def test_compare_gives_every_ruleset_the_figures_that_sim_does(cli):
    status, found, _ = cli("compare", "fringe_patrol", "--runs=2", "--json")
    assert status == 0
    assert found["rulesets"].keys() == installed().keys()
    assert found["actors"]["S"]["arm"] == "sniper"
    alone = cli("sim", "fringe_patrol", "--rules=twod6", "--runs=2", "--jobs=2", "--json")[1]
    assert alone == found["rulesets"]["twod6"] | {"expect": []}
    assert alone["mean_fallen"] >= 2
    assert "hits to fell" in cli("compare", "ford", "--runs=1")[1]


def test_a_conversion_that_makes_a_bad_character_is_found_by_check(cli, tmp_path):
    (tmp_path / "mod.toml").write_text('[conversion.delta]\narms.rifle = { weapon = "arc_gun" }')
    [error] = cli("check", tmp_path, "--json")[1]["errors"]
    assert "power armour" in error["message"]
    assert error["file"].endswith("mod.toml")
    assert "power armour" in cli("sim", "ford", "--rules=delta", "--data", tmp_path)[2]


@pytest.mark.parametrize("rules", installed())
def test_what_a_ruleset_does_not_have_is_refused(rules):
    world = begin(convert_scenario.to_ruleset(stage("A....B", A=RIFLE), rules))
    commands = Feat(2, "juggle"), Special("juggle"), Shoot(2, "head", 9), Strike(2), Strike(2, move="kick")
    assert rounds.current(world) == 1
    assert not any(allowed(world, 1, command) for command in commands)


@pytest.mark.parametrize("rules", installed())
def test_no_special_has_a_key_that_means_something_else(content, rules, tmp_path):
    for id in shipped(content, rules)[:2]:
        screen = PlayScreen(App(content, SaveFolder(tmp_path), MemoryPresenter()), Stage.open(id).game(0))
        keys = [*MOVES, *(key for binding in screen.bindings() for key in binding.keys)]
        assert len(keys) == len(set(keys))
