"""The invasion: its timetable, what slows it, and what it does to a town."""

import pytest

from tests.story import YARD, begin_run, do, fight_on, hang_up, jump, offers, person, speak, who
from wildlands.campaign.economy import trade
from wildlands.campaign.orders import Rest
from wildlands.campaign.state import DAY
from wildlands.campaign.travel import encounters
from wildlands.campaign.war import march
from wildlands.content.kinds.people import Template
from wildlands.content.kinds.sides import Band
from wildlands.core.grid.points import distance
from wildlands.game.log import epitaph
from wildlands.game.saves import savefile
from wildlands.game.view.field import View
from wildlands.sim.components import Actor, Identity
from wildlands.sim.systems import dying

SHORT_WAR = """
[tuning.war]
marches = 3
roads = [{ name = "the short road", stops = { forchan = 2, yard = 2, redwater = 3 } }]
"""
SPY = (
    person("ann", (2, 1))
    + """
[talk.ann]
who = "ann"
text = "Well?"
choices = [
    { say = "Cut the bridge.", set = "bridge_cut", text = "Done." },
    { say = "Which way?", scout = true, text = "That way." },
    { say = "Any work?", stage = "errand.begun", text = "Yes." },
]
[setback.bridge_cut]
name = "The bridge is cut"
when = { flag = "bridge_cut" }
days = 2
[quest.errand]
name = "An errand"
town = "yard"
giver = "ann"
hook = "Ann has work."
stages.begun = { journal = "Wait.", at = "yard", next = [{ when = { flag = "bridge_cut" }, goto = "over" }] }
stages.over = { journal = "Done.", end = "done" }
"""
)


def at_war(seed=1):
    return begin_run(YARD + SHORT_WAR + SPY, "yard", seed=seed)


def sleep_until(game, day):
    """Returns the log of it."""
    start = len(game.log)
    while game.journey.campaign.day < day and not game.outcome:
        hang_up(game)
        do(game, Rest())
    return " ".join(line.text for line in list(game.log)[start:])


def test_it_marches_on_the_day_shown_takes_towns_in_order_and_ends_the_run():
    game = at_war()
    assert View(game).war.countdown == (False, 2, "Redwater", 9)
    assert View(game).war.cell is None
    taken_on = {}
    cells = []
    for day in range(2, 12):
        sleep_until(game, day)
        assert View(game).war.countdown.to_fall == max(0, 10 - game.journey.campaign.day)
        taken_on = dict.fromkeys(game.journey.campaign.war.taken, day) | taken_on
        cells.append(View(game).war.cell)
    assert taken_on == {"forchan": 5, "yard": 7, "redwater": 10}
    assert cells[0] is None
    assert cells[-1] == game.journey.cell_of("redwater")
    assert len(set(cells)) >= 8
    assert game.outcome == ("Redwater has fallen", False, "")
    assert epitaph.write(game).startswith("Siti, level 1 talker. Redwater has fallen, day 10.")


def test_a_setback_halts_it_once_and_moves_every_date():
    game = at_war()
    sleep_until(game, 4)
    before = View(game).war.falls()
    cell = View(game).war.cell
    speak(game, "ann", "Cut the bridge")
    assert "The bridge is cut" in game.log[-1].text
    assert "day 12" in game.log[-1].text
    sleep_until(game, 5)
    assert View(game).war.cell == cell
    assert "halted" in View(game).war.situation()
    speak(game, "ann", "Cut the bridge")
    assert View(game).war.falls() == {town: day + 2 for town, day in before.items()}
    sleep_until(game, 11)
    assert not game.outcome


def test_its_road_is_hidden_until_it_is_scouted():
    game = at_war()
    assert (View(game).war.falls(), View(game).war.path()) == ({"redwater": 10}, [])
    speak(game, "ann", "Which way")
    war = View(game).war
    assert war.falls() == {"forchan": 5, "yard": 7, "redwater": 10}
    assert "the short road" in war.situation()
    assert {game.journey.cell_of(town) for town in war.falls()} <= set(war.path())


