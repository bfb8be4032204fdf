"""What the bot's stealthy playbooks do on their way."""

from tests.support import scenario, stage
from wildlands.game.view.field import View
from wildlands.lab.bot import tricks
from wildlands.sim.commands import TendLamp, TossStone
from wildlands.sim.components import Awareness

CALM = {"aware": False}


def sneaking(drawing, extra=None, **actors):
    game = scenario(stage(drawing, CALM | (extra or {}), **actors))
    game.world.attach(2, Awareness())
    return game


def test_a_stone_turns_the_back_of_a_sentry_who_would_see_the_next_step():
    game = sneaking("A.....B....", B={"facing": "west"})
    trick = tricks.before_step(View(game), (1, 0))
    assert isinstance(trick, TossStone)
    game.submit(trick)
    assert View(game).enemies[0].facing == 0


def test_a_lamp_is_put_out_at_night_and_left_alone_by_day():
    lamp = {"legend": {"l": "lamp_post"}}
    night = sneaking("lA..B", lamp | {"time": "night"}, B={"starts": "asleep"})
    assert tricks.before_step(View(night), (2, 0)) == TendLamp((0, 0), lit=False)
    day = sneaking("lA.......B", lamp, B={"facing": "east"})
    assert tricks.before_step(View(day), (2, 0)) is None


def test_a_terminal_is_tried_only_at_fair_odds():
    wired = {"fixtures": {"t": "security_terminal"}}
    assert tricks.at_terminal(View(sneaking("At#B", wired, A={"stats": {"hacking": 6}}))).task == "hack"
    assert tricks.at_terminal(View(sneaking("At#B", wired))) is None
