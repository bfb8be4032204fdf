"""Altering gear, at a smith's and by the party's own hands."""

from math import fsum

import pytest

from tests.ledger import Ledger
from tests.story import begin_run, do, give, hang_up, load_dice, sheet, speak
from wildlands.campaign.economy import smithing, trade
from wildlands.campaign.orders import Buy, Rework, Sell
from wildlands.content.kinds.gear import Build, Supply, Trait, Weapon, find_gear
from wildlands.content.kinds.gear.smiths import Smith
from wildlands.core.dice import Dice
from wildlands.game.view.field import View
from wildlands.sim import kit as kits
from wildlands.sim.components import Kit
from wildlands.sim.ruleset import Refused


def pack(game):
    return game.world.get(game.journey.hero, Kit)


def hand(game, id, **parts):
    item = kits.built(game.world.content, Build("weapon", id, **parts))
    kits.add(pack(game), item)
    return item


def slot_of(game, item):
    return next(slot for slot, held in enumerate(pack(game).items) if held is item)


def order(game, item, work, id, donor=None):
    return Rework(game.journey.hero, slot_of(game, item), work, id, donor and slot_of(game, donor))


def at_the_smith(tin=2000):
    game = begin_run()
    give(game, tin=tin)
    speak(game, "bleen_gun_dealer", "the rack")
    return game


def test_a_smith_sells_an_attachment_and_fits_it_for_a_fee(monkeypatch):
    game = at_the_smith()
    pistol = hand(game, "road_pistol")
    Ledger(monkeypatch)
    do(game, Buy("long_magazine"))
    before = game.journey.carried("tin")
    [job] = [
        job for job in smithing.jobs(game.journey, game.journey.hero, slot_of(game, pistol)) if job.order.work == "fit"
    ]
    do(game, order(game, pistol, "fit", "long_magazine"))
    assert before - game.journey.carried("tin") == job.cost["tin"] > 0
    assert (kits.weapon(game.world.content, pistol).magazine, game.journey.carried("long_magazine")) == (18, 0)


def test_an_attachment_that_is_swapped_out_goes_into_the_pack():
    game = at_the_smith()
    pistol = hand(game, "road_pistol", fittings=("long_magazine",))
    give(game, taped_pair=1)
    rounds = game.journey.carried(pistol.rounds[0])
    do(game, order(game, pistol, "fit", "taped_pair"))
    assert (pistol.fittings, game.journey.carried("long_magazine")) == (["taped_pair"], 1)
    assert (len(pistol.rounds), game.journey.carried(pistol.rounds[0])) == (12, rounds + 6)


def test_moving_a_trait_destroys_the_donor_and_keeps_its_rounds_and_attachments(monkeypatch):
    game = at_the_smith()
    donor = hand(game, "road_pistol", traits=("wakeful", "rusted"), fittings=("suppressor",))
    slab = hand(game, "slab")
    rounds = game.journey.carried("9mm_jhp")
    Ledger(monkeypatch)
    with pytest.raises(Refused, match="cannot be done"):
        do(game, order(game, slab, "move", "rusted", donor))
    do(game, order(game, slab, "move", "wakeful", donor))
    assert slab.traits == ("wakeful",)
    assert not any(item is donor for item in pack(game).items)
    assert (game.journey.carried("9mm_jhp"), game.journey.carried("suppressor")) == (rounds + 12, 1)


def test_a_gun_rechambered_for_a_stronger_round_holds_fewer_and_can_be_changed_back():
    game = at_the_smith()
    pistol = hand(game, "road_pistol")
    do(game, order(game, pistol, "rechamber", ".45"))
    gun = kits.weapon(game.world.content, pistol)
    assert (gun.caliber, gun.magazine, gun.accuracy, gun.wear, pistol.rounds) == (".45", 6, -1, 3.5, [])
    with pytest.raises(Refused, match="cannot be done"):
        do(game, order(game, pistol, "rechamber", "7.62mm"))
    do(game, order(game, pistol, "rechamber", "9mm"))
    assert pistol.build == Build("weapon", "road_pistol")


