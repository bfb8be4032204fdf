"""The bot finishes every quest by its journal, in each of its variants."""

import pytest

from tests.story import modded
from tools import quests
from wildlands.campaign.story import run_variants

SEEDS = 5  # for each quest, and more if its variants need them


@pytest.mark.parametrize("stage", ["the_leak.camp", "accord_table.summoned", "door_winder.asking"])
def test_the_seeds_for_a_quest_draw_every_chance_of_its_lots(stage):
    lots = quests.lots_of(modded(""), stage.partition(".")[0])
    seeds = quests.seeds_for(modded(""), stage, at_least=1)
    assert lots
    for lot in lots:
        assert {run_variants.chance_drawn(seed, lot) for seed in seeds} == set(range(len(lot.chances)))


def test_a_lot_that_only_puts_a_quest_on_offer_costs_no_more_seeds():
    assert quests.seeds_for(modded(""), "season_thin_rice.fetch", at_least=2) == [0, 1]


def test_a_quest_of_a_hidden_town_and_of_another_season_is_finished_from_a_head_start():
    assert quests.fault(modded(""), "season_bark_gatherer.house", 1) is None


def test_a_head_start_in_a_quest_of_the_occupation_finds_the_town_taken():
    assert quests.fault(modded(""), "stencil.ask", 0) is None


@pytest.mark.soak
@pytest.mark.parametrize("stage", quests.starting_stages(modded("")))
def test_a_quest_can_be_finished_by_its_journal_in_each_of_its_variants(stage):
    seeds = quests.seeds_for(modded(""), stage, SEEDS)
    faults_by_seed = {seed: quests.fault(modded(""), stage, seed) for seed in seeds}
    assert {seed: fault for seed, fault in faults_by_seed.items() if fault} == {}