def test_routing_its_baggage_costs_it_a_day_once_between_towns():
    game = at_war()
    sleep_until(game, 6)
    jump(game, View(game).war.cell)
    assert game.journey.campaign.war.delay == 0
    for enemy in game.world.enemies_of(game.journey.hero):
        dying.die(game.world, enemy)
    hang_up(game)
    fight_on(game)
    do(game, Rest())
    assert View(game).war.falls()["redwater"] == 11
    assert not View(game).war.can_be_raided


def test_work_not_yet_begun_lapses_when_its_town_is_taken():
    game = at_war()
    early = at_war()
    speak(early, "ann", "Any work")
    for each in (game, early):
        sleep_until(each, 7)
    speak(game, "ann")
    assert "Any work?" not in offers(game)
    assert "Cut the bridge." in offers(game)
    assert [[page.state for page in View(g).story.journal() if page.id == "errand"] for g in (game, early)] == [
        [],
        ["open"],
    ]


@pytest.mark.parametrize("town", ["bleen", "wrench", "blacksoot", "moonstone", "spike", "whisper", "barnacle"])
def test_a_taken_town_has_new_people_higher_prices_and_a_checkpoint(town):
    def cast(game):
        return {identity.template for _, identity in game.world.each(Identity)}

    game = begin_run(at=town)
    run = game.journey
    before = cast(game)
    levy = trade.levy(run)
    run.campaign.war.taken.append(town)
    jump(game, run.cell_of(town))
    assert run.campaign.conversation
    assert run.world.get(run.campaign.conversation.speaker, Actor).side == "combine"
    assert (levy, trade.levy(run)) == (1, 1.4)
    assert run.holder(run.place) == "combine"
    assert any(run.content[Template][id].proper for id in cast(game) - before if id in run.content[Template])


def test_the_bands_on_a_road_grow_worse_with_distance_and_with_the_days():
    run = begin_run(at="oasis").journey

    def menace(cell):
        bands = encounters.band_weights(run, cell)
        return sum(run.content[Band][id].xp * weight for id, weight in bands.items()) / sum(bands.values())

    start = run.campaign.location.cell
    roads = [(x, y) for y in range(60) for x in range(80) if run.region.holds((x, y))]
    roads = [cell for cell in roads if run.region.land(cell).id == "road"]
    near, far = (pick(roads, key=lambda cell: distance(cell, start)) for pick in (min, max))
    first = menace(near)
    assert menace(far) > 1.5 * first
    run.campaign.seconds += 15 * DAY
    assert menace(near) > 1.3 * first


def test_veterans_join_a_site_that_is_entered_late():
    def garrison(day):
        game = begin_run(at="oasis")
        run = game.journey
        run.campaign.seconds += (day - 1) * DAY
        run.campaign.places.sites["leak_camp"] = cell = (
            run.campaign.location.cell[0],
            run.campaign.location.cell[1] + 1,
        )
        jump(game, cell)
        return {run.id_of(enemy) for enemy in game.world.enemies_of(run.hero)}

    assert garrison(1) < garrison(7)
    assert garrison(17) - garrison(7)


def test_seeds_differ_in_the_road_the_rivals_and_the_year():
    runs = [begin_run(at="oasis", seed=seed).journey for seed in range(12)]
    assert len({march.road(run).name for run in runs}) == 3
    assert len({frozenset(run.campaign.war.rivals) for run in runs}) >= 5
    assert len({tuple(run.campaign.story.variants.values()) for run in runs}) == 12
    assert len({str(run.economy.bias) for run in runs}) >= 10


def test_a_war_goes_on_alike_after_a_save():
    game = at_war()
    sleep_until(game, 4)
    speak(game, "ann", "Cut the bridge")
    loaded = savefile.decode(game.world.content, savefile.encode(game))
    assert who(loaded, "ann")
    assert sleep_until(loaded, 20) == sleep_until(game, 20)
    assert loaded.outcome == game.outcome
