"""`files/delta_turns.csv` is from "Designing a TTRPG Combat System, Part Two" (CC BY 4.0)."""

import csv
from statistics import mean

import pytest

from tests.support import FILES, Loaded, ai_turn, allowed, begin, fight, of_type, stage, turn_of
from wildlands.content.problems import DataError
from wildlands.core.dice import Dice
from wildlands.rulesets.delta import dice, solver, tables
from wildlands.rulesets.delta.definitions import DeltaArmor, DeltaWeapon, Shield
from wildlands.rulesets.delta.dice import Bolt, Die, Screen, Volley
from wildlands.rulesets.delta.sheet import DeltaSheet
from wildlands.sim import acts
from wildlands.sim.commands import Feat, Shoot, Special, Step, Strike
from wildlands.sim.components import Actor
from wildlands.sim.events import Attacked, Hurt, Moved, Urged
from wildlands.sim.systems import attacks

RULES = {"rules": "delta"}
with (FILES / "delta_turns.csv").open() as file:
    ROWS = list(csv.DictReader(file))


def do(world, command, *faces):
    world.streams["combat"] = Loaded(*faces)
    return acts.perform(world, command)


@pytest.mark.parametrize("row", ROWS, ids=lambda row: "-".join(row.values()))
def test_each_figure_of_the_essay(content, row):
    _, armors, shields = tables.axes(content)
    if row["armor"] != "mean":
        armors = [content[DeltaArmor][row["armor"]]]
        shields = [content[Shield][row["shield"]]]
    terms = tables.Terms(health=14, volleys=2, dual=row["dual"] == "1")
    cells = tables.table([content[DeltaWeapon][row["weapon"]]], armors, shields, [int(row["bonus"])], terms)
    assert mean(cell.turns for cell in cells) == pytest.approx(float(row["turns"]), abs=0.005 + 1e-9)


def test_the_gap_gives_the_bonus():
    gaps = (0, 1, 2, 3, 4, 6, 7, 10, 11, 15, 16, 21, 22, 99)
    assert [dice.bonus(gap) for gap in gaps] == [0, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7]
    assert all(dice.bonus(-gap) == -dice.bonus(gap) for gap in gaps)


def test_the_worked_example():
    world = fight("A....B", RULES, A={"skill": 12, "weapon": "blaster_rifle"}, B={"evasion": 9, "armor": "medium"})
    events = do(world, Shoot(2), 10, 7)
    assert dict(of_type(events, Attacked)[0].reckoning)["hits"] == 5
    assert of_type(events, Hurt)[0].damage == 10


def test_a_pairing_that_never_ends_says_so(cli):
    words = "odds", "delta", "--weapon=pulse_rifle", "--armor=heavy", "--shield=fast"
    assert cli(*words, "--json")[1]["turns"] is None
    assert "never" in cli(*words)[1]
    assert cli(*words, "--volleys=2", "--json")[1]["turns"] > 1


def test_the_whole_table(cli):
    assert len(cli("odds", "delta", "--json")[1]["table"]) == 7 * 9 * 8
    assert "never" in cli("odds", "delta")[1]
    assert "plasma_blade" in cli("odds", "delta", "--dual", "--bonus=2")[1]


def test_the_solver_matches_a_played_out_duel_and_knows_a_fight_that_only_may_end():
    volley = Volley(Die(12), 0, Die(8), shots=5)
    bolt = Bolt(5)
    screen = Screen(protection=2, size=8, recharge=2)
    stream = Dice(1)

    def duel():
        health = 14
        charge = screen.size
        turns = 0
        while health > 0:
            hits = volley.hits(stream.d(12), stream.d(8))
            lost, charge = dice.strike(hits, bolt, screen.protection, charge)
            health -= lost
            charge = screen.recharged(charge)
            turns += 1
        return turns

    assert mean(duel() for _ in range(5000)) == pytest.approx(solver.from_full(volley, bolt, screen, 14), rel=0.04)
    # From a low charge it may get through, or the shield may recover for good.
    table = solver.turns(Volley(Die(12), 0, Die(6), 3), Bolt(7), Screen(3, 6, 3), 14)
    assert table[14, 2] == float("inf")
    assert table[14, 0] < float("inf")


