"""A step or a spent point can be taken back, but never to scout or to roll again."""

import pytest

from tests.story import begin_run
from tests.support import RIFLE, scenario, stage
from wildlands.arena import origins
from wildlands.arena.playback import Playback
from wildlands.campaign.orders import Pick, Raise
from wildlands.combat.character.components import Sheet
from wildlands.core.dice import Dice
from wildlands.core.grid.points import DIRECTIONS
from wildlands.game import runs
from wildlands.game.saves import savefile
from wildlands.game.saves.recording import FightOrigin, RunOrigin
from wildlands.game.undo import Undo
from wildlands.game.view.field import View
from wildlands.sim.commands import EndTurn, Shoot, Step, TakeStance
from wildlands.sim.components import Awareness
from wildlands.sim.ruleset import Refused
from wildlands.sim.snapshot import take_snapshot

EAST, SOUTH = (1, 0), (0, 1)
OPEN = "A.......B\n.........\n........."


def can_undo(game):
    return View(game).quote(Undo()).refusal is None


def test_steps_and_a_crouch_are_taken_back_one_by_one():
    game = scenario(stage(OPEN, A=RIFLE))
    before = []
    for command in (Step(EAST), Step(SOUTH), TakeStance("crouched")):
        before.append(take_snapshot(game.world))
        game.submit(command)
    while before:
        game.submit(Undo())
        assert take_snapshot(game.world) == before.pop()
    with pytest.raises(Refused, match="nothing to take back"):
        game.submit(Undo())


@pytest.mark.parametrize("command", [Shoot(2), EndTurn()])
def test_any_other_act_makes_the_steps_before_it_final(command):
    game = scenario(stage(OPEN, A=RIFLE))
    game.submit(Step(EAST))
    game.submit(command)
    assert not can_undo(game)


def test_a_look_round_a_corner_stands_even_if_the_ground_is_charted_and_empty():
    game = scenario(stage("B..A....\n#####.##\n#####.##\n#####.##", A=RIFLE))
    game.submit(Step(EAST))
    game.submit(Step(EAST))
    assert "new ground" in View(game).quote(Undo()).refusal


def test_a_step_into_the_dark_stands():
    game = scenario(stage("BA" + "." * 22, {"time": "night"}, A=RIFLE))
    game.world.get(1, Awareness).contacts.clear()  # so that there is nobody to break away from
    game.submit(Step(EAST))
    assert not can_undo(game)


def test_a_step_on_which_a_die_was_rolled_stands_though_nothing_came_of_it(monkeypatch):
    game = scenario(stage(OPEN, A=RIFLE))
    monkeypatch.setattr(type(game.world.rules), "after_step", lambda _, world, actor: world.dice("senses").d(6))
    game.submit(Step(EAST))
    assert not can_undo(game)


def wander(game, dice, commands):
    """Fights as the AI would, and now and then tries a stray step. Returns how many of those were undone."""
    undone = 0
    for _ in range(commands):
        game.settle()
        if game.outcome:
            break
        stray = Step(dice.pick(DIRECTIONS))
        if View(game).quote(stray).refusal or dice.chance(0.5):
            view = View(game)
            shots = [view.attacks(enemy.id)[0] for enemy in view.enemies]
            game.submit(next((shot for shot in shots if not view.quote(shot).refusal), EndTurn()))
            continue
        before, known = take_snapshot(game.world), set(game.known)
        game.submit(stray)
        if can_undo(game):
            game.submit(Undo())
            assert take_snapshot(game.world) == before
            assert game.known == known
            undone += 1
    game.settle()
    return undone


@pytest.mark.parametrize("name", ["m05_anvil", "m15_pens", "twod6_square", "generated:jungle_clearings:1"])
def test_undoing_leaves_no_trace_in_the_world_and_the_recording_replays(name):
    origin = FightOrigin(1, name)
    game = origins.begin(origin, origins.stage_of(origin, ()))
    assert wander(game, Dice(1, name), 30)
    playback = Playback(game.recording, ())
    while not playback.is_over:
        playback.step()
    assert not playback.trouble
    assert playback.done == len(game.recording.steps)


def test_opening_a_save_makes_a_step_final(content):
    game = runs.begin(content, RunOrigin(seed=1, name="Siti", background="sniper"))
    game.settle()
    game.submit(TakeStance("prone"))
    assert can_undo(game)
    assert not can_undo(savefile.decode(content, savefile.encode(game)))


def test_points_and_a_perk_are_given_back():
    game = begin_run(background="sniper")
    sheet = game.world.get(game.journey.hero, Sheet)
    sheet.points, sheet.picks, sheet.level = 30, 1, 5
    sheet.perks.clear()
    sheet.offer = ["ridge_eye"]
    before = take_snapshot(game.world)
    for order in (Raise("rifles"), Raise("vision"), Pick("ridge_eye")):
        game.submit(order)
    for _ in range(3):
        game.submit(Undo())
    assert take_snapshot(game.world) == before
