"""Named enemies who come again."""

from tests.story import begin_run, do, fight_on, hang_up, who
from wildlands.campaign.orders import Travel
from wildlands.campaign.state import DAY
from wildlands.campaign.travel import arrival
from wildlands.combat.character.components import Sheet
from wildlands.game.view.field import View
from wildlands.sim.commands import EndTurn
from wildlands.sim.components import Morale
from wildlands.sim.systems import dying, rounds

NEMESIS = """
[tuning.war]
rivals = 0
rival_chance = 1.0
[land.road]
danger = 0.0
[template.kob]
name = "Kob"
proper = true
side = "bandits"
ai = "dummy"
edge = 1
[template.kob_again]
extends = "kob"
[band.kob]
name = "Kob"
sign = "It is Kob."
members = { kob = 1 }
[band.kob_again]
name = "Kob, again"
sign = "It is Kob again."
members = { kob_again = 1 }
[rival.kob]
bands = ["kob", "kob_again"]
when = { background = "talker" }
returns_after = 3
ended = { give = { tin = 500 } }
"""


def walk(game, days=0):
    """A step along the road, so many days later."""
    run = game.journey
    if not run.campaign.location.travelling:
        arrival.leave_for_the_road(run)
        rounds.start(game.world)
    run.campaign.seconds += days * DAY
    run.campaign.location.cell = run.region.region.start
    do(game, Travel((0, 1)))
    if run.campaign.location.travelling:  # a caravan going by takes a rival's place
        do(game, Travel((0, -1)))
    hang_up(game)


def test_one_who_gets_away_comes_back_with_the_next_band_but_not_at_once():
    game = begin_run(NEMESIS, "oasis")
    walk(game)
    assert who(game, "kob")
    walk(game, 2)
    assert not who(game, "kob_again")
    assert [tuple(row)[:2] for row in View(game).war.rivals()] == [("Kob", "met once")]
    walk(game, 1)
    assert who(game, "kob_again")


def test_one_who_is_killed_does_not():
    game = begin_run(NEMESIS, "oasis")
    walk(game)
    before = game.journey.carried("tin")
    dying.die(game.world, who(game, "kob"))
    do(game, EndTurn())
    fight_on(game)
    walk(game, 5)
    assert game.journey.carried("tin") == before + 500
    assert not View(game).war.rivals()
    assert not who(game, "kob_again")


def test_with_their_edge_spent_they_break_unless_it_is_their_last_stand():
    game = begin_run(NEMESIS, "oasis")
    broke = []
    for id in ("kob", "kob_again"):
        walk(game, 3)
        game.world.get(who(game, id), Sheet).edge = 0
        game.journey.process_events([])
        broke.append(bool(game.world.get(who(game, id), Morale).broken))
    assert broke == [True, False]
