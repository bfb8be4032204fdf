import pytest

from tests.story import begin_run, do, give, sheet, speak
from tests.support import within_sampling_error
from wildlands.campaign.orders import Ante, Bet, Farewell, Rest
from wildlands.game.saves import savefile
from wildlands.game.view.field import View


def seated(tin=10_000, mod="", **levels):
    game = begin_run(mod)
    give(game, tin=tin - game.journey.carried("tin"))
    sheet(game).levels |= levels
    speak(game, "bleen_innkeeper", "Poker dice")
    return game


def wager(game):
    return View(game).story.wager()


def refusal(game, command):
    return View(game).quote(command).refusal


def test_the_chance_shown_is_the_chance_rolled_and_the_tin_follows_the_dice():
    game = seated(mod="gambler.mak_jah.purse = 9000\ntuning.war.marches = 90")
    hands = 300
    expected = 0
    won = 0
    for _ in range(hands):
        before = game.journey.carried("tin")
        do(game, Ante(2))
        seen = wager(game)
        assert seen.theirs[0] is None
        assert None not in seen.theirs[1:3] + seen.ours[:3]
        do(game, Bet("stay"))
        change = game.journey.carried("tin") - before
        assert abs(change) in (0, 4 if seen.raised else 2)
        assert None not in wager(game).theirs
        expected += seen.chances[0]
        if change > 0:
            won += 1
    assert within_sampling_error(won, hands, expected / hands)


def test_a_purse_runs_out_and_fills_again_only_with_the_days():
    game = seated(tin=500, mod="gambler.mak_jah = { calls_at = 1.0, raises_at = 1.0 }")
    while not refusal(game, Ante(10)):
        do(game, Ante(10))
        do(game, Bet("stay" if wager(game).raised else "raise"))
    assert 500 < game.journey.carried("tin") <= 550
    do(game, Farewell())
    speak(game, "bleen_innkeeper", "Poker dice")
    assert refusal(game, Ante(10))
    do(game, Farewell())
    do(game, Farewell())
    for _ in range(4):
        do(game, Rest())
    speak(game, "bleen_innkeeper", "Poker dice")
    assert not refusal(game, Ante(10))


def test_a_hand_cannot_be_walked_away_from_or_begun_without_the_means():
    game = seated(tin=9)
    assert "must have 10" in refusal(game, Ante(5))
    assert refusal(game, Ante(3))
    assert refusal(game, Bet("fold"))
    do(game, Ante(2))
    assert refusal(game, Farewell())
    assert refusal(game, Ante(2))
    do(game, Bet("fold"))
    assert game.journey.carried("tin") == 7
    assert wager(game).theirs[0] is None


@pytest.mark.parametrize(("level", "dice"), [(4, 5), (5, 6), (10, 7)])
def test_misdirection_finds_more_dice(level, dice):
    assert len(wager(seated(misdirection=level)).ours) == dice


def test_a_save_can_cut_into_a_hand():
    game = seated()
    do(game, Ante(5))
    again = savefile.decode(game.world.content, savefile.encode(game))
    for each in (game, again):
        do(each, Bet("stay"))
    assert wager(game) == wager(again)
