"""Whole runs, from a new game to an ending, through the commands that a player gives."""

import os
from statistics import mean, median

import pytest

from wildlands.campaign.party import companions
from wildlands.campaign.state import Conversation
from wildlands.cli.commands.bot import summary
from wildlands.content.kinds.people import Background, Playbook
from wildlands.core.stats import MAIN_OF
from wildlands.game import runs
from wildlands.lab.bot.batch import Orders, play, play_all
from wildlands.lab.bot.player import Player
from wildlands.lab.bot.seat import Interrupted, Seat
from wildlands.sim.components import Follower, Identity, Item, Kit
from wildlands.sim.systems import gear

FRESH = range(1000, 1120)  # the game was tuned on seeds below 100
BUDGET = {"fights": (25, 40), "quests": (12, 18), "towns": (7, 11), "level": (12, 15)}


def first_win(orders):
    """The bot can lose, so it is given the first six seeds in order."""
    for seed in range(6):
        result = play(orders, seed)
        assert result.outcome in ("won", "lost"), result.cause
        if result.outcome == "won":
            return result
    raise AssertionError("it lost six runs in a row")


@pytest.mark.soak
@pytest.mark.claim
@pytest.mark.parametrize("seed", [1, 2])
def test_a_whole_campaign_comes_to_an_end(seed):
    result = play(Orders(mode="wanderer"), seed)
    assert result.outcome in ("won", "lost"), result.cause
    assert result.quests >= 5


@pytest.mark.soak
def test_the_talker_can_win_without_killing_anyone():
    result = first_win(Orders(background="talker", ending="door", spare=True, mode="wanderer"))
    assert (result.ending, result.kills) == ("door", 0)


@pytest.mark.soak
def test_so_can_a_talker_whose_death_is_final():
    assert first_win(Orders(background="talker", spare=True)).kills == 0


@pytest.mark.soak
@pytest.mark.parametrize("ending", ["accord", "door", "haunting", "collar"])
def test_each_ending_can_be_reached_from_a_new_game(ending):
    assert first_win(Orders(background="outrider", ending=ending)).ending == ending


@pytest.mark.soak
def test_a_run_depends_on_its_seed_alone(cli):
    def played(jobs):
        status, found, _ = cli("bot", "--seed=7", "--runs=2", f"--jobs={jobs}", "--json")
        assert status == 0
        return [run | {"seconds": 0} for run in found["runs"]]

    assert played(1) == played(2)


def test_the_command_reports_each_run(cli, tmp_path):
    (tmp_path / "short.toml").write_text(
        'tuning.war = { marches = 1, roads = [{ name = "air", stops = { redwater = 1 } }] }'
    )
    status, found, _ = cli("bot", "--background=outrider", "--mode=wanderer", "--data", tmp_path, "--json")
    [run] = found["runs"]
    assert status == 0
    assert run["fights"] >= 1
    assert "shotguns" in run["used"]
    assert [run[key] for key in ("seed", "background", "outcome", "ending")] == [0, "outrider", "lost", "conquest"]


@pytest.mark.parametrize(("policy", "commanded"), [("ai", False), ("turret", True)])
def test_a_thoughtless_policy_plays_the_companions_too(content, policy, commanded):
    game = runs.new_run(content, 1, "sniper", "Siti", at="bleen")
    run = game.journey
    [harun] = [entity for entity, identity in game.world.each(Identity) if identity.template == "harun"]
    companions.join(run, harun)
    seat = Seat(game, content[Playbook]["sniper"], spare=False, policy=policy)
    seat.wait()
    Player(seat).chores.after_a_fight()
    assert game.world.get(harun, Follower).commanded == commanded


def test_a_talk_interrupts_looting(content):
    game = runs.new_run(content, 1, "sniper", "Siti", at="bleen")
    run = game.journey
    gear.leave_heap(game.world, game.world.where(run.hero), "a heap", Kit([Item("supply", "bandage")]))
    game.witness([])
    [harun] = [entity for entity, identity in game.world.each(Identity) if identity.template == "harun"]
    seat = Seat(game, content[Playbook]["sniper"], spare=False)
    run.campaign.conversation = Conversation(harun, ["harun"])
    with pytest.raises(Interrupted):
        Player(seat).chores.after_a_fight()


@pytest.mark.soak
def test_a_party_that_never_moves_in_a_fight_seldom_wins_a_campaign():
    results = list(play_all(Orders(policy="turret"), FRESH, os.cpu_count()))
    assert [(result.seed, result.cause) for result in results if result.outcome == "crashed"] == []
    assert mean(result.outcome == "won" for result in results) <= 0.1


@pytest.mark.soak
def test_the_balance_of_the_campaign(content):
    results = list(play_all(Orders(), FRESH, os.cpu_count()))
    won = [result for result in results if result.outcome == "won"]
    print("", *summary(results), sep="\n")
    for name, (low, high) in BUDGET.items():
        print(f"Won runs within the budget for {name}: {sum(low <= getattr(r, name) <= high for r in won)}")
    assert [(result.seed, result.cause) for result in results if result.outcome in ("stuck", "crashed")] == []
    assert 0.25 <= len(won) / len(results) <= 0.6
    assert {result.background for result in won} == set(content[Background])
    assert mean(result.opening for result in results) < 0.1
    assert set(MAIN_OF) - {stat for result in results for stat in result.used} == set()
    for name, (low, high) in BUDGET.items():
        assert low <= median(getattr(result, name) for result in won) <= high, name
    assert 3 <= median(result.rounds / result.fights for result in won) <= 8
