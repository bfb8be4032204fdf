"""What is junk, selling it, and sharing weight."""

import pytest

from tests.ledger import Ledger
from tests.story import YARD, begin_run, do, give, person, speak, who
from wildlands.campaign.orders import Direct, SellJunk
from wildlands.campaign.party import appraisal, companions, loads
from wildlands.combat.character import fatigue
from wildlands.content.kinds.gear import Weapon
from wildlands.game.view.field import View
from wildlands.sim import kit as kits
from wildlands.sim.commands import EndTurn, Instruct
from wildlands.sim.components import Item, Kit
from wildlands.sim.ruleset import Refused

SHOPS = """
[shop.anything]
name = "Anything"
buys = ["weapon", "armor", "ammo", "supply"]
[shop.rounds]
name = "Rounds"
buys = ["ammo"]
[talk.ali]
who = "ali"
choices = [{ say = "Anything.", shop = "anything" }, { say = "Rounds.", shop = "rounds" }]
[talk.ann]
who = "ann"
choices = [{ say = "Your pipe.", take = { mongrel = 1 } }]
[template.gunner]
name = "Gunner"
side = "saberions"
weapon = "slab"
"""
MOD = YARD + person("ali", (2, 2)) + person("ann", (3, 2)) + person("bob", (3, 3), 'weapon = "slab"') + SHOPS


def pack(game, holder=None):
    return game.world.get(holder or game.journey.hero, Kit).items


@pytest.fixture
def game():
    """A sniper with a Ridge rifle in hand, and nothing else."""
    game = begin_run(MOD, "yard", "sniper")
    pack(game)[:] = [Item("weapon", "ridge_rifle", equipped=True)]
    return game


def sold_by(game, shop="Anything"):
    before = [item.id for item in pack(game)]
    speak(game, "ali", shop)
    do(game, SellJunk())
    after = [item.id for item in pack(game)]
    for id in after:
        if id in before:
            before.remove(id)
    return sorted(before)


def test_one_order_sells_what_is_outclassed_and_the_rounds_that_nobody_can_fire(game, monkeypatch):
    give(game, bamboo_carbine=2, **{"556_fmj": 9, "12ga_buckshot": 20})
    Ledger(monkeypatch).begin(game)
    assert sold_by(game) == ["12ga_buckshot", "bamboo_carbine", "bamboo_carbine"]
    assert [item.id for item in pack(game)] == ["ridge_rifle", "556_fmj", "tin"]
    with pytest.raises(Refused, match="no junk"):
        game.submit(SellJunk())


def test_it_keeps_what_a_story_asks_for_and_what_is_better_or_fitted_or_the_only_sidearm(game):
    give(game, bamboo_carbine=1, mongrel=1, exodus_rifle=1, road_pistol=1, door_cord=1, letter=1, gas_mask=1, scrap=3)
    pack(game).append(Item("weapon", "bamboo_carbine", fittings=["hunting_scope"]))
    assert sold_by(game) == ["bamboo_carbine"]
    assert any(item.fittings for item in pack(game))


def test_it_keeps_one_blade_though_nobody_is_trained_for_it(game):
    give(game, parang=2)
    assert sold_by(game) == ["parang"]


def test_it_keeps_the_rounds_of_a_companions_gun(game):
    companions.join(game.journey, who(game, "bob"))
    [load] = set(pack(game, who(game, "bob"))[0].rounds)
    give(game, **{load: 20, "12ga_buckshot": 20})
    assert sold_by(game) == ["12ga_buckshot"]


def test_it_keeps_the_rounds_of_a_junk_gun_that_this_shop_will_not_buy(game):
    give(game, bamboo_carbine=1, **{"12ga_buckshot": 20})
    give(game, **{pack(game)[1].rounds[0]: 20})
    assert sold_by(game, "Rounds") == ["12ga_buckshot"]


def test_no_unique_weapon_and_no_weapon_dearer_than_all_that_is_carried_is_junk_to_one_trained_for_it(game):
    content = game.world.content
    rifles = [each for each in content[Weapon].values() if each.stat == "rifles" and not each.natural]
    for rifle in rifles:
        [verdict] = appraisal.appraise(game.journey, kits.make(content, rifle))
        if rifle.unique or rifle.price > content[Weapon]["ridge_rifle"].price:
            assert verdict.grade != "junk", rifle.id


@pytest.fixture
def with_harun():
    game = begin_run(background="sniper")
    companions.join(game.journey, who(game, "harun"))
    return game


def test_of_like_vests_only_as_many_are_better_as_there_are_people_to_wear_them(with_harun):
    run = with_harun.journey
    for member in run.party:
        pack(with_harun, member)[:] = [item for item in pack(with_harun, member) if item.kind != "armor"]
    verdicts = appraisal.appraise(run, [Item("armor", "quilted_vest") for _ in range(4)])
    assert [(each.grade, each.user) for each in verdicts] == [
        *(("better", member) for member in run.party),
        *[("junk", None)] * 2,
    ]


def end_round_of(game):
    number = game.world.clock.round
    while game.world.clock.round == number:
        do(game, EndTurn())


def test_a_companion_carries_what_would_slow_the_hero_until_told_to_wait(with_harun):
    game, run = with_harun, with_harun.journey
    give(game, scrap=int(loads.room(run) / 0.2))
    assert fatigue.overload(game.world, run.hero)
    do(game, Direct(who(game, "harun"), commanded=True))
    assert [fatigue.overload(game.world, member) for member in run.party] == [0, 0]
    assert 0 <= View(game).haul.room < 0.21

    give(game, scrap=10)
    end_round_of(game)
    assert fatigue.overload(game.world, run.hero) == 1
    do(game, Instruct(who(game, "harun"), "hold"))
    end_round_of(game)
    assert fatigue.overload(game.world, run.hero) > 1