@pytest.mark.parametrize(
    ("nature", "left"), [("plain", (1, 2)), ("plasma", (5, 2)), ("beam", (4, 0)), ("ion", (0, 0)), ("unarmed", (8, 4))]
)
def test_what_two_hits_of_6_do_to_protection_2_and_a_shield_of_4(nature, left):
    assert dice.strike(2, Bolt(6, nature), 2, 4) == left


def test_a_shield_recharges_unless_it_is_jammed_or_down_and_a_reboot_takes_the_move():
    world = fight("A....B", RULES, A={"weapon": "ion_pistol"}, B={"shield": "regular"})
    victim = world.get(2, DeltaSheet)
    do(world, Shoot(2), 2, 1)
    turn_of(world, 2)
    assert victim.charge == 5
    turn_of(world, 1)
    turn_of(world, 2)
    assert victim.charge == 7
    victim.charge = 0
    turn_of(world, 2)
    assert victim.charge == 0
    do(world, Special("reboot"))
    assert victim.charge == 3
    assert not allowed(world, 2, Step((-1, 0)))


def test_a_heavy_weapon_rolls_a_d10_against_three_and_spoils_its_users_evasion():
    world = fight("A....BC\n.....DE", RULES, A={"template": "juggernaut"}, B={"weapon": "photon_rifle", "health": 99})
    [command] = world.rules.attacks(world, 1, 2)
    assert len(of_type(acts.perform(world, command), Attacked)) == 3
    assert ("you roll", "d10") in [note[:2] for note in attacks.plan(world, 1, command).preview().notes]
    assert ("less their", "worst of 2d4") in [note[:2] for note in attacks.plan(world, 2, Shoot(1)).preview().notes]


def test_a_secondary_is_free_to_draw_and_the_main_weapon_is_not():
    world = fight("A....B........C", RULES, A={"template": "lancer"}, B={"health": 99})
    assert not allowed(world, 1, Shoot(2))
    assert attacks.plan(world, 1, Feat(2, "pulse pistol")).price == (0, 1)
    acts.perform(world, Feat(2, "pulse pistol"))
    turn_of(world, 1)
    assert attacks.plan(world, 1, Shoot(3)).price == (6, 1)


def test_a_mark_helps_friends_a_deflector_stops_shots_and_a_fist_ignores_both_it_and_the_shield():
    world = fight(
        "A....BC", RULES, A={"template": "seer"}, B={"template": "corsair"}, C={"side": "blue", "weapon": "railgun"}
    )

    def mean_damage(command):
        return attacks.plan(world, 3, command).preview().mean_damage

    plain_shot = mean_damage(Shoot(2))
    assert plain_shot > 0
    assert mean_damage(Strike(2)) > 0

    do(world, Feat(2, "mark"), 12, 1)
    marked_shot = mean_damage(Shoot(2))
    marked_punch = mean_damage(Strike(2))
    assert marked_shot > plain_shot

    turn_of(world, 2)
    do(world, Special("deflect"))
    assert mean_damage(Shoot(2)) < marked_shot
    assert mean_damage(Strike(2)) == marked_punch


def test_drones_keep_to_their_last_order_and_are_never_the_players():
    staged = stage("AB" + "." * 30 + "C", RULES, B={"template": "walker", "side": "blue"}, C={"ai": "dummy"})
    world = begin(staged, played=True)
    assert not world.get(2, Actor).controlled
    acts.perform(world, Special("hold"))
    assert not of_type(ai_turn(world, 2) + ai_turn(world, 2), Moved)
    turn_of(world, 1)
    acts.perform(world, Special("attack"))
    assert len(of_type(ai_turn(world, 2), Moved)) >= 5


def test_the_ai_hijacks():
    world = fight("A.....B", RULES, A={"template": "slicer"}, B={"template": "turret"})
    assert [event.stat for event in of_type(ai_turn(world), Urged)] == ["hijack"]


@pytest.mark.parametrize(
    ("role", "words"),
    [
        ({"weapon": "arc_gun"}, "needs power armour"),
        ({"weapon": "railgun", "dual": True}, "one-handed"),
        ({"armor": "power", "deflector": True}, "no room"),
        ({"template": "flyer"}, "cannot be a drone"),
    ],
)
def test_gear_that_does_not_go_together_is_refused(role, words):
    with pytest.raises(DataError, match=words):
        stage("A.B", RULES, A=role)
