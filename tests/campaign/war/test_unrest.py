from tests.story import begin_run
from wildlands.campaign.economy import markets
from wildlands.campaign.state import DAY
from wildlands.campaign.war import invasion, march, unrest


def go_on(run, days):
    run.move_clock(days * DAY)
    invasion.advance(run)


def test_farms_burn_and_refugees_walk_from_the_first_day_and_more_later():
    run = begin_run(at="oasis").journey
    first_farms = unrest.burnt_farms(run)
    first_columns = unrest.refugees(run)
    assert first_farms
    assert first_columns
    go_on(run, 12)
    assert set(first_farms) < set(unrest.burnt_farms(run))
    assert len(unrest.refugees(run)) > len(first_columns)
    assert unrest.burnt_farms(begin_run(at="oasis", seed=2).journey) != first_farms


def test_rice_grows_dear_as_the_army_musters_and_dearest_near_it():
    run = begin_run(at="oasis").journey

    def war_adds(town):
        economy = run.economy
        with_war = markets.price_factor(run.content, economy, town, "rice")
        war_bias, economy.war_bias = economy.war_bias, {}
        without = markets.price_factor(run.content, economy, town, "rice")
        economy.war_bias = war_bias
        return round(with_war / without - 1, 2)

    assert war_adds("redwater") == 0
    go_on(run, 2)
    assert war_adds("redwater") == 0.09
    go_on(run, 7)
    assert war_adds("redwater") == 0.3
    assert run.economy.war_bias[march.next_stop(run)]["rice"] > 1.4
