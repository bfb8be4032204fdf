"""The `fringe` rules, against the examples of their source."""

import pytest

from tests.support import allowed, fight
from wildlands.rulesets.fringe import dice
from wildlands.sim import acts
from wildlands.sim.commands import Reload, Shoot, Special, Step, Strike
from wildlands.sim.systems import attacks, rounds

FRINGE = {"rules": "fringe"}
TROOPER = {"template": "trooper"}
EAST = (1, 0)


def test_the_worked_example():
    assert dice.damage([2, 7, 3, 2], 4, [6, 3, 5], 4) == 2


@pytest.mark.parametrize(("attack_dice", "save_dice", "mean"), [(4, 3, 0.623253), (7, 6, 0.802054)])
def test_mean_damage(cli, attack_dice, save_dice, mean):
    _, result, _ = cli(
        "odds", "fringe", "--dice", attack_dice, "--stat=4", "--save-dice", save_dice, "--save-stat=4", "--json"
    )
    assert result["mean_damage"] == pytest.approx(mean, abs=1e-6)


@pytest.mark.parametrize(("tiles", "mag", "sniper"), [(6, 5, 3), (7, 4, 4), (12, 4, 4), (13, 3, 5)])
def test_range_bands(tiles, mag, sniper):
    for weapon, expected in (("mag_rifle", mag), ("sniper_rifle", sniper)):
        world = fight("A" + "." * (tiles - 2) + "=B", FRINGE, A={"weapon": weapon}, B=TROOPER)
        plan = attacks.plan(world, 1, Shoot(2))
        assert (plan.preview().pool, plan.preview().need) == (expected, 4)
        assert world.rules.threat(world, 1, 2, "standing").worth[2, tiles] == pytest.approx(plan.worth())


@pytest.mark.parametrize(
    ("done", "refused"),
    [
        ([Step(EAST)], Special("aim")),
        ([Special("aim")], Step(EAST)),
        ([Shoot(2)], Shoot(2)),
        ([Shoot(2)], Special("take cover")),
        ([Step(EAST)] * 6, Step(EAST)),
        ([], Special("dodge")),
        ([], Reload()),
    ],
)
def test_a_turn_never_has_two_actions_of_a_kind(done, refused):
    world = fight("A..........B", FRINGE, A=TROOPER, B={"health": 99})
    for command in done:
        acts.perform(world, command)
    assert rounds.current(world) == 1
    assert not allowed(world, 1, refused)


def test_an_attack_ends_a_move_that_has_begun():
    world = fight("A..........B", FRINGE, A=TROOPER, B={"health": 99})
    acts.perform(world, Step(EAST))
    acts.perform(world, Shoot(2))
    assert rounds.current(world) == 2


def test_going_all_in_trades_defence_for_attack():
    world = fight("AB", FRINGE, A=TROOPER | {"weapon": "shock_baton"}, B=TROOPER)
    acts.perform(world, Special("all in"))
    assert attacks.plan(world, 1, Strike(2)).preview().pool == 6
    assert attacks.plan(world, 2, Shoot(1)).preview().need == 2
