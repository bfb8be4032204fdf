"""Backgrounds, levels, points, perks, teachers and making things."""

import pytest

from tests.story import YARD, begin_run, do, give, load_dice, person, sheet, speak
from wildlands.campaign.orders import Make, Pick, Raise, Salvage, Study
from wildlands.campaign.party import experience
from wildlands.combat.character import advancement, skills
from wildlands.combat.character.components import Body
from wildlands.content.kinds.growth import Perk, Recipe, Skill
from wildlands.content.kinds.people import Background
from wildlands.content.kinds.tuning import GrowthTuning
from wildlands.core import stats
from wildlands.game.view.field import View
from wildlands.sim.commands import EndTurn
from wildlands.sim.components import Actor
from wildlands.sim.ruleset import Refused
from wildlands.sim.systems import dying

SCHOOL = (
    YARD
    + person("ann", (2, 1))
    + """
[talk.ann]
who = "ann"
choices = [{ say = "teach", shop = "school" }]
[shop.school]
name = "School"
lessons = [{ mastery = "unarmed", rank = 2, price = 10 }, { technique = "advanced_takedown", price = 10 }]
"""
)


def body(game):
    return game.world.get(game.journey.hero, Body)


def test_every_background_starts_with_the_same_points_and_one_perk(content):
    assert {"sniper", "gunslinger", "machine_gunner", "grappler", "infiltrator", "talker", "custom"} <= set(
        content[Background]
    )
    for background in content[Background]:
        own = sheet(begin_run(at="oasis", background=background))
        assert stats.development_points(own.levels) + own.points == 60
        assert len(own.perks) + own.picks == 1


def test_a_custom_character_is_built_before_the_first_shot_with_anothers_gear():
    game = begin_run(at=None, background="custom", kit="sniper")
    for _ in range(5):
        game.submit(Raise("rifles"))
    game.submit(Pick("ridge_eye"))
    own = sheet(game)
    assert (own.levels["rifles"], own.levels["sidearms"], own.points) == (6, 5, 60 - 15)
    assert View(game).preview(View(game).attacks(View(game).enemies[0].id)[0]).pool_terms["Ridge Eye"] == 1
    do(game, EndTurn())
    assert game.outcome or "fight" in View(game).quote(Raise("vision")).refusal


def test_levels_stop_at_15_and_give_points_perks_and_hp(content):
    game = begin_run(at="oasis", background="sniper")
    before = list(body(game).most)
    points = sheet(game).points
    experience.earn(game.journey, 10**6, "")
    each = advancement.points_for_a_level(content.tuning(GrowthTuning), sheet(game).levels["comprehension"])
    assert (sheet(game).level, sheet(game).picks, sheet(game).points) == (15, 7, points + 14 * each)
    assert [now - then for now, then in zip(body(game).most, before, strict=True)] == [0, 14, 7, 7, 7, 7]
    assert [advancement.points_for_a_level(content.tuning(GrowthTuning), level) for level in (1, 10)] == [10, 20]


@pytest.mark.parametrize("stat", stats.MAIN_OF)
def test_the_sheet_says_what_a_stat_is_for_and_what_a_point_would_do(content, stat):
    game = begin_run(at="oasis", background="custom")
    shown = View(game).story.prospects(stat)
    do(game, Raise(stat))
    assert content[Skill][stat].use
    assert shown
    assert [row.value.split(" → ")[1] for row in shown] == [
        row.value.split(" → ")[0] for row in View(game).story.prospects(stat)
    ]


def test_perks_are_of_three_kinds_and_add_two_dice_at_most(content):
    perks = content[Perk].values()
    assert len(perks) >= 30
    assert {perk.type for perk in perks} == {"mastery", "insight", "unrealistic"}
    game = begin_run(at="oasis", background="custom")
    with pytest.raises(Refused, match="earned"):
        game.submit(Pick("councils_ear"))
    for perk in perks:
        experience.grant(game.journey, perk)
    names = [perk.name for perk in perks]
    every_terms = [skills.terms(game.world, game.journey.hero, stat) for stat in stats.MAIN_OF]
    assert max(sum(terms.get(name, 0) for name in names) for terms in every_terms) == 2


def test_a_teacher_gives_mastery_and_then_the_technique_that_needs_it():
    game = begin_run(SCHOOL, "yard", "grappler")
    speak(game, "ann", "teach")
    with pytest.raises(Refused, match="needs mastery 2"):
        game.submit(Study(1))
    do(game, Study(0))
    do(game, Study(1))
    assert sheet(game).mastery["unarmed"] == 2
    assert "advanced_takedown" in sheet(game).techniques
    assert "already" in View(game).quote(Study(0)).refusal


def test_a_wanderer_has_the_best_body_and_wakes_in_a_town():
    game = begin_run(at=None, mode="wanderer")
    assert body(game).most == [34, 46, 29, 29, 34, 34]
    dying.die(game.world, game.journey.hero)
    game.advance()
    assert game.outcome is None
    assert game.world.get(game.journey.hero, Actor).state == "up"
    assert View(game).place == "Bleen"
    assert View(game).story.money == 75
    assert sheet(begin_run(mode="unforgiving")).most_edge == 0


@pytest.mark.parametrize(("face", "made"), [(9, True), (1, False)])
def test_making_something_uses_materials_and_a_failure_spoils_some(monkeypatch, content, face, made):
    game = begin_run(at="oasis", background="machine_gunner")
    recipe = content[Recipe]["nine_mil"]
    give(game, **recipe.take)
    load_dice(monkeypatch, game, face)
    before = {id: game.journey.carried(id) for id in (*recipe.take, *recipe.give)}
    do(game, Make(recipe.id))
    assert all(game.journey.carried(id) < before[id] for id in recipe.take)
    assert all(game.journey.carried(id) == before[id] + count * made for id, count in recipe.give.items())


def test_salvage_turns_a_gun_into_scrap_and_keeps_its_rounds():
    game = begin_run(at="oasis")
    rounds = game.journey.carried("9mm_jhp") + len(View(game).things(game.journey.hero)[0].item.rounds)
    do(game, Salvage(0))
    assert game.journey.carried("scrap")
    assert game.journey.carried("9mm_jhp") == rounds
