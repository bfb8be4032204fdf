"""The offer of perks, the paths to the master perks, companions' choices, and the pace of the main skill."""

from itertools import pairwise

import pytest

from tests.story import begin_run, do, sheet
from wildlands.campaign.orders import Pick, Raise
from wildlands.campaign.party import companions, experience
from wildlands.combat.character import advancement, perks
from wildlands.combat.character.components import Sheet
from wildlands.content.kinds.growth import Perk
from wildlands.content.kinds.people import Companion, Playbook, Template
from wildlands.content.kinds.tuning import GrowthTuning
from wildlands.game.undo import Undo
from wildlands.game.view.field import View
from wildlands.lab.bot import growing
from wildlands.lab.bot.seat import Seat
from wildlands.sim import assembly
from wildlands.sim.ruleset import Refused


def reach_level(game, level):
    xp = experience.xp_for_level(game.journey.content.tuning(GrowthTuning), level)
    experience.earn(game.journey, xp - game.journey.campaign.party.xp, "")


def gunslinger(level, seed=1):
    game = begin_run(at="oasis", background="gunslinger", seed=seed)
    reach_level(game, level)
    return game


def offer(game):
    return View(game).story.growth().offer


def test_four_perks_are_drawn_by_seed_and_only_those_can_be_chosen(content):
    offers = [offer(gunslinger(2, seed)) for seed in (1, 1, 2, 3)]
    assert offers[0] == offers[1]
    assert len({frozenset(each) for each in offers}) == 3
    for each in offers:
        assert len(set(each)) == 4
        assert len([id for id in each if content[Perk][id].is_new_play]) >= 3
    game = gunslinger(2)
    left_out = next(perk for perk in perks.qualified(content, sheet(game)) if perk.id not in offer(game))
    with pytest.raises(Refused, match="not on offer"):
        game.submit(Pick(left_out.id))


@pytest.mark.parametrize("is_an_old_save", [False, True])
def test_spending_and_undoing_do_not_draw_the_offer_again(is_an_old_save):
    game = gunslinger(3)
    if is_an_old_save:
        sheet(game).offer = []
    drawn = offer(game)
    for stat in ("grappling", "grappling", "grappling", "grappling", "motivation", "motivation"):
        game.submit(Raise(stat))
    assert offer(game) == drawn
    game.submit(Pick(drawn[0]))
    game.submit(Undo())
    assert offer(game) == drawn


def test_a_choice_that_shows_the_next_offer_stands():
    game = gunslinger(4)
    game.submit(Pick(offer(game)[0]))
    with pytest.raises(Refused):
        game.submit(Undo())


def test_two_steps_lead_to_a_master_perk_and_there_is_only_one_to_a_character(content):
    game = gunslinger(7)
    own = sheet(game)
    own.levels["sidearms"] = 7
    own.picks, own.offer = 0, []
    own.perks += ["fan_the_hammer", "diving_shot", "bank_shot"]
    assert perks.lacking(content, own, content[Perk]["six_graves"]) == ["level 8", "1 more of its path"]
    own.perks.append("ricochet")
    reach_level(game, 8)
    assert set(offer(game)[:2]) == {"six_graves", "never_still"}
    do(game, Pick("six_graves"))
    reach_level(game, 10)
    assert "one master perk" in View(game).quote(Pick("never_still")).refusal


@pytest.mark.parametrize(("mastery", "level"), [(0, 13), (1, 12), (3, 10)])
def test_the_main_skill_tops_out_late_and_sooner_with_a_teacher(mastery, level):
    game = gunslinger(level - 1)
    sheet(game).mastery["small_arms"] = mastery
    advancement.spend_on(game.world, game.journey.hero, ("sidearms",))
    assert sheet(game).levels["sidearms"] == 9
    assert f"needs character level {level}" in View(game).quote(Raise("sidearms")).refusal
    reach_level(game, level)
    do(game, Raise("sidearms"))
    assert sheet(game).levels["sidearms"] == 10


def test_each_companion_has_a_perk_of_their_own_and_chooses_more(content):
    game = gunslinger(8)
    run = game.journey
    assert len({companion.perk for companion in content[Companion].values()}) == len(content[Companion])
    for companion in content[Companion].values():
        template = content[Template][companion.id]
        person = assembly.deploy(run.world, assembly.character(content, run.world.rules, template), (0, 0))
        companions.join(run, person)
        own = run.world.get(person, Sheet)
        assert companion.perk in own.perks
        assert (own.picks, len(own.perks)) == (0, len(template.perks) + 5)


def grown(playbook, seed):
    """The perks that the bot ends with, levelling up with nothing else to do."""
    game = begin_run(at="oasis", background=playbook.background, seed=seed, kit=playbook.kit)
    seat = Seat(game, playbook, spare=False)
    for level in range(1, 15):
        reach_level(game, level)
        growing.spend_points(seat)
    return set(sheet(game).perks)


@pytest.mark.soak
def test_the_bot_reaches_every_master_perk_and_its_builds_differ(content):
    reached = set()
    for playbook in content[Playbook].values():
        builds = [grown(playbook, seed) for seed in range(500, 520)]
        shared = [len(one & other) / len(one) for one, other in pairwise(builds)]
        assert sum(shared) / len(shared) < 0.5, playbook.id
        reached.update(*builds)
    assert {perk.id for perk in content[Perk].values() if perk.master} <= reached