def test_each_trait_that_is_made_to_order_costs_more_than_the_last():
    game = at_the_smith()
    pistol = hand(game, "road_pistol")
    markups = []
    for id in ("flared_well", "points_itself", "holster_worn"):
        before = game.journey.carried("tin")
        do(game, order(game, pistol, "make", id))
        markups.append((before - game.journey.carried("tin")) / game.world.content[Trait][id].price)
    assert markups == sorted(set(markups))
    assert kits.stats(game.world.content, pistol).rarity == "rare"


@pytest.mark.parametrize(("face", "traits", "scrap"), [(9, (), 6), (1, ("rusted",), 8)])
def test_the_party_mends_a_flaw_with_scrap_and_a_failure_costs_only_half_of_that(monkeypatch, face, traits, scrap):
    game = begin_run()
    sheet(game).levels["repair"] = 5
    pistol = hand(game, "road_pistol", traits=("rusted",))
    give(game, scrap=10 - game.journey.carried("scrap"))
    load_dice(monkeypatch, game, face)
    do(game, order(game, pistol, "mend", "rusted"))
    assert (pistol.traits, game.journey.carried("scrap")) == (traits, scrap)


def test_only_a_smith_makes_traits_and_nobody_alters_what_is_unique():
    game = begin_run('[weapon.heirloom]\nextends = "road_pistol"\nunique = true')
    give(game, tin=2000, scrap=50, suppressor=1)
    pistol, heirloom = hand(game, "road_pistol"), hand(game, "heirloom")
    with pytest.raises(Refused, match="cannot be done"):
        do(game, order(game, pistol, "make", "flared_well"))
    speak(game, "bleen_gun_dealer", "the rack")
    jobs = smithing.jobs(game.journey, game.journey.hero, slot_of(game, heirloom))
    assert [job.order.work for job in jobs] == ["fit"]
    hang_up(game)


def what_it_all_fetches(game):
    run = game.journey
    loose = [*pack(game).items]
    loose += [kits.make(run.content, find_gear(run.content, id))[0] for item in loose for id in item.fittings]
    saleable = (item for item in loose if item.kind != "ammo" and item.id != "tin")
    worth = fsum(kits.stats(run.content, item).worth * item.count for item in saleable)
    return round(run.carried("tin") + worth * trade.terms(run).selling, 6)


def test_no_purchase_job_or_sale_makes_money_even_on_the_best_terms():
    game = at_the_smith(tin=10_000)
    run, dice = game.journey, Dice(1, "dealings")
    sheet(game).levels["negotiation"] = 10
    run.campaign.story.standing["bleen"] = 10
    hand(game, "ridge_rifle", traits=("bent_barrel", "rusted"))
    hand(game, "pipe_pistol", traits=("eager", "hair_trigger"))
    done = set()
    for _ in range(150):
        arms = [slot for slot, item in enumerate(pack(game).items) if item.kind == "weapon"]
        jobs = [job.order for slot in arms for job in smithing.jobs(run, run.hero, slot)]
        wares = [Buy(id) for id in trade.stock(run) if id in run.content[Weapon] or id in run.content[Supply]]
        command = dice.pick(dice.pick([jobs or wares, jobs or wares, wares]))
        if len(arms) > 5:
            command = Sell(dice.pick(arms))
        if View(game).quote(command).refusal is None:
            before = what_it_all_fetches(game)
            do(game, command)
            assert what_it_all_fetches(game) <= before, command
            done.add(getattr(command, "work", type(command).__name__))
    assert done == {"Buy", "Sell", "fit", "unfit", "mend", "move", "make", "rechamber"}


def test_every_smith_is_in_a_shop_that_a_talk_opens(content):
    said = str([talk.model_dump() for talk in content.tables["talk"].values()])
    assert len(content[Smith]) >= 6
    assert all(f"'shop': '{smith.shop}'" in said for smith in content[Smith].values())
