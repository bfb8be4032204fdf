"""Breaking rounds down."""

from itertools import product

import pytest

from tests.story import begin_run, do, give
from tests.support import slot
from wildlands.campaign.economy import handloading
from wildlands.campaign.orders import BreakDown
from wildlands.content.kinds.gear import Ammo, Weapon
from wildlands.game.view.field import View
from wildlands.sim.components import Item, Kit
from wildlands.sim.ruleset import Refused


def carrying(goods):
    """A run whose hero has only a 9mm pistol, a few rounds for it, and these things."""
    game = begin_run()
    game.world.get(game.journey.hero, Kit).items = []
    give(game, **{"road_pistol": 1, "9mm_jhp": 5} | goods)
    return game


def test_one_order_turns_all_that_fits_nothing_into_rounds_for_the_gun_in_hand():
    game = carrying({"762_ap": 100, "45_fmj": 50, "12ga_slug": 9, "paddy_gun": 1, "cell_charge": 7})
    run = game.journey
    before = run.carried("9mm_jhp")
    rows = View(game).quote(BreakDown("9mm")).outlook().rows
    do(game, BreakDown("9mm"))
    made = run.carried("9mm_jhp") - before
    assert made == int((100 * 2.2 + 50 * 0.7) * 0.5 / 0.4)
    assert rows[0].value == str(made)
    assert [run.carried(id) for id in ("762_ap", "45_fmj", "12ga_slug", "cell_charge")] == [0, 0, 9, 7]


def test_no_load_broken_down_for_any_calibre_lists_at_more_than_half_of_what_it_did():
    run = begin_run().journey
    kit = run.world.get(run.hero, Kit)
    guns = {gun.caliber: gun.id for gun in run.content[Weapon].values() if gun.caliber}
    tried = 0
    for load, (caliber, gun), count in product(run.content[Ammo].values(), guns.items(), (1, 37)):
        kit.items = [Item("ammo", load.id, count), Item("weapon", gun)]
        try:
            planned = handloading.plan(run, BreakDown(caliber, 0))
        except Refused:
            continue
        tried += 1
        assert planned.made * planned.load.price <= load.price * count / 2 + 1e-9
    assert tried > 300


@pytest.mark.parametrize(
    ("caliber", "stack", "reason"),
    [
        ("9mm", None, "no rounds that fit none"),
        (".50", "9mm_jhp", "None of the party has a gun"),
        ("9mm", "9mm_jhp", "already"),
        ("9mm", "bandage", "no powder"),
        ("9mm", "45_jhp", "not enough"),
        ("cell", "9mm_jhp", "Nobody can make"),
    ],
)
def test_what_cannot_be_done_is_refused_with_its_reason(caliber, stack, reason):
    game = carrying({"45_jhp": 1, "slab": 1, "photon_pistol": 1, "bandage": 1})
    place = stack and slot(game.world, game.journey.hero, stack)
    assert reason in View(game).quote(BreakDown(caliber, place)).refusal
